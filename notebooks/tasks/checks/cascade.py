"""Checking a cascade, which must also cope with a very large opening."""

from dataclasses import replace

from minetutor.checking import failures
from minetutor.checking.comparing import is_cells
from minetutor.checking.exercise import Exercise
from minetutor.checking.trials import Evidence, Subject, Trial
from minetutor.checking.verdict import Verdict
from minetutor.explaining import runaways
from mineview.guard import MOST_DEPTH

# The side of a board on which a cell that can be queued twice is queued millions of times.
SQUARE_SIDE = 14
# The length of a board of one row, on which recursion goes too deep.
ROW_LENGTH = MOST_DEPTH + 300


class CascadeExercise(Exercise):
    """An exercise that returns the cells that a click uncovers."""

    def passing_verdict(self, subject: Subject, tried: int) -> Verdict:
        """The verdict on an answer that is right on small boards, after two large ones."""
        failure = self._failure_on_square(subject)
        if failure is not None:
            return failure

        verdict = super().passing_verdict(subject, tried)
        trial = self._click_empty_board(subject, 1, ROW_LENGTH)
        board = f"an empty 1×{ROW_LENGTH:,} board"
        if isinstance(trial.outcome.error, RecursionError):
            verdict.advice = (
                f"A note: on {board} it goes more than {MOST_DEPTH} calls deep, which is near "
                "Python's usual limit. Recursion is fine for small boards; the lesson shows a way "
                "that has no limit."
            )
        elif trial.outcome.stopped:
            verdict.advice = f"A note: it was too slow for {board}. Does it handle each cell once?"
        elif not trial.passed:
            verdict = failures.failure(subject, trial, None)
            verdict.summary = f"It is right on small boards, but not on {board}."
            if is_cells(trial.actual) and trial.actual < trial.expected:
                verdict.details = failures.given_line(subject, trial.args)
                verdict.advice = (
                    f"It uncovers only {len(trial.actual):,} of the {ROW_LENGTH:,} cells. "
                    "What makes it stop while there are cells left to visit?"
                )
        return verdict

    def _failure_on_square(self, subject: Subject) -> Verdict | None:
        """The verdict on an answer that never finishes because it queues cells again, or None."""
        trial = self._click_empty_board(subject, SQUARE_SIDE, SQUARE_SIDE)
        if not trial.outcome.stopped:
            return None
        diagnosis = runaways.queued_again.diagnose(Evidence(subject, [trial], trial))
        if diagnosis is None:
            return None
        summary = (
            "It is right on small boards, but it did not finish on an empty "
            f"{SQUARE_SIDE}×{SQUARE_SIDE} one."
        )
        verdict = failures.failure(subject, trial, diagnosis)
        return replace(verdict, summary=summary, tables=[])

    def _click_empty_board(self, subject: Subject, rows: int, cols: int) -> Trial:
        """The trial of a click on the top left corner of a board with no mines."""
        grid = [[0] * cols for _ in range(rows)]
        return self.run_case(subject, (grid, 0, 0))
