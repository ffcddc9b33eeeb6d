"""The champion: the odds bot, with better guesses.

The odds bot asks only whether it will survive a guess. But a guess that leaves us stuck must be followed by
another, so it also matters what the guess will tell us. When no cell is certainly safe, the champion takes the
first of these that applies:

1. If few layouts are left, it searches them all and plays perfectly (endgame.py).
2. If two cells are twins that no number can ever tell apart, it reveals one now. Waiting cannot improve the odds,
   and what it learns may save a guess somewhere else.
3. Otherwise it looks one move ahead. For each number that a cell might show, it works out how likely that is and
   how safe the next move would be. It picks the cell with the best chance of surviving both moves.

Its limits count work and not seconds, so it makes the same move on every computer.
These ideas are well known to writers of solvers. We learned them from David Hill's JSMinesweeper.
"""

from contextlib import suppress
from copy import copy
from heapq import nsmallest
from itertools import combinations
from math import comb

from minelib import mine_probabilities
from minelib.grid import EIGHT, Cell, Grid
from minelib.solver.chances import TooTangled, along_the_frontier, count_layouts, forward, settle
from minelib.solver.position import Position
from minetutor.bots.endgame import TooDeep, solve

Risks = dict[Cell, float]  # each cell's chance of being a mine

ENDGAME_CELLS, ENDGAME_LAYOUTS = 60, 1000  # the most that an endgame may have
LOOKAHEAD_BUDGET = 60_000  # the cells that we look ahead from, times the effort of counting the position
SECOND_CHOICE = 0.2  # how much the second safest cell counts in judging a position


def champion(view: Grid, mines: int) -> Cell:
    """The hidden cell to reveal next."""
    position = Position(view, EIGHT)
    if not position.needs:
        return (0, 0)  # The first click is safe, and a corner is the most likely to be a zero.
    settled = settle(position)
    try:
        risks = settled if 0 in settled.values() else mine_probabilities(view, mines)
        if safe := [cell for cell in risks if risks[cell] == 0]:
            return min(safe)
        known = {cell for cell in risks if risks[cell] == 1}
        return guess(without(position, known, set()), mines - len(known), risks)
    except TooTangled:
        return rough_guess(without(position, set(settled), set()), mines - len(settled))


def guess(position: Position, mines: int, risks: Risks) -> Cell:
    """The best cell to risk, in a position whose hidden cells are all in doubt."""
    with suppress(TooTangled, TooDeep):
        if len(position.hidden) <= ENDGAME_CELLS and count(position, mines) <= ENDGAME_LAYOUTS:
            _, cell = solve(position, mines)
            return cell
    with suppress(TooTangled):
        return twin(position) or look_ahead(position, mines, risks)
    return candidates(position, risks)[0]


def twin(position: Position) -> Cell | None:
    """One of two cells that hold at most one mine, and that every other cell touches both or neither of."""
    for numbers, cells in along_the_frontier(position.spots):
        if any(position.needs[number] == 1 for number in numbers):
            for a, b in combinations(cells, 2):
                if hidden_around(position, a) - {b} == hidden_around(position, b) - {a}:
                    return a
    return None


def look_ahead(position: Position, mines: int, risks: Risks) -> Cell:
    """The candidate with the best promise, of as many as we can afford to try."""
    cells = candidates(position, risks)
    best, choice = 0.0, cells[0]
    for cell in cells[: LOOKAHEAD_BUDGET // effort(position)]:
        safety = 1 - risks[cell]
        if safety <= best:
            break  # Surviving two moves is no easier than surviving one, and the other cells are riskier still.
        score = safety * promise(position, mines, cell)
        if score > best:
            best, choice = score, cell
    return choice


def candidates(position: Position, risks: Risks) -> list[Cell]:
    """The cells to try, safest first. Far from the frontier, one stands for all with as many hidden neighbors."""
    frontier = set().union(*position.spots.values())
    nearby = frontier.union(*(position.near[cell] for cell in frontier)) & position.hidden
    far = {len(hidden_around(position, cell)): cell for cell in sorted(position.hidden - nearby, reverse=True)}
    return sorted([*nearby, *far.values()], key=lambda cell: (risks[cell], len(hidden_around(position, cell)), cell))


def promise(position: Position, mines: int, cell: Cell) -> float:
    """How safe we expect the next move to be, if we survive this cell. It is 0 if the cell can tell us nothing."""
    futures = [supposing(position, cell, need) for need in range(len(hidden_around(position, cell)) + 1)]
    possible = [(layouts, future) for future in futures if (layouts := count(future, mines))]
    if len(possible) < 2:
        return 0
    total = sum(layouts for layouts, _ in possible)
    return sum(layouts / total * next_safety(future, mines) for layouts, future in possible)


def next_safety(position: Position, mines: int) -> float:
    """The safety of the safest cell, blended with that of the second safest: two good moves are better than one."""
    groups, unseen = along_the_frontier(position.spots), unseen_in(position)
    layouts, mines_in = count_layouts(groups, position, unseen, mines)
    sizes = [*(len(cells) for _, cells in groups), unseen]
    risks = [total / (layouts * size) for total, size in zip(mines_in, sizes) for _ in range(min(size, 2))]
    first, second = nsmallest(2, risks)
    return 1 - (1 - SECOND_CHOICE) * first - SECOND_CHOICE * second


def rough_guess(position: Position, mines: int) -> Cell:
    """The cell that looks safest when each number is taken alone, for a position too tangled to count."""

    def risk(cell: Cell) -> float:
        numbers = position.near[cell] & position.spots.keys()
        shares = [position.needs[number] / len(position.spots[number]) for number in numbers]
        return max(shares, default=mines / len(position.hidden))

    return min(sorted(position.hidden), key=risk)


def without(position: Position, mines: set[Cell], safe: set[Cell]) -> Position:
    """A copy of the position, with these cells decided and no longer among the hidden ones."""
    rest = copy(position)
    rest.needs, rest.spots, rest.hidden = dict(position.needs), dict(position.spots), position.hidden - mines - safe
    rest.remove(mines, safe)
    return rest


def supposing(position: Position, cell: Cell, need: int) -> Position:
    """The position after revealing a cell, if its number turns out to need this many more mines."""
    future = without(position, set(), {cell})
    future.needs[cell], future.spots[cell] = need, hidden_around(position, cell)
    return future


def count(position: Position, mines: int) -> int:
    """How many layouts fit the position."""
    try:
        layers, _ = forward(along_the_frontier(position.spots), position)
    except TooTangled:
        raise
    except ValueError:  # The numbers contradict one another.
        return 0
    unseen = unseen_in(position)
    return sum(ways * comb(unseen, mines - used) for used, ways in layers[-1][()].items() if used <= mines)


def effort(position: Position) -> int:
    """About how many steps it takes to count a position like this one."""
    layers, _ = forward(along_the_frontier(position.spots), position)
    return len(position.hidden) + sum(len(state) + len(tally) for layer in layers for state, tally in layer.items())


def hidden_around(position: Position, cell: Cell) -> frozenset[Cell]:
    """The hidden neighbors of a cell."""
    return position.near[cell] & position.hidden


def unseen_in(position: Position) -> int:
    """How many hidden cells touch no number."""
    return len(position.hidden.difference(*position.spots.values()))
