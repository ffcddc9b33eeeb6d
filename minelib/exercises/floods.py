"""Recognizing mistakes in a cascade."""

from collections.abc import Callable
from functools import partial

from minelib.exercises import report
from minelib.exercises.cases import holding, shape_of
from minelib.exercises.counts import BOUND_MISSING
from minelib.exercises.exercise import Exercise
from minelib.exercises.guard import MOST_DEPTH
from minelib.exercises.trials import Diagnosis, Evidence, Subject, Trial
from minelib.exercises.values import is_cells
from minelib.exercises.verdict import Verdict
from minelib.grid import CARDINAL, EIGHT, MINE, Cell, Grid, Neighborhood, around

LONG = MOST_DEPTH + 300  # columns of a board on which recursion goes too deep


class Flood(Exercise):
    """An exercise that returns the cells that a click uncovers."""

    def _accept(self, subject: Subject, tried: int) -> Verdict:
        verdict = super()._accept(subject, tried)
        trial = self._trial(subject, ([[0] * LONG], 0, 0))
        if isinstance(trial.outcome.error, RecursionError):
            verdict.advice = (
                f"A note: on an empty 1×{LONG:,} board it goes more than {MOST_DEPTH} calls deep, which is near "
                "Python's usual limit. Recursion is fine for small boards; the lesson shows a way that has no limit."
            )
        elif trial.outcome.stopped:
            verdict.advice = f"A note: it was too slow for an empty 1×{LONG:,} board. Does it handle each cell once?"
        elif not trial.passed:
            verdict = report.failure(subject, trial, None)
            verdict.summary = f"It is right on small boards, but not on an empty 1×{LONG:,} board."
            verdict.call = subject.call_text([]).replace("()", f"([[0] * {LONG}], 0, 0)")
        return verdict

    def _diagnose(self, evidence: Evidence) -> Diagnosis | None:
        if evidence.shown.ran_away:
            return goes_in_circles(evidence)
        if isinstance(evidence.shown.outcome.error, IndexError):
            index = evidence.subject.bad_index([[0] * 3] * 3, 1, 1)
            return None if index is None else Diagnosis("wraps", WRAPS) if index < 0 else BOUND_MISSING
        if not evidence.always(lambda trial: is_cells(trial.actual)):
            return None
        for name, advice, models in MISTAKES:
            for model in models:
                if evidence.always(partial(matches, model)):
                    return Diagnosis(name, advice)
        if evidence.always(lambda t: t.actual >= t.expected) and any(min(cell) < 0 for cell in evidence.shown.actual):
            return Diagnosis("wraps", WRAPS)
        return None


def matches(model: Callable[..., set[Cell]], trial: Trial) -> bool:
    return bool(trial.actual == model(*trial.args))


def goes_in_circles(evidence: Evidence) -> Diagnosis | None:
    """It finishes when one zero stands alone, and never when two touch."""
    lone = evidence.subject.trial(([[0]], 0, 0))
    grid = evidence.shown.args[0]
    if lone.outcome.returned and shape_of(grid) in ((1, 2), (2, 1)) and len(holding(grid, 0)) == 2:
        return Diagnosis(
            "no_visited_set",
            "Two zeros side by side keep sending it back to each other. How does it know that it has been to a "
            "cell already, and does it know that soon enough?",
        )
    return None


def spread(
    grid: Grid,
    row: int,
    col: int,
    *,
    steps: Neighborhood = EIGHT,
    passes: range = range(1),
    shows: range = range(10),
    starts: range = range(1),
    rings: int | None = None,
    wrap: bool = False,
) -> set[Cell]:
    """A cascade with every rule open to change: which numbers it starts from, passes through and uncovers."""
    rows, cols = shape = shape_of(grid)

    def beside(r: int, c: int) -> list[Cell]:
        return [((r + dr) % rows, (c + dc) % cols) for dr, dc in steps] if wrap else around((r, c), shape, steps)

    seen = {(row, col)}
    ring = set(seen) if grid[row][col] in starts else set()
    for _ in range(rows * cols if rings is None else rings):
        ring = {(r, c) for cell in ring for r, c in beside(*cell) if grid[r][c] in shows} - seen
        seen |= ring
        ring = {(r, c) for r, c in ring if grid[r][c] in passes}
    return seen


def only_zeros(grid: Grid, row: int, col: int) -> set[Cell]:
    return spread(grid, row, col) & holding(grid, 0)


def every_zero(grid: Grid, row: int, col: int) -> set[Cell]:
    zeros = holding(grid, 0) if grid[row][col] == 0 else {(row, col)}
    return {cell for zero in zeros for cell in spread(grid, *zero, rings=1)}


CLEAR, ANY = range(MINE), range(MINE + 1)
WRAPS = "It leaves by one edge and comes back in at the other. What does index `-1` mean?"
MISTAKES: list[tuple[str, str, list[Callable[..., set[Cell]]]]] = [
    (
        "four_way",
        "It never steps diagonally, but these numbers count all eight neighbors. What does a zero promise?",
        [partial(spread, steps=CARDINAL)],
    ),
    (
        "no_rim",
        "It uncovers the zeros and none of the numbers around them. Being uncovered and spreading further are two "
        "different things.",
        [partial(spread, shows=range(1)), only_zeros],
    ),
    (
        "through_numbers",
        "It carries on through numbered cells. Which cells prove that their neighbors are safe?",
        [
            partial(spread, passes=passes, shows=shows, starts=starts)
            for passes, shows in ((CLEAR, CLEAR), (CLEAR, ANY), (ANY, ANY))
            for starts in (range(1), passes)
        ],
    ),
    (
        "from_a_number",
        "A click on a number uncovers more than that number. Is the clicked cell held to the same rule as the rest?",
        [partial(spread, starts=starts, shows=shows) for starts in (CLEAR, ANY) for shows in (CLEAR, ANY, range(1))],
    ),
    (
        "one_ring",
        "It uncovers the click's own neighbors and stops. What should happen when one of those is a zero too?",
        [partial(spread, rings=1)],
    ),
    ("wraps", WRAPS, [partial(spread, wrap=True)]),
    (
        "click_left_out",
        "The clicked cell itself is not always in your result.",
        [
            lambda grid, row, col: spread(grid, row, col) - {(row, col)},
            lambda grid, row, col: spread(grid, row, col) - holding(grid, MINE),
            lambda grid, row, col: spread(grid, row, col) if grid[row][col] == 0 else set(),
        ],
    ),
    ("every_zero", "It uncovers zeros that are not connected to the click.", [every_zero]),
    (
        "swapped",
        "Each of your cells is written as (col, row). The row comes first.",
        [lambda grid, row, col: {(c, r) for r, c in spread(grid, row, col)}],
    ),
]
