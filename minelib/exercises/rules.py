"""A game that runs on a student's functions. Their results are shown as they are, and never corrected."""

from dataclasses import dataclass
from random import Random
from typing import Any

from minelib.board import Board
from minelib.dealing import Rules, Setup
from minelib.exercises.cases import shape_of, written
from minelib.exercises.guard import MOST_STEPS, guarded
from minelib.exercises.trials import Function, fresh
from minelib.exercises.values import brief, frozen, is_cell, is_grid, plain
from minelib.grid import MINE, Cell, Grid, Neighborhood, Shape


class StudentError(ValueError):
    """A student's function crashed, was stopped, or returned something that a board cannot show."""


def run(role: str, function: Function, shape: Shape, *args: Any) -> Any:
    outcome = guarded(lambda: plain(function(*args)), MOST_STEPS + 200 * shape[0] * shape[1])
    if not outcome.returned:
        raise StudentError(f"Your {role} function did not finish.\n{outcome.trouble()}")
    return outcome.value


def cells_from(role: str, value: Any, shape: Shape) -> list[Cell]:
    cells: list[Any] = [frozen(item) for item in value] if isinstance(value, list | set | dict) else [None]
    if not all(map(is_cell, cells)):
        raise StudentError(f"Your {role} function should return (row, col) cells, but it returned {brief(value)}.")
    rows, cols = shape
    if outside := [(row, col) for row, col in cells if not (0 <= row < rows and 0 <= col < cols)]:
        raise StudentError(f"Your {role} function returned {min(outside)}, which is not on this {rows}×{cols} board.")
    return cells


@dataclass
class StudentRules(Rules):
    """The library's rules, with any of the three replaced."""

    functions: dict[str, Function]

    def place(self, setup: Setup, rng: Random) -> set[Cell]:
        if "place" not in self.functions:
            return super().place(setup, rng)
        value = run("place", self.functions["place"], setup.shape, *setup.shape, setup.mines, rng)
        return set(cells_from("place", value, setup.shape))

    def count(self, board: Board) -> list[list[Any]]:
        if "count" not in self.functions:
            return super().count(board)
        grid = run("count", self.functions["count"], board.shape, written(board))
        if not is_grid(grid) or shape_of(grid) != board.shape:
            rows, cols = board.shape
            raise StudentError(
                f"Your count function should return {rows} rows of {cols}, but it returned {brief(grid)}."
            )
        return [[shown(value) for value in row] for row in grid]

    def reveal(self, grid: Grid, cell: Cell, neighborhood: Neighborhood) -> list[Cell]:
        shape = shape_of(grid)
        if "reveal" in self.functions:
            return cells_from("reveal", run("reveal", self.functions["reveal"], shape, fresh(grid), *cell), shape)
        # The cascade believes the student's zeros, even one that touches a mine: that is how the bug shows.
        return super().reveal([[int(value != 0) for value in row] for row in grid], cell, neighborhood)


def shown(value: Any) -> Any:
    """A student's number as the game keeps it. None is made text, since to the game it means hidden."""
    if isinstance(value, float | bool) and value in range(MINE + 1):
        return int(value)
    return MINE if value == "m" else "None" if value is None else value
