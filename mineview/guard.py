"""Running a student's code so that it cannot hang the kernel.

A trace function sees each line of the student's code before it runs, and counts it. Counting lines gives the
same verdict on a fast computer and a slow one. A memory limit catches loops that pile things up, and a generous
stopwatch is the last resort for those whose lines are slow. It needs no signal or thread, so it works wherever
Python does: in a widget's callback, and in a browser.

It cannot stop one call that never comes back from C, such as `sum(itertools.count())`.
"""

import dis
import os
import sys
import sysconfig
import traceback
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from time import monotonic
from types import FrameType
from typing import Any

from mineview.quiet import Scratchpad, quietly
from mineview.stopwatch import Stopwatch

MOST_LINES, MOST_SECONDS, MOST_MEMORY, MOST_DEPTH = 400_000, 20.0, 300_000_000, 900
LOOK_EVERY = 0.01  # seconds between looks at the stopwatch and the memory
LIBRARIES = (
    *(sysconfig.get_path(name) + os.sep for name in ("stdlib", "purelib", "platlib")),
    *(
        str(Path(__file__).parents[1] / package) + os.sep
        for package in ("minelib", "mineview", "minetutor", "notebooks/tasks")
    ),
    os.path.dirname(traceback.__file__) + os.sep,  # In a browser or under Homebrew, sysconfig gives another path.
    "<frozen",
)
# On Python 3.11, `while True: pass` on one line is a jump to itself, which is not reported as a line.
SELF_JUMP = bytes([dis.opmap["JUMP_BACKWARD"], 1])


@cache
def is_students(filename: str) -> bool:
    """Libraries are left alone: stopping one halfway could leave it broken."""
    return not filename.startswith(LIBRARIES) and {"site-packages", "dist-packages"}.isdisjoint(Path(filename).parts)


def memory_in_use() -> int:
    """In bytes. A desktop kernel has loaded psutil. Elsewhere Python can count for itself, which slows it down."""
    if psutil := sys.modules.get("psutil"):
        return int(psutil.Process().memory_info().rss)
    tracemalloc.start()
    return tracemalloc.get_traced_memory()[0]


class Stop(BaseException):
    """Raised inside the student's code to end it."""


@dataclass
class Outcome:
    """What happened in one call."""

    value: Any = None
    error: BaseException | None = None
    stopped: str = ""  # why the guard gave up, if it did
    printed: str = ""
    lines: int = 0
    seconds: float = 0.0

    @property
    def returned(self) -> bool:
        return self.error is None and not self.stopped

    def trouble(self) -> str:
        """The error or the reason for stopping, under the student's own lines that led to it."""
        if self.error is None:
            return f"It was stopped: {self.stopped}."
        frames = [f for f in traceback.extract_tb(self.error.__traceback__) if is_students(f.filename)]
        places = list(dict.fromkeys(f"line {f.lineno}, in {f.name}:  {f.line or ''}".rstrip(": ") for f in frames))
        if self.stopped:
            return "\n".join([f"It was stopped: {self.stopped}. It had reached", *places[-1:]])
        return "\n".join([*places[-3:], traceback.format_exception_only(self.error)[-1].strip()[:500]])


class Tripwire(partial[Any]):
    """A frame's trace function, which puts itself back when Python throws it away.

    When a trace function raises, Python turns tracing off, so a bare `except:` could swallow the Stop and loop
    on. But Python also drops its only reference to this object, and `__del__` turns tracing on again. Each
    later line then raises too, including those of the `except:` itself.
    """

    meter: "Meter"
    frame: FrameType

    def __del__(self) -> None:
        if self.meter.active and self.meter.reason and sys.gettrace() is None:
            sys.settrace(self.meter.on_call)
            self.frame.f_trace = self.meter.tripwire(self.frame)


