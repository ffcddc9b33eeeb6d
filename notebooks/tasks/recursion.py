"""The exercises of lesson 04b, Recursion."""

from collections.abc import Iterable
from functools import partial

from minelib.grid import EIGHT, MINE, Cell, Grid, neighbors
from minetutor.checking import cases
from minetutor.checking.exercise import Exercise
from minetutor.checking.kinds import Scaffold
from minetutor.checking.misses import BrokenRule, Miss
from minetutor.checking.trials import Args

from . import large_boards
from .checks.large_cases import LargeBoardExercise, LargeScaffold
from .mistakes.cascade import MISTAKES
from .rules import cascade_rules, neighbors_holding


# The lesson's own helper, which the model answers call. It is not `minelib.grid.around`.
def around(grid: Grid, cell: Cell) -> list[Cell]:
    return neighbors(cell, (len(grid), len(grid[0])))


# possible_boards: two choices for each cell


def possible_boards(cells: int) -> int:
    if cells == 1:
        return 2
    smaller = possible_boards(cells - 1)
    return 2 * smaller


def possible_boards_rules(miss: Miss, cells: int) -> BrokenRule:
    """Say what the base case gives, or how this case follows from the one below."""
    if cells == 1:
        return "wrong_base_case", "One cell is a mine or clear, which makes 2 boards"
    return "miscounted", (
        f"With one cell fewer there are {miss.wanted // 2} boards, and one more cell doubles that"
    )


Scaffold(
    "possible_boards",
    possible_boards,
    cases=[*range(1, 12)],
    rules=possible_boards_rules,
    hints=[
        "As in `blocks`, there is a base case, a smaller problem, and a way to use its answer.",
        "The smaller problem has one cell fewer. How do you get from its answer to this one?",
        "The base case returns 2. Otherwise ask about `cells - 1`, and double the answer.",
    ],
    reasoning=(
        "Each call has one cell fewer than the last, so the base case is sure to be reached. On "
        "the way back, each waiting call doubles the answer."
    ),
)


# recursive_reveal: the cascade by recursion


def recursive_reveal(grid: Grid, row: int, col: int) -> set[Cell]:
    seen: set[Cell] = set()
    visit(grid, (row, col), seen)
    return seen


def visit(grid: Grid, cell: Cell, seen: set[Cell]) -> None:
    seen.add(cell)
    row, col = cell
    if grid[row][col] == 0:
        for neighbor in around(grid, cell):
            if neighbor not in seen:
                visit(grid, neighbor, seen)


LargeScaffold(
    "recursive_reveal",
    recursive_reveal,
    cases=cases.clicks,
    large_cases=large_boards.clicks,
    rules=partial(cascade_rules, EIGHT),
    mistakes=MISTAKES,
    hints=[
        "Hold it beside `soak`. Which cells pass a click on, and what are their neighbors?",
        "`around(grid, cell)` gives only cells that exist, so the last test is just about `seen`.",
        (
            "Remember `cell`, spread only from a 0, and call `visit(grid, neighbor, seen)` for "
            "each neighbor that is `not in seen`."
        ),
    ],
    reasoning=(
        "A cell goes into `seen` before its neighbors are visited, so they cannot come back to it. "
        "Each cell is visited once, and a board has only so many cells, so it must end."
    ),
)


# deepest: the most calls that the recursive cascade has in its pile


def deepest(grid: Grid, row: int, col: int) -> int:
    depths: list[int] = []
    descend(grid, (row, col), set(), 1, depths)
    return max(depths)


def descend(grid: Grid, cell: Cell, seen: set[Cell], depth: int, depths: list[int]) -> None:
    depths.append(depth)
    seen.add(cell)
    row, col = cell
    if grid[row][col] == 0:
        for neighbor in around(grid, cell):
            if neighbor not in seen:
                descend(grid, neighbor, seen, depth + 1, depths)


def deepest_rules(miss: Miss, grid: Grid, row: int, col: int) -> BrokenRule:
    """Say how deep the calls go."""
    if miss.wanted == 1:
        return "miscounted", "This click makes no other call, so the greatest depth is 1"
    return "miscounted", f"Each call is one deeper than its caller, and they get to {miss.wanted}"


def never_deeper(grid: Grid, row: int, col: int) -> int:
    """Every call has the same depth. What should a call hand on to its neighbor's?"""
    return 1


def counts_the_calls(grid: Grid, row: int, col: int) -> int:
    """It counts every call. But many calls can have the same depth, and we want the greatest."""
    return len(recursive_reveal(grid, row, col))


