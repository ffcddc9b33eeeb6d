"""Calling a student's function, and keeping what happened as evidence."""

import copy
import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from types import CodeType
from typing import Any, NamedTuple, TypeVar

from minelib.grid import NEIGHBORHOODS, Grid
from minetutor.checking.comparing import in_style_of, is_list_of_cells, same
from minetutor.tracing.trace import Trace
from minetutor.tracing.tracer import MOST_STEPS, record, tally
from mineview.checkpoints.running import Guard
from mineview.guard import MOST_LINES, MOST_SECONDS, Outcome, is_students
from mineview.values import SIMPLE, Endless, copied, is_grid, plain
from mineview.wording import brief

Args = tuple[Any, ...]
Function = Callable[..., Any]
Line = tuple[str, int]  # a file's name, and the number of a line in it
T = TypeVar("T")

MOST_CHECK_LINES = 50_000_000  # for all the calls of one check
MOST_CHECK_SECONDS = 300.0
# A call whose lines are slow is stopped after this long, and so many times what the model took.
PATIENCE = 0.6
TIMES_THE_MODEL = 20
SECONDS_TO_RECORD = 2  # at least, for a call that ends, since keeping each step is slow

MOST_SEEDS = 100  # that are tried, to find which one a generator was made with
MOST_REPEATS = 13  # A longer list of equal items is written as a repetition.
IMPORTS = {  # for a line to paste: the import that it needs if it contains this text
    "watch(": "from minetutor import watch",
    "Random(": "from random import Random",
    "np.": "import numpy as np",
    "Board(": f"from minelib import Board, {', '.join(NEIGHBORHOODS)}",
}


class Diagnosis(NamedTuple):
    """A mistake's short name, and its advice."""

    name: str
    advice: str


@dataclass(frozen=True)
class Seed:
    """Stands in a case for `Random(number)`, so that each call gets a fresh generator."""

    number: int

    def __repr__(self) -> str:
        return f"Random({self.number})"


def fresh(argument: Any) -> Any:
    """A copy of an argument, which a function is free to change."""
    if isinstance(argument, Seed):
        return Random(argument.number)
    if isinstance(argument, Random | set):
        return copy.copy(argument)
    return copied(argument)


@dataclass
class Trial:
    """One call: what went in, what should have come out, and what did."""

    args: Args
    expected: Any  # as a plain value
    outcome: Outcome  # its value is plain, and in the style of `expected`
    raw: Any = None  # the very object that was returned
    changed: tuple[Any, Any] | None = None  # an argument that the call changed: before and after
    given: Sequence[Any] = ()  # the copies of the arguments, as the call left them
    complaint: str | None = None  # from a judge, which gives "" for a right result
    wanted: Any = None  # `expected` as the model answer gave it, with its tuples

    @property
    def actual(self) -> Any:
        """What was returned, as a plain value."""
        return self.outcome.value

    @property
    def wants_grid(self) -> bool:
        """Whether the expected value is a grid, and not a list of cells."""
        return is_grid(self.expected) and not is_list_of_cells(self.wanted)

    @property
    def right(self) -> bool:
        """Whether the call returned the expected value, whatever it did to its arguments."""
        if not self.outcome.returned:
            return False
        if self.complaint is None:
            return same(self.expected, self.actual)
        return not self.complaint

    @property
    def passed(self) -> bool:
        """Whether the call was right, and left its arguments as they were."""
        return self.right and not self.changed

    @property
    def ran_away(self) -> bool:
        """Whether the call had to be stopped, or recursed too deeply."""
        return bool(self.outcome.stopped) or isinstance(self.outcome.error, RecursionError)


@dataclass
class Budget:
    """The lines and seconds that one check has used, and the most that its next call may use."""

    lines: int = 0
    seconds: float = 0.0
    longest_call: int = 0  # in lines
    most_lines: int = field(default_factory=lambda: MOST_LINES)
    most_seconds: float = MOST_SECONDS
    patience: float = PATIENCE
    lines_for: Callable[[Args], int] | None = None  # if `most_lines` depends on the case

    def excess(self) -> str:
        """Why the check may make no more calls, or "" if it may."""
        if self.lines > MOST_CHECK_LINES:
            return f"the whole check ran more than {MOST_CHECK_LINES:,} lines"
        if self.seconds > MOST_CHECK_SECONDS:
            return f"the whole check took {MOST_CHECK_SECONDS:.0f} seconds"
        return ""

    def spend(self, outcome: Outcome) -> None:
        """Add what a call used."""
        self.lines += outcome.lines
        self.seconds += outcome.seconds
        self.longest_call = max(self.longest_call, outcome.lines)
        if outcome.stopped and outcome.seconds > self.most_seconds:  # A long wait is made once.
            self.patience = PATIENCE
            self.most_seconds = min(self.most_seconds, PATIENCE)

    def allow_for(self, model_seconds: float) -> None:
        """Set the time for the next calls, from how long the model answer takes on their case."""
        self.most_seconds = min(self.patience + TIMES_THE_MODEL * model_seconds, MOST_SECONDS)

    @contextmanager
    def allowing(self, most_lines: int, most_seconds: float) -> Iterator[None]:
        """Give each call within this block other limits."""
        usual_lines, usual_seconds, usual_patience = (
            self.most_lines,
            self.most_seconds,
            self.patience,
        )
        self.most_lines = most_lines
        self.most_seconds = self.patience = most_seconds
        try:
            yield
        finally:
            self.most_lines = usual_lines
            self.most_seconds = usual_seconds
            self.patience = usual_patience


