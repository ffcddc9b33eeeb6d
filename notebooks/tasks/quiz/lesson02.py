"""The generators about counting."""

from random import Random

from minelib import CARDINAL, EIGHT, Board, count_mines, place_shuffle
from minelib.grid import Cell, Neighborhood, all_cells, around
from minetutor import Question, generator

from .choices import Slips, each_of, listed, two_of
from .listings import Bug, find_the_bug, run, times_run

ROWS = 4
COLS = 5
SHAPE = ROWS, COLS
EAST = (0, 1)
WEST = (0, -1)


def board_with(mines: set[Cell]) -> list[list[str]]:
    """A board of 'm' and '_' with these mines."""
    return Board(SHAPE, mines).letters()


def some_clear_cells(rng: Random, mines: set[Cell], count: int) -> list[Cell]:
    """This many clear cells, chosen at random and put in reading order."""
    clear = [cell for cell in all_cells(SHAPE) if cell not in mines]
    return sorted(rng.sample(clear, count))


def total_neighbors(cells: list[Cell], steps: Neighborhood) -> int:
    """How many neighbors a student must look at to number these cells."""
    return sum(len(around(cell, SHAPE, steps)) for cell in cells)


def count_near(cell: Cell, mines: set[Cell], steps: Neighborhood, lowest: int, short: int) -> int:
    """A cell's count, if indexes start at `lowest` and stop `short` of the board's end."""
    row, col = cell
    count = 0
    for dr, dc in steps:
        r, c = row + dr, col + dc
        is_looked_at = lowest <= r < ROWS - short and lowest <= c < COLS - short
        if is_looked_at and (r % ROWS, c % COLS) in mines:
            count += 1
    return count


def counting_slips(steps: Neighborhood) -> Slips:
    """The slips in counting with these steps."""
    if steps == CARDINAL:
        wrong_neighbors = {"That counts the diagonals too.": {"steps": EIGHT}}
    else:
        wrong_neighbors = {"That counts no diagonals.": {"steps": CARDINAL}}
    east_twice = tuple(EAST if step == WEST else step for step in steps)
    return {
        **wrong_neighbors,
        "That lets index -1 wrap around to the far side.": {"lowest": -1},
        "That looks east twice, and never west.": {"steps": east_twice},
        "That never looks at row 0 or column 0.": {"lowest": 1},
        "That never looks at the last row or the last column.": {"short": 1},
    }


def one_cell_settles_it(right: list[int], wrong_answers: list[str]) -> bool:
    """Whether some cell has its right number in none of the wrong answers."""
    wrong_lists = [answer.split(", ") for answer in wrong_answers]
    for i, number in enumerate(right):
        if all(wrong[i] != str(number) for wrong in wrong_lists):
            return True
    return False


def number_the_cells(
    rng: Random, steps: Neighborhood, title: str, where: str, looks: range
) -> Question | None:
    """A question about five cells' numbers. `looks` limits how many neighbors they have in all."""
    mines = place_shuffle(ROWS, COLS, 8, rng)
    cells = some_clear_cells(rng, mines, 5)
    if total_neighbors(cells, steps) not in looks:
        return None

    def numbers(steps: Neighborhood = steps, lowest: int = 0, short: int = 0) -> str:
        return listed(count_near(cell, mines, steps, lowest, short) for cell in cells)

    B = board_with(mines)
    grid = count_mines(B, steps)
    right = [grid[row][col] for row, col in cells]
    mistakes = two_of(rng, counting_slips(steps), numbers)
    if one_cell_settles_it(right, [wrong for wrong, _ in mistakes]):
        return None

    reasons = []
    for cell in cells:
        touched = sorted(mines.intersection(around(cell, SHAPE, steps)))
        names = listed(touched) if touched else "no mine"
        reasons.append(f"{cell} touches {names}.")
    return Question(
        title,
        prompt=(
            f"Each cell counts the mines {where}. What are the numbers of the five outlined cells, "
            "in reading order?"
        ),
        answer=listed(right),
        reason=" ".join(reasons),
        mistakes=mistakes,
        board=B,
        mark=cells,
    )


@generator("counting", "trace")
def count_four(rng: Random) -> Question | None:
    """Number five cells by their cardinal neighbors."""
    title = "Counting with four neighbors"
    where = "to its north, east, south and west"
    return number_the_cells(rng, CARDINAL, title, where, looks=range(15, 18))


@generator("counting", "trace")
def count_eight_ways(rng: Random) -> Question | None:
    """Number five cells by all eight neighbors."""
    title = "Counting with eight neighbors"
    where = "in all eight cells around it"
    return number_the_cells(rng, EIGHT, title, where, looks=range(26, 30))


MINES_NEAR = """\
def near(B, row, col):
    n = 0
    for dr, dc in [(-1, 0), (0, 1), (1, 0), (0, -1)]:
        r, c = row + dr, col + dc
        if 0 <= r < len(B) and 0 <= c < len(B[0]):
            if B[r][c] == "m":
                n += 1
    return n"""
BOUNDS = "0 <= r < len(B) and 0 <= c <"
BUGS = [
    Bug("(1, 0), (0, -1)]", "(1, 0), (0, 1)]", "looks east twice, and never west"),
    Bug("(-1, 0), (0, 1)", "(1, 0), (0, 1)", "looks south twice, and never north"),
    Bug("col + dc", "col + dr", "looks at two diagonals, and twice at the cell itself"),
    Bug(BOUNDS, "r < len(B) and c <", "lets index -1 wrap around"),
    Bug(BOUNDS, "0 < r < len(B) and 0 < c <", "never looks at row 0 or column 0"),
    Bug("B[r][c]", "B[r][col]", "never leaves its own column"),
    Bug("n += 1", "n = 1", "never counts past 1"),
]


