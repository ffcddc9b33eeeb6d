"""What Python's own operators and functions cost, in items that they go through, copy or move.

Start reading at `COSTS`, near the end. A cost is worked out just after its call, from the lengths
of the very objects that were given. Nothing here runs a student's code, not even a `__len__`.
"""

import gc
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from types import ModuleType
from typing import Any, NamedTuple

from minetutor.tracing.expressions import is_array
from mineview.values import SIMPLE

KEYS: Any = type({}.keys())
VALUES: Any = type({}.values())
ITEMS: Any = type({}.items())
SEQUENCES = list, tuple, deque, str, bytes, bytearray
HASHED = set, frozenset, dict, KEYS, ITEMS  # These find an item in one step.
COLLECTIONS = *SEQUENCES, *HASHED, VALUES, range
COMMONEST = frozenset({list, tuple, str, set, dict, deque})


class Use(NamedTuple):
    """One use of an operator or a function. A method's owner is its first argument."""

    arguments: Sequence[Any]
    options: Mapping[str, Any]  # the arguments that were given by name
    result: Any  # None if it raised an error


Cost = Callable[[Use], int]


# Measuring a value


@lru_cache(maxsize=256)
def family_of(kind: type) -> Any:
    """Which of Python's own collections a class is or is built on, or else None."""
    for family in COLLECTIONS:
        if issubclass(kind, family):
            return family
    return None


def family(value: Any) -> Any:
    """Which of Python's own collections a value is, or else None."""
    kind: type = type(value)
    return family_of(kind)


