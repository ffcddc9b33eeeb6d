"""Splitting the lines of a board into cells, with or without a border."""

import re
from collections.abc import Iterable
from functools import partial
from itertools import islice, pairwise
from typing import NamedTuple

from minelib.reading.symbols import CODES, Row, code, require_few

BARS = "|│║┃"
OPENER = r"""(?:```|~~~|(?:\w+\s*=\s*)?(?:"{3}|'{3}))"""
FENCE = re.compile(rf"\s*{OPENER}(?:\\|[a-zA-Z]*[a-ln-wyz][a-zA-Z0-9]*)?\s*")  # with the name of a language, perhaps
RULE = re.compile(
    r"\s*(?:={3,}|\+[-=][-=+ ]*\+"  # === and +---+
    r"|[\u2500\u2501\u2504-\u2550\u2552-\u257f][ \u2500-\u257f]*+"  # box drawing
    r"|\|(?: *:?-{3,}:? *\|){2,})\s*"  # the line under a Markdown table's first row
)
CLEAR_SYMBOL = re.compile(r"[_.·0]|-(?!1)|false", re.IGNORECASE)


class Line(NamedTuple):
    text: str
    number: int  # Rows that follow one another have numbers that do.
    offset: int = 0  # how many characters come before `text` on its line
    printed_on: int = 0  # the line to report, where several rows share one

    def place(self, index: int = 0) -> str:
        return f"line {self.printed_on or self.number}, column {self.offset + index + 1}"

    def part(self, start: int, end: int | None = None) -> "Line":
        return self._replace(text=self.text[start:end], offset=self.offset + start)

    def stripped(self) -> "Line":
        return self.part(len(self.text) - len(self.text.lstrip()), len(self.text.rstrip()))


def numbered(text: str) -> list[Line]:
    """The lines of a text, leaving out the empty ones; a gap in the numbers shows where they were."""
    found, number, end = [], 1, 0
    for match in re.finditer("[^\n]+", text):
        number, end = number + text.count("\n", end, match.start()), match.start()
        found.append(Line(match[0], number))
        require_few(len(found) / 1.001)
    return found


def is_title(text: str) -> bool:
    """Whether a line is words. A row with a slip in it is not, since dropping that would lose a row."""
    if len(text) > 500:
        return False
    tokens = re.findall(r"""[^\s,;|"']+""", text)
    words = [word for word in re.findall(r"[^\W\d_]{3,}", text.lower()) if code(word) == "!"]
    pieces = tokens if len(tokens) > 1 else text.strip()
    cells = sum(code(piece) not in "! " and piece != "·" for piece in pieces)  # Titles have middle dots too.
    return any(len(set(word) - set("mx")) > 1 for word in words) and 2 * cells <= len(pieces)


def rows_in(lines: list[Line], spaces_are_cells: bool) -> Iterable[Row]:
    bordered = any(line.text.lstrip().startswith(tuple(BARS)) for line in lines)
    drawn = {line.number for line in lines if FENCE.fullmatch(line.text) or RULE.fullmatch(line.text)}
    lines = inside_border(lines, drawn) if bordered else [line for line in lines if line.number not in drawn]
    written_out = any(CLEAR_SYMBOL.search(line.text) for line in lines)  # If so, no gap is a clear cell.
    if written_out:
        lines = without_dashed_edges([line.stripped() for line in lines])
    separator = separator_of(lines)
    if not (separator or written_out) and (bordered or spaces_are_cells) and not are_spaced_numbers(lines):
        require_few(sum(len(line.text) for line in lines))
        return (split(line, ".") for line in lines)
    padding = f'" {separator}' if written_out else " " if separator else None
    rows = [line for line in lines if line.text.strip(padding)]
    if not (separator or written_out):
        require_no_space_cells(lines, rows)
    if title := next((row for row in rows[1:-1] if is_title(row.text)), None):
        raise interrupted(f"words at {title.place()}")
    if not bordered:
        require_even_spacing(rows, drawn)
    if separator:
        fields = (split(line, rf"(?:^|(?<=[{separator}]))[^{separator}]*") for line in rows)
        return without_margins(list(fields)) if written_out else fields
    spaced = [line for line in rows if len(line.text.split(maxsplit=1)) > 1]
    if spaced and (joined := [line for line in rows if re.fullmatch(r"\s*[-_.·*#mx\d]{2,}\s*", line.text, re.I)]):
        odd = min(spaced, joined, key=len)[0]
        raise ValueError(f"The line at {odd.place()} is not like the other rows: only some have spaces between cells.")
    one_column = all(line.text.strip().lower() in CODES for line in rows)
    return (split(line, r"\S+" if spaced or one_column else r"\S") for line in rows)


def without_dashed_edges(lines: list[Line]) -> list[Line]:
    """Where clear cells are _ or ., a line of dashes above or below the board is only drawn there."""
    filled = [line for line in lines if line.text]
    if not any(re.search("[_.·]", line.text) for line in filled):
        return lines
    edges = [line for line in (filled[0], filled[-1]) if re.fullmatch("-{3,}", line.text)]
    return [line for line in lines if line not in edges]


