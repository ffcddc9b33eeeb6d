"""The generators about counting, which lesson 02 teaches, and its cost, from lesson 03c."""

from collections.abc import Iterable
from functools import cache
from random import Random
from typing import Any

from minelib import CARDINAL, EIGHT, Board, place_shuffle
from minelib.grid import Cell, Neighborhood, Shape, all_cells, around
from minetutor import Question, generator

from .choices import Slips, each_of, listed, merged_mistakes, two_of
from .cues import without_cues
from .listings import Bug, find_the_bug, run, times_run

ROWS = 4
COLS = 5
SHAPE = ROWS, COLS
CELLS = list(all_cells(SHAPE))
NORTH = (-1, 0)
EAST = (0, 1)
SOUTH = (1, 0)
WEST = (0, -1)


def board_with(mines: set[Cell]) -> list[list[str]]:
    """A board of 'm' and '_' with these mines."""
    return Board(SHAPE, mines).letters()


def some_clear_cells(rng: Random, mines: set[Cell], count: int) -> list[Cell]:
    """This many clear cells, chosen at random and put in reading order."""
    clear = [cell for cell in CELLS if cell not in mines]
    return sorted(rng.sample(clear, count))


def total_neighbors(cells: list[Cell], steps: Neighborhood) -> int:
    """How many neighbors a student must look at to number these cells."""
    counts = neighbors_per_cell(steps)
    return sum(counts[cell] for cell in cells)


@cache
def neighbors_per_cell(steps: Neighborhood) -> dict[Cell, int]:
    return {cell: len(around(cell, SHAPE, steps)) for cell in CELLS}


def count_near(
    cell: Cell,
    mines: set[Cell],
    steps: Neighborhood,
    rows: range = range(ROWS),
    cols: range = range(COLS),
) -> int:
    """A cell's count, if only these rows and columns are looked at. Index -1 wraps around."""
    row, col = cell
    count = 0
    for dr, dc in steps:
        r = row + dr
        c = col + dc
        if r in rows and c in cols and (r % ROWS, c % COLS) in mines:
            count += 1
    return count


@cache
def counting_slips(steps: Neighborhood) -> Slips:
    """The slips in counting with these steps. Some count too many, and some too few."""
    if steps == CARDINAL:
        wrong_neighbors = {"That counts the diagonals too.": {"steps": EIGHT}}
    else:
        wrong_neighbors = {"That counts no diagonals.": {"steps": CARDINAL}}
    east_twice = tuple(EAST if step == WEST else step for step in steps)
    south_twice = tuple(SOUTH if step == NORTH else step for step in steps)
    return {
        **wrong_neighbors,
        "That looks east twice, and never west.": {"steps": east_twice},
        "That looks south twice, and never north.": {"steps": south_twice},
        "That lets row -1 wrap around to the last row.": {"rows": range(-1, ROWS)},
        "That lets column -1 wrap around to the last column.": {"cols": range(-1, COLS)},
        "That never looks at row 0.": {"rows": range(1, ROWS)},
        "That never looks at the last column.": {"cols": range(COLS - 1)},
    }


def misread_cells(rng: Random, mines: set[Cell]) -> Slips:
    """Slips at single cells. Each gives the numbers that another board could have."""
    mine = rng.choice(sorted(mines))
    [clear] = some_clear_cells(rng, mines, 1)
    return {
        "That overlooks one of the mines.": {"misread": {mine}},
        "That counts one clear cell as a mine.": {"misread": {clear}},
    }


