"""Tests that cannot come out as their writer meant."""

import ast
from collections import defaultdict
from typing import Any

from minetutor.checking.mistake import Blanks, recognizes
from minetutor.checking.trials import Evidence
from minetutor.explaining.nodes import is_if_ending_in, is_item_assignment, nodes_in
from minetutor.tracing.snapshots import Value
from minetutor.tracing.syntax import Page, function_name, name_of, page_of
from minetutor.tracing.trace import Comparison, Step

EQUALITY = ("Eq", "NotEq")
SYMBOL_KINDS = {"number", "str"}  # what a cell of a grid can be
DISTINCT_KINDS = {"number", "str", "list", "tuple", "set"}  # No two of these can be equal.
LATE_STEPS = 200  # the last of a trace, whose grids are searched for symbols


# A comparison that is never true


@recognizes("never_equal")
def never_equal(evidence: Evidence) -> str:
    """Two things are compared that can never be equal."""
    runs_by_node: dict[ast.AST, list[tuple[Step, Comparison]]] = defaultdict(list)
    for step, test in evidence.trace.events(Comparison):
        is_a_statement = isinstance(step.page.parents[test.node], ast.Expr)  # a mistyped `=`
        if not is_a_statement and (test.op in EQUALITY or test.sample):
            runs_by_node[test.node].append((step, test))

    symbols = symbols_in_grids(evidence)
    for runs in runs_by_node.values():
        if all(cannot_match(test, symbols) for _, test in runs):
            step, test = runs[0]
            return never_equal_advice(step, test)
    return ""


def never_equal_advice(step: Step, test: Comparison) -> str:
    line = step.quote(test.node)
    if test.sample:
        return (
            f"On {line} looks for `{test.left.text}` among items such as `{test.sample.text}`. "
            "Can it ever find it?"
        )
    return (
        f"On {line} compares `{test.left.text}` with `{test.right.text}`, which are never equal. "
        "What does each side really hold?"
    )


def symbols_in_grids(evidence: Evidence) -> set[Any]:
    """All that a cell of any input, or of a grid that the function made, can hold.

    The trials may have ended early, so any text in the model answer counts too.
    """
    symbols = set(evidence.symbols)
    model_code = getattr(evidence.model, "__code__", None)
    if model_code:
        symbols.update(each for each in model_code.co_consts if isinstance(each, str))
    for step in evidence.trace.steps[-LATE_STEPS:]:
        for grid in step.grids.values():
            symbols.update(*grid.rows)
    return symbols


def cannot_match(test: Comparison, symbols: set[Any]) -> bool:
    """Whether two sides are of different kinds, or one is a fixed symbol that no grid holds."""
    other = test.right if test.op in EQUALITY else test.sample
    if not other:
        return False
    kinds = {broad_kind(test.left), broad_kind(other)}
    if not kinds <= SYMBOL_KINDS:
        return len(kinds) == 2 and kinds <= DISTINCT_KINDS
    is_about_a_cell = test.left.data in symbols or other.data in symbols
    if "str" not in kinds or not is_about_a_cell:
        return False
    return any(value.has_data and value.data not in symbols for value in fixed_sides(test))


def broad_kind(value: Value) -> str:
    """A value's kind, with one name for kinds whose values can be equal."""
    if value.kind in ("int", "float", "bool"):
        return "number"
    return value.kind.removeprefix("frozen")


def fixed_sides(test: Comparison) -> list[Value]:
    """The values of those sides of a test that are written as a literal or a name in capitals."""
    if isinstance(test.node, ast.Call):  # `row.count("m")`
        sides = [(test.node.args[0], test.left)]
    else:
        sides = [(test.node.left, test.left), (test.node.comparators[0], test.right)]
    fixed = []
    for node, value in sides:
        if isinstance(node, ast.Constant) or name_of(node).isupper():
            fixed.append(value)
    return fixed


# `x == 1 or 2`


@recognizes("half_a_test")
def half_a_test(evidence: Evidence) -> Blanks:
    """On {line} treats `{part}` as a whole test. Each side needs its own comparison."""
    for step, node in evidence.trace.nodes(ast.BoolOp):
        part = side_without_comparison(step, node)
        if part:
            return {"line": step.quote(node), "part": step.page.quote(part)}
    return None


def side_without_comparison(step: Step, node: ast.BoolOp) -> ast.expr | None:
    """The first side of an `and` or an `or` that lacks the comparison that was meant for it."""
    if isinstance(step.page.parents[node], ast.Compare):  # `x == (1 or 2)`
        return node.values[0]
    if not any(isinstance(side, ast.Compare) for side in node.values):
        return None
    for i, side in enumerate(node.values):
        if is_half_a_comparison(step, side, is_first=i == 0):
            return side
    return None


def is_half_a_comparison(step: Step, side: ast.expr, is_first: bool) -> bool:
    """Whether one side of an `and` or an `or` is a value that is no test by itself."""
    match side:
        case ast.Constant() | ast.Call(ast.Name("abs")):
            return True
        case ast.BinOp(op=ast.Add() | ast.Sub()):
            # A difference of sets is a fair test of whether any item is left.
            values = step.values_in(side).values()
            return all(value.kind in ("int", "tuple") for value in values)
        case ast.Name(name) if name in step.call.arguments:
            kind = step.call.arguments[name].kind
            return kind == "int" or (kind == "set" and not is_first)
    return False


# A branch that is never taken


@recognizes("never_runs")
def never_runs(evidence: Evidence) -> Blanks:
    """On {line} is {outcome} on every input tried. What did you mean it to ask?"""
    if not evidence.trace.steps or not evidence.lines:
        return None
    ran = statements_on(evidence.lines)
    for step in evidence.trace.statements(ast.If):
        choice = step.node
        skipped_if = {"false": choice.body, "true": else_branch(step.page, choice)}
        for outcome, branch in skipped_if.items():
            has_work = any(adds_to_a_result(node) for node in nodes_in(branch))
            if has_work and branch[0] not in ran and branch[0].lineno > step.last_line:
                return {"line": step.quote(choice.test), "outcome": outcome}
    return None


def statements_on(lines: set[tuple[str, int]]) -> set[ast.AST]:
    """The statements on these lines, which are each a file's name and a number."""
    statements: set[ast.AST] = set()
    for filename, number in lines:
        page = page_of(filename)
        if page and number in page.statements:
            statements.add(page.statements[number])
    return statements


def else_branch(page: Page, choice: ast.If) -> list[ast.stmt]:
    """The statements that run only if a test is false: its `else`, or what a guard protects."""
    if choice.orelse or not is_if_ending_in(choice, ast.Return | ast.Continue):
        return choice.orelse
    for _, block in ast.iter_fields(page.parents[choice]):
        if isinstance(block, list) and choice in block:
            return block[block.index(choice) + 1 :]
    return []


def adds_to_a_result(node: ast.AST) -> bool:
    """Whether a node is a statement that updates a variable, sets an item or makes a call."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        return function_name(node.value) != "print"
    return isinstance(node, ast.AugAssign) or is_item_assignment(node)


MISTAKES = [never_equal, half_a_test]