def size(value: Any) -> int:
    """How many items a collection or an array has. Any other value has none."""
    if type(value) in COMMONEST:
        return len(value)
    own_family = family(value)
    if own_family is range:
        return max(0, -((value.start - value.stop) // value.step))  # `len` has a limit.
    if own_family:
        return int(own_family.__len__(value))
    return int(value.size) if is_array(value) else 0


def deep_size(value: Any) -> int:
    """How many items a value holds, with those in its rows and its attributes."""
    total = 0
    seen = set()
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if type(value) in SIMPLE or id(value) in seen:
            continue
        if type(value) is not tuple:  # Whether equal tuples are one object depends on the Python.
            seen.add(id(value))
        total += size(value)
        if family(value) is dict:
            waiting += dict.values(value)
        elif family(value):
            waiting += gc.get_referents(value)
        elif has_attributes(value):
            waiting.append(object.__getattribute__(value, "__dict__"))
    return total


def has_attributes(value: Any) -> bool:
    """Whether a value is an object with data of its own, and no function, class or module."""
    is_code = callable(value) or type(value) is ModuleType
    return bool(type(value).__dictoffset__) and not is_code


class Comparison(NamedTuple):
    """How far Python gets when it compares two values."""

    items: int
    is_equal: bool


def comparison(left: Any, right: Any) -> Comparison:
    """Go through two values up to their first difference. Other objects are taken to be equal."""
    kind = family(left)
    if kind not in SEQUENCES or kind is not family(right):
        if type(left) in SIMPLE and type(right) in SIMPLE:
            return Comparison(0, left == right)
        return Comparison(min(size(left), size(right)), size(left) == size(right))
    items = 0
    for one, other in zip(kind.__iter__(left), kind.__iter__(right)):
        items += 1
        if type(one) in SIMPLE and type(other) in SIMPLE:
            if one != other:
                return Comparison(items, False)
        elif one is not other or type(one) is tuple:
            inner = comparison(one, other)
            items += inner.items
            if not inner.is_equal:
                return Comparison(items, False)
    return Comparison(items, size(left) == size(right))


# The kinds of cost


def nothing(use: Use) -> int:
    return 0


def first(use: Use) -> int:
    """The items of the first argument."""
    return sum(map(size, use.arguments[:1]))


def others(use: Use) -> int:
    """The items of the arguments after the first."""
    return sum(map(size, use.arguments[1:]))


def made(use: Use) -> int:
    """The items of the result."""
    return size(use.result)


def everything(use: Use) -> int:
    """The items of all the arguments, or those of the result if it has more."""
    given = [*use.arguments, *use.options.values()]
    return max(sum(map(size, given)), made(use))


def every_level(use: Use) -> int:
    """The items of the arguments, and of all that is inside them."""
    return max(sum(map(deep_size, use.arguments)), everything(use))


def halvings(use: Use) -> int:
    """How often the first argument can be halved: its logarithm."""
    return first(use).bit_length()


def sorting(use: Use) -> int:
    """N log N, for the N items that were sorted."""
    items = max(first(use), made(use))
    return items * items.bit_length()


def choosing(use: Use) -> int:
    """The items of a lone argument. In `max(a, b)`, neither is gone through."""
    return first(use) if len(use.arguments) == 1 else 0


def summing(use: Use) -> int:
    """The items that are added up. Each step of `sum(rows, [])` also copies the total so far."""
    if family(use.result) in SEQUENCES:
        steps = first(use) or made(use)  # A generator has no length, so this is the most for one.
        return steps * made(use) // 2
    return first(use)


def drawing(use: Use) -> int:
    """The items that are drawn at random, and their weights. The rest are not looked at."""
    weights = [*use.arguments[2:], *use.options.values()]
    return made(use) + sum(map(size, weights))


def searching(use: Use) -> int:
    """The items up to the one that was found, or else all. A set or a range needs no search."""
    if not use.arguments or family(use.arguments[0]) in (*HASHED, range):
        return 0
    is_found = type(use.result) is int and use.result >= 0
    if not is_found:
        return first(use)
    starts = [start for start in use.arguments[2:3] if type(start) is int and start > 0]
    return int(use.result + 1 - sum(starts))


def shifting(use: Use) -> int:
    """The items that move along, when one is put in or taken out at an index."""
    if len(use.arguments) < 2:
        return 0
    owner, index = use.arguments[:2]
    if family(owner) not in SEQUENCES or type(index) is not int:
        return 0
    items = size(owner)
    after = min(-index - 1, items) if index < 0 else max(0, items - index)
    if family(owner) is deque:  # It moves whichever end is nearer.
        return min(after, items - after)
    return after


def rotating(use: Use) -> int:
    """The items that go from one end of a deque to the other."""
    steps = [abs(value) for value in use.arguments[1:] if type(value) is int]
    return min(sum(steps), first(use))


def slicing(use: Use) -> int:
    """The items of a slice. That of a range or an array is not a copy."""
    return made(use) if family(use.result) in SEQUENCES else 0


def combining(use: Use) -> int:
    """For `+=` and its like: the new items, unless the result had to be made afresh."""
    is_in_place = use.result is use.arguments[0] and not is_array(use.result)
    return others(use) if is_in_place else everything(use)


def subtracting(use: Use) -> int:
    """The items of the first set, each of which is looked up. Only other sets are not read."""
    read = [value for value in use.arguments[1:] if family(value) not in HASHED]
    return first(use) + sum(map(size, read))


def overlapping(use: Use) -> int:
    """The items of the smaller of two sets. Anything else is gone through whole."""
    read = [value for value in use.arguments if family(value) not in HASHED]
    return sum(map(size, read)) or min(map(size, use.arguments), default=0)


def ordering(use: Use) -> int:
    """The items that are compared before the first difference."""
    if is_array(use.result):
        return made(use)
    left, right = use.arguments
    return comparison(left, right).items


def equating(use: Use) -> int:
    """The same as `ordering`, but collections of different lengths differ at once."""
    if first(use) != others(use) and not is_array(use.result):
        return 0
    return ordering(use)


# Each kind of cost, with the operators and the names of the functions and methods that have it.
# A library's function that is not here costs `everything`, and a class that is not here `nothing`.
COSTS: dict[Cost, str] = {
    nothing: (
        "len iter next isinstance id getattr setattr hasattr callable locals globals vars dir eval "
        "exec append appendleft popleft add discard clear get put setdefault popitem keys "
        "values items move_to_end getitem __getitem__ choice randrange randint reshape ravel item"
    ),
    everything: "+ * / // % ** | ^ list tuple set frozenset deque Counter OrderedDict",
    made: "*= str dict bytes bytearray defaultdict",
    others: "extend extendleft update subtract difference_update issuperset startswith endswith",
    combining: "+= -= |= ^= &= %= /= //= **=",
    shifting: "pop insert del",
    rotating: "rotate",
    searching: "in index find remove __contains__",
    first: "count",
    equating: "== !=",
    ordering: "< <= > >=",
    subtracting: "- difference issubset",
    overlapping: "& intersection isdisjoint",
    choosing: "min max",
    summing: "sum",
    sorting: "sort sorted",
    halvings: "heappush heappop heapreplace heappushpop bisect_left bisect_right",
    drawing: "sample choices",
    every_level: "deepcopy print",
}
COST_OF = {name: cost for cost, names in COSTS.items() for name in names.split()}


def splice_cost(owner: Any, part: slice, length_before: int) -> int:
    """The items that were put in a slice or deleted from it, and those that had to move along."""
    if is_array(owner):
        return size(owner[part])
    bounds = part.start, part.stop, part.step
    if family(owner) not in SEQUENCES or not SIMPLE.issuperset(map(type, bounds)):
        return 0
    places = range(length_before)[part]
    if size(owner) == length_before:
        return len(places)
    return max(size(owner), length_before) - min(places.start, places.stop)
