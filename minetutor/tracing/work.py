"""A function's work, in units that are the same on every Python, as the lines that it reports are not."""

import ast
from contextlib import suppress
from types import FrameType

from minetutor.tracing.expressions import Unknown
from minetutor.tracing.scope import peeker_for
from minetutor.tracing.syntax import Source, is_comprehension


def work_in(frame: FrameType, event: str, source: Source, last_line: int = 0) -> int:
    """A unit for a call or a turn of a loop, and one for each item that is searched or copied."""
    if event == "call":
        return not is_comprehension(frame.f_code)
    if event == "line" and source.page:
        loop = source.page.statements.get(last_line)
        return isinstance(loop, ast.While) and loop.body[0].lineno == frame.f_lineno
    if event == "opcode" and frame.f_lasti in source.sites:
        with suppress(Unknown):
            return items_gone_through(source.sites[frame.f_lasti][1], frame)
    return event == "opcode" and frame.f_lasti in source.turns


def items_gone_through(node: ast.AST, frame: FrameType) -> int:
    """How many items of a list one expression is about to search, count or copy."""
    match node:
        case ast.Compare(item, [ast.In() | ast.NotIn()], [owner]) | ast.Call(
            ast.Attribute(owner, "index" | "remove"), [item]
        ):
            peek = peeker_for([frame], {})
            if type(items := peek(owner)) in (list, tuple):
                with suppress(ValueError):
                    return int(items.index(peek(item))) + 1
                return len(items)
        case ast.Call(ast.Attribute(owner, "count")) | ast.Call(ast.Name("list" | "set" | "sum" | "sorted"), [owner]):
            items = peeker_for([frame], {})(owner)
            return len(items) if type(items) in (list, tuple, range, set, str) else 0
    return 0
