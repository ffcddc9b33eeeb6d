"""Explaining a lost mark, which takes two processes.

What needs every case, or the model answer, is found in the worker, from results alone. What needs
the student's code is found once all of the marks are settled, in a new confined process. That is
given one input and the result that was expected for it, which the student is about to be shown
anyway.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from minetutor.checking.mistake import Mistake
from minetutor.checking.trials import Args, Diagnosis, Evidence, Subject, Trial
from minetutor.explaining.choosing import GENERAL, explain, first_of
from minetutor.tracing.trace import Trace
from mineview.guard import Outcome
from mineview.values import plain


class WithheldTrials(list[Trial]):
    """Takes the place of the other trials. A mistake that looks at them does not apply."""

    def __iter__(self) -> Iterator[Trial]:
        raise LookupError("only one trial is here")


@dataclass
class FailingCase:
    """All that the second run is told."""

    # As in the Subject.
    name: str
    parameters: tuple[str, ...]

    # As in the Trial that the student will be shown.
    args: Args
    expected: Any
    wanted: Any
    complaint: str | None
    stopped: str

    # What the worker found from all of the trials.
    own_mistakes: list[Diagnosis]  # the task's own. The advice is empty unless the mistake fits.
    general_mistakes: dict[str, Diagnosis]  # the others that fit, by name
    symbols: set[Any]
    lines: set[tuple[str, int]]

    def diagnosis(self, evidence: Evidence) -> Diagnosis | None:
        """Add the worker's findings to this evidence, and explain it."""
        evidence.known = self.general_mistakes
        evidence.symbols = self.symbols
        evidence.lines = self.lines
        return explain(evidence, [decided_mistake(found) for found in self.own_mistakes])


def decided_mistake(found: Diagnosis) -> Mistake:
    """A mistake that gives this advice whatever the evidence. With no advice, it never fits."""
    return Mistake(found.name, "", lambda _evidence: found.advice)


def failing_case(evidence: Evidence, own: Sequence[Mistake]) -> FailingCase:
    """What the worker can find out about a failure, given the task's own mistakes."""
    evidence.trace = Trace()  # The code is in another process, so it cannot be traced here.
    shown = evidence.shown
    own_that_fits = first_of(own, evidence)

    own_names = {mistake.name for mistake in own}
    general = {mistake.name: mistake for mistake in GENERAL if mistake.name not in own_names}
    general_mistakes = {}
    for name, mistake in general.items():
        diagnosis = first_of([mistake], evidence)
        if diagnosis:
            general_mistakes[name] = diagnosis

    # Those that do not fit are listed too, since each replaces any general mistake of its name.
    own_mistakes = [Diagnosis(mistake.name, "") for mistake in own]
    if own_that_fits:
        own_mistakes.append(own_that_fits)

    lines = set() if own_that_fits or shown.outcome.error else evidence.lines
    return FailingCase(
        name=evidence.subject.name,
        parameters=evidence.subject.parameters,
        args=shown.args,
        expected=shown.expected,
        wanted=shown.wanted,
        complaint=shown.complaint,
        stopped=shown.outcome.stopped,
        own_mistakes=own_mistakes,
        general_mistakes=general_mistakes,
        symbols=evidence.symbols,
        lines=lines,
    )


def rerun_and_diagnose(subject: Subject, case: FailingCase) -> tuple[Any, tuple[str, str]]:
    """What the function gives this time, and the name and advice of the diagnosis.

    This runs in the student's process.
    """
    subject = replace(subject, name=case.name, parameters=case.parameters)
    if case.stopped:  # There is no need to wait for that again.
        shown = Trial(case.args, case.expected, Outcome(stopped=case.stopped))
    else:
        shown = subject.trial(case.args, case.expected)
    shown.wanted = case.wanted
    shown.complaint = case.complaint

    actual = plain(shown.actual)
    diagnosis = case.diagnosis(Evidence(subject, WithheldTrials(), shown))
    if not diagnosis:
        return actual, ("", "")
    return actual, (diagnosis.name, diagnosis.advice)
