"""Making a question's wrong answers from slips, and writing an answer as text."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any

from minelib.grid import Cell

# For each reply, the keyword arguments that make a function commit that slip. A slip at a single
# place of the input has `misread`, a set or a dict of such places.
Slips = dict[str, dict[str, Any]]


def two_of(rng: Random, slips: Slips, answer_with: Callable[..., str]) -> list[tuple[str, str]]:
    """The wrong answers and replies of two slips, alone and together.

    With the right answer, each slip is in half of the four choices, so no choice stands out.
    """
    first, second = sorted(rng.sample(list(slips), 2))
    both = slips[first] | slips[second]
    if "misread" in slips[first] and "misread" in slips[second]:
        both["misread"] = slips[first]["misread"] | slips[second]["misread"]
    return [
        (answer_with(**slips[first]), first),
        (answer_with(**slips[second]), second),
        (answer_with(**both), f"{first} {second}"),
    ]


def each_of(slips: Slips, answer_with: Callable[..., int]) -> list[tuple[int, str]]:
    """The wrong answer and the reply of each slip."""
    return [(answer_with(**options), reply) for reply, options in slips.items()]


def merged_mistakes(beliefs: list[tuple[int, str]], right: int) -> list[tuple[int, str]]:
    """Each wrong number, with the replies of all the beliefs that lead to it."""
    replies: dict[int, list[str]] = {}
    for number, reply in beliefs:
        if number != right:  # A belief that happens to be right here is no mistake.
            replies.setdefault(number, []).append(reply)
    return [(number, " Or: ".join(texts)) for number, texts in replies.items()]


def listed(items: Iterable[object]) -> str:
    """The items, with commas between them."""
    return ", ".join(map(str, items))


def by_rows(cells: Iterable[Cell]) -> str:
    """Cells as text, such as "row 0 [1, 2]; row 1 [2]"."""
    columns: dict[int, list[int]] = {}
    for row, col in sorted(cells):
        columns.setdefault(row, []).append(col)
    return "; ".join(f"row {row} [{listed(cols)}]" for row, cols in columns.items())
