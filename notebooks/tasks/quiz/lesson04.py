"""The cascade."""

from random import Random

from minelib import CARDINAL, EIGHT, Board, cascade, place_shuffle
from minelib.grid import Cell, Grid, all_cells
from minetutor import Question, generator

from ..mistakes.cascade import CLEAR, ZERO, spread
from . import (
    Bug,
    Slips,
    by_rows,
    each_of,
    eight_around,
    find_the_bug,
    listed,
    run,
    times_run,
    two_of,
)

AROUND = "`around` gives a cell's eight neighbors, or as many as are on the board, in reading order."
ROWS = "In the choices, row 2 [0, 1] means the cells (2, 0) and (2, 1)."


def opening(rng: Random, rows: int, cols: int, mines: int, sizes: range, zeros: range) -> tuple[Grid, Cell, list[Cell]]:
    """A grid, a zero to click and the zeros that it reaches, where it reveals so many cells and so many zeros."""
    while True:
        grid = Board((rows, cols), place_shuffle(rows, cols, mines, rng)).numbers()
        row, col = click = rng.choice([(r, c) for r, c in all_cells((rows, cols)) if grid[r][c] == 0] or [(0, 0)])
        revealed = cascade(grid, row, col)
        if len(revealed) in sizes and len(reached := [(r, c) for r, c in revealed if grid[r][c] == 0]) in zeros:
            return grid, click, reached


@generator("cascade", "trace")
def cells_revealed(rng: Random) -> Question | None:
    grid, click, zeros = opening(rng, 5, 7, 5, sizes=range(14, 19), zeros=range(5, 8))
    slips: Slips = {
        "That never steps diagonally, but a zero clears all eight neighbors.": {"steps": CARDINAL},
        "That leaves the numbers around the zeros hidden.": {"shows": ZERO},
        "That stops at the neighbors of the click, but each zero passes it on.": {"rings": 1},
        "That spreads from a 1 as well, but only a zero passes the click on.": {"passes": range(2), "shows": CLEAR},
        "That comes back in at the opposite edge.": {"wrap": True, "shows": CLEAR},
    }
    return Question(
        "The cells that a click reveals",
        f"This game uses eight neighbors. The player clicks the outlined zero. Which cells are revealed? {ROWS}",
        by_rows(cascade(grid, *click)),
        f"The click reaches the zeros {listed(sorted(zeros))}. Those and all their neighbors are revealed.",
        mistakes=two_of(rng, slips, lambda **options: by_rows(spread(grid, *click, **options))),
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


def in_order(rng: Random, name: str, take: str, other: str) -> Question | None:
    grid, click, _ = opening(rng, 4, 5, 3, sizes=range(8, 10), zeros=range(3, 5))
    code = REVEAL.replace("pop()", f"{take}\n        print((r, c))").removesuffix("\n    return seen")

    def order(end: str = take, turn: int = 1, test: str = "if cell not in seen", add: str = "append(cell)") -> str:
        def beside(grid: Grid, cell: Cell) -> list[Cell]:
            return eight_around(grid, cell)[::turn]

        printed: list[Cell] = []
        version = code.replace(take, end).replace("if cell not in seen", test).replace("append(cell)", add)
        run(version, "reveal(grid, start)", grid=grid, start=click, around=beside, print=printed.append)
        return " ".join(map(str, printed))

    early: Slips = {
        f"That takes cells from the wrong end, as a {'stack' if name == 'queue' else 'queue'} does.": {"end": other},
        "That adds each zero's neighbors in reverse order.": {"turn": -1},
    }
    late: Slips = {  # With one of these, the first few cells cannot settle the question.
        "That moves a waiting cell to the end when another zero sees it.": {
            "test": "if cell not in seen or cell in frontier and not frontier.remove(cell)"
        },
        "That puts a later zero's neighbors ahead of the cells that are waiting.": {
            "add": "insert(len(frontier) if (r, c) == start else 0, cell)"
        },
    }
    slips = dict(rng.choice(list(each.items())) for each in (early, late))
    if order(**[*slips.values()][1]).split(")")[:4] != order().split(")")[:4]:
        return None
    taken = "oldest" if name == "queue" else "newest"
    return Question(
        f"The order from a {name}",
        f"`start` is the outlined zero. {AROUND} In what order are the cells printed?",
        order(),
        f"`{take}` takes the {taken} cell. The click adds {listed(eight_around(grid, click))}, in that order, and "
        "each later zero adds its unseen neighbors at the end.",
        mistakes=two_of(rng, slips, order),
        code=code,
        board=grid,
        focus=click,
    )


@generator("cascade", "trace")
def queue_order(rng: Random) -> Question | None:
    return in_order(rng, "queue", "pop(0)", "pop()")


@generator("cascade", "trace")
def stack_order(rng: Random) -> Question | None:
    return in_order(rng, "stack", "pop()", "pop(0)")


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
    Bug("in around(grid, cell):", "in around(grid, cell)[:3]:", "looks at only the first three neighbors"),
    Bug("other not in seen:", "other not in seen and other[0] >= row:", "never steps up a row"),
    Bug("reveal(grid, other, seen)", "seen.add(other)", "never passes the click on"),
    Bug("reveal(grid, other, seen)", "return reveal(grid, other, seen)", "stops after its first new neighbor"),
]


@generator("cascade", "find the bug")
def cascade_bug(rng: Random) -> Question | None:
    grid, click, _ = opening(rng, 4, 5, 3, sizes=range(9, 13), zeros=range(3, 6))

    def result(code: str) -> str | None:
        cells = run(code, f"reveal(grid, {click}, set())", grid=grid)
        return by_rows(cells) if 3 <= len(cells) <= 14 else None

    prompt = f"`reveal(grid, {click}, set())` should return the cells that this click reveals. {AROUND} {ROWS}"
    return find_the_bug(rng, "A bug in the cascade", prompt, RECURSIVE, BUGS, result, board=grid, focus=click)


@generator("cascade", "cost")
def looks(rng: Random) -> Question | None:
    grid, click, zeros = opening(rng, 6, 8, 8, sizes=range(12, 24), zeros=range(4, 8))

    def count(line: int = 8, code: str = REVEAL) -> int:
        return times_run(code, line, "reveal(grid, start)", grid=grid, start=click)

    if not 28 <= count() <= 40:
        return None
    slips: Slips = {
        "That counts only the new cells, but line 8 also runs for one that has been seen.": {"line": 9},
        "That counts each revealed cell once, but a cell is looked at by every zero beside it.": {"line": 5},
        "That looks only around the click.": {"code": REVEAL.replace("while", "if")},
    }
    return Question(
        "The work of a cascade",
        f"`start` is the outlined zero. {AROUND} How many times is the condition on line 8 tested?",
        count(),
        f"It runs once for each neighbor of each zero that is reached. The zeros {listed(sorted(zeros))} have "
        f"{listed(len(eight_around(grid, zero)) for zero in sorted(zeros))} neighbors.",
        mistakes=[
            *each_of(slips, count),
            (len(zeros) * len(EIGHT), "That gives eight neighbors even to a zero at an edge."),
        ],
        code=REVEAL,
        board=grid,
        focus=click,
    )
