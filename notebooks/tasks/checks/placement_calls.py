"""The calls that a placement function is tried on: its cases, and tests of memory and of `rng`."""

import tracemalloc
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from minelib.grid import Shape
from minetutor.checking.trials import Args, Seed, Subject, Trial
from mineview.guard import Outcome

LARGE_BOARD_CELLS = 100


class Request(NamedTuple):
    """What a placement function is asked for."""

    rows: int
    cols: int
    mines: int

    @property
    def shape(self) -> Shape:
        return self.rows, self.cols

    @property
    def is_small(self) -> bool:
        return self.rows * self.cols < LARGE_BOARD_CELLS

    def with_seed(self, seed: int) -> Args:
        """The arguments of a call with this request."""
        return self.rows, self.cols, self.mines, Seed(seed)


def request_of(trial: Trial) -> Request:
    """What the function was asked for in this trial."""
    rows, cols, mines, _ = trial.args
    return Request(rows, cols, mines)


# The cases

TINY_SHAPES = [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2), (2, 3), (3, 2), (3, 3)]
SEEDS_FOR_TINY = 5
LARGER_REQUESTS = [
    Request(4, 7, 5),
    Request(7, 4, 27),
    Request(9, 9, 10),
    Request(5, 13, 65),
    Request(16, 30, 99),
]


def placement_cases() -> Iterator[Args]:
    """Every number of mines on each tiny board, and then a few larger boards."""
    for rows, cols in TINY_SHAPES:
        for mines in range(rows * cols + 1):
            for seed in range(SEEDS_FOR_TINY):
                yield Request(rows, cols, mines).with_seed(seed)
    for request in LARGER_REQUESTS:
        yield request.with_seed(0)


# Memory

MOST_BYTES = 1_000_000
LINES_WHILE_MEASURING = 50_000  # Measuring is slow, and a megabyte takes fewer lines than this.
WARM_UP_REQUEST = Request(1, 2, 1)
# Nothing can stop `list(combinations(...))` once it has begun. So the boards grow in small steps,
# and the memory of each call is measured.
GROWING_REQUESTS = [
    Request(2, 3, 2),
    Request(2, 4, 3),
    Request(3, 3, 4),
    Request(3, 4, 4),
    Request(4, 4, 4),
    Request(4, 5, 5),
    Request(5, 5, 6),
]


def first_too_heavy(subject: Subject) -> Request | None:
    """The smallest request that takes too much memory, if there is one.

    A call that never ends gives None, since the cases will find a smaller request that shows it.
    """
    warm_up = subject.run(*WARM_UP_REQUEST, Random(0))  # It may import things, so it is free.
    if never_ends(warm_up):
        return None
    for request in GROWING_REQUESTS:
        outcome, peak_bytes = run_measuring_memory(subject, request)
        if never_ends(outcome):
            return None
        if peak_bytes > MOST_BYTES:
            return request
    return None


def never_ends(outcome: Outcome) -> bool:
    """Whether a call was stopped, or recursed too deep."""
    return bool(outcome.stopped) or isinstance(outcome.error, RecursionError)


def run_measuring_memory(subject: Subject, request: Request) -> tuple[Outcome, int]:
    """The outcome of one call, and the most bytes that the call held at once."""
    budget = subject.budget
    was_tracing = tracemalloc.is_tracing()
    tracemalloc.start()
    tracemalloc.reset_peak()
    before, _ = tracemalloc.get_traced_memory()
    try:
        with budget.allowing(LINES_WHILE_MEASURING, budget.most_seconds):
            outcome = subject.run(*request, Random(0))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        if not was_tracing:
            tracemalloc.stop()
    return outcome, peak - before


# The use of `rng`

REPEATED_REQUEST = Request(5, 6, 7)


def ignores_rng(subject: Subject) -> bool:
    """Whether two calls with the same seed give different layouts."""
    for seed in range(2):
        first = subject.trial(REPEATED_REQUEST.with_seed(seed))
        if first.ran_away:
            return False
        second = subject.trial(REPEATED_REQUEST.with_seed(seed))
        # A result that grows from one call to the next has another cause: something is kept
        # between calls.
        are_comparable = has_no_extra_items(first) and has_no_extra_items(second)
        if are_comparable and first.actual != second.actual:
            return True
    return False


def has_no_extra_items(trial: Trial) -> bool:
    """Whether the result is a list or a set with no more items than the mines asked for."""
    return isinstance(trial.actual, list | set) and len(trial.actual) <= request_of(trial).mines


class DrawCounter(Random):
    """A generator that counts its draws, whichever of its methods asks for them."""

    draws = 0

    def getrandbits(self, k: int, /) -> int:
        self.draws += 1
        return super().getrandbits(k)

    def random(self) -> float:
        self.draws += 1
        return super().random()
