"""Finding a class's records in a folder or a zip. Nothing is unpacked to disk, or run."""

import io
import os
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, NamedTuple

from minetutor.course import zips
from minetutor.course.files import is_hidden
from minetutor.course.zips import Parts, is_zip
from minetutor.publishing.report.naming import RECORD_NAME, RECORD_STEM, by_student
from minetutor.student import record
from minetutor.student.folder import BACKUPS, RECORD, USUAL_NAME, WORK
from minetutor.student.outline import Outline
from minetutor.student.record import Entry

MOST_RECORD = 20_000_000  # bytes in one record
MOST_INNER_ZIP = 100_000_000  # bytes in one zip within a zip
MOST_UNPACKED = 500_000_000  # bytes read in all, counting zips within a zip
MOST_EXERCISES = 300  # in one record
MOST_REASONS = 3  # in the message that no record could be read
FIRST_BYTES = 100  # of a file, in which a record has the start of an entry
REPORT_FILES = {"report.html", "report.csv", "projector.html"}


class TooLarge(ValueError):
    """The whole input is past its limit."""


class Skipped(NamedTuple):
    """A file that was left out, in whole or in part."""

    name: str
    reason: str


def collect(path: Path) -> tuple[dict[str, list[Entry]], list[Skipped]]:
    """Each student's entries, by the student's name, and the files that were skipped."""
    found = Collection()
    if path.is_dir():
        found.add_folder(path)
    elif not path.exists():
        raise ValueError(f"there is no folder or file called {path}.")
    elif path.is_file() and zipfile.is_zipfile(path):
        with found.skipping_on_error((path.name,)), path.open("rb") as file:
            found.add_zip(file, above=())
    else:
        found.add_file(path, (path.name,))

    if not found.records:
        message = f"there is no record that can be read in {path}; each is a file called {RECORD}."
        for skipped in found.skipped[:MOST_REASONS]:
            message += f" {skipped.name}: {skipped.reason}"
        raise ValueError(message)
    is_one_students_folder = (RECORD,) in found.records
    if not is_one_students_folder:
        found.skip_those_without_records()
    return by_student(found.records, name_from_root(path)), found.skipped


def name_from_root(path: Path) -> str:
    """The name for a student whose record has no name within what the instructor gave."""
    names = [name for name in path.parts if name not in (USUAL_NAME, RECORD, WORK)]
    return names[-1].removesuffix(".zip")


def exercises_named(entries: list[Entry]) -> set[str]:
    """The keys in these entries, and the keys of the exercises that their starts list."""
    keys = {entry.exercise for entry in entries}
    for entry in entries:
        if entry.event == "start":
            outline = Outline.from_data(entry.course)
            listed = outline.exercises if outline else entry.exercises
            keys.update(str(key) for key in listed)
    return keys


