"""Calling a student's function, and keeping what happened as evidence."""

import copy
import inspect
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from types import CodeType
from typing import Any, NamedTuple, TypeVar

from minelib.grid import Grid
from minetutor.checking.comparing import in_style_of, is_list_of_cells, same
from minetutor.tracing.trace import Trace
from minetutor.tracing.tracer import record, tally
from mineview.guard import MOST_LINES, MOST_SECONDS, Outcome, guarded, is_students
from mineview.values import SIMPLE, Endless, copied, is_grid, plain
from mineview.wording import brief

Args = tuple[Any, ...]
Function = Callable[..., Any]
T = TypeVar("T")

MOST_CHECK_LINES, MOST_CHECK_SECONDS = 50_000_000, 300.0  # for all the calls of one check
IMPORTS = {"watch(": "from minetutor import watch", "Random(": "from random import Random", "np.": "import numpy as np"}


class Diagnosis(NamedTuple):
    """A mistake's short name, and a sentence that points the way."""

    name: str
    advice: str


@dataclass(frozen=True)
class Seed:
    """Stands in a case for `Random(number)`, so that each call gets a fresh generator."""

    number: int

    def __repr__(self) -> str:
        return f"Random({self.number})"


def fresh(argument: Any) -> Any:
    """A copy of an argument, for a function to do with as it likes."""
    if isinstance(argument, Seed):
        return Random(argument.number)
    return copy.copy(argument) if isinstance(argument, Random | set) else copied(argument)


@dataclass
class Trial:
    """One call: what went in, what should have come out, and what did."""

    args: Args
    expected: Any
    outcome: Outcome  # its value is plain, and in the style of `expected`
    raw: Any = None  # the very object that was returned
    changed: tuple[Any, Any] | None = None  # an argument that the call changed: before and after
    given: Sequence[Any] = ()  # the copies of the arguments, as the call left them
    complaint: str | None = None  # from a judge, where no one value is expected
    wanted: Any = None  # the expected value as the model answer gave it: a tuple, where `expected` has a list

    @property
    def actual(self) -> Any:
        return self.outcome.value

    @property
    def wants_grid(self) -> bool:
        return is_grid(self.expected) and not is_list_of_cells(self.wanted)

    @property
    def right(self) -> bool:
        """Whether it returned the expected value, whatever it did to its arguments."""
        fine = same(self.expected, self.actual) if self.complaint is None else not self.complaint
        return self.outcome.returned and fine

    @property
    def passed(self) -> bool:
        return self.right and not self.changed

    @property
    def ran_away(self) -> bool:
        return bool(self.outcome.stopped) or isinstance(self.outcome.error, RecursionError)


@dataclass
class Budget:
    """What one check has used."""

    lines: int = 0
    seconds: float = 0.0
    most_lines: int = field(default_factory=lambda: MOST_LINES)  # for one call
    most_seconds: float = MOST_SECONDS
    lines_for: Callable[[Args], int] | None = None  # if `most_lines` depends on the case

    def excess(self) -> str:
        if self.lines > MOST_CHECK_LINES:
            return f"the whole check ran more than {MOST_CHECK_LINES:,} lines"
        return f"the whole check took {MOST_CHECK_SECONDS:.0f} seconds" if self.seconds > MOST_CHECK_SECONDS else ""

    def spend(self, outcome: Outcome) -> None:
        self.lines += outcome.lines
        self.seconds += outcome.seconds
        if outcome.stopped and outcome.seconds > self.most_seconds:  # It has failed, so do not wait as long again.
            self.most_seconds = 1


@dataclass
class Subject:
    """A function under test."""

    function: Function
    name: str
    parameters: tuple[str, ...] = ()  # as the model answer names them
    # From the evidence of a failure, its exercise's mistakes and its rules, this gives a diagnosis.
    explain: Callable[..., Diagnosis | None] = lambda *_: None
    budget: Budget = field(default_factory=Budget)
    guard: Callable[[Callable[[], Any], int, float], Outcome] = guarded

    def run(self, *args: Any, most_lines: int = 0) -> Outcome:
        """Call it on these very arguments."""
        if excess := self.budget.excess():
            return Outcome(stopped=excess)
        outcome = self.guard(
            lambda: plain(self.function(*args)), most_lines or self.budget.most_lines, self.budget.most_seconds
        )
        self.budget.spend(outcome)
        return Outcome(stopped=str(outcome.error)) if isinstance(outcome.error, Endless) else outcome

    def inspected(self, look: Callable[..., T], *args: Any) -> T:
        """The result of `look(self, *args)`, for what needs the function itself, which may be in another process."""
        return look(self, *args)

    def expect(self, cases: list[Args]) -> None:
        """These will be tried next, in order. Where the function is in another process, they can be sent together."""

    def bad_index(self, grid: Grid, *rest: Any) -> int | None:
        """The index at which a call on this grid raises IndexError, if it is one of the grid's own."""
        return self.inspected(refused_index, grid, *rest)

    def trial(self, args: Args, expected: Any = None) -> Trial:
        """Call it on copies of these arguments."""
        given, results = [fresh(argument) for argument in args], []
        if self.budget.lines_for:
            self.budget.most_lines = self.budget.lines_for(args)

        def keeping_raw() -> Any:
            results.append(self.function(*given))
            return results[0]

        outcome = Subject(keeping_raw, self.name, budget=self.budget, guard=self.guard).run()
        outcome.value = in_style_of(expected, outcome.value)
        trial = Trial(args, expected, outcome, results[0] if results else None, given=given)
        for before, after in zip(args, given) if outcome.returned else ():
            try:
                if not is_unchanged(before, after):
                    trial.changed = plain(before), plain(after)
            except Endless:
                trial.changed = plain(before), brief(after)
        return trial

    def call_text(self, args: Iterable[Any]) -> str:
        """Code to paste into a cell, which steps through this call."""
        name = self.function.__name__ if inspect.isfunction(self.function) else ""
        line = f"watch({', '.join([name if name.isidentifier() else self.name, *map(as_code, args)])})"
        imports = [statement for sign, statement in IMPORTS.items() if sign in line]
        return f"{'; '.join(imports)}\n{line}"


