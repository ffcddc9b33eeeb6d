"""Making submitted/ hold what the LMS does, and noting whose files may not be what it holds."""

import re
from typing import Literal

from minetutor.course.files import fingerprint
from minetutor.grading.assignment import Assignment
from minetutor.grading.ledger import Collected, Delivered, Group, Withheld
from minetutor.grading.lms.download import Download, Upload
from minetutor.grading.lms.enrolling import enroll, identify
from minetutor.grading.lms.matching import Matcher, drop_unmatched, earlier_unmatched
from minetutor.grading.lms.people import Person, safe_name
from minetutor.grading.review.attention import Concern
from minetutor.grading.submission import EXCHANGE_FILES, files_in
from mineview.safe_files import write_whole

# What became of a student's files: they were delivered, or also replaced some, or were too old.
Outcome = Literal["delivered", "replaced", "older"]

NOT_HANDED_IN = re.compile(r"(?i)draft|no submission|new submission|reopened")  # Moodle's Status
PREFIX_LENGTH = 6  # of the fingerprint that keeps two names in replaced/ apart


def collect(
    assignment: Assignment, download: Download, collected: Collected, has_new_sheet: bool
) -> list[Concern]:
    """Put each file in its student's folder. The unmatched ones of earlier zips get another try."""
    earlier = earlier_unmatched(assignment, download, collected)
    if collected.lms_sheet is None:
        enroll_senders(assignment, download.uploads + earlier, collected)
    with assignment.gradebook() as gradebook:
        students = {*gradebook.students(), *assignment.students()}
    people = collected.people_on_sheet()
    matcher = Matcher(assignment, collected, people, students)
    from_earlier = matcher.by_student(earlier)
    from_zip = matcher.by_student(download.uploads)

    outcomes = deliver_all(assignment, download, from_earlier, from_zip, collected)
    missing = note_missing(download, set(from_zip), collected)
    if has_new_sheet:
        note_new_sheet(people, collected)
    note_withheld(people, collected)

    older = [student for student, outcome in outcomes.items() if outcome == "older"]
    replaced = [student for student, outcome in outcomes.items() if outcome == "replaced"]
    still_counted = [student for student in missing if student not in collected.withheld]
    return [
        Concern("Left in the zip", download.unread),
        Concern(
            "A later zip had other files of theirs, so these were not used",
            older,
            "They are in replaced/.",
        ),
        Concern("The zip replaced their earlier files", replaced, "Those are in replaced/."),
        Concern("Not in the zip, so their earlier files count", still_counted),
    ]


def enroll_senders(assignment: Assignment, uploads: list[Upload], collected: Collected) -> None:
    """With no sheet, find who the files' senders are. With no roster at all, enroll them."""
    senders = [upload.person for upload in uploads if upload.person]
    for system in sorted({person.system for person in senders}):
        by_number = {each.number: each for each in senders if each.system == system and each.number}
        people = list(by_number.values())
        has_no_roster = not assignment.enrolled().students
        ids = identify(assignment, people, collected.students, may_add=has_no_roster)
        identified = {student: person for student, person in zip(ids, people) if student}
        enroll(assignment, identified, collected)
        collected.system = system


# Delivering


def deliver_all(
    assignment: Assignment,
    download: Download,
    from_earlier: dict[str, list[Upload]],
    from_zip: dict[str, list[Upload]],
    collected: Collected,
) -> dict[str, Outcome]:
    """Deliver the files that earlier zips left unmatched, and then those of this zip."""
    people = collected.people_on_sheet()
    outcomes: dict[str, Outcome] = {}
    for batch in from_earlier, from_zip:
        is_old = batch is from_earlier or is_old_zip(download, collected)
        for student, uploads in batch.items():
            outcomes[student] = deliver(assignment, student, uploads, collected, is_old)
            if outcomes[student] == "older":
                continue
            note_delivery(student, uploads, people.get(student), collected)
            # A zip that was given before says nothing of newer work.
            if download.made > collected.newest:
                collected.times.pop(student, None)

    for uploads in [*from_earlier.values(), *from_zip.values()]:
        for upload in uploads:
            drop_unmatched(assignment, upload, collected)
    return outcomes


def is_old_zip(download: Download, collected: Collected) -> bool:
    """Whether a later zip than this one has been given."""
    return download.made < collected.newest


