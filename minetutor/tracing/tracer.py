"""The one way to find out what a student's function does: run it under the guard, with a trace.

The function itself is not touched. For only its result and a count of its lines, `guarded` is
enough.
"""

import inspect
import sys
from collections.abc import Callable, Sequence
from types import FrameType
from typing import Any

from minetutor.tracing.recorder import Recorder
from minetutor.tracing.syntax import Sources
from minetutor.tracing.trace import Trace
from mineview.guard import MOST_LINES, MOST_SECONDS, SELF_JUMP, Meter, Outcome, free_frames
from mineview.quiet import Scratchpad
from mineview.values import plain

MOST_STEPS = 3000
MOST_RECORDED_LINES = 50_000  # After its steps are no longer kept, a call has this long to finish.
FIRST_STEPS = 1000
FIRST_LINES = 10_000
MOST_PRINTED = 20_000  # characters

TraceFunction = Callable[[FrameType, str, Any], Any]


def record(
    function: Callable[..., Any],
    arguments: Sequence[Any],
    most_seconds: float = MOST_SECONDS,
    only_the_start: bool = False,
) -> Trace:
    """The trace, with steps, of a call on these very arguments. A generator is run to its end.

    `only_the_start` is for a call that is known to be too long to keep.
    """

    def call() -> Any:
        result = function(*arguments)
        return list(result) if inspect.isgenerator(result) else result

    most_steps = FIRST_STEPS if only_the_start else MOST_STEPS
    most_lines = FIRST_LINES if only_the_start else MOST_RECORDED_LINES
    meter = Meter(most_lines, most_seconds, Scratchpad(MOST_PRINTED), file_of(function))
    return Tracer(meter, most_steps).run(call)


def tally(
    function: Callable[..., Any], arguments: Sequence[Any], most_lines: int = MOST_LINES
) -> Trace:
    """The trace of a call without its steps, which is far quicker."""
    meter = Meter(most_lines, MOST_SECONDS, Scratchpad(), file_of(function))
    return Tracer(meter).run(lambda: plain(function(*arguments)))


def outcome_of(call: Callable[[], Any], function: Callable[..., Any], most_lines: int) -> Outcome:
    """The outcome of a call that runs this function, with nothing kept of what it did."""
    meter = Meter(most_lines, MOST_SECONDS, Scratchpad(), file_of(function))
    outcome = meter.run(call, meter.on_call)
    free_frames(outcome)
    return outcome


def file_of(function: Callable[..., Any]) -> str:
    """The file that defines a function, or "". Code there is traced even if it is a library's."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    return str(getattr(code, "co_filename", ""))


class Tracer:
    """The trace functions for one call. The meter gets each event first, and may stop the call."""

    def __init__(self, meter: Meter, most_steps: int = 0) -> None:
        self.meter = meter
        self.trace = Trace()
        self.recorder = Recorder(meter, Sources(), most_steps)
        if most_steps:
            meter.memory_gauge = self.recorder.memory_gained

    def run(self, call: Callable[[], Any]) -> Trace:
        """Make the call, and return its trace."""
        # Python 3.12 reports instructions only if it is asked to before tracing starts.
        sys._getframe().f_trace_opcodes = True
        outcome = self.meter.run(call, self.on_call)
        self.trace.outcome = outcome
        self.trace.steps = self.recorder.finish(outcome)
        self.trace.is_cut = self.recorder.is_cut
        free_frames(outcome)
        return self.trace

    def on_call(self, frame: FrameType, event: str, arg: Any) -> TraceFunction | None:
        """Note that a frame has begun, and return its trace function if it needs one."""
        self.trace.called.add(frame.f_code)
        is_students_frame = self.meter.on_call(frame, event, arg)
        if not is_students_frame:
            if self.recorder.is_on and self.recorder.is_awaited(frame):
                frame.f_trace_lines = False
                return self.recorder.on_library_event
            return None

        if self.recorder.is_on and self.recorder.enter(frame):  # It needs each instruction.
            frame.f_trace = self.on_event
            frame.f_trace_opcodes = True
        return self.on_event

    def on_event(self, frame: FrameType, event: str, arg: Any) -> None:
        """The trace function of a student's frame."""
        code = frame.f_code
        if event != "opcode" or SELF_JUMP in code.co_code:
            self.meter.on_event(frame, event, arg)
        if self.recorder.most_steps:
            self.recorder.on_event(frame, event, arg)
        if event == "line":
            self.trace.lines.add((code.co_filename, frame.f_lineno))
