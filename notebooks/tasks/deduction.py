"""The exercises of lesson 07, Deduction."""

from collections.abc import Iterable, Iterator
from itertools import combinations, product
from random import Random
from typing import NamedTuple

from minelib.board import Board
from minelib.grid import EIGHT, MINE, Cell, Grid, all_cells, around, neighbors, shape_of
from minetutor.checking import cases
from minetutor.checking.exercise import Exercise
from minetutor.checking.misses import BrokenRule, Miss
from minetutor.checking.trials import Args
from mineview.wording import some

from . import large_boards
from .checks.large_cases import LargeBoardExercise
from .large_boards import EXPERT_SHAPE, TWINS
from .rules import describe_cells, neighbors_holding

Cells = set[Cell]
View = list[list[int | None]]

SHARES_REVEALED = (0.5, 0.9)  # of the clear cells, in a game in progress
SMALL_BOARD = 12  # cells, which is few enough to try every layout
MOST_MINES_LISTED = 6  # in all the layouts of a sentence


# The lesson's own helpers, which the model answers call


def hidden_in(view: Grid) -> Cells:
    hidden = set()
    for row in range(len(view)):
        for col in range(len(view[0])):
            if view[row][col] is None:
                hidden.add((row, col))
    return hidden


# A pair (cells, need) for each number that has hidden neighbors.
def clues(view: Grid) -> list[tuple[Cells, int]]:
    shape = (len(view), len(view[0]))
    hidden = hidden_in(view)
    found = []
    for row in range(len(view)):
        for col in range(len(view[0])):
            if (row, col) not in hidden:
                cells = hidden & set(neighbors((row, col), shape))
                if cells:
                    found.append((cells, view[row][col]))
    return found


# Every way to put this many mines on these cells that fits the view.
def fitting(view: Grid, cells: Cells, mines: int) -> list[Cells]:
    ways = [set(way) for way in combinations(sorted(cells), mines)]
    for near, need in clues(view):
        ways = [way for way in ways if len(way & near) == need]
    return ways


# Views and their clues, which the bot league's exercises use too


class GameInProgress(NamedTuple):
    """What the player sees, and where the mines really are."""

    view: View
    mines: Cells


class Clue(NamedTuple):
    """A revealed cell, which says how many of its hidden neighbors are mines."""

    cell: Cell
    number: int
    hidden: Cells


def clues_in(view: Grid) -> list[Clue]:
    """The clue of each revealed cell, in reading order."""
    found = []
    for row, col in sorted(cases.holding(view, *range(MINE))):
        hidden = neighbors_holding(view, (row, col), EIGHT, None)
        found.append(Clue((row, col), view[row][col], hidden))
    return found


def view_of(grid: Grid, hidden: Cells) -> View:
    """A view of a grid in which these cells and the mines are hidden."""
    view: View = [list(line) for line in grid]
    for row, col in hidden | cases.mines_in(grid):
        view[row][col] = None
    return view


def random_view(grid: Grid, share: float, rng: Random) -> View:
    """A view of a grid in which about this share of the clear cells is revealed."""
    clear = sorted(cases.holding(grid, *range(MINE)))
    hidden = {cell for cell in clear if rng.random() >= share}
    return view_of(grid, hidden)


def games_in_progress(seed: int = 0) -> Iterator[GameInProgress]:
    """Two games on each of the standard grids: one half played, and one nearly over."""
    rng = Random(seed)
    for (grid,) in cases.grids(seed):
        for share in SHARES_REVEALED:
            yield GameInProgress(random_view(grid, share, rng), cases.mines_in(grid))


def games_with_clues(seed: int = 0) -> Iterator[GameInProgress]:
    """The games in progress that have both a hidden cell and a revealed one."""
    for game in games_in_progress(seed):
        rows, cols = shape_of(game.view)
        if 0 < len(hidden_in(game.view)) < rows * cols:
            yield game


def large_games() -> Iterator[GameInProgress]:
    """Games that are nearly over, with the twins, random cells or the far corner left to clear."""
    for board in large_boards.two_digit_board(), large_boards.pockets_board():
        yield GameInProgress(view_of(board.numbers(), set(TWINS)), set(board.mines))
    rng = Random(0)
    for board in large_boards.tall_board(), large_boards.expert_board():
        view = random_view(board.numbers(), max(SHARES_REVEALED), rng)
        yield GameInProgress(view, set(board.mines))
    yield corner_game()


def corner_game() -> GameInProgress:
    """A game on an expert's board, whose one mine and last hidden cells are in the far corner."""
    mines = {(14, 28)}
    grid = Board(EXPERT_SHAPE, mines).numbers()
    return GameInProgress(view_of(grid, {(15, 28), (15, 29)}), mines)


def ring_games() -> Iterator[GameInProgress]:
    """A game in which only the middle cell is revealed, for each number that it can have."""
    for board in cases.rings():
        yield GameInProgress(view_of(board.numbers(), set(cases.RING)), set(board.mines))


