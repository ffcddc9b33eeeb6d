"""Inputs to try: every tiny board, then random larger ones, the same for a seed and smallest first."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from random import Random
from typing import Any

from minelib.board import Board
from minelib.grid import Cell, Grid, all_cells, is_mine, shape_of
from minelib.placement import place_shuffle
from minetutor.checking.trials import Args
from mineview.student_rules import written

TINY = [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2), (1, 4), (4, 1), (2, 3), (3, 2)]
LARGER = [(3, 3), (3, 4), (4, 3), (4, 4), (1, 7), (7, 1), (3, 6), (6, 4), (5, 5), (5, 8), (12, 7), (2, 14)]


def holding(grid: Grid, *values: Any) -> set[Cell]:
    """The cells of a grid that hold one of these values."""
    return {(row, col) for row, col in all_cells(shape_of(grid)) if grid[row][col] in values}


def mines_in(grid: Grid) -> set[Cell]:
    """The cells of a B or a grid that are mines."""
    return {(row, col) for row, col in all_cells(shape_of(grid)) if is_mine(grid[row][col])}


@cache
def boards(seed: int = 0) -> list[Board]:
    rng, found = Random(seed), []
    for shape in TINY:
        cells = list(all_cells(shape))
        counts = range(len(cells) + 1) if len(cells) <= 4 else (0, 1, 2, len(cells))
        found += [Board(shape, mines) for count in counts for mines in combinations(cells, count)]
    found += [Board((3, 3), [cell]) for cell in all_cells((3, 3))]
    found += [Board((3, 3), set(all_cells((3, 3))) - {(1, 1)}), Board((3, 3), [(0, 1), (1, 0), (1, 2), (2, 1)])]
    found += [Board((5, 5), [(2, 2)]), Board((4, 4), []), Board((5, 5), [(1, 1), (1, 3), (3, 2)])]
    found.append(Board((3, 3), set(all_cells((3, 3))) - {(1, 1), (2, 2)}))  # one mine short of an 8
    # Zeros that meet only at a corner, along each diagonal.
    found += [Board((4, 4), [(0, 3), (3, 0)]), Board((4, 4), [(0, 0), (3, 3)])]
    found += [Board((1, 14), [(0, 10)]), Board((14, 1), [(10, 0)])]  # an opening past row or column 10
    for rows, cols in LARGER:
        for density in 0.08, 0.2, 0.5:
            found.append(Board((rows, cols), place_shuffle(rows, cols, round(density * rows * cols), rng)))
    found.append(Board.random(11, 13, 14, seed=seed + 1))
    return sorted(dict.fromkeys(found), key=lambda board: (board.shape[0] * board.shape[1], len(board.mines)))


def layouts(seed: int = 0) -> Iterator[Args]:
    """(B,)"""
    return ((written(board),) for board in boards(seed))


def grids(seed: int = 0) -> Iterator[Args]:
    """(grid,), with eight-neighbor numbers and 9 for a mine."""
    return ((board.numbers(),) for board in boards(seed))


def clicks(seed: int = 0) -> Iterator[Args]:
    """(grid, row, col): each cell of a tiny board, and a few of each kind on a larger one."""
    rng = Random(seed)
    for (grid,) in grids(seed):
        cells = list(all_cells(shape_of(grid)))
        if len(cells) > 4:
            kinds = [(holding(grid, 0), 3), (holding(grid, *range(1, 9)), 2), (mines_in(grid), 1)]
            cells = sorted(cell for kind, n in kinds for cell in rng.sample(sorted(kind), min(n, len(kind))))
        yield from ((grid, row, col) for row, col in cells)


def cells(count: int, seed: int = 0, size: int = 40) -> list[Cell]:
    """Random cells of a square board, which may repeat."""
    rng = Random(seed * 1000 + count)
    return [(rng.randrange(size), rng.randrange(size)) for _ in range(count)]


def smaller(args: Args) -> Iterator[Args]:
    """The same kind of case as `layouts`, `grids` or `clicks` gives, less one row, one column or one mine."""
    grid, *click = args
    (rows, cols), mines = shape_of(grid), mines_in(grid)

    def case(board: Board, *cell: int) -> Args:
        return (written(board) if isinstance(grid[0][0], str) else board.numbers(), *cell)

    for axis, size in enumerate((rows, cols)):
        for gone in range(size):
            if size > 1 and not (click and click[axis] == gone):
                shape = without((rows, cols), axis, gone)
                board = Board(shape, [without(mine, axis, gone) for mine in mines if mine[axis] != gone])
                yield case(board, *(without((click[0], click[1]), axis, gone) if click else ()))
    for mine in sorted(mines):
        yield case(Board((rows, cols), mines - {mine}), *click)


def without(cell: Cell, axis: int, gone: int) -> Cell:
    """Where a cell ends up when one row (axis 0) or column (axis 1) is taken out."""
    row, col = cell
    return (row - (row > gone), col) if axis == 0 else (row, col - (col > gone))
