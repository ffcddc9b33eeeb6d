"""The exercises of lesson 02, Neighborhoods."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import cycle, product

from minelib.counting import count_mines
from minelib.grid import (
    CARDINAL,
    EIGHT,
    KNIGHT,
    MINE,
    Cell,
    Grid,
    Neighborhood,
    all_cells,
    neighbors,
    shape_of,
)
from minetutor.checking import cases
from minetutor.checking.exercise import Exercise
from minetutor.checking.misses import BrokenRule, Miss
from minetutor.checking.shortcuts import not_from
from minetutor.checking.trials import Args
from mineview.wording import some

from . import large_boards
from .checks.large_cases import LargeBoardExercise
from .large_boards import TWINS
from .mistakes import counting
from .rules import counting_rules, describe_cells, neighbors_holding

Numbers = list[list[int]]

LEAPS = [(0, -2), (0, 2)]  # a table that no lesson has


# mines_around: the mines that are one step from a cell


def mines_around(B: Grid, row: int, col: int, steps: Neighborhood) -> int:
    shape = (len(B), len(B[0]))
    count = 0
    for r, c in neighbors((row, col), shape, steps):
        if B[r][c] == "m":
            count += 1
    return count


def mines_around_cases(seed: int = 0) -> Iterator[Args]:
    """(B, row, col, steps): the last and the middle cell of each board, with each table in turn."""
    tables = cycle([EIGHT, CARDINAL, KNIGHT])
    for (B,) in cases.layouts(seed):
        rows, cols = shape_of(B)
        yield B, rows - 1, cols - 1, list(next(tables))
        yield B, (rows - 1) // 2, (cols - 1) // 2, list(next(tables))


def mines_around_rules(miss: Miss, B: Grid, row: int, col: int, steps: Neighborhood) -> BrokenRule:
    """Say which mines the steps lead to."""
    mines = neighbors_holding(B, (row, col), steps, "m")
    return "miscounted", (
        f"From {(row, col)}, these {len(steps)} steps lead to {describe_cells(mines, 'mine')}"
    )


LargeBoardExercise(
    "mines_around",
    mines_around,
    cases=mines_around_cases,
    large_cases=lambda: [(*case, list(EIGHT)) for case in large_boards.cells()],
    rules=mines_around_rules,
    hints=[
        "It has the outline of `coins_around`. What should one neighbor add to the total?",
        "`neighbors` takes three things: the cell as a pair, the shape as a pair, and the steps.",
        'For each `r, c` that it gives, add 1 if `B[r][c] == "m"`. Return after the loop.',
    ],
    reasoning=(
        "`neighbors` gives only cells that exist, so this one `if` does the work of the four in "
        "`count_around`, and for any table."
    ),
)


# count_eight: the classic numbers, with 9 for a mine


def count_eight(B: Grid) -> Numbers:
    result = []
    for row in range(len(B)):
        line = []
        for col in range(len(B[0])):
            if B[row][col] == "m":
                line.append(9)
            else:
                line.append(mines_around(B, row, col, EIGHT))
        result.append(line)
    return result


LargeBoardExercise(
    "count_eight",
    count_eight,
    large_cases=large_boards.layouts,
    rules=partial(counting_rules, EIGHT),
    mistakes=[*counting.MISTAKES, counting.NOT_THE_LIBRARYS],
    hints=[
        "Loop over the rows, and inside that over the columns, with a new list for each row.",
        "For a mine, append 9 to the row's list. What do you append for a clear cell?",
        (
            "Append `mines_around(B, row, col, EIGHT)`. After the inner loop, append the row's "
            "list to the result."
        ),
    ],
    reasoning=(
        "`neighbors` gives only cells that exist, so no edge needs a test. The loops read only "
        "`B`, and never the result, so a count cannot be mistaken for a mine."
    ),
)


# count_with: the numbers for any table of steps


def count_with(B: Grid, steps: Neighborhood) -> Numbers:
    result = []
    for row in range(len(B)):
        line = []
        for col in range(len(B[0])):
            if B[row][col] == "m":
                line.append(9)
            else:
                line.append(mines_around(B, row, col, steps))
        result.append(line)
    return result


def count_with_cases(seed: int = 0) -> Iterator[Args]:
    """(B, steps): each board with the knight's table, and with one of the others in turn."""
    other_tables = cycle([CARDINAL, EIGHT, LEAPS])
    for (B,) in cases.layouts(seed):
        yield B, list(next(other_tables))
        yield B, list(KNIGHT)


