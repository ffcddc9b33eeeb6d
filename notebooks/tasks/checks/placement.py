"""Checking a function that places mines. It has no one right answer, so each layout is judged, and then their odds."""

import tracemalloc
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from random import Random
from typing import Any, Literal

from minelib.board import Board
from minelib.counting import numbers
from minelib.grid import EIGHT, MINE, Cell, all_cells, shape_of
from minelib.placement import place_shuffle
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
from minetutor.checking.verdict import MOST_SHOWN, Table, Verdict, drawable
from mineview.guard import MOST_LINES
from mineview.student_rules import written
from mineview.values import frozen, is_cell, is_grid
from mineview.wording import brief, some

Fault = Literal["heavy", "unrepeatable", "invalid", "rare", "unfair", "wasteful"]

SHAPES = [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2), (2, 3), (3, 2), (3, 3)]
LARGER = [(4, 7, 5), (7, 4, 27), (9, 9, 10), (5, 13, 65), (16, 30, 99)]
# Nothing can stop `list(combinations(...))` once it has begun. So boards are first tried in small steps, and weighed.
LADDER = [(1, 2, 1), (2, 3, 2), (2, 4, 3), (3, 3, 4), (3, 4, 4), (4, 4, 4), (4, 5, 5), (5, 5, 6)]
MOST_BYTES = 1_000_000
BATCH = 50  # calls on a small board, since setting up the guard costs more than one
SMALL = 100  # cells


def requests() -> Iterator[Args]:
    sizes = [(rows, cols, mines) for rows, cols in SHAPES for mines in range(rows * cols + 1)]
    yield from ((*size, Seed(seed)) for size in sizes for seed in range(5))
    yield from ((*size, Seed(0)) for size in LARGER)


@dataclass
class Unsound(Exception):
    """A call went wrong in the middle of a sample."""

    size: Size


