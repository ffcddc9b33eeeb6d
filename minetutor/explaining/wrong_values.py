"""What the task asks for at one place in a wrong result, and which line gave the student's value there.

This names no fault. It gives the line and its values, for the student to judge.
"""

import ast
import re
from itertools import groupby, pairwise

from minelib.grid import Cell, Grid
from minetutor.checking.misses import Miss, Rules, misses_in
from minetutor.checking.trials import Diagnosis, Evidence
from minetutor.explaining.cell_tests import (
    cells_read,
    gate,
    is_unread,
    last_test,
    skipped_read,
    turn_of,
)
from minetutor.explaining.idioms import method
from minetutor.explaining.quoting import because, choice_of, history, story, told, worked
from minetutor.explaining.results import never_run
from minetutor.tracing.scope import RETURNED
from minetutor.tracing.trace import Access, Put, Step, Trace
from mineview.wording import brief, listed


def broken_rule(evidence: Evidence, rules: Rules | None) -> tuple[Miss, Diagnosis]:
    """The first miss that the task's rules speak of, or else the first of all, in one sentence."""
    misses = list(misses_in(evidence.shown))
    # A rule's clause may be projected to the class, so no rule is given an item or a key that the student made up.
    if odd := next((miss for miss in misses if is_made_up(miss)), None):
        return odd, Diagnosis("wrong_cell", f"`{brief(odd.place)}` does not belong in the result.")
    spoken = ((miss, said) for miss in misses if rules and (said := rules(miss, *evidence.shown.args)))
    miss, (name, clause) = next(spoken, (misses[0], unruled(misses[0])))
    if miss.kind == "set":
        yours = "includes it" if miss.got else "leaves it out"
    elif miss.kind == "value":
        yours = f"gives `{miss.got:.4g}`" if isinstance(miss.got, float) else f"gives `{brief(miss.got)}`"
    else:
        yours = "has nothing there" if miss.got is None and miss.kind != "grid" else f"has `{brief(miss.got)}`"
    return miss, Diagnosis(name, f"{clause}; yours {yours}." if clause[-1:] not in "." else clause)


def is_made_up(miss: Miss) -> bool:
    """Whether it is an item or a key that only the student's result has, and is more than whole numbers."""
    parts = miss.place if isinstance(miss.place, tuple) else [miss.place]
    return miss.kind in ("set", "dict") and miss.place not in miss.expected and any(type(n) is not int for n in parts)


def unruled(miss: Miss) -> tuple[str, str]:
    if miss.kind == "value":
        return "wrong_line", ""
    if miss.kind == "set":
        return "wrong_cell", f"{brief(miss.place)} {'belongs' if miss.wanted else 'does not belong'} in the result"
    where = {"grid": "The cell", "dict": "The key", "list": "Item"}[miss.kind]
    should = "should not be there" if miss.wanted is None else f"should have `{brief(miss.wanted)}`"
    return "wrong_cell", f"{where} {brief(miss.place)} {should}"


def origin(evidence: Evidence, miss: Miss, said: str) -> str:
    """Sentences about the line behind a miss. The cells that the rule has named are those that matter."""
    steps = evidence.trace.steps
    if not steps or evidence.trace.is_cut:
        return ""
    named = [(int(row), int(col)) for row, col in re.findall(r"\((-?\d+), (-?\d+)\)", said.rpartition("; yours")[0])]
    if miss.kind == "grid":
        return of_a_cell(evidence, miss.place, named)
    if miss.kind == "set":
        found = of_an_item(steps, miss, named)
    elif miss.kind == "value":
        found = ""
    else:
        found = of_an_entry(evidence, miss)
    return found or of_the_answer(evidence, named)


