"""Telling files apart, writing them and backing them up, and keeping people's text as text."""

import csv
import hashlib
import io
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from minetutor.student.folder import BACKUPS
from mineview.safe_files import write_whole

UNSAFE_IN_FILE_NAME = (
    r'[\x00-\x1f/\\:*?"<>|]'  # a character that some system forbids in the name of a file
)
TOOL_FOLDERS = "__MACOSX", "site-packages", "node_modules"
FORMULA_STARTS = "=", "+", "-", "@"  # in a spreadsheet
FINGERPRINT_LENGTH = 12


def fingerprint(content: bytes) -> str:
    """A short hash, in hexadecimal."""
    return hashlib.sha256(content).hexdigest()[:FINGERPRINT_LENGTH]


def is_hidden(name: str) -> bool:
    """Whether a file or folder of this name is a system's or a tool's, and nobody's work."""
    if name in (".", ".."):
        return False
    return name.startswith(".") or name in TOOL_FOLDERS


def has_hidden_name(path: str) -> bool:
    """Whether the last part of a path is hidden."""
    return is_hidden(Path(path).name)


def from_current_folder(path: Path) -> str:
    """A path relative to the current folder. On Windows, one on another drive stays absolute."""
    if path.drive != Path.cwd().drive:
        return str(path)
    return os.path.relpath(path)


def spreadsheet_safe(value: Any) -> Any:
    """A value for a spreadsheet, with an apostrophe before text that would be run as a formula."""
    if isinstance(value, str) and value.lstrip().startswith(FORMULA_STARTS):
        return f"'{value}"
    return value


def csv_bytes(rows: Iterable[Iterable[Any]], **dialect: Any) -> bytes:
    """The content of a CSV file. It starts with a byte-order mark, which Excel needs."""
    text = io.StringIO(newline="")
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def printable(text: str) -> str:
    """The text, with a question mark for each character that could take over a terminal."""
    return "".join(character if character.isprintable() else "?" for character in text)


def has_content(path: Path, content: bytes) -> bool:
    """Whether there is a file at this path with exactly this content."""
    return path.is_file() and path.read_bytes() == content


def write_if_changed(path: Path, content: bytes) -> None:
    if not has_content(path, content):
        write_whole(path, content)


def write_files(folder: Path, files: dict[str, bytes]) -> None:
    """Write files into a folder. A file or a link that has the same name is removed first."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        path.write_bytes(content)


def remove_file(folder: Path, name: str) -> None:
    """Remove a file, and the folders that this leaves empty, whose names may be private too."""
    (folder / name).unlink()
    subfolders = Path(name).parents[:-1]  # The last parent is the folder itself.
    with suppress(OSError):  # A folder that is not empty ends the loop.
        for subfolder in subfolders:
            (folder / subfolder).rmdir()


def backup_place(name: str, is_taken: Callable[[Path], bool]) -> Path:
    """Where in a course folder a copy of this file goes: in the backups, under today's date."""
    undated = Path(BACKUPS, name)
    dated_stem = f"{Path(name).stem} {datetime.now():%Y-%m-%d}"
    place = undated.with_stem(dated_stem)
    number = 1
    while is_taken(place):
        number += 1
        place = undated.with_stem(f"{dated_stem} ({number})")
    return place


def back_up(folder: Path, name: str) -> Path:
    """Copy a file into its folder's backups. Returns the copy's path from the folder."""
    backup = backup_place(name, is_taken=lambda place: os.path.lexists(folder / place))
    write_whole(folder / backup, (folder / name).read_bytes())
    return backup
