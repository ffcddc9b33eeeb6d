"""A result that has the wrong form or size."""

import ast
from collections import Counter
from typing import Any, NamedTuple

from minelib.grid import Shape, shape_of
from minetutor.checking.comparing import is_cells, is_list_of_cells
from minetutor.checking.mistake import Blanks, recognizes
from minetutor.checking.trials import Evidence, Trial
from minetutor.explaining.nodes import value_node
from minetutor.tracing.syntax import name_of
from minetutor.tracing.trace import Put, Trace
from mineview.values import SIMPLE, is_cell, is_grid, plain
from mineview.wording import some

CELLS = "a collection of `(row, col)` cells"
ONE_CELL = "one cell on its own"
ROWS = "a list of rows"
FLAT_LIST = "one flat list"
FORMS_BY_TYPE = {"str": "text", "dict": "a dictionary", "set": "a set"}


# The form


class Forms(NamedTuple):
    """The form that a task asks for and the form of the student's result, in words."""

    wanted: str
    yours: str


@recognizes("wrong_form")
def wrong_form(evidence: Evidence) -> Blanks:
    """Your function returns {yours}, where the task asks for {wanted}.{question}"""
    shown = evidence.shown
    if not shown.outcome.returned:
        return None
    wanted, yours = forms_of(evidence)
    if not wanted or not yours or yours == wanted:
        return None
    could_pass = isinstance(shown.expected, int | float) and shown.actual in (0, 1)  # True is 1.
    if could_pass:
        return None
    if yours == FLAT_LIST and wanted == ROWS:
        question = " Where does each new row begin?"
    else:
        question = adding_a_number(evidence)
    return {"yours": yours, "wanted": wanted, "question": question}


def forms_of(evidence: Evidence) -> Forms:
    """The forms of the expected result and of the student's, on the input that is shown."""
    shown = evidence.shown
    if all(is_cells(trial.expected) for trial in evidence.trials):
        if is_cells(shown.actual) and not returns_its_input(shown):
            return Forms(CELLS, CELLS)
        return Forms(CELLS, ONE_CELL if is_cell(shown.raw) else form_of(plain(shown.raw)))
    if is_list_of_cells(shown.wanted):
        if is_grid(shown.actual):
            return Forms(CELLS, CELLS)
        return Forms(CELLS, ONE_CELL if is_cell(shown.raw) else form_of(shown.actual))
    if type(shown.expected) is set and type(shown.actual) is set:
        # The items of one of them may only happen to look like cells.
        return Forms(FORMS_BY_TYPE["set"], FORMS_BY_TYPE["set"])
    return Forms(form_of(shown.expected), form_of(shown.actual))


def returns_its_input(trial: Trial) -> bool:
    """Whether the result is a list equal to the first argument, whose rows may look like cells."""
    return isinstance(trial.raw, list) and bool(trial.raw == trial.args[0])


def form_of(value: Any) -> str:
    """What kind of thing a plain value is, in a beginner's words, or "" if there are none."""
    if isinstance(value, bool):
        return "`True` or `False`"
    if isinstance(value, int | float):
        return "one number"
    if isinstance(value, list | set) and value and all(is_cell(item) for item in value):
        return CELLS
    if isinstance(value, list) and value:
        return form_of_list(value)
    if isinstance(value, set) and value and is_simple_list(list(value)):
        return "a set of single values"
    return FORMS_BY_TYPE.get(type(value).__name__, "")


def form_of_list(items: list[Any]) -> str:
    if is_simple_list(items):
        return FLAT_LIST
    if not any(isinstance(item, list) for item in items):
        return ""
    if not all(isinstance(item, list) for item in items):
        return "a mixture of rows and single values"
    if all(is_simple_list(row) for row in items):
        return ROWS
    if any(isinstance(value, list) for row in items for value in row):
        return "rows with a pair or a list in a cell"
    return ""


def is_simple_list(items: list[Any]) -> bool:
    return all(type(item) in SIMPLE for item in items)


def adding_a_number(evidence: Evidence) -> str:
    """The sentence about the first line to put a single number in the collection that is returned.

    It begins with a space, so that it can follow another, or is "" if there is no such line.
    """
    steps = evidence.trace.steps
    if not steps:
        return ""
    returned_name = name_of(value_node(steps[-1].node))
    for step, put in evidence.trace.events(Put):
        if put.item.kind == "int" and put.name == returned_name:
            return f" On {step.quote()} puts `{put.item.text}` in `{returned_name}`."
    return ""


# The size


@recognizes("wrong_size")
def wrong_size(evidence: Evidence) -> str:
    """A grid has too many rows or columns, or too few."""
    actual = evidence.shown.actual
    if not evidence.shown.wants_grid or not isinstance(actual, list):
        return ""
    if not all(isinstance(row, list) for row in actual):
        return ""
    shape = shape_of(evidence.shown.expected)
    rows, cols = shape
    widths = [len(row) for row in actual]
    if widths == [cols] * rows:
        return ""
    if widths == [rows] * cols:
        return (
            f"Your result has {some(cols, 'row')} of {rows}, and should have {some(rows, 'row')} "
            f"of {cols}. Are rows and columns mixed up, or is a line at the wrong indent?"
        )
    if len(actual) != rows:
        fact = f"Your result has {some(len(actual), 'row')}, and should have {rows}."
        return f"{fact} {question_about_size(evidence, shape, of_rows=True)}"
    wrong_rows = [row for row, width in enumerate(widths) if width != cols]
    row = wrong_rows[0]
    fact = f"Row {row} of your result has {some(widths[row], 'item')}, and should have {cols}."
    return f"{fact} {question_about_size(evidence, shape, of_rows=False)}"


def question_about_size(evidence: Evidence, shape: Shape, of_rows: bool) -> str:
    """Sentences about the lines that add a grid's rows, or else about those that add its cells."""
    adding_lines: Counter[str] = Counter()
    for step, put in evidence.trace.events(Put):
        adds_a_row = put.item.kind == "list"
        if adds_a_row == of_rows and put.item.kind != "tuple":
            adding_lines[step.quote(put.node)] += 1
    if not adding_lines:
        return loop_without_turns(evidence.trace) or "What decides how many there are?"

    rows, cols = shape
    needed = rows if of_rows else rows * cols
    if adding_lines.total() == needed:  # Enough were put in, so some went astray.
        return "Enough items are added in all. When should a new, empty list begin?"
    each = "row" if of_rows else "cell"
    if len(adding_lines) > 1:
        return f"Several lines add to it. How many of them should run for each {each}?"
    [(line, times)] = adding_lines.items()
    return f"Here {line}, runs {some(times, 'time')}. How often should it for each {each}?"


def loop_without_turns(trace: Trace) -> str:
    """The sentence about the first loop over a range that has no turn, or ""."""
    ran = {step.node for step in trace.steps}
    for step in trace.statements(ast.For):
        first_of_body = step.node.body[0]
        has_own_line = first_of_body.lineno > step.last_line  # or else it is never a step
        if "range(" in step.quote() and has_own_line and first_of_body not in ran:
            return f"The loop on {step.quote()} has no turn at all."
    return ""