@dataclass
class Subject:
    """A function under test."""

    function: Function
    name: str
    parameters: tuple[str, ...] = ()  # as the model answer names them
    # From the evidence of a failure, its exercise's mistakes and its rules, this gives a diagnosis.
    explain: Callable[..., Diagnosis | None] = lambda *_: None
    budget: Budget = field(default_factory=Budget)

    @cached_property
    def guard(self) -> Guard:
        return Guard(self.function)

    def run(self, *args: Any) -> Outcome:
        """Call the function on these very arguments, under the guard."""
        return self.guarded(lambda: self.function(*args))

    def guarded(self, call: Callable[[], Any]) -> Outcome:
        """The outcome, with a plain value, of some code that calls the function."""
        budget = self.budget
        excess = budget.excess()
        if excess:
            return Outcome(stopped=excess)

        outcome = self.guard.run(lambda: plain(call()), budget.most_lines, budget.most_seconds)
        budget.spend(outcome)
        if isinstance(outcome.error, Endless):
            return Outcome(stopped=str(outcome.error))
        return outcome

    def trial(self, args: Args, expected: Any = None) -> Trial:
        """Call the function on copies of these arguments."""
        given = [fresh(argument) for argument in args]
        if self.budget.lines_for:
            self.budget.most_lines = self.budget.lines_for(args)
        raw = None

        def call_and_keep_raw() -> Any:
            nonlocal raw
            raw = self.function(*given)
            return raw

        outcome = self.guarded(call_and_keep_raw)
        outcome.value = in_style_of(expected, outcome.value)
        changed = last_change(args, given) if outcome.returned else None
        return Trial(args, expected, outcome, raw, changed, given)

    def inspected(self, look: Callable[..., T], *args: Any) -> T:
        """The result of `look(self, *args)`.

        Whatever needs the function itself goes through here, since it may be in another process.
        """
        return look(self, *args)

    def prefetch(self, cases: list[Args]) -> None:
        """Be told which cases are next, so that they can be sent to another process together."""

    def bad_index(self, grid: Grid, *rest: Any) -> int | None:
        """The index at which a call raises IndexError, if it is an index into this grid."""
        return self.inspected(refused_index, grid, *rest)

    def call_text(self, args: Iterable[Any]) -> str:
        """Code to paste into a cell, to step through a call: a line of imports, then `watch`."""
        name = self.name
        if inspect.isfunction(self.function) and self.function.__name__.isidentifier():
            name = self.function.__name__
        arguments = ", ".join([name, *map(as_code, args)])
        line = f"watch({arguments})"
        imports = [statement for text, statement in IMPORTS.items() if text in line]
        return "; ".join(imports) + "\n" + line


def last_change(args: Args, given: Sequence[Any]) -> tuple[Any, Any] | None:
    """The last argument that a call changed, before and after, as plain values."""
    change = None
    for before, after in zip(args, given):
        try:
            if not is_unchanged(before, after):
                change = plain(before), plain(after)
        except Endless:
            change = plain(before), brief(after)
    return change


def is_unchanged(before: Any, after: Any) -> bool:
    """Whether an argument is as it was. Drawing from a generator does not count as a change."""
    with suppress(Exception):  # This is the usual case, and far quicker.
        if isinstance(before, Seed | Random) or (before == after) is True:
            return True
    return same(plain(before), plain(after))


def refused_index(subject: Subject, grid: Grid, *rest: Any) -> int | None:
    """See `Subject.bad_index`."""
    refused = []

    class WatchedList(list[Any]):
        def __getitem__(self, index: Any) -> Any:
            if isinstance(index, int) and not -len(self) <= index < len(self):
                refused.append(index)
            return super().__getitem__(index)

    watched_grid = WatchedList(WatchedList(row) for row in grid)
    outcome = subject.run(watched_grid, *rest)
    if refused and isinstance(outcome.error, IndexError):
        return refused[-1]
    return None


