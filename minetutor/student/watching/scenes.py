"""A trace as the browser draws it: the code, and for each step the boards, what is lit, and the variables."""

import ast
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from minelib.grid import Cell, Shape, all_cells
from minetutor.student.watching import lists
from minetutor.student.watching.captions import captions, ending
from minetutor.tracing.scope import RETURNED
from minetutor.tracing.snapshots import MOST_DRAWN, as_cell
from minetutor.tracing.syntax import Page, own_lines
from minetutor.tracing.trace import Access, Call, Put, Result, Step, Test, Trace, index_text
from mineview.cell_shapes import CellShape
from mineview.cell_symbols import BLANK, BOMB, symbol_for
from mineview.pictures.rows import Deck, Pile

ABSENT = " "  # the symbol of a cell that a grid does not have
PLAIN = "the board"  # drawn from `rows` and `cols` where no grid is handed in
MOST_BOARDS, MOST_GROUPS = 3, 4
MOST_OVERSHOOT = 2  # A cell this far past a grid's edge is still drawn.

Light = tuple[str, Cell, str, str]  # a board, a cell, how it is lit, and a label


def listing(calls: list[Call]) -> list[tuple[Page, int]]:
    """Each line of each function that ran, once, without the lines of a docstring after its first."""
    lines: dict[tuple[Page, int], None] = {}
    for call in calls:
        node: Any = call.definition
        text = node.body[0] if isinstance(node, ast.FunctionDef) and ast.get_docstring(node) else None
        skipped = own_lines(text) if text and len(own_lines(text)) > 1 else ()
        lines |= {(call.page, n): None for n in range(node.lineno, node.end_lineno + 1) if n not in skipped}
    return list(lines)


class Stage:
    """Which boards and groups a trace needs. They keep their places and sizes from step to step."""

    def __init__(self, trace: Trace, cell_shape: CellShape) -> None:
        self.trace, self.cell_shape = trace, cell_shape
        first, last = trace.steps[0], trace.steps[-1]
        self.lines = listing(trace.calls)
        is_given = any(first.drawn_as.get(name) in first.grids for name in first.call.arguments)
        self.decks = [] if is_given or "row" in first.call.arguments else lists.decks(trace)
        self.rows: list[Sequence[Deck | Pile]] = [
            rows for rows in (self.decks or lists.frontiers(trace), lists.recursions(trace)) if rows
        ]
        self.places = {step: n for n, step in enumerate(trace.steps)}
        self.groups = [name for name in self.choose_groups() if not self.decks or name != self.decks[0].title]
        self.shapes: dict[str, Shape] = {}
        sides = tuple(first.call.arguments[name].data for name in ("rows", "cols") if name in first.call.arguments)
        if (
            (self.groups or self.decks)
            and (size := as_cell(sides) if not is_given else None)
            and 0 < size[0] * size[1] <= MOST_DRAWN
        ):
            self.shapes[PLAIN] = size
        for step in trace.steps:
            for name, grid in step.grids.items():
                self.reach(name, (len(grid.rows) - 1, max(1, *map(len, grid.rows)) - 1))
        if not self.shapes:
            cells = [cell for step in trace.steps for name in self.groups for cell in step.groups.get(name, ())]
            for cell in [*cells, *filter(None, (as_cell(value.data) for value in first.call.arguments.values()))]:
                if min(cell) >= 0 and max(cell) < 30:
                    self.reach(PLAIN, cell)
        self.shapes = dict(list(self.shapes.items())[:MOST_BOARDS])
        self.sizes = dict(self.shapes)  # without the cells past the edge
        self.main = next(iter(self.shapes), "")
        for name, (row, col), _, _ in (light for step in trace.steps for light in self.lights(step)):
            rows, cols = self.sizes[name]
            if 0 <= row < rows + MOST_OVERSHOOT and 0 <= col < cols + MOST_OVERSHOOT:
                self.reach(name, (row, col))
        self.is_placing = is_placing = self.main == PLAIN and "mines" in first.call.arguments
        self.mines = last.drawn_as.get(RETURNED, next(iter(self.groups), "")) if is_placing else ""

    def reach(self, name: str, cell: Cell) -> None:
        rows, cols = self.shapes.get(name, (1, 1))
        self.shapes[name] = max(rows, cell[0] + 1), max(cols, cell[1] + 1)

    def choose_groups(self) -> list[str]:
        """Those that grow a cell at a time come first. One that is made afresh for each cell is the least use."""
        steps = self.trace.steps
        scores: Counter[str] = Counter({name: 0 for step in steps for name in step.groups})
        for before, after in pairwise(steps):
            scores.update(
                name for name, group in after.groups.items() if 0 < len(group.keys() - before.groups.get(name, ())) < 3
            )
        names = [name for name in scores if name in dict(scores.most_common(MOST_GROUPS))]
        return sorted(
            names,
            key=lambda name: any(
                b.groups.get(name, {}).keys() - a.groups.get(name, ()) for b, a in pairwise(steps[:-1])
            ),
        )

    def mines_at(self, step: Step) -> frozenset[Cell]:
        """Until the function returns, a card that is dealt counts as placed."""
        mines = set(step.groups.get(self.mines, ()))
        if self.decks and self.is_placing and not (mines and step is self.trace.steps[-1]):
            deck, wanted = self.decks[self.places[step]], self.trace.steps[0].call.arguments["mines"].data
            cards = step.lists.get(deck.title, (0, ()))[1]
            for card in [cards[n] for n in deck.dealt if n < len(cards)][: wanted if type(wanted) is int else 0]:
                mines.add(divmod(card, self.sizes[PLAIN][1]) if type(card) is int else as_cell(card) or (-1, -1))
        return frozenset(mines)

    def symbols(self, step: Step, name: str) -> list[list[str]]:
        rows, cols = self.shapes[name]
        symbols = [[ABSENT] * cols for _ in range(rows)]
        if name == PLAIN:
            mines = self.mines_at(step)
            for row, col in all_cells(self.sizes[name]):
                symbols[row][col] = BOMB if (row, col) in mines else BLANK
        for row, values in enumerate(step.grids[name].rows if name in step.grids else ()):
            symbols[row][: len(values)] = map(symbol_for, values)
        return symbols

    def twins(self, step: Step, name: str) -> list[str]:
        """For each row that is also another row, a label that they share."""
        rows = [
            (other, n, key)
            for other in self.shapes
            if other in step.grids
            for n, key in enumerate(step.grids[other].ids)
        ]
        times, labels = Counter(key for _, _, key in rows if key), dict[int, str]()
        for other, n, key in rows:
            if times[key] > 1:
                labels.setdefault(key, f"{other.partition(' (')[0]}[{n}]")
        return [labels.get(key, "") for other, _, key in rows if other == name]

    def variables(self, step: Step) -> Iterator[tuple[str, str]]:
        """Each variable in words, except a grid that is on the stage under that name."""
        for name, value in step.variables.items():
            drawn = step.drawn_as.get(name)
            if drawn not in self.shapes:
                yield name, value.text
            elif drawn != name:
                yield name, f"the same grid as {drawn}"

    def lights(self, step: Step) -> Iterator[Light]:
        for event in step.events:
            if isinstance(event, Access) and event.places:
                how = "missed" if event.missed else "written" if event.writes else "read"
                label = "".join(f"[{index_text(i)}]" for i in event.indexes) if event.wraps or event.missed else ""
                for n, (name, cell) in enumerate(event.places):
                    if name in self.shapes:
                        yield name, cell, how, "" if n else label
            elif self.main and (found := cell_in(event)):
                yield self.main, *found, ""


