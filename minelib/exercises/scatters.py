"""Checking a function that places mines. It has no one right answer, so each layout is judged, and then their odds."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any

from minelib.board import Board
from minelib.counting import numbers
from minelib.exercises import counts, fairness, report
from minelib.exercises.cases import holding, shape_of, written
from minelib.exercises.exercise import Exercise, looks_blank, not_attempted
from minelib.exercises.fairness import Layout, Size
from minelib.exercises.guard import MOST_STEPS
from minelib.exercises.slips import slip
from minelib.exercises.trials import Args, Diagnosis, Evidence, Seed, Subject, Trial
from minelib.exercises.values import brief, frozen, is_cell, is_grid
from minelib.exercises.verdict import Table, Verdict
from minelib.grid import EIGHT, MINE, Cell, all_cells
from minelib.placement import place_shuffle

SHAPES = [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2), (2, 3), (3, 2), (3, 3)]
LARGER = [(4, 7, 5), (7, 4, 27), (9, 9, 10), (5, 13, 65), (16, 30, 99)]


def requests() -> Iterator[Args]:
    sizes = [(rows, cols, mines) for rows, cols in SHAPES for mines in range(rows * cols + 1)]
    yield from ((*size, Seed(seed)) for size in sizes for seed in range(5))
    yield from ((*size, Seed(0)) for size in LARGER)


class Exclusive(Random):
    """A generator whose `randint` leaves out its upper end, as some students expect it to."""

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b)


@dataclass
class Unsound(Exception):
    """A call went wrong in the middle of a sample."""

    size: Size


class Scatter(Exercise):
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
            repeats = " Some cells come up more than once." * (len(set(cells)) < len(cells))
            return f"It placed {len(set(cells))} on a {rows}×{cols} board, when asked for {mines}.{repeats}"
        return ""

    def _sound(self, trial: Trial) -> bool:
        return trial.outcome.returned and not self._fault(trial.actual, trial.args[:3])

    def _trial(self, subject: Subject, args: Args) -> Trial:
        return subject.trial(args)

    def _all_cases(self) -> Iterator[Args]:
        return requests()

    def _verdict(self, subject: Subject) -> Verdict:
        if ignores_rng(subject):
            summary = "Two calls with the same seed gave different layouts."
            advice = "Some randomness is not coming from `rng`, so a seed cannot repeat a board. Use only its methods."
            call = subject.call_text((5, 6, 7, Seed(0)))
            return Verdict(self.name, "wrong", summary, "rng_ignored", advice, call=call)
        trials = list(self._trials(subject))
        if all(map(looks_blank, trials)):
            return not_attempted(self)
        if shown := next((trial for trial in trials if not self._sound(trial)), None):
            evidence = Evidence(subject, trials, shown)
            return self._refuse(subject, shown, slip(evidence) or self._diagnose(evidence))
        sample = partial(self._sample, subject, Random(0))
        try:
            if bias := fairness.find_bias(sample):
                return self._unfair(subject, *bias, fairness.name_bias(sample))
        except Unsound as unsound:
            return self._rare_failure(subject, unsound.size)
        return self._accept(subject, len(trials))

    def _accept(self, subject: Subject, tried: int) -> Verdict:
        return Verdict(self.name, "right", f"It passed all {tried} cases, and thousands of its layouts look fair.")

    def _sample(self, subject: Subject, rng: Random, size: Size, count: int) -> list[Layout]:
        layouts: list[Layout] = []
        while len(layouts) < count:  # in batches, since setting up the guard costs more than a call
            batch = replace(subject, function=lambda: (subject.function(*size, rng) for _ in range(50)))
            outcome = batch.run(most_steps=50 * MOST_STEPS)
            if not outcome.returned or any(self._fault(value, size) for value in outcome.value):
                raise Unsound(size)
            layouts += [frozenset(self._cells(value, size) or ()) for value in outcome.value]
        return layouts

    def _rare_failure(self, subject: Subject, size: Size) -> Verdict:
        """Find a seed that repeats a failure seen in a sample."""
        for seed in range(10_000):
            if not self._sound(trial := subject.trial((*size, Seed(seed)))):
                return self._refuse(subject, trial, None)
        return Verdict(self.name, "wrong", f"It sometimes fails when it is called many times with {size}.")

    def _refuse(self, subject: Subject, trial: Trial, diagnosis: Diagnosis | None) -> Verdict:
        verdict = report.failure(subject, trial, diagnosis)
        if trial.outcome.returned:
            rows, cols, mines = size = trial.args[:3]
            verdict.summary, verdict.details = self._fault(trial.actual, size), f"Yours: {brief(trial.raw)}"
            if not isinstance(trial.raw, list | set | tuple):
                verdict.details = f"Yours: {brief(trial.actual)}"
            cells = Counter(self._cells(trial.actual, size) or ())
            if cells and rows * cols <= report.MOST_SHOWN and all(0 <= n <= 30 for cell in cells for n in cell):
                board = set(all_cells((rows, cols)))
                frame = max(rows, *(r + 1 for r, _ in cells)), max(cols, *(c + 1 for _, c in cells))
                odd = {cell for cell in cells if cells[cell] > 1 or cell not in board}
                example = written(Board((rows, cols), place_shuffle(rows, cols, mines, Random(0))))
                verdict.tables = [
                    Table("One right answer", example),
                    Table("Yours", written(Board(frame, cells)), odd),
                ]
        return verdict

    def _unfair(self, subject: Subject, size: Size, tally: dict[Layout, int], found: Diagnosis | None) -> Verdict:
        rows, cols, mines = size
        fair, ranked = sum(tally.values()) / len(tally), sorted(tally, key=lambda layout: tally[layout])
        kind = "layout" if len(ranked[0]) == mines else "cell"
        summary = (
            f"Each result is valid, but they are not equally likely. Over many calls with {mines} on a {rows}×{cols} "
            f"board, each {kind} should have come up about {fair:,.0f} times. This is too uneven to be luck."
        )
        verdict = Verdict(self.name, "wrong", summary, *(found or (None, "")))
        for word, layout in ("Rarest", ranked[0]), ("Commonest", ranked[-1]):
            verdict.tables.append(Table(f"{word}: {tally[layout]:,} times", written(Board((rows, cols), layout))))
        call = subject.call_text((*size, Seed(0))).partition("; ")[2].replace("Random(0)", "Random(seed)")
        verdict.call = (
            "from collections import Counter; from random import Random\n"
            f"layouts = [{self._as_key(call)} for seed in range(10_000)]\n"
            "Counter(map(str, layouts)).most_common(20)"
        )
        if (
            self.starter
            and self._is_starter(subject)
            and all(subject.trial(args).actual == Subject(self.starter, "").trial(args).actual for args in requests())
        ):
            return replace(
                verdict,
                status="not attempted",
                summary=f"The bug is still there. {summary}",
                mistake=None,
                advice="",
            )
        return verdict

    def _as_key(self, call: str) -> str:
        """Code for a value that is equal for equal layouts."""
        return f"sorted(map(tuple, {call}))"

    def _diagnose(self, evidence: Evidence) -> Diagnosis | None:
        subject, trials = evidence.subject, evidence.trials
        if not any(trial.ran_away for trial in trials):
            tiny = sum(evidence.shown.args[:2]) <= 5
            if tiny and all(self._sound(trial) for trial in trials if trial.args[0] == trial.args[1]):
                return Diagnosis(
                    "swapped", "It works on every square board, and only there. Are `rows` and `cols` mixed up?"
                )
            if all(self._sound(subject.trial((*t.args[:3], Exclusive(t.args[3].number)))) for t in trials):
                return Diagnosis(
                    "inclusive_end", "A pick can land one past the end. Which of its two ends can `randint` return?"
                )
        try:
            if found := fairness.never_chosen(partial(self._sample, subject, Random(0))):
                return found
        except Unsound:
            pass
        results = [(t.args[:3], self._cells(t.actual, t.args[:3])) for t in trials if t.outcome.returned]
        return wrong_count(results) if len(results) == len(trials) else None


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


def wrong_count(results: list[tuple[Size, list[Cell] | None]]) -> Diagnosis | None:
    """A mistake that the number of mines gives away. Each result is a request, and the cells returned."""
    if any(cells is None for _, cells in results):
        return None
    totals = [(size, len(set(cells or ()))) for size, cells in results]
    if all(total in (mines, rows * cols - mines) for (rows, cols, mines), total in totals) and all(
        total == rows * cols - mines for (rows, cols, mines), total in totals if 2 * mines > rows * cols
    ):
        return Diagnosis("clear_cells", "On a crowded board it returns as many cells as should be left clear.")
    if len(set(totals)) == len(dict(totals)):  # The same request always gives the same number.
        return None
    surplus = [(mines, total - mines) for (_, _, mines), total in totals]
    single = {extra for mines, extra in surplus if mines == 1}
    if single == {0} and {extra for mines, extra in surplus if mines == 2} == {0, -1}:
        return Diagnosis("duplicates", "Mines go missing, but never the first. What if a pick lands on an earlier one?")
    if single >= {-1, 0} and all(extra == 0 for mines, extra in surplus if mines == 0):
        return Diagnosis(
            "coin_flip",
            "The number of mines varies from call to call, even when one is asked for. If each cell decides for "
            "itself, what makes the total come out exact?",
        )
    return None


class Field(Scatter):
    """An exercise that takes (rows, cols, mines, rng) and returns a numbered grid."""

    def _cells(self, value: Any, size: Size) -> list[Cell] | None:
        if not is_grid(value) or shape_of(value) != size[:2]:
            return None
        return sorted(holding(value, "m", "*", "9", -1, *range(MINE, 18)))

    def _fault(self, value: Any, size: Size) -> str:
        if (cells := self._cells(value, size)) is None:
            return f"The result should be a list of rows, {size[0]}×{size[1]} in all."
        if len(cells) != size[2]:
            return f"It placed {len(cells)} on a {size[0]}×{size[1]} board, when asked for {size[2]}."
        return "" if value == numbers(size[:2], cells, EIGHT, MINE) else "The numbers do not fit the mines."

    def _as_counting(self, trial: Trial) -> Trial | None:
        """The trial as if its own mines had been handed to it to number."""
        cells = self._cells(trial.actual, trial.args[:3])
        if cells is None or len(cells) != trial.args[2]:
            return None
        board = Board(trial.args[:2], cells)
        return Trial((written(board),), board.numbers(), trial.outcome)

    def _refuse(self, subject: Subject, trial: Trial, diagnosis: Diagnosis | None) -> Verdict:
        verdict = report.failure(subject, trial, diagnosis)
        if trial.outcome.returned:
            verdict.summary, verdict.details = self._fault(trial.actual, trial.args[:3]), ""
            if counting := self._as_counting(trial):
                report.compare(verdict, counting.expected, trial.actual, ("Expected for your mines", "Yours"))
            elif report.drawable(trial.actual):
                verdict.tables = [Table("Yours", trial.actual)]
            else:
                verdict.details = f"Yours: {brief(trial.actual)}"
        return verdict

    def _as_key(self, call: str) -> str:
        return call

    def _diagnose(self, evidence: Evidence) -> Diagnosis | None:
        trials = [counting for trial in evidence.trials if (counting := self._as_counting(trial))]
        if len(trials) < len(evidence.trials):
            return super()._diagnose(evidence)
        shown = next(trial for trial in trials if not trial.right)
        return counts.miscount(Evidence(evidence.subject, trials, shown), EIGHT, MINE)


class Thrifty(Scatter):
    """Placement that must also make few picks on a board that is nearly full or nearly empty."""

    def _accept(self, subject: Subject, tried: int) -> Verdict:
        for mines in 3, 397:
            rng = Metered(0)
            subject.run(20, 20, mines, rng)
            if rng.draws > 40:  # Three picks can take a few more draws, since `randrange` throws some away.
                summary = f"It is fair, but for {mines} mines on 20×20 it makes far more than three picks."
                advice = "Three picks are enough to describe that board. Three what?"
                call = subject.call_text((20, 20, mines, Seed(0)))
                return Verdict(self.name, "wrong", summary, "too_many_picks", advice, call=call)
        return super()._accept(subject, tried)


class Metered(Random):
    """A generator that counts its draws, whichever of its methods asks for them."""

    draws = 0

    def getrandbits(self, k: int, /) -> int:
        self.draws += 1
        return super().getrandbits(k)

    def random(self) -> float:
        self.draws += 1
        return super().random()
