"""Lesson 02."""

from itertools import product

from minelib.grid import EIGHT, Cell, Grid, all_cells, neighbors, shape_of
from minetutor.checking import cases
from minetutor.checking.exercise import Exercise

from .mistakes import counting
from .mistakes.miscounts import miscounted, wrong_update
from .mistakes.small import step_misjudged

Numbers = list[list[int]]


def touching(a: Cell, b: Cell) -> bool:
    return (b[0] - a[0], b[1] - a[1]) in EIGHT


def own_neighbor(a: Cell, b: Cell) -> bool:
    """It says that a cell touches itself. Which step did we leave out of the table?"""
    return a == b or touching(a, b)


def four_for_eight(a: Cell, b: Cell) -> bool:
    """Cells that meet at a corner touch too."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1


def one_axis(a: Cell, b: Cell) -> bool:
    """It is content when the rows or the columns are one apart, however far apart the others are."""
    return abs(a[0] - b[0]) == 1 or abs(a[1] - b[1]) == 1


def count_eight(B: Grid) -> Numbers:
    rows, cols = len(B), len(B[0])
    result = [[9] * cols for _ in range(rows)]
    for row in range(rows):
        for col in range(cols):
            if B[row][col] != "m":
                nearby = [B[r][c] for r, c in neighbors((row, col), (rows, cols), EIGHT)]
                result[row][col] = nearby.count("m")
    return result


def add_mine(grid: Grid, row: int, col: int) -> Numbers:
    new = [list(line) for line in grid]
    new[row][col] = 9
    for r, c in neighbors((row, col), (len(grid), len(grid[0])), EIGHT):
        if new[r][c] != 9:
            new[r][c] += 1
    return new


def add_mine_as_handed_out(grid: Numbers, row: int, col: int) -> Numbers:
    new = list(grid)
    new[row][col] = 9
    for r, c in neighbors((row, col), (len(grid), len(grid[0])), EIGHT):
        new[r][c] += 1
    return new


def mine_counted(grid: Grid, row: int, col: int) -> Numbers:
    """A mine next to the new one stops being a 9. Which neighbors have a count to add to?"""
    nearby = neighbors((row, col), shape_of(grid))
    return [
        [9 if (r, c) == (row, col) else n + ((r, c) in nearby) for c, n in enumerate(line)]
        for r, line in enumerate(grid)
    ]


def remove_mine(grid: Grid, row: int, col: int) -> Numbers:
    new = [list(line) for line in grid]
    new[row][col] = 0
    for r, c in neighbors((row, col), (len(grid), len(grid[0])), EIGHT):
        if grid[r][c] == 9:
            new[row][col] += 1
        else:
            new[r][c] -= 1
    return new


def left_at_zero(grid: Grid, row: int, col: int) -> Numbers:
    """The neighbors are right, but the cell itself always becomes 0. It may have mines beside it."""
    new = remove_mine(grid, row, col)
    new[row][col] = 0
    return new


def mine_lowered(grid: Grid, row: int, col: int) -> Numbers:
    """A mine next to the removed one turns into an 8. Which neighbors have a count to take from?"""
    new = remove_mine(grid, row, col)
    for r, c in neighbors((row, col), shape_of(grid)):
        new[r][c] = grid[r][c] - 1
    return new


Exercise(
    "touching",
    touching,
    cases=[*product([(0, 0), (2, 2), (3, 1)], all_cells((5, 5))), ((40, 7), (41, 6)), ((40, 7), (41, 70))],
    mistakes=[own_neighbor, four_for_eight, one_axis, step_misjudged],
    hints=[
        "What step would take you from `a` to `b`?",
        "`a[0]` is the row of `a`, and `a[1]` is its column. The step is a pair of differences.",
        "`step in EIGHT` is `True` when the table holds that step.",
    ],
    reasoning="The table already says what a neighbor is, so ask it. Change the table and the answer follows.",
)
Exercise(
    "count_eight",
    count_eight,
    mistakes=[*counting.MISTAKES, miscounted, counting.NOT_THE_LIBRARYS],
    hints=[
        "The outline is that of `count_cardinal`. Two things change: the neighbors, and how a mine is written.",
        "`neighbors((row, col), (rows, cols), EIGHT)` gives only cells that exist, so you need no edge tests.",
        'For a clear cell, loop over those cells as `r, c` and count the ones where `B[r][c] == "m"`.',
    ],
    reasoning="Every cell starts as a 9, and the clear ones are then filled in. It reads only `B` and writes only "
    "`result`, so a count can never be mistaken for a mine.",
)
Exercise(
    "add_mine",
    add_mine,
    cases=lambda: ((grid, row, col) for grid, row, col in cases.clicks() if grid[row][col] != 9),
    starter=add_mine_as_handed_out,
    mistakes=[mine_counted, wrong_update],
    hints=[
        "One bug harms the old grid. The other needs a mine that is next to the new one.",
        "`list(grid)` makes a new outer list. Are the rows inside it new?",
        "Copy each row, with `[list(line) for line in grid]`, and add one only to neighbors that are not 9.",
    ],
    reasoning="`list(grid)` is a shallow copy: a new list of the same rows. And 9 is a sentinel, not a count, so "
    "it must be kept out of the arithmetic.",
)
Exercise(
    "remove_mine",
    remove_mine,
    cases=lambda: ((grid, row, col) for grid, row, col in cases.clicks() if grid[row][col] == 9),
    mistakes=[left_at_zero, mine_lowered, wrong_update],
    hints=[
        "Only the cell and its neighbors can change. Copy the grid first, row by row.",
        "A neighbor is either a count or a mine. Each kind tells you to do something different.",
        "A clear neighbor loses one. A neighbor that is a mine stays 9, and adds one to the cell's own number.",
    ],
    reasoning="Removing is harder than adding because the 9 hid the cell's own count, which must be found again. "
    "One pass over the neighbors does both jobs.",
)
