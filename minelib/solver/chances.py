"""The exact chance that each hidden cell is a mine.

Every layout that fits the numbers is equally likely, so a cell's chance is the share of them in
which it is a mine. There are far too many to list, and three ideas let us count them instead:

1. Settle the cells that one number decides by itself.
2. Put cells that touch the same numbers in a group. Only how many of them are mines matters.
3. Walk along the frontier a group at a time. Partial layouts that leave the same needs have the
   same future, so keep only how many there are.
"""

from collections import defaultdict
from math import comb, nextafter, perm
from typing import Any

from minelib import require, slips
from minelib.grid import Cell, Neighborhood, neighborhood_for
from minelib.solver.position import Contradiction, Position, Spots

# Plain tuples are quicker to make than named ones. Each is unpacked into names where it is used.
Group = tuple[tuple[Cell, ...], list[Cell]]  # (numbers, the cells that touch just those)
State = tuple[int, ...]  # what each half-finished number still needs
Tally = dict[int, int]  # for each total of mines, a number of ways
Layer = dict[State, Tally]  # all the partial layouts, after some of the groups
Transition = tuple[State, int, int, State]  # (before, mines put in a group, ways to do so, after)

BUDGET = 500_000  # updates of a tally for one position, which is under a second of work
NEARLY_0 = nextafter(0, 1)
NEARLY_1 = nextafter(1, 0)


class TooTangled(ValueError):
    """A position that cannot be counted within the budget."""


@slips.example("mine_probabilities(game), or mine_probabilities([[None, 1, None]], 1)")
def mine_probabilities(
    view: Any, mines: int | None = None, neighborhood: Neighborhood | None = None
) -> dict[Cell, float]:
    """The chance of a mine in each hidden cell. It is exactly 0 or 1 where there is no doubt.

    For a Game, write mine_probabilities(game). It uses only what the player knows: the view, the
    number of mines and the neighborhood. For a list of rows, you give those three.

    view: rows with a number for each revealed cell and None for a hidden one.
        A Board hides nothing, so it gives an empty dict.
    mines: how many the whole board has. Flags play no part: they are only the player's opinion.
    neighborhood: the one that the numbers count. A list of rows, even `game.view()`, does not
        know its own, and is taken to count EIGHT.

    >>> chances = mine_probabilities([[None, 1, None, None]], 1)
    >>> chances[0, 0], chances[0, 2], chances[0, 3]
    (0.5, 0.5, 0.0)
    """
    steps = neighborhood_for(view, neighborhood)
    is_assumed = neighborhood is None and not hasattr(view, "neighborhood")
    if hasattr(view, "mines_left"):  # It is a Game.
        if mines is None:
            mines = view.mines_left + len(view.flags)
        view = view.view()
    if mines is None:
        raise TypeError(
            "For a game, write mine_probabilities(game). "
            "For anything else, add its number of mines: mine_probabilities(view, 10)."
        )
    total = require.whole_number(mines, "mines", least=0)
    try:
        return chances_in(Position(view, steps), total)
    except Contradiction as error:
        if not is_assumed:
            raise
        raise Contradiction(
            f"{error} Its numbers were taken to count EIGHT. If they do not, "
            "add neighborhood=KNIGHT or the like, or write mine_probabilities(game)."
        ) from None


def chances_in(position: Position, total: int) -> dict[Cell, float]:
    """The chance for each hidden cell, on a board with this total of mines."""
    chances = settle(position)
    groups = along_the_frontier(position.spots)
    unseen = position.hidden.difference(chances, *position.spots.values())
    known_mines = position.exploded + int(sum(chances.values()))
    layouts, mines_in = count_layouts(groups, position, len(unseen), total - known_mines)
    if layouts == 0:
        raise Contradiction(
            f"The position is contradictory: no layout with {total} in all fits its numbers."
        )
    cells_in = [cells for _, cells in groups] + [list(unseen)]
    for cells, count in zip(cells_in, mines_in):
        if cells:
            chance = share(count, layouts * len(cells))
            chances.update(dict.fromkeys(cells, chance))
    return chances


def share(part: int, whole: int) -> float:
    """part / whole, but never rounded to 0 or 1, which mean certainty."""
    if part in (0, whole):
        return part / whole
    return min(max(part / whole, NEARLY_0), NEARLY_1)


def percent(chance: float) -> str:
    """A whole percentage that keeps 0 and 100 for certainty."""
    rounded = round(100 * chance)
    if rounded == 0 and chance > 0:
        return "<1"
    if rounded == 100 and chance < 1:
        return ">99"
    return str(rounded)


def settle(position: Position) -> dict[Cell, float]:
    """Apply the one-cell rules until neither helps. The cells decided leave the position."""
    decided: dict[Cell, float] = {}
    changed = list(position.needs)
    while changed:
        mines, safe = position.one_cell_rules(changed)
        decided |= dict.fromkeys(mines, 1.0)
        decided |= dict.fromkeys(safe, 0.0)
        changed = position.remove(mines, safe)
    return decided


