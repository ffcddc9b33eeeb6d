"""The places where a result differs from the expected one, for a task's rules to speak about."""

from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import Any, Literal, NamedTuple

from minelib.grid import all_cells, shape_of
from minetutor.checking.comparing import same
from minetutor.checking.trials import Trial
from mineview.values import frozen, is_grid

Broken = tuple[str, str] | None  # a rule's short name, and a clause that says what it asks for here
Rules = Callable[..., Broken]  # is given a miss and then the arguments of the call


class Miss(NamedTuple):
    kind: Literal["grid", "set", "dict", "list", "value"]
    place: Any  # a grid's cell, a set's item, a dictionary's key or a list's index
    wanted: Any  # what belongs there, or None for nothing. For a set, whether the item belongs.
    got: Any
    expected: Any  # the whole of the right result
    result: Any  # the whole of the student's


def misses_in(trial: Trial) -> Iterator[Miss]:
    """In reading order, with what is extra before what is missing. A result of another form has none."""
    expected, actual = trial.expected, trial.actual
    if trial.wants_grid:
        if is_grid(actual) and shape_of(actual) == shape_of(expected):
            pairs = {(r, c): (expected[r][c], actual[r][c]) for r, c in all_cells(shape_of(expected))}
            yield from (Miss("grid", cell, *pair, expected, actual) for cell, pair in pairs.items() if not same(*pair))
    elif not isinstance(expected, set | dict | list) or isinstance(trial.wanted, tuple):
        yield Miss("value", None, frozen(expected), frozen(actual), expected, actual)
    elif isinstance(expected, set) and isinstance(actual, set):
        for item in sorted(expected ^ actual, key=lambda item: (item in expected, repr(item))):
            yield Miss("set", item, item in expected, item in actual, expected, actual)
    elif isinstance(expected, dict) and isinstance(actual, dict):
        pairs = {key: (expected.get(key), actual.get(key)) for key in sorted({*expected, *actual}, key=repr)}
        yield from (Miss("dict", key, *pair, expected, actual) for key, pair in pairs.items() if not same(*pair))
    elif isinstance(expected, list) and isinstance(actual, list):
        items = [*map(frozen, actual)]
        for n, pair in enumerate(zip_longest(map(frozen, expected), items)):
            if not same(*pair):
                yield Miss("list", n, pair[0], pair[1], expected, items)
