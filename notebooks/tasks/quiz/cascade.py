"""The generators about the cascade, which lessons 04 and 04b teach."""

from itertools import combinations
from random import Random
from typing import NamedTuple

from minelib import EIGHT, cascade
from minelib.grid import Cell, Grid, all_cells, around, shape_of
from minetutor import Question, generator

from .choices import Slips, by_rows, each_of, listed
from .cues import without_cues
from .listings import Bug, eight_around, find_the_bug, run, times_run
from .openings import Opening, opening_at, random_opening

ABOUT_AROUND = (
    "`around` gives a cell's eight neighbors, or as many as are on the board, in reading order."
)
ABOUT_ROWS = "In the choices, row 2 [0, 1] means the cells (2, 0) and (2, 1)."


def four_openings(rng: Random) -> list[Opening] | None:
    """What one click opens on a board, with either of two more mines, and with both."""
    widest = random_opening(rng, shape=(5, 7), mines=4, cells=range(16, 22), zeros=range(6, 11))
    shape, mines, click, cells, zeros = widest
    numbered = sorted(cells.difference(zeros))
    first, second = rng.sample(numbered, 2)
    extras = [set(), {first}, {second}, {first, second}]
    openings = [opening_at(shape, mines | extra, click) for extra in extras]
    different = {frozenset(opening.cells) for opening in openings}
    if len(different) < 4 or len(openings[-1].cells) < 10:
        return None

    # Mines beyond the widest opening change none of them. With these, every board has six.
    beyond = [cell for cell in all_cells(shape) if cell not in cells | mines]
    for opening, extra in zip(openings, extras):
        opening.mines.update(rng.sample(beyond, 2 - len(extra)))
    return openings


def misreading(right: Opening, wrong: Opening) -> str:
    """The reply to a student who takes one opening for another.

    It names no cell, since the key lists every different reply.
    """
    both = sorted(right.cells & wrong.cells)
    missed = [cell for cell in both if cell in right.zeros and cell not in wrong.zeros]
    added = [cell for cell in both if cell in wrong.zeros and cell not in right.zeros]
    replies = []
    if missed:
        where = position_of(missed[0], right.click)
        replies.append(f"That stops at a zero {where}, but every zero passes it on.")
    if added:
        where = position_of(added[0], right.click)
        replies.append(f"That spreads from a number {where}, but a number passes nothing on.")
    return " ".join(replies)


def position_of(cell: Cell, click: Cell) -> str:
    if cell[0] == click[0]:
        return "in the click's row"
    return "above the click" if cell[0] < click[0] else "below the click"


@generator("cascade", "trace")
def cells_revealed(rng: Random) -> Question | None:
    """Find the cells that a click reveals.

    Each choice is right on one of four boards. Which is shown is drawn last, so there is no cue.
    """
    openings = four_openings(rng)
    if openings is None:
        return None
    right, *others = rng.sample(openings, len(openings))
    grid = right.grid()
    return Question(
        "The cells that a click reveals",
        prompt=(
            "This game uses eight neighbors. The player clicks the outlined zero. Which cells are "
            f"revealed? {ABOUT_ROWS}"
        ),
        answer=by_rows(cascade(grid, *right.click)),
        reason=(
            f"The click reaches the zeros {listed(right.zeros)}. Those and all their neighbors are "
            "revealed."
        ),
        mistakes=[(by_rows(other.cells), misreading(right, other)) for other in others],
        board=grid,
        focus=right.click,
    )


REVEAL = """\
def reveal(grid, row, col):
    seen = {(row, col)}
    frontier = [(row, col)]
    while len(frontier) > 0:
        r, c = frontier.pop()
        if grid[r][c] == 0:
            for neighbor in around(grid, (r, c)):
                if neighbor not in seen:
                    seen.add(neighbor)
                    frontier.append(neighbor)
    return seen"""


class Frontier(NamedTuple):
    """A way to keep the cells that are waiting."""

    name: str
    take: str  # the call that takes the next cell
    taken: str  # which cell that is


QUEUE = Frontier("queue", "pop(0)", "oldest")
STACK = Frontier("stack", "pop()", "newest")


COMPASS = {
    "north": (-1, 0),
    "northeast": (-1, 1),
    "east": (0, 1),
    "southeast": (1, 1),
    "south": (1, 0),
    "southwest": (1, -1),
    "west": (0, -1),
    "northwest": (-1, -1),
}


class Scan(NamedTuple):
    """An order in which `around` may give the neighbors: once around the compass."""

    points: tuple[str, ...]
    clockwise: bool

    def around(self, grid: Grid, cell: Cell) -> list[Cell]:
        steps = tuple(COMPASS[point] for point in self.points)
        return around(cell, shape_of(grid), steps)

    def backward(self) -> "Scan":
        return Scan(self.points[::-1], not self.clockwise)

    def __str__(self) -> str:
        turn = "clockwise" if self.clockwise else "counterclockwise"
        return f"{turn}, starting from the {self.points[0]}"


POINTS = tuple(COMPASS)
CLOCKWISE = [Scan(POINTS[i:] + POINTS[:i], clockwise=True) for i in range(len(POINTS))]


def printing_listing(take: str) -> str:
    """A version of REVEAL that takes each cell with this call, and prints the cell."""
    code = REVEAL.replace("pop()", f"{take}\n        print((r, c))")
    return code.removesuffix("\n    return seen")


