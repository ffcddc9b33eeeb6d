"""Totals that start afresh too seldom or too often.

A total is a variable that starts from 0 or as an empty collection, and then grows.
"""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from minetutor.checking.mistake import Blanks, recognizes
from minetutor.checking.trials import Evidence, Trial
from minetutor.explaining.nodes import is_item_assignment, mentions
from minetutor.tracing.snapshots import Value
from minetutor.tracing.trace import Put, Step, Trace


class Total(NamedTuple):
    name: str
    start: Step  # the first run of a statement that starts it
    steps: list[Step]  # all that follow in the same call


def totals_in(trace: Trace) -> Iterator[Total]:
    """A total for each statement that starts one."""
    for step in trace.statements(ast.Assign):
        for name, value in step.variables.items():
            is_nothing = value.data == 0 or value.size == 0
            if is_nothing and step.sets(name) and not mentions(step.node, name):
                yield Total(name, step, step.after())


def holds_something(value: Value | None) -> bool:
    """Whether a value is a collection with items, or is simple and not 0, "" or None."""
    if not value:
        return False
    return bool(value.size) or (value.has_data and bool(value.data))


def grows(step: Step, name: str) -> bool:
    """Whether a step puts an item in a variable, or works out its new value from its old one."""
    if any(put.name == name for put in step.events_of(Put)):
        return True
    if not step.sets(name):
        return False
    if isinstance(step.node, ast.Assign):
        return mentions(step.node, name)
    return isinstance(step.node, ast.AugAssign)


def stores(step: Step, name: str) -> bool:
    """Whether a step puts a variable's value into a collection."""
    stored = [put.node.args[0] for put in step.events_of(Put) if put.name != name]
    if is_item_assignment(step.node):
        stored.append(step.node.value)
    for call in step.nodes(ast.Call):
        match call:
            case ast.Call(ast.Attribute(attr="append"), [item, *_]):
                stored.append(item)
    return any(mentions(node, name) for node in stored)


# Too seldom


@recognizes("never_reset")
def never_reset(evidence: Evidence) -> Blanks:
    """`{name}` is `{value}` when line {line} stores it, and is never set back before it is stored
    again. So each one includes the last. When should it start afresh?"""
    shown = evidence.shown
    if not shown.wants_grid and shown.expected is not None:
        return None
    for total in totals_in(evidence.trace):
        store = store_without_reset(total, shown)
        if store:
            value = store.variables[total.name]
            return {"name": total.name, "value": value.text, "line": store.node.lineno}
    return None


def store_without_reset(total: Total, shown: Trial) -> Step | None:
    """The first step to store a total that is then stored again, without starting afresh."""
    name = total.name
    last_store: Step | None = None
    for step in total.steps:
        value = step.variables.get(name)
        if step.sets(name) and not grows(step, name):
            last_store = None
            continue
        if not value or step.resumes or not stores(step, name):
            continue
        # If the number of rows is wrong, a row is stored too often, and is not at fault itself.
        is_extra_row = value.size is not None and len(shown.actual) != len(shown.expected)
        if last_store and not is_extra_row:
            is_same_run = step.before()[0] is last_store  # A comprehension makes several steps.
            if not is_same_run and any(grows(other, name) for other in total.steps):
                return last_store
        last_store = step if holds_something(value) else None
    return None


# Too often


@recognizes("reset_too_often")
def reset_too_often(evidence: Evidence) -> Blanks:
    """On {line} throws away the `{value}` that `{name}` held. What should it keep from turn to
    turn?"""
    for total in totals_in(evidence.trace):
        name = total.name
        unused: Value | None = None  # what the total holds, if no line has used that yet
        for step in total.steps:
            value = step.variables.get(name)
            if grows(step, name):
                unused = value if holds_something(value) else None
            elif step.sets(name) and isinstance(step.node, ast.Assign):
                if unused and is_wrongful_reset(step, total):
                    return {"name": name, "value": unused.text, "line": step.quote()}
                is_worth_keeping = is_in_inner_loop(step, total) and holds_something(value)
                unused = value if is_worth_keeping else None
            elif step.reads(name) and not is_only_searched(step, name):
                unused = None
    return None


def is_in_inner_loop(step: Step, total: Total) -> bool:
    """Whether a step is inside more loops than the statement that started a total."""
    return len(step.loops()) > len(total.start.loops())


def is_wrongful_reset(assignment: Step, total: Total) -> bool:
    """Whether an assignment in a loop replaces a total that is needed beyond that one turn."""
    name = total.name
    if is_in_inner_loop(assignment, total):
        is_constant = isinstance(assignment.node.value, ast.Constant)
        if is_constant and holds_something(assignment.variables.get(name)):  # It raises a flag.
            return False
    elif assignment.node is not total.start.node:
        return False

    users = [step for step in total.steps if step.reads(name) and not grows(step, name)]
    loop = assignment.innermost_loop()
    is_for_one_turn = any(user.innermost_loop() is loop and stores(user, name) for user in users)
    return bool(users) and not is_for_one_turn


def is_only_searched(step: Step, name: str) -> bool:
    """Whether a step has a test like `cell not in name`."""
    for comparison in step.nodes(ast.Compare):
        if isinstance(comparison.ops[0], ast.NotIn) and mentions(comparison.comparators[0], name):
            return True
    return False
