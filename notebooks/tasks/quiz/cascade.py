"""The generators about the cascade, which lessons 04 and 04b teach."""

from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple

from minelib import CARDINAL, EIGHT, Board, cascade, place_shuffle
from minelib.grid import Cell, Grid, Shape, all_cells
from minetutor import Question, generator

from ..mistakes.cascade import CLEAR, ZERO, spread
from .choices import Slips, by_rows, each_of, listed, two_of
from .cues import without_cues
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
        untried = [(r, c) for r, c in all_cells(shape) if grid[r][c] == 0]
        rng.shuffle(untried)
        while untried:
            click = untried[0]
            revealed = cascade(grid, *click)
            reached = [(r, c) for r, c in revealed if grid[r][c] == 0]
            if len(revealed) in cells and len(reached) in zeros:
                return Opening(grid, click, sorted(reached))
            untried = [cell for cell in untried if cell not in reached]


SPREAD_SLIPS: Slips = {
    "That never steps diagonally, but a zero clears all eight neighbors.": {"steps": CARDINAL},
    "That leaves the numbers around the zeros hidden.": {"shows": ZERO},
    "That stops at the neighbors of the click, but each zero passes it on.": {"rings": 1},
    "That spreads from a 1 as well, but only a zero passes the click on.": {
        "passes": range(2),
        "shows": CLEAR,
    },
}


def slips_at_cells(rng: Random, opening: Opening) -> Slips:
    """Slips at single cells. Each gives what could be an opening on another board."""
    grid, click, zeros = opening
    revealed = sorted(set(cascade(grid, *click)) - {click})
    rng.shuffle(revealed)
    slips: Slips = {}
    for cell in revealed:  # The last cell for each reply is the one that is kept.
        where = position_of(cell, click)
        if cell in zeros:
            reply = f"That stops at a zero {where} the click, but every zero passes it on."
            slips[reply] = {"misread": {cell: 1}}
        elif grid[cell[0]][cell[1]] == 1:
            reply = f"That spreads from a 1 {where} the click, but a number passes nothing on."
            slips[reply] = {"misread": {cell: 0}}
    return slips


def position_of(cell: Cell, click: Cell) -> str:
    if cell[0] == click[0]:
        return "level with"
    return "above" if cell[0] < click[0] else "below"


@generator("cascade", "trace")
@without_cues
def cells_revealed(rng: Random) -> Question | None:
    """Find the cells that a click reveals."""
    opening = random_opening(rng, shape=(5, 7), mines=5, cells=range(12, 21), zeros=range(4, 8))
    grid, click, zeros = opening

    def revealed(misread: Mapping[Cell, int] = {}, **options: Any) -> str:
        as_read = [list(row) for row in grid]
        for (row, col), number in misread.items():
            as_read[row][col] = number
        return by_rows(spread(as_read, *click, **options))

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
        mistakes=two_of(rng, SPREAD_SLIPS | slips_at_cells(rng, opening), revealed),
        board=grid,
        focus=click,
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
# The pieces of that listing which a slip may replace.
TEST = "if neighbor not in seen"
ADD = "append(neighbor)"


class Frontier(NamedTuple):
    """A way to keep the cells that are waiting."""

    name: str
    take: str  # the call that takes the next cell
    taken: str  # which cell that is


QUEUE = Frontier("queue", "pop(0)", "oldest")
STACK = Frontier("stack", "pop()", "newest")


class Scan(NamedTuple):
    """An order in which `around` may give the neighbors.

    It varies, since the answer to a queue that always took reading order would look sorted.
    """

    by_rows: bool
    down: int  # 1 from the top, or -1 from the bottom
    across: int  # 1 from the left, or -1 from the right

    def around(self, grid: Grid, cell: Cell) -> list[Cell]:
        return sorted(eight_around(grid, cell), key=self.place_of)

    def place_of(self, cell: Cell) -> tuple[int, int]:
        row = cell[0] * self.down
        col = cell[1] * self.across
        return (row, col) if self.by_rows else (col, row)

    def __str__(self) -> str:
        top = "top" if self.down == 1 else "bottom"
        left = "left" if self.across == 1 else "right"
        if self.by_rows:
            return f"row by row from the {top}, and each row from the {left}"
        return f"column by column from the {left}, and each column from the {top}"


