"""Finding and saving an answer's state, by following the names in its code.

Whatever else the notebook holds is never looked at, and neither is the inside of a library.
"""

import builtins
import inspect
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from queue import Queue
from random import Random
from types import (
    BuiltinMethodType,
    CodeType,
    FunctionType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any

from minelib.read_only import ReadOnlyList
from minetutor.checking.definitions import is_library
from minetutor.checking.outside import parts
from minetutor.checking.outside.parts import MISSING, Change, Filled, Part, Rewindable, Variables
from mineview.guard import is_students
from mineview.values import SIMPLE

MOST_OBJECTS = 20_000  # that are looked at
MOST_COPIED = 50_000  # items, of all the collections together

DEFAULT_LABEL = "the default value of `{}`"
REPLACED_BY_IPYTHON = "exit", "quit", "open"
COLLECTIONS = list, set, dict, deque, bytearray
DEFINED_IN_PYTHON = 1 << 9  # one of a class's flags
CACHED_FUNCTION = type(cache(len))
ITERATOR_MODULES = "builtins", "itertools"  # A file is an iterator too, but is left alone.
# For a library's object that only wraps others, the attributes that hold them.
WRAPPED: dict[type, tuple[str, ...]] = {
    partial: ("func", "args", "keywords"),
    MethodType: ("__func__", "__self__"),
    BuiltinMethodType: ("__self__",),
    staticmethod: ("__func__",),
    classmethod: ("__func__",),
    property: ("fget", "fset"),
    CACHED_FUNCTION: ("__wrapped__",),
    Queue: ("queue",),
}


class State:
    """The state of one answer, as it was when this was made."""

    def __init__(self, function: object) -> None:
        self.parts: list[Part] = []
        self.generators: dict[Random, Any] = {}  # each with its state
        self.functions: list[FunctionType] = []  # those that the student wrote
        # For each built-in whose name now means something else, a function that mentions it.
        self.replaced: dict[str, FunctionType] = {}
        self.stand_ins: list[tuple[Variables, str, Rewindable]] = []
        self.filled: dict[str, Filled] = {}  # by label
        self.undoers: dict[tuple[int, str], Change] = {}  # every change that has been seen

        self.room = MOST_COPIED
        self.seen: dict[int, Any] = {}
        self.waiting = deque([(label_of(function), function)])
        while self.waiting and len(self.seen) < MOST_OBJECTS:
            label, value = self.waiting.popleft()
            if id(value) not in self.seen:
                self.seen[id(value)] = value
                with suppress(Exception):  # A check must go ahead, however odd an object is.
                    self.save(label, value)
        self.waiting.clear()

    # Changes

    def changes(self) -> list[Change]:
        """The ways in which the state is not as it was found."""
        found = []
        for part in self.parts:
            with suppress(Exception):
                for change in part.changes():
                    self.undoers[id(part), change.label] = change
                    found.append(change)
        return found

    def restore(self) -> None:
        """Put everything back as it was found."""
        for change in self.changes():
            with suppress(Exception):  # A student's own kind of collection may refuse.
                change.undo()
        for generator, state in self.generators.items():
            generator.setstate(state)

    def forget(self, labels: tuple[str, ...]) -> None:
        """Put back these variables, which have been seen to change. This is far quicker."""
        for change in self.undoers.values():
            if change.label in labels:
                change.undo()

    # Saving

    def save(self, label: str, value: Any) -> None:
        """Save what can change in one object, and note the objects that it leads to."""
        kind = type(value)
        if kind is FunctionType:
            self.save_function(value)
        elif issubclass(kind, (*COLLECTIONS, tuple)):
            self.save_collection(label, value)
        elif kind.__name__ == "ndarray" and self.has_room_for(value.size):
            self.parts.append(parts.Array(label, value))
            self.filled.setdefault(label, Filled(partial(value.fill, 0), value.any))
        elif kind is Random:
            self.generators[value] = value.getstate()
        elif kind is CACHED_FUNCTION:
            if is_library(value):
                return
            self.parts.append(parts.Cache(value))

        for wrapper, attributes in WRAPPED.items():
            if issubclass(kind, wrapper):
                self.waiting += [(label, getattr(value, name)) for name in attributes]
        if has_own_attributes(value):
            self.save_attributes(label, value)

    def save_function(self, function: FunctionType) -> None:
        """Save a student's function's globals, defaults and closure."""
        if not is_students(function.__code__.co_filename):
            wrapped = vars(function).get("__wrapped__")
            self.waiting.append((label_of(wrapped), wrapped))
            return
        self.functions.append(function)
        notebook = globals_of(function)
        for variables in notebook, defaults_of(function), closure_of(function):
            self.save_variables(variables)
        for name, value in notebook.saved.items():
            is_pythons_own = name.startswith("_") or name in REPLACED_BY_IPYTHON
            if not is_pythons_own and getattr(builtins, name, value) is not value:
                self.replaced.setdefault(name, function)

    def save_collection(self, label: str, collection: Any) -> None:
        """Save a collection's items if there is room, and otherwise only its length."""
        if not self.has_room_for(len(collection)):
            self.parts.append(parts.Length(label, collection))
            return
        if not isinstance(collection, tuple | ReadOnlyList):
            self.parts.append(parts.Contents(label, collection))
            if collection:
                self.filled.setdefault(label, Filled(collection.clear, collection.__len__))
        items = parts.items_in(collection)
        self.waiting += [(label, item) for item in items if type(item) not in SIMPLE]

    def save_attributes(self, label: str, owner: Any) -> None:
        """Save the attributes of a function, a class, an instance or a module."""
        is_class = isinstance(owner, type)
        if is_class or isinstance(owner, FunctionType):
            label = label_of(owner)
        path = label.split("`")[1]
        self.save_variables(attributes_of(owner, path))
        classes = owner.__bases__ if is_class else [type(owner)]
        self.waiting += [(label, kind) for kind in classes]

    def save_variables(self, variables: Variables) -> None:
        """Save some variables, and put a stand-in in each that holds an iterator."""
        self.parts.append(variables)
        for name, value in variables.saved.items():
            label = variables.label(name)
            if is_plain_iterator(value):
                self.put_stand_in(variables, name, value)
            elif type(value) not in SIMPLE:
                self.waiting.append((label, value))
            elif parts.is_number(value) and value:
                zero = partial(variables.write, name, 0)
                self.filled.setdefault(label, Filled(zero, partial(variables.value_of, name)))

    def put_stand_in(self, variables: Variables, name: str, iterator: Iterator[Any]) -> None:
        """Give a variable a Rewindable in place of its iterator. Two names for one share it."""
        known = [stand_in for _, _, stand_in in self.stand_ins if stand_in.iterator is iterator]
        stand_in = known[0] if known else Rewindable(variables.label(name), iterator)
        variables.write(name, stand_in)
        variables.saved[name] = stand_in
        self.parts.append(stand_in)
        self.stand_ins.append((variables, name, stand_in))

    def has_room_for(self, items: int) -> bool:
        """Whether this many more items may be copied. If so, they are counted."""
        if items > self.room:
            return False
        self.room -= items
        return True


_saved: list[State] = []  # for each `kept_as_found` that is under way


@contextmanager
def kept_as_found(function: object) -> Iterator[None]:
    """After this block, an answer's state is as it was before."""
    state = State(function)
    _saved.append(state)
    try:
        yield
    finally:
        _saved.remove(state)
        state.restore()
        for variables, name, stand_in in state.stand_ins:
            variables.write(name, stand_in.as_found())


def current_state() -> State:
    """The state that the innermost `kept_as_found` has saved. Outside one, there is none."""
    return _saved[-1] if _saved else State(None)


def label_of(definition: object) -> str:
    """The label of a function or a class. Any other answer is an object with a `__call__`."""
    has_name = issubclass(type(definition), FunctionType | type)
    return f"`{definition.__name__}`" if has_name else "`self`"  # type: ignore[attr-defined]


def is_plain_iterator(value: Any) -> bool:
    """Whether a value is a generator, or what `zip`, `map`, `product` and the like return."""
    kind = type(value)
    return hasattr(kind, "__next__") and kind.__module__ in ITERATOR_MODULES


def has_own_attributes(value: Any) -> bool:
    """Whether a value is a student's function, class, instance or module."""
    kind = type(value)
    if kind is FunctionType:
        return is_students(value.__code__.co_filename)
    if kind is ModuleType:
        file = vars(value).get("__file__")
        return bool(file) and is_students(file) and value is not sys.modules["__main__"]
    if issubclass(kind, type):
        kind = value
    # A class that is made where there is no `__name__` claims to be a built-in.
    is_stray = kind.__module__ == "builtins" and bool(kind.__flags__ & DEFINED_IN_PYTHON)
    return type(value) is SimpleNamespace or is_stray or not is_library(kind)


# The four kinds of variable


def globals_of(function: FunctionType) -> Variables:
    """The notebook's variables that a function mentions."""
    namespace = function.__globals__
    names = names_in(function.__code__)

    def read() -> dict[str, Any]:
        return {name: namespace[name] for name in names if name in namespace}

    def write(name: str, value: Any) -> None:
        if value is MISSING:
            namespace.pop(name, None)
        else:
            namespace[name] = value

    return Variables("`{}`", read, write)


def names_in(code: CodeType) -> list[str]:
    """The globals and attributes that some code mentions, in its inner functions too."""
    names = list(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names += names_in(constant)
    return names


def defaults_of(function: FunctionType) -> Variables:
    """A function's default arguments."""
    code = function.__code__
    first = code.co_argcount - len(function.__defaults__ or ())
    positional = code.co_varnames[first : code.co_argcount]

    def read() -> dict[str, Any]:
        return dict(zip(positional, function.__defaults__ or ())) | (function.__kwdefaults__ or {})

    def write(name: str, value: Any) -> None:
        values = read() | {name: value}
        function.__defaults__ = tuple(values.pop(each) for each in positional) or None
        function.__kwdefaults__ = values or None

    return Variables(DEFAULT_LABEL, read, write)


def closure_of(function: FunctionType) -> Variables:
    """The variables that a function shares with the one that made it."""
    cells = dict(zip(function.__code__.co_freevars, function.__closure__ or ()))

    def read() -> dict[str, Any]:
        values = {}
        for name, cell in cells.items():
            with suppress(ValueError):  # It has no value yet.
                values[name] = cell.cell_contents
        return values

    def write(name: str, value: Any) -> None:
        if value is MISSING:
            del cells[name].cell_contents
        else:
            cells[name].cell_contents = value

    return Variables("`{}`", read, write)


def attributes_of(owner: Any, path: str) -> Variables:
    """An object's own attributes. `path` is the code for that object."""
    is_class = isinstance(owner, type)
    setter: Any = type if is_class else object  # These go around a student's `__setattr__`.
    members = vars(type(owner)).items() if hasattr(type(owner), "__slots__") else ()
    slots = [name for name, member in members if isinstance(member, MemberDescriptorType)]

    def read() -> dict[str, Any]:
        values = dict(getattr(owner, "__dict__", {}))
        values |= {name: getattr(owner, name) for name in slots if hasattr(owner, name)}
        return {name: value for name, value in values.items() if is_followed(name, value)}

    def write(name: str, value: Any) -> None:
        if value is not MISSING:
            setter.__setattr__(owner, name, value)
        elif name in read():
            setter.__delattr__(owner, name)

    return Variables(f"`{path}.{{}}`", read, write)


def is_followed(name: str, value: Any) -> bool:
    """Whether an attribute is the student's, and not Python's own bookkeeping."""
    return not name.endswith("__") or inspect.isfunction(value)
