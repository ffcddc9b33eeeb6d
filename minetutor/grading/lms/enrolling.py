"""Deciding which student in the gradebook a person on a roster, or in an LMS's zip, is."""

import re
from collections import Counter
from typing import Any

from minetutor.grading.assignment import Assignment
from minetutor.grading.ledger import Collected
from minetutor.grading.lms.roster import UNSAFE, Person


def safe_name(text: str) -> str:
    """Text as the name of a file or folder that is not hidden, and leads nowhere else."""
    name = re.sub(UNSAFE, "_", text.encode(errors="replace").decode()).strip(" .") or "_"
    return name if len(name) <= 60 else f"{name[:40]}~{name[-19:]}"


def letters(*names: str | None) -> str:
    """A name in a form that does not depend on its punctuation or case."""
    return re.sub(r"\W", "", "".join(name or "" for name in names)).casefold()


def match(person: Person, students: list[Any], system: str, by_name: bool) -> Any:
    """The one student who is this person, by the surest sign that fits only one; or None."""
    ids, name = {text.casefold() for text in person.ids}, letters(person.last_name, person.first_name)
    other_way = letters(person.first_name, person.last_name)
    signs = [
        lambda s: system == "Canvas" and s.lms_user_id == person.number,
        lambda s: s.id.casefold() in ids,
        lambda s: person.email and (s.email or "").casefold() == person.email.casefold(),
        lambda s: (
            by_name
            and not (person.email and s.email)
            and not (system == "Canvas" and s.lms_user_id)
            and {name, other_way} & {letters(s.last_name, s.first_name), letters(s.first_name, s.last_name)} - {""}
        ),
    ]
    found = ([student for student in students if sign(student)] for sign in signs)  # type: ignore[no-untyped-call]
    return next((fits[0] for fits in found if len(fits) == 1), None)


def enroll(assignment: Assignment, people: list[Person], collected: Collected, system: str, add: bool) -> list[str]:
    """Note in the gradebook, and in `collected`, who these people are. Unless `add`, only those who are known.

    Moodle gives a student a new number in each assignment, so it is their address or name that carries over.
    """
    names, ids = Counter(letters(person.last_name, person.first_name) for person in people), []
    with assignment.gradebook() as gradebook:
        students = {student.id: student for student in gradebook.students}
        for person in people:
            key = f"{system} {person.number}"
            known = collected.students.get(key) if system else person.ids[0]
            if known is None:
                taken = {student for other, student in collected.students.items() if other.startswith(system)}
                free = [student for student in students.values() if student.id not in taken]
                found = match(person, free, system, by_name=names[letters(person.last_name, person.first_name)] == 1)
                known = found.id if found else new_id(person, {*students, *taken}) if add else None
            if known is None:
                continue
            details = {name: getattr(person, name) for name in ("last_name", "first_name", "email")}
            details["lms_user_id"] = person.number if system == "Canvas" else ""
            # An LMS's names have been split by guesswork, so they only fill gaps.
            old = students.get(known) if system else None
            new = {name: text for name, text in details.items() if text and not getattr(old, name, None)}
            if old and (old.last_name or old.first_name):
                new = {name: text for name, text in new.items() if not name.endswith("_name")}
            if known not in students or any(getattr(students[known], name) != text for name, text in new.items()):
                students[known] = gradebook.update_or_create_student(known, **new)
            if system:
                collected.students[key] = known
            ids.append(known)
    return ids


def new_id(person: Person, taken: set[str]) -> str:
    name = safe_name(
        [*person.ids, f"{person.first_name} {person.last_name}".strip() or f"participant {person.number}"][0]
    )
    return f"{name} ({person.number})" if name.casefold() in map(str.casefold, taken) else name
