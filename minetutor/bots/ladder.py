"""Three bots to beat, weakest first.

A bot is given the player's view and the number of mines, and returns a cell.
"""

import random

from minelib.grid import EIGHT, Cell, Grid, all_cells, around, shape_of
from minelib.solver.chances import TooTangled, mine_probabilities, settle
from minelib.solver.position import Position


def hidden_cells(view: Grid) -> list[Cell]:
    """The cells that are not yet revealed, in reading order."""
    return [(row, col) for row, col in all_cells(shape_of(view)) if view[row][col] is None]


def random_bot(view: Grid, mines: int) -> Cell:
    """Any hidden cell."""
    return random.choice(hidden_cells(view))


def rules_bot(view: Grid, mines: int) -> Cell:
    """A cell that the one-cell rules prove safe, or else any that they do not prove a mine."""
    known = settle(Position(view, EIGHT))  # 0 for a safe cell, and 1 for a mine
    safe = [cell for cell in known if known[cell] == 0]
    if safe:
        return min(safe)
    unknown = [cell for cell in hidden_cells(view) if cell not in known]
    return random.choice(unknown)


def odds_bot(view: Grid, mines: int) -> Cell:
    """The least risky cell, and of those the one with the fewest neighbors."""
    risks = settle(Position(view, EIGHT))  # This is quicker, and usually finds a safe cell.
    if 0 not in risks.values():
        try:
            risks = mine_probabilities(view, mines)
        except TooTangled:
            return rules_bot(view, mines)
    lowest = min(risks.values())
    safest = sorted(cell for cell in risks if risks[cell] == lowest)
    shape = shape_of(view)
    return min(safest, key=lambda cell: len(around(cell, shape, EIGHT)))
