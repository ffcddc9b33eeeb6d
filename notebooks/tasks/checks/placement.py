"""Checking a function that places mines.

It has no one right answer, so each layout is judged, and then the odds of the layouts.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from minelib.board import Board
from minelib.counting import numbers
from minelib.grid import EIGHT, MINE, Cell, shape_of
from minetutor.checking import failures, fairness
from minetutor.checking.cases import holding
from minetutor.checking.exercise import Exercise, is_unwritten, not_attempted
from minetutor.checking.fairness import Bias, Layout, Size
from minetutor.checking.trials import (
    Args,
    Diagnosis,
    Evidence,
    Seed,
    Subject,
    Trial,
    arguments_text,
)
from minetutor.checking.verdict import Table, Verdict, drawable
from mineview.values import frozen, is_cell, is_grid
from mineview.wording import brief

from .placement_calls import (
    REPEATED_REQUEST,
    DrawCounter,
    Request,
    first_too_heavy,
    ignores_rng,
    placement_cases,
    request_of,
)
from .placement_reports import (
    bias_summary,
    bias_tables,
    invalid_layout_tables,
    note_on_recursion,
    wrong_total_text,
)
from .placement_samples import SampleFailed, Sampler

Fault = Literal[
    "heavy",  # It takes too much memory.
    "unrepeatable",  # The same seed gives different layouts.
    "invalid",  # It gives no valid result for one of the cases.
    "rare",  # It passes the cases, but gives no valid result for a call in a sample.
    "unfair",  # Its layouts are not equally likely.
    "wasteful",  # It makes too many picks.
]


class PlacementExercise(Exercise):
    """An exercise that takes (rows, cols, mines, rng) and returns cells."""

    # Judging one result

    def mines_in_result(self, result: Any, request: Request) -> list[Cell] | None:
        """The mines in a result, or None if the result has the wrong form."""
        if not isinstance(result, list | set | dict):
            return None
        cells = [item if type(item) is tuple else frozen(item) for item in result]
        if not all(map(is_cell, cells)):
            return None
        return cells

    def _complaint(self, result: Any, request: Request) -> str:
        """What is wrong with a result, or "" if it is valid."""
        return self._complaint_about(result, self.mines_in_result(result, request), request)

    def _complaint_about(self, result: Any, cells: list[Cell] | None, request: Request) -> str:
        """The same, given the mines in the result."""
        rows, cols, mines = request
        if cells is None:
            return "The result should be a collection of (row, col) pairs of ints."
        outside = [(r, c) for r, c in cells if not (0 <= r < rows and 0 <= c < cols)]
        if outside:
            return f"The cell {min(outside)} is not on a {rows}×{cols} board."
        placed = len(set(cells))
        if placed < len(cells):
            return f"{wrong_total_text(placed, request)} Some cells come up more than once."
        if placed != mines:
            return wrong_total_text(placed, request)
        return ""

    def layout_of(self, result: Any, request: Request) -> Layout | None:
        """The layout in a result, or None if the result is not valid."""
        cells = self.mines_in_result(result, request)
        if cells is None or self._complaint_about(result, cells, request):
            return None
        return frozenset(cells)

    def is_valid(self, trial: Trial) -> bool:
        """Whether a call returned a valid result."""
        return trial.outcome.returned and not self._complaint(trial.actual, request_of(trial))

    # Judging the function

    def run_case(self, subject: Subject, args: Args) -> Trial:
        return subject.trial(args)

    def all_cases(self) -> Iterator[Args]:
        return placement_cases()

    def verdict_on_results(self, subject: Subject) -> Verdict:
        """The verdict from testing memory, the use of `rng`, validity and fairness, in turn."""
        subject.budget.allow_for(model_seconds=0)
        heavy = first_too_heavy(subject)
        if heavy is not None:
            summary = (
                "It takes over a megabyte for this tiny board, so a real one would use up all the "
                "memory."
            )
            verdict = self._fault_verdict(subject, "heavy", summary, heavy)
            return replace(verdict, status="too slow")

        if ignores_rng(subject):
            summary = "Two calls with the same seed gave different layouts."
            return self._fault_verdict(subject, "unrepeatable", summary, REPEATED_REQUEST)

        trials = list(self.run_all_cases(subject))
        if is_unwritten(subject, trials):
            return not_attempted(self)
        for trial in trials:
            if not self.is_valid(trial):
                diagnosis = self._explain(subject, "invalid", trials, trial)
                return self._invalid_verdict(subject, trial, diagnosis)
        return self._verdict_on_samples(subject, trials)

    def _verdict_on_samples(self, subject: Subject, trials: list[Trial]) -> Verdict:
        """The verdict on a function whose results were valid in all these trials."""
        sampler = Sampler(subject, self.layout_of)
        try:
            sampler.try_full_board()
            bias = fairness.find_bias(sampler.sample)
            if bias is None:
                sampler.try_crowded_boards()
        except SampleFailed as failure:
            # No task asks for speed on a large board, so using up the budget there is no fault.
            if failure.request.is_small or not subject.budget.excess():
                return self._rare_failure_verdict(subject, failure)
            bias = None

        if bias is not None:
            shown = subject.trial((*bias.size, Seed(0)))
            diagnosis = self._explain(subject, "unfair", trials, shown, bias)
            return self._unfair_verdict(subject, bias, diagnosis)
        verdict = self.passing_verdict(subject, len(trials))
        if verdict.passed and sampler.stopped_on:
            verdict.advice = note_on_recursion(sampler.stopped_on)
        return verdict

    def _explain(
        self,
        subject: Subject,
        fault: Fault,
        trials: list[Trial],
        shown: Trial,
        bias: Bias | None = None,
    ) -> Diagnosis | None:
        """The mistake behind this fault, if one is recognized."""
        evidence = PlacementEvidence(subject, trials, shown, self, fault, bias, model=self.solution)
        return self.diagnose(evidence)

    # Writing the verdict

    def passing_verdict(self, subject: Subject, tried: int) -> Verdict:
        summary = f"It passed all {tried} cases, and thousands of its layouts look fair."
        return Verdict(self.name, "right", summary)

    def _wrong_verdict(self, summary: str, diagnosis: Diagnosis | None) -> Verdict:
        if diagnosis is None:
            return Verdict(self.name, "wrong", summary)
        return Verdict(self.name, "wrong", summary, diagnosis.name, diagnosis.advice)

    def _fault_verdict(
        self, subject: Subject, fault: Fault, summary: str, request: Request
    ) -> Verdict:
        """The verdict on a fault, with one call for this request as its example."""
        args = request.with_seed(0)
        trial = subject.trial(args)
        diagnosis = self._explain(subject, fault, [trial], trial)
        verdict = self._wrong_verdict(summary, diagnosis)
        verdict.details = failures.given_line(subject, args)
        failures.add_call(verdict, subject, args)
        verdict.given = arguments_text(args)
        verdict.printed = trial.outcome.printed
        return verdict

    def _rare_failure_verdict(self, subject: Subject, failure: SampleFailed) -> Verdict:
        """The verdict on a failure in a sample."""
        trial = failure.trial
        if trial is None:
            summary = "It sometimes fails when it is called many times with this input."
            return self._fault_verdict(subject, "rare", summary, failure.request)
        diagnosis = self._explain(subject, "rare", [trial], trial)
        return self._invalid_verdict(subject, trial, diagnosis)

    def _invalid_verdict(
        self, subject: Subject, trial: Trial, diagnosis: Diagnosis | None
    ) -> Verdict:
        """The verdict on a call that crashed, did not finish or returned an invalid result."""
        verdict = failures.failure(subject, trial, diagnosis)
        if trial.outcome.returned:
            verdict.summary = self._complaint(trial.actual, request_of(trial))
            verdict.details = failures.given_line(subject, trial.args)
            self._show_result(verdict, trial)
        return verdict

    def _show_result(self, verdict: Verdict, trial: Trial) -> None:
        """Add an invalid result to a verdict, as text and if possible as tables."""
        yours = trial.raw if isinstance(trial.raw, list | set | tuple) else trial.actual
        verdict.details += f"\nYours: {brief(yours)}"
        request = request_of(trial)
        cells = self.mines_in_result(trial.actual, request)
        tables = invalid_layout_tables(cells or [], request)
        if tables:
            verdict.tables = tables

    def _unfair_verdict(self, subject: Subject, bias: Bias, diagnosis: Diagnosis | None) -> Verdict:
        """The verdict on valid layouts that are not equally likely."""
        size = bias.size
        verdict = self._wrong_verdict(bias_summary(bias), diagnosis)
        verdict.given = f"{arguments_text(size)}, rng"
        verdict.details = failures.given_line(subject, size)
        # The second pick of this seed is 0, which a shuffle must not allow.
        failures.add_call(verdict, subject, (*size, Seed(7)))
        verdict.tables = bias_tables(bias)
        if self._is_unchanged_starter(subject):
            verdict.status = "not attempted"
            verdict.summary = f"This is the code as it was handed out. {verdict.summary}"
            verdict.mistake = None
            verdict.advice = ""
        return verdict

    def _is_unchanged_starter(self, subject: Subject) -> bool:
        """Whether this is a bug hunt's own code, and gives the same result for every case."""
        if not self.starter or not self.is_starter(subject):
            return False
        for args in placement_cases():
            yours = subject.trial(args).actual
            starters = Subject(self.starter, "").trial(args).actual
            if yours != starters:
                return False
        return True


