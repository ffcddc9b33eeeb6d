"""The exercises of lesson 01, Counting."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any

from minelib.grid import CARDINAL, Grid, all_cells, shape_of
from minetutor.checking import cases
from minetutor.checking.exercise import Exercise
from minetutor.checking.kinds import Counterexample, Scaffold
from minetutor.checking.misses import BrokenRule, Miss
from minetutor.checking.trials import Args
from mineview.values import is_grid

from . import large_boards
from .checks.large_cases import LargeBoardExercise
from .large_boards import EXPERT_SHAPE
from .mistakes import counting
from .rules import counting_rules, describe_cells, neighbors_holding

SMALL_BOARD = 12  # cells, which is few enough to try every one


# The lesson's own helper, which the model answers call. It is also the answer to count_around.
def mines_near(B: Grid, row: int, col: int) -> int:
    count = 0
    if row > 0 and B[row - 1][col] == "m":
        count += 1
    if row < len(B) - 1 and B[row + 1][col] == "m":
        count += 1
    if col > 0 and B[row][col - 1] == "m":
        count += 1
    if col < len(B[0]) - 1 and B[row][col + 1] == "m":
        count += 1
    return count


# total_mines: how many mines a board has


def total_mines(B: Grid) -> int:
    total = 0
    for line in B:
        for cell in line:
            if cell == "m":
                total += 1
    return total


def total_mines_rules(miss: Miss, B: Grid) -> BrokenRule:
    """Say where the board's mines are."""
    mines = cases.mines_in(B)
    return "mines_missed", f"This board has {describe_cells(mines, 'mine')}"


def rows_with_mines(B: Grid) -> int:
    """It counts the rows that have a mine, but a row can have several."""
    return sum("m" in row for row in B)


LargeBoardExercise(
    "total_mines",
    total_mines,
    large_cases=large_boards.layouts,
    rules=total_mines_rules,
    mistakes=[rows_with_mines],
    hints=[
        "`for line in B:` gives you the rows, one at a time.",
        "Keep a running total that starts at 0, before the loop.",
        (
            'Inside that loop, go through the cells of the row, and add 1 for each that is `"m"`. '
            "Return after both loops."
        ),
    ],
    reasoning=(
        "A board is a list of rows, and a row is a list of cells, so a loop inside a loop meets "
        "every cell once."
    ),
)


# count_around: the mines on the four sides of one cell


def count_around_cases(seed: int = 0) -> Iterator[Args]:
    """(B, row, col), for every cell of each small board and a few of each large one."""
    for (B,) in cases.layouts(seed):
        rows, cols = shape_of(B)
        if rows * cols <= SMALL_BOARD:
            for row, col in all_cells((rows, cols)):
                yield B, row, col
    yield from large_boards.cells()


def count_around_rules(miss: Miss, B: Grid, row: int, col: int) -> BrokenRule:
    """Say which mines share a side with the cell."""
    cell = (row, col)
    mines = neighbors_holding(B, cell, CARDINAL, "m")
    return "miscounted", f"On its four sides {cell} has {describe_cells(mines, 'mine')}"


Scaffold(
    "count_around",
    mines_near,
    cases=count_around_cases,
    rules=count_around_rules,
    hints=[
        "Each test has two parts: does that neighbor exist, and is it a mine?",
        "North is missing only in row 0. In which column is west missing, and in which is east?",
        "West is `B[row][col - 1]`, and exists when `col > 0`. The last column is `len(B[0]) - 1`.",
    ],
    reasoning=(
        "Each direction is missing along exactly one edge, so a corner needs no case of its own."
    ),
)


# count_cardinal: a board with a count in each clear cell


def count_cardinal(B: Grid) -> list[list[Any]]:
    result = []
    for row in range(len(B)):
        line: list[Any] = []
        for col in range(len(B[0])):
            if B[row][col] == "m":
                line.append("m")
            else:
                line.append(mines_near(B, row, col))
        result.append(line)
    return result


LargeBoardExercise(
    "count_cardinal",
    count_cardinal,
    large_cases=large_boards.layouts,
    rules=partial(counting_rules, CARDINAL),
    mistakes=[*counting.MISTAKES, counting.NOT_THE_LIBRARYS],
    hints=[
        "It has the outline of `below_a_mine`. What should a clear cell get?",
        (
            "Loop over `range(len(B))`, and inside that over `range(len(B[0]))`. "
            "Start a new list for each row."
        ),
        (
            'Append `"m"` to that list if the cell is a mine, and otherwise its count: '
            "`mines_near(B, row, col)`. After the inner loop, append the row's list to the result."
        ),
    ],
    reasoning=(
        "Every row of the result is a new list, so `B` is left as it was. `mines_near` does the "
        "work of your `count_around`, and all the tests of the edges are in there."
    ),
)


