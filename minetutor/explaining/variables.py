"""Variables that come from the wrong place, or that change at the wrong time."""

import ast
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from minetutor.checking.mistake import Blanks, recognizes
from minetutor.checking.trials import Evidence
from minetutor.tracing.snapshots import Value
from minetutor.tracing.trace import NOTEBOOKS, Access, Put, Step, Test

SIZES = {"rows", "cols", "row", "col", "height", "width", "size", "shape", "n", "mines", "columns", *"rcijxymwh"}


def mentions(node: ast.AST, name: str) -> bool:
    return any(isinstance(n, ast.Name) and n.id == name and isinstance(n.ctx, ast.Load) for n in ast.walk(node))


@recognizes("notebooks_variable")
def notebooks_variable(evidence: Evidence) -> Blanks:
    """On {line} uses the notebook's `{name}`, which has nothing to do with the input that was handed in.{others} How
    can `{function}` get that from its arguments?"""
    steps = [] if evidence.shown.right else evidence.trace.steps
    changed = {
        name for s in steps for name, value in s.variables.items() if s.call.steps[0].variables.get(name) != value
    }
    uses: dict[str, Step] = {}
    for step, node in evidence.trace.nodes(ast.Name) if steps else ():
        name, value = node.id, step.variables.get(node.id + NOTEBOOKS)
        is_called = getattr(step.call.page.parents[node], "func", None) is node
        if value and not is_called and name not in step.variables and name + NOTEBOOKS not in changed:
            is_size = (
                value.kind in ("int", "tuple")
                and value.data is not ...
                and (name in SIZES or name.lower() in SIZES - {"row", "col"})
            )
            if is_size or step.drawn_as.get(name + NOTEBOOKS) in step.grids or name in evidence.subject.parameters:
                uses.setdefault(name, step)
    if not uses:
        return None
    (name, step), *rest = uses.items()
    others = "".join(f" The same goes for `{other}` on line {use.node.lineno}." for other, use in rest[:2])
    return {"line": step.quote(), "name": name, "others": others, "function": step.call.name}


def holds_something(value: Value | None) -> bool:
    return bool(value and (value.size or value.data not in (0, ..., "", None)))


def is_start(step: Step, name: str) -> bool:
    """Whether a step gives a variable the value that a total or a collection starts from."""
    value = step.variables.get(name)
    is_assignment = isinstance(step.node, ast.Assign) and step.sets(name) and not mentions(step.node, name)
    return bool(is_assignment and value and (value.data == 0 or value.size == 0))


def grows(step: Step, name: str) -> bool:
    is_sum = step.sets(name) and (
        isinstance(step.node, ast.AugAssign) or (isinstance(step.node, ast.Assign) and mentions(step.node, name))
    )
    return is_sum or any(isinstance(event, Put) and event.name == name for event in step.events)


def totals(evidence: Evidence) -> Iterator[tuple[str, Step, list[Step]]]:
    """Each variable that starts from nothing, with the first step that starts it and all that follow in that call."""
    for step in evidence.trace.statements(ast.Assign):
        for name in step.variables:
            if is_start(step, name):
                yield name, step, step.call.steps[step.call.steps.index(step) + 1 :]


def stores(step: Step, name: str) -> bool:
    """Whether a step puts the variable's value into a result."""
    nodes = [event.node.args[0] for event in step.events if isinstance(event, Put) and event.name != name]
    if isinstance(step.node, ast.Assign) and isinstance(step.node.targets[0], ast.Subscript):
        nodes.append(step.node.value)
    calls = [n.args[0] for n in step.nodes(ast.Call) if getattr(n.func, "attr", "") == "append" and n.args]
    return any(mentions(node, name) for node in [*nodes, *calls])


@recognizes("never_reset")
def never_reset(evidence: Evidence) -> Blanks:
    """`{name}` is `{value}` when line {line} stores it, and is never set back before it is stored again. So each one
    includes the last. When should it start afresh?"""
    for name, _, steps in totals(evidence) if evidence.shown.wants_grid or evidence.shown.expected is None else ():
        stored: Step | None = None
        for step in steps:
            value = step.variables.get(name)
            if step.sets(name) and not grows(step, name):
                stored = None
            elif value and stores(step, name) and not step.resumes:
                is_row_too_many = value.size is not None and len(evidence.shown.actual) != len(evidence.shown.expected)
                is_again = bool(stored and step.before()[0] is not stored)  # A comprehension makes several steps.
                if stored and is_again and not is_row_too_many and any(grows(other, name) for other in steps):
                    return {"name": name, "value": stored.variables[name].text, "line": stored.node.lineno}
                stored = step if holds_something(value) else None
    return None


