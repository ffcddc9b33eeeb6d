"""Lesson 06."""

from collections import Counter
from itertools import product
from typing import Any

from minelib import Board, show
from minelib.display import plot, slider
from minelib.grid import Cell, all_cells
from mineview.pictures.boards import BoardPicture
from mineview.pictures.picture import Picture

from . import Function, table

Layouts = list[set[Cell]]


def heat_map(layouts: Layouts, rows: int, cols: int, title: str) -> BoardPicture:
    hits = Counter(cell for layout in layouts for cell in layout)
    shares = {cell: hits[cell] / len(layouts) for cell in all_cells((rows, cols))}
    return show(Board((rows, cols), []), title, chances=shares, size=40)


def two_heat_maps(fair: Layouts, rounded: Layouts) -> list[Any]:
    def with_only(n: int) -> Picture:
        return heat_map(fair[:n], 5, 6, f"Shuffle, {n:,} boards") + heat_map(rounded[:n], 5, 6, "Rounding")

    return [
        "Six mines in 30 cells should give every cell 20%. Drag the slider to use fewer boards. How many do you need "
        "to tell the two apart? Notice what convincing patterns the fair method makes at first.",
        slider(with_only, "Boards", [5, 10, 20, 50, 100, 200, 500, 2000, len(fair)], start=len(fair)),
    ]


def layouts_of_stepping(counts: list[int]) -> Picture:
    measured, theory = {"stepping": dict(enumerate(counts, 1))}, {"fair": dict.fromkeys([1, 15], sum(counts) / 15)}
    title = "Stepping makes six layouts half again as common as the other nine"
    return plot(title, "layout, from 1 to 15", f"times in {sum(counts):,} boards", measured=measured, theory=theory)


def every_outcome(swapped: Function) -> Picture:
    with_any = Counter(swapped(3, picks) for picks in product(range(3), repeat=3))
    fair = Counter(swapped(3, picks) for picks in product(range(0, 3), range(1, 3)))
    rows = [[str(order), f"{with_any[order]} of 27", f"{fair[order]} of 6"] for order in sorted(with_any)]
    return table(["order", "any position", "Fisher–Yates"], rows)


def fair_scores(scores: list[float]) -> Picture:
    from scipy import stats

    bins = Counter(2 * int(score / 2) + 1 for score in scores)  # Each bin is 2 wide.
    measured = {"fair": {middle: bins[middle] for middle in range(1, 45, 2)}}
    theory = {"fair": {score: len(scores) * 2 * stats.chi2.pdf(score, 14) for score in range(45)}}
    title = "A fair method scores about 14, and seldom more than 30"
    return plot(title, "chi-square score", f"tallies, out of {len(scores):,}", measured=measured, theory=theory)


def larger_samples(tally: Function, *methods: Function) -> list[Any]:
    from scipy import stats

    found = {(f.__name__, n): stats.chisquare(tally(f, n)) for f in methods for n in (100, 300, 1000, 10_000)}
    return [
        table(
            ["", "boards", "score", "p-value"],
            [[*key, f"{score:.1f}", f"{p:.2g}"] for key, (score, p) in found.items()],
        ),
        "The fair score stays in the range of the curve. The unfair one grows until its p-value needs an exponent "
        "(`1e-5` means 0.00001). This is how `check` judged your `place_mines`.",
    ]
