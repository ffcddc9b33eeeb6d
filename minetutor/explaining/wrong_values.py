"""Where a wrong result came from. This names no fault: it gives the line and its values, for the student to judge."""

import ast
import copy
from itertools import pairwise

from minelib.grid import Cell
from minelib.values import is_grid
from minetutor.checking.comparing import is_cells
from minetutor.checking.mistake import recognizes
from minetutor.checking.trials import Evidence
from minetutor.explaining.crashes import sentence, where
from minetutor.explaining.indexes import misses
from minetutor.explaining.results import never_run
from minetutor.tracing.scope import RETURNED
from minetutor.tracing.snapshots import Value
from minetutor.tracing.trace import Access, Put, Step

BY_HAND = "Work the same case by hand: which part differs?"


def change_to_input(evidence: Evidence) -> str:
    """The first line that changes an argument."""
    steps = evidence.trace.steps
    names = [name for name in steps[0].call.arguments if name in steps[0].drawn_as] if steps else []
    for before, step in pairwise(steps):
        for name in names:
            old, new = (when.grids.get(name) or when.groups.get(name) for when in (before, step))
            if old != new and not step.sets(name) and step.call is before.call:
                return f"On {step.quote()} changes the caller's `{name}`."
    return ""


def values(step: Step, node: ast.expr) -> str:
    """The values that a test had in hand, as a sentence."""
    cells = [f"`{e}` is `{e.value.text}`" for e in step.events if isinstance(e, Access) and e.value and not e.writes]
    return sentence(" and ".join(cells[-2:]) or where(step, node))


def because(step: Step) -> str:
    """The test that led to a step, if it is inside an `if`."""
    page = step.call.page
    choice = next((node for node in page.around(step.node) if isinstance(node, ast.If)), None)
    asked = next((earlier for earlier in step.before() if earlier.node is choice), None)
    if not choice or not asked:
        return ""
    outcome = "true" if step.node.lineno <= (choice.body[-1].end_lineno or 0) else "false"
    return f" That line runs because `{page.quote(choice.test)}` is {outcome}.{values(asked, choice.test)}"


class Filler(ast.NodeTransformer):
    """Replaces each short variable by its value."""

    def __init__(self, known: dict[str, Value]) -> None:
        self.known = known

    def visit_Name(self, name: ast.Name) -> ast.AST:
        value = self.known.get(name.id)
        if not value or len(value.text) > 30:
            return name
        return ast.Name(f"{value.data:.4g}" if value.kind == "float" else value.text)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        pair = self.known.get(getattr(node.value, "id", ""))
        if pair and type(pair.data) is tuple and (index := getattr(node.slice, "value", None)) in (0, 1):
            return ast.Constant(pair.data[index])
        return node

    def visit_Call(self, call: ast.Call) -> ast.AST:
        value = self.known.get(getattr(call.args[0], "id", "")) if getattr(call.func, "id", "") == "len" else None
        return ast.Constant(value.size) if value and value.size is not None else self.generic_visit(call)


def worked(step: Step, node: ast.expr) -> str:
    """A formula with its values in place, or nothing if it is no formula."""
    known = step.values_in(node)
    if not isinstance(node, ast.BinOp | ast.BoolOp | ast.Compare) or any(map(step.sets, known)):
        return ""
    text = ast.unparse(Filler(known).visit(copy.deepcopy(node)))
    return "" if text == ast.unparse(node) else text


def writer_of(evidence: Evidence, cell: Cell) -> str:
    """Where a cell of the result got its value, as a sentence to follow another."""
    trace, grid = evidence.trace, evidence.shown.actual
    name = trace.steps[-1].drawn_as.get(RETURNED) if trace.steps else None
    writes = [step for step, access in trace.events(Access) if access.writes and (name, cell) in access.places]
    puts = [step for step, put in trace.events(Put) if put.item.kind in ("int", "str")]
    if not writes and len(puts) == len(grid) * len(grid[0]):  # Its row was filled before it joined the grid.
        writes = [puts[cell[0] * len(grid[0]) + cell[1]]]
    if writes:
        return f" That comes from {writes[-1].quote()}."
    writers = [n for call in trace.calls for n in ast.walk(call.definition) if isinstance(n, ast.Subscript)]
    if not puts and any(isinstance(node.ctx, ast.Store) for node in writers):
        return f" No line writes to it after the grid is made.{never_run(evidence)}"
    return ""


