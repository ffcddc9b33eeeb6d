"""What one click uncovers (lesson 04)."""

from collections import deque

from minelib import require
from minelib.grid import EIGHT, MINE, Cell, Grid, Neighborhood, around


def cascade(grid: Grid, row: int, col: int, neighborhood: Neighborhood = EIGHT) -> list[Cell]:
    """The cells that a click on (row, col) uncovers, in breadth-first order.

    A number or a mine uncovers only itself. A zero also uncovers its neighbors, and so on.
    """
    shape = require.rectangle(grid, "grid")
    start = require.cell((row, col), shape)
    neighborhood = require.neighborhood(neighborhood)
    order, seen, frontier = [], {start}, deque([start])
    while frontier:
        cell = frontier.popleft()
        order.append(cell)
        if number_at(grid, cell) == 0:
            for neighbor in around(cell, shape, neighborhood):
                if neighbor not in seen:
                    if number_at(grid, neighbor) == MINE:
                        raise ValueError(
                            f"The 0 at {cell} touches the mine at {neighbor}. "
                            "Cascade with the same neighborhood that the numbers were counted with."
                        )
                    seen.add(neighbor)
                    frontier.append(neighbor)
    return order


def number_at(grid: Grid, cell: Cell) -> int:
    """The number in a cell, which is 9 for a mine written either way."""
    row, col = cell
    value = grid[row][col]
    if value in range(10):
        return int(value)
    if value == "m":
        return MINE
    raise ValueError(f"grid[{row}][{col}] is {value!r}, but a cell must be an int from 0 to 8, or 9 for a mine.")