def cell_in(event: object) -> tuple[Cell, str] | None:
    """The cell that an event is about, if it has one in hand, and how to light it."""
    match event:
        case Put(item=value):
            how = "wasted" if event.again else "written"
        case Test(op="In" | "NotIn", left=value) | Result(value=value):
            how = "read"
        case Access(value=held) if held:
            value, how = held, "written" if event.writes else "read"
        case _:
            return None
    return (cell, how) if (cell := as_cell(value.data)) else None


class Pool:
    """Each different list is sent once, and is known by its number. Most of a step is as it was in the last."""

    def __init__(self) -> None:
        self.numbers: dict[tuple[Any, ...], int] = {}

    def __call__(self, items: Any) -> int:
        return self.numbers.setdefault(tuple(items), len(self.numbers))


def frame(stage: Stage) -> dict[str, Any]:
    """All that web/watch.js needs."""
    trace, pool, boards = stage.trace, Pool(), list(stage.shapes)
    lines, calls = {line: n for n, line in enumerate(stage.lines)}, {call: n for n, call in enumerate(trace.calls)}
    drawn: dict[tuple[Any, ...], int] = {}

    def board(step: Step, name: str) -> int:
        key = name, id(step.grids.get(name)), name == PLAIN and stage.mines_at(step)
        if key not in drawn:
            drawn[key] = pool(map(pool, stage.symbols(step, name)))
        return drawn[key]

    def group(step: Step, name: str) -> int:
        cells, (rows, cols) = step.groups.get(name, Counter()), stage.shapes[stage.main]
        if (key := (name, id(step.groups.get(name)))) not in drawn:
            drawn[key] = pool([cells.total(), *(pool(cells[r, c] for c in range(cols)) for r in range(rows))])
        return drawn[key]

    def number(call: Call | None) -> int:
        return calls.setdefault(call, len(calls)) if call else -1

    groups = [name for name in stage.groups if stage.main and not (stage.decks and name == stage.mines)]
    steps = [
        {
            "lines": [lines[line] for n in own_lines(step.node) if (line := (step.call.page, n)) in lines],
            "call": calls[step.call],
            "caption": caption,
            "variables": pool(map(pool, stage.variables(step))),
            "boards": [board(step, name) for name in boards],
            "twins": [pool(stage.twins(step, name)) for name in boards],
            "rows": [pool([json.dumps(vars(rows[stage.places[step]]))]) for rows in stage.rows],
            "groups": [group(step, name) for name in groups],
            "lights": pool(
                pool([boards.index(name), *cell, how, label]) for name, cell, how, label in stage.lights(step)
            ),
            "picks": [
                e.value.text for e in step.events if isinstance(e, Result) and e.is_pick and e.value.data is not None
            ],
            "printed": len(trace.outcome.printed[: step.printed].encode("utf-16-le", "replace")) // 2,
        }
        for step, caption in zip(trace.steps, captions(trace))
    ]
    for call in trace.steps[-1].call.stack():  # After a long run, the last step's callers may be new.
        number(call)
    starts = {(call.page, call.definition.lineno) for call in calls}
    return {
        "code": [[n, page.lines[n - 1], (page, n) in starts] for page, n in stage.lines],
        "calls": [[call.text, number(call.caller)] for call in list(calls)],
        "boards": boards,
        "is_recursive": any(rows[0].title.startswith("Calls:") for rows in stage.rows),
        "cell_shape": stage.cell_shape._asdict(),
        "groups": [[name, name == stage.mines] for name in groups],
        "steps": steps,
        "pool": list(pool.numbers),
        "printed": trace.outcome.printed.encode(errors="replace").decode(),
        "ending": ending(trace),
        "failed": not trace.outcome.returned,
    }
