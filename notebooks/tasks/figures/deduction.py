"""Lesson 07."""

from collections.abc import Callable
from itertools import combinations
from typing import Any

from minelib import neighbors, show
from minelib.display import plot, slider
from minelib.grid import Cell, Grid, all_cells, shape_of
from mineview.pictures.picture import Picture

from . import Function

Clues = list[tuple[set[Cell], int]]


def hidden_in(view: Grid) -> set[Cell]:
    return {(row, col) for row, col in all_cells(shape_of(view)) if view[row][col] is None}


def clues(view: Grid) -> Clues:
    shape, hidden = shape_of(view), hidden_in(view)
    found = [(hidden.intersection(neighbors((r, c), shape)), view[r][c]) for r, c in all_cells(shape)]
    return [(cells, need) for cells, need in found if cells and need is not None]


def deduce(view: Grid, more: Callable[[Clues], Clues] = lambda _: []) -> tuple[set[Cell], set[Cell]]:
    """The cells that must be mines, and those that must be safe."""
    mines, safe, given = set[Cell](), set[Cell](), clues(view)
    while True:
        known = len(mines) + len(safe)
        current = [(cells - mines - safe, need - len(cells & mines)) for cells, need in given]
        for cells, need in current + more(current):
            if need == 0:
                safe |= cells
            elif need == len(cells):
                mines |= cells
        if len(mines) + len(safe) == known:
            return mines, safe


def differences(found: Clues) -> Clues:
    """A new clue for each clue that lies inside another."""
    return [(big - small, m - n) for small, n in found for big, m in found if small and small < big]


def fitting(view: Grid, cells: set[Cell], mines: int) -> list[set[Cell]]:
    """Every way to put this many mines on these cells that satisfies all the clues."""
    given, choices = clues(view), map(set, combinations(sorted(cells), mines))
    return [layout for layout in choices if all(len(near & layout) == need for near, need in given)]


def shares(view: Grid, layouts: list[set[Cell]]) -> dict[Cell, float]:
    """For each hidden cell, the share of these layouts that have a mine there."""
    return {cell: sum(cell in layout for layout in layouts) / len(layouts) for cell in hidden_in(view)}


def proved(view: Grid, title: str, more: Callable[[Clues], Clues] = lambda _: []) -> Picture:
    mines, safe = deduce(view, more)
    chances = {cell: int(cell in mines) for cell in mines | safe}
    return show(view, f"{title}: {len(mines)} mines, {len(safe)} safe", chances=chances, size=40)


def whole_layouts(view: Grid, patterns: list[set[Cell]]) -> list[Any]:
    whole = fitting(view, hidden_in(view), 3)
    wrong = show(view, "Frontier only: wrong", chances=shares(view, patterns), size=40)
    return [
        wrong + show(view, f"All {len(whole)} whole layouts", chances=shares(view, whole), size=40),
        "A one-mine pattern leaves two mines for the 6 far cells, which can be done in 15 ways. A two-mine pattern "
        "leaves one, in only 6 ways. That makes 3 × 15 + 25 × 6 = 195 layouts, and a shared cell is a mine in 15 of "
        "them: 8%, and safer than the 1 in 8 that we guessed.",
    ]


def by_total(view: Grid) -> Any:
    def with_total(mines: int) -> Picture:
        layouts = fitting(view, hidden_in(view), mines)
        return show(view, f"{mines} in all: {len(layouts)} layouts", chances=shares(view, layouts), size=44)

    return slider(with_total, "Mines", range(1, 9), start=1)


def win_rate(wins: list[bool], interval: Function) -> list[Any]:
    ns, (rate, margin) = range(20, len(wins) + 1, 20), interval(len(wins))
    reach = {n: 196 * (0.41 * 0.59 / n) ** 0.5 for n in ns}
    theory = {"41% bot": dict.fromkeys(ns, 41.0), "its good luck": {n: 41 + reach[n] for n in ns}}
    theory["its bad luck"] = {n: 41 - reach[n] for n in ns}
    measured, title = {"our bot": {n: 100 * interval(n)[0] for n in ns}}, "400 games cannot tell our bot from a 41% bot"
    return [
        f"It won {sum(wins)} of {len(wins)}: {rate:.1%} ± {margin:.1%}. The README of David Hill's solver, "
        "JSMinesweeper, reports about 41% for the same game. Between the two curves is where 95% of estimates would "
        "fall if our bot were that good.",
        plot(title, "games played", "win rate (%)", measured=measured, theory=theory),
        "Early on, our estimate dips below the lower curve. The 95% holds for one number of games, chosen in advance; "
        "if you keep peeking, some peek is likely to stray. At 400 it is inside, but that does not show that we have "
        "matched JSMinesweeper. A gap of a few points is smaller than our margin, and to halve a margin takes four "
        "times the games.",
    ]