def views(seed: int = 0) -> list[Args]:
    """(view,): each game in progress, and each number beside just its mines."""
    random_views = [game.view for game in games_in_progress(seed)]
    ring_views = [view_of(board.numbers(), set()) for board in cases.rings()]
    return cases.smallest_first((view,) for view in random_views + ring_views)


def large_views() -> list[Args]:
    """(view,), for each large game."""
    return [(game.view,) for game in large_games()]


# sure_mines: the mines that one clue alone proves


def sure_mines(view: Grid) -> Cells:
    mines: Cells = set()
    for cells, need in clues(view):
        if len(cells) == need:
            mines = mines | cells
    return mines


def sure_mines_rules(miss: Miss, view: Grid) -> BrokenRule:
    """Say which clue proves that the cell is a mine, or else why none does."""
    cell = miss.place
    for clue in clues_in(view):
        if cell in clue.hidden and len(clue.hidden) == clue.number:
            return "mine_missed", (
                f"The {clue.number} at {clue.cell} has just "
                f"{some(clue.number, 'hidden neighbor')}, so {cell} is a mine"
            )
    if cell not in hidden_in(view):
        return "not_hidden", f"{cell} is not a hidden cell, so it is no mine"
    return "not_proved", (
        f"No number beside {cell} equals its count of hidden neighbors, so it is no sure mine"
    )


LargeBoardExercise(
    "sure_mines",
    sure_mines,
    cases=views,
    large_cases=large_views,
    rules=sure_mines_rules,
    hints=[
        "Take the numbers one at a time. When does a number leave no choice?",
        "`clues(view)` gives each number's hidden neighbors and the number itself.",
        (
            "For each `cells, need` in `clues(view)`: if `len(cells) == need`, "
            "add all of `cells` to your set."
        ),
    ],
    reasoning=(
        "It needs no flags, and it finds only the mines that take a single step of reasoning. A "
        "mine that two clues prove is in the set only once."
    ),
)


# subset_safe: the cells that two clues prove safe. Here a clue is the lesson's pair (cells, need).


def subset_safe(small: tuple[Cells, int], big: tuple[Cells, int]) -> Cells:
    small_cells, small_need = small
    big_cells, big_need = big
    if small_cells <= big_cells and small_need == big_need:
        return big_cells - small_cells
    return set()


def subset_safe_cases() -> Iterator[Args]:
    """(small, big): two clues that are both true of some layout, first about one row of four."""
    row = list(all_cells((1, 4)))
    groups: list[Cells] = []
    for size in (1, 2, 3, 4):
        groups += [set(cells) for cells in combinations(row, size)]

    layouts = [{(0, 0)}, {(0, 1), (0, 3)}]
    for small_cells, big_cells, mines in product(groups, groups, layouts):
        small_need = len(small_cells & mines)
        big_need = len(big_cells & mines)
        yield (small_cells, small_need), (big_cells, big_need)

    for twin, other_twin in TWINS, TWINS[::-1]:
        yield ({twin}, 1), ({other_twin, (11, 11), (1, 1)}, 1)
    ring = around((11, 11), EXPERT_SHAPE, EIGHT)
    for need in range(len(ring)):
        all_but_last = (set(ring[:-1]), need)
        yield all_but_last, (set(ring), need)
        yield all_but_last, (set(ring), need + 1)


def subset_safe_rules(miss: Miss, small: tuple[Cells, int], big: tuple[Cells, int]) -> BrokenRule:
    """Say why the two clues prove nothing, or else which cells they prove safe."""
    cell = miss.place
    small_cells, small_need = small
    big_cells, big_need = big

    outside = small_cells - big_cells
    if outside:
        return "not_a_subset", (
            f"The first clue has {min(outside)} and the second does not, "
            f"so {cell} is not proved safe"
        )
    if small_need != big_need:
        return "needs_ignored", (
            f"One clue needs {small_need} and the other {big_need}, so {cell} is not proved safe"
        )
    if miss.wanted:
        return "safe_missed", (
            f"The first clue's cells hold all the mines that the second needs, so {cell} is safe"
        )
    return "wrong_cells", (
        f"Only the second clue's cells that are outside the first are safe, and {cell} is not one"
    )


Exercise(
    "subset_safe",
    subset_safe,
    cases=subset_safe_cases,
    rules=subset_safe_rules,
    hints=[
        "Unpack each clue first: `small_cells, small_need = small`.",
        "Two things must hold: one about the cells, and one about the needs.",
        (
            "If `small_cells <= big_cells` and the needs are equal, "
            "the safe cells are those only in the big clue."
        ),
    ],
    reasoning=(
        "The small clue's mines all lie inside the big clue. "
        "If that is as many as the big clue needs, it has none left for its other cells."
    ),
)


# fits: whether a layout agrees with every clue


def fits(view: Grid, layout: Cells) -> bool:
    for cells, need in clues(view):
        if len(cells & layout) != need:
            return False
    return True


