"""A drawing that a kernel keeps in a file, which other editors and people may change too."""

import errno
import os
import sys
from pathlib import Path
from typing import Any

from minelib.board import Board
from minelib.reading import files, limits
from mineview.safe_files import taking_turns, write_whole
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
                write(self.path, new_text.encode())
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


def write(path: Path, content: bytes) -> None:
    """Write a drawing so that an interruption leaves either the old one or the new one."""
    if sys.platform == "emscripten":
        write_in_browser(path, content)
    elif path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only")
    else:
        write_whole(path, content)


def write_in_browser(path: Path, content: bytes) -> None:
    """JupyterLite stores a file in one step as it is closed, and in another if it is cut short.

    So the old text is first covered with blank lines. Renaming a draft would not do, since the site
    makes a backup of every file that is replaced in that way.
    """
    path.touch()
    with path.open("r+b") as file:
        old_size = len(file.read())
        file.seek(0)
        file.write(content.ljust(old_size, b"\n"))
    os.truncate(path, len(content))
