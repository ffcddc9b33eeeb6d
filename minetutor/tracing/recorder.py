"""Turning the events that Python reports to a trace function into steps."""

import ast
import inspect
import sys
import traceback
from contextlib import suppress
from random import Random
from types import CodeType, FrameType
from typing import Any, TypeVar

from minetutor.tracing.events import events_at, loop_events
from minetutor.tracing.expressions import Unknown
from minetutor.tracing.scope import NO_RESULT, Scope
from minetutor.tracing.snapshots import Value
from minetutor.tracing.syntax import Sources, Statement, is_comprehension
from minetutor.tracing.trace import Access, Result, Step
from mineview.guard import SELF_JUMP, Meter, Outcome, is_students

T = TypeVar("T")

MOST_UNRECORDED_LINES = 500  # Beyond this, the last step says too little of the memory in use.
BYTES_PER_ITEM = 8


class Recorder:
    """Builds the steps of one run. A step is open while its statement runs, and is then kept."""

    def __init__(self, meter: Meter, sources: Sources, most_steps: int) -> None:
        self.meter = meter
        self.sources = sources
        self.most_steps = most_steps
        self.steps: list[Step] = []
        self.step: Step | None = None  # the one that is open
        self.scope: Scope | None = None  # of the call that is running
        self.first_scope: Scope | None = None
        self.offsets: dict[FrameType, int] = {}  # the last instruction of each recorded frame
        self.last_error: BaseException | None = None
        self.is_cut = False  # There are too many steps to keep any more.

    @property
    def is_on(self) -> bool:
        return self.most_steps > 0 and not self.is_cut and not self.meter.reason

    def memory_gained(self) -> int:
        """The bytes that the run has taken so far.

        Without psutil, measuring that makes recording ten times slower. So while each line is
        being kept, it is estimated from the sizes of the variables.
        """
        is_behind = self.meter.lines > len(self.steps) + MOST_UNRECORDED_LINES
        if sys.modules.get("psutil") or is_behind or not self.steps:
            return self.meter.memory_gained()
        variables = self.steps[-1].variables.values()
        return BYTES_PER_ITEM * sum(value.size or 0 for value in variables)

    # Steps

    def open_step(
        self, scope: Scope, node: Statement, begins: bool = False, resumes: bool = False
    ) -> None:
        """Close the open step, and begin another if there is room."""
        self.close_step()
        self.is_cut = len(self.steps) >= self.most_steps
        if not self.is_cut:
            self.step = Step(scope.call, node, begins, resumes)
            scope.statement = node

    def close_step(self, result: Any = NO_RESULT) -> None:
        """Give the open step the variables as they are now, and keep it."""
        step, scope = self.step, self.scope
        if step and scope:
            scope.fill_in(step, result)
            note_written_values(step, scope)
            if self.steps:
                previous = self.steps[-1]
                step.grids = sharing_unchanged(step.grids, previous.grids)
                step.groups = sharing_unchanged(step.groups, previous.groups)
            step.printed = self.meter.pad.tell()
            self.steps.append(step)
            step.call.steps.append(step)
        self.step = None

    # What Python reports

    def enter(self, frame: FrameType) -> bool:
        """Begin to record a call, and return True, unless Python did not keep its source."""
        source = self.sources[frame.f_code]
        if not source.page or not source.definition:
            return False
        if self.scope and is_comprehension_of(self.scope, frame.f_code):
            self.scope.frames.append(frame)
        else:
            self.close_step()
            self.scope = Scope(frame, source.page, source.definition, outer=self.scope)
            if self.first_scope is None:
                self.first_scope = self.scope
            self.open_step(self.scope, source.definition, begins=True)
            self.close_step()
        self.offsets[frame] = frame.f_lasti
        return True

    def is_awaited(self, frame: FrameType) -> bool:
        """Whether a frame runs the very function that the student's line called.

        A function that the line only handed to `sorted` is not that one.
        """
        scope = self.scope
        if not scope or not scope.calling or frame.f_back is not scope.frames[-1]:
            return False
        try:
            called = scope.peeker()(scope.calling.func)
        except Unknown:
            return False
        if frame.f_code.co_flags & inspect.CO_GENERATOR:
            return False
        return inspect.isroutine(called) and getattr(called, "__code__", None) is frame.f_code

    def on_library_event(self, frame: FrameType, event: str, value: Any) -> None:
        """The trace function of a library's frame, where only the result is of interest."""
        if event == "exception" and self.scope:
            self.scope.calling = None
        elif event == "return":
            self.note_result(frame, value)

    def note_result(self, frame: FrameType, value: Any) -> None:
        """Add to the open step what the call that it made has returned."""
        scope = self.scope
        if not scope or not self.step or not scope.calling:
            return
        call = scope.calling
        scope.results[call] = value
        is_pick = isinstance(frame.f_locals.get("self"), Random)
        name = scope.page.quote(call.func)
        self.step.events.append(Result(call, name, Value.of(value), is_pick))

    def on_event(self, frame: FrameType, event: str, arg: Any) -> None:
        """The trace function of a student's frame."""
        scope = self.scope
        if not self.is_on or frame not in self.offsets or not scope:
            # The meter still needs the instructions of a loop that reports no lines.
            frame.f_trace_opcodes = frame.f_trace_opcodes and SELF_JUMP in frame.f_code.co_code
            if event == "return" and self.is_cut:
                self.note_late_return(frame, arg)
        elif event == "opcode":
            self.offsets[frame] = frame.f_lasti
            self.on_instruction(scope, frame.f_code, frame.f_lasti)
        elif event == "line":
            self.on_line(scope, frame)
        elif event == "return":
            self.on_return(scope, frame, arg)
        else:
            _, error, _ = arg
            self.on_exception(scope, error)

    def on_line(self, scope: Scope, frame: FrameType) -> None:
        """Open a step, unless this line only continues the open one.

        A statement that spans lines is one step. A comprehension is one too, or one for each turn
        that has events.
        """
        scope.is_raising = False
        node = scope.page.statements.get(frame.f_lineno)
        if not node:
            return
        if self.step and self.step.node is node:
            has_jumped_back = frame.f_lasti <= self.offsets[frame]
            if not has_jumped_back:
                return
            if not self.step.events and not is_one_line_loop(node):
                return
        previous = scope.statement
        self.open_step(scope, node)
        if isinstance(node, ast.For) and self.step and len(scope.frames) == 1:
            note_turn(self.step, scope, node, previous)

    def on_instruction(self, scope: Scope, code: CodeType, offset: int) -> None:
        """Add to the open step the events of the instruction that is about to run."""
        step = self.step
        if not step:
            return
        site = self.sources[code].sites.get(offset)
        if not site:
            return
        if site.action == "call":
            scope.calling = site.node
            scope.results.pop(site.node, None)
        elif site.action == "compare" and any(event.node is site.node for event in step.events):
            return  # `0 <= r < rows` is two instructions, and the first has noted both tests.
        step.events += events_at(site, scope.peeker(), scope.page, scope.grids)

    def on_return(self, scope: Scope, frame: FrameType, value: Any) -> None:
        """End a comprehension's frame, or end a call and resume its caller's statement."""
        del self.offsets[frame]
        if len(scope.frames) > 1:
            scope.frames.pop()
            return
        if self.step:
            self.step.returned = Value.of(value)
        self.close_step(value)
        self.scope = scope.outer
        if self.scope and not scope.is_raising:
            self.open_step(self.scope, self.scope.statement, resumes=True)
            if self.is_awaited(frame):
                self.note_result(frame, value)

    def on_exception(self, scope: Scope, error: BaseException) -> None:
        """Close the open step. Only the step that first raised an error is given that error."""
        if isinstance(error, StopIteration | GeneratorExit):
            return
        if self.step and error is not self.last_error:
            self.step.error = error
            self.last_error = error
        scope.is_raising = True
        self.close_step()

    # The end

    def note_late_return(self, frame: FrameType, value: Any) -> None:
        """Add a last step if the first call is returning after its steps were cut."""
        first = self.first_scope
        if not first or frame is not first.frames[0]:
            return
        del self.steps[self.most_steps :]
        del first.frames[1:]
        node = first.page.statements.get(frame.f_lineno, first.call.definition)
        self.scope = first
        self.step = Step(first.call, node, returned=Value.of(value))
        self.close_step(value)

    def note_late_crash(self, error: BaseException) -> None:
        """Add a last step from the traceback, for a crash that was not seen as it happened."""
        del self.steps[self.most_steps :]
        self.enter_frames_of(error)
        scope = self.scope
        if scope:
            frame = scope.frames[-1]
            node = scope.page.statements.get(frame.f_lineno, scope.statement)
            self.step = Step(scope.call, node, error=error)
            self.on_instruction(scope, frame.f_code, frame.f_lasti)
            self.close_step()

    def enter_frames_of(self, error: BaseException) -> None:
        """Rebuild the scopes of the calls that an error passed through, and keep no new steps."""
        kept_steps, was_cut = self.steps, self.is_cut
        self.steps = []
        self.scope = None
        self.step = None
        for frame, _ in traceback.walk_tb(error.__traceback__):
            filename = frame.f_code.co_filename
            if is_students(filename) or filename == self.meter.own_file:
                self.enter(frame)
        self.steps, self.is_cut = kept_steps, was_cut

    def finish(self, outcome: Outcome) -> list[Step]:
        """The steps of the whole run. After a crash, the last is the one that raised the error."""
        if outcome.stopped:
            self.close_step()
            del self.steps[self.most_steps :]
            return self.steps
        for i, step in enumerate(self.steps):
            if step.error and step.error is outcome.error:
                del self.steps[i + 1 :]
                return self.steps
        if outcome.error and self.steps:
            self.note_late_crash(outcome.error)
        return self.steps


