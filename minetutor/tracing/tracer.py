"""The one way to find out what a student's function does: run it under the guard, and read the trace.

The function itself is not touched. For only its result and a count of its lines, `guarded` is enough.
"""

import inspect
import sys
from collections.abc import Callable, Sequence
from types import FrameType
from typing import Any

from minetutor.tracing.recorder import Recorder
from minetutor.tracing.syntax import Sources
from minetutor.tracing.trace import Trace
from minetutor.tracing.work import work_in
from mineview.guard import MOST_LINES, MOST_SECONDS, SELF_JUMP, Meter, free_frames
from mineview.quiet import Scratchpad
from mineview.values import plain

MOST_STEPS = 3000
MOST_RECORDED_LINES = 50_000  # After its steps are no longer kept, a call has this long to finish.
MOST_PRINTED = 20_000  # characters


def file_of(function: Callable[..., Any]) -> str:
    """The function that is given is followed even if it is a library's."""
    return str(getattr(getattr(inspect.unwrap(function), "__code__", None), "co_filename", ""))


def record(function: Callable[..., Any], arguments: Sequence[Any], most_seconds: float = MOST_SECONDS) -> Trace:
    """The trace of a call on these very arguments, with its steps. A generator is run to its end."""

    def call() -> Any:
        result = function(*arguments)
        return list(result) if inspect.isgenerator(result) else result

    meter = Meter(MOST_RECORDED_LINES, most_seconds, Scratchpad(MOST_PRINTED), file_of(function))
    return Tracer(meter, most_steps=MOST_STEPS).run(call)


def tally(
    function: Callable[..., Any], arguments: Sequence[Any], most_lines: int = MOST_LINES, counts_work: bool = False
) -> Trace:
    """The trace of a call without its steps, which is far quicker."""
    meter = Meter(most_lines, MOST_SECONDS, Scratchpad(), file_of(function))
    return Tracer(meter, counts_work=counts_work).run(lambda: plain(function(*arguments)))


class Tracer:
    """Hears what Python reports of one call. The meter hears it first, and may stop the call."""

    def __init__(self, meter: Meter, most_steps: int = 0, counts_work: bool = False) -> None:
        self.meter, self.counts_work = meter, counts_work
        self.trace, self.sources = Trace(), Sources()
        self.recorder = Recorder(meter, self.sources, most_steps)
        self.last_lines: dict[FrameType, int] = {}  # for each call that is under way
        if most_steps:
            meter.weigh = self.recorder.memory_gained

    def run(self, call: Callable[[], Any]) -> Trace:
        sys._getframe().f_trace_opcodes = True  # Python 3.12 reports instructions only if asked before tracing starts.
        self.trace.outcome = outcome = self.meter.run(call, self.on_call)
        self.trace.steps, self.trace.is_cut = self.recorder.finish(outcome), self.recorder.is_cut
        free_frames(outcome)
        return self.trace

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        self.trace.called.add(frame.f_code)
        if not self.meter.on_call(frame, event, arg):
            if not self.recorder.is_on or not self.recorder.is_awaited(frame):
                return None
            frame.f_trace_lines = False
            return self.recorder.on_library_event
        if self.counts_work:
            self.trace.work += work_in(frame, event, self.sources[frame.f_code])
        if self.counts_work or (self.recorder.is_on and self.recorder.enter(frame)):
            frame.f_trace, frame.f_trace_opcodes = self.on_event, True
        return self.on_event

    def on_event(self, frame: FrameType, event: str, arg: Any) -> None:
        code = frame.f_code
        if event != "opcode" or SELF_JUMP in code.co_code:
            self.meter.on_event(frame, event, arg)
        if self.counts_work:
            self.trace.work += work_in(frame, event, self.sources[code], self.last_lines.get(frame, 0))
        elif self.recorder.most_steps:
            self.recorder.on_event(frame, event, arg)
        if event == "line":
            self.trace.lines.add((code.co_filename, frame.f_lineno))
            self.last_lines[frame] = frame.f_lineno
        elif event == "return":
            self.last_lines.pop(frame, None)
