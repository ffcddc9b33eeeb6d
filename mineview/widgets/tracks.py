"""The steps of a replay, worked out from the order that an algorithm returned."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Literal

from minelib import require
from minelib.board import Board
from minelib.grid import Cell, Shape, all_cells, around
from mineview.cell_symbols import BLANK, BOMB, HIDDEN, Symbols, symbols_of
from mineview.colors import Paints
from mineview.pictures.panel import Panel
from mineview.pictures.rows import MOST_CARDS, Deck, Pile, pile, pile_of_calls
from mineview.wording import some

Change = tuple[int, int, str]  # (row, col, new symbol), as web/replay.js reads it
FrontierKind = Literal["list", "set", "calls"]

MEANINGS = {"0": "a zero, so its neighbors are safe", BOMB: "a mine", BLANK: "a clear cell"}


@dataclass
class Step:
    """One step of a replay, in which some cells get new symbols."""

    cell: Cell | None  # the one to outline
    changes: list[Change]
    caption: str
    tally: str
    wasted: bool = False  # whether the cell has come up before
    looks: list[Cell] = field(default_factory=list)  # the neighbors that were read
    joined: list[Cell] = field(default_factory=list)  # the cells that joined the frontier
    left: list[Cell] = field(default_factory=list)  # the cells that left it
    row: Deck | Pile | None = None  # to draw beside the board

    def as_data(self) -> dict[str, Any]:
        """The step for web/replay.js, which reads the fields by name."""
        return {**vars(self), "row": row_as_data(self.row)}


@dataclass
class Track:
    """One board of a replay: how it starts, and its steps."""

    start: Panel
    steps: list[Step]
    row: Deck | Pile | None = None  # to draw beside the board, before the first step

    def as_data(self) -> dict[str, Any]:
        """The track for web/replay.js."""
        return {
            **self.start.as_data(),
            "row": row_as_data(self.row),
            "steps": [step.as_data() for step in self.steps],
        }


def row_as_data(row: Deck | Pile | None) -> dict[str, Any] | None:
    """A deck or a pile for web/rows.js."""
    if row is None:
        return None
    return vars(row)


def filled(shape: Shape, symbol: str) -> Symbols:
    """A grid with the same symbol in every cell."""
    rows, cols = shape
    return [[symbol] * cols for _ in range(rows)]


def counting(board: Board) -> Track:
    """The track in which each cell, in reading order, counts its neighbors."""
    symbols = symbols_of(board)
    start = filled(board.shape, BLANK)
    steps = []
    neighbors_read = 0
    for cell in all_cells(board.shape):
        row, col = cell
        symbol = symbols[row][col]
        if symbol == BOMB:
            start[row][col] = BOMB
            looks = []
            caption = f"{cell} is a mine, so there is nothing to count."
        else:
            looks = around(cell, board.shape, board.neighborhood)
            mines = len(board.mines.intersection(looks))
            caption = f"{cell} has {some(len(looks), 'neighbor')}, with {some(mines, 'mine')}."
        neighbors_read += len(looks)
        tally = f"{some(neighbors_read, 'neighbor')} read"
        steps.append(Step(cell, [(row, col, symbol)], caption, tally, looks=looks))
    return Track(Panel(start), steps)


def placing(shape: Shape, picks: Sequence[Cell]) -> Track:
    """The track in which each pick puts down a mine, unless there is one already."""
    mines: set[Cell] = set()
    steps = []
    for picks_made, cell in enumerate(picks, 1):
        row, col = cell
        wasted = cell in mines
        mines.add(cell)
        if wasted:
            caption = f"{cell} has a mine already: a wasted pick."
        else:
            caption = f"{cell} is free, and gets a mine."
        picks_wasted = picks_made - len(mines)
        tally = f"{some(picks_made, 'pick')}: {some(len(mines), 'mine')}, {picks_wasted:,} wasted"
        steps.append(Step(cell, [(row, col, BOMB)], caption, tally, wasted))
    return Track(Panel(filled(shape, BLANK)), steps)


def dealing(shape: Shape, swaps: Sequence[int]) -> Track:
    """The track in which each position of a deck swaps with its pick, and its card gets a mine."""
    rows, cols = shape
    size = rows * cols
    if size > MOST_CARDS or len(swaps) > size:
        raise ValueError(
            f"A deck has at most {MOST_CARDS} cards, and one swap for each; {shape} has {size:,}."
        )
    cards = list(range(size))
    first_deck = deck_of(cards)
    steps = []
    for i, pick in enumerate(swaps):
        j = require.whole_number(pick, "A swap's position", least=0, most=size - 1)
        cards[i], cards[j] = cards[j], cards[i]
        steps.append(dealing_step(cards, i, j, cols))
    return Track(Panel(filled(shape, BLANK)), steps, first_deck)


def deck_of(cards: list[int]) -> Deck:
    """A picture of the cards in this order, with none dealt or marked."""
    return Deck("The deck", [str(card) for card in cards])


def dealing_step(cards: list[int], i: int, j: int, cols: int) -> Step:
    """The step in which the cards at i and j have just been swapped."""
    cell = divmod(cards[i], cols)
    new_mines = []
    for position in min(i, j), i:  # A pick before i puts a new card among those that are dealt.
        row, col = divmod(cards[position], cols)
        new_mines.append((row, col, BOMB))

    swap = "the card stays where it is" if i == j else "the two cards swap"
    caption = (
        f"i = {i}, and the pick is j = {j}: {swap}. "
        f"Card {cards[i]} is dealt, and it is the cell {cell}."
    )
    dealt = i + 1
    tally = f"{some(dealt, 'pick')}: {some(dealt, 'mine')}"
    deck = deck_of(cards)
    deck.dealt = list(range(dealt))
    deck.marks = {"i": i, "j": j}
    deck.moved = sorted({i, j})
    return Step(cell, new_mines, caption, tally, row=deck)


def revealing(symbols: Symbols, order: Sequence[Cell], paints: Paints) -> Track:
    """The track in which each of these cells is uncovered in turn."""
    revealed: set[Cell] = set()
    steps = []
    for cell in order:
        row, col = cell
        symbol = symbols[row][col]
        wasted = cell in revealed
        revealed.add(cell)
        if wasted:
            caption = f"{cell} was revealed before."
        elif symbol in MEANINGS and not paints:
            caption = f"Reveal {cell}: {MEANINGS[symbol]}."
        else:
            caption = f"Reveal {cell}: it holds {symbol}."
        tally = f"{len(revealed):,} revealed"
        steps.append(Step(cell, [(row, col, symbol)], caption, tally, wasted))
    start = [[HIDDEN] * len(line) for line in symbols]
    return Track(Panel(start, paints=paints), steps)


def changing(grids: Sequence[Symbols], paints: Paints) -> Track:
    """The track in which each grid follows the one before."""
    steps = []
    for number, (old, new) in enumerate(pairwise(grids), 1):
        changed = changes(old, new)
        caption = f"{some(len(changed), 'cell')} changed."
        steps.append(Step(None, changed, caption, tally=f"step {number:,}"))
    return Track(Panel(grids[0], paints=paints), steps)


def changes(old: Symbols, new: Symbols) -> list[Change]:
    """Each cell whose symbol differs, with its new symbol."""
    found = []
    for row, (old_line, new_line) in enumerate(zip(old, new)):
        for col, symbol in enumerate(new_line):
            if symbol != old_line[col]:
                found.append((row, col, symbol))
    return found


def add_frontiers(track: Track, frontiers: Iterable[Sequence[Cell]], kind: FrontierKind) -> None:
    """Record the cells that wait after each step: in a list, in a set, or as a recursion's calls.

    Only the changes and the two ends are kept, so that a long replay stays small.
    """
    before: Sequence[Cell] = []
    if track.steps and track.steps[0].cell:
        before = [track.steps[0].cell]  # The first cell was waiting before the first step.
    track.row = starting_pile(before, kind)

    for step, frontier in zip(track.steps, frontiers):
        waiting = set(frontier)
        step.left = sorted(set(before) - waiting)
        if step is track.steps[0]:  # The board starts with no frontier marked.
            step.joined = sorted(waiting)
        else:
            step.joined = sorted(waiting.difference(before))
        step.tally += f", {len(frontier):,} waiting"
        if step.joined and kind != "calls":
            step.caption += f" The frontier gains {some(len(step.joined), 'cell')}."
        step.row = pile_after(step, before, frontier, kind)
        before = frontier


def starting_pile(waiting: Sequence[Cell], kind: FrontierKind) -> Pile | None:
    """The pile to draw before the first step. A set has no order, and so no pile."""
    if kind == "list":
        return pile("Frontier: 1", [], waiting)
    if kind == "calls":
        return pile_of_calls([])
    return None


def pile_after(
    step: Step, before: Sequence[Cell], after: Sequence[Cell], kind: FrontierKind
) -> Pile | None:
    """The pile to draw for a step, given the cells that were waiting before it and after it."""
    if kind == "list":
        return pile(f"Frontier: {len(after):,}", before, after)
    if kind == "calls":
        return pile_of_calls([*after, step.cell])
    return None
