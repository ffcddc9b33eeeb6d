"""Checks on arguments. Each returns its argument in a standard form, or raises an error that says why not.

They live here so that the algorithms stay as short as they are in the lessons.
"""

import operator
import random
import reprlib
from functools import lru_cache
from typing import Any

Pair = tuple[int, int]


def whole_number(value: Any, name: str, least: int | None = None) -> int:
    """An int. NumPy's integers count; 3.0, "3" and True do not."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, but it is {reprlib.repr(value)}.")
    number = operator.index(value)
    if least is not None and number < least:
        raise ValueError(f"{name} must be at least {least}, but it is {number}.")
    return number


def pair(value: Any, name: str, first: str, second: str) -> Pair:
    """Two whole numbers."""
    try:
        a, b = value
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a pair ({first}, {second}), but it is {reprlib.repr(value)}.") from None
    return whole_number(a, first), whole_number(b, second)


def shape(value: Any) -> Pair:
    """(rows, cols), both positive."""
    rows, cols = pair(value, "A shape", "rows", "cols")
    return whole_number(rows, "rows", least=1), whole_number(cols, "cols", least=1)


def cell(value: Any, shape: Pair) -> Pair:
    """(row, col) on a board of this shape."""
    (row, col), (rows, cols) = pair(value, "A cell", "row", "col"), shape
    if not (0 <= row < rows and 0 <= col < cols):
        raise ValueError(
            f"The cell ({row}, {col}) is not on this {rows}×{cols} board: "
            f"rows run from 0 to {rows - 1} and columns from 0 to {cols - 1}."
        )
    return row, col


def room(rows: Any, cols: Any, mines: Any) -> tuple[int, int, int]:
    """A size, and a number of mines that fits in it."""
    rows, cols = shape((rows, cols))
    mines = whole_number(mines, "mines", least=0)
    if mines > rows * cols:
        raise ValueError(f"{mines:,} mines do not fit on a {rows}×{cols} board: the most is {rows * cols:,}.")
    return rows, cols, mines


def generator(rng: Any) -> None:
    """A source of random numbers."""
    if not hasattr(rng, "randrange"):
        raise TypeError(f"rng must be a random.Random, such as Random(1), but it is {reprlib.repr(rng)}.")


def seeded(seed: Any) -> random.Random:
    """The generator for a seed; for None, an unpredictable one."""
    return random.Random(None if seed is None else whole_number(seed, "seed"))


def neighborhood(value: Any) -> tuple[Pair, ...]:
    """Up to eight different steps, each with its opposite."""
    if isinstance(value, str) or not hasattr(value, "__iter__"):
        raise TypeError(
            "A neighborhood must be CARDINAL, EIGHT, KNIGHT (without quotes) or your own list of "
            f"(dr, dc) steps, but it is {reprlib.repr(value)}."
        )
    steps = tuple(value)
    try:
        return symmetric(steps)
    except TypeError:  # The cache cannot look up a list, so standardize the steps first.
        return symmetric(tuple(pair(step, "A step of a neighborhood", "dr", "dc") for step in steps))


@lru_cache  # A game uses the same table thousands of times, so check it once.
def symmetric(table: tuple[Any, ...]) -> tuple[Pair, ...]:
    """The steps of a table that keeps the rules of a neighborhood."""
    steps = tuple(pair(step, "A step of a neighborhood", "dr", "dc") for step in table)
    if len(steps) > 8:
        raise ValueError(f"A neighborhood has at most 8 steps, since 9 means a mine; this has {len(steps)}.")
    for dr, dc in steps:
        if (dr, dc) == (0, 0):
            raise ValueError("A neighborhood cannot have the step (0, 0): a cell is not its own neighbor.")
        if steps.count((dr, dc)) > 1:
            raise ValueError(f"The step {dr, dc} is in the neighborhood twice.")
        if (-dr, -dc) not in steps:
            raise ValueError(f"The neighborhood has the step {dr, dc}, so it needs the way back, {-dr, -dc}.")
    return steps


def rectangle(grid: Any, name: str) -> Pair:
    """The shape of a list of rows that are all equally long."""
    if isinstance(grid, str | bytes | dict | set | frozenset) or not hasattr(grid, "__len__"):
        raise TypeError(f"{name} must be a list of rows, but it is {reprlib.repr(grid)}.")
    for r, row in enumerate(grid):
        if not hasattr(row, "__len__"):
            raise TypeError(f"{name} must be a list of rows, but {name}[{r}] is {reprlib.repr(row)}.")
        if len(row) != len(grid[0]):
            raise ValueError(
                f"The rows of {name} must be equally long, but row 0 has length {len(grid[0])} "
                f"and row {r} has length {len(row)}."
            )
    if len(grid) == 0 or len(grid[0]) == 0:
        raise ValueError(f"{name} has no cells: a board needs at least one row and one column.")
    return len(grid), len(grid[0])
