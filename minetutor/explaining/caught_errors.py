"""An error that was raised and caught, where that bears on the failure.

Catching an error is often harmless, as with an IndexError for each neighbor beyond the edge. So it
is named only if it cuts other work short, if its line can never work, or if only failing calls
have it.
"""

import ast
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from minetutor.checking.misses import misses_in
from minetutor.checking.mistake import recognizes
from minetutor.checking.trials import Evidence, Trial, fresh
from minetutor.explaining.cell_tests import loop_position
from minetutor.explaining.nodes import called_name, nodes_in
from minetutor.tracing.trace import Access, Step, Trace
from minetutor.tracing.tracer import record
from mineview.values import is_grid, plain

MOST_PASSES_TRACED = 30
LARGER_TRIALS_TRACED = 4


class Caught(NamedTuple):
    """An error that the student's own code caught."""

    step: Step  # that raised it
    catcher: ast.Try | ast.With
    inside: Step  # of the statement within the catcher, which may be the call of a helper


@recognizes("error_swallowed")
def error_swallowed(evidence: Evidence) -> str:
    """An error is raised, and then hidden."""
    shown = evidence.shown
    caught = list(caught_errors(evidence.trace))
    for error in caught:
        if skips_work(error) and is_on_turn_that_falls_short(error, shown):
            return f"{fact_about(error)} What is skipped because of it?"

    one_of_each = {(error.step.node, type(error.step.error)): error for error in reversed(caught)}
    lookups_last = sorted(one_of_each.values(), key=is_failed_lookup)
    for error in lookups_last:
        # The call that is shown passes if the fault is in the odds of many calls.
        may_be_harmless = passes(evidence, shown) or looks_past_edge(error, shown)
        is_suspect = not may_be_harmless and only_in_failures(error, evidence)
        if is_suspect or never_works(error, evidence):
            return f"{fact_about(error)} Let the error show, to see what is wrong."
    return ""


def fact_about(error: Caught) -> str:
    hider = "`except`" if isinstance(error.catcher, ast.Try) else "`suppress`"
    kind = type(error.step.error).__name__
    return f"On {error.step.quote()} raises {kind}, and your {hider} hides it."


def is_failed_lookup(error: Caught) -> bool:
    return isinstance(error.step.error, LookupError)


def looks_past_edge(error: Caught, shown: Trial) -> bool:
    """Whether the error is from an index beyond a grid, in a task that is given a grid."""
    step = error.step
    missed = [access for access in step.events_of(Access) if access.missed]
    is_in_grid = any(step.drawn_as.get(access.name) in step.grids for access in missed)
    return is_in_grid and any(is_grid(plain(argument)) for argument in shown.args)


def passes(evidence: Evidence, trial: Trial) -> bool:
    """Whether a trial passed. Evidence about results that have no one right value knows better."""
    is_valid = getattr(evidence, "is_valid", None)
    return bool(is_valid(trial)) if is_valid else trial.passed


def caught_errors(trace: Trace) -> Iterator[Caught]:
    """Each error that did not end the call, unless the student raised it on purpose."""
    for step in trace.steps:
        is_caught = isinstance(step.error, Exception) and step.error is not trace.outcome.error
        if is_caught and not isinstance(step.node, ast.Raise):
            yield from islice(catchers_of(step, trace), 1)


def catchers_of(step: Step, trace: Trace) -> Iterator[Caught]:
    """Each `try` or `suppress` that a step is under, in its own call and then in the callers."""
    earlier = trace.steps[: trace.steps.index(step) + 1]
    for call in reversed(step.call.stack()):
        inside = next(each for each in reversed(earlier) if each.call is call)
        for node in inside.page.around(inside.node):
            if can_catch(node) and inside.node in nodes_in(node.body):
                yield Caught(step, node, inside)


def can_catch(node: ast.AST) -> bool:
    if isinstance(node, ast.With):
        return any(called_name(item.context_expr) == "suppress" for item in node.items)
    return isinstance(node, ast.Try) and bool(node.handlers)


# It cuts other work short


def skips_work(error: Caught) -> bool:
    """Whether the catcher had more to do: turns of a `for`, or another index like `[r + 1]`."""
    inside = error.inside
    within = takewhile(lambda node: node is not error.catcher, inside.page.around(inside.node))
    if any(isinstance(node, ast.For) for node in within):
        return True
    later = [statement for statement in error.catcher.body if statement.lineno > inside.node.lineno]
    return bool(offsets_in(nodes_in(later)) - offsets_in(list(inside.nodes(ast.AST))))


def offsets_in(nodes: list[ast.AST]) -> set[str]:
    """The code of each sum or difference that is used as an index or as an argument."""
    used = [node.slice for node in nodes if isinstance(node, ast.Subscript)]
    for node in nodes:
        if isinstance(node, ast.Call):
            used += node.args
    return {ast.unparse(node) for node in used if isinstance(node, ast.BinOp)}


def is_on_turn_that_falls_short(error: Caught, shown: Trial) -> bool:
    """Whether the result lacks an item or has a low count, at the loops' cell if they have one."""
    if not shown.outcome.returned or shown.expected is None:
        return False
    position = loop_position(error.inside)
    is_elsewhere = shown.wants_grid and len(position) == 2 and not writes_to_cells(error)
    for miss in misses_in(shown):
        if is_elsewhere and miss.place != position:
            continue
        are_counts = isinstance(miss.got, int) and isinstance(miss.wanted, int)
        if are_counts and miss.got < miss.wanted:  # For a set, these are False and True.
            return True
    return False


def writes_to_cells(error: Caught) -> bool:
    """Whether the catcher's work is to change cells, which need not be the loops' own."""
    subscripts = [node for node in nodes_in(error.catcher.body) if isinstance(node, ast.Subscript)]
    return any(isinstance(node.ctx, ast.Store) for node in subscripts)


# What other calls show


def trace_of(trial: Trial, evidence: Evidence) -> Trace:
    subject = evidence.subject
    return record(subject.function, list(map(fresh, trial.args)), subject.budget.most_seconds)


def never_works(error: Caught, evidence: Evidence) -> bool:
    """Whether a line fails whenever it runs, with an error that the student did not ask for."""
    kind = type(error.step.error)
    if isinstance(error.catcher, ast.Try) and is_handled(kind, error.catcher):
        return False
    if issubclass(kind, NameError):
        return True

    def works_in(trace: Trace) -> bool:
        return any(step.node is error.step.node and not step.error for step in trace.steps)

    if works_in(evidence.trace):
        return False
    trials = list(evidence.trials)
    stride = len(trials) // LARGER_TRIALS_TRACED + 1
    return not any(works_in(trace_of(trial, evidence)) for trial in trials[::-stride])


def is_handled(kind: type, attempt: ast.Try) -> bool:
    """Whether an `except` names this very kind of error, and does more than pass it over."""
    for handler in attempt.handlers:
        if handler.type and kind.__name__ in ast.unparse(handler.type):
            return not isinstance(handler.body[-1], ast.Pass | ast.Continue)
    return False


def only_in_failures(error: Caught, evidence: Evidence) -> bool:
    """Whether some passing calls get into the same `try`, and none of them has this error."""
    kind = type(error.step.error)
    passing = (trial for trial in evidence.trials if passes(evidence, trial))
    is_reached = False
    for trial in islice(passing, MOST_PASSES_TRACED):
        for step in trace_of(trial, evidence).steps:
            if step.node is error.step.node and type(step.error) is kind:
                return False
            is_reached = is_reached or step.node is error.catcher.body[0]
    return is_reached
