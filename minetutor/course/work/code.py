"""The statements and the names in a cell of code. One that is not valid Python has none."""

import ast
import re
import symtable
from functools import cache

from minetutor.checking.global_names import names_used

MAGIC = re.compile(r"(?m)^[%!].*")
OWNER = re.compile(r"^(\w+)[.\[]")  # the `x` of `x[i]` or of `x.append(0)`
DEFINITIONS = ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef, ast.Assign


@cache
def statements_in(code: str) -> list[str]:
    """The text of each statement at the top level, with its decorators."""
    try:
        body = ast.parse(code).body
    except (SyntaxError, ValueError):
        return []
    lines = code.split("\n")
    statements = []
    for statement in body:
        decorators = getattr(statement, "decorator_list", [])
        first_line = min(node.lineno for node in [statement, *decorators])
        statements.append("\n".join(lines[first_line - 1 : statement.end_lineno]))
    return statements


@cache
def simple_statements_in(code: str) -> list[str]:
    """The statements at the top level, but for magics, and with an import for each name."""
    found: list[str] = []
    for statement in statements_in(MAGIC.sub("", code)):
        [node, *_] = ast.parse(statement).body
        if isinstance(node, ast.ImportFrom):
            imports = [ast.ImportFrom(node.module, [name], node.level) for name in node.names]
            found += map(ast.unparse, imports)
        else:
            found.append(statement)
    return found


@cache
def symbols_of(code: str) -> symtable.SymbolTable:
    try:
        return symtable.symtable(MAGIC.sub("", code), "cell", "exec")
    except (SyntaxError, ValueError):
        return symtable.symtable("", "cell", "exec")


def names_defined_by(code: str) -> set[str]:
    """The names that some code assigns, defines or imports at its top level."""
    symbols = symbols_of(code).get_symbols()
    return {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}


def names_needed_by(code: str) -> set[str]:
    """The global names that some code reads, and does not define."""
    return set(names_used(symbols_of(code), in_functions=True)) - names_defined_by(code)


def is_definition(statement: str) -> bool:
    """Whether a statement gives its names new values, as opposed to changing them or looping."""
    [node, *_] = ast.parse(statement).body
    return isinstance(node, DEFINITIONS)


@cache
def names_changed_by(statement: str) -> set[str]:
    """The names that a statement defines, or changes as `x[i] = 0` and `x.append(0)` do."""
    names = names_defined_by(statement)
    [whole, *_] = ast.parse(statement).body
    if isinstance(whole, ast.FunctionDef | ast.ClassDef):
        return names
    for node in ast.walk(whole):
        is_stored = isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)
        is_method = isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
        if is_stored or is_method:
            names.update(OWNER.findall(ast.unparse(node)))
    return names
