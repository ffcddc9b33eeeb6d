"""Compiling a student's code again, with checkpoints. Start reading at `copy_of`."""

import __future__

import ast
import linecache
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from types import CodeType
from typing import Any

# A syntax tree cannot hold an object. So this text stands for the slot until the code is compiled.
PLACEHOLDER = "<the slot that holds the meter>"
EXITS = ast.Return, ast.Break, ast.Continue, ast.Raise


class Slot:
    """Holds the meter that every checkpoint calls. Its `meter` is set before any copy runs."""

    meter: Any


slot = Slot()


def copy_of(code: CodeType) -> CodeType | None:
    """This code with checkpoints, or None if its source is lost or has changed since it ran."""
    text = "".join(linecache.getlines(code.co_filename))
    flags = code.co_flags & __future__.annotations.compiler_flag
    return copies_in(text, code.co_filename, flags).get(code)


@lru_cache(maxsize=64)
def copies_in(text: str, filename: str, flags: int) -> dict[CodeType, CodeType]:
    """For the code of each function in a file or a cell, its copy."""
    copies: dict[CodeType, CodeType] = {}

    def functions_in(statements: list[ast.stmt]) -> list[CodeType]:
        module = ast.Module(statements, [])
        return list(code_within(compile(module, filename, "exec", flags, dont_inherit=True)))

    # Python gave any warnings when it ran this text.
    with warnings.catch_warnings(action="ignore"), suppress(SyntaxError, ValueError):
        originals = ast.parse(text).body
        changed = ast.fix_missing_locations(AddCheckpoints().visit(ast.parse(text))).body
        # A file is compiled whole, and a cell one statement at a time. The code can differ.
        units = [slice(i, i + 1) for i in range(len(originals))]
        for unit in [*units, slice(None)]:
            before = functions_in(originals[unit])
            after = [with_slot(code) for code in functions_in(changed[unit])]
            copies.update(list(zip(before, after, strict=True)))
    return copies


def code_within(code: CodeType) -> Iterator[CodeType]:
    """The code of each function, lambda and comprehension inside this code, at any depth."""
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from code_within(constant)


def with_slot(code: CodeType) -> CodeType:
    """The code with the slot in place of its placeholder."""
    constants: list[Any] = []
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            constants.append(with_slot(constant))
        elif isinstance(constant, str) and constant == PLACEHOLDER:
            constants.append(slot)
        else:
            constants.append(constant)
    return code.replace(co_consts=tuple(constants))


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
    meter = ast.Attribute(ast.Constant(PLACEHOLDER), "meter", ast.Load())
    call = ast.Call(ast.Attribute(meter, method, ast.Load()), [ast.Constant(lines)], [])
    call.lineno = call.end_lineno = place.lineno
    call.col_offset = call.end_col_offset = place.col_offset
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
