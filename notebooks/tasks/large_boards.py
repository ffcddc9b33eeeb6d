"""The large boards that an answer is tried on, once it is right on the small ones."""

from collections.abc import Iterator
from functools import cache

from minelib.board import Board
from minelib.grid import EIGHT, MINE, Cell, Grid, Neighborhood, all_cells, around
from minetutor.checking.cases import holding
from minetutor.checking.trials import Args

EXPERT_SHAPE = (16, 30)
# Each is "111" if its row and column are written side by side.
TWINS = [(1, 11), (11, 1)]


# The boards. A verdict can draw each of them whole.


def two_digit_board() -> Board:
    """A board that is nearly all one opening, with a mine on the first of the twins."""
    return Board((13, 14), [TWINS[0], (5, 4), (11, 11)])


def pockets_board() -> Board:
    """A crowded board with three tiny openings, of which two are at the twins."""
    shape = (14, 14)
    mines = set(all_cells(shape))
    for zero in [*TWINS, (11, 11)]:
        mines -= {zero, *around(zero, shape, EIGHT)}
    return Board(shape, mines)


def wide_board() -> Board:
    """One opening that is as wide as the lessons' largest board."""
    return Board((3, 100), [(2, 99)])


def tall_board() -> Board:
    """A board like the last of those on which lesson 02 counts the work."""
    return Board.random(40, 10, 80, seed=1)


def expert_board() -> Board:
    """A board of the largest size that a game offers."""
    return Board.random(*EXPERT_SHAPE, 99, seed=1)


def winding_board() -> Board:
    """A board whose one opening winds to and fro between three walls of mines."""
    _, cols = EXPERT_SHAPE
    gap = 3
    from_the_left = [(row, col) for row in (3, 11) for col in range(cols - gap)]
    from_the_right = [(7, col) for col in range(gap, cols)]
    return Board(EXPERT_SHAPE, from_the_left + from_the_right)


def fullest_board() -> Board:
    """A board with only one clear cell."""
    return Board(EXPERT_SHAPE, set(all_cells(EXPERT_SHAPE)) - {(14, 28)})


@cache
def boards() -> list[Board]:
    """Each large board, smallest first."""
    return [
        two_digit_board(),
        pockets_board(),
        wide_board(),
        tall_board(),
        expert_board(),
        winding_board(),
        fullest_board(),
    ]


def twins_on(board: Board) -> list[Cell]:
    """Those of the twins that are on a board."""
    rows, cols = board.shape
    return [(row, col) for row, col in TWINS if row < rows and col < cols]


# Their cases


def layouts() -> Iterator[Args]:
    """Cases of the form (B,)."""
    return ((board.letters(),) for board in boards())


def grids() -> Iterator[Args]:
    """Cases of the form (grid,)."""
    return ((board.numbers(),) for board in boards())


def cells() -> Iterator[Args]:
    """Cases of the form (B, row, col), for the twins and the three far corners of each board."""
    for board in boards():
        B = board.letters()
        rows, cols = board.shape
        corners = [(0, cols - 1), (rows - 1, 0), (rows - 1, cols - 1)]
        for row, col in twins_on(board) + corners:
            yield B, row, col


def clicks(neighborhood: Neighborhood = EIGHT) -> Iterator[Args]:
    """Cases of the form (grid, row, col), for the twins and the last cell of each kind."""
    for board in boards():
        grid = Board(board.shape, board.mines, neighborhood).numbers()
        for row, col in twins_on(board) + last_of_each_kind(grid):
            yield grid, row, col


def last_of_each_kind(grid: Grid) -> list[Cell]:
    """The last zero, the last other number and the last mine, of those that the grid has."""
    kinds = holding(grid, 0), holding(grid, *range(1, MINE)), holding(grid, MINE)
    return [max(kind) for kind in kinds if kind]