@dataclass
class Collection:
    """The records that have been read, and a line about each file that could not be."""

    records: dict[Parts, list[Entry]] = field(default_factory=dict)
    skipped: list[Skipped] = field(default_factory=list)
    bytes_read: int = 0
    names_at_top: set[str] = field(default_factory=set)  # Each is probably some student's.

    def skip(self, parts: Parts, reason: str) -> None:
        self.skipped.append(Skipped("/".join(parts), reason))

    @contextmanager
    def skipping_on_error(self, parts: Parts) -> Iterator[None]:
        """Whatever goes wrong with one file within this block costs only that file."""
        try:
            yield
        except TooLarge:
            raise
        except Exception as error:  # zipfile has many kinds of error.
            reason = getattr(error, "strerror", None) or str(error).rstrip(".")
            self.skip(parts, f"Skipped: {reason}.")

    def skip_those_without_records(self) -> None:
        """Note each file or folder at the top that gave no record, and has no reason yet."""
        with_records = {parts[0] for parts in self.records}
        with_reasons = {skipped.name.partition("/")[0] for skipped in self.skipped}
        for name in sorted(self.names_at_top - with_records - with_reasons - REPORT_FILES):
            self.skip((name,), "There is no record in it.")

    def count_bytes(self, size: int, most: int) -> None:
        """Count a file that is about to be read, against its own limit and the limit for all."""
        if size > most:
            raise ValueError(f"it is larger than {most // 10**6} MB")
        self.bytes_read += size
        if self.bytes_read > MOST_UNPACKED:
            raise TooLarge(
                f"the records and zips come to more than {MOST_UNPACKED // 10**6} MB, "
                "which is the limit."
            )

    def add_folder(self, root: Path, above: Parts = ()) -> None:
        """Add the records and zips under a folder. `above` is that folder's own path."""

        def parts_of(path: Path) -> Parts:
            return (*above, *path.relative_to(root).parts)

        def skip_unreadable(error: OSError) -> None:
            self.skip(parts_of(Path(error.filename)), f"Skipped: {error.strerror}.")

        for place, folders, all_files in os.walk(root, onerror=skip_unreadable):
            # os.walk goes into the folders that are left in this list.
            folders[:] = sorted(name for name in folders if not is_hidden(name))
            files = sorted(name for name in all_files if not is_hidden(name))
            if place == str(root) and not above:
                self.names_at_top.update(folders, files)
                self.add_linked_folders(root, folders)
            for name in files:
                if is_zip(name) or RECORD_NAME.fullmatch(name):
                    path = Path(place, name)
                    self.add_file(path, parts_of(path))

    def add_linked_folders(self, top: Path, names: list[str]) -> None:
        """Follow the links at the top, as to a home. Only the instructor can make a link there."""
        for name in names:
            if (top / name).is_symlink():
                self.add_folder(top / name, above=(name,))

    def add_file(self, path: Path, parts: Parts) -> None:
        """Add a zip or a record that is on disk."""
        with self.skipping_on_error(parts):
            if path.is_symlink() or not path.is_file():
                raise ValueError("it is a link or a device, not a file")
            with path.open("rb") as file:
                if is_zip(path.name):
                    self.add_zip(file, above=parts)
                else:
                    self.add_record(file, path.stat().st_size, parts)

    def add_zip(self, file: IO[bytes], above: Parts, is_inner: bool = False) -> None:
        """Add the records in a zip, and those in its own zips unless it is inside one itself."""
        with zipfile.ZipFile(file) as archive:
            for inside, member in zips.visible_files(archive):
                if not above:
                    self.names_at_top.add(inside[0])
                parts = (*above, *inside)
                name = parts[-1]
                if is_zip(name):
                    if not is_inner:  # A student may hand in a zip of their folder.
                        self.add_inner_zip(archive, member, parts)
                elif RECORD_NAME.fullmatch(name):
                    with self.skipping_on_error(parts), zips.opened(archive, member) as opened:
                        self.add_record(opened, member.file_size, parts)

    def add_inner_zip(
        self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, parts: Parts
    ) -> None:
        with self.skipping_on_error(parts):
            self.count_bytes(member.file_size, MOST_INNER_ZIP)
            with zips.opened(archive, member) as file:
                content = file.read(member.file_size)
            self.add_zip(io.BytesIO(content), above=parts, is_inner=True)

    def add_record(self, file: IO[bytes], size: int, parts: Parts) -> None:
        """Add the entries in an open file, unless it is some other text than a record."""
        if parts[-2:-1] == (BACKUPS,):  # A record there has been joined to the other, or deleted.
            return
        start = file.read(FIRST_BYTES)
        has_records_name = re.search(RECORD_STEM, parts[-1], re.IGNORECASE)
        if not has_records_name and record.LINE_START.encode() not in start:
            return
        self.count_bytes(size, MOST_RECORD)
        rest = file.read(max(0, size - len(start)))

        entries, unread = record.parse(start + rest)
        if not entries:
            raise ValueError("it is empty, damaged, or from a newer version of the kit")
        if len(exercises_named(entries)) > MOST_EXERCISES:
            raise ValueError(f"it names more than {MOST_EXERCISES} exercises")
        if unread:
            self.skip(parts, f"{unread:,} of its lines could not be read. The others are counted.")
        self.records.setdefault(parts, []).extend(record.in_order(entries))
