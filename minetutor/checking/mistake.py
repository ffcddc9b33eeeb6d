"""How a mistake is declared: as a function whose docstring is the advice.

It is listed in an exercise's `mistakes`. Usually the function is the wrong answer itself, and a
student's answer has the mistake if it behaves the same.

Where a mistake can be written in too many ways for that, `@recognizes(name)` marks a function that
is given the evidence, and returns whether the mistake is there. If it returns a dict, that fills
the {blanks} in the advice. If it returns a string, that is the advice.
"""

import ast
import inspect
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from minetutor.checking.answer_code import keep
from minetutor.checking.definitions import is_library
from minetutor.checking.trials import Diagnosis, Evidence, Function, Subject
from minetutor.tracing.syntax import definition_of
from mineview.wording import sentences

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


class FailingShortcut(Shortcut):
    """A shortcut that does not pass, because it leaves nothing of the task."""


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

    advice = advice_in(declared)

    def behaves_the_same(evidence: Evidence) -> bool | str:
        if not evidence.behaves_like(declared):
            return False
        return fitted(advice, declared, evidence.subject.function)

    return Mistake(declared.__name__, advice, behaves_the_same)


def fitted(advice: str, declared: Function, answer: Function) -> str:
    """A wrong answer's advice, less any later sentence that quotes code which only it has.

    Another answer can behave the same without that code.
    """
    definition = definition_of(declared)
    is_readable = inspect.isfunction(answer) and not is_library(answer)
    if not isinstance(definition, ast.FunctionDef) or not is_readable:
        return advice
    declared_code = "\n".join(ast.unparse(statement) for statement in definition.body[1:])
    answers = keep(answer, "answer")

    def fits(sentence: str) -> bool:
        quotes = re.findall(r"`([^`]+)`", sentence)
        return all(quote in answers.code or quote not in declared_code for quote in quotes)

    symptom, *rest = sentences(advice)
    return advice if answers.problem else " ".join([symptom, *filter(fits, rest)])


def advice_in(function: Function) -> str:
    """A function's docstring, on one line."""
    if not function.__doc__:
        raise ValueError(
            f"The mistake {function.__name__} needs a docstring: that is the student's advice."
        )
    return " ".join(function.__doc__.split())