class PlacementExercise(Exercise):
    """An exercise that takes (rows, cols, mines, rng) and returns cells."""

    def _cells(self, value: Any, size: Size) -> list[Cell] | None:
        """The mines in a result, or None if it has the wrong form."""
        if not isinstance(value, list | set | dict):
            return None
        cells = [frozen(item) for item in value]
        return cells if all(map(is_cell, cells)) else None

    def _fault(self, value: Any, size: Size) -> str:
        """What is wrong with one result, if anything."""
        rows, cols, mines = size
        if (cells := self._cells(value, size)) is None:
            return "The result should be a collection of (row, col) pairs of ints."
        if outside := [(row, col) for row, col in cells if not (0 <= row < rows and 0 <= col < cols)]:
            return f"The cell {min(outside)} is not on a {rows}×{cols} board."
        if len(cells) != mines or len(set(cells)) != mines:
            repeats = " Some cells come up more than once." if len(set(cells)) < len(cells) else ""
            return (
                f"It placed {some(len(set(cells)), 'mine')} on a {rows}×{cols} board, when asked for {mines}.{repeats}"
            )
        return ""

    def _sound(self, trial: Trial) -> bool:
        return trial.outcome.returned and not self._fault(trial.actual, trial.args[:3])

    def run_case(self, subject: Subject, args: Args) -> Trial:
        return subject.trial(args)

    def all_cases(self) -> Iterator[Args]:
        return requests()

    def verdict_on_results(self, subject: Subject) -> Verdict:
        if heavy := first_too_heavy(subject):
            summary = "It takes over a megabyte for this tiny board, so a real one would use up all the memory."
            return replace(self._fails_for(subject, "heavy", summary, heavy), status="too slow")
        if ignores_rng(subject):
            summary = "Two calls with the same seed gave different layouts."
            return self._fails_for(subject, "unrepeatable", summary, (5, 6, 7, Seed(0)))
        trials = list(self.run_all_cases(subject))
        if is_unwritten(subject, trials):
            return not_attempted(self)
        if shown := next((trial for trial in trials if not self._sound(trial)), None):
            return self._refuse(subject, shown, self._explain(subject, "invalid", trials, shown))
        sample = partial(self._sample, subject, Random(0))
        try:
            if bias := fairness.find_bias(sample):
                shown = subject.trial((*bias.size, Seed(0)))
                return self._unfair(subject, bias, self._explain(subject, "unfair", trials, shown, bias))
        except Unsound as unsound:
            rows, cols, _ = unsound.size
            if rows * cols < SMALL or not subject.budget.excess():  # No task asks for speed on a large board.
                return self._rare_failure(subject, unsound.size)
        return self.passing_verdict(subject, len(trials))

    def passing_verdict(self, subject: Subject, tried: int) -> Verdict:
        return Verdict(self.name, "right", f"It passed all {tried} cases, and thousands of its layouts look fair.")

    def _sample(self, subject: Subject, rng: Random, size: Size, count: int) -> list[Layout]:
        layouts: list[Layout] = []
        batch = replace(subject, function=lambda calls: (subject.function(*size, rng) for _ in range(calls)))
        calls = BATCH if size[0] * size[1] < SMALL else 1
        while len(layouts) < count:
            outcome = batch.run(min(calls, count - len(layouts)), most_lines=calls * MOST_LINES)
            if not outcome.returned or any(self._fault(value, size) for value in outcome.value):
                raise Unsound(size)
            layouts += [frozenset(self._cells(value, size) or ()) for value in outcome.value]
        return layouts

    def _rare_failure(self, subject: Subject, size: Size) -> Verdict:
        """Find a seed that repeats a failure seen in a sample."""
        for seed in range(10_000 if size[0] * size[1] < SMALL else 500):
            if not self._sound(trial := subject.trial((*size, Seed(seed)))):
                return self._refuse(subject, trial, self._explain(subject, "rare", [trial], trial))
        summary = "It sometimes fails when it is called many times with this input."
        return self._fails_for(subject, "rare", summary, (*size, Seed(0)))

    def _refuse(self, subject: Subject, trial: Trial, diagnosis: Diagnosis | None) -> Verdict:
        verdict = failures.failure(subject, trial, diagnosis)
        if trial.outcome.returned:
            rows, cols, mines = size = trial.args[:3]
            verdict.summary = self._fault(trial.actual, size)
            yours = trial.raw if isinstance(trial.raw, list | set | tuple) else trial.actual
            verdict.details = f"{failures.given_line(subject, trial.args)}\nYours: {brief(yours)}"
            cells = Counter(self._cells(trial.actual, size) or ())
            if cells and rows * cols <= MOST_SHOWN and all(0 <= n <= 30 for cell in cells for n in cell):
                board = set(all_cells((rows, cols)))
                frame = max(rows, *(r + 1 for r, _ in cells)), max(cols, *(c + 1 for _, c in cells))
                odd = {cell for cell in cells if cells[cell] > 1 or cell not in board}
                example = written(Board((rows, cols), place_shuffle(rows, cols, mines, Random(0))))
                verdict.tables = [
                    Table("One right answer", example),
                    Table("Yours", written(Board(frame, cells)), odd),
                ]
        return verdict

    def _unfair(self, subject: Subject, bias: Bias, found: Diagnosis | None) -> Verdict:
        rows, cols, mines = size = bias.size
        tally = fairness.tally(bias.layouts, size)
        fair, ranked = sum(tally.values()) / len(tally), sorted(tally, key=lambda layout: tally[layout])
        kind = "layout" if len(ranked[0]) == mines else "cell"
        fact = f"each {kind} should have come up about {fair:,.0f} times"
        if pattern := bias.pattern:
            fact = f"it averages {pattern.average(bias.layouts):.3g} {pattern.name}, where fair is {pattern.mean:.3g}"
        summary = (
            f"Each result is valid, but they are not equally likely. Over many calls with {some(mines, 'mine')} on a "
            f"{rows}×{cols} board, {fact}. This is too uneven to be luck."
        )
        verdict = Verdict(self.name, "wrong", summary, *(found or (None, "")))
        verdict.given = f"{arguments_text(size)}, rng"
        verdict.details = failures.given_line(subject, size)
        failures.add_call(verdict, subject, (*size, Seed(7)))  # Its second pick is 0, which a shuffle must not allow.
        if pattern and pattern.order == 2:
            examples = {"One of yours": bias.layouts[0], "A fair one": place_shuffle(*size, Random(0))}
            verdict.tables = [Table(title, written(Board((rows, cols), cells))) for title, cells in examples.items()]
        elif rows * cols > fairness.MOST_LAYOUTS:
            calls = sum(tally.values()) // mines
            shares = [[round(100 * tally[frozenset([(r, c)])] / calls) for c in range(cols)] for r in range(rows)]
            title = f"How often each cell was a mine, in {calls:,} calls. Fair is {mines / (rows * cols):.0%}."
            verdict.tables = [Table(title, shares, heat=True)]
        else:
            for word, layout in ("Rarest", ranked[0]), ("Commonest", ranked[-1]):
                verdict.tables.append(Table(f"{word}: {tally[layout]:,} times", written(Board((rows, cols), layout))))
        if (
            self.starter
            and self.is_starter(subject)
            and all(subject.trial(args).actual == Subject(self.starter, "").trial(args).actual for args in requests())
        ):
            return replace(
                verdict,
                status="not attempted",
                summary=f"This is the code as it was handed out. {summary}",
                mistake=None,
                advice="",
            )
        return verdict

    def _explain(
        self, subject: Subject, fault: Fault, trials: list[Trial], shown: Trial, bias: Bias | None = None
    ) -> Diagnosis | None:
        return self.diagnose(PlacementEvidence(subject, trials, shown, self, fault, bias, model=self.solution))

    def _fails_for(self, subject: Subject, fault: Fault, summary: str, args: Args) -> Verdict:
        """The verdict on a fault that this one call shows."""
        trial = subject.trial(args)
        name, advice = self._explain(subject, fault, [trial], trial) or (None, "")
        verdict = Verdict(self.name, "wrong", summary, name, advice, details=failures.given_line(subject, args))
        failures.add_call(verdict, subject, args)
        return replace(verdict, given=arguments_text(args), printed=trial.outcome.printed)


