"""The champion: the odds bot, with better guesses.

The odds bot asks only whether it will survive a guess. But a guess that leaves us stuck must be
followed by another, so it also matters what the guess will tell us. When no cell is certainly
safe, the champion takes the first of these that applies:

1. If few layouts are left, it searches them all and plays perfectly (endgame.py).
2. If two cells are twins that no number can ever tell apart, it reveals one now. Waiting cannot
   improve the odds, and what it learns may save a guess somewhere else.
3. Otherwise it looks one move ahead. For each number that a cell might show, it works out how
   likely that is and how safe the next move would be. It picks the cell with the best chance of
   surviving both moves.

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
from minetutor.bots.endgame import FINISHED, TooDeep, solve

Risks = dict[Cell, float]  # each cell's chance of being a mine

# The most hidden cells and layouts that an endgame may have.
ENDGAME_CELLS = 60
ENDGAME_LAYOUTS = 1000

LOOKAHEAD_BUDGET = 60_000  # the cells that we look ahead from, times the effort of each count
SECOND_CHOICE = 0.2  # how much the second safest cell counts in judging a position


def champion(view: Grid, mines: int) -> Cell:
    """The hidden cell to reveal next."""
    position = Position(view, EIGHT)
    if not position.needs:
        return (0, 0)  # The first click is safe, and a corner is the most likely to be a zero.
    settled = settle(position)  # This is quicker than counting, and usually finds a safe cell.
    try:
        risks = settled if 0 in settled.values() else mine_probabilities(view, mines)
        safe = [cell for cell in risks if risks[cell] == 0]
        if safe:
            return min(safe)
        known_mines = {cell for cell in risks if risks[cell] == 1}
        in_doubt = without(position, mines=known_mines, safe=set())
        return guess(in_doubt, mines - len(known_mines), risks)
    except TooTangled:
        known_mines = set(settled)  # None of them is safe, or we would have revealed it.
        in_doubt = without(position, mines=known_mines, safe=set())
        return rough_guess(in_doubt, mines - len(known_mines))


def guess(position: Position, mines: int, risks: Risks) -> Cell:
    """The best cell to risk, in a position whose hidden cells are all in doubt."""
    with suppress(TooTangled, TooDeep):
        if is_endgame(position, mines):
            _, cell = solve(position, mines)
            return cell
    with suppress(TooTangled):
        return twin(position) or look_ahead(position, mines, risks)
    return candidates(position, risks)[0]


def is_endgame(position: Position, mines: int) -> bool:
    """Whether so few cells and layouts are left that we can search them all."""
    if len(position.hidden) > ENDGAME_CELLS:
        return False
    return layout_count(position, mines) <= ENDGAME_LAYOUTS


def twin(position: Position) -> Cell | None:
    """One of two cells that hold at most one mine, and that no number can ever tell apart.

    Every other cell touches both of them or neither.
    """
    for numbers, cells in along_the_frontier(position.spots):
        if not any(position.needs[number] == 1 for number in numbers):
            continue
        for first, second in combinations(cells, 2):
            around_first = hidden_around(position, first) - {second}
            around_second = hidden_around(position, second) - {first}
            if around_first == around_second:
                return first
    return None


def look_ahead(position: Position, mines: int, risks: Risks) -> Cell:
    """The candidate most likely to survive two moves, of as many as we can afford to try."""
    cells = candidates(position, risks)
    affordable = LOOKAHEAD_BUDGET // effort(position)
    best_score = 0.0
    best_cell = cells[0]
    for cell in cells[:affordable]:
        safety = 1 - risks[cell]
        if safety <= best_score:
            # Surviving two moves is no easier than surviving one, and the rest are riskier still.
            break
        score = safety * expected_next_safety(position, mines, cell)
        if score > best_score:
            best_score = score
            best_cell = cell
    return best_cell


def candidates(position: Position, risks: Risks) -> list[Cell]:
    """The cells to try, safest first, and then those with the fewest hidden neighbors.

    Far from the frontier, one cell stands for all that have as many hidden neighbors.
    """
    frontier = set().union(*position.spots.values())
    beside_frontier = [position.near[cell] for cell in frontier]
    nearby = frontier.union(*beside_frontier) & position.hidden

    far: dict[int, Cell] = {}  # for each count of hidden neighbors, the first such cell
    for cell in sorted(position.hidden - nearby):
        far.setdefault(len(hidden_around(position, cell)), cell)

    def rank(cell: Cell) -> tuple[float, int, Cell]:
        return risks[cell], len(hidden_around(position, cell)), cell

    return sorted([*nearby, *far.values()], key=rank)


def expected_next_safety(position: Position, mines: int, cell: Cell) -> float:
    """How safe we expect the next move to be, if we survive this cell.

    It is 0 if the cell can tell us nothing.
    """
    futures = []  # for each number that the cell can show: in how many layouts, and what follows
    for need in range(len(hidden_around(position, cell)) + 1):
        future = supposing(position, cell, need)
        layouts = layout_count(future, mines)
        if layouts:
            futures.append((layouts, future))
    if len(futures) < 2:
        return 0
    total = sum(layouts for layouts, _ in futures)
    return sum(layouts / total * next_safety(future, mines) for layouts, future in futures)


def next_safety(position: Position, mines: int) -> float:
    """The safety of the safest cell, blended with that of the second safest.

    Two good moves are better than one.
    """
    groups = along_the_frontier(position.spots)
    unseen = unseen_count(position)
    layouts, mines_in_groups = count_layouts(groups, position, unseen, mines)
    sizes = [len(cells) for _, cells in groups]
    sizes.append(unseen)  # The unseen cells are counted as one last group.

    risks = []
    for mines_in_group, size in zip(mines_in_groups, sizes):
        if size > 0:
            risk = mines_in_group / (layouts * size)
            risks += [risk] * min(size, 2)  # Both of the safest cells may be in one group.
    lowest, second_lowest = nsmallest(2, risks)
    return 1 - (1 - SECOND_CHOICE) * lowest - SECOND_CHOICE * second_lowest


def rough_guess(position: Position, mines: int) -> Cell:
    """The cell that looks safest by each number alone, for a position too tangled to count."""

    def risk(cell: Cell) -> float:
        numbers = position.near[cell] & position.spots.keys()
        shares = [position.needs[number] / len(position.spots[number]) for number in numbers]
        return max(shares, default=mines / len(position.hidden))

    return min(sorted(position.hidden), key=risk)


def without(position: Position, mines: set[Cell], safe: set[Cell]) -> Position:
    """A copy of the position, with these cells decided and no longer among the hidden ones."""
    rest = copy(position)
    rest.needs = dict(position.needs)
    rest.spots = dict(position.spots)
    rest.hidden = position.hidden - mines - safe
    rest.remove(mines, safe)
    return rest


def supposing(position: Position, cell: Cell, need: int) -> Position:
    """The position after revealing a cell, if its number turns out to need this many more mines."""
    future = without(position, mines=set(), safe={cell})
    future.needs[cell] = need
    future.spots[cell] = hidden_around(position, cell)
    return future


def layout_count(position: Position, mines: int) -> int:
    """How many layouts fit the position."""
    try:
        layers, _ = forward(along_the_frontier(position.spots), position)
    except TooTangled:  # It is a kind of ValueError, but does not mean that no layout fits.
        raise
    except ValueError:  # The numbers contradict one another.
        return 0
    unseen = unseen_count(position)
    total = 0
    for on_frontier, ways in layers[-1][FINISHED].items():
        if on_frontier <= mines:
            total += ways * comb(unseen, mines - on_frontier)
    return total


def effort(position: Position) -> int:
    """About how many steps it takes to count a position like this one."""
    layers, _ = forward(along_the_frontier(position.spots), position)
    steps = len(position.hidden)
    for layer in layers:
        for state, tally in layer.items():
            steps += len(state) + len(tally)
    return steps


def hidden_around(position: Position, cell: Cell) -> frozenset[Cell]:
    """The hidden neighbors of a cell."""
    return position.near[cell] & position.hidden


def unseen_count(position: Position) -> int:
    """How many hidden cells touch no number."""
    return len(position.hidden.difference(*position.spots.values()))
