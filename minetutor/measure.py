"""Counting what a function does, without changing it.

Counts are the same on every computer, and seconds are not.
"""

from collections.abc import Iterator
from random import Random
from typing import Any

from minetutor.checking.trials import Function, fresh
from minetutor.tracing.tracer import tally

__all__ = ["count_picks", "count_steps", "count_work"]

MOST_LINES = 2_000_000


def run(function: Function, *arguments: Any, counts_work: bool = False) -> int:
    """Call a function under a guard, and return its work if that is counted.

    A function that fails is measured as far as it got, so that a notebook goes on.
    """
    if not callable(function):
        raise TypeError(
            "Give the function itself first, without parentheses, and then its arguments."
        )
    trace = tally(function, arguments, MOST_LINES, counts_work)
    if not trace.outcome.returned:
        name = getattr(function, "__name__", "It")
        reason = trace.outcome.trouble().splitlines()[-1]
        print(f"{name} did not finish. {reason}")
    return trace.work


def count_picks(place: Function, rows: int, cols: int, mines: int, seed: int = 1) -> int:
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

    run(place, rows, cols, mines, Counting(seed))
    return picks


def count_steps(count: Function, B: Any, steps: Any) -> int:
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

    run(count, fresh(B), Table(steps))
    return taken


def count_work(function: Function, *arguments: Any) -> int:
    """The work of one call.

    There is a unit for each call, each turn of a loop, and each item that is searched or copied.

    >>> def last(items):
    ...     return 99 in items
    >>> count_work(last, list(range(100))), count_work(last, set(range(100)))
    (101, 1)
    """
    copies = [fresh(argument) for argument in arguments]
    return run(function, *copies, counts_work=True)
