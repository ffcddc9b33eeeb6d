"""How long a student's code has run, in seconds that do not depend on the computer or its load."""

import sys
import time
from functools import cache
from types import FrameType
from typing import Any

LONGEST_STEP = 0.25  # seconds that one line can be charged, since a browser's tab may be paused
USUAL_SAMPLE = 0.00015  # seconds that a quick computer takes over the loop in `slowness`

# A browser has no processor time, only the clock on the wall.
processor_time = getattr(time, "thread_time", time.monotonic)


@cache
def slowness() -> float:
    """How many times slower than a quick one this computer is, and never less than 1."""
    samples = []
    for _ in range(5):
        start = time.perf_counter()
        sum(i * i for i in range(5000))
        samples.append(time.perf_counter() - start)
    return max(1.0, min(samples) / USUAL_SAMPLE)


class Stopwatch:
    """Counts the seconds for which this thread computes.

    It also counts sleep, if `on_builtin` is set as Python's profile function.
    """

    def __init__(self) -> None:
        self.seconds = 0.0
        self.last_reading = processor_time()
        self.modules = len(sys.modules)
        self.fell_asleep_at = 0.0

    def read(self) -> float:
        """The seconds so far, as a quick computer would have taken them."""
        now = processor_time()
        step = (now - self.last_reading) / slowness()
        if len(sys.modules) == self.modules:  # A step with an import in it is free.
            self.seconds += min(step, LONGEST_STEP)
        self.modules = len(sys.modules)
        self.last_reading = now
        return self.seconds

    def on_builtin(self, _frame: FrameType, event: str, function: Any) -> None:
        """Add the time spent in each call of `time.sleep`."""
        if function is not time.sleep:
            return
        if event == "c_call":
            self.fell_asleep_at = time.monotonic()
        elif event == "c_return":
            slept = time.monotonic() - self.fell_asleep_at
            self.seconds += min(slept, LONGEST_STEP)
