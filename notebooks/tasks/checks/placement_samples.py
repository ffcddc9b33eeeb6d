"""Drawing many layouts from a placement function, and trying it on the lesson's largest boards.

No task asks for speed. So a slow function gives a smaller sample of a large board, and on the
hardest boards a call that has to be stopped is no fault.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count, islice
from random import Random
from typing import Any

from minetutor.checking import fairness
from minetutor.checking.fairness import Layout, Size
from minetutor.checking.trials import Subject, Trial

from .placement_calls import Request

BATCH = 50  # calls at a time on a tiny board, since setting up the guard costs more than a call

# What one size's first sample may use. The seconds are for a function whose lines are slow.
LINES_FOR_A_SAMPLE = 1_000_000
SECONDS_FOR_A_SAMPLE = 0.05

# It has the cells (1, 11) and (11, 1), and is small enough to tell a stuck call from a slow one.
FULL_REQUEST = Request(12, 12, 144)
STUCK = 50  # times the lines of the longest call so far
CROWDED_EXPERT = Request(16, 30, 479)
CROWDED_LARGEST = Request(100, 100, 9999)
EXPERT_CELLS = 16 * 30
LINES_FOR_A_HARD_CALL = 1_000_000
SECONDS_FOR_A_HARD_CALL = 0.1


@dataclass
class SampleFailed(Exception):
    """A call had no valid result. There is no trial if the same seed did not fail again."""

    request: Request
    trial: Trial | None = None


@dataclass
class Sampler:
    """Calls a placement function, each time with a new seed. It may raise SampleFailed."""

    subject: Subject
    layout_of: Callable[[Any, Request], Layout | None]  # gives None for a result that is not valid
    # For each request, the seeds that have not been used.
    seeds: dict[Request, Iterator[int]] = field(default_factory=lambda: defaultdict(count))
    stopped_on: Trial | None = None  # a hard call that ran away, after which none is made

    def sample(self, size: Size, count: int, may_stop_early: bool = False) -> list[Layout]:
        """The layouts of `count` calls, or of fewer if the function is too slow for that."""
        request = Request(*size)
        budget = self.subject.budget
        last_line = budget.lines + LINES_FOR_A_SAMPLE
        last_second = budget.seconds + SECONDS_FOR_A_SAMPLE

        layouts: list[Layout] = []
        while len(layouts) < count:
            if not fairness.is_large(size):
                layouts += self.batch(request, min(BATCH, count - len(layouts)))
            elif request.rows * request.cols <= EXPERT_CELLS:
                trial = self.trial(request, next(self.seeds[request]))
                layouts.append(self.layout_in(trial, request))
            else:
                layouts += self.hard_call(request)
                if self.stopped_on:
                    break
            if may_stop_early and (budget.lines > last_line or budget.seconds > last_second):
                break
        return layouts

    def try_full_board(self) -> None:
        """Ask for a mine in every cell. Running out of lines is a fault here, but not of time."""
        budget = self.subject.budget
        most_lines = max(budget.most_lines, STUCK * budget.longest_call)
        with budget.allowing(most_lines, budget.most_seconds):
            trial = self.trial(FULL_REQUEST, seed=0)
        if not trial.ran_away or trial.outcome.lines > most_lines:
            self.layout_in(trial, FULL_REQUEST)

    def try_crowded_boards(self) -> None:
        """Ask for a mine in every cell but one, on the larger board only if there will be time."""
        budget = self.subject.budget
        start = budget.seconds
        self.hard_call(CROWDED_EXPERT)
        times_larger = CROWDED_LARGEST.mines / CROWDED_EXPERT.mines
        if (budget.seconds - start) * times_larger < 2 * SECONDS_FOR_A_HARD_CALL:
            self.hard_call(CROWDED_LARGEST)

    def batch(self, request: Request, calls: int) -> list[Layout]:
        """The layouts of several calls under one guard. If any goes wrong, each is made alone."""
        seeds = list(islice(self.seeds[request], calls))
        function = self.subject.function
        outcome = self.subject.guarded(lambda: (function(*request, Random(n)) for n in seeds))
        if outcome.returned:
            found = [self.layout_of(result, request) for result in outcome.value]
            layouts = [layout for layout in found if layout is not None]
            if len(layouts) == calls:
                return layouts

        layouts = [self.layout_in(self.trial(request, seed), request) for seed in seeds]
        if not outcome.stopped:  # Only if it was stopped can the calls be right one by one.
            raise SampleFailed(request)
        return layouts

    def hard_call(self, request: Request) -> list[Layout]:
        """A list of the layout of one call, which is empty if this or an earlier one ran away."""
        if self.stopped_on:
            return []
        with self.subject.budget.allowing(LINES_FOR_A_HARD_CALL, SECONDS_FOR_A_HARD_CALL):
            trial = self.trial(request, next(self.seeds[request]))
        if trial.ran_away:
            self.stopped_on = trial
            return []
        return [self.layout_in(trial, request)]

    def trial(self, request: Request, seed: int) -> Trial:
        return self.subject.trial(request.with_seed(seed))

    def layout_in(self, trial: Trial, request: Request) -> Layout:
        """The layout that a trial returned, which must be valid."""
        layout = self.layout_of(trial.actual, request) if trial.outcome.returned else None
        if layout is None:
            raise SampleFailed(request, trial)
        return layout
