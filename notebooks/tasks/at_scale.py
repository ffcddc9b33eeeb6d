"""The exercises of lesson 08, At scale."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

import numpy as np

from minelib import arrays
from minelib.board import Board
from minelib.grid import CARDINAL, EIGHT, MINE
from minetutor.checking import cases
from minetutor.checking.misses import BrokenRule, Miss
from minetutor.checking.shortcuts import no_loop, not_from
from minetutor.checking.trials import Args, Subject
from minetutor.checking.verdict import Verdict

from . import large_boards
from .checks.large_cases import LargeBoardExercise
from .rules import counting_rules, describe_cells, neighbors_holding

Array = np.ndarray[Any, Any]

LONGEST_SIDE = 500  # of the lesson's boards

NO_LOOP = no_loop(np.eye(400, 5, dtype=bool))
NOT_THE_LIBRARYS = not_from([arrays.count_mines], np.eye(3, dtype=bool))


class MaskExercise(LargeBoardExercise):
    """An exercise that returns a mask.

    An array of ones and zeros compares equal to a mask but cannot be used as one, so such an answer
    passes with a note.
    """

    def passing_verdict(self, subject: Subject, tried: int) -> Verdict:
        verdict = super().passing_verdict(subject, tried)
        first_case = next(iter(self.all_cases()))
        result = subject.trial(first_case).raw
        if verdict.passed and np.asarray(result).dtype != bool:
            verdict.advice = (
                "A note: it holds numbers, not True and False, so `~` will not work on it. "
                "Ask for `bool`."
            )
        return verdict


def masks_of(boards: Iterable[Board]) -> Iterator[Args]:
    """(mask,), for each of these boards."""
    for board in boards:
        mask = np.array(board.letters()) == "m"
        yield (mask,)


def masks(seed: int = 0) -> Iterator[Args]:
    """(mask,), for each of the standard boards."""
    return masks_of(cases.boards(seed))


def boards_at_scale() -> list[Board]:
    """The large boards, and three on which an index or a count is too large for one byte."""
    wide = Board.random(1, LONGEST_SIDE, 100, seed=1)
    tall = Board.random(LONGEST_SIDE, 1, 100, seed=1)
    many_lonely_cells = Board.random(20, 30, 200, seed=1)
    return [*large_boards.boards(), wide, tall, many_lonely_cells]


def large_masks() -> Iterator[Args]:
    """(mask,), for each board at scale."""
    return masks_of(boards_at_scale())


# shift_east: a mask moved one column to the right


def shift_east(mask: Array) -> Array:
    shifted = np.zeros(mask.shape, bool)
    shifted[:, 1:] = mask[:, :-1]
    return shifted


def shift_east_cases(seed: int = 0) -> list[Args]:
    """(mask,). The masks with one column come last, since they show no movement."""

    def has_one_column(case: Args) -> bool:
        (mask,) = case
        return bool(mask.shape[1] == 1)

    return sorted(masks(seed), key=has_one_column)


def shift_east_rules(miss: Miss, mask: Array) -> BrokenRule:
    """Say where the cell's value comes from."""
    row, col = miss.place
    if col == 0:
        return "wrong_way", f"Nothing moves into the first column, so {miss.place} is `False`"
    west = (row, col - 1)
    return "wrong_way", (
        f"{miss.place} gets what was just west of it, at {west}, which is `{miss.wanted}`"
    )


def wraps(mask: Array) -> Array:
    """The last column comes back in at the left.
    It should be lost, and the first column should be empty.
    """
    return np.roll(mask, 1, axis=1)


MaskExercise(
    "shift_east",
    shift_east,
    cases=shift_east_cases,
    large_cases=large_masks,
    rules=shift_east_rules,
    mistakes=[wraps, NO_LOOP],
    hints=[
        "Start from `np.zeros(mask.shape, bool)`, an empty mask of the same shape.",
        "You can assign to a slice: `a[:, 1:] = b` fills every column of `a` but the first.",
        "What goes into those columns is every column of `mask` but the last.",
    ],
    reasoning=(
        "The two slices have the same shape and are one column apart. "
        "Nothing is written to column 0, so it stays empty and nothing wraps."
    ),
)


# count_array: the four-neighbor numbers, with no loop over the cells


def count_array(mask: Array) -> Array:
    padded = np.pad(mask, 1).astype(int)
    north = padded[:-2, 1:-1]
    south = padded[2:, 1:-1]
    west = padded[1:-1, :-2]
    east = padded[1:-1, 2:]
    counts = north + south + west + east
    return np.where(mask, 9, counts)


def count_array_rules(miss: Miss, mask: Array) -> BrokenRule:
    """Say what the rules of counting say, with the mask written as a board."""
    B = np.where(mask, "m", "_").tolist()
    return counting_rules(CARDINAL, miss, B)


def adds_booleans(mask: Array) -> Array:
    """No count is ever more than 1. For NumPy's booleans, `True + True` is `True`."""
    return np.where(mask, 9, count_array(mask) > 0)


def rolls(mask: Array) -> Array:
    """Cells on one edge count mines on the opposite edge."""
    rolled = [np.roll(mask, step, axis=(0, 1)).astype(int) for step in CARDINAL]
    return np.where(mask, 9, sum(rolled))


def eight_for_four(mask: Array) -> Array:
    """Mines at a cell's corners are counted. Here a neighbor must share a side."""
    return arrays.count_mines(mask)