LargeScaffold(
    "deepest",
    deepest,
    cases=cases.clicks,
    large_cases=large_boards.clicks,
    rules=deepest_rules,
    mistakes=[never_deeper, counts_the_calls],
    hints=[
        "A neighbor's call goes on top of the one that makes it. How deep is it?",
        "When `descend` has finished, `depths` has a number for every call. Which do we want?",
        "Hand on `depth + 1`, and return `max(depths)`.",
    ],
    reasoning=(
        "Each call has its own `depth`, so when a call ends, its caller carries on at the depth "
        "that it had. The list, like `seen`, is shared by them all."
    ),
)


# mine_cluster: the mines that are connected to one


def mine_cluster(grid: Grid, row: int, col: int) -> set[Cell]:
    found: set[Cell] = set()
    gather(grid, (row, col), found)
    return found


def gather(grid: Grid, cell: Cell, found: set[Cell]) -> None:
    found.add(cell)
    for r, c in around(grid, cell):
        if grid[r][c] == 9 and (r, c) not in found:
            gather(grid, (r, c), found)


def from_first_and_last_mine(grids: Iterable[Args]) -> list[Args]:
    """(grid, row, col), for the first and the last mine of each of these cases (grid,)."""
    found = []
    for (grid,) in grids:
        mines = sorted(cases.mines_in(grid))
        for row, col in sorted({*mines[:1], *mines[-1:]}):
            found.append((grid, row, col))
    return found


def mine_cluster_rules(miss: Miss, grid: Grid, row: int, col: int) -> BrokenRule:
    """Say why a cell belongs to the cluster, or why it does not."""
    cell = miss.place
    if cell == (row, col):
        return "stops_short", f"The mine that it starts from, {cell}, always belongs"
    if cell not in cases.holding(grid, MINE):
        return "spreads_too_far", f"{cell} is not a mine, so it does not belong"
    if not miss.wanted:
        return "spreads_too_far", f"No chain of neighboring mines leads to {cell}"
    beside = neighbors_holding(grid, cell, EIGHT, MINE) & miss.result
    if not beside:
        return None
    return "stops_short", f"{cell} is a mine beside the mine at {min(beside)}, so it belongs too"


LargeBoardExercise(
    "mine_cluster",
    mine_cluster,
    cases=lambda seed=0: from_first_and_last_mine(cases.grids(seed)),
    large_cases=lambda: from_first_and_last_mine(large_boards.grids()),
    rules=mine_cluster_rules,
    hints=[
        "It has two parts, as `recursive_reveal` has. One makes the set, and one calls itself.",
        "A cascade takes in the numbers at its edge. Here, test a neighbor *before* going to it.",
        "Add the cell to the set. Then call the helper for each neighbor that is a 9 and is new.",
    ],
    reasoning=(
        "The test has moved. A cascade goes to every neighbor of a zero and then asks whether to "
        "go on, but this asks first, so no clear cell ever gets a call."
    ),
)


# ways_to_place: how many layouts there are


def ways_to_place(cells: int, mines: int) -> int:
    if mines == 0 or mines == cells:
        return 1
    if_mine = ways_to_place(cells - 1, mines - 1)
    if_clear = ways_to_place(cells - 1, mines)
    return if_mine + if_clear


def ways_to_place_rules(miss: Miss, cells: int, mines: int) -> BrokenRule:
    """Say that there is only one way, or else how many there are for each kind of first cell."""
    if mines in (0, cells):
        return "wrong_base_case", "With no mines, or nothing but mines, there is just 1 layout"
    if_mine = ways_to_place(cells - 1, mines - 1)
    if_clear = ways_to_place(cells - 1, mines)
    return "miscounted", (
        f"The first cell is a mine in {if_mine} of the layouts and clear in {if_clear}, "
        f"which makes {miss.wanted}"
    )


Exercise(
    "ways_to_place",
    ways_to_place,
    cases=[(cells, mines) for cells in range(11) for mines in range(cells + 1)],
    rules=ways_to_place_rules,
    hints=[
        "There are two base cases: no mines to place, and as many mines as cells.",
        "If the first cell is a mine, what is left to do? And if it is clear?",
        "Add `ways_to_place(cells - 1, mines - 1)` and `ways_to_place(cells - 1, mines)`.",
    ],
    reasoning=(
        "Every layout is of just one of the two kinds, so their numbers add up. The pile is never "
        "taller than the number of cells, but the calls are many, so keep to small boards."
    ),
)
