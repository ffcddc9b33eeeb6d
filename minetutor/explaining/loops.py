"""Loops that end too soon, or that do not do what their turns are for."""

import ast

from minetutor.checking.mistake import Blanks, recognizes
from minetutor.checking.trials import Evidence
from minetutor.explaining.nodes import loop_variables, mentions, names_in, nodes_in
from minetutor.explaining.totals import grows
from minetutor.tracing.syntax import Loop, name_of
from minetutor.tracing.trace import Access, Step, Trace

EARLY_STEPS = 500  # of a trace, which are searched where every run of a statement is looked at
NEIGHBOR_CALLS = ("neighbors(", "around(")  # These give cells.
NEIGHBORHOODS = ("EIGHT", "FOUR", "CARDINAL")  # These hold steps from a cell.


# Loops that end too soon


@recognizes("returns_early")
def one_turn(evidence: Evidence) -> Blanks:
    """The loop on {loop} never gets a second turn, because its first always ends it. Is a `return`
    or a `break` indented too far?"""
    for step in evidence.trace.statements(Loop):
        if always_leaves(step.node.body):
            return {"loop": step.quote()}
    return None


def always_leaves(body: list[ast.stmt]) -> bool:
    """Whether every way through these statements ends in `return` or `break`."""
    if not body or any(isinstance(node, ast.Continue) for node in nodes_in(body)):
        return False
    last = body[-1]
    if isinstance(last, ast.If):
        return always_leaves(last.body) and always_leaves(last.orelse)
    return isinstance(last, ast.Return | ast.Break)


@recognizes("returns_early")
def cut_short(evidence: Evidence) -> Blanks:
    """On {line} ends its loop early.
    What about the turns that are left?"""
    expected, actual = evidence.shown.expected, evidence.shown.actual
    if not (isinstance(expected, set) and isinstance(actual, set) and actual < expected):
        return None
    for step in evidence.trace.statements(ast.Return | ast.Break):
        loop = step.innermost_loop()
        ends_a_search = step.returned and step.returned.kind == "bool"
        if loop and not ends_a_search and not is_while_true(loop):
            return {"line": step.quote()}
    return None


def is_while_true(loop: Loop) -> bool:
    return isinstance(loop, ast.While) and isinstance(loop.test, ast.Constant)


@recognizes("never_reset")
def never_restarted(evidence: Evidence) -> Blanks:
    """When the loop on {line}, comes round a second time, `{name}` is still `{value}` from the
    first, so it has no turn at all. When should `{name}` start afresh?"""
    for step in evidence.trace.steps[:EARLY_STEPS]:
        if not starts_inner_while(step):
            continue
        for name, value in step.values_in(step.node.test).items():
            source = step.source_of(name)
            if source and grows(source, name) and source.is_inside(step.node):
                return {"line": step.quote(), "name": name, "value": value.text}
    return None


def starts_inner_while(step: Step) -> bool:
    """Whether a step comes from outside to a `while` loop that is within another loop."""
    if not isinstance(step.node, ast.While) or step.resumes or not step.loops():
        return False
    previous = step.before()[0]
    return not previous.is_inside(step.node)


# Loops that are changed as they run


@recognizes("loop_variable_changed")
def loop_variable_changed(evidence: Evidence) -> Blanks:
    """On {line} cannot make a `for` loop do a turn over.
    Which kind of loop goes on until a goal is met?"""
    for step in evidence.trace.statements(ast.AugAssign | ast.Assign):
        loop = step.innermost_loop()
        if not isinstance(loop, ast.For):
            continue
        name = name_of(loop.target)
        subtracts = any(step.nodes(ast.Sub))
        if subtracts and grows(step, name):
            return {"line": step.quote()}
    return None


@recognizes("changed_while_looping")
def changed_while_looping(evidence: Evidence) -> Blanks:
    """On {line} shortens the list that its loop is going through, so the loop skips an item."""
    for step in evidence.trace.steps[:EARLY_STEPS]:
        if isinstance(step.node, ast.If):  # A body on the same line may not have run.
            continue
        removals = [node for node in step.nodes(ast.Attribute) if node.attr in ("remove", "pop")]
        shortened = {ast.unparse(removal.value) for removal in removals}
        for loop in step.loops():
            if not isinstance(loop, ast.For):
                continue
            if ast.unparse(loop.iter) in shortened and not always_leaves(loop.body):
                return {"line": step.quote()}
    return None


# Loops that misuse what each turn is given


@recognizes("turn_unused")
def turn_unused(evidence: Evidence) -> Blanks:
    """On {line} sets `{name}`, which the loop never uses.
    Which cell does each turn look at?"""
    for step in evidence.trace.statements(ast.For | ast.Assign):
        loop: Loop | None
        if isinstance(step.node, ast.For):
            loop = step.node
            names = loop_variables(loop)
        else:
            loop = step.innermost_loop()
            names = names_in(step.node.targets[0])
        could_be_a_cell = len(names) == 1 or all_are_ints(step, names)
        if not loop or not could_be_a_cell or not takes_next_cell(step):
            continue
        unused = [name for name in names if not name.startswith("_") and not mentions(loop, name)]
        if unused:
            return {"line": step.quote(), "name": "` and `".join(sorted(unused))}
    return None


def all_are_ints(step: Step, names: set[str]) -> bool:
    return all(step.variables[name].kind == "int" for name in names)


def takes_next_cell(step: Step) -> bool:
    """Whether a `for` or an assignment asks for neighbors, or unpacks the next of some pairs."""
    if any(call in step.quote() for call in NEIGHBOR_CALLS):
        return True
    match step.node:
        case ast.For(target=ast.Tuple(), iter=items):
            return "enumerate" not in ast.unparse(items)
        case ast.Assign(targets=[ast.Tuple(), *_], value=value):  # r, c = frontier.pop()
            return ".pop" in ast.unparse(value)
    return False


@recognizes("cells_for_steps")
def cells_for_steps(evidence: Evidence) -> str:
    """Cells are taken for steps, or steps for cells."""
    for step in evidence.trace.statements(ast.For):
        items = ast.unparse(step.node.iter)
        names = loop_variables(step.node)
        are_added = adds_any(step.node, names)
        if items.startswith(NEIGHBOR_CALLS) and len(names) == 2 and are_added:
            return (
                f"On {step.quote()} gives whole cells, which the loop adds as if they were steps."
            )
        if items in NEIGHBORHOODS and not are_added and indexes_with_any(evidence.trace, names):
            return (
                f"On {step.quote()} gives steps, which the loop uses as if they were cells. "
                "A step from where?"
            )
    return ""


def adds_any(loop: ast.For, names: set[str]) -> bool:
    """Whether one of these variables is a side of a `+` anywhere in a loop."""
    for node in ast.walk(loop):
        match node:
            case ast.BinOp(left, ast.Add(), right) if names & {name_of(left), name_of(right)}:
                return True
    return False


def indexes_with_any(trace: Trace, names: set[str]) -> bool:
    """Whether one of these variables is ever used by itself as an index."""
    for _, access in trace.events(Access):
        if isinstance(access.node, ast.Subscript) and name_of(access.node.slice) in names:
            return True
    return False


MISTAKES = [
    cells_for_steps,
    turn_unused,
    loop_variable_changed,
    changed_while_looping,
    cut_short,
]
