"""Compiling a student's code again, with checkpoints. Start reading at `copy_of`."""

import ast
from types import CodeType
from typing import Any

from mineview.recompiling import listeners, placed, recompiled

EXITS = ast.Return, ast.Break, ast.Continue, ast.Raise


class Slot:
    """Holds the meter that every checkpoint calls. Its `meter` is set before any copy runs."""

    meter: Any


slot = Slot()


def copy_of(code: CodeType) -> CodeType | None:
    """This code with checkpoints, or None if its source is lost or has changed since it ran."""
    return recompiled(code, AddCheckpoints, slot)


class AddCheckpoints(ast.NodeTransformer):
    """Puts a checkpoint at the start of every function, and of every turn of a loop."""

    def visit(self, node: ast.AST) -> Any:
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                first_line = next(filter(is_run, node.body), node)
                start = checkpoint("on_function", lines_sure_to_run(node.body), first_line)
                node.body.insert(0, ast.copy_location(ast.Expr(start), start))
            case ast.For() | ast.AsyncFor() | ast.While():
                turn = checkpoint("on_turn", 1 + lines_sure_to_run(node.body), node)
                node.body.insert(0, ast.copy_location(ast.Expr(turn), turn))
            case ast.Lambda():
                node.body = ast.BoolOp(ast.And(), [checkpoint("on_function", 1, node), node.body])
            case ast.comprehension():
                node.ifs.insert(0, checkpoint("on_turn", 1, node.iter))
        return self.generic_visit(node)


def checkpoint(method: str, lines: int, place: ast.stmt | ast.expr) -> ast.expr:
    """The expression `slot.meter.method(lines)`, which is true, on the first line of a node."""
    function = ast.Attribute(listeners("meter"), method, ast.Load())
    call: ast.expr = placed(ast.Call(function, [ast.Constant(lines)], []), place)
    return call


def lines_sure_to_run(block: list[ast.stmt]) -> int:
    """How many statements of a block come before it can be left, apart from those within them."""
    lines = 0
    for statement in block:
        if is_run(statement):
            lines += 1
        if any(isinstance(node, EXITS) for node in ast.walk(statement)):
            break
    return lines


def is_run(statement: ast.stmt) -> bool:
    """Whether a statement does something, as a docstring or `global` does not."""
    if isinstance(statement, ast.Expr):
        return not isinstance(statement.value, ast.Constant)
    return not isinstance(statement, ast.Global | ast.Nonlocal)
