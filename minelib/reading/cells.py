"""From lines to rows of cells, which are run together, or parted by spaces or by a separator."""

import re
from collections.abc import Iterable
from itertools import islice

from minelib.reading import borders, limits
from minelib.reading.lines import Line, gaps_in, interrupted, is_title, require_even_spacing
from minelib.reading.symbols import CODES, EMPTY, UNKNOWN, Row, Spelling, code, row_of

# What one cell can be, as a regular expression.
ANY_CHARACTER = "."
ONE_SYMBOL = r"\S"
ONE_WORD = r"\S+"

RUN_TOGETHER = re.compile(r"\s*[-_.·*#mx\d]{2,}\s*", re.IGNORECASE)


def rows_in(lines: list[Line], spaces_are_cells: bool) -> Iterable[Row]:
    """The rows of cells in the lines of one board."""
    drawn = borders.drawn_lines(lines)
    has_bars = borders.has_bars(lines)
    if has_bars:
        lines = borders.inside_bars(lines, drawn)
    else:
        lines = [line for line in lines if line.number not in drawn]

    written_out = borders.writes_clear_cells(lines)
    if written_out:
        lines = borders.without_dashed_edges([line.stripped() for line in lines])
    separator = separator_of(lines)

    gaps_may_be_cells = not separator and not written_out
    if gaps_may_be_cells and (has_bars or spaces_are_cells) and not are_spaced_numbers(lines):
        limits.require_few(sum(len(line.text) for line in lines))
        return (split(line, ANY_CHARACTER) for line in lines)

    rows = [line for line in lines if not is_spacing(line, separator, written_out)]
    if gaps_may_be_cells:
        refuse_space_cells(lines, rows)
    refuse_words_between(rows)
    if not has_bars:
        require_even_spacing(rows, drawn)
    if separator:
        return split_at(separator, rows, written_out)
    return split_at_spaces(rows)


# Choosing how to split


def separator_of(lines: list[Line]) -> str:
    """The character between fields, or "" if there are only spaces."""
    for separator in ";,|":
        if any(separator in line.text for line in lines):
            return separator
    fields = set()
    for line in lines:
        if "\t" in line.text:
            fields.update(line.text.split("\t"))
    if fields and all(code(field.strip(' "')) != UNKNOWN for field in fields):
        return "\t"
    return ""  # Any tabs only indent the rows.


def are_spaced_numbers(lines: list[Line]) -> bool:
    """Whether these are like "1 9 1". If a space were a zero, no mine could be beside one."""
    for line in lines:
        words = set(line.text.split())
        if not words or any(code(word) == UNKNOWN for word in words):
            return False
    return any(re.search(r"[\dTt]", line.text) for line in lines)


def is_spacing(line: Line, separator: str, written_out: bool) -> bool:
    """Whether a line has no cells. Unless clear cells are written out, ",," is a row of them."""
    if written_out:
        return not line.text.strip(f'" {separator}')
    if separator:
        return not line.text.strip(" ")
    return not line.text.strip()


# What cannot be read safely


def refuse_space_cells(lines: list[Line], rows: list[Line]) -> None:
    """Mines with uneven gaps are a board whose clear cells are spaces. Bare text can lose those."""
    if not rows or any(re.search(r"[^\s*#xXmM]", row.text) for row in rows):
        return
    indent = rows[0].stripped().offset
    width = len(rows[0].text)
    uneven = []
    for row in rows:
        if re.search(r"\S  +\S|\* $", row.text) or row.stripped().offset != indent:
            uneven.append(row)
    uneven += [line for line in lines if not line.text.strip() and len(line.text) == width]
    uneven += [below for _, below in gaps_in(rows)]
    if uneven:
        first = min(uneven, key=lambda line: line.number)
        raise ValueError(
            f"The gaps at {first.place()} may be clear cells, but editors trim spaces. "
            "Write . for a clear cell, or draw a border, or give the rows as a list of strings."
        )


def refuse_words_between(rows: list[Line]) -> None:
    for row in rows[1:-1]:
        if is_title(row.text):
            raise interrupted(f"words at {row.place()}")


# Splitting


def split_at(separator: str, lines: list[Line], written_out: bool) -> Iterable[Row]:
    """The rows of a sheet, in which a field may be empty."""
    one_field = rf"(?:^|(?<=[{separator}]))[^{separator}]*"
    rows = (split(line, one_field) for line in lines)
    if written_out:
        return without_margins(list(rows))
    return rows


def split_at_spaces(lines: list[Line]) -> Iterable[Row]:
    """The rows of lines that all have spaces between their cells, or that all have none."""
    spaced = [line for line in lines if len(line.text.split(maxsplit=1)) > 1]
    if spaced:
        run_together = [line for line in lines if RUN_TOGETHER.fullmatch(line.text)]
        if run_together:
            odd_ones = min(spaced, run_together, key=len)
            raise ValueError(
                f"The line at {odd_ones[0].place()} is not like the other rows: "
                "only some have spaces between cells."
            )
    is_one_column = all(line.text.strip().lower() in CODES for line in lines)
    pattern = ONE_WORD if spaced or is_one_column else ONE_SYMBOL
    return (split(line, pattern) for line in lines)


def split(line: Line, pattern: str) -> Row:
    """The row whose cells are the matches of a pattern."""

    def spelling(column: int) -> Spelling:
        matches = re.finditer(pattern, line.text, re.DOTALL)
        match = next(islice(matches, column, None))
        field = match[0]
        indent = len(field) - len(field.lstrip()) if field.strip() else 0
        return Spelling(unquoted(field), line.place(match.start() + indent))

    fields = re.findall(pattern, line.text, re.DOTALL)
    return row_of([unquoted(field) for field in fields], spelling)


def unquoted(field: str) -> str:
    if len(field) <= 1:
        return field
    return field.strip().strip("\"'").strip()


def without_margins(rows: list[Row]) -> list[Row]:
    """A sheet that writes its clear cells out may have empty columns around it, but no holes."""
    if not rows:
        return []
    left = min(len(row.codes) - len(row.codes.lstrip(EMPTY)) for row in rows)
    right = max(len(row.codes.rstrip(EMPTY)) for row in rows)
    for row in rows:
        if EMPTY in row.codes[left:right]:
            hole = row.spelling(row.codes.index(EMPTY, left))
            raise ValueError(
                f"The cell at {hole.place} is empty, though other clear cells are written out."
            )
    return [columns_of(row, left, right) for row in rows]


def columns_of(row: Row, left: int, right: int) -> Row:
    return Row(row.codes[left:right], lambda column: row.spelling(left + column))
