"""Boards as text, in both directions. docs/library.md has the table of what can be read.

Reading has two halves. `headings`, `lines` and `literals` find the rows and split them into cells, and `symbols` says
what the cells mean. Whatever fits no rule is refused with its line and column, and never skipped.
"""

import re
import reprlib
from collections.abc import Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

from minelib.grid import Grid, Neighborhood
from minelib.reading import headings, lines, literals
from minelib.reading.symbols import MOST_CELLS_READ, NO_CELLS, Reading, interpret, too_many_cells

__all__ = ["decode", "read", "write"]

MOST_BYTES = 100_000_000
CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19]")
LOOK_ALIKES = str.maketrans("‘’“”−\xa0\u202f", "''\"\"-  ", "\ufeff\u200b\x1a")  # these, to those; the last are dropped


class NotABoard(TypeError, ValueError):
    """The wrong type of thing. It is a ValueError too, so that one `except` catches every refusal."""


def write(grid: Grid) -> str:
    """One line for each row, with one space between cells."""
    return "\n".join(" ".join(map(str, row)) for row in grid)


def read(source: Any, wanted: Neighborhood | None = None) -> Reading:
    """The board in a text, a list of rows or an array. Its numbers may count the `wanted` neighborhood."""
    if isinstance(source, str):
        if len(source) > MOST_BYTES:
            raise ValueError(f"The text has {len(source):,} characters, and the most is {MOST_BYTES:,}.")
        require_few_cells([source])
        source = re.sub("\r+\n|[\r\x85\u2028]", "\n", source if source.isascii() else source.translate(LOOK_ALIKES))
        return literals.read(source) or headings.read(lines.numbered(source), spaces_are_cells=False, wanted=wanted)
    if hasattr(source, "ndim") and hasattr(source, "tolist"):
        if source.size > MOST_CELLS_READ:
            raise too_many_cells()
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
    if len(source) > MOST_CELLS_READ:
        raise too_many_cells()
    if source and all(isinstance(row, str) for row in source):
        if sum(map(len, source)) > MOST_BYTES:
            raise too_many_cells()
        require_few_cells(source)
        rows = [lines.Line(row.translate(LOOK_ALIKES).rstrip("\r\n"), n) for n, row in enumerate(source, 1)]
        return headings.read(rows, spaces_are_cells=True, wanted=wanted)
    if source and all(type(row) is tuple and list(map(type, row)) == [int, int] for row in source):
        literals.refuse_list_of_mines(source)
    return interpret(literals.rows_of_objects(source))


def require_few_cells(texts: Sequence[str]) -> None:
    """Refuse a text that is far too large before splitting it, by counting characters that must be cells."""
    if sum(map(len, texts)) > MOST_CELLS_READ:
        text = "".join(texts)
        counts = [*map(text.count, ",;\t"), text.count("e") + text.count("E")]  # True and False have one e each.
        if "e+" not in text and "np." not in text:  # Those spell a cell with many digits.
            extra = text.count("-1") + 2 * text.count(".0") + text.count("0. ") + text.count("1. ")
            counts.append(sum(map(text.count, "mM*#xX_.·-0123456789")) - extra)
        if max(counts) > 1.001 * MOST_CELLS_READ:  # The rest allows for a title. The exact count comes later.
            raise too_many_cells()


def decode(path: str | PathLike[str]) -> str:
    """The text of a file, in any of the encodings that editors and spreadsheets save."""
    data = bytearray()
    with Path(path).open("rb") as file:
        while len(data) <= MOST_BYTES and (piece := file.read(1_000_000)):
            data += piece
    if len(data) > MOST_BYTES:
        raise ValueError(f"The file is larger than the limit of {MOST_BYTES // 1_000_000} MB.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ValueError("This is a workbook or a document, not plain text. Save it as CSV or as text.")
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        encodings = ["utf-32" if data[2:4] == b"\0\0" else "utf-16"]
    elif b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8", "cp1252"]
    for encoding in encodings:
        with suppress(UnicodeDecodeError):
            if not CONTROL_CHARACTER.search(text := data.decode(encoding)):
                return text
    raise ValueError(
        "This is not text in UTF-8, UTF-16 or the Windows encoding. It may be a binary file, such as a picture. "
        "Save the board as plain text."
    )
