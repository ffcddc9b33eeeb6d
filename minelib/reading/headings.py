"""What may stand above a board: a title, a code fence, and a header with its size."""

import re
from contextlib import suppress
from itertools import permutations
from typing import cast

from minelib.grid import Neighborhood
from minelib.reading.lines import FENCE, OPENER, Line, is_title, rows_in
from minelib.reading.symbols import Reading, code, interpret

# A row that shares its line with a fence.
QUOTED_ROW = re.compile(rf"""(?!{FENCE.pattern}$)(?:\s*{OPENER})?+([^`"']++)(?:```|"{{3}}|'{{3}})?\s*""")
BY = r"(?:\s*[,;x×]\s*|\s+)"
HEADER = re.compile(rf"\s*(\d{{1,8}}){BY}(\d{{1,8}})[\s,;]*")
LONG_HEADER = re.compile(rf"\s*(\d{{1,8}}){BY}(\d{{1,8}}){BY}(\d{{1,8}})[\s,;]*")


def read(lines: list[Line], spaces_are_cells: bool, wanted: Neighborhood | None = None) -> Reading:
    """The board in these lines."""
    lines = [line.part(*match.span(1)) if (match := QUOTED_ROW.fullmatch(line.text)) else line for line in lines]
    body = below_title(lines)
    reading = below_header(body, spaces_are_cells, wanted)
    for title in lines[: len(lines) - len(body)]:
        if is_title(title.text):
            require_plain_title(title, body[0], reading)
    return reading


def require_plain_title(title: Line, following: Line, reading: Reading) -> None:
    """Refuse a title that might hide a row, or whose gap might be taken for one."""
    if re.fullmatch(r'[\s"]*[,;\t][\s",;]*', following.text) and reading.rows[0].codes.isspace():
        raise ValueError(
            f"The empty row at {following.place()} may be clear cells, or only a gap under the title. "
            "Take the title away, or write _ in the clear cells."
        )
    width, symbols = reading.shape[1], set().union(*(row.codes for row in reading.rows))
    # A lost row might hold the board's only mine, its only clear cell, or a number that no other row has.
    if not reading.mines:
        symbols.update("m*x1T")
    if len(reading.mines) == width * len(reading.rows):
        symbols.update("_.")
    if reading.numbered or "0" in symbols:
        symbols.update("0123456789")
    words = re.findall(r"""[^\s,;:|"'\[\]()]+""", title.text.lstrip("# "))
    cells = "".join("c" if code(word) in symbols else " " for word in words)
    run_together = any(len(word) == width > 1 and {*map(code, word)} <= symbols for word in words)
    has_symbol = any(code(word) in symbols and not word.isdigit() and word != "·" for word in words)
    if run_together or ("c" * width in cells and (width > 1 or has_symbol)) or (len(words) == width and has_symbol):
        raise ValueError(
            f"The line at {title.place()} seems to have both words and a row of cells. Put each on a line of its own."
        )


def below_header(lines: list[Line], spaces_are_cells: bool, wanted: Neighborhood | None) -> Reading:
    """The first line is a header only if the lines are not a board with it."""
    filled = [line for line in lines if line.text.strip()]
    header = HEADER.fullmatch(lines[0].text) if len(lines) > 1 else None
    whole = None
    try:
        whole = interpret(rows_in(lines, spaces_are_cells))
        if (header or LONG_HEADER.fullmatch(lines[0].text)) and (not wanted or whole.wrong_numbers(wanted)[0]):
            whole.neighborhood()
        return whole
    except ValueError as error:
        refusal = error
        refuse_several_headers(filled)
        refuse_long_header(lines, spaces_are_cells)
        if not header and not whole:
            raise
    if not header:
        return cast(Reading, whole)
    shape, body = (int(header[1]), int(header[2])), lines[1:]
    if len(filled) > 2 and size_on(filled[-1]) == (0, 0) and (shape[1] != 2 or len(filled) == shape[0] + 2):
        body = [line for line in body if line.number < filled[-1].number]  # A contest's input ends with 0 0.
    try:
        reading = interpret(rows_in(body, spaces_are_cells))
        if reading.shape != shape:
            if reading.shape[1] == 2 and not has_clear_symbols(reading):
                raise refusal  # The first line is just like the others, so it was meant as a row.
            raise ValueError(
                f"The header at {lines[0].place()} says {header[1]}×{header[2]}, but the board "
                f"below it is {reading.shape[0]}×{reading.shape[1]}."
            )
    except ValueError:
        if whole and not has_clear_symbols(whole):
            return whole  # It is all numbers, so the first line is a row, and some number is wrong.
        raise
    return reading


def size_on(line: Line) -> tuple[int, int] | None:
    match = HEADER.fullmatch(line.text)
    return (int(match[1]), int(match[2])) if match else None


def refuse_several_headers(filled: list[Line]) -> None:
    """Refuse a header that stands just where the board of the first one ends."""

    def rows_promised(i: int) -> int:
        size = size_on(filled[i]) if i + 1 < len(filled) else None
        return size[0] if size and (size[1] == 2 or not size_on(filled[i + 1])) else 0

    first = 1 if filled and filled[0].text.strip().isdigit() else 0  # A contest may begin with the number of boards.
    if (rows := rows_promised(first)) and rows_promised(first + rows + 1):
        raise ValueError(
            f"There are several boards: another header is at {filled[first + rows + 1].place()}. Give one at a time."
        )


def refuse_long_header(lines: list[Line], spaces_are_cells: bool) -> None:
    """Refuse three numbers above a board, if they cannot be its first row with a slip in it."""
    if len(lines) < 2 or not (header := LONG_HEADER.fullmatch(lines[0].text)):
        return
    is_header = bool(re.search("[x×]", header[0])) and len(header[0].strip()) != len(lines[1].text.strip())
    with suppress(ValueError):
        below = interpret(rows_in(lines[1:], spaces_are_cells))
        is_size = below.shape in permutations(map(int, header.groups()), 2) and below.fits()
        is_header = is_header or is_size or has_clear_symbols(below)
    if is_header:
        raise ValueError(
            f"The header at {lines[0].place()} has three numbers, but a header gives only the rows and then the "
            "columns, such as 2 3. Write those two, or leave the header out."
        )


def has_clear_symbols(reading: Reading) -> bool:
    return any(set(row.codes) & set("_.-") for row in reading.rows)


def below_title(lines: list[Line]) -> list[Line]:
    """The lines after any title. Blank ones stay for now, since they might be rows of clear cells."""
    start = 0
    for i, line in enumerate(lines):
        if is_title(line.text) or FENCE.fullmatch(line.text):
            start = i + 1
        elif line.text.strip(" "):
            start = i if HEADER.fullmatch(line.text) else start
            break
    if lines and not any(line.text.strip() for line in lines[start:]) and any(is_title(x.text) for x in lines):
        raise ValueError("There is no board here, only words. To read a file, use Board.load.")
    return lines[start:]
