"""Refusing a text that is too large, before it has used up the memory."""

from collections.abc import Sequence

MOST_BYTES = 100_000_000
MOST_CELLS = 10_000_000
ROOM_FOR_A_TITLE = 1.001  # A rough count may be this many times the true one.


def require_few(cells: float) -> None:
    if cells > MOST_CELLS:
        raise ValueError(
            f"This has more than {MOST_CELLS:,} cells, which is the most that can be read."
        )


def require_short(texts: Sequence[str]) -> None:
    """Refuse texts that are far too large, without splitting them. The exact count comes later."""
    length = sum(map(len, texts))
    if length > MOST_BYTES:
        raise ValueError(
            f"The text has {length:,} characters, and the most is {MOST_BYTES // 1_000_000} MB."
        )
    if length > MOST_CELLS:
        require_few(rough_count("".join(texts)) / ROOM_FOR_A_TITLE)


def rough_count(text: str) -> int:
    """At least how many cells a text has, by counting characters that each need a cell."""
    counts = [text.count(separator) for separator in ",;\t"]
    counts.append(text.count("e") + text.count("E"))  # True and False have one e each.
    has_long_numbers = "e+" in text or "np." in text
    if not has_long_numbers:
        symbols = sum(text.count(symbol) for symbol in "mM*#xX_.·-0123456789")
        symbols -= text.count("-1") + text.count("0. ") + text.count("1. ")  # two in one cell
        symbols -= 2 * text.count(".0")  # three in one cell
        counts.append(symbols)
    return max(counts)