def count_with_rules(miss: Miss, B: Grid, steps: Neighborhood) -> BrokenRule:
    """Say that the cell is a mine, or else which mines its steps lead to."""
    return counting_rules(steps, miss, B)


def ignores_steps(B: Grid, steps: Neighborhood) -> Numbers:
    """It counts eight neighbors whatever table it is given. Where does it use `steps`?"""
    return count_eight(B)


LargeBoardExercise(
    "count_with",
    count_with,
    cases=count_with_cases,
    large_cases=lambda: [(B, list(KNIGHT)) for (B,) in large_boards.layouts()],
    rules=count_with_rules,
    mistakes=[ignores_steps, not_from([count_mines], [["m", "_"]], list(EIGHT))],
    hints=[
        "Copy the body of your `count_eight`. Which word in it says what a neighbor is?",
        "The table is now a parameter, called `steps`.",
        "Put `steps` where you had `EIGHT`.",
    ],
    reasoning=(
        "One word has changed, because all that differs between the games is in the table. With "
        "an `if` for each direction, each game would have needed a function of its own."
    ),
)


# touching: whether two cells are neighbors


def touching(a: Cell, b: Cell) -> bool:
    dr = b[0] - a[0]
    dc = b[1] - a[1]
    return (dr, dc) in EIGHT


def touching_cases(seed: int = 0) -> Iterator[Args]:
    """(a, b): pairs on a small board, then close pairs anywhere, then pairs far apart."""
    yield from product([(0, 0), (2, 2), (3, 1)], all_cells((5, 5)))

    gaps = [-2, -1, 0, 1, 2]
    for r, c in cases.cells(3, seed):
        row, col = r + 2, c + 2  # so that no gap leads to a negative index
        for dr, dc in product(gaps, gaps):
            yield (row, col), (row + dr, col + dc)

    yield tuple(TWINS)
    for last_col in (9, 15, 29, 99):  # One row's last cell is just before the next row's first.
        yield (0, last_col), (1, 0)
    yield (40, 7), (41, 70)


def touching_rules(miss: Miss, a: Cell, b: Cell) -> BrokenRule:
    """Say how far apart the cells are, and whether that is close enough."""
    if a == b:
        return "own_neighbor", "A cell does not touch itself"
    row_gap = some(abs(b[0] - a[0]), "row")
    col_gap = some(abs(b[1] - a[1]), "column")
    if miss.wanted:
        rule = "neither gap is more than 1, so they touch"
    else:
        rule = "cells touch only if neither gap is more than 1"
    return "step_misjudged", f"{a} and {b} are {row_gap} and {col_gap} apart, and {rule}"


def one_axis(a: Cell, b: Cell) -> bool:
    """It is content when the rows or the columns are one apart,
    however far apart the others are.
    """
    return abs(a[0] - b[0]) == 1 or abs(a[1] - b[1]) == 1


Exercise(
    "touching",
    touching,
    cases=touching_cases,
    rules=touching_rules,
    mistakes=[one_axis],
    hints=[
        "What step would take you from `a` to `b`?",
        "`a[0]` is the row of `a`, and `a[1]` is its column. The step is a pair of differences.",
        "`(dr, dc) in EIGHT` is `True` when the table holds that step.",
    ],
    reasoning=(
        "The table already says what a neighbor is, so ask it. "
        "Change the table and the answer follows."
    ),
)


# add_mine: the numbers after a clear cell becomes a mine


def add_mine(grid: Grid, row: int, col: int) -> Numbers:
    shape = (len(grid), len(grid[0]))
    new = []
    for line in grid:
        new.append(list(line))
    new[row][col] = 9
    for r, c in neighbors((row, col), shape, EIGHT):
        if new[r][c] != 9:
            new[r][c] += 1
    return new


