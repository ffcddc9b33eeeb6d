"""Lessons 01 and 02."""

from typing import Any

from minelib import CARDINAL, EIGHT, Board, count_mines, neighbors, show
from minelib.display import plot
from minelib.grid import Grid, Neighborhood
from minetutor.measure import count_steps, count_work
from mineview.student_rules import written

from . import Function, table


def mines_near(B: Grid, row: int, col: int) -> int:
    """The number of mines among the cardinal neighbors of (row, col)."""
    return [B[r][c] for r, c in neighbors((row, col), (len(B), len(B[0])), CARDINAL)].count("m")


def numbered(B: Grid) -> Grid:
    """A new grid with "m" for each mine of B, and a cardinal count for each clear cell."""
    return [["m" if x == "m" else mines_near(B, row, col) for col, x in enumerate(line)] for row, line in enumerate(B)]


def count_from_cells(B: Grid, steps: Neighborhood) -> Grid:
    """The numbers for B, with 9 for a mine. Each clear cell counts the mines among its neighbors."""
    shape, grid = (len(B), len(B[0])), [[9] * len(line) for line in B]
    for row in range(shape[0]):
        for col in range(shape[1]):
            if B[row][col] != "m":
                near = [(row + dr, col + dc) for dr, dc in steps]
                grid[row][col] = sum(0 <= r < shape[0] and 0 <= c < shape[1] and B[r][c] == "m" for r, c in near)
    return grid


def add_from_mines(B: Grid, steps: Neighborhood) -> Grid:
    """The numbers for B, with 9 for a mine. The adding is done first, and the 9s are written last."""
    grid = [[0] * len(line) for line in B]
    mines = [(row, col) for row, line in enumerate(B) for col, x in enumerate(line) if x == "m"]
    for row, col in mines:
        for dr, dc in steps:
            if 0 <= row + dr < len(B) and 0 <= col + dc < len(B[0]):
                grid[row + dr][col + dc] += 1
    for row, col in mines:
        grid[row][col] = 9
    return grid


def random_B(rows: int, cols: int, mines: int) -> Grid:
    return written(Board.random(rows, cols, mines, seed=1))


def expected_and_got(B: Grid, function: Function) -> Any:
    return show(count_mines(B), "Expected") + show(function(B, EIGHT), "What we got")


def doubling(count_by_pairs: Function) -> list[Any]:
    boards = {rows * 10: random_B(rows, 10, 2 * rows) for rows in (5, 10, 20, 40)}
    rows = [[n, count_work(count_from_cells, B, EIGHT), count_work(count_by_pairs, B)] for n, B in boards.items()]
    return [
        table(["cells", "count_from_cells", "count_by_pairs"], rows),
        "So `count_by_pairs` is quadratic. A fixed factor matters less than the growth: on the smallest board it is "
        "the cheaper one, and with a thousand times the cells it has a million times the work.",
    ]


def cheaper_end() -> list[Any]:
    methods, ks = {"from each cell": count_from_cells, "from each mine": add_from_mines}, range(0, 481, 40)
    measured = {name: {k: count_steps(f, random_B(16, 30, k), EIGHT) for k in ks} for name, f in methods.items()}
    theory = {"from each cell": {k: 8 * (480 - k) for k in ks}, "from each mine": {k: 8 * k for k in ks}}
    cells, mines = (count_steps(f, random_B(16, 30, 99), EIGHT) for f in methods.values())
    title = "Adding from each mine is cheaper until half the cells are mines"
    return [
        plot(title, "mines on a 16×30 board", "steps tried", measured=measured, theory=theory),
        f"With 99 mines, that is {cells:,} steps against {mines:,}. With N cells and k mines, counting tries 8(N − k) "
        "steps and adding tries 8k; those formulas are the lines. Playable boards are far to the left of the "
        "crossing, so the library adds from each mine.",
    ]
