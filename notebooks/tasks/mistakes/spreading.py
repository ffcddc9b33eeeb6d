"""One cell too many or too few in a cascade, explained by where it lies."""

from minelib.grid import EIGHT, MINE, Cell, all_cells, around, shape_of
from minetutor.checking.cases import holding
from minetutor.checking.comparing import is_cells
from minetutor.checking.mistake import notices
from minetutor.checking.trials import Evidence
from minetutor.explaining.wrong_values import extra_cell

from .counting import COMPASS
from .miscounts import edges_of


@notices("spreads_too_far")
def spreads_too_far(evidence: Evidence) -> str:
    """A cell is uncovered that should not be."""
    shown = evidence.shown
    if not is_cells(shown.actual) or not (extra := shown.actual - shown.expected):
        return ""
    grid, row, col = shown.args
    if outside := extra - set(all_cells(shape_of(grid))):
        return f"{min(outside)} is not on the board. Is each cell tested against the edges before it joins the result?"
    if grid[row][col] != 0:
        kind = "a mine" if grid[row][col] == MINE else f"a {grid[row][col]}"
        return (
            f"The click is on {kind}, yet it also uncovers {min(extra)}. Which cell must be a zero for a cascade to "
            "spread?"
        )
    for cell in sorted(extra):
        for r, c in sorted(shown.expected.intersection(around(cell, shape_of(grid), EIGHT))):
            if grid[r][c] != 0:
                return (
                    f"It goes on from the {grid[r][c]} at {(r, c)} to {cell}. Which cells prove that their neighbors "
                    "are safe?"
                )
    found = extra_cell.diagnose(evidence)
    return found.advice if found else ""


@notices("stops_short")
def stops_short(evidence: Evidence) -> str:
    """A cell stays hidden that should be uncovered."""
    shown = evidence.shown
    if not is_cells(shown.actual) or not (missing := shown.expected - shown.actual):
        return ""
    grid, row, col = shown.args
    if (row, col) in missing:
        kind = {0: "a zero", MINE: "a mine"}.get(grid[row][col], "a number")
        return f"The clicked cell, which is {kind}, is not in your result. Every click uncovers its own cell."
    zeros = sorted(holding(grid, 0) & shown.actual & shown.expected, key=lambda cell: cell != (row, col))
    pairs = [(zero, cell) for zero in zeros for cell in around(zero, shape_of(grid), EIGHT) if cell in missing]
    zero, cell = pairs[0]
    step = cell[0] - zero[0], cell[1] - zero[1]
    reason = why_hidden(evidence, zero, step)
    return reason and f"{cell} stays hidden, though it is {COMPASS[step]} of the zero at {zero}. {reason}"


def why_hidden(evidence: Evidence, zero: Cell, step: Cell) -> str:
    """Try the same step from the middle of a board of zeros, and from a zero with only numbers around it."""
    grid, *click = evidence.shown.args
    cell, there = (zero[0] + step[0], zero[1] + step[1]), (4 + step[0], 4 + step[1])
    opened = evidence.ask([[0] * 9 for _ in range(9)], 4, 4)
    rim = evidence.ask([[0 if r == c == 4 else 1 for c in range(9)] for r in range(9)], 4, 4)
    if not is_cells(rim) or not is_cells(opened):
        return ""
    if len(rim) == len(opened) == 1:
        return "It never uncovers any neighbor at all. What keeps them out of the result?"
    if len(opened) == 1 and grid[cell[0]][cell[1]] == 0:
        return "It uncovers the numbers around a zero, but never another zero. Which test keeps those out?"
    if there not in (rim if len(rim) > 1 else opened):
        return "Even in the middle of a board, it never takes that step. Which steps does it take?"
    if len(rim) == 1 and grid[cell[0]][cell[1]] != 0:
        return "It uncovers no number around a zero. Being uncovered and spreading further are two different things."
    if list(zero) != click and len(opened) in (9, 25, 49):
        return "It uncovers that zero, and never goes on from it. What should happen to each zero that it finds?"
    edge = edges_of(cell, step, shape_of(grid))
    if edge and len(opened) > 25 and not any(edges_of(other, step, (9, 9)) == edge for other in opened):
        return f"It takes that step in the middle of a board, but not into {edge}. Try your edge tests on this cell."
    if evidence.right_on(lambda trial: len(trial.args[0]) == len(trial.args[0][0])):
        return "It is right on every square board. Is each index held to its own limit?"
    return (
        "It uncovers that zero, but here does not go on from it. When does each new zero get its turn?"
        if list(zero) != click
        else ""
    )
