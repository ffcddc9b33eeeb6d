"""Small questions about a piece of the student's code, which need no trace."""

import ast
from typing import Any

from minetutor.tracing.syntax import Loop, name_of


def called_name(node: ast.AST | None) -> str:
    """The name of the function or method that a node calls, or "" if the node is no call."""
    if not isinstance(node, ast.Call):
        return ""
    if isinstance(node.func, ast.Attribute):
        return node.func.attr
    return name_of(node.func)


def is_called(node: ast.AST, parent: ast.AST) -> bool:
    """Whether a node is the function of the call that is its parent."""
    return isinstance(parent, ast.Call) and parent.func is node


def value_node(statement: ast.AST) -> Any:
    """The expression that a statement returns, assigns or consists of, or else None."""
    return getattr(statement, "value", None)


def nodes_in(statements: list[ast.stmt]) -> list[ast.AST]:
    """Every node of these statements, with those of their bodies."""
    return [node for statement in statements for node in ast.walk(statement)]


def names_in(node: ast.AST) -> set[str]:
    """Every name in a piece of code, whether it is read or set."""
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def mentions(node: ast.AST, name: str) -> bool:
    """Whether a piece of code reads a variable."""
    for part in ast.walk(node):
        if isinstance(part, ast.Name) and part.id == name and isinstance(part.ctx, ast.Load):
            return True
    return False


def loop_variables(*loops: Loop) -> set[str]:
    """The variables that these loops set on each turn. A `while` loop has none."""
    names: set[str] = set()
    for loop in loops:
        if isinstance(loop, ast.For):
            names |= names_in(loop.target)
    return names


def is_if_ending_in(node: ast.AST, kind: Any) -> bool:
    """Whether a node is an `if` whose body ends in a statement of this kind."""
    return isinstance(node, ast.If) and isinstance(node.body[-1], kind)


def is_item_assignment(node: ast.AST) -> bool:
    """Whether a node is a statement such as `grid[row][col] = value`."""
    return isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Subscript)
