"""A game that runs on a student's functions. Their results are shown as they are, and never corrected."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any

from minelib.board import Board
from minelib.dealing import Rules, Setup
from minelib.grid import MINE, Cell, Grid, Shape, is_mine, shape_of
from mineview.guard import MOST_LINES, Outcome, guarded
from mineview.values import copied, frozen, is_cell, is_grid, plain
from mineview.wording import brief

Function = Callable[..., Any]


def written(board: Board) -> list[list[str]]:
    """A board as B: rows of 'm' and '_'."""
    rows, cols = board.shape
    return [["m" if (row, col) in board.mines else "_" for col in range(cols)] for row in range(rows)]


class StudentError(ValueError):
    """A student's function crashed, was stopped, or returned something that a board cannot show."""


def result_of(role: str, outcome: Outcome) -> Any:
    if not outcome.returned:
        raise StudentError(f"Your {role} function did not finish.\n{outcome.trouble()}")
    return outcome.value


def cells_from(role: str, outcome: Outcome, shape: Shape) -> list[Cell]:
    value = result_of(role, outcome)
    cells: list[Any] = [frozen(item) for item in value] if isinstance(value, list | set | dict) else [None]
    if not all(map(is_cell, cells)):
        raise StudentError(f"Your {role} function should return (row, col) cells, but it returned {brief(value)}.")
    rows, cols = shape
    if outside := [(row, col) for row, col in cells if not (0 <= row < rows and 0 <= col < cols)]:
        raise StudentError(f"Your {role} function returned {min(outside)}, which is not on this {rows}×{cols} board.")
    return cells


@dataclass(eq=False)
class StudentRules(Rules):
    """The library's rules, with any of the three replaced."""

    functions: dict[str, Function]
    # A board is counted once, however often its game passes between live boards that have different rules.
    counted: tuple[Board, Outcome] | None = None
    printed: dict[str, str] = field(default_factory=dict)  # by each function, in its latest call

    def call(self, role: str, shape: Shape, *args: Any) -> Outcome:
        """A call that is allowed more lines on a larger board."""
        outcome = guarded(lambda: plain(self.functions[role](*args)), MOST_LINES + 200 * shape[0] * shape[1])
        if outcome.printed:
            self.printed[role] = outcome.printed.removesuffix("\n") + "\n"
        return outcome

    def place(self, setup: Setup, rng: Random) -> set[Cell]:
        if "place" not in self.functions:
            return super().place(setup, rng)
        outcome = self.call("place", setup.shape, *setup.shape, setup.mines, rng)
        return set(cells_from("place", outcome, setup.shape))

    def count(self, board: Board) -> list[list[Any]]:
        if "count" not in self.functions:
            return super().count(board)
        if self.counted is None or self.counted[0] is not board:
            self.counted = board, self.call("count", board.shape, written(board))
        grid = result_of("count", self.counted[1])
        if not is_grid(grid) or shape_of(grid) != board.shape:
            rows, cols = board.shape
            raise StudentError(
                f"Your count function should return {rows} rows of {cols}, but it returned {brief(grid)}."
            )
        return [[shown(value) for value in row] for row in grid]

    def reveal(self, board: Board, grid: Grid, click: Cell, flags: set[Cell]) -> set[Cell]:
        if "count" in self.functions:
            self.count(board)  # If it failed, the grid is not theirs, and the click must fail too.
        if "reveal" not in self.functions:
            return super().reveal(board, grid, click, flags)
        outcome = self.call("reveal", board.shape, walled(grid, flags), *click)
        return set(cells_from("reveal", outcome, board.shape)) - flags


def walled(grid: Grid, flags: set[Cell]) -> list[list[Any]]:
    """A copy of the grid in which a flagged zero poses as a 1.

    A student's cascade knows nothing of flags, but it stops at a number.
    """
    copy = [list(row) for row in copied(grid)]
    for row, col in flags:
        if copy[row][col] == 0:
            copy[row][col] = 1
    return copy


def shown(value: Any) -> Any:
    """A student's number as the game keeps it. None is made text, since to the game it means hidden."""
    if isinstance(value, float | bool) and value in range(MINE + 1):
        return int(value)
    if value is None:
        return "None"
    return MINE if is_mine(value) else value
