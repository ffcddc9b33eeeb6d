"""The figures of lesson 06."""

from collections import Counter
from itertools import product

from minelib import Board, show
from minelib.display import plot, slider
from minelib.grid import Cell, all_cells
from mineview.pictures.boards import BoardPicture
from mineview.pictures.picture import Picture
from mineview.widgets.sliders import Slider

from . import Function, table

Layouts = list[set[Cell]]

TALLIED_LAYOUTS = 15  # The lesson tallies the ways to put two mines in six cells.


def heat_map(layouts: Layouts, rows: int, cols: int, title: str) -> BoardPicture:
    """A board that shows how often each cell is a mine in these layouts."""
    hits = Counter(cell for layout in layouts for cell in layout)
    shares = {cell: hits[cell] / len(layouts) for cell in all_cells((rows, cols))}
    return show(Board((rows, cols), []), title, chances=shares, size=40)


def two_heat_maps(fair: Layouts, rounded: Layouts) -> list[Slider | str]:
    """The heat maps of two samples of 5×6 boards, under a slider for how many boards are used."""

    def with_only(boards: int) -> Picture:
        left = heat_map(fair[:boards], 5, 6, f"Shuffle, {boards:,} boards")
        right = heat_map(rounded[:boards], 5, 6, "Rounding")
        return left + right

    sample_sizes = [5, 10, 20, 50, 100, 200, 500, 2000, len(fair)]
    return [
        "Six mines in 30 cells should give every cell 20%. Drag the slider to use fewer boards. "
        "How many do you need to tell the two apart? Notice what convincing patterns the fair "
        "method makes at first.",
        slider(with_only, "Boards", sample_sizes, start=len(fair)),
    ]


def layouts_of_stepping(counts: list[int]) -> Picture:
    """A plot of how often stepping made each layout, against a fair share."""
    boards = sum(counts)
    fair_share = boards / TALLIED_LAYOUTS
    measured = {"stepping": dict(enumerate(counts, 1))}
    theory = {"fair": {1: fair_share, TALLIED_LAYOUTS: fair_share}}
    title = "Stepping makes six layouts half again as common as the other nine"
    y_label = f"times in {boards:,} boards"
    return plot(title, "layout, from 1 to 15", y_label, measured=measured, theory=theory)


def every_outcome(swapped: Function) -> Picture:
    """A table of how many runs of two shuffles give each order of three cards."""
    with_any = Counter(swapped(3, picks) for picks in product(range(3), repeat=3))
    fair = Counter(swapped(3, picks) for picks in product(range(0, 3), range(1, 3)))
    rows = []
    for order in sorted(with_any):
        rows.append([str(order), f"{with_any[order]} of 27", f"{fair[order]} of 6"])
    return table(["order", "any position", "Fisher–Yates"], rows)


def fair_scores(scores: list[float]) -> Picture:
    """A histogram of a fair method's scores, against the chi-square curve."""
    from scipy import stats

    # Each bin is 2 wide, and is known by the odd number at its middle.
    bins = Counter(2 * int(score / 2) + 1 for score in scores)
    histogram = {middle: bins[middle] for middle in range(1, 45, 2)}
    freedom = TALLIED_LAYOUTS - 1
    curve = {score: len(scores) * 2 * stats.chi2.pdf(score, freedom) for score in range(45)}
    return plot(
        "A fair method scores about 14, and seldom more than 30",
        "chi-square score",
        f"tallies, out of {len(scores):,}",
        measured={"fair": histogram},
        theory={"fair": curve},
    )


def larger_samples(tally: Function, *methods: Function) -> list[Picture | str]:
    """A table of each method's chi-square score and p-value, as its sample grows."""
    from scipy import stats

    rows = []
    for method in methods:
        for boards in 100, 300, 1000, 10_000:
            score, p_value = stats.chisquare(tally(method, boards))
            rows.append([method.__name__, f"{boards:,}", f"{score:.1f}", f"{p_value:.2g}"])
    return [
        table(["", "boards", "score", "p-value"], rows),
        "The fair score stays in the range of the curve. The unfair one grows until its p-value "
        "needs an exponent (`1e-5` means 0.00001). This is how `check` judged your `place_mines`.",
    ]
