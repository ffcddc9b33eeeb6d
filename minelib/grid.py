"""The words that everything else uses.

cell          (row, col), each counted from 0. The row always comes first.
shape         (rows, cols): the size of a board.
neighborhood  the steps (dr, dc) that lead from a cell to its neighbors.
layout        a set of cells: where the mines are.
B             a list of rows, with 'm' for a mine and '_' for a clear cell.
grid          a list of rows, with 9 for a mine and, for a clear cell, its number of mines nearby.
view          a grid as the player sees it. A hidden cell has None, Python's word for no value.
mask          rows of True and False, with True for a mine.

>>> from minelib import CARDINAL, EIGHT, HEX, KNIGHT
>>> CARDINAL
((-1, 0), (0, 1), (1, 0), (0, -1))
>>> (1, 1) in EIGHT, (1, 1) in KNIGHT, (1, 1) in HEX
(True, False, False)
"""

from collections.abc import Iterator, Sequence
from typing import Any

from minelib import require

# Names for types. In `def f(cell: Cell) -> bool`, they say what goes in and what comes out.
# They are notes for the reader, and change nothing that the code does.
Cell = tuple[int, int]
Shape = tuple[int, int]
Neighborhood = tuple[tuple[int, int], ...]
Grid = Sequence[Sequence[Any]]  # any list of rows: a B, a grid, a view, a mask or a Board

MINE = 9  # A cell of a Board has at most eight neighbors, so no count can be mistaken for it.

CARDINAL: Neighborhood = ((-1, 0), (0, 1), (1, 0), (0, -1))  # north, east, south, west
EIGHT: Neighborhood = ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1))
KNIGHT: Neighborhood = ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1))
# In a honeycomb, each row is slid half a cell to the right of the one above.
HEX: Neighborhood = ((-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0))

NEIGHBORHOODS = {"EIGHT": EIGHT, "CARDINAL": CARDINAL, "KNIGHT": KNIGHT, "HEX": HEX}


def is_mine(value: Any) -> bool:
    """Whether a cell that holds this value is a mine, written either way."""
    return value in (MINE, "m")


def shape_of(grid: Grid) -> Shape:
    """How many rows and columns a grid has."""
    return len(grid), len(grid[0])


def all_cells(shape: Shape) -> Iterator[Cell]:
    """Every cell of a board, in reading order."""
    rows, cols = shape
    for row in range(rows):
        for col in range(cols):
            yield row, col  # `yield` hands out one at a time, so no long list is ever made.


def around(cell: Cell, shape: Shape, neighborhood: Neighborhood = EIGHT) -> list[Cell]:
    """The cells one step from `cell` that lie on the board: its neighbors."""
    row, col = cell
    rows, cols = shape
    cells = []
    for dr, dc in neighborhood:
        r = row + dr
        c = col + dc
        if 0 <= r < rows and 0 <= c < cols:
            cells.append((r, c))
    return cells


def neighbors(cell: Cell, shape: Shape, neighborhood: Neighborhood = EIGHT) -> list[Cell]:
    """The neighbors of `cell` on a board of this shape. It is `around`, with checked arguments.

    For a Board, write neighbors(cell, board.shape, board.neighborhood).

    >>> neighbors((0, 0), (3, 3))
    [(0, 1), (1, 0), (1, 1)]
    """
    try:
        shape = require.sides(shape)
        cell = require.cell(cell, shape)
    except TypeError as error:
        raise TypeError(f"{error} Write it like this: neighbors((4, 4), board.shape).") from None
    if neighborhood is not EIGHT:  # The usual one needs no checking, and that halves the time.
        neighborhood = require.neighborhood(neighborhood)
    return around(cell, shape, neighborhood)


def neighborhood_for(grid: Any, given: Neighborhood | None) -> Neighborhood:
    """The neighborhood that was given. If none was, it is a Board's own, or else EIGHT."""
    if given is None:
        return getattr(grid, "neighborhood", EIGHT)
    return require.neighborhood(given)


def as_text(grid: Grid) -> str:
    """One line for each row, with one space between cells."""
    lines = []
    for row in grid:
        lines.append(" ".join(map(str, row)))
    return "\n".join(lines)


def name_of(neighborhood: Neighborhood) -> str:
    """A neighborhood as one would write it in code."""
    for name, steps in NEIGHBORHOODS.items():
        if steps == neighborhood:
            return name
    return repr(neighborhood)
