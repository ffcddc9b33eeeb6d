"""Perfect play, for when so few layouts are left that we can list them.

Every layout that fits is equally likely, so the best move is the one that goes on to win in the
most layouts. Revealing a cell loses in the layouts that have a mine there, and sorts the rest into
piles by the number that it shows. Each pile is a smaller puzzle of the same kind, and a pile of
one layout is a win.

Four things keep the search short:

1. A cell that can show only one number tells us nothing, so it can wait until the end.
2. A cell that is safe in every layout costs nothing, so no other move can be better.
3. A move cannot win more layouts than it survives, so we try the safest first and stop when the
   rest cannot catch up.
4. Different orders of moves lead to the same pile, so we remember each pile's answer.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from minelib.grid import MINE, Cell
from minelib.solver.chances import State, along_the_frontier, forward
from minelib.solver.position import Position

# For each hidden cell in reading order, MINE or how many of its hidden neighbors are mines.
Layout = tuple[int, ...]
Pile = tuple[Layout, ...]

SEARCH_BUDGET = 100_000  # layouts looked at in one search
FINISHED: State = ()  # After the last group, no number needs any more mines.


class TooDeep(Exception):
    """A search that cannot finish within the budget."""


def solve(position: Position, mines: int) -> tuple[float, Cell]:
    """The chance of winning with perfect play, and the cell to reveal first."""
    cells = sorted(position.hidden)
    pile = tuple(as_layout(position, cells, mined) for mined in placements(position, mines))
    wins, move = Search().best(pile)
    return wins / len(pile), cells[move]


def as_layout(position: Position, cells: list[Cell], mined: set[Cell]) -> Layout:
    """What each of these cells holds, if the mines are on the cells in `mined`."""
    return tuple(MINE if cell in mined else len(position.near[cell] & mined) for cell in cells)


def placements(position: Position, mines: int) -> Iterator[set[Cell]]:
    """Every way to put the mines on the hidden cells, from retracing the walk that counts them."""
    groups = along_the_frontier(position.spots)
    layers, transitions = forward(groups, position)

    def ways_to_reach(step: int, state: State, used: int) -> Iterator[set[Cell]]:
        """Every way to put `used` mines in the first `step` groups that ends in this state."""
        if step == 0:
            yield set()
            return
        _, group_cells = groups[step - 1]
        for before, in_group, _, after in transitions[step - 1]:
            used_before = used - in_group
            if after != state or used_before not in layers[step - 1][before]:
                continue
            for earlier in ways_to_reach(step - 1, before, used_before):
                for here in combinations(group_cells, in_group):
                    yield earlier.union(here)

    unseen = position.hidden.difference(*position.spots.values())  # the cells that touch no number
    frontier_totals = [used for used in layers[-1][FINISHED] if used <= mines]
    for used in frontier_totals:
        for rest in combinations(unseen, mines - used):
            for on_frontier in ways_to_reach(len(groups), FINISHED, used):
                yield on_frontier.union(rest)


class Search:
    """One search, with the answers that it has found and the work that it has done.

    A move is an index in a layout.
    """

    def __init__(self) -> None:
        self.answers: dict[Pile, int] = {}
        self.work = 0

    def wins(self, pile: Pile) -> int:
        """In how many of these layouts perfect play wins."""
        if len(pile) == 1:
            return 1
        if pile not in self.answers:
            most_wins, _ = self.best(pile)
            self.answers[pile] = most_wins
        return self.answers[pile]

    def best(self, pile: Pile) -> tuple[int, int]:
        """The most layouts that any move goes on to win, and that move."""
        self.work += len(pile)
        if self.work > SEARCH_BUDGET:
            raise TooDeep
        shows = list(zip(*pile))  # for each move, what it shows in each layout
        survives = [len(pile) - numbers.count(MINE) for numbers in shows]
        safest_first = sorted(range(len(shows)), key=lambda move: survives[move], reverse=True)

        most_wins = 1  # Even with nothing to learn, we can bet on one layout.
        best_move = safest_first[0]
        for move in safest_first:
            if survives[move] <= most_wins:
                break  # No other move can catch up.
            possible_numbers = set(shows[move]) - {MINE}
            if len(possible_numbers) <= 1:
                continue  # It tells us nothing.
            wins = sum(self.wins(smaller) for smaller in split(pile, move))
            if wins > most_wins:
                most_wins = wins
                best_move = move
            if survives[move] == len(pile):
                break  # It costs nothing.
        return most_wins, best_move


def split(pile: Pile, move: int) -> list[Pile]:
    """The layouts that survive a move, in a pile for each number that it can show."""
    piles: dict[int, list[Layout]] = defaultdict(list)
    for layout in pile:
        piles[layout[move]].append(layout)
    return [tuple(layouts) for number, layouts in piles.items() if number != MINE]
