"""What a player can see, as a list of demands: each number needs so many mines among these cells."""

import reprlib
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from typing import Any

from minelib import require
from minelib.grid import MINE, Cell, Grid, Neighborhood, Shape, all_cells, around

Spots = dict[Cell, frozenset[Cell]]


class NeighborTable(Spots):
    """Each cell's neighbors, worked out the first time that they are asked for."""

    def __init__(self, shape: Shape, neighborhood: Neighborhood) -> None:
        self.shape, self.neighborhood = shape, neighborhood
        self.cells = {cell: cell for cell in all_cells(shape)}  # Sets match a cell soonest if it is the same object.

    def __missing__(self, cell: Cell) -> frozenset[Cell]:
        self[cell] = frozenset(self.cells[other] for other in around(cell, self.shape, self.neighborhood))
        return self[cell]


shared_table = lru_cache(maxsize=2)(NeighborTable)  # A bot asks about one shape of board thousands of times.


class Position:
    """A number is named by its cell. It `needs` some more mines, which must lie among its `spots`."""

    def __init__(self, view: Grid, neighborhood: Neighborhood) -> None:
        self.near = shared_table(require.rectangle(view, "view"), require.neighborhood(neighborhood))
        showing: dict[Any, list[Cell]] = defaultdict(list)
        for cell, value in zip(self.near.cells, chain.from_iterable(view)):
            showing[value].append(cell)
        self.hidden = {*showing.pop(None, []), *showing.pop("-", []), *showing.pop("F", [])}
        exploded = set(showing.pop(MINE, []))
        self.exploded = len(exploded)
        self.needs: dict[Cell, int] = {}
        for value, cells in showing.items():
            if value not in range(MINE):
                row, col = cells[0]
                rule = "it must be from 0 to 9, or None"
                if isinstance(value, str) and value.strip().isdecimal():
                    rule = f"that is text, and a number is wanted: write {value.strip()[:9]} without the quotes"
                raise ValueError(f"view[{row}][{col}] is {reprlib.repr(value)}, but {rule}.")
            self.needs |= dict.fromkeys(cells, int(value))
        unknown = self.hidden | exploded
        self.spots: Spots = {number: self.near[number] & unknown for number in self.needs}
        self.remove(exploded, set())

    def one_cell_rules(self, numbers: Iterable[Cell]) -> tuple[set[Cell], set[Cell]]:
        """The mines and the safe cells that these numbers decide, each by itself."""
        mines: set[Cell] = set()
        safe: set[Cell] = set()
        for number in numbers:
            need, cells = self.needs[number], self.spots[number]
            if need == 0:
                safe |= cells
            elif need == len(cells):
                mines |= cells
            elif not 0 < need < len(cells):
                trouble = "too many mines beside it" if need < 0 else "no room for all its mines"
                raise ValueError(f"The position is contradictory: the number at {number} has {trouble}.")
            if not cells:
                del self.needs[number], self.spots[number]
        return mines, safe

    def remove(self, mines: set[Cell], safe: set[Cell]) -> list[Cell]:
        """Take these cells as decided. Returns the numbers that they touch."""
        decided = mines | safe
        touched = list(set().union(*map(self.near.__getitem__, decided)) & self.spots.keys())
        for number in touched:
            self.needs[number] -= len(self.spots[number] & mines)
            self.spots[number] -= decided
        return touched