def order_of_cells(rng: Random, frontier: Frontier, opposite: Frontier) -> Question | None:
    """A question about the order in which cells are taken from this kind of frontier.

    Each choice is right for one of four scans. Which is asked is drawn last, so there is no cue.
    """
    shape = rng.choice([(4, 6), (5, 5), (6, 4)])
    opening = random_opening(rng, shape, mines=4, cells=range(8, 12), zeros=range(2, 6))
    grid = opening.grid()
    click = opening.click
    code = printing_listing(frontier.take)

    def order(scan: Scan) -> str:
        printed: list[Cell] = []
        reveal = run(code, "reveal", around=scan.around, print=printed.append)
        reveal(grid, *click)
        return " ".join(str(cell) for cell in printed)

    # These pairs agree at the click, so a student must follow a later zero to tell them apart.
    at_click = {scan: scan.around(grid, click) for scan in CLOCKWISE}
    alike = [(a, b) for a, b in combinations(CLOCKWISE, 2) if at_click[a] == at_click[b]]
    rng.shuffle(alike)
    for a, b in alike:
        if order(a) != order(b) and order(a.backward()) != order(b.backward()):
            break
    else:
        return None
    scan, other = rng.sample([a, b], 2)
    if rng.choice([True, False]):
        scan = scan.backward()
        other = other.backward()

    wrong_end = (
        f"That takes each zero's {opposite.taken} neighbor first, as a {opposite.name} does."
    )
    wrong_start = "That goes around a later zero from the wrong starting point."
    return Question(
        f"The order from a {frontier.name}",
        prompt=(
            "`(row, col)` is the outlined zero. `around` gives a cell's eight neighbors, or as "
            f"many as are on the board. Here it lists them {scan}. North is up. In what order "
            "are the cells printed?"
        ),
        answer=order(scan),
        reason=(
            f"`{frontier.take}` takes the {frontier.taken} cell. The click adds "
            f"{listed(scan.around(grid, click))}, in that order, and each later zero adds its "
            "unseen neighbors at the end."
        ),
        mistakes=[
            (order(scan.backward()), wrong_end),
            (order(other), wrong_start),
            (order(other.backward()), f"{wrong_end} {wrong_start}"),
        ],
        code=code,
        board=grid,
        focus=click,
    )


@generator("cascade", "trace")
def queue_order(rng: Random) -> Question | None:
    """Follow a cascade that keeps a queue."""
    return order_of_cells(rng, QUEUE, opposite=STACK)


@generator("cascade", "trace")
def stack_order(rng: Random) -> Question | None:
    """Follow a cascade that keeps a stack."""
    return order_of_cells(rng, STACK, opposite=QUEUE)


SPREAD = """\
def spread(grid, cell, seen):
    seen.add(cell)
    row, col = cell
    if grid[row][col] == 0:
        for neighbor in around(grid, cell):
            if neighbor not in seen:
                spread(grid, neighbor, seen)"""
CALL = "spread(grid, neighbor, seen)"
BUGS = [
    Bug("grid[row][col] == 0", "grid[row][col] <= 1", "spreads from a 1 as well as from a zero"),
    Bug(
        "in around(grid, cell):",
        "in around(grid, cell)[:3]:",
        "looks at only the first three neighbors",
    ),
    Bug("not in seen:", "not in seen and neighbor[0] >= row:", "never steps up a row"),
    Bug(CALL, "seen.add(neighbor)", "never passes the click on"),
    Bug(CALL, f"return {CALL}", "stops after its first new neighbor"),
]


@generator("cascade", "find the bug")
@without_cues
def cascade_bug(rng: Random) -> Question | None:
    """Find the bug in a recursive cascade."""
    opening = random_opening(rng, shape=(4, 5), mines=3, cells=range(9, 13), zeros=range(3, 6))
    grid = opening.grid()
    click = opening.click
    call = f"spread(grid, {click}, seen)"

    def result_of(code: str) -> str | None:
        cells: set[Cell] = set()
        run(code, call, grid=grid, seen=cells)
        if not 3 <= len(cells) <= 14:
            return None
        return by_rows(cells)

    title = "A bug in the cascade"
    prompt = (
        f"`seen` starts empty, and `{call}` should fill it with the cells that this click reveals. "
        f"{ABOUT_AROUND} {ABOUT_ROWS}"
    )
    return find_the_bug(rng, title, prompt, SPREAD, BUGS, result_of, board=grid, focus=click)


LOOKING_SLIPS: Slips = {
    "That counts only the new cells, but line 8 also runs for one that has been seen.": {"line": 9},
    "That counts each revealed cell once, but a cell is looked at by every zero beside it.": {
        "line": 5
    },
    "That looks only around the click.": {"code": REVEAL.replace("while", "if")},
}


@generator("cascade", "cost")
@without_cues
def looks(rng: Random) -> Question | None:
    """Count how many times a cascade looks at a neighbor."""
    opening = random_opening(rng, shape=(6, 8), mines=7, cells=range(9, 32), zeros=range(5, 12))
    grid = opening.grid()
    click = opening.click
    zeros = opening.zeros

    def count(line: int = 8, code: str = REVEAL) -> int:
        return times_run(code, line, "reveal(grid, *click)", grid=grid, click=click)

    neighbor_counts = [len(eight_around(grid, zero)) for zero in zeros]
    return Question(
        "The work of a cascade",
        prompt=(
            f"`(row, col)` is the outlined zero. {ABOUT_AROUND} How many times is the condition on "
            "line 8 tested?"
        ),
        answer=count(),
        reason=(
            "It runs once for each neighbor of each zero that is reached. The zeros "
            f"{listed(zeros)} have {listed(neighbor_counts)} neighbors."
        ),
        mistakes=[
            *each_of(LOOKING_SLIPS, count),
            (len(zeros) * len(EIGHT), "That gives eight neighbors even to a zero at an edge."),
        ],
        code=REVEAL,
        board=grid,
        focus=click,
    )
