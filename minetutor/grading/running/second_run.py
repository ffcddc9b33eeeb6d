"""Explaining a lost mark, which takes two processes.

What needs every case, or the model answer, is found in the worker, from results alone. What needs the student's code is
found once all of the marks are settled, in a new confined process. That is given one input and the result that was
expected for it, which the student is about to be shown anyway.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from minelib.guard import Outcome
from minelib.values import plain
from minetutor.checking.mistake import Local, Mistake
from minetutor.checking.trials import Args, Diagnosis, Evidence, Function, Subject, Trial
from minetutor.explaining.choosing import GENERAL, explain, first_of, partly
from minetutor.tracing.trace import Trace


class Withheld(list[Trial]):
    """In place of the other trials. A mistake that looks at them does not apply."""

    def __iter__(self) -> Iterator[Trial]:
        raise LookupError("only one trial is here")


@dataclass
class Lead:
    """All that the second run is told."""

    name: str
    parameters: tuple[str, ...]
    args: Args
    expected: Any
    wanted: Any
    complaint: str | None
    stopped: str
    declared: list[tuple[type[Mistake], str, str]]  # each of the task's own mistakes, with its advice if it fits
    known: dict[str, Diagnosis]
    symbols: set[Any]
    lines: set[tuple[str, int]]

    def diagnosis(self, evidence: Evidence) -> Diagnosis | None:
        evidence.known, evidence.symbols, evidence.lines = self.known, self.symbols, self.lines
        own = [kind(name, "", lambda _, said=advice: said) for kind, name, advice in self.declared]  # type: ignore[misc]
        return explain(evidence, own, ())


def lead_from(evidence: Evidence, own: Sequence[Mistake], twins: Sequence[Function]) -> Lead:
    evidence.trace, shown, subject = Trace(), evidence.shown, evidence.subject
    whole = first_of([mistake for mistake in own if not isinstance(mistake, Local)], evidence)
    local = None if whole else first_of([*(m for m in own if isinstance(m, Local)), *map(partly, twins)], evidence)
    general = {mistake.name: mistake for mistake in GENERAL if mistake.name not in {m.name for m in own}}
    known = {name: found for name, mistake in general.items() if (found := first_of([mistake], evidence))}
    declared = [(Mistake, m.name, "") for m in own if m.name not in general]
    declared += [(kind, *found) for kind, found in [(Mistake, whole), (Local, local)] if found]
    lines = set() if whole or shown.outcome.error else evidence.lines
    told = shown.args, shown.expected, shown.wanted, shown.complaint, shown.outcome.stopped
    return Lead(subject.name, subject.parameters, *told, declared, known, evidence.symbols, lines)


def follow(subject: Subject, lead: Lead) -> Any:
    """This runs in the student's process. It returns what the function gave this time, and the diagnosis."""
    subject = replace(subject, name=lead.name, parameters=lead.parameters)
    stopped = Trial(lead.args, lead.expected, Outcome(stopped=lead.stopped))  # There is no need to wait for that again.
    shown = stopped if lead.stopped else subject.trial(lead.args, lead.expected)
    shown.wanted, shown.complaint = lead.wanted, lead.complaint
    return plain(shown.actual), tuple(lead.diagnosis(Evidence(subject, Withheld(), shown)) or ("", ""))