# The ways in which a numbered grid may write a mine. Adding from its neighbors can raise a 9 by 8.
MINE_MARKERS = ("m", "*", "9", -1, *range(MINE, MINE + len(EIGHT) + 1))


class NumberedPlacement(PlacementExercise):
    """An exercise that takes (rows, cols, mines, rng) and returns a numbered grid."""

    def mines_in_result(self, result: Any, request: Request) -> list[Cell] | None:
        if not is_grid(result) or shape_of(result) != request.shape:
            return None
        return sorted(holding(result, *MINE_MARKERS))

    def _complaint_about(self, result: Any, cells: list[Cell] | None, request: Request) -> str:
        if cells is None:
            return f"The result should be a list of rows, {request.rows}×{request.cols} in all."
        if len(cells) != request.mines:
            return wrong_total_text(len(cells), request)
        if result != numbers(request.shape, cells, EIGHT, MINE):
            return "The numbers do not fit the mines."
        return ""

    def _show_result(self, verdict: Verdict, trial: Trial) -> None:
        mines = self.mines_in_result(trial.actual, request_of(trial))
        counting_trial = as_counting_trial(trial, mines)
        if counting_trial is not None:
            grids = counting_trial.expected, trial.actual
            failures.compare(verdict, grids, grids, ("Expected for your mines", "Yours"))
        elif drawable(trial.actual):
            verdict.tables = [Table("Yours", trial.actual)]
        else:
            verdict.details += f"\nYours: {brief(trial.actual)}"


