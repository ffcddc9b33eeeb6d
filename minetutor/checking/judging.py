"""Asking an instructor's judge about a result, and telling a fault in the result from a fault in the judge."""

from collections.abc import Callable
from typing import Any

from minetutor.checking.trials import Args, Function
from mineview.values import plain
from mineview.wording import brief

ODD_RESULT = TypeError, ValueError, LookupError, AttributeError, ArithmeticError  # what one of another form causes

Known = Callable[[], tuple[Any, Args] | None]  # gives a result that is known to be right, and its arguments


def complaint(name: str, judge: Function, result: Any, given: Args, known: Known) -> str:
    """What is wrong with a result, if anything. A judge that is itself at fault is a ValueError."""

    def about_known() -> list[Any]:
        try:
            return [plain(judge(plain(right[0]), *right[1]))] if (right := known()) else []
        except Exception as error:
            raise at_fault(name, given, error) from error

    try:
        said = plain(judge(result, *given))
    except ODD_RESULT as error:
        if about_known():
            return "The result does not have the form that the task asks for."
        return (
            f"The exercise's judge could not read this result ({type(error).__name__}: {error}). "
            "If it has the form that the task asks for, the fault is the judge's: tell your instructor."
        )
    except Exception as error:
        raise at_fault(name, given, error) from error
    if said is False:
        return "This is not a result that the task allows."
    return str(said) if said and said is not True else ""


def at_fault(name: str, given: Args, error: Exception) -> ValueError:
    return ValueError(
        f"The judge of {name} has a fault of its own, so your answer was not judged. Tell your instructor. "
        f"On the case {brief(given)} it raised {type(error).__name__}: {error}"
    )
