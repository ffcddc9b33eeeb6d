"""Whether a student's result is the expected one, whatever its style."""

import math
import struct
from decimal import Decimal
from numbers import Real
from typing import Any

from minelib.grid import Cell
from mineview.values import frozen, is_cell

TOLERANCE = 1e-9  # as a share of the number
FLOAT32_TOLERANCE = 1e-6
ZERO_TOLERANCE = 1e-12  # as a difference, for numbers near zero
LARGEST_FLOAT32 = 1e30  # safely below where a float32 overflows


def in_style_of(expected: Any, actual: Any) -> Any:
    """`actual` as a set if a set is expected, so that order and repeats do not matter."""
    if not isinstance(expected, set) or not isinstance(actual, list | dict):
        return actual
    if any(isinstance(item, set) for item in actual):
        return actual
    try:
        return {frozen(item) for item in actual}
    except TypeError:
        return actual


def same(expected: Any, actual: Any) -> bool:
    """Whether two plain values are equal, allowing for rounding in floats."""
    if expected is actual:
        return True
    if isinstance(expected, list):
        if not isinstance(actual, list) or len(actual) != len(expected):
            return False
        return all(map(same, expected, actual))
    if isinstance(expected, dict):
        if not isinstance(actual, dict) or actual.keys() != expected.keys():
            return False
        return all(same(expected[key], actual[key]) for key in expected)
    if isinstance(expected, float) and isinstance(actual, Real | Decimal):
        if math.isnan(expected):
            return math.isnan(actual)
        tolerance = FLOAT32_TOLERANCE if is_float32(actual) else TOLERANCE
        return math.isclose(expected, float(actual), rel_tol=tolerance, abs_tol=ZERO_TOLERANCE)
    return (expected == actual) is True


def is_float32(number: Any) -> bool:
    """Whether a fraction could have come from NumPy's float32, which keeps only seven digits."""
    if not isinstance(number, float) or number.is_integer():
        return False
    if math.isnan(number) or abs(number) >= LARGEST_FLOAT32:
        return False
    [rounded] = struct.unpack("f", struct.pack("f", number))
    return bool(rounded == number)


def is_list_of_cells(original: Any) -> bool:
    """Whether a value that has not been made plain is a list of one or more cells.

    Once it is made plain, such a list cannot be told from a grid with two columns.
    """
    return isinstance(original, list) and bool(original) and all(map(is_cell, original))


def is_cells(value: Any) -> bool:
    """Whether a value is a set of cells, which may be empty."""
    return isinstance(value, set) and all(map(is_cell, value))


def cells_in(value: Any) -> set[Cell] | None:
    """A plain value as a set of cells, if it is a collection of them."""
    cells = in_style_of(set(), value)
    return cells if is_cells(cells) else None
