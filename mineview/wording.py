"""Values, counts and lists as they are written in a sentence."""

import re
import reprlib
from collections.abc import Iterable
from typing import Any

SHORT = reprlib.Repr()
SHORT.maxlist = SHORT.maxtuple = SHORT.maxset = SHORT.maxfrozenset = SHORT.maxdict = 16
SHORT.maxlevel, SHORT.maxstring, SHORT.maxother = 4, 60, 60


def brief(value: Any) -> str:
    """A repr of bounded length."""
    return SHORT.repr(value)


def some(count: int, noun: str) -> str:
    """Such as "1 mine" or "1,200 cells"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def joined(parts: list[str], last: str = "and") -> str:
    """Such as "a, b and c"."""
    return f" {last} ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def listed(cells: Iterable[Any]) -> str:
    return joined([str(cell) for cell in sorted(cells)])


def sentences(text: str) -> list[str]:
    """A full stop within `code` does not end one."""
    return re.findall(r"(?s)(?=\S)(?:`[^`]*`|.)*?(?:[.?](?= )|\Z)", text) or [""]
