"""Reading an LMS's zip."""

import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from minetutor.course import zips
from minetutor.course.files import is_hidden
from minetutor.grading.assignment import Assignment
from minetutor.grading.lms.roster import Person, split_name
from minetutor.grading.submission import MOST_BYTES, belongs, read_cells
from minetutor.publishing.report.naming import CANVAS, MOODLE

MOST_UNPACKED, MOST_FILES = 500_000_000, 20_000


@dataclass
class Upload:
    """One file in a zip."""

    parts: list[str]
    read: Callable[[], bytes]  # It is read each time, so that a large class takes no more memory than a small one.
    system: str = ""
    sender: str = ""  # the name of a student or a group
    person: Person | None = None
    name: str = ""  # as the student had it

    @property
    def path(self) -> str:
        return "/".join(self.parts)


@dataclass
class Download:
    name: str = ""
    uploads: list[Upload] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # a line on each file that could not be read
    made: list[float] = field(default_factory=list)  # the date of its latest file, and then its own


def read_zip(path: Path) -> Download:
    try:
        archive = zipfile.ZipFile(path)
    except zipfile.BadZipFile:
        raise ValueError(f"{path.name} is not a zip, or is damaged. Download it again.") from None
    members = [member for member in archive.infolist() if not member.is_dir()]
    if len(members) > MOST_FILES or sum(member.file_size for member in members) > MOST_UNPACKED:
        limit = f"{MOST_FILES:,} files and {MOST_UNPACKED // 10**6} MB"
        raise ValueError(f"{path.name} would unpack to more than the limit, which is {limit}.")

    def read(member: zipfile.ZipInfo) -> bytes:
        with zips.opened(archive, member) as file:
            return file.read(member.file_size)

    found = Download(path.name, made=[*max((m.date_time for m in members), default=()), path.stat().st_mtime])
    for member in members:
        parts = list(zips.parts_in(member)) or ["_"]
        if any(map(is_hidden, parts[:-1])) or parts[-1].startswith(("._", ".DS_Store")):
            continue
        try:
            if member.file_size > MOST_BYTES:
                raise ValueError(f"it is larger than {MOST_BYTES // 10**6} MB")
            read(member)
            found.uploads.append(named(parts, partial(read, member)))
        except Exception as error:  # zipfile has many kinds.
            found.unread.append(f"{'/'.join(parts)} ({str(error).rstrip('.')})")
    return found


def named(parts: list[str], read: Callable[[], bytes]) -> Upload:
    """A file, with what its path says about whose it is."""
    for n, part in enumerate(parts):
        if found := MOODLE.fullmatch(part) or (n == len(parts) - 1 and CANVAS.fullmatch(part)):
            late = "late" if found.groupdict().get("late") else ""
            person = Person([], *split_name(found["name"]), number=found["number"] or "", late=late)
            name = "-".join(filter(None, [found["file"], *parts[n + 1 :]]))
            return Upload(parts, read, "Moodle" if found.re is MOODLE else "Canvas", found["name"], person, name)
    return Upload(parts, read)


def require_this_assignment(assignment: Assignment, download: Download) -> None:
    notebooks = 0
    for upload in download.uploads:
        with suppress(ValueError):
            theirs = read_cells(upload.read())
            notebooks += 1
            if any(belongs(theirs, handout) for handout in assignment.handouts.values()):
                return
    if notebooks > 1:
        raise ValueError(
            f"none of the {notebooks} notebooks in {download.name} is {assignment.name}. Is it another assignment's?"
        )
