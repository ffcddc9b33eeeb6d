"""Lesson 08."""

from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np

from minelib import arrays
from minelib.grid import CARDINAL, EIGHT
from minetutor.checking import cases
from minetutor.checking.exercise import Exercise
from minetutor.checking.misses import Broken, Miss
from minetutor.checking.shortcuts import no_loop, not_from
from minetutor.checking.trials import Args, Subject
from minetutor.checking.verdict import Verdict

from .rules import beside, of_counting, these

Array = np.ndarray[Any, Any]


class MaskExercise(Exercise):
    """An exercise that returns a mask. Ones and zeros compare equal to one, but cannot be used as one."""

    def passing_verdict(self, subject: Subject, tried: int) -> Verdict:
        verdict = super().passing_verdict(subject, tried)
        if np.asarray(subject.trial(next(iter(self.all_cases()))).raw).dtype != bool:
            verdict.advice = "A note: it holds numbers, not True and False, so `~` will not work on it. Ask for `bool`."
        return verdict


def masks(seed: int = 0) -> Iterator[Args]:
    return ((np.array(B) == "m",) for (B,) in cases.layouts(seed))


NO_LOOP = no_loop(np.eye(400, 5, dtype=bool))


def shift_east(mask: Array) -> Array:
    shifted = np.zeros_like(mask)
    shifted[:, 1:] = mask[:, :-1]
    return shifted


def from_the_west(miss: Miss, mask: Array) -> Broken:
    row, col = miss.place
    if col == 0:
        return "wrong_way", f"Nothing moves into the first column, so {miss.place} is `False`"
    return "wrong_way", f"{miss.place} gets what was just west of it, at {(row, col - 1)}, which is `{miss.wanted}`"


def wraps(mask: Array) -> Array:
    """The last column comes back in at the left. It should be lost, and the first column should be empty."""
    return np.roll(mask, 1, axis=1)


def count_array(mask: Array) -> Array:
    padded = np.pad(mask, 1).astype(int)
    counts = padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]
    return np.where(mask, 9, counts)


def adds_booleans(mask: Array) -> Array:
    """No count is ever more than 1. For NumPy's booleans, `True + True` is `True`."""
    return np.where(mask, 9, count_array(mask) > 0)


def rolls(mask: Array) -> Array:
    """Cells on one edge count mines on the opposite edge."""
    return np.where(mask, 9, sum(np.roll(mask, step, axis=(0, 1)).astype(int) for step in CARDINAL))


def eight_for_four(mask: Array) -> Array:
    """Mines at a cell's corners are counted. Here a neighbor must share a side."""
    return arrays.count_mines(mask)


def mask_from(numbers: Array, rows: int, cols: int) -> Array:
    mask = np.zeros(rows * cols, bool)
    mask[numbers] = True
    return mask.reshape(rows, cols)


def in_reading_order(miss: Miss, numbers: Array, rows: int, cols: int) -> Broken:
    number = miss.place[0] * cols + miss.place[1]
    return (
        "wrong_cell",
        f"{miss.place} is cell number {number}, which is {'' if miss.wanted else 'not '}among the numbers",
    )


def numberings(seed: int = 0) -> Iterator[Args]:
    """The numbers come in any order, and there may be none."""
    for board in sorted(cases.boards(seed), key=lambda board: not board.mines):
        numbers = [row * board.shape[1] + col for row, col in sorted(board.mines)]
        yield np.array(Random(seed).sample(numbers, len(numbers)), int), *board.shape


def swapped(numbers: Array, rows: int, cols: int) -> Array:
    """The result has its rows and columns the wrong way around."""
    return mask_from(numbers, cols, rows)


def lonely_cells(numbers: Array) -> int:
    rows, cols = numbers.shape
    zeros = np.pad(numbers == 0, 1)
    opened = numbers == 0
    for dr, dc in EIGHT:
        opened = opened | zeros[1 + dr : 1 + dr + rows, 1 + dc : 1 + dc + cols]
    return int((~opened & (numbers != 9)).sum())


def beside_no_zero(miss: Miss, numbers: Array) -> Broken:
    grid = numbers.tolist()
    lonely = [cell for cell in cases.holding(grid, *range(1, 9)) if not beside(grid, cell, EIGHT, 0)]
    return (
        "miscounted",
        f"A lonely cell is a number with no zero beside it, and this grid has {these(lonely, 'lonely cell')}",
    )


def counts_mines(numbers: Array) -> int:
    """The mines are being counted too. They touch no zero, but they need no click."""
    return lonely_cells(numbers) + int((numbers == 9).sum())


MaskExercise(
    "shift_east",
    shift_east,
    cases=lambda seed=0: sorted(masks(seed), key=lambda case: case[0].shape[1] == 1),  # One column shows no movement.
    rules=from_the_west,
    mistakes=[wraps, NO_LOOP],
    hints=[
        "Start from `np.zeros_like(mask)`, an empty array of the same shape.",
        "You can assign to a slice: `a[:, 1:] = b` fills every column of `a` but the first.",
        "What goes into those columns is every column of `mask` but the last.",
    ],
    reasoning="The two slices have the same shape and are one column apart. Nothing is written to column 0, so "
    "it stays empty and nothing wraps.",
)
Exercise(
    "count_array",
    count_array,
    cases=masks,
    rules=lambda miss, mask: of_counting(CARDINAL, miss, np.where(mask, "m", "_").tolist()),
    mistakes=[
        adds_booleans,
        rolls,
        eight_for_four,
        NO_LOOP,
        not_from([arrays.count_mines], np.eye(3, dtype=bool)),
    ],
    hints=[
        "Pad the mask with an empty border, so that every shift is a slice of the same size.",
        "With `p = np.pad(mask, 1).astype(int)`, the board itself is `p[1:-1, 1:-1]`, and north is `p[:-2, 1:-1]`.",
        "Add the four slices. `np.where(mask, 9, counts)` then takes 9 where there is a mine.",
    ],
    reasoning="The border replaces every edge test. Converting to `int` first makes `+` count, where on booleans "
    "it would only say whether there is any.",
)
MaskExercise(
    "mask_from",
    mask_from,
    cases=numberings,
    rules=in_reading_order,
    mistakes=[swapped],
    hints=[
        "Work on one long row of `rows * cols` cells, and give it its shape at the end.",
        "An array can be indexed by an array: `a[numbers] = True` sets all those places at once.",
        "Start from `np.zeros(rows * cols, bool)`, and finish with `.reshape(rows, cols)`.",
    ],
    reasoning="NumPy stores a grid in reading order, so a cell's number is its place in the long row, and "
    "`reshape` does the work of `divmod` for every cell without moving anything.",
)
Exercise(
    "lonely_cells",
    lonely_cells,
    cases=lambda seed=0: ((np.array(grid),) for (grid,) in cases.grids(seed)),
    rules=beside_no_zero,
    mistakes=[counts_mines],
    hints=[
        "First make a mask of everything that some cascade reveals: the zeros and their neighbors.",
        "`neighbor_sums(numbers == 0) > 0` is true beside a zero.",
        "Combine masks with `&` (and) and `~` (not), each comparison in parentheses, and `.sum()` the result.",
    ],
    reasoning="No labels are needed, because it does not matter which opening reveals a cell. Add the number of "
    "openings to this, and you have the board's 3BV.",
)