def is_unchanged(before: Any, after: Any) -> bool:
    with suppress(Exception):  # This is the usual case, and far quicker.
        if isinstance(before, Seed | Random) or (before == after) is True:
            return True
    return same(plain(before), plain(after))


def refused_index(subject: Subject, grid: Grid, *rest: Any) -> int | None:
    refused = []

    class Watched(list[Any]):
        def __getitem__(self, index: Any) -> Any:
            if isinstance(index, int) and not -len(self) <= index < len(self):
                refused.append(index)
            return super().__getitem__(index)

    outcome = subject.run(Watched(map(Watched, grid)), *rest)
    return refused[-1] if refused and isinstance(outcome.error, IndexError) else None


def lines_run(subject: Subject, cases: list[Args]) -> set[tuple[str, int]]:
    lines: set[tuple[str, int]] = set()
    called: set[CodeType] = set()
    for args in cases:
        trace = tally(subject.function, list(map(fresh, args)))
        lines, called = lines | trace.lines, called | {code for code in trace.called if is_students(code.co_filename)}
        if all((c.co_filename, n) in lines for c in called for *_, n in c.co_lines() if n and n > c.co_firstlineno):
            break  # There is none left to reach.
    return lines


def arguments_text(args: Iterable[Any]) -> str:
    return ", ".join(map(as_code, args))


def as_code(argument: Any) -> str:
    if isinstance(argument, Random):
        seed = next((n for n in range(100) if Random(n).getstate() == argument.getstate()), "")
        return f"{type(argument).__name__}({seed})"
    if type(argument) is list and len(argument) > 13 and argument.count(argument[0]) == len(argument):
        item = as_code(argument[0])
        return (
            f"[{item}] * {len(argument)}"
            if type(argument[0]) in SIMPLE
            else f"[{item} for _ in range({len(argument)})]"
        )
    if type(argument) is list:
        return f"[{arguments_text(argument)}]"
    return f"np.array({argument.tolist()})" if hasattr(argument, "tolist") else repr(argument)


@dataclass
class Evidence:
    """Everything seen of a function that failed. A diagnosis may use nothing else."""

    subject: Subject
    trials: list[Trial]  # smallest first
    shown: Trial  # the failure that the student will see
    model: Function | None = field(default=None, kw_only=True)
    known: dict[str, Diagnosis] = field(default_factory=dict, kw_only=True)  # found by another process, from all trials

    @cached_property
    def symbols(self) -> set[Any]:
        """All that a cell of any input holds."""
        grids = [grid for trial in self.trials for grid in map(plain, trial.args) if is_grid(grid)]
        return {value for grid in grids for row in grid for value in row}

    @cached_property
    def lines(self) -> set[tuple[str, int]]:
        """The file and number of each line that runs on some input, or none at all unless every call returned."""
        return (
            self.subject.inspected(lines_run, [t.args for t in [self.shown, *self.trials]])
            if self.always(lambda _: True)
            else set()
        )

    @cached_property
    def trace(self) -> Trace:
        """What the code did on the input that is shown. It has no steps if Python did not keep the source."""
        return record(self.subject.function, list(map(fresh, self.shown.args)), self.subject.budget.most_seconds)

    def always(self, test: Callable[[Trial], object]) -> bool:
        """Whether every call returned something that passes this test."""
        return all(trial.outcome.returned and test(trial) for trial in self.trials)

    def right_on(self, test: Callable[[Trial], object]) -> bool:
        """Whether there are calls that pass this test, and all of them were right."""
        chosen = [trial.right for trial in self.trials if test(trial)]
        return bool(chosen) and all(chosen)

    def behaves_like(self, other: Function) -> bool:
        """Whether another function does the same in every trial, errors included."""
        twin = Subject(other, "")
        return all(alike(trial, twin.trial(trial.args, trial.expected)) for trial in [self.shown, *self.trials])


def alike(one: Trial, other: Trial) -> bool:
    is_same_error = type(one.outcome.error) is type(other.outcome.error)
    return is_same_error and same(other.actual, one.actual) and bool(one.changed) == bool(other.changed)
