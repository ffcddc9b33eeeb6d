"""The figures of lesson 03, and our versions of its ways of placing mines."""

from random import Random
from time import perf_counter

from minelib import replay
from minelib.display import plot, slider
from minelib.grid import Cell
from minetutor.measure import count_picks
from minetutor.measure.no_count import Count
from mineview.pictures.picture import FAINT_INK, Picture
from mineview.pictures.rows import DEALT, box, drawing, text
from mineview.pictures.svg import OPEN
from mineview.widgets.replays import Replay
from mineview.widgets.sliders import Slider

from ..placement import place_mines as retry
from . import Function, Row, table, work_on_each

# The methods


def retry_with_list(rows: int, cols: int, mines: int, rng: Random) -> list[Cell]:
    """The cells of the mines, by retry that searches a list for each pick."""
    placed: list[int] = []
    while len(placed) < mines:
        number = rng.randrange(rows * cols)
        if number not in placed:
            placed.append(number)
    return [divmod(number, cols) for number in placed]


def deal(rows: int, cols: int, mines: int, rng: Random, swaps: int) -> list[Cell]:
    """The cells of the top cards of a deck, after this many swaps of Fisher–Yates."""
    deck = list(range(rows * cols))
    for i in range(swaps):
        j = rng.randrange(i, len(deck))
        deck[i], deck[j] = deck[j], deck[i]
    return [divmod(number, cols) for number in deck[:mines]]


def partial_shuffle(rows: int, cols: int, mines: int, rng: Random) -> list[Cell]:
    """The cells of the mines, by one swap for each mine."""
    return deal(rows, cols, mines, rng, swaps=mines)


def full_shuffle(rows: int, cols: int, mines: int, rng: Random) -> list[Cell]:
    """The cells of the mines, by shuffling the whole deck."""
    swaps = rows * cols - 1  # The last position has only one card left.
    return deal(rows, cols, mines, rng, swaps)


METHODS = {
    "partial shuffle": partial_shuffle,
    "retry with a set": retry,
    "retry with a list": retry_with_list,
}


# Collisions


def expected_picks(N: int, k: int) -> float:
    """How many picks retry needs on average, for k mines in N cells."""
    return sum(N / (N - i) for i in range(k))


def mean_picks(method: Function, rows: int, cols: int, mines: int, runs: int) -> float:
    """How many picks a method makes, on average over this many runs."""
    total = sum(count_picks(method, rows, cols, mines, seed) for seed in range(runs))
    return total / runs


def mines_kept(naive: Function) -> Picture:
    """A plot of the mines that naive placement keeps, against the mines asked for."""
    cells = 100 * 100
    requests = [*range(0, cells, 1000), 9_999]
    rng = Random(2)
    kept = {mines: len(naive(100, 100, mines, rng)) for mines in requests}
    miss_chance = 1 - 1 / cells  # that one pick misses a given cell
    formula = {mines: cells * (1 - miss_chance**mines) for mines in requests}
    return plot(
        f"Ask for 9,999 mines and you keep about {formula[9_999]:,.0f}",
        "mines asked for on a 100×100 board",
        "mines kept",
        measured={"naive": kept},
        theory={"naive": formula, "no collisions": {mines: mines for mines in requests}},
    )


def complete_boards(naive: Function) -> str:
    """A sentence on how many naive beginner's boards get all their mines."""
    rng = Random(2)
    totals = [len(naive(9, 9, 10, rng)) for _ in range(10_000)]
    return f"Of 10,000 boards that `naive` has just made, {totals.count(10):,} got all 10 mines."


def crowding() -> Picture:
    """A plot of the picks that retry needs, as an expert board fills up."""
    cells = 16 * 30
    requests = [*range(0, cells, 60), 450, 470, 479]
    picks = {mines: mean_picks(retry, 16, 30, mines, runs=10) for mines in requests}
    formula = {mines: expected_picks(cells, mines) for mines in range(cells)}
    return plot(
        "Retry is cheap until the board is nearly full",
        "mines on a 16×30 board",
        "picks (mean of 10 runs)",
        measured={"retry": picks},
        theory={"retry": formula, "no collisions": {0: 0.0, 479: 479.0}},
    )


# Shuffling

Picks = tuple[int, ...]

TREE_CARDS = 3
TREE_SWAPS = TREE_CARDS - 1


class Tree(Picture):
    """Each deck of three cards that Fisher–Yates can reach, by the picks that lead to it."""

    def __init__(self) -> None:
        self.decks: dict[Picks, list[int]] = {(): list(range(TREE_CARDS))}
        for i in range(TREE_SWAPS):
            parents = [picks for picks in self.decks if len(picks) == i]
            for picks in parents:
                for j in range(i, TREE_CARDS):
                    deck = list(self.decks[picks])
                    deck[i], deck[j] = deck[j], deck[i]
                    self.decks[(*picks, j)] = deck

    def __repr__(self) -> str:
        ends = []
        for picks, deck in self.decks.items():
            if len(picks) == TREE_SWAPS:
                ends.append(f"picks {picks} give {deck}")
        return "The tree of picks for three cards: " + "; ".join(ends)

    def html(self) -> str:
        parts = [text(121, 48, "i = 0: 3 picks"), text(271, 48, "i = 1: 2 picks")]
        for picks in self.decks:
            parts += self._cards(picks)
            if picks:
                parts += self._branch(picks)
        title = "Six equally likely paths, and one for each order"
        return drawing(repr(self), title, 392, 324, parts)

    def _middle(self, picks: Picks) -> tuple[int, float]:
        """The (x, y) of a deck's middle, in pixels.

        The six last decks are on lines 0 to 5, and any other is halfway between its children.
        """
        if not picks:
            line = 2.5
        elif len(picks) == 1:
            line = 2 * picks[0] + 0.5
        else:
            first, second = picks
            line = 2 * first + second - 1
        return 46 + 150 * len(picks), 78 + 44 * line

    def _cards(self, picks: Picks) -> list[str]:
        """The SVG of one deck, with the cards that are settled in color."""
        x, y = self._middle(picks)
        parts = []
        for position, card in enumerate(self.decks[picks]):
            is_settled = position < len(picks) or len(picks) == TREE_SWAPS
            left = x - 37 + 25 * position
            parts.append(box(left, y - 15, 23, 30, DEALT if is_settled else OPEN))
            parts.append(text(left + 11.5, y + 5, str(card)))
        return parts

    def _branch(self, picks: Picks) -> list[str]:
        """The SVG of the line that leads to a deck, labeled with the last pick."""
        x, y = self._middle(picks)
        parent_x, parent_y = self._middle(picks[:-1])
        label_y = (y + parent_y) / 2
        return [
            f'<path d="M{parent_x + 40} {parent_y}L{x - 41} {y}" stroke="{FAINT_INK}"/>',
            box(x - 93, label_y - 9, 36, 17, "white"),
            text(x - 75, label_y + 4, f"j = {picks[-1]}"),
        ]