def made(step: Step) -> str:
    """How the value that a statement stored came about, or else why it ran."""
    value = getattr(step.node, "value", None)
    if isinstance(value, ast.Call) and method(value) == "append":
        value = value.args[0]
    if isinstance(value, ast.Name) and (found := history(step, value.id)):
        return found
    formula = worked(step, value) if value else ""
    asked = choice_of(step)
    tested = [story(asked, name) for name in asked.values_in(asked.node.test)] if asked else []
    return f" Here that is `{formula}`." if formula else because(step) + "".join([*filter(None, tested)][:1])


def writers(trace: Trace, grid: Grid, cell: Cell) -> list[Step]:
    """The steps that gave a cell of the result a value, after the grid was made."""
    name = trace.steps[-1].drawn_as.get(RETURNED, "")
    if found := [step for step, access in trace.events(Access) if access.writes and (name, cell) in access.places]:
        return found
    runs = [[*group][-1] for _, group in groupby(trace.steps[-1].call.steps, lambda step: step.node)]
    appends = [(step, call) for step in runs for call in step.nodes(ast.Call) if method(call) == "append"]
    rows = {ast.unparse(call.args[0]) for _, call in appends if ast.unparse(call.func) == f"{name}.append"}
    owners = [(step, ast.unparse(call.func).removesuffix(".append")) for step, call in appends]
    found = [step for step, owner in owners if owner in rows or owner.startswith(f"{name}[")]
    is_in_order = len(found) == len(grid) * len(grid[0]) and not any(isinstance(s.node, ast.If) for s in found)
    return [found[cell[0] * len(grid[0]) + cell[1]]] if is_in_order else []


def of_a_cell(evidence: Evidence, cell: Cell, named: list[Cell]) -> str:
    trace, others = evidence.trace, [other for other in named if other != cell]
    if writes := writers(trace, evidence.shown.actual, cell):
        last = f", the last of {len(set(writes))} writes to that cell" * (len(set(writes)) > 1)
        how = looks(trace.steps, writes[-1], others) or made(writes[-1])
        return f"That comes from {writes[-1].quote()}{last}.{how}"
    name = trace.steps[-1].drawn_as.get(RETURNED, "")
    shots = [step.grids[name].rows for step in trace.steps if name in step.grids]
    held = {rows[cell[0]][cell[1]] for rows in shots if len(rows) > cell[0] and len(rows[cell[0]]) > cell[1]}
    stores = [n for call in trace.calls for n in ast.walk(call.definition) if isinstance(n, ast.Subscript)]
    if len(held) == 1 and any(isinstance(n.ctx, ast.Store) and isinstance(n.value, ast.Subscript) for n in stores):
        turn = [step for step in trace.steps if turn_of(step) == cell] or trace.steps
        breaks = [f" The `break` on line {s.node.lineno} ends its loop early." for s in trace.statements(ast.Break)]
        blind = f" None of your lines ever looks up {cell}." * is_unread(trace.steps, [cell], trace.steps)
        why = never_run(evidence) or skipped_read(turn, others) or "".join(breaks[:1]) + blind
        why = why or last_test(turn, [cell])
        return f"That cell never changes after the grid is made.{why}"
    return of_the_answer(evidence, [])


def looks(steps: list[Step], writer: Step, named: list[Cell]) -> str:
    """Which of the cells that matter were not read on the turn of the loop that worked out a cell."""
    loops = writer.call.page.loops_around(writer.node)
    if len(loops) != 2 or not all(isinstance(loop, ast.For) for loop in loops):
        return ""
    start = next(step for step in writer.before() if step.node is loops[0])
    turn = steps[steps.index(start) : steps.index(writer) + 1]
    missed, read = [cell for cell in named if is_unread(turn, [cell], steps)], cells_read(turn)
    if missed and (skipped := skipped_read(turn, missed)):
        return skipped
    is_telling = missed and 1 < len(read) < 10
    return f" On that turn of the loop it reads {listed(read)}, and never {listed(missed)}." if is_telling else ""


