"""Counting."""

from random import Random

from minelib import CARDINAL, EIGHT, Board, count_mines, place_shuffle
from minelib.grid import Cell, Neighborhood, all_cells, around
from minetutor import Question, generator
from mineview.student_rules import written

from . import Bug, Slips, each_of, find_the_bug, listed, run, times_run, two_of

SHAPE = ROWS, COLS = 4, 5


def rows_with(mines: set[Cell]) -> list[list[str]]:
    return written(Board(SHAPE, mines))


def number_the_cells(rng: Random, steps: Neighborhood, other: Neighborhood, how: str, looks: range) -> Question | None:
    mines = place_shuffle(ROWS, COLS, 8, rng)
    cells = sorted(rng.sample([cell for cell in all_cells(SHAPE) if cell not in mines], 5))
    near = {cell: around(cell, SHAPE, steps) for cell in cells}
    if sum(map(len, near.values())) not in looks:
        return None

    def numbers(steps: Neighborhood = steps, low: int = 0, short: int = 0) -> str:
        places = ([(row + dr, col + dc) for dr, dc in steps] for row, col in cells)
        kept = ([(r, c) for r, c in each if low <= r < ROWS - short and low <= c < COLS - short] for each in places)
        return listed(sum((r % ROWS, c % COLS) in mines for r, c in each) for each in kept)

    slips: Slips = {
        f"That counts {'the diagonals too' if other == EIGHT else 'no diagonals'}.": {"steps": other},
        "That lets index -1 wrap around to the far side.": {"low": -1},
        "That looks east twice, and never west.": {"steps": tuple((0, 1) if s == (0, -1) else s for s in steps)},
        "That never looks at row 0 or column 0.": {"low": 1},
        "That never looks at the last row or the last column.": {"short": 1},
    }
    grid = count_mines(rows_with(mines), steps)
    right, mistakes = [grid[row][col] for row, col in cells], two_of(rng, slips, numbers)
    columns = zip(right, *(map(int, wrong.split(",")) for wrong, _ in mistakes))
    if any(number not in others for number, *others in columns):  # One cell would settle it.
        return None
    touching = (f"{cell} touches {listed(sorted(mines.intersection(near[cell]))) or 'no mine'}." for cell in cells)
    return Question(
        f"Counting with {'four' if steps == CARDINAL else 'eight'} neighbors",
        f"Each cell counts the mines {how}. What are the numbers of the five outlined cells, in reading order?",
        listed(right),
        " ".join(touching),
        mistakes=mistakes,
        board=rows_with(mines),
        mark=cells,
    )


@generator("counting", "trace")
def count_four(rng: Random) -> Question | None:
    return number_the_cells(rng, CARDINAL, EIGHT, "to its north, east, south and west", looks=range(15, 18))


@generator("counting", "trace")
def count_eight_ways(rng: Random) -> Question | None:
    return number_the_cells(rng, EIGHT, CARDINAL, "in all eight cells around it", looks=range(26, 30))


MINES_NEAR = """\
def near(B, row, col):
    n = 0
    for dr, dc in [(-1, 0), (0, 1), (1, 0), (0, -1)]:
        r, c = row + dr, col + dc
        if 0 <= r < len(B) and 0 <= c < len(B[0]):
            if B[r][c] == "m":
                n += 1
    return n"""
BUGS = [
    Bug("(1, 0), (0, -1)]", "(1, 0), (0, 1)]", "looks east twice, and never west"),
    Bug("(-1, 0), (0, 1)", "(1, 0), (0, 1)", "looks south twice, and never north"),
    Bug("col + dc", "col + dr", "looks at two diagonals, and twice at the cell itself"),
    Bug("0 <= r < len(B) and 0 <= c <", "r < len(B) and c <", "lets index -1 wrap around"),
    Bug("0 <= r < len(B) and 0 <= c <", "0 < r < len(B) and 0 < c <", "never looks at row 0 or column 0"),
    Bug("B[r][c]", "B[r][col]", "never leaves its own column"),
    Bug("n += 1", "n = 1", "never counts past 1"),
]


