"""Counting a function's work, in units that are the same on every Python.

There is a unit for each call and each turn of a loop, and costs.py has what the rest costs. While a
function is measured, switching.py gives it and its helpers the code that rewriting.py makes. That
code calls the methods of `WorkCounter`.
"""

import itertools
import operator
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, reduce
from types import (
    BuiltinFunctionType,
    FunctionType,
    GeneratorType,
    MethodDescriptorType,
    MethodType,
    MethodWrapperType,
    ModuleType,
)
from typing import Any

from minetutor.measure import costs
from minetutor.measure.costs import COST_OF, Use, size
from minetutor.measure.switching import CACHED, Switchboard, is_counted

Function = Callable[..., Any]

OPERATORS: dict[str, Function] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": operator.pow,
    "|": operator.or_,
    "&": operator.and_,
    "^": operator.xor,
    "+=": operator.iadd,
    "-=": operator.isub,
    "*=": operator.imul,
    "/=": operator.itruediv,
    "//=": operator.ifloordiv,
    "%=": operator.imod,
    "**=": operator.ipow,
    "|=": operator.ior,
    "&=": operator.iand,
    "^=": operator.ixor,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
SYMBOL_OF = {function: symbol for symbol, function in OPERATORS.items()}

NUMBERS = frozenset({int, float, bool, type(None)})
SEARCHED_IN_ORDER = list, tuple, deque, costs.VALUES
LONGEST_PLAIN_ITEM = 4  # In a search, comparing with something as short as a cell is one unit.
BUILT_IN = BuiltinFunctionType, MethodDescriptorType, MethodWrapperType
CORE_MODULES = "builtins", "itertools", "collections", "_collections"
FREE = frozenset(name for name, cost in COST_OF.items() if cost is costs.nothing)

# An iterator has no length, so its items are counted as they pass. These read one to its end.
READ_TO_THE_END = {
    *("list", "tuple", "set", "frozenset", "dict", "deque", "Counter", "OrderedDict", "fromkeys"),
    *("min", "max", "sum", "sorted", "join", "extend", "extendleft", "update"),
    *("union", "difference", "intersection", "difference_update"),
}
# These may stop early, or read only when they are asked, so any items are counted as they pass.
READ_LAZILY = any, all, map, filter, zip, itertools.zip_longest, itertools.islice, itertools.chain
# These call a function that they are given: as their first argument, or as their `key`.
CALL_FIRST_ARGUMENT = map, filter, reduce
CALL_KEY = "sort", "sorted", "min", "max"


def is_plain_iterator(value: Any) -> bool:
    """Whether a value is one of Python's own iterators. A generator counts its own turns."""
    kind = type(value)
    is_iterator = hasattr(kind, "__next__")
    return is_iterator and kind is not GeneratorType and kind.__module__ in CORE_MODULES


def library_name(function: Any) -> str:
    """The name to look up a function's cost by, or "" if it has no cost but that of its lines."""
    kind = type(function)
    if kind is MethodType:
        return library_name(function.__func__)
    if kind is FunctionType:
        return "" if is_counted(function) else str(function.__name__)
    if kind in BUILT_IN:
        return SYMBOL_OF.get(function) or str(function.__name__)
    if kind is type and function.__module__ in CORE_MODULES:
        is_known = function.__name__ in COST_OF or function in READ_LAZILY
        return str(function.__name__) if is_known else ""
    if str(kind.__module__).startswith(("numpy", "_cython")):
        return "numpy." + getattr(function, "__name__", "")
    return ""


