"""Reading a roster from its file, however that was saved or pasted."""

from pathlib import Path

from minelib.reading.lines import FENCE
from minetutor.grading.lms.people import Person
from minetutor.grading.lms.sheets import PlainList, Roster, kind_of
from minetutor.grading.tables import Rows, Table, find_table
from minetutor.publishing.quiz.candidates import PLAIN_LIST, Candidate

MOST_QUOTED = 40  # characters of a row


def read_roster(path: Path) -> Roster:
    """The roster in a file. A ValueError says whatever is wrong with it."""
    table = find_table(path, lambda row: kind_of(row) is not None)
    if not table:
        raise ValueError(
            f"{path.name} is not a roster. It needs a column called id (with last_name, "
            "first_name and email if you like), or to be Moodle's grading worksheet or Canvas's "
            "gradebook, downloaded in English."
        )
    try:
        rows = tidy_rows(table)
        kind = kind_of(rows[0]) or PlainList
        return kind(rows)
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from None


def candidates_in(path: Path) -> list[Candidate]:
    """The students who are to sit a quiz, in the roster's order."""
    candidates = [candidate_for(person) for person in read_roster(path).people]
    if len({candidate.label for candidate in candidates}) < len(candidates):
        raise ValueError(f"{path.name}: two of its students have the same id or email address.")
    return candidates


def candidate_for(person: Person) -> Candidate:
    ids = list(person.ids)
    if person.email and person.email not in ids:
        ids.append(person.email)
    if person.lms_user_id:
        ids.append(person.key)
    return Candidate(
        student=person.ids[0] if person.ids else person.number,
        name=person.full_name,
        ids=tuple(ids),
        source=person.system or PLAIN_LIST,
    )


def tidy_rows(table: Table) -> Rows:
    """The header and the rows that say something, all of one width.

    A row that may not be a person is refused, so that it is never enrolled.
    """
    header = table.header
    width = max(number for number, text in enumerate(header, 1) if text.strip())
    rows = {number: row for number, row in table.rows.items() if row != header and has_words(row)}
    fences = [number for number, row in table.rows.items() if FENCE.fullmatch("".join(row))]
    expects_details = kind_of(header) is PlainList and any(map(has_details, rows.values()))

    for number, row in rows.items():
        if fences and number >= fences[0]:
            raise ValueError(
                f"Row {number} is outside the fence that ends the roster. Delete it, or move it up."
            )
        if any(text.strip() for text in row[width:]):
            raise ValueError(
                f"Row {number} has more values than there are columns. Is a comma not in quotes?"
            )
        if expects_details:
            refuse_a_note(number, row)
    return [with_width(row, width) for row in [header, *rows.values()]]


def has_words(row: list[str]) -> bool:
    return any(letter.isalnum() for letter in "".join(row))


def has_details(row: list[str]) -> bool:
    """Whether a row has more than an id."""
    return len([text for text in row if text]) > 1


def refuse_a_note(number: int, row: list[str]) -> None:
    """Refuse a row with one value, if that has a space in it or no empty columns after it."""
    first, *others = [text.strip() for text in row if text.strip()]
    if not others and (len(row) == 1 or " " in first):
        raise ValueError(
            f"Row {number} holds only {first[:MOST_QUOTED]!r}, and looks like a note. "
            "Delete it or, if it is a student, fill in their other columns."
        )


def with_width(row: list[str], width: int) -> list[str]:
    """A row that is cut or padded to this many values."""
    padding = [""] * (width - len(row))
    return row[:width] + padding
