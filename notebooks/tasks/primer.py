"""The exercises of the Python primer."""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Any

from minelib.grid import Cell, Grid, all_cells, shape_of
from minetutor.checking import cases
from minetutor.checking.exercise import Exercise
from minetutor.checking.misses import BrokenRule, Miss
from minetutor.checking.trials import Args
from mineview.wording import some

from . import large_boards
from .checks.large_cases import LargeBoardExercise
from .large_boards import TWINS
from .rules import describe_cells

LONG_ROW = 30  # cells, as on an expert board


def distinct_rows(seed: int) -> list[list[str]]:
    """Three long rows and each row of the standard boards, the shortest and emptiest first."""
    lines = [["_"] * LONG_ROW, ["_"] * (LONG_ROW - 1) + ["m"], ["m"] * LONG_ROW]
    for (B,) in cases.layouts(seed):
        for line in B:
            if line not in lines:
                lines.append(line)
    return sorted(lines, key=lambda line: (len(line), line.count("m"), line))


# south_of: practice with tuples


def south_of(cell: Cell) -> Cell:
    row, col = cell
    return row + 1, col


def south_of_cases(seed: int = 0) -> list[Args]:
    """(cell,): a plain example, then each cell of a small board, then random cells."""
    cells = [(2, 5), *all_cells((3, 3)), *TWINS, *cases.cells(20, seed)]
    return [(cell,) for cell in cells]


def south_of_rules(miss: Miss, cell: Cell) -> BrokenRule:
    """Say which way the rows are numbered."""
    return "wrong_way", (
        f"The row comes first, and rows are numbered downward, so south of {cell} is {miss.wanted}"
    )


Exercise(
    "south_of",
    south_of,
    cases=south_of_cases,
    rules=south_of_rules,
    hints=[
        "Give the two parts names first: `row, col = cell`.",
        "South is one row further down, in the same column.",
        "Return a new pair, with `row + 1` as its first part.",
    ],
    reasoning="A tuple cannot be changed, so a moved cell is always a new tuple.",
)


# different_cells: practice with sets


def different_cells(clicks: list[Cell]) -> int:
    seen = set()
    for cell in clicks:
        seen.add(cell)
    return len(seen)


def different_cells_cases(seed: int = 0) -> list[Args]:
    """(clicks,): a few short lists, then random clicks on boards small enough to give repeats."""
    click_lists = [
        [(0, 0)],
        [(0, 1), (0, 1)],
        [(0, 0), (0, 1)],
        [(0, 1), (1, 0)],
        [],
        TWINS,
    ]
    for count in range(3, 30, 2):
        for size in (2, 4, 13):
            click_lists.append(cases.cells(count, seed, size))
    return [(clicks,) for clicks in click_lists]


def many_clicks() -> list[Args]:
    """(clicks,): hundreds of clicks on a large board."""
    return [(cases.cells(400, size=30),)]


def different_cells_rules(miss: Miss, clicks: list[Cell]) -> BrokenRule:
    """Say which different cells were clicked."""
    cells = describe_cells(set(clicks), "different cell")
    return "miscounted", (
        f"Two clicks are the same only if row and column both are, so there are {cells}"
    )


def counts_repeats(clicks: list[Cell]) -> int:
    """That is how many clicks there were. A cell that was clicked twice should count once."""
    return len(clicks)


LargeBoardExercise(
    "different_cells",
    different_cells,
    cases=different_cells_cases,
    large_cases=many_clicks,
    rules=different_cells_rules,
    mistakes=[counts_repeats],
    hints=[
        "Which kind of collection ignores a repeat?",
        "Start from `set()`, and `.add` each click to it.",
        "The answer is the `len` of that set.",
    ],
    reasoning="The set does the remembering. `len(set(clicks))` is the same in one line.",
)


# mines_by_row: practice with dictionaries


def mines_by_row(B: Grid) -> dict[int, int]:
    counts = {}
    for row in range(len(B)):
        counts[row] = B[row].count("m")
    return counts


