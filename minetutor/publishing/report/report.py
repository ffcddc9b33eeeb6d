"""`minelib report`: a page and a sheet for the instructor, and a page to project."""

import csv
import json
from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import jinja2

from minetutor.course.files import csv_bytes, printable, spreadsheet_safe
from minetutor.publishing.report.anonymous import anonymized
from minetutor.publishing.report.collecting import collect
from minetutor.publishing.report.summary import Student, commonest_mistakes, splits, stuck_students
from minetutor.student.history import State, parts_for
from minetutor.student.outline import Outline, Part, kit_outline, name_in
from minetutor.student.record import Entry, with_current_keys
from mineview.pictures.picture import prose
from mineview.safe_files import write_whole

IN_A_NOTEBOOK = "notebook:"  # begins the key of an exercise or a question that no module declares
SIGNS: dict[State, str] = {
    "passed": "✓",
    "passed after the lines": "L",
    "passed after the solution": "S",
    "passed by a shortcut": "~",
    "stuck": "!",
    "not started": "·",
}


def write(path: Path, output: Path, outline: Outline | None) -> None:
    """Report on the records at a path. With no outline, the course is the one that they name."""
    records, skipped = collect(path)
    if outline is None:
        outline = commonest_course(records.values())
    students = students_in(records, outline)
    entries = [entry for student in students for entry in student.entries]
    parts = parts_with_exercises(outline, entries)
    keys = [key for part in parts for key in part.exercises]
    stuck = stuck_students(students)
    mistakes = commonest_mistakes(students, keys, as_shown=lambda attempt: attempt)
    all_splits = splits(students, outline.questions)

    for_instructor = {
        "made": datetime.now(UTC).isoformat(),
        "title": outline.title,
        "students": students,
        "course": parts,
        "totals": state_counts(students, keys),
        "mistakes": mistakes,
        "splits": all_splits,
        "stuck": stuck,
        "skipped": skipped,
        "signs": SIGNS,
    }
    public_keys = instructors_keys(students, outline)
    public_entries = [entry for entry in entries if entry.exercise in public_keys]
    for_class = for_instructor | {
        "course": parts_with_exercises(outline, public_entries),
        "mistakes": commonest_mistakes(students, public_keys, as_shown=anonymized),
        "splits": [split for split in all_splits if split.key in public_keys],
    }
    write_page(output / "report.html", for_instructor)
    write_page(output / "projector.html", for_class)
    write_whole(output / "report.csv", sheet(students, keys))

    for file in skipped:
        print(printable(f"{file.name}: {file.reason}"))
    print(f"Students: {len(students):,}, of whom {len(stuck):,} stuck.")
    print(
        f"Wrote {output / 'report.html'} and report.csv for you, "
        "and projector.html to show to the class."
    )


def commonest_course(records: Iterable[list[Entry]]) -> Outline:
    """The course that most students began last, or else the kit's.

    A record is a student's file, so no one record decides.
    """
    votes: Counter[str] = Counter()
    for entries in records:
        courses = [entry.course for entry in entries if entry.course]
        if courses:
            votes[json.dumps(courses[-1])] += 1
    for course, _count in votes.most_common():
        outline = Outline.from_data(json.loads(course))
        if outline:
            return outline
    return kit_outline()


def students_in(records: dict[str, list[Entry]], outline: Outline) -> list[Student]:
    """Each student, with only their entries for this course, under the keys that it now has."""
    students = []
    for name, entries in records.items():
        in_course = [entry for entry in entries if belongs_to(outline, entry)]
        students.append(Student(name, in_course))
    # This changes the entries in place. One call for the whole class looks each key up only once.
    with_current_keys(outline, [entry for student in students for entry in student.entries])
    return students


def belongs_to(outline: Outline, entry: Entry) -> bool:
    """Whether an entry is about this course.

    One is not if a notebook outside the course declares its exercise, as an assignment does for a
    visible check.
    """
    if entry.event == "answer" or not entry.exercise.startswith(IN_A_NOTEBOOK):
        return True
    return any(name_in(entry.exercise) in part.declared for part in outline.parts)


def parts_with_exercises(outline: Outline, entries: list[Entry]) -> list[Part]:
    return [part for part in parts_for(outline, entries) if part.exercises]


def state_counts(students: list[Student], keys: list[str]) -> dict[str, Counter[State]]:
    """For each exercise, how many students are in each state."""
    return {key: Counter(student.state(key) for student in students) for key in keys}


def instructors_keys(students: list[Student], outline: Outline) -> set[str]:
    """The keys of the exercises and questions that no student has made up, and so may be shown.

    One that is outside the outline is taken for an instructor's if it has reached several students.
    """
    students_reached: Counter[str] = Counter()
    for student in students:
        students_reached.update({entry.exercise for entry in student.entries})
    keys = {*outline.exercises, *outline.questions}
    for key, count in students_reached.items():
        if count > 1 and not key.startswith(IN_A_NOTEBOOK):
            keys.add(key)
    return keys


def minute(time: str) -> str:
    """An ISO time to the minute, with a space after its date."""
    return time[: len("YYYY-MM-DDTHH:MM")].replace("T", " ")


TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True
)
TEMPLATES.filters.update(name=name_in, minute=minute, prose=prose)


def write_page(path: Path, values: dict[str, Any]) -> None:
    """Write a page from the template that is named for it."""
    page = TEMPLATES.get_template(f"{path.name}.jinja").render(values)
    write_whole(path, page.encode(errors="replace"))


def sheet(students: list[Student], keys: list[str]) -> bytes:
    """A CSV file with a row for each student, and their state in each of these exercises."""
    headings = ["student", "passed", "stuck on", "last active (UTC)", *keys]
    rows = [[spreadsheet_safe(heading) for heading in headings]]
    for student in students:
        states = [student.state(key) for key in keys]
        row = [student.name, student.passed, student.stuck_on, minute(student.last_active), *states]
        rows.append([spreadsheet_safe(value) for value in row])
    return csv_bytes(rows, quoting=csv.QUOTE_NONNUMERIC)
