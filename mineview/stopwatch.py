"""How long a student's code has had, in seconds that do not depend on what else the computer is doing."""

import time
from functools import cache
from types import FrameType
from typing import Any

LONGEST_STEP = 0.25  # seconds that one line can be charged, since it may hold an import
USUAL_SAMPLE = 0.0005  # seconds. No ordinary computer takes longer over the loop in `slowness`.

processor_time = getattr(time, "thread_time", time.monotonic)  # A browser has only the clock on the wall.


@cache
def slowness() -> float:
    """How many times slower than an ordinary one this computer is, and never less than 1."""
    times = []
    for _ in range(5):
        start = time.perf_counter()
        sum(n * n for n in range(5000))
        times.append(time.perf_counter() - start)
    return max(1.0, min(times) / USUAL_SAMPLE)


class Stopwatch:
    """It runs while this thread is computing, and while it sleeps if `on_builtin` is Python's profile function."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self.last_reading = processor_time()
        self.fell_asleep = 0.0

    def read(self) -> float:
        now = processor_time()
        self.seconds += min((now - self.last_reading) / slowness(), LONGEST_STEP)
        self.last_reading = now
        return self.seconds

    def on_builtin(self, _frame: FrameType, event: str, function: Any) -> None:
        if function is time.sleep and event == "c_call":
            self.fell_asleep = time.monotonic()
        elif function is time.sleep and event == "c_return":
            self.seconds += min(time.monotonic() - self.fell_asleep, LONGEST_STEP)
