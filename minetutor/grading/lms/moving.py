"""Moving work from one id to another, when both turn out to mean one student."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from minetutor.grading.assignment import Assignment
from minetutor.grading.nbgrader_utils import remove_folder


def move_work(assignments: list[Assignment], old: str, new: str) -> bool:
    """Move a student's files and marks for these assignments, and say whether that was done.

    If both ids have work for one assignment, nothing moves. The old id goes once it has no work.
    """
    with assignments[0].gradebook() as gradebook:
        submitted = {student: gradebook.submitted_by(student) for student in (old, new)}

        def has_work(student: str, assignment: Assignment) -> bool:
            has_marks = assignment.name in submitted[student]
            return has_marks or assignment.folder("submitted", student).exists()

        if any(has_work(old, each) and has_work(new, each) for each in assignments):
            return False

        moved = submitted[old] & {assignment.name for assignment in assignments}
        gradebook.move_submissions(moved, old, new)
        for assignment in assignments:
            move_files(assignment, old, new)
            move_collected(assignment, old, new)
        is_emptied = moved == submitted[old]
        if is_emptied:
            gradebook.remove_student(old)

    enrolled = assignments[0].enrolled()
    students = set(enrolled.students)
    if is_emptied and old in students:
        students.remove(old)
        students.add(new)
    enrolled.students = sorted(students)
    enrolled.save()
    return True


def move_files(assignment: Assignment, old: str, new: str) -> None:
    """Move a student's entry and folders. Their feedback is deleted, and will be written again."""
    move_if_there(assignment.graded(old).path, assignment.graded(new).path)
    for step in "submitted", "autograded":
        move_if_there(assignment.folder(step, old), assignment.folder(step, new))
    remove_folder(assignment.folder("feedback", old))
    for step in "feedback", "submitted", "autograded":
        with suppress(OSError):  # It still has another assignment, or was never there.
            assignment.folder(step, old).parent.rmdir()


def move_if_there(source: Path, target: Path) -> None:
    if source.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        source.replace(target)


def move_collected(assignment: Assignment, old: str, new: str) -> None:
    """Put what has come from the LMS under a student's new id."""
    collected = assignment.collected()
    if not collected.path.exists():
        return
    for key, student in collected.students.items():
        if student == old:
            collected.students[key] = new
    tables: list[dict[str, Any]] = [
        collected.files,
        collected.late,
        collected.groups,
        collected.times,
    ]
    for table in tables:
        if old in table:
            table[new] = table.pop(old)
    collected.save()
