"""What each cell shows. Pictures and live boards both draw a grid of symbols.

A symbol is one of those below, or else text to write in the cell.
"""

import reprlib
from typing import Any

from minelib import require
from minelib.board import Board
from minelib.game import Game
from minelib.grid import MINE, Grid
from mineview.values import unboxed

Symbols = list[list[str]]

HIDDEN = "-"
BLANK = "_"  # a clear cell with nothing written in it
FLAG = "F"
BOMB = "*"
EXPLODED = "X"  # a mine that the player revealed
WRONG_FLAG = "!"

CELL_SIZE = 32  # pixels, unless another size is asked for
LARGEST_CELL = 1000  # pixels


def symbol_for(value: Any, mine: int | str = MINE) -> str:
    """The symbol for one value of a grid. Anything unexpected is written as it is."""
    if value is None:
        return HIDDEN
    if isinstance(value, int | str) and value in (mine, "m"):
        return BOMB
    if isinstance(value, str) and value in (HIDDEN, BLANK, FLAG):
        return value
    return reprlib.repr(value)


def symbols_of(thing: Board | Game | Grid) -> Symbols:
    """The symbols of a board, a game, a mask or any other list of rows."""
    if isinstance(thing, Game):
        return symbols_of_game(thing)
    if isinstance(thing, Board):
        return symbols_of_board(thing)
    require.rectangle(thing, "the grid")
    if is_mask(thing):
        return [[BOMB if value else BLANK for value in row] for row in thing]
    values = [[unboxed(value) for value in row] for row in thing]
    mine = "m" if has_letter_m(values) else MINE
    return [[symbol_for(value, mine) for value in row] for row in values]


def has_letter_m(grid: Grid) -> bool:
    """Whether the mines are written 'm'. Then a 9 is a count, as in a large neighborhood."""
    return any(isinstance(value, str) and value == "m" for row in grid for value in row)


def is_mask(grid: Grid) -> bool:
    """Whether every value is True or False."""
    return all(isinstance(unboxed(value), bool) for row in grid for value in row)


def symbols_of_board(board: Board) -> Symbols:
    """Every number and every mine."""
    symbol_of_number = [symbol_for(number) for number in range(MINE + 1)]
    return [[symbol_of_number[number] for number in row] for row in board.numbers()]


def symbols_of_game(game: Game) -> Symbols:
    """What the player sees. A loss also shows the other mines, and which flags were wrong."""
    rows, cols = game.shape
    view = game.view()
    revealed = game.revealed
    flags = game.flags

    symbols = [[HIDDEN] * cols for _ in range(rows)]
    for row, col in revealed:
        symbol = symbol_for(view[row][col])
        symbols[row][col] = BLANK if symbol == "0" else symbol
    for row, col in flags:
        symbols[row][col] = FLAG
    if game.board is not None and game.status == "lost":
        for row, col in game.board.mines - flags:
            symbols[row][col] = EXPLODED if (row, col) in revealed else BOMB
        for row, col in flags - game.board.mines:
            symbols[row][col] = WRONG_FLAG
    return symbols
