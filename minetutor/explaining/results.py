"""A result that has the wrong form or size."""

import ast
from collections import Counter
from typing import Any

from minelib.grid import shape_of
from minetutor.checking.comparing import is_cells, is_list_of_cells
from minetutor.checking.mistake import Blanks, recognizes
from minetutor.checking.trials import Evidence
from minetutor.tracing.trace import Put, Step
from mineview.values import SIMPLE, is_cell, is_grid, plain
from mineview.wording import some

CELLS = "a collection of `(row, col)` cells"


def form_of(value: Any) -> str:
    """What kind of thing a plain value is, in a beginner's words."""
    if isinstance(value, bool):
        return "`True` or `False`"
    if isinstance(value, int | float):
        return "one number"
    if isinstance(value, list | set) and value and all(is_cell(item) for item in value):
        return CELLS
    if isinstance(value, list) and value:
        if all(isinstance(row, list) for row in value):
            return "a list of rows" if all(type(x) in SIMPLE for row in value for x in row) else "rows that hold lists"
        return "one flat list" if all(type(item) in SIMPLE for item in value) else "a mixture of rows and single values"
    return {"str": "text", "dict": "a dictionary", "set": "a set"}.get(type(value).__name__, "")


def adding_a_number(evidence: Evidence) -> str:
    """The first line that puts a single number in the collection that is returned, as a sentence to follow another."""
    name = getattr(getattr(evidence.trace.steps[-1].node, "value", None), "id", "") if evidence.trace.steps else ""
    for step, put in evidence.trace.events(Put):
        if put.item.kind == "int" and put.name == name:
            return f" On {step.quote()} puts `{put.item.text}` in `{name}`."
    return ""


@recognizes("wrong_form")
def wrong_form(evidence: Evidence) -> Blanks:
    """Your function returns {yours}, where the task asks for {wanted}.{question}"""
    shown = evidence.shown
    wanted, yours = form_of(shown.expected), form_of(shown.actual)
    if all(is_cells(trial.expected) for trial in evidence.trials):
        is_right_form = is_cells(shown.actual) and not (isinstance(shown.raw, list) and shown.raw == shown.args[0])
        wanted = CELLS
        yours = CELLS if is_right_form else "one cell on its own" if is_cell(shown.raw) else form_of(plain(shown.raw))
    elif is_list_of_cells(shown.wanted):
        wanted, yours = (
            CELLS,
            CELLS if is_grid(shown.actual) else "one cell on its own" if is_cell(shown.raw) else yours,
        )
    elif type(shown.expected) is type(shown.actual) is set:  # Its items only happen to look like cells.
        return None
    could_pass = isinstance(shown.expected, int | float) and shown.actual in (0, 1)
    if not shown.outcome.returned or not wanted or not yours or yours == wanted or could_pass:
        return None
    is_flat = (yours, wanted) == ("one flat list", "a list of rows")
    return {
        "yours": yours,
        "wanted": wanted,
        "question": " Where does each new row begin?" if is_flat else adding_a_number(evidence),
    }


@recognizes("wrong_size")
def wrong_size(evidence: Evidence) -> str:
    """A grid has too many rows or columns, or too few."""
    expected, actual = evidence.shown.expected, evidence.shown.actual
    if (
        not evidence.shown.wants_grid
        or not isinstance(actual, list)
        or not all(isinstance(row, list) for row in actual)
    ):
        return ""
    (rows, cols), widths = shape_of(expected), [len(row) for row in actual]
    if widths == [cols] * rows:
        return ""
    if widths == [rows] * cols:
        return (
            f"Your result has {some(cols, 'row')} of {rows}, and should have {some(rows, 'row')} of {cols}. Rows and "
            "columns are mixed up somewhere."
        )
    if len(actual) != rows:
        fact, is_row = f"Your result has {some(len(actual), 'row')}, and should have {rows}.", True
    else:
        row = next(n for n, width in enumerate(widths) if width != cols)
        fact, is_row = f"Row {row} of your result has {some(widths[row], 'item')}, and should have {cols}.", False
    puts = Counter(
        step.quote(put.node)
        for step, put in evidence.trace.events(Put)
        if (put.item.kind == "list") == is_row and put.item.kind != "tuple"
    )
    if not puts or len(puts) > 3:
        return f"{fact} What decides how many there are, and where do your loops start and stop?" + never_run(evidence)
    if sum(puts.values()) == (rows if is_row else rows * cols):  # Enough were put in, so some went astray.
        names = {put.name for _, put in evidence.trace.events(Put) if (put.item.kind == "list") == is_row}
        fresh = Counter(step.quote() for step in evidence.trace.steps if any(empties(step, name) for name in names))
        return f"{fact} Enough items are added in all, and {runs(fresh)}. When should a new, empty list begin?"
    each = "row" if is_row else "cell"
    return f"{fact} On this {rows}×{cols} board, {runs(puts)}. How many times should that happen for each {each}?"


def runs(lines: Counter[str]) -> str:
    return "; ".join(f"{line} runs {'once' if n == 1 else f'{n} times'}" for line, n in lines.items())


def empties(step: Step, name: str) -> bool:
    return step.sets(name) or f"`{name}.clear()`" in step.quote()


def never_run(evidence: Evidence) -> str:
    """The first loop that has no turn at all."""
    ran = {step.node for step in evidence.trace.steps}
    loops = [
        step
        for step in evidence.trace.statements(ast.For)
        if "range(" in step.quote() and step.node.body[0] not in ran and step.node.body[0].lineno > step.last_line
    ]
    return f" The loop on {loops[0].quote()} has no turn at all." if loops else ""
