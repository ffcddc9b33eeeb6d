"""Finding a deck, a frontier and recursion in a trace.

A list is known by what is done to it, and not by its name.
"""

import ast
from itertools import pairwise
from typing import Any, NamedTuple

from minetutor.tracing.snapshots import as_cell, in_words
from minetutor.tracing.trace import Access, Call, Put, Step, Trace
from mineview.pictures.rows import MOST_CARDS, Deck, Pile, pile, pile_of_calls

MOST_IN_LABEL = 16  # characters for an item of a list
MOST_IN_CALL = 24  # characters for a call

Items = tuple[Any, ...]  # what a student's list holds at one step


class Change(NamedTuple):
    """What a list held before and after a step that changed it in place."""

    old: Items
    new: Items


def changes(trace: Trace) -> dict[str, list[Change]]:
    """The changes to each list, by its name."""
    found: dict[str, list[Change]] = {}
    for before, after in pairwise(trace.steps):
        for name, (list_id, items) in after.lists.items():
            if name not in before.lists:
                continue
            old_id, old_items = before.lists[name]
            if list_id == old_id and old_items != items:
                found.setdefault(name, []).append(Change(old_items, items))
    return found


def items_of(name: str, step: Step) -> Items | None:
    """What a list holds after a step, or None if the step cannot see it."""
    if name not in step.lists:
        return None
    _, items = step.lists[name]
    return items


def label(item: Any) -> str:
    """An item of a list, in a few characters."""
    cell = as_cell(item)
    return str(cell) if cell else in_words(item)[:MOST_IN_LABEL]


# A deck


def decks(trace: Trace) -> list[Deck]:
    """The deck as it is at each step, or [] if the trace has none."""
    name = deck_name(trace)
    if not name:
        return []
    uses = [(step, access) for step, access in trace.events(Access) if access.name == name]
    indexes = index_variables([access for _, access in uses])
    dealing_index = first_counter(indexes, trace)
    # Only the call that first uses the deck moves its marks. A helper's `i` may be something else.
    home_call = next((step.call for step, _ in uses), None)

    found = []
    previous = Deck(name, [])
    for step in trace.steps:
        items = items_of(name, step)
        cards = previous.cards if items is None else [card_label(item) for item in items]
        marks = positions_of(indexes, step, len(cards))
        dealt = list(previous.dealt)
        is_dealing = dealing_index in marks and writes_at(dealing_index, name, step)
        if is_dealing and marks[dealing_index] not in dealt:
            dealt.append(marks[dealing_index])
        if step.call is not home_call:
            marks = previous.marks
        previous = Deck(name, cards, dealt, marks, swapped(previous.cards, cards))
        found.append(previous)
    return found


def deck_name(trace: Trace) -> str:
    """The name of the first list of different cards that is rearranged, or ""."""
    for name, list_changes in changes(trace).items():
        # The cards are what it holds when it first changes without growing.
        rearrangements = [change for change in list_changes if len(change.new) <= len(change.old)]
        if not rearrangements:
            continue
        cards = rearrangements[0].old
        are_different = len({label(card) for card in cards}) == len(cards)
        if are_different and 2 <= len(cards) <= MOST_CARDS:
            return name
    return ""


def card_label(item: Any) -> str:
    """An item's label, with no space after a comma so that it fits on a card."""
    return label(item).replace(", ", ",")


def index_variables(accesses: list[Access]) -> list[str]:
    """Each variable that is the whole of an index, such as the `i` of `deck[i]`, once."""
    names = []
    for access in accesses:
        index = getattr(access.node, "slice", None)
        if isinstance(index, ast.Name) and index.id not in names:
            names.append(index.id)
    return names


def first_counter(variables: list[str], trace: Trace) -> str:
    """The first of these variables that a `for` or a statement like `i += 1` sets, or ""."""
    targets = [step.node.target for step in trace.statements(ast.For | ast.AugAssign)]
    counters = {target.id for target in targets if isinstance(target, ast.Name)}
    return next((name for name in variables if name in counters), "")


