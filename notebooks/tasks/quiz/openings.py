"""Drawing boards on which a click opens about the right number of cells.

Most boards are thrown away, so these functions work from the mines, and make no grid of numbers.
"""

from functools import cache
from random import Random
from typing import NamedTuple

from minelib import Board, place_shuffle
from minelib.grid import Cell, Grid, Shape, all_cells, around


class Opening(NamedTuple):
    shape: Shape
    mines: set[Cell]
    click: Cell
    cells: set[Cell]  # those that the click reveals
    zeros: list[Cell]  # those that the click reaches, in reading order

    def grid(self) -> Grid:
        return Board(self.shape, self.mines).numbers()


@cache
def neighbor_table(shape: Shape) -> dict[Cell, set[Cell]]:
    return {cell: set(around(cell, shape)) for cell in all_cells(shape)}


def opening_at(shape: Shape, mines: set[Cell], click: Cell) -> Opening:
    """What a click on a clear cell opens."""
    neighbors = neighbor_table(shape)
    cells = {click}
    zeros = []
    frontier = [click]
    while frontier:
        cell = frontier.pop()
        if mines.isdisjoint(neighbors[cell]):
            zeros.append(cell)
            frontier.extend(neighbors[cell] - cells)
            cells |= neighbors[cell]
    return Opening(shape, mines, click, cells, sorted(zeros))


def random_opening(rng: Random, shape: Shape, mines: int, cells: range, zeros: range) -> Opening:
    """An opening whose numbers of cells and of zeros are in these ranges."""
    neighbors = neighbor_table(shape)
    while True:
        placed = place_shuffle(*shape, mines, rng)
        not_zeros = placed.union(*[neighbors[mine] for mine in placed])
        untried = [cell for cell in neighbors if cell not in not_zeros]
        rng.shuffle(untried)
        while untried:
            opening = opening_at(shape, placed, untried[0])
            if len(opening.cells) in cells and len(opening.zeros) in zeros:
                return opening
            untried = [cell for cell in untried if cell not in opening.cells]
