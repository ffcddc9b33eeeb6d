"""Lines that ran on the failing input, and that cannot mean what their writer meant."""

import ast
import dis
import inspect
from itertools import pairwise
from types import CodeType

from minetutor.checking.mistake import Blanks, recognizes
from minetutor.checking.trials import Evidence, Subject
from minetutor.explaining.indexes import index_wraps
from minetutor.explaining.nodes import called_name, value_node
from minetutor.tracing.syntax import name_of
from minetutor.tracing.trace import Call, Result, Step

# Functions and methods that change nothing, so that a call is of use only for its result.
PURE_FUNCTIONS = {
    "astype",
    "copy",
    "count",
    "difference",
    "intersection",
    "replace",
    "reshape",
    "sorted",
    "symmetric_difference",
    "union",
}


# Values that go unused


@recognizes("argument_unused")
def argument_unused(evidence: Evidence) -> Blanks:
    """Your function never uses `{name}`. What should that change about the result?"""
    shown = evidence.shown
    if not evidence.model or shown.complaint or not shown.outcome.returned:
        return None
    unused_by_student = evidence.subject.inspected(unused_parameters)
    unused_by_model = unused_parameters(Subject(evidence.model, ""))
    for position, name in unused_by_student.items():
        if position < len(shown.args) and position not in unused_by_model:
            return {"name": name}
    return None


def unused_parameters(subject: Subject) -> dict[int, str]:
    """The parameters that a function never reads, by their positions."""
    code = getattr(inspect.unwrap(subject.function), "__code__", None)
    if not code:
        return {}
    used = locals_read(code)
    parameters = code.co_varnames[: code.co_argcount]
    return {i: name for i, name in enumerate(parameters) if name not in used}


def locals_read(code: CodeType) -> set[str]:
    """The local variables that some code reads, or shares with a function inside it."""
    names = set(code.co_cellvars)
    for instruction in dis.get_instructions(code):
        if "LOAD" not in instruction.opname or "FAST" not in instruction.opname:
            continue
        if isinstance(instruction.argval, str):
            names.add(instruction.argval)
        else:  # From Python 3.13, one instruction can load two variables.
            names.update(instruction.argval)
    return names


@recognizes("result_dropped")
def result_dropped(evidence: Evidence) -> str:
    """A value is worked out and then thrown away."""
    for before, step in pairwise(evidence.trace.steps):
        if not isinstance(step.node, ast.Expr):
            continue
        expression = step.node.value
        if isinstance(expression, ast.Compare) and isinstance(expression.ops[0], ast.Eq):
            return (
                f"On {step.quote()} only asks a question, and changes nothing. "
                "Which sign gives a value?"
            )
        if has_no_effect(expression) or drops_a_result(step, before):
            return (
                f"On {step.quote()} works out a value, and nothing keeps it. "
                "Where should that value go?"
            )
    return ""


def has_no_effect(expression: ast.expr) -> bool:
    """Whether an expression is an operator, or a call that changes nothing."""
    if isinstance(expression, ast.BinOp | ast.BoolOp | ast.Compare):
        return True
    return called_name(expression) in PURE_FUNCTIONS


def drops_a_result(step: Step, before: Step) -> bool:
    """Whether a statement that is only a call got back a value that nothing else holds."""
    results = [result for result in step.events_of(Result) if result.node is step.node.value]
    if all(result.value.kind == "NoneType" for result in results):
        return False
    if step.resumes:  # The call was of a helper, and the step before was that helper's last.
        return returns_its_own(before.call)
    return True


def returns_its_own(call: Call) -> bool:
    """Whether a helper returned a number or a collection that it made, and its caller lacks."""
    last = call.steps[-1]
    if not last.returned or not (last.returned.size or last.returned.kind == "int"):
        return False
    name = name_of(value_node(last.node))
    if not name:
        return isinstance(last.node, ast.Return)
    is_callers_collection = name in call.arguments and call.arguments[name].size is not None
    return not is_callers_collection and any(step.sets(name) for step in call.steps)


