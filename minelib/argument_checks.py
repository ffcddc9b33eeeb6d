"""Checks that wrap an algorithm, so that its own code can be as bare as it is in the lessons."""

from collections.abc import Callable
from functools import wraps
from random import Random
from typing import Any, TypeVar, cast

from minelib import require
from minelib.grid import EIGHT, MINE, Cell, Grid, Neighborhood, around, is_mine

Algorithm = TypeVar("Algorithm", bound=Callable[..., Any])


def for_picking(place: Algorithm) -> Algorithm:
    """For a placement that keeps only its mines, so that the board may have any size."""

    @wraps(place)
    def checked(rows: int, cols: int, mines: int, rng: Random) -> Any:
        rows, cols = require.sides((rows, cols))
        mines = require.whole_number(require.room(mines, (rows, cols)), "mines", most=require.MOST_CELLS)
        return place(rows, cols, mines, require.generator(rng))

    return cast(Algorithm, checked)


def for_shuffling(place: Algorithm) -> Algorithm:
    """For a placement that lists every cell."""

    @wraps(place)
    def checked(rows: int, cols: int, mines: int, rng: Random) -> Any:
        shape = require.shape((rows, cols))
        return place(*shape, require.room(mines, shape), require.generator(rng))

    return cast(Algorithm, checked)


def for_cascade(cascade: Algorithm) -> Algorithm:
    """Checks the click, and afterward the cells that it uncovered: no others were read."""

    @wraps(cascade)
    def checked(grid: Grid, row: int, col: int, neighborhood: Neighborhood = EIGHT) -> list[Cell]:
        shape = require.rectangle(grid, "grid")
        click, neighborhood = require.cell((row, col), shape), require.neighborhood(neighborhood)
        order: list[Cell] = cascade(grid, *click, neighborhood)
        for r, c in order:
            if grid[r][c] in range(MINE):
                continue
            if not is_mine(grid[r][c]):
                raise ValueError(
                    f"grid[{r}][{c}] is {grid[r][c]!r}, but a cell must be an int from 0 to 8, or 9 for a mine."
                )
            if (r, c) != click:
                nearby = around((r, c), shape, neighborhood)
                zero = next(cell for cell in order if cell in nearby and grid[cell[0]][cell[1]] == 0)
                raise ValueError(
                    f"The 0 at {zero} touches the mine at {r, c}. "
                    "Cascade with the same neighborhood that the numbers were counted with."
                )
        return order

    return cast(Algorithm, checked)
