"""Running a student's code so that it cannot hang the kernel.

A trace function sees each line of the student's code before it runs, and counts it. Counting lines
gives the same verdict on a fast computer and a slow one. A memory limit catches loops that pile
things up, and a generous stopwatch is the last resort for those whose lines are slow. The guard
needs no signal or thread, so it works wherever Python does: in a widget's callback, and in a
browser.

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

# The limits on one call
MOST_LINES = 400_000
MOST_SECONDS = 20.0
MOST_MEMORY = 300_000_000  # bytes gained
MOST_DEPTH = 900  # calls that are waiting on one another

LOOK_EVERY = 0.01  # seconds between looks at the stopwatch and the memory
MORE_DEPTH = 3 * MOST_DEPTH  # added to Python's limit, so that the trace function always has room
TOO_DEEP = "too deep"  # the one reason for stopping that is reported as the student's own error

MOST_PLACES_SHOWN = 3  # lines of a traceback
GENERATED = "<lambda>", "__init__"  # what Python writes for a named tuple or a dataclass
LONGEST_ERROR = 500  # characters

# On Python 3.11, `while True: pass` on one line is a jump to itself, and is not reported as a line.
SELF_JUMP = bytes([dis.opmap["JUMP_BACKWARD"], 1])


def library_prefixes() -> tuple[str, ...]:
    """How the file names of Python's code, installed packages and the kit itself begin."""
    folders = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
    # In a browser or under Homebrew, the standard library is not where sysconfig says.
    folders.append(os.path.dirname(traceback.__file__))
    kit = Path(__file__).parents[1]
    for package in "minelib", "mineview", "minetutor", "notebooks/tasks":
        folders.append(str(kit / package))
    prefixes = [folder + os.sep for folder in folders]
    return (*prefixes, "<frozen")


LIBRARY_PREFIXES = library_prefixes()


@cache
def is_students(filename: str) -> bool:
    """Whether this file is a student's. A library is never stopped, since that could break it."""
    if filename.startswith(LIBRARY_PREFIXES):
        return False
    folders = Path(filename).parts
    return "site-packages" not in folders and "dist-packages" not in folders


def memory_in_use() -> int:
    """The bytes that Python is using.

    A desktop kernel has loaded psutil. Elsewhere Python can count for itself, which slows it down.
    """
    psutil = sys.modules.get("psutil")
    if psutil is not None:
        return int(psutil.Process().memory_info().rss)
    tracemalloc.start()
    current, _peak = tracemalloc.get_traced_memory()
    return current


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
        """Whether the call came to its own end, with no error."""
        return self.error is None and not self.stopped

    def trouble(self) -> str:
        """The error or the reason for stopping, with the student's own lines that led to it."""
        if self.error is None:
            return f"It was stopped: {self.stopped}."
        places = students_places(self.error)
        if self.stopped:
            heading = f"It was stopped: {self.stopped}. It had reached"
            return "\n".join([heading, *places[-1:]])
        error_line = traceback.format_exception_only(self.error)[-1].strip()
        return "\n".join([*places[-MOST_PLACES_SHOWN:], error_line[:LONGEST_ERROR]])


def students_places(error: BaseException) -> list[str]:
    """The student's lines in an error's traceback, each given once, from the outermost call."""
    places = []
    for frame in traceback.extract_tb(error.__traceback__):
        is_generated = frame.filename == "<string>" and frame.name in GENERATED
        if is_students(frame.filename) and not is_generated:
            code = frame.line or ""
            place = f"line {frame.lineno}, in {frame.name}:  {code}"
            places.append(place.rstrip(": "))
    return list(dict.fromkeys(places))


class Tripwire(partial[Any]):
    """A frame's trace function, which puts itself back when Python throws it away.

    When a trace function raises, Python turns tracing off, so a bare `except:` could swallow the
    Stop and loop on. But Python also drops its only reference to this object, and `__del__` turns
    tracing on again. Each later line then raises too, including those of the `except:` itself.
    """

    meter: "Meter"
    frame: FrameType

    def __del__(self) -> None:
        if self.meter.active and self.meter.reason and sys.gettrace() is None:
            sys.settrace(self.meter.on_call)
            self.frame.f_trace = self.meter.tripwire(self.frame)


