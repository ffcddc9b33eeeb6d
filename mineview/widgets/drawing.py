"""What each click does in the board editor, and the frame that shows how it stands."""

from pathlib import Path
from typing import Any

from minelib import require
from minelib.board import Board
from minelib.game import Game
from minelib.grid import name_of
from mineview.pictures.panel import Panel
from mineview.widgets import form
from mineview.widgets.controller import Controller
from mineview.widgets.frames import Frame, require_small
from mineview.wording import some


class Drawing:
    """A board that is being drawn, and the game that takes its place while it is played."""

    def __init__(self, board: Board, file: Path | None = None) -> None:
        self.file, self.shows_code = file, False
        self.board, self.choices, self.version = board, form.neighborhoods(board.neighborhood), 0
        self.mines = set(board.mines)  # including any beyond the edge, which come back if the board grows again
        self.player, self.playing = Controller(Game(board), {}), False

    def reshape(self, values: form.Values) -> None:
        self.version += 1
        rows, cols = require.sides([form.number_in(values, label) for label in ("Rows", "Columns")])
        require_small((rows, cols))
        mines = [(row, col) for row, col in self.mines if row < rows and col < cols]
        self.board = Board((rows, cols), mines, self.choices[values["Neighbors"]])

    def act(self, action: str, *cell_or_values: Any) -> None:
        before = self.board
        if action in ("play", "edit"):
            self.playing = action == "play"
            if self.playing and (self.player.game.board != self.board or self.player.game.status != "playing"):
                self.player = Controller(Game(self.board), {})
        elif self.playing:
            self.player.act(action, *cell_or_values)
        elif action == "code":
            self.shows_code = not self.shows_code
        elif action == "settings":
            self.reshape(*cell_or_values)
        elif action in ("click", "flag", "flag or chord"):
            cell = require.cell(cell_or_values, self.board.shape)
            self.board = Board(self.board.shape, self.board.mines ^ {cell}, self.board.neighborhood)
            self.mines ^= {cell}
        if self.file and self.board is not before:
            self.file.write_text(f"{self.board}\n", encoding="utf-8")

    def frame(self) -> Frame:
        if self.playing:
            frame = self.player.frame()
            buttons = [button for button in frame["buttons"] if button[0] not in ("settings", "last")]
            return {**frame, "form": {"fields": [], "version": 0}, "buttons": [("edit", "Edit this board"), *buttons]}
        mines, sides = len(self.board.mines), zip(("Rows", "Columns"), self.board.shape)
        fields = [{"label": label, "value": number, "at_once": True} for label, number in sides]
        fields.append(form.neighbors_menu(self.choices, self.board.neighborhood))
        return {
            "form": {"fields": fields, "version": self.version},
            "buttons": [("play", "Play this board"), ("code", "Hide the code" if self.shows_code else "Show as code")],
            "printed": as_code(self.board) if self.shows_code else "",
            **Panel.of(self.board).as_data(),
            "neighborhood": self.board.neighborhood,
            "status": "editing",
            "message": f"{some(mines, 'mine')}.",
            "note": "Click a cell to put or remove one" + (f" · kept in {self.file.name}" if self.file else ""),
        }


def as_code(board: Board) -> str:
    """A cell that makes this board again."""
    steps = name_of(board.neighborhood)
    return f"from minelib import Board, {f'{steps}, ' * steps.isidentifier()}edit\n\nedit({board!r})"
