"""Two kinds of exercise that go with writing an algorithm.

Before it, a `Scaffold` has gaps to fill or lines to put in order. After it, a `Counterexample` has
a faulty version to break.
"""

import ast
import inspect
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

from minetutor.checking import cases as standard_cases
from minetutor.checking import failures
from minetutor.checking.answer_code import keep
from minetutor.checking.exercise import Exercise, as_args, is_unwritten, not_attempted
from minetutor.checking.judging import ODD_RESULT
from minetutor.checking.model_answer import model_code
from minetutor.checking.trials import Args, Function, Subject, Trial
from minetutor.checking.verdict import Verdict
from mineview.values import plain
from mineview.wording import brief

PUT_IN_ORDER = "Put the lines in order, copy them into the cell, and run it again."


@dataclass(eq=False, repr=False)
class Scaffold(Exercise):
    """An exercise whose code is handed out with gaps, or whose lines are to be put in order.

    It takes all that `Exercise` does. Until each `...` is filled, it is not attempted.

    put_in_order: whether the model answer's lines are dealt at once, below the cell. They also are
        if there is a `starter` with no gaps, which is taken for those lines in the wrong order.

    >>> from minetutor import check
    >>> double = Scaffold("double", lambda n: 2 * n, cases=[0, 3])
    >>> check(double, lambda n: ... * n).summary
    'There is still one gap. Replace each `...`, and run the cell again.'
    """

    _: KW_ONLY
    put_in_order: bool = False

    def __post_init__(self) -> None:
        if self.starter is not None:
            require_function(self.starter, f"The starter of {self.name}")
            if not gaps_in(self.starter):
                self.put_in_order = True
        if self.put_in_order and not has_own_lines(self.solution):
            raise TypeError(
                f"{self.name} has no lines to put in order. "
                "Give it a model answer that is written with `def`."
            )
        super().__post_init__()

    def verdict_on_results(self, subject: Subject) -> Verdict:
        """The usual verdict, once the gaps are filled or the lines have been moved."""
        if self.put_in_order:
            verdict = super().verdict_on_results(subject)
            is_begun = verdict.status != "not attempted"
            return verdict if is_begun else not_attempted(self, PUT_IN_ORDER)

        # A model answer may have a `...` of its own, as in NumPy's `grid[..., 0]`.
        gaps = gaps_in(subject.function) - count_gaps(model_code(self))
        if gaps > 0:
            left = "There is still one gap" if gaps == 1 else f"There are still {gaps} gaps"
            return not_attempted(self, f"{left}. Replace each `...`, and run the cell again.")
        return super().verdict_on_results(subject)


def gaps_in(function: Function) -> int:
    """How many gaps a function and its helpers have."""
    return count_gaps(keep(function, "answer").code)


def count_gaps(code: str) -> int:
    """How many times `...` stands in some code."""
    try:
        nodes = ast.walk(ast.parse(code))
    except SyntaxError:  # The code was too long to be kept whole.
        return 0
    return sum(isinstance(node, ast.Constant) and node.value is ... for node in nodes)


def has_own_lines(model: Function | None) -> bool:
    """Whether a model answer is written in Python, with `def`."""
    function = inspect.unwrap(model) if model else None
    return inspect.isfunction(function) and function.__name__ != "<lambda>"


def require_function(value: object, what: str) -> None:
    if not callable(value):
        raise TypeError(f"{what} must be a function, but is {brief(value)}.")


def can_take(function: Function, count: int) -> bool:
    """Whether a function can be given this many arguments, as far as Python can tell."""
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # Some built-in functions have no signature.
        return True
    return True


