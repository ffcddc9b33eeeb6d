"""Pieces of Python that beginners often expect to do something else."""

import ast
from itertools import takewhile
from typing import Any

from minetutor.checking.mistake import Blanks, recognizes
from minetutor.checking.trials import Evidence
from minetutor.explaining.variables import grows
from minetutor.tracing.snapshots import Value, as_cell
from minetutor.tracing.trace import Result, Step

CHANGERS = {"add", "append", "extend", "update", "sort", "remove", "discard", "shuffle", "insert"}


def method(node: ast.AST) -> str:
    """The name of what a call calls."""
    return str(getattr(node.func, "attr", getattr(node.func, "id", ""))) if isinstance(node, ast.Call) else ""


def is_a_cell(step: Step, node: ast.AST) -> bool:
    if isinstance(node, ast.Tuple):
        return len(node.elts) == 2 and all(value.kind == "int" for value in step.values_in(node).values())
    results = [event.value for event in step.events if isinstance(event, Result) and event.node is node]
    found: list[Value | None] = [*results] or (
        [step.values_in(node).get(node.id)] if isinstance(node, ast.Name) else []
    )
    return any(value and value.kind == "tuple" and as_cell(value.data) for value in found)


@recognizes("none_kept")
def none_kept(evidence: Evidence) -> Blanks:
    """On {line} keeps what `.{name}` returns. That method changes the collection itself, and returns `None`."""
    for step in evidence.trace.statements(ast.Assign | ast.Return):
        if method(step.node.value) in CHANGERS and isinstance(step.node.value.func, ast.Attribute):
            return {"line": step.quote(), "name": method(step.node.value)}
    return None


@recognizes("not_called")
def not_called(evidence: Evidence) -> str:
    """A method is named, and not called."""
    for step, node in evidence.trace.nodes(ast.Attribute):
        outer = step.call.page.parents[node]
        is_left_bare = getattr(outer, "func", None) is not node and not isinstance(outer, ast.Attribute)
        if node.attr in {"copy", "pop", "popleft", "random", *CHANGERS} and is_left_bare:
            return f"On {step.quote(node)} is the method itself, and not its result. What makes a function run?"
    return ""


@recognizes("cell_taken_apart")
def pair_spilled(evidence: Evidence) -> Blanks:
    """On {line} takes a cell apart, and adds its row and its column as two separate numbers. What is wanted there is a
    collection of cells."""
    for step in evidence.trace.steps[:300]:
        given = [
            call.args[0]
            for call in step.nodes(ast.Call)
            if method(call) in ("set", "update", "extend", "deque") and call.args
        ]
        total = step.variables.get(ast.unparse(step.node.target)) if isinstance(step.node, ast.AugAssign) else None
        if total and total.kind == "list":
            given.append(step.node.value)
        has_run = not isinstance(step.node, ast.If)  # The body of a one-line `if` is no step of its own.
        if has_run and any(is_a_cell(step, node) for node in given):
            return {"line": step.quote()}
    return None


@recognizes("pairs_joined")
def pairs_joined(evidence: Evidence) -> Blanks:
    """On {line} joins two pairs end to end into four numbers. It does not add rows to rows and columns to columns."""
    for step, node in evidence.trace.nodes(ast.BinOp):
        if isinstance(node.op, ast.Add) and is_a_cell(step, node.left) and is_a_cell(step, node.right):
            return {"line": step.quote(node)}
    return None


@recognizes("first_match")
def first_match(evidence: Evidence) -> Blanks:
    """On {line} gives the place of the first item that is equal to it, which need not be the one that the loop is
    at."""
    for step in evidence.trace.steps[:500]:
        loops = {ast.dump(loop.iter): loop for loop in step.call.page.loops_around(step.node) if hasattr(loop, "iter")}
        for node in (node for node in step.nodes(ast.Call) if method(node) == "index"):
            is_inline = any(ast.dump(part.iter) == ast.dump(node.func.value) for part in step.nodes(ast.comprehension))
            if is_inline or ((loop := loops.get(ast.dump(node.func.value))) and is_a_repeat(step, loop)):
                return {"line": step.quote(node)}
    return None


def is_a_repeat(step: Step, loop: Any) -> bool:
    """Whether the item that a loop is at is equal to one that it has passed."""
    inside = takewhile(lambda earlier: loop in [earlier.node, *step.call.page.around(earlier.node)], step.before())
    latest, *others = [turn.variables[ast.unparse(loop.target)].text for turn in inside if turn.node is loop]
    return latest in others


@recognizes("not_a_column")
def not_a_column(evidence: Evidence) -> Blanks:
    """On {line} is a row, and not a column: `[:]` only copies the list of rows."""
    for step, node in evidence.trace.nodes(ast.Subscript):
        if ast.unparse(node.value).endswith("[:]"):
            return {"line": step.quote(node)}
    return None


@recognizes("change_stays_inside")
def change_stays_inside(evidence: Evidence) -> Blanks:
    """On {line} gives `{name}` a new value inside this one call of `{function}`. The caller's `{name}` does not
    change, and nothing is returned."""
    for step in evidence.trace.statements(ast.Assign | ast.AugAssign):
        call, end = step.call, step.call.steps[-1].returned
        for name, value in call.arguments.items() if call.caller and end and end.kind == "NoneType" else ():
            is_new_object = isinstance(step.node, ast.Assign) or value.kind == "int"
            if step.sets(name) and grows(step, name) and is_new_object:
                return {"line": step.quote(), "name": name, "function": call.name}
    return None


# These spoil a value, and a later line trips on it.
BEHIND_ERRORS = [none_kept, not_called, pair_spilled, not_a_column]
MISTAKES = [*BEHIND_ERRORS, pairs_joined, first_match, change_stays_inside]
