"""The three kinds of roster: a plain list, Moodle's grading worksheet and Canvas's gradebook.

Rows become one of these once. Other code asks the object what it needs, and not which kind it is.
"""

import re
from abc import ABC, abstractmethod
from collections import Counter
from typing import ClassVar, NamedTuple

from minetutor.course.files import UNSAFE_IN_FILE_NAME
from minetutor.grading.lms.people import Person, split_name
from minetutor.grading.tables import Rows, heading


class Values:
    """One row's values, by their headings."""

    def __init__(self, header: list[str], row: list[str]) -> None:
        self.by_heading = {heading(name): text.strip() for name, text in zip(header, row)}

    def get(self, *headings: str) -> str:
        """The first value that is filled in under one of these headings, or ""."""
        for name in headings:
            if self.by_heading.get(name):
                return self.by_heading[name]
        return ""

    def all_of(self, *headings: str) -> list[str]:
        """Each value that is filled in under one of these headings."""
        return [self.get(name) for name in headings if self.get(name)]

    def names(self) -> tuple[str, str]:
        """The last name and the first."""
        last = self.get("last name", "lastname", "surname")
        first = self.get("first name", "firstname")
        if last or first:
            return last, first
        return split_name(self.get("full name", "student", "name"))

    def email(self) -> str:
        return self.get("email", "email address", "e mail")


class Roster(ABC):
    """A list of the class."""

    def __init__(self, rows: Rows) -> None:
        """Read a header and the rows below it. A ValueError says what is wrong with them."""
        self.rows = rows
        self.header = self.english_header(rows[0])
        self.people: list[Person] = []
        for row in rows[1:]:
            person = self.person_in(Values(self.header, row))
            if person:
                person.row = row
                self.people.append(person)

        counts = Counter(person.number or person.ids[0].casefold() for person in self.people)
        for person_id, count in counts.items():
            if count > 1:
                raise ValueError(f"the id {person_id} is on the roster more than once.")
        if not self.people:
            raise ValueError("the roster has no students.")

    @staticmethod
    @abstractmethod
    def is_header(row: list[str]) -> bool:
        """Whether a row is the header of this kind of roster."""

    @staticmethod
    def english_header(header: list[str]) -> list[str]:
        """The header in the form in which it is read, and written in an upload."""
        return header

    @abstractmethod
    def person_in(self, values: Values) -> Person | None:
        """The person in one row, or None if the row is not a student's."""


class PlainList(Roster):
    """A roster that the instructor made, which gives each student's id."""

    @staticmethod
    def is_header(row: list[str]) -> bool:
        return "id" in map(heading, row)

    def person_in(self, values: Values) -> Person:
        student = values.get("id")
        last, first = values.names()
        email = values.email()
        if not student or student.startswith(".") or re.search(UNSAFE_IN_FILE_NAME, student):
            who = " ".join(filter(None, [first, last, email])) or "someone"
            raise ValueError(f"{who} has the id {student!r}, which cannot be the name of a folder.")
        return Person([student], last, first, email)


class Column(NamedTuple):
    """Where an assignment's marks go in an LMS's sheet, and what they are out of there."""

    position: int
    most: float
    number: str = ""  # in Canvas, if the instructor chose it


class LmsSheet(Roster):
    """A roster from an LMS, which takes the marks back in a file of the same form."""

    system: ClassVar[str]

    # What the sheet says
    covers_all_assignments: ClassVar[bool] = False  # with a column for each
    numbers_people_afresh: ClassVar[bool] = False  # in each assignment
    reports_lateness: ClassVar[bool] = False

    # Which rows of an upload the LMS passes over
    skips_changed_rows: ClassVar[bool] = False  # whose marks have changed since the sheet was made
    skips_marks_over_maximum: ClassVar[bool] = False
    may_skip_zeros: ClassVar[bool] = False

    @abstractmethod
    def mark_column(self, assignment: str, choice: str = "", chosen_before: str = "") -> Column:
        """The column for an assignment's marks. `choice` is what --column was given."""

    @abstractmethod
    def columns_to_upload(self, marks: Column) -> list[int]:
        """The positions of the columns that a file of marks has."""

    def is_locked(self, person: Person) -> bool:
        """Whether the LMS says that a person's mark cannot be changed."""
        values = dict(zip(map(heading, self.header), person.row))
        return values.get("grade can be changed") == "No"


