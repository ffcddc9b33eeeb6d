"""From running code back to what the student wrote."""

import ast
import dis
import linecache
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType
from typing import Any, Literal, NamedTuple

Statement = ast.stmt | ast.ExceptHandler
Loop = ast.For | ast.While
Action = Literal["read", "write", "call", "compare"]

LONGEST_QUOTE = 70  # characters

# What each instruction does, under the names that it has in Python 3.11 to 3.15.
ACTIONS: dict[str, Action] = {
    "BINARY_SUBSCR": "read",
    "BINARY_SLICE": "read",
    "BINARY_OP []": "read",
    "STORE_SUBSCR": "write",
    "STORE_SLICE": "write",
    "CALL": "call",
    "CALL_KW": "call",
    "CALL_FUNCTION_EX": "call",
    "COMPARE_OP": "compare",
    "CONTAINS_OP": "compare",
}
NODE_TYPES: dict[Action, type[ast.expr]] = {
    "read": ast.Subscript,
    "write": ast.Subscript,
    "call": ast.Call,
    "compare": ast.Compare,
}


# The text


class Page:
    """The parsed text of one file or notebook cell."""

    def __init__(self, text: str) -> None:
        with warnings.catch_warnings(action="ignore"):  # Python gave them when it ran this text.
            self.tree = ast.parse(text)
        self.lines = text.split("\n")
        self.parents: dict[ast.AST, Any] = {}
        self.statements: dict[int, Statement] = {}  # by line number
        # Each expression, by its type and the line and column where it ends.
        self.by_end: dict[tuple[type, int | None, int | None], ast.expr] = {}
        for node in ast.walk(self.tree):
            for child in ast.iter_child_nodes(node):
                self.parents[child] = node
            if isinstance(node, ast.expr):
                self.by_end[type(node), node.end_lineno, node.end_col_offset] = node
            elif isinstance(node, Statement):
                # Of two statements on one line, as in `if mine: count += 1`, the outer one is
                # walked first, and stands for both.
                for line in own_lines(node):
                    self.statements.setdefault(line, node)

    def around(self, node: ast.AST) -> Iterator[Any]:
        """The nodes that a piece of code is inside, from the innermost out, within its function."""
        parent = self.parents.get(node, self.tree)
        while parent is not self.tree and not isinstance(parent, ast.FunctionDef):
            yield parent
            parent = self.parents.get(parent, self.tree)

    def loops_around(self, node: ast.AST) -> list[Loop]:
        """The loops that a piece of code is inside, from the innermost out."""
        return [outer for outer in self.around(node) if isinstance(outer, Loop)]

    def quote(self, node: Any) -> str:
        """An expression, or the head of a statement, as it was written but on one line."""
        numbers = own_lines(node)
        lines = [self.lines[number - 1].encode() for number in numbers]  # Columns count bytes.
        if numbers[-1] == node.end_lineno:
            lines[-1] = lines[-1][: node.end_col_offset]
        written = b" ".join(lines)[node.col_offset :].decode()
        text = " ".join(written.split()).removesuffix(":")
        if len(text) > LONGEST_QUOTE:
            return text[: LONGEST_QUOTE - len("...")] + "..."
        return text

    def definition(self, code: CodeType) -> Statement | None:
        """The `def` of this code or, for a lambda, the statement that holds it."""
        for node in ast.walk(self.tree):
            if not isinstance(node, ast.FunctionDef):
                continue
            if node.name == code.co_name and first_line(node) == code.co_firstlineno:
                return node
        return self.statements.get(code.co_firstlineno)


def page_of(filename: str) -> Page | None:
    """The page of a file or a notebook cell, or None if Python did not keep its source."""
    return parsed("".join(linecache.getlines(filename)))


@lru_cache(maxsize=64)
def parsed(text: str) -> Page | None:
    """The page with this text, or None if the text is empty or cannot be parsed."""
    if not text:
        return None
    try:
        return Page(text)
    except (SyntaxError, ValueError, RecursionError):
        return None


# Pieces of the text


def own_lines(node: Any) -> range:
    """The numbers of the lines of an expression, or of a statement without its body."""
    if not isinstance(node, Statement) or not hasattr(node, "body"):
        last = node.end_lineno or node.lineno
        return range(node.lineno, last + 1)
    head = getattr(node, "test", None) or getattr(node, "iter", None)
    last = head.end_lineno if head else node.lineno
    return range(node.lineno, last + 1)


