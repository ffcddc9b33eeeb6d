"""A trace as the data that web/watch.js draws.

Most of a step is as it was in the step before. So each different list is sent once, in a pool, and
a step has only its number there.
"""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any

from minelib.grid import Cell
from minetutor.student.watching.captions import captions, ending
from minetutor.student.watching.stage import IMPLIED, CodeLine, Stage
from minetutor.tracing.syntax import own_lines
from minetutor.tracing.trace import Call, Result, Step
from mineview.widgets.frames import Frame

NO_CALLER = -1


def frame(stage: Stage) -> Frame:
    """All that web/watch.js needs."""
    trace = stage.trace
    packer = Packer(stage)
    steps = [packer.step(step, caption) for step, caption in zip(trace.steps, captions(trace))]
    starts = {CodeLine(call.page, call.definition.lineno) for call in packer.call_numbers}
    code = [[line.number, line.text, line in starts] for line in stage.lines]
    groups = [[name, name == stage.mines_group] for name in packer.groups]
    is_recursive = any(strip[0].title.startswith("Calls:") for strip in stage.strips)
    printed = trace.outcome.printed.encode(errors="replace").decode()  # with no lone surrogates
    return {
        "code": code,
        "calls": packer.calls(),
        "boards": packer.boards,
        "is_recursive": is_recursive,
        "cell_shape": stage.cell_shape._asdict(),
        "groups": groups,
        "steps": steps,
        "pool": list(packer.pool),
        "printed": printed,
        "ending": ending(trace),
        "failed": not trace.outcome.returned,
    }


class Packer:
    """Turns each step into numbers: of its lines, of its call, and of its lists in the pool."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.boards = list(stage.shapes)
        self.groups = list(stage.groups) if stage.main_board else []
        if stage.decks and stage.mines_group in self.groups:
            self.groups.remove(stage.mines_group)  # The board shows the mines as they are dealt.

        self.line_numbers = {line: i for i, line in enumerate(stage.lines)}
        self.call_numbers: dict[Call, int] = {}
        # After a long run, the last step's callers may have no steps of their own.
        for call in stage.trace.calls + stage.trace.steps[-1].call.stack():
            self.call_number(call)

        self.pool: dict[tuple[Any, ...], int] = {}  # each list, with its number
        # Steps share the snapshot of a grid or a group that has not changed, so each is packed
        # once, and then known by its id.
        self.packed_boards: dict[tuple[str, int, frozenset[Cell] | None], int] = {}
        self.packed_groups: dict[tuple[str, int], int] = {}

    def pooled(self, items: Iterable[Any]) -> int:
        """The number of a list in the pool, to which it is added if it is new."""
        return self.pool.setdefault(tuple(items), len(self.pool))

    def pooled_rows(self, rows: Iterable[Iterable[Any]]) -> int:
        """The number of a list that holds the number of each of these lists."""
        return self.pooled([self.pooled(row) for row in rows])

    def call_number(self, call: Call | None) -> int:
        """A call's number. One that is new gets the next."""
        if not call:
            return NO_CALLER
        return self.call_numbers.setdefault(call, len(self.call_numbers))

    def calls(self) -> list[list[Any]]:
        """For each call, its text and its caller's number."""
        return [[call.text, self.call_number(call.caller)] for call in list(self.call_numbers)]

    def step(self, step: Step, caption: str) -> dict[str, Any]:
        """One step's data."""
        stage = self.stage
        strips = [json.dumps(vars(strip)) for strip in stage.strips_at(step)]
        printed = stage.trace.outcome.printed[: step.printed]
        return {
            "lines": self.lines(step),
            "call": self.call_numbers[step.call],
            "caption": caption,
            "variables": self.pooled_rows(stage.variables(step)),
            "boards": [self.board(step, name) for name in self.boards],
            "twins": [self.pooled(stage.shared_rows(step, name)) for name in self.boards],
            "rows": [self.pooled([strip]) for strip in strips],
            "groups": [self.group(step, name) for name in self.groups],
            "lights": self.lights(step),
            "picks": picks_in(step),
            "printed": javascript_length(printed),
        }

    def lines(self, step: Step) -> list[int]:
        """Where a step's own lines are in the listing."""
        lines = [CodeLine(step.call.page, number) for number in own_lines(step.node)]
        return [self.line_numbers[line] for line in lines if line in self.line_numbers]

    def board(self, step: Step, name: str) -> int:
        """The number of a board's rows of symbols."""
        mines = self.stage.mines_at(step) if name == IMPLIED else None
        key = name, id(step.grids.get(name)), mines
        if key not in self.packed_boards:
            self.packed_boards[key] = self.pooled_rows(self.stage.symbols(step, name))
        return self.packed_boards[key]

    def group(self, step: Step, name: str) -> int:
        """The number of a list: a group's size, and then each row of how often it has each cell."""
        key = name, id(step.groups.get(name))
        if key not in self.packed_groups:
            times = step.groups.get(name, Counter())
            rows, cols = self.stage.drawn_shapes[self.stage.main_board]
            packed = [times.total()]
            for row in range(rows):
                packed.append(self.pooled(times[row, col] for col in range(cols)))
            self.packed_groups[key] = self.pooled(packed)
        return self.packed_groups[key]

    def lights(self, step: Step) -> int:
        """The number of a step's lights, each as [board's number, row, column, kind, label]."""
        rows = []
        for light in self.stage.lights(step):
            board_number = self.boards.index(light.board)
            rows.append([board_number, *light.cell, light.kind, light.label])
        return self.pooled_rows(rows)


def picks_in(step: Step) -> list[str]:
    """What a step drew from a random generator, in words."""
    picks = [event for event in step.events if isinstance(event, Result) and event.is_pick]
    return [pick.value.text for pick in picks if pick.value.data is not None]


def javascript_length(text: str) -> int:
    """A text's length in UTF-16 units, which is how JavaScript counts."""
    return len(text.encode("utf-16-le", "replace")) // 2
