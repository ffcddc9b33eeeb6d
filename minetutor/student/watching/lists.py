"""Finding a deck, a frontier and recursion in a trace. They are known by what is done to them, and not by name."""

import ast
from functools import cache
from itertools import pairwise
from typing import Any

from minetutor.tracing.snapshots import as_cell, in_words
from minetutor.tracing.trace import Access, Call, Put, Trace
from mineview.pictures.rows import MOST_CARDS, Deck, Pile, pile, pile_of_calls


def label(item: Any) -> str:
    return str(cell) if (cell := as_cell(item)) else in_words(item)[:16]


def changes(trace: Trace) -> dict[str, list[tuple[tuple[Any, ...], tuple[Any, ...]]]]:
    """For each list, what it held before and after each step that changed it in place."""
    found: dict[str, list[Any]] = {}
    for before, after in pairwise(trace.steps):
        for name, (key, items) in after.lists.items():
            old_key, old = before.lists.get(name, (None, ()))
            if key == old_key and old != items:
                found.setdefault(name, []).append((old, items))
    return found


def decks(trace: Trace) -> list[Deck]:
    """For each step, the first list of different cards that is rearranged, if there is one."""
    fits = (
        name
        for name, pairs in changes(trace).items()
        for old in [old for old, new in pairs if len(new) <= len(old)][:1]
        if len(old) == len(set(map(label, old))) and 2 <= len(old) <= MOST_CARDS
    )
    if not (name := next(fits, "")):
        return []
    uses = [access.node for _, access in trace.events(Access) if access.name == name]
    indexes = dict.fromkeys(n.slice.id for n in uses if isinstance(getattr(n, "slice", None), ast.Name))
    counters = {getattr(step.node.target, "id", "") for step in trace.statements(ast.For | ast.AugAssign)}
    dealer, found, dealt = next((index for index in indexes if index in counters), ""), [Deck(name, [])], list[int]()
    home = next(step.call for step, _ in trace.events(Access) if _.name == name) if uses else None
    for step in trace.steps:
        last, values = found[-1], {index: step.variables[index].data for index in indexes if index in step.variables}
        cards = [label(card).replace(", ", ",") for card in step.lists[name][1]] if name in step.lists else last.cards
        marks = {i: n % len(cards) for i, n in values.items() if type(n) is int and -len(cards) <= n < len(cards)}
        moved = [n for n, pair in enumerate(zip(cards, last.cards)) if len(set(pair)) > 1]
        written = [e.indexes[0] for e in step.events if isinstance(e, Access) and e.name == name and e.writes]
        if dealer in marks and values[dealer] in written and marks[dealer] not in dealt:
            dealt.append(marks[dealer])
        is_swap = len(moved) <= 2 and len(cards) == len(last.cards)
        found.append(Deck(name, cards, list(dealt), marks if step.call is home else last.marks, moved * is_swap))
    return found[1:]


def frontiers(trace: Trace) -> list[Pile]:
    """For each step, the first list of cells that things leave, or that a loop goes along as it grows."""
    loops = {ast.unparse(step.node.iter): step.node for step in trace.statements(ast.For)}
    grown = {put.name for s, put in trace.events(Put) if loops.get(put.name) in s.call.page.loops_around(s.node)}
    fits = (
        name
        for name, pairs in changes(trace).items()
        for old, new in pairs
        if old and (len(new) < len(old) or name in grown) and (as_cell(old[0]) or isinstance(old[0], tuple))
    )
    if not (name := next(fits, "")):
        return []
    found, held, labels, passed = [], list[str](), dict[int, str](), 0
    for step in trace.steps:
        passed += name in grown and step.node is loops[name]
        items = step.lists[name][1][passed:] if name in step.lists else None
        now = held if items is None else [labels.get(id(x)) or labels.setdefault(id(x), label(x)) for x in items]
        found.append(pile(f"{name}: {len(now):,}", held, now))
        held = now
    return found


def recursions(trace: Trace) -> list[Pile]:
    """For each step, its pile of calls, if any function calls itself."""

    def short(call: Call) -> str:
        values = [value.data for value in call.arguments.values()]
        cell = next(filter(None, map(as_cell, [*values, *pairwise(values)])), None)
        return f"{call.name} {cell}" if cell else call.text[:24]

    if not any(call.definition is other.definition for call in trace.calls for other in call.stack()[:-1]):
        return []
    names = cache(short)
    piles = {call: pile_of_calls(list(map(names, call.stack()))) for call in trace.calls}
    return [piles[step.call] for step in trace.steps]
