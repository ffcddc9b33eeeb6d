"""The places where a result differs from the expected one, for a task's rules to speak about."""

from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import Any, Literal, NamedTuple

from minelib.grid import Grid, all_cells, shape_of
from minetutor.checking.comparing import same
from minetutor.checking.trials import Trial
from mineview.values import frozen, is_grid

# a rule's short name, and a clause that says what it asks for here
BrokenRule = tuple[str, str] | None
Rules = Callable[..., BrokenRule]  # is given a miss and then the arguments of the call


class Miss(NamedTuple):
    """One place where a result is wrong."""

    kind: Literal["grid", "set", "dict", "list", "value"]
    place: Any  # a grid's cell, a set's item, a dictionary's key or a list's index
    wanted: Any  # what belongs there, or None for nothing. For a set, whether the item belongs.
    got: Any  # what the student's result has there
    expected: Any  # the whole of the right result
    result: Any  # the whole of the student's result


def misses_in(trial: Trial) -> Iterator[Miss]:
    """A trial's misses in reading order. A result of the wrong type or shape has none."""
    expected = trial.expected
    actual = trial.actual
    if trial.wants_grid:
        if is_grid(actual) and shape_of(actual) == shape_of(expected):
            yield from grid_misses(expected, actual)
    elif not isinstance(expected, set | dict | list) or isinstance(trial.wanted, tuple):
        yield Miss("value", None, with_tuples(expected), with_tuples(actual), expected, actual)
    elif isinstance(expected, set) and isinstance(actual, set):
        yield from set_misses(expected, actual)
    elif isinstance(expected, dict) and isinstance(actual, dict):
        yield from dict_misses(expected, actual)
    elif isinstance(expected, list) and isinstance(actual, list):
        yield from list_misses(expected, actual)


def with_tuples(value: Any) -> Any:
    """A plain value with a tuple for each list. Its sets stay sets, as the student wrote them."""
    if isinstance(value, list):
        return tuple(with_tuples(item) for item in value)
    return value


def grid_misses(expected: Grid, actual: Grid) -> Iterator[Miss]:
    for row, col in all_cells(shape_of(expected)):
        wanted = expected[row][col]
        got = actual[row][col]
        if not same(wanted, got):
            yield Miss("grid", (row, col), wanted, got, expected, actual)


def set_misses(expected: set[Any], actual: set[Any]) -> Iterator[Miss]:
    """The items that are extra, and then those that are missing."""
    for item in sorted(actual - expected, key=repr):
        yield Miss("set", item, wanted=False, got=True, expected=expected, result=actual)
    for item in sorted(expected - actual, key=repr):
        yield Miss("set", item, wanted=True, got=False, expected=expected, result=actual)


def dict_misses(expected: dict[Any, Any], actual: dict[Any, Any]) -> Iterator[Miss]:
    for key in sorted({*expected, *actual}, key=repr):
        wanted = expected.get(key)
        got = actual.get(key)
        if not same(wanted, got):
            yield Miss("dict", key, wanted, got, expected, actual)


def list_misses(expected: list[Any], actual: list[Any]) -> Iterator[Miss]:
    wanted_items = [frozen(item) for item in expected]
    items = [frozen(item) for item in actual]
    for i, (wanted, got) in enumerate(zip_longest(wanted_items, items)):
        if not same(wanted, got):
            yield Miss("list", i, wanted, got, expected, items)
