"""An exercise: a model answer, cases to try, hints, and mistakes to recognize."""

import dis
import inspect
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from minelib import require
from minetutor.checking import cases as standard_cases
from minetutor.checking import failures, judging
from minetutor.checking.comparing import in_style_of, same
from minetutor.checking.declaring import declare
from minetutor.checking.misses import Rules
from minetutor.checking.mistake import FailingShortcut, Mistake, Shortcut, as_mistake
from minetutor.checking.outside.verdicts import with_outside_cause
from minetutor.checking.trials import Args, Diagnosis, Evidence, Function, Subject, Trial, fresh
from minetutor.checking.verdict import FOR_HELP, Status, Verdict
from mineview.stopwatch import processor_time
from mineview.values import plain
from mineview.wording import brief

SHRINKABLE = (standard_cases.layouts, standard_cases.grids, standard_cases.clicks)
MOST_CASES = 1_000_000
MOST_HINTS = 3
FRESH_CASES = 20  # that no mistake was written to fit
MOST_TOO_DEEP = 2  # calls that recurse too deeply, after which the evidence ends


class Example(NamedTuple):
    """A case, and the result that the instructor states for it."""

    args: Args
    result: Any


@dataclass(eq=False, repr=False)
class Exercise:
    """Declares an exercise. `check`, `hint` and `solution` take it in place of a name.

    solution: the model answer. A student's function must return the same; if that is a set, in any
        order.
    cases: tuples of arguments, smallest first, or a function that gives them. By default, boards of
        'm' and '_'. If that function takes a `seed`, an explanation must also hold on some of the
        cases for another seed.
    hints: up to three, from a nudge to nearly the answer.
    reasoning: shown with the model answer.
    mistakes: wrong answers. An answer that behaves like one on every case is given its docstring as
        advice.
    rules: `rules(miss, *arguments)` returns a short name and a clause that say what the task asks
        for at `miss.place`.
    examples: pairs (arguments, result), which are tried before any cases. They can stand in for a
        secret solution.
    judge: where many results are right, `judge(result, *arguments)` returns True, False, or a
        complaint or None.
    starter: in a bug hunt, the code as handed out. Until it is changed, the exercise is not
        attempted.

    >>> from minetutor import check
    >>> top_row = Exercise("top_row", lambda B: B[0].count("m"))
    >>> print(check(top_row, lambda B: B[-1].count("m")).details)
    Expected: 1
    Yours:    0
    """

    name: str
    solution: Function | None = None
    _: KW_ONLY
    cases: Iterable[Any] | Callable[..., Iterable[Args]] = standard_cases.layouts
    hints: Sequence[str] = ()
    reasoning: str = ""
    mistakes: Sequence[Function | Mistake] = ()
    rules: Rules | None = None
    examples: Sequence[tuple[Any, Any]] = ()
    judge: Callable[..., bool | str | None] | None = None
    starter: Function | None = None

    def __post_init__(self) -> None:
        can_be_checked = callable(self.solution) or self.examples or self.judge
        if not isinstance(self.name, str) or not can_be_checked:
            raise TypeError(
                "An exercise needs a name, and then a model answer, examples or a judge."
            )

        examples = require.few(self.examples, "examples", MOST_CASES)
        self._examples = [Example(as_args(case), result) for case, result in examples]
        if self._examples:
            has_own_cases = self.cases is not standard_cases.layouts
            if not has_own_cases or not (self.solution or self.judge):
                self.cases = []

        if isinstance(self.hints, str) or len(self.hints) > MOST_HINTS:
            raise ValueError(f"The hints of {self.name} must be a list of up to three strings.")

        if not callable(self.cases):
            cases = require.few(self.cases, "cases", MOST_CASES)
            self.cases = [as_args(case) for case in cases]
            if not self.cases and not self._examples:
                raise no_cases_error(self)

        self.shortcuts: list[Shortcut] = []
        self.known_mistakes: list[Mistake] = []
        for mistake in self.mistakes:
            if isinstance(mistake, Shortcut):
                self.shortcuts.append(mistake)
            else:
                self.known_mistakes.append(as_mistake(mistake))

        self.file: Path | None = declare("exercise", self)

    def __repr__(self) -> str:
        return f"<Exercise {self.name}>"

    # The verdict

    def verdict_on(self, subject: Subject) -> Verdict:
        """The verdict on an answer. For a right answer, it also names any shortcut taken."""
        verdict = self.verdict_on_results(subject)
        if not verdict.passed:
            return with_outside_cause(self, subject, verdict)
        for shortcut in self.shortcuts:
            diagnosis = shortcut.diagnose(subject)
            if diagnosis:
                summary = "Its results are right, but it is not what the task asks for."
                status: Status = "wrong" if isinstance(shortcut, FailingShortcut) else "right"
                return Verdict(self.name, status, summary, diagnosis.name, diagnosis.advice)
        return verdict

    def verdict_on_results(self, subject: Subject) -> Verdict:
        """Try an answer on every case, and give the verdict on what it returned."""
        trials = list(self.run_all_cases(subject))
        if not trials:
            raise no_cases_error(self)
        if all(trial.passed for trial in trials):
            return self.passing_verdict(subject, len(trials))
        if is_unwritten(subject, trials):
            return not_attempted(self)

        shown = self._shrink(subject, failure_to_show(trials))
        if not any(trial.ran_away for trial in trials):
            trials += [self.run_case(subject, args) for args in self._fresh_cases(trials)]
        evidence = Evidence(subject, trials, shown, model=self.solution)
        if self.starter and self.is_starter(subject) and evidence.behaves_like(self.starter):
            return starter_verdict(subject, shown)
        return self.failing_verdict(evidence)

    def passing_verdict(self, subject: Subject, tried: int) -> Verdict:
        """The verdict on an answer that passed every case. `tried` is how many there were."""
        return Verdict(self.name, "right", f"It passed all {tried:,} cases.")

    def failing_verdict(self, evidence: Evidence) -> Verdict:
        """The verdict on an attempt that failed: the trial to show, and any diagnosis."""
        return failures.failure(evidence.subject, evidence.shown, self.diagnose(evidence))

    def diagnose(self, evidence: Evidence) -> Diagnosis | None:
        """The mistake that explains a failure, if one can be named."""
        return evidence.subject.explain(evidence, self.known_mistakes, self.rules)

    def is_starter(self, subject: Subject) -> bool:
        """Whether an answer is the very code that was handed out.

        An attempt that keeps the bug is not, and gets a diagnosis like any other.
        """
        answer_code = getattr(inspect.unwrap(subject.function), "__code__", None)
        starter_code = getattr(self.starter, "__code__", None)
        if not answer_code or not starter_code:
            return False
        return bool(answer_code.co_code == starter_code.co_code)

    def parameter_names(self, answer: Function) -> tuple[str, ...]:
        """The parameters of the model answer or, if there is none, of the student's."""
        try:
            return tuple(inspect.signature(self.solution or answer).parameters)
        except (TypeError, ValueError):
            return ()

    # The trials

    def all_cases(self) -> Iterable[Args]:
        """The arguments of each example, and then of each case."""
        cases = self.cases
        if callable(cases):
            cases = require.few(cases(), "cases", MOST_CASES)
        return chain([example.args for example in self._examples], cases)

    def run_all_cases(self, subject: Subject) -> Iterator[Trial]:
        """The trial of each case in turn. Once one has failed, they end if they are slow."""
        cases = list(self.all_cases())
        subject.prefetch(cases)
        budget = subject.budget
        too_deep = 0
        last_second = math.inf
        for args in cases:
            trial = self.run_case(subject, args)
            yield trial
            if trial.ran_away:
                too_deep += 1
            if trial.outcome.stopped or too_deep == MOST_TOO_DEEP or budget.seconds > last_second:
                return
            if last_second == math.inf and not self.is_valid(trial):
                last_second = budget.seconds + budget.patience / 2

    def run_case(self, subject: Subject, args: Args) -> Trial:
        """The trial of one case, with its expected result or else with the judge's complaint."""
        if self.judge is None:
            start = processor_time()
            wanted, expected = self.expected_result(args)
            if self.solution:
                subject.budget.allow_for(processor_time() - start)
            trial = subject.trial(args, expected)
            trial.wanted = wanted
            return trial

        trial = subject.trial(args)
        if trial.outcome.returned:
            judge = judging.Judge(self.name, self.judge, self._wanted)
            trial.complaint = judge.complaint_about(trial)
        return trial

    def is_valid(self, trial: Trial) -> bool:
        """Whether a trial from `run_case` is one that a right answer could have."""
        return trial.passed

    def expected_result(self, args: Args) -> tuple[Any, Any]:
        """A case's right result, twice: as the instructor gave it, and as a plain value."""
        wanted = self._wanted(args)
        return wanted, plain(wanted)

    def _wanted(self, args: Args) -> Any:
        """The model answer's result, or else the example's, or else None.

        Where a case has both and there is no judge, they must agree.
        """
        example = self._example_for(args)
        if self.solution is None:
            return example.result if example else None
        try:
            result = self.solution(*map(fresh, args))
            if not isinstance(result, tuple | list | dict):
                result = plain(result)
        except Exception as error:
            raise ValueError(
                f"The model answer of {self.name} fails on the case {brief(args)}. "
                f"{type(error).__name__}: {error}"
            ) from error

        if example and not self.judge:
            expected = plain(result)
            stated = in_style_of(expected, plain(example.result))
            if not same(expected, stated):
                raise ValueError(
                    f"For the case {brief(args)}, the model answer of {self.name} gives "
                    f"{brief(result)}, but its example says {brief(example.result)}."
                )
        return result

    def _example_for(self, args: Args) -> Example | None:
        """The first example that has these arguments."""
        for example in self._examples:
            if same(plain(example.args), plain(args)):
                return example
        return None

    def _fresh_cases(self, trials: list[Trial]) -> list[Args]:
        """A few untried cases from another seed, if the cases take a seed."""
        if not callable(self.cases) or "seed" not in inspect.signature(self.cases).parameters:
            return []
        tried = {repr(trial.args) for trial in trials}
        untried = [args for args in self.cases(seed=1) if repr(args) not in tried]
        return Random(0).sample(untried, min(FRESH_CASES, len(untried)))

    def _shrink(self, subject: Subject, trial: Trial) -> Trial:
        """Take away rows, columns and mines for as long as the call still fails in the same way."""
        if self.cases not in SHRINKABLE or trial.ran_away:
            return trial
        for args in standard_cases.smaller(trial.args):
            smaller = self.run_case(subject, args)
            if not smaller.passed and smaller.right == trial.right:
                return self._shrink(subject, smaller)
        return trial


