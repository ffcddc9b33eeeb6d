"""Reading a class list: a plain one, Moodle's grading worksheet, or the export of Canvas's gradebook."""

import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from minelib.reading.lines import FENCE
from minetutor.course.files import UNSAFE
from minetutor.grading.tables import Rows, find_table, heading


@dataclass
class Person:
    ids: list[str]  # what they may be known by here. If they are new, the first is their id.
    last_name: str = ""
    first_name: str = ""
    email: str = ""
    number: str = ""  # in the LMS
    late: str = ""
    status: str = ""  # These three are from Moodle.
    time: str = ""
    group: str = ""
    row: list[str] = field(default_factory=list)


def in_english(header: list[str]) -> list[str]:
    """Canvas may translate `ID` in an export, and knows only the English in an import."""
    names = list(map(heading, header))
    if "section" not in names or names[0] not in ("student", "lastname") or names[-1] == "section":
        return header
    top = ["Student", "ID"] if names[0] == "student" else ["LastName", "FirstName", "ID"]
    return [*top, *("Section" if heading(text) == "section" else text for text in header[len(top) :])]


def system_of(header: list[str]) -> str | None:
    """ "Moodle", "Canvas", "" for a plain list, or None if this is not the first row of a roster."""
    names = set(map(heading, header))
    if {"identifier", "grade"} <= names:
        return "Moodle"
    return "Canvas" if in_english(header) is not header else "" if "id" in names else None


def read_rows(path: Path) -> Rows:
    """The rows of a roster from its header on. Whatever is wrong with them is found here."""
    if not (found := find_table(path, lambda row: system_of(row) is not None)):
        raise ValueError(
            f"{path.name} is not a roster. It needs a column called id (with last_name, first_name and email if you "
            "like), or to be Moodle's grading worksheet or Canvas's gradebook, downloaded in English."
        )
    try:
        people_in(rows := table(*found))
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from None
    return rows


def table(rows: Rows, top: int) -> Rows:
    """The header, and the rows that say something. One that may not be a person is refused, and never enrolled."""
    header, width = rows[top], max(n for n, text in enumerate(rows[top], 1) if text.strip())
    below = dict(enumerate(rows[top + 1 :], top + 2))
    end = next((number for number, row in below.items() if FENCE.fullmatch("".join(row))), len(rows) + 1)
    kept = {number: row for number, row in below.items() if row != header and any(map(str.isalnum, "".join(row)))}
    expects_details = not system_of(header) and any(sum(map(bool, row)) > 1 for row in kept.values())
    for number, row in kept.items():
        first, *others = (text.strip() for text in row if text.strip())
        if number >= end:
            raise ValueError(f"Row {number} is outside the fence that ends the roster. Delete it, or move it up.")
        if any(text.strip() for text in row[width:]):
            raise ValueError(f"Row {number} has more values than there are columns. Is a comma not in quotes?")
        if expects_details and not others and (len(row) == 1 or " " in first):
            raise ValueError(
                f"Row {number} holds only {first[:40]!r}, and looks like a note. "
                "Delete it or, if it is a student, fill in their other columns."
            )
    return [(row + [""] * width)[:width] for row in [header, *kept.values()]]


def split_name(full: str) -> tuple[str, str]:
    """Last name and first, from "Li, Ada" or "Ada Li"."""
    if "," in full:
        last, _, first = full.partition(",")
    else:
        first, _, last = full.rpartition(" ")
    return last.strip(), first.strip()


def person(system: str, values: dict[str, str]) -> Person | None:
    def value(*names: str) -> str:
        return next((values[name] for name in names if values.get(name)), "")

    last, first = value("last name", "lastname", "surname"), value("first name", "firstname")
    if not (last or first):
        last, first = split_name(value("full name", "student", "name"))
    email = value("email", "email address", "e mail")
    if system == "Moodle":
        number = re.fullmatch(r"\D*([0-9]+)", value("identifier"))
        if not number:
            raise ValueError(f"the identifier {value('identifier')!r} should be like 'Participant 17'.")
        late = re.search(r"[0-9][\w ]* late\b", value("status"))
        ids = [value("username"), value("id number"), email]
        details = late[0].strip() if late else "", value("status"), value("last modified (submission)"), value("group")
        return Person([*filter(None, ids)], last, first, email, number[1], *details)
    if system == "Canvas":
        if not value("id") or (last, first) == ("Student", "Test"):  # the points possible, or Canvas's own student
            return None
        ids = [*filter(None, [value("sis login id"), value("sis user id")])]
        email = next((text for text in ids if "@" in text), "")
        return Person(ids, last, first, email, value("id").removesuffix(".0"))
    if not value("id") or value("id").startswith(".") or re.search(UNSAFE, value("id")):
        who = " ".join(filter(None, [first, last, email])) or "someone"
        raise ValueError(f"{who} has the id {value('id')!r}, which cannot be the name of a folder.")
    return Person([value("id")], last, first, email)


def people_in(rows: Rows) -> list[Person]:
    header, *others = rows
    system, people = system_of(header) or "", []
    for row in others:
        if found := person(system, {heading(name): text.strip() for name, text in zip(in_english(header), row)}):
            found.row = row
            people.append(found)
    counts = Counter(found.number or found.ids[0].casefold() for found in people)
    if twice := [key for key, count in counts.items() if count > 1]:
        raise ValueError(f"the id {twice[0]} is on the roster more than once.")
    if not people:
        raise ValueError("the roster has no students.")
    return people


def names_in(path: Path) -> dict[str, str]:
    """Each student's name by their id, in the roster's order."""
    people = people_in(read_rows(path))
    names = {[*each.ids, each.number][0]: f"{each.first_name} {each.last_name}".strip() for each in people}
    if len({name.casefold() for name in names}) < len(people):
        raise ValueError(f"{path.name}: two of its students have the same id or email address.")
    return names