@generator("counting", "find the bug")
def counting_bug(rng: Random) -> Question | None:
    mines = place_shuffle(ROWS, COLS, 9, rng)
    cells = sorted(rng.sample([cell for cell in all_cells(SHAPE) if cell not in mines], 3))
    if sum(len(around(cell, SHAPE, CARDINAL)) for cell in cells) not in (9, 10):
        return None
    return find_the_bug(
        rng,
        "A bug in counting",
        f"`near` should count a cell's four cardinal mines. It is called on this board for {listed(cells)}, in turn.",
        MINES_NEAR,
        BUGS,
        lambda code: listed(run(code, f"near(B, {row}, {col})", B=rows_with(mines)) for row, col in cells),
        board=rows_with(mines),
        mark=cells,
    )


ADDING = """\
for row, col in mines:
    for dr, dc in EIGHT:
        r, c = row + dr, col + dc
        if 0 <= r < rows and 0 <= c < cols:
            grid[r][c] += 1"""


@generator("counting", "cost")
def additions(rng: Random) -> Question | None:
    mines = sorted(place_shuffle(ROWS, COLS, 6, rng))

    def count(old: str = "", new: str = "") -> int:
        given = {"mines": mines, "rows": ROWS, "cols": COLS, "EIGHT": EIGHT, "CARDINAL": CARDINAL}
        return times_run(ADDING.replace(old, new), 5, "None", grid=[[0] * 9 for _ in range(9)], **given)

    slips: Slips = {
        "That adds at all eight steps, even off the board.": {"old": "0 <= r < rows and 0 <= c < cols", "new": "True"},
        "That takes only the four cardinal steps.": {"old": "EIGHT", "new": "CARDINAL"},
        "That skips a neighbor that is a mine, and this code does not.": {
            "old": "cols:",
            "new": "cols and (r, c) not in mines:",
        },
    }
    return Question(
        "Adding from each mine",
        "`mines` holds the mines of this board, and `EIGHT` the eight steps. How many times does line 5 run?",
        count(),
        "It runs once for each neighbor of each mine. In reading order, the mines have "
        f"{listed(len(around(mine, SHAPE, EIGHT)) for mine in mines)} neighbors.",
        mistakes=each_of(slips, count),
        code=ADDING,
        board=rows_with(set(mines)),
    )


# Each loop, with the number of its turns as a student would work it out.
LOOPS = {
    "for row in range(rows):": "rows",
    "for col in range(cols):": "columns",
    "for mine in mines:": "mines",
    "for step in range(4):": "steps",
    "for step in range(8):": "steps",
}


@generator("counting", "cost")
def doubling(rng: Random) -> Question | None:
    rows, cols, mines = rng.randint(2, 5), rng.randint(3, 6), rng.randint(2, 5)
    loops = sorted(rng.sample(list(LOOPS), 3), key=list(LOOPS).index)
    code = "\n".join("    " * depth + line for depth, line in enumerate([*loops, "work += 1"]))
    if len({LOOPS[loop] for loop in loops}) < 3:
        return None

    def work(down: int = 2, across: int = 2, more: int = 4) -> int:
        given = {"rows": rows * down, "cols": cols * across, "mines": [0] * mines * more}
        return int(run(code, "work", work=0, **given))

    before, after = work(1, 1, 1), work()
    if not 24 <= before <= 100:
        return None
    # What each belief would give. One that happens to be right about this code is no mistake.
    beliefs = [
        (2 * before, "That takes twice the sides to mean twice the work."),
        (4 * before, "That takes the work to grow as the cells do, whatever the loops are."),
        (work(more=2), "That doubles the mines, but at the same density there are four times as many."),
        (16 * before, "That takes any nested loops to be quadratic in the cells."),
    ]
    replies = {number: [reply for wrong, reply in beliefs if wrong == number] for number, _ in beliefs}
    return Question(
        "Doubling the board",
        f"On a {rows}×{cols} board with {mines} mines in `mines`, line 4 runs {before} times. How many times does it "
        f"run on a {2 * rows}×{2 * cols} board with the same density of mines?",
        after,
        f"Rows and columns each double, and the cells and the mines grow four times. Loops over "
        f"{listed(LOOPS[loop] for loop in loops)} multiply, so the work grows {after // before} times.",
        mistakes=[(wrong, " Or: ".join(texts)) for wrong, texts in replies.items() if wrong != after],
        code=code,
    )
