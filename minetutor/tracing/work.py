"""A function's work, in units that are the same on every Python, as its reported lines are not."""

import ast
from types import FrameType

from minetutor.tracing.expressions import Unknown
from minetutor.tracing.scope import peeker_for
from minetutor.tracing.syntax import Source, is_comprehension


def work_in(frame: FrameType, event: str, source: Source, last_line: int = 0) -> int:
    """A unit for a call or a turn of a loop, and one for each item that is searched or copied."""
    if event == "opcode":
        offset = frame.f_lasti
        if offset in source.sites:
            try:
                return items_gone_through(source.sites[offset].node, frame)
            except Unknown:
                return 0
        return 1 if offset in source.turns else 0
    if event == "line" and source.page:
        previous = source.page.statements.get(last_line)
        begins_turn = isinstance(previous, ast.While) and previous.body[0].lineno == frame.f_lineno
        return 1 if begins_turn else 0
    if event == "call":
        return 0 if is_comprehension(frame.f_code) else 1
    return 0


def items_gone_through(node: ast.AST, frame: FrameType) -> int:
    """How many items one expression is about to search, count or copy."""
    match node:
        case ast.Compare(item, [ast.In() | ast.NotIn()], [owner]):
            return items_searched(owner, item, frame)
        case ast.Call(ast.Attribute(owner, "index" | "remove"), [item]):
            return items_searched(owner, item, frame)
        case ast.Call(ast.Attribute(owner, "count")):
            return items_in(owner, frame)
        case ast.Call(ast.Name("list" | "set" | "sum" | "sorted"), [owner]):
            return items_in(owner, frame)
    return 0


def items_searched(owner: ast.expr, item: ast.expr, frame: FrameType) -> int:
    """How many items a search of a list or a tuple looks at. Any other search counts as none."""
    peek = peeker_for([frame], {})
    items = peek(owner)
    if type(items) not in (list, tuple):
        return 0
    try:
        return int(items.index(peek(item))) + 1
    except ValueError:
        return len(items)


def items_in(owner: ast.expr, frame: FrameType) -> int:
    """The length of a built-in collection, or 0 for anything else."""
    peek = peeker_for([frame], {})
    items = peek(owner)
    if type(items) in (list, tuple, range, set, str):
        return len(items)
    return 0