@generator("counting", "find the bug")
def counting_bug(rng: Random) -> Question | None:
    """Find the bug in a function that counts one cell's mines."""
    mines = place_shuffle(ROWS, COLS, 9, rng)
    cells = some_clear_cells(rng, mines, 3)
    if total_neighbors(cells, CARDINAL) not in (9, 10):
        return None
    B = board_with(mines)

    def result_of(code: str) -> str:
        return listed(run(code, f"near(B, {row}, {col})", B=B) for row, col in cells)

    title = "A bug in counting"
    prompt = (
        "`near` should count a cell's four cardinal mines. It is called on this board for "
        f"{listed(cells)}, in turn."
    )
    return find_the_bug(rng, title, prompt, MINES_NEAR, BUGS, result_of, board=B, mark=cells)


ADDING = """\
for row, col in mines:
    for dr, dc in EIGHT:
        r, c = row + dr, col + dc
        if 0 <= r < rows and 0 <= c < cols:
            grid[r][c] += 1"""
ADDING_SLIPS: Slips = {
    "That adds at all eight steps, even off the board.": {
        "code": ADDING.replace("0 <= r < rows and 0 <= c < cols", "True")
    },
    "That takes only the four cardinal steps.": {"code": ADDING.replace("EIGHT", "CARDINAL")},
    "That skips a neighbor that is a mine, and this code does not.": {
        "code": ADDING.replace("cols:", "cols and (r, c) not in mines:")
    },
}


@generator("counting", "cost")
def additions(rng: Random) -> Question | None:
    """Count the additions that are made in adding from each mine."""
    mines = sorted(place_shuffle(ROWS, COLS, 6, rng))

    def count(code: str = ADDING) -> int:
        # The spare row and column are for the slip that adds off the board.
        grid = [[0] * (COLS + 1) for _ in range(ROWS + 1)]
        return times_run(
            code, 5, grid=grid, mines=mines, rows=ROWS, cols=COLS, EIGHT=EIGHT, CARDINAL=CARDINAL
        )

    neighbor_counts = [len(around(mine, SHAPE, EIGHT)) for mine in mines]
    return Question(
        "Adding from each mine",
        prompt=(
            "`mines` holds the mines of this board, and `EIGHT` the eight steps. How many times "
            "does line 5 run?"
        ),
        answer=count(),
        reason=(
            "It runs once for each neighbor of each mine. In reading order, the mines have "
            f"{listed(neighbor_counts)} neighbors."
        ),
        mistakes=each_of(ADDING_SLIPS, count),
        code=ADDING,
        board=board_with(set(mines)),
    )


# Each loop, and what a student would say that it goes over.
LOOPS = {
    "for row in range(rows):": "rows",
    "for col in range(cols):": "columns",
    "for mine in mines:": "mines",
    "for step in range(4):": "steps",
    "for step in range(8):": "steps",
}


def nested(lines: list[str]) -> str:
    """Code in which each line is indented inside the one before."""
    return "\n".join("    " * depth + line for depth, line in enumerate(lines))


def merged_mistakes(beliefs: list[tuple[int, str]], right: int) -> list[tuple[int, str]]:
    """Each wrong number, with the replies of all the beliefs that lead to it."""
    replies: dict[int, list[str]] = {}
    for number, reply in beliefs:
        if number != right:  # A belief that happens to be right about this code is no mistake.
            replies.setdefault(number, []).append(reply)
    return [(number, " Or: ".join(texts)) for number, texts in replies.items()]


@generator("counting", "cost")
def doubling(rng: Random) -> Question | None:
    """Predict the work of three nested loops when both sides of the board double."""
    rows = rng.randint(2, 5)
    cols = rng.randint(3, 6)
    mines = rng.randint(2, 5)
    chosen = rng.sample(list(LOOPS), 3)
    loops = [loop for loop in LOOPS if loop in chosen]
    subjects = [LOOPS[loop] for loop in loops]
    if len(set(subjects)) < len(subjects):
        return None
    code = nested([*loops, "work += 1"])

    def work(rows: int, cols: int, mines: int) -> int:
        return int(run(code, "work", work=0, rows=rows, cols=cols, mines=range(mines)))

    before = work(rows, cols, mines)
    if not 24 <= before <= 100:
        return None
    after = work(2 * rows, 2 * cols, 4 * mines)
    with_twice_the_mines = work(2 * rows, 2 * cols, 2 * mines)
    beliefs = [
        (2 * before, "That takes twice the sides to mean twice the work."),
        (4 * before, "That takes the work to grow as the cells do, whatever the loops are."),
        (
            with_twice_the_mines,
            "That doubles the mines, but at the same density there are four times as many.",
        ),
        (16 * before, "That takes any nested loops to be quadratic in the cells."),
    ]
    return Question(
        "Doubling the board",
        prompt=(
            f"On a {rows}×{cols} board with {mines} mines in `mines`, line 4 runs {before} times. "
            f"How many times does it run on a {2 * rows}×{2 * cols} board with the same density of "
            "mines?"
        ),
        answer=after,
        reason=(
            "Rows and columns each double, and the cells and the mines grow four times. Loops over "
            f"{listed(subjects)} multiply, so the work grows {after // before} times."
        ),
        mistakes=merged_mistakes(beliefs, after),
        code=code,
    )