def lines_run(subject: Subject, cases: list[Args]) -> set[Line]:
    """The student's lines that run on at least one of these cases."""
    reached: set[Line] = set()
    reachable: set[Line] = set()
    for args in cases:
        trace = tally(subject.function, list(map(fresh, args)))
        reached |= trace.lines
        for code in trace.called:
            if is_students(code.co_filename):
                reachable |= body_lines(code)
        if reachable <= reached:
            break
    return reached


def body_lines(code: CodeType) -> set[Line]:
    """The lines of a function that have code, after its first."""
    numbers = {number for _, _, number in code.co_lines() if number}
    return {(code.co_filename, number) for number in numbers if number > code.co_firstlineno}


def arguments_text(args: Iterable[Any]) -> str:
    """Arguments as code, with commas between them."""
    return ", ".join(map(as_code, args))


def as_code(argument: Any) -> str:
    """An argument as code that makes it. A function goes by its name."""
    if inspect.isfunction(argument):
        return argument.__name__
    if isinstance(argument, Random):
        return generator_as_code(argument)
    if type(argument) is list:
        return list_as_code(argument)
    if hasattr(argument, "tolist"):
        return f"np.array({argument.tolist()})"
    return repr(argument)


def generator_as_code(rng: Random) -> str:
    """A generator with its seed, or with no seed if that cannot be found."""
    name = type(rng).__name__
    for seed in range(MOST_SEEDS):
        if Random(seed).getstate() == rng.getstate():
            return f"{name}({seed})"
    return f"{name}()"


def list_as_code(items: list[Any]) -> str:
    count = len(items)
    if count <= MOST_REPEATS or items.count(items[0]) < count:
        return f"[{arguments_text(items)}]"
    item = as_code(items[0])
    if type(items[0]) in SIMPLE:
        return f"[{item}] * {count}"
    return f"[{item} for _ in range({count})]"


@dataclass
class Evidence:
    """Everything seen of a function that failed. A diagnosis may use nothing else."""

    subject: Subject
    trials: list[Trial]  # smallest first
    shown: Trial  # the failure that the student will see
    model: Function | None = field(default=None, kw_only=True)
    # diagnoses that another process found from all the trials, by the mistake's name
    known: dict[str, Diagnosis] = field(default_factory=dict, kw_only=True)

    @cached_property
    def symbols(self) -> set[Any]:
        """Every value that a cell of any input grid holds."""
        found = set()
        for trial in self.trials:
            for argument in map(plain, trial.args):
                if is_grid(argument):
                    for row in argument:
                        found.update(row)
        return found

    @cached_property
    def lines(self) -> set[Line]:
        """Each line that runs on some input. It is empty unless every call returned."""
        if not all(trial.outcome.returned for trial in self.trials):
            return set()
        cases = [trial.args for trial in [self.shown, *self.trials]]
        return self.subject.inspected(lines_run, cases)

    @cached_property
    def trace(self) -> Trace:
        """What the code did on the input shown. It has no steps if Python kept no source."""
        arguments = list(map(fresh, self.shown.args))
        outcome = self.shown.outcome
        is_long = self.shown.ran_away or (outcome.returned and outcome.lines > MOST_STEPS)
        seconds = self.subject.budget.most_seconds
        if not outcome.stopped:
            seconds = max(seconds, SECONDS_TO_RECORD)
        return record(self.subject.function, arguments, seconds, only_the_start=is_long)

    def always(self, test: Callable[[Trial], object]) -> bool:
        """Whether every call returned something that passes this test."""
        return all(trial.outcome.returned and test(trial) for trial in self.trials)

    def right_on(self, test: Callable[[Trial], object]) -> bool:
        """Whether there are calls that pass this test, and all of them were right."""
        chosen = [trial for trial in self.trials if test(trial)]
        return bool(chosen) and all(trial.right for trial in chosen)

    def behaves_like(self, other: Function) -> bool:
        """Whether another function does the same in every trial, errors included."""
        other_subject = Subject(other, "")
        for trial in [self.shown, *self.trials]:
            other_trial = other_subject.trial(trial.args, trial.expected)
            if not ended_alike(trial, other_trial):
                return False
        return True


def ended_alike(one: Trial, other: Trial) -> bool:
    """Whether two calls agree in their kind of error, their result, and changing their input."""
    if type(one.outcome.error) is not type(other.outcome.error):
        return False
    return same(other.actual, one.actual) and bool(one.changed) == bool(other.changed)
