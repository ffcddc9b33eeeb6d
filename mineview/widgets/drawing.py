"""What each click does in the board editor, and the frame that shows how the board stands."""

from pathlib import Path
from typing import Any

from minelib import require
from minelib.board import Board
from minelib.game import Game
from minelib.grid import Cell, name_of
from mineview.pictures.panel import Panel
from mineview.widgets import form
from mineview.widgets.controller import Controller
from mineview.widgets.frames import Frame, require_small
from mineview.wording import some


class Drawing:
    """A board that is being drawn, and the game that takes its place while it is played."""

    def __init__(self, board: Board, file: Path | None = None) -> None:
        self.board = board
        self.file = file  # where each change is saved
        # This includes any mines beyond the edge, which come back if the board grows again.
        self.mines = set(board.mines)
        self.shows_code = False

        self.choices = form.neighborhoods(board.neighborhood)
        self.form_version = 0  # When this changes, the browser resets the form to the board.

        self.is_playing = False
        self.controller = Controller(Game(board), {})

    def act(self, action: str, *cell_or_values: Any) -> None:
        """Make one move: a click on a cell, the press of a button, or a change to the form."""
        old_board = self.board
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

        if self.file is not None and self.board is not old_board:
            self.file.write_text(f"{self.board}\n", encoding="utf-8")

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
        mines = [(row, col) for row, col in self.mines if row < rows and col < cols]
        self.board = Board(shape, mines, self.choices[values["Neighbors"]])

    def toggle_mine(self, cell: Cell) -> None:
        """Put a mine in a clear cell, or take a mine away."""
        mines = self.board.mines ^ {cell}
        self.board = Board(self.board.shape, mines, self.board.neighborhood)
        self.mines ^= {cell}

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
        if self.file is not None:
            note += f" · kept in {self.file.name}"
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


def as_code(board: Board) -> str:
    """The code of a notebook cell that opens an editor on this board."""
    imports = ["Board"]
    neighborhood = name_of(board.neighborhood)
    if neighborhood.isidentifier():  # Any other neighborhood is written out as its steps.
        imports.append(neighborhood)
    imports.append("edit")
    return f"from minelib import {', '.join(imports)}\n\nedit({board!r})"