def as_counting_trial(trial: Trial, mines: list[Cell] | None) -> Trial | None:
    """The trial as if the function had been handed its own mines to number.

    It is None unless there are as many mines as were asked for.
    """
    request = request_of(trial)
    if mines is None or len(mines) != request.mines:
        return None
    board = Board(request.shape, mines)
    return Trial((board.letters(),), board.numbers(), trial.outcome)


THREE_PICK_REQUESTS = [Request(20, 20, 3), Request(20, 20, 397)]
MOST_DRAWS = 40  # Three picks can take a few more draws, since `randrange` throws some away.


class FewPicksPlacement(PlacementExercise):
    """Placement that must also make few picks on a board that is nearly full or nearly empty."""

    def passing_verdict(self, subject: Subject, tried: int) -> Verdict:
        for request in THREE_PICK_REQUESTS:
            rng = DrawCounter(0)
            subject.run(*request, rng)
            if rng.draws > MOST_DRAWS:
                rows, cols, mines = request
                summary = (
                    f"It is fair, but for {mines} mines on {rows}×{cols} it makes far more than "
                    "three picks."
                )
                return self._fault_verdict(subject, "wasteful", summary, request)
        return super().passing_verdict(subject, tried)


@dataclass
class PlacementEvidence(Evidence):
    """Evidence that also says which requirement failed, and can draw more layouts."""

    exercise: PlacementExercise
    fault: Fault
    bias: Bias | None = None
    samples: dict[tuple[Size, int], list[Layout]] = field(default_factory=dict)

    def cells(self, trial: Trial) -> list[Cell] | None:
        """The mines that a call returned, or None if it returned nothing of the right form."""
        if not trial.outcome.returned:
            return None
        return self.exercise.mines_in_result(trial.actual, request_of(trial))

    def is_valid(self, trial: Trial) -> bool:
        """Whether a call returned a valid result."""
        return self.exercise.is_valid(trial)

    def sample(self, size: Size, count: int) -> list[Layout]:
        """The layouts of `count` calls, or an empty list if any call goes wrong."""
        if (size, count) not in self.samples:
            try:
                layouts = Sampler(self.subject, self.exercise.layout_of).sample(size, count)
            except SampleFailed:
                layouts = []
            self.samples[size, count] = layouts
        return self.samples[size, count]

    @cached_property
    def numbering(self) -> Evidence | None:
        """The evidence about the numbers, if they are wrong and the mines are always valid."""
        if self.fault != "invalid":
            return None
        counting_trials = []
        for trial in self.trials:
            counting_trial = as_counting_trial(trial, self.cells(trial))
            if counting_trial is None:
                return None
            counting_trials.append(counting_trial)
        for trial in counting_trials:
            if not trial.right:
                return Evidence(self.subject, counting_trials, trial)
        return None
