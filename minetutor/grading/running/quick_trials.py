"""Trials that are quick need no counting of lines, which makes them eight times slower.

No computer runs 400,000 lines in a millisecond. So a call is first made with the guard asleep, and a timer to wake it.
Only one that was slow, or recursed deeply, is made again under the guard.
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

QUICK, WAKE = 0.001, 0.02  # seconds of computing
CHANCES = 3  # After this many slow calls, the rest are likely to be slow too.


def guarded_later(call: Callable[[], Any], most_lines: int, most_seconds: float) -> Outcome:
    meter = Meter(most_lines, most_seconds, Scratchpad())

    def timed() -> Any:
        usual = sys.getrecursionlimit()

        def wake(_: int, frame: FrameType | None) -> None:
            sys.setrecursionlimit(usual)
            while frame:
                frame.f_trace, frame = meter.on_call(frame, "call", None), frame.f_back
            sys.settrace(meter.on_call)

        signal.signal(signal.SIGPROF, wake)
        sys.setrecursionlimit(MOST_DEPTH)
        signal.setitimer(signal.ITIMER_PROF, WAKE)
        try:
            return call()
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
            if sys.getrecursionlimit() != MOST_DEPTH:  # It was woken, or has given itself more room.
                meter.stopwatch.seconds += QUICK

    free_frames(outcome := meter.run(timed, None))
    return outcome


def trials(subject: Subject, cases: Iterable[Args]) -> Iterator[Trial]:
    hasty, chances = replace(subject, guard=guarded_later), CHANCES if hasattr(signal, "setitimer") else 0
    for args in cases:
        if chances:
            trial = hasty.trial(args)
            is_quick = trial.outcome.seconds < QUICK
            if trial.outcome.stopped or (is_quick and not trial.ran_away):
                yield trial
                continue
            chances -= 1
        yield subject.trial(args)


def layouts(subject: Subject, arguments: Args, samples: int) -> Counter[Any] | None:
    """How often a placement gives each result with the first so many seeds, or None if any call needs a closer look."""
    seen, slow = Counter[Any](), []

    def sample() -> bool:
        for seed in range(samples):
            signal.setitimer(signal.ITIMER_PROF, WAKE)
            given, start = tuple(map(fresh, arguments)), time.thread_time()
            seen[tuple(sorted(map(tuple, subject.function(*given, Random(seed)))))] += 1
            if time.thread_time() - start > QUICK:
                slow.append(seed)
            if given != arguments or len(slow) > samples // 50:
                return False
        return True

    if hasattr(signal, "setitimer") and guarded_later(sample, MOST_LINES, MOST_SECONDS).value:
        return seen if all(subject.trial((*arguments, Seed(seed))).outcome.returned for seed in slow) else None
    return None