def inside_border(lines: list[Line], drawn: set[int]) -> list[Line]:
    """What lies between the bars. A line with no bars must be a drawn edge."""
    inside: list[Line] = []
    for line in map(Line.stripped, lines):
        if not line.text or line.number in drawn or set(line.text) == {"-"}:
            continue
        if len(line.text) < 2 or line.text[0] not in BARS or line.text[-1] not in BARS:
            raise ValueError(f"The border is broken at {line.place()}.")
        inside.append(line.part(1, -1)._replace(text=re.sub(f"[{BARS}]", "|", line.text[1:-1])))
    if not any(line.text.lstrip().startswith("|") and line.number in drawn for line in lines):
        require_even_spacing(inside, {line.number for line in lines if line.text.strip()})
    elif inside and not inside[0].text.strip("| ") and not any(CLEAR_SYMBOL.search(x.text) for x in inside):  # Markdown
        raise ValueError(
            f"The empty row at {inside[0].place()} may be clear cells, or the table's header. Write _ in clear cells."
        )
    if 0 < len(gaps_in(inside)) == len(inside) - 1 and all(len(line.text.strip()) < 2 for line in inside):
        return [line._replace(text=line.text.strip() or " ") for line in inside]  # one column, padded
    return inside


def separator_of(lines: list[Line]) -> str:
    """The character between fields, or nothing if there are only spaces."""
    for separator in ";,|":
        if any(separator in line.text for line in lines):
            return separator
    tabbed = [line.text for line in lines if "\t" in line.text]
    is_table = all(code(field.strip(' "')) != "!" for text in tabbed for field in set(text.split("\t")))
    return "\t" if tabbed and is_table else ""


def are_spaced_numbers(lines: list[Line]) -> bool:
    """Whether these are like "1 9 1". If a space were a zero, no mine could be beside one."""
    words = [set(line.text.split()) for line in lines]
    return (
        all(words)
        and all(code(w) != "!" for row in words for w in row)
        and any(re.search(r"[\dTt]", x.text) for x in lines)
    )


def require_no_space_cells(lines: list[Line], rows: list[Line]) -> None:
    """Mines with uneven gaps are a board whose clear cells are spaces, which bare text cannot hold safely."""
    if not rows or any(re.search(r"[^\s*#xXmM]", row.text) for row in rows):
        return
    first, blank = rows[0], [line for line in lines if not line.text.strip()]
    uneven = [
        row for row in rows if re.search(r"\S  +\S|\* $", row.text) or row.stripped().offset != first.stripped().offset
    ]
    uneven += [line for line in blank if len(line.text) == len(first.text)]
    uneven += [after for _, after in gaps_in(rows)]
    if uneven:
        raise ValueError(
            f"The gaps at {min(uneven, key=lambda line: line.number).place()} may be clear cells, but editors trim "
            "spaces. Write . for a clear cell, or draw a border, or give the rows as a list of strings."
        )


def gaps_in(rows: list[Line]) -> list[tuple[Line, Line]]:
    """The pairs of rows that have other lines between them."""
    return [(before, after) for before, after in pairwise(rows) if after.number - before.number > 1]


def require_even_spacing(rows: list[Line], drawn: set[int]) -> None:
    """Whatever stands between the rows must stand between all of them, as grid lines or as spacing."""
    if 0 < len(gaps := gaps_in(rows)) < len(rows) - 1:
        before, after = gaps[0]
        is_drawn = any(before.number < number < after.number for number in drawn)
        raise interrupted(f"{'a border or a fence' if is_drawn else 'an empty row'} above {after.place()}")


def interrupted(cause: str) -> ValueError:
    return ValueError(f"The board is interrupted by {cause}. Take that out or, if it parts two boards, give just one.")


def split(line: Line, pattern: str) -> Row:
    """The row whose cells are the matches of a pattern."""

    def bare(word: str) -> str:
        return word.strip().strip("\"'").strip() if len(word) > 1 else word

    def find(column: int) -> tuple[str, str]:
        match = next(islice(re.finditer(pattern, line.text, re.DOTALL), column, None))
        lead = len(match[0]) - len(match[0].lstrip()) if match[0].strip() else 0
        return bare(match[0]), line.place(match.start() + lead)

    return Row.of([bare(word) for word in re.findall(pattern, line.text, re.DOTALL)], find)


def without_margins(rows: list[Row]) -> list[Row]:
    """A spreadsheet that writes its clear cells out may have empty columns around the board, but no holes in it."""
    left = min((len(row.codes) - len(row.codes.lstrip()) for row in rows), default=0)
    width = max((len(row.codes.rstrip()) for row in rows), default=0)
    for row in rows:
        if (hole := row.codes.find(" ", left, width)) >= 0:
            raise ValueError(f"The cell at {row.find(hole)[1]} is empty, though other clear cells are written out.")
    return [Row(row.codes[left:width], partial(find_after, left, row)) for row in rows]


def find_after(margin: int, row: Row, column: int) -> tuple[str, str]:
    return row.find(margin + column)
