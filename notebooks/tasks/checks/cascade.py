"""Checking a cascade, which must also cope with a very long opening."""

from dataclasses import replace

from minetutor.checking import failures
from minetutor.checking.exercise import Exercise
from minetutor.checking.trials import Evidence, Subject
from minetutor.checking.verdict import Verdict
from minetutor.explaining import runaways
from mineview.guard import MOST_DEPTH

WIDE = 14  # cells along each side of a board on which a cell that is queued twice is queued millions of times
LONG = MOST_DEPTH + 300  # columns of a board on which recursion goes too deep


class CascadeExercise(Exercise):
    """An exercise that returns the cells that a click uncovers."""

    def passing_verdict(self, subject: Subject, tried: int) -> Verdict:
        verdict = super().passing_verdict(subject, tried)
        wide = self.run_case(subject, ([[0] * WIDE for _ in range(WIDE)], 0, 0))
        if wide.outcome.stopped and (found := runaways.queued_again.diagnose(Evidence(subject, [wide], wide))):
            summary = f"It is right on small boards, but it did not finish on an empty {WIDE}×{WIDE} one."
            return replace(failures.failure(subject, wide, found), summary=summary, tables=[])
        trial = self.run_case(subject, ([[0] * LONG], 0, 0))
        if isinstance(trial.outcome.error, RecursionError):
            verdict.advice = (
                f"A note: on an empty 1×{LONG:,} board it goes more than {MOST_DEPTH} calls deep, which is near "
                "Python's usual limit. Recursion is fine for small boards; the lesson shows a way that has no limit."
            )
        elif trial.outcome.stopped:
            verdict.advice = f"A note: it was too slow for an empty 1×{LONG:,} board. Does it handle each cell once?"
        elif not trial.passed:
            verdict = failures.failure(subject, trial, None)
            verdict.summary = f"It is right on small boards, but not on an empty 1×{LONG:,} board."
        return verdict
