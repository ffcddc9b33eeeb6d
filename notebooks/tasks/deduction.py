"""Lesson 07."""

from collections.abc import Iterator
from itertools import combinations, product
from random import Random

from minelib.grid import EIGHT, Cell, Grid, all_cells, neighbors
from minetutor.checking import cases
from minetutor.checking.exercise import Exercise
from minetutor.checking.misses import Broken, Miss
from minetutor.checking.trials import Args
from mineview.wording import some

from .rules import beside, these

Cells = set[Cell]


def games(seed: int = 0) -> Iterator[tuple[list[list[int | None]], Cells]]:
    """A view of a game in progress, and its mines."""
    rng = Random(seed)
    for (grid,), share in product(cases.grids(seed), (0.5, 0.9)):
        view = [[n if n != 9 and rng.random() < share else None for n in row] for row in grid]
        yield view, cases.mines_in(grid)


def has_a_clue(game: tuple[Grid, Cells]) -> bool:
    view = game[0]
    return 0 < len(cases.holding(view, None)) < len(view) * len(view[0])


def guesses(seed: int = 0) -> Iterator[Args]:
    """(view, layout): the true layout, and that with one cell changed."""
    for view, mines in filter(has_a_clue, games(seed)):
        hidden = sorted(cases.holding(view, None))
        for change in [], hidden[:1], hidden[-1:]:
            yield view, mines.symmetric_difference(change)


def clue_pairs() -> Iterator[Args]:
    """Two clues about one row of four cells, both true of some layout."""
    row = list(all_cells((1, 4)))
    groups = [set(cells) for size in (1, 2, 3, 4) for cells in combinations(row, size)]
    for small, big, mines in product(groups, groups, [{(0, 0)}, {(0, 1), (0, 3)}]):
        yield (small, len(small & mines)), (big, len(big & mines))


def sure_mines(view: Grid) -> Cells:
    shape, mines = (len(view), len(view[0])), set()
    for row in range(len(view)):
        for col in range(len(view[0])):
            hidden = [(r, c) for r, c in neighbors((row, col), shape) if view[r][c] is None]
            if view[row][col] == len(hidden):
                mines.update(hidden)
    return mines


def clues(view: Grid) -> list[tuple[Cell, Cells, int]]:
    """Each number's cell, its hidden neighbors, and what it says."""
    return [((r, c), beside(view, (r, c), EIGHT, None), view[r][c]) for r, c in sorted(cases.holding(view, *range(9)))]


def no_choice(miss: Miss, view: Grid) -> Broken:
    for number, cells, need in clues(view):
        if miss.place in cells and len(cells) == need:
            return (
                "mine_missed",
                f"The {need} at {number} has just {some(need, 'hidden neighbor')}, so {miss.place} is a mine",
            )
    if miss.place not in cases.holding(view, None):
        return "not_hidden", f"{miss.place} is not a hidden cell, so it is no mine"
    return "not_proved", f"No number beside {miss.place} equals its count of hidden neighbors, so it is no sure mine"


def subset_safe(small: tuple[Cells, int], big: tuple[Cells, int]) -> Cells:
    (small_cells, small_need), (big_cells, big_need) = small, big
    if small_cells <= big_cells and small_need == big_need:
        return big_cells - small_cells
    return set()


def of_subsets(miss: Miss, small: tuple[Cells, int], big: tuple[Cells, int]) -> Broken:
    if outside := small[0] - big[0]:
        return (
            "not_a_subset",
            f"The first clue has {min(outside)} and the second does not, so {miss.place} is not proved safe",
        )
    if small[1] != big[1]:
        return "needs_ignored", f"One clue needs {small[1]} and the other {big[1]}, so {miss.place} is not proved safe"
    if miss.wanted:
        return (
            "safe_missed",
            f"The first clue's cells hold all the mines that the second needs, so {miss.place} is safe",
        )
    return (
        "wrong_cells",
        f"Only the second clue's cells that are outside the first are safe, and {miss.place} is not one",
    )


def fits(view: Grid, layout: Cells) -> bool:
    shape = len(view), len(view[0])
    for row in range(len(view)):
        for col in range(len(view[0])):
            nearby = set(neighbors((row, col), shape))
            if view[row][col] is not None and view[row][col] != len(nearby & layout):
                return False
    return True


