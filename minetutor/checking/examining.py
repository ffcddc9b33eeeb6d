"""The conditions that a check runs in, for a student's `check` and for the grader alike."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from minetutor.checking.exercise import Exercise
from minetutor.checking.outside.conditions import repeatable as repeatable
from minetutor.checking.trials import Function
from minetutor.checking.verdict import Verdict

Examiner = Callable[[Exercise, Function], Verdict]

_examiner: ContextVar[Examiner | None] = ContextVar("examiner", default=None)


@contextmanager
def examined_by(examiner: Examiner) -> Iterator[None]:
    """Within this block, `check` asks the examiner for its verdict, and records nothing.

    A hidden test calls the same `check` as a student does, so this is how the grader hears of it.
    """
    token = _examiner.set(examiner)
    try:
        yield
    finally:
        _examiner.reset(token)


def current_examiner() -> Examiner | None:
    """The examiner of the enclosing `examined_by`, if there is one."""
    return _examiner.get()
