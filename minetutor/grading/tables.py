"""Finding the table in a CSV file, however it was saved or pasted."""

import csv
import io
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from minelib.reading.files import read_text

MOST_BYTES = 10_000_000
MOST_TITLE_ROWS = 10
DELIMITERS = ",;\t|"

Rows = list[list[str]]


class Table(NamedTuple):
    """A header, and the rows below it."""

    header: list[str]
    rows: dict[int, list[str]]  # by the number that a spreadsheet shows beside each


def heading(text: str) -> str:
    """A column's heading in lower case, with one space between its words."""
    return re.sub(r"[\s_-]+", " ", text).strip().casefold()


def find_table(path: Path, is_header: Callable[[list[str]], bool]) -> Table | None:
    """The table in a file, or None if no row near the top is its header."""
    try:
        text = read_text(path, MOST_BYTES)
        for delimiter in DELIMITERS:
            file = io.StringIO(text, newline="")
            rows = list(csv.reader(file, delimiter=delimiter, skipinitialspace=True))
            for number, row in enumerate(rows[:MOST_TITLE_ROWS], 1):
                if is_header(row):
                    below = dict(enumerate(rows[number:], number + 1))
                    return Table(row, below)
    except (ValueError, csv.Error) as error:
        raise ValueError(f"{path.name}: {error}") from None
    return None
