"""The rules of counting and of the cascade, and helpers for writing other exercises' rules."""

from collections.abc import Collection

from minelib.grid import MINE, Cell, Grid, Neighborhood, all_cells, around, shape_of
from minetutor.checking.misses import BrokenRule, Miss
from mineview.wording import listed, some

MOST_LISTED = 3  # A sentence counts more cells than this, but does not list them.


def describe_cells(cells: Collection[Cell], noun: str) -> str:
    """A phrase such as "no mines" or "2 mines at (0, 1) and (1, 0)"."""
    if not cells:
        return f"no {noun}s"
    count = some(len(cells), noun)
    if len(cells) > MOST_LISTED:
        return count
    return f"{count} at {listed(cells)}"


def neighbors_holding(grid: Grid, cell: Cell, steps: Neighborhood, value: object) -> set[Cell]:
    """The neighbors of a cell that hold this value."""
    nearby = around(cell, shape_of(grid), steps)
    return {(r, c) for r, c in nearby if grid[r][c] == value}


def counting_rules(steps: Neighborhood, miss: Miss, B: Grid) -> BrokenRule:
    """Say that the cell is a mine, or else which mines it is beside."""
    cell = miss.place
    if miss.wanted in ("m", MINE):
        return "mine_marker", f"{cell} is a mine, so it is written as `{miss.wanted!r}`"
    mines = neighbors_holding(B, cell, steps, "m")
    return "miscounted", (
        f"In its {len(steps)} directions {cell} is beside {describe_cells(mines, 'mine')}, "
        f"so it gets {miss.wanted}"
    )


def cascade_rules(steps: Neighborhood, miss: Miss, grid: Grid, row: int, col: int) -> BrokenRule:
    """Say why a click uncovers the cell, or why it does not.

    One fault in a cascade causes many misses. This passes over those that are far from the part of
    the result that is right.
    """
    click = (row, col)
    if miss.place == click:
        return "stops_short", f"The clicked cell, {click}, is always uncovered, whatever it holds"
    if miss.wanted:
        return why_uncovered(steps, miss, grid)
    return why_hidden(steps, miss, grid, click)


def why_uncovered(steps: Neighborhood, miss: Miss, grid: Grid) -> BrokenRule:
    """The rule for a cell that was left out, if it is beside a zero that was rightly uncovered."""
    cell = miss.place
    rightly_uncovered = miss.result & miss.expected
    zeros = neighbors_holding(grid, cell, steps, 0) & rightly_uncovered
    if not zeros:
        return None
    return "stops_short", (
        f"{cell} is a neighbor of the zero at {min(zeros)}, and a zero uncovers all its neighbors"
    )


def why_hidden(steps: Neighborhood, miss: Miss, grid: Grid, click: Cell) -> BrokenRule:
    """The rule for a cell that was wrongly uncovered, unless it lies far beyond a cascade's rim."""
    cell = miss.place
    shape = shape_of(grid)
    if cell not in all_cells(shape):
        return "spreads_too_far", f"{cell} is not on the board"

    row, col = click
    number = grid[row][col]
    if number != 0:
        kind = "a mine" if number == MINE else f"a {number}"
        return "spreads_too_far", (
            f"The click at {click} is on {kind}, and only a zero spreads, so {cell} stays hidden"
        )

    rim = miss.expected.intersection(around(cell, shape, steps))
    if not rim:
        return None
    r, c = min(rim)
    return "spreads_too_far", (
        f"The cascade stops at the {grid[r][c]} at {(r, c)}, so {cell} stays hidden"
    )
