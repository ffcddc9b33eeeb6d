"""Choosing a game's board once its first click is known."""

from random import Random
from typing import Any, NamedTuple

from minelib import require
from minelib.board import Board
from minelib.grid import Cell, Grid, Neighborhood, Shape, all_cells, around
from minelib.placement import place_shuffle
from minelib.reveal import cascade, cascade_to_flags
from minelib.solver.chances import TooTangled, mine_probabilities

# The search for a board that needs no guess plays in rounds, each of which looks at every cell.
NO_GUESS_BUDGET = 2_000_000  # cells to look at in all, which takes a few seconds
LEAST_COST_OF_A_ROUND = 200  # in cells, however small the board
COST_OF_A_TANGLE = 1000  # in rounds, for a position that the solver gives up on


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
        rows, cols = setup.shape
        return place_shuffle(rows, cols, setup.mines, rng)

    def count(self, board: Board) -> list[list[Any]]:
        return board.numbers()

    def reveal(self, board: Board, grid: Grid, click: Cell, flags: set[Cell]) -> set[Cell]:
        return cascade_to_flags(grid, click, board.neighborhood, flags)


LIBRARY_RULES = Rules()


def deal(setup: Setup, click: Cell, rules: Rules) -> Board:
    """A random board that keeps the setup's promises for this first click."""
    rows, cols = setup.shape
    needed = len(protected(setup, click))
    if setup.mines > rows * cols - needed:
        raise ValueError(
            f"An opening at {click} needs {needed} clear cells, but this board has only "
            f"{rows * cols - setup.mines}. Try a cell with fewer neighbors, such as a corner."
        )
    rng = require.seeded(setup.seed)
    if setup.no_guess:
        return no_guess_board(setup, click, rules, rng)
    return random_board(setup, click, rules, rng)


def protected(setup: Setup, click: Cell) -> set[Cell]:
    """The cells that must be clear when the first click is `click`."""
    if setup.first_click == "opening":
        return {click, *around(click, setup.shape, setup.neighborhood)}
    if setup.first_click == "safe":
        return {click}
    return set()


def random_board(setup: Setup, click: Cell, rules: Rules, rng: Random) -> Board:
    """Place the mines anywhere, and then move those that are in the first click's way."""
    mines = rules.place(setup, rng)
    mines = move_aside(mines, protected(setup, click), setup.shape, rng)
    return Board(setup.shape, mines, setup.neighborhood)


def move_aside(mines: set[Cell], keep_clear: set[Cell], shape: Shape, rng: Random) -> set[Cell]:
    """The layout with each mine in `keep_clear` moved to a random free cell outside it.

    No free cell is favored. So if every layout was equally likely, every allowed layout now is.
    """
    in_the_way = mines & keep_clear
    if not in_the_way:
        return mines
    free = [cell for cell in all_cells(shape) if cell not in mines and cell not in keep_clear]
    if len(free) < len(in_the_way):  # only when a student's function has placed too many
        return mines
    picks = place_shuffle(1, len(free), len(in_the_way), rng)  # the free cells, as one long row
    moved = {free[col] for _, col in picks}
    return (mines - in_the_way) | moved


# A board that needs no guess


def no_guess_board(setup: Setup, click: Cell, rules: Rules, rng: Random) -> Board:
    """Deal random boards until logic alone can clear one from this click."""
    rows, cols = setup.shape
    rounds = NO_GUESS_BUDGET // max(rows * cols, LEAST_COST_OF_A_ROUND)
    tried = 0
    while rounds > 0:
        board = random_board(setup, click, rules, rng)
        won, rounds = play_safely(board, click, rounds)
        if won:
            return board
        tried += 1
    raise ValueError(
        f"No board that needs no guess was found among {tried:,} with {setup.mines:,} mines on "
        f"{rows}×{cols}, starting from {click}. "
        "Use fewer mines or a smaller board, or allow guesses."
    )


def play_safely(board: Board, click: Cell, rounds: int) -> tuple[bool, int]:
    """Whether revealing only sure cells wins within so many rounds, and how many are left."""
    grid = board.numbers()
    view: list[list[int | None]] = [[None] * len(row) for row in grid]
    safe = [click]
    while safe and rounds > 0 and board.mines.isdisjoint(safe):
        for row, col in safe:
            if view[row][col] is None:
                for r, c in cascade(grid, row, col, board.neighborhood):
                    view[r][c] = grid[r][c]
        rounds -= 1
        try:
            chances = mine_probabilities(view, len(board.mines), board.neighborhood)
        except TooTangled:
            return False, rounds - COST_OF_A_TANGLE
        if len(chances) == len(board.mines):  # Only the mines are still hidden.
            return True, rounds
        safe = [cell for cell, chance in chances.items() if chance == 0]
    return False, rounds - 1


# Refusing a setup


def checked(setup: Setup) -> Setup:
    """The setup in standard form. One that no first click could satisfy is refused."""
    shape = require.shape(setup.shape)
    mines = require.room(setup.mines, shape)
    neighborhood = require.small_neighborhood(setup.neighborhood)
    require.seeded(setup.seed)
    if setup.first_click not in ("safe", "opening", "any"):
        raise ValueError(
            f"first_click must be 'safe', 'opening' or 'any', but it is {setup.first_click!r}."
        )
    if setup.no_guess and setup.first_click == "any":
        raise ValueError(
            "A first click that can lose is a guess, "
            "so no_guess needs first_click='safe' or 'opening'."
        )
    setup = setup._replace(shape=shape, mines=mines, neighborhood=neighborhood)
    require_room_for_a_click(setup)
    return setup


def require_room_for_a_click(setup: Setup) -> None:
    rows, cols = setup.shape
    # A cell's number of neighbors changes only where a step starts or stops fitting on the board,
    # so these few rows and columns stand for all the others.
    some_rows = {0} | {-dr % rows for dr, _ in setup.neighborhood}
    some_cols = {0} | {-dc % cols for _, dc in setup.neighborhood}
    clicks = [(row, col) for row in some_rows for col in some_cols]
    fewest_clear = min(len(protected(setup, click)) for click in clicks)
    most = rows * cols - fewest_clear
    if setup.mines > most:
        error = NoRoom(
            f"{setup.mines:,} mines leave no room for the first click on a {rows}×{cols} board: "
            f"with first_click={setup.first_click!r} the most is {most:,}. "
            "Use fewer mines, or first_click='any'."
        )
        error.most = most
        raise error