def layouts_to_try(games: Iterable[GameInProgress]) -> Iterator[Args]:
    """(view, layout): the true layout, and that with its first or last hidden cell changed."""
    for view, mines in games:
        hidden = hidden_in(view)
        for changed in ([], [min(hidden)], [max(hidden)]):
            yield view, mines.symmetric_difference(changed)


def fits_cases(seed: int = 0) -> list[Args]:
    """(view, layout), for games with clues. Some have each number, and some have none at all."""
    with_clues = layouts_to_try([*games_with_clues(seed), *ring_games()])
    mine_moved = ([[None, 1, 0, None]], {(0, 3)})
    nothing_hidden: Args = ([[0, 0], [0, 0]], set())
    nothing_revealed = ([[None, None], [None, None]], {(0, 1)})
    return cases.smallest_first([*with_clues, mine_moved, nothing_hidden, nothing_revealed])


def fits_rules(miss: Miss, view: Grid, layout: Cells) -> BrokenRule:
    """Say which clue the layout goes against, or else that it agrees with them all."""
    for clue in clues_in(view):
        mines = clue.hidden & layout
        if len(mines) != clue.number:
            return "clue_missed", (
                f"The {clue.number} at {clue.cell} would be beside "
                f"{describe_cells(mines, 'mine')}, so the layout does not fit"
            )
    return "fit_refused", (
        "Each number has just as many of the layout's mines around it as it says, "
        "so the layout fits"
    )


def zeros_ignored(view: Grid, layout: Cells) -> bool:
    """It lets a mine sit beside a 0, but a 0 is a clue too.
    How does your test tell a 0 from a hidden cell?
    """
    zeros_hidden = [[number or None for number in row] for row in view]
    return fits(zeros_hidden, layout)


LargeBoardExercise(
    "fits",
    fits,
    cases=fits_cases,
    large_cases=lambda: layouts_to_try(large_games()),
    rules=fits_rules,
    mistakes=[zeros_ignored],
    hints=[
        "One wrong number is enough to say no. To say yes, you must have looked at them all.",
        "`cells & layout` is the mines that a layout puts among a clue's cells.",
        "For each `cells, need` in `clues(view)`, return `False` if `len(cells & layout) != need`.",
    ],
    reasoning=(
        "Checking a layout is easy, even though finding one can be very hard. Many hard problems "
        "have that shape, and trying every candidate is the first method for all of them."
    ),
)


# count_layouts: how many layouts agree with every clue


def count_layouts(view: Grid, mines: int) -> int:
    hidden = hidden_in(view)
    layouts = fitting(view, hidden, mines)
    return len(layouts)


def count_layouts_cases(seed: int = 0) -> Iterator[Args]:
    """(view, mines): each small game with its true number of mines or one more, then others."""
    mine_free_last = sorted(games_with_clues(seed), key=lambda game: not game.mines)
    for view, mines in mine_free_last:
        rows, cols = shape_of(view)
        if rows * cols <= SMALL_BOARD:
            yield view, len(mines)
            yield view, len(mines) + 1

    for mines_in_all in range(5):
        yield [[None, None], [None, None]], mines_in_all  # no clues
        yield [[0, 0], [0, 0]], mines_in_all  # nothing hidden
        yield [[None, 2, None, None]], mines_in_all  # The clue may need more mines than there are.
    for view, mines in ring_games():
        yield view, len(mines)


def larger_counts() -> Iterator[Args]:
    """(view, mines): the lesson's pair of ones, and large boards with few layouts to list."""
    pair: View = [[None] * 7 for _ in range(3)]
    pair[1][1] = pair[1][3] = 1
    yield pair, 3

    two_digits = large_boards.two_digit_board()
    yield view_of(two_digits.numbers(), set(TWINS)), len(two_digits.mines)

    yield corner_game().view, 1
    yield corner_game().view, 2


def count_layouts_rules(miss: Miss, view: Grid, mines: int) -> BrokenRule:
    """Say how many layouts fit, and list them if they are few."""
    layouts = fitting(view, hidden_in(view), mines)
    clause = f"With {some(mines, 'mine')}, every number is right in {some(len(layouts), 'layout')}"
    if 0 < mines * len(layouts) <= MOST_MINES_LISTED:
        listing = ", ".join(str(sorted(layout)) for layout in layouts)
        clause += f": {listing}"
    return "miscounted", clause


LargeBoardExercise(
    "count_layouts",
    count_layouts,
    cases=count_layouts_cases,
    large_cases=larger_counts,
    rules=count_layouts_rules,
    hints=[
        (
            "The mines can only be in hidden cells, "
            "and that includes hidden cells that touch no number."
        ),
        (
            "The simple way: give `fitting` all the cells of `hidden_in(view)`, and count the "
            "layouts that it lists."
        ),
        (
            "The stretch: for each `k` from 0 to `mines`, multiply the ways to fit `k` mines on "
            "the frontier by the ways to put the other `mines - k` on the remaining hidden cells, "
            "and add up the products."
        ),
    ],
    reasoning=(
        "This is the bottom half of every chance in the lesson. A count of 0 means that the "
        "position is contradictory, and a count of 1 means that it is solved."
    ),
)