class Meter:
    """Counts the lines, depth, time and memory of one call, and stops the call at a limit.

    The code in `own_file` counts as the student's, even if it is a library's.
    """

    def __init__(
        self, most_lines: int, most_seconds: float, pad: Scratchpad, own_file: str = ""
    ) -> None:
        self.most_lines = most_lines
        self.most_seconds = most_seconds
        self.pad = pad
        self.own_file = own_file

        self.active = True  # until the call has ended
        self.reason = ""  # why the call must stop, once it must
        self.lines = 0
        self.depth = 0
        self.stopwatch = Stopwatch()
        self.next_look = monotonic() + LOOK_EVERY

        self.memory_gauge: Callable[[], int] | None = None  # quicker than `memory_gained`
        self.memory_at_first_look: int | None = None
        self.was_tracing_memory = tracemalloc.is_tracing()

    def run(self, call: Callable[[], Any], on_call: Callable[..., Any] | None) -> Outcome:
        """The outcome of `call()`.

        `on_call` is the trace function: this meter's own, or one that passes the events on to it.
        """
        outcome = Outcome()
        usual_tracer = sys.gettrace()
        with quietly(self.pad, MORE_DEPTH):
            sys.settrace(on_call)
            try:
                outcome.value = call()
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                outcome.error = error
            finally:
                self.active = False
                sys.settrace(usual_tracer)
                if sys.getprofile() == self.stopwatch.on_builtin:
                    sys.setprofile(None)
                if not self.was_tracing_memory:
                    tracemalloc.stop()
        outcome.printed = self.pad.getvalue()
        outcome.lines = self.lines
        outcome.seconds = self.stopwatch.read()
        if self.reason != TOO_DEEP:
            outcome.stopped = self.reason
        return outcome

    # The two trace functions run for every call and every line, so each step in them is costly.

    def on_call(self, frame: FrameType, _event: str, _arg: Any) -> Any:
        """Python calls this as any function starts. Returns the trace function for its lines."""
        code = frame.f_code
        if not is_students(code.co_filename) and code.co_filename != self.own_file:
            return None
        if SELF_JUMP in code.co_code:
            frame.f_trace_opcodes = True
        if "sleep" in code.co_names and sys.getprofile() is None:
            sys.setprofile(self.stopwatch.on_builtin)
        self.depth += 1
        if self.depth > MOST_DEPTH and not self.reason:
            self.reason = TOO_DEEP
        return self.on_event

    def on_event(self, frame: FrameType, event: str, _arg: Any) -> None:
        """Python calls this before each line of a student's function, and as the function ends."""
        if event == "return":
            self.depth -= 1
            return
        if event == "exception" or not self.active:
            return
        self.lines += 1
        if not self.reason:
            if self.lines <= self.most_lines and monotonic() <= self.next_look:
                return
            self.reason = self.limit_passed()
        if self.reason:
            frame.f_trace = self.tripwire(frame)
            raise self.error()

    def error(self) -> BaseException:
        """What is raised in the student's code once it must stop."""
        if self.reason == TOO_DEEP:
            return RecursionError(f"more than {MOST_DEPTH} calls were waiting on one another")
        return Stop()

    def tripwire(self, frame: FrameType) -> Tripwire:
        """A new trace function for a frame that is being stopped."""
        wire = Tripwire(self.on_event)
        wire.meter = self
        wire.frame = frame
        return wire

    def limit_passed(self) -> str:
        """The limit that the call has passed, in words, or "" if it has passed none."""
        if self.lines > self.most_lines:
            return f"it ran {self.most_lines:,} lines without finishing"
        if self.stopwatch.read() > self.most_seconds:
            return f"it ran for {self.most_seconds:.2g} seconds without finishing"
        self.next_look = monotonic() + LOOK_EVERY
        gained = self.memory_gained() if self.memory_gauge is None else self.memory_gauge()
        if gained > MOST_MEMORY:
            return "it kept using more memory"
        return ""

    def memory_gained(self) -> int:
        """The bytes gained since this method was first called."""
        memory = memory_in_use()
        if self.memory_at_first_look is None:
            self.memory_at_first_look = memory
        return memory - self.memory_at_first_look


def free_frames(outcome: Outcome) -> None:
    """Free whatever a runaway loop piled up."""
    if outcome.error is not None:
        traceback.clear_frames(outcome.error.__traceback__)


def guarded(
    call: Callable[[], Any],
    most_lines: int = MOST_LINES,
    most_seconds: float = MOST_SECONDS,
    displays: int = 0,
) -> Outcome:
    """The outcome of `call()`, which may show this many displays.

    The only exception that gets through is the user's own interrupt.
    """
    meter = Meter(most_lines, most_seconds, Scratchpad(displays=displays))
    outcome = meter.run(call, meter.on_call)
    free_frames(outcome)
    return outcome
