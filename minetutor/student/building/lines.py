"""Taking code apart into lines, and putting lines together as code."""

import ast
import io
import tokenize
from collections.abc import Iterable, Iterator
from tokenize import TokenInfo
from typing import NamedTuple

INDENT = "    "
BLOCK_WORDS = {
    *("def", "class", "async", "with", "for", "while"),
    *("if", "elif", "else", "try", "except", "finally"),
}
DEPTH_CHANGES = {tokenize.INDENT: 1, tokenize.DEDENT: -1}
BRACKET_CHANGES = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}
NOT_CODE = tokenize.COMMENT, tokenize.NL, tokenize.ENDMARKER


class Line(NamedTuple):
    text: str  # with no indentation, but for what any further rows have beyond the first's
    depth: int

    @property
    def opens_block(self) -> bool:
        return self.text.endswith(":")

    @property
    def rows(self) -> int:
        return self.text.count("\n") + 1


class Statement(NamedTuple):
    """A line, as Python's tokens."""

    tokens: list[TokenInfo]
    depth: int


def lines_of(code: str) -> list[Line]:
    """The lines of some code, without its comments, docstrings and blank lines."""
    statements = list(statements_in(code))
    depths = [0, *(statement.depth for statement in statements), 0]
    lines = []
    for (tokens, depth), depth_above, depth_below in zip(statements, depths, depths[2:]):
        is_docstring = all(token.type == tokenize.STRING for token in tokens)
        if not is_docstring:
            lines.append(Line(text_of(tokens), depth))
        elif depth_above < depth > depth_below:  # It is all that its block has.
            lines.append(Line("pass", depth))
    return lines


def statements_in(code: str) -> Iterator[Statement]:
    """Each statement and each head of a block. `if a: b; c` gives three."""
    depth = 0
    tokens: list[TokenInfo] = []
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        if token.type in DEPTH_CHANGES:
            depth += DEPTH_CHANGES[token.type]
        elif token.type == tokenize.NEWLINE:
            yield from taken_apart(tokens, depth)
            tokens = []
        elif token.type not in NOT_CODE:
            tokens.append(token)


def taken_apart(tokens: list[TokenInfo], depth: int) -> Iterator[Statement]:
    """The statements that were written as one line."""
    brackets = 0  # that are open
    start = 0
    for i, token in enumerate(tokens):
        if token.type != tokenize.OP:
            continue
        brackets += BRACKET_CHANGES.get(token.string, 0)
        if token.string == ";":
            yield Statement(tokens[start:i], depth)
            start = i + 1
        elif token.string == ":" and not brackets and tokens[start].string in BLOCK_WORDS:
            yield Statement(tokens[start : i + 1], depth)
            start = i + 1
            depth += 1
    if tokens[start:]:
        yield Statement(tokens[start:], depth)


def text_of(tokens: list[TokenInfo]) -> str:
    """A statement as it was written, moved to the margin."""
    rows = rows_of(tokens)
    has_long_string = any("\n" in token.string for token in tokens)
    if has_long_string:
        return on_one_row("\n".join(rows))  # since indenting its rows would change the string

    first_row = tokens[0].line.expandtabs(len(INDENT))
    margin = first_row[: len(first_row) - len(first_row.lstrip())]
    for i in range(1, len(rows)):
        code = rows[i].lstrip()
        indentation = rows[i].removesuffix(code).expandtabs(len(INDENT))
        rows[i] = indentation.removeprefix(margin) + code
    return "\n".join(rows)


def rows_of(tokens: list[TokenInfo]) -> list[str]:
    """The rows that these tokens are on, from the first token and without any comment."""
    rows: dict[int, str] = {}  # by their numbers
    for token in tokens:
        first_number, _ = token.start
        last_number, end = token.end
        written = token.line.split("\n")[: last_number - first_number + 1]
        if not written[-1].rstrip().endswith("\\"):
            written[-1] = written[-1][:end]
        rows.update(enumerate(written, first_number))
    texts = list(rows.values())
    _, start = tokens[0].start
    texts[0] = texts[0][start:]
    return texts


def on_one_row(text: str) -> str:
    """A line as Python itself would write it."""
    wrapping = Wrapping.around(text)
    return wrapping.removed_from(ast.unparse(ast.parse(wrapping.added_to(text))))


class Wrapping(NamedTuple):
    """The code that must go around a line for Python to parse it alone."""

    before: str
    after: str

    @classmethod
    def around(cls, text: str) -> "Wrapping":
        before = f"if True:\n{INDENT}pass\n" if text.startswith("elif ") else ""
        after = f"\n{INDENT}pass" if text.endswith(":") else ""
        return cls(before, after)

    def added_to(self, text: str) -> str:
        return self.before + text + self.after

    def removed_from(self, code: str) -> str:
        return code.removeprefix(self.before).removesuffix(self.after)


def code_of(lines: Iterable[Line]) -> str:
    """The code that these lines make. It has no blank rows, so its numbers are the puzzle's."""
    rows = []
    for line in lines:
        rows += [f"{INDENT * line.depth}{row}\n" for row in line.text.split("\n")]
    return "".join(rows)


def spaced_code_of(lines: Iterable[Line]) -> str:
    """The code that these lines make, with blank rows around each function, as in a cell."""
    code = ""
    above = Line("", 0)
    for line in lines:
        is_new_part = line.opens_block or line.text.startswith("@") or above.depth > 0
        if code and line.depth == 0 and is_new_part and not above.text.startswith("@"):
            code += "\n\n"
        code += code_of([line])
        above = line
    return code
