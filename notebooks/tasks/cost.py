"""The exercises of lesson 03c, Cost."""

from random import Random
from time import perf_counter
from typing import Any

from minelib.grid import Cell
from minetutor.checking.kinds import Scaffold
from minetutor.checking.misses import BrokenRule, Miss
from minetutor.checking.mistake import FailingShortcut
from minetutor.checking.trials import Diagnosis, Evidence, Function, Seed, Subject
from minetutor.measure import count_work
from minetutor.measure.no_count import Count
from minetutor.tracing.tracer import tally

Request = tuple[int, int, int]  # rows, cols, mines

# The lesson's own methods, which the cases hand to a student's function


def partial_shuffle(rows: int, cols: int, mines: int, rng: Random) -> list[Cell]:
    deck = list(range(rows * cols))
    chosen = []
    for i in range(mines):
        j = rng.randrange(i, len(deck))
        deck[i], deck[j] = deck[j], deck[i]
        chosen.append(divmod(deck[i], cols))
    return chosen


def retry_with_set(rows: int, cols: int, mines: int, rng: Random) -> list[Cell]:
    used = set()
    chosen: list[Cell] = []
    while len(chosen) < mines:
        number = rng.randrange(rows * cols)
        if number not in used:
            used.add(number)
            chosen.append(divmod(number, cols))
    return chosen


# work_on: a method's work on each of several boards


def work_on(method: Function, boards: list[Request]) -> list[Count]:
    counts = []
    for rows, cols, mines in boards:
        work = count_work(method, rows, cols, mines, Random(1))
        counts.append(work)
    return counts


def work_on_rules(miss: Miss, method: Function, boards: list[Request]) -> BrokenRule:
    """Say which call gives the count that is wrong or missing."""
    if miss.wanted is None:
        return "miscounted", "The list has one count for each board, and no more"
    rows, cols, mines = boards[miss.place]
    call = f"count_work(method, {rows}, {cols}, {mines}, Random(1))"
    return "miscounted", f"Item {miss.place} is `{call}`, which is {miss.wanted}"


def ignores_method(method: Function, boards: list[Request]) -> list[Count]:
    """It ignores `method`, and always counts the work of `partial_shuffle`."""
    return work_on(partial_shuffle, boards)


Scaffold(
    "work_on",
    work_on,
    cases=[
        (partial_shuffle, [(10, 10, 5)]),
        (partial_shuffle, [(2, 3, 1), (4, 3, 2)]),
        (retry_with_set, [(2, 3, 5), (4, 3, 11), (2, 3, 5)]),
        (retry_with_set, []),
        (partial_shuffle, [(rows, 3, 2) for rows in range(1, 13)]),
    ],
    rules=work_on_rules,
    mistakes=[ignores_method],
    hints=[
        "Look at the call of `count_work` above. It has five arguments.",
        "The first is the function to measure, which is now in `method`. The next three vary too.",
        "The gap is `count_work(method, rows, cols, mines, Random(1))`.",
    ],
    reasoning=(
        "`method` is a parameter like any other, but what it holds is a function. So this one "
        "experiment can measure any way of placing mines."
    ),
)


# retry_with_list: retry that searches a list for each pick


def retry_with_list(rows: int, cols: int, mines: int, rng: Random) -> list[Cell]:
    used = []
    chosen: list[Cell] = []
    while len(chosen) < mines:
        number = rng.randrange(rows * cols)
        if number not in used:
            used.append(number)
            chosen.append(divmod(number, cols))
    return chosen


def searches_nothing(subject: Subject) -> bool:
    """Whether an answer does far less work than one that searches a list."""
    request = 10, 10, 90, Random(1)
    return count_work(subject.function, *request) < count_work(retry_with_list, *request) / 4


def forgets_picks(rows: int, cols: int, mines: int, rng: Random) -> list[Cell]:
    """It never finds a number in `used`, so a cell can be chosen twice. What goes into `used`?"""
    return [divmod(rng.randrange(rows * cols), cols) for _ in range(mines)]


STILL_A_SET = FailingShortcut(
    name="keeps_a_set",
    advice="It does not search a list, and that is what we want to measure. Make `used` a list.",
    test=searches_nothing,
)

Scaffold(
    "retry_with_list",
    retry_with_list,
    cases=[
        (1, 2, 1, Seed(1)),
        (1, 2, 2, Seed(1)),
        (2, 3, 5, Seed(2)),
        (3, 2, 6, Seed(3)),
        (2, 3, 0, Seed(4)),
        (16, 30, 99, Seed(5)),
    ],
    mistakes=[forgets_picks, STILL_A_SET],
    hints=[
        "Hold it beside `retry_with_set`. Only the two lines that need a set have to change.",
        "One gap makes an empty list. The other remembers the number that was just picked.",
        "An empty list is `[]`, and a list has `.append` where a set has `.add`.",
    ],
    reasoning=(
        "The line `if number not in used:` has not changed, and it gives the same answers. But "
        "now it has to go through the list to find them."
    ),
)


# seconds_for: a stopwatch

# The call that is timed deals thousands of cards. On any computer it takes between these times.
# It is a shuffle, since a retry that an answer gave the wrong arguments might never end.
FEWEST_SECONDS = 0.0005
MOST_SECONDS = 5


def seconds_for(method: Function, rows: int, cols: int, mines: int) -> float:
    start = perf_counter()
    method(rows, cols, mines, Random(1))
    return perf_counter() - start


def judge_seconds_for(result: Any, *_: Any) -> str | None:
    """What is wrong with a time that this call cannot have taken."""
    if not isinstance(result, float):
        return "It should return the seconds, as a number with its decimal places."
    if result < 0:
        return "A time is never negative. Take the earlier reading away from the later one."
    if result < FEWEST_SECONDS:
        return "That is too quick. Is `method` called between the two readings?"
    if result > MOST_SECONDS:
        return "That is too long. Return the difference between two readings, in seconds."
    return None


def times_something_else(subject: Subject) -> bool:
    """Whether an answer never calls the method, or slows it down by counting its work."""
    called = tally(subject.function, [partial_shuffle, 2, 3, 4]).called
    return partial_shuffle.__code__ not in called or count_work.__code__ in called


NOT_THE_METHOD = FailingShortcut(
    name="times_something_else",
    advice="Between the two readings it should do just `method(rows, cols, mines, Random(1))`.",
    test=times_something_else,
)


class Stopwatch(Scaffold):
    """An exercise that rightly throws a result away, which the usual diagnoses would blame."""

    def diagnose(self, evidence: Evidence) -> Diagnosis | None:
        """The mistake that explains a crash. The judge has said all there is about a result."""
        if evidence.shown.outcome.returned:
            return None
        return super().diagnose(evidence)


Stopwatch(
    "seconds_for",
    seconds_for,
    cases=[(partial_shuffle, 100, 150, 12_000), (partial_shuffle, 160, 90, 14_400)],
    mistakes=[NOT_THE_METHOD],
    judge=judge_seconds_for,
    hints=[
        "The first gap is the thing to be timed. The second needs another reading of the clock.",
        "`method` holds a function, so you call it as you would any other.",
        "After the call, return `perf_counter() - start`.",
    ],
    reasoning=(
        "One reading means nothing alone, since the clock starts from no moment in particular. "
        "The method's result is not needed, so it is not kept."
    ),
)
