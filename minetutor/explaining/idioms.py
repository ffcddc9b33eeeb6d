"""Pieces of Python that beginners often expect to do something else."""

import ast

from minetutor.checking.mistake import Blanks, recognizes
from minetutor.checking.trials import Evidence
from minetutor.explaining.nodes import called_name, is_called
from minetutor.explaining.totals import grows
from minetutor.tracing.snapshots import as_cell
from minetutor.tracing.trace import Call, Result, Step

# Methods that change a collection in place, and return None.
CHANGING_METHODS = {
    "add",
    "append",
    "discard",
    "extend",
    "insert",
    "remove",
    "shuffle",
    "sort",
    "update",
}
FAMILIAR_METHODS = {"copy", "pop", "popleft", "random", *CHANGING_METHODS}
TAKE_COLLECTIONS = ("set", "update", "extend", "deque")  # These add each item of their argument.

# How many of a trace's first steps are searched, where every run of a statement is looked at.
STEPS_FOR_PAIRS = 300
STEPS_FOR_MATCHES = 500


# Methods


@recognizes("none_kept")
def none_kept(evidence: Evidence) -> Blanks:
    """On {line} keeps what `.{name}` returns, which is `None`. That method changes the
    collection itself."""
    for step in evidence.trace.statements(ast.Assign | ast.Return):
        match step.node.value:
            case ast.Call(ast.Attribute(attr=name)) if name in CHANGING_METHODS:
                return {"line": step.quote(), "name": name}
    return None


@recognizes("not_called")
def not_called(evidence: Evidence) -> str:
    """A method is named, and not called."""
    for step, node in evidence.trace.nodes(ast.Attribute):
        parent = step.page.parents[node]
        if is_called(node, parent) or isinstance(parent, ast.Attribute):
            continue
        if node.attr in FAMILIAR_METHODS:
            return (
                f"On {step.quote(node)} is the method itself, and not its result. "
                "What makes a function run?"
            )
    return ""


# Cells as pairs


@recognizes("cell_taken_apart")
def pair_spilled(evidence: Evidence) -> Blanks:
    """On {line} adds a cell's row and column as two separate numbers. What
    is wanted there is a collection of cells."""
    for step in evidence.trace.steps[:STEPS_FOR_PAIRS]:
        if isinstance(step.node, ast.If):  # A body on the same line may not have run.
            continue
        if any(is_a_cell(step, node) for node in used_as_collections(step)):
            return {"line": step.quote()}
    return None


def used_as_collections(step: Step) -> list[ast.expr]:
    """The expressions whose items a step adds, one by one, to a collection."""
    expressions = []
    for call in step.nodes(ast.Call):
        if called_name(call) in TAKE_COLLECTIONS and call.args:
            expressions.append(call.args[0])
    if isinstance(step.node, ast.AugAssign):
        target = step.variables.get(ast.unparse(step.node.target))
        if target and target.kind == "list":
            expressions.append(step.node.value)
    return expressions


def is_a_cell(step: Step, node: ast.AST) -> bool:
    """Whether an expression is a pair of numbers, or a variable or a call that gave one."""
    if isinstance(node, ast.Tuple):
        parts = step.values_in(node).values()
        return len(node.elts) == 2 and all(part.kind == "int" for part in parts)
    if isinstance(node, ast.Name):
        values = list(step.values_in(node).values())
    else:
        values = [result.value for result in step.events_of(Result) if result.node is node]
    return any(value.kind == "tuple" and as_cell(value.data) for value in values)


@recognizes("pairs_joined")
def pairs_joined(evidence: Evidence) -> Blanks:
    """On {line} joins two pairs end to end into four numbers. It does not add rows to rows and
    columns to columns."""
    for step, node in evidence.trace.nodes(ast.BinOp):
        if not isinstance(node.op, ast.Add):
            continue
        if is_a_cell(step, node.left) and is_a_cell(step, node.right):
            return {"line": step.quote(node)}
    return None


# Lists


@recognizes("first_match")
def first_match(evidence: Evidence) -> Blanks:
    """On {line} finds the first equal item, which need not be the loop's own."""
    for step in evidence.trace.steps[:STEPS_FOR_MATCHES]:
        for call in step.nodes(ast.Call):
            if called_name(call) == "index" and may_find_an_earlier_item(step, call.func.value):
                return {"line": step.quote(call)}
    return None


def may_find_an_earlier_item(step: Step, searched: ast.expr) -> bool:
    """Whether a step searches the items of its comprehension, or of a loop at a repeated item."""
    code = ast.dump(searched)
    if any(ast.dump(part.iter) == code for part in step.nodes(ast.comprehension)):
        return True
    for loop in reversed(step.loops()):
        if isinstance(loop, ast.For) and ast.dump(loop.iter) == code:
            return is_at_a_repeat(step, loop)
    return False


def is_at_a_repeat(step: Step, loop: ast.For) -> bool:
    """Whether the item that a loop is at is equal to one that the loop has passed."""
    name = ast.unparse(loop.target)
    items = []
    for earlier in step.before():
        if earlier.node is loop:
            items.append(earlier.variables[name].text)
        elif not earlier.is_inside(loop):
            break
    current, *passed = items
    return current in passed


@recognizes("not_a_column")
def not_a_column(evidence: Evidence) -> Blanks:
    """On {line} is a row, and not a column: `[:]` only copies the list of rows."""
    for step, node in evidence.trace.nodes(ast.Subscript):
        if ast.unparse(node.value).endswith("[:]"):
            return {"line": step.quote(node)}
    return None


# Arguments


@recognizes("change_stays_inside")
def change_stays_inside(evidence: Evidence) -> Blanks:
    """On {line} changes `{name}` only inside this one call of `{function}`. The caller
    never sees the new value."""
    for step in evidence.trace.statements(ast.Assign | ast.AugAssign):
        if not is_helper_without_result(step.call):
            continue
        for name, argument in step.call.arguments.items():
            is_new_object = isinstance(step.node, ast.Assign) or argument.kind == "int"
            if step.sets(name) and grows(step, name) and is_new_object:
                return {"line": step.quote(), "name": name, "function": step.call.name}
    return None


def is_helper_without_result(call: Call) -> bool:
    """Whether a call was made by another of the student's functions, and returned None."""
    result = call.steps[-1].returned
    return bool(call.caller and result and result.kind == "NoneType")


# These spoil a value, and a later line trips on it.
BEHIND_ERRORS = [none_kept, not_called, pair_spilled, not_a_column]
MISTAKES = [*BEHIND_ERRORS, pairs_joined, first_match, change_stays_inside]
