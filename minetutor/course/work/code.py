"""The statements and the names in a cell of code. One that is not valid Python has none."""

import ast
import re
import symtable
from functools import cache

from minetutor.checking.answer_code import names_used

MAGIC = re.compile(r"(?m)^[%!].*")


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
