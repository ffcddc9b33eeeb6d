"""The Python primer."""

from collections.abc import Callable
from itertools import product
from random import Random
from typing import Any

from minelib.grid import Cell, Grid, all_cells, shape_of
from minetutor.checking import cases
from minetutor.checking.exercise import Exercise
from minetutor.checking.misses import Broken, Miss
from minetutor.checking.trials import Args
from mineview.wording import some

from .rules import these


def south_of(cell: Cell) -> Cell:
    row, col = cell
    return row + 1, col


def one_row_down(miss: Miss, cell: Cell) -> Broken:
    return "wrong_way", f"The row comes first, and rows are numbered downward, so south of {cell} is {miss.wanted}"


def different_cells(clicks: list[Cell]) -> int:
    seen = set()
    for cell in clicks:
        seen.add(cell)
    return len(seen)


def counts_repeats(clicks: list[Cell]) -> int:
    """That is how many clicks there were. A cell that was clicked twice should count once."""
    return len(clicks)


def each_once(miss: Miss, clicks: list[Cell]) -> Broken:
    cells = these(set(clicks), "different cell")
    return "miscounted", f"Two clicks are the same only if row and column both are, so there are {cells}"


def click_lists(seed: int = 0) -> list[Args]:
    few = [[(0, 0)], [(0, 1), (0, 1)], [(0, 0), (0, 1)], [(0, 1), (1, 0)], [], [(1, 11), (11, 1)]]
    return [(clicks,) for clicks in few + [cases.cells(n, seed, size) for n in range(3, 30, 2) for size in (2, 4, 13)]]


def mines_by_row(B: Grid) -> dict[int, int]:
    counts = {}
    for row in range(len(B)):
        counts[row] = B[row].count("m")
    return counts


def a_key_for_each_row(miss: Miss, B: Grid) -> Broken:
    if miss.wanted is None:
        return "wrong_key", f"The keys are the rows' numbers, from 0 to {len(B) - 1}, and `{miss.place!r}` is not one."
    return "miscounted", f"Row {miss.place} has {some(miss.wanted, 'mine')}, so its key should have {miss.wanted}"


def east_of(cell: Cell, cols: int) -> Cell:
    row, col = cell
    return row, (col + 1) % cols


def around_the_edge(miss: Miss, cell: Cell, cols: int) -> Broken:
    if cell[1] == cols - 1:
        return "never_wraps", f"Column {cell[1]} is the last of {cols}, so the next cell is back at {miss.wanted}"
    return "wrong_way", f"Column {cell[1]} is not the last of {cols}, so the next cell in its row is {miss.wanted}"


def wraps_the_one(cell: Cell, cols: int) -> Cell:
    """Only the 1 is wrapped, and not the sum. Like `*`, `%` is done before `+`."""
    return cell[0], cell[1] + 1 % cols


def mine_columns(line: list[str]) -> list[int]:
    return [col for col in range(len(line)) if line[col] == "m"]


def left_to_right(miss: Miss, line: list[str]) -> Broken:
    if miss.wanted is None:
        return "wrong_column", f"The row has {some(line.count('m'), 'mine')}, so there should be no item {miss.place}"
    return "wrong_column", f"The mines are in columns {miss.expected}, so item {miss.place} is {miss.wanted}"


def gives_the_mines(line: list[str]) -> list[Any]:
    """The list holds the mines themselves, and not their columns. What goes before the `for`?"""
    return [cell for cell in line if cell == "m"]


def with_mine(B: Grid, row: int, col: int) -> list[list[str]]:
    new = [list(line) for line in B]
    new[row][col] = "m"
    return new


def one_new_mine(miss: Miss, B: Grid, row: int, col: int) -> Broken:
    if miss.place == (row, col):
        return "no_mine", f"The new board should have a mine at {miss.place}"
    return "wrong_cell", f"Only {(row, col)} changes, so {miss.place} stays `{miss.wanted!r}`"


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


def by_the_test(miss: Miss, B: Grid, test: Callable[[str], bool]) -> Broken:
    row, col = miss.place
    if miss.place not in all_cells(shape_of(B)):
        return "wrong_cell", f"{miss.place} is not on the board"
    return "wrong_cell", f"{miss.place} holds `{B[row][col]!r}`, which {'passes' if miss.wanted else 'fails'} `{test}`"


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


def until_a_mine(miss: Miss, line: list[str], col: int) -> Broken:
    end = "the end of the row" if col + miss.wanted == len(line) else f"the mine in column {col + miss.wanted}"
    return "wrong_run", f"From column {col}, the run has {some(miss.wanted, 'clear cell')} before {end}"


def rows(seed: int = 0) -> list[Args]:
    lines = {tuple(line) for (B,) in cases.layouts(seed) for line in B}
    return [(list(line),) for line in sorted(lines, key=lambda line: (len(line), line.count("m"), line))]


def spots(seed: int = 0) -> list[Args]:
    return [(B, *Random(n).choice(list(all_cells(shape_of(B))))) for n, (B,) in enumerate(cases.layouts(seed))]


Exercise(
    "south_of",
    south_of,
    cases=lambda seed=0: [(cell,) for cell in [(2, 5), *all_cells((3, 3)), *cases.cells(20, seed)]],
    rules=one_row_down,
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
    cases=click_lists,
    rules=each_once,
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
    rules=a_key_for_each_row,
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
    cases=[(cell, cols) for cols in (3, 2, 1, 5, 12) for cell in product((0, 1, 14), range(cols))],
    rules=around_the_edge,
    mistakes=[wraps_the_one],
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
    cases=lambda seed=0: [*rows(seed), ([],)],
    rules=left_to_right,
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
    cases=spots,
    rules=one_new_mine,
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
    cases=lambda seed=0: ((B, Test(symbol)) for (B,) in cases.layouts(seed) for symbol in "m_"),
    rules=by_the_test,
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
    cases=lambda seed=0: [(line, col) for (line,) in rows(seed) for col in range(len(line))],
    rules=until_a_mine,
    hints=[
        "First the two cases that need no more looking. When is the answer 0?",
        "It is 0 if `col` is past the end, or holds a mine. Test them in that order.",
        "Otherwise it is 1 for this cell, plus `run_east(line, col + 1)` for the rest.",
    ],
    reasoning="Each call does one cell and leaves a shorter row to the next, so it must reach a case that stops.",
)
