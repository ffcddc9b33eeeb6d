"""Noting what an instruction is about to do: the cell it reads, or what it adds or compares.

Each function here raises `Unknown` when it cannot peek at a value that it needs.
"""

import ast
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import pairwise
from typing import Any

from minelib.board import Board
from minelib.grid import Cell
from minetutor.tracing.expressions import (
    BOARD_AND_ROW,
    COLLECTIONS,
    Peeker,
    Unknown,
    is_array,
    is_index,
    is_indexable,
)
from minetutor.tracing.snapshots import Value, as_cell
from minetutor.tracing.syntax import Page, Site, function_name
from minetutor.tracing.trace import Access, Comparison, Event, Place, Put

Grids = Mapping[str, Any]  # the student's own objects, by name

ADDING_METHODS = ("add", "append", "appendleft")
SLOW_TO_SEARCH = 10_000  # items in a collection


def events_at(site: Site, peek: Peeker, page: Page, grids: Grids) -> list[Event]:
    """The events of the instruction at a site, up to the first one whose values are unknown."""
    events: Iterator[Event]
    if site.action == "compare":
        events = comparison_events(site.node, peek)
    elif site.action == "call":
        events = method_events(site.node, peek, page, grids)
    else:
        events = index_events(site.node, site.action == "write", peek, page, grids)
    found: list[Event] = []
    with suppress(Unknown):
        found.extend(events)
    return found


# Indexing


def index_events(
    node: ast.Subscript, writes: bool, peek: Peeker, page: Page, grids: Grids
) -> Iterator[Access]:
    """The access that a subscript makes, if it is worth noting.

    The first index of `B[row][col]` is noted with the second, unless it is a slice or out of range.
    """
    chain = subscript_chain(node)
    owners = [peek(link.value) for link in chain]
    indexes = tuple(peek(link.slice) for link in chain)
    if not all(map(is_indexable, owners)) or not all(map(is_index, indexes)):
        return

    owner, index = owners[-1], indexes[-1]
    sizes = tuple(map(len, owners))
    access = Access(node, page.quote(chain[0].value), indexes, sizes, writes)
    try:
        access.value = Value.of(owner[index])
    except LookupError:
        is_new_key = writes and type(owner) is dict
        access.missed = not is_new_key
    except TypeError:
        return
    if writes and type(owner) in BOARD_AND_ROW:  # It is about to be refused.
        return

    parent = page.parents[node]
    next_index = index_after(node, parent)
    is_only_a_means = next_index is not None or function_name(parent) == "len"
    if is_only_a_means and not access.missed and type(index) is not slice:
        return
    access.places = places_reached(owners[-2:], indexes[-2:], grids)
    if access.missed and next_index is not None:  # Only one cell of that row was wanted.
        with suppress(Unknown):
            access.places = in_column(access.places, peek.number(next_index))
    yield access


def subscript_chain(node: ast.Subscript) -> list[ast.Subscript]:
    """For `B[row][col]`, the nodes of `B[row]` and of `B[row][col]`."""
    chain = [node]
    while isinstance(chain[0].value, ast.Subscript):
        chain.insert(0, chain[0].value)
    return chain


def index_after(node: ast.Subscript, parent: ast.AST) -> ast.expr | None:
    """For the `B[row]` in `B[row][col]`, the node of `col`."""
    if isinstance(parent, ast.Subscript) and parent.value is node:
        return parent.slice
    return None


def in_column(places: list[Place], col: int) -> list[Place]:
    """For each row that these places are in, its place in one column."""
    return list({Place(name, (row, col)) for name, (row, _) in places})


def loop_events(
    node: ast.For, turn: int, peek: Peeker, page: Page, grids: Grids
) -> Iterator[Access]:
    """The read that a turn of a loop makes: a row in `for row in B`, a cell in `for x in row`."""
    iterable = node.iter
    if isinstance(iterable, ast.Call) and iterable.args and peek(iterable.func) is enumerate:
        iterable = iterable.args[0]
    owner = peek(iterable)
    if not is_indexable(owner) or turn >= len(owner):
        return
    places = places_reached([owner], (turn,), grids)
    if places:
        name = page.quote(iterable)
        value = Value.of(owner[turn])
        yield Access(iterable, name, (turn,), (len(owner),), value=value, places=places)


# Where an index lands