def one_cell_settles_it(choices: list[str]) -> bool:
    """Whether some choice is the only one to give some cell its number."""
    for numbers in zip(*(choice.split(", ") for choice in choices)):
        if any(numbers.count(number) == 1 for number in numbers):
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

    def numbers(
        steps: Neighborhood = steps, misread: Iterable[Cell] = (), **looked_at: range
    ) -> str:
        as_read = mines.symmetric_difference(misread)
        return listed(count_near(cell, as_read, steps, **looked_at) for cell in cells)

    answer = numbers()
    mistakes = two_of(rng, counting_slips(steps) | misread_cells(rng, mines), numbers)
    if one_cell_settles_it([answer, *dict(mistakes)]):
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
        answer=answer,
        reason=" ".join(reasons),
        mistakes=mistakes,
        board=board_with(mines),
        mark=cells,
    )


@generator("counting", "trace")
@without_cues
def count_four(rng: Random) -> Question | None:
    """Number five cells by their cardinal neighbors."""
    title = "Counting with four neighbors"
    where = "to its north, east, south and west"
    return number_the_cells(rng, CARDINAL, title, where, looks=range(15, 18))


@generator("counting", "trace")
@without_cues
def count_eight_ways(rng: Random) -> Question | None:
    """Number five cells by all eight neighbors."""
    title = "Counting with eight neighbors"
    where = "in all eight cells around it"
    return number_the_cells(rng, EIGHT, title, where, looks=range(26, 30))


MINES_AROUND = """\
FOUR = [(-1, 0), (0, 1), (1, 0), (0, -1)]
def mines_around(B, row, col, steps):
    rows, cols = len(B), len(B[0])
    total = 0
    for dr, dc in steps:
        r = row + dr
        c = col + dc
        if 0 <= r < rows and 0 <= c < cols:
            if B[r][c] == "m":
                total += 1
    return total"""
BOUNDS = "0 <= r < rows and 0 <= c < cols"
BUGS = [
    Bug("(1, 0), (0, -1)]", "(1, 0), (0, 1)]", "looks east twice, and never west"),
    Bug("(-1, 0), (0, 1)", "(1, 0), (0, 1)", "looks south twice, and never north"),
    Bug("col + dc", "col + dr", "looks at two diagonals, and twice at the cell itself"),
    Bug(BOUNDS, "r < rows and c < cols", "lets index -1 wrap around"),
    Bug(BOUNDS, "0 < r < rows and 0 < c < cols", "never looks at row 0 or column 0"),
    Bug("B[r][c]", "B[r][col]", "never leaves its own column"),
    Bug("total += 1", "total = 1", "never counts past 1"),
]


@generator("counting", "find the bug")
@without_cues
def counting_bug(rng: Random) -> Question | None:
    """Find the bug in a function that counts one cell's mines."""
    mines = place_shuffle(ROWS, COLS, 9, rng)
    cells = some_clear_cells(rng, mines, 3)
    if total_neighbors(cells, CARDINAL) not in (9, 10):
        return None
    B = board_with(mines)

    def result_of(code: str) -> str:
        mines_around, steps = run(code, "mines_around, FOUR")
        return listed(mines_around(B, row, col, steps) for row, col in cells)

    title = "A bug in counting"
    prompt = (
        "`mines_around` should count the mines north, east, south and west of a cell. It is "
        f"called on this board, with `FOUR` as its steps, for {listed(cells)}, in turn."
    )
    return find_the_bug(rng, title, prompt, MINES_AROUND, BUGS, result_of, board=B, mark=cells)


ADDING = """\
for mine in mines:
    for r, c in neighbors(mine, shape, EIGHT):
        grid[r][c] += 1"""
ADDING_SLIPS: Slips = {
    "That takes only the four cardinal steps.": {"code": ADDING.replace("EIGHT", "FOUR")},
    "That skips a neighbor that is a mine, and this code does not.": {
        "code": ADDING.replace("EIGHT):", "EIGHT) - set(mines):")
    },
}


def neighbor_set(cell: Cell, shape: Shape, steps: Neighborhood) -> set[Cell]:
    return set(around(cell, shape, steps))


