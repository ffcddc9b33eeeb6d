"""What a trace did about one cell: whether it was read, and which test turned it away.

Each sentence begins with a space, so that it can follow another, or is "" if there is none.
"""

import ast
from itertools import pairwise
from typing import NamedTuple

from minelib.grid import Cell
from minetutor.explaining.nodes import is_if_ending_in
from minetutor.explaining.quoting import decision_clause
from minetutor.tracing.trace import Access, Comparison, Step

# Which cells were read


def cells_read(steps: list[Step]) -> set[Cell]:
    """The cells that these steps read, in any grid."""
    cells: set[Cell] = set()
    for step in steps:
        for access in step.events_of(Access):
            if not access.writes:
                cells.update(place.cell for place in access.places)
    return cells


def is_unread(cell: Cell, steps: list[Step], all_steps: list[Step]) -> bool:
    """Whether it is sure that these steps, out of all those of a trace, do not read a cell."""
    return shows_every_read(all_steps) and cell not in cells_read(steps)


def shows_every_read(steps: list[Step]) -> bool:
    """Whether a trace has some reads, and no index that comes from a call, which it could miss."""
    one_for_each_statement = {step.node: step for step in steps}
    for step in one_for_each_statement.values():
        for subscript in step.nodes(ast.Subscript):
            if any(isinstance(node, ast.Call) for node in ast.walk(subscript.slice)):
                return False
    return bool(cells_read(steps))


# Which cell a step is about


def cells_named(step: Step, node: ast.AST) -> set[Cell]:
    """Where each `grid[a][b]` in a piece of code would look, with the values that a step has."""
    cells = set()
    for part in ast.walk(node):
        match part:
            case ast.Subscript(ast.Subscript(slice=row_index), col_index, ast.Load()):
                row = whole_number(step, row_index)
                col = whole_number(step, col_index)
                if row is not None and col is not None:
                    cells.add((row, col))
    return cells


def whole_number(step: Step, node: ast.AST) -> int | None:
    """The value of a sum or a difference of variables and whole numbers, or else None."""
    match node:
        case ast.Constant(int(value)):
            return value
        case ast.Name(name) if name in step.variables and step.variables[name].kind == "int":
            return int(step.variables[name].data)
        case ast.BinOp(op=ast.Add() | ast.Sub()):
            left = whole_number(step, node.left)
            right = whole_number(step, node.right)
            if left is None or right is None:
                return None
            return left + right if isinstance(node.op, ast.Add) else left - right
    return None


def loop_position(step: Step) -> tuple[int, ...]:
    """The row and column that the two outermost loops around a step have reached."""
    outermost_first = list(reversed(step.loops()))
    targets = [loop.target for loop in outermost_first[:2] if isinstance(loop, ast.For)]
    values = step.values_in(ast.Tuple(targets)).values()
    numbers = [value.data for value in values if value.kind == "int"]
    return tuple(numbers[:2])


def is_about(step: Step, cell: Cell) -> bool:
    """Whether the test of an `if` uses a cell, or is made on the loops' turn for that cell."""
    test = step.node.test
    values = list(step.values_in(test).values())
    loop = step.innermost_loop()
    if isinstance(loop, ast.For):
        values += step.values_in(loop.target).values()
    values += [comparison.left for comparison in step.events_of(Comparison)]
    return (
        any(value.data == cell for value in values)
        or cell == loop_position(step)
        or cell in cells_named(step, test)
        or cell in cells_read([step])
    )


# Decisions


class Decision(NamedTuple):
    """One run of an `if`, and whether its test was true."""

    step: Step
    is_true: bool

    @property
    def line(self) -> int:
        return int(self.step.node.lineno)

    @property
    def clause(self) -> str:
        return decision_clause(self.step, self.is_true)


def decisions_in(steps: list[Step]) -> list[Decision]:
    """The decisions in these steps, latest first. A trace shows none for an `if` on one line."""
    next_statement = {}
    for call in {step.call for step in steps}:
        for step, following in pairwise(call.steps):
            next_statement[step] = following.node

    decisions = []
    for step in reversed(steps):
        if not isinstance(step.node, ast.If) or step not in next_statement:
            continue
        first_of_body = step.node.body[0]
        is_finished = next_statement[step] is not step.node  # A test may take several steps.
        if is_finished and first_of_body.lineno > step.last_line:
            decisions.append(Decision(step, next_statement[step] is first_of_body))
    return decisions


def skipped_read(steps: list[Step], cells: list[Cell]) -> str:
    """The sentence about the latest test that kept one of these cells from being read."""
    for decision in decisions_in(steps):
        unread: set[Cell] = set()
        for node in code_skipped_by(decision):
            unread |= cells_named(decision.step, node)
        unread -= cells_read([decision.step])
        for cell in cells:
            if cell in unread:
                return f" It would look at {cell}, but on line {decision.line} {decision.clause}."
    return ""


def code_skipped_by(decision: Decision) -> list[ast.AST]:
    """The code that a decision may have kept from running, in whole or in part."""
    choice = decision.step.node
    if not decision.is_true:
        return [choice.test, *choice.body]
    loop = decision.step.innermost_loop()
    if loop and is_if_ending_in(choice, ast.Continue | ast.Break):
        return [loop]
    return []


def other_test_before(steps: list[Step], later: Step, cell: Cell) -> str:
    """The sentence about the nearest test on the way to a step that is not about this cell."""
    earlier_steps = steps[: steps.index(later)]
    latest_of_each_if = {}
    for decision in reversed(decisions_in(earlier_steps)):
        latest_of_each_if[decision.step.node] = decision

    for decision in sorted(latest_of_each_if.values(), key=lambda each: each.line, reverse=True):
        step = decision.step
        is_guard = is_if_ending_in(step.node, ast.Return | ast.Continue)
        is_on_the_way = is_guard or later.is_inside(step.node)
        if step.call is later.call and is_on_the_way and not is_about(step, cell):
            return f" Before that, on line {decision.line}, {decision.clause}."
    return ""


def last_test(steps: list[Step], cells: list[Cell]) -> str:
    """The sentence about the last test of the first of these cells that was tested."""
    decisions = decisions_in(steps)
    for cell in cells:
        for decision in decisions:
            if is_about(decision.step, cell):
                return f" On line {decision.line}, {decision.clause}."
    return ""
