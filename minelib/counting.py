"""From mines to numbers.

The line `@argument_checks...` attaches checks that refuse bad arguments. Skip it.
"""

from collections.abc import Collection
from typing import Any

from minelib import argument_checks
from minelib.grid import EIGHT, MINE, Cell, Grid, Neighborhood, Shape, all_cells, around, shape_of


@argument_checks.for_counting
def count_mines(B: Grid, neighborhood: Neighborhood = EIGHT, mine: Any = MINE) -> list[list[Any]]:
    """A new grid with `mine` for each 'm' of B, and for each '_' how many neighbors are mines.

    B may also be a Board. With no neighborhood, a Board uses its own, and a list uses EIGHT.
    With more than eight steps a count could be 9, so give mine="m".

    >>> count_mines([["m", "_", "_"], ["_", "_", "m"]])
    [[9, 2, 1], [1, 2, 9]]
    """
    shape = shape_of(B)
    return numbers(shape, mines_in(B, shape), neighborhood, mine)


def numbers(
    shape: Shape, mines: Collection[Cell], neighborhood: Neighborhood, mine: Any
) -> list[list[Any]]:
    """The numbered grid for these mines. Each mine adds one to each of its neighbors."""
    rows, cols = shape
    grid = [[0] * cols for _ in range(rows)]
    for cell in mines:
        for row, col in around(cell, shape, neighborhood):
            grid[row][col] += 1
    for row, col in mines:
        grid[row][col] = mine
    return grid


def mines_in(B: Grid, shape: Shape) -> set[Cell]:
    """The cells of B that hold 'm'."""
    if hasattr(B, "mines"):  # A Board knows them already.
        return set(B.mines)
    mines = set()
    for row, col in all_cells(shape):
        if B[row][col] == "m":
            mines.add((row, col))
        elif B[row][col] != "_":
            raise ValueError(
                f"B[{row}][{col}] is {B[row][col]!r}, "
                "but a cell must be 'm' (mine) or '_' (clear). "
                "For rows of numbers or of other symbols, write count_mines(Board.parse(B))."
            )
    return mines
