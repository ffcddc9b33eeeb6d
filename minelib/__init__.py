"""Minesweeper: the library behind the lessons. It is plain Python, and written to be read.

Some things to try first:

from minelib import *
board = Board.random(9, 9, 10)            9 rows, 9 columns and 10 mines. Try board[4][4].
show(board, mark=cascade(board, 4, 4))    a picture of what one click uncovers
play(board)                               a board to click on
game = Game(board)                        a game to play in code, with game.reveal(4, 4)
mine_probabilities(game)                  the chance of a mine in each hidden cell
from minelib.display import plot, slider  more kinds of picture
from minetutor import watch               any function, step by step

Read the code in this order, which is that of the lessons.

grid.py       the words that all the rest use: cell, shape, neighborhood, grid, view
counting.py   from mines to numbers
placement.py  three ways to choose where the mines go
reveal.py     the cascade
board.py      a Board: where the mines are. It begins by saying what a class is.
game.py       a Game: what the player has done

You can leave the rest until you want it.

dealing.py    keeping the mines away from the first click
solver/       the chance that each hidden cell is a mine
arrays.py     placement, counting and the cascade again, in NumPy
reading/      reading a board that a person wrote
read_only.py  the rows of a Board, which refuse to change
require.py, argument_checks.py and slips.py    refusing bad arguments
display.py    fetches `show`, `play` and the like from the package mineview

A few things come up all along.

a line with >>>             an example, with its result on the next line
cell = require.cell(...)    gives the value that its name says, or refuses a bad argument
raise ValueError(...)       stops with an error
seed: int | None            seed is an int or None
def f(a, *, seed)           the arguments after a lone * must be given by name: f(1, seed=2)

The rest of this file only gathers the names that `from minelib import ...` can give.
"""

from typing import TYPE_CHECKING, Any

from minelib import display
from minelib.board import Board
from minelib.counting import count_mines
from minelib.game import Game
from minelib.grid import CARDINAL, EIGHT, HEX, KNIGHT, neighbors
from minelib.placement import place_naive, place_retry, place_shuffle
from minelib.reveal import cascade
from minelib.solver import mine_probabilities

if TYPE_CHECKING:  # True only for an editor or a type checker
    from minelib.display import edit, play, replay, show

__all__ = [
    "CARDINAL",
    "EIGHT",
    "HEX",
    "KNIGHT",
    "Board",
    "Game",
    "cascade",
    "count_mines",
    "edit",
    "mine_probabilities",
    "neighbors",
    "place_naive",
    "place_retry",
    "place_shuffle",
    "play",
    "replay",
    "show",
]


def __getattr__(name: str) -> Any:
    """Pictures and widgets need large libraries, so they are imported only when first asked for."""
    if name in display.__all__:
        return getattr(display, name)
    message = f"module 'minelib' has no attribute {name!r}"
    if name == "arrays":
        message += ". Write: from minelib import arrays"
    raise AttributeError(message)


def __dir__() -> list[str]:
    """The names that the Tab key offers."""
    return [*__all__, "display"]
