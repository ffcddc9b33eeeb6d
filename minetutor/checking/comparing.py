"""Whether a student's result is the expected one, whatever its style."""

import math
import struct
from decimal import Decimal
from numbers import Real
from typing import Any

from minelib.grid import Cell
from mineview.values import frozen, is_cell


def in_style_of(expected: Any, actual: Any) -> Any:
    """`actual` as a set if a set is expected, so that order and repeats do not matter."""
    if isinstance(expected, set) and isinstance(actual, list | dict) and not any(isinstance(x, set) for x in actual):
        try:
            return {frozen(item) for item in actual}
        except TypeError:
            return actual
    return actual


def same(expected: Any, actual: Any) -> bool:
    """Whether two plain values are equal, allowing for rounding in floats."""
    if expected is actual:
        return True
    if isinstance(expected, list):
        return isinstance(actual, list) and len(actual) == len(expected) and all(map(same, expected, actual))
    if isinstance(expected, dict):
        return (
            isinstance(actual, dict)
            and actual.keys() == expected.keys()
            and all(same(expected[key], actual[key]) for key in expected)
        )
    if isinstance(expected, float) and isinstance(actual, Real | Decimal):
        tolerance = 1e-6 if is_float32(actual) else 1e-9
        return math.isclose(expected, float(actual), rel_tol=tolerance, abs_tol=1e-12)
    return (expected == actual) is True


def is_float32(number: Any) -> bool:
    """Whether a fraction could have come from NumPy's float32, which keeps only seven digits."""
    if not isinstance(number, float) or number.is_integer() or not abs(number) < 1e30:
        return False
    return bool(struct.unpack("f", struct.pack("f", number))[0] == number)


def is_list_of_cells(original: Any) -> bool:
    """Once it is made plain, such a list cannot be told from a grid with two columns."""
    return isinstance(original, list) and bool(original) and all(map(is_cell, original))


def is_cells(value: Any) -> bool:
    return isinstance(value, set) and all(map(is_cell, value))


def cells_in(value: Any) -> set[Cell] | None:
    """A plain value as a set of cells, if it is a collection of them."""
    cells = in_style_of(set(), value)
    return cells if is_cells(cells) else None
