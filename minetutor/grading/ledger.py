"""What has been done so far, so that nothing is done twice and no stale mark passes for current.

The ledger is in the course's .grading/ folder. The marks themselves are in nbgrader's gradebook,
so a damaged or missing page of the ledger costs only the time to do its work again, and any marks
that were set aside in it.

A page's fields are its JSON keys, and a record in it is stored as a list. So no field of a page
can be renamed, and no field of a record can be moved.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple, Self, TypedDict

from minetutor.grading.decisions import Basis, Decision
from minetutor.grading.lms.people import Person
from minetutor.grading.lms.sheets import LmsSheet, stored_sheet
from minetutor.grading.tables import Rows
from mineview.safe_files import write_whole

FOLDER = ".grading"
VERSION = 1
EVERY_TASK = ""  # in place of a task, for a doubt about a whole notebook

Readers = dict[str, Callable[[Any], Any]]


@dataclass
class Page:
    """One JSON file."""

    # For each field that is a dict of records, what turns one of its stored values into records.
    READERS: ClassVar[Readers] = {}

    path: Path

    @classmethod
    def read(cls, path: Path) -> Self:
        """The page at this path. A field that is missing or damaged has its default."""
        page = cls(path)
        with suppress(OSError, ValueError, TypeError, KeyError):
            stored = json.loads(path.read_bytes())
            if stored["version"] == VERSION:
                for each in fields(cls):
                    page.restore(each.name, stored.get(each.name))
        return page

    def restore(self, name: str, stored: Any) -> None:
        """Set a field from its JSON, if that has the right form."""
        if type(stored) is not type(getattr(self, name)):
            return
        with suppress(ValueError, TypeError):
            if name in self.READERS:
                read = self.READERS[name]
                stored = {key: read(value) for key, value in stored.items()}
            setattr(self, name, stored)

    def save(self) -> None:
        """Write the page to its file."""
        content = {"version": VERSION} | asdict(self)
        del content["path"]
        write_whole(self.path, json.dumps(content, indent=1).encode())


@dataclass
class Released(Page):
    """What an assignment was last released from, and the text that students have been given."""

    source: str = ""  # a fingerprint of its source
    tools: str = ""  # a fingerprint of the kit and its settings
    lines: list[str] = field(default_factory=list)  # of every release so far


class Kept(NamedTuple):
    """A decision that was set aside, and what it had been given for."""

    basis: Basis
    decision: Decision


class SetAside(NamedTuple):
    """A note that tells the marker what was set aside at a place, and why."""

    note: str
    seen: str = ""  # a fingerprint of the decisions there at that time, if it is known


def read_bases(stored: list[Any]) -> list[Basis]:
    return [Basis(*basis) for basis in stored]


def read_kept(stored: list[Any]) -> list[Kept]:
    return [Kept(Basis(*basis), Decision(*decision)) for basis, decision in stored]


@dataclass
class Graded(Page):
    """One student's assignment. Elsewhere, this page is called their entry."""

    READERS: ClassVar[Readers] = {
        "basis": lambda stored: Basis(*stored),
        "kept": read_kept,
        "set_aside": SetAside._make,
        "same_basis": read_bases,
        "before_rewording": read_bases,
    }

    # "started", "graded" or "failed". Work that was graded before there was a ledger has none.
    state: str = ""
    problem: str = ""

    # Fingerprints of:
    files: str = ""  # their folder
    source: str = ""  # the release that it was graded with
    tools: str = ""  # the kit and the settings that it was graded with
    page: str = ""  # what their feedback was made from

    chosen: list[str] = field(default_factory=list)  # the files that were graded
    rivals: list[str] = field(default_factory=list)  # other notebooks with work in them
    stopped: list[str] = field(default_factory=list)  # tests that met a limit of their process
    lacks: dict[str, str] = field(default_factory=dict)  # by test, what it needed and did not find
    doubts: dict[str, str] = field(default_factory=dict)  # by task, why a zero may not be theirs

    # These five are by place.
    basis: dict[str, Basis] = field(default_factory=dict)  # what a decision there is given for
    kept: dict[str, list[Kept]] = field(default_factory=dict)  # the latest last
    set_aside: dict[str, SetAside] = field(default_factory=dict)
    # Earlier bases that count as the present one, and those that --keep-marks would add to them.
    same_basis: dict[str, list[Basis]] = field(default_factory=dict)
    before_rewording: dict[str, list[Basis]] = field(default_factory=dict)

    # Version 2 wrote these two, and only `migrations` reads them.
    work: dict[str, str] = field(default_factory=dict)
    withdrawn: dict[str, dict[str, list[Any]]] = field(default_factory=dict)

    essays: dict[str, str] = field(default_factory=dict)  # by cell, the text
    oral: dict[str, Any] = field(default_factory=dict)  # a worker's question for an oral check


