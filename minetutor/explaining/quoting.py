"""Putting one step of a trace into words.

A clause goes inside a sentence. A clause or a sentence is "" when there is nothing to say.
"""

import ast
import copy

from minetutor.tracing.snapshots import Value
from minetutor.tracing.syntax import LONGEST_QUOTE, function_name, name_of
from minetutor.tracing.trace import Access, Step
from mineview.wording import joined

LONGEST_VALUE = 30  # characters
MOST_VALUES = 3  # in one clause
MOST_CELLS = 2  # among those values


# Values


def is_short(value: Value) -> bool:
    """Whether a value's text is whole, and short enough for a sentence."""
    is_abridged = "..." in value.text or value.text.startswith("<")
    return len(value.text) <= LONGEST_VALUE and not is_abridged


def rounded_text(value: Value) -> str:
    """A value's text, with a float cut to four digits."""
    return f"{value.data:.4g}" if value.kind == "float" else value.text


def short_values(step: Step, node: ast.AST) -> dict[str, Value]:
    """The short variables in a piece of code, but for any that the step has just changed."""
    values = {}
    for name, value in step.values_in(node).items():
        if is_short(value) and not step.sets(name):
            values[name] = value
    return values


def value_clause(code: object, value: Value) -> str:
    """Such as "`row` is `2`"."""
    return f"`{code}` is `{value.text}`"


def values_clause(step: Step, node: ast.AST, kinds: tuple[str, ...] = ()) -> str:
    """The short variables in a piece of code, or only those of these kinds."""
    clauses = []
    for name, value in short_values(step, node).items():
        if not kinds or value.kind in kinds:
            clauses.append(value_clause(name, value))
    return joined(clauses[:MOST_VALUES])


def tested_values_clause(step: Step, test: ast.expr) -> str:
    """The last cells that a test read, and then its other short variables."""
    reads = [access for access in step.events_of(Access) if not access.writes]
    cells = []
    for read in reads:
        if read.value and len(read.places) == 1:
            cells.append(value_clause(read, read.value))
    clauses = list(dict.fromkeys(cells))[-MOST_CELLS:]

    left_out = set(step.grids)
    if clauses:  # `B[1][2]` already shows the values of its indexes.
        for read in reads:
            left_out.update(step.values_in(read.node))
    for name, value in short_values(step, test).items():
        if name not in left_out:
            clauses.append(value_clause(name, value))
    return joined(clauses[:MOST_VALUES])


def here(clause: str) -> str:
    """The sentence that gives a clause of values, after a space."""
    return f" Here {clause}." if clause else ""


# Decisions


def decision_clause(step: Step, is_true: bool) -> str:
    """How the test of an `if` came out, such as "line 3, `row > 0` is false"."""
    outcome = "true" if is_true else "false"
    return f"{step.quote(step.node.test)} is {outcome}"


def about_decision(step: Step, is_true: bool) -> str:
    """Sentences on how the test of an `if` came out, and on its values."""
    values = tested_values_clause(step, step.node.test)
    return f"On {decision_clause(step, is_true)}.{here(values)}"


def about_test_behind(step: Step) -> str:
    """Sentences on the run of the innermost `if` around a statement that led to this step."""
    choices = [node for node in step.page.around(step.node) if isinstance(node, ast.If)]
    for earlier in step.before():
        if choices and earlier.node is choices[0]:
            is_in_body = step.node.lineno <= earlier.node.body[-1].end_lineno  # not in the `else`
            return about_decision(earlier, is_in_body)
    return ""


# Formulas


def formula_with_values(step: Step, node: ast.expr) -> str:
    """A formula with its values in place, such as `3 * 4` for `rows * cols`.

    It is "" for what is no formula, and where the values that the formula used are not known.
    """
    if isinstance(node, ast.Name | ast.Subscript | ast.Tuple):
        return ""
    values = step.values_in(node)
    if any(step.sets(name) for name in values) or any(step.nodes(ast.comprehension)):
        return ""
    filled_in = ValueFiller(values).visit(copy.deepcopy(node))
    text = ast.unparse(filled_in)
    if text == ast.unparse(node) or len(text) > LONGEST_QUOTE:
        return ""
    return text


class ValueFiller(ast.NodeTransformer):
    """Replaces each short variable, each half of a cell and each `len(name)` by its value."""

    def __init__(self, values: dict[str, Value]) -> None:
        self.values = values

    def visit_Name(self, node: ast.Name) -> ast.AST:
        value = self.values.get(node.id)
        if value and is_short(value):
            return ast.Name(rounded_text(value))
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        owner = self.values.get(name_of(node.value))
        if not owner or type(owner.data) is not tuple:
            return node
        match node.slice:
            case ast.Constant(int(index)) if index in (0, 1):
                return ast.Constant(owner.data[index])
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if function_name(node) == "len":
            measured = self.values.get(name_of(node.args[0]))
            if measured and measured.size is not None:
                return ast.Constant(measured.size)
        return self.generic_visit(node)
