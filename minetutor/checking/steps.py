"""The exercises on the way to writing an algorithm, and the one after it: fill its gaps, order its lines, break it."""

import ast
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

from minetutor.checking import failures
from minetutor.checking.answer_code import keep
from minetutor.checking.exercise import Exercise, is_unwritten, not_attempted
from minetutor.checking.trials import Args, Function, Subject, fresh
from minetutor.checking.verdict import Verdict
from mineview.values import plain
from mineview.wording import brief


class Scaffold(Exercise):
    """An exercise whose code is handed out with gaps, or with its lines out of order."""

    def verdict_on_results(self, subject: Subject) -> Verdict:
        nodes = ast.walk(ast.parse(keep(subject.function, self.name).code))
        if gaps := sum(isinstance(node, ast.Constant) and node.value is ... for node in nodes):
            left = "There is still one gap" if gaps == 1 else f"There are still {gaps} gaps"
            return not_attempted(self, f"{left}. Replace each `...`, and run the cell again.")
        if self.starter and self.is_starter(subject):
            return not_attempted(self, "Put the lines in order, and run the cell again.")
        return super().verdict_on_results(subject)


@dataclass(eq=False, repr=False)
class Counterexample(Exercise):
    """The answer takes no arguments, and returns an input on which `suspect` differs from `truth`."""

    _: KW_ONLY
    suspect: Function
    truth: Function
    arguments: Function  # turns the answer's result into those of the two functions, or raises a ValueError

    def all_cases(self) -> list[Args]:
        return [()]

    def verdict_on_results(self, subject: Subject) -> Verdict:
        trial = subject.trial(())
        if is_unwritten(subject, [trial]) or (self.starter and trial.actual == plain(self.starter())):
            return not_attempted(self, "The suspect gets this one right. Change it, and run the cell again.")
        if not trial.outcome.returned:
            return failures.failure(subject, trial, None)
        try:
            args = self.arguments(trial.actual)
        except (ValueError, TypeError) as error:
            verdict = failures.failure(subject, replace(trial, complaint=str(error)), None)
            return replace(verdict, mistake="not_an_input")
        suspect = Subject(self.suspect, self.suspect.__name__)
        wanted: Any = self.truth(*map(fresh, args))
        attempt = replace(suspect.trial(args, plain(wanted)), wanted=wanted)
        shown = failures.failure(suspect, attempt, None)
        tables = [replace(table, title=table.title.replace("Yours", "The suspect's")) for table in shown.tables]
        if attempt.passed:
            summary = "That is a fair input, but the suspect gets it right. Read its code again: what does it assume?"
            return replace(
                shown,
                name=self.name,
                summary=summary,
                tables=tables[:1],
                details=f"Given: {brief(args)[1:-1].rstrip(',')}",
                mistake="suspect_is_right",
            )
        details = shown.details.replace("Yours:   ", "Suspect: ")
        return Verdict(self.name, "right", "You have broken it.", tables=tables, details=details)
