"""Checking a function that returns a random number, by its average over many calls."""

import math
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from minetutor.checking import failures
from minetutor.checking.exercise import Exercise
from minetutor.checking.trials import Args, Seed, Subject
from minetutor.checking.verdict import Verdict

CALLS = 300  # for each average
MOST_ERRORS = 5  # A right answer is this many standard errors out about once in a million checks.


class Spread(NamedTuple):
    """What theory says of a random number."""

    mean: float
    variance: float

    def allows(self, average: float, runs: int) -> bool:
        """Whether luck could give this average over so many runs."""
        standard_error = math.sqrt(self.variance / runs)
        return math.isclose(average, self.mean, abs_tol=MOST_ERRORS * standard_error)


@dataclass(eq=False, repr=False)
class AverageExercise(Exercise):
    """An exercise whose judge says only whether one result is possible.

    So any way of drawing from `rng` can pass. What tells right from wrong is the average.
    """

    _: KW_ONLY
    samples: Sequence[Args]  # each without its `rng`
    theory: Callable[..., Spread]  # is given a sample
    too_low: str  # the advice for an average that is too low
    too_high: str

    def passing_verdict(self, subject: Subject, tried: int) -> Verdict:
        """The verdict on an answer whose every result is possible, after taking its averages."""
        for sample in self.samples:
            results = []
            for number in range(CALLS):
                trial = self.run_case(subject, (*sample, Seed(number)))
                if not trial.passed:
                    return failures.failure(subject, trial, None)
                results.append(trial.actual)
            if not self.theory(*sample).allows(sum(results) / CALLS, CALLS):
                return self._wrong_average(sample, results)
        summary = f"It passed all {tried:,} cases, and its averages over many calls are right."
        return Verdict(self.name, "right", summary)

    def _wrong_average(self, sample: Args, results: list[int]) -> Verdict:
        average = sum(results) / len(results)
        expected = self.theory(*sample).mean
        arguments = ", ".join(map(str, sample))
        summary = (
            f"Over {CALLS} calls, `{self.name}({arguments}, rng)` gave {average:.1f} on average. "
            f"It should be about {expected:.1f}."
        )
        if len(set(results)) == 1:
            advice = "It gave the same number every time. Does it draw from the `rng` it is given?"
            return Verdict(self.name, "wrong", summary, "never_varies", advice)
        if average < expected:
            return Verdict(self.name, "wrong", summary, "average_too_low", self.too_low)
        return Verdict(self.name, "wrong", summary, "average_too_high", self.too_high)
