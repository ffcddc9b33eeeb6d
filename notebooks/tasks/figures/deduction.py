"""The figures of lesson 07, and our versions of its deductions."""

from collections.abc import Callable
from itertools import combinations
from math import sqrt

from minelib import show
from minelib.display import plot, slider
from minelib.grid import EIGHT, Cell, Grid, all_cells, around, shape_of
from mineview.pictures.picture import Picture
from mineview.widgets.sliders import Slider

from . import Function

# Each clue is some hidden cells and how many mines they hold, as a plain pair like the lesson's.
Clues = list[tuple[set[Cell], int]]

RIVAL_WIN_RATE = 41.0  # percent, as reported for JSMinesweeper


def hidden_in(view: Grid) -> set[Cell]:
    """The hidden cells of a view."""
    return {(row, col) for row, col in all_cells(shape_of(view)) if view[row][col] is None}


def clues(view: Grid) -> Clues:
    """The clue of each number that has hidden neighbors."""
    shape = shape_of(view)
    hidden = hidden_in(view)
    found = []
    for row, col in all_cells(shape):
        need = view[row][col]
        if need is None:
            continue
        cells = hidden.intersection(around((row, col), shape, EIGHT))
        if cells:
            found.append((cells, need))
    return found


def deduce(
    view: Grid, more: Callable[[Clues], Clues] = lambda _: []
) -> tuple[set[Cell], set[Cell]]:
    """The cells that must be mines, and those that must be safe. `more` derives further clues."""
    given = clues(view)
    mines: set[Cell] = set()
    safe: set[Cell] = set()
    while True:
        known = len(mines) + len(safe)
        current = []
        for cells, need in given:
            unknown = cells - mines - safe
            current.append((unknown, need - len(cells & mines)))
        for cells, need in current + more(current):
            if need == 0:
                safe |= cells
            elif need == len(cells):
                mines |= cells
        if len(mines) + len(safe) == known:
            return mines, safe


def differences(found: Clues) -> Clues:
    """A new clue for each clue that lies inside another."""
    new = []
    for small, small_need in found:
        for big, big_need in found:
            if small and small < big:
                new.append((big - small, big_need - small_need))
    return new


def fitting(view: Grid, cells: set[Cell], mines: int) -> list[set[Cell]]:
    """Every way to put this many mines on these cells that satisfies all the clues."""
    given = clues(view)
    layouts = []
    for chosen in combinations(sorted(cells), mines):
        layout = set(chosen)
        if all(len(near & layout) == need for near, need in given):
            layouts.append(layout)
    return layouts


def shares(view: Grid, layouts: list[set[Cell]]) -> dict[Cell, float]:
    """For each hidden cell, the share of these layouts that have a mine there."""
    found = {}
    for cell in hidden_in(view):
        times = sum(cell in layout for layout in layouts)
        found[cell] = times / len(layouts)
    return found


def proved(view: Grid, title: str, more: Callable[[Clues], Clues] = lambda _: []) -> Picture:
    """The view, with each cell that `deduce` settles shown as certain."""
    mines, safe = deduce(view, more)
    chances = {cell: int(cell in mines) for cell in mines | safe}
    return show(view, f"{title}: {len(mines)} mines, {len(safe)} safe", chances=chances, size=40)


def whole_layouts(view: Grid, patterns: list[set[Cell]]) -> list[Picture | str]:
    """The chances from the frontier's patterns alone, beside those from layouts of three mines."""
    whole = fitting(view, hidden_in(view), 3)
    wrong = show(view, "Frontier only: wrong", chances=shares(view, patterns), size=40)
    right = show(view, f"All {len(whole)} whole layouts", chances=shares(view, whole), size=40)
    return [
        wrong + right,
        "A one-mine pattern leaves two mines for the 6 far cells, which can be done in 15 ways. A "
        "two-mine pattern leaves one, in only 6 ways. That makes 3 × 15 + 25 × 6 = 195 layouts, "
        "and a shared cell is a mine in 15 of them: 8%, and safer than the 1 in 8 that we guessed.",
    ]


def by_total(view: Grid) -> Slider:
    """The chances in a view, under a slider for the total number of mines."""

    def with_total(mines: int) -> Picture:
        layouts = fitting(view, hidden_in(view), mines)
        title = f"{mines} in all: {len(layouts)} layouts"
        return show(view, title, chances=shares(view, layouts), size=44)

    return slider(with_total, "Mines", range(1, 9), start=1)


def rivals_margin(games: int) -> float:
    """How many points a 41% bot's win rate can stray, in 95% of runs of this many games."""
    variance = RIVAL_WIN_RATE * (100 - RIVAL_WIN_RATE) / games
    return 1.96 * sqrt(variance)


def win_rate(wins: list[bool], interval: Function) -> list[Picture | str]:
    """Our bot's win rate as the games add up, plotted against the luck of a 41% bot.

    `interval(games)` gives the win rate in that many games, and its margin.
    """
    rate, margin = interval(len(wins))
    estimates = {}
    good_luck = {}
    bad_luck = {}
    for games in range(20, len(wins) + 1, 20):
        rate_so_far, _ = interval(games)
        estimates[games] = 100 * rate_so_far
        good_luck[games] = RIVAL_WIN_RATE + rivals_margin(games)
        bad_luck[games] = RIVAL_WIN_RATE - rivals_margin(games)
    measured = {"our bot": estimates}
    theory = {
        "41% bot": dict.fromkeys(estimates, RIVAL_WIN_RATE),
        "its good luck": good_luck,
        "its bad luck": bad_luck,
    }
    title = "400 games cannot tell our bot from a 41% bot"
    return [
        f"It won {sum(wins)} of {len(wins)}: {rate:.1%} ± {margin:.1%}. The README of David Hill's "
        "solver, JSMinesweeper, reports about 41% for the same game. Between the two curves is "
        "where 95% of estimates would fall if our bot were that good.",
        plot(title, "games played", "win rate (%)", measured=measured, theory=theory),
        "Early on, our estimate dips below the lower curve. The 95% holds for one number of games, "
        "chosen in advance; if you keep peeking, some peek is likely to stray. At 400 it is "
        "inside, but that does not show that we have matched JSMinesweeper. A gap of a few points "
        "is smaller than our margin, and to halve a margin takes four times the games.",
    ]
