"""What a player can see, as demands: each number needs so many mines among these cells."""

import reprlib
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from typing import Any

from minelib import require
from minelib.grid import MINE, Cell, Grid, Neighborhood, Shape, all_cells, around

Spots = dict[Cell, frozenset[Cell]]


class Contradiction(ValueError):
    """A position that no layout fits."""


class NeighborTable(Spots):
    """Each cell's neighbors, worked out the first time that they are asked for."""

    def __init__(self, shape: Shape, neighborhood: Neighborhood) -> None:
        self.shape = shape
        self.neighborhood = neighborhood
        # A set finds a cell soonest if it is the very same object, so make each cell only once.
        self.cells = {cell: cell for cell in all_cells(shape)}

    def __missing__(self, cell: Cell) -> frozenset[Cell]:
        """A dictionary calls this for a key that it does not have."""
        nearby = around(cell, self.shape, self.neighborhood)
        self[cell] = frozenset(self.cells[other] for other in nearby)
        return self[cell]


@lru_cache(maxsize=2)  # A bot asks about one shape of board thousands of times.
def shared_table(shape: Shape, neighborhood: Neighborhood) -> NeighborTable:
    return NeighborTable(shape, neighborhood)


class Position:
    """A number is named by its cell. It `needs` more mines, which must lie among its `spots`."""

    def __init__(self, view: Grid, neighborhood: Neighborhood) -> None:
        shape = require.rectangle(view, "view")
        self.near = shared_table(shape, require.small_neighborhood(neighborhood))

        cells_showing: dict[Any, list[Cell]] = defaultdict(list)
        for cell, value in zip(self.near.cells, chain.from_iterable(view)):
            cells_showing[value].append(cell)

        self.hidden: set[Cell] = set()
        for symbol in None, "-", "F":
            self.hidden.update(cells_showing.pop(symbol, []))
        exploded = set(cells_showing.pop(MINE, []))
        self.exploded = len(exploded)

        self.needs: dict[Cell, int] = {}
        for value, cells in cells_showing.items():
            require_number(value, cells[0])
            self.needs |= dict.fromkeys(cells, int(value))

        may_be_mines = self.hidden | exploded
        self.spots: Spots = {number: self.near[number] & may_be_mines for number in self.needs}
        self.remove(mines=exploded, safe=set())

    def one_cell_rules(self, numbers: Iterable[Cell]) -> tuple[set[Cell], set[Cell]]:
        """The mines and the safe cells that these numbers decide, each by itself."""
        mines: set[Cell] = set()
        safe: set[Cell] = set()
        for number in numbers:
            need = self.needs[number]
            cells = self.spots[number]
            if need == 0:
                safe |= cells
            elif need == len(cells):
                mines |= cells
            elif not 0 < need < len(cells):
                trouble = "too many mines beside it" if need < 0 else "no room for all its mines"
                raise Contradiction(
                    f"The position is contradictory: the number at {number} has {trouble}."
                )
            if not cells:
                del self.needs[number], self.spots[number]
        return mines, safe

    def remove(self, mines: set[Cell], safe: set[Cell]) -> list[Cell]:
        """Take these cells as decided. Returns the numbers that they touch."""
        decided = mines | safe
        nearby: set[Cell] = set()
        for cell in decided:
            nearby |= self.near[cell]
        touched = list(nearby & self.spots.keys())
        for number in touched:
            self.needs[number] -= len(self.spots[number] & mines)
            self.spots[number] -= decided
        return touched


def require_number(value: Any, cell: Cell) -> None:
    """Refuse what a revealed cell of a view cannot hold."""
    if value in range(MINE):
        return
    rule = "it must be from 0 to 9, or None"
    if isinstance(value, str) and value.strip().isdecimal():
        digits = value.strip()[:9]
        rule = f"that is text, and a number is wanted: write {digits} without the quotes"
    row, col = cell
    raise ValueError(f"view[{row}][{col}] is {reprlib.repr(value)}, but {rule}.")
