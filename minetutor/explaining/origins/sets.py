"""The origin of an item that a set should not have, or that it lacks."""

import ast
from itertools import pairwise
from typing import Any

from minelib.grid import Cell
from minetutor.checking.misses import Miss
from minetutor.explaining.cell_tests import (
    is_unread,
    last_test,
    other_test_before,
)
from minetutor.explaining.nodes import value_node
from minetutor.explaining.quoting import (
    because,
)
from minetutor.tracing.scope import RETURNED
from minetutor.tracing.trace import Step


def origin_of_set_item(steps: list[Step], miss: Miss, named: list[Cell]) -> str:
    """The line that let an item into a set or took it out, or else the test that turned it away."""
    others = [cell for cell in named if cell != miss.place]
    other = others[0] if others else None
    if miss.got:
        return origin_of_extra_item(steps, miss.place, other)
    return origin_of_missing_item(steps, miss.place, other)


def origin_of_extra_item(steps: list[Step], item: Any, other: Cell | None) -> str:
    """The line that let in an item. `other` is the first other cell that its rule mentions."""
    adder = last_move(steps, item, inward=True)
    if not adder:
        return ""
    returns_a_variable = isinstance(value_node(steps[-1].node), ast.Name)
    if isinstance(adder.node, ast.Assign) and not returns_a_variable:
        return ""  # That set is only an ingredient of the one that the `return` works out.

    why = other_test_before(steps, adder, item)
    earlier_steps = steps[: steps.index(adder)]
    if not why and other and is_unread(other, earlier_steps, steps):
        why = f" By then none of your lines has looked up {other}."
    if not why:
        why = because(adder) or last_test(steps, [item])
    return f"It gets in on {adder.quote()}.{why}"


def origin_of_missing_item(steps: list[Step], item: Any, other: Cell | None) -> str:
    """The line that took an item out, or else the test that kept it from getting in."""
    end = steps[-1]
    remover = last_move(steps, item, inward=False)
    if remover and remover.call is end.call:
        is_back_in = holds_item(steps[-2], result_groups(end), item)
        if not is_back_in:
            return f"It is taken out on {remover.quote()}.{because(remover)}"
    if because(end):  # The test that led to the `return` says more.
        return ""

    test = last_test(steps, [item])
    if test or not other:
        return test.strip()
    if is_unread(other, steps, steps):
        return f"None of your lines ever looks up {other}."
    return last_test(steps, [other]).strip()


def last_move(steps: list[Step], item: Any, inward: bool) -> Step | None:
    """The last step, before the `return`, to move an item into the result's groups or out."""
    groups = result_groups(steps[-1])
    last = None
    for before, step in pairwise(steps[:-1]):
        was_in = holds_item(before, groups, item)
        is_in = holds_item(step, groups, item)
        if is_in != was_in and is_in == inward and not step.begins:
            last = step
    return last


def result_groups(end: Step) -> set[str]:
    """The names under which the result, and the variables in the last statement, are drawn."""
    names = [RETURNED]
    returned = value_node(end.node)
    if returned:
        names += end.values_in(returned)
    return {end.drawn_as[name] for name in names if name in end.drawn_as}


def holds_item(step: Step, groups: set[str], item: Any) -> bool:
    """Whether any of the groups with these names holds an item after a step."""
    return any(item in step.groups.get(name, ()) for name in groups)
