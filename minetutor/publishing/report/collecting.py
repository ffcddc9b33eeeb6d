"""Finding a class's records in a folder or a zip. Nothing is unpacked to disk, or run."""

import io
import os
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO

from minetutor.course import zips
from minetutor.course.files import is_hidden
from minetutor.publishing.report.naming import RECORD_NAME, STEM, Parts, by_student, is_zip
from minetutor.student import record
from minetutor.student.folder import RECORD, USUAL_NAME, WORK
from minetutor.student.outline import Outline
from minetutor.student.record import Entry

MOST_RECORD = 20_000_000  # bytes in one record
MOST_INNER_ZIP = 100_000_000  # bytes in one zip within a zip
MOST_UNPACKED = 500_000_000  # bytes read in all, counting zips within a zip
MOST_EXERCISES = 300  # in one record


class TooLarge(ValueError):
    """The whole input is past its limit."""


@dataclass
class Collection:
    """The records that have been read, and a line about each file that could not be."""

    records: dict[Parts, list[Entry]] = field(default_factory=dict)
    skipped: list[tuple[str, str]] = field(default_factory=list)
    unpacked: int = 0
    at_top: set[str] = field(default_factory=set)  # Each of these is probably someone's.

    def skip(self, parts: Parts, reason: str) -> None:
        self.skipped.append(("/".join(parts), reason))

    @contextmanager
    def reading(self, parts: Parts) -> Iterator[None]:
        """Whatever goes wrong with one file costs only that file. zipfile has many kinds of error."""
        try:
            yield
        except TooLarge:
            raise
        except Exception as error:
            self.skip(parts, f"Skipped: {getattr(error, 'strerror', None) or str(error).rstrip('.')}.")

    def spend(self, size: int, most: int) -> None:
        if size > most:
            raise ValueError(f"it is larger than {most // 10**6} MB")
        self.unpacked += size
        if self.unpacked > MOST_UNPACKED:
            raise TooLarge(f"the records and zips come to more than {MOST_UNPACKED // 10**6} MB, which is the limit.")

    def add_folder(self, root: Path, above: Parts = ()) -> None:
        def parts_of(path: str) -> Parts:
            return (*above, *Path(path).relative_to(root).parts)

        def unreadable(error: OSError) -> None:
            self.skip(parts_of(error.filename), f"Skipped: {error.strerror}.")

        for place, folders, names in os.walk(root, onerror=unreadable):
            folders[:] = sorted(name for name in folders if not is_hidden(name))
            for name in folders if place == str(root) and not above else ():
                if (root / name).is_symlink():  # Only the instructor can make a link at the top, as to a home.
                    self.add_folder(root / name, (name,))
            if place == str(root) and not above:
                self.at_top.update(name for name in [*folders, *names] if not is_hidden(name))
            for name in sorted(names):
                if not is_hidden(name) and (is_zip(name) or RECORD_NAME.fullmatch(name)):
                    self.add_file(Path(place, name), parts_of(os.path.join(place, name)))

    def add_file(self, path: Path, parts: Parts) -> None:
        with self.reading(parts):
            if path.is_symlink() or not path.is_file():
                raise ValueError("it is a link or a device, not a file")
            if is_zip(path.name):
                with path.open("rb") as file:
                    self.add_zip(file, parts)
            else:
                self.add_record(parts, lambda: path.open("rb"), path.stat().st_size)

    def add_zip(self, file: IO[bytes], above: Parts, is_inner: bool = False) -> None:
        with zipfile.ZipFile(file) as archive:
            for member in archive.infolist():
                inside = zips.parts_in(member)
                if member.is_dir() or not inside or any(map(is_hidden, inside)):
                    continue
                if not above:
                    self.at_top.add(inside[0])
                holds_more = is_zip(inside[-1]) and not is_inner  # A student may hand in a zip of their folder.
                if holds_more or (RECORD_NAME.fullmatch(inside[-1]) and not is_zip(inside[-1])):
                    with self.reading((*above, *inside)):
                        if holds_more:
                            self.spend(member.file_size, MOST_INNER_ZIP)
                            with zips.opened(archive, member) as inner:
                                self.add_zip(io.BytesIO(inner.read(member.file_size)), (*above, *inside), True)
                        else:
                            self.add_record((*above, *inside), partial(zips.opened, archive, member), member.file_size)

    def add_record(self, parts: Parts, opener: Callable[[], IO[bytes]], size: int) -> None:
        with opener() as file:
            start = file.read(100)
            if not re.search(STEM, parts[-1], re.I) and record.LINE_START.encode() not in start:
                return  # It is some other text.
            self.spend(size, MOST_RECORD)
            entries, unread = record.parse(start + file.read(max(0, size - len(start))))
        if not entries:
            raise ValueError("it is empty, damaged, or from a newer version of the kit")
        listed = (map(str, (Outline.from_data(e.course) or e).exercises) for e in entries if e.event == "start")
        if len({entry.exercise for entry in entries}.union(*listed)) > MOST_EXERCISES:
            raise ValueError(f"it names more than {MOST_EXERCISES} exercises")
        if unread:
            self.skip(parts, f"{unread:,} of its lines could not be read. The others are counted.")
        self.records.setdefault(parts, []).extend(entries)


def collect(path: Path) -> tuple[dict[str, list[Entry]], list[tuple[str, str]]]:
    """Each student's entries, and the files that were skipped in whole or in part, with the reason."""
    found = Collection()
    if path.is_dir():
        found.add_folder(path)
    elif not path.exists():
        raise ValueError(f"there is no folder or file called {path}.")
    elif path.is_file() and zipfile.is_zipfile(path):
        with found.reading((path.name,)), path.open("rb") as file:
            found.add_zip(file, ())
    else:
        found.add_file(path, (path.name,))
    if not found.records:
        reasons = "".join(f" {name}: {reason}" for name, reason in found.skipped[:3])
        raise ValueError(f"there is no record that can be read in {path}; each is a file called {RECORD}.{reasons}")
    if not any(parts == (RECORD,) for parts in found.records):  # unless this is one student's own folder
        accounted = {parts[0] for parts in found.records} | {name.partition("/")[0] for name, _ in found.skipped}
        for name in sorted(found.at_top - accounted - {"report.html", "report.csv", "projector.html"}):
            found.skip((name,), "There is no record in it.")
    names = [name for name in path.parts if name not in (USUAL_NAME, RECORD, WORK)]
    return by_student(found.records, names[-1].removesuffix(".zip")), found.skipped
