"""The figures of lessons 01 and 02, and our versions of their ways of counting."""

from minelib import CARDINAL, EIGHT, Board, count_mines, neighbors, show
from minelib.display import plot
from minelib.grid import MINE, Grid, Neighborhood
from minetutor.measure import count_steps
from minetutor.measure.no_count import Count, NoCount
from mineview.pictures.picture import Picture
from mineview.student_rules import written

from . import Function, table, work_on_each


def mines_near(B: Grid, row: int, col: int) -> int:
    """The number of mines among the cardinal neighbors of (row, col)."""
    shape = len(B), len(B[0])
    near = neighbors((row, col), shape, CARDINAL)
    return [B[r][c] for r, c in near].count("m")


def numbered(B: Grid) -> Grid:
    """A new grid with "m" for each mine of B, and a cardinal count for each clear cell."""
    grid = []
    for row, line in enumerate(B):
        new_line: list[str | int] = []
        for col, symbol in enumerate(line):
            if symbol == "m":
                new_line.append("m")
            else:
                new_line.append(mines_near(B, row, col))
        grid.append(new_line)
    return grid


def count_from_cells(B: Grid, steps: Neighborhood) -> Grid:
    """The numbers for B, with 9 for a mine. Each clear cell counts the mines around it."""
    # Lesson 02 prints the work of this function, so adding or removing a loop changes its table.
    rows, cols = len(B), len(B[0])
    grid = [[MINE] * len(line) for line in B]
    for row in range(rows):
        for col in range(cols):
            if B[row][col] == "m":
                continue
            near = [(row + dr, col + dc) for dr, dc in steps]
            count = 0
            for r, c in near:
                if 0 <= r < rows and 0 <= c < cols and B[r][c] == "m":
                    count += 1
            grid[row][col] = count
    return grid


def add_from_mines(B: Grid, steps: Neighborhood) -> Grid:
    """The numbers for B, with 9 for a mine. The adding comes first, and the 9s are written last."""
    grid = [[0] * len(line) for line in B]
    mines = []
    for row, line in enumerate(B):
        for col, symbol in enumerate(line):
            if symbol == "m":
                mines.append((row, col))
    for row, col in mines:
        for dr, dc in steps:
            r, c = row + dr, col + dc
            if 0 <= r < len(B) and 0 <= c < len(B[0]):
                grid[r][c] += 1
    for row, col in mines:
        grid[row][col] = MINE
    return grid


def random_B(rows: int, cols: int, mines: int) -> Grid:
    """A random board of 'm' and '_', which is the same in every call."""
    return written(Board.random(rows, cols, mines, seed=1))


def expected_and_got(B: Grid, function: Function) -> Picture:
    """The right numbers for B, beside those that this function gives."""
    return show(count_mines(B), "Expected") + show(function(B, EIGHT), "What we got")


def doubling(count_by_pairs: Function) -> list[Picture | str]:
    """A table of the work of two ways of counting, as the board doubles."""
    heights = 5, 10, 20, 40
    cells = [rows * 10 for rows in heights]
    boards = [random_B(rows, 10, mines=2 * rows) for rows in heights]
    from_cells = work_on_each(count_from_cells, [(B, EIGHT) for B in boards])
    by_pairs = work_on_each(count_by_pairs, [(B,) for B in boards])
    lines = list(zip(cells, from_cells, by_pairs))
    work_table = table(["cells", "count_from_cells", "count_by_pairs"], lines)
    if any(isinstance(count, NoCount) for count in by_pairs):
        return [work_table]
    return [
        work_table,
        "So `count_by_pairs` is quadratic. A fixed factor matters less than the growth: on the "
        "smallest board it is the cheaper one, and with a thousand times the cells it has a "
        "million times the work.",
    ]


def cheaper_end() -> list[Picture | str]:
    """The steps tried from each cell and from each mine, plotted against the number of mines."""
    cells = 16 * 30
    totals = range(0, cells + 1, 40)

    def steps_tried(method: Function, mines: int) -> Count:
        return count_steps(method, random_B(16, 30, mines), EIGHT)

    measured = {
        "from each cell": {mines: steps_tried(count_from_cells, mines) for mines in totals},
        "from each mine": {mines: steps_tried(add_from_mines, mines) for mines in totals},
    }
    theory = {
        "from each cell": {mines: 8 * (cells - mines) for mines in totals},
        "from each mine": {mines: 8 * mines for mines in totals},
    }
    counting = steps_tried(count_from_cells, 99)
    adding = steps_tried(add_from_mines, 99)
    title = "Adding from each mine is cheaper until half the cells are mines"
    return [
        plot(title, "mines on a 16×30 board", "steps tried", measured=measured, theory=theory),
        f"With 99 mines, that is {counting:,} steps against {adding:,}. With N cells and k mines, "
        "counting tries 8(N − k) steps and adding tries 8k; those formulas are the lines. Playable "
        "boards are far to the left of the crossing, so the library adds from each mine.",
    ]
