"""Finding a class's records in a folder or a zip, and whose each one is. Nothing is unpacked to disk, or run."""

import io
import os
import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import IO

from minetutor import record
from minetutor.folder import RECORD, USUAL_NAME
from minetutor.record import Entry

MOST_RECORD = 20_000_000  # bytes in one record
MOST_INNER_ZIP = 100_000_000  # bytes in one zip within a zip
MOST_UNPACKED = 500_000_000  # bytes read in all, counting zips within a zip
MOST_EXERCISES = 300  # in one record

Parts = tuple[str, ...]  # a path within what the instructor gave

STEM = re.escape(Path(RECORD).stem)
RECORD_NAME = re.compile(rf"(?i)(.*?)[\s._-]*{STEM}.*|(.*)\.jsonl")  # The part before is perhaps a student's name.
MOODLE = re.compile(r"(.+)_(\d+)_assignsubmission_file.*")
CANVAS = re.compile(r"([^_]+)_(?:(?i:late)_)?(\d+)_\d+_.*\.\w+")


class TooLarge(ValueError):
    """The whole input is past its limit."""


def is_hidden(name: str) -> bool:
    return (name.startswith(".") and name not in (".", "..")) or name in ("__MACOSX", "site-packages", "node_modules")


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


@dataclass
class Collection:
    """The records that have been read, and a line about each file that could not be."""

    records: dict[Parts, list[Entry]] = field(default_factory=dict)
    skipped: list[tuple[str, str]] = field(default_factory=list)
    unpacked: int = 0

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
                inside = tuple(part for part in re.split(r"[/\\]", member.filename) if part not in ("", ".", ".."))
                if member.is_dir() or not inside or any(map(is_hidden, inside)):
                    continue
                holds_more = is_zip(inside[-1]) and not is_inner  # A student may hand in a zip of their folder.
                if holds_more or (RECORD_NAME.fullmatch(inside[-1]) and not is_zip(inside[-1])):
                    with self.reading((*above, *inside)):
                        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                            raise ValueError("it is compressed in an unusual way, whose size cannot be limited")
                        if holds_more:
                            self.spend(member.file_size, MOST_INNER_ZIP)
                            with archive.open(member) as inner:
                                self.add_zip(io.BytesIO(inner.read(member.file_size)), (*above, *inside), True)
                        else:
                            self.add_record((*above, *inside), partial(archive.open, member), member.file_size)

    def add_record(self, parts: Parts, opener: Callable[[], IO[bytes]], size: int) -> None:
        with opener() as file:
            start = file.read(100)
            if not re.search(STEM, parts[-1], re.I) and record.LINE_START.encode() not in start:
                return  # some other program's .jsonl
            self.spend(size, MOST_RECORD)
            entries, unread = record.parse(start + file.read(max(0, size - len(start))))
        if not entries:
            raise ValueError("it is empty, damaged, or from a newer version of the kit")
        if len({entry.exercise for entry in entries}.union(*(map(str, e.exercises) for e in entries))) > MOST_EXERCISES:
            raise ValueError(f"it names more than {MOST_EXERCISES} exercises")
        if unread:
            self.skip(parts, f"{unread:,} of its lines could not be read. The others are counted.")
        self.records.setdefault(parts, []).extend(entries)


def owner(parts: Parts, everyone: Iterable[Parts]) -> tuple[Parts, str]:
    """The parts of a record's path that might say whose it is, and their number in an LMS if it has one."""
    for n, part in enumerate(parts, 1):
        match = MOODLE.fullmatch(part) or CANVAS.fullmatch(part)
        # A whole class's zip, such as cs_101_2026_fall.zip, can look like one student's file from Canvas.
        if match and (match.re is MOODLE or len({other[:-1] for other in everyone if other[:n] == parts[:n]}) == 1):
            return (match[1],), match[2]
    match = RECORD_NAME.fullmatch(parts[-1])
    prefix = (match[1] or match[2] or "") if match else parts[-1]
    names = [name[:-4] if is_zip(name) else name for name in [*parts[:-1], prefix]]
    return tuple(name for name, _ in groupby(names) if name and name != USUAL_NAME), ""


def by_student(records: dict[Parts, list[Entry]], root_name: str) -> dict[str, list[Entry]]:
    """Each student's entries, under the part of their path that differs from everyone else's."""
    owners = {parts: owner(parts, records) for parts in records}
    paths = {path for path, number in owners.values() if not number}
    first, last = 0, 0
    while paths and all(len(path) > first + last + 1 for path in paths):
        if len(paths) > 1 and len({path[first] for path in paths}) == 1:
            first += 1
        elif len({path[-1 - last] for path in paths}) == 1:
            last += 1
        else:
            break
    namesakes = Counter(path for path, _ in set(owners.values()))
    students: dict[str, list[Entry]] = defaultdict(list)
    for parts, (path, number) in owners.items():
        name = "/".join(path if number else path[first : len(path) - last]) or root_name
        name += f" ({number})" if number and namesakes[path] > 1 else ""
        if name in students:  # A second copy of a record repeats some of the first.
            known = {entry.line() for entry in students[name]}
            students[name] += [entry for entry in records[parts] if entry.line() not in known]
            students[name].sort(key=lambda entry: entry.time)
        else:
            students[name] = records[parts]
    return dict(sorted(students.items(), key=lambda item: item[0].casefold()))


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
    names = [name for name in path.parts if name not in (USUAL_NAME, RECORD)]
    return by_student(found.records, names[-1].removesuffix(".zip")), found.skipped
