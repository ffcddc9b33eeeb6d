"""The global names in some code: finding them, and giving them other names."""

import ast
import re
import symtable
from collections.abc import Iterator, Mapping

# Python counts these as functions, but runs them at once.
COMPREHENSIONS = "listcomp", "setcomp", "dictcomp", "genexpr"
WORD = re.compile(r"\w+")


def names_used(table: symtable.SymbolTable, in_functions: bool) -> list[str]:
    """The global names that some code reads: all, or only those that it reads as it is defined."""
    is_top_level = table.get_name() == "top" and not isinstance(table, symtable.Function)
    if is_top_level:
        symbols = [symbol for symbol in table.get_symbols() if symbol.is_referenced()]
    else:
        symbols = [symbol for symbol in table.get_symbols() if symbol.is_global()]
    names = [symbol.get_name() for symbol in symbols]
    for child in table.get_children():
        runs_later = isinstance(child, symtable.Function) and child.get_name() not in COMPREHENSIONS
        if in_functions or not runs_later:
            names += names_used(child, in_functions)
    return names


def all_names_used(code: str) -> list[str]:
    """The global names that some code reads, as it is defined or when its functions are called."""
    return names_used(symtable.symtable(code, "code", "exec"), in_functions=True)


def renamed(code: str, new_names: Mapping[str, str]) -> str:
    """The code with these globals renamed. Its comments, strings and locals stay as they are."""
    lines = [line.encode() for line in code.split("\n")]  # A node's columns count bytes.
    uses = list(uses_of(set(new_names), ast.parse(code)))
    uses.sort(key=lambda node: (node.lineno, node.col_offset), reverse=True)
    for node in uses:
        line = lines[node.lineno - 1]
        start = node.col_offset
        end = node.end_col_offset
        old_text = line[start:end].decode()
        new_text = WORD.sub(lambda word: new_names.get(word[0], word[0]), old_text)
        lines[node.lineno - 1] = line[:start] + new_text.encode() + line[end:]
    return b"\n".join(lines).decode()


def uses_of(names: set[str], node: ast.AST) -> Iterator[ast.Name | ast.Global]:
    """Each place in a piece of code where one of these globals is used or declared."""
    if isinstance(node, ast.Name) and node.id in names:
        yield node
    if isinstance(node, ast.Global):
        yield node

    body: list[ast.AST] = []
    names_in_body = names
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        body = [node.body] if isinstance(node, ast.Lambda) else list(node.body)
        names_in_body = names - locals_of(node)
    for child in ast.iter_child_nodes(node):
        yield from uses_of(names_in_body if child in body else names, child)


def locals_of(function: ast.FunctionDef | ast.Lambda) -> set[str]:
    """A function's parameters and variables."""
    code = ast.unparse(function)
    # Inside another function, it may say `nonlocal`, which is an error at the margin.
    code = re.sub(r"(?m)^(\s+)nonlocal ", r"\1global ", code)
    table = symtable.symtable(code, "function", "exec").get_children()[-1]
    return {symbol.get_name() for symbol in table.get_symbols() if symbol.is_local()}