@generator("counting", "cost")
@without_cues
def additions(rng: Random) -> Question | None:
    """Count the additions that are made in adding from each mine."""
    mines = sorted(place_shuffle(ROWS, COLS, rng.randint(4, 9), rng))
    names: dict[str, Any] = {
        "neighbors": neighbor_set,
        "shape": SHAPE,
        "EIGHT": EIGHT,
        "FOUR": CARDINAL,
    }

    def count(code: str = ADDING) -> int:
        grid = [[0] * COLS for _ in range(ROWS)]
        return times_run(code, 3, grid=grid, mines=mines, **names)

    neighbor_counts = [len(around(mine, SHAPE, EIGHT)) for mine in mines]
    return Question(
        "Adding from each mine",
        prompt=(
            f"`mines` holds the {len(mines)} mines of this board. `neighbors` gives the cells that "
            "are one step away and on the board. How many times does line 3 run?"
        ),
        answer=count(),
        reason=(
            "It runs once for each neighbor of each mine. In reading order, the mines have "
            f"{listed(neighbor_counts)} neighbors."
        ),
        mistakes=[
            (len(mines) * len(EIGHT), "That adds at all eight steps, even off the board."),
            *each_of(ADDING_SLIPS, count),
        ],
        code=ADDING,
        board=board_with(set(mines)),
    )


LOOPS = [
    "for row in range(rows):",
    "for col in range(cols):",
    "for r, c in mines:",
    "for dr, dc in FOUR:",
]
# By how many times the work grows when the board doubles.
GROWTH_NAMES = {1: "constant", 2: "linear", 4: "quadratic"}


def nested_loops(rng: Random) -> str:
    """Code in which some of the loops, each inside the one before, add to `work`."""
    loops = sorted(rng.sample(LOOPS, rng.randint(1, 3)), key=LOOPS.index)
    lines = [*loops, "work += 1"]
    return "\n".join("    " * depth + line for depth, line in enumerate(lines))


def work_of(code: str, rows: int, cols: int, mines: int) -> int:
    """What some loops add to `work`, on a board of this size."""
    cells = [divmod(number, cols) for number in range(mines)]
    return int(run(code, "work", work=0, rows=rows, cols=cols, mines=cells, FOUR=CARDINAL))


@generator("counting", "cost")
@without_cues
def doubling(rng: Random) -> Question | None:
    """Predict the work of two sets of loops when the cells and the mines double."""
    rows = rng.randint(2, 5)
    cols = rng.randint(3, 7)
    mines = rng.randint(2, 6)
    parts = [nested_loops(rng), nested_loops(rng)]
    befores = [work_of(part, rows, cols, mines) for part in parts]
    before = sum(befores)
    if not 24 <= before <= 100:
        return None
    afters = [work_of(part, rows, 2 * cols, 2 * mines) for part in parts]
    after = sum(afters)
    growths = [large // small for small, large in zip(befores, afters)]
    if growths[0] == growths[1]:  # Then one of three guesses would be right.
        return None

    code = "\n".join(["work = 0", *parts])
    beliefs = [
        (2 * before, "That takes all the work to be linear, so that it doubles."),
        (4 * before, "That takes all the work to be quadratic, so that it grows four times."),
        (work_of(code, rows, 2 * cols, mines), "That doubles the cells, but not the mines."),
        (work_of(code, 2 * rows, 2 * cols, 2 * mines), "That doubles the rows as well."),
    ]
    first, second = (GROWTH_NAMES[growth] for growth in growths)
    return Question(
        "Doubling the board",
        prompt=(
            f"`work` ends as {before} on a {rows}×{cols} board, where `mines` is a list of {mines} "
            f"cells. What is it on a {rows}×{2 * cols} board with {2 * mines} mines? `FOUR` is the "
            "table of four steps."
        ),
        answer=after,
        reason=(
            f"The first part is {first}, and goes from {befores[0]} to {afters[0]}. The second is "
            f"{second}, and goes from {befores[1]} to {afters[1]}."
        ),
        mistakes=merged_mistakes(beliefs, after),
        code=code,
    )