def grouped(spots: Spots) -> dict[tuple[Cell, ...], list[Cell]]:
    """The cells of the frontier, by the numbers that they touch."""
    numbers_near: dict[Cell, tuple[Cell, ...]] = defaultdict(tuple)
    for number in sorted(spots):
        for cell in sorted(spots[number]):
            numbers_near[cell] += (number,)
    cells_of: dict[tuple[Cell, ...], list[Cell]] = defaultdict(list)
    for cell, numbers in numbers_near.items():
        cells_of[numbers].append(cell)
    return cells_of


def along_the_frontier(spots: Spots) -> list[Group]:
    """The groups, in an order that keeps few numbers half-finished at any time."""
    cells_of = grouped(spots)
    groups_at: dict[Cell, list[tuple[Cell, ...]]] = defaultdict(list)  # those not yet in the order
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


def count_layouts(
    groups: list[Group], position: Position, unseen: int, mines: int
) -> tuple[int, list[int]]:
    """How many layouts fit, and their mines in all in each group, and then in the unseen cells.

    Both are divided by some common factor, which does not change a share.
    """
    layers, transitions = forward(groups, position)
    ends = layers.pop()[()]  # After the last group, no number is half-finished.
    rest = ways_to_finish(ends, unseen, mines)
    layouts = sum(ends[used] * rest[used] for used in ends)
    mines_in_unseen = sum(ends[used] * rest[used] * (mines - used) for used in ends)

    mines_in = []
    to_finish: Layer = {(): rest}
    for to_reach, allowed in zip(reversed(layers), reversed(transitions)):
        to_finish, count = step_back(to_reach, allowed, to_finish)
        mines_in.append(count)
    mines_in.reverse()
    return layouts, [*mines_in, mines_in_unseen]


def step_back(to_reach: Layer, allowed: list[Transition], later: Layer) -> tuple[Layer, int]:
    """The ways to finish from before a group, given those from after it; and the group's mines.

    The layouts that use a transition are the ways to reach it, times the ways to finish after it.
    """
    to_finish = {state: dict.fromkeys(tally, 0) for state, tally in to_reach.items()}
    mines = 0
    for state, k, choices, after in allowed:
        for used, ways in to_reach[state].items():
            onward = choices * later[after][used + k]
            to_finish[state][used] += onward
            mines += k * ways * onward
    return to_finish, mines


def forward(groups: list[Group], position: Position) -> tuple[list[Layer], list[list[Transition]]]:
    """The layer before each group and after the last, and the transitions that each allows."""
    layers: list[Layer] = [{(): {0: 1}}]
    transitions: list[list[Transition]] = []
    room = {number: len(cells) for number, cells in position.spots.items()}  # in later groups
    unfinished: list[Cell] = []
    work = 0
    for numbers, cells in groups:
        for number in numbers:
            room[number] -= len(cells)
        was_unfinished = unfinished
        started = dict.fromkeys([*unfinished, *numbers])
        unfinished = [number for number in started if room[number]]
        full_needs = {number: position.needs[number] for number in numbers}

        layer: Layer = {}
        allowed: list[Transition] = []
        for state, tally in layers[-1].items():
            need = full_needs | dict(zip(was_unfinished, state))
            fewest = max(0, *[need[number] - room[number] for number in numbers])
            most = min(len(cells), *[need[number] for number in numbers])
            for k in range(fewest, most + 1):  # Put k mines in this group.
                after = tuple([need[n] - k if n in numbers else need[n] for n in unfinished])
                choices = comb(len(cells), k)
                allowed.append((state, k, choices, after))
                target = layer.setdefault(after, {})
                for used, ways in tally.items():
                    target[used + k] = target.get(used + k, 0) + ways * choices
                work += len(tally) + len(unfinished)
            if work > BUDGET:
                raise TooTangled(
                    f"This position is too tangled to count exactly in {BUDGET:,} steps."
                )
        if not layer:
            raise Contradiction(
                f"The position is contradictory: the numbers near {cells[0]} cannot all be right."
            )
        layers.append(layer)
        transitions.append(allowed)
    return layers, transitions


def ways_to_finish(ends: Tally, unseen: int, mines: int) -> Tally:
    """For each total used on the frontier, a number in proportion to comb(unseen, mines - used).

    On a large board those have thousands of digits, so the factors that they share are left out.
    """
    ways = dict.fromkeys(ends, 0)
    rests = [mines - used for used in ends if 0 <= mines - used <= unseen]
    low = min(rests, default=0)
    high = max(rests, default=0)
    for rest in rests:
        ways[mines - rest] = perm(high, high - rest) * perm(unseen - low, rest - low)
    return ways