@dataclass
class PlacementEvidence(Evidence):
    """Evidence that also says which requirement failed, and can draw more layouts."""

    exercise: PlacementExercise
    fault: Fault
    bias: Bias | None = None
    samples: dict[tuple[Size, int], list[Layout]] = field(default_factory=dict)

    def cells(self, trial: Trial) -> list[Cell] | None:
        return self.exercise._cells(trial.actual, trial.args[:3]) if trial.outcome.returned else None

    def is_valid(self, trial: Trial) -> bool:
        return self.exercise._sound(trial)

    def sample(self, size: Size, count: int) -> list[Layout]:
        """So many layouts, or none if any call goes wrong."""
        if (size, count) not in self.samples:
            try:
                self.samples[size, count] = self.exercise._sample(self.subject, Random(0), size, count)
            except Unsound:
                self.samples[size, count] = []
        return self.samples[size, count]

    @cached_property
    def numbering(self) -> Evidence | None:
        """If the mines are always well placed and only their numbers are wrong, the evidence about those."""
        trials = [counting for trial in self.trials if (counting := as_counting(trial, self.cells(trial)))]
        wrong = [trial for trial in trials if not trial.right]
        if self.fault == "invalid" and wrong and len(trials) == len(self.trials):
            return Evidence(self.subject, trials, wrong[0])
        return None


def as_counting(trial: Trial, mines: list[Cell] | None) -> Trial | None:
    """The trial as if the function had been handed its own mines to number."""
    if mines is None or len(mines) != trial.args[2]:
        return None
    board = Board(trial.args[:2], mines)
    return Trial((written(board),), board.numbers(), trial.outcome)


