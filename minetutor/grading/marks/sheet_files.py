"""Reading the sheets on which markers have marked the essays."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from minetutor.grading.fingerprints import digest
from minetutor.grading.tables import find_table, heading

HEADER = ["essay", "out of", "mark", "comment"]
FORMULA_ERROR = re.compile(r"#[A-ZА-Я/0¿¡]+[?!]|#N/A|Err:[0-9]+")  # such as #NAME?, in any language
WITHDRAWALS = "withdraw", "withdrawn"
MOST_QUOTED = 20  # characters of a mark


class Row(NamedTuple):
    """What a marker typed for one essay."""

    number: int
    code: str
    mark: str
    comment: str

    @property
    def points(self) -> float | None:
        """The mark as a number, or None if it is withdrawn. A ValueError if it is neither."""
        if self.mark.casefold() in WITHDRAWALS:
            return None
        return float(self.mark.replace(",", "."))

    def fault(self, most: float) -> str:
        """Why the row cannot be taken for an essay with these points, or "" if it can."""
        if FORMULA_ERROR.fullmatch(self.comment):
            return "the spreadsheet took the comment for a formula"
        if self.mark and not self.is_in_range(most):
            return f"{self.mark[:MOST_QUOTED]} is not from 0 to {most:g}, or the word withdraw"
        return ""

    def is_in_range(self, most: float) -> bool:
        """Whether the mark is a withdrawal, or a number from 0 to this."""
        try:
            return 0 <= (self.points or 0) <= most
        except ValueError:
            return False


@dataclass
class Sheet:
    """One marker's file."""

    path: Path
    rows: list[Row] = field(default_factory=list)  # those with a mark or a comment
    unmarked: list[str] = field(default_factory=list)  # the code of each row with no mark
    unread: list[str] = field(default_factory=list)  # the other columns that have something in them

    @property
    def is_filled_in(self) -> bool:
        return bool(self.rows or self.unread)

    @property
    def fingerprint(self) -> str:
        """A fingerprint of what is filled in, whatever the file's name and however it was saved."""
        return digest(sorted((row.code, plain_mark(row), row.comment) for row in self.rows))


def plain_mark(row: Row) -> str:
    """A row's mark in a form in which 2,50 and 2.5 are the same."""
    try:
        return str(row.points)
    except ValueError:
        return row.mark


def column_name(text: str) -> str:
    """A heading as HEADER spells it. "Marks" and "Comments" will do."""
    name = heading(text)
    return name.removesuffix("s") if name in ("marks", "comments") else name


def is_header(row: list[str]) -> bool:
    return {"essay", "mark"} <= set(map(column_name, row))


def value_of(text: str) -> str:
    """What a cell of the sheet says. A dash is no more than an empty cell."""
    if not text.strip(" \t\r\n-–—."):
        return ""
    return text.strip().replace("\r\n", "\n")


def read_sheet(path: Path) -> Sheet:
    """The sheet in a file. One with no columns for essays and marks is refused."""
    table = find_table(path, is_header)
    if not table:
        raise ValueError(
            f"{path.name} is not a sheet of marks. "
            "It needs the columns essay and mark, as in review/."
        )
    names = [column_name(text) for text in table.header]
    columns = {names.index(name): name for name in HEADER if name in names}

    sheet = Sheet(path)
    for number, texts in table.rows.items():
        if any(text.strip() for text in texts[len(names) :]):
            raise ValueError(
                f"{path.name}: Row {number} has more values than there are columns. "
                "Is a comma unquoted?"
            )
        row = read_row(number, texts, columns)
        if column_name(row.mark) == "mark":
            continue  # The header is repeated, where two sheets were pasted together.
        if row.mark or row.comment:
            sheet.rows.append(row)
        if not row.mark:
            sheet.unmarked.append(row.code)
        for i, text in enumerate(texts):
            if i not in columns and value_of(text):
                sheet.unread.append(table.header[i] or "one with no heading")
    return sheet


def read_row(number: int, texts: list[str], columns: dict[int, str]) -> Row:
    """One row, given the name of the column at each position that is read."""
    values = dict.fromkeys(HEADER, "")
    for i, text in enumerate(texts):
        if i in columns:
            values[columns[i]] = value_of(text)
    return Row(number, values["essay"].lower(), values["mark"], values["comment"])