class WorkCounter:
    """Does what a line of a student's asks for, and counts it."""

    def __init__(self) -> None:
        # Single units are counted by an iterator, since it takes no line of Python to advance one.
        self.ticks = itertools.count(1)
        self.tick = self.ticks.__next__
        self.items = 0  # all the other units
        self.switchboard: Switchboard | None = None

    def total(self) -> int:
        """All the work so far."""
        self.items -= 1  # Reading the ticks advances them.
        return self.tick() + self.items

    @contextmanager
    def counting(self) -> Iterator[Switchboard]:
        """Within this block, a function that is passed to `callee` reports its work."""
        outer = self.switchboard
        switchboard = Switchboard(self)
        self.switchboard = switchboard
        try:
            yield switchboard
        finally:
            self.switchboard = outer
            switchboard.restore()

    # What the reporting code calls. These run at nearly every step, so the usual case comes first.

    def each(self, items: Any) -> Iterator[Any]:
        """The same items, with a unit for each one that is taken."""
        return itertools.compress(items, self.ticks)

    def read(self, items: Any) -> Any:
        """Count a collection or an iterator that is about to be read to its end."""
        self.items += size(items)
        return self.each(items) if is_plain_iterator(items) else items

    def read_each(self, rows: Any) -> Iterator[Any]:
        """The same rows, each of which is read to its end as it is taken."""
        return map(self.read, rows)

    def copied(self, value: Any) -> Any:
        """Count a slice that has been taken, or a value that goes into an f-string."""
        self.items += costs.slicing(Use((), {}, value))
        return value

    def operate(self, symbol: str, left: Any, right: Any) -> Any:
        """`left + right`, or the same for another operator."""
        if type(left) in NUMBERS and type(right) in NUMBERS:
            return OPERATORS[symbol](left, right)
        if symbol == "+=" and type(left) in (list, deque) and is_plain_iterator(right):
            right = self.each(right)
        result = OPERATORS[symbol](left, right)
        self.items += COST_OF[symbol](Use((left, right), {}, result))
        return result

    def contains(self, item: Any, owner: Any) -> bool:
        """`item in owner`."""
        if type(owner) in costs.HASHED:
            return item in owner
        if type(owner) in SEARCHED_IN_ORDER and size(item) > LONGEST_PLAIN_ITEM:
            return item in map(partial(self.compared_with, item), owner)
        if type(owner) in SEARCHED_IN_ORDER or is_plain_iterator(owner):
            return item in self.each(owner)
        place = owner.find(item) if type(owner) is str and type(item) is str else None
        self.items += costs.searching(Use((owner,), {}, place))
        return item in owner

    def compared_with(self, item: Any, other: Any) -> Any:
        """Count one step of a search for a row or a grid, and pass on the other item."""
        self.items += 1
        if other is not item:
            self.items += costs.equating(Use((item, other), {}, None))
        return other

    def editing(self, owner: Any) -> "Editing":
        """A stand-in for a collection, in `del owner[index]` or `owner[start:stop] = items`."""
        return Editing(owner, self)

    def callee(self, function: Any) -> Any:
        """What to call in place of a function: itself, if it reports or if it costs nothing."""
        if self.switchboard is None:  # Reporting code may outlive its measurement, in a closure.
            return function
        if type(function) is FunctionType and self in function.__code__.co_consts:
            return function
        if type(function) is partial:
            return partial(self.callee(function.func), *function.args, **function.keywords)
        name = library_name(function)
        if name in FREE:
            return function
        if name:
            return partial(self.call, function, name)
        if type(function) is CACHED and str(function.__module__).startswith("minelib."):
            return partial(self.call_uncounted, function)
        self.switchboard.include(function)
        return function

    def call(self, function: Function, name: str, /, *arguments: Any, **options: Any) -> Any:
        """Call a library's function, and count its cost even if it fails, as a search may."""
        given = list(arguments)
        if given and function in CALL_FIRST_ARGUMENT:
            given[0] = self.callee(given[0])
        if "key" in options and name in CALL_KEY:
            options["key"] = self.callee(options["key"])
        if function in READ_LAZILY:
            return function(*map(self.read_lazily, given), **options)
        if given and name in READ_TO_THE_END and is_plain_iterator(given[0]):
            given[0] = self.each(given[0])

        owner = getattr(function, "__self__", None)
        if owner is not None and type(owner) not in (ModuleType, type):
            arguments = (owner, *arguments)
        result = None
        try:
            result = function(*given, **options)
            return result
        finally:
            if options or not NUMBERS.issuperset(map(type, [*arguments, result])):
                cost = COST_OF.get(name, costs.everything)
                self.items += cost(Use(arguments, options, result))

    def read_lazily(self, value: Any) -> Any:
        """A value as it is, unless it has items to count as they are taken."""
        return self.each(value) if size(value) or is_plain_iterator(value) else value

    def call_uncounted(self, function: Function, /, *arguments: Any, **options: Any) -> Any:
        """Call one of the game's cached functions, whose work would depend on what ran before."""
        before = self.total()
        try:
            return function(*arguments, **options)
        finally:
            work = self.total() - before
            self.items -= work


class Editing:
    """Passes a deletion, or an assignment to a slice, on to a collection, and counts it."""

    def __init__(self, owner: Any, counter: WorkCounter) -> None:
        self.owner = owner
        self.counter = counter

    def __getitem__(self, part: slice) -> Any:
        return self.counter.copied(self.owner[part])

    def __setitem__(self, part: slice, items: Any) -> None:
        length = size(self.owner)
        self.owner[part] = items
        self.counter.items += costs.splice_cost(self.owner, part, length)

    def __delitem__(self, index: Any) -> None:
        length = size(self.owner)
        del self.owner[index]
        if type(index) is slice:
            self.counter.items += costs.splice_cost(self.owner, index, length)
        else:
            self.counter.items += costs.shifting(Use((self.owner, index), {}, None))


# There is only one, so that code which has been rewritten once can be used again.
COUNTER = WorkCounter()
