"""The exact chance that each hidden cell is a mine.

Every layout that fits the numbers is equally likely, so a cell's chance is the share of those layouts
in which it is a mine. There are far too many to list, and three ideas let us count them instead:

1. Settle the cells that one number decides by itself.
2. Put cells that touch the same numbers in a group. Only how many of them are mines matters.
3. Walk along the frontier a group at a time. Partial layouts that leave the same needs have the
   same future, so keep only how many there are.
"""

from collections import defaultdict
from math import comb, nextafter, perm

from minelib import require
from minelib.grid import EIGHT, Cell, Grid, Neighborhood
from minelib.solver.position import Position, Spots

Group = tuple[tuple[Cell, ...], list[Cell]]  # some numbers, and the cells that touch just those
State = tuple[int, ...]  # what each half-finished number still needs
Tally = dict[int, int]  # for each total of mines, a number of ways
Transition = tuple[State, int, int, State]  # from a state, put k mines in a group in so many ways, to reach another

BUDGET = 500_000  # updates of a tally for one position, which is under a second of work


class TooTangled(ValueError):
    """A position that cannot be counted within the budget."""


def mine_probabilities(view: Grid, mines: int, neighborhood: Neighborhood = EIGHT) -> dict[Cell, float]:
    """The chance of a mine in each hidden cell. It is exactly 0 or 1 where the position leaves no doubt.

    view: a list of rows with a number for each revealed cell and None for each hidden one, like `game.view()`.
    mines: how many the whole board has. Flags play no part: they are only the player's opinion.

    >>> chances = mine_probabilities([[None, 1, None, None]], 1)
    >>> chances[0, 0], chances[0, 2], chances[0, 3]
    (0.5, 0.5, 0.0)
    """
    total = require.whole_number(mines, "mines", least=0)
    position = Position(view, neighborhood)
    chances = settle(position)
    groups = along_the_frontier(position.spots)
    unseen = position.hidden.difference(chances, *position.spots.values())  # the cells that touch no number
    left = total - position.exploded - int(sum(chances.values()))
    layouts, mines_in = count_layouts(groups, position, len(unseen), left)
    if not layouts:
        raise ValueError(f"The position is contradictory: no layout with {total} in all fits its numbers.")
    for cells, count in zip([*(cells for _, cells in groups), list(unseen)], mines_in):
        if cells:
            chances.update(dict.fromkeys(cells, share(count, layouts * len(cells))))
    return chances


def share(part: int, whole: int) -> float:
    """part / whole, but never rounded to 0 or 1, which mean certainty."""
    return part / whole if part in (0, whole) else min(max(part / whole, nextafter(0, 1)), nextafter(1, 0))


def percent(chance: float) -> str:
    """A whole percentage that keeps 0 and 100 for certainty."""
    rounded = round(100 * chance)
    if rounded == 0 and chance > 0:
        return "<1"
    if rounded == 100 and chance < 1:
        return ">99"
    return str(rounded)


def settle(position: Position) -> dict[Cell, float]:
    """Apply the two one-cell rules until neither helps, and take the cells that they decide out of the position."""
    decided: dict[Cell, float] = {}
    changed = list(position.needs)
    while changed:
        mines, safe = position.one_cell_rules(changed)
        decided |= dict.fromkeys(mines, 1.0) | dict.fromkeys(safe, 0.0)
        changed = position.remove(mines, safe)
    return decided


