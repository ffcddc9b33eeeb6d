"""Checking a cascade, which must also cope with a very long opening."""

from minelib._support.guard import MOST_DEPTH
from minetutor.checking import failures
from minetutor.checking.exercise import Exercise
from minetutor.checking.trials import Subject
from minetutor.checking.verdict import Verdict

LONG = MOST_DEPTH + 300  # columns of a board on which recursion goes too deep


class CascadeExercise(Exercise):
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
            verdict = failures.failure(subject, trial, None)
            verdict.summary = f"It is right on small boards, but not on an empty 1×{LONG:,} board."
            verdict.given = f"[[0] * {LONG}], 0, 0"
            verdict.call = subject.call_text([]).replace("()", f"({verdict.given})")
        return verdict
