"""The three ways to count: a function's random picks, its steps from a table, and its work."""

import dis
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from minetutor.checking.trials import Function, fresh
from minetutor.measure.no_count import Count, NoCount, why_unfinished
from minetutor.measure.work import COUNTER
from minetutor.student.magics import restore_source
from minetutor.tracing.tracer import outcome_of
from mineview.guard import Outcome
from mineview.values import Endless, plain

MOST_LINES = 2_000_000
NO_TEXT = (
    "The work of {name} cannot be counted, since Python does not have the text that it was made "
    "from. Put it in a cell or a file, and run that again."
)


def run(function: Function, arguments: Sequence[Any]) -> Outcome:
    """The outcome of a call under a guard. Its work is reported, if that is being counted."""

    def call() -> Any:
        result = COUNTER.callee(function)(*arguments)
        if isinstance(result, Iterator):  # It does its work only as it is read.
            plain(COUNTER.read(result))
        return result

    if not callable(function):
        raise TypeError(
            "Give the function itself first, without parentheses, and then its arguments."
        )
    outcome = outcome_of(call, function, MOST_LINES)
    if isinstance(outcome.error, Endless):
        return Outcome(stopped=str(outcome.error))
    return outcome


def if_finished(count: int, function: Function, outcome: Outcome) -> Count:
    """The count of a call, unless the function is not written or did not finish."""
    if is_stub(function, outcome):
        return NoCount("not written yet")
    if outcome.returned:
        return count
    name = getattr(function, "__name__", "It")
    word = "stopped" if outcome.stopped else "crashed"
    return NoCount(word, why_unfinished(name, outcome))


def is_stub(function: Function, outcome: Outcome) -> bool:
    """Whether a function says that it is not written, or uses no name and gives nothing back."""
    if isinstance(outcome.error, NotImplementedError):
        return True
    code = getattr(function, "__code__", None)
    gave_nothing = outcome.value is None or outcome.value is ...
    if not code or not outcome.returned or not gave_nothing:
        return False
    operations = [instruction.opname for instruction in dis.get_instructions(code)]
    uses_variable = any("FAST" in name or "DEREF" in name for name in operations)
    return not uses_variable and not code.co_names


def announced(count: Count) -> Count:
    """The count, after printing why there is none if that needs saying."""
    if isinstance(count, NoCount) and count.reason:
        print(count.reason)
    return count


def count_picks(place: Function, rows: int, cols: int, mines: int, seed: int = 1) -> Count:
    """How many random choices `place(rows, cols, mines, rng)` makes.

    >>> from minelib import place_shuffle
    >>> count_picks(place_shuffle, 16, 30, 99)
    99
    """
    picks = 0

    class Counting(Random):
        """A generator that counts its picks."""

        def _randbelow(self, limit: int) -> int:
            # All of randrange, randint, choice, sample and shuffle call this, once for each pick.
            nonlocal picks
            picks += 1
            return int(self._randbelow_with_getrandbits(limit))  # type: ignore[attr-defined]

        def random(self) -> float:
            nonlocal picks
            picks += 1
            return super().random()

    outcome = run(place, [rows, cols, mines, Counting(seed)])
    return announced(if_finished(picks, place, outcome))


def count_steps(count: Function, B: Any, steps: Any) -> Count:
    """How many steps `count(B, steps)` takes from its table.

    >>> def every_step(B, steps):
    ...     return [step for row in B for step in steps]
    >>> count_steps(every_step, ["_", "m"], [(0, 1), (0, -1)])
    4
    """
    taken = 0

    class Table(list[Any]):
        """A list that counts the items that loops take from it."""

        def __iter__(self) -> Iterator[Any]:
            nonlocal taken
            for step in super().__iter__():
                taken += 1
                yield step

    outcome = run(count, [fresh(B), Table(steps)])
    return announced(if_finished(taken, count, outcome))


def count_work(function: Function, *arguments: Any) -> Count:
    """The work of one call.

    There is a unit for each call, each turn of a loop, and each item that is gone through,
    copied or moved.

    >>> def last(items):
    ...     return 99 in items
    >>> count_work(last, list(range(100))), count_work(last, set(range(100)))
    (101, 1)
    """
    restore_source(function)
    copies = [fresh(argument) for argument in arguments]
    with COUNTER.counting() as switchboard:
        for argument in copies:
            switchboard.include_class(type(argument))  # for its properties and operators
        before = COUNTER.total()
        outcome = run(function, copies)
        work = COUNTER.total() - before
    count = if_finished(work, function, outcome)
    if switchboard.unread and not isinstance(count, NoCount):
        count = NoCount("not counted", NO_TEXT.format(name=switchboard.unread))
    return announced(count)
