"""The generators about the cascade."""

from random import Random
from typing import Any, NamedTuple

from minelib import CARDINAL, EIGHT, Board, cascade, place_shuffle
from minelib.grid import Cell, Grid, Shape, all_cells
from minetutor import Question, generator

from ..mistakes.cascade import CLEAR, ZERO, spread
from .choices import Slips, by_rows, each_of, listed, two_of
from .listings import Bug, eight_around, find_the_bug, run, times_run

ABOUT_AROUND = (
    "`around` gives a cell's eight neighbors, or as many as are on the board, in reading order."
)
ABOUT_ROWS = "In the choices, row 2 [0, 1] means the cells (2, 0) and (2, 1)."


class Opening(NamedTuple):
    grid: Grid
    click: Cell  # a zero
    zeros: list[Cell]  # those that the click reaches, in reading order


def random_opening(rng: Random, shape: Shape, mines: int, cells: range, zeros: range) -> Opening:
    """A grid and a click, where the numbers of cells and of zeros revealed are in these ranges."""
    while True:
        grid = Board(shape, place_shuffle(*shape, mines, rng)).numbers()
        clicks = [(r, c) for r, c in all_cells(shape) if grid[r][c] == 0]
        if not clicks:
            clicks = [(0, 0)]  # This grid will be rejected, but it still takes its pick from `rng`.
        click = rng.choice(clicks)
        revealed = cascade(grid, *click)
        reached = [(r, c) for r, c in revealed if grid[r][c] == 0]
        if len(revealed) in cells and len(reached) in zeros:
            return Opening(grid, click, sorted(reached))


SPREAD_SLIPS: Slips = {
    "That never steps diagonally, but a zero clears all eight neighbors.": {"steps": CARDINAL},
    "That leaves the numbers around the zeros hidden.": {"shows": ZERO},
    "That stops at the neighbors of the click, but each zero passes it on.": {"rings": 1},
    "That spreads from a 1 as well, but only a zero passes the click on.": {
        "passes": range(2),
        "shows": CLEAR,
    },
    "That comes back in at the opposite edge.": {"wrap": True, "shows": CLEAR},
}


@generator("cascade", "trace")
def cells_revealed(rng: Random) -> Question | None:
    """Find the cells that a click reveals."""
    grid, click, zeros = random_opening(
        rng, shape=(5, 7), mines=5, cells=range(14, 19), zeros=range(5, 8)
    )

    def revealed(**options: Any) -> str:
        return by_rows(spread(grid, *click, **options))

    return Question(
        "The cells that a click reveals",
        prompt=(
            "This game uses eight neighbors. The player clicks the outlined zero. Which cells are "
            f"revealed? {ABOUT_ROWS}"
        ),
        answer=by_rows(cascade(grid, *click)),
        reason=(
            f"The click reaches the zeros {listed(zeros)}. Those and all their neighbors are "
            "revealed."
        ),
        mistakes=two_of(rng, SPREAD_SLIPS, revealed),
        board=grid,
        focus=click,
    )


REVEAL = """\
def reveal(grid, start):
    seen = {start}
    frontier = [start]
    while frontier:
        r, c = frontier.pop()
        if grid[r][c] == 0:
            for cell in around(grid, (r, c)):
                if cell not in seen:
                    seen.add(cell)
                    frontier.append(cell)
    return seen"""
# The pieces of that listing which a slip may replace.
TEST = "if cell not in seen"
ADD = "append(cell)"


class Frontier(NamedTuple):
    """A way to keep the cells that are waiting."""

    name: str
    take: str  # the call that takes the next cell
    taken: str  # which cell that is


QUEUE = Frontier("queue", "pop(0)", "oldest")
STACK = Frontier("stack", "pop()", "newest")

# With one of these slips, the first few cells cannot settle the question.
FIRST_FEW = 4
LATE_SLIPS: Slips = {
    "That moves a waiting cell to the end when another zero sees it.": {
        "test": "if cell not in seen or cell in frontier and not frontier.remove(cell)"
    },
    "That puts a later zero's neighbors ahead of the cells that are waiting.": {
        "add": "insert(len(frontier) if (r, c) == start else 0, cell)"
    },
}


def printing_listing(take: str) -> str:
    """A version of REVEAL that takes each cell with this call, and prints the cell."""
    code = REVEAL.replace("pop()", f"{take}\n        print((r, c))")
    return code.removesuffix("\n    return seen")


def reversed_around(grid: Grid, cell: Cell) -> list[Cell]:
    return list(reversed(eight_around(grid, cell)))


