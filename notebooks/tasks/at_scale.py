"""Lesson 08."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from minelib import arrays
from minelib.grid import CARDINAL, EIGHT
from minetutor.checking import cases
from minetutor.checking.exercise import Exercise
from minetutor.checking.rules import no_loop, not_from
from minetutor.checking.trials import Args, Subject
from minetutor.checking.verdict import Verdict

Array = np.ndarray[Any, Any]


class MaskExercise(Exercise):
    """An exercise that returns a mask. Ones and zeros compare equal to one, but cannot be used as one."""

    def _accept(self, subject: Subject, tried: int) -> Verdict:
        verdict = super()._accept(subject, tried)
        if np.asarray(subject.trial(next(iter(self._all_cases()))).raw).dtype != bool:
            verdict.advice = "A note: it holds numbers, not True and False, so `~` will not work on it. Ask for `bool`."
        return verdict


def masks() -> Iterator[Args]:
    return ((np.array(B) == "m",) for (B,) in cases.layouts())


NO_LOOP = no_loop(np.eye(400, 5, dtype=bool))


def shift_east(mask: Array) -> Array:
    shifted = np.zeros_like(mask)
    shifted[:, 1:] = mask[:, :-1]
    return shifted


def wraps(mask: Array) -> Array:
    """The last column comes back in at the left. It should be lost, and the first column should be empty."""
    return np.roll(mask, 1, axis=1)


def goes_west(mask: Array) -> Array:
    """Everything moves west. Which slice is the source, and which the destination?"""
    return shift_east(mask[:, ::-1])[:, ::-1]


def goes_south(mask: Array) -> Array:
    """Everything moves south. The first index is the row, and the second the column."""
    return shift_east(mask.T).T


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


def no_nines(mask: Array) -> Array:
    """The counts are right, but the mines have counts too, where they should have 9."""
    return arrays.neighbor_sums(mask, CARDINAL)


def mask_from(numbers: Array, rows: int, cols: int) -> Array:
    mask = np.zeros(rows * cols, bool)
    mask[numbers] = True
    return mask.reshape(rows, cols)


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


def counts_mines(numbers: Array) -> int:
    """The mines are being counted too. They touch no zero, but they need no click."""
    return lonely_cells(numbers) + int((numbers == 9).sum())


def counts_rim(numbers: Array) -> int:
    """Every number is being counted, even those on the rim of an opening, which a cascade reveals for free."""
    return int(((numbers > 0) & (numbers < 9)).sum())


MaskExercise(
    "shift_east",
    shift_east,
    cases=lambda: sorted(masks(), key=lambda case: case[0].shape[1] == 1),  # One column shows no movement.
    mistakes=[wraps, goes_west, goes_south, NO_LOOP],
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
    mistakes=[
        adds_booleans,
        rolls,
        eight_for_four,
        no_nines,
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
    cases=[
        (np.array(numbers), rows, cols)
        for rows, cols in [(1, 2), (2, 1), (2, 3), (3, 2), (4, 7)]
        for numbers in ([0], [1], [rows * cols - 1, 0], list(range(0, rows * cols, 3)))
    ],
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
    cases=lambda: ((np.array(grid),) for (grid,) in cases.grids()),
    mistakes=[counts_mines, counts_rim],
    hints=[
        "First make a mask of everything that some cascade reveals: the zeros and their neighbors.",
        "`neighbor_sums(numbers == 0) > 0` is true beside a zero.",
        "Combine masks with `&` (and) and `~` (not), each comparison in parentheses, and `.sum()` the result.",
    ],
    reasoning="No labels are needed, because it does not matter which opening reveals a cell. Add the number of "
    "openings to this, and you have the board's 3BV.",
)
