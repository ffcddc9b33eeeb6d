"""The Python primer."""

from collections.abc import Callable
from typing import Any

from minelib.grid import Cell, Grid, all_cells, shape_of
from minetutor.checking import cases
from minetutor.checking.exercise import Exercise


def south_of(cell: Cell) -> Cell:
    row, col = cell
    return row + 1, col


def goes_east(cell: Cell) -> Cell:
    """That is the cell to the east. The row comes first."""
    return cell[0], cell[1] + 1


def goes_north(cell: Cell) -> Cell:
    """That is the cell to the north. Rows are numbered downward."""
    return cell[0] - 1, cell[1]


def different_cells(clicks: list[Cell]) -> int:
    seen = set()
    for cell in clicks:
        seen.add(cell)
    return len(seen)


def counts_repeats(clicks: list[Cell]) -> int:
    """That is how many clicks there were. A cell that was clicked twice should count once."""
    return len(clicks)


def mines_by_row(B: Grid) -> dict[int, int]:
    counts = {}
    for row in range(len(B)):
        counts[row] = B[row].count("m")
    return counts


def skips_empty_rows(B: Grid) -> dict[int, int]:
    """A row with no mine is left out, but it needs a key too."""
    return {row: count for row, count in mines_by_row(B).items() if count}


def east_of(cell: Cell, cols: int) -> Cell:
    row, col = cell
    return row, (col + 1) % cols


def never_wraps(cell: Cell, cols: int) -> Cell:
    """From the last column it steps off the board. Which operator brings a number back around to 0?"""
    return cell[0], cell[1] + 1


def wraps_the_one(cell: Cell, cols: int) -> Cell:
    """Only the 1 is wrapped, and not the sum. Like `*`, `%` is done before `+`."""
    return cell[0], cell[1] + 1 % cols


def mine_columns(line: list[str]) -> list[int]:
    return [col for col in range(len(line)) if line[col] == "m"]


def gives_the_mines(line: list[str]) -> list[Any]:
    """The list holds the mines themselves, and not their columns. What goes before the `for`?"""
    return [cell for cell in line if cell == "m"]


def with_mine(B: Grid, row: int, col: int) -> list[list[str]]:
    new = [list(line) for line in B]
    new[row][col] = "m"
    return new


def with_mine_as_handed_out(B: Any, row: int, col: int) -> Any:
    new = B
    new[row][col] = "m"
    return new


def cells_where(B: Grid, test: Callable[[str], bool]) -> set[Cell]:
    found = set()
    for row in range(len(B)):
        for col in range(len(B[0])):
            if test(B[row][col]):
                found.add((row, col))
    return found


class Test:
    """A test of a cell, which is written as code that makes it."""

    def __init__(self, symbol: str) -> None:
        self.symbol = symbol

    def __call__(self, value: str) -> bool:
        return value == self.symbol

    def __eq__(self, other: object) -> bool:
        return repr(self) == repr(other)

    def __repr__(self) -> str:
        return "is_mine" if self.symbol == "m" else "is_clear"


def run_east(line: list[str], col: int) -> int:
    if col == len(line) or line[col] == "m":
        return 0
    return 1 + run_east(line, col + 1)


def rows() -> list[list[str]]:
    return [B[0] for (B,) in cases.layouts() if len(B) == 1]


Exercise(
    "south_of",
    south_of,
    cases=[((0, 0),), ((2, 3),), ((5, 1),)],
    mistakes=[goes_east, goes_north],
    hints=[
        "Give the two parts names first: `row, col = cell`.",
        "South is one row further down, in the same column.",
        "Return a new pair, with `row + 1` as its first part.",
    ],
    reasoning="A tuple cannot be changed, so a moved cell is always a new tuple.",
)
Exercise(
    "different_cells",
    different_cells,
    cases=[
        ([],),
        ([(0, 0)],),
        ([(0, 1), (0, 1)],),
        ([(0, 1), (1, 0)],),
        ([(2, 2), (0, 1), (2, 2), (1, 1), (0, 1)],),
    ],
    mistakes=[counts_repeats],
    hints=[
        "Which kind of collection ignores a repeat?",
        "Start from `set()`, and `.add` each click to it.",
        "The answer is the `len` of that set.",
    ],
    reasoning="The set does the remembering. `len(set(clicks))` is the same in one line.",
)
Exercise(
    "mines_by_row",
    mines_by_row,
    mistakes=[skips_empty_rows],
    hints=[
        "Start from an empty dictionary, `{}`.",
        "Loop over the rows' numbers, with `range(len(B))`.",
        '`counts[row] = ...` adds a key. `B[row].count("m")` is the number of mines in one row.',
    ],
    reasoning="Unlike a list, a dictionary needs no room made for a key: giving it a value adds it.",
)
Exercise(
    "east_of",
    east_of,
    cases=[(cell, cols) for cols in (2, 3, 1, 5) for cell in all_cells((2, cols))],
    mistakes=[never_wraps, wraps_the_one],
    hints=[
        "The row stays as it is.",
        "`col + 1` is right everywhere but in the last column, where it equals `cols`.",
        "`n % cols` leaves a smaller `n` alone, and turns `cols` into 0. Mind the parentheses.",
    ],
    reasoning="The remainder does the work of an `if`. It wraps the other way too: `-1 % 5` is 4.",
)
Exercise(
    "mine_columns",
    mine_columns,
    cases=lambda: [(line,) for line in rows()],
    mistakes=[gives_the_mines],
    hints=[
        "Write it as an ordinary loop first, if that helps.",
        "The columns are `range(len(line))`. Which of them do you keep?",
        "The pattern is `[col for col in ... if ...]`.",
    ],
    reasoning="Read it from the middle: for each column, if it holds a mine, keep the column.",
)
Exercise(
    "with_mine",
    with_mine,
    cases=lambda: ((B, len(B) - 1, 0) for (B,) in cases.layouts()),
    starter=with_mine_as_handed_out,
    hints=[
        "`new = B` makes no new list.",
        "`list(B)` makes a new list of the same rows, and it is a row that gets changed.",
        "Copy each row: `[list(line) for line in B]`.",
    ],
    reasoning="A board is lists inside a list, so a true copy takes a new list at both levels.",
)
Exercise(
    "cells_where",
    cells_where,
    cases=lambda: ((B, Test(symbol)) for (B,) in cases.layouts() if sum(shape_of(B)) <= 5 for symbol in "m_"),
    hints=[
        "Go through the cells with two loops, as usual.",
        "`test` is a function, so you can call it: `test(B[row][col])`.",
        "When that is true, add `(row, col)` to your result.",
    ],
    reasoning="The loops say where to look, and the caller says what to look for.",
)
Exercise(
    "run_east",
    run_east,
    cases=lambda: [(line, col) for line in rows() for col in range(len(line))],
    hints=[
        "First the two cases that need no more looking. When is the answer 0?",
        "It is 0 if `col` is past the end, or holds a mine. Test them in that order.",
        "Otherwise it is 1 for this cell, plus `run_east(line, col + 1)` for the rest.",
    ],
    reasoning="Each call does one cell and leaves a shorter row to the next, so it must reach a case that stops.",
)