def is_comprehension_of(scope: Scope, code: CodeType) -> bool:
    """Whether this is the code of a comprehension in the scope's innermost frame."""
    if not is_comprehension(code):
        return False
    return any(code is constant for constant in scope.frames[-1].f_code.co_consts)


def is_one_line_loop(node: Statement) -> bool:
    """Whether a statement is a loop whose body begins on the loop's own line."""
    return isinstance(node, ast.For | ast.While) and node.body[0].lineno == node.lineno


def note_turn(step: Step, scope: Scope, loop: ast.For, previous: Statement) -> None:
    """Count a turn of a `for` loop, and add to its step the item that the turn reads."""
    comes_from_its_body = loop in scope.page.loops_around(previous)
    if comes_from_its_body or (loop is previous and is_one_line_loop(loop)):
        turn = scope.turns.get(loop, 0) + 1
    else:
        turn = 0
    scope.turns[loop] = turn
    with suppress(Unknown):
        step.events += loop_events(loop, turn, scope.peeker(), scope.page, scope.grids)


def note_written_values(step: Step, scope: Scope) -> None:
    """Give each write by index the value that is there now, in place of the one that it found."""
    for event in step.events:
        if isinstance(event, Access) and event.writes and isinstance(event.node, ast.Subscript):
            try:
                event.value = Value.of(scope.peeker()(event.node))
            except Unknown:
                event.value = None


def sharing_unchanged(now: dict[str, T], before: dict[str, T]) -> dict[str, T]:
    """The snapshots in `now`, with the object from `before` for each equal one, to save memory."""
    shared = {}
    for name, snapshot in now.items():
        earlier = before.get(name)
        if earlier is snapshot or earlier == snapshot:
            shared[name] = before[name]
        else:
            shared[name] = snapshot
    return shared
