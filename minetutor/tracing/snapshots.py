"""A variable's value as it is at one moment: in a few words, as a grid, or as a group of cells."""

import reprlib
from collections import Counter, deque
from collections.abc import Iterable
from itertools import chain
from math import prod
from random import Random
from typing import Any, NamedTuple

from minelib.board import Board
from minelib.grid import Cell
from minetutor.tracing.expressions import COLLECTIONS, is_array
from mineview.values import SIMPLE, is_cell, unboxed

MOST_DRAWN = 2500  # cells of a grid
MOST_GROUPED = 10_000  # cells in a collection, counting repeats
MOST_ITEMS_SHOWN = 8  # of each collection in a value's text
MOST_LEVELS_SHOWN = 3  # of collections inside collections
TOO_LARGE_TO_SHOW = 10**40
LONGEST_STEP = 2  # rows or columns, which is a knight's
ROW_LETTERS = set("m_*.-#F 0123456789")  # those that a board written as text can have
RANDOM_GENERATOR = "<a random generator>"


class ShortRepr(reprlib.Repr):
    """A short repr that never calls the student's own `__repr__`, and never shows an address."""

    def __init__(self) -> None:
        super().__init__()
        self.maxlist = MOST_ITEMS_SHOWN
        self.maxtuple = MOST_ITEMS_SHOWN
        self.maxset = MOST_ITEMS_SHOWN
        self.maxfrozenset = MOST_ITEMS_SHOWN
        self.maxdeque = MOST_ITEMS_SHOWN
        self.maxlevel = MOST_LEVELS_SHOWN

    def repr1(self, x: Any, level: int) -> str:
        value = unboxed(x)
        if type(value) in (float, bool, type(None), range):
            return repr(value)
        if type(value) is int and abs(value) < TOO_LARGE_TO_SHOW:
            return self.repr_int(value, level)
        for kind in COLLECTIONS:
            if isinstance(value, kind):
                return self.collection_text(value, kind.__name__, level)
        if is_array(value):
            return self.array_text(value, level)
        if isinstance(value, Random):
            return RANDOM_GENERATOR
        return f"<a {type(value).__name__}>"

    def collection_text(self, collection: Any, kind: str, level: int) -> str:
        """The text of a collection, as that of the built-in kind that it is or derives from."""
        if len(collection) > MOST_GROUPED:
            return f"<a {kind} of {len(collection):,} items>"
        method = getattr(self, f"repr_{kind}")
        return str(method(collection, level))

    def array_text(self, array: Any, level: int) -> str:
        if array.size > MOST_DRAWN:
            return f"<an array, {array.shape}>"
        return f"array({self.repr1(array.tolist(), level)})"


in_words = ShortRepr().repr


class Value(NamedTuple):
    """A snapshot of any value."""

    text: str
    kind: str  # the name of its type
    data: Any  # the value itself if it is simple or a cell, and otherwise `...`
    size: int | None  # its length, if it has one

    @classmethod
    def of(cls, value: Any) -> "Value":
        value = unboxed(value)
        text = in_words(value)
        kind = type(value).__name__
        size = len(value) if type(value) in COLLECTIONS else None
        if type(value) in SIMPLE:
            return cls(text, kind, value, size)
        return cls(text, kind, as_cell(value) or ..., size)

    @property
    def has_data(self) -> bool:
        """Whether the value is simple or a cell, so that `data` is the value itself."""
        return self.data is not ...


class GridShot(NamedTuple):
    """A snapshot of a grid."""

    rows: tuple[tuple[Any, ...], ...]  # While a grid is being built, they may differ in length.
    ids: tuple[int, ...]  # Two rows that are one list have one id. An unchangeable row has 0.


class ListShot(NamedTuple):
    """A snapshot of a flat list or deque."""

    id: int
    items: tuple[Any, ...]


def as_cell(value: Any) -> Cell | None:
    """The value as a cell, if it is a tuple or a list of two whole numbers."""
    if not isinstance(value, tuple | list) or len(value) != 2:
        return None
    cell = unboxed(value[0]), unboxed(value[1])
    if is_cell(cell) and bool not in map(type, cell):
        return cell
    return None


def types_in(items: Iterable[Any]) -> set[type]:
    return set(map(type, items))


def as_grid(value: Any, is_input: bool) -> GridShot | None:
    """A snapshot of the value, if it is rows of simple values and is small enough to draw.

    Strings count as rows only if they are an input, or look like a board.
    """
    if is_array(value) and value.ndim == 2 and 0 < value.size <= MOST_DRAWN:
        value = tuple(map(tuple, value.tolist()))
    if type(value) is Board and prod(value.shape) <= MOST_DRAWN:
        value = tuple(map(tuple, value))
    if not is_drawable_rows(value):
        return None
    if type(value[0]) is str and not is_input and not looks_like_a_board(value):
        return None
    rows = tuple(map(tuple, value))
    if not types_in(chain(*rows)) <= SIMPLE:
        rows = tuple(tuple(map(unboxed, row)) for row in rows)
        if not types_in(chain(*rows)) <= SIMPLE:
            return None
    ids = tuple(id(row) if type(row) is list else 0 for row in value)
    return GridShot(rows, ids)


def is_drawable_rows(value: Any) -> bool:
    """Whether a value is some lists and tuples, or some strings, with few enough items to draw."""
    if type(value) not in (list, tuple) or not 0 < len(value) <= MOST_DRAWN:
        return False
    row_types = types_in(value)
    if not (row_types <= {list, tuple} or row_types == {str}):
        return False
    return sum(map(len, value)) <= MOST_DRAWN


def looks_like_a_board(rows: list[str]) -> bool:
    return len(rows[0]) >= 2 and ROW_LETTERS.issuperset(chain(*rows))


def as_group(value: Any) -> Counter[Cell] | None:
    """How many times a collection holds each cell, if cells are all that it holds."""
    if not isinstance(value, list | tuple | set | frozenset | deque | dict):
        return None
    if not 0 < len(value) <= MOST_GROUPED:
        return None
    if has_only_plain_cells(value):  # the usual case, and far quicker
        return Counter(iter(value))  # Given a dictionary itself, Counter would copy its values.
    group: Counter[Cell] = Counter()
    for item in value:
        cell = as_cell(item)
        if cell is None:
            return None
        group[cell] += 1
    return group


def has_only_plain_cells(collection: Any) -> bool:
    """Whether every item is a tuple of two of Python's own ints."""
    if types_in(collection) != {tuple}:
        return False
    lengths = set(map(len, collection))
    return lengths == {2} and types_in(chain(*collection)) == {int}


def is_flat(items: Any) -> bool:
    """Whether a list is short enough to keep, and holds numbers or cells, which compare safely."""
    if len(items) > MOST_DRAWN:
        return False
    item_types = types_in(items)
    if item_types <= {int}:
        return True
    return item_types <= {tuple, list} and types_in(chain(*items)) <= {int}


def is_table_of_steps(group: Counter[Cell]) -> bool:
    """Whether a group is offsets such as EIGHT, which are pairs too, but no cells of a board."""
    if any(abs(row) > LONGEST_STEP or abs(col) > LONGEST_STEP for row, col in group):
        return False
    goes_up = any(row < 0 for row, _ in group)
    goes_left = any(col < 0 for _, col in group)
    return goes_up and goes_left
