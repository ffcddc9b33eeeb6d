"""Whose each file in a zip is. A file that is nobody's is kept in unmatched/, to be tried again."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from minetutor.course.files import fingerprint
from minetutor.grading.assignment import Assignment
from minetutor.grading.ledger import Collected
from minetutor.grading.lms.download import Download, Upload, upload_at
from minetutor.grading.lms.people import Person, group_key, letters, safe_name
from mineview.safe_files import write_whole

PREFIX_LENGTH = 4  # of the fingerprint that keeps two names in unmatched/ apart


@dataclass
class Matcher:
    """Finds the students that files belong to."""

    assignment: Assignment
    collected: Collected
    people: dict[str, Person]  # those on the LMS's sheet, by their ids
    students: set[str]  # every id

    def by_student(self, uploads: list[Upload]) -> dict[str, list[Upload]]:
        """Each student's files. Any other is put in unmatched/."""
        found = defaultdict(list)
        for upload in uploads:
            owners = self.owners_of(upload)
            for student in owners:
                found[student].append(upload)
            if not owners:
                content = upload.read()
                # One that was put there before may have been dealt with.
                if self.collected.unmatched.get(upload.path) != fingerprint(content):
                    keep_unmatched(self.assignment, upload.parts, content, self.collected)
        return dict(found)

    def owners_of(self, upload: Upload) -> list[str]:
        """The student whose file this is, or the members of its group, or nobody."""
        if upload.person:
            members = self.members_of(upload.sender)
            if members:
                is_one_group = len({self.people[member].group for member in members}) == 1
                return members if is_one_group else []
            student = self.collected.students.get(upload.person.key)
            if student:
                return [student] if self.may_be_from(student, upload) else []

        *folders, name = upload.parts
        for folder in folders:
            if folder in self.students:
                upload.name = name
                return [folder]
        return []

    def members_of(self, group: str) -> list[str]:
        """The students in each group that has this name, as the name of a file spells it."""
        return [
            student
            for student, person in self.people.items()
            if person.group and group_key(person.group) == group_key(group)
        ]

    def may_be_from(self, student: str, upload: Upload) -> bool:
        """Whether a file that has a student's number also has their name.

        In Moodle's zip the number may be a group's, so a name on the worksheet must be there too.
        """
        if upload.system != "Moodle" or student not in self.people:
            return True
        person = self.people[student]
        sender = letters(upload.sender)
        names = [letters(word) for word in person.full_name.split()]
        is_there = [name in sender for name in names if len(name) > 1]
        if person.group:
            return bool(is_there) and all(is_there)
        if not is_there or not sender:  # There is nothing to compare.
            return True
        return any(is_there)


def unmatched_path(assignment: Assignment, parts: list[str]) -> Path:
    """Where a file with this path in a zip is kept while it is nobody's."""
    prefix = fingerprint("/".join(parts).encode(errors="replace"))[:PREFIX_LENGTH]
    name = safe_name("-".join(parts))
    return assignment.root / "unmatched" / assignment.name / f"{prefix}-{name}"


def keep_unmatched(
    assignment: Assignment, parts: list[str], content: bytes, collected: Collected
) -> None:
    """Put a file in unmatched/."""
    write_whole(unmatched_path(assignment, parts), content)
    collected.unmatched["/".join(parts)] = fingerprint(content)


def drop_unmatched(assignment: Assignment, upload: Upload, collected: Collected) -> None:
    """Take a file out of unmatched/, if it was there."""
    if collected.unmatched.pop(upload.path, None):
        unmatched_path(assignment, upload.parts).unlink(missing_ok=True)


def earlier_unmatched(
    assignment: Assignment, download: Download, collected: Collected
) -> list[Upload]:
    """The files of earlier zips that are still in unmatched/, and are not in this zip too."""
    in_zip = {upload.path for upload in download.uploads}
    uploads = []
    for path in collected.unmatched:
        parts = path.split("/")
        kept = unmatched_path(assignment, parts)
        if path not in in_zip and kept.exists():
            uploads.append(upload_at(parts, kept.read_bytes))
    return uploads