@recognizes("wrong_variable")
def input_returned(evidence: Evidence) -> Blanks:
    """On {line} hands back the input as it came. Which variable did you fill in?"""
    steps = evidence.trace.steps
    if not steps or not steps[-1].returned:
        return None
    first, last = steps[0], steps[-1]
    name = name_of(value_node(last.node))
    if name not in first.call.arguments or name not in last.grids:
        return None
    has_another_grid = len(last.grids) > 1
    if has_another_grid and last.grids[name].rows == first.grids[name].rows:
        return {"line": last.quote()}
    return None


# Operators


@recognizes("wrong_operator")
def wrong_operator(evidence: Evidence) -> str:
    """An operator looks like the one that was meant."""
    for step, node in evidence.trace.nodes(ast.Assign | ast.BinOp | ast.Compare):
        if has_signs_reversed(step, node) and not index_wraps.diagnose(evidence):
            return (
                f"On {step.quote()} replaces the old value, and does not add to it. "
                "Look closely at the signs."
            )
        if is_floor_division(node) and type(evidence.shown.expected) is float:
            return f"On {step.quote(node)} rounds down to a whole number. Should it?"
        if joins_tests_bitwise(node):
            return (
                f"On {step.quote(node)} does its `&` or `|` before the comparisons. "
                "Which words join two tests?"
            )
        if compares_tuples_with_is(step, node):
            return (
                f"On {step.quote(node)} asks whether they are one and the same object, "
                "and not whether they are equal."
            )
    return ""


def has_signs_reversed(step: Step, node: ast.AST) -> bool:
    """Whether a node is like `count =+ 1`."""
    match node:
        case ast.Assign(value=ast.UnaryOp(ast.UAdd() | ast.USub())):
            return "=+" in step.quote() or "=- " in step.quote()
    return False


def is_floor_division(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.FloorDiv)


def joins_tests_bitwise(node: ast.AST) -> bool:
    """Whether a node is like `r > 0 & c > 0`, which Python reads as `r > (0 & c) > 0`."""
    match node:
        case ast.Compare(comparators=[ast.BinOp(op=ast.BitAnd() | ast.BitOr()), _, *_]):
            return True
    return False


def compares_tuples_with_is(step: Step, node: ast.AST) -> bool:
    """Whether a node is like `cell is other`, where both variables are tuples."""
    match node:
        case ast.Compare(ops=[ast.Is() | ast.IsNot()]):
            kinds = [value.kind for value in step.values_in(node).values()]
            return kinds == ["tuple", "tuple"]
    return False


@recognizes("wrong_operator")
def not_a_square(evidence: Evidence) -> Blanks:
    """On {line} is not a power: in Python, `^` does something else."""
    for step, node in evidence.trace.nodes(ast.BinOp):
        if not isinstance(node.op, ast.BitXor):
            continue
        # `^` is done last, so the sides of `a^2 + b` are `a` and `2 + b`.
        if ast.unparse(node.right).startswith("2") or ast.unparse(node.left).endswith("2"):
            return {"line": step.quote(node)}
    return None


# Assignments


@recognizes("half_a_swap")
def half_a_swap(evidence: Evidence) -> Blanks:
    """On {line} copies back a value that the line above has just overwritten, so both places end up
    the same. What must a swap hold on to?"""
    for before, step in pairwise(evidence.trace.steps):
        if not isinstance(before.node, ast.Assign) or not isinstance(step.node, ast.Assign):
            continue
        if sides_of(before.node) == list(reversed(sides_of(step.node))):
            return {"line": step.quote()}
    return None


def sides_of(assignment: ast.Assign) -> list[str]:
    """The code on each side of an assignment's `=`, from left to right."""
    return [ast.unparse(side) for side in [*assignment.targets, assignment.value]]


MISTAKES = [input_returned, not_a_square, wrong_operator, half_a_swap]