def as_args(case: Any) -> Args:
    """A case as a tuple. An instructor may write a single argument by itself."""
    return case if isinstance(case, tuple) else (case,)


def no_cases_error(exercise: Exercise) -> ValueError:
    return ValueError(f"{exercise.name} has no cases, so every answer would pass.")


def failure_to_show(trials: list[Trial]) -> Trial:
    """The first trial with a wrong result, or else the first that changed its input."""
    failed = [trial for trial in trials if not trial.passed]
    for trial in failed:
        if not trial.right:
            return trial
    return failed[0]


def starter_verdict(subject: Subject, shown: Trial) -> Verdict:
    """The verdict on a bug hunt that has not been begun."""
    summary = "This is the code as it was handed out. "
    if shown.right:
        summary += "It returns the right answer, but it changes its input. "
    summary += "Here is the smallest input that shows its bug."
    verdict = failures.failure(subject, shown, None)
    return replace(verdict, status="not attempted", summary=summary)


def not_attempted(
    exercise: Exercise, summary: str = "Write your answer and run the cell again."
) -> Verdict:
    """The verdict on an answer that is not written yet."""
    if exercise.file and exercise.hints:
        summary += f'{FOR_HELP} `from minetutor import hint; hint("{exercise.name}")`'
    return Verdict(exercise.name, "not attempted", summary)


def is_unwritten(subject: Subject, trials: list[Trial]) -> bool:
    """Whether no call did more than a stub would. A line that works something out is an attempt."""
    if all(isinstance(trial.outcome.error, NotImplementedError) for trial in trials):
        return True
    if not all(did_nothing(trial) for trial in trials):
        return False
    return not subject.inspected(does_something)


def did_nothing(trial: Trial) -> bool:
    """Whether a call ran at most one line, had no effect, and returned None or `...`."""
    outcome = trial.outcome
    if not outcome.returned or outcome.lines > 1:
        return False
    if outcome.printed or trial.changed:
        return False
    return trial.raw is None or trial.raw is ...


def does_something(subject: Subject) -> bool:
    """Whether an answer's code reads a parameter or a local variable, or defines a function."""
    code = getattr(inspect.unwrap(subject.function), "__code__", None)
    if not code:
        return False
    operations = [instruction.opname for instruction in dis.get_instructions(code)]
    return any(operation.startswith(("LOAD_FAST", "MAKE_FUNCTION")) for operation in operations)
