"""Rows that are Python lists, or the printed text of lists and arrays. The text is scanned, and never run."""

import re
import reprlib
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from minelib.grid import MINE
from minelib.reading import headings, lines
from minelib.reading.symbols import Reading, Row, interpret, require_few

# What may stand before the first bracket on its line, and after the last.
START = re.compile(
    r"^[ \t]*+(?:>>> |Out ?\[\d+\]: ?)?+(?:\w++ *+= *+)?+(?:(?:np\.|numpy\.)?array\()?+(?=[\[(]|\{\s*\()", re.M
)
END = re.compile(r"(?:,\s*+dtype=[^\n)]*+)?\)?[\s,;]*+(?:#[^\n]*+\s*+)?(?:```|~~~)?\s*+")
# A bracket, a NumPy scalar such as np.int64(1) or np.True_, a string, or a bare word.
TOKEN = re.compile(r"""[\[\]()]|np\.\w++(?:\([^()\n]*+\))?|'[^'\n]*+'|"[^"\n]*+"|[^\s,\[\]()]++""")
WORDS_IN_BRACKETS = re.compile(r"[\[(](?!true|false|none|np\.)[a-z]{3}", re.IGNORECASE)  # a title, such as [easy]
PAIR = re.compile(r"\(\s*+(\d{1,8})\s*+,\s*+(\d{1,8})\s*+\)")
PAIRS = re.compile(rf"(?:[\[({{]\s*+(?=\())?+(?:{PAIR.pattern}[\s,]*+)++[\])}}]?")
USE_BOARD = "If it lists where the mines are, use Board(shape, mines), such as Board((3, 3), [(0, 0), (1, 2)])."
TOO_DEEP = (
    "A board is a list of rows of cells, but the brackets{} go deeper than that. If these are several boards, give one."
)


def place(text: str, index: int) -> str:
    line, column = text.count("\n", 0, index) + 1, index - text.rfind("\n", 0, index)
    return f"line {line}, column {column}"


def bare(token: str) -> str:
    if token.startswith("np."):
        token = token[token.find("(") + 1 : -1] if "(" in token else token[3:-1]
    return token[1:-1] if is_string(token) else token


def is_string(token: str) -> bool:
    return len(token) > 1 and token[0] in "'\"" and token[-1] == token[0]


def read(text: str) -> Reading | None:
    """The board in printed Python, or None if the text is not that."""
    start = START.search(text) if "[" in text or "(" in text else None
    if not start or WORDS_IN_BRACKETS.match(text, start.end()):
        return None
    above = lines.numbered(text[: start.start()])
    if not all(lines.is_title(x.text) or lines.FENCE.fullmatch(x.text) or x.text.isspace() for x in above):
        return None
    if (pairs := PAIRS.match(text, start.end())) and END.fullmatch(text, pairs.end()):
        refuse_list_of_mines([(int(row), int(col)) for row, col in PAIR.findall(pairs[0])])
    if text[start.end()] == "{":
        return None
    rows, strings, end = scan(text, start.end())
    if strings and text[end:].lstrip(", \t\n").startswith(("[", "(")):  # one row to a line, with no outer brackets
        rows, strings, end = scan(text, start.end(), depth=1)
    if (ending := END.match(text, end)) and ending.end() < len(text):
        raise ValueError(
            f"There is more after the board, at {place(text, ending.end())}. If there are several boards, give one."
        )
    if rows and strings:
        raise ValueError(f"The item at {place(text, strings[0].start())} is not a list, though other rows are.")
    if rows or not strings:
        reading = interpret(rows)
        for title in filter(lambda line: lines.is_title(line.text), above):
            headings.require_plain_title(title, title, reading)
        return reading
    if not all(is_string(item[0]) for item in strings):
        raise ValueError(f"The list at {place(text, start.end())} holds cells, but a board is a list of rows.")
    return headings.read(list(as_lines(text, strings)), spaces_are_cells=True)


def refuse_list_of_mines(pairs: Sequence[tuple[int, ...]]) -> None:
    """Different pairs in round brackets are cells and not rows, unless they are a board with right numbers."""
    numbers = {number for pair in pairs for number in pair}
    if len(set(pairs)) < len(pairs) or min(numbers) < 0:
        return
    if len(pairs) == 1 or max(numbers) != MINE or not interpret(rows_of_objects(pairs)).fits():
        raise ValueError(
            f"This looks like a list of (row, col) cells, and not like the rows of a board. {USE_BOARD} "
            "If each pair is a row, write it in square brackets."
        )


def scan(text: str, index: int, depth: int = 0) -> tuple[list[Row], list[re.Match[str]], int]:
    """The inner lists and the other items of the list that starts here, and where it ends."""
    rows: list[Row] = []
    items: list[re.Match[str]] = []
    words: list[str] = []
    row_start, cells, unclosed = 0, 0, depth
    while token := TOKEN.search(text, index):
        word = token[0]
        if depth == unclosed == 1 and word not in "[(":
            break
        if depth == unclosed == 1 and rows and not text[index : token.start()].strip(" \t"):
            raise ValueError(f"Two lists share the same line, at {place(text, token.start())}. Give one for each row.")
        index = token.end()
        if word in "[(":
            depth, row_start, words = depth + 1, index, []
            if depth > 2:
                raise ValueError(TOO_DEEP.format(f" at {place(text, token.start())}"))
        elif word in "])":
            depth -= 1
            if depth == 0:
                return rows, items, index
            rows.append(Row.of(words, partial(find_in_text, text, row_start)))
        elif word == "...":
            raise ValueError(f"The ... at {place(text, token.start())} stands for cells that were not printed.")
        elif depth == 2:
            words.append(bare(word))
        elif word.startswith("#"):  # a comment between rows
            index = (text.find("\n", index) + 1) or len(text)
        else:
            items.append(token)
        require_few(max(cells := cells + (word not in "[]()"), len(rows)))
    if depth > unclosed:
        raise ValueError(f"The text ends at {place(text, len(text))} with a bracket still open. Is part of it missing?")
    return rows, items, index


def find_in_text(text: str, row_start: int, column: int) -> tuple[str, str]:
    token = next(islice(TOKEN.finditer(text, row_start), column, None))
    return bare(token[0]), place(text, token.start())


def as_lines(text: str, strings: list[re.Match[str]]) -> Iterator[lines.Line]:
    number, counted = 1, 0
    for rank, item in enumerate(strings):
        number, counted = number + text.count("\n", counted, item.start()), item.start()
        row = bare(item[0]).replace("\\t", "\t").removesuffix("\\n")  # as repr writes a tab and a line end
        yield lines.Line(row, rank, item.start() - text.rfind("\n", 0, item.start()), number)


def rows_of_objects(source: Sequence[Any]) -> Iterator[Row]:
    """The rows of a list of lists."""
    for r, row in enumerate(source):
        if not isinstance(row, list | tuple | str) and getattr(row, "ndim", 0) != 1:
            raise ValueError(f"A board is a list of rows, but row {r} is {reprlib.repr(row)}.")
    require_few(sum(map(len, source)))
    for r, row in enumerate(source):
        if any(isinstance(cell, list | tuple) or getattr(cell, "ndim", 0) for cell in row):
            raise ValueError(TOO_DEEP.format(f" in row {r}"))
        yield Row.of([word_for(cell) for cell in row], partial(find_in_list, row))


def word_for(cell: Any) -> str:
    return str(cell) if cell is None or isinstance(cell, str | int | float) or hasattr(cell, "dtype") else "!"


def find_in_list(row: Sequence[Any], column: int) -> tuple[Any, str]:
    return row[column], ""
