"""Values as they come back from a student's process: JSON, which describes data and no behavior.

Numbers, strings, lists and None are written as themselves. Any other kind that BUILDERS knows is
written as `{tag: parts}`, so the tuple `(1, 2)` is `{"tuple": [1, 2]}`. An object of any other kind
is held where it is, and its number is sent in its place.

The student's process encodes, and the worker decodes.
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

MOST_DEPTH = 40  # A collection that is nested more deeply is held.
MOST_ITEMS = 3 * MOST_IN_ALL  # in one value
NUMERIC_KINDS = "biufc"  # NumPy's letters for boolean, integer, unsigned, float and complex

held: dict[int, Any] = {}  # in the student's process, the objects that have stayed, by number


def held_object(number: int) -> Any:
    """The object that a stand-in stands for. Unpickling a stand-in calls this."""
    return held[number]


def hold(value: Any) -> dict[str, list[Any]]:
    """Keep an object here, and return the data from which its stand-in is made."""
    number = id(value)
    held[number] = value
    is_collection = isinstance(value, Iterable) and not isinstance(value, type)
    return {"held": [number, is_collection, callable(value)]}


class Snapshot:
    """A value as it is now, whatever later calls do to it."""

    def __init__(self, value: Any) -> None:
        self.data = as_data(value)


def encode(value: Any) -> bytes:
    """A value as one line of JSON."""
    return json.dumps(as_data(value), separators=(",", ":")).encode()


def as_data(whole: Any) -> Any:
    """A value in the types that JSON has. Raises Endless if it has too many items."""
    room = MOST_ITEMS

    def convert_all(values: Iterable[Any], depth_left: int) -> list[Any]:
        nonlocal room
        items = list(values)
        room -= len(items)
        if room < 0:
            raise Endless("its result is too large")
        if SIMPLE.issuperset(map(type, items)):  # a row or a cell: the usual case
            return items
        return [convert(item, depth_left - 1) for item in items]

    def convert(value: Any, depth_left: int) -> Any:
        if value is None or isinstance(value, (int, float, str)):
            return value
        if type(value) is Snapshot:
            return value.data
        if depth_left == 0:
            return hold(value)
        if isinstance(value, list):
            return convert_all(value, depth_left)
        tagged = tag_and_parts(value)
        if tagged is None:
            return hold(value)
        tag, parts = tagged
        return {tag: convert_all(parts, depth_left)}

    return convert(whole, MOST_DEPTH)


def tag_and_parts(value: Any) -> tuple[str, Iterable[Any]] | None:
    """The tag of the builder that makes a value like this, and the parts to give that builder."""
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return "named", [type(value).__name__, value._fields, *value]
    for kind in tuple, set, frozenset, deque, bytes:
        if isinstance(value, kind):
            return kind.__name__, value
    if isinstance(value, Mapping):
        tag = "Counter" if isinstance(value, Counter) else "dict"
        return tag, map(list, value.items())
    if is_small_array(value):
        dtype = value.dtype.str if value.dtype.kind in NUMERIC_KINDS else None
        return "numpy", [value.tolist(), dtype]
    if isinstance(value, Board):
        return "Board", [value.shape, value.mines, value.neighborhood]
    return tag_and_parts_of_number(value)


def tag_and_parts_of_number(value: Any) -> tuple[str, Iterable[Any]] | None:
    """As `tag_and_parts`, for the kinds of number that JSON lacks."""
    if isinstance(value, Fraction):
        return "Fraction", value.as_integer_ratio()
    if isinstance(value, complex):
        return "complex", [value.real, value.imag]
    if isinstance(value, Decimal):
        return "Decimal", [str(value)]
    return None


def is_small_array(value: Any) -> bool:
    """Whether this is one of NumPy's arrays or numbers, and is small enough to send."""
    is_numpy = type(value).__module__ == "numpy" and hasattr(value, "tolist")
    return is_numpy and value.size <= MOST_IN_ALL


def build_array(parts: list[Any]) -> Any:
    """One of NumPy's arrays or numbers. A dtype that is not numeric is ignored."""
    import numpy

    values, dtype = parts
    if not dtype or numpy.dtype(dtype).kind not in NUMERIC_KINDS:
        dtype = None
    # Indexing by () turns an array of no dimensions into a number, and leaves any other as it is.
    return numpy.array(values, dtype)[()]


def build_named_tuple(parts: list[Any]) -> Any:
    """A named tuple, of a new class that has nothing of the student's but its names."""
    class_name, field_names, *values = parts
    return namedtuple(class_name, field_names, rename=True)(*values)


def build_counter(pairs: list[Any]) -> Counter[Any]:
    """A Counter, from pairs of an item and its count."""
    return Counter(dict(pairs))


def build_fraction(parts: list[Any]) -> Fraction:
    """A Fraction, from its numerator and denominator."""
    return Fraction(*map(int, parts))


# For each tag, what makes a value from its parts.
BUILDERS: dict[str, Callable[[list[Any]], Any]] = {
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
    "deque": deque,
    "bytes": bytes,
    "dict": dict,
    "Counter": build_counter,
    "named": build_named_tuple,
    "numpy": build_array,
    "Board": lambda parts: Board(*parts),
    "Fraction": build_fraction,
    "complex": lambda parts: complex(*parts),
    "Decimal": lambda parts: Decimal(*parts),
}


def decode(line: bytes, stand_in: Callable[..., Any]) -> Any:
    """The value that a line describes, with a `stand_in` for each object that was held.

    A bad line raises an error, which may be of any kind.
    """

    def build(tagged: dict[str, Any]) -> Any:
        [(tag, parts)] = tagged.items()
        if tag == "held":
            return stand_in(*parts)
        return BUILDERS[tag](list(parts))

    return json.loads(line, object_hook=build)


def state_of(argument: Any) -> Any:
    """All that a call can change about one of its arguments.

    A collection is its own state. Any other object's is the pair [attributes, generator's state].
    """
    if isinstance(argument, list | dict | set | deque) or is_ndarray(argument):
        return argument
    attributes = {} if is_code(argument) else getattr(argument, "__dict__", {})
    generator_state = argument.getstate() if isinstance(argument, Random) else None
    return [attributes, generator_state]


def set_state(argument: Any, state: Any) -> None:
    """Do to an argument what a call did to its copy, given `state_of` that copy."""
    if isinstance(argument, list | deque):
        argument.clear()
        argument.extend(state)
    elif isinstance(argument, dict | set):
        argument.clear()
        argument.update(state)
    elif is_ndarray(argument):
        argument[...] = state
    elif not is_code(argument):
        attributes, generator_state = state
        # The student's code must not replace a method of the test's own object.
        data = {name: value for name, value in attributes.items() if not callable(value)}
        vars(argument).update(data)
        if isinstance(argument, Random):
            Random.setstate(argument, generator_state)


def is_ndarray(value: Any) -> bool:
    """Whether this is a NumPy array, found without importing NumPy."""
    return type(value).__name__ == "ndarray"


def is_code(value: Any) -> bool:
    """Whether this is a function, a class or a module, whose attributes are never copied back."""
    return callable(value) or isinstance(value, ModuleType)