def first_too_heavy(subject: Subject) -> Args | None:
    """The smallest request on the ladder that takes too much memory. The first is free, since it may import things."""
    for size in LADDER:
        was_weighing = tracemalloc.is_tracing()
        if size != LADDER[0]:
            tracemalloc.start()
        tracemalloc.reset_peak()
        before = tracemalloc.get_traced_memory()[0]
        try:
            outcome = subject.run(*size, Random(0))
            peak = tracemalloc.get_traced_memory()[1] - before
        finally:
            if not was_weighing:
                tracemalloc.stop()
        if outcome.stopped or isinstance(outcome.error, RecursionError):  # The trials will find a smaller request.
            return None
        if peak > MOST_BYTES and size != LADDER[0]:
            return *size, Seed(0)
    return None


def ignores_rng(subject: Subject) -> bool:
    pairs = ([subject.trial((5, 6, 7, Seed(seed))) for _ in range(2)] for seed in range(2))
    for first, second in pairs:
        if first.ran_away or second.ran_away:
            return False
        # A result that grows from one call to the next has another cause: something is kept between calls.
        if all(isinstance(t.actual, list | set) and len(t.actual) <= 7 for t in (first, second)) and (
            first.actual != second.actual
        ):
            return True
    return False


class NumberedPlacement(PlacementExercise):
    """An exercise that takes (rows, cols, mines, rng) and returns a numbered grid."""

    def _cells(self, value: Any, size: Size) -> list[Cell] | None:
        if not is_grid(value) or shape_of(value) != size[:2]:
            return None
        return sorted(holding(value, "m", "*", "9", -1, *range(MINE, 18)))

    def _fault(self, value: Any, size: Size) -> str:
        if (cells := self._cells(value, size)) is None:
            return f"The result should be a list of rows, {size[0]}×{size[1]} in all."
        if len(cells) != size[2]:
            return f"It placed {some(len(cells), 'mine')} on a {size[0]}×{size[1]} board, when asked for {size[2]}."
        return "" if value == numbers(size[:2], cells, EIGHT, MINE) else "The numbers do not fit the mines."

    def _refuse(self, subject: Subject, trial: Trial, diagnosis: Diagnosis | None) -> Verdict:
        verdict = failures.failure(subject, trial, diagnosis)
        if trial.outcome.returned:
            verdict.summary = self._fault(trial.actual, trial.args[:3])
            verdict.details = failures.given_line(subject, trial.args)
            if counting := as_counting(trial, self._cells(trial.actual, trial.args[:3])):
                grids = counting.expected, trial.actual
                failures.compare(verdict, grids, grids, ("Expected for your mines", "Yours"))
            elif drawable(trial.actual):
                verdict.tables = [Table("Yours", trial.actual)]
            else:
                verdict.details += f"\nYours: {brief(trial.actual)}"
        return verdict


class FewPicksPlacement(PlacementExercise):
    """Placement that must also make few picks on a board that is nearly full or nearly empty."""

    def passing_verdict(self, subject: Subject, tried: int) -> Verdict:
        for mines in 3, 397:
            rng = DrawCounter(0)
            subject.run(20, 20, mines, rng)
            if rng.draws > 40:  # Three picks can take a few more draws, since `randrange` throws some away.
                summary = f"It is fair, but for {mines} mines on 20×20 it makes far more than three picks."
                return self._fails_for(subject, "wasteful", summary, (20, 20, mines, Seed(0)))
        return super().passing_verdict(subject, tried)


class DrawCounter(Random):
    """A generator that counts its draws, whichever of its methods asks for them."""

    draws = 0

    def getrandbits(self, k: int, /) -> int:
        self.draws += 1
        return super().getrandbits(k)

    def random(self) -> float:
        self.draws += 1
        return super().random()
