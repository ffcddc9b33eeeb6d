"""Making a call while the student's functions have their copies in place of their own code."""

import sys
import threading
from collections.abc import Callable
from time import monotonic
from types import CodeType, FrameType, FunctionType
from typing import Any

from mineview.checkpoints.compiling import copy_of, slot
from mineview.checkpoints.reach import Unforeseeable, reach_of
from mineview.guard import MOST_DEPTH, TOO_DEEP, Meter, Outcome, free_frames, guarded, is_students
from mineview.quiet import Scratchpad

FEWEST_CALLS_BETWEEN_LOOKS = 20  # at the depth, which takes a walk through every waiting call

slot_in_use = threading.Lock()  # A button can start a check while a cell is running another.


class Guard:
    """Guards the calls of one function, by checkpoints if it can, and otherwise by tracing."""

    def __init__(self, function: Any) -> None:
        self.copies = copies_for(function)

    def run(self, call: Callable[[], Any], most_lines: int, most_seconds: float) -> Outcome:
        """The outcome of `call()`, which runs no code of the student's but through the function."""
        if self.copies is None or not slot_in_use.acquire(blocking=False):
            return guarded(call, most_lines, most_seconds)

        originals = {function: function.__code__ for function in self.copies}
        try:
            meter = slot.meter = CheckpointMeter(most_lines, most_seconds)
            put_in_place(self.copies)
            outcome = meter.run(call, on_call=None)
        finally:
            put_in_place(originals)
            slot_in_use.release()
        if meter.reason == TOO_DEEP and not isinstance(outcome.error, RecursionError):
            outcome.error = meter.error()  # The student's code has caught the first.
        free_frames(outcome)
        return outcome


def copies_for(function: Any) -> dict[FunctionType, CodeType] | None:
    """A copy of the code of each function within reach, or None unless they all have one."""
    try:
        reach = reach_of(function)
    except Unforeseeable:
        return None
    copies = {}
    for each in reach:
        copy = copy_of(each.__code__)
        if copy is None:
            return None
        copies[each] = copy
    return copies


def put_in_place(codes: dict[FunctionType, CodeType]) -> None:
    for function, code in codes.items():
        function.__code__ = code


class CheckpointMeter(Meter):
    """A meter that hears from checkpoints. It counts no more lines than a trace would.

    Once the call must stop, every checkpoint raises. So no `except:` can keep a loop going.
    """

    def __init__(self, most_lines: int, most_seconds: float) -> None:
        super().__init__(most_lines, most_seconds, Scratchpad())
        self.thread = threading.get_ident()
        self.calls_until_look = MOST_DEPTH  # It takes this many to go too deep.

    def on_turn(self, lines: int) -> bool:
        """The checkpoint of a loop, whose turn will run at least this many lines."""
        self.lines += lines
        if self.lines > self.most_lines or monotonic() > self.next_look:
            self.look()
        return True

    def on_function(self, lines: int) -> bool:
        """The checkpoint of a function, which will run at least this many lines."""
        self.calls_until_look -= 1
        if self.calls_until_look < 0:
            self.look_at_depth()
        return self.on_turn(lines)

    def look_at_depth(self) -> None:
        """Count the student's calls that are waiting, and note if there are too many."""
        depth = 0
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_code is not Meter.run.__code__:
            if is_students(frame.f_code.co_filename):
                depth += 1
            frame = frame.f_back
        self.calls_until_look = max(MOST_DEPTH - depth, FEWEST_CALLS_BETWEEN_LOOKS)
        if depth > MOST_DEPTH and not self.reason:
            self.reason = TOO_DEEP
            self.look()

    def look(self) -> None:
        """Raise if the call must stop. A copy that outlives its call is left to run."""
        if not self.active or threading.get_ident() != self.thread:
            return
        if not self.reason:
            self.reason = self.limit_passed()
        if self.reason:
            self.next_look = 0.0
            raise self.error()