def mines_by_row_rules(miss: Miss, B: Grid) -> BrokenRule:
    """Say that a key is not a row's number, or else how many mines that row has."""
    key = miss.place
    if miss.wanted is None:
        return "wrong_key", (
            f"The keys are the rows' numbers, from 0 to {len(B) - 1}, and `{key!r}` is not one."
        )
    return "miscounted", (
        f"Row {key} has {some(miss.wanted, 'mine')}, so its key should have {miss.wanted}"
    )


LargeBoardExercise(
    "mines_by_row",
    mines_by_row,
    large_cases=large_boards.layouts,
    rules=mines_by_row_rules,
    hints=[
        "Start from an empty dictionary, `{}`.",
        "Loop over the rows' numbers, with `range(len(B))`.",
        '`counts[row] = ...` adds a key. `B[row].count("m")` is the number of mines in one row.',
    ],
    reasoning=(
        "Unlike a list, a dictionary needs no room made for a key: giving it a value adds it."
    ),
)


# east_of: practice with remainders


def east_of(cell: Cell, cols: int) -> Cell:
    row, col = cell
    return row, (col + 1) % cols


def east_of_cases() -> Iterator[Args]:
    """(cell, cols), for every column of a few rows."""
    for cols in (3, 2, 1, 5, 12, LONG_ROW):
        for row in (0, 1, 14):
            for col in range(cols):
                yield (row, col), cols


def east_of_rules(miss: Miss, cell: Cell, cols: int) -> BrokenRule:
    """Say whether the cell is in the last column, and so which cell is next."""
    _, col = cell
    if col == cols - 1:
        return "never_wraps", (
            f"Column {col} is the last of {cols}, so the next cell is back at {miss.wanted}"
        )
    return "wrong_way", (
        f"Column {col} is not the last of {cols}, so the next cell in its row is {miss.wanted}"
    )


def wraps_the_one(cell: Cell, cols: int) -> Cell:
    """Only the 1 is wrapped, and not the sum. Like `*`, `%` is done before `+`."""
    return cell[0], cell[1] + 1 % cols


Exercise(
    "east_of",
    east_of,
    cases=east_of_cases,
    rules=east_of_rules,
    mistakes=[wraps_the_one],
    hints=[
        "The row stays as it is.",
        "`col + 1` is right everywhere but in the last column, where it equals `cols`.",
        "`n % cols` leaves a smaller `n` alone, and turns `cols` into 0. Mind the parentheses.",
    ],
    reasoning="The remainder does the work of an `if`. It wraps the other way too: `-1 % 5` is 4.",
)


# mine_columns: practice with comprehensions


def mine_columns(line: list[str]) -> list[int]:
    return [col for col in range(len(line)) if line[col] == "m"]


def mine_columns_cases(seed: int = 0) -> Iterator[Args]:
    """(line,): each different row, and then an empty one."""
    for line in distinct_rows(seed):
        yield (line,)
    yield ([],)


def mine_columns_rules(miss: Miss, line: list[str]) -> BrokenRule:
    """Say that the list is too long, or else which columns have the mines."""
    index = miss.place
    if miss.wanted is None:
        mines = some(line.count("m"), "mine")
        return "wrong_column", f"The row has {mines}, so there should be no item {index}"
    return "wrong_column", (
        f"The mines are in columns {miss.expected}, so item {index} is {miss.wanted}"
    )


def gives_the_mines(line: list[str]) -> list[Any]:
    """The list holds the mines themselves, and not their columns. What goes before the `for`?"""
    return [cell for cell in line if cell == "m"]


Exercise(
    "mine_columns",
    mine_columns,
    cases=mine_columns_cases,
    rules=mine_columns_rules,
    mistakes=[gives_the_mines],
    hints=[
        "Write it as an ordinary loop first, if that helps.",
        "The columns are `range(len(line))`. Which of them do you keep?",
        "The pattern is `[col for col in ... if ...]`.",
    ],
    reasoning="Read it from the middle: for each column, if it holds a mine, keep the column.",
)


# with_mine: practice with copies


def with_mine(B: Grid, row: int, col: int) -> list[list[str]]:
    new = []
    for line in B:
        new.append(list(line))
    new[row][col] = "m"
    return new


def with_mine_as_handed_out(B: Any, row: int, col: int) -> Any:
    new = B
    new[row][col] = "m"
    return new


