"""Lesson 03."""

from random import Random
from time import perf_counter
from typing import Any

from minelib import replay
from minelib.display import plot, slider
from minelib.grid import Cell
from minetutor.measure import count_picks, count_work
from mineview.pictures.picture import FAINT_INK, Picture
from mineview.pictures.rows import DEALT, box, drawing, text
from mineview.pictures.svg import OPEN

from ..placement import place_mines as retry
from . import Function, table


def retry_with_list(rows: int, cols: int, mines: int, rng: Random) -> list[Cell]:
    placed: list[int] = []
    while len(placed) < mines:
        number = rng.randrange(rows * cols)
        if number not in placed:
            placed.append(number)
    return [divmod(number, cols) for number in placed]


def deal(rows: int, cols: int, mines: int, rng: Random, swaps: int) -> list[Cell]:
    deck = list(range(rows * cols))
    for i in range(swaps):
        j = rng.randrange(i, len(deck))
        deck[i], deck[j] = deck[j], deck[i]
    return [divmod(number, cols) for number in deck[:mines]]


def partial_shuffle(rows: int, cols: int, mines: int, rng: Random) -> list[Cell]:
    return deal(rows, cols, mines, rng, mines)


def full_shuffle(rows: int, cols: int, mines: int, rng: Random) -> list[Cell]:
    return deal(rows, cols, mines, rng, rows * cols - 1)  # The last position has only one card left.


METHODS = {"partial shuffle": partial_shuffle, "retry with a set": retry, "retry with a list": retry_with_list}


def expected_picks(N: int, k: int) -> float:
    return sum(N / (N - i) for i in range(k))


def mines_kept(naive: Function) -> Picture:
    ks, rng = [*range(0, 10_000, 1000), 9_999], Random(2)
    formula = {k: 10_000 * (1 - (1 - 1 / 10_000) ** k) for k in ks}
    measured = {"naive": {k: len(naive(100, 100, k, rng)) for k in ks}}
    title = f"Ask for 9,999 mines and you keep about {formula[9_999]:,.0f}"
    theory = {"naive": formula, "no collisions": {k: k for k in ks}}
    return plot(title, "mines asked for on a 100×100 board", "mines kept", measured=measured, theory=theory)


def complete_boards(naive: Function) -> str:
    rng = Random(2)
    complete = sum(len(naive(9, 9, 10, rng)) == 10 for _ in range(10_000))
    return f"Of 10,000 boards that `naive` has just made, {complete:,} got all 10 mines."


def crowding() -> Picture:
    ks = [*range(0, 480, 60), 450, 470, 479]
    measured = {"retry": {k: sum(count_picks(retry, 16, 30, k, seed) for seed in range(10)) / 10 for k in ks}}
    theory = {"retry": {k: expected_picks(480, k) for k in range(480)}, "no collisions": {0: 0.0, 479: 479.0}}
    title = "Retry is cheap until the board is nearly full"
    return plot(title, "mines on a 16×30 board", "picks (mean of 10 runs)", measured=measured, theory=theory)


class Tree(Picture):
    """Each deck of three cards that Fisher–Yates can reach, by the picks that lead to it."""

    def __init__(self) -> None:
        self.decks: dict[tuple[int, ...], list[int]] = {(): [0, 1, 2]}
        for i in range(2):
            for picks, j in [(picks, j) for picks in self.decks if len(picks) == i for j in range(i, 3)]:
                deck = self.decks[*picks, j] = list(self.decks[picks])
                deck[i], deck[j] = deck[j], deck[i]

    def __repr__(self) -> str:
        ends = (f"picks {picks} give {deck}" for picks, deck in self.decks.items() if len(picks) == 2)
        return "The tree of picks for three cards: " + "; ".join(ends)

    def html(self) -> str:
        def middle(picks: tuple[int, ...]) -> tuple[int, float]:
            line = 2.5 if not picks else 2 * picks[0] + (0.5 if len(picks) == 1 else picks[1] - 1)
            return 46 + 150 * len(picks), 78 + 44 * line

        parts = [text(121, 48, "i = 0: 3 picks"), text(271, 48, "i = 1: 2 picks")]
        for picks, deck in self.decks.items():
            x, y = middle(picks)
            for n, card in enumerate(deck):
                color = DEALT if n < len(picks) or len(picks) == 2 else OPEN
                parts += [box(x - 37 + 25 * n, y - 15, 23, 30, color), text(x - 25.5 + 25 * n, y + 5, str(card))]
            if picks:
                u, v = middle(picks[:-1])
                parts += [f'<path d="M{u + 40} {v}L{x - 41} {y}" stroke="{FAINT_INK}"/>']
                parts += [
                    box(x - 93, (y + v) / 2 - 9, 36, 17, "white"),
                    text(x - 75, (y + v) / 2 + 4, f"j = {picks[-1]}"),
                ]
        return drawing(repr(self), "Six equally likely paths, and one for each order", 392, 324, parts)


