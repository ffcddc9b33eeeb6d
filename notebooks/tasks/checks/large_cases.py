"""Checking an answer on a few large cases, once it is right on the small ones."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, replace

from minetutor.checking import failures
from minetutor.checking.exercise import Exercise
from minetutor.checking.kinds import Scaffold
from minetutor.checking.trials import Args, Evidence, Subject, Trial
from minetutor.checking.verdict import Verdict, drawable
from mineview.guard import MOST_DEPTH
from mineview.values import is_grid

MOST_SECONDS = 0.4  # for one large case. No more are begun once they have taken that long in all.
# A call is stuck, and not just slow, if it runs so many times the lines of the longest small one.
# On a case with n times the cells, that is at least LEEWAY * n**3.
LEAST_GROWTH = 200
LEEWAY = 5

TOO_SLOW = "A note: it was too slow for the large cases. Does it do some work over and over?"
TOO_DEEP = (
    f"A note: on a large case it goes more than {MOST_DEPTH} calls deep, which is near Python's "
    "usual limit. A loop has no such limit."
)


@dataclass(eq=False, repr=False)
class LargeBoardExercise(Exercise):
    """An exercise with a few large cases, which only an answer that passes the others is given.

    So most wrong answers never wait for them. No task asks for speed, so an answer that runs out of
    time on them still passes. One that is stuck does not.
    """

    _: KW_ONLY
    large_cases: Callable[[], Iterable[Args]]  # gives them smallest first

    def passing_verdict(self, subject: Subject, tried: int) -> Verdict:
        """The verdict on an answer that is right on the small cases, after the large ones."""
        budget = subject.budget
        longest_small_call = budget.longest_call
        large_cases = list(self.large_cases())
        verdict = super().passing_verdict(subject, tried + len(large_cases))
        if not verdict.passed:
            return verdict

        *_, largest_small_case = self.all_cases()
        last_second = budget.seconds + MOST_SECONDS
        for args in large_cases:
            if budget.seconds > last_second:
                return with_large_cases_untried(verdict, tried, TOO_SLOW)
            times_larger = len(repr(args)) / len(repr(largest_small_case))
            growth = max(LEAST_GROWTH, round(LEEWAY * times_larger**3))
            most_lines = max(budget.most_lines, growth * longest_small_call)
            with budget.allowing(most_lines, MOST_SECONDS):
                trial = self.run_case(subject, args)

            if isinstance(trial.outcome.error, RecursionError):
                return with_large_cases_untried(verdict, tried, TOO_DEEP)
            if trial.outcome.stopped and trial.outcome.lines <= most_lines:
                return with_large_cases_untried(verdict, tried, TOO_SLOW)
            if not trial.passed:
                return self._large_failure(subject, trial)
        return verdict

    def _large_failure(self, subject: Subject, trial: Trial) -> Verdict:
        """The verdict on a failed large case. Its diagnosis must fit the small cases too."""
        trials = [*self.run_all_cases(subject), trial]
        verdict = self.failing_verdict(Evidence(subject, trials, trial, model=self.solution))
        is_too_large_to_show = trial.wants_grid and not drawable(trial.expected)
        if is_too_large_to_show and is_grid(trial.actual):  # Its advice says what differs.
            verdict.details = failures.given_line(subject, trial.args)
        return verdict


@dataclass(eq=False, repr=False)
class LargeScaffold(LargeBoardExercise, Scaffold):
    """A scaffold that is also tried on large boards."""


def with_large_cases_untried(verdict: Verdict, tried: int, note: str) -> Verdict:
    """A passing verdict that claims only the small cases."""
    summary = f"It passed all {tried:,} small cases."
    return replace(verdict, summary=summary, advice=verdict.advice or note)
