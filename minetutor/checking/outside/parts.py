"""The kinds of state: how each is saved, how a change to it shows, and how that is undone."""

import copy
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from operator import is_
from typing import Any, NamedTuple, Protocol

MISSING = object()  # the value of a variable that has none


class Change(NamedTuple):
    """A variable that is not as it was found."""

    label: str
    undo: Callable[[], object]
    has_grown: bool = False  # It has more items, or is a larger number.


class Filled(NamedTuple):
    """A variable that held items, or a number other than 0, when the check began."""

    empty: Callable[[], object]
    holds_something: Callable[[], object]


class Part(Protocol):
    def changes(self) -> Iterator[Change]:
        """The ways in which the part is not as it was found."""


class Variables:
    """Names that can be given other values: globals, attributes, defaults or a closure's."""

    def __init__(
        self, pattern: str, read: Callable[[], dict[str, Any]], write: Callable[[str, Any], None]
    ) -> None:
        self.pattern = pattern  # of a label, with {} for the name
        self.read = read
        self.write = write  # Given MISSING, it deletes the name.
        self.saved = read()

    def label(self, name: str) -> str:
        return self.pattern.replace("{}", name)

    def value_of(self, name: str) -> Any:
        return self.read().get(name)

    def changes(self) -> Iterator[Change]:
        now = self.read()
        for name in self.saved | now:
            old = self.saved.get(name, MISSING)
            new = now.get(name, MISSING)
            if new is not old:
                has_grown = is_number(old) and is_number(new) and new > old
                yield Change(self.label(name), partial(self.write, name, old), has_grown)


def is_number(value: Any) -> bool:
    return type(value) in (int, float)


class Contents:
    """The items of a list, a set, a dictionary, a deque or a bytearray."""

    def __init__(self, label: str, collection: Any) -> None:
        self.label = label
        self.collection = collection
        self.size = len(collection)
        self.saved = items_in(collection)

    def changes(self) -> Iterator[Change]:
        size = len(self.collection)
        if size != self.size or not all(map(is_, items_in(self.collection), self.saved)):
            yield Change(self.label, self.undo, has_grown=size > self.size)

    def undo(self) -> None:
        collection = self.collection
        collection.clear()
        if isinstance(collection, dict):  # A Counter's `update` would count the pairs.
            for key, value in zip(self.saved, self.saved[self.size :]):
                collection[key] = value
        elif isinstance(collection, set):
            collection.update(self.saved)
        else:
            collection.extend(self.saved)


def items_in(collection: Any) -> list[Any]:
    """A collection's items. For a dictionary, its keys and then its values."""
    if isinstance(collection, dict):
        return [*collection, *collection.values()]
    return list(collection)


class Length:
    """A collection that is too large to copy. Only what is added at its end is undone."""

    def __init__(self, label: str, collection: Any) -> None:
        self.label = label
        self.collection = collection
        self.size = len(collection)

    def changes(self) -> Iterator[Change]:
        if len(self.collection) > self.size:
            yield Change(self.label, self.undo, has_grown=True)

    def undo(self) -> None:
        for _ in range(len(self.collection) - self.size):
            if isinstance(self.collection, dict):
                self.collection.popitem()
            elif isinstance(self.collection, list | deque):
                self.collection.pop()


class Array:
    """The values in one of NumPy's arrays."""

    def __init__(self, label: str, array: Any) -> None:
        self.label = label
        self.array = array
        self.saved = copy.copy(array)

    def changes(self) -> Iterator[Change]:
        if self.array.shape == self.saved.shape and self.array.tobytes() != self.saved.tobytes():
            yield Change(self.label, partial(self.array.__setitem__, ..., self.saved))


class Cache:
    """What `functools.cache` has stored. That cannot be copied, so a check starts with none."""

    def __init__(self, function: Any) -> None:
        self.function = function
        function.cache_clear()

    def changes(self) -> Iterator[Change]:
        if self.function.cache_info().currsize:
            name = getattr(self.function, "__name__", "your function")
            yield Change(f"the cache of `{name}`", self.function.cache_clear)


class Rewindable:
    """Stands in for an iterator during a check, and keeps its items so as to give them again."""

    def __init__(self, label: str, iterator: Iterator[Any]) -> None:
        self.label = label
        self.iterator = iterator
        self.items: list[Any] = []
        self.position = 0
        self.loop_start = -1  # the position at which the latest loop over it began
        self.was_found_empty = False  # by a loop, since it was last rewound

    def __iter__(self) -> "Rewindable":
        self.loop_start = self.position
        return self

    def __next__(self) -> Any:
        if self.position == len(self.items):
            item = next(self.iterator, MISSING)
            if item is MISSING:
                self.was_found_empty |= self.position == self.loop_start
                raise StopIteration
            self.items.append(item)
        self.position += 1
        return self.items[self.position - 1]

    def changes(self) -> Iterator[Change]:
        if self.position or self.was_found_empty:
            yield Change(self.label, self.undo)

    def undo(self) -> None:
        self.position = 0
        self.loop_start = -1
        self.was_found_empty = False

    def as_found(self) -> Iterator[Any]:
        """An ordinary iterator with all the items that there were at first."""
        return chain(self.items, self.iterator) if self.items else self.iterator
