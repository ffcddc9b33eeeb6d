"""The rules of counting and of the cascade, which several exercises share."""

from collections.abc import Collection

from minelib.grid import MINE, Cell, Grid, Neighborhood, around, shape_of
from minetutor.checking.cases import holding
from minetutor.checking.misses import Broken, Miss
from mineview.wording import listed, some


def these(cells: Collection[Cell], noun: str) -> str:
    """Such as "no mines" or "2 mines at (0, 1) and (1, 0)"."""
    return f"{some(len(cells), noun)}{f' at {listed(cells)}' * (len(cells) < 9)}" if cells else f"no {noun}s"


def beside(grid: Grid, cell: Cell, steps: Neighborhood, *values: object) -> set[Cell]:
    """The neighbors of a cell that hold one of these values."""
    return {(r, c) for r, c in around(cell, shape_of(grid), steps) if grid[r][c] in values}


def of_counting(steps: Neighborhood, miss: Miss, B: Grid) -> Broken:
    if miss.wanted in ("m", MINE):
        return "mine_marker", f"{miss.place} is a mine, so it is written as `{miss.wanted!r}`"
    mines = these(beside(B, miss.place, steps, "m"), "mine")
    return "miscounted", f"In its {len(steps)} directions {miss.place} is beside {mines}, so it gets {miss.wanted}"


def of_cascading(steps: Neighborhood, miss: Miss, grid: Grid, row: int, col: int) -> Broken:
    """Of many misses, this speaks of one that is next to the part that is right."""
    cell, start = miss.place, (row, col)
    if cell == start:
        return "stops_short", f"The clicked cell, {cell}, is always uncovered, whatever it holds"
    if miss.wanted:
        zeros = beside(grid, cell, steps, 0) & miss.result & miss.expected
        clause = f"{cell} is a neighbor of the zero at {min(zeros, default=0)}, and a zero uncovers all its neighbors"
        return ("stops_short", clause) if zeros else None
    if cell not in holding(grid, *range(MINE + 1)):
        return "spreads_too_far", f"{cell} is not on the board"
    if grid[row][col] != 0:
        kind = "a mine" if grid[row][col] == MINE else f"a {grid[row][col]}"
        return "spreads_too_far", f"The click at {start} is on {kind}, and only a zero spreads, so {cell} stays hidden"
    if rim := miss.expected.intersection(around(cell, shape_of(grid), steps)):
        r, c = min(rim)
        return "spreads_too_far", f"The cascade stops at the {grid[r][c]} at {(r, c)}, so {cell} stays hidden"
    return None