LargeBoardExercise(
    "count_array",
    count_array,
    cases=masks,
    large_cases=large_masks,
    rules=count_array_rules,
    mistakes=[adds_booleans, rolls, eight_for_four, NO_LOOP, NOT_THE_LIBRARYS],
    hints=[
        "Pad the mask with an empty border, so that every shift is a slice of the same size.",
        (
            "With `padded = np.pad(mask, 1).astype(int)`, the board itself is `padded[1:-1, "
            "1:-1]`, and north is `padded[:-2, 1:-1]`."
        ),
        "Add the four slices. `np.where(mask, 9, counts)` then takes 9 where there is a mine.",
    ],
    reasoning=(
        "The border replaces every edge test. Converting to `int` first makes `+` count, "
        "where on booleans it would only say whether there is any."
    ),
)


# mask_from: a mask from its mines' numbers in reading order


def mask_from(numbers: Array, rows: int, cols: int) -> Array:
    mask = np.zeros(rows * cols, bool)
    mask[numbers] = True
    return mask.reshape(rows, cols)


def numbers_of(boards: Iterable[Board], seed: int = 0) -> Iterator[Args]:
    """(numbers, rows, cols), for each of these boards. The numbers come in any order."""
    for board in boards:
        rows, cols = board.shape
        numbers = [row * cols + col for row, col in sorted(board.mines)]
        shuffled = Random(seed).sample(numbers, len(numbers))
        yield np.array(shuffled, int), rows, cols


def mask_from_cases(seed: int = 0) -> Iterator[Args]:
    """(numbers, rows, cols), for the standard boards. Those with no mine come last."""
    mine_free_last = sorted(cases.boards(seed), key=lambda board: not board.mines)
    return numbers_of(mine_free_last, seed)


def large_numbers() -> Iterator[Args]:
    """(numbers, rows, cols). The last has a number that is too large for an `int16`."""
    opening_board = Board((200, 200), [(0, 1), (199, 198)])  # the size that the lesson opens with
    return numbers_of([*large_boards.boards(), opening_board])


def mask_from_rules(miss: Miss, numbers: Array, rows: int, cols: int) -> BrokenRule:
    """Say what the cell's number is, and whether it was given."""
    row, col = miss.place
    number = row * cols + col
    among = "among" if miss.wanted else "not among"
    return "wrong_cell", f"{miss.place} is cell number {number}, which is {among} the numbers"


def swapped(numbers: Array, rows: int, cols: int) -> Array:
    """The result has its rows and columns the wrong way around."""
    return mask_from(numbers, cols, rows)


MaskExercise(
    "mask_from",
    mask_from,
    cases=mask_from_cases,
    large_cases=large_numbers,
    rules=mask_from_rules,
    mistakes=[swapped],
    hints=[
        "Work on one long row of `rows * cols` cells, and give it its shape at the end.",
        "An array can be indexed by an array: `a[numbers] = True` sets all those places at once.",
        "Start from `np.zeros(rows * cols, bool)`, and finish with `.reshape(rows, cols)`.",
    ],
    reasoning=(
        "NumPy stores a grid in reading order, so a cell's number is its place in the long row, "
        "and `reshape` does the work of `divmod` for every cell without moving anything."
    ),
)


# lonely_cells: how many clear cells no cascade reveals


# The lesson's own helper, which the model answer calls.
# For each cell, it gives how many of the eight neighbors are True.
def neighbor_sums(mask: Array) -> Array:
    rows, cols = mask.shape
    padded = np.pad(mask, 1)
    sums = np.zeros(mask.shape, np.uint8)
    for dr, dc in EIGHT:
        sums += padded[1 + dr : 1 + dr + rows, 1 + dc : 1 + dc + cols]
    return sums


def lonely_cells(numbers: Array) -> Any:
    zeros = numbers == 0
    beside_zero = neighbor_sums(zeros) > 0
    clear = numbers != 9
    lonely = clear & ~zeros & ~beside_zero
    return lonely.sum()


def arrays_of(boards: Iterable[Board]) -> list[Args]:
    """(numbers,): each of these boards' grids as an array."""
    return [(np.array(board.numbers()),) for board in boards]


def lonely_cells_cases(seed: int = 0) -> list[Args]:
    """(numbers,), for the standard boards."""
    return arrays_of(cases.boards(seed))


def lonely_cells_rules(miss: Miss, numbers: Array) -> BrokenRule:
    """Say where the lonely cells are."""
    grid = numbers.tolist()
    numbered = cases.holding(grid, *range(1, MINE))
    lonely = [cell for cell in numbered if not neighbors_holding(grid, cell, EIGHT, 0)]
    return "miscounted", (
        "A number with no zero beside it is lonely, "
        f"so this grid has {describe_cells(lonely, 'lonely cell')}"
    )


def counts_mines(numbers: Array) -> Any:
    """The mines are being counted too. They touch no zero, but they need no click."""
    return lonely_cells(numbers) + (numbers == 9).sum()


LargeBoardExercise(
    "lonely_cells",
    lonely_cells,
    cases=lonely_cells_cases,
    large_cases=lambda: arrays_of(boards_at_scale()),
    rules=lonely_cells_rules,
    mistakes=[counts_mines],
    hints=[
        "First make a mask of everything that some cascade reveals: the zeros and their neighbors.",
        "`neighbor_sums(numbers == 0) > 0` is true beside a zero.",
        (
            "Combine masks with `&` (and) and `~` (not), each comparison in parentheses, "
            "and `.sum()` the result."
        ),
    ],
    reasoning=(
        "No labels are needed, because it does not matter which opening reveals a cell. "
        "Add the number of openings to this, and you have the board's 3BV."
    ),
)