def order_of_cells(rng: Random, frontier: Frontier, opposite: Frontier) -> Question | None:
    """A question about the order in which cells are taken from this kind of frontier."""
    grid, click, _ = random_opening(
        rng, shape=(4, 5), mines=3, cells=range(8, 10), zeros=range(3, 5)
    )

    def cells_printed(
        take: str = frontier.take, test: str = TEST, add: str = ADD, reverse: bool = False
    ) -> list[Cell]:
        code = printing_listing(take).replace(TEST, test).replace(ADD, add)
        around = reversed_around if reverse else eight_around
        printed: list[Cell] = []
        run(code, f"reveal(grid, {click})", grid=grid, around=around, print=printed.append)
        return printed

    def order(**options: Any) -> str:
        return " ".join(str(cell) for cell in cells_printed(**options))

    early_slips: Slips = {
        f"That takes cells from the wrong end, as a {opposite.name} does.": {"take": opposite.take},
        "That adds each zero's neighbors in reverse order.": {"reverse": True},
    }
    early = rng.choice(list(early_slips))
    late = rng.choice(list(LATE_SLIPS))
    with_late_slip = cells_printed(**LATE_SLIPS[late])
    if with_late_slip[:FIRST_FEW] != cells_printed()[:FIRST_FEW]:
        return None
    slips = {early: early_slips[early], late: LATE_SLIPS[late]}
    return Question(
        f"The order from a {frontier.name}",
        prompt=(
            f"`start` is the outlined zero. {ABOUT_AROUND} In what order are the cells printed?"
        ),
        answer=order(),
        reason=(
            f"`{frontier.take}` takes the {frontier.taken} cell. The click adds "
            f"{listed(eight_around(grid, click))}, in that order, and each later zero adds its "
            "unseen neighbors at the end."
        ),
        mistakes=two_of(rng, slips, order),
        code=printing_listing(frontier.take),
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


RECURSIVE = """\
def reveal(grid, cell, seen):
    seen.add(cell)
    row, col = cell
    if grid[row][col] == 0:
        for other in around(grid, cell):
            if other not in seen:
                reveal(grid, other, seen)
    return seen"""
BUGS = [
    Bug("grid[row][col] == 0", "grid[row][col] <= 1", "spreads from a 1 as well as from a zero"),
    Bug(
        "in around(grid, cell):",
        "in around(grid, cell)[:3]:",
        "looks at only the first three neighbors",
    ),
    Bug("other not in seen:", "other not in seen and other[0] >= row:", "never steps up a row"),
    Bug("reveal(grid, other, seen)", "seen.add(other)", "never passes the click on"),
    Bug(
        "reveal(grid, other, seen)",
        "return reveal(grid, other, seen)",
        "stops after its first new neighbor",
    ),
]


@generator("cascade", "find the bug")
def cascade_bug(rng: Random) -> Question | None:
    """Find the bug in a recursive cascade."""
    grid, click, _ = random_opening(
        rng, shape=(4, 5), mines=3, cells=range(9, 13), zeros=range(3, 6)
    )
    call = f"reveal(grid, {click}, set())"

    def result_of(code: str) -> str | None:
        cells = run(code, call, grid=grid)
        if not 3 <= len(cells) <= 14:
            return None
        return by_rows(cells)

    title = "A bug in the cascade"
    prompt = (
        f"`{call}` should return the cells that this click reveals. {ABOUT_AROUND} {ABOUT_ROWS}"
    )
    return find_the_bug(rng, title, prompt, RECURSIVE, BUGS, result_of, board=grid, focus=click)


LOOKING_SLIPS: Slips = {
    "That counts only the new cells, but line 8 also runs for one that has been seen.": {"line": 9},
    "That counts each revealed cell once, but a cell is looked at by every zero beside it.": {
        "line": 5
    },
    "That looks only around the click.": {"code": REVEAL.replace("while", "if")},
}


@generator("cascade", "cost")
def looks(rng: Random) -> Question | None:
    """Count how many times a cascade looks at a neighbor."""
    grid, click, zeros = random_opening(
        rng, shape=(6, 8), mines=8, cells=range(12, 24), zeros=range(4, 8)
    )

    def count(line: int = 8, code: str = REVEAL) -> int:
        return times_run(code, line, f"reveal(grid, {click})", grid=grid)

    answer = count()
    if not 28 <= answer <= 40:
        return None
    neighbor_counts = [len(eight_around(grid, zero)) for zero in zeros]
    return Question(
        "The work of a cascade",
        prompt=(
            f"`start` is the outlined zero. {ABOUT_AROUND} How many times is the condition on line "
            "8 tested?"
        ),
        answer=answer,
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