tree_of_picks = Tree


def side_by_side() -> Any:
    rng, picks = Random(1), list[Cell]()
    while len(set(picks)) < 20:
        picks.append(divmod(rng.randrange(24), 6))
    return replay((4, 6), picks, title="Retry") + replay((4, 6), partial_shuffle(4, 6, 20, Random(1)), title="Shuffle")


def work_of(*methods: Function) -> Picture:
    """On half-full boards."""
    rows = [[n, *(count_work(f, n // 10, 10, n // 2, Random(1)) for f in methods)] for n in (100, 200, 400, 800)]
    return table(["cells", *(method.__name__ for method in methods)], rows)


def growth() -> list[Any]:
    sizes = 100, 200, 400, 800
    work = {name: {n: count_work(f, n // 10, 10, n // 2, Random(1)) for n in sizes} for name, f in METHODS.items()}
    # With i mines down, a new pick is held against all i, and each collision against half of them.
    searched = {n: sum(i + i / (n - i) * i / 2 for i in range(n // 2)) for n in range(0, 801, 20)}
    title = "With a list, twice the cells take four times the work"
    return [
        plot(title, "cells, of which half are mines", "work", measured=work, theory={"retry with a list": searched}),
        table(["cells", *work], [[n, *(each[n] for each in work.values())] for n in sizes]),
        "So the shuffle and retry with a set are linear, and retry with a list is quadratic. A loop can hide inside "
        "one short line, and its turns are work too.",
    ]


def race(rows: int, cols: int, mines: int) -> Picture:
    lines = []
    for name, method in METHODS.items():
        start = perf_counter()
        method(rows, cols, mines, Random(1))
        picks = mines if method is partial_shuffle else round(expected_picks(rows * cols, mines))
        lines.append([name, picks, f"{perf_counter() - start:7.3f} seconds"])
    return table(["", "mean picks", "time"], lines)


def crossing() -> list[Any]:
    methods = {"retry": retry, "full shuffle": full_shuffle, "partial shuffle": partial_shuffle}
    measured = {  # Each percent of 400 cells is 4 mines.
        name: {p: sum(count_picks(f, 20, 20, 4 * p, seed) for seed in range(20)) / 20 for p in [*range(5, 100, 10), 99]}
        for name, f in methods.items()
    }
    curves: dict[str, dict[int, float]] = {"retry": {p: expected_picks(400, 4 * p) for p in range(100)}}
    curves |= {"full shuffle": {0: 399, 99: 399}, "partial shuffle": {0: 0, 99: 396}}

    def costs_at(p: int) -> Picture:
        needs = curves["retry"][p]
        title = f"At {p}%, retry needs {needs:,.0f} picks: {'fewer' if needs < 399 else 'more'} than the full shuffle"
        return plot(title, "density (%) on 20×20", "picks", measured=measured, theory=curves, cursor=p)

    return [
        "The slider starts at 21%, the density of an expert board. Drag it until the title changes its verdict.",
        slider(costs_at, "Density (%)", range(1, 100), start=21),
    ]
