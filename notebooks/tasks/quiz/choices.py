"""Making a question's wrong answers from slips, and writing an answer as text."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any

from minelib.grid import Cell

# For each reply, the keyword arguments that make a function commit that slip.
Slips = dict[str, dict[str, Any]]


def two_of(rng: Random, slips: Slips, answer_with: Callable[..., str]) -> list[tuple[str, str]]:
    """The wrong answers and replies of two slips, alone and together.

    With the right answer, each slip is in half of the four choices, so no choice stands out.
    """
    first, second = sorted(rng.sample(list(slips), 2))
    both = slips[first] | slips[second]
    return [
        (answer_with(**slips[first]), first),
        (answer_with(**slips[second]), second),
        (answer_with(**both), f"{first} {second}"),
    ]


def each_of(slips: Slips, answer_with: Callable[..., int]) -> list[tuple[int, str]]:
    """The wrong answer and the reply of each slip."""
    return [(answer_with(**options), reply) for reply, options in slips.items()]


def listed(items: Iterable[object]) -> str:
    """The items, with commas between them."""
    return ", ".join(str(item) for item in items)


def by_rows(cells: Iterable[Cell]) -> str:
    """Cells as text, such as "row 0 [1, 2]; row 1 [2]"."""
    columns: dict[int, list[int]] = {}
    for row, col in sorted(cells):
        columns.setdefault(row, []).append(col)
    return "; ".join(f"row {row} [{listed(cols)}]" for row, cols in columns.items())
