"""Variables that come from the wrong place, or that change at the wrong time."""

import ast
from itertools import pairwise
from typing import Any

from minetutor.checking.mistake import Blanks, recognizes
from minetutor.checking.trials import Evidence, Trial
from minetutor.explaining.nodes import is_called, loop_variables
from minetutor.explaining.totals import grows
from minetutor.tracing.snapshots import Value
from minetutor.tracing.trace import NOTEBOOK_SUFFIX, Access, Comparison, Place, Step, Trace

# Names that are usual for a size or a position, in small letters or in capitals.
SIZE_NAMES = {
    *("rows", "cols", "columns", "height", "width", "size", "shape", "mines"),
    *("r", "c", "i", "j", "x", "y", "m", "n", "w", "h"),
}
POSITION_NAMES = {"row", "col"}  # only in small letters, since ROW and COL may be constants
REUSABLE_NAMES = {"_", "mines"}  # `mines` is often counted down on purpose.
MOST_CALLS_SEARCHED = 50


# A variable of the notebook


@recognizes("notebooks_variable")
def notebooks_variable(evidence: Evidence) -> Blanks:
    """On {line} uses the notebook's `{name}`, which has nothing to do with the input.
    How can `{function}` get that from its arguments?"""
    if evidence.shown.right:
        return None
    uses = notebook_inputs_used(evidence)
    if not uses:
        return None
    name, step = next(iter(uses.items()))
    return {"line": step.quote(), "name": name, "function": step.call.name}


def notebook_inputs_used(evidence: Evidence) -> dict[str, Step]:
    """The notebook's variables that are used as if they were inputs, each with its first use."""
    changed = changed_variables(evidence.trace)
    uses: dict[str, Step] = {}
    for step, node in evidence.trace.nodes(ast.Name):
        name = node.id
        notebook_name = name + NOTEBOOK_SUFFIX
        value = step.variables.get(notebook_name)
        if not value or name in step.variables or notebook_name in changed:
            continue
        if is_called(node, step.page.parents[node]):
            continue
        is_grid = step.drawn_as.get(notebook_name) in step.grids
        if is_grid or is_size_or_position(name, value) or name in evidence.subject.parameters:
            uses.setdefault(name, step)
    return uses


def changed_variables(trace: Trace) -> set[str]:
    """The variables that at some step differ from what they were when that step's call began."""
    changed = set()
    for step in trace.steps:
        at_start = step.call.steps[0].variables
        for name, value in step.variables.items():
            if at_start.get(name) != value:
                changed.add(name)
    return changed


def is_size_or_position(name: str, value: Value) -> bool:
    """Whether a variable is a whole number or a pair, with a name that is usual for those."""
    if value.kind not in ("int", "tuple") or not value.has_data:
        return False
    return name in POSITION_NAMES or name.lower() in SIZE_NAMES


# One name for two things


@recognizes("name_reused")
def name_reused(evidence: Evidence) -> Blanks:
    """On {line} changes `{name}` from `{old}` to `{new}` while the old value is still needed.
    Does one name stand for two things?"""
    for call in evidence.trace.calls[:MOST_CALLS_SEARCHED]:
        for before, step in pairwise(call.steps):
            for name in names_overwritten(step, before):
                if first_misled_step(step, name):
                    return {
                        "line": step.quote(),
                        "name": name,
                        "old": before.variables[name].text,
                        "new": step.variables[name].text,
                    }
    return None


def names_overwritten(step: Step, before: Step) -> list[str]:
    """The parameters, and variables of the loops around a step, whose simple value it changes."""
    in_use = loop_variables(*step.loops()) | set(step.call.arguments)
    names = []
    for name in sorted(in_use - REUSABLE_NAMES):
        old = before.variables.get(name)
        new = step.variables.get(name)
        if old and new and old != new and old.has_data and step.sets(name):
            names.append(name)
    return names


def first_misled_step(change: Step, name: str) -> Step | None:
    """The first step to use a changed variable that must have wanted its old value."""
    for later in change.after():
        uses_it = later.reads(name) or grows(later, name)
        if uses_it and wants_old_value(later, change, name):
            return later
        if later.sets(name) and later.node is not change.node:  # The changed value is gone.
            return None
    return None


def wants_old_value(later: Step, change: Step, name: str) -> bool:
    """Whether a step that uses a changed variable must have wanted its old value."""
    if isinstance(change.node, ast.For):
        is_in_that_loop = later.node is change.node or change.node in later.loops()
        if not is_in_that_loop or compares_with_itself(later):
            return True
        is_parameter = name in change.call.arguments
        return is_parameter and not any(earlier.reads(name) for earlier in change.before())

    # `row += dr` in a loop takes each step from where the last one ended.
    loop = change.innermost_loop()
    if not isinstance(loop, ast.For) or name in loop_variables(loop):
        return False
    return later.node is change.node and grows(change, name)


def compares_with_itself(step: Step) -> bool:
    """Whether a step has a test like `row == row`."""
    for comparison in step.nodes(ast.Compare):
        if ast.dump(comparison.left) == ast.dump(comparison.comparators[0]):
            return True
    return False


# One grid for the input and the result


@recognizes("reads_own_writing")
def reads_own_writing(evidence: Evidence) -> Blanks:
    """On {line} reads {cell} after it has been changed from `{old}` to `{new}`. Which
    grid still has the input as it was?"""
    old_values: dict[Place, Any] = {}  # of the cells that have been written to
    for before, step in pairwise(evidence.trace.steps):
        for access in step.events_of(Access):
            if len({place.cell for place in access.places}) != 1 or not access.value:
                continue
            place = access.places[0]  # Two grids may share the cell's row.
            if access.writes and has_place(before, place):
                row, col = place.cell
                old = before.grids[place.grid].rows[row][col]
                old_values.setdefault(place, old)
                continue
            old = old_values.get(place, access.value.data)
            if access.value.data != old and needs_old_value(step, old, evidence.shown):
                return {
                    "line": step.quote(access.node),
                    "cell": place.cell,
                    "old": repr(old),
                    "new": access.value.text,
                }
    return None


def has_place(step: Step, place: Place) -> bool:
    """Whether a step has the grid of a place, with a row that is long enough to hold it."""
    if place.grid not in step.grids:
        return False
    row, col = place.cell
    return col < len(step.grids[place.grid].rows[row])


def needs_old_value(step: Step, old: Any, shown: Trial) -> bool:
    """Whether a step that reads a changed cell needed what the cell held at first.

    It did if it is looking for a mine that was there, or if the task is to make a new grid from
    one grid and the function is writing over that one.
    """
    if old == "m":
        for test in step.events_of(Comparison):
            if "m" in (test.left.data, test.right.data):
                return True
    overwrites_only_input = bool(shown.changed) and shown.wants_grid and len(shown.args) == 1
    return overwrites_only_input and old != "_"


MISTAKES = [name_reused, reads_own_writing]
