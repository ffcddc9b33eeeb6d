"""The board below whatever stands above it: a title, a code fence, and a header with its size."""

import re
from contextlib import suppress
from itertools import permutations

from minelib.grid import Neighborhood, Shape
from minelib.reading.cells import rows_in
from minelib.reading.lines import FENCE, OPENER, Line, is_title
from minelib.reading.meaning import WrittenBoard, board_in, codes_in
from minelib.reading.symbols import CLEAR_CODES, code

# A row that shares its line with a fence.
QUOTED_ROW = re.compile(
    rf"""(?!{FENCE.pattern}$)(?:\s*{OPENER})?+([^`"']++)(?:```|"{{3}}|'{{3}})?\s*"""
)
EMPTY_FIELDS = re.compile(r'[\s"]*[,;\t][\s",;]*')

NUMBER = r"(\d{1,8})"
BY = r"(?:\s*[,;x×]\s*|\s+)"
HEADER = re.compile(rf"\s*{NUMBER}{BY}{NUMBER}[\s,;]*")
LONG_HEADER = re.compile(rf"\s*{NUMBER}{BY}{NUMBER}{BY}{NUMBER}[\s,;]*")


def read(
    lines: list[Line], spaces_are_cells: bool, wanted: Neighborhood | None = None
) -> WrittenBoard:
    """The board in these lines."""
    lines = [without_fence(line) for line in lines]
    start = end_of_title(lines)
    board = read_with_any_header(lines[start:], spaces_are_cells, wanted)
    for line in lines[:start]:
        if is_title(line.text):
            refuse_gap_under_title(lines[start], board)
            refuse_row_in_title(line, board)
    return board


def without_fence(line: Line) -> Line:
    match = QUOTED_ROW.fullmatch(line.text)
    if match:
        return line.part(match.start(1), match.end(1))
    return line


# A title


def end_of_title(lines: list[Line]) -> int:
    """How many lines the title takes. Blank ones after it stay, as they might be clear cells."""
    end = 0
    for i, line in enumerate(lines):
        if is_title(line.text) or FENCE.fullmatch(line.text):
            end = i + 1
        elif HEADER.fullmatch(line.text):
            end = i
            break
        elif line.text.strip(" "):
            break
    has_more = any(line.text.strip() for line in lines[end:])
    if not has_more and any(is_title(line.text) for line in lines):
        raise ValueError("There is no board here, only words. To read a file, use Board.load.")
    return end


def refuse_gap_under_title(first_line: Line, board: WrittenBoard) -> None:
    if EMPTY_FIELDS.fullmatch(first_line.text) and board.rows[0].codes.isspace():
        raise ValueError(
            f"The empty row at {first_line.place()} may be clear cells, or only a gap under the "
            "title. Take the title away, or write _ in the clear cells."
        )


def refuse_row_in_title(title: Line, board: WrittenBoard) -> None:
    """Refuse a title that might have a row of this board among its words."""
    _, width = board.shape
    codes = codes_of_a_lost_row(board)
    words = re.findall(r"""[^\s,;:|"'\[\]()]+""", title.text.lstrip("# "))

    run_together = any(len(word) == width > 1 and set(map(code, word)) <= codes for word in words)
    cells = [word for word in words if code(word) in codes]
    has_symbol = any(not cell.isdigit() and cell != "·" for cell in cells)
    pattern = "".join("c" if word in cells else " " for word in words)
    spaced_out = "c" * width in pattern and (width > 1 or has_symbol)
    has_a_slip = len(words) == width and has_symbol

    if run_together or spaced_out or has_a_slip:
        raise ValueError(
            f"The line at {title.place()} seems to have both words and a row of cells. "
            "Put each on a line of its own."
        )


def codes_of_a_lost_row(board: WrittenBoard) -> set[str]:
    """A row might hold the board's only mine, its only clear cell, or a number that is new."""
    rows, cols = board.shape
    codes = codes_in(board.rows)
    if not board.mines:
        codes.update("m*x1T")
    if len(board.mines) == rows * cols:
        codes.update("_.")
    if board.has_numbers or "0" in codes:
        codes.update("0123456789")
    return codes


# A header