def deliver(
    assignment: Assignment, student: str, uploads: list[Upload], collected: Collected, is_old: bool
) -> Outcome:
    """Make a student's folder hold these files, unless they are older than what it has."""
    by_name = with_safe_names(uploads)
    fingerprints = {name: fingerprint(upload.read()) for name, upload in by_name.items()}
    before = collected.fingerprints_of(student)
    has_files = bool(files_in(assignment.folder("submitted", student)))

    outcome: Outcome
    if has_files and fingerprints == before:
        outcome = "delivered"  # The LMS has nothing new, so a repair made by hand stays.
    elif has_files and before and is_old:
        for name, upload in by_name.items():
            keep_replaced(assignment, student, name, upload.read())
        return "older"
    else:
        outcome = replace_files(assignment, student, by_name, set(before))
    collected.files[student] = {
        name: Delivered(fingerprints[name], upload.parts[-1]) for name, upload in by_name.items()
    }
    return outcome


def with_safe_names(uploads: list[Upload]) -> dict[str, Upload]:
    """Each file under a name that no other has in any case, and that the exchange does not use."""
    by_name: dict[str, Upload] = {}
    for upload in uploads:
        taken = {name.casefold() for name in [*by_name, *EXCHANGE_FILES]}
        name = safe_name(upload.name)
        while name.casefold() in taken:
            name = f"_{name}"
        by_name[name] = upload
    return by_name


def replace_files(
    assignment: Assignment, student: str, new: dict[str, Upload], old_names: set[str]
) -> Outcome:
    """Write new files in place of those from earlier zips. Any that the instructor added stay."""
    folder = assignment.folder("submitted", student)
    outcome: Outcome = "delivered"
    for name, path in files_in(folder).items():
        if name not in old_names and name not in new:
            continue
        content = path.read_bytes()
        if name not in new or content != new[name].read():
            keep_replaced(assignment, student, name, content)
            path.unlink()
            outcome = "replaced"
    for name, upload in new.items():
        write_whole(folder / name, upload.read())
    return outcome


def keep_replaced(assignment: Assignment, student: str, name: str, content: bytes) -> None:
    """Put a file that no longer counts in replaced/."""
    prefix = fingerprint(content)[:PREFIX_LENGTH]
    folder = assignment.root / "replaced" / assignment.name / student
    write_whole(folder / f"{prefix}-{name}", content)


# What the ledger notes


def note_delivery(
    student: str, uploads: list[Upload], person: Person | None, collected: Collected
) -> None:
    """Note which group a student's files came from, and whether their names say they were late."""
    first = uploads[0]
    collected.groups.pop(student, None)
    if person and person.group and first.person:
        collected.groups[student] = Group(person.group, first.sender, first.person.number)
    if first.system == "Canvas":
        collected.late.pop(student, None)
        if any(upload.person and upload.person.late for upload in uploads):
            collected.late[student] = "late"


def note_missing(download: Download, in_zip: set[str], collected: Collected) -> list[str]:
    """If this is the latest zip, note its date, and return those whom only an earlier one had."""
    if not download.uploads or is_old_zip(download, collected):
        return []
    collected.newest = download.made
    is_from_lms = any(upload.system for upload in download.uploads)
    if not is_from_lms:
        return []
    people = collected.people_on_sheet()
    expected = [student for student in collected.files if student in people or not people]
    collected.missing = [student for student in expected if student not in in_zip]
    return collected.missing


def note_new_sheet(people: dict[str, Person], collected: Collected) -> None:
    """Note what a new sheet says of each student's work."""
    # It vouches for those who are not in a zip of only some students' work.
    vouched_for = {student for student, person in people.items() if person.status}
    collected.missing = [student for student in collected.missing if student not in vouched_for]

    with_files = [student for student in people if student in collected.files]
    times = {student: people[student].time for student in with_files}
    collected.times = times | collected.times


def note_withheld(people: dict[str, Person], collected: Collected) -> None:
    """Note each student for whom the LMS may hold other work."""
    collected.withheld = {}
    for student in collected.files:
        doubt = doubt_about(student, people.get(student), collected)
        if doubt:
            collected.withheld[student] = doubt


def doubt_about(student: str, person: Person | None, collected: Collected) -> Withheld | None:
    """Why the files that came from the LMS may not be what a student has handed in."""
    if person and NOT_HANDED_IN.match(person.status):
        return Withheld("not handed in", f"the worksheet says: {person.status}")
    if student in collected.missing:
        return Withheld("held", "the latest zip does not have their work")
    if person and collected.times.get(student, person.time) != person.time:
        return Withheld("held", "they changed their work between the zip and the worksheet")
    if person and person.group != collected.group_of(student):
        return Withheld("held", "their files came before their group was known")
    return None
