"""Checks that wrap an algorithm, so that its own code can be as bare as it is in the lessons.

Each is a decorator: `@for_picking` above a function replaces that function with `checked`, which
looks at the arguments and then calls it.
"""

from collections.abc import Callable
from functools import wraps
from random import Random
from typing import Any, TypeVar, cast

from minelib import require, slips
from minelib.grid import MINE, Cell, Grid, Neighborhood, around, is_mine, neighborhood_for, shape_of

Algorithm = TypeVar("Algorithm", bound=Callable[..., Any])


def for_counting(count: Algorithm) -> Algorithm:
    """For a count, which takes a Board's own neighborhood unless it is given another."""

    @wraps(count)
    def checked(B: Grid, neighborhood: Neighborhood | None = None, mine: Any = MINE) -> Any:
        require.rectangle(B, "B")
        neighborhood = neighborhood_for(B, neighborhood)
        require.small_neighborhood(neighborhood, mine)
        return count(B, neighborhood, mine)

    return cast(Algorithm, checked)


def for_picking(place: Algorithm) -> Algorithm:
    """For a placement that keeps only its mines, so that the board may have any size."""

    @wraps(place)
    def checked(rows: int, cols: int, mines: int, rng: Random) -> Any:
        rows, cols = require.sides((rows, cols))
        mines = require.room(mines, (rows, cols))
        mines = require.whole_number(mines, "mines", most=require.MOST_CELLS)
        return place(rows, cols, mines, require.generator(rng))

    return cast(Algorithm, checked)


def for_shuffling(place: Algorithm) -> Algorithm:
    """For a placement that lists every cell."""

    @wraps(place)
    def checked(rows: int, cols: int, mines: int, rng: Random) -> Any:
        rows, cols = require.shape((rows, cols))
        mines = require.room(mines, (rows, cols))
        return place(rows, cols, mines, require.generator(rng))

    return cast(Algorithm, checked)


def for_cascade(cascade: Algorithm) -> Algorithm:
    """Checks the click, and afterward the cells that it uncovered: no others were read."""

    @slips.example("cascade(board, 4, 4), or cascade(board, *cell)")
    @wraps(cascade)
    def checked(
        grid: Grid, row: int, col: int, neighborhood: Neighborhood | None = None
    ) -> list[Cell]:
        shape = require.rectangle(grid, "grid")
        row, col = require.cell((row, col), shape)
        neighborhood = neighborhood_for(grid, neighborhood)
        order: list[Cell] = cascade(grid, row, col, neighborhood)
        counts = counts_for(neighborhood)
        for r, c in order:
            if grid[r][c] not in counts:
                require_clicked_mine(grid, (r, c), order, neighborhood)
        return order

    return cast(Algorithm, checked)


def counts_for(steps: Neighborhood) -> range:
    """What a clear cell can hold: 0 to 8, or more in a larger neighborhood."""
    return range(max(MINE, len(steps) + 1))


def require_clicked_mine(grid: Grid, cell: Cell, order: list[Cell], steps: Neighborhood) -> None:
    """All that a cascade uncovers is a count, unless the click was on a mine."""
    row, col = cell
    if not is_mine(grid[row][col]):
        raise ValueError(
            f"grid[{row}][{col}] is {grid[row][col]!r}, "
            f"but a cell must be an int from 0 to {max(counts_for(steps))}, or a mine: 9 or 'm'. "
            "For rows of 'm' and '_', write cascade(count_mines(B), row, col)."
        )
    click = order[0]
    if cell != click:
        nearby = around(cell, shape_of(grid), steps)
        zeros = [(r, c) for r, c in order if (r, c) in nearby and grid[r][c] == 0]
        raise ValueError(
            f"The 0 at {zeros[0]} touches the mine at {cell}. "
            "Cascade with the same neighborhood that the numbers were counted with."
        )
