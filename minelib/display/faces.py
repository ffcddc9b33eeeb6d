"""What each cell looks like. Pictures and live boards both draw a grid of faces.

A face is one of the symbols below, or else text to write in the cell.
"""

import reprlib
from numbers import Integral
from typing import Any

from minelib import require
from minelib.board import Board
from minelib.game import Game
from minelib.grid import MINE, Grid

Faces = list[list[str]]

HIDDEN, BLANK, FLAG, BOMB, EXPLODED, WRONG_FLAG = "-", "_", "F", "*", "X", "!"


def face(value: Any) -> str:
    """The face for one value of a grid. Anything unexpected is written as it is."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        return BOMB if value == MINE else str(value)
    if isinstance(value, str):
        return {"m": BOMB, "_": BLANK, "-": HIDDEN, "F": FLAG}.get(value) or reprlib.repr(value)
    return HIDDEN if value is None else reprlib.repr(value)


def faces_of(thing: Board | Game | Grid) -> Faces:
    """The faces of a board, a game or a list of rows."""
    if isinstance(thing, Game):
        return faces_in_play(thing)
    if isinstance(thing, Board):
        looks = [face(number) for number in range(10)]
        return [[looks[number] for number in row] for row in thing.numbers()]
    require.rectangle(thing, "the grid")
    return [[face(value) for value in row] for row in thing]


def faces_in_play(game: Game) -> Faces:
    """What the player sees. A loss also shows the other mines, and which flags were wrong."""
    rows, cols = game._setup.shape
    faces = [[HIDDEN] * cols for _ in range(rows)]
    view, flags = game.view(), game.flags
    for row, col in game._revealed:
        number = face(view[row][col])
        faces[row][col] = BLANK if number == "0" else number
    for row, col in flags:
        faces[row][col] = FLAG
    if game.board and game.status == "lost":
        for row, col in game.board.mines - flags:
            faces[row][col] = EXPLODED if (row, col) in game._revealed else BOMB
        for row, col in flags - game.board.mines:
            faces[row][col] = WRONG_FLAG
    return faces


def percent(chance: float) -> str:
    """A whole percentage that keeps 0 and 100 for certainty."""
    rounded = round(100 * chance)
    return "<1" if rounded == 0 < chance else ">99" if rounded == 100 > 100 * chance else str(rounded)
