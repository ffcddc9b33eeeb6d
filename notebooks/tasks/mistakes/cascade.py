"""Mistakes in a cascade."""

from collections.abc import Callable
from functools import partial

from minelib.grid import CARDINAL, EIGHT, MINE, Cell, Grid, Neighborhood, around, shape_of
from minelib.reveal import cascade
from minetutor.checking.cases import holding
from minetutor.checking.comparing import is_cells
from minetutor.checking.mistake import recognizes
from minetutor.checking.shortcuts import not_from
from minetutor.checking.trials import Evidence, Trial

from . import counting

Model = Callable[..., set[Cell]]  # a cascade that takes (grid, row, col, wrap=...)

# Sets of the numbers that a cell can hold.
ZERO = range(1)
CLEAR = range(MINE)
ANY = range(MINE + 1)


def spread(
    grid: Grid,
    row: int,
    col: int,
    *,
    steps: Neighborhood = EIGHT,
    passes: range = ZERO,
    shows: range = ANY,
    starts: range = ZERO,
    rings: int | None = None,
    wrap: bool = False,
) -> set[Cell]:
    """The cells that a click uncovers, in a cascade with every rule open to change.

    steps: the steps to a cell's neighbors.
    passes: the numbers that pass the click on, once they are uncovered.
    shows: the numbers that a neighbor can uncover.
    starts: the numbers from which the clicked cell spreads.
    rings: the most steps that it takes from the click. By default, there is no limit.
    wrap: whether a step off one edge comes back in at the other.
    """
    shape = shape_of(grid)
    rows, cols = shape
    if rings is None:
        rings = rows * cols

    def neighbors_of(cell: Cell) -> list[Cell]:
        if not wrap:
            return around(cell, shape, steps)
        r, c = cell
        return [((r + dr) % rows, (c + dc) % cols) for dr, dc in steps]

    seen = {(row, col)}
    if grid[row][col] not in starts:
        return seen
    frontier = {(row, col)}
    for _ in range(rings):
        reached = {neighbor for cell in frontier for neighbor in neighbors_of(cell)}
        uncovered = {(r, c) for r, c in reached - seen if grid[r][c] in shows}
        seen |= uncovered
        frontier = {(r, c) for r, c in uncovered if grid[r][c] in passes}
        if not frontier:
            break
    return seen


def board_wraps(evidence: Evidence) -> bool:
    """Whether the cascades that are asked for cross the edges. None in a lesson does."""
    return any(trial.expected != spread(*trial.args) for trial in evidence.trials)


def returns_like(evidence: Evidence, *models: Model) -> bool:
    """Whether one of these cascades gives the student's result in every trial."""
    if not evidence.always(lambda trial: is_cells(trial.actual)):
        return False
    wrap = board_wraps(evidence)
    for model in models:
        if all(trial.actual == model(*trial.args, wrap=wrap) for trial in evidence.trials):
            return True
    return False


def index_refused(evidence: Evidence) -> int | None:
    """If the function crashes with an IndexError, the index at which it leaves an empty board."""
    if not isinstance(evidence.shown.outcome.error, IndexError):
        return None
    empty_board = [[0] * 3] * 3
    return evidence.subject.bad_index(empty_board, 1, 1)


@recognizes("four_way")
def four_way(evidence: Evidence) -> bool:
    """It never steps diagonally, but these numbers count all eight neighbors. What does a zero
    promise?"""
    return returns_like(evidence, partial(spread, steps=CARDINAL))


@recognizes("no_rim")
def no_rim(evidence: Evidence) -> bool:
    """It uncovers the zeros and none of the numbers around them. Being uncovered and spreading
    further are two different things."""

    def hides_a_clicked_number_too(grid: Grid, row: int, col: int, wrap: bool) -> set[Cell]:
        return spread(grid, row, col, wrap=wrap) & holding(grid, 0)

    return returns_like(evidence, partial(spread, shows=ZERO), hides_a_clicked_number_too)


@recognizes("through_numbers")
def through_numbers(evidence: Evidence) -> bool:
    """It carries on through numbered cells. Which cells prove that their neighbors are safe?"""
    models = []
    for passes, shows in (CLEAR, CLEAR), (CLEAR, ANY), (ANY, ANY):
        for starts in ZERO, passes:
            models.append(partial(spread, passes=passes, shows=shows, starts=starts))
    return returns_like(evidence, *models)


@recognizes("every_zero")
def every_zero(evidence: Evidence) -> bool:
    """It uncovers zeros that are not connected to the click."""

    def model(grid: Grid, row: int, col: int, wrap: bool) -> set[Cell]:
        if grid[row][col] != 0:
            return {(row, col)}
        uncovered: set[Cell] = set()
        for zero in holding(grid, 0):
            uncovered |= spread(grid, *zero, rings=1, wrap=wrap)
        return uncovered

    return returns_like(evidence, model)


@recognizes("swapped")
def swapped(evidence: Evidence) -> bool:
    """Each of your cells is written as (col, row). The row comes first."""

    def model(grid: Grid, row: int, col: int, wrap: bool) -> set[Cell]:
        return {(c, r) for r, c in spread(grid, row, col, wrap=wrap)}

    return returns_like(evidence, model)


@recognizes("wraps")
def wraps(evidence: Evidence) -> bool:
    """It leaves by one edge and comes back in at the other."""

    def uncovers_enough(trial: Trial) -> bool:
        return is_cells(trial.actual) and trial.actual >= trial.expected

    def always_wraps(grid: Grid, row: int, col: int, wrap: bool) -> set[Cell]:
        return spread(grid, row, col, wrap=True)

    if board_wraps(evidence):
        return False
    index = index_refused(evidence)
    if index is not None:
        return index < 0
    if not is_cells(evidence.shown.actual):
        return False
    has_negative_index = any(min(cell) < 0 for cell in evidence.shown.actual)
    if has_negative_index and evidence.always(uncovers_enough):
        return True
    return returns_like(evidence, always_wraps)


def reads_past_far_edge(evidence: Evidence) -> bool:
    """Whether the function crashes by reading beyond the last row or column."""
    index = index_refused(evidence)
    return index is not None and index > 0


# The advice is the same as in counting, and only the test differs.
bound_missing = counting.bound_missing._replace(test=reads_past_far_edge)

NOT_THE_LIBRARYS = not_from([cascade], [[0, 0, 1, 9]], 0, 0)
MISTAKES = [four_way, no_rim, through_numbers, every_zero, swapped, wraps, bound_missing]
