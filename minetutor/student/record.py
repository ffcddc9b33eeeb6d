"""The record: one line of JSON for each thing that a student does.

docs/course-folder.md describes the format. Lines are only ever added, each in one write, so two
kernels can share the file and a crash can cut short only one line.
"""

import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields
from datetime import UTC, datetime
from fnmatch import fnmatch
from functools import cache, partial
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, get_origin

from minetutor.student.cells import starting_folder
from minetutor.student.digest import Digester
from minetutor.student.folder import RECORD, Manifest, enclosing_course
from minetutor.student.outline import Outline
from minetutor.student.record_text import LINE_START as LINE_START
from minetutor.student.record_text import MOST_AHEAD, as_utf8
from minetutor.student.record_text import timestamp as timestamp
from mineview.safe_files import taking_turns

VERSION = 1
# An entry may follow one that was cut short, with no newline between them.
BETWEEN_ENTRIES = re.compile(f"\n|(?={re.escape(LINE_START)})")
# as in "minelib-record-LAPTOP.jsonl" or "minelib-record (conflicted copy).jsonl"
RECORD_NAMES = RECORD.replace(".", "*.")
EARLIEST = 1.0  # in seconds since 1970


def believable(time: str) -> float | None:
    """A written time in seconds since 1970, unless it is well in the future."""
    written = datetime.fromisoformat(time).timestamp()
    return written if written < (datetime.now(UTC) + MOST_AHEAD).timestamp() else None


@dataclass
class Entry:
    """One line of the record. Its fields are stored by name."""

    event: str  # "start", "attempt", "hint", "solution", "answer" or "fresh"
    exercise: str = ""  # the key of the exercise or, for an answer, of the question
    time: str = field(default_factory=lambda: timestamp(datetime.now(UTC)))
    verdict: str = ""

    # For an attempt:
    mistake: str = ""
    advice: str = ""
    input: str = ""  # the arguments that it failed on, as code
    details: str = ""  # what should have come back and what did, where that is not a board
    boards: list[Any] = field(default_factory=list)  # the verdict's pictures, as data
    function: str = ""  # the name that `code` gives the answer
    code: str = ""
    problem: str = ""  # why `code` cannot be run again, if it cannot
    cell: str = ""  # the text of the notebook's cell that the answer was in

    # For a hint:
    hint: int = 0  # its number

    # For an answer to a question:
    question: str = ""  # what was asked
    answer: str = ""
    expected: str = ""

    # For a start:
    course: dict[str, Any] = field(default_factory=dict)  # the outline
    exercises: list[Any] = field(default_factory=list)  # with no outline, the instructor's own

    @property
    def seconds(self) -> float:
        """Its time as a number. One from a clock that was far ahead counts as the earliest."""
        return believable(self.time) or EARLIEST

    @property
    def identity(self) -> tuple[str, ...]:
        """What makes one attempt the same as another."""
        shortcut = self.mistake if self.verdict == "right" else ""
        return self.code, self.verdict, self.input, shortcut

    def line(self) -> bytes:
        """The entry as a line of the file, without its empty fields."""
        filled = {name: value for name, value in vars(self).items() if value}
        text = json.dumps({"minelib": VERSION, **filled}, ensure_ascii=False)
        return text.encode(errors="backslashreplace") + b"\n"

    @classmethod
    def parse(cls, line: str) -> "Entry":
        """The entry on a line, or a ValueError. Fields that this release lacks are passed over."""
        data, _ = json.JSONDecoder().raw_decode(line)
        values = {name: data[name] for name in FIELD_TYPES if name in data}
        if data["minelib"] != VERSION or "event" not in values or "time" not in values:
            raise ValueError("not an entry of this version")
        if any(type(value) is not FIELD_TYPES[name] for name, value in values.items()):
            raise ValueError("a field has the wrong type")
        entry = cls(**values)
        entry.time = timestamp(datetime.fromisoformat(entry.time))
        return entry


# The type of each field, with `list` for `list[Any]`.
FIELD_TYPES = {each.name: get_origin(each.type) or each.type for each in fields(Entry)}


class Parsed(NamedTuple):
    """What was read from a record."""

    entries: list[Entry]
    unread: int  # how many lines could not be read


def parse(data: bytes) -> Parsed:
    """Read the content of a record, whatever state it is in."""
    text = as_utf8(data).decode(errors="replace")  # A line may be cut within a character.
    entries = []
    unread = 0
    for piece in BETWEEN_ENTRIES.split(text):
        line = piece.strip()
        if not line:
            continue
        try:
            entries.append(Entry.parse(line))
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            unread += 1
    return Parsed(entries, unread)


def standard_lines(data: bytes) -> list[bytes]:
    """The entries in some of a record, each as this release would write it."""
    return [entry.line() for entry in parse(data).entries]


