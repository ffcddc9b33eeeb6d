"""Stand-ins for a student's functions and objects, which a test uses as if they were here."""

import operator
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, Any

from minetutor.checking.comparing import in_style_of
from minetutor.checking.trials import Args, Budget, Subject, T, Trial, fresh
from minetutor.grading.running import student_side, wire
from mineview.guard import MOST_SECONDS, Outcome
from mineview.values import plain

if TYPE_CHECKING:
    from minetutor.grading.running.process import Process

BATCH_SIZE = 500  # the most cases in one request


class Remote:
    """An object that stayed in the student's process.

    It equals nothing but itself, whatever that object would say. Every name with no underscore
    is an attribute of that object, so a stand-in can have no public member of its own.
    """

    def __init__(self, process: "Process", number: int) -> None:
        self._process = process
        self._number = number

    def __reduce__(self) -> tuple[Any, ...]:
        """In a request, a stand-in turns back into the object that it stands for."""
        return wire.held_object, (self._number,)

    def __deepcopy__(self, _: Any) -> "Remote":
        return self

    def _call(self, function: Any, /, *args: Any, **options: Any) -> Any:
        """Make a call in the student's process, and repeat its printing and its changes here."""
        value, printed, changed = self._process.ask(student_side.call, function, args, options)
        print(printed, end="")
        given = [*args, *options.values()]
        for position, state in changed.items():
            wire.set_state(given[position], state)
        return value

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") and name != "__name__":
            raise AttributeError(name)
        return self._process.ask(getattr, self, name)

    def __repr__(self) -> str:
        return str(self._process.ask(repr, self))

    def __str__(self) -> str:
        return str(self._process.ask(str, self))


class RemoteFunction(Remote):
    """A stand-in for anything that can be called."""

    def __call__(self, /, *args: Any, **options: Any) -> Any:
        return self._call(self, *args, **options)


class RemoteCollection(Remote):
    """A stand-in for an iterable, such as a generator. Its items are fetched one at a time."""

    def __getitem__(self, index: Any) -> Any:
        return self._call(operator.getitem, self, index)

    def __len__(self) -> int:
        return int(self._call(len, self))

    def __bool__(self) -> bool:
        return self._call(bool, self) is True

    def __iter__(self) -> Iterator[Any]:
        iterator = self._call(iter, self)
        while True:
            items = self._call(take_one, iterator)
            if not items:
                return
            yield items[0]

    def __next__(self) -> Any:
        return next(iter(self))


def take_one(iterator: Iterator[Any]) -> list[Any]:
    """A list of the next item, or an empty list at the end. This runs in the student's process."""
    return list(islice(iterator, 1))


def stand_in(process: "Process", number: int, is_collection: bool, is_function: bool) -> Remote:
    """The one stand-in for the object that a process holds under this number."""
    kind = Remote
    if is_function:
        kind = RemoteFunction
    elif is_collection:
        kind = RemoteCollection
    return process.stand_ins.setdefault(number, kind(process, int(number)))


def process_of(remote: Remote) -> "Process":
    """The process that holds a stand-in's object.

    This is not a member of Remote, where it would be an attribute for every test to reach.
    """
    return remote._process


@dataclass
class ReportedOutcome(Outcome):
    """An outcome as the student's process told of it. Its error has text, and no traceback."""

    def trouble(self) -> str:
        return getattr(self.error, "trouble", "") or super().trouble()


@dataclass
class RemoteSubject(Subject):
    """A function under test that is in the student's process.

    That process is given the arguments alone, and each result is compared here.
    """

    function: RemoteFunction
    # Marks are at stake, and nobody is waiting.
    budget: Budget = field(default_factory=lambda: Budget(patience=MOST_SECONDS))
    coming: deque[Args] = field(default_factory=deque)  # the cases that will be tried next
    reports: deque[Any] = field(default_factory=deque)  # on the first few of those cases

    def inspected(self, look: Callable[..., T], *args: Any) -> T:
        """The result of `look(subject, *args)`, as the student's process reports it."""
        process = process_of(self.function)
        result: T = process.ask(student_side.inspected, self.function, self.budget, look, *args)
        return result

    def prefetch(self, cases: list[Args]) -> None:
        """Note the cases that will be tried next, so that they can be sent in batches."""
        self.coming = deque(cases)
        self.reports = deque()

    def trial(self, args: Args, expected: Any = None) -> Trial:
        """Call the function on copies of these arguments, and rebuild the trial from its report."""
        excess = self.budget.excess()
        if excess:
            return Trial(args, expected, Outcome(stopped=excess))
        value, details = self._report_on(args)
        details = details or {}  # see `student_side.unusual_details`
        [raw] = details.get("raw", [value])
        outcome = self._outcome(value, details, expected)
        self.budget.spend(outcome)

        # A judge sees the arguments as they were, but for how far a generator has got.
        given = [fresh(argument) for argument in args]
        for position, state in details.get("generators", {}).items():
            if isinstance(given[position], Random):
                wire.set_state(given[position], state)
        return Trial(args, expected, outcome, raw, details.get("changed"), given)

    def _report_on(self, args: Args) -> Any:
        """The pair [value, details] for a case. One that was expected is sent with the next few."""
        if not self.coming or args is not self.coming[0]:
            return self.inspected(student_side.run_batch, [args])[0]
        if not self.reports:
            batch = list(islice(self.coming, BATCH_SIZE))
            self.reports = deque(self.inspected(student_side.run_batch, batch))
        self.coming.popleft()
        return self.reports.popleft()

    def _outcome(self, value: Any, details: dict[str, Any], expected: Any) -> Outcome:
        """The outcome that a report describes."""
        error = None
        error_data = details.get("error")
        if error_data:
            error = process_of(self.function).rebuilt_error(*error_data)
        value = restyled(value, expected)
        stopped = str(details.get("stopped", ""))
        printed = str(details.get("printed", ""))
        lines_and_seconds = details.get("cost", ())
        return ReportedOutcome(value, error, stopped, printed, *lines_and_seconds)


def restyled(value: Any, expected: Any) -> Any:
    """A reported value, made plain and put in the style of the expected one."""
    with suppress(ValueError):  # Only an array would object to the comparison.
        if (value == expected) is True:  # This is the usual case, and far quicker.
            return expected
    if value is expected:
        return value
    return in_style_of(expected, plain(value))
