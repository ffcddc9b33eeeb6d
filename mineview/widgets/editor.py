"""The board editor."""

import reprlib
from contextlib import suppress
from os import PathLike
from pathlib import Path

from minelib.board import Board
from minelib.grid import NEIGHBORHOODS, Neighborhood
from mineview.cell_symbols import CELL_SIZE
from mineview.pictures.boards import show
from mineview.pictures.picture import Picture
from mineview.widgets.drawing import Drawing
from mineview.widgets.frames import require_small
from mineview.widgets.grid_widget import GridWidget
from mineview.widgets.live import Live


class Editor(Live):
    """A live board on which a click puts or removes a mine. The result is its `.board`.

    "Play this board" puts a game in the editor's place, so that the mines are out of sight.
    """

    def __init__(self, board: Board, size: int, file: Path | None) -> None:
        self.drawing = Drawing(board, file)
        super().__init__(GridWidget("edit", self.drawing.frame, size, self.drawing.act))

    @property
    def board(self) -> Board:
        """The board as it is now."""
        return self.drawing.board

    def picture(self) -> Picture:
        return show(self.board, "Board editor", size=self.grid.size)


def load_drawing(path: Path, likeliest: Neighborhood) -> Board:
    """The board in a file, with the first neighborhood that its numbers fit."""
    for neighborhood in likeliest, *NEIGHBORHOODS.values():
        with suppress(ValueError):
            return Board.load(path, neighborhood)
    return Board.load(path)  # None fits, so this raises the error that says why.


def edit(
    board: Board | None = None,
    *,
    file: str | PathLike[str] | None = None,
    size: int = CELL_SIZE,
) -> Editor:
    """An editor for this board, or for an empty one. Its `.board` is the current Board.

    file: where to keep the drawing, as text. Once that file exists, the editor starts from it.
    size: the width of a cell in pixels; 60 suits a projector.

    >>> edit().board
    Board((9, 9), [], EIGHT)
    """
    if board is None:
        board = Board((9, 9), [])
    elif not isinstance(board, Board):
        raise TypeError(
            f"edit needs a Board, but was given {reprlib.repr(board)}. Try Board.parse on it."
        )
    path = None
    if file is not None:
        path = Path(file).resolve()
        if path.exists():
            board = load_drawing(path, board.neighborhood)
    require_small(board.shape)
    return Editor(board, size, path)
