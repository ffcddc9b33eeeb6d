"""Choosing a game's board once its first click is known."""

from random import Random
from typing import Any, NamedTuple

from minelib import require
from minelib.board import Board
from minelib.grid import Cell, Grid, Neighborhood, Shape, all_cells, around
from minelib.placement import place_shuffle
from minelib.reveal import cascade, cascade_to_flags
from minelib.solver.chances import TooTangled, mine_probabilities

NO_GUESS_BUDGET = 2_000_000  # cells looked at in the search for a board that needs no guess: a few seconds


class Setup(NamedTuple):
    """All that is known about a game before its mines are placed."""

    shape: Shape
    mines: int
    neighborhood: Neighborhood
    seed: int | None = None
    first_click: str = "safe"
    no_guess: bool = False


class NoRoom(ValueError):
    """There are too many mines for the first click's rule."""

    most: int


class Rules:
    """The three algorithms that a game runs on. `play` can swap in a student's own."""

    def place(self, setup: Setup, rng: Random) -> set[Cell]:
        return place_shuffle(*setup.shape, setup.mines, rng)

    def count(self, board: Board) -> list[list[Any]]:
        return board.numbers()

    def reveal(self, board: Board, grid: Grid, click: Cell, flags: set[Cell]) -> set[Cell]:
        return cascade_to_flags(grid, click, board.neighborhood, flags)


LIBRARY_RULES = Rules()


def checked(setup: Setup) -> Setup:
    """The setup in standard form. One that no first click could satisfy is refused."""
    rows, cols = require.shape(setup.shape)
    mines = require.room(setup.mines, (rows, cols))
    setup = setup._replace(shape=(rows, cols), mines=mines, neighborhood=require.neighborhood(setup.neighborhood))
    require.seeded(setup.seed)
    if setup.first_click not in ("safe", "opening", "any"):
        raise ValueError(f"first_click must be 'safe', 'opening' or 'any', but it is {setup.first_click!r}.")
    if setup.no_guess and setup.first_click == "any":
        raise ValueError("A first click that can lose is a guess, so no_guess needs first_click='safe' or 'opening'.")
    # A cell's number of neighbors changes only where a step starts or stops fitting on the board,
    # so these few rows and columns stand for all the others.
    some_rows = {0} | {-dr % rows for dr, _ in setup.neighborhood}
    some_cols = {0} | {-dc % cols for _, dc in setup.neighborhood}
    most = rows * cols - min(len(protected(setup, (row, col))) for row in some_rows for col in some_cols)
    if mines > most:
        error = NoRoom(
            f"{mines:,} mines leave no room for the first click on a {rows}×{cols} board: with "
            f"first_click={setup.first_click!r} the most is {most:,}. Use fewer mines, or first_click='any'."
        )
        error.most = most
        raise error
    return setup


def protected(setup: Setup, click: Cell) -> set[Cell]:
    """The cells that must be clear when the first click is `click`."""
    if setup.first_click == "opening":
        return {click, *around(click, setup.shape, setup.neighborhood)}
    return {click} if setup.first_click == "safe" else set()


def deal(setup: Setup, click: Cell, rules: Rules) -> Board:
    """A random board that keeps the setup's promises for this first click."""
    (rows, cols), rng, keep_clear = setup.shape, require.seeded(setup.seed), protected(setup, click)
    if setup.mines > rows * cols - len(keep_clear):
        raise ValueError(
            f"An opening at {click} needs {len(keep_clear)} clear cells, but this board has only "
            f"{rows * cols - setup.mines}. Try a cell with fewer neighbors, such as a corner."
        )
    rounds, tried = NO_GUESS_BUDGET // max(rows * cols, 200), 0
    while rounds > 0 or not setup.no_guess:
        board = Board(
            setup.shape, move_aside(rules.place(setup, rng), keep_clear, setup.shape, rng), setup.neighborhood
        )
        if not setup.no_guess:
            return board
        won, rounds = play_safely(board, click, rounds)
        tried += 1
        if won:
            return board
    raise ValueError(
        f"No board that needs no guess was found among {tried:,} with {setup.mines:,} mines on {rows}×{cols}, "
        f"starting from {click}. Use fewer mines or a smaller board, or allow guesses."
    )


def move_aside(mines: set[Cell], keep_clear: set[Cell], shape: Shape, rng: Random) -> set[Cell]:
    """The layout with each mine in `keep_clear` moved to a random free cell outside it.

    No free cell is favored, so if every layout was equally likely before, every allowed layout is now.
    """
    in_the_way = mines & keep_clear
    if not in_the_way:
        return mines
    free = [cell for cell in all_cells(shape) if cell not in mines and cell not in keep_clear]
    if len(free) < len(in_the_way):  # only when a student's function has placed too many
        return mines
    return mines - in_the_way | {free[i] for _, i in place_shuffle(1, len(free), len(in_the_way), rng)}


def play_safely(board: Board, click: Cell, rounds: int) -> tuple[bool, int]:
    """Whether revealing only certainly clear cells wins within so many rounds, and how many rounds are left."""
    grid, safe = board.numbers(), [click]
    view: list[list[int | None]] = [[None] * len(row) for row in grid]
    while safe and rounds > 0 and board.mines.isdisjoint(safe):
        for row, col in safe:
            if view[row][col] is None:
                for r, c in cascade(grid, row, col, board.neighborhood):
                    view[r][c] = grid[r][c]
        rounds -= 1
        try:
            chances = mine_probabilities(view, len(board.mines), board.neighborhood)
        except TooTangled:
            return False, rounds - 1000  # It has cost as much as a thousand usual rounds.
        if len(chances) == len(board.mines):
            return True, rounds
        safe = [cell for cell, chance in chances.items() if chance == 0]
    return False, rounds - 1