@dataclass(eq=False, repr=False)
class Counterexample(Exercise):
    """An exercise whose answer takes no arguments, and returns an input that breaks a function.

    solution: the model answer, which returns such an input.
    suspect: the faulty function.
    truth: a right one. An input that it cannot take is refused.
    arguments: `arguments(result)` turns what an answer returns into a tuple of their arguments, or
        refuses it with a ValueError. Without it, the result is their argument, or a tuple of them.
    starter: the answer as handed out. While it returns the same, the exercise is not attempted.

    >>> from minetutor import check
    >>> broken = Counterexample("break_size", lambda: -1, suspect=lambda n: n, truth=abs)
    >>> check(broken, lambda: -5).summary
    'You have broken it.'
    """

    _: KW_ONLY
    suspect: Function
    truth: Function
    arguments: Function | None = None

    def __post_init__(self) -> None:
        require_function(self.suspect, f"The suspect of {self.name}")
        require_function(self.truth, f"The truth of {self.name}")
        if self.arguments is not None:
            require_function(self.arguments, f"`arguments`, in {self.name},")
        self._require_answer(self.solution, "model answer")
        if self.starter is not None:
            self._require_answer(self.starter, "starter")
        has_cases = self.cases is not standard_cases.layouts or self.examples
        if has_cases or self.judge or self.rules or self.mistakes:
            raise TypeError(
                f"{self.name} is judged by its suspect and its truth alone, "
                "so it takes no cases, examples, judge, rules or mistakes."
            )
        super().__post_init__()

    def _require_answer(self, answer: Function | None, role: str) -> None:
        if not callable(answer) or not can_take(answer, 0):
            raise TypeError(
                f"The {role} of {self.name} must be a function with no parameters, "
                "which returns an input for the suspect."
            )

    def all_cases(self) -> list[Args]:
        """The one case, which has no arguments."""
        return [()]

    def verdict_on_results(self, subject: Subject) -> Verdict:
        """Call the answer once, and try the suspect on the input that it returns."""
        trial = subject.trial(())
        if is_unwritten(subject, [trial]):
            return not_attempted(self, "Return an input, and run the cell again.")
        if not trial.outcome.returned:
            return failures.failure(subject, trial, None)
        try:
            true_trial = self._true_trial(self._arguments_from(trial))
        except ODD_RESULT as error:
            trial.complaint = str(error)
            if not isinstance(error, ValueError) or not trial.complaint:
                trial.complaint = "That does not have the form of an input that the task asks for."
            verdict = failures.failure(subject, trial, None)
            return replace(verdict, mistake="not_an_input")

        verdict = self._try_suspect(true_trial)
        if not self._is_starters_input(trial):
            return verdict
        if verdict.passed:
            raise ValueError(
                f"The starter of {self.name} already breaks its suspect, so there is nothing to "
                "find. Tell your instructor."
            )
        summary = "The suspect gets this one right. Change it, and run the cell again."
        return not_attempted(self, summary)

    def _is_starters_input(self, trial: Trial) -> bool:
        """Whether the answer still returns the input that was handed out."""
        return bool(self.starter and trial.actual == plain(self.starter()))

    def _arguments_from(self, trial: Trial) -> Args:
        """The arguments that an answer's result stands for."""
        if self.arguments:
            return as_args(self.arguments(trial.actual))
        result: Any = trial.raw
        if can_take(self.suspect, 1) and can_take(self.truth, 1):
            return (result,)
        if isinstance(result, tuple) and can_take(self.suspect, len(result)):
            return result
        names = ", ".join(inspect.signature(self.suspect).parameters)
        raise ValueError(f"Return a value for each of the suspect's parameters: {names}.")

    def _true_trial(self, args: Args) -> Trial:
        """The right function's trial of an input, or a ValueError if it cannot take that input."""
        trial = Subject(self.truth, "truth").trial(args)
        if trial.ran_away:
            raise ValueError("Even a right function does not finish on that input.")
        error = trial.outcome.error
        if error:
            raise ValueError(
                "That is not a fair input, since even a right function fails on it "
                f"({type(error).__name__}: {error})."
            )
        return trial

    def _try_suspect(self, true_trial: Trial) -> Verdict:
        """The verdict on a valid input, which is right if the suspect fails on it."""
        args = true_trial.args
        suspect = Subject(self.suspect, "suspect")
        trial = suspect.trial(args, true_trial.actual)
        trial.wanted = true_trial.raw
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
