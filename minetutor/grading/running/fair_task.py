"""A task of the coursework whose answer is a random placement of mines."""

from collections import Counter
from random import Random
from typing import Any

from minetutor.checking import fairness
from minetutor.checking.comparing import cells_in
from minetutor.checking.failures import given_line
from minetutor.checking.trials import Args, Evidence, Function, Seed, Subject, fresh
from minetutor.checking.verdict import Verdict
from minetutor.explaining.typos import argument_unused
from minetutor.grading.running import student_side
from minetutor.grading.running.drawing import draw_layouts
from minetutor.grading.running.remote import RemoteSubject
from minetutor.grading.running.task import Task, cached

SAMPLES = 1500  # calls of a placement, each with its own seed
FEWEST_SIGHTINGS = 10  # of each layout, among the model answer's samples
REPEATED_CASES = 19  # how many seeds are tried twice, to see that a seed decides the layout


def as_layout(cells: Any) -> fairness.Layout:
    """A placement's result, in a form that can be tallied."""
    return frozenset(map(tuple, cells))


class FairTask(Task):
    """Checks that a placement makes the model answer's layouts, and each of them equally often."""

    def __init__(self, name: str, model: Function, arguments: Args) -> None:
        def tally_model(given: Args) -> Counter[fairness.Layout]:
            rng = Random(0)
            return Counter(as_layout(model(*map(fresh, given), rng)) for _ in range(SAMPLES))

        model_tally = cached(tally_model, model, arguments)
        if min(model_tally.values()) < FEWEST_SIGHTINGS:
            raise ValueError(
                f"{name} has too many layouts to tally for {arguments}. Give it a smaller board."
            )
        self.arguments = arguments  # all but the generator
        # For each layout that is allowed, how often the answer has made it.
        self.tally: dict[fairness.Layout, int] = dict.fromkeys(model_tally, 0)
        cases = [(*arguments, Seed(seed)) for seed in range(SAMPLES)]
        super().__init__(name, model, cases=cases, judge=self._judge_and_count)

    def _allows(self, cells: Any) -> bool:
        """Whether these cells are one of the model answer's layouts, with none repeated."""
        layout = as_layout(cells)
        return layout in self.tally and len(cells) == len(layout)

    def _judge_and_count(self, cells: Any, *_: Any) -> str | None:
        """Add a result to the tally, or return the complaint about it."""
        if not self._allows(cells):
            return "This is not a layout that the task allows."
        self.tally[as_layout(cells)] += 1
        return None

    def verdict_on_results(self, subject: Subject) -> Verdict:
        """The verdict, from one tally that the student's process makes, where that is enough.

        Trials one by one are needed only to explain a call that goes wrong.
        """
        if not isinstance(subject, RemoteSubject):
            return super().verdict_on_results(subject)
        reported = subject.inspected(student_side.tally_layouts, self.arguments, SAMPLES)
        if not reported or reported.total() != SAMPLES or not all(map(self._allows, reported)):
            return super().verdict_on_results(subject)
        for cells, times in reported.items():
            self.tally[frozenset(cells)] += times
        return self.passing_verdict(subject, SAMPLES)

    def passing_verdict(self, subject: Subject, tried: int) -> Verdict:
        """The verdict on an answer whose layouts were all allowed. It can still be wrong."""
        first_case, *other_cases = self.all_cases()
        if not is_repeatable(subject, other_cases[:REPEATED_CASES]):
            verdict = self._unrepeatable_verdict()
        elif fairness.evenness(self.tally) < fairness.ALARM:
            verdict = self._unfair_verdict(subject, tried, first_case)
        else:
            return Verdict(self.name, "right", f"Its layouts were even in {tried:,} calls.")
        verdict.details = given_line(subject, first_case[:-1])
        verdict.call = subject.call_text(first_case)
        return verdict

    def _unrepeatable_verdict(self) -> Verdict:
        summary = "The same `rng` gave two different layouts."
        advice = (
            "Some randomness is not coming from `rng`, so a seed cannot repeat a board. "
            "Use only its methods."
        )
        return Verdict(self.name, "wrong", summary, mistake="rng_ignored", advice=advice)

    def _unfair_verdict(self, subject: Subject, tried: int, case: Args) -> Verdict:
        """A verdict that shows the rarest layout and the commonest."""
        layout_count = len(self.tally)
        summary = (
            f"It is not fair: in {tried:,} calls, each of the {layout_count} layouts "
            f"should come up about {tried // layout_count} times."
        )
        advice = "In how many ways can your picks lead to each of these two layouts?"
        verdict = Verdict(self.name, "wrong", summary, mistake="unfair", advice=advice)

        ranked = sorted(self.tally, key=lambda layout: (self.tally[layout], sorted(layout)))
        rarest = ranked[0]
        commonest = ranked[-1]
        extremes = {
            f"Rarest: {self.tally[rarest]:,} times": set(rarest),
            f"Commonest: {self.tally[commonest]:,} times": set(commonest),
        }
        verdict.tables = draw_layouts(self.solution, case, extremes)

        evidence = Evidence(subject, [], subject.trial(case), model=self.solution)
        diagnosis = argument_unused.diagnose(evidence)
        if diagnosis:
            verdict.mistake, verdict.advice = diagnosis
        return verdict


def is_repeatable(subject: Subject, cases: list[Args]) -> bool:
    """Whether a placement gives the same layout twice, for each of these cases."""
    each_twice = []
    for args in cases:
        each_twice += [args, args]
    subject.prefetch(each_twice)
    for args in cases:
        first = cells_in(subject.trial(args).actual)
        second = cells_in(subject.trial(args).actual)
        if first != second:
            return False
    return True
