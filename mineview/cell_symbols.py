"""What each cell shows. Pictures and live boards both draw a grid of symbols.

A symbol is one of those below, or else text to write in the cell.
"""

import reprlib
from typing import Any

from minelib import require
from minelib.board import Board
from minelib.game import Game
from minelib.grid import Grid, is_mine
from mineview.values import unboxed

Symbols = list[list[str]]

HIDDEN, BLANK, FLAG, BOMB, EXPLODED, WRONG_FLAG = "-", "_", "F", "*", "X", "!"
CELL_SIZE, LARGEST_CELL = 32, 1000  # in pixels


def symbol_for(value: Any) -> str:
    """The symbol for one value of a grid. Anything unexpected is written as it is."""
    if isinstance(value, int | str) and is_mine(value):
        return BOMB
    if isinstance(value, str) and value in (HIDDEN, BLANK, FLAG):
        return value
    return HIDDEN if value is None else reprlib.repr(value)


def symbols_of(thing: Board | Game | Grid) -> Symbols:
    """The symbols of a board, a game, a mask or any other list of rows."""
    if isinstance(thing, Game):
        return symbols_in_play(thing)
    if isinstance(thing, Board):
        looks = [symbol_for(number) for number in range(10)]
        return [[looks[number] for number in row] for row in thing.numbers()]
    require.rectangle(thing, "the grid")
    if all(isinstance(unboxed(value), bool) for row in thing for value in row):
        return [[BOMB if value else BLANK for value in row] for row in thing]
    return [[symbol_for(unboxed(value)) for value in row] for row in thing]


def symbols_in_play(game: Game) -> Symbols:
    """What the player sees. A loss also shows the other mines, and which flags were wrong."""
    rows, cols = game.shape
    symbols = [[HIDDEN] * cols for _ in range(rows)]
    view, revealed, flags = game.view(), game.revealed, game.flags
    for row, col in revealed:
        number = symbol_for(view[row][col])
        symbols[row][col] = BLANK if number == "0" else number
    for row, col in flags:
        symbols[row][col] = FLAG
    if game.board and game.status == "lost":
        for row, col in game.board.mines - flags:
            symbols[row][col] = EXPLODED if (row, col) in revealed else BOMB
        for row, col in flags - game.board.mines:
            symbols[row][col] = WRONG_FLAG
    return symbols
