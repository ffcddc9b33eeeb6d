"""Counting what a function does, without changing it. Counts are the same on every computer, and seconds are not."""

import ast
import dis
import sys
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from types import CodeType, FrameType
from typing import Any

from minelib.guard import SELF_JUMP, Meter
from minelib.values import plain
from minetutor.checking.trials import Function, fresh
from minetutor.tracing.expressions import Unknown
from minetutor.tracing.scope import peeker_for
from minetutor.tracing.syntax import Page, Site, is_comprehension, page_of, sites_in

__all__ = ["count_picks", "count_steps", "count_work"]

MOST_LINES = 2_000_000


def run(meter: Meter, function: Function, *arguments: Any) -> None:
    """A function that fails is measured as far as it got, so that a lesson can go on to its end."""
    if not callable(function):
        raise TypeError("Give the function itself first, without parentheses, and then its arguments.")
    outcome = meter.run(lambda: plain(function(*arguments)))
    if not outcome.returned:
        print(f"{getattr(function, '__name__', 'It')} did not finish. {outcome.trouble().splitlines()[-1]}")


def count_picks(place: Function, rows: int, cols: int, mines: int, seed: int = 1) -> int:
    """How many random choices `place(rows, cols, mines, rng)` makes.

    >>> from minelib import place_shuffle
    >>> count_picks(place_shuffle, 16, 30, 99)
    99
    """
    picks = 0

    class Counting(Random):
        def _randbelow(self, n: int) -> int:  # All of randrange, randint, choice, sample and shuffle come to this.
            nonlocal picks
            picks += 1
            return int(self._randbelow_with_getrandbits(n))  # type: ignore[attr-defined]

        def random(self) -> float:
            nonlocal picks
            picks += 1
            return super().random()

    run(Meter(MOST_LINES), place, rows, cols, mines, Counting(seed))
    return picks


def count_steps(count: Function, B: Any, steps: Any) -> int:
    """How many steps `count(B, steps)` takes from its table.

    >>> count_steps(lambda B, steps: [step for row in B for step in steps], ["_", "m"], [(0, 1), (0, -1)])
    4
    """
    taken = 0

    class Table(list[Any]):
        def __iter__(self) -> Iterator[Any]:
            nonlocal taken
            for step in super().__iter__():
                taken += 1
                yield step

    run(Meter(MOST_LINES), count, fresh(B), Table(steps))
    return taken


class WorkMeter(Meter):
    """Python's versions differ in the lines that they report, but not in these."""

    def __init__(self) -> None:
        super().__init__(MOST_LINES)
        self.work = 0
        self.known: dict[CodeType, tuple[Page | None, dict[int, Site], set[int]]] = {}
        self.last_lines: dict[FrameType, int] = {}

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        if tracer := super().on_call(frame, event, arg):
            code = frame.f_code
            if code not in self.known:
                page = page_of(code)
                turns = {step.offset for step in dis.get_instructions(code) if step.opname == "FOR_ITER"}
                self.known[code] = page, sites_in(code, page) if page else {}, turns
            self.work += not is_comprehension(code)
            frame.f_trace, frame.f_trace_opcodes = tracer, True
        return tracer

    def on_event(self, frame: FrameType, event: str, arg: Any) -> None:
        page, sites, turns = self.known[frame.f_code]
        if event != "opcode" or SELF_JUMP in frame.f_code.co_code:
            super().on_event(frame, event, arg)
        if event == "line" and page:
            loop = page.statements.get(self.last_lines.get(frame, 0))
            self.work += isinstance(loop, ast.While) and loop.body[0].lineno == frame.f_lineno
            self.last_lines[frame] = frame.f_lineno
        elif event == "return":
            self.last_lines.pop(frame, None)
        elif event == "opcode":
            self.work += frame.f_lasti in turns
            if frame.f_lasti in sites:
                with suppress(Unknown):
                    self.work += items_gone_through(sites[frame.f_lasti][1], frame)


def items_gone_through(node: ast.AST, frame: FrameType) -> int:
    """How many items of a list one expression is about to search, count or copy."""
    match node:
        case ast.Compare(item, [ast.In() | ast.NotIn()], [owner]) | ast.Call(
            ast.Attribute(owner, "index" | "remove"), [item]
        ):
            peek = peeker_for([frame], {})
            if type(items := peek(owner)) in (list, tuple):
                with suppress(ValueError):
                    return int(items.index(peek(item))) + 1
                return len(items)
        case ast.Call(ast.Attribute(owner, "count")) | ast.Call(ast.Name("list" | "set" | "sum" | "sorted"), [owner]):
            items = peeker_for([frame], {})(owner)
            return len(items) if type(items) in (list, tuple, range, set, str) else 0
    return 0


def count_work(function: Function, *arguments: Any) -> int:
    """The work of one call: a unit for each call and each turn of a loop, and for each item that is searched or copied.

    >>> def last(items):
    ...     return 99 in items
    >>> count_work(last, list(range(100))), count_work(last, set(range(100)))
    (101, 1)
    """
    meter = WorkMeter()
    sys._getframe().f_trace_opcodes = True  # as in `record`
    run(meter, function, *map(fresh, arguments))
    return meter.work