# all_counts: that count for every cell, mine or not


def all_counts(B: Grid) -> list[list[int]]:
    result = []
    for row in range(len(B)):
        line = []
        for col in range(len(B[0])):
            line.append(mines_near(B, row, col))
        result.append(line)
    return result


def all_counts_as_handed_out(B: Grid) -> list[list[int]]:
    result = []
    line = []
    for row in range(len(B)):
        for col in range(len(B[0])):
            line.append(mines_near(B, row, col))
        result.append(line)
    return result


def all_counts_rules(miss: Miss, B: Grid) -> BrokenRule:
    """Say which mines share a side with the cell whose count is wrong."""
    row, col = miss.place
    return count_around_rules(miss, B, row, col)


LargeBoardExercise(
    "all_counts",
    all_counts,
    large_cases=large_boards.layouts,
    rules=all_counts_rules,
    starter=all_counts_as_handed_out,
    hints=[
        "Look at the rows that come back. How long is each, and how long should it be?",
        "Step through it, and keep an eye on `line` when the second row begins.",
        "A new, empty list is needed for each row. One line has to move.",
    ],
    reasoning=(
        "`line = []` makes a list each time that it runs. Above both loops it runs once, "
        "so every row of the result was the same list, and it kept growing."
    ),
)


# on_board: whether a cell exists


def on_board(B: Grid, row: int, col: int) -> bool:
    if row < 0 or row >= len(B):
        return False
    if col < 0 or col >= len(B[0]):
        return False
    return True


def on_board_cases() -> Iterator[Args]:
    """(B, row, col), with indexes on the board and beyond each of its edges."""
    shapes = [(2, 3), (1, 1), (2, 1), (3, 5), (4, 2), (12, 11)]
    indexes = [0, 1, 2, 3, 4, 5, -1, -2, -7, 10, 11, 12]
    for rows, cols in shapes:
        B = [["_"] * cols for _ in range(rows)]
        for row, col in product(indexes, indexes):
            yield B, row, col

    rows, cols = EXPERT_SHAPE
    B = [["_"] * cols for _ in range(rows)]
    for row, col in product([1, rows - 1, rows], [1, cols - 1, cols]):
        yield B, row, col


def on_board_rules(miss: Miss, B: Grid, row: int, col: int) -> BrokenRule:
    """Say which index is out of range, or else that both are in range."""
    last_row = len(B) - 1
    last_col = len(B[0]) - 1
    if not 0 <= row <= last_row:
        clause = f"The rows go from 0 to {last_row}, so row {row} is off the board"
    elif not 0 <= col <= last_col:
        clause = f"The columns go from 0 to {last_col}, so column {col} is off the board"
    else:
        last_cell = (last_row, last_col)
        clause = f"The cells go from (0, 0) to {last_cell}, so {(row, col)} is one of them"
    return "edge_misjudged", clause


def wraps(B: Grid, row: int, col: int) -> bool:
    """It accepts whatever Python can index, and that includes `-1`.
    Compare the numbers themselves.
    """
    return -len(B) <= row < len(B) and -len(B[0]) <= col < len(B[0])


def swapped(B: Grid, row: int, col: int) -> bool:
    """Rows and columns are mixed up. `len(B)` is the number of rows."""
    return on_board(B, col, row)


Exercise(
    "on_board",
    on_board,
    cases=on_board_cases,
    rules=on_board_rules,
    mistakes=[wraps, swapped],
    hints=[
        "There are four ways to be off the board: one for each edge.",
        "The rows are numbered from 0 to `len(B) - 1`. What about the columns?",
        (
            "If `row < 0 or row >= len(B)`, the answer is `False`. Test `col` in the same way, and "
            "return `True` if neither is off the board."
        ),
    ],
    reasoning=(
        "It compares numbers and never indexes with them, so it can neither crash nor wrap around."
    ),
)


# break_count: a board on which a faulty count_cardinal goes wrong


