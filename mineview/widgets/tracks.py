"""The steps of a replay, worked out from the order that an algorithm returned."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, starmap

from minelib import require
from minelib.board import Board
from minelib.grid import Cell, Shape, all_cells, around, shape_of
from mineview.cell_symbols import BLANK, BOMB, HIDDEN, Symbols, symbols_of
from mineview.colors import Paints
from mineview.pictures.panel import Panel
from mineview.pictures.rows import MOST_CARDS, Deck, Pile, pile, pile_of_calls
from mineview.wording import some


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
    row: Deck | Pile | None = None  # to draw beside the board


@dataclass
class Track:
    """One board of a replay: how it starts, and its steps."""

    start: Panel
    steps: list[Step]
    row: Deck | Pile | None = None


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


def dealing(shape: Shape, swaps: Sequence[int]) -> Track:
    """Position 0 of the deck is swapped with the first pick, and its card gets a mine; and so on."""
    deck = list(range(shape[0] * shape[1]))
    if len(deck) > MOST_CARDS or len(swaps) > len(deck):
        raise ValueError(f"A deck has at most {MOST_CARDS} cards, and one swap for each; {shape} has {len(deck):,}.")
    track = Track(Panel([[BLANK] * shape[1] for _ in range(shape[0])]), [], Deck("The deck", list(map(str, deck))))
    for i, j in enumerate(require.whole_number(j, "A swap's position", least=0, most=len(deck) - 1) for j in swaps):
        deck[i], deck[j] = deck[j], deck[i]
        cell = divmod(deck[i], shape[1])
        mines = [(*divmod(deck[n], shape[1]), BOMB) for n in (min(i, j), i)]
        swap = "the card stays where it is" if i == j else "the two cards swap"
        caption = f"i = {i}, and the pick is j = {j}: {swap}. Card {deck[i]} is dealt, and it is the cell {cell}."
        row = Deck("The deck", list(map(str, deck)), list(range(i + 1)), {"i": i, "j": j}, sorted({i, j}))
        track.steps.append(Step(cell, mines, caption, f"{some(i + 1, 'pick')}: {some(i + 1, 'mine')}", row=row))
    return track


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


def add_frontiers(track: Track, frontiers: Iterable[Sequence[Cell]], kind: str) -> None:
    """Record the cells that wait after each step: in a "list", in a "set", or as the "calls" of a recursion.

    Only the changes and the two ends are kept, so a long replay stays small.
    """
    before: Sequence[Cell] = [step.cell for step in track.steps[:1] if step.cell]
    track.row = {"list": pile("Frontier: 1", [], before), "calls": pile_of_calls([])}.get(kind)
    for step, frontier in zip(track.steps, frontiers):
        step.joined, step.left = sorted(set(frontier).difference(before)), sorted(set(before).difference(frontier))
        if step is track.steps[0]:
            step.joined = sorted(set(frontier))
        step.tally += f", {len(frontier):,} waiting"
        if kind == "calls":
            step.row = pile_of_calls([*frontier, step.cell])
        else:
            step.row = pile(f"Frontier: {len(frontier):,}", before, frontier) if track.row else None
            step.caption += f" The frontier gains {some(len(step.joined), 'cell')}." if step.joined else ""
        before = frontier
