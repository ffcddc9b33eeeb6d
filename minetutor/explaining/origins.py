"""The one line that produced, or decided, the student's value at one place in a wrong result.

This names no fault. Each function gives what is said of that line, or "" if the trace does not
single one out.

named    the cells that the broken rule mentions, which are those that matter to the miss.
"""

import ast
import re
from itertools import groupby, pairwise
from typing import Any

from minelib.grid import Cell, Grid
from minetutor.checking.misses import Miss
from minetutor.checking.trials import Evidence
from minetutor.explaining.cell_tests import skipped_read, turned_away, unread_cells
from minetutor.explaining.nodes import called_name, is_if_ending_in, is_item_assignment, value_node
from minetutor.explaining.quoting import about_decision, about_test_behind, formula_with_values
from minetutor.explaining.results import loop_without_turns
from minetutor.explaining.totals import grows
from minetutor.explaining.wrong_values import BEFORE_YOURS
from minetutor.tracing.scope import RETURNED
from minetutor.tracing.syntax import name_of
from minetutor.tracing.trace import Access, Place, Result, Step, Trace

CELL_IN_TEXT = r"\((-?\d+), (-?\d+)\)"
CONVERSIONS = "list", "set", "tuple", "sorted", "int", "float", "bool", "len", "array"
GATHERING = "sum", "tolist", "reshape"


def origin_of(evidence: Evidence, miss: Miss, advice: str) -> str:
    """What is said of the line behind a miss. `advice` is from the miss's rule."""
    trace = evidence.trace
    if not trace.steps or trace.is_cut:
        return ""
    rule, _, _ = advice.rpartition(BEFORE_YOURS)
    named = [(int(row), int(col)) for row, col in re.findall(CELL_IN_TEXT, rule)]
    if miss.kind == "grid":
        found = origin_of_cell(trace, miss, named)
    elif miss.kind == "set":
        found = origin_of_set_item(trace, miss)
    elif miss.kind == "dict":
        found = origin_of_dict_value(trace, miss)
    elif miss.kind == "value" and is_too_small(miss):
        found = skipped_read(trace.steps, named[1:]) or loop_without_turns(trace)
    else:
        found = ""
    return found or origin_of_value(trace, trace.steps[-1], miss)


def is_too_small(miss: Miss) -> bool:
    return type(miss.got) is int and type(miss.wanted) is int and miss.got < miss.wanted


# A value that one statement stores or returns


def origin_of_value(trace: Trace, step: Step, miss: Miss) -> str:
    """Follow a value back through names and helpers, to the formula or the test that gave it."""
    if isinstance(step.node, ast.If):  # Its body is on the same line.
        return about_decision(step, True) if step.returned else ""
    if isinstance(step.node, ast.AugAssign):
        return "" if is_too_small(miss) else comes_from(step)
    value = stored_value(step)
    if isinstance(value, ast.Name):
        return origin_of_variable(trace, step, value.id, miss)
    if not value:
        return ""
    if is_literal(value):
        return origin_of_literal(step, miss)
    is_from_helper = step.resumes and any(each.node is value for each in step.events_of(Result))
    if is_from_helper and miss.kind in ("grid", "value"):
        helpers_end = trace.steps[trace.steps.index(step) - 1]
        if miss.got is None and not isinstance(helpers_end.node, ast.Return):
            return f"`{helpers_end.call.name}` ends without reaching a `return`."
        return origin_of_value(trace, helpers_end, miss)
    if isinstance(step.node, ast.Return) and only_gathers(step, value, miss):
        return ""
    return comes_from(step, value)


def only_gathers(step: Step, value: ast.expr, miss: Miss) -> bool:
    """Whether an expression just joins or adds up collections that may have been wrong already."""
    if any(isinstance(node, ast.comprehension) for node in ast.walk(value)):
        return False
    if miss.kind != "set" and called_name(value) not in GATHERING:
        return False
    for name, held in step.values_in(value).items():
        if name not in step.call.arguments and not held.has_data:
            return True
    return False