@lru_cache(maxsize=1024)  # A trace meets the same few statements thousands of times.
def own_nodes(statement: ast.AST) -> list[ast.AST]:
    """A statement, and the pieces that start on its own lines."""
    last = own_lines(statement)[-1]
    nodes = [statement]
    for child in ast.iter_child_nodes(statement):
        if getattr(child, "lineno", 0) <= last:
            nodes.extend(ast.walk(child))
    return nodes


@lru_cache(maxsize=1024)
def own_names(statement: ast.AST, use: type[ast.expr_context]) -> set[str]:
    """The names that a statement's own lines read (`ast.Load`) or set (`ast.Store`)."""
    names = [node for node in own_nodes(statement) if isinstance(node, ast.Name)]
    return {name.id for name in names if isinstance(name.ctx, use)}


def first_line(node: ast.FunctionDef | ast.ClassDef) -> int:
    """The line of a definition's first decorator, or else its own."""
    return node.decorator_list[0].lineno if node.decorator_list else node.lineno


def name_of(node: ast.AST | None) -> str:
    """The name that a node is, or "" if the node is not a bare name."""
    return node.id if isinstance(node, ast.Name) else ""


def function_name(node: ast.AST | None) -> str:
    """The "len" of `len(B)`, or "" if the node is not a call of a bare name."""
    return name_of(node.func) if isinstance(node, ast.Call) else ""


# From code objects to the text


def definition_of(function: Any) -> ast.AST | None:
    """A function's `def` or `lambda`, or None if Python did not keep its source."""
    code = getattr(function, "__code__", None)
    if not code:
        return None
    page = page_of(code.co_filename)
    if not page:
        return None
    if code.co_name != "<lambda>":
        return page.definition(code)
    innermost = None
    for node in ast.walk(page.tree):
        if isinstance(node, ast.Lambda) and encloses(node, code):
            innermost = node
    return innermost


def encloses(node: ast.Lambda, code: CodeType) -> bool:
    """Whether this is the code of that lambda, and not of another on the same line."""
    if node.lineno != code.co_firstlineno:
        return False
    start = (node.body.lineno, node.body.col_offset)
    end = (node.body.end_lineno or 0, node.body.end_col_offset or 0)
    for line, _, col, end_col in code.co_positions():
        if not line or col is None or not end_col:  # The instruction has no place in the text.
            continue
        if not start <= (line, col) <= end:
            return False
    return True


class Site(NamedTuple):
    """What an instruction does, and the expression that it belongs to."""

    action: Action
    node: Any  # of the type that NODE_TYPES gives for the action


class Source(NamedTuple):
    """What is known of one function's code. An instruction is known by its offset."""

    page: Page | None
    definition: Statement | None
    sites: dict[int, Site]


class Sources(dict[CodeType, Source]):
    """The source of each code object, which is worked out when it is first asked for."""

    def __missing__(self, code: CodeType) -> Source:
        page = page_of(code.co_filename)
        if page:
            source = Source(page, page.definition(code), sites_in(code, page))
        else:
            source = Source(None, None, {})
        self[code] = source
        return source


def sites_in(code: CodeType, page: Page) -> dict[int, Site]:
    """The instructions that index, call or compare, by their offsets."""
    sites = {}
    for instruction in dis.get_instructions(code):
        with_argument = f"{instruction.opname} {instruction.argrepr}"
        action = ACTIONS.get(instruction.opname) or ACTIONS.get(with_argument)
        span = instruction.positions
        if not action or not span:
            continue
        node = page.by_end.get((NODE_TYPES[action], span.end_lineno, span.end_col_offset))
        if node:
            sites[instruction.offset] = Site(action, node)
    return sites


@lru_cache(maxsize=256)
def globals_read(code: CodeType) -> list[str]:
    """The notebook's names that this code mentions, in its comprehensions too."""
    names: set[str] = set()
    for instruction in dis.get_instructions(code):
        if instruction.opname == "LOAD_GLOBAL":
            names.add(instruction.argval)
    for constant in code.co_consts:
        if isinstance(constant, CodeType) and is_comprehension(constant):
            names.update(globals_read(constant))
    return sorted(names)


def is_comprehension(code: CodeType) -> bool:
    return code.co_name in ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")
