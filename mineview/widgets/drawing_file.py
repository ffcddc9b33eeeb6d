"""A drawing that a kernel keeps in a file, which other editors and people may change too."""

from pathlib import Path
from typing import Any

from minelib.board import Board
from minelib.reading import files, limits
from mineview.safe_files import taking_turns, write_students_file
from mineview.widgets.drawing import Drawing


class DrawingInFile(Drawing):
    """A drawing that starts from its file, if there is one, and is saved there after each move."""

    def __init__(self, board: Board, path: Path) -> None:
        super().__init__(board, path.name)
        self.path = path
        try:
            self.merge(text_in(path))
        except (OSError, ValueError) as error:
            raise ValueError(
                f"The drawing in {path} cannot be opened. {cause_of(error)} "
                "Mend that file, or give `file` another name."
            ) from None

    def act(self, action: str, *cell_or_values: Any) -> None:
        """Make one move, take in the file's changes, and save. What fails waits for the next."""
        super().act(action, *cell_or_values)
        try:
            if self.has_changes():
                self.save()
            else:
                self.merge(text_in(self.path))
        except (OSError, ValueError) as error:
            raise ValueError(self.trouble(cause_of(error))) from None

    def save(self) -> None:
        """Add this editor's changes to the file, with no other kernel's coming in between."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with taking_turns(self.path.parent):
            new_text = self.merge(text_in(self.path))
            if new_text:
                write_students_file(self.path, new_text.encode())
                self.stored = self.board


def cause_of(error: OSError | ValueError) -> str:
    """Why a file could not be read or written, as a sentence."""
    if isinstance(error, OSError):
        return f"{error.strerror or error}."
    return str(error)


def text_in(path: Path) -> str:
    """The text of a file, which is empty if there is no such file yet."""
    try:
        return files.read_text(path, limits.MOST_BYTES)
    except FileNotFoundError:
        return ""
