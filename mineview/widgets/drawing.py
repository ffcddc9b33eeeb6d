"""What each click does in the board editor, and the frame that shows how the board stands."""

from typing import Any, TypeVar

from minelib import require
from minelib.board import Board
from minelib.game import Game
from minelib.grid import Cell, Neighborhood, Shape, name_of
from mineview.pictures.panel import Panel
from mineview.widgets import drawing_text, form
from mineview.widgets.controller import Controller
from mineview.widgets.frames import Frame, require_small
from mineview.wording import some

FILES_NEIGHBORHOOD = "From the file"  # in the Neighbors menu
Setting = TypeVar("Setting")


class Drawing:
    """A board that is being drawn, and the game that takes its place while it is played."""

    def __init__(self, board: Board, file_name: str = "") -> None:
        self.board = board
        self.file_name = file_name  # of where it is kept; others do the reading and writing
        self.stored = board  # as the file last had it
        # This includes any mines beyond the edge, which come back if the board grows again.
        self.mines = set(board.mines)
        self.shows_code = False

        self.choices = form.neighborhoods(board.neighborhood)
        self.form_version = 0  # When this changes, the browser resets the form to the board.

        self.is_playing = False
        self.controller = Controller(Game(board), {})

    def act(self, action: str, *cell_or_values: Any) -> None:
        """Make one move: a click on a cell, the press of a button, or a change to the form."""
        if action == "play":
            self.start_playing()
        elif action == "edit":
            self.is_playing = False
        elif self.is_playing:
            self.controller.act(action, *cell_or_values)
        elif action == "code":
            self.shows_code = not self.shows_code
        elif action == "settings":
            self.reshape(*cell_or_values)
        elif action in ("click", "flag", "flag or chord"):
            self.toggle_mine(require.cell(cell_or_values, self.board.shape))

    def start_playing(self) -> None:
        """Go on with the game, or start a new one if it is over or the board has changed."""
        self.is_playing = True
        game = self.controller.game
        if game.board != self.board or game.status != "playing":
            self.controller = Controller(Game(self.board), {})

    def reshape(self, values: form.Values) -> None:
        """Give the board the size and the neighborhood that the form asks for."""
        self.form_version += 1  # This comes first, so that a size that is refused is reset.
        rows = form.number_in(values, "Rows")
        cols = form.number_in(values, "Columns")
        shape = require.sides([rows, cols])
        require_small(shape)
        self.lay_out(shape, self.choices[values["Neighbors"]])

    def lay_out(self, shape: Shape, neighborhood: Neighborhood) -> None:
        """Make the board anew, with the mines that fit on it."""
        rows, cols = shape
        mines = [(row, col) for row, col in self.mines if row < rows and col < cols]
        self.board = Board(shape, mines, neighborhood)

    def toggle_mine(self, cell: Cell) -> None:
        """Put a mine in a clear cell, or take a mine away."""
        mines = self.board.mines ^ {cell}
        self.board = Board(self.board.shape, mines, self.board.neighborhood)
        self.mines ^= {cell}

    def has_changes(self) -> bool:
        """Whether something has been drawn here that the file does not have yet."""
        return self.board != self.stored

    def merge(self, text: str) -> str | None:
        """Take in what has changed in the file's text. Returns its new text, if it needs one."""
        theirs = drawing_text.board_in(text, self.stored.neighborhood)
        if theirs is not None and theirs != self.stored:
            self.take_in(theirs)
        if not self.has_changes():
            return None
        return drawing_text.text_of(self.board, text)

    def take_in(self, theirs: Board) -> None:
        """Become their board, with the changes that have been made here and are not yet stored."""
        ours = self.board
        rows, cols = map(merged, self.stored.shape, ours.shape, theirs.shape)
        require_small((rows, cols))
        neighborhood = merged(self.stored.neighborhood, ours.neighborhood, theirs.neighborhood)

        their_rows, their_cols = theirs.shape
        beyond = {(row, col) for row, col in self.mines if row >= their_rows or col >= their_cols}
        added = ours.mines - self.stored.mines
        removed = self.stored.mines - self.mines
        self.mines = (beyond | theirs.mines | added) - removed
        self.lay_out((rows, cols), neighborhood)
        self.stored = theirs

        if neighborhood not in self.choices.values():
            self.choices[FILES_NEIGHBORHOOD] = neighborhood
        if self.board.shape != ours.shape or neighborhood != ours.neighborhood:
            self.form_version += 1
        if self.is_playing and not self.controller.game.history:
            self.start_playing()

    def trouble(self, cause: str) -> str:
        """What to say when the file could not be read or written."""
        return (
            f"The drawing cannot be kept in {self.file_name}. {cause} "
            "Your changes stay on this board, and each click tries again. "
            '"Show as code" gives you a copy.'
        )

    def frame(self) -> Frame:
        """All that the browser needs to draw the editor as it stands."""
        if self.is_playing:
            return self.playing_frame()
        return self.editing_frame()

    def playing_frame(self) -> Frame:
        """The game's own frame, with a way back to the editor and no way to another board."""
        frame = self.controller.frame()
        buttons = [("edit", "Edit this board")]
        for action, label in frame["buttons"]:
            if action not in ("settings", "last"):
                buttons.append((action, label))
        return {**frame, "form": {"fields": [], "version": 0}, "buttons": buttons}

    def editing_frame(self) -> Frame:
        """The board with its mines and numbers in sight."""
        rows, cols = self.board.shape
        fields = [
            {"label": "Rows", "value": rows, "at_once": True},
            {"label": "Columns", "value": cols, "at_once": True},
            form.neighbors_menu(self.choices, self.board.neighborhood),
        ]
        code_label = "Hide the code" if self.shows_code else "Show as code"
        code = as_code(self.board) if self.shows_code else ""
        mines = some(len(self.board.mines), "mine")
        note = "Click a cell to put or remove one"
        if self.file_name and self.has_changes():
            note += f" · not saved in {self.file_name}"
        elif self.file_name:
            note += f" · kept in {self.file_name}"
        return {
            "form": {"fields": fields, "version": self.form_version},
            "buttons": [("play", "Play this board"), ("code", code_label)],
            "printed": code,
            **Panel.of(self.board).as_data(),
            "neighborhood": self.board.neighborhood,
            "status": "editing",
            "message": f"{mines}.",
            "note": note,
        }


def merged(stored: Setting, ours: Setting, theirs: Setting) -> Setting:
    """Our value of a setting if we have changed it, or else theirs."""
    return theirs if ours == stored else ours


def as_code(board: Board) -> str:
    """The code of a notebook cell that opens an editor on this board."""
    imports = ["Board"]
    neighborhood = name_of(board.neighborhood)
    if neighborhood.isidentifier():  # Any other neighborhood is written out as its steps.
        imports.append(neighborhood)
    imports.append("edit")
    return f"from minelib import {', '.join(imports)}\n\nedit({board!r})"
