"""Why a call does not finish, from its first few thousand steps."""

import ast
from collections import Counter
from itertools import pairwise

from minetutor.checking.mistake import Blanks, recognizes
from minetutor.checking.trials import Evidence
from minetutor.explaining.quoting import sentence, where
from minetutor.tracing.snapshots import Value, as_cell
from minetutor.tracing.trace import Call, Result, Step, Test
from mineview.wording import listed

OFTEN = 10  # No cell has more than eight neighbors to come to it from.


def steps_of(evidence: Evidence) -> list[Step]:
    return evidence.trace.steps if evidence.shown.ran_away else []


def place_of(call: Call) -> tuple[object, ...]:
    return call.name, *(value.text for value in call.arguments.values() if value.data is not ...)


@recognizes("goes_in_circles")
def goes_in_circles(evidence: Evidence) -> Blanks:
    """`{call}` is called again before it has returned, {times:,} times over. What tells it that it has been there
    already, and does every call share that?"""
    stack = steps[-1].call.stack() if (steps := steps_of(evidence)) else []
    times = Counter(map(place_of, stack))
    again = next((call for call in stack if times[place_of(call)] > OFTEN), None)
    return {"call": again.text, "times": times[place_of(again)]} if again else None


def taken_from(step: Step) -> list[str]:
    """The collections that a step takes its next item from, as from a queue or a stack."""
    owners = [node.value for node in step.nodes(ast.Attribute) if node.attr in ("pop", "popleft", "remove")]
    if isinstance(step.node, ast.For) and not step.call.page.loops_around(step.node):  # It may grow on the way.
        owners.append(step.node.iter)
    owners += [node.value for node in step.nodes(ast.Subscript) if ast.unparse(node.slice) in ("0", "1:")]
    return [owner.id for owner in owners if isinstance(owner, ast.Name)]


def can_change(loop: ast.While, name: str, value: Value) -> bool:
    """Whether any line in a loop could give a variable another value."""
    uses = [node for statement in loop.body for node in ast.walk(statement) if getattr(node, "id", "") == name]
    return any(isinstance(use.ctx, ast.Store) for use in uses) or value.data is ...  # type: ignore[attr-defined]


@recognizes("queued_again")
def queued_again(evidence: Evidence) -> Blanks:
    """In its first {steps:,} steps, {cell} is put in `{name}` {times:,} times. Each cell needs handling only once. What
    stops it from being queued while it is still waiting, or after its turn?"""
    if not (steps := steps_of(evidence)) or any(event.is_pick for _, event in evidence.trace.events(Result)):
        return None
    queues = {step.drawn_as.get(name, name) for step in steps[-500:] for name in taken_from(step)}
    joined: Counter[tuple[str, object]] = Counter()
    for before, step in pairwise(steps):
        for name, group in step.groups.items():
            if not step.begins and group is not before.groups.get(name) and name in queues:
                joined.update({(name, cell): n for cell, n in (group - before.groups.get(name, Counter())).items()})
    for (name, cell), times in joined.most_common(1):
        if times >= OFTEN:
            return {"steps": len(steps), "cell": cell, "name": name, "times": times}
    return None


@recognizes("endless_loop")
def endless_loop(evidence: Evidence) -> str:
    """A `while` loop gets no nearer to its end."""
    late = steps_of(evidence)[-500:]
    turns = [step for step in late if isinstance(step.node, ast.While)]
    if len(turns) < OFTEN:
        return ""
    loop = Counter(step.node for step in turns).most_common(1)[0][0]
    turns = [step for step in turns if step.node is loop]
    start = f"The loop on {turns[0].quote()} never ends."
    has_picks = any(isinstance(event, Result) and event.is_pick for step in late for event in step.events)
    if len({tuple(step.variables.values()) for step in turns}) == 1 and not has_picks:
        inside = {step.node for step in late}
        skipped = [n for n in loop.body if n not in inside and isinstance(n, ast.Assign | ast.AugAssign)]
        never = f" Line {skipped[0].lineno} is never reached." if skipped else ""
        return f"{start} Every turn leaves every variable as it was.{never} What should be different on the next turn?"
    known = turns[0].values_in(loop.test)
    if known and not any(can_change(loop, *pair) for pair in known.items()) and not any(turns[0].nodes(ast.Call)):
        return f"{start} No line in it changes `{'` or `'.join(known)}`, so its test always comes out the same."
    exits = (
        turns
        if not isinstance(loop.test, ast.Constant)
        else [s for s in late if isinstance(s.node, ast.If) and isinstance(s.node.body[-1], ast.Return | ast.Break)]
    )
    tests = [
        (step, e) for step in exits for e in step.events if isinstance(e, Test) and e.left.kind == e.right.kind == "int"
    ]
    if tests and len({(e.left, e.right) for _, e in tests}) == 1:
        step, test = tests[-1]
        stuck = f"{start} On {step.quote(test.node)} keeps comparing {test.left.text} with {test.right.text}"
        if test.op in ("Eq", "NotEq") and test.left.data > test.right.data > 0:
            return f"{stuck}. It went past the goal before it was tested."
        cells = {cell for s in late for value in s.variables.values() if (cell := as_cell(value.data))}
        cells |= {cell for group in late[-1].groups.values() for cell in group}
        if has_picks and cells and len(cells) < 5:
            return (
                f"{stuck}, and it only ever finds {', '.join(map(str, sorted(cells)))}. Can it ever have as many "
                "cells as it is waiting for?"
            )
        return f"{stuck}. What should bring the two closer, and can it?"
    for name, group in turns[-1].groups.items():
        if 0 < len(cells := {cell for cell in group - turns[0].groups.get(name, group) if group[cell] >= OFTEN}) < 5:
            return f"{start} It adds {listed(cells)} to `{name}` over and over. What should be different on each turn?"
    if known and all(step.values_in(loop.test) == known for step in turns):
        return f"{start} Its test has the same values on every turn.{sentence(where(turns[0], loop.test))}"
    return f"{start} What would make its test false, and does each turn bring that nearer?"


MISTAKES = [goes_in_circles, queued_again, endless_loop]
