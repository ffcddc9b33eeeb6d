"""The board editor."""

import reprlib
from collections import defaultdict, deque
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from minelib import slips
from minelib.board import Board
from mineview.cell_symbols import CELL_SIZE
from mineview.pictures.boards import show
from mineview.pictures.picture import Picture
from mineview.widgets.drawing import Drawing
from mineview.widgets.drawing_file import DrawingInFile
from mineview.widgets.frames import require_small
from mineview.widgets.grid_widget import GridWidget
from mineview.widgets.live import Live

# A cell that is run again leaves its old editor behind, and a kernel cannot tell which are on show.
# So only the latest few follow one another at once. Any other catches up at its own next move.
MOST_FOLLOWING = 4
editors_by_file: "dict[Path, deque[Editor]]" = defaultdict(lambda: deque(maxlen=MOST_FOLLOWING))


class Editor(Live):
    """A live board on which a click puts or removes a mine. The result is its `.board`.

    "Play this board" puts a game in the editor's place, so that the mines are out of sight.
    """

    def __init__(self, board: Board, size: int, file: Path | None) -> None:
        self.file = file
        self.drawing = drawing_for(board, file)
        super().__init__(GridWidget("edit", self.drawing.frame, size, self.act))
        if file:
            editors_by_file[file].append(self)

    def act(self, action: str, *cell_or_values: Any) -> None:
        """Make one move, and show it on this kernel's other editors of the same file."""
        stored_before = self.drawing.stored
        self.drawing.act(action, *cell_or_values)
        if not self.file or self.drawing.stored == stored_before:
            return
        for editor in list(editors_by_file[self.file]):
            if editor is not self:
                editor.grid.attempt(partial(editor.drawing.take_in, self.drawing.stored))

    @property
    def board(self) -> Board:
        """The board as it is now."""
        return self.drawing.board

    def picture(self) -> Picture:
        return show(self.board, "Board editor", size=self.grid.size)


def drawing_for(board: Board, file: Path | None) -> Drawing:
    """A new editor's drawing. It carries on with one that could not be saved in the same file."""
    if not file:
        return Drawing(board)
    for editor in reversed(editors_by_file[file]):
        if editor.drawing.has_changes():
            editor.drawing.is_playing = False
            return editor.drawing
    return DrawingInFile(board, file)


@slips.example("edit(), edit(board) or edit(Board((5, 8), []))")
def edit(
    board: Board | None = None,
    *,
    file: str | PathLike[str] | None = None,
    size: int = CELL_SIZE,
) -> Editor:
    """An editor for this board, or for an empty one. Its `.board` is the current Board.

    file: where to keep the drawing, as text. Once that file exists, the editor starts from it.
          Editors with the same file work on one drawing.
    size: the width of a cell in pixels; 60 suits a projector.

    >>> edit().board
    Board((9, 9), [], EIGHT)
    """
    if board is None:
        board = Board((9, 9), [])
    elif not isinstance(board, Board):
        raise TypeError(
            f"edit needs a Board, but was given {reprlib.repr(board)}. "
            "Write edit(Board.parse(rows)), edit(game.board) "
            "or, for an empty board, edit(Board((5, 8), []))."
        )
    require_small(board.shape)
    path = None if file is None else Path(file).resolve()
    return Editor(board, size, path)
