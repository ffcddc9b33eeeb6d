"""Lines that ran on the failing input, and that cannot mean what their writer meant."""

import ast
import dis
from itertools import pairwise

from minetutor.checking.mistake import Blanks, recognizes
from minetutor.checking.trials import Evidence, Subject
from minetutor.explaining.indexes import index_wraps
from minetutor.tracing.trace import Call, Result

MAKES_NEW = {"union", "difference", "intersection", "symmetric_difference", "copy", "count", "replace", "sorted"}
MAKES_NEW |= {"reshape", "astype"}


def unused(subject: Subject) -> dict[int, str]:
    """The parameters that a function never mentions, by their places."""
    if not (code := getattr(subject.function, "__code__", None)):
        return {}
    loaded = [step.argval for step in dis.get_instructions(code) if "LOAD" in step.opname and "FAST" in step.opname]
    used = {name for names in loaded for name in ([names] if isinstance(names, str) else names)}
    parameters = code.co_varnames[: code.co_argcount]
    return {n: name for n, name in enumerate(parameters) if name not in {*used, *code.co_cellvars}}


@recognizes("argument_unused")
def argument_unused(evidence: Evidence) -> Blanks:
    """Your function never uses `{name}`. What should that change about the result?"""
    if not evidence.model or evidence.shown.complaint or not evidence.shown.outcome.returned:
        return None
    theirs, ours = evidence.subject.inspected(unused), unused(Subject(evidence.model, ""))
    return next(({"name": theirs[n]} for n in theirs if n < len(evidence.shown.args) and n not in ours), None)


def returns_its_own(call: Call) -> bool:
    """Whether a helper returned something that it had made, and not a collection that its caller holds too."""
    last = call.steps[-1]
    value = getattr(last.node, "value", None)
    if not last.returned or not (last.returned.size or last.returned.kind == "int"):
        return False
    if not isinstance(value, ast.Name):
        return isinstance(last.node, ast.Return)
    is_handed_in = value.id in call.arguments and call.arguments[value.id].size is not None
    return not is_handed_in and any(step.sets(value.id) for step in call.steps)


@recognizes("result_dropped")
def result_dropped(evidence: Evidence) -> str:
    """A value is worked out and then thrown away."""
    steps = evidence.trace.steps
    for before, step in pairwise(steps):
        value = step.node.value if isinstance(step.node, ast.Expr) else None
        if isinstance(value, ast.Compare) and isinstance(value.ops[0], ast.Eq):
            return f"On {step.quote()} only asks a question, and changes nothing. Which sign gives a value?"
        name = getattr(value.func, "attr", getattr(value.func, "id", "")) if isinstance(value, ast.Call) else ""
        results = [e for e in step.events if isinstance(e, Result) and e.node is value and e.value.kind != "NoneType"]
        is_lost = bool(results) and (not step.resumes or returns_its_own(before.call))
        if isinstance(value, ast.BinOp | ast.BoolOp | ast.Compare) or name in MAKES_NEW or is_lost:
            return f"On {step.quote()} works out a value, and nothing keeps it. Where should that value go?"
    return ""


@recognizes("wrong_operator")
def wrong_operator(evidence: Evidence) -> str:
    """An operator looks like the one that was meant."""
    for step, node in evidence.trace.nodes(ast.Assign | ast.BinOp | ast.Compare):
        match node:
            case ast.Assign(value=ast.UnaryOp(ast.UAdd() | ast.USub())) if (
                "=+" in step.quote() or "=- " in step.quote()
            ) and not index_wraps.diagnose(evidence):
                return f"On {step.quote()} replaces the old value, and does not add to it. Look closely at the signs."
            case ast.BinOp(op=ast.FloorDiv()) if type(evidence.shown.expected) is float:
                return f"On {step.quote(node)} rounds down to a whole number. Should it?"
            case ast.Compare(ops=[_, _, *_], comparators=[ast.BinOp(op=ast.BitAnd() | ast.BitOr()), *_]):
                return f"On {step.quote(node)} does its `&` or `|` before the comparisons. Which words join two tests?"
            case ast.Compare(ops=[ast.Is() | ast.IsNot()]) if (
                all(v.kind == "tuple" for v in step.values_in(node).values()) and len(step.values_in(node)) == 2
            ):
                return (
                    f"On {step.quote(node)} asks whether they are one and the same object, and not whether they are "
                    "equal."
                )
    return ""


@recognizes("wrong_operator")
def not_a_square(evidence: Evidence) -> Blanks:
    """On {line} is not a power: in Python, `^` does something else."""
    for step, node in evidence.trace.nodes(ast.BinOp):
        if isinstance(node.op, ast.BitXor) and (ast.unparse(node.right)[0] == "2" or ast.unparse(node.left)[-1] == "2"):
            return {"line": step.quote(node)}
    return None


@recognizes("half_a_swap")
def half_a_swap(evidence: Evidence) -> Blanks:
    """On {line} copies back a value that the line above has just overwritten, so both places end up the same. What
    must a swap hold on to?"""
    for before, step in pairwise(evidence.trace.steps):
        if isinstance(before.node, ast.Assign) and isinstance(step.node, ast.Assign):
            first, second = ([*map(ast.unparse, [*s.node.targets, s.node.value])] for s in (before, step))
            if first == second[::-1]:
                return {"line": step.quote()}
    return None


@recognizes("wrong_variable")
def input_returned(evidence: Evidence) -> Blanks:
    """On {line} hands back the input as it came. Which variable did you fill in?"""
    steps = evidence.trace.steps
    name = getattr(getattr(steps[-1].node, "value", None), "id", "") if steps else ""
    is_input = name and name in steps[0].call.arguments and name in steps[-1].grids and steps[-1].returned
    if is_input and len(steps[-1].grids) > 1 and steps[-1].grids[name].rows == steps[0].grids[name].rows:
        return {"line": steps[-1].quote()}
    return None


MISTAKES = [input_returned, not_a_square, wrong_operator, half_a_swap]