def read_with_any_header(
    lines: list[Line], spaces_are_cells: bool, wanted: Neighborhood | None
) -> WrittenBoard:
    """The first line is a header only if the lines are not a right board with it."""
    has_header = len(lines) > 1 and size_on(lines[0]) is not None
    as_rows = None  # the board, if the first line is a row
    try:
        as_rows = board_in(rows_in(lines, spaces_are_cells))
        may_be_header = has_header or LONG_HEADER.fullmatch(lines[0].text)
        fits_wanted = wanted and may_be_header and as_rows.fits([wanted])
        if may_be_header and not fits_wanted:
            as_rows.neighborhood()  # This raises an error if its numbers are wrong.
        return as_rows
    except ValueError as error:
        error_as_rows = error

    refuse_several_headers(lines)
    refuse_long_header(lines, spaces_are_cells)
    if not has_header:
        if as_rows is None:
            raise error_as_rows
        return as_rows
    try:
        return read_below_header(lines, spaces_are_cells, error_as_rows)
    except ValueError:
        if as_rows is None or has_clear_symbols(as_rows):
            raise
        return as_rows  # It is all numbers, so the first line is a row, and some number is wrong.


def read_below_header(
    lines: list[Line], spaces_are_cells: bool, error_as_rows: ValueError
) -> WrittenBoard:
    """The board below the first line, which must have the size that this line gives."""
    header = HEADER.fullmatch(lines[0].text)
    assert header
    size = int(header[1]), int(header[2])
    board = board_in(rows_in(without_end_mark(lines, size)[1:], spaces_are_cells))
    if board.shape == size:
        return board
    rows, cols = board.shape
    if cols == 2 and not has_clear_symbols(board):
        raise error_as_rows  # The first line is just like the others, so it was meant as a row.
    raise ValueError(
        f"The header at {lines[0].place()} says {header[1]}×{header[2]}, "
        f"but the board below it is {rows}×{cols}."
    )


def without_end_mark(lines: list[Line], size: Shape) -> list[Line]:
    """In a programming contest, the input ends with 0 0. On two columns, that could be a row."""
    filled = [line for line in lines if line.text.strip()]
    if len(filled) <= 2 or size_on(filled[-1]) != (0, 0):
        return lines
    rows, cols = size
    if cols == 2 and len(filled) != rows + 2:
        return lines
    return [line for line in lines if line.number < filled[-1].number]


def size_on(line: Line) -> Shape | None:
    """The two numbers on a line, if that is all that it has."""
    match = HEADER.fullmatch(line.text)
    if match:
        return int(match[1]), int(match[2])
    return None


def has_clear_symbols(board: WrittenBoard) -> bool:
    return not codes_in(board.rows).isdisjoint(CLEAR_CODES)


def refuse_several_headers(lines: list[Line]) -> None:
    """Refuse a header that stands just where the board of the first one ends."""
    filled = [line for line in lines if line.text.strip()]
    if filled and filled[0].text.strip().isdigit():  # A contest may say how many boards follow.
        filled = filled[1:]
    rows = rows_promised(filled)
    rest = filled[rows + 1 :]
    if rows and rows_promised(rest):
        raise ValueError(
            f"There are several boards: another header is at {rest[0].place()}. Give one at a time."
        )


def rows_promised(lines: list[Line]) -> int:
    """How many rows the first line announces, or 0 if it is no header."""
    size = size_on(lines[0]) if len(lines) > 1 else None
    if size is None:
        return 0
    rows, cols = size
    if cols != 2 and size_on(lines[1]):  # These are just rows of two numbers.
        return 0
    return rows


def refuse_long_header(lines: list[Line], spaces_are_cells: bool) -> None:
    """Refuse three numbers above a board, if they cannot be its first row with a slip in it."""
    header = LONG_HEADER.fullmatch(lines[0].text) if len(lines) > 1 else None
    if not header:
        return
    is_unlike_next = len(header[0].strip()) != len(lines[1].text.strip())
    is_header = is_unlike_next and ("x" in header[0] or "×" in header[0])
    with suppress(ValueError):
        below = board_in(rows_in(lines[1:], spaces_are_cells))
        sizes = permutations(map(int, header.groups()), 2)
        if has_clear_symbols(below) or (below.shape in sizes and below.fits()):
            is_header = True
    if is_header:
        raise ValueError(
            f"The header at {lines[0].place()} has three numbers, but a header gives only the rows "
            "and then the columns, such as 2 3. Write those two, or leave the header out."
        )