def stored_value(step: Step) -> ast.expr | None:
    """The expression that a statement returns, assigns or appends, without any conversion."""
    value = value_node(step.node)
    if isinstance(step.node, ast.Expr) and called_name(value) != "append":
        return None
    while called_name(value) in ("append", *CONVERSIONS) and len(value.args) == 1:
        value = value.args[0]
    return value if isinstance(value, ast.expr) else None


def is_literal(value: ast.expr) -> bool:
    """Whether an expression has no variable in it, as with `0`, `[]` and `set()`."""
    names = [node.id for node in ast.walk(value) if isinstance(node, ast.Name)]
    return all(name in CONVERSIONS for name in names)


def origin_of_variable(trace: Trace, step: Step, name: str, miss: Miss) -> str:
    """The origin of a variable's value, if a single statement is responsible for all of it."""
    source = step.source_of(name)
    if not source or name not in step.variables:
        return comes_from(step) if is_item_assignment(step.node) else ""
    if isinstance(source.node, ast.For):  # A test has picked out one of the loop's items.
        return about_test_behind(step)
    if not grows(source, name):
        if not isinstance(source.node, ast.Assign) or is_changed_in_place(name, source, step):
            return ""
        is_unpacked = not isinstance(source.node.value, ast.Tuple)  # as in `row, col = cell`
        if name_of(source.node.targets[0]) != name and is_unpacked:
            return ""
        return origin_of_value(trace, source, miss)

    updates = {earlier.node for earlier in step.before() if grows(earlier, name)}
    if len(updates) > 1 or is_too_small(miss) or not step.variables[name].has_data:
        return ""
    return comes_from(source)


def is_changed_in_place(name: str, source: Step, use: Step) -> bool:
    """Whether a collection may have been changed between its assignment and its use."""
    if use.variables[name].has_data:
        return False
    steps = use.call.steps
    between = steps[steps.index(source) + 1 : steps.index(use)]
    return any(step.reads(name) and step.node is not use.node for step in between)


def origin_of_literal(step: Step, miss: Miss) -> str:
    """The test that chose a fixed value, or that passed over the `return` of the right one."""
    is_wrong_symbol = miss.got and type(miss.got) is not type(miss.wanted)
    is_only_write = is_item_assignment(step.node) and not step.loops()
    if miss.kind == "grid" and (is_wrong_symbol or is_only_write):
        return comes_from(step)
    behind = about_test_behind(step)
    if behind or not isinstance(step.node, ast.Return):
        return behind
    guards = [earlier for earlier in step.before() if is_if_ending_in(earlier.node, ast.Return)]
    right_ones = [guard for guard in guards if returns(guard.node.body[-1], miss.expected)]
    return about_decision(right_ones[0], False) if len(right_ones) == 1 else ""


def returns(statement: ast.Return, value: Any) -> bool:
    """Whether a statement returns this very constant."""
    return isinstance(statement.value, ast.Constant) and statement.value.value == value


def comes_from(step: Step, formula: ast.expr | None = None) -> str:
    """The line that worked out a value, unless it is too long to quote whole."""
    quote = step.quote()
    if quote.endswith("...`"):
        return ""
    values = formula_with_values(step, formula) if formula else ""
    nudge = f" Here that is `{values}`." if values else ""
    return f"That comes from {quote}.{nudge}"


# A cell of a grid


