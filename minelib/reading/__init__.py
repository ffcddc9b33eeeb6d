"""Reading a board that a person wrote. docs/library.md has the table of what can be read.

You need none of this to understand the game. People write boards in many ways, and this reads them
all by one path, from text to lines to cells to a board:

files.py     a file's bytes -> text
lines.py     text -> lines
naming.py    finds the line that names a neighborhood, if there is one
headings.py  leaves out a title and a header, and leads the lines through the next steps
borders.py   leaves out a border
cells.py     lines -> rows of cells
meaning.py   rows of cells -> a board

literals.py is a second way to the rows of cells, for Python's lists and their printed text.

line   a piece of text that knows where it came from, so that an error can say so.
word   one cell as it was written, such as 'M', 'True' or '1.0'.
code   the one character that stands for a word. symbols.py has the table.
row    the codes of one row of the board.

Whatever fits no rule is refused with its line and column, and never skipped.
"""

import reprlib
from collections.abc import Sequence
from os import PathLike
from typing import Any

from minelib import slips
from minelib.grid import Neighborhood
from minelib.reading import headings, limits, lines, literals, naming
from minelib.reading.meaning import NO_CELLS, WrittenBoard


class NotABoard(TypeError, ValueError):
    """The wrong type of thing. It is a ValueError too, so one `except` catches every refusal."""


def read(source: Any, wanted: Neighborhood | None = None) -> WrittenBoard:
    """The board in a text, a list of rows or an array.

    wanted: the neighborhood that its numbers should count, if that is known.
    """
    if isinstance(source, str):
        return read_whole_text(source, wanted)
    if hasattr(source, "ndim") and hasattr(source, "tolist"):
        source = array_as_list(source)
    if not isinstance(source, list | tuple):
        raise not_a_board(source)
    limits.require_few(len(source))
    if source and all(isinstance(row, str) for row in source):
        return read_strings(source, wanted)
    return literals.read_lists(source)


def read_whole_text(text: str, wanted: Neighborhood | None) -> WrittenBoard:
    limits.require_short([text])
    text = lines.tidied(text)
    if wanted is None:
        wanted = naming.named_in(text)
    text = naming.LINE.sub("", text)
    board = literals.read_printed(text)
    if board is None:
        board = headings.read(lines.in_text(text), spaces_are_cells=False, wanted=wanted)
    board.named = wanted
    return board


def read_strings(strings: Sequence[str], wanted: Neighborhood | None) -> WrittenBoard:
    """Quotes show where each row ends, so here a space can be a clear cell."""
    limits.require_short(strings)
    return headings.read(lines.in_strings(strings), spaces_are_cells=True, wanted=wanted)


def array_as_list(array: Any) -> Any:
    limits.require_few(array.size)
    if array.size == 0:
        raise ValueError(NO_CELLS)
    if array.ndim > 2:
        raise ValueError(
            f"This array has the shape {array.shape}, so it holds several boards. Give one."
        )
    return array.tolist()


def not_a_board(source: Any) -> NotABoard:
    """The error for something of the wrong type, with a guess at what was meant."""
    given = reprlib.repr(source)
    message = f"A board must be text, a list of rows or an array, but this is {given}."
    if isinstance(source, PathLike | bytes):
        message += " To read a file, use Board.load."
    elif isinstance(source, set | frozenset):
        message += f" {literals.USE_BOARD}"
    else:
        message += slips.advice_on(source)
    return NotABoard(message)
