"""Taking in a roster and a zip. Whatever could refuse them comes before any change."""

from collections import defaultdict

from minetutor.grading.assignment import Assignment
from minetutor.grading.ledger import Collected
from minetutor.grading.lms.collecting import collect
from minetutor.grading.lms.download import Download, require_this_assignment
from minetutor.grading.lms.enrolling import enroll, identify
from minetutor.grading.lms.matching import keep_unmatched
from minetutor.grading.lms.moving import move_work
from minetutor.grading.lms.people import Person, group_key, letters, number_in
from minetutor.grading.lms.sheets import LmsSheet, Roster
from minetutor.grading.review.attention import Concern
from minetutor.grading.submission import files_in


def take_in(
    assignment: Assignment, roster: Roster | None, download: Download, column: str
) -> list[Concern]:
    """Enroll the people on a roster, and put the files of a zip in their folders."""
    collected = assignment.collected()
    require_this_assignment(assignment, download)
    new_sheet = roster if isinstance(roster, LmsSheet) else None
    sheet = new_sheet or collected.lms_sheet
    if sheet:
        if new_sheet or column:
            column = sheet.mark_column(assignment.name, column, collected.column).number
        if sheet.numbers_people_afresh and (new_sheet or download.uploads):
            require_same_numbers(assignment, sheet.people, download, collected)
    elif column:
        raise ValueError("--column chooses a column of Canvas's sheet, so give that with --roster.")

    if new_sheet:
        collected = take_sheet(assignment, new_sheet, collected)
    elif roster:
        collected = take_plain_list(assignment, roster, collected)
    collected.column = column or collected.column
    try:
        return collect(assignment, download, collected, has_new_sheet=new_sheet is not None)
    finally:
        collected.save()


# Whether a worksheet and some work are from one assignment


def require_same_numbers(
    assignment: Assignment, people: list[Person], download: Download, collected: Collected
) -> None:
    """Refuse a worksheet that numbers most people otherwise than their work does.

    Moodle numbers the participants afresh in each assignment, and takes marks by number alone.
    """
    if not download.uploads:
        senders = earlier_senders(assignment, collected)
    elif any(person.group for person in people):
        return  # The numbers in the zip are the groups'.
    else:
        in_zip = [upload.person for upload in download.uploads if upload.person]
        senders = {each.number: letters(each.first_name, each.last_name) for each in in_zip}

    clashing = clashing_numbers(senders, people)
    listed = {person.number for person in people}
    agreeing = listed.intersection(senders) - clashing
    if len(clashing) > len(agreeing):
        raise ValueError(
            "the worksheet and the work are from different assignments in Moodle, "
            "since they number the students differently. No mark has changed. "
            f"Download both for {assignment.name}, and give them together."
        )


def earlier_senders(assignment: Assignment, collected: Collected) -> dict[str, str]:
    """By number, the name of each student whose work came in an earlier zip."""
    with assignment.gradebook() as gradebook:
        students = gradebook.students().values()
    names = {each.id: letters(each.first_name, each.last_name) for each in students}
    senders = {}
    for key, student in collected.students.items():
        if student in collected.files:
            senders[number_in(key)] = names.get(student, "")
    return senders


def clashing_numbers(senders: dict[str, str], people: list[Person]) -> set[str]:
    """The numbers of the senders whom the worksheet has under another number, or should have."""
    numbers_by_name = defaultdict(set)
    for person in people:
        numbers_by_name[letters(person.first_name, person.last_name)].add(person.number)
    listed = {person.number for person in people}
    is_blind = "" in numbers_by_name

    clashing = set()
    for number, name in senders.items():
        if name and name in numbers_by_name:
            expected = numbers_by_name[name]
        elif name and not is_blind:
            continue  # They have joined since the worksheet was made.
        else:
            expected = listed
        if number not in expected:
            clashing.add(number)
    return clashing


# Enrolling. Moving work rewrites the ledger, so each `take_` returns the page as it then is.


def take_plain_list(assignment: Assignment, roster: Roster, collected: Collected) -> Collected:
    """Enroll each person under the id that the roster gives."""
    people = {person.ids[0]: person for person in roster.people}
    enroll_class(assignment, people, collected)
    return collected


def take_sheet(assignment: Assignment, sheet: LmsSheet, collected: Collected) -> Collected:
    """Find or enroll each person on an LMS's sheet, and remember the sheet."""
    people = sheet.people
    groups = groups_taken_for_students(people, collected)
    known = ids_that_still_hold(people, collected, groups)
    ids = identify(assignment, people, known, may_add=True)

    for group, key in groups.items():
        members = [student for student, person in zip(ids, people) if is_in(group, person)]
        dissolve_group(assignment, group, number_in(key), members[0])
    for i, person in enumerate(people):
        earlier_id = known.get(person.key, ids[i])
        if earlier_id == ids[i]:
            continue
        # A blind participant now has a name.
        if not move_work(assignment.all_in_course(), earlier_id, ids[i]):
            ids[i] = earlier_id

    collected = assignment.collected()
    enroll_class(assignment, dict(zip(ids, people)), collected)
    collected.replace_sheet(sheet)
    if sheet.reports_lateness:
        collected.late = {student: each.late for student, each in zip(ids, people) if each.late}
    return collected


def enroll_class(assignment: Assignment, people: dict[str, Person], collected: Collected) -> None:
    """Enroll these people, by their ids, and note that they have been on a roster."""
    enroll(assignment, people, collected)
    enrolled = assignment.enrolled()
    enrolled.students = sorted({*enrolled.students, *people})
    enrolled.save()


def is_in(group: str, person: Person) -> bool:
    """Whether a person is in this group, as the name of a file spells it."""
    return bool(person.group) and group_key(person.group) == group_key(group)


def groups_taken_for_students(people: list[Person], collected: Collected) -> dict[str, str]:
    """The key of each group that was enrolled as a student, from a zip with no worksheet."""
    group_keys = {group_key(person.group) for person in people if person.group}
    groups = {}
    for key, student in collected.students.items():
        if student in collected.files and group_key(student) in group_keys:
            groups[student] = key
    return groups


def ids_that_still_hold(
    people: list[Person], collected: Collected, groups: dict[str, str]
) -> dict[str, str]:
    """By key, the ids that these people already have in this assignment."""
    listed = {person.key: person for person in people}
    listed_before = collected.people_on_sheet()
    known = {}
    for key, student in collected.students.items():
        if key not in listed or student in groups:
            continue
        # The earlier worksheet may have been another assignment's.
        was_another = student in listed_before and differ(listed_before[student], listed[key])
        if student in collected.files or not was_another:
            known[key] = student
    return known


def differ(old: Person, new: Person) -> bool:
    """Whether two rows with one number are surely two people."""
    return bool(old.email) and old.email != new.email and old.first_name != new.first_name


def dissolve_group(assignment: Assignment, group: str, number: str, first_member: str) -> None:
    """Give a group's marks to one member, and leave its files to be matched to all of them."""
    collected = assignment.collected()
    for name, path in files_in(assignment.folder("submitted", group)).items():
        parts = [f"{group}_{number}_assignsubmission_file", name]
        keep_unmatched(assignment, parts, path.read_bytes(), collected)
    collected.save()
    move_work([assignment], group, first_member)