@dataclass
class Enrolled(Page):
    """Everyone who has been on a roster."""

    students: list[str] = field(default_factory=list)


class Dispute(TypedDict):
    """Sheets that were given together, and disagree about an essay's mark."""

    sides: str  # what each sheet says, in words
    sheets: list[str]  # their fingerprints


@dataclass
class Issued(Page):
    """What has gone out to markers, and come back. An essay is known by its code."""

    codes: dict[str, str] = field(default_factory=dict)  # the authors of each essay
    # By a sheet's fingerprint, the codes that were taken from it.
    sheets: dict[str, list[str]] = field(default_factory=dict)
    marked_in: dict[str, str] = field(default_factory=dict)  # the file that each mark came in
    disputes: dict[str, Dispute] = field(default_factory=dict)
    shared: list[str] = field(default_factory=list)  # fingerprints of what was copied in a group

    # Only `migrations` reads these. Version 3 wrote the first two, and last ran at this time.
    rows: dict[str, Any] = field(default_factory=dict)  # by code and file, a mark and a comment
    # by code, the two as the gradebook got them
    taken: dict[str, Any] = field(default_factory=dict)
    upgraded: float = 0.0


@dataclass
class Sent(Page):
    """What has been written for the LMS. Each student is known by their number there."""

    # The marks that the LMS may have from us, the oldest first.
    marks: dict[str, list[str]] = field(default_factory=dict)
    # A fingerprint of the files that the latest mark was for.
    work: dict[str, str] = field(default_factory=dict)
    time: float = 0.0  # when an upload last had a mark in it


class Delivered(NamedTuple):
    """A file that was put in a student's folder from a zip."""

    fingerprint: str
    name_in_zip: str


class Group(NamedTuple):
    """The Moodle group that a student's files came from."""

    name: str  # on the worksheet
    name_in_zip: str
    number: str  # in the zip


class Withheld(NamedTuple):
    """Why the LMS may hold other work than a student's folder, and the status that follows."""

    status: Literal["held", "not handed in"]
    reason: str


def read_delivered(stored: Any) -> dict[str, Delivered]:
    return {name: Delivered._make(file) for name, file in dict(stored).items()}


@dataclass
class Collected(Page):
    """What has come from the LMS for one assignment."""

    READERS: ClassVar[Readers] = {
        "files": read_delivered,
        "groups": Group._make,
        "withheld": Withheld._make,
    }

    system: str = ""  # the LMS that the sheet is from or, with no sheet, the zip
    sheet: Rows = field(default_factory=list)  # Use `lms_sheet` and `replace_sheet`.
    students: dict[str, str] = field(default_factory=dict)  # by `Person.key`, their id here
    # By student, what Moodle's sheet says of their lateness, or "late" from a Canvas file's name.
    late: dict[str, str] = field(default_factory=dict)
    files: dict[str, dict[str, Delivered]] = field(default_factory=dict)  # by student and name
    # By its path in the zip, a fingerprint of each file that matched no student.
    unmatched: dict[str, str] = field(default_factory=dict)
    column: str = ""  # the number of Canvas's assignment, if the instructor chose it
    newest: list[float] = field(default_factory=list)  # when the latest zip was made
    missing: list[str] = field(default_factory=list)  # in an earlier zip, and not in the latest
    groups: dict[str, Group] = field(default_factory=dict)  # by student
    # By student, when Moodle said that the files that we have were handed in.
    times: dict[str, str] = field(default_factory=dict)
    withheld: dict[str, Withheld] = field(default_factory=dict)  # by student

    @cached_property
    def lms_sheet(self) -> LmsSheet | None:
        """The latest sheet from the LMS, if one has been given."""
        return stored_sheet(self.sheet) if self.sheet else None

    def replace_sheet(self, sheet: LmsSheet) -> None:
        """Remember a newer sheet."""
        self.system = sheet.system
        self.sheet = sheet.rows
        self.lms_sheet = sheet

    def forget_sheet(self) -> None:
        """Forget the sheet, and what it said about lateness."""
        self.sheet = []
        self.late = {}
        self.lms_sheet = None

    def people_on_sheet(self) -> dict[str, Person]:
        """Those on the LMS's sheet who are known here, by their ids."""
        if self.lms_sheet is None:
            return {}
        found = {}
        for person in self.lms_sheet.people:
            student = self.students.get(person.key)
            if student:
                found[student] = person
        return found

    def group_of(self, student: str) -> str:
        """The name of the group that a student's files came from, or "" if they are their own."""
        return self.groups[student].name if student in self.groups else ""

    def fingerprints_of(self, student: str) -> dict[str, str]:
        """By name, a fingerprint of each of a student's files that came in a zip."""
        return {name: file.fingerprint for name, file in self.files.get(student, {}).items()}
