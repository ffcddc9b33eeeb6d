"""A variable's value as it is at one moment: in a few words, as a grid, or as a group of cells."""

import reprlib
from collections import Counter, deque
from itertools import chain
from random import Random
from typing import Any, NamedTuple

from minelib.grid import Cell
from minetutor.tracing.expressions import COLLECTIONS, is_array
from mineview.values import SIMPLE, is_cell, unboxed

MOST_DRAWN = 2500  # cells of a grid
MOST_GROUPED = 10_000  # cells in a collection, counting repeats
ROW_LETTERS = set("m_*.-#F 0123456789")


class Wording(reprlib.Repr):
    """A short repr that never calls the student's own `__repr__`, and never shows an address."""

    def __init__(self) -> None:
        super().__init__()
        self.maxlist = self.maxtuple = self.maxset = self.maxfrozenset = self.maxdeque = 8
        self.maxlevel = 3

    def repr1(self, x: Any, level: int) -> str:
        x = unboxed(x)
        kind = next((kind for kind in COLLECTIONS if isinstance(x, kind)), None)
        if kind and kind is not range and len(x) > MOST_GROUPED:
            return f"<a {kind.__name__} of {len(x):,} items>"
        if is_array(x):
            return f"array({self.repr1(x.tolist(), level)})" if x.size <= MOST_DRAWN else f"<an array, {x.shape}>"
        if kind is range or type(x) in (float, bool, type(None)):
            return repr(x)
        if kind or (type(x) is int and abs(x) < 10**40):
            return str(getattr(self, f"repr_{(kind or int).__name__}")(x, level))
        return "<a random generator>" if isinstance(x, Random) else f"<a {type(x).__name__}>"


in_words = Wording().repr


class Value(NamedTuple):
    text: str
    kind: str  # the name of its type
    data: Any  # the value itself if it is simple or a pair, and otherwise `...`
    size: int | None  # its length, if it has one

    @classmethod
    def of(cls, value: Any) -> "Value":
        value = unboxed(value)
        data = value if type(value) in SIMPLE else as_cell(value) or ...
        return cls(in_words(value), type(value).__name__, data, len(value) if type(value) in COLLECTIONS else None)


def as_cell(value: Any) -> Cell | None:
    if isinstance(value, tuple | list) and len(value) == 2:
        cell = unboxed(value[0]), unboxed(value[1])
        return cell if is_cell(cell) and bool not in map(type, cell) else None
    return None


class GridShot(NamedTuple):
    rows: tuple[tuple[Any, ...], ...]  # While a grid is being built, they may differ in length.
    ids: tuple[int, ...]  # Two rows that are one list have one id. A row that cannot be changed has 0.


def as_grid(value: Any, is_given: bool) -> GridShot | None:
    """Rows of simple values. Strings count as rows only if they were handed in, or look like a board."""
    if is_array(value) and value.ndim == 2 and 0 < value.size <= MOST_DRAWN:
        value = tuple(map(tuple, value.tolist()))
    if type(value) not in (list, tuple) or not 0 < len(value) <= MOST_DRAWN:
        return None
    kinds = set(map(type, value))
    if not (kinds <= {list, tuple} or kinds == {str}) or sum(map(len, value)) > MOST_DRAWN:
        return None
    if kinds == {str} and not is_given and (len(value[0]) < 2 or not ROW_LETTERS.issuperset(chain(*value))):
        return None
    rows = tuple(map(tuple, value))
    if not set(map(type, chain(*rows))) <= SIMPLE:
        rows = tuple(tuple(map(unboxed, row)) for row in rows)
        if not set(map(type, chain(*rows))) <= SIMPLE:
            return None
    return GridShot(rows, tuple(id(row) if type(row) is list else 0 for row in value))


def as_group(value: Any) -> Counter[Cell] | None:
    """How many times a collection holds each cell, if cells are all that it holds."""
    if not isinstance(value, list | tuple | set | frozenset | deque | dict) or not 0 < len(value) <= MOST_GROUPED:
        return None
    if set(map(type, value)) == {tuple} and set(map(len, value)) == {2} and set(map(type, chain(*value))) == {int}:
        return Counter(iter(value))
    cells = [as_cell(item) for item in value] if as_cell(next(iter(value))) else [None]
    return None if None in cells else Counter(filter(None, cells))


def is_flat(items: Any) -> bool:
    """Whether a list is short enough to keep, and holds numbers or cells, which can be compared safely."""
    if len(items) > MOST_DRAWN or not (kinds := set(map(type, items))) <= {int, tuple, list}:
        return False
    return kinds <= {int} or (int not in kinds and set(map(type, chain(*items))) <= {int})


def is_table_of_steps(group: Counter[Cell]) -> bool:
    """Offsets such as EIGHT are pairs too, but they are no place on a board."""
    if any(abs(row) > 2 or abs(col) > 2 for row, col in group):
        return False
    return min(row for row, _ in group) < 0 and min(col for _, col in group) < 0
