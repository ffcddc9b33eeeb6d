"""Reading an LMS's zip."""

import re
import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from minetutor.course import zips
from minetutor.course.files import is_hidden
from minetutor.grading.assignment import Assignment
from minetutor.grading.lms.people import Person, split_name
from minetutor.grading.submission import MOST_BYTES, MOST_MEGABYTES, is_attempt_at, read_cells
from minetutor.publishing.report.naming import CANVAS, MOODLE

MOST_UNPACKED_MEGABYTES = 500
MOST_FILES = 20_000


@dataclass
class Upload:
    """One file in a zip."""

    parts: list[str]  # of its path
    # It is read each time, so that a large class takes no more memory than a small one.
    read: Callable[[], bytes]
    system: str = ""
    sender: str = ""  # the name of a student or a group
    person: Person | None = None
    name: str = ""  # as the student had it

    @property
    def path(self) -> str:
        return "/".join(self.parts)


@dataclass
class Download:
    """A zip of students' work."""

    name: str = ""
    uploads: list[Upload] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # a line on each file that could not be read
    made: list[float] = field(default_factory=list)  # the date of its latest file, and then its own


def read_zip(path: Path) -> Download:
    """The files in a zip, with whose each is. A zip that is damaged or too large is refused."""
    try:
        archive = zipfile.ZipFile(path)
    except zipfile.BadZipFile:
        raise ValueError(f"{path.name} is not a zip, or is damaged. Download it again.") from None
    members = [member for member in archive.infolist() if not member.is_dir()]
    unpacked_size = sum(member.file_size for member in members)
    if len(members) > MOST_FILES or unpacked_size > MOST_UNPACKED_MEGABYTES * 10**6:
        limit = f"{MOST_FILES:,} files and {MOST_UNPACKED_MEGABYTES} MB"
        raise ValueError(f"{path.name} would unpack to more than the limit, which is {limit}.")

    latest_date = max((member.date_time for member in members), default=())
    download = Download(path.name, made=[*latest_date, path.stat().st_mtime])
    for member in members:
        parts = list(zips.parts_in(member)) or ["_"]
        if is_clutter(parts):
            continue
        read = partial(read_member, archive, member)
        try:
            read()
            download.uploads.append(upload_at(parts, read))
        except Exception as error:  # zipfile has many kinds.
            reason = str(error).rstrip(".")
            download.unread.append(f"{'/'.join(parts)} ({reason})")
    return download


def is_clutter(parts: list[str]) -> bool:
    """Whether a path is in a hidden folder, or is one of the files that macOS adds."""
    *folders, name = parts
    return any(map(is_hidden, folders)) or name.startswith(("._", ".DS_Store"))


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """The contents of one file in a zip. One that is too large is refused."""
    if member.file_size > MOST_BYTES:
        raise ValueError(f"it is larger than {MOST_MEGABYTES} MB")
    with zips.opened(archive, member) as file:
        return file.read(member.file_size)


def upload_at(parts: list[str], read: Callable[[], bytes]) -> Upload:
    """A file, with what its path says about whose it is."""
    for i, part in enumerate(parts):
        from_moodle = MOODLE.fullmatch(part)
        if from_moodle:
            person = sender_in(from_moodle, "Moodle")
            name = "-".join(filter(None, [from_moodle["file"], *parts[i + 1 :]]))
            return Upload(parts, read, person.system, from_moodle["name"], person, name)

    from_canvas = CANVAS.fullmatch(parts[-1])
    if from_canvas:
        person = sender_in(from_canvas, "Canvas")
        person.lms_user_id = person.number
        person.late = "late" if from_canvas["late"] else ""
        return Upload(parts, read, person.system, from_canvas["name"], person, from_canvas["file"])
    return Upload(parts, read)


def sender_in(file_name: re.Match[str], system: str) -> Person:
    """The person whose name and number are in the name of a file or folder."""
    last, first = split_name(file_name["name"])
    return Person([], last, first, system=system, number=file_name["number"] or "")


def require_this_assignment(assignment: Assignment, download: Download) -> None:
    """Refuse a zip that has several notebooks, and no attempt at this assignment."""
    notebooks = 0
    for upload in download.uploads:
        with suppress(ValueError):
            saved = read_cells(upload.read())
            notebooks += 1
            if any(is_attempt_at(handout, saved) for handout in assignment.handouts.values()):
                return
    if notebooks > 1:
        raise ValueError(
            f"none of the {notebooks} notebooks in {download.name} is {assignment.name}. "
            "Is it another assignment's?"
        )
