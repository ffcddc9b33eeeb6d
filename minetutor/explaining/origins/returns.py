"""The origin of a result as a whole: the `return` that gave it."""

import ast

from minelib.grid import Cell
from minetutor.explaining.cell_tests import (
    last_test,
    skipped_read,
)
from minetutor.explaining.histories import assignment_histories, history
from minetutor.explaining.nodes import is_if_ending_in
from minetutor.explaining.quoting import (
    because,
    deciding_step,
    decision_clause,
    formula_with_values,
)
from minetutor.explaining.results import loop_without_turns
from minetutor.tracing.trace import Step, Trace

MOST_HISTORIES = 2  # of variables, after one `return`


def origin_of_result(trace: Trace, named: list[Cell]) -> str:
    """The `return` that gave the result, and what led to it."""
    end = trace.steps[-1]
    if not isinstance(end.node, ast.Return | ast.If):
        return ""
    sentence = f"The answer comes from {end.quote()}"
    if end.loops():
        sentence += ", from inside a loop"
    if isinstance(end.node, ast.If):  # Its `return` is on the same line.
        return f"{sentence}, since {decision_clause(end, True)}."

    returned = end.node.value
    used = []
    if returned:
        used = [name for name in end.values_in(returned) if not end.sets(name)]
        formula = formula_with_values(end, returned)
        if formula:
            sentence += f", which here is `{formula}`"
    if used:
        return f"{sentence}.{behind_variables(trace, used, named)}"
    return f"{sentence}.{behind_constant(trace, named)}"


def behind_variables(trace: Trace, used: list[str], named: list[Cell]) -> str:
    """Why the last `return` ran, and how the variables that it uses came by their values."""
    end = trace.steps[-1]
    why = because(end)
    how = assignment_histories(end, used, MOST_HISTORIES, work_skipped(trace, named))
    is_formula = isinstance(end.node.value, ast.BinOp | ast.BoolOp | ast.Compare)
    if not how and not why and not is_formula:
        how = history(end, *used)
    if how:
        return why + how
    return why_return_ran(end)


def behind_constant(trace: Trace, named: list[Cell]) -> str:
    """Why a `return` with no variables ran, and how those of its test came by their values."""
    end = trace.steps[-1]
    deciding = deciding_step(end) or last_guard_passed(end)
    if not deciding:
        return ""
    tested = list(deciding.values_in(deciding.node.test))
    how = assignment_histories(deciding, tested, MOST_HISTORIES, work_skipped(trace, named))
    return why_return_ran(end) + how


def why_return_ran(end: Step) -> str:
    """The test that a `return` is under, or else the last one that could have returned sooner."""
    why = because(end)
    if why:
        return why
    guard = last_guard_passed(end)
    if not guard:
        return ""
    return f" On line {guard.node.lineno}, {decision_clause(guard, False)}."


def last_guard_passed(end: Step) -> Step | None:
    """The latest run, before a step, of an `if` whose body ends in `return`."""
    for earlier in end.before():
        if is_if_ending_in(earlier.node, ast.Return):
            return earlier
    return None


def work_skipped(trace: Trace, named: list[Cell]) -> str:
    """What may be why a total never changed: a loop without turns, or a test of a named cell."""
    return (
        loop_without_turns(trace)
        or skipped_read(trace.steps, named[1:])
        or last_test(trace.steps[-1].call.steps, named)
    )