def suspect(B: Grid) -> list[list[Any]]:
    result = []
    for row in range(len(B)):
        line: list[Any] = []
        for col in range(len(B[0])):
            count = 0
            if row > 0 and B[row - 1][col] == "m":
                count += 1
            if row < len(B) - 1 and B[row + 1][col] == "m":
                count += 1
            if col > 0 and B[row][col - 1] == "m":
                count += 1
            if col < len(B) - 1 and B[row][col + 1] == "m":
                count += 1
            if B[row][col] == "m":
                line.append("m")
            else:
                line.append(count)
        result.append(line)
    return result


def break_count() -> Grid:
    return [["_", "m"]]


def as_board(answer: Any) -> Args:
    """A student's board as the suspect's arguments. Each row may be a list or a string."""
    refusal = 'Return a board: a list of rows of one length, with "m" or "_" in each cell.'
    if not isinstance(answer, list):
        raise ValueError(refusal)
    if not all(isinstance(row, list | str) for row in answer):
        raise ValueError(refusal)
    B = [list(row) for row in answer]
    if not is_grid(B):
        raise ValueError(refusal)
    if any(value not in ("m", "_") for row in B for value in row):
        raise ValueError(refusal)
    return (B,)


Counterexample(
    "break_count",
    break_count,
    starter=lambda: [["m", "_"], ["_", "m"]],
    suspect=suspect,
    truth=count_cardinal,
    arguments=as_board,
    hints=[
        "Look at the shapes of the boards that its author tried.",
        "What does `len(B)` count? On which boards does that make no difference?",
        "Try a board that is not square, with a mine in its last column.",
    ],
    reasoning=(
        "Its test for east uses the number of rows. "
        "Every square board hides that, which is why a test board should never be square."
    ),
)


# count_in_sight: the mines in each clear cell's whole row and column


def count_in_sight(B: Grid) -> list[list[Any]]:
    result = []
    for row in range(len(B)):
        line: list[Any] = []
        for col in range(len(B[0])):
            count = B[row].count("m")
            for r in range(len(B)):
                if B[r][col] == "m":
                    count += 1
            if B[row][col] == "m":
                line.append("m")
            else:
                line.append(count)
        result.append(line)
    return result


def count_in_sight_rules(miss: Miss, B: Grid) -> BrokenRule:
    """Say that the cell is a mine, or else which mines are in its row and column."""
    if miss.wanted == "m":
        return counting_rules(CARDINAL, miss, B)
    row, col = miss.place
    mines = {(r, c) for r, c in cases.mines_in(B) if r == row or c == col}
    return "miscounted", (
        f"In its row and column {miss.place} sees {describe_cells(mines, 'mine')}, "
        f"so its number is {miss.wanted}"
    )


def one_step(B: Grid) -> list[list[Any]]:
    """It sees only one step in each direction. Here a cell sees all the way to the edges."""
    return count_cardinal(B)


LargeBoardExercise(
    "count_in_sight",
    count_in_sight,
    large_cases=large_boards.layouts,
    rules=count_in_sight_rules,
    mistakes=[one_step],
    hints=[
        "It has the outline of `count_cardinal`. Only the count for one cell changes.",
        '`B[row].count("m")` is the number of mines in a row. What about a column?',
        (
            "A column is not a list in `B`, so loop over the rows, and add 1 for each `r` where "
            "`B[r][col]` is a mine."
        ),
    ],
    reasoning=(
        "Nothing is counted twice: the row and the column share only the cell itself, which is "
        "clear. To read each cell only a few times, first make a list of the row totals and a list "
        "of the column totals. A clear cell then adds one of each."
    ),
)


# diagonal: a grid whose rows must be separate lists


def diagonal(n: int) -> list[list[int]]:
    grid = []
    for i in range(n):
        line = [0] * n
        line[i] = 1
        grid.append(line)
    return grid


def diagonal_as_handed_out(n: int) -> list[list[int]]:
    grid = [[0] * n] * n
    for i in range(n):
        grid[i][i] = 1
    return grid


Exercise(
    "diagonal",
    diagonal,
    cases=[*range(1, 14), 24],
    starter=diagonal_as_handed_out,
    hints=[
        "The loop is fine. Look at the line that makes `grid`.",
        (
            "Try `grid = [[0] * 2] * 2`, then `grid[0][0] = 1`, then look at `grid`. "
            "How many lists are inside it?"
        ),
        (
            "`[line] * n` repeats one row `n` times without copying it. Use a loop, so that `[0] * "
            "n` runs once for each row."
        ),
    ],
    reasoning=(
        "`[line] * n` holds the same row `n` times. Inside the loop, `[0] * n` makes a new row on "
        "each pass. Repeating the 0 is safe, because a number cannot be changed."
    ),
)
