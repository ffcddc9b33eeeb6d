"""Mistakes that can be made in any exercise."""

import ast
import inspect
from itertools import pairwise

from minetutor.checking.mistake import Blanks, recognizes
from minetutor.checking.trials import Args, Evidence, Function, as_code
from minetutor.explaining.composing import composed
from minetutor.explaining.quoting import decision_clause
from minetutor.tracing.trace import Step


def raised(evidence: Evidence, kind: type[Exception], words: str = "") -> bool:
    """Whether the call that is shown raised an error of this kind, with these words in it."""
    error = evidence.shown.outcome.error
    return isinstance(error, kind) and words in str(error)


@recognizes("wrong_parameters")
def wrong_parameters(evidence: Evidence) -> Blanks:
    """The check calls `{name}({parameters})`. Compare your `def` line."""
    subject = evidence.subject
    args = evidence.shown.args
    if not raised(evidence, TypeError) or accepts(subject.function, args):
        return None
    parameters = subject.parameters or [as_code(argument) for argument in args]
    return {"name": subject.name, "parameters": ", ".join(parameters)}


def accepts(function: Function, args: Args) -> bool:
    """Whether a function's parameters can take these arguments."""
    try:
        inspect.signature(function).bind(*args)
    except TypeError:
        return False
    except ValueError:  # a built-in that does not give its signature
        pass
    return True


@recognizes("array_as_condition")
def array_as_condition(evidence: Evidence) -> str:
    """An array is being used as a single yes or no."""
    if not raised(evidence, ValueError, "truth value of an array"):
        return ""
    steps = evidence.trace.steps
    if steps and any(steps[-1].nodes(ast.BoolOp | ast.Not)):
        remedy = (
            "For masks, write `&`, `|` and `~` in place of `and`, `or` and `not`, with parentheses "
            "around each comparison."
        )
    else:
        remedy = "Do you mean any of its cells, all of them, or each one by itself?"
    return f"{array_as_condition.advice} {remedy}"


@recognizes("input_overwritten")
def input_overwritten(evidence: Evidence) -> bool:
    """Your function changes what it was given, and the caller still needs that."""
    return bool(evidence.shown.changed) and evidence.shown.right


def change_to_input(evidence: Evidence) -> str:
    """Sentences about the first line that changes an argument, or ""."""
    steps = evidence.trace.steps
    if not steps:
        return ""
    for before, step in pairwise(steps):
        if step.call is not before.call:
            continue
        for name in steps[0].call.arguments:
            if contents(before, name) != contents(step, name) and not step.sets(name):
                return f"On {step.quote()} changes the caller's `{name}`.{about_copy(step, name)}"
    return ""


def contents(step: Step, name: str) -> object:
    """What an argument of the first call holds after a step."""
    drawing = step.grids.get(name) or step.groups.get(name)
    return drawing or (None if step.call.caller else step.variables.get(name))


def about_copy(change: Step, name: str) -> str:
    """A sentence, after a space, if a step changes an argument by way of another variable."""
    if change.reads(name) or change.call.caller:
        return ""
    has_own_grid = any(change.reads(grid) for grid in change.grids)
    if has_own_grid:
        return " A copy of a list of rows still shares the rows."
    is_alias = change.variables.get(name) in change.values_in(change.node).values()
    return " A second name is not a copy." if is_alias else ""


@recognizes("prints")
def prints(evidence: Evidence) -> bool:
    """Your function prints, but returns nothing. Printing shows a value to you, not to the
    caller."""
    shown = evidence.shown
    if not shown.outcome.printed or shown.raw is not None:
        return False
    return evidence.always(lambda trial: trial.raw is None)


@recognizes("no_return")
def no_return(evidence: Evidence) -> str:
    """On this input your function returns `None`."""
    if not evidence.shown.outcome.returned or evidence.shown.raw is not None:
        return ""
    steps = evidence.trace.steps
    if not steps or not steps[-1].returned:
        return no_return.advice
    return composed(no_return.advice, how_it_ends(steps[-1]))


def how_it_ends(end: Step) -> str:
    """Sentences about the last step of a call that returned None."""
    if isinstance(end.node, ast.Return):
        return f"It ends on {end.quote()}. What should the result be in that case?"
    if not isinstance(end.node, ast.If):
        return f"It ends after {end.quote()}, without reaching a `return`."
    if end.node.body[0].lineno == end.last_line:  # A body on the same line may or may not have run.
        return f"The last line to run is {end.quote()}. What should the result be in this case?"
    return f"On {decision_clause(end, False)}, and no `return` comes after it."


@recognizes("rows_aliased")
def rows_aliased(evidence: Evidence) -> bool:
    """The rows of your result are one and the same list, so a change to any row shows in all of
    them. Look at how the rows are made."""
    shown = evidence.shown
    result, expected = shown.raw, shown.expected
    if not shown.outcome.returned:
        return False
    if not isinstance(result, list) or not isinstance(expected, list):
        return False
    row_ids = [id(row) for row in result if isinstance(row, list)]
    if len(set(row_ids)) == len(row_ids):
        return False
    if any(row != expected[0] for row in expected):
        return True
    # Rows that should be equal may share a list, unless each has added its own items to that list.
    return len(result[0]) > len(expected[0])


MISTAKES = [
    wrong_parameters,
    array_as_condition,
    input_overwritten,
    prints,
    no_return,
    rows_aliased,
]
