"""The rules of a game that runs on a student's functions.

The functions' results are shown as they are, and never corrected.
"""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from minelib.board import Board
from minelib.dealing import Rules, Setup
from minelib.grid import MINE, Cell, Grid, Shape, is_mine, shape_of
from mineview.guard import MOST_LINES, Outcome, guarded
from mineview.values import copied, frozen, is_cell, is_grid, plain
from mineview.wording import brief

Function = Callable[..., Any]

MORE_LINES_PER_CELL = 200  # A call is allowed more lines on a larger board.


class StudentError(ValueError):
    """A student's function crashed, was stopped, or returned something that a board cannot show."""


class CountCall(NamedTuple):
    """One call of a student's `count`."""

    board: Board
    outcome: Outcome


class StudentRules(Rules):
    """The library's rules, with any of the three replaced by a student's function."""

    def __init__(self, functions: dict[str, Function], printed: dict[str, str]) -> None:
        self.functions = functions  # by role
        self.printed = printed  # filled in with the latest text that each function printed, by role
        # A board is counted once, however often its game passes between live boards
        # that have different rules.
        self.last_count: CountCall | None = None

    def place(self, setup: Setup, rng: Random) -> set[Cell]:
        """The mines that the student's `place` chooses."""
        if "place" not in self.functions:
            return super().place(setup, rng)
        rows, cols = setup.shape
        outcome = self.call("place", setup.shape, rows, cols, setup.mines, rng)
        return cells_from("place", outcome, setup.shape)

    def count(self, board: Board) -> list[list[Any]]:
        """The grid that the student's `count` gives."""
        if "count" not in self.functions:
            return super().count(board)
        if self.last_count is None or self.last_count.board is not board:
            outcome = self.call("count", board.shape, board.letters())
            self.last_count = CountCall(board, outcome)
        return grid_from(self.last_count.outcome, board.shape)

    def reveal(self, board: Board, grid: Grid, click: Cell, flags: set[Cell]) -> set[Cell]:
        """The cells that the student's `reveal` uncovers, apart from any that have a flag."""
        if "count" in self.functions:
            self.count(board)  # If that fails, the grid is not the student's, so fail the click.
        if "reveal" not in self.functions:
            return super().reveal(board, grid, click, flags)
        row, col = click
        outcome = self.call("reveal", board.shape, with_flags_as_numbers(grid, flags), row, col)
        return cells_from("reveal", outcome, board.shape) - flags

    def call(self, role: str, shape: Shape, *args: Any) -> Outcome:
        """Call a student's function under the guard, and keep what it prints."""
        function = self.functions[role]
        rows, cols = shape
        most_lines = MOST_LINES + MORE_LINES_PER_CELL * rows * cols
        outcome = guarded(lambda: plain(function(*args)), most_lines)
        if outcome.printed:
            self.printed[role] = outcome.printed.removesuffix("\n") + "\n"
        return outcome


# What a student's function is given


def with_flags_as_numbers(grid: Grid, flags: set[Cell]) -> list[list[Any]]:
    """A copy of the grid in which each flagged zero is a 1.

    A student's cascade knows nothing of flags, but it stops at a number.
    """
    copy = [list(row) for row in copied(grid)]
    for row, col in flags:
        if copy[row][col] == 0:
            copy[row][col] = 1
    return copy


# What it gives back


def result_of(role: str, outcome: Outcome) -> Any:
    """The value that a function returned. Raises StudentError if it did not return."""
    if not outcome.returned:
        raise StudentError(f"Your {role} function did not finish.\n{outcome.trouble()}")
    return outcome.value


def cells_from(role: str, outcome: Outcome, shape: Shape) -> set[Cell]:
    """The cells that a function returned. Raises StudentError unless all are on the board."""
    result = result_of(role, outcome)
    is_collection = isinstance(result, list | set | dict)
    cells = [frozen(item) for item in result] if is_collection else []
    if not is_collection or not all(is_cell(cell) for cell in cells):
        raise StudentError(
            f"Your {role} function should return (row, col) cells, but it returned {brief(result)}."
        )
    rows, cols = shape
    outside = [(r, c) for r, c in cells if not (0 <= r < rows and 0 <= c < cols)]
    if outside:
        raise StudentError(
            f"Your {role} function returned {min(outside)}, "
            f"which is not on this {rows}×{cols} board."
        )
    return set(cells)


def grid_from(outcome: Outcome, shape: Shape) -> list[list[Any]]:
    """The grid that `count` returned. Raises StudentError unless it has the board's shape."""
    grid = result_of("count", outcome)
    if isinstance(grid, Board):
        grid = grid.numbers()
    if not is_grid(grid) or shape_of(grid) != shape:
        rows, cols = shape
        raise StudentError(
            f"Your count function should return {rows} rows of {cols}, "
            f"but it returned {brief(grid)}."
        )
    return [[as_game_value(value) for value in row] for row in grid]


def as_game_value(value: Any) -> Any:
    """A student's number as the game keeps it."""
    if isinstance(value, float | bool) and value in range(MINE + 1):
        return int(value)
    if value is None:
        return "None"  # To the game, None itself means hidden.
    if is_mine(value):
        return MINE
    return value
