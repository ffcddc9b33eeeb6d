"""Trying a function without counting its lines, since counting makes it eight times slower.

No computer runs 400,000 lines in a millisecond. So a call is first made with no counting, and with
a timer that starts the count if the call goes on. Only a call that was slow, or recursed deeply,
is made again under the full guard. All of this runs in the student's process.
"""

import signal
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from random import Random
from types import FrameType
from typing import Any

from minetutor.checking.trials import Args, Seed, Subject, Trial, fresh
from mineview.guard import MOST_DEPTH, MOST_LINES, MOST_SECONDS, Meter, Outcome, free_frames
from mineview.quiet import Scratchpad

# Both are in seconds of computing.
QUICK = 0.001  # A call that takes less than this cannot have run too many lines.
COUNT_AFTER = 0.02  # when the timer starts the count

MOST_SLOW_CALLS = 3  # After this many slow calls, the rest are likely to be slow too.
SAMPLES_PER_SLOW_CALL = 50  # In a tally of layouts, one call in this many may be slow.


def has_timer() -> bool:
    """Whether this system can interrupt a call after some time. Windows cannot."""
    return hasattr(signal, "setitimer")


def guarded_later(call: Callable[[], Any], most_lines: int, most_seconds: float) -> Outcome:
    """The outcome of `call()`, as from `guarded`, but with no lines counted until COUNT_AFTER."""
    meter = Meter(most_lines, most_seconds, Scratchpad())

    def call_with_timer() -> Any:
        usual_depth = sys.getrecursionlimit()

        def start_counting(_signal: int, frame: FrameType | None) -> None:
            sys.setrecursionlimit(usual_depth)
            while frame:  # The calls that are already under way must be traced too.
                frame.f_trace = meter.on_call(frame, "call", None)
                frame = frame.f_back
            sys.settrace(meter.on_call)

        signal.signal(signal.SIGPROF, start_counting)
        sys.setrecursionlimit(MOST_DEPTH)
        signal.setitimer(signal.ITIMER_PROF, COUNT_AFTER)
        try:
            return call()
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
            # If the count was started, or the call gave itself more room, it must not seem quick.
            if sys.getrecursionlimit() != MOST_DEPTH:
                meter.stopwatch.seconds += QUICK

    outcome = meter.run(call_with_timer, None)
    free_frames(outcome)
    return outcome


def trials(subject: Subject, cases: Iterable[Args]) -> Iterator[Trial]:
    """The trial of each case, with its lines counted only if that could change the result."""
    uncounted = replace(subject, guard=guarded_later)
    slow_calls_left = MOST_SLOW_CALLS if has_timer() else 0
    for args in cases:
        if slow_calls_left:
            trial = uncounted.trial(args)
            is_quick = trial.outcome.seconds < QUICK
            if trial.outcome.stopped or (is_quick and not trial.ran_away):
                yield trial
                continue
            slow_calls_left -= 1
        yield subject.trial(args)


def tally_layouts(subject: Subject, arguments: Args, samples: int) -> Counter[Any] | None:
    """How often a placement gives each result, with the seeds from 0 up to `samples`.

    Returns None if any call needs a closer look.
    """
    if not has_timer():
        return None
    tally: Counter[Any] = Counter()
    slow_seeds = []
    most_slow = samples // SAMPLES_PER_SLOW_CALL

    def tally_every_seed() -> bool:
        """Returns False at once if a call changes its arguments, or too many are slow."""
        for seed in range(samples):
            signal.setitimer(signal.ITIMER_PROF, COUNT_AFTER)  # Each call gets the whole delay.
            given = tuple(map(fresh, arguments))
            start = time.thread_time()
            cells = subject.function(*given, Random(seed))
            layout = tuple(sorted(map(tuple, cells)))
            tally[layout] += 1
            if time.thread_time() - start > QUICK:
                slow_seeds.append(seed)
            if given != arguments or len(slow_seeds) > most_slow:
                return False
        return True

    is_complete = guarded_later(tally_every_seed, MOST_LINES, MOST_SECONDS).value
    if is_complete and returns_under_guard(subject, arguments, slow_seeds):
        return tally
    return None


def returns_under_guard(subject: Subject, arguments: Args, seeds: list[int]) -> bool:
    """Whether a placement returns for each of these seeds, when its lines are counted."""
    for seed in seeds:
        trial = subject.trial((*arguments, Seed(seed)))
        if not trial.outcome.returned:
            return False
    return True
