"""Checks on arguments. Each returns its argument in a standard form, or says what is wrong."""

import operator
import random
import reprlib
from collections.abc import Iterable, Iterator, Sized
from functools import lru_cache
from itertools import islice
from typing import Any

from minelib import slips

Pair = tuple[int, int]

MOST_CELLS = 25_000_000  # A board this large, such as 5000×5000, takes about a gigabyte.
MOST_LETTERS = 1000
MOST_STEPS = 250  # so that a count fits in a byte, as it must in `arrays`


def whole_number(value: Any, name: str, least: int | None = None, most: int | None = None) -> int:
    """An int. NumPy's integers count; 3.0, "3" and True do not."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, but it is {reprlib.repr(value)}.")
    number = operator.index(value)
    if least is not None and number < least:
        raise ValueError(f"{name} must be at least {least:,}, but it is {number:,}.")
    if most is not None and number > most:
        raise ValueError(f"{name} must be at most {most:,}, but it is {number:,}.")
    return number


def few(items: Any, name: str, most: int = MOST_CELLS) -> Iterator[Any]:
    """The items, one at a time. Too many are refused: at once, if they have a length."""
    if not isinstance(items, Iterable):
        raise TypeError(
            f"{name} must be a list or another collection, but it is {reprlib.repr(items)}."
        )
    refusal = f"{name} may have at most {most:,} items, and it has more."
    if isinstance(items, range):
        items = items[: most + 1]  # A range can be too long even for `len`.
    if isinstance(items, Sized) and len(items) > most:
        raise ValueError(refusal)
    for count, item in enumerate(items, 1):
        if count > most:
            raise ValueError(refusal)
        yield item


def label(value: Any, name: str) -> str:
    """Text that is short enough to draw."""
    text = str(value)
    if len(text) > MOST_LETTERS:
        raise ValueError(
            f"{name} may have at most {MOST_LETTERS:,} characters, and it has {len(text):,}."
        )
    return text


def pair(value: Any, name: str, first: str, second: str) -> Pair:
    """Two whole numbers."""
    try:
        a, b = value
    except (TypeError, ValueError):
        raise TypeError(
            f"{name} must be a pair ({first}, {second}), but it is {reprlib.repr(value)}."
        ) from None
    if type(a) is int and type(b) is int:
        return a, b
    return whole_number(a, first), whole_number(b, second)


def sides(value: Any) -> Pair:
    """(rows, cols), both positive."""
    rows, cols = pair(value, "A shape", "rows", "cols")
    return whole_number(rows, "rows", least=1), whole_number(cols, "cols", least=1)


def shape(value: Any) -> Pair:
    """(rows, cols) of a board that is small enough to hold."""
    rows, cols = sides(value)
    if rows * cols > MOST_CELLS:
        raise ValueError(
            f"A board may have at most {MOST_CELLS:,} cells, "
            f"and {rows:,}×{cols:,} has {rows * cols:,}. For larger ones, use minelib.arrays."
        )
    return rows, cols


def cell(value: Any, shape: Pair) -> Pair:
    """(row, col) on a board of this shape."""
    row, col = pair(value, "A cell", "row", "col")
    rows, cols = shape
    if not (0 <= row < rows and 0 <= col < cols):
        raise ValueError(
            f"The cell ({row}, {col}) is not on this {rows}×{cols} board: "
            f"rows run from 0 to {rows - 1} and columns from 0 to {cols - 1}."
        )
    return row, col


def cells(values: Any, name: str, shape: Pair) -> Iterator[Pair]:
    """Each of a collection of cells on a board of this shape."""
    if isinstance(values, tuple) and len(values) == 2 and isinstance(values[0], int):
        raise TypeError(f"{name} must be a list of cells. For just one, write [{values}].")
    return (cell(value, shape) for value in few(values, name))


def room(mines: Any, shape: Pair) -> int:
    """A number of mines that fits on a board of this shape."""
    rows, cols = shape
    count = whole_number(mines, "mines", least=0)
    if count > rows * cols:
        raise ValueError(
            f"{count:,} mines do not fit on a {rows}×{cols} board: the most is {rows * cols:,}."
        )
    return count


def generator(rng: Any) -> Any:
    """A source of random numbers."""
    if isinstance(rng, type) or not hasattr(rng, "randrange"):
        raise TypeError(
            f"rng must be a random.Random, such as Random(1), but it is {reprlib.repr(rng)}."
        )
    return rng


def seeded(seed: Any) -> random.Random:
    """The generator for a seed; for None, an unpredictable one."""
    if seed is None:
        return random.Random()
    return random.Random(whole_number(seed, "seed"))


def neighborhood(value: Any) -> tuple[Pair, ...]:
    """Different steps, each with its opposite."""
    if isinstance(value, str) or not hasattr(value, "__iter__"):
        raise TypeError(
            "A neighborhood must be a table of (dr, dc) steps, such as EIGHT (without quotes), "
            f"but it is {reprlib.repr(value)}."
        )
    steps = []
    for step in islice(value, MOST_STEPS + 1):  # One more is enough to know of too many.
        steps.append(pair(step, "A step of a neighborhood", "dr", "dc"))
    return symmetric(tuple(steps))


@lru_cache  # A game uses the same table thousands of times, so check it once.
def symmetric(steps: tuple[Pair, ...]) -> tuple[Pair, ...]:
    """The steps, if they keep the rules of a neighborhood."""
    if len(steps) > MOST_STEPS:
        raise ValueError(f"A neighborhood has at most {MOST_STEPS} steps, and this has more.")
    for dr, dc in steps:
        if (dr, dc) == (0, 0):
            raise ValueError(
                "A neighborhood cannot have the step (0, 0): a cell is not its own neighbor."
            )
        if steps.count((dr, dc)) > 1:
            raise ValueError(f"The step {dr, dc} is in the neighborhood twice.")
        if (-dr, -dc) not in steps:
            raise ValueError(
                f"The neighborhood has the step {dr, dc}, so it needs the way back, {-dr, -dc}."
            )
    return steps


def small_neighborhood(value: Any, mine: Any = 9) -> tuple[Pair, ...]:
    """A neighborhood in which no count could be taken for the number that means a mine."""
    steps = neighborhood(value)
    if mine in range(9, len(steps) + 1):
        raise ValueError(
            f"Here {mine} means a mine, so a neighborhood has at most {mine - 1} steps, "
            f"and this has {len(steps)}. With more, write grid = count_mines(B, steps, mine='m'), "
            "and then show(grid) or cascade(grid, row, col, steps)."
        )
    return steps


def rectangle(grid: Any, name: str) -> Pair:
    """The shape of a list of rows that are all equally long."""
    has_length = hasattr(type(grid), "__len__")
    if isinstance(grid, str | bytes | dict | set | frozenset) or not has_length:
        advice = slips.advice_on(grid)
        raise TypeError(f"{name} must be a list of rows, but it is {reprlib.repr(grid)}.{advice}")
    if len(grid) and hasattr(grid[0], "__len__") and len(grid[0]):
        shape((len(grid), len(grid[0])))  # One that is too large is refused before it is read.
    for r, row in enumerate(few(grid, name)):
        if not hasattr(row, "__len__"):
            raise TypeError(
                f"{name} must be a list of rows, but {name}[{r}] is {reprlib.repr(row)}."
            )
        if len(row) != len(grid[0]):
            raise ValueError(
                f"The rows of {name} must be equally long, but row 0 has length {len(grid[0])} "
                f"and row {r} has length {len(row)}."
            )
    if len(grid) == 0 or len(grid[0]) == 0:
        raise ValueError(f"{name} has no cells: a board needs at least one row and one column.")
    return len(grid), len(grid[0])
