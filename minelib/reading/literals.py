"""Rows that are Python lists, or the printed text of lists and arrays. No text is ever run."""

import re
import reprlib
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from minelib.grid import MINE
from minelib.reading import headings, limits, lines
from minelib.reading.meaning import WrittenBoard, board_in
from minelib.reading.symbols import UNKNOWN, Row, Spelling, row_of

# What may stand before the first bracket, on its line.
START = re.compile(
    r"^[ \t]*+"
    r"(?:>>> |Out ?\[\d+\]: ?)?+"  # a prompt
    r"(?:\w++ *+= *+)?+"  # B =
    r"(?:(?:np\.|numpy\.)?array\()?+"
    r"(?=[\[(]|\{\s*\()",
    re.MULTILINE,
)
# What may stand after the last bracket: the rest of an array, a comment and a fence.
END = re.compile(r"(?:,\s*+dtype=[^\n)]*+)?\)?[\s,;]*+(?:#[^\n]*+\s*+)?(?:```|~~~)?\s*+")
TOKEN = re.compile(
    r"[\[\]()]"  # a bracket
    r"|np\.\w++(?:\([^()\n]*+\))?"  # np.int64(1) or np.True_
    r"""|'[^'\n]*+'|"[^"\n]*+\""""  # a string
    r"|[^\s,\[\]()]++"  # a bare word
)
TITLE_IN_BRACKETS = re.compile(r"[\[(](?!true|false|none|np\.)[a-z]{3}", re.IGNORECASE)  # [easy]
PAIR = re.compile(r"\(\s*+(\d{1,8})\s*+,\s*+(\d{1,8})\s*+\)")
PAIRS = re.compile(rf"(?:[\[({{]\s*+(?=\())?+(?:{PAIR.pattern}[\s,]*+)++[\])}}]?")
OPENING = ("[", "(")
CLOSING = ("]", ")")

USE_BOARD = (
    "If it lists where the mines are, use Board(shape, mines), "
    "such as Board((3, 3), [(0, 0), (1, 2)])."
)


# Lists


def read_lists(source: Sequence[Any]) -> WrittenBoard:
    """The board in a list of lists."""
    if source and all(is_pair(row) for row in source):
        refuse_list_of_mines(source)
    return board_in(rows_of_lists(source))


def is_pair(row: Any) -> bool:
    return type(row) is tuple and list(map(type, row)) == [int, int]


def refuse_list_of_mines(pairs: Sequence[tuple[int, ...]]) -> None:
    """Different pairs in round brackets are cells, unless they are a board with right numbers."""
    numbers = {number for pair in pairs for number in pair}
    if len(set(pairs)) < len(pairs) or min(numbers) < 0:
        return
    if len(pairs) > 1 and max(numbers) == MINE and board_in(rows_of_lists(pairs)).fits():
        return
    raise ValueError(
        "This looks like a list of (row, col) cells, and not like the rows of a board. "
        f"{USE_BOARD} If each pair is a row, write it in square brackets."
    )


def rows_of_lists(source: Sequence[Any]) -> Iterator[Row]:
    for r, row in enumerate(source):
        if not isinstance(row, list | tuple | str) and getattr(row, "ndim", 0) != 1:
            raise ValueError(f"A board is a list of rows, but row {r} is {reprlib.repr(row)}.")
    limits.require_few(sum(map(len, source)))
    for r, row in enumerate(source):
        if any(isinstance(cell, list | tuple) or getattr(cell, "ndim", 0) for cell in row):
            raise too_deep(f"in row {r}")
        yield row_of([word_for(cell) for cell in row], partial(spelling_in_list, row))


def word_for(cell: Any) -> str:
    if cell is None or isinstance(cell, str | int | float) or hasattr(cell, "dtype"):
        return str(cell)
    return UNKNOWN


def spelling_in_list(row: Sequence[Any], column: int) -> Spelling:
    return Spelling(row[column], place="")


def too_deep(where: str) -> ValueError:
    return ValueError(
        f"A board is a list of rows of cells, but the brackets {where} go deeper than that. "
        "If these are several boards, give one."
    )


# Printed lists


def read_printed(text: str) -> WrittenBoard | None:
    """The board in a printed list or array, or None if the text is not that."""
    found = START.search(text) if "[" in text or "(" in text else None
    if not found or TITLE_IN_BRACKETS.match(text, found.end()):
        return None
    above = lines.in_text(text[: found.start()])
    if not all(may_stand_above(line.text) for line in above):
        return None
    start = found.end()
    pairs = PAIRS.match(text, start)
    if pairs and END.fullmatch(text, pairs.end()):
        refuse_list_of_mines([(int(row), int(col)) for row, col in PAIR.findall(pairs[0])])
    if text[start] == "{":
        return None

    scan = scan_whole(text, start)
    if scan.items:
        return read_printed_strings(text, start, scan.items)
    board = board_in(scan.rows)
    for line in above:
        if lines.is_title(line.text):
            headings.refuse_row_in_title(line, board)
    return board


