"""The board editor."""

import reprlib

import ipywidgets

from minelib._support import require
from minelib.board import Board
from minelib.display.faces import CELL_SIZE, faces_of
from minelib.display.pictures.boards import show
from minelib.display.pictures.picture import Picture
from minelib.display.widgets.controls import button, neighborhood_menu
from minelib.display.widgets.grid_widget import Frame, GridWidget, require_small
from minelib.display.widgets.live import Live, control, toolbar
from minelib.display.widgets.player import play


class Editor(Live):
    """A live board on which a click puts or removes a mine. The result is its `.board`."""

    def __init__(self, board: Board, size: int) -> None:
        self._board = board
        self._mines = set(board.mines)  # including any beyond the edge, which come back if the board grows again
        self._sides = [
            control(ipywidgets.IntText, n, description=name) for n, name in zip(board.shape, ("Rows", "Columns"))
        ]
        self._neighborhood = neighborhood_menu(board.neighborhood)
        self._grid = GridWidget("edit", self._frame, size, act=self._act)
        for choice in *self._sides, self._neighborhood:
            choice.observe(lambda _: self._grid.attempt(self._reshape), "value")
        play_it = button("Play this board", lambda: self._grid.attempt(self._play))
        self._parts = toolbar(*self._sides, self._neighborhood, play_it), self._grid
        super().__init__(*self._parts)

    @property
    def board(self) -> Board:
        """The board as it is now."""
        return self._board

    def _reshape(self) -> None:
        rows, cols = require.sides([side.value for side in self._sides])
        require_small((rows, cols))
        mines = [(row, col) for row, col in self._mines if row < rows and col < cols]
        self._board = Board((rows, cols), mines, self._neighborhood.value)

    def _act(self, action: str, row: int, col: int) -> None:
        if action in ("click", "flag"):
            self._board = Board(self.board.shape, self.board.mines ^ {(row, col)}, self.board.neighborhood)
            self._mines ^= {(row, col)}

    def _play(self) -> None:
        for earlier in self.children[len(self._parts) :]:
            earlier.close()
        self.children = (*self._parts, play(self.board, size=self._grid.size))

    def _frame(self) -> Frame:
        mines = len(self.board.mines)
        return {
            "faces": faces_of(self.board),
            "neighborhood": self.board.neighborhood,
            "status": "editing",
            "message": f"{mines:,} {'mine' if mines == 1 else 'mines'}.",
            "note": "Click a cell to put or remove one",
        }

    def _picture(self) -> Picture:
        return show(self.board, "Board editor", size=self._grid.size)


def edit(board: Board | None = None, *, size: int = CELL_SIZE) -> Editor:
    """An editor for this board, or for an empty one. Its `.board` is the current Board.

    size: the width of a cell in pixels; 60 suits a projector.

    >>> edit().board
    Board((9, 9), [], EIGHT)
    """
    if board is None:
        board = Board((9, 9), [])
    elif not isinstance(board, Board):
        raise TypeError(f"edit needs a Board, but was given {reprlib.repr(board)}. Try Board.parse on it.")
    require_small(board.shape)
    return Editor(board, size)