@recognizes("wrong_cell")
def wrong_cell(evidence: Evidence) -> str:
    """The line that last wrote a wrong cell of a grid."""
    shown = evidence.shown
    if not (shown.wants_grid and is_grid(shown.actual)):
        return ""
    row, col = cell = min(misses(shown.expected, shown.actual))
    writer = writer_of(evidence, cell)
    return (
        writer
        and f"The cell {cell} is `{shown.actual[row][col]!r}`, and should be `{shown.expected[row][col]!r}`.{writer}"
    )


@recognizes("wrong_cell")
def extra_cell(evidence: Evidence) -> str:
    """The line that added a cell that does not belong, and the tests that let it through."""
    shown = evidence.shown
    extra = shown.actual - shown.expected if is_cells(shown.actual) and is_cells(shown.expected) else set()
    name = evidence.trace.steps[-1].drawn_as.get(RETURNED, "") if extra else ""
    for step in evidence.trace.steps if name else ():
        if found := extra & step.groups.get(name, {}).keys():
            page = step.call.page
            tests = [test for node in step.nodes(ast.comprehension) for test in node.ifs]
            tests += [
                n.test
                for n in page.around(step.node)
                if isinstance(n, ast.If) and step.node.lineno <= (n.body[-1].end_lineno or 0)
            ]
            passed = " and ".join(f"`{page.quote(test)}`" for test in reversed(tests))
            how = f" It passes {passed}. Is a test too easy, or is one missing?" if tests else ""
            return f"{min(found)} does not belong in the result, and gets there on line {step.node.lineno}.{how}"
    return ""


@recognizes("wrong_line")
def wrong_line(evidence: Evidence) -> str:
    """The line that gave a wrong number, word or set."""
    shown, steps = evidence.shown, evidence.trace.steps
    if not steps or not shown.outcome.returned or shown.expected is None or isinstance(shown.expected, list):
        return ""
    step = steps[-1]
    if not isinstance(step.node, ast.Return) or not (value := step.node.value):
        return ""
    if isinstance(value, ast.Name) and step.source_of(value.id):
        return history(evidence, step, value.id)
    if formula := worked(step, value):
        parts = [history(evidence, step, name) for name in step.values_in(value) if step.source_of(name)]
        detail = next((part for part in parts if part and BY_HAND not in part), "")
        return f"The answer comes from {step.quote()}, which here is `{formula}`. {detail or BY_HAND}"
    if reason := because(step):
        early = ", before its loop has seen everything" if step.call.page.loops_around(step.node) else ""
        return f"The answer comes from {step.quote()}{early}.{reason} Should that be enough?"
    guards = [s for s in step.before() if isinstance(s.node, ast.If) and isinstance(s.node.body[-1], ast.Return)]
    if guards:
        test = guards[0].node.test
        return (
            f"The answer comes from {step.quote()}, since `{step.call.page.quote(test)}` is false."
            f"{values(guards[0], test)} Which test should have caught this input?"
        )
    return ""


def history(evidence: Evidence, step: Step, name: str) -> str:
    """How a variable came by the value that it has at a step."""
    changes = [s for s in step.before() if s.sets(name) and isinstance(s.node, ast.Assign | ast.AugAssign)]
    if not changes:
        return ""
    last, times = changes[0], sum(change.node is changes[0].node for change in changes)
    if len(changes) == 1 and isinstance(last.node.value, ast.Constant):
        is_head_start = type(last.node.value.value) is int and last.node.value.value
        question = "Is that where it should start?" if is_head_start else "Which line should change it?"
        return f"`{name}` never changes after {last.quote()}.{never_run(evidence)} {question}"
    if times > 1 and isinstance(last.node, ast.Assign) and not any(s.reads(name) for s in step.before()):
        return f"On {last.quote()} replaces `{name}` on every turn, so only the last counts. What about the others?"
    if formula := worked(last, last.node.value):
        return f"`{name}` comes from {last.quote()}, which here is `{formula}`.{because(last)} {BY_HAND}"
    if len(changes) > 1:
        how_often = "once" if times == 1 else f"{times} times"
        return f"`{name}` is changed {how_often} by {last.quote()}.{because(last)} When should that line run?"
    return ""


MISTAKES = [wrong_cell, extra_cell, wrong_line]