class Meter:
    """The tally for one call. The code in `own_file` counts as the student's, even if it is a library's."""

    def __init__(self, most_lines: int, most_seconds: float, pad: Scratchpad, own_file: str = "") -> None:
        self.pad, self.own_file = pad, own_file
        self.weigh: Callable[[], int] | None = None  # a quicker way to find the memory gained
        self.most_lines, self.lines, self.depth = most_lines, 0, 0
        self.most_seconds, self.stopwatch = most_seconds, Stopwatch()
        self.active, self.reason, self.next_look = True, "", monotonic() + LOOK_EVERY
        self.memory: int | None = None  # the bytes in use when the weighing began
        self.was_weighing = tracemalloc.is_tracing()

    def tripwire(self, frame: FrameType) -> Tripwire:
        wire = Tripwire(self.on_event)
        wire.meter, wire.frame = self, frame
        return wire

    def on_call(self, frame: FrameType, _event: str, _arg: Any) -> Any:
        if not is_students(filename := frame.f_code.co_filename) and filename != self.own_file:
            return None
        if SELF_JUMP in frame.f_code.co_code:
            frame.f_trace_opcodes = True
        if "sleep" in frame.f_code.co_names and sys.getprofile() is None:
            sys.setprofile(self.stopwatch.on_builtin)
        self.depth += 1
        if self.depth > MOST_DEPTH:
            self.reason = self.reason or "too deep"
        return self.on_event

    def on_event(self, frame: FrameType, event: str, _arg: Any) -> None:
        if event == "return":
            self.depth -= 1
        elif event != "exception" and self.active:
            self.lines += 1
            if self.reason or self.lines > self.most_lines or monotonic() > self.next_look:
                self.reason = self.reason or self.excess()
                if self.reason:
                    frame.f_trace = self.tripwire(frame)
                    if self.reason == "too deep":
                        raise RecursionError(f"more than {MOST_DEPTH} calls were waiting on one another")
                    raise Stop

    def excess(self) -> str:
        """The limit that has been passed, if any."""
        if self.lines > self.most_lines:
            return f"it ran {self.most_lines:,} lines without finishing"
        if self.stopwatch.read() > self.most_seconds:
            return f"it ran for {self.most_seconds:.0f} seconds without finishing"
        self.next_look = monotonic() + LOOK_EVERY
        return "it kept using more memory" if (self.weigh or self.memory_gained)() > MOST_MEMORY else ""

    def memory_gained(self) -> int:
        memory = memory_in_use()
        self.memory = memory if self.memory is None else self.memory
        return memory - self.memory

    def run(self, call: Callable[[], Any], on_call: Callable[..., Any] | None) -> Outcome:
        """The outcome of `call()`, traced by this meter's `on_call` or by one that passes the events on to it."""
        outcome, tracer = Outcome(), sys.gettrace()
        with quietly(self.pad, 3 * MOST_DEPTH):  # so that the trace function itself never runs out of room
            sys.settrace(on_call)
            try:
                outcome.value = call()
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                outcome.error = error
            finally:
                self.active = False
                sys.settrace(tracer)
                if sys.getprofile() == self.stopwatch.on_builtin:
                    sys.setprofile(None)
                if not self.was_weighing:
                    tracemalloc.stop()
        outcome.printed, outcome.lines, outcome.seconds = self.pad.getvalue(), self.lines, self.stopwatch.read()
        outcome.stopped = "" if self.reason == "too deep" else self.reason
        return outcome


def free_frames(outcome: Outcome) -> None:
    """Free whatever a runaway loop piled up."""
    if outcome.error is not None:
        traceback.clear_frames(outcome.error.__traceback__)


def guarded(
    call: Callable[[], Any], most_lines: int = MOST_LINES, most_seconds: float = MOST_SECONDS, displays: int = 0
) -> Outcome:
    """The outcome of `call()`, which may show this many displays. Only the user's own interrupt is raised."""
    meter = Meter(most_lines, most_seconds, Scratchpad(displays=displays))
    free_frames(outcome := meter.run(call, meter.on_call))
    return outcome