def positions_of(variables: list[str], step: Step, card_count: int) -> dict[str, int]:
    """The position in the deck that each of these variables picks out, if it picks one out."""
    positions = {}
    for name in variables:
        if name not in step.variables:
            continue
        index = step.variables[name].data
        if type(index) is int and -card_count <= index < card_count:
            positions[name] = index % card_count
    return positions


def writes_at(variable: str, list_name: str, step: Step) -> bool:
    """Whether a step writes to a list at the index that this variable holds."""
    accesses = [event for event in step.events if isinstance(event, Access)]
    writes = [access for access in accesses if access.writes and access.name == list_name]
    return step.variables[variable].data in [write.indexes[0] for write in writes]


def swapped(old_cards: list[str], cards: list[str]) -> list[int]:
    """The positions that have changed, if the change is no more than a swap."""
    if len(cards) != len(old_cards):
        return []
    changed = [i for i in range(len(cards)) if cards[i] != old_cards[i]]
    return changed if len(changed) <= 2 else []


# A frontier


def frontiers(trace: Trace) -> list[Pile]:
    """The frontier as it is at each step, or [] if the trace has none."""
    growing = loops_over_growing_lists(trace)
    name = frontier_name(trace, growing)
    if not name:
        return []

    labels: dict[int, str] = {}  # by the item's id, since most items stay for many steps

    def remembered_label(item: Any) -> str:
        if id(item) not in labels:
            labels[id(item)] = label(item)
        return labels[id(item)]

    found = []
    waiting: list[str] = []
    passed = 0  # items that a loop along the list has reached, which count as having left it
    for step in trace.steps:
        if name in growing and step.node is growing[name]:
            passed += 1
        before = waiting
        items = items_of(name, step)
        if items is not None:
            waiting = [remembered_label(item) for item in items[passed:]]
        found.append(pile(f"{name}: {len(waiting):,}", before, waiting))
    return found


def loops_over_growing_lists(trace: Trace) -> dict[str, ast.For]:
    """Each `for` whose body adds to the very list that it goes along, by that list's name."""
    loops = {ast.unparse(step.node.iter): step.node for step in trace.statements(ast.For)}
    growing = {}
    for step, put in trace.events(Put):
        if put.name in loops and loops[put.name] in step.call.page.loops_around(step.node):
            growing[put.name] = loops[put.name]
    return growing


def frontier_name(trace: Trace, growing: dict[str, ast.For]) -> str:
    """The name of the first list of cells or tuples that shrinks or is in `growing`, or ""."""
    for name, list_changes in changes(trace).items():
        for old, new in list_changes:
            if not old:
                continue
            holds_cells = as_cell(old[0]) or isinstance(old[0], tuple)
            if holds_cells and (len(new) < len(old) or name in growing):
                return name
    return ""


# Recursion


def recursions(trace: Trace) -> list[Pile]:
    """The pile of calls at each step, or [] if no function calls itself."""
    calls = trace.calls
    if not any(is_recursive(call) for call in calls):
        return []
    labels: dict[Call, str] = {}
    piles = {}
    for call in calls:
        stack = call.stack()
        for waiting in stack:
            if waiting not in labels:
                labels[waiting] = call_label(waiting)
        piles[call] = pile_of_calls([labels[waiting] for waiting in stack])
    return [piles[step.call] for step in trace.steps]


def is_recursive(call: Call) -> bool:
    """Whether a call of the same function is waiting for this one."""
    *callers, _ = call.stack()
    return any(caller.definition is call.definition for caller in callers)


def call_label(call: Call) -> str:
    """A call as its function's name and its cell or, if it is given no cell, as it was written."""
    values = [value.data for value in call.arguments.values()]
    for candidate in [*values, *pairwise(values)]:  # A cell is one argument, or two in a row.
        cell = as_cell(candidate)
        if cell:
            return f"{call.name} {cell}"
    return call.text[:MOST_IN_CALL]
