"""Values as they come back from a student's process: JSON, which can describe data and never any behavior.

An object of any other kind stays where it is, and its number is sent in its place.
"""

import json
from collections import Counter, deque, namedtuple
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from random import Random
from types import ModuleType
from typing import Any

from minelib.board import Board
from mineview.values import MOST_IN_ALL, SIMPLE, Endless

MOST_DEPTH = 40

held: dict[int, Any] = {}  # in the student's process, the objects that have stayed


def held_object(number: int) -> Any:
    return held[number]


class Snapshot:
    """A value as it is now, whatever later calls do to it."""

    def __init__(self, value: Any) -> None:
        self.data = as_data(value)


def encode(value: Any) -> bytes:
    return json.dumps(as_data(value), separators=(",", ":")).encode()


def as_data(whole: Any) -> Any:
    room = 3 * MOST_IN_ALL

    def items(values: Iterable[Any], depth: int) -> list[Any]:
        nonlocal room
        room -= len(found := list(values))
        if room < 0:
            raise Endless("its result is too large")
        return found if SIMPLE.issuperset(map(type, found)) else [data(value, depth - 1) for value in found]

    def data(value: Any, depth: int) -> Any:
        if value is None or isinstance(value, (int, float, str)):
            return value
        if type(value) is Snapshot:
            return value.data
        if depth and isinstance(value, list):
            return items(value, depth)
        if depth and (taken := taken_apart(value)):
            return {taken[0]: items(taken[1], depth)}
        held[id(value)] = value
        return {"held": [id(value), isinstance(value, Iterable) and not isinstance(value, type), callable(value)]}

    return data(whole, MOST_DEPTH)


def taken_apart(value: Any) -> tuple[str, Iterable[Any]] | None:
    """The name of the maker in MAKERS that builds a value like this, and the parts to give it."""
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return "named", [type(value).__name__, value._fields, *value]
    for kind in tuple, set, frozenset, deque, bytes:
        if isinstance(value, kind):
            return kind.__name__, value
    if isinstance(value, Mapping):
        return "Counter" if isinstance(value, Counter) else "dict", map(list, value.items())
    if type(value).__module__ == "numpy" and hasattr(value, "tolist") and value.size <= MOST_IN_ALL:
        return "numpy", [value.tolist(), value.dtype.str if value.dtype.kind in "biufc" else None]
    match value:
        case Board():
            return "Board", [value.shape, value.mines, value.neighborhood]
        case Fraction():
            return "Fraction", value.as_integer_ratio()
        case complex():
            return "complex", [value.real, value.imag]
        case Decimal():
            return "Decimal", [str(value)]
    return None


def array(parts: list[Any]) -> Any:
    import numpy

    values, dtype = parts
    return numpy.array(values, dtype if dtype and numpy.dtype(dtype).kind in "biufc" else None)[()]


MAKERS: dict[str, Callable[[list[Any]], Any]] = {
    **{kind.__name__: kind for kind in (tuple, set, frozenset, deque, bytes, dict)},
    "Counter": lambda pairs: Counter(dict(pairs)),
    "named": lambda parts: namedtuple(parts[0], parts[1], rename=True)(*parts[2:]),
    "numpy": array,
    "Board": lambda parts: Board(*parts),
    "Fraction": lambda parts: Fraction(*map(int, parts)),
    "complex": lambda parts: complex(*parts),
    "Decimal": lambda parts: Decimal(*parts),
}


def decode(line: bytes, stand_in: Callable[..., Any]) -> Any:
    """The value that a line describes, with a `stand_in` for each object that stayed. A bad line raises an error."""

    def made(tagged: dict[str, Any]) -> Any:
        [(kind, parts)] = tagged.items()
        return stand_in(*parts) if kind == "held" else MAKERS[kind](list(parts))

    return json.loads(line, object_hook=made)


def state_of(argument: Any) -> Any:
    """All that a call can change about one of its arguments."""
    if isinstance(argument, list | dict | set | deque) or type(argument).__name__ == "ndarray":
        return argument
    fields = {} if callable(argument) or isinstance(argument, ModuleType) else getattr(argument, "__dict__", {})
    return [fields, argument.getstate() if isinstance(argument, Random) else None]


def change(argument: Any, state: Any) -> None:
    """Do to an argument what a call did to its copy."""
    if isinstance(argument, list | deque | dict | set):
        argument.clear()
        (argument.extend if isinstance(argument, list | deque) else argument.update)(state)
    elif type(argument).__name__ == "ndarray":
        argument[...] = state
    elif not callable(argument) and not isinstance(argument, ModuleType):
        fields, generator = state
        vars(argument).update({name: value for name, value in fields.items() if not callable(value)})
        if isinstance(argument, Random):
            Random.setstate(argument, generator)
