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
from minetutor.checking.trials import Args, Subject, T, Trial, fresh
from minetutor.grading.running import student_side, wire
from mineview.guard import Outcome
from mineview.values import plain

if TYPE_CHECKING:
    from minetutor.grading.running.process import Process

BATCH = 500  # cases


class Remote:
    """An object that stayed in the student's process. It equals nothing but itself, whatever that object would say."""

    def __init__(self, process: "Process", number: int) -> None:
        self._process, self._number = process, number

    def __reduce__(self) -> tuple[Any, ...]:
        return wire.held_object, (self._number,)

    def __deepcopy__(self, _: Any) -> "Remote":
        return self

    def _call(self, function: Any, /, *args: Any, **options: Any) -> Any:
        value, printed, changed = self._process.ask(student_side.call, function, args, options)
        print(printed, end="")
        for place, state in changed.items():
            wire.change([*args, *options.values()][place], state)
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
    def __call__(self, /, *args: Any, **options: Any) -> Any:
        return self._call(self, *args, **options)


class RemoteCollection(Remote):
    def __getitem__(self, index: Any) -> Any:
        return self._call(operator.getitem, self, index)

    def __len__(self) -> int:
        return int(self._call(len, self))

    def __bool__(self) -> bool:
        return self._call(bool, self) is True

    def __iter__(self) -> Iterator[Any]:
        iterator = self._call(iter, self)
        while found := self._call(first, iterator):
            yield found[0]

    def __next__(self) -> Any:
        return next(iter(self))


def first(iterator: Iterator[Any]) -> list[Any]:
    return list(islice(iterator, 1))


def stand_in(process: "Process", number: int, is_collection: bool, is_function: bool) -> Remote:
    kind = RemoteFunction if is_function else RemoteCollection if is_collection else Remote
    return process.stand_ins.setdefault(number, kind(process, int(number)))


@dataclass
class Reported(Outcome):
    def trouble(self) -> str:
        return getattr(self.error, "trouble", "") or super().trouble()


@dataclass
class RemoteSubject(Subject):
    """Each call is made in the student's process, which is given the arguments alone. Its result is compared here."""

    function: RemoteFunction
    coming: deque[Args] = field(default_factory=deque)
    replies: deque[Any] = field(default_factory=deque)  # to the first few of those

    def inspected(self, look: Callable[..., T], *args: Any) -> T:
        found: T = self.function._process.ask(student_side.inspected, self.function, self.budget, look, *args)
        return found

    def expect(self, cases: list[Args]) -> None:
        self.coming, self.replies = deque(cases), deque()

    def reply_to(self, args: Args) -> Any:
        if not self.coming or args is not self.coming[0]:
            return self.inspected(student_side.tried, [args])[0]
        self.replies = self.replies or deque(self.inspected(student_side.tried, list(islice(self.coming, BATCH))))
        self.coming.popleft()
        return self.replies.popleft()

    def trial(self, args: Args, expected: Any = None) -> Trial:
        if excess := self.budget.excess():
            return Trial(args, expected, Outcome(stopped=excess))
        value, unusual = self.reply_to(args)
        said: Callable[..., Any] = (unusual or {}).get
        [raw], error = said("raw", [value]), self.function._process.rebuilt(*said("error")) if said("error") else None
        with suppress(ValueError):  # This is the usual case, and far quicker. Only an array would object.
            value = expected if (value == expected) is True else value
        value = value if value is expected else in_style_of(expected, plain(value))
        outcome = Reported(value, error, str(said("stopped", "")), str(said("printed", "")), *said("cost", ()))
        self.budget.spend(outcome)
        given = list(map(fresh, args))  # A judge sees the arguments as they were, but for how far a generator has got.
        for place, state in said("generators", {}).items():
            if isinstance(given[place], Random):
                wire.change(given[place], state)
        return Trial(args, expected, outcome, raw, said("changed"), given)
