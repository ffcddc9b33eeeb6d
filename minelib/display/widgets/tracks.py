"""The steps of a replay, worked out from the order that an algorithm returned."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, starmap

from minelib.board import Board
from minelib.display.cell_symbols import BLANK, BOMB, HIDDEN, Symbols, symbols_of
from minelib.display.colors import Paints
from minelib.display.pictures.panel import Panel
from minelib.grid import Cell, Shape, all_cells, around, shape_of
from minelib.values import some


@dataclass
class Step:
    """Some cells get new symbols."""

    cell: Cell | None  # the one to outline
    changes: list[tuple[int, int, str]]
    caption: str
    tally: str
    wasted: bool = False  # the cell has come up before
    looks: list[Cell] = field(default_factory=list)  # the neighbors that were read
    joined: list[Cell] = field(default_factory=list)  # changes to the frontier
    left: list[Cell] = field(default_factory=list)


@dataclass
class Track:
    """One board of a replay: how it starts, and its steps."""

    start: Panel
    steps: list[Step]


def counting(board: Board) -> Track:
    """Each cell in reading order counts its neighbors."""
    symbols, steps, looked = symbols_of(board), [], 0
    for cell in all_cells(board.shape):
        symbol = symbols[cell[0]][cell[1]]
        looks = [] if symbol == BOMB else around(cell, board.shape, board.neighborhood)
        looked += len(looks)
        caption = (
            f"{cell} has {some(len(looks), 'neighbor')}, with {some(len(board.mines.intersection(looks)), 'mine')}."
        )
        if symbol == BOMB:
            caption = f"{cell} is a mine, so there is nothing to count."
        steps.append(Step(cell, [(*cell, symbol)], caption, f"{some(looked, 'neighbor')} read", looks=looks))
    return Track(Panel([[BOMB if symbol == BOMB else BLANK for symbol in row] for row in symbols]), steps)


def placing(shape: Shape, picks: Sequence[Cell]) -> Track:
    """Each pick puts down a mine, unless there is one already."""
    placed: set[Cell] = set()
    steps = []
    for number, cell in enumerate(picks, 1):
        wasted = cell in placed
        placed.add(cell)
        caption = f"{cell} has a mine already: a wasted pick." if wasted else f"{cell} is free, and gets a mine."
        tally = f"{some(number, 'pick')}: {some(len(placed), 'mine')}, {number - len(placed):,} wasted"
        steps.append(Step(cell, [(*cell, BOMB)], caption, tally, wasted))
    return Track(Panel([[BLANK] * shape[1] for _ in range(shape[0])]), steps)


def revealing(symbols: Symbols, order: Sequence[Cell], paints: Paints) -> Track:
    """Each cell in turn is uncovered."""
    seen: set[Cell] = set()
    steps = []
    for cell in order:
        symbol, wasted = symbols[cell[0]][cell[1]], cell in seen
        seen.add(cell)
        what = {"0": "a zero, so its neighbors are safe", BOMB: "a mine", BLANK: "a clear cell"}.get(symbol)
        what = what if what and not paints else f"it holds {symbol}"
        caption = f"{cell} was revealed before." if wasted else f"Reveal {cell}: {what}."
        steps.append(Step(cell, [(*cell, symbol)], caption, f"{len(seen):,} revealed", wasted))
    return Track(Panel([[HIDDEN] * len(row) for row in symbols], paints=paints), steps)


def changes(old: Symbols, new: Symbols) -> list[tuple[int, int, str]]:
    return [(r, c, new[r][c]) for r, c in all_cells(shape_of(old)) if old[r][c] != new[r][c]]


def filming(frames: Sequence[Symbols], paints: Paints) -> Track:
    """Each grid follows the one before."""
    found = enumerate(starmap(changes, pairwise(frames)), 1)
    steps = [Step(None, cells, f"{some(len(cells), 'cell')} changed.", f"step {n:,}") for n, cells in found]
    return Track(Panel(frames[0], paints=paints), steps)


def add_frontiers(track: Track, frontiers: Iterable[Sequence[Cell]]) -> None:
    """Record the cells that wait after each step. Only the changes are kept, so a long replay stays small."""
    before: set[Cell] = set()
    for step, frontier in zip(track.steps, frontiers):
        step.joined, step.left = sorted(set(frontier) - before), sorted(before.difference(frontier))
        step.tally += f", {len(frontier):,} waiting"
        if step.joined:
            step.caption += f" The frontier gains {some(len(step.joined), 'cell')}."
        before = set(frontier)
