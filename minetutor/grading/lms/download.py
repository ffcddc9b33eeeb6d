"""Collecting the files of an LMS's zip into submitted/."""

import zipfile
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from minetutor.course.files import fingerprint, is_hidden, write_whole
from minetutor.grading.assignment import Assignment
from minetutor.grading.ledger import Collected
from minetutor.grading.lms.enrolling import enroll, safe_name
from minetutor.grading.lms.roster import Person, split_name
from minetutor.grading.review.attention import Concern
from minetutor.grading.submission import EXCHANGE_FILES, MOST_BYTES, belongs, files_in, read_cells
from minetutor.publishing.report import zips
from minetutor.publishing.report.naming import CANVAS, MOODLE

MOST_UNPACKED, MOST_FILES = 500_000_000, 20_000


@dataclass
class Upload:
    """One file in a zip."""

    parts: list[str]
    archive: zipfile.ZipFile
    member: zipfile.ZipInfo
    system: str = ""
    person: Person | None = None
    name: str = ""  # as the student had it

    @property
    def content(self) -> bytes:
        """It is read each time, so that a large class takes no more memory than a small one."""
        with zips.opened(self.archive, self.member) as file:
            return file.read(self.member.file_size)

    @property
    def path(self) -> str:
        return "/".join(self.parts)


def read_zip(path: Path) -> tuple[list[Upload], list[str]]:
    """The files of a zip, and a line on each that could not be read."""
    try:
        archive = zipfile.ZipFile(path)
    except zipfile.BadZipFile:
        raise ValueError(f"{path.name} is not a zip, or is damaged. Download it again.") from None
    uploads, unread = [], []
    members = [member for member in archive.infolist() if not member.is_dir()]
    if len(members) > MOST_FILES or sum(member.file_size for member in members) > MOST_UNPACKED:
        limit = f"{MOST_FILES:,} files and {MOST_UNPACKED // 10**6} MB"
        raise ValueError(f"{path.name} would unpack to more than the limit, which is {limit}.")
    for member in members:
        parts = list(zips.parts_in(member)) or ["_"]
        if any(map(is_hidden, parts[:-1])) or parts[-1].startswith(("._", ".DS_Store")):
            continue
        try:
            if member.file_size > MOST_BYTES:
                raise ValueError(f"it is larger than {MOST_BYTES // 10**6} MB")
            (upload := Upload(parts, archive, member)).content  # noqa: B018
            uploads.append(named(upload))
        except Exception as error:  # zipfile has many kinds.
            unread.append(f"{'/'.join(parts)} ({str(error).rstrip('.')})")
    return uploads, unread


def named(upload: Upload) -> Upload:
    """The upload, with what its path says about whose it is."""
    for n, part in enumerate(upload.parts):
        is_last = n == len(upload.parts) - 1
        if found := MOODLE.fullmatch(part) or (is_last and CANVAS.fullmatch(part)):
            upload.system = "Moodle" if found.re is MOODLE else "Canvas"
            late = "late" if found.groupdict().get("late") else ""
            upload.person = Person([], *split_name(found["name"]), number=found["number"], late=late)
            upload.name = "-".join(filter(None, [found["file"], *upload.parts[n + 1 :]]))
            break
    return upload


def require_this_assignment(assignment: Assignment, uploads: list[Upload], name: str) -> None:
    notebooks = 0
    for upload in uploads:
        with suppress(ValueError):
            theirs = read_cells(upload.content)
            notebooks += 1
            if any(belongs(theirs, handout) for handout in assignment.handouts.values()):
                return
    if notebooks > 1:
        raise ValueError(
            f"none of the {notebooks} notebooks in {name} is {assignment.name}. Is it another assignment's?"
        )


def collect(assignment: Assignment, uploads: list[Upload], collected: Collected) -> list[Concern]:
    """Put each file in its student's folder, or else in unmatched/."""
    for system in sorted({upload.system for upload in uploads} - {""}):
        people = {u.person.number: u.person for u in uploads if u.person and u.system == system}
        if not collected.sheet:  # With no roster at all, the zip is the roster.
            collected.system = system
            enroll(assignment, list(people.values()), collected, system, add=not assignment.enrolled().students)
    with assignment.gradebook() as gradebook:
        known = {student.id for student in gradebook.students} | set(assignment.students())
    theirs: dict[str, list[Upload]] = defaultdict(list)
    for upload in uploads:
        student = upload.person and collected.students.get(f"{upload.system} {upload.person.number}")
        if not student and (student := next((part for part in upload.parts[:-1] if part in known), None)):
            upload.name = upload.parts[-1]
        spare = assignment.root / "unmatched" / assignment.name / spare_name(upload)
        mark = fingerprint(upload.content)
        if student:
            theirs[student].append(upload)
            if collected.unmatched.pop(upload.path, None):
                spare.unlink(missing_ok=True)
        elif collected.unmatched.get(upload.path) != mark:  # If it has been seen, it may have been dealt with.
            write_whole(spare, upload.content)
            collected.unmatched[upload.path] = mark
    outcomes = {student: deliver(assignment, student, files, collected) for student, files in theirs.items()}
    for student, files in theirs.items():
        if files[0].system == "Canvas" and outcomes[student] != "older":
            collected.late.pop(student, None)
            if any(file.person and file.person.late for file in files):
                collected.late[student] = "late"
    replaced, older = ([student for student in outcomes if outcomes[student] == word] for word in ("replaced", "older"))
    return [
        Concern("The zip has a version that a later one replaced, so it was not used", older, "It is in replaced/."),
        Concern("The zip replaced their earlier files", replaced, "Those are in replaced/."),
    ]


def spare_name(upload: Upload) -> str:
    return f"{fingerprint(upload.path.encode(errors='replace'))[:4]}-{safe_name('-'.join(upload.parts))}"


def deliver(assignment: Assignment, student: str, uploads: list[Upload], collected: Collected) -> str:
    """Make a student's folder hold what the LMS now does. Returns "replaced", "older" or nothing."""
    folder, before = assignment.folder("submitted", student), collected.files.get(student, {})
    now: dict[str, Upload] = {}
    for upload in uploads:
        name = safe_name(upload.name)
        while name.casefold() in map(str.casefold, [*now, *EXCHANGE_FILES]):
            name = f"_{name}"
        now[name] = upload
    marks = {name: [fingerprint(upload.content), upload.parts[-1]] for name, upload in now.items()}
    is_same = {name: mark for name, (mark, _) in marks.items()} == {name: mark for name, (mark, _) in before.items()}
    shelf, outcome = assignment.root / "replaced" / assignment.name / student, ""
    new = [f"{mark[:6]}-{name}" for name, (mark, _) in marks.items() if before.get(name, [None])[0] != mark]
    if files_in(folder) and new and all((shelf / name).exists() for name in new):
        return "older"
    if not (is_same and files_in(folder)):  # If the LMS has nothing new, a repair made by hand stays.
        for name, path in files_in(folder).items():
            content = path.read_bytes() if name in before or name in now else None
            if content is not None and (name not in now or content != now[name].content):
                write_whole(shelf / f"{fingerprint(content)[:6]}-{name}", content)
                path.unlink()
                outcome = "replaced"
        for name, upload in now.items():
            write_whole(folder / name, upload.content)
    collected.files[student] = marks
    return outcome
