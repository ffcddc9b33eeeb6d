"""What all the wrong results have in common."""

from collections.abc import Callable
from functools import partial
from typing import Any

from minetutor.checking.comparing import same
from minetutor.checking.mistake import Blanks, recognizes
from minetutor.checking.trials import Evidence, Trial

Change = Callable[[Any], Any]

# What can be wrong at one end of a list, and the change that does that to the right list.
WRONG_ENDS: dict[tuple[str, str], Change] = {
    ("first", "is missing"): lambda items: items[1:],
    ("last", "is missing"): lambda items: items[:-1],
    ("first", "is there twice"): lambda items: items[:1] + items,
    ("last", "is there twice"): lambda items: items + items[-1:],
}
FEWEST_NUMBERS = 3  # different expected results. With fewer, a pattern could be chance.
DIGITS_COMPARED = 9  # after the point
MOST_DIGITS_ROUNDED_TO = 6


def always_differs_by(evidence: Evidence, change: Change) -> bool:
    """Whether every result is the expected one with this change made to it."""
    return evidence.always(lambda trial: same(change(trial.expected), trial.actual))


@recognizes("reversed")
def backwards(evidence: Evidence) -> bool:
    """Every result is right, but in reverse order. Which end does the task put first?"""
    return always_differs_by(evidence, lambda items: items[::-1])


@recognizes("one_short")
def one_short(evidence: Evidence) -> Blanks:
    """Every result is right, except that its {end} item {how}."""
    if evidence.shown.wants_grid:
        return None
    for (end, how), change in WRONG_ENDS.items():
        if always_differs_by(evidence, change):
            return {"end": end, "how": how}
    return None


@recognizes("always_off")
def always_off(evidence: Evidence) -> str:
    """Every number is wrong in the same way."""
    if not evidence.always(is_of_numbers):
        return ""
    if len({trial.expected for trial in evidence.trials}) < FEWEST_NUMBERS:
        return ""
    return same_number(evidence) or same_gap(evidence) or same_formula(evidence)


def is_of_numbers(trial: Trial) -> bool:
    return type(trial.expected) in (int, float) and type(trial.actual) in (int, float)


def same_number(evidence: Evidence) -> str:
    """The advice if every result is one and the same number."""
    results = {round(trial.actual, DIGITS_COMPARED) for trial in evidence.trials}
    if len(results) != 1:
        return ""
    number = round(evidence.shown.actual, DIGITS_COMPARED)
    return f"It returns {number} for every input. Which line should make the input matter?"


def same_gap(evidence: Evidence) -> str:
    """The advice if every result is off by one fixed amount, or by one of the arguments."""
    shown = evidence.shown
    is_too_large = shown.actual > shown.expected
    sign = 1 if is_too_large else -1
    word = "large" if is_too_large else "small"

    gap = abs(shown.actual - shown.expected)
    if all(is_off_by(trial, sign * gap) for trial in evidence.trials):
        return f"Every result is too {word} by exactly {gap:g}."
    for i, name in enumerate(evidence.subject.parameters):
        if type(shown.args[i]) is not int:
            continue
        if all(is_off_by(trial, sign * trial.args[i]) for trial in evidence.trials):
            return f"Every result is too {word} by exactly `{name}`."
    return ""


def is_off_by(trial: Trial, amount: float) -> bool:
    return same(float(trial.expected + amount), trial.actual)


def same_formula(evidence: Evidence) -> str:
    """The advice if every result is the right one scaled, rounded or taken from 1."""
    actual, expected = evidence.shown.actual, evidence.shown.expected
    if expected and always_differs_by(evidence, lambda number: number * actual / expected):
        return f"Every result is exactly {actual / expected:g} times the right one."
    for digits in range(MOST_DIGITS_ROUNDED_TO + 1):
        if always_differs_by(evidence, partial(rounded, digits=digits)):
            return "Every result has been rounded. Return it as it is."
    if always_differs_by(evidence, lambda number: 1.0 - number):
        return "Every result is 1 minus the right one."
    return ""


def rounded(number: float, digits: int) -> float:
    return float(round(number, digits))


MISTAKES = [backwards, one_short, always_off]
