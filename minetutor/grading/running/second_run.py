"""Explaining a lost mark, which takes two processes.

What needs every case, or the model answer, is found in the worker, from results alone. What needs the student's code is
found once all of the marks are settled, in a new confined process. That is given one input and the result that was
expected for it, which the student is about to be shown anyway.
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


class Withheld(list[Trial]):
    """In place of the other trials. A mistake that looks at them does not apply."""

    def __iter__(self) -> Iterator[Trial]:
        raise LookupError("only one trial is here")


@dataclass
class FailingCase:
    """All that the second run is told."""

    name: str
    parameters: tuple[str, ...]
    args: Args
    expected: Any
    wanted: Any
    complaint: str | None
    stopped: str
    declared: list[tuple[str, str]]  # each of the task's own mistakes, with its advice if it fits
    known: dict[str, Diagnosis]
    symbols: set[Any]
    lines: set[tuple[str, int]]

    def diagnosis(self, evidence: Evidence) -> Diagnosis | None:
        evidence.known, evidence.symbols, evidence.lines = self.known, self.symbols, self.lines
        own = [Mistake(name, "", lambda _, said=advice: said) for name, advice in self.declared]  # type: ignore[misc]
        return explain(evidence, own)


def lead_from(evidence: Evidence, own: Sequence[Mistake]) -> FailingCase:
    evidence.trace, shown, subject = Trace(), evidence.shown, evidence.subject
    whole = first_of(own, evidence)
    general = {mistake.name: mistake for mistake in GENERAL if mistake.name not in {m.name for m in own}}
    known = {name: found for name, mistake in general.items() if (found := first_of([mistake], evidence))}
    declared = [(m.name, "") for m in own if m.name not in general] + ([whole] if whole else [])
    lines = set() if whole or shown.outcome.error else evidence.lines
    told = shown.args, shown.expected, shown.wanted, shown.complaint, shown.outcome.stopped
    return FailingCase(subject.name, subject.parameters, *told, declared, known, evidence.symbols, lines)


def follow(subject: Subject, lead: FailingCase) -> Any:
    """This runs in the student's process. It returns what the function gave this time, and the diagnosis."""
    subject = replace(subject, name=lead.name, parameters=lead.parameters)
    stopped = Trial(lead.args, lead.expected, Outcome(stopped=lead.stopped))  # There is no need to wait for that again.
    shown = stopped if lead.stopped else subject.trial(lead.args, lead.expected)
    shown.wanted, shown.complaint = lead.wanted, lead.complaint
    return plain(shown.actual), tuple(lead.diagnosis(Evidence(subject, Withheld(), shown)) or ("", ""))
