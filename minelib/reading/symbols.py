"""The ways to write a cell, and the one-character code that stands for each."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

EMPTY = " "  # the code of a cell with nothing in it
UNKNOWN = "!"  # the code of a word that is no cell

CODES = {symbol: symbol for symbol in "m*#x_.-0123456789f?"} | {
    "true": "T",
    "false": "_",
    "-1": "N",
    "none": "?",
    "·": ".",
    r"\_": "_",  # as Markdown writes it
    r"\*": "*",
    "": EMPTY,
    " ": EMPTY,
}
MINE_CODES = "m*#x9TN"
CLEAR_CODES = "_.-"
HIDDEN_CODES = "f?"

# NumPy and spreadsheets write 1 as 1. or 1.0 or 1.000e+00.
WHOLE_FLOAT = re.compile(r"(?P<number>-?\d)(\.0*(e[+-]0+)?|e[+-]0+)")


def code(word: str) -> str:
    """The code for a cell that is written in this way."""
    word = word.lower()
    if word in CODES:
        return CODES[word]
    whole_float = WHOLE_FLOAT.fullmatch(word)
    if whole_float:
        return CODES.get(whole_float["number"], UNKNOWN)
    return UNKNOWN


class Spelling(NamedTuple):
    """How and where a cell was written."""

    word: Any
    place: str  # such as "line 2, column 5", or "" if it did not come from a text


class Row(NamedTuple):
    """One row of a board, with a code for each cell."""

    codes: str
    spelling: Callable[[int], Spelling]  # of the cell in a column. Only an error needs it.


def row_of(words: Sequence[str], spelling: Callable[[int], Spelling]) -> Row:
    code_of = {word: code(word) for word in set(words)}  # A long row has few different words.
    return Row("".join([code_of[word] for word in words]), spelling)
