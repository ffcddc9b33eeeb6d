"""Reading a result whatever its style: lists, tuples, sets, generators and NumPy's all count.

These functions run on every result of every trial. So a row of simple values is recognized with
`SIMPLE.issuperset(map(type, row))`, which is several times faster than a loop.
"""

import copy
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

from minelib.board import Board

MOST_ITEMS = 100_000  # An iterator that gives more than this is taken to be endless.
MOST_IN_ALL = 5_000_000  # `[[0] * 20_000] * 20_000` takes little memory, until it is copied.
MOST_LEVELS = 4  # of collections within collections. Anything deeper is left as it is.
SIMPLE = frozenset({int, str, float, bool, type(None)})
ROWS = frozenset({list, tuple})


class Endless(Exception):
    """A result that never ends, such as `itertools.count()`, or that is too large to copy."""


def plain(value: Any) -> Any:
    """The value in Python's own types. Sets, dicts and Boards stay so; the others become lists."""
    return Reader().read(value, MOST_LEVELS)


class Reader:
    """Makes the plain copy of one value, and counts its items on the way."""

    room = MOST_IN_ALL  # how many more items may be copied

    def read(self, value: Any, levels: int) -> Any:
        """The value, made plain down to this many levels."""
        if type(value) in SIMPLE or levels == 0:
            return value
        if type(value) in ROWS and SIMPLE.issuperset(map(type, value)):
            self.use_room(len(value))  # This is a row or a cell: the usual case.
            return list(value)
        if levels > 1 and self.is_simple_rows(value):  # This is a grid, or some cells.
            self.use_room(len(value) + sum(map(len, value)))
            return set(value) if type(value) is set else list(map(list, value))
        if hasattr(value, "tolist") and not isinstance(value, type):
            if getattr(value, "size", 0) > self.room:
                self.use_room(value.size)  # Refuse a huge array before it is made into lists.
            value = value.tolist()

        if isinstance(value, set | frozenset):
            self.use_room(len(value))
            return {frozen(self.read(item, levels - 1)) for item in value}
        if isinstance(value, Mapping):
            return self.read_mapping(value, levels - 1)
        if isinstance(value, Iterable) and not isinstance(value, str | bytes | Board):
            return self.read_items(value, levels - 1)
        return value

    def is_simple_rows(self, value: Any) -> bool:
        """Whether a value holds only lists or tuples of simple values, and there is room for it."""
        if type(value) not in (list, tuple, set) or not ROWS.issuperset(map(type, value)):
            return False
        if sum(map(len, value)) > self.room:
            return False
        return SIMPLE.issuperset(map(type, chain.from_iterable(value)))

    def read_mapping(self, mapping: Mapping[Any, Any], levels: int) -> dict[Any, Any]:
        """A dict of the plain keys and values."""
        self.use_room(len(mapping))
        result = {}
        for key, item in mapping.items():
            plain_key = frozen(self.read(key, levels))
            result[plain_key] = self.read(item, levels)
        return result

    def read_items(self, items: Iterable[Any], levels: int) -> list[Any]:
        """A list of the plain items. Each is read as it comes, since a generator may reuse it."""
        result = []
        for item in items:
            if type(item) in SIMPLE:
                result.append(item)
            else:
                result.append(self.read(item, levels))
            if len(result) > MOST_ITEMS and not isinstance(items, list | tuple):
                raise Endless("the result goes on without end")
        self.use_room(len(result))
        return result

    def use_room(self, items: int) -> None:
        """Count this many more items. Raises Endless once there are too many."""
        self.room -= items
        if self.room < 0:
            raise Endless(f"its result has more than {MOST_IN_ALL:,} items")


def copied(value: Any) -> Any:
    """A deep copy, made quickly for a list of rows."""
    if type(value) is list:
        return [item if type(item) in SIMPLE else copied(item) for item in value]
    if type(value) in SIMPLE:
        return value
    return copy.deepcopy(value)


def frozen(value: Any) -> Any:
    """A plain value in a form that can go in a set."""
    if isinstance(value, list):
        if SIMPLE.issuperset(map(type, value)):
            return tuple(value)
        return tuple(map(frozen, value))
    if isinstance(value, set):
        return frozenset(value)
    if isinstance(value, dict):
        return tuple(value.items())
    return value


def unboxed(value: Any) -> Any:
    """One of NumPy's numbers as Python's own. Any other value is returned as it is."""
    if type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0:
        return value.item()
    return value


def is_grid(value: Any) -> bool:
    """Whether a plain value is a rectangle of simple values, with at least one cell."""
    if not isinstance(value, list) or not value:
        return False
    for row in value:
        if not isinstance(row, list) or not row or len(row) != len(value[0]):
            return False
        if not SIMPLE.issuperset(map(type, row)):
            return False
    return True


def is_cell(value: Any) -> bool:
    """Whether a value is a tuple of two whole numbers."""
    if not isinstance(value, tuple) or len(value) != 2:
        return False
    row, col = value
    return isinstance(row, int) and isinstance(col, int)