def with_mine_cases(seed: int = 0) -> Iterator[Args]:
    """(B, row, col), for one random cell of each board."""
    for i, (B,) in enumerate(cases.layouts(seed)):
        cells = list(all_cells(shape_of(B)))
        row, col = Random(i).choice(cells)
        yield B, row, col


def with_mine_rules(miss: Miss, B: Grid, row: int, col: int) -> BrokenRule:
    """Say that the chosen cell becomes a mine, or that no other cell changes."""
    if miss.place == (row, col):
        return "no_mine", f"The new board should have a mine at {miss.place}"
    return "wrong_cell", f"Only {(row, col)} changes, so {miss.place} stays `{miss.wanted!r}`"


LargeBoardExercise(
    "with_mine",
    with_mine,
    cases=with_mine_cases,
    large_cases=large_boards.cells,
    rules=with_mine_rules,
    starter=with_mine_as_handed_out,
    hints=[
        "`new = B` makes no new list.",
        "`list(B)` makes a new list of the same rows, and it is a row that gets changed.",
        "Start from an empty list, and append `list(line)` for each `line` of `B`.",
    ],
    reasoning="A board is lists inside a list, so a true copy takes a new list at both levels.",
)


# cells_where: practice with functions as arguments


def cells_where(B: Grid, test: Callable[[str], bool]) -> set[Cell]:
    found = set()
    for row in range(len(B)):
        for col in range(len(B[0])):
            if test(B[row][col]):
                found.add((row, col))
    return found


def is_mine(value: str) -> bool:
    return value == "m"


def is_clear(value: str) -> bool:
    return value == "_"


def with_each_test(layouts: Iterable[Args]) -> Iterator[Args]:
    """(B, test): each board with a test for mines, and with a test for clear cells."""
    for (B,) in layouts:
        yield B, is_mine
        yield B, is_clear


def cells_where_cases(seed: int = 0) -> Iterator[Args]:
    """(B, test), for the standard boards."""
    return with_each_test(cases.layouts(seed))


def cells_where_rules(miss: Miss, B: Grid, test: Callable[[str], bool]) -> BrokenRule:
    """Say what the cell holds, and whether that passes the test."""
    row, col = miss.place
    if miss.place not in all_cells(shape_of(B)):
        return "wrong_cell", f"{miss.place} is not on the board"
    verb = "passes" if miss.wanted else "fails"
    return "wrong_cell", f"{miss.place} holds `{B[row][col]!r}`, which {verb} `{test.__name__}`"


LargeBoardExercise(
    "cells_where",
    cells_where,
    cases=cells_where_cases,
    large_cases=lambda: with_each_test(large_boards.layouts()),
    rules=cells_where_rules,
    hints=[
        "Go through the cells with two loops, as usual.",
        "`test` is a function, so you can call it: `test(B[row][col])`.",
        "When that is true, add `(row, col)` to your result.",
    ],
    reasoning="The loops say where to look, and the caller says what to look for.",
)


# run_east: practice with recursion


def run_east(line: list[str], col: int) -> int:
    if col == len(line) or line[col] == "m":
        return 0
    return 1 + run_east(line, col + 1)


def run_east_cases(seed: int = 0) -> Iterator[Args]:
    """(line, col), for every column of each different row."""
    for line in distinct_rows(seed):
        for col in range(len(line)):
            yield line, col


def run_east_rules(miss: Miss, line: list[str], col: int) -> BrokenRule:
    """Say how long the run of clear cells is, and what ends it."""
    length = miss.wanted
    stop = col + length
    end = "the end of the row" if stop == len(line) else f"the mine in column {stop}"
    return "wrong_run", f"From column {col}, the run has {some(length, 'clear cell')} before {end}"


Exercise(
    "run_east",
    run_east,
    cases=run_east_cases,
    rules=run_east_rules,
    hints=[
        "First the two cases that need no more looking. When is the answer 0?",
        "It is 0 if `col` is past the end, or holds a mine. Test them in that order.",
        "Otherwise it is 1 for this cell, plus `run_east(line, col + 1)` for the rest.",
    ],
    reasoning=(
        "Each call does one cell and leaves a shorter row to the next, "
        "so it must reach a case that stops."
    ),
)