tree_of_picks = Tree


def side_by_side() -> Replay:
    """Replays of retry and of the partial shuffle, each putting 20 mines in 24 cells."""
    rows, cols, mines = 4, 6, 20
    rng = Random(1)
    picks: list[Cell] = []
    while len(set(picks)) < mines:
        picks.append(divmod(rng.randrange(rows * cols), cols))
    dealt = partial_shuffle(rows, cols, mines, Random(1))
    return replay((rows, cols), picks, title="Retry") + replay((rows, cols), dealt, title="Shuffle")


# Comparing the methods

BOARD_SIZES = 100, 200, 400, 800  # cells


def work_when_half_full(method: Function) -> list[Count]:
    """A method's work on each size of board, with ten columns and mines in half of the cells."""
    cases = [(cells // 10, 10, cells // 2, Random(1)) for cells in BOARD_SIZES]
    return work_on_each(method, cases)


def work_of(*methods: Function) -> Picture:
    """A table of each method's work on half-full boards."""
    columns = [work_when_half_full(method) for method in methods]
    rows = list(zip(BOARD_SIZES, *columns))
    names = [method.__name__ for method in methods]
    return table(["cells", *names], rows)


def expected_comparisons(cells: int) -> float:
    """How many items retry with a list looks at, on average, to fill half of these cells."""
    # With i mines down, a new pick is held against all i, and each collision against half of them.
    comparisons = []
    for i in range(cells // 2):
        collisions = i / (cells - i)
        comparisons.append(i + collisions * i / 2)
    return sum(comparisons)


def growth() -> list[Picture | str]:
    """A plot and a table of the work of our three methods, as the board doubles."""
    work = {}
    for name, method in METHODS.items():
        work[name] = dict(zip(BOARD_SIZES, work_when_half_full(method)))
    rows = []
    for cells in BOARD_SIZES:
        rows.append([cells, *(work[name][cells] for name in work)])
    formula = {cells: expected_comparisons(cells) for cells in range(0, 801, 20)}
    theory = {"retry with a list": formula}
    title = "With a list, twice the cells take four times the work"
    return [
        plot(title, "cells, of which half are mines", "work", measured=work, theory=theory),
        table(["cells", *work], rows),
        "So the shuffle and retry with a set are linear, and retry with a list is quadratic. A "
        "loop can hide inside one short line, and its turns are work too.",
    ]


def race(rows: int, cols: int, mines: int) -> Picture:
    """A table of the picks and the time that each of our methods takes on one board."""
    lines: list[Row] = []
    for name, method in METHODS.items():
        start = perf_counter()
        method(rows, cols, mines, Random(1))
        seconds = perf_counter() - start
        picks = mines
        if method is not partial_shuffle:
            picks = round(expected_picks(rows * cols, mines))
        lines.append([name, picks, f"{seconds:7.3f} seconds"])
    return table(["", "mean picks", "time"], lines)


def crossing() -> list[Slider | str]:
    """A plot of the picks of retry and of both shuffles, under a slider for the density."""
    cells = 20 * 20
    one_percent = cells // 100
    shuffle_picks = cells - 1
    methods = {"retry": retry, "full shuffle": full_shuffle, "partial shuffle": partial_shuffle}
    measured = {}
    for name, method in methods.items():
        measured[name] = {
            percent: mean_picks(method, 20, 20, percent * one_percent, runs=20)
            for percent in [*range(5, 100, 10), 99]
        }
    retry_picks = {percent: expected_picks(cells, percent * one_percent) for percent in range(100)}
    theory: dict[str, dict[int, float]] = {
        "retry": retry_picks,
        "full shuffle": {0: shuffle_picks, 99: shuffle_picks},
        "partial shuffle": {0: 0, 99: 99 * one_percent},
    }

    def costs_at(percent: int) -> Picture:
        picks = retry_picks[percent]
        comparison = "fewer" if picks < shuffle_picks else "more"
        title = f"At {percent}%, retry needs {picks:,.0f} picks: {comparison} than the full shuffle"
        x_label = "density (%) on 20×20"
        return plot(title, x_label, "picks", measured=measured, theory=theory, cursor=percent)

    return [
        "The slider starts at 21%, the density of an expert board. Drag it until the title changes "
        "its verdict.",
        slider(costs_at, "Density (%)", range(1, 100), start=21),
    ]
