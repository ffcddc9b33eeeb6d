"""From running code back to what the student wrote."""

import ast
import dis
import linecache
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

Statement = ast.stmt | ast.ExceptHandler
Site = tuple[str, Any]  # what an instruction does, and the expression that it does it for

ACTIONS = {
    **dict.fromkeys(["BINARY_SUBSCR", "BINARY_SLICE", "BINARY_OP []"], ("read", ast.Subscript)),
    **dict.fromkeys(["STORE_SUBSCR", "STORE_SLICE"], ("write", ast.Subscript)),
    **dict.fromkeys(["CALL", "CALL_KW", "CALL_FUNCTION_EX"], ("call", ast.Call)),
    **dict.fromkeys(["COMPARE_OP", "CONTAINS_OP"], ("compare", ast.Compare)),
}


class Page:
    """The text of one file or notebook cell."""

    def __init__(self, text: str) -> None:
        with warnings.catch_warnings(action="ignore"):  # Python gave them when it ran this text.
            self.tree = ast.parse(text)
        self.lines = text.split("\n")
        nodes: list[Any] = list(ast.walk(self.tree))
        self.parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        self.by_end = {(type(n), n.end_lineno, n.end_col_offset): n for n in nodes if isinstance(n, ast.expr)}
        # Of two statements on one line, as in `if mine: count += 1`, the outer one stands for both.
        self.statements = {line: n for n in reversed(nodes) if isinstance(n, Statement) for line in own_lines(n)}

    def around(self, node: ast.AST) -> Iterator[Any]:
        """What a piece of code is inside, from the innermost out, as far as its function."""
        while (node := self.parents.get(node, self.tree)) is not self.tree and not isinstance(node, ast.FunctionDef):
            yield node

    def loops_around(self, node: ast.AST) -> list[ast.For | ast.While]:
        return [outer for outer in self.around(node) if isinstance(outer, ast.For | ast.While)]

    def quote(self, node: Any) -> str:
        """An expression, or the head of a statement, as it was written but on one line."""
        lines = [self.lines[n - 1].encode() for n in own_lines(node)]  # Columns are counted in bytes.
        if own_lines(node)[-1] == node.end_lineno:
            lines[-1] = lines[-1][: node.end_col_offset]
        text = " ".join(b" ".join(lines)[node.col_offset :].decode().split()).removesuffix(":")
        return text if len(text) <= 70 else text[:67] + "..."

    def definition(self, code: CodeType) -> Statement | None:
        """The `def` of this code or, for a lambda, the statement that holds it."""
        for node in ast.walk(self.tree):
            if isinstance(node, ast.FunctionDef) and (node.name, first_line(node)) == (
                code.co_name,
                code.co_firstlineno,
            ):
                return node
        return self.statements.get(code.co_firstlineno)


def own_lines(node: Any) -> range:
    """The lines of a statement, without those of its body."""
    if not isinstance(node, Statement) or not hasattr(node, "body"):
        return range(node.lineno, (node.end_lineno or node.lineno) + 1)
    heads = [getattr(node, name, None) for name in ("test", "iter")]
    return range(node.lineno, max([node.lineno, *(head.end_lineno for head in heads if head)]) + 1)


@lru_cache(maxsize=1024)  # A trace meets the same few statements thousands of times.
def own_nodes(statement: ast.AST) -> list[ast.AST]:
    """A statement, and the pieces on its own lines."""
    last = own_lines(statement)[-1]
    parts = [part for part in ast.iter_child_nodes(statement) if getattr(part, "lineno", 0) <= last]
    return [statement, *(node for part in parts for node in ast.walk(part))]


@lru_cache(maxsize=1024)
def own_names(statement: ast.AST, use: type[ast.expr_context]) -> set[str]:
    return {node.id for node in own_nodes(statement) if isinstance(node, ast.Name) and isinstance(node.ctx, use)}


def first_line(node: ast.FunctionDef | ast.ClassDef) -> int:
    return node.decorator_list[0].lineno if node.decorator_list else node.lineno


@lru_cache(maxsize=64)
def parsed(text: str) -> Page | None:
    try:
        return Page(text) if text else None
    except (SyntaxError, ValueError, RecursionError):
        return None


def page_of(filename: str) -> Page | None:
    """None if Python did not keep the source."""
    return parsed("".join(linecache.getlines(filename)))


def encloses(node: ast.Lambda, code: CodeType) -> bool:
    """Whether this is the code of that lambda, and not of another on the same line."""
    body = (node.body.lineno, node.body.col_offset), (node.body.end_lineno or 0, node.body.end_col_offset or 0)
    spots = [(line, col) for line, _, col, end in code.co_positions() if line and col is not None and end]
    return node.lineno == code.co_firstlineno and all(body[0] <= spot <= body[1] for spot in spots)


def definition_of(function: Any) -> ast.AST | None:
    """A function's `def` or `lambda`."""
    if not (code := getattr(function, "__code__", None)) or not (page := page_of(code.co_filename)):
        return None
    if code.co_name != "<lambda>":
        return page.definition(code)
    lambdas = [node for node in ast.walk(page.tree) if isinstance(node, ast.Lambda) and encloses(node, code)]
    return lambdas[-1] if lambdas else None  # the innermost


class Source(NamedTuple):
    """What is known of one function's code."""

    page: Page | None
    definition: Statement | None
    sites: dict[int, Site]
    turns: set[int]  # the places of the instructions that begin a turn of a `for`


class Sources(dict[CodeType, Source]):
    """Each is worked out when it is first asked for."""

    def __missing__(self, code: CodeType) -> Source:
        page = page_of(code.co_filename)
        turns = {step.offset for step in dis.get_instructions(code) if step.opname == "FOR_ITER"}
        definition, sites = (page.definition(code), sites_in(code, page)) if page else (None, {})
        self[code] = Source(page, definition, sites, turns)
        return self[code]


def sites_in(code: CodeType, page: Page) -> dict[int, Site]:
    """The instructions that index, call or compare, by their place in the code."""
    found = {}
    for step in dis.get_instructions(code):
        action, kind = ACTIONS.get(step.opname) or ACTIONS.get(f"{step.opname} {step.argrepr}") or ("", None)
        ends = step.positions and (kind, step.positions.end_lineno, step.positions.end_col_offset)
        if node := page.by_end.get(ends):  # type: ignore[arg-type]
            found[step.offset] = action, node
    return found


@lru_cache(maxsize=256)
def globals_read(code: CodeType) -> list[str]:
    """The notebook's names that this code mentions, in its comprehensions too."""
    names = [step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"]
    inner = [part for part in code.co_consts if isinstance(part, CodeType) and is_comprehension(part)]
    return sorted({*names, *(name for part in inner for name in globals_read(part))})


def is_comprehension(code: CodeType) -> bool:
    return code.co_name in ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")
