"""An exercise: a model answer, cases to try, hints, and mistakes to recognize."""

import dis
import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, replace
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any

from minelib import require
from minetutor.checking import cases as standard
from minetutor.checking import failures, judging
from minetutor.checking.comparing import in_style_of, same
from minetutor.checking.declaring import declare
from minetutor.checking.misses import Rules
from minetutor.checking.mistake import Mistake, Shortcut, as_mistake
from minetutor.checking.trials import Args, Diagnosis, Evidence, Function, Subject, Trial, fresh
from minetutor.checking.verdict import FOR_HELP, Verdict
from mineview.values import plain
from mineview.wording import brief

SHRINKABLE = (standard.layouts, standard.grids, standard.clicks)
MOST_CASES = 1_000_000
FRESH = 20  # cases that no mistake was written to fit
MOST_RUNAWAYS = 2  # Each call that must be stopped is slow, so the evidence ends after this many.


@dataclass(eq=False, repr=False)
class Exercise:
    """Declares an exercise. `check`, `hint` and `solution` take it in place of a name.

    solution: the model answer. A student's function must return the same; if that is a set, in any order.
    cases: tuples of arguments, smallest first, or a function that gives them. By default, boards of 'm' and '_'.
        If that function takes a `seed`, an explanation must also hold on some of the cases for another seed.
    hints: up to three, from a nudge to nearly the answer.
    reasoning: shown with the model answer.
    mistakes: wrong answers. An answer that behaves like one on every case is given its docstring as advice.
    rules: `rules(miss, *arguments)` returns a short name and a clause that say what the task asks for at `miss.place`.
    examples: pairs (arguments, result), which are tried before any cases. They can stand in for a secret solution.
    judge: where many results are right, `judge(result, *arguments)` returns True, False, or a complaint or None.
    starter: in a bug hunt, the code as handed out. Until it is changed, the exercise is not attempted.

    >>> from minetutor import check
    >>> top_row = Exercise("top_row", lambda B: B[0].count("m"))
    >>> print(check(top_row, lambda B: B[-1].count("m")).details)
    Expected: 1
    Yours:    0
    """

    name: str
    solution: Function | None = None
    _: KW_ONLY
    cases: Iterable[Any] | Callable[..., Iterable[Args]] = standard.layouts
    hints: Sequence[str] = ()
    reasoning: str = ""
    mistakes: Sequence[Function | Mistake] = ()
    rules: Rules | None = None
    examples: Sequence[tuple[Any, Any]] = ()
    judge: Callable[..., bool | str | None] | None = None
    starter: Function | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not (callable(self.solution) or self.examples or self.judge):
            raise TypeError("An exercise needs a name, and then a model answer, examples or a judge.")
        self._examples = [
            (as_args(case), result) for case, result in require.few(self.examples, "examples", MOST_CASES)
        ]
        if self._examples and (self.cases is standard.layouts or not (self.solution or self.judge)):
            self.cases = []
        if isinstance(self.hints, str) or len(self.hints) > 3:
            raise ValueError(f"The hints of {self.name} must be a list of up to three strings.")
        if not callable(self.cases):
            self.cases = list(map(as_args, require.few(self.cases, "cases", MOST_CASES)))
            if not self.cases and not self._examples:
                raise ValueError(f"{self.name} has no cases, so every answer would pass.")
        self.shortcuts = [mistake for mistake in self.mistakes if isinstance(mistake, Shortcut)]
        self.known_mistakes = [as_mistake(mistake) for mistake in self.mistakes if not isinstance(mistake, Shortcut)]
        self.file: Path | None = declare("exercise", self)

    def __repr__(self) -> str:
        return f"<Exercise {self.name}>"

    def parameter_names(self, answer: Function) -> tuple[str, ...]:
        with suppress(TypeError, ValueError):
            return tuple(inspect.signature(self.solution or answer).parameters)
        return ()

    def all_cases(self) -> Iterable[Args]:
        cases = require.few(self.cases(), "cases", MOST_CASES) if callable(self.cases) else self.cases
        return chain((args for args, _ in self._examples), cases)

    def _fresh_cases(self, trials: list[Trial]) -> list[Args]:
        if not callable(self.cases) or "seed" not in inspect.signature(self.cases).parameters:
            return []
        tried = {repr(trial.args) for trial in trials}
        others = [args for args in self.cases(seed=1) if repr(args) not in tried]
        return Random(0).sample(others, min(FRESH, len(others)))

    def _wanted(self, *args: Any) -> Any:
        """The model answer's result, which must agree with any example, or else the example's. None if neither."""
        stated = [result for case, result in self._examples if same(plain(case), plain(args))]
        if self.solution is None:
            return stated[0] if stated else None
        try:
            result = self.solution(*map(fresh, args))
            result = result if isinstance(result, tuple | list | dict) else plain(result)
        except Exception as error:
            reason = f"{type(error).__name__}: {error}"
            raise ValueError(f"The model answer of {self.name} fails on the case {brief(args)}. {reason}") from error
        if stated and not self.judge and not same(plain(result), in_style_of(plain(result), plain(stated[0]))):
            raise ValueError(
                f"For the case {brief(args)}, the model answer of {self.name} gives {brief(result)}, "
                f"but its example says {brief(stated[0])}."
            )
        return result

    def expected_result(self, args: Args) -> tuple[Any, Any]:
        """The wanted result, as it was given and as a plain value."""
        return (wanted := self._wanted(*args)), plain(wanted)

    def run_case(self, subject: Subject, args: Args) -> Trial:
        if self.judge is None:
            wanted, expected = self.expected_result(args)
            trial = subject.trial(args, expected)
            trial.wanted = wanted
            return trial

        def known() -> tuple[Any, Args] | None:
            wanted = self._wanted(*args)
            return None if wanted is None else (wanted, tuple(map(fresh, args)))

        trial = subject.trial(args)
        if trial.outcome.returned:
            trial.complaint = judging.complaint(self.name, self.judge, trial.actual, tuple(trial.given), known)
        return trial

    def run_all_cases(self, subject: Subject) -> Iterator[Trial]:
        runaways, cases = 0, list(self.all_cases())
        subject.expect(cases)
        for args in cases:
            yield (trial := self.run_case(subject, args))
            runaways += trial.ran_away
            if runaways == MOST_RUNAWAYS:
                return

    def verdict_on_results(self, subject: Subject) -> Verdict:
        trials = list(self.run_all_cases(subject))
        if not trials:
            raise ValueError(f"{self.name} has no cases, so every answer would pass.")
        if all(trial.passed for trial in trials):
            return self.passing_verdict(subject, len(trials))
        if is_unwritten(subject, trials):
            return not_attempted(self)
        failed = [trial for trial in trials if not trial.passed]
        shown = self._shrink(subject, min(failed, key=lambda trial: trial.right))  # A wrong result comes first.
        if not any(trial.ran_away for trial in trials):
            trials += [self.run_case(subject, args) for args in self._fresh_cases(trials)]
        evidence = Evidence(subject, trials, shown, model=self.solution)
        if self.starter and self.is_starter(subject) and evidence.behaves_like(self.starter):
            fault = "It returns the right answer, but it changes its input. " if shown.right else ""
            summary = f"This is the code as it was handed out. {fault}Here is the smallest input that shows its bug."
            return replace(failures.failure(subject, shown, None), status="not attempted", summary=summary)
        return self.failing_verdict(evidence)

    def failing_verdict(self, evidence: Evidence) -> Verdict:
        return failures.failure(evidence.subject, evidence.shown, self.diagnose(evidence))

    def is_starter(self, subject: Subject) -> bool:
        """Whether this is the bug hunt's own code. An attempt that keeps the bug gets a diagnosis like any other."""
        theirs, ours = (getattr(f, "__code__", None) for f in (subject.function, self.starter))
        return bool(theirs and ours and theirs.co_code == ours.co_code)

    def passing_verdict(self, subject: Subject, tried: int) -> Verdict:
        """The verdict on an answer that passed every case."""
        return Verdict(self.name, "right", f"It passed all {tried:,} cases.")

    def _shrink(self, subject: Subject, trial: Trial) -> Trial:
        """Take away rows, columns and mines for as long as the call still fails."""
        if self.cases in SHRINKABLE and not trial.ran_away:
            for args in standard.smaller(trial.args):
                if not (smaller := self.run_case(subject, args)).passed and smaller.right == trial.right:
                    return self._shrink(subject, smaller)
        return trial

    def diagnose(self, evidence: Evidence) -> Diagnosis | None:
        return evidence.subject.explain(evidence, self.known_mistakes, self.rules)

    def verdict_on(self, subject: Subject) -> Verdict:
        """The verdict, which for a right answer also says if it takes a shortcut."""
        verdict = self.verdict_on_results(subject)
        for shortcut in self.shortcuts if verdict.passed else ():
            if found := shortcut.diagnose(subject):
                summary = "Its results are right, but it is not what the task asks for."
                return Verdict(self.name, "right", summary, *found)
        return verdict


def not_attempted(exercise: Exercise, summary: str = "Write your answer and run the cell again.") -> Verdict:
    if exercise.file and exercise.hints:
        summary += f'{FOR_HELP} `hint("{exercise.name}")`'
    return Verdict(exercise.name, "not attempted", summary)


def as_args(case: Any) -> Args:
    return case if isinstance(case, tuple) else (case,)


def is_unwritten(subject: Subject, trials: list[Trial]) -> bool:
    """Whether no call did more than a stub would. One line that works something out is an attempt."""
    if all(isinstance(trial.outcome.error, NotImplementedError) for trial in trials):
        return True
    return all(map(looks_blank, trials)) and not subject.inspected(reads_a_variable)


def reads_a_variable(subject: Subject) -> bool:
    code = getattr(subject.function, "__code__", None)
    return bool(code and any(step.opname.startswith("LOAD_FAST") for step in dis.get_instructions(code)))


def looks_blank(trial: Trial) -> bool:
    outcome, nothing = trial.outcome, trial.raw is None or trial.raw is ...
    return outcome.returned and nothing and outcome.lines <= 1 and not outcome.printed and not trial.changed