def may_stand_above(line: str) -> bool:
    return lines.is_title(line) or lines.FENCE.fullmatch(line) is not None or line.isspace()


def read_printed_strings(text: str, start: int, items: list[re.Match[str]]) -> WrittenBoard:
    """The board in a list such as ['m_', '__']."""
    if not all(is_string(item[0]) for item in items):
        raise ValueError(
            f"The list at {place(text, start)} holds cells, but a board is a list of rows."
        )
    rows = []
    line_number = 1
    previous_start = 0
    for r, item in enumerate(items):
        line_number += text.count("\n", previous_start, item.start())
        previous_start = item.start()
        row = word_in(item[0]).replace("\\t", "\t").removesuffix("\\n")  # as repr writes them
        offset = item.start() - text.rfind("\n", 0, item.start())
        rows.append(lines.Line(row, r, offset, printed_on=line_number))
    return headings.read(rows, spaces_are_cells=True)


class Scan:
    """One pass over a printed list, which finds its inner `rows` and its other `items`."""

    def __init__(self, text: str, start: int, has_outer_brackets: bool) -> None:
        self.text = text
        self.end = start  # how far it has read
        self.rows: list[Row] = []
        self.items: list[re.Match[str]] = []
        self.outermost = 0 if has_outer_brackets else 1
        self.depth = self.outermost  # 1 between the rows, and 2 inside one
        self.cells = 0
        self.row_start = start
        self.words: list[str] = []  # of the row that it is in

    def run(self) -> "Scan":
        while True:
            token = TOKEN.search(self.text, self.end)
            if token is None or self.is_past_last_row(token):
                break
            self.take(token)
            if self.depth == 0:
                break
            limits.require_few(max(self.cells, len(self.rows)))
        if self.depth > self.outermost:
            raise ValueError(
                f"The text ends at {place(self.text, len(self.text))} with a bracket still open. "
                "Is part of it missing?"
            )
        return self

    def is_past_last_row(self, token: re.Match[str]) -> bool:
        """With no outer brackets, the rows go on while each line starts another."""
        if not self.depth == self.outermost == 1:
            return False
        if token[0] not in OPENING:
            return True
        if self.rows and not self.text[self.end : token.start()].strip(" \t"):
            raise ValueError(
                f"Two lists share the same line, at {place(self.text, token.start())}. "
                "Give one for each row."
            )
        return False

    def take(self, token: re.Match[str]) -> None:
        word = token[0]
        self.end = token.end()
        if word in OPENING:
            self.depth += 1
            if self.depth > 2:
                raise too_deep(f"at {place(self.text, token.start())}")
            self.row_start = self.end
            self.words = []
        elif word in CLOSING:
            self.depth -= 1
            if self.depth > 0:
                spelling = partial(spelling_in_text, self.text, self.row_start)
                self.rows.append(row_of(self.words, spelling))
        elif word == "...":
            where = place(self.text, token.start())
            raise ValueError(f"The ... at {where} stands for cells that were not printed.")
        else:
            self.cells += 1
            if self.depth == 2:
                self.words.append(word_in(word))
            elif word.startswith("#"):  # a comment between rows
                self.end = start_of_next_line(self.text, self.end)
            else:
                self.items.append(token)


def scan_whole(text: str, start: int) -> Scan:
    """The scan of a list that is the last thing in the text. It has rows or items, not both."""
    scan = Scan(text, start, has_outer_brackets=True).run()
    another_follows = text[scan.end :].lstrip(", \t\n").startswith(OPENING)
    if scan.items and another_follows:  # That was only the first row.
        scan = Scan(text, start, has_outer_brackets=False).run()
    ending = END.match(text, scan.end)
    if ending and ending.end() < len(text):
        raise ValueError(
            f"There is more after the board, at {place(text, ending.end())}. "
            "If there are several boards, give one."
        )
    if scan.rows and scan.items:
        where = place(text, scan.items[0].start())
        raise ValueError(f"The item at {where} is not a list, though other rows are.")
    return scan


def start_of_next_line(text: str, index: int) -> int:
    line_end = text.find("\n", index)
    return len(text) if line_end == -1 else line_end + 1


def spelling_in_text(text: str, row_start: int, column: int) -> Spelling:
    token = next(islice(TOKEN.finditer(text, row_start), column, None))
    return Spelling(word_in(token[0]), place(text, token.start()))


def place(text: str, index: int) -> str:
    line = text.count("\n", 0, index) + 1
    column = index - text.rfind("\n", 0, index)
    return f"line {line}, column {column}"


def word_in(token: str) -> str:
    """The cell in a token, such as 1 in np.int64(1), True in np.True_, or m in 'm'."""
    if token.startswith("np.") and "(" in token:
        token = token[token.index("(") + 1 : -1]
    elif token.startswith("np."):
        token = token[len("np.") : -1]
    return token[1:-1] if is_string(token) else token


def is_string(token: str) -> bool:
    return len(token) > 1 and token[0] in "'\"" and token[-1] == token[0]
