"""Deciding which student in the gradebook a person on a roster, or in an LMS's zip, is."""

import re
import unicodedata
from collections import Counter
from typing import Any

from minetutor.course.files import UNSAFE
from minetutor.grading.assignment import Assignment
from minetutor.grading.ledger import Collected
from minetutor.grading.lms.roster import Person

BLIND = (
    "Moodle's blind marking hides who the participants are, so everyone would be enrolled twice. No mark has changed. "
    "Give the blind assignment's worksheet once it has names, or grade that assignment in a copy of source/ of its own."
)


def safe_name(text: str) -> str:
    """Text as the name of a file or folder that is not hidden, and leads nowhere else."""
    name = re.sub(UNSAFE, "_", text.encode(errors="replace").decode()).strip(" .") or "_"
    return name if len(name) <= 60 else f"{name[:40]}~{name[-19:]}"


def letters(*names: str | None) -> str:
    """A name in a form that does not depend on its punctuation or case. "Participant 17" is none."""
    text = unicodedata.normalize("NFKC", "".join(filter(None, names))).casefold()
    return re.sub(r"^participant\d*$", "", "".join(c for c in text if unicodedata.category(c)[0] in "LMN"))


def is_anonymous(student: Any) -> bool:
    return bool(re.match(r"(?i)participant\b", student.id)) and not letters(student.first_name, student.last_name)


def signs_of(who: Any, ids: list[str], canvas_id: str | None) -> list[tuple[str, str]]:
    """What a person or a student may be known by, the surest first."""
    names = letters(who.last_name, who.first_name), letters(who.first_name, who.last_name)
    signs = [
        ("Canvas", canvas_id),
        *(("id", text) for text in ids),
        ("email", who.email),
        *(("name", n) for n in names),
    ]
    return [(kind, text.casefold()) for kind, text in signs if text]


def identify(
    assignment: Assignment, people: list[Person], numbers: dict[str, str], system: str, add: bool
) -> list[str]:
    """Each person's id in the gradebook. One who is not there gets a new id if `add`, and otherwise "".

    Moodle gives a student a new number in each assignment, so it is their address or name that carries over.
    `numbers` has those that this assignment is known to use.
    """
    with assignment.gradebook() as gradebook:
        students = {student.id: student for student in gradebook.students}
    having: dict[tuple[str, str], list[Any]] = {}
    for student in students.values():
        for sign in set(signs_of(student, [student.id], student.lms_user_id)):
            having.setdefault(sign, []).append(student)
    names, found = Counter(letters(person.last_name, person.first_name) for person in people), list[str]()
    taken = set(numbers.values())
    for person in people:
        known = numbers.get(f"{system} {person.number}", "")
        if known not in students or is_anonymous(students[known]):
            for kind, text in signs_of(person, person.ids, person.number * (system == "Canvas")):
                fits = [s for s in having.get((kind, text), []) if s.id not in taken]
                if kind == "name":  # It counts only where nothing surer says that this is someone else.
                    fits = [
                        s for s in fits if not (person.email and s.email) and not (system == "Canvas" and s.lms_user_id)
                    ]
                if len(fits) == 1 and (kind != "name" or names[letters(person.last_name, person.first_name)] == 1):
                    known = fits[0].id
                    break
        found.append(known or (new_id(person, {*students, *taken}) if add else ""))
        taken.add(found[-1])
    others = [student for student in students.values() if student.id not in taken]
    for person in (person for person, student in zip(people, found) if student and student not in students):
        is_blind = not (person.ids or letters(person.first_name, person.last_name))
        if any(is_blind or is_anonymous(other) for other in others):
            raise ValueError(BLIND)
    return found


def new_id(person: Person, taken: set[str]) -> str:
    full = f"{person.first_name} {person.last_name}".strip()
    name = safe_name([*person.ids, full if letters(full) else f"participant {person.number}"][0])
    return f"{name} ({person.number})" if name.casefold() in map(str.casefold, taken) else name


def enroll(assignment: Assignment, people: dict[str, Person], collected: Collected, system: str) -> None:
    """Note these people, by their ids, in the gradebook and in `collected`. Each has one number in an assignment."""
    with assignment.gradebook() as gradebook:
        students = {student.id: student for student in gradebook.students}
        for student, person in people.items():
            old, new = students.get(student), {"last_name": person.last_name, "first_name": person.first_name}
            # An LMS's names have been split by guesswork, so they only fill gaps.
            if system and (not letters(*new.values()) or (old and letters(old.first_name, old.last_name))):
                new = {}
            details = {"email": person.email, "lms_user_id": person.number * (system == "Canvas")}
            new |= {name: text for name, text in details.items() if not (system and getattr(old, name, None))}
            if (
                new := {name: text for name, text in new.items() if text and text != getattr(old, name, "")}
            ) or not old:
                gradebook.update_or_create_student(student, **new)
    if system:
        others = {n: s for n, s in collected.students.items() if s not in people or not n.startswith(system)}
        collected.students = others | {f"{system} {person.number}": student for student, person in people.items()}
