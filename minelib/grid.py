"""The words that everything else uses: cells, shapes, grids and neighborhoods."""

from collections.abc import Iterator, Sequence
from typing import Any

from minelib import require

Cell = tuple[int, int]  # (row, col), each counted from 0
Shape = tuple[int, int]  # (rows, cols)
Neighborhood = tuple[tuple[int, int], ...]  # the steps (dr, dc) from a cell to its neighbors
Grid = Sequence[Sequence[Any]]  # a list of rows; grid[row][col] is what one cell holds

MINE = 9  # No cell has more than eight neighbors, so no count can be mistaken for it.

CARDINAL: Neighborhood = ((-1, 0), (0, 1), (1, 0), (0, -1))  # north, east, south, west
EIGHT: Neighborhood = ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1))
KNIGHT: Neighborhood = ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1))

NEIGHBORHOODS = {"EIGHT": EIGHT, "CARDINAL": CARDINAL, "KNIGHT": KNIGHT}


def all_cells(shape: Shape) -> Iterator[Cell]:
    """Every cell of a board, in reading order."""
    rows, cols = shape
    return ((row, col) for row in range(rows) for col in range(cols))


def around(cell: Cell, shape: Shape, neighborhood: Neighborhood) -> list[Cell]:
    """The cells one step from `cell` that lie on the board."""
    (row, col), (rows, cols) = cell, shape
    return [(row + dr, col + dc) for dr, dc in neighborhood if 0 <= row + dr < rows and 0 <= col + dc < cols]


def neighbors(cell: Cell, shape: Shape, neighborhood: Neighborhood = EIGHT) -> list[Cell]:
    """The neighbors of `cell` on a board of this shape. This is `around`, with its arguments checked."""
    shape = require.shape(shape)
    return around(require.cell(cell, shape), shape, require.neighborhood(neighborhood))


def name_of(neighborhood: Neighborhood) -> str:
    """A neighborhood as one would write it in code."""
    return next((name for name, known in NEIGHBORHOODS.items() if known == neighborhood), repr(neighborhood))
