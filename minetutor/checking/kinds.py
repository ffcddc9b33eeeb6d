"""Two kinds of exercise that go with writing an algorithm.

Before it, a `Scaffold` has gaps to fill or lines to put in order. After it, a `Counterexample` has
a faulty version to break.
"""

import ast
from dataclasses import KW_ONLY, dataclass, replace

from minetutor.checking import failures
from minetutor.checking.answer_code import keep
from minetutor.checking.exercise import Exercise, is_unwritten, not_attempted
from minetutor.checking.trials import Args, Function, Subject, Trial, fresh
from minetutor.checking.verdict import Verdict
from mineview.values import plain
from mineview.wording import brief


class Scaffold(Exercise):
    """An exercise whose code is handed out with gaps, or with its lines out of order."""

    def verdict_on_results(self, subject: Subject) -> Verdict:
        """The usual verdict, once the gaps are filled and the lines have been moved."""
        gaps = count_gaps(keep(subject.function, self.name).code)
        if gaps:
            left = "There is still one gap" if gaps == 1 else f"There are still {gaps} gaps"
            return not_attempted(self, f"{left}. Replace each `...`, and run the cell again.")
        if self.starter and self.is_starter(subject):
            return not_attempted(self, "Put the lines in order, and run the cell again.")
        return super().verdict_on_results(subject)


def count_gaps(code: str) -> int:
    """How many times `...` stands in some code."""
    nodes = ast.walk(ast.parse(code))
    return sum(isinstance(node, ast.Constant) and node.value is ... for node in nodes)


@dataclass(eq=False, repr=False)
class Counterexample(Exercise):
    """The answer takes no arguments, and returns an input on which `suspect` and `truth` differ."""

    _: KW_ONLY
    suspect: Function
    truth: Function
    arguments: Function  # turns the answer's result into their arguments, or raises a ValueError

    def all_cases(self) -> list[Args]:
        """The one case, which has no arguments."""
        return [()]

    def verdict_on_results(self, subject: Subject) -> Verdict:
        """Call the answer once, and try the suspect on the input that it returns."""
        trial = subject.trial(())
        if is_unwritten(subject, [trial]) or self._is_starters_input(trial):
            summary = "The suspect gets this one right. Change it, and run the cell again."
            return not_attempted(self, summary)
        if not trial.outcome.returned:
            return failures.failure(subject, trial, None)
        try:
            args = self.arguments(trial.actual)
        except (ValueError, TypeError) as error:
            trial.complaint = str(error)
            verdict = failures.failure(subject, trial, None)
            return replace(verdict, mistake="not_an_input")
        return self._try_suspect(args)

    def _is_starters_input(self, trial: Trial) -> bool:
        """Whether the answer still returns the input that was handed out."""
        return bool(self.starter and trial.actual == plain(self.starter()))

    def _try_suspect(self, args: Args) -> Verdict:
        """The verdict on a valid input, which is right if the suspect fails on it."""
        suspect = Subject(self.suspect, self.suspect.__name__)
        wanted = self.truth(*map(fresh, args))
        trial = suspect.trial(args, plain(wanted))
        trial.wanted = wanted
        verdict = failures.failure(suspect, trial, None)
        for table in verdict.tables:
            table.title = table.title.replace("Yours", "The suspect's")

        if not trial.passed:
            details = verdict.details.replace("Yours:   ", "Suspect: ")
            summary = "You have broken it."
            return Verdict(self.name, "right", summary, tables=verdict.tables, details=details)

        summary = (
            "That is a fair input, but the suspect gets it right. "
            "Read its code again: what does it assume?"
        )
        without_parentheses = brief(args)[1:-1].rstrip(",")
        return replace(
            verdict,
            name=self.name,
            summary=summary,
            tables=verdict.tables[:1],
            details=f"Given: {without_parentheses}",
            mistake="suspect_is_right",
        )