class MoodleWorksheet(LmsSheet):
    """The grading worksheet of one assignment in Moodle."""

    system = "Moodle"
    numbers_people_afresh = True
    reports_lateness = True
    skips_changed_rows = True
    skips_marks_over_maximum = True
    may_skip_zeros = True

    UPLOADED = (
        "identifier",
        "full name",
        "email address",
        "grade",
        "maximum grade",
        "last modified (grade)",
    )
    IDENTIFIER = re.compile(r"\D*(?P<number>[0-9]+)")  # such as "Participant 17"
    LATENESS = re.compile(r"[0-9][\w ]* late\b")  # such as "2 days 3 hours late"

    @staticmethod
    def is_header(row: list[str]) -> bool:
        return {"identifier", "grade"} <= set(map(heading, row))

    def person_in(self, values: Values) -> Person:
        identifier = values.get("identifier")
        participant = self.IDENTIFIER.fullmatch(identifier)
        if not participant:
            raise ValueError(f"the identifier {identifier!r} should be like 'Participant 17'.")
        last, first = values.names()
        ids = values.all_of("username", "id number")
        if values.email():
            ids.append(values.email())
        status = values.get("status")
        lateness = self.LATENESS.search(status)
        late = lateness[0].strip() if lateness else ""
        return Person(
            ids,
            last,
            first,
            values.email(),
            system=self.system,
            number=participant["number"],
            late=late,
            status=status,
            time=values.get("last modified (submission)"),
            group=values.get("group"),
        )

    def mark_column(self, assignment: str, choice: str = "", chosen_before: str = "") -> Column:
        headings = [heading(text) for text in self.header]
        if "maximum grade" not in headings:
            raise ValueError(
                "the worksheet has no Maximum grade. "
                "In Moodle, set the assignment's grade type to Point."
            )
        if "last modified (grade)" not in headings:
            raise ValueError(
                "the worksheet has lost its column Last modified (grade). Download it again."
            )
        maximum = self.people[0].row[headings.index("maximum grade")]
        return Column(headings.index("grade"), read_maximum(maximum))

    def columns_to_upload(self, marks: Column) -> list[int]:
        return [i for i, text in enumerate(self.header) if heading(text) in self.UPLOADED]


class CanvasExport(LmsSheet):
    """The export of a course's gradebook in Canvas."""

    system = "Canvas"
    covers_all_assignments = True

    TITLE = re.compile(r"(?P<name>.*) \((?P<number>[0-9]+)\)")  # such as "counting (701)"

    @staticmethod
    def is_header(row: list[str]) -> bool:
        headings = [heading(text) for text in row]
        if "section" not in headings or headings[-1] == "section":
            return False
        return headings[0] in ("student", "lastname")

    @staticmethod
    def english_header(header: list[str]) -> list[str]:
        """Canvas may translate `ID` in an export, and knows only the English in an import."""
        if heading(header[0]) == "student":
            english = ["Student", "ID"]
        else:
            english = ["LastName", "FirstName", "ID"]
        for text in header[len(english) :]:
            english.append("Section" if heading(text) == "section" else text)
        return english

    def person_in(self, values: Values) -> Person | None:
        last, first = values.names()
        is_test_student = (first, last) == ("Test", "Student")  # which Canvas adds itself
        if is_test_student or not values.get("id"):  # The row of points possible has no id.
            return None
        ids = values.all_of("sis login id", "sis user id")
        addresses = [text for text in ids if "@" in text]
        email = addresses[0] if addresses else ""
        number = values.get("id").removesuffix(".0")
        return Person(ids, last, first, email, self.system, number, lms_user_id=number)

    def mark_column(self, assignment: str, choice: str = "", chosen_before: str = "") -> Column:
        titles = self.assignment_titles()
        wanted = heading(choice or chosen_before)
        chosen = [i for i, title in titles.items() if wanted in title.group(0, "name", "number")]
        if choice or chosen:
            fitting = chosen
        else:
            whole_word = re.compile(rf"\b{re.escape(heading(assignment))}\b")
            fitting = [i for i, title in titles.items() if whole_word.search(title["name"])]

        if len(fitting) != 1:
            options = ", ".join(self.header[i] for i in fitting or titles)
            raise ValueError(
                f"which column of the sheet is for {assignment}? Give the number in its brackets, "
                f"with --column: {options or 'it has no assignment'}."
            )
        [position] = fitting
        most = read_maximum(self.points_possible()[position])
        number = titles[position]["number"] if chosen else ""
        return Column(position, most, number)

    def assignment_titles(self) -> dict[int, re.Match[str]]:
        """The heading of each assignment's column, by its position."""
        titles = {}
        for i, text in enumerate(self.header):
            title = self.TITLE.fullmatch(heading(text))
            if title:
                titles[i] = title
        return titles

    def points_possible(self) -> list[str]:
        """The row that says what each assignment is out of. It has a name and no id."""
        id_column = self.header.index("ID")
        for row in self.rows[1:]:
            if row[0].strip() and not row[id_column].strip():
                return row
        raise ValueError("the sheet has lost its Points Possible row. Export it from Canvas again.")

    def columns_to_upload(self, marks: Column) -> list[int]:
        about_the_student = range(self.header.index("Section") + 1)
        return [*about_the_student, marks.position]


def read_maximum(text: str) -> float:
    """What a sheet says that an assignment is out of, with a decimal point or a comma."""
    if re.fullmatch(r"[0-9]+([.,][0-9]+)?", text.strip()):
        maximum = float(text.replace(",", "."))
        if maximum > 0:
            return maximum
    raise ValueError(
        f"the sheet says that the assignment is out of {text!r}, which should be a number above 0."
    )


def kind_of(header: list[str]) -> type[Roster] | None:
    """The kind of roster that starts with this row, if any does."""
    for kind in MoodleWorksheet, CanvasExport, PlainList:
        if kind.is_header(header):
            return kind
    return None


def stored_sheet(rows: Rows) -> LmsSheet:
    """The sheet whose rows the ledger has stored."""
    if MoodleWorksheet.is_header(rows[0]):
        return MoodleWorksheet(rows)
    return CanvasExport(rows)