def with_current_keys(outline: Outline, entries: list[Entry]) -> list[Entry]:
    """The entries, changed to have the keys that their exercises have in this course."""
    key_now = cache(outline.key_now)
    for entry in entries:
        entry.exercise = key_now(entry.exercise)
        entry.exercises = [key_now(str(key)) for key in entry.exercises]
    return entries


def is_record(name: str) -> bool:
    """Whether a file at the top of a course folder is the record, or a second copy of it."""
    return "/" not in name and fnmatch(name, RECORD_NAMES)


def lacking(entries: list[Entry], others: list[Entry]) -> list[Entry]:
    """The other entries that are not among these, each of them once."""
    lines = {entry.line() for entry in entries}
    by_line = {entry.line(): entry for entry in others}
    return [entry for line, entry in by_line.items() if line not in lines]


def in_order(entries: list[Entry]) -> list[Entry]:
    """The entries from the earliest. A record that has been joined to another is not in order."""
    return sorted(entries, key=lambda entry: entry.seconds)


def saved_in(folder: Path, read: Callable[[Path], bytes]) -> list[Entry]:
    """The entries in a folder's record, and in any second copy that a syncing program has left."""
    entries: list[Entry] = []
    for path in sorted(folder.glob(RECORD_NAMES)):
        with suppress(OSError):
            found = parse(read(path)).entries
            entries += lacking(entries, found) if entries else found
    return entries


def append(path: Path, *entries: Entry) -> None:
    """Add entries to a record's file, each on a line of its own.

    It takes a lock, since on Windows or a network drive two writes could land in the same place.
    """
    with taking_turns(path.parent), path.open("a+b") as file:
        lines = b"".join(entry.line() for entry in entries)
        if ends_in_mid_line(file):
            lines = b"\n" + lines
        file.write(lines)


def ends_in_mid_line(file: BinaryIO) -> bool:
    """Whether a file has a last line with no newline."""
    size = file.seek(0, os.SEEK_END)
    file.seek(max(0, size - 1))
    return file.read(1) not in (b"", b"\n")


class Record:
    """The record of a course folder. With no folder, it is in memory until the kernel ends."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        # A browser can only rewrite a whole file. The site adds to the record what is written here.
        self.inbox: Path | None = None
        self.unsaved: list[Entry] = []
        self.trouble = ""  # why the last save failed, if it did
        self.checked: set[str] = set()  # the keys checked in this kernel, attempted or not
        self.digesters: dict[Path, Digester] = {}  # for the file, and for any second copy

    def add(self, entry: Entry) -> None:
        self.unsaved.append(entry)
        self.save()

    def begin(self, outline: Outline) -> None:
        """Note what the course holds, if that has changed, so that a report can follow it."""
        course = asdict(outline)
        starts = [entry for entry in self.about("") if entry.event == "start"]
        if not starts or starts[-1].course != course:
            self.add(Entry("start", course=course))

    def save(self) -> None:
        """Write whatever is not yet in the file. What cannot be written waits for the next try."""
        self.trouble = ""
        if not self.folder:
            return
        path = self.folder / RECORD
        try:
            while self.unsaved:
                entry = self.unsaved[0]
                self.digester(path).append(entry.line(), partial(append, self.inbox or path, entry))
                self.unsaved.pop(0)
        except OSError as error:
            self.trouble = (
                f"Your record could not be saved to {RECORD}: {error.strerror}. "
                "It is kept for as long as this kernel runs. "
                "Once the file can be written, run `progress()` to save it."
            )

    def entries(self) -> list[Entry]:
        """All that has happened, in any kernel, from the earliest. This reads the whole record."""
        self.save()
        saved = saved_in(self.folder, Path.read_bytes) if self.folder else []
        outline = Manifest.read(self.folder).course or Outline()
        return with_current_keys(outline, in_order(saved + self.unsaved))

    def about(self, key: str) -> list[Entry]:
        """The entries that say where one exercise or question stands, from the earliest.

        Of those that are alike, only the first and the last are sure to be here, so they cannot be
        counted. In return, this is as quick on a long record as on a short one.
        """
        self.save()
        outline = Manifest.read(self.folder).course or Outline()

        def is_wanted(stored_key: str) -> bool:
            return outline.key_now(stored_key) == key

        def read(path: Path) -> bytes:
            return self.digester(path).text_about(is_wanted)

        saved = saved_in(self.folder, read) if self.folder else []
        unsaved = [entry for entry in self.unsaved if is_wanted(entry.exercise)]
        return with_current_keys(outline, in_order(saved + unsaved))

    def digester(self, path: Path) -> Digester:
        return self.digesters.setdefault(path, Digester(path, standard_lines))


records: dict[Path | None, Record] = {}  # by their folders
# A notebook stays in its course even if its code changes the current folder.
home = starting_folder() or enclosing_course()


def current() -> Record:
    """The record of the course folder that this kernel is in."""
    folder = enclosing_course(home) or enclosing_course()
    return records.setdefault(folder, Record(folder))
