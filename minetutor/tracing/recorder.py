"""Turning what the tracer hears into steps."""

import ast
import inspect
import sys
import traceback
from contextlib import suppress
from random import Random
from types import CodeType, FrameType
from typing import Any, TypeVar

from minetutor.tracing import events
from minetutor.tracing.expressions import Unknown
from minetutor.tracing.scope import Scope
from minetutor.tracing.snapshots import Value
from minetutor.tracing.syntax import Sources, is_comprehension
from minetutor.tracing.trace import Access, Result, Step
from mineview.guard import SELF_JUMP, Meter, Outcome, is_students

T = TypeVar("T")


def shared(now: dict[str, T], before: dict[str, T]) -> dict[str, T]:
    return {
        name: before[name] if before.get(name) is shot or before.get(name) == shot else shot
        for name, shot in now.items()
    }


class Recorder:
    def __init__(self, meter: Meter, sources: Sources, most_steps: int) -> None:
        self.meter, self.sources, self.most_steps = meter, sources, most_steps
        self.steps: list[Step] = []
        self.step: Step | None = None  # the one under way
        self.scope: Scope | None = None
        self.first: Scope | None = None
        self.offsets: dict[FrameType, int] = {}  # the last instruction of each frame that is being recorded
        self.last_error: BaseException | None = None
        self.is_cut = False

    @property
    def is_on(self) -> bool:
        return self.most_steps > 0 and not self.is_cut and not self.meter.reason

    def memory_gained(self) -> int:
        """Without psutil, weighing makes recording ten times slower. The variables will do while each line is kept."""
        if sys.modules.get("psutil") or self.meter.lines > len(self.steps) + 500 or not self.steps:
            return self.meter.memory_gained()
        return 8 * sum(value.size or 0 for value in self.steps[-1].variables.values())

    # Steps

    def open(self, scope: Scope, node: Any, begins: bool = False, resumes: bool = False) -> None:
        self.close()
        self.is_cut = len(self.steps) >= self.most_steps
        if not self.is_cut:
            self.step, scope.statement = Step(scope.call, node, begins, resumes), node

    def close(self, *result: Any) -> None:
        if (step := self.step) and self.scope:
            self.scope.fill_in(step, *result)
            for event in step.events:
                if isinstance(event, Access) and event.writes and isinstance(event.node, ast.Subscript):
                    event.value = None
                    with suppress(Unknown):
                        event.value = Value.of(self.scope.peeker()(event.node))
            if self.steps:  # What has not changed is shared, to save memory.
                step.grids = shared(step.grids, self.steps[-1].grids)
                step.groups = shared(step.groups, self.steps[-1].groups)
            step.printed = self.meter.pad.tell()
            self.steps.append(step)
            step.call.steps.append(step)
        self.step = None

    # What Python reports

    def enter(self, frame: FrameType) -> bool:
        """Begin to record a call, unless Python did not keep its source."""
        code, scope = frame.f_code, self.scope
        page, definition, *_ = self.sources[code]
        if not page or not definition:
            return False
        if scope and is_comprehension(code) and any(code is part for part in scope.frames[-1].f_code.co_consts):
            scope.frames.append(frame)
        else:
            self.close()
            self.scope = Scope(frame, page, definition, scope)
            self.first = self.first or self.scope
            self.open(self.scope, definition, begins=True)
            self.close()
        self.offsets[frame] = frame.f_lasti
        return True

    def is_awaited(self, frame: FrameType) -> bool:
        """Whether this is the very function that the student's line called, and not one that it handed to `sorted`."""
        scope = self.scope
        if not scope or not scope.calling or frame.f_back is not scope.frames[-1]:
            return False
        with suppress(Unknown):
            called = scope.peeker()(scope.calling.func)
            is_plain = not frame.f_code.co_flags & inspect.CO_GENERATOR
            return is_plain and inspect.isroutine(called) and getattr(called, "__code__", None) is frame.f_code
        return False

    def on_library_event(self, frame: FrameType, event: str, value: Any) -> None:
        if event == "exception" and self.scope:
            self.scope.calling = None
        elif event == "return":
            self.note_result(frame, value)

    def note_result(self, frame: FrameType, value: Any) -> None:
        if self.scope and self.step and (node := self.scope.calling):
            self.scope.results[node] = value
            is_pick = isinstance(frame.f_locals.get("self"), Random)
            self.step.events.append(Result(node, self.scope.page.quote(node.func), Value.of(value), is_pick))

    def on_event(self, frame: FrameType, event: str, arg: Any) -> None:
        if not self.is_on or frame not in self.offsets or not (scope := self.scope):
            frame.f_trace_opcodes = frame.f_trace_opcodes and SELF_JUMP in frame.f_code.co_code
            if event == "return" and self.is_cut and self.first and frame is self.first.frames[0]:
                self.note_late_return(self.first, arg)
        elif event == "opcode":
            self.offsets[frame] = frame.f_lasti
            self.on_instruction(scope, frame.f_code, frame.f_lasti)
        elif event == "line":
            self.on_line(scope, frame)
        elif event == "return":
            self.on_return(scope, frame, arg)
        elif not isinstance(arg[1], StopIteration | GeneratorExit):
            if self.step and arg[1] is not self.last_error:
                self.step.error = self.last_error = arg[1]
            scope.is_raising = True
            self.close()

    def on_line(self, scope: Scope, frame: FrameType) -> None:
        """A statement that spans lines is one step. A comprehension is one too, or one for each turn that does much."""
        scope.is_raising, before = False, scope.statement
        if not (node := scope.page.statements.get(frame.f_lineno)):
            return
        is_new_turn = frame.f_lasti <= self.offsets[frame]
        is_loop = isinstance(node, ast.For | ast.While) and node.body[0].lineno == node.lineno
        if self.step and self.step.node is node and not (is_new_turn and (is_loop or self.step.events)):
            return
        self.open(scope, node)
        if isinstance(node, ast.For) and self.step and len(scope.frames) == 1:
            goes_on = node in scope.page.loops_around(before) or (is_loop and node is before)
            scope.turns[node] = scope.turns.get(node, 0) + 1 if goes_on else 0
            with suppress(Unknown):
                self.step.events += events.looping(node, scope.turns[node], scope.peeker(), scope.page, scope.grids)

    def on_instruction(self, scope: Scope, code: CodeType, offset: int) -> None:
        if self.step and (site := self.sources[code].sites.get(offset)):
            action, node = site
            if action == "call":
                scope.calling = node
                scope.results.pop(node, None)
            if action != "compare" or not any(event.node is node for event in self.step.events):
                self.step.events += events.events_at(action, node, scope.peeker(), scope.page, scope.grids)

    def on_return(self, scope: Scope, frame: FrameType, value: Any) -> None:
        del self.offsets[frame]
        if len(scope.frames) > 1:
            scope.frames.pop()
            return
        if self.step:
            self.step.returned = Value.of(value)
        self.close(value)
        self.scope = scope.outer
        if self.scope and not scope.is_raising:
            self.open(self.scope, self.scope.statement, resumes=True)
            if self.is_awaited(frame):
                self.note_result(frame, value)

    # The end

    def note_late_return(self, first: Scope, value: Any) -> None:
        del self.steps[self.most_steps :], first.frames[1:]
        self.scope, node = first, first.page.statements.get(first.frames[0].f_lineno, first.call.definition)
        self.step = Step(first.call, node, returned=Value.of(value))
        self.close(value)

    def note_late_crash(self, error: BaseException) -> None:
        """Add a last step from the traceback, for a crash that was not seen as it happened."""
        del self.steps[self.most_steps :]
        kept, was_cut, self.steps, self.scope, self.step = self.steps, self.is_cut, [], None, None
        for frame, _ in traceback.walk_tb(error.__traceback__):
            if is_students(file := frame.f_code.co_filename) or file == self.meter.own_file:
                self.enter(frame)
        self.steps, self.is_cut = kept, was_cut
        if scope := self.scope:
            frame = scope.frames[-1]
            self.step = Step(scope.call, scope.page.statements.get(frame.f_lineno, scope.statement), error=error)
            self.on_instruction(scope, frame.f_code, frame.f_lasti)
            self.close()

    def finish(self, outcome: Outcome) -> list[Step]:
        crashes = [n for n, step in enumerate(self.steps) if step.error and step.error is outcome.error]
        if outcome.stopped:
            self.close()
            del self.steps[self.most_steps :]
        elif crashes:
            del self.steps[crashes[0] + 1 :]
        elif outcome.error and self.steps:
            self.note_late_crash(outcome.error)
        return self.steps