def of_an_item(steps: list[Step], miss: Miss, named: list[Cell]) -> str:
    """The line that let an item into a set or took it out, or else the test that turned it away."""
    end = steps[-1]
    returned = getattr(end.node, "value", None)
    names = {end.drawn_as.get(name) for name in [RETURNED, *(end.values_in(returned) if returned else ())]}
    inside = [(step, any(miss.place in step.groups.get(name or "", ()) for name in names)) for step in steps[:-1]]
    moves = [step for (before, was), (step, now) in pairwise(inside) if was != now == miss.got and not step.begins]
    others = [cell for cell in named if cell != miss.place][:1]
    is_worked_out = moves and isinstance(moves[-1].node, ast.Assign) and not isinstance(returned, ast.Name)
    if moves and miss.got and not is_worked_out:
        before = steps[: steps.index(moves[-1])]
        blind = f" By then none of your lines has looked up {others[0]}." if is_unread(before, others, steps) else ""
        why = gate(steps, moves[-1], miss.place) or blind or because(moves[-1])
        return f"It gets in on {moves[-1].quote()}.{why or last_test(steps, [miss.place])}"
    if moves and not miss.got and not inside[-1][1] and moves[-1].call is end.call:
        return f"It is taken out on {moves[-1].quote()}.{because(moves[-1])}"
    if miss.got or because(end):
        return ""
    never = f"None of your lines ever looks up {others[0]}." if is_unread(steps, others, steps) else ""
    return last_test(steps, [miss.place]).strip() or never or last_test(steps, others).strip()


def of_an_entry(evidence: Evidence, miss: Miss) -> str:
    """The line that gave a dictionary's key its value, or put an item in a list."""
    trace = evidence.trace
    if miss.kind == "dict":
        found = [step for step, access in trace.events(Access) if access.writes and access.indexes == (miss.place,)]
    elif any(re.search(r"reverse|sort|insert|::-1", step.quote()) for step in trace.statements()):
        return ""  # The line that added an item may not have given it its place.
    else:
        found = [step for step, put in trace.events(Put) if put.item.data == miss.got and miss.got is not None]
        found = [step for step in found if any(map(trace.steps[-1].reads, step.values_in(step.node)))][:1]
    if not found:
        return ""
    step = found[-1]
    keys = [node.slice for node in step.nodes(ast.Subscript) if isinstance(node.ctx, ast.Store)]
    source = next((history(step, key.id) for key in keys if isinstance(key, ast.Name)), "")
    return f"That comes from {step.quote()}.{source or because(step)}"


def of_the_answer(evidence: Evidence, named: list[Cell]) -> str:
    """The `return` that gave the result, and what led to it."""
    steps = evidence.trace.steps
    step, value = steps[-1], getattr(steps[-1].node, "value", None)
    if not isinstance(step.node, ast.Return | ast.If):
        return ""
    early = ", from inside a loop" if step.call.page.loops_around(step.node) else ""
    start = f"The answer comes from {step.quote()}{early}"
    if isinstance(step.node, ast.If):  # Its `return` is on the same line.
        return f"{start}, since {told(step, True)}."
    if value and (formula := worked(step, value)):
        start += f", which here is `{formula}`"
    guards = [s for s in step.before() if isinstance(s.node, ast.If) and isinstance(s.node.body[-1], ast.Return)]
    why = because(step) or (f" On line {guards[0].node.lineno}, {told(guards[0], False)}." if guards else "")
    asked = choice_of(step) or next(iter(guards), None)
    used = [(step, name) for name in (step.values_in(value) if value else ()) if not step.sets(name)]
    tested = [(asked, name) for name in asked.values_in(asked.node.test)] if asked and not used else []
    skipped = never_run(evidence) or skipped_read(steps, named[1:]) or last_test(step.call.steps, named)
    how = "".join([*filter(None, (story(*pair, if_unchanged=skipped) for pair in used or tested))][:2])
    if not how and used and not because(step) and not isinstance(value, ast.BinOp | ast.BoolOp | ast.Compare):
        how = history(step, *(name for _, name in used))
    return f"{start}.{because(step) if how and used else why}{how}"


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
