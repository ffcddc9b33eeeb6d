"""What all the wrong results have in common."""

from collections.abc import Callable
from typing import Any

from minetutor.checking.comparing import is_list_of_cells, same
from minetutor.checking.mistake import Blanks, recognizes
from minetutor.checking.trials import Evidence, Trial


def always(evidence: Evidence, change: Callable[[Any], Any]) -> bool:
    """Whether every result is the expected one with this change made to it."""
    return evidence.always(lambda trial: same(change(trial.expected), trial.actual))


@recognizes("reversed")
def backwards(evidence: Evidence) -> bool:
    """Every result is right, but in reverse order. Which end does the task put first?"""
    return always(evidence, lambda items: items[::-1])


@recognizes("one_short")
def one_short(evidence: Evidence) -> Blanks:
    """Every result is right, except that its {end} item {how}."""
    if not (is_list_of_cells(evidence.shown.wanted) or not evidence.shown.wants_grid):
        return None
    changes: dict[tuple[str, str], Callable[[Any], Any]] = {
        ("first", "is missing"): lambda items: items[1:],
        ("last", "is missing"): lambda items: items[:-1],
        ("first", "is there twice"): lambda items: items[:1] + items,
        ("last", "is there twice"): lambda items: items + items[-1:],
    }
    return next(({"end": end, "how": how} for (end, how), f in changes.items() if always(evidence, f)), None)


@recognizes("always_off")
def always_off(evidence: Evidence) -> str:
    """Every number is wrong in the same way."""
    trials, shown = evidence.trials, evidence.shown
    if not evidence.always(lambda t: type(t.expected) in (int, float) and type(t.actual) in (int, float)):
        return ""
    if len({trial.expected for trial in trials}) <= 2:
        return ""
    if len({round(trial.actual, 9) for trial in trials}) == 1:
        return f"It returns {round(shown.actual, 9)} for every input. Which line should make the input matter?"
    word, gap = "large" if shown.actual > shown.expected else "small", abs(shown.actual - shown.expected)
    gaps: dict[str, Callable[[Trial], Any]] = {f"{gap:g}": lambda trial: gap}
    for n, name in enumerate(evidence.subject.parameters):
        if type(shown.args[n]) is int:
            gaps[f"`{name}`"] = lambda trial, n=n: trial.args[n]  # type: ignore[misc]
    for text, size in gaps.items():
        if all(same(float(t.expected + size(t) * (1 if word == "large" else -1)), t.actual) for t in trials):
            return f"Every result is too {word} by exactly {text}."
    if shown.expected and always(evidence, lambda number: number * shown.actual / shown.expected):
        return f"Every result is exactly {shown.actual / shown.expected:g} times the right one."
    if any(always(evidence, lambda number, n=n: float(round(number, n))) for n in range(7)):  # type: ignore[misc]
        return "Every result has been rounded. Return it as it is."
    if always(evidence, lambda number: 1.0 - number):
        return "Every result is 1 minus the right one."
    return ""


MISTAKES = [backwards, one_short, always_off]
