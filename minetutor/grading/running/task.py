"""A task of the coursework.

It is an exercise whose verdict is read later, by a student who has lost marks, and by a marker.
"""

import pickle
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from random import Random
from typing import Any

from minetutor.checking.comparing import same
from minetutor.checking.exercise import Exercise
from minetutor.checking.trials import Args, Diagnosis, Evidence, Function, Seed, Subject, T, Trial
from minetutor.checking.verdict import Verdict
from minetutor.grading.running.drawing import draw_layouts, draw_on_input
from mineview.guard import MOST_LINES
from mineview.values import copied, is_grid

MOST_CACHED = 10_000  # results of `cached`
LINES_PER_PAIR_OF_CELLS = 4
MOST_CELLS_ALLOWED_FOR = 1500  # A larger board is allowed no more lines than one of this size.

# Given a trial of any task, this returns the course's known mistakes.
mistakes_for = import_module("minetutor.tasks.coursework").mistakes_for

# While a notebook is graded, these hold its answers and those of the source notebook, by name.
answers: dict[str, Any] = {}
models: dict[str, Any] = {}

_cache: dict[tuple[str, Function, bytes], Any] = {}


def cached(work: Callable[[Args], T], model: Function, args: Args) -> T:
    """`work(args)`, which must depend only on the arguments and the model answer.

    Every student gets the same cases, so a worker need do each piece of work only once.
    """
    try:
        key = work.__name__, model, pickle.dumps(args)
    except (pickle.PicklingError, AttributeError, TypeError):
        return work(args)
    if len(_cache) > MOST_CACHED:
        _cache.clear()
    if key not in _cache:
        _cache[key] = work(args)
    result: T = _cache[key]
    return result


def lines_allowed(args: Args) -> int:
    """How many lines one call may run. No task asks for speed, so a larger board gets far more."""
    if not args or not is_grid(args[0]):
        return MOST_LINES
    cell_count = sum(len(row) for row in args[0])
    pairs = min(cell_count, MOST_CELLS_ALLOWED_FOR) ** 2
    return MOST_LINES + LINES_PER_PAIR_OF_CELLS * pairs


def is_placement(args: Args) -> bool:
    """Whether these are the arguments of a placement, the last of which is a generator."""
    return bool(args) and isinstance(args[-1], Random | Seed)


class Task(Exercise):
    """Checks an answer against the model answer, or only the part that `only` picks out."""

    solution: Function
    only: Function | None = None

    def expected_result(self, args: Args) -> tuple[Any, Any]:
        """As for any exercise, but worked out once for the whole class."""
        return cached(super().expected_result, self.solution, args)

    def verdict_on_results(self, subject: Subject) -> Verdict:
        """As for any exercise, but with more lines allowed on a larger board."""
        subject.budget.lines_for = lines_allowed
        return super().verdict_on_results(subject)

    def run_case(self, subject: Subject, args: Args) -> Trial:
        """The trial of one case, which also counts as right if the part `only` is right."""
        trial = super().run_case(subject, args)
        if not self.only or not trial.outcome.returned:
            return trial
        with suppress(TypeError, LookupError):  # The result may have no such part.
            if trial.right:
                return trial
            expected_part = self.only(copied(trial.expected))
            if same(expected_part, self.only(trial.actual)):
                trial.complaint = ""  # An empty complaint makes a trial right.
        return trial

    def diagnose(self, evidence: Evidence) -> Diagnosis | None:
        """Explain a failure by the task's own mistakes, and by those that the course knows."""
        mistakes = [*self.known_mistakes, *mistakes_for(evidence.shown)]
        return evidence.subject.explain(evidence, mistakes)

    def failing_verdict(self, evidence: Evidence) -> Verdict:
        """As for any exercise, but with a wrong result drawn on a board where it can be."""
        verdict = super().failing_verdict(evidence)
        trial = evidence.shown
        if not trial.outcome.returned or trial.right:
            return verdict
        if is_placement(trial.args):
            verdict.tables += draw_layouts(self.solution, trial.args, {"Yours": trial.actual})
        elif len(verdict.tables) == 1:  # Only the input has been drawn.
            draw_on_input(verdict, trial)
        return verdict