@recognizes("reset_too_often")
def reset_too_often(evidence: Evidence) -> Blanks:
    """On {line} throws away the `{value}` that `{name}` held. What should it keep from one turn of the loop to
    the next?"""
    for name, start, steps in totals(evidence):
        page, unread = start.call.page, None  # a value that no line has used yet
        for step in steps:
            value = step.variables.get(name)
            if grows(step, name):
                unread = value if holds_something(value) else None
            elif step.sets(name) and isinstance(step.node, ast.Assign):
                is_inner = len(page.loops_around(step.node)) > len(page.loops_around(start.node))
                is_flag = is_inner and isinstance(step.node.value, ast.Constant) and holds_something(value)
                users = [s for s in steps if s.reads(name) and not grows(s, name)]
                loop = page.loops_around(step.node)[:1]
                is_for_one_turn = any(page.loops_around(s.node)[:1] == loop for s in users if stores(s, name))
                if unread and (step.node is start.node or is_inner) and users and not is_flag and not is_for_one_turn:
                    return {"name": name, "value": unread.text, "line": step.quote()}
                unread = value if is_inner and holds_something(value) else None
            elif step.reads(name) and not is_only_searched(step, name):
                unread = None
    return None


def is_only_searched(step: Step, name: str) -> bool:
    return any(isinstance(n.ops[0], ast.NotIn) and mentions(n.comparators[0], name) for n in step.nodes(ast.Compare))


def targets(*loops: ast.For | ast.While) -> set[str]:
    nodes = [node for loop in loops if isinstance(loop, ast.For) for node in ast.walk(loop.target)]
    return {node.id for node in nodes if isinstance(node, ast.Name)}


@recognizes("name_reused")
def name_reused(evidence: Evidence) -> Blanks:
    """On {line} changes `{name}` from `{old}` to `{new}`, and line {later} goes on to use it. Is it still what that
    line takes it for?"""
    for call in evidence.trace.calls[:50]:
        for n, (before, step) in enumerate(pairwise(call.steps), 2):
            loops = call.page.loops_around(step.node)
            for name in sorted((targets(*loops) | set(call.arguments)) - {"_", "mines"}):
                old, new = before.variables.get(name), step.variables.get(name)
                if not (old and new and old != new and old.data is not ... and step.sets(name)):
                    continue
                if later := next(
                    (s for s in call.steps[n:] if (s.reads(name) or grows(s, name)) and is_misled(s, step, name)), None
                ):
                    return {
                        "line": step.quote(),
                        "name": name,
                        "old": old.text,
                        "new": new.text,
                        "later": later.node.lineno,
                    }
    return None


def between(first: Step, last: Step) -> list[Step]:
    steps = first.call.steps
    return steps[steps.index(first) + 1 : steps.index(last)]


def is_misled(later: Step, change: Step, name: str) -> bool:
    """Whether a step that uses a changed name must have wanted its old value."""
    page = change.call.page
    if any(step.sets(name) and step.node is not change.node for step in between(change, later)):
        return False
    if isinstance(change.node, ast.For):  # After that loop, or in it but as `row == row`, or never having been used.
        if name in change.call.arguments and not any(step.reads(name) for step in change.before()):
            return True
        is_with_itself = any(ast.dump(n.left) == ast.dump(n.comparators[0]) for n in later.nodes(ast.Compare))
        return is_with_itself or change.node not in [later.node, *page.loops_around(later.node)]
    loops = page.loops_around(change.node)  # `row += dr` takes each step from where the last one ended.
    return (
        bool(loops)
        and grows(change, name)
        and later.node is change.node
        and isinstance(loops[0], ast.For)
        and name not in targets(loops[0])
    )


@recognizes("reads_own_writing")
def reads_own_writing(evidence: Evidence) -> Blanks:
    """On {line} looks at {cell} after line {writer} has changed it from `{old}` to `{new}`. Which grid still has the
    input as it was?"""
    written: dict[Any, tuple[Step, Any]] = {}
    for before, step in pairwise(evidence.trace.steps):
        sought = {value.data for test in step.events if isinstance(test, Test) for value in (test.left, test.right)}
        for access in (
            event for event in step.events if isinstance(event, Access) and len(event.places) == 1 and event.value
        ):
            name, (row, col) = place = access.places[0]
            if access.writes and name in before.grids and col < len(before.grids[name].rows[row]):
                written.setdefault(place, (step, before.grids[name].rows[row][col]))
            elif place in written and access.value and access.value.data != written[place][1]:
                writer, old = written[place]
                is_a_count = evidence.shown.changed and evidence.shown.wants_grid and len(evidence.shown.args) == 1
                if not (old in sought & {"m"} or (is_a_count and old != "_")):
                    continue
                return {
                    "line": step.quote(access.node),
                    "cell": place[1],
                    "writer": writer.node.lineno,
                    "old": repr(old),
                    "new": access.value.text,
                }
    return None


MISTAKES = [reset_too_often, name_reused, reads_own_writing]