def add_mine_as_handed_out(grid: Numbers, row: int, col: int) -> Numbers:
    new = list(grid)
    new[row][col] = 9
    for r, c in neighbors((row, col), (len(grid), len(grid[0])), EIGHT):
        new[r][c] += 1
    return new


def on_clear_cells(clicks: Iterable[Args]) -> list[Args]:
    """Those of these cases (grid, row, col) whose cell is clear."""
    return [(grid, row, col) for grid, row, col in clicks if grid[row][col] != MINE]


def add_mine_cases(seed: int = 0) -> list[Args]:
    """(grid, row, col), where the cell is clear."""
    return on_clear_cells(cases.clicks(seed))


def update_rules(miss: Miss, grid: Grid, row: int, col: int) -> BrokenRule:
    """Say what adding or removing the mine at (row, col) does to the cell that is wrong."""
    changed = (row, col)
    cell = miss.place
    r, c = cell
    before = grid[r][c]
    after = miss.wanted

    if cell == changed and before != MINE:
        return "wrong_update", f"{cell} becomes a mine, which is written as 9"
    if cell == changed:
        mines = neighbors_holding(grid, cell, EIGHT, MINE)
        return "left_uncounted", (
            f"{cell} is clear now, and is beside {describe_cells(mines, 'mine')}, "
            f"so its number is {after}"
        )
    if before == MINE:
        return "mine_counted", f"{cell} is a mine, which has no count to change, so it stays 9"
    if before == after:
        return "wrong_update", f"{cell} is not a neighbor of {changed}, so it stays {before}"
    return "wrong_update", f"{cell} is a neighbor of {changed}, so its {before} becomes {after}"


LargeBoardExercise(
    "add_mine",
    add_mine,
    cases=add_mine_cases,
    large_cases=lambda: on_clear_cells(large_boards.clicks()),
    starter=add_mine_as_handed_out,
    rules=update_rules,
    hints=[
        "One bug harms the old grid. The other needs a mine that is next to the new one.",
        "`list(grid)` makes a new outer list. Are the rows inside it new?",
        (
            "Start `new` as an empty list, and append `list(line)` for each `line` of `grid`. Then "
            "add one only to neighbors that are not 9."
        ),
    ],
    reasoning=(
        "`list(grid)` is a shallow copy: a new list of the same rows. "
        "And 9 is a sentinel, not a count, so it must be kept out of the arithmetic."
    ),
)


# remove_mine: the numbers after a mine becomes a clear cell


def remove_mine(grid: Grid, row: int, col: int) -> Numbers:
    shape = (len(grid), len(grid[0]))
    new = []
    for line in grid:
        new.append(list(line))
    new[row][col] = 0
    for r, c in neighbors((row, col), shape, EIGHT):
        if grid[r][c] == 9:
            new[row][col] += 1
        else:
            new[r][c] -= 1
    return new


def on_mines(clicks: Iterable[Args]) -> list[Args]:
    """Those of these cases (grid, row, col) whose cell is a mine."""
    return [(grid, row, col) for grid, row, col in clicks if grid[row][col] == MINE]


def remove_mine_cases(seed: int = 0) -> list[Args]:
    """(grid, row, col), where the cell is a mine. Once it is gone, its cell may have any number."""
    ringed = [(board.numbers(), *cases.MIDDLE) for board in cases.rings(middle_is_mine=True)]
    return cases.smallest_first(on_mines(cases.clicks(seed)) + ringed)


LargeBoardExercise(
    "remove_mine",
    remove_mine,
    cases=remove_mine_cases,
    large_cases=lambda: on_mines(large_boards.clicks()),
    rules=update_rules,
    hints=[
        "Only the cell and its neighbors can change. Copy the grid first, row by row.",
        "A neighbor is either a count or a mine. Each kind tells you to do something different.",
        (
            "A clear neighbor loses one. "
            "A neighbor that is a mine stays 9, and adds one to the cell's own number."
        ),
    ],
    reasoning=(
        "Removing is harder than adding because the 9 hid the cell's own count, "
        "which must be found again. One pass over the neighbors does both jobs."
    ),
)
