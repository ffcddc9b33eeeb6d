"""What has been done so far, so that nothing is done twice and nothing stale is passed off as a mark.

It lives in the course's .grading/ folder. The marks themselves are in nbgrader's gradebook, so a damaged or missing
page of the ledger costs only the time to do its work again, and any marks that were set aside in it.
"""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields
from functools import cache
from pathlib import Path
from typing import Any, Self

from minetutor.course.files import fingerprint, write_whole
from minetutor.tasks import CODE_FOLDERS

FOLDER = ".grading"
VERSION = 1


def digest(*parts: object) -> str:
    return fingerprint(json.dumps(parts, sort_keys=True, default=str).encode())


@cache
def kit_fingerprint() -> str:
    """It changes when the kit is upgraded, so that a fix reaches work that was graded before it."""
    files = [path for folder in CODE_FOLDERS for kind in ("*.py", "*.jinja") for path in sorted(folder.rglob(kind))]
    return fingerprint(b"".join(path.read_bytes() for path in files))


@dataclass
class Page:
    """One JSON file."""

    path: Path

    @classmethod
    def read(cls, path: Path) -> Self:
        page = cls(path)
        with suppress(OSError, ValueError, TypeError, KeyError):
            found = json.loads(path.read_bytes())
            for name in (f.name for f in fields(cls)):
                if found["version"] == VERSION and name in found and type(found[name]) is type(getattr(page, name)):
                    setattr(page, name, found[name])
        return page

    def save(self) -> None:
        content = {"version": VERSION} | asdict(self)
        del content["path"]
        write_whole(self.path, json.dumps(content, indent=1).encode())


@dataclass
class Released(Page):
    """Fingerprints of what an assignment was last released from, and the text that students have been given."""

    source: str = ""
    tools: str = ""
    lines: list[str] = field(default_factory=list)  # of every release so far


@dataclass
class Graded(Page):
    """One student's assignment."""

    state: str = ""  # "started", "graded" or "failed". Work that was graded before there was a ledger has none.
    problem: str = ""
    files: str = ""  # fingerprints of their folder, and of the release and the tools that it was graded with
    source: str = ""
    tools: str = ""
    page: str = ""  # a fingerprint of what their feedback was made from
    chosen: list[str] = field(default_factory=list)  # the files that were graded
    rivals: list[str] = field(default_factory=list)  # other notebooks with work in them
    stopped: list[str] = field(default_factory=list)  # tests that met a limit of their process
    lacks: dict[str, str] = field(default_factory=dict)  # by test, what it needed that was not there
    doubts: dict[str, str] = field(default_factory=dict)  # by task, why a zero for it may not be theirs
    basis: dict[str, Any] = field(default_factory=dict)  # by "notebook/cell", what a decision there is given for
    kept: dict[str, Any] = field(default_factory=dict)  # each earlier basis with its decision, the latest last
    set_aside: dict[str, Any] = field(default_factory=dict)  # a note for the marker, and the decisions at that time
    same_basis: dict[str, Any] = field(default_factory=dict)  # earlier bases that count as the present one
    before_rewording: dict[str, Any] = field(default_factory=dict)  # those that --keep-marks would add to them
    work: dict[str, str] = field(default_factory=dict)  # Version 2 wrote these two, and only `migrations` reads them.
    withdrawn: dict[str, Any] = field(default_factory=dict)
    essays: dict[str, str] = field(default_factory=dict)
    oral: dict[str, Any] = field(default_factory=dict)


@dataclass
class Enrolled(Page):
    """Everyone who has been on a roster."""

    students: list[str] = field(default_factory=list)


@dataclass
class Issued(Page):
    """What has gone out to markers, and come back."""

    codes: dict[str, str] = field(default_factory=dict)  # the authors of each essay
    sheets: dict[str, Any] = field(default_factory=dict)  # by a sheet's fingerprint, the codes that were taken from it
    marked_in: dict[str, str] = field(default_factory=dict)  # by code, the name of the file that its mark came in
    disputes: dict[str, Any] = field(default_factory=dict)  # by code, the "sides" in words and their "sheets"
    shared: list[str] = field(default_factory=list)  # fingerprints of what has been copied within a group
    # Only `migrations` reads these. Version 3 wrote the first two, and last ran at this time.
    rows: dict[str, Any] = field(default_factory=dict)  # by code and file, a mark and a comment
    taken: dict[str, Any] = field(default_factory=dict)  # by code, the two as they were put in the gradebook
    upgraded: float = 0.0


@dataclass
class Sent(Page):
    """What has been written for the LMS. Each student is known by their number there."""

    marks: dict[str, Any] = field(default_factory=dict)  # those that it may have from us, the oldest first
    work: dict[str, str] = field(default_factory=dict)  # a fingerprint of the files that the latest was for
    time: float = 0.0  # when an upload last had a mark in it


@dataclass
class Collected(Page):
    """What has come from the LMS for one assignment."""

    system: str = ""
    sheet: list[Any] = field(default_factory=list)  # its grade sheet's rows
    students: dict[str, str] = field(default_factory=dict)  # for each of its numbers, the student's id here
    late: dict[str, str] = field(default_factory=dict)
    files: dict[str, Any] = field(default_factory=dict)  # by student and file: a fingerprint, and its name in the zip
    unmatched: dict[str, str] = field(default_factory=dict)  # for each such file, a fingerprint
    column: str = ""  # the number of Canvas's assignment, if the instructor chose it
    newest: list[float] = field(default_factory=list)  # when the latest zip was made
    missing: list[str] = field(default_factory=list)  # those who were in an earlier zip, and not in that one
    groups: dict[str, Any] = field(default_factory=dict)  # by student: the group, and its name and number in the zip
    times: dict[str, str] = field(default_factory=dict)  # when Moodle said that the files that we have were handed in
    withheld: dict[str, Any] = field(default_factory=dict)  # a status and a reason, where the LMS may hold other work
