"""Values, counts and lists as they are written in a sentence."""

import re
import reprlib
from collections.abc import Iterable
from typing import Any

SHORT = reprlib.Repr()
SHORT.maxlist = SHORT.maxtuple = SHORT.maxset = SHORT.maxfrozenset = SHORT.maxdict = 16  # items
SHORT.maxstring = SHORT.maxother = 60  # characters
SHORT.maxlevel = 4

SENTENCE = r"""
    (?=\S)                 # It starts at a character that is not a space,
    (?: `[^`]*` | . )*?    # takes `code` whole and other text a character at a time,
    (?: [.?](?=[ ]) | \Z ) # and ends at . or ? before a space, or where the text ends.
"""


def brief(value: Any) -> str:
    """A repr of bounded length."""
    return SHORT.repr(value)


def some(count: int, noun: str) -> str:
    """A count with its noun, such as "1 mine" or "1,200 cells"."""
    ending = "" if count == 1 else "s"
    return f"{count:,} {noun}{ending}"


def joined(parts: list[str], last: str = "and") -> str:
    """The parts as one phrase, such as "a, b and c"."""
    if not parts:
        return ""
    start = ", ".join(parts[:-1])
    end = parts[-1]
    if start and end:
        return f"{start} {last} {end}"
    return start + end


def listed(cells: Iterable[Any]) -> str:
    """The cells in reading order, such as "(0, 1) and (2, 0)"."""
    return joined([str(cell) for cell in sorted(cells)])


def sentences(text: str) -> list[str]:
    """The sentences of a text, or one empty sentence. A full stop in `code` does not end one."""
    found = re.findall(SENTENCE, text, re.DOTALL | re.VERBOSE)
    if not found:
        return [""]
    return found