def along_the_frontier(spots: Spots) -> list[Group]:
    """The groups, in an order that keeps few numbers half-finished at any time."""
    touched: dict[Cell, tuple[Cell, ...]] = defaultdict(tuple)
    cells_of: dict[tuple[Cell, ...], list[Cell]] = defaultdict(list)
    groups_at: dict[Cell, list[tuple[Cell, ...]]] = defaultdict(list)
    for number in sorted(spots):
        for cell in sorted(spots[number]):
            touched[cell] += (number,)
    for cell, numbers in touched.items():
        cells_of[numbers].append(cell)
    for group in cells_of:
        for number in group:
            groups_at[number].append(group)
    order = []
    for first in list(groups_at):
        started = {first} if groups_at[first] else set()
        while started:  # Finish next whichever started number is nearest to finished.
            number = min(started, key=lambda n: (len(groups_at[n]), n))
            for group in list(groups_at[number]):
                order.append((group, cells_of[group]))
                for other in group:
                    groups_at[other].remove(group)
                started.update(group)
            started = {other for other in started if groups_at[other]}
    return order


def count_layouts(groups: list[Group], position: Position, unseen: int, mines: int) -> tuple[int, list[int]]:
    """How many layouts fit, and how many mines they put in each group in all, with the unseen cells last.

    Both are divided by some common factor, which does not change a share.
    """
    layers, transitions = forward(groups, position)
    ends = layers.pop()[()]
    rest = ways_to_finish(ends, unseen, mines)
    layouts = sum(ends[used] * rest[used] for used in ends)
    mines_in = [sum(ends[used] * rest[used] * (mines - used) for used in ends)]
    # Walk back. The ways to reach a transition, times the ways to finish after it, is the layouts that use it.
    finish: dict[State, Tally] = {(): rest}
    while layers:
        reach, later, count = layers.pop(), finish, 0
        finish = {state: dict.fromkeys(tally, 0) for state, tally in reach.items()}
        for state, k, choices, after in transitions.pop():
            for used, ways in reach[state].items():
                onward = choices * later[after][used + k]
                finish[state][used] += onward
                count += k * ways * onward
        mines_in.append(count)
    return layouts, mines_in[::-1]


def forward(groups: list[Group], position: Position) -> tuple[list[dict[State, Tally]], list[list[Transition]]]:
    """The ways to reach each state before each group and after the last, and the transitions that each group allows."""
    layers: list[dict[State, Tally]] = [{(): {0: 1}}]
    transitions: list[list[Transition]] = []
    room = {number: len(cells) for number, cells in position.spots.items()}
    unfinished: list[Cell] = []
    work = 0
    for numbers, cells in groups:
        for number in numbers:
            room[number] -= len(cells)
        before, unfinished = unfinished, [n for n in dict.fromkeys([*unfinished, *numbers]) if room[n]]
        at_first = {number: position.needs[number] for number in numbers}
        layers.append({})
        transitions.append([])
        for state, tally in layers[-2].items():
            need = at_first | dict(zip(before, state))
            fewest = max(0, *[need[number] - room[number] for number in numbers])
            most = min(len(cells), *[need[number] for number in numbers])
            for k in range(fewest, most + 1):
                after = tuple([need[n] - k if n in numbers else need[n] for n in unfinished])
                target, choices = layers[-1].setdefault(after, {}), comb(len(cells), k)
                transitions[-1].append((state, k, choices, after))
                for used, ways in tally.items():
                    target[used + k] = target.get(used + k, 0) + ways * choices
                work += len(tally) + len(unfinished)
            if work > BUDGET:
                raise TooTangled(f"This position is too tangled to count exactly in {BUDGET:,} steps.")
        if not layers[-1]:
            raise ValueError(f"The position is contradictory: the numbers near {cells[0]} cannot all be right.")
    return layers, transitions


def ways_to_finish(ends: Tally, unseen: int, mines: int) -> Tally:
    """For each total used on the frontier, a number in proportion to comb(unseen, mines - used).

    On a large board those have thousands of digits, so the factors that they all share are left out.
    """
    rests = [mines - used for used in ends if 0 <= mines - used <= unseen]
    low, high = min(rests, default=0), max(rests, default=0)
    ways = {mines - rest: perm(high, high - rest) * perm(unseen - low, rest - low) for rest in rests}
    return {used: ways.get(used, 0) for used in ends}
