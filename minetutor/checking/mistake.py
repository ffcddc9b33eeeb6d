"""How a mistake is declared: as a function whose docstring is the advice.

It is listed in an exercise's `mistakes`. Usually the function is the wrong answer itself, and a
student's answer has the mistake if it behaves the same.

Where a mistake can be written in too many ways for that, `@recognizes(name)` marks a function that
is given the evidence, and returns whether the mistake is there. If it returns a dict, that fills
the {blanks} in the advice. If it returns a string, that is the advice.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from minetutor.checking.trials import Diagnosis, Evidence, Function, Subject

Blanks = dict[str, Any] | None  # what fills the {blanks} in a mistake's advice, if it is there
MistakeTest = Callable[[Any], object]


class Mistake(NamedTuple):
    """A known way to be wrong: its short name, its advice, and a test for it."""

    name: str
    advice: str
    test: MistakeTest

    def diagnose(self, evidence: Evidence | Subject) -> Diagnosis | None:
        """The name and the finished advice, if the test finds the mistake."""
        found = self.test(evidence)
        if not found:
            return None
        if isinstance(found, str):
            return Diagnosis(self.name, found)
        if isinstance(found, dict):
            return Diagnosis(self.name, self.advice.format(**found))
        return Diagnosis(self.name, self.advice)


class LocalMistake(Mistake):
    """A mistake that is seen in the failure shown, whatever else is wrong.

    It is tried after the mistakes that explain every trial.
    """


class Shortcut(Mistake):
    """Something that a task forbids. Its test is given a subject whose results are right."""


def recognizes(name: str) -> Callable[[MistakeTest], Mistake]:
    """A decorator that makes a mistake from a test of the evidence."""
    return lambda test: Mistake(name, advice_in(test), test)


def notices(name: str) -> Callable[[MistakeTest], Mistake]:
    """Like `recognizes`, for a test that looks only at the failure shown."""
    return lambda test: LocalMistake(name, advice_in(test), test)


def as_mistake(declared: Mistake | Function) -> Mistake:
    """An item of `mistakes` as a Mistake. A wrong answer fits any answer that behaves like it."""
    if isinstance(declared, Mistake):
        return declared

    def behaves_the_same(evidence: Evidence) -> bool:
        return evidence.behaves_like(declared)

    return Mistake(declared.__name__, advice_in(declared), behaves_the_same)


def advice_in(function: Function) -> str:
    """A function's docstring, on one line."""
    if not function.__doc__:
        raise ValueError(
            f"The mistake {function.__name__} needs a docstring: that is the student's advice."
        )
    return " ".join(function.__doc__.split())
