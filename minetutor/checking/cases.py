"""Inputs to try: every tiny board, then random larger ones.

They come smallest first, and are always the same for a seed.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations
from random import Random
from typing import Any

from minelib.board import Board
from minelib.grid import Cell, Grid, all_cells, is_mine, shape_of
from minelib.placement import place_shuffle
from minetutor.checking.trials import Args

# fmt: off
TINY_SHAPES = [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2), (1, 4), (4, 1), (2, 3), (3, 2)]
LARGER_SHAPES = [
    (3, 3), (3, 4), (4, 3), (4, 4), (1, 7), (7, 1), (3, 6), (6, 4), (5, 5), (5, 8), (12, 7), (2, 14)
]
# fmt: on
DENSITIES = 0.08, 0.2, 0.5  # of the mines on a larger board
FEW_CELLS = 4  # On a board with no more than this, every layout and every click is tried.
ROW_AXIS, COLUMN_AXIS = 0, 1
MIDDLE = (1, 1)  # of a 3×3 board
RING = [cell for cell in all_cells((3, 3)) if cell != MIDDLE]


def holding(grid: Grid, *values: Any) -> set[Cell]:
    """The cells of a grid that hold one of these values."""
    return {(row, col) for row, col in all_cells(shape_of(grid)) if grid[row][col] in values}


def mines_in(grid: Grid) -> set[Cell]:
    """The cells of a B or a grid that are mines."""
    return {(row, col) for row, col in all_cells(shape_of(grid)) if is_mine(grid[row][col])}


@cache
def boards(seed: int = 0) -> list[Board]:
    """Each board to try, once, in order of size and then of the number of mines."""

    def difficulty(board: Board) -> tuple[int, int]:
        rows, cols = board.shape
        return rows * cols, len(board.mines)

    found = [*tiny_boards(), *chosen_boards(), *random_boards(seed)]
    return sorted(dict.fromkeys(found), key=difficulty)


def tiny_boards() -> Iterator[Board]:
    """Every layout of the tiniest shapes. For the rest, those with up to two mines, or all."""
    for shape in TINY_SHAPES:
        places = list(all_cells(shape))
        size = len(places)
        counts = range(size + 1) if size <= FEW_CELLS else (0, 1, 2, size)
        for count in counts:
            for mines in combinations(places, count):
                yield Board(shape, mines)


def chosen_boards() -> list[Board]:
    """Boards that show a mistake which random ones might not."""
    nine_cells = list(all_cells((3, 3)))
    ring = set(RING)
    lone_mines = [Board((3, 3), [cell]) for cell in nine_cells]
    return [
        *lone_mines,
        Board((3, 3), ring),
        Board((3, 3), [(0, 1), (1, 0), (1, 2), (2, 1)]),
        Board((5, 5), [(2, 2)]),
        Board((4, 4), []),
        Board((5, 5), [(1, 1), (1, 3), (3, 2)]),
        # one mine short of an 8
        Board((3, 3), ring - {(2, 2)}),
        # zeros that meet only at a corner, along each diagonal
        Board((4, 4), [(0, 3), (3, 0)]),
        Board((4, 4), [(0, 0), (3, 3)]),
        # an opening past row or column 10
        Board((1, 14), [(0, 10)]),
        Board((14, 1), [(10, 0)]),
    ]


def random_boards(seed: int) -> Iterator[Board]:
    """A board of each larger shape at each density, and one that is larger still."""
    rng = Random(seed)
    for rows, cols in LARGER_SHAPES:
        for density in DENSITIES:
            count = round(density * rows * cols)
            yield Board((rows, cols), place_shuffle(rows, cols, count, rng))
    yield Board.random(11, 13, 14, seed=seed + 1)


def rings(middle_is_mine: bool = False) -> list[Board]:
    """Boards of 3×3, with each number of mines from 0 to 8 around the middle cell."""
    middle = [MIDDLE] if middle_is_mine else []
    return [Board((3, 3), RING[:count] + middle) for count in range(len(RING) + 1)]


def smallest_first(cases: Iterable[Args]) -> list[Args]:
    """Cases that begin with a grid, in order of its size. Those of one size keep their order."""

    def size(case: Args) -> int:
        rows, cols = shape_of(case[0])
        return rows * cols

    return sorted(cases, key=size)


def layouts(seed: int = 0) -> Iterator[Args]:
    """Cases of the form (B,), with 'm' for a mine and '_' for a clear cell."""
    return ((board.letters(),) for board in boards(seed))


def grids(seed: int = 0) -> Iterator[Args]:
    """Cases of the form (grid,), with eight-neighbor numbers and 9 for a mine."""
    return ((board.numbers(),) for board in boards(seed))


def clicks(seed: int = 0) -> list[Args]:
    """Cases of the form (grid, row, col), with a click on each number from 0 to 9."""
    rng = Random(seed)
    found: list[Args] = []
    for (grid,) in grids(seed):
        for row, col in cells_to_click(grid, rng):
            found.append((grid, row, col))
    for board in rings():
        found.append((board.numbers(), *MIDDLE))
    return smallest_first(found)


def cells_to_click(grid: Grid, rng: Random) -> list[Cell]:
    """Each cell of a tiny board. On a larger one, up to three zeros, two numbers and a mine."""
    every_cell = list(all_cells(shape_of(grid)))
    if len(every_cell) <= FEW_CELLS:
        return every_cell

    def sample(among: set[Cell], most: int) -> list[Cell]:
        return rng.sample(sorted(among), min(most, len(among)))

    zeros = sample(holding(grid, 0), 3)
    numbers = sample(holding(grid, *range(1, 9)), 2)
    mines = sample(mines_in(grid), 1)
    return sorted(zeros + numbers + mines)


def cells(count: int, seed: int = 0, size: int = 40) -> list[Cell]:
    """Random cells of a square board, which may repeat."""
    rng = Random(seed * 1000 + count)
    return [(rng.randrange(size), rng.randrange(size)) for _ in range(count)]


def smaller(args: Args) -> Iterator[Args]:
    """A case from `layouts`, `grids` or `clicks`, less each row, column or mine in turn."""
    grid = args[0]
    click = args[1:]  # empty, unless the case is from `clicks`
    shape = shape_of(grid)
    mines = mines_in(grid)
    as_grid = Board.letters if isinstance(grid[0][0], str) else Board.numbers

    for axis in ROW_AXIS, COLUMN_AXIS:
        if shape[axis] == 1:
            continue
        for line in range(shape[axis]):
            if click and click[axis] == line:
                continue
            kept = [shifted(mine, axis, line) for mine in mines if mine[axis] != line]
            board = Board(shifted(shape, axis, line), kept)
            new_click = shifted(click, axis, line) if click else ()
            yield as_grid(board), *new_click
    for mine in sorted(mines):
        yield as_grid(Board(shape, mines - {mine})), *click


def shifted(cell: Cell, axis: int, removed: int) -> Cell:
    """Where a cell ends up when one row or column is taken out."""
    row, col = cell
    if axis == ROW_AXIS and row > removed:
        return row - 1, col
    if axis == COLUMN_AXIS and col > removed:
        return row, col - 1
    return row, col
