"""Boards as text, in both directions."""

import reprlib
from typing import Any, NamedTuple

from minelib import require
from minelib.grid import Cell, Grid, Shape, all_cells

MINES = ("m", "*", "9")
CLEAR = ("_", ".")
COUNTS = tuple("012345678")


class Reading(NamedTuple):
    """What a text says about a board."""

    shape: Shape
    mines: set[Cell]
    given: dict[Cell, int]  # the numbers that were written out, in reading order


def write(grid: Grid) -> str:
    """One line for each row, with one space between cells."""
    return "\n".join(" ".join(map(str, row)) for row in grid)


def read(source: Any) -> Reading:
    """The board in a text or a list of rows."""
    if isinstance(source, str):
        source = [line for line in source.splitlines() if line.strip()]
    elif not isinstance(source, list | tuple):
        raise TypeError(f"A board must be text or a list of rows, but this is {reprlib.repr(source)}.")
    rows = [split(row) if isinstance(row, str) else row for row in source]
    reading = Reading(require.rectangle(rows, "the board"), set(), {})
    for row, col in all_cells(reading.shape):
        symbol = str(rows[row][col]).lower()
        if symbol in MINES:
            reading.mines.add((row, col))
        elif symbol in COUNTS:
            reading.given[row, col] = int(symbol)
        elif symbol not in CLEAR:
            raise ValueError(
                f"The cell ({row}, {col}) is {reprlib.repr(rows[row][col])}. "
                "Write m, * or 9 for a mine, and _, . or its number for a clear cell."
            )
    return reading


def split(line: str) -> list[str]:
    """The cells of one line, which either have spaces between them or run together."""
    words = line.split()
    return list(words[0]) if len(words) == 1 else words
