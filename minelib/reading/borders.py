"""Leaving out what is only drawn around a board: bars at its sides, and edges above and below."""

import re

from minelib.reading.lines import EDGE, FENCE, Line, gaps_in, require_even_spacing

BARS = "|│║┃"
CLEAR_SYMBOL = re.compile(r"[_.·0]|-(?!1)|false", re.IGNORECASE)


def has_bars(lines: list[Line]) -> bool:
    return any(line.text.lstrip().startswith(tuple(BARS)) for line in lines)


def drawn_lines(lines: list[Line]) -> set[int]:
    """The numbers of the lines that are edges or fences."""
    return {
        line.number for line in lines if FENCE.fullmatch(line.text) or EDGE.fullmatch(line.text)
    }


def writes_clear_cells(lines: list[Line]) -> bool:
    """Whether any clear cell has a symbol. If so, no gap is a clear cell."""
    return any(CLEAR_SYMBOL.search(line.text) for line in lines)


def without_dashed_edges(lines: list[Line]) -> list[Line]:
    """Where clear cells are _ or ., a line of dashes above or below the board is only an edge."""
    filled = [line for line in lines if line.text]
    if not any(re.search("[_.·]", line.text) for line in filled):
        return lines
    edges = [line for line in (filled[0], filled[-1]) if re.fullmatch("-{3,}", line.text)]
    return [line for line in lines if line not in edges]


def inside_bars(lines: list[Line], drawn: set[int]) -> list[Line]:
    """What lies between the bars on each line. A line with no bars must be an edge."""
    inside = []
    for line in map(Line.stripped, lines):
        is_edge = line.number in drawn or set(line.text) == {"-"}
        if line.text and not is_edge:
            inside.append(between_bars(line))

    edges = [line for line in lines if line.number in drawn]
    is_markdown = any(edge.text.lstrip().startswith("|") for edge in edges)
    if is_markdown:
        refuse_empty_table_header(inside)
    else:
        require_even_spacing(inside, {line.number for line in lines if line.text.strip()})

    if is_padded_column(inside):
        return [line._replace(text=line.text.strip() or " ") for line in inside]
    return inside


def between_bars(line: Line) -> Line:
    """The line without its first and last bar, and with any others made plain."""
    if len(line.text) < 2 or line.text[0] not in BARS or line.text[-1] not in BARS:
        raise ValueError(f"The border is broken at {line.place()}.")
    inner = line.part(1, -1)
    return inner._replace(text=re.sub(f"[{BARS}]", "|", inner.text))


def refuse_empty_table_header(rows: list[Line]) -> None:
    """A table in Markdown must have a header, and people leave it empty."""
    if rows and not rows[0].text.strip("| ") and not writes_clear_cells(rows):
        raise ValueError(
            f"The empty row at {rows[0].place()} may be clear cells, or the table's header. "
            "Write _ in clear cells."
        )


def is_padded_column(rows: list[Line]) -> bool:
    """Whether this is one column of boxes, each with spaces around its one cell."""
    has_grid_lines = len(rows) > 1 and len(gaps_in(rows)) == len(rows) - 1
    return has_grid_lines and all(len(row.text.strip()) < 2 for row in rows)
