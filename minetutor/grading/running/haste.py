"""Trials that are quick need no counting of lines, which makes them eight times slower.

No computer runs 400,000 lines in a millisecond. So a call is first made with the guard asleep, and a timer to wake it.
Only one that was slow, or recursed deeply, is made again under the guard.
"""

import signal
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from types import FrameType
from typing import Any

from minelib.guard import MOST_DEPTH, Meter, Outcome, free_frames
from minelib.quiet import Scratchpad
from minetutor.checking.trials import Args, Subject, Trial

QUICK, WAKE = 0.001, 0.02  # seconds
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

        signal.signal(signal.SIGALRM, wake)
        sys.setrecursionlimit(MOST_DEPTH)
        signal.setitimer(signal.ITIMER_REAL, WAKE)
        try:
            return call()
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            meter.seconds += QUICK * (sys.getrecursionlimit() != MOST_DEPTH)  # It may have given itself more room.

    free_frames(outcome := meter.run(timed, None))
    return outcome


def trials(subject: Subject, cases: Iterable[Args]) -> Iterator[Trial]:
    hasty, chances = replace(subject, guard=guarded_later), CHANCES if hasattr(signal, "setitimer") else 0
    for args in cases:
        if chances:
            start, trial = time.thread_time(), hasty.trial(args)
            is_quick = time.thread_time() - start + trial.outcome.seconds < QUICK
            if trial.outcome.stopped or (is_quick and not trial.ran_away):
                yield trial
                continue
            chances -= 1
        yield subject.trial(args)
