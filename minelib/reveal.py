"""What one click uncovers."""

from collections import deque

from minelib import argument_checks
from minelib.grid import EIGHT, Cell, Grid, Neighborhood, around, shape_of


@argument_checks.for_cascade
def cascade(grid: Grid, row: int, col: int, neighborhood: Neighborhood = EIGHT) -> list[Cell]:
    """The cells that a click on (row, col) uncovers, in breadth-first order.

    The grid may be a Board. Then the neighborhood is the board's own, unless you give another.

    >>> cascade([[0, 0, 1, 9]], 0, 0)
    [(0, 0), (0, 1), (0, 2)]
    """
    shape = shape_of(grid)
    order = []
    seen = {(row, col)}
    frontier = deque([(row, col)])  # like a list, but `popleft()` is a quick `pop(0)`
    while frontier:
        cell = frontier.popleft()
        order.append(cell)
        r, c = cell
        if grid[r][c] == 0:
            for neighbor in around(cell, shape, neighborhood):
                if neighbor not in seen:
                    seen.add(neighbor)
                    frontier.append(neighbor)
    return order


def cascade_to_flags(
    grid: Grid, click: Cell, neighborhood: Neighborhood, flags: set[Cell]
) -> set[Cell]:
    """The cells that a click uncovers in a game, where a cascade stops at a flag.

    The `click` that you wrote only leaves a flagged cell hidden, which is right too. Here a flag
    is also a wall, and the cascade must find a way around it.

    >>> sorted(cascade_to_flags([[0, 0, 0, 0]], (0, 0), EIGHT, flags={(0, 2)}))
    [(0, 0), (0, 1)]
    """
    shape = shape_of(grid)
    seen = {click}
    frontier = [click]  # A stack will do, since the order does not matter here.
    while frontier:
        cell = frontier.pop()
        r, c = cell
        if grid[r][c] == 0:
            for neighbor in around(cell, shape, neighborhood):
                if neighbor not in seen and neighbor not in flags:
                    seen.add(neighbor)
                    frontier.append(neighbor)
    return seen