def places_reached(owners: list[Any], indexes: tuple[Any, ...], grids: Grids) -> list[Place]:
    """The places that the last of one or two indexes reaches. Each index is used on its owner."""
    owner, index = owners[-1], indexes[-1]
    places = []
    for name, grid in grids.items():
        if owner is grid:
            places += [Place(name, cell) for cell in cells_at(grid, index)]
            continue
        for row in rows_that_are_last_owner(grid, owners, indexes[0]):
            places += [Place(name, (row, col)) for col in positions(index, len(owner))]
    return places


def cells_at(grid: Any, index: Any) -> list[Cell]:
    """The cells of `grid[index]`: whole rows, unless it is given a pair of indexes."""
    if type(index) is tuple and len(index) == 2 and (is_array(grid) or type(grid) is Board):
        row_index, col_index = index
    else:
        row_index, col_index = index, slice(None)
    cells = []
    for row in positions(row_index, len(grid)):
        measured_row = row if 0 <= row < len(grid) else 0
        width = len(grid[measured_row])
        cells += [(row, col) for col in positions(col_index, width)]
    return cells


def rows_that_are_last_owner(grid: Any, owners: list[Any], first_index: Any) -> list[int]:
    """The numbers of the rows of a grid that are the object being indexed."""
    owner = owners[-1]
    is_list = type(owner) is list
    if not is_list and owners[0] is grid and type(first_index) is int:
        return positions(first_index, len(grid))
    if is_array(grid):
        return []
    rows = [i for i, row in enumerate(grid) if row is owner]
    if not is_list and len(rows) > 1:  # Equal strings may be one object, so the row is not known.
        return []
    return rows


def positions(index: Any, size: int) -> list[int]:
    """Where an index or a slice lands. An index that is out of range stays as it is."""
    if type(index) is slice:
        return list(range(size)[index])
    if type(index) is not int:
        return []
    if -size <= index < 0:
        return [index + size]
    return [index]


# Comparing and adding


def comparison_events(node: ast.Compare, peek: Peeker) -> Iterator[Comparison]:
    """A test for each operator of a comparison."""
    sides = pairwise([node.left, *node.comparators])
    for op, (left_node, right_node) in zip(node.ops, sides):
        left = peek(left_node)
        right = peek(right_node)
        if isinstance(op, ast.In | ast.NotIn):
            yield search_event(node, type(op).__name__, left, right)
        else:
            yield Comparison(node, type(op).__name__, Value.of(left), Value.of(right))


def method_events(node: ast.Call, peek: Peeker, page: Page, grids: Grids) -> Iterator[Event]:
    """The events of a call of `add`, `append`, `appendleft` or `count`."""
    if not isinstance(node.func, ast.Attribute) or len(node.args) != 1:
        return
    method = node.func.attr
    owner = peek(node.func.value)
    item = peek(node.args[0])
    if method in ADDING_METHODS and type(owner) in (set, list, deque):
        name = page.quote(node.func.value)
        value = Value.of(item)
        yield Put(node, name, value, again=bool(holds(owner, item)))
        places = places_at_end(owner, grids)
        if places:
            end = (len(owner),)
            yield Access(node, name, end, end, writes=True, value=value, places=places)
    elif method == "count" and type(owner) in COLLECTIONS:
        yield search_event(node, "count", item, owner)


def places_at_end(owner: Any, grids: Grids) -> list[Place]:
    """The places that a new last item will have, if the collection is a row of a grid."""
    places = []
    for name, (row, _) in places_reached([owner], (0,), grids):
        if grids[name] is not owner:
            places.append(Place(name, (row, len(owner))))
    return places


def search_event(node: ast.AST, op: str, item: Any, collection: Any) -> Comparison:
    """The test of looking for an item in a collection."""
    sample = None
    if type(collection) in COLLECTIONS and collection:
        sample = Value.of(next(iter(collection)))
    found = holds(collection, item)
    return Comparison(node, op, Value.of(item), Value.of(collection), sample, found)


def holds(collection: Any, item: Any) -> bool | None:
    """Whether a cell, a number or a string is in a collection. None if that is unsafe to ask.

    A collection that is slow to search counts as not holding the item.
    """
    is_plain_item = as_cell(item) or type(item) in (int, str)
    if not is_plain_item or type(collection) not in COLLECTIONS:
        return None
    try:
        return len(collection) < SLOW_TO_SEARCH and item in collection
    except (TypeError, ValueError):
        return None