def every_number(miss: Miss, view: Grid, layout: Cells) -> Broken:
    for number, cells, need in clues(view):
        if len(cells & layout) != need:
            has = these(cells & layout, "mine")
            return "clue_missed", f"The {need} at {number} would be beside {has}, so the layout does not fit"
    return "fit_refused", "Each number has just as many of the layout's mines around it as it says, so the layout fits"


def zeros_ignored(view: Grid, layout: Cells) -> bool:
    """It lets a mine sit beside a 0, but a 0 is a clue too. How does your test tell a 0 from a hidden cell?"""
    return fits([[number or None for number in row] for row in view], layout)


def count_layouts(view: Grid, mines: int) -> int:
    shape = len(view), len(view[0])
    cells = [(row, col) for row in range(len(view)) for col in range(len(view[0]))]
    hidden = [(row, col) for row, col in cells if view[row][col] is None]
    numbers = [(set(neighbors((row, col), shape)), view[row][col]) for row, col in cells if (row, col) not in hidden]
    count = 0
    for layout in combinations(hidden, mines):
        if all(len(nearby.intersection(layout)) == number for nearby, number in numbers):
            count += 1
    return count


def each_layout(miss: Miss, view: Grid, mines: int) -> Broken:
    found = [cells for cells in combinations(sorted(cases.holding(view, None)), mines) if fits(view, set(cells))]
    which = "".join(f"{', ' if n else ': '}{list(cells)}" for n, cells in enumerate(found) if len(found) < 4 and cells)
    return "miscounted", f"With {some(mines, 'mine')}, every number is right in {some(len(found), 'layout')}{which}"


def small_games(seed: int = 0) -> Iterator[Args]:
    for view, mines in sorted(filter(has_a_clue, games(seed)), key=lambda game: not game[1]):
        if len(view) * len(view[0]) <= 12:
            yield from ((view, total) for total in (len(mines), len(mines) + 1))


Exercise(
    "sure_mines",
    sure_mines,
    cases=lambda seed=0: ((view,) for view, _ in games(seed)),
    rules=no_choice,
    hints=[
        "Take the numbers one at a time. When does a number leave no choice?",
        "`clues(view)` gives each number's hidden neighbors and the number itself.",
        "For each `cells, need` in `clues(view)`: if `len(cells) == need`, add all of `cells` to your set.",
    ],
    reasoning="With `clues` this is three lines; the answer above spells out what `clues` does. It needs no "
    "flags, and it finds only the mines that take a single step of reasoning.",
)
Exercise(
    "subset_safe",
    subset_safe,
    cases=clue_pairs,
    rules=of_subsets,
    hints=[
        "Unpack each clue first: `small_cells, small_need = small`.",
        "Two things must hold: one about the cells, and one about the needs.",
        "If `small_cells <= big_cells` and the needs are equal, the safe cells are those only in the big clue.",
    ],
    reasoning="The small clue's mines all lie inside the big clue. If that is as many as the big clue needs, it "
    "has none left for its other cells.",
)
Exercise(
    "fits",
    fits,
    cases=guesses,
    rules=every_number,
    mistakes=[zeros_ignored],
    hints=[
        "One wrong number is enough to say no. To say yes, you must have looked at them all.",
        "`cells & layout` is the mines that a layout puts among a clue's cells.",
        "For each `cells, need` in `clues(view)`, return `False` if `len(cells & layout) != need`.",
    ],
    reasoning="Checking a layout is easy, even though finding one can be very hard. Many hard problems have "
    "that shape, and trying every candidate is the first method for all of them.",
)
Exercise(
    "count_layouts",
    count_layouts,
    cases=small_games,
    rules=each_layout,
    hints=[
        "The mines can only be in hidden cells, and that includes hidden cells that touch no number.",
        "The simple way: count the choices in `combinations(hidden, mines)` that fit the clues.",
        "The stretch: for each `k` from 0 to `mines`, multiply `len(fitting(view, frontier, k))` by "
        "`comb(len(far_cells), mines - k)`, and add up the products.",
    ],
    reasoning="This is the bottom half of every chance in the lesson. A count of 0 means that the position is "
    "contradictory, and a count of 1 means that it is solved.",
)
