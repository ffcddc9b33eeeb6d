"""What may stand above a board: a title, a code fence, and a header with its size."""

import re
from contextlib import suppress

from minelib.text.lines import FENCE, OPENER, Line, is_title, rows_in
from minelib.text.symbols import Reading, code, interpret

# A row that shares its line with a fence.
QUOTED_ROW = re.compile(rf"""(?!{FENCE.pattern}$)(?:\s*{OPENER})?+([^`"']++)(?:```|"{{3}}|'{{3}})?\s*""")
HEADER = re.compile(r"\s*(\d{1,8})(?:\s*[,;x×]\s*|\s+)(\d{1,8})[\s,;]*")


def read(lines: list[Line], spaces_are_cells: bool) -> Reading:
    """The board in these lines."""
    lines = [line.part(*match.span(1)) if (match := QUOTED_ROW.fullmatch(line.text)) else line for line in lines]
    body = below_title(lines)
    reading = below_header(body, spaces_are_cells)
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
    has_symbol = any(code(word) in symbols and not word.isdigit() for word in words)
    if run_together or ("c" * width in cells and (width > 1 or has_symbol)) or (len(words) == width and has_symbol):
        raise ValueError(
            f"The line at {title.place()} seems to have both words and a row of cells. Put each on a line of its own."
        )


def below_header(lines: list[Line], spaces_are_cells: bool) -> Reading:
    """The first line is a header only if the lines are not a board with it."""
    header = HEADER.fullmatch(lines[0].text) if len(lines) > 1 else None
    if not header:
        return interpret(rows_in(lines, spaces_are_cells))
    whole = None
    with suppress(ValueError):
        whole = interpret(rows_in(lines, spaces_are_cells))
        whole.neighborhood()
        return whole
    try:
        reading = interpret(rows_in(lines[1:], spaces_are_cells))
        if reading.shape != (int(header[1]), int(header[2])):
            raise ValueError(
                f"The header at {lines[0].place()} says {header[1]}×{header[2]}, but the board "
                f"below it is {reading.shape[0]}×{reading.shape[1]}."
            )
    except ValueError:
        if whole and not any(set(row.codes) & set("_.-") for row in whole.rows):
            return whole  # It is all numbers, so the first line is a row, and some number is wrong.
        raise
    return reading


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
