"""What a trace did about one cell: whether it was read, and which test turned it away.

A sentence is "" if there is nothing to say.
"""

import ast
from itertools import pairwise
from typing import Any, NamedTuple

from minelib.grid import Cell
from minetutor.explaining.nodes import (
    called_name,
    is_if_ending_in,
    is_item_assignment,
    nodes_in,
    value_node,
)
from minetutor.explaining.quoting import decision_clause, here, tested_values_clause
from minetutor.tracing.syntax import name_of
from minetutor.tracing.trace import Access, Step
from mineview.wording import listed

MOST_LISTED = 2  # cells

# Which cells were read


def cells_read(steps: list[Step]) -> set[Cell]:
    """The cells that these steps read, in any grid."""
    cells: set[Cell] = set()
    for step in steps:
        for access in step.events_of(Access):
            if not access.writes:
                cells.update(place.cell for place in access.places)
    return cells


def unread_cells(cells: list[Cell], turn: list[Step], all_steps: list[Step]) -> str:
    """The sentence about those of these cells that a turn surely leaves out, as it reads others."""
    read = cells_read(turn)
    unread = set(cells) - read
    if len(read) < 2 or not 0 < len(unread) <= MOST_LISTED or not shows_every_read(all_steps):
        return ""
    return f"For that cell, it never looks at {listed(unread)}."


def shows_every_read(steps: list[Step]) -> bool:
    """Whether a trace has no index that comes from a call, which it could miss."""
    one_for_each_statement = {step.node: step for step in steps}
    for step in one_for_each_statement.values():
        for subscript in step.nodes(ast.Subscript):
            if any(isinstance(node, ast.Call) for node in ast.walk(subscript.slice)):
                return False
    return True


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


# Decisions


class Decision(NamedTuple):
    """One run of an `if`, and whether its test was true."""

    step: Step
    is_true: bool

    def sentences(self, consequence: str) -> str:
        """How the test came out and what came of that, and then its values."""
        values = tested_values_clause(self.step, self.step.node.test)
        return f"On {decision_clause(self.step, self.is_true)}, so {consequence}.{here(values)}"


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
    """Sentences about the latest test that kept one of these cells from being read."""
    for decision in decisions_in(steps):
        unread: set[Cell] = set()
        for node in code_skipped_by(decision):
            unread |= cells_named(decision.step, node)
        unread -= cells_read([decision.step])
        for cell in cells:
            if cell in unread:
                return decision.sentences(f"{cell} is skipped")
    return ""


def code_skipped_by(decision: Decision) -> list[Any]:
    """The code that a decision may have kept from running, in whole or in part."""
    choice = decision.step.node
    if not decision.is_true:
        return [choice.test, *choice.body]
    loop = decision.step.innermost_loop()
    if loop and is_if_ending_in(choice, ast.Continue | ast.Break):
        return [loop]
    return []


def turned_away(steps: list[Step], cell: Cell, wanted: Any) -> str:
    """Sentences about the latest test that kept a cell from being added, or from a wanted value."""
    for decision in decisions_in(steps):
        for node in nodes_in(code_skipped_by(decision)):
            value = value_node(node)
            is_unwanted = isinstance(value, ast.Constant) and value.value != wanted
            if not is_unwanted and cell_stored_by(decision.step, node) == cell:
                return decision.sentences("it is skipped")
    return ""


def cell_stored_by(step: Step, node: Any) -> Any:
    """The cell that some code would add to a collection or write to, with a step's values."""
    if called_name(node) in ("add", "append") and node.args:
        stored = node.args[0]
    elif is_item_assignment(node) and isinstance(node.targets[0].value, ast.Subscript):
        stored = ast.Tuple([node.targets[0].value.slice, node.targets[0].slice])
    else:
        return None
    if isinstance(stored, ast.Tuple):
        return tuple(whole_number(step, part) for part in stored.elts)
    value = step.variables.get(name_of(stored))
    return value.data if value else None
