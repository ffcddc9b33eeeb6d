"""What a function gets in place of a count, when it has none, and the sentence that says why."""

import math
import re
import traceback
from typing import Any, Self

from mineview.guard import LONGEST_ERROR, Outcome, students_places

# The start of a format such as ">8,d"
ALIGNMENT_AND_WIDTH = re.compile(r"(?P<alignment>.?[<>^])?[-+ #0]*(?P<width>\d*)")


class NoCount(float):
    """It prints as a word such as "stopped", and so does any arithmetic on it.

    It is the float "not a number", so a plot leaves a gap for it, and it equals no count.
    """

    word: str
    reason: str  # a sentence, if the word does not say enough

    def __new__(cls, word: str, reason: str = "") -> Self:
        missing = super().__new__(cls, math.nan)
        missing.word = word
        missing.reason = reason
        return missing

    def __getnewargs__(self) -> Any:
        return self.word, self.reason

    def __repr__(self) -> str:
        return self.word

    def __format__(self, specification: str) -> str:
        """The word, in the place that a number would have had."""
        parts: Any = ALIGNMENT_AND_WIDTH.match(specification)
        alignment = parts["alignment"] or ">"
        return format(self.word, alignment + parts["width"])

    def __bool__(self) -> bool:
        return False

    def _unchanged(self, *_: object) -> Any:
        return self

    __add__ = __sub__ = __mul__ = __truediv__ = __floordiv__ = __pow__ = _unchanged
    __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __rfloordiv__ = _unchanged
    __round__ = __abs__ = __neg__ = _unchanged


Count = int | NoCount


def why_unfinished(name: str, outcome: Outcome) -> str:
    """One line on a call that was stopped or that crashed, with the place that it had reached."""
    if outcome.stopped:
        reason = f"{name} was stopped: {outcome.stopped}."
    else:
        error = traceback.format_exception_only(outcome.error)[-1]
        words = " ".join(error[:LONGEST_ERROR].split()).removesuffix(".")
        reason = f"{name} did not finish. {words}."
    places = students_places(outcome.error) if outcome.error else []
    return f"{reason} It had reached {places[-1]}" if places else reason
