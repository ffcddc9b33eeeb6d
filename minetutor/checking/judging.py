"""Asking an instructor's judge about a result, and telling the result's faults from the judge's."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from minetutor.checking.trials import Args, Function, Trial, fresh
from mineview.values import plain
from mineview.wording import brief

# The errors that code raises when it is given a result of a form that it does not expect.
ODD_RESULT = TypeError, ValueError, LookupError, AttributeError, ArithmeticError


@dataclass
class Judge:
    """An exercise's `judge`. A fault of the judge's own is raised as a ValueError."""

    exercise_name: str
    function: Function
    right_result: Callable[[Args], Any]  # gives a right result for a case, or None if none is known

    def complaint_about(self, trial: Trial) -> str:
        """What is wrong with a trial's result, or "" if nothing is."""
        try:
            ruling = plain(self.function(trial.actual, *trial.given))
        except ODD_RESULT as error:
            if self.reads_a_right_result(trial):
                return "The result does not have the form that the task asks for."
            return (
                "The exercise's judge could not read this result "
                f"({type(error).__name__}: {error}). If it has the form that the task asks for, "
                "the fault is the judge's: tell your instructor."
            )
        except Exception as error:
            raise self.own_fault(trial, error) from error

        if ruling is False:
            return "This is not a result that the task allows."
        if ruling is True or not ruling:
            return ""
        return str(ruling)

    def reads_a_right_result(self, trial: Trial) -> bool:
        """Whether a right result is known for this case. The judge must be able to read it."""
        try:
            result = self.right_result(trial.args)
            if result is None:
                return False
            plain(self.function(plain(result), *map(fresh, trial.args)))
        except Exception as error:
            raise self.own_fault(trial, error) from error
        return True

    def own_fault(self, trial: Trial, error: Exception) -> ValueError:
        """The error to raise when the judge itself is broken."""
        return ValueError(
            f"The judge of {self.exercise_name} has a fault of its own, so your answer was not "
            f"judged. Tell your instructor. On the case {brief(tuple(trial.given))} it raised "
            f"{type(error).__name__}: {error}"
        )
