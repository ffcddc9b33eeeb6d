"""How a test cell went, and why it failed, in words that do not quote the test."""

import re
import traceback
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from minetutor.checking.trials import Budget
from minetutor.checking.verdict import Verdict
from minetutor.grading import cells
from minetutor.grading.cells import Cell
from minetutor.grading.running.process import Ended
from minetutor.grading.running.second_run import FailingCase

LONGEST_TEXT = 400  # characters in a call, an assertion's message or an error


@dataclass
class Failure:
    """What a second run needs in order to explain a verdict."""

    answer_name: str
    place: int  # how much of the notebook had been run
    budget: Budget
    case: FailingCase
    actual: Any  # what the answer gave in the first run


@dataclass
class Result:
    """How one test cell went."""

    verdict: Verdict | None = None  # if it failed
    points: float | None = None  # For nbgrader, a number on a test's last line is partial credit.
    stopped: bool = False  # whether a limit or the confinement made it fail
    failure: Failure | None = None

    @property
    def was_too_soon(self) -> bool:
        """Whether the answer, or a helper of it, was not yet written where the test was run."""
        if self.verdict is None:
            return False
        if self.verdict.status == "not attempted":
            return True
        return re.search("NameError|SyntaxError", self.verdict.details) is not None

    def points_earned(self, most: float) -> float:
        """The points for this result, in a test that is worth `most`."""
        if self.verdict is not None:
            return 0
        return float(most if self.points is None else self.points)

    def as_data(self) -> dict[str, Any]:
        """The result as a worker reports it. The verdict of a test that passed is False."""
        verdict = False if self.verdict is None else self.verdict.as_data()
        return {"verdict": verdict, "points": self.points, "stopped": self.stopped}


def passed_test(last_value: Any) -> Result:
    """The result of a test that raised nothing, and whose last line had this value."""
    if type(last_value) in (int, float):
        return Result(points=float(last_value))
    return Result()


def failed_check(verdict: Verdict, failure: Failure | None, answer_names: Sequence[str]) -> Result:
    """The result of a test whose `check` failed. The verdict is reworded for coursework."""
    if verdict.status == "not attempted":
        verdict.summary = (
            "It gives no result. Is the `raise` line still there, or your code in a second `def`?"
        )
    calls_an_answer = any(f"watch({name}," in verdict.call for name in answer_names)
    if len(verdict.call) > LONGEST_TEXT or not calls_an_answer:
        verdict.call = ""
    verdict.given = ""
    return Result(verdict, stopped="PermissionError" in verdict.details, failure=failure)


def missing_answer(task: str, name: str, student_cells: list[Cell]) -> Result:
    """The result of a test that found no answer of this name."""
    for cell in student_cells:
        if not re.search(rf"def\s+{name}\b", cell.source):
            continue
        _, syntax_errors = cells.readable(cell.source)
        if syntax_errors:
            summary = f"Python cannot read the cell that defines `{name}`."
            details = syntax_errors[0].strip()[-LONGEST_TEXT:]
            return Result(Verdict(task, "crashed", summary, details=details))
    summary = f"The notebook defines no function called `{name}`."
    return Result(Verdict(task, "not attempted", summary))


def failed_assertion(task: str, error: AssertionError) -> Result:
    """The result of a test whose own `assert` failed."""
    message = ""
    with suppress(Exception, Ended):  # It may show a student's object, whose process has ended.
        message = str(error)[:LONGEST_TEXT]
    return Result(Verdict(task, "wrong", message or "It failed a hidden test."))


def crashed_test(task: str, error: BaseException) -> Result:
    """The result of a test that raised any other error."""
    details = getattr(error, "trouble", "")  # An error from the student's process has this.
    if not details:
        details = traceback.format_exception_only(error)[-1].strip()[:LONGEST_TEXT]
    verdict = Verdict(task, "crashed", "It raised an error in a hidden test.", details=details)
    return Result(verdict, stopped=isinstance(error, PermissionError))
