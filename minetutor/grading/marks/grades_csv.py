"""grades.csv: a row for each student, and a column for each task."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from minetutor.course.files import csv_bytes, spreadsheet_safe
from minetutor.grading.assignment import Assignment
from minetutor.grading.cells import task_of
from minetutor.grading.gradebook import Gradebook, Mark, Student
from minetutor.grading.marks.standing import Standing, by_task, standings_in
from mineview.safe_files import write_whole

Row = dict[str, str | float | None]  # by heading

RESERVED_HEADINGS = "status", "late penalty", "total", "other files", "late"


def write(
    course: Any,
    path: Path,
    only_students: Collection[str] = (),
    only_assignments: Collection[str] = (),
) -> int:
    """Write the file for these students and assignments, or for all. Returns how many students."""
    with Gradebook(course) as gradebook:
        enrolled = gradebook.students()
        blanks = {name: gradebook.blank_marks(name) for name in gradebook.assignment_names()}
    names = [name for name in blanks if not only_assignments or name in only_assignments]
    assignments = [Assignment(course, name) for name in names]

    students = set(only_students) or everyone(enrolled, assignments)
    rows = {
        student: about_student(enrolled.get(student, Student(student)))
        for student in sorted(students)
    }
    for assignment in assignments:
        add_marks(rows, assignment, blanks[assignment.name])
    for assignment in assignments:  # These come last, so that the other columns keep their places.
        add_lateness(rows, assignment)
    write_rows(path, list(rows.values()))
    return len(rows)


def everyone(enrolled: Collection[str], assignments: list[Assignment]) -> set[str]:
    """Those who are enrolled, or have a folder of work for one of these assignments."""
    students = set(enrolled)
    for assignment in assignments:
        students.update(assignment.students())
    return students


def about_student(student: Student) -> Row:
    """The first columns of a student's row."""
    return {
        "student": student.id,
        "last name": student.last_name,
        "first name": student.first_name,
        "email": student.email,
    }


def add_marks(rows: dict[str, Row], assignment: Assignment, blank_marks: list[Mark]) -> None:
    """Add an assignment's columns to each student's row."""
    standings = standings_in(assignment)
    tasks = sorted({task_of(mark.cell) for mark in blank_marks})
    usual_files = {f"{mark.notebook}.ipynb" for mark in blank_marks}
    for student, row in rows.items():
        standing = standings.get(student) or Standing("not handed in", assignment.graded(student))
        for heading, value in columns_for(standing, tasks, usual_files).items():
            row[f"{assignment.name}: {heading}"] = value


def add_lateness(rows: dict[str, Row], assignment: Assignment) -> None:
    """Add a column for what the LMS says of lateness, if anyone was late."""
    late = assignment.collected().late
    if late:
        for student, row in rows.items():
            row[f"{assignment.name}: late"] = late.get(student)


def columns_for(standing: Standing, tasks: list[str], usual_files: set[str]) -> Row:
    """One student's columns for one assignment."""
    row: Row = {
        "status": standing.status,
        **dict.fromkeys(map(heading_for, tasks)),
        "late penalty": None,
        "total": None,
        "other files": other_files(standing, usual_files),
    }
    if standing.has_marks:
        for task, score in by_task(standing.marks).items():
            row[heading_for(task)] = score.points
        row["late penalty"] = standing.penalty
        row["total"] = standing.total
    return row


def heading_for(task: str) -> str:
    """A task's heading, which must not be that of another column."""
    return f"{task} (task)" if task in RESERVED_HEADINGS else task


def other_files(standing: Standing, usual_files: set[str]) -> str:
    """The files that were not graded and, where that is not obvious, those that were."""
    graded = standing.entry.chosen if standing.has_marks else []
    if not graded:
        return ", ".join(name for name in standing.files if name not in usual_files)

    others = [name for name in standing.files if name not in graded]
    has_other_notebook = any(".ipynb" in name for name in others)
    if usual_files.issuperset(graded) and not has_other_notebook:
        return ", ".join(others)
    text = f"graded {', '.join(graded)}"
    if others:
        text += f"; not {', '.join(others)}"
    return text


def write_rows(path: Path, rows: list[Row]) -> None:
    """Write rows that all have the same headings, with no text that a spreadsheet would run."""
    header = list(rows[0]) if rows else ["student"]
    table = [[spreadsheet_safe(heading) for heading in header]]
    for row in rows:
        table.append([spreadsheet_safe(value) for value in row.values()])
    write_whole(path, csv_bytes(table))
