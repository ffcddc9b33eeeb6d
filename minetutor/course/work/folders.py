"""A student's files, on a disk or in a browser."""

import os
import time
from abc import ABC, abstractmethod
from pathlib import Path
from typing import NamedTuple

from minetutor.course.files import backup_place, remove_file
from minetutor.student import modules, record
from minetutor.student.folder import BACKUPS, RECORD
from minetutor.student.record import Entry
from mineview.safe_files import write_whole


class File(NamedTuple):
    content: bytes
    time: float  # when it was last saved


def is_backup(name: str) -> bool:
    return name.startswith(f"{BACKUPS}/")


class Folder(ABC):
    """A course folder. Each file is named by its path from the top."""

    @abstractmethod
    def names(self) -> list[str]:
        """The files that a student can see, with those in the backups."""

    @abstractmethod
    def has(self, name: str) -> bool:
        """Whether anything has this name."""

    @abstractmethod
    def read(self, name: str) -> File:
        """A file, or an OSError."""

    @abstractmethod
    def write(self, name: str, file: File) -> None:
        """Make or replace a file, in one step."""

    @abstractmethod
    def remove(self, name: str) -> None:
        """Delete a file."""

    @abstractmethod
    def add_to_record(self, entries: list[Entry]) -> None:
        """Put these entries at the end of the record."""

    def entries(self) -> list[Entry]:
        """The entries in the record."""
        try:
            content = self.read(RECORD).content if self.has(RECORD) else b""
        except OSError:
            return []
        return record.parse(content).entries

    def back_up(self, name: str, file: File) -> str:
        """Put a file in the backups, and return its name there."""
        original_name = name.removeprefix(f"{BACKUPS}/")
        place = backup_place(original_name, is_taken=lambda place: self.has(place.as_posix()))
        self.write(place.as_posix(), file)
        return place.as_posix()

    def move_to_backups(self, name: str) -> str:
        """Move one of the folder's files to the backups, and return its name there."""
        backup = self.back_up(name, self.read(name))
        self.remove(name)
        return backup


class DiskFolder(Folder):
    def __init__(self, path: Path) -> None:
        self.path = path

    def names(self) -> list[str]:
        paths = [*modules.walk(self.path), *modules.walk(self.path / BACKUPS)]
        paths += self.path.glob(record.RECORD_NAMES)
        return sorted({path.relative_to(self.path).as_posix() for path in paths})

    def has(self, name: str) -> bool:
        return os.path.lexists(self.path / name)  # Even a broken link has its name.

    def read(self, name: str) -> File:
        path = self.path / name
        return File(path.read_bytes(), path.stat().st_mtime)

    def write(self, name: str, file: File) -> None:
        write_whole(self.path / name, file.content)

    def remove(self, name: str) -> None:
        remove_file(self.path, name)

    def add_to_record(self, entries: list[Entry]) -> None:
        record.append(self.path / RECORD, *entries)


class BrowserFolder(Folder):
    """The files that a browser has stored, and the changes that it will have to store."""

    def __init__(self, files: dict[str, File]) -> None:
        self.files = dict(files)
        self.changed: dict[str, File | None] = {}  # A file that has been removed is None.

    def names(self) -> list[str]:
        return sorted(self.files)

    def has(self, name: str) -> bool:
        return name in self.files

    def read(self, name: str) -> File:
        return self.files[name]

    def write(self, name: str, file: File) -> None:
        self.files[name] = file
        self.changed[name] = file

    def remove(self, name: str) -> None:
        del self.files[name]
        self.changed[name] = None

    def add_to_record(self, entries: list[Entry]) -> None:
        content = self.files[RECORD].content + b"\n" if self.has(RECORD) else b""
        content += b"".join(entry.line() for entry in entries)
        self.write(RECORD, File(content, time.time()))

    def has_content_of(self, file: File) -> bool:
        """Whether any file here, under whatever name, has the same content."""
        return any(other.content == file.content for other in self.files.values())
