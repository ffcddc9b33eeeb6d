"""Noting what an instruction is about to do: which cell it will read, what it will add, what it will compare."""

import ast
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice, pairwise
from typing import Any

from minetutor.tracing.expressions import (
    COLLECTIONS,
    Peeker,
    Unknown,
    is_array,
    is_index,
    is_indexable,
)
from minetutor.tracing.snapshots import Value, as_cell
from minetutor.tracing.syntax import Page
from minetutor.tracing.trace import Access, Event, Place, Put, Test

Grids = Mapping[str, Any]  # the very objects, by name


def indexing(node: ast.Subscript, writes: bool, peek: Peeker, page: Page, grids: Grids) -> Iterator[Access]:
    """The first index of `B[row][col]` is noted with the second, unless it is a slice or out of range."""
    chain = [node]
    while isinstance(chain[0].value, ast.Subscript):
        chain.insert(0, chain[0].value)
    owners, indexes = [peek(link.value) for link in chain], tuple(peek(link.slice) for link in chain)
    if not all(map(is_indexable, owners)) or not all(map(is_index, indexes)):
        return
    access = Access(node, page.quote(chain[0].value), indexes, tuple(map(len, owners)), writes)
    try:
        access.value = Value.of(owners[-1][indexes[-1]])
    except LookupError:
        access.missed = not (writes and type(owners[-1]) is dict)
    except TypeError:
        return
    outer = page.parents[node]
    is_halfway = isinstance(outer, ast.Subscript) and outer.value is node
    is_measured = isinstance(outer, ast.Call) and getattr(outer.func, "id", "") == "len"
    if access.missed or type(indexes[-1]) is slice or not (is_halfway or is_measured):
        access.places = list(places(owners[-2:], indexes[-2:], grids))
        if access.missed and isinstance(outer, ast.Subscript) and is_halfway:  # Only one cell of that row was wanted.
            with suppress(Unknown):
                col = peek.number(outer.slice)
                access.places = list({(name, (row, col)) for name, (row, _) in access.places})
        yield access


def looping(node: ast.For, turn: int, peek: Peeker, page: Page, grids: Grids) -> Iterator[Access]:
    """`for row in B` reads a row on each turn, and `for cell in row` a cell."""
    over = node.iter
    if isinstance(over, ast.Call) and over.args and peek(over.func) is enumerate:
        over = over.args[0]
    owner = peek(over)
    if is_indexable(owner) and turn < len(owner) and (found := list(places([owner], (turn,), grids))):
        yield Access(over, page.quote(over), (turn,), (len(owner),), value=Value.of(owner[turn]), places=found)


def along(index: Any, size: int) -> list[int]:
    """Where an index lands. One that is out of range stays as it is."""
    if type(index) is slice:
        return list(range(size)[index])
    return [index + size if -size <= index < 0 else index] if type(index) is int else []


def places(owners: list[Any], indexes: tuple[Any, ...], grids: Grids) -> Iterator[Place]:
    owner, index = owners[-1], indexes[-1]
    for name, grid in grids.items():
        if owner is grid:
            rows, cols = index if type(index) is tuple and len(index) == 2 and is_array(grid) else (index, slice(None))
            widths = {row: len(grid[row if 0 <= row < len(grid) else 0]) for row in along(rows, len(grid))}
            yield from ((name, (row, col)) for row, width in widths.items() for col in along(cols, width))
            continue
        rows = [] if is_array(grid) else [n for n, row in enumerate(grid) if row is owner]
        if owners[0] is grid and type(owner) is not list and type(indexes[0]) is int:
            rows = along(indexes[0], len(grid))
        elif type(owner) is not list and len(rows) > 1:  # Equal strings may be one object, so the row is not known.
            rows = []
        yield from ((name, (row, col)) for row in rows for col in along(index, len(owner)))


def holds(collection: Any, item: Any) -> bool | None:
    """Whether a cell or a number is in a collection, if that is quick and safe to ask."""
    if not (as_cell(item) or type(item) in (int, str)) or type(collection) not in COLLECTIONS:
        return None
    try:
        return len(collection) < 10_000 and item in collection
    except (TypeError, ValueError):
        return None


def lookup(node: ast.AST, op: str, item: Any, collection: Any) -> Test:
    first = list(islice(collection, 1)) if type(collection) in COLLECTIONS else []
    sample = Value.of(first[0]) if first else None
    return Test(node, op, Value.of(item), Value.of(collection), sample, holds(collection, item))


def comparing(node: ast.Compare, peek: Peeker) -> Iterator[Test]:
    for op, sides in zip(node.ops, pairwise([node.left, *node.comparators])):
        left, right = map(peek, sides)
        if isinstance(op, ast.In | ast.NotIn):
            yield lookup(node, type(op).__name__, left, right)
        else:
            yield Test(node, type(op).__name__, Value.of(left), Value.of(right))


def method_call(node: ast.Call, peek: Peeker, page: Page, grids: Grids) -> Iterator[Event]:
    if not isinstance(node.func, ast.Attribute) or len(node.args) != 1:
        return
    owner, item, name = peek(node.func.value), peek(node.args[0]), page.quote(node.func.value)
    if node.func.attr in ("add", "append", "appendleft") and type(owner) in (set, list, deque):
        yield Put(node, name, Value.of(item), bool(holds(owner, item)))
        if found := [
            (grid, (row, len(owner))) for grid, (row, _) in places([owner], (0,), grids) if grids[grid] is not owner
        ]:
            yield Access(node, name, (len(owner),), (len(owner),), True, value=Value.of(item), places=found)
    elif node.func.attr == "count" and type(owner) in COLLECTIONS:
        yield lookup(node, "count", item, owner)


def events_at(action: str, node: Any, peek: Peeker, page: Page, grids: Grids) -> list[Event]:
    found: list[Event] = []
    if action == "compare":
        events: Iterator[Event] = comparing(node, peek)
    elif action == "call":
        events = method_call(node, peek, page, grids)
    else:
        events = indexing(node, action == "write", peek, page, grids)
    with suppress(Unknown):
        found.extend(events)
    return found
