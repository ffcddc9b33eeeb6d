"""Boards as text, in both directions. docs/library.md has the table of what can be read.

Reading has two halves. `headings`, `lines` and `literals` find the rows and split them into cells, and `symbols` says
what the cells mean. Whatever fits no rule is refused with its line and column, and never skipped.
"""

import re
import reprlib
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

from minelib.grid import Grid
from minelib.text import headings, lines, literals
from minelib.text.symbols import MOST_CELLS, NO_CELLS, Reading, interpret, too_many_cells

__all__ = ["decode", "read", "write"]

MOST_BYTES = 100_000_000
LOOK_ALIKES = str.maketrans(
    {
        "‘": "'",
        "’": "'",
        "“": '"',
        "”": '"',
        "−": "-",
        "\xa0": " ",
        "\u202f": " ",
        "\ufeff": "",
        "\u200b": "",
        "\x1a": "",
    }
)


class NotABoard(TypeError, ValueError):
    """The wrong type of thing. It is a ValueError too, so that one `except` catches every refusal."""


def write(grid: Grid) -> str:
    """One line for each row, with one space between cells."""
    return "\n".join(" ".join(map(str, row)) for row in grid)


def read(source: Any) -> Reading:
    """The board in a text, a list of rows or an array."""
    if isinstance(source, str):
        if len(source) > MOST_BYTES:
            raise ValueError(f"The text has {len(source):,} characters, and the most is {MOST_BYTES:,}.")
        require_few_cells([source])
        source = re.sub("\r+\n|[\r\x85\u2028]", "\n", source if source.isascii() else source.translate(LOOK_ALIKES))
        return literals.read(source) or headings.read(lines.numbered(source), spaces_are_cells=False)
    if hasattr(source, "ndim") and hasattr(source, "tolist"):
        if source.size > MOST_CELLS:
            raise too_many_cells()
        if source.size == 0:
            raise ValueError(NO_CELLS)
        if source.ndim > 2:
            raise ValueError(f"This array has the shape {source.shape}, so it holds several boards. Give one.")
        source = source.tolist()
    if not isinstance(source, list | tuple):
        advice = " To read a file, use Board.load." * isinstance(source, PathLike | bytes)
        raise NotABoard(
            f"A board must be text, a list of rows or an array, but this is {reprlib.repr(source)}.{advice}"
        )
    if len(source) > MOST_CELLS:
        raise too_many_cells()
    if source and all(isinstance(row, str) for row in source):
        if sum(map(len, source)) > MOST_BYTES:
            raise too_many_cells()
        require_few_cells(source)
        rows = [lines.Line(row.translate(LOOK_ALIKES).rstrip("\r\n"), n) for n, row in enumerate(source, 1)]
        return headings.read(rows, spaces_are_cells=True)
    return interpret(literals.rows_of_objects(source))


def require_few_cells(texts: Sequence[str]) -> None:
    """Refuse a text that is far too large before splitting it, by counting characters that must be cells."""
    if sum(map(len, texts)) > MOST_CELLS:
        text = "".join(texts)
        counts = [*map(text.count, ",;\t"), text.count("e") + text.count("E")]  # True and False have one e each.
        if "e+" not in text and "np." not in text:  # Those spell a cell with many digits.
            extra = text.count("-1") + 2 * text.count(".0") + text.count("0. ") + text.count("1. ")
            counts.append(sum(map(text.count, "mM*#xX_.-0123456789")) - extra)
        if max(counts) > 1.001 * MOST_CELLS:  # The rest allows for a title. The exact count comes later.
            raise too_many_cells()


def decode(path: str | PathLike[str]) -> str:
    """The text of a file, in any of the encodings that editors and spreadsheets save."""
    with Path(path).open("rb") as file:
        too_large = Path(path).stat().st_size > MOST_BYTES
        data = (
            b""
            if too_large
            else b"".join(islice(iter(partial(file.read, 1_000_000), b""), MOST_BYTES // 1_000_000 + 1))
        )
    if too_large or len(data) > MOST_BYTES:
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
            return data.decode(encoding)
    raise ValueError("This is not text in UTF-8, UTF-16 or the Windows encoding. Save it as plain text.")