def origin_of_cell(trace: Trace, miss: Miss, named: list[Cell]) -> str:
    """What kept a cell that matters from being read, or else the origin of the last write."""
    place = Place(trace.steps[-1].drawn_as.get(RETURNED, ""), miss.place)
    others = [cell for cell in named if cell != miss.place]
    writers = steps_writing_to(trace, place) or step_appending(trace, place, miss.result)
    if not writers:
        never_counted = skipped_read(trace.steps, others) if is_too_small(miss) else ""
        never_written = turned_away(trace.steps, miss.place, miss.wanted)
        return never_counted or never_written or loop_without_turns(trace)

    writer = writers[-1]
    turn = turn_leading_to(trace.steps, writer)
    unread = skipped_read(turn, others) or unread_cells(others, turn, trace.steps)
    updates = {step.node for step in writers if isinstance(step.node, ast.AugAssign)}
    is_shared_work = writer.node in updates and len(updates) > 1
    if unread or is_shared_work:
        return unread
    return origin_of_value(trace, writer, miss)


def steps_writing_to(trace: Trace, place: Place) -> list[Step]:
    """The step of each write to a place, after its grid was made."""
    writes = [(step, access) for step, access in trace.events(Access) if access.writes]
    return [step for step, access in writes if place in access.places]


def step_appending(trace: Trace, place: Place, result: Grid) -> list[Step]:
    """The one step that added a cell, if the result's cells were surely appended in order."""
    steps = steps_appending_cells(trace.steps[-1].call.steps, place.grid)
    cols = len(result[0])
    if len(steps) != len(result) * cols:
        return []
    if any(isinstance(step.node, ast.If) for step in steps):  # Its body may not have run.
        return []
    row, col = place.cell
    return [steps[row * cols + col]]


def steps_appending_cells(steps: list[Step], grid_name: str) -> list[Step]:
    """The steps that append to a row of a grid, or to a list that is appended to that grid."""
    appends = []
    row_names = set()
    for _, steps_of_one_run in groupby(steps, key=lambda step: step.node):
        *_, step = steps_of_one_run
        for call in step.nodes(ast.Call):
            if called_name(call) != "append":
                continue
            owner = ast.unparse(call.func).removesuffix(".append")
            appends.append((step, owner))
            if owner == grid_name:
                row_names.add(ast.unparse(call.args[0]))
    indexed_row = f"{grid_name}["
    return [step for step, owner in appends if owner in row_names or owner.startswith(indexed_row)]


def turn_leading_to(steps: list[Step], writer: Step) -> list[Step]:
    """The steps of the turn of two `for` loops that worked out a cell, or none."""
    loops = writer.loops()
    if len(loops) != 2 or not all(isinstance(loop, ast.For) for loop in loops):
        return []
    start = next(step for step in writer.before() if step.node is loops[0])
    return steps[steps.index(start) : steps.index(writer) + 1]


# An item of a set, or a dictionary's value


def origin_of_set_item(trace: Trace, miss: Miss) -> str:
    """The line that let an item into a set or took it out, or else the test that turned it away."""
    steps = trace.steps
    end = steps[-1]
    mover = last_move(steps, miss.place)
    returns_a_variable = isinstance(stored_value(end), ast.Name)
    if miss.got:
        return f"It gets in on {mover.quote()}." if mover and returns_a_variable else ""
    if mover and mover.call is end.call and returns_a_variable:
        return f"It is taken out on {mover.quote()}."
    if end.loops() and about_test_behind(end):
        return f"It ends early, on {end.quote()}."
    return turned_away(steps, miss.place, miss.wanted)


def last_move(steps: list[Step], item: Any) -> Step | None:
    """The last step, before the `return`, to move an item into the result or out of it."""
    end = steps[-1]
    names = [RETURNED, name_of(stored_value(end))]
    groups = {end.drawn_as[name] for name in names if name in end.drawn_as}

    def holds_item(step: Step) -> bool:
        return any(item in step.groups.get(name, ()) for name in groups)

    last = None
    for before, step in pairwise(steps[:-1]):
        if holds_item(before) != holds_item(step) and not step.begins:
            last = step
    return last


def origin_of_dict_value(trace: Trace, miss: Miss) -> str:
    """The last line to give a key its value."""
    writer = None
    for step, access in trace.events(Access):
        if access.writes and access.indexes == (miss.place,):
            writer = step
    return comes_from(writer) if writer else ""
