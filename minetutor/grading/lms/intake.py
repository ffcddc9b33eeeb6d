"""Taking in a roster and a zip. Whatever could refuse them comes before any change."""

from collections import defaultdict

from minetutor.course.files import fingerprint, write_whole
from minetutor.grading.assignment import Assignment
from minetutor.grading.ledger import Collected
from minetutor.grading.lms import collecting, upload
from minetutor.grading.lms.collecting import group_key
from minetutor.grading.lms.download import Download, require_this_assignment
from minetutor.grading.lms.enrolling import enroll, identify, letters
from minetutor.grading.lms.moving import move_work
from minetutor.grading.lms.roster import Person, people_in, system_of
from minetutor.grading.review.attention import Concern
from minetutor.grading.submission import files_in
from minetutor.grading.tables import Rows


def take_in(assignment: Assignment, rows: Rows, download: Download, column: str) -> list[Concern]:
    collected, system = assignment.collected(), (system_of(rows[0]) or "") if rows else ""
    require_this_assignment(assignment, download)
    if sheet := rows if system else collected.sheet:
        if system or column:
            column = upload.grade_column(sheet, assignment.name, column, collected.column).number
        if system_of(sheet[0]) == "Moodle" and (system or download.uploads):
            require_same_numbers(assignment, people_in(sheet), download, collected)
    elif column:
        raise ValueError("--column chooses a column of Canvas's sheet, so give that with --roster.")
    if rows:
        collected = take_roster(assignment, rows, system)
    collected.column = column or collected.column
    try:
        return collecting.collect(assignment, download, collected, has_new_sheet=bool(system))
    finally:
        collected.save()


def require_same_numbers(
    assignment: Assignment, people: list[Person], download: Download, collected: Collected
) -> None:
    """Moodle numbers the participants afresh in each assignment, and takes marks by those numbers alone."""
    senders = {u.person.number: letters(u.person.first_name, u.person.last_name) for u in download.uploads if u.person}
    if not download.uploads:
        with assignment.gradebook() as gradebook:
            names = {s.id: letters(s.first_name, s.last_name) for s in gradebook.students}
        senders = {n.split()[1]: names.get(s, "") for n, s in collected.students.items() if s in collected.files}
    elif any(person.group for person in people):
        return  # The numbers in the zip are the groups'.
    numbers = defaultdict(set)
    for person in people:
        numbers[letters(person.first_name, person.last_name)].add(person.number)
    listed = set[str]().union(*numbers.values())
    clashes = set()
    for number, name in senders.items():
        is_new = name and name not in numbers and "" not in numbers  # They have joined since the worksheet was made.
        if not is_new and number not in (numbers[name] if name and name in numbers else listed):
            clashes.add(number)
    if len(clashes) > len(listed & senders.keys() - clashes):
        raise ValueError(
            "the worksheet and the work are from different assignments in Moodle, since they number the students "
            f"differently. No mark has changed. Download both for {assignment.name}, and give them together."
        )


def take_roster(assignment: Assignment, rows: Rows, system: str) -> Collected:
    people, collected = people_in(rows), assignment.collected()
    groups = {group_key(person.group): n for n, person in reversed(list(enumerate(people))) if person.group}
    # With no worksheet, a zip's groups were taken for students.
    stand_ins = {
        s: number for number, s in collected.students.items() if s in collected.files and group_key(s) in groups
    }
    listed, before = {f"{system} {person.number}": person for person in people}, collecting.on_the_sheet(collected)
    numbers = {number: s for number, s in collected.students.items() if number in listed and s not in stand_ins}
    for number, student in list(numbers.items()):  # The earlier worksheet may have been another assignment's.
        old, new = before.get(student), listed[number]
        if (
            old
            and old.email
            and old.email != new.email
            and old.first_name != new.first_name
            and student not in collected.files
        ):
            del numbers[number]
    ids = identify(assignment, people, numbers, system, add=True) if system else [person.ids[0] for person in people]
    for group, number in stand_ins.items():
        for name, path in files_in(assignment.folder("submitted", group)).items():
            parts = [f"{group}_{number.split()[1]}_assignsubmission_file", name]
            write_whole(collecting.spare_path(assignment, parts), path.read_bytes())
            collected.unmatched["/".join(parts)] = fingerprint(path.read_bytes())
        collected.save()
        move_work([assignment], group, ids[groups[group_key(group)]])
        collected = assignment.collected()
    for n, person in enumerate(people):
        if (was := numbers.get(f"{system} {person.number}", ids[n])) != ids[n]:  # A blind participant now has a name.
            ids[n] = ids[n] if move_work(assignment.all_in_course(), was, ids[n]) else was
    collected, enrolled = assignment.collected(), assignment.enrolled()
    enroll(assignment, dict(zip(ids, people)), collected, system)
    enrolled.students = sorted({*enrolled.students, *ids})
    enrolled.save()
    if system:
        collected.system, collected.sheet = system, rows
    if system == "Moodle":
        collected.late = {student: person.late for student, person in zip(ids, people) if person.late}
    return collected
