"""Reading an answer whatever its style: lists, tuples, sets, generators and NumPy values all count."""

import copy
from collections.abc import Iterable, Mapping
from typing import Any

MOST_ITEMS = 100_000  # An iterator that gives more than this is taken to be endless.
MOST_IN_ALL = 5_000_000  # `[[0] * 20_000] * 20_000` takes little memory, until it is copied.
SIMPLE = frozenset({int, str, float, bool, type(None)})


class Endless(Exception):
    """A result that never ends, such as `itertools.count()`, or that no computer could hold a copy of."""


def plain(value: Any) -> Any:
    """The value in Python's own types. Sets and dicts stay so, and every other collection becomes a list."""
    room = MOST_IN_ALL

    def take(count: int) -> None:
        nonlocal room
        room -= count
        if room < 0:
            raise Endless(f"its result has more than {MOST_IN_ALL:,} items")

    def read(value: Any, depth: int) -> Any:
        if type(value) in SIMPLE or depth == 0:
            return value
        if type(value) in (list, tuple) and SIMPLE.issuperset(map(type, value)):  # a row or a cell: the usual case
            take(len(value))
            return list(value)
        if hasattr(value, "tolist") and not isinstance(value, type):
            if getattr(value, "size", 0) > room:
                take(value.size)
            value = value.tolist()
        if isinstance(value, set | frozenset):
            take(len(value))
            return {frozen(read(item, depth - 1)) for item in value}
        if isinstance(value, Mapping):
            take(len(value))
            return {frozen(read(key, depth - 1)): read(item, depth - 1) for key, item in value.items()}
        if isinstance(value, Iterable) and not isinstance(value, str | bytes):
            items = []
            for item in value:  # Each is read as it comes, since a generator may reuse it for the next.
                items.append(item if type(item) in SIMPLE else read(item, depth - 1))
                if len(items) > MOST_ITEMS and not isinstance(value, list | tuple):
                    raise Endless("the result goes on without end")
            take(len(items))
            return items
        return value

    return read(value, 4)


def copied(value: Any) -> Any:
    """A deep copy, made quickly for a list of rows."""
    if type(value) is list:
        return [item if type(item) in SIMPLE else copied(item) for item in value]
    return value if type(value) in SIMPLE else copy.deepcopy(value)


def frozen(value: Any) -> Any:
    """A plain value in a form that can go in a set."""
    if isinstance(value, list):
        return tuple(value if SIMPLE.issuperset(map(type, value)) else map(frozen, value))
    if isinstance(value, set):
        return frozenset(value)
    return tuple(value.items()) if isinstance(value, dict) else value


def unboxed(value: Any) -> Any:
    """One of NumPy's numbers as Python's own."""
    return value.item() if type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0 else value


def is_grid(value: Any) -> bool:
    """Whether a plain value is a rectangle of simple things."""
    return (
        isinstance(value, list)
        and bool(value)
        and all(isinstance(row, list) and 0 < len(row) == len(value[0]) for row in value)
        and all(type(item) in SIMPLE for row in value for item in row)
    )


def is_cell(value: Any) -> bool:
    return isinstance(value, tuple) and len(value) == 2 and all(isinstance(n, int) for n in value)
