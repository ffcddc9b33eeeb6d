"""Lesson 01."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from minelib.grid import CARDINAL, Grid, all_cells, shape_of
from minetutor.checking import cases
from minetutor.checking.exercise import Exercise
from minetutor.checking.misses import Broken, Miss
from minetutor.checking.steps import Counterexample, Scaffold
from minetutor.checking.trials import Args
from mineview.values import is_grid

from .mistakes import counting
from .rules import beside, of_counting, these


def total_mines(B: Grid) -> int:
    total = 0
    for row in B:
        total += row.count("m")
    return total


def every_mine(miss: Miss, B: Grid) -> Broken:
    return "mines_missed", f"This board has {these(cases.mines_in(B), 'mine')}"


def rows_with_mines(B: Grid) -> int:
    """It counts the rows that have a mine, but a row can have several."""
    return sum("m" in row for row in B)


def on_board(B: Grid, row: int, col: int) -> bool:
    return 0 <= row < len(B) and 0 <= col < len(B[0])


def within_the_edges(miss: Miss, B: Grid, row: int, col: int) -> Broken:
    for word, index, size in ("row", row, len(B)), ("column", col, len(B[0])):
        if index not in range(size):
            return "edge_misjudged", f"The {word}s go from 0 to {size - 1}, so {word} {index} is off the board"
    return (
        "edge_misjudged",
        f"The cells go from (0, 0) to {(len(B) - 1, len(B[0]) - 1)}, so {(row, col)} is one of them",
    )


def wraps(B: Grid, row: int, col: int) -> bool:
    """It accepts whatever Python can index, and that includes `-1`. Compare the numbers themselves."""
    return -len(B) <= row < len(B) and -len(B[0]) <= col < len(B[0])


def swapped(B: Grid, row: int, col: int) -> bool:
    """Rows and columns are mixed up. `len(B)` is the number of rows."""
    return on_board(B, col, row)


def places() -> Iterator[Args]:
    indexes = *range(6), -1, -2, -7, 10, 11, 12
    for rows, cols in (2, 3), (1, 1), (2, 1), (3, 5), (4, 2), (12, 11):
        B = [["_"] * cols for _ in range(rows)]
        yield from ((B, row, col) for row in indexes for col in indexes)


def diagonal(n: int) -> list[list[int]]:
    grid = [[0] * n for _ in range(n)]
    for i in range(n):
        grid[i][i] = 1
    return grid


def diagonal_as_handed_out(n: int) -> list[list[int]]:
    grid = [[0] * n] * n
    for i in range(n):
        grid[i][i] = 1
    return grid


def count_cardinal(B: Grid) -> list[list[Any]]:
    rows, cols = len(B), len(B[0])
    result = [list(row) for row in B]
    for row in range(rows):
        for col in range(cols):
            if B[row][col] != "m":
                count = 0
                for r, c in [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)]:
                    if 0 <= r < rows and 0 <= c < cols and B[r][c] == "m":
                        count += 1
                result[row][col] = count
    return result


def count_in_sight(B: Grid) -> list[list[Any]]:
    rows, cols = range(len(B)), range(len(B[0]))
    in_row = [B[r].count("m") for r in rows]
    in_col = [[B[r][c] for r in rows].count("m") for c in cols]
    return [["m" if B[r][c] == "m" else in_row[r] + in_col[c] for c in cols] for r in rows]


def along_the_lines(miss: Miss, B: Grid) -> Broken:
    if miss.wanted == "m":
        return of_counting(CARDINAL, miss, B)
    mines = {(r, c) for r, c in cases.mines_in(B) if r == miss.place[0] or c == miss.place[1]}
    return (
        "miscounted",
        f"In its row and column {miss.place} sees {these(mines, 'mine')}, so its number is {miss.wanted}",
    )


def one_step(B: Grid) -> list[list[Any]]:
    """It sees only one step in each direction. Here a cell sees all the way to the edges."""
    return count_cardinal(B)


def count_around(B: Grid, row: int, col: int) -> int:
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


def four_sides(miss: Miss, B: Grid, *cell: int) -> Broken:
    place: Any = cell or miss.place
    return "miscounted", f"On its four sides {place} has {these(beside(B, place, CARDINAL, 'm'), 'mine')}"


mines_near = count_around  # as the lesson calls its own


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


def as_board(B: Any) -> Args:
    rows = [list(row) for row in B] if isinstance(B, list) and all(isinstance(row, list | str) for row in B) else []
    if not is_grid(rows) or any(cell not in ("m", "_") for row in rows for cell in row):
        raise ValueError('Return a board: a list of rows of one length, with "m" or "_" in each cell.')
    return (rows,)


Scaffold(
    "count_around",
    count_around,
    cases=lambda seed=0: (
        (B, *cell) for (B,) in cases.layouts(seed) if len(B) * len(B[0]) <= 12 for cell in all_cells(shape_of(B))
    ),
    rules=four_sides,
    hints=[
        "Each test has two parts: does that neighbor exist, and is it a mine?",
        "North is missing only in row 0. In which column is west missing, and in which is east?",
        "West is `B[row][col - 1]`, and exists when `col > 0`. The last column is `len(B[0]) - 1`.",
    ],
    reasoning="Each direction is missing along exactly one edge, so a corner needs no case of its own.",
)
Exercise(
    "all_counts",
    all_counts,
    rules=four_sides,
    starter=all_counts_as_handed_out,
    hints=[
        "Look at the rows that come back. How long is each, and how long should it be?",
        "Run the `watch` line, and keep an eye on `line` when the second row begins.",
        "A new, empty list is needed for each row. One line has to move.",
    ],
    reasoning="`line = []` makes a list each time that it runs. Above both loops it runs once, so every row of "
    "the result was the same list, and it kept growing.",
)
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
    reasoning="Its test for east uses the number of rows. Every square board hides that, which is why a test "
    "board should never be square.",
)
Exercise(
    "total_mines",
    total_mines,
    rules=every_mine,
    mistakes=[rows_with_mines],
    hints=[
        "`for row in B:` gives you the rows, one at a time.",
        "Keep a running total that starts at 0, before the loop.",
        '`row.count("m")` is the number of mines in one row. Add it to the total, and return after the loop.',
    ],
    reasoning="A board is a list of rows, so a question about the board is often a sum of answers about rows.",
)
Exercise(
    "on_board",
    on_board,
    cases=places,
    rules=within_the_edges,
    mistakes=[wraps, swapped],
    hints=[
        "There are four ways to be off the board: one for each edge.",
        "The rows are numbered from 0 to `len(B) - 1`. What about the columns?",
        "`0 <= row < len(B)` tests the top and the bottom at once. Join it to a test of `col` with `and`.",
    ],
    reasoning="It compares numbers and never indexes with them, so it can neither crash nor wrap around.",
)
Exercise(
    "diagonal",
    diagonal,
    cases=[(n,) for n in range(1, 14)],
    starter=diagonal_as_handed_out,
    hints=[
        "The loop is fine. Look at the line that makes `grid`.",
        "Try `grid = [[0] * 2] * 2`, then `grid[0][0] = 1`, then look at `grid`. How many lists are inside it?",
        "`* n` repeats one row `n` times without copying it. Use a loop, so that `[0] * n` runs once for each row.",
    ],
    reasoning="`[row] * n` holds the same row `n` times. The brackets with `for` inside are a comprehension, a "
    "short way to write a loop, and make a new row on each pass. The inner `[0] * n` is safe, because a number "
    "cannot be changed.",
)
Exercise(
    "count_cardinal",
    count_cardinal,
    rules=partial(of_counting, CARDINAL),
    mistakes=[*counting.MISTAKES, counting.NOT_THE_LIBRARYS],
    hints=[
        "Solve one cell first: given `row` and `col`, how many of its four neighbors exist and are mines?",
        "Loop over `range(len(B))`, and inside that over `range(len(B[0]))`. Start a new list for each row.",
        "For a clear cell, loop over `[(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)]`, and add "
        'one for each `(r, c)` that is on the board and has `B[r][c] == "m"`, tested in that order.',
    ],
    reasoning="The result starts as a copy of each row, so the mines are in place and `B` is safe. Each neighbor "
    "is tested against the edges before it is read, which prevents both the crash and the wrap.",
)
Exercise(
    "count_in_sight",
    count_in_sight,
    rules=along_the_lines,
    mistakes=[one_step],
    hints=[
        "All the cells of a row see the same mines in that row.",
        "A column is not a list in `B`, but you can build it: take `B[r][col]` for each `r`.",
        "First make a list of the row totals and a list of the column totals. A clear cell adds one of each.",
    ],
    reasoning="Working out each total once saves recounting a whole row and column for every cell. Nothing is "
    "counted twice: the row and the column share only the cell itself, which is clear.",
)
