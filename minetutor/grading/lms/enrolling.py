"""Deciding which student in the gradebook a person on a roster, or in an LMS's zip, is."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

from minetutor.grading.assignment import Assignment
from minetutor.grading.gradebook import Student
from minetutor.grading.ledger import Collected
from minetutor.grading.lms.people import Person, letters, safe_name

BLIND = (
    "Moodle's blind marking hides who the participants are, so everyone would be enrolled twice. "
    "No mark has changed. Give the blind assignment's worksheet once it has names, "
    "or grade that assignment in a copy of source/ of its own."
)


class Clue(NamedTuple):
    """Something that a person or a student may be known by."""

    kind: Literal["number", "id", "email", "name"]
    text: str


def clues_to(who: Person | Student, ids: list[str]) -> list[Clue]:
    """What someone with these ids may be known by, the surest first."""
    clues = [Clue("number", who.lms_user_id or "")]
    clues += [Clue("id", text) for text in ids]
    clues.append(Clue("email", who.email or ""))
    clues.append(Clue("name", letters(who.last_name, who.first_name)))
    clues.append(Clue("name", letters(who.first_name, who.last_name)))
    return [Clue(clue.kind, clue.text.casefold()) for clue in clues if clue.text]


def has_name(who: Person | Student) -> bool:
    return bool(letters(who.first_name, who.last_name))


def is_anonymous(student: Student) -> bool:
    """Whether a student was enrolled from a blind assignment, and has not been named since."""
    return bool(re.match(r"(?i)participant\b", student.id)) and not has_name(student)


class Directory:
    """The students in the gradebook, to look up a list of people in."""

    def __init__(self, students: Iterable[Student], people: list[Person]) -> None:
        self.by_clue: dict[Clue, list[Student]] = defaultdict(list)
        for student in students:
            for clue in set(clues_to(student, [student.id])):
                self.by_clue[clue].append(student)
        self.name_counts = Counter(letters(each.last_name, each.first_name) for each in people)

    def find(self, person: Person, taken: set[str]) -> str:
        """The id of the one student, not yet taken, whom a clue to this person fits, or ""."""
        has_namesake = self.name_counts[letters(person.last_name, person.first_name)] > 1
        for clue in clues_to(person, person.ids):
            fitting = [student for student in self.by_clue[clue] if student.id not in taken]
            if clue.kind == "name":
                if has_namesake:
                    break
                fitting = [student for student in fitting if not is_someone_else(student, person)]
            if len(fitting) == 1:
                return fitting[0].id
        return ""


def is_someone_else(student: Student, person: Person) -> bool:
    """Whether both have a surer clue than their name, which would have matched by now."""
    both_have_emails = person.email and student.email
    both_have_numbers = person.lms_user_id and student.lms_user_id
    return bool(both_have_emails or both_have_numbers)


def identify(
    assignment: Assignment, people: list[Person], known: dict[str, str], may_add: bool
) -> list[str]:
    """Each person's id in the gradebook. One who is not there gets a new id if `may_add`, or "".

    Moodle gives a student a new number in each assignment, so it is their address or name that
    carries over. `known` has the id for each key that this assignment is known to use.
    """
    with assignment.gradebook() as gradebook:
        students = gradebook.students()
    directory = Directory(students.values(), people)
    taken = set(known.values())
    ids = []
    for person in people:
        student = known.get(person.key, "")
        if student not in students or is_anonymous(students[student]):
            student = directory.find(person, taken) or student
        if not student and may_add:
            student = new_id(person, {*students, *taken})
        ids.append(student)
        taken.add(student)

    newcomers = [each for each, student in zip(people, ids) if student and student not in students]
    unclaimed = [student for student in students.values() if student.id not in taken]
    refuse_blind_twins(newcomers, unclaimed)
    return ids


def refuse_blind_twins(newcomers: list[Person], unclaimed: list[Student]) -> None:
    """Refuse to enroll people who may be these students, with the names hidden on one side."""
    if not newcomers or not unclaimed:
        return
    has_blind_newcomer = any(not person.ids and not has_name(person) for person in newcomers)
    if has_blind_newcomer or any(map(is_anonymous, unclaimed)):
        raise ValueError(BLIND)


def new_id(person: Person, taken: set[str]) -> str:
    """An id for a new student, which can be the name of a folder and is nobody else's."""
    if person.ids:
        wanted = person.ids[0]
    elif letters(person.full_name):
        wanted = person.full_name
    else:
        wanted = f"participant {person.number}"
    name = safe_name(wanted)
    if name.casefold() in map(str.casefold, taken):
        return f"{name} ({person.number})"
    return name


def enroll(assignment: Assignment, people: dict[str, Person], collected: Collected) -> None:
    """Note these people, by their ids, in the gradebook and in `collected`."""
    with assignment.gradebook() as gradebook:
        students = gradebook.students()
        for student, person in people.items():
            details = changed_details(person, students.get(student, Student(student)))
            if details or student not in students:
                gradebook.save_student(student, details)

    # Each student has one number in an assignment, so any earlier one goes.
    from_lms = {student: person for student, person in people.items() if person.system}
    keys = {}
    for key, student in collected.students.items():
        if student not in from_lms or not key.startswith(from_lms[student].system):
            keys[key] = student
    for student, person in from_lms.items():
        keys[person.key] = student
    collected.students = keys


def changed_details(person: Person, student: Student) -> dict[str, str]:
    """The fields of a student that this person changes.

    A plain roster corrects the gradebook. An LMS only fills gaps, since its names have been split
    by guesswork.
    """
    only_fills_gaps = bool(person.system)
    details = {}
    has_better_name = letters(person.last_name, person.first_name) and not has_name(student)
    if has_better_name or not only_fills_gaps:
        details["last_name"] = person.last_name
        details["first_name"] = person.first_name
    if not (only_fills_gaps and student.email):
        details["email"] = person.email
    if not (only_fills_gaps and student.lms_user_id):
        details["lms_user_id"] = person.lms_user_id
    return {name: text for name, text in details.items() if text and text != getattr(student, name)}
