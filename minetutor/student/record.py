"""The record: one line of JSON for each thing that a student does. docs/course-folder.md describes the format.

Lines are only ever added, each in one write, so two kernels can share the file and a crash can cut short only one.
"""

import json
import os
import re
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass, field, fields
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any, get_origin

from minetutor.student.folder import RECORD, Manifest, enclosing_course
from minetutor.student.outline import Outline

VERSION = 1
LINE_START = '{"minelib":'  # Within a JSON string its quotes would be escaped, so this only ever starts an entry.


@dataclass
class Entry:
    """One line of the record."""

    event: str  # "start", "attempt", "hint", "solution" or "answer"
    exercise: str = ""
    time: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="milliseconds"))
    verdict: str = ""
    mistake: str = ""
    advice: str = ""
    input: str = ""  # the arguments that it failed on, as code
    details: str = ""  # what should have come back and what did, where that is not a board
    boards: list[Any] = field(default_factory=list)  # the verdict's pictures, as data
    function: str = ""  # the name that `code` gives the answer
    code: str = ""
    problem: str = ""  # why `code` cannot be run again, if it cannot
    hint: int = 0
    question: str = ""  # With an answer, the key of its question is in `exercise`, and this is what it asked.
    answer: str = ""
    expected: str = ""
    course: dict[str, Any] = field(default_factory=dict)  # at a start, its outline
    exercises: list[Any] = field(default_factory=list)  # at a start with no outline, those that the instructor added

    @property
    def essence(self) -> tuple[str, ...]:
        """What makes one attempt the same as another."""
        return self.code, self.verdict, self.input, self.mistake if self.verdict == "right" else ""

    def line(self) -> bytes:
        filled = {name: value for name, value in vars(self).items() if value}
        return json.dumps({"minelib": VERSION, **filled}, ensure_ascii=False).encode(errors="backslashreplace") + b"\n"

    @classmethod
    def parse(cls, line: str) -> "Entry":
        """The entry on a line, or a ValueError. Fields that this release does not know are passed over."""
        found = json.JSONDecoder().raw_decode(line)[0]
        known = {f.name: get_origin(f.type) or f.type for f in fields(cls) if f.name in found}
        if found["minelib"] != VERSION or not {"event", "time"} <= known.keys():
            raise ValueError("not an entry of this version")
        if any(type(found[name]) is not kind for name, kind in known.items()):
            raise ValueError("a field has the wrong type")
        entry = cls(**{name: found[name] for name in known})
        entry.time = datetime.fromisoformat(entry.time).astimezone(UTC).isoformat(timespec="milliseconds")
        return entry


def parse(data: bytes) -> tuple[list[Entry], int]:
    """The entries in a record, and how many of its lines could not be read."""
    text = data.decode(json.detect_encoding(data[:3]), errors="replace")  # A line may be cut within a character.
    entries, unread = [], 0
    for line in filter(None, (piece.strip() for piece in re.split(f"\n|(?={re.escape(LINE_START)})", text))):
        try:
            entries.append(Entry.parse(line))
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            unread += 1
    return entries, unread


def following(outline: Outline, entries: list[Entry]) -> list[Entry]:
    """The entries, changed to have the keys that their exercises have in this course."""
    key_now = cache(outline.key_now)
    for entry in entries:
        entry.exercise, entry.exercises = key_now(entry.exercise), [key_now(str(key)) for key in entry.exercises]
    return entries


def append(path: Path, entry: Entry) -> None:
    """On Windows and on a network drive, two writes at once could land in the same place."""
    with ExitStack() as held, path.open("a+b") as file:
        with suppress(ImportError, NotImplementedError, OSError):  # A browser has no locks, and nor do some drives.
            from filelock import FileLock

            held.enter_context(FileLock(path.with_name(".minelib-lock"), timeout=5))
        file.seek(max(0, file.seek(0, os.SEEK_END) - 1))
        file.write(entry.line() if file.read(1) in (b"", b"\n") else b"\n" + entry.line())


class Record:
    """The record of a course folder. With no folder, it is kept in memory and lasts as long as the kernel."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.unsaved: list[Entry] = []
        self.trouble = ""  # why the last save failed, if it did
        self.checked: set[str] = set()  # in this kernel, whether attempted or not

    def add(self, entry: Entry) -> None:
        self.unsaved.append(entry)
        self.save()

    def begin(self, outline: Outline) -> None:
        """Note what the course holds, if that has changed, so that a report can follow it."""
        if [entry.course for entry in self.entries() if entry.event == "start"][-1:] != [asdict(outline)]:
            self.add(Entry("start", course=asdict(outline)))

    def save(self) -> None:
        """Write whatever is not yet in the file. What cannot be written waits for the next try."""
        self.trouble = ""
        try:
            while self.folder and self.unsaved:
                append(self.folder / RECORD, self.unsaved[0])
                self.unsaved.pop(0)
        except OSError as error:
            self.trouble = (
                f"Your record could not be saved to {RECORD}: {error.strerror}. It is kept for as long as this "
                "kernel runs. Once the file can be written, run `progress()` to save it."
            )

    def entries(self) -> list[Entry]:
        """All that has happened, in any kernel, in the order that it was written."""
        self.save()
        saved: Iterable[Entry] = []
        with suppress(OSError):
            saved = parse((self.folder / RECORD).read_bytes())[0] if self.folder else []
        return following(Manifest.read(self.folder).course or Outline(), [*saved, *self.unsaved])


records: dict[Path | None, Record] = {}
first_course = enclosing_course()  # A notebook stays in its course even if its code changes the current folder.


def current() -> Record:
    """The record of the course folder that this kernel is in."""
    folder = enclosing_course() or first_course
    return records.setdefault(folder, Record(folder))
