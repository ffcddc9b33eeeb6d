"""Boards as text, in both directions. docs/library.md has the table of what can be read.

Reading has two halves. `headings`, `lines` and `literals` find the rows and split them into cells, and `symbols` says
what the cells mean. Whatever fits no rule is refused with its line and column, and never skipped.
"""

import re
import reprlib
from collections.abc import Sequence
from os import PathLike
from typing import Any

from minelib.grid import Grid, Neighborhood
from minelib.reading import headings, lines, literals
from minelib.reading.symbols import MOST_CELLS_READ, NO_CELLS, Reading, interpret, require_few

MOST_BYTES = 100_000_000
# Each character of the first string becomes that of the second, and the invisible ones of the third are dropped.
LOOK_ALIKES = str.maketrans("‘’“”−\xa0\u202f", "''\"\"-  ", "\0\x1a\u200b\ufeff")


class NotABoard(TypeError, ValueError):
    """The wrong type of thing. It is a ValueError too, so that one `except` catches every refusal."""


def write(grid: Grid) -> str:
    """One line for each row, with one space between cells."""
    return "\n".join(" ".join(map(str, row)) for row in grid)


def read(source: Any, wanted: Neighborhood | None = None) -> Reading:
    """The board in a text, a list of rows or an array. Its numbers may count the `wanted` neighborhood."""
    if isinstance(source, str):
        require_short([source])
        source = re.sub("\r+\n|[\r\x85\u2028]", "\n", source.translate(LOOK_ALIKES))
        return literals.read(source) or headings.read(lines.numbered(source), spaces_are_cells=False, wanted=wanted)
    if hasattr(source, "ndim") and hasattr(source, "tolist"):
        require_few(source.size)
        if source.size == 0:
            raise ValueError(NO_CELLS)
        if source.ndim > 2:
            raise ValueError(f"This array has the shape {source.shape}, so it holds several boards. Give one.")
        source = source.tolist()
    if not isinstance(source, list | tuple):
        refusal = f"A board must be text, a list of rows or an array, but this is {reprlib.repr(source)}."
        if isinstance(source, PathLike | bytes):
            refusal += " To read a file, use Board.load."
        elif isinstance(source, set | frozenset):
            refusal += f" {literals.USE_BOARD}"
        raise NotABoard(refusal)
    require_few(len(source))
    if source and all(isinstance(row, str) for row in source):
        require_short(source)
        rows = [lines.Line(row.translate(LOOK_ALIKES).rstrip("\r\n"), n) for n, row in enumerate(source, 1)]
        return headings.read(rows, spaces_are_cells=True, wanted=wanted)
    if source and all(type(row) is tuple and list(map(type, row)) == [int, int] for row in source):
        literals.refuse_list_of_mines(source)
    return interpret(literals.rows_of_objects(source))


def require_short(texts: Sequence[str]) -> None:
    """Refuse a text that is far too large before splitting it, by counting characters that must be cells."""
    if (length := sum(map(len, texts))) > MOST_BYTES:
        raise ValueError(f"The text has {length:,} characters, and the most is {MOST_BYTES // 1_000_000} MB.")
    if length > MOST_CELLS_READ:
        text = "".join(texts)
        counts = [*map(text.count, ",;\t"), text.count("e") + text.count("E")]  # True and False have one e each.
        if "e+" not in text and "np." not in text:  # Those spell a cell with many digits.
            extra = text.count("-1") + 2 * text.count(".0") + text.count("0. ") + text.count("1. ")
            counts.append(sum(map(text.count, "mM*#xX_.·-0123456789")) - extra)
        require_few(max(counts) / 1.001)  # That allows for a title. The exact count comes later.