def scanning_slips(scan: Scan) -> Slips:
    upside_down = scan._replace(down=-scan.down)
    mirrored = scan._replace(across=-scan.across)
    return {
        "That adds each zero's neighbors in reverse order.": {
            "scan": upside_down._replace(across=-scan.across)
        },
        "That mixes up top and bottom in the order of the neighbors.": {"scan": upside_down},
        "That mixes up left and right in the order of the neighbors.": {"scan": mirrored},
    }


# With one of these slips, the first few cells cannot settle the question.
FIRST_FEW = 3
LATE_SLIPS: Slips = {
    "That moves a waiting cell to the end when another zero sees it.": {
        "test": f"{TEST} or neighbor in frontier and not frontier.remove(neighbor)"
    },
    "That puts a later zero's neighbors at the front of the list.": {
        "add": "insert(len(frontier) if (r, c) == (row, col) else 0, neighbor)"
    },
}


def printing_listing(take: str) -> str:
    """A version of REVEAL that takes each cell with this call, and prints the cell."""
    code = REVEAL.replace("pop()", f"{take}\n        print((r, c))")
    return code.removesuffix("\n    return seen")


def order_of_cells(rng: Random, frontier: Frontier, opposite: Frontier) -> Question | None:
    """A question about the order in which cells are taken from this kind of frontier."""
    grid, click, _ = random_opening(
        rng, shape=(4, 5), mines=3, cells=range(8, 10), zeros=range(3, 5)
    )
    scan = Scan(rng.choice([True, False]), rng.choice([1, -1]), rng.choice([1, -1]))

    def cells_printed(
        take: str = frontier.take, scan: Scan = scan, test: str = TEST, add: str = ADD
    ) -> list[Cell]:
        code = printing_listing(take).replace(TEST, test).replace(ADD, add)
        printed: list[Cell] = []
        reveal = run(code, "reveal", around=scan.around, print=printed.append)
        reveal(grid, *click)
        return printed

    def order(**options: Any) -> str:
        return " ".join(str(cell) for cell in cells_printed(**options))

    early_slips: Slips = {
        f"That takes cells from the wrong end, as a {opposite.name} does.": {"take": opposite.take},
        **scanning_slips(scan),
    }
    early = rng.choice(list(early_slips))
    late = rng.choice(list(LATE_SLIPS))
    for options in {}, early_slips[early]:
        with_late_slip = cells_printed(**options, **LATE_SLIPS[late])
        if with_late_slip[:FIRST_FEW] != cells_printed(**options)[:FIRST_FEW]:
            return None
    slips = {early: early_slips[early], late: LATE_SLIPS[late]}
    return Question(
        f"The order from a {frontier.name}",
        prompt=(
            "`(row, col)` is the outlined zero. `around` gives a cell's eight neighbors, or as "
            f"many as are on the board. Here it lists them {scan}. In what order are the cells "
            "printed?"
        ),
        answer=order(),
        reason=(
            f"`{frontier.take}` takes the {frontier.taken} cell. The click adds "
            f"{listed(scan.around(grid, click))}, in that order, and each later zero adds its "
            "unseen neighbors at the end."
        ),
        mistakes=two_of(rng, slips, order),
        code=printing_listing(frontier.take),
        board=grid,
        focus=click,
    )


@generator("cascade", "trace")
@without_cues
def queue_order(rng: Random) -> Question | None:
    """Follow a cascade that keeps a queue."""
    return order_of_cells(rng, QUEUE, opposite=STACK)


@generator("cascade", "trace")
@without_cues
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
    grid, click, _ = random_opening(
        rng, shape=(4, 5), mines=3, cells=range(9, 13), zeros=range(3, 6)
    )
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
    grid, click, zeros = random_opening(
        rng, shape=(6, 8), mines=7, cells=range(9, 32), zeros=range(5, 12)
    )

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
