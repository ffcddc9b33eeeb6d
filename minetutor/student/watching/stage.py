"""What to draw for a trace: its code, boards, groups and strips, and their state at each step."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from minelib.grid import Cell, Shape, all_cells
from minetutor.student.watching import lists
from minetutor.tracing.scope import RETURNED
from minetutor.tracing.snapshots import MOST_DRAWN, as_cell
from minetutor.tracing.syntax import Page, own_lines
from minetutor.tracing.trace import (
    Access,
    Call,
    Comparison,
    Event,
    Put,
    Result,
    Step,
    Trace,
    index_text,
)
from mineview.cell_shapes import CellShape
from mineview.cell_symbols import BLANK, BOMB, symbol_for
from mineview.pictures.rows import Deck, Pile

ABSENT = " "  # the symbol of a cell that a grid does not have
IMPLIED = "the board"  # the name of a board that is no variable's, but is drawn to put cells on
NOWHERE = (-1, -1)  # the cell of a card that does not stand for one
MOST_BOARDS = 3
MOST_GROUPS = 4
MOST_OVERSHOOT = 2  # A cell this far past a grid's edge is still drawn.
MOST_IMPLIED_SIDE = 30  # rows or columns of a board whose size is guessed from its cells

LightKind = Literal["read", "written", "wasted", "missed"]


class Light(NamedTuple):
    """A cell that a step touches. It is "wasted" if it was added to a group that had it already."""

    board: str
    cell: Cell
    kind: LightKind
    label: str = ""  # its indexes as the code had them, if they wrapped around or were out of range


class CodeLine(NamedTuple):
    """A line of a notebook's cell or of a file."""

    page: Page
    number: int

    @property
    def text(self) -> str:
        return self.page.lines[self.number - 1]


class Stage:
    """The boards, groups and strips that a trace needs. They keep their places at every step."""

    def __init__(self, trace: Trace, cell_shape: CellShape) -> None:
        self.trace = trace
        self.cell_shape = cell_shape
        self.lines = listing(trace.calls)
        self.step_numbers = {step: i for i, step in enumerate(trace.steps)}

        first = trace.steps[0]
        self.arguments = first.call.arguments
        has_grid = any(first.drawn_as.get(name) in first.grids for name in self.arguments)
        works_on_a_board = has_grid or "row" in self.arguments
        self.decks = [] if works_on_a_board else lists.decks(trace)
        strips = [self.decks or lists.frontiers(trace), lists.recursions(trace)]
        # Each strip has a picture for every step.
        self.strips: list[Sequence[Deck | Pile]] = [strip for strip in strips if strip]

        self.groups = groups_to_draw(trace.steps)
        if self.decks and self.decks[0].title in self.groups:
            self.groups.remove(self.decks[0].title)

        self.shapes = self._board_shapes(has_grid)
        self.main_board = next(iter(self.shapes), "")  # Groups are drawn on this one.
        self.drawn_shapes = self._shapes_with_overshoot()

        self.is_placing = self.main_board == IMPLIED and "mines" in self.arguments
        self.mines_group = ""  # the name of the group that holds the mines being placed
        if self.is_placing:
            first_group = self.groups[0] if self.groups else ""
            self.mines_group = trace.steps[-1].drawn_as.get(RETURNED, first_group)

    def _board_shapes(self, has_grid: bool) -> dict[str, Shape]:
        """The boards to draw, each with the largest shape that it has at any step."""
        shapes: dict[str, Shape] = {}
        stated_shape = self._stated_shape()
        if stated_shape and not has_grid and (self.groups or self.decks):
            shapes[IMPLIED] = stated_shape
        for step in self.trace.steps:
            for name, grid in step.grids.items():
                width = max(1, *map(len, grid.rows))
                stretch(shapes, name, (len(grid.rows) - 1, width - 1))
        if not shapes:
            for cell in self._cells_without_a_grid():
                if min(cell) >= 0 and max(cell) < MOST_IMPLIED_SIDE:
                    stretch(shapes, IMPLIED, cell)
        return {name: shapes[name] for name in list(shapes)[:MOST_BOARDS]}

    def _stated_shape(self) -> Shape | None:
        """The arguments `rows` and `cols`, if the call has them and such a board can be drawn."""
        sides = [self.arguments[name].data for name in ("rows", "cols") if name in self.arguments]
        shape = as_cell(sides)
        if not shape:
            return None
        rows, cols = shape
        return shape if 0 < rows * cols <= MOST_DRAWN else None

    def _cells_without_a_grid(self) -> Iterator[Cell]:
        """Each cell that is ever in a group, and each argument that is a cell."""
        for step in self.trace.steps:
            for name in self.groups:
                yield from step.groups.get(name, ())
        for value in self.arguments.values():
            cell = as_cell(value.data)
            if cell:
                yield cell

    def _shapes_with_overshoot(self) -> dict[str, Shape]:
        """Each board's shape, with room for any cell that is lit just past its edge."""
        shapes = dict(self.shapes)
        for step in self.trace.steps:
            for light in self.lights(step):
                rows, cols = self.shapes[light.board]
                row, col = light.cell
                if 0 <= row < rows + MOST_OVERSHOOT and 0 <= col < cols + MOST_OVERSHOOT:
                    stretch(shapes, light.board, light.cell)
        return shapes

    def strips_at(self, step: Step) -> list[Deck | Pile]:
        """Each strip as it is after a step."""
        return [strip[self.step_numbers[step]] for strip in self.strips]

    def mines_at(self, step: Step) -> frozenset[Cell]:
        """The mines placed so far. Until the function returns, a dealt card counts as placed."""
        mines = frozenset(step.groups.get(self.mines_group, ()))
        has_returned_them = bool(mines) and step is self.trace.steps[-1]
        if self.decks and self.is_placing and not has_returned_them:
            return mines.union(self._dealt_cells(step))
        return mines

    def _dealt_cells(self, step: Step) -> list[Cell]:
        """The cells of the first cards dealt, up to the number of mines that was asked for."""
        mine_count = self.arguments["mines"].data
        if type(mine_count) is not int:
            return []
        deck = self.decks[self.step_numbers[step]]
        cards = lists.items_of(deck.title, step) or ()
        dealt = [cards[position] for position in deck.dealt if position < len(cards)]
        return [self._cell_of_card(card) for card in dealt[:mine_count]]

    def _cell_of_card(self, card: Any) -> Cell:
        """The cell that a card stands for. A card is a cell, or its number in reading order."""
        if type(card) is int:
            _, cols = self.shapes[IMPLIED]
            return divmod(card, cols)
        return as_cell(card) or NOWHERE

    def symbols(self, step: Step, board: str) -> list[list[str]]:
        """What each cell of a board shows after a step."""
        rows, cols = self.drawn_shapes[board]
        symbols = [[ABSENT] * cols for _ in range(rows)]
        if board == IMPLIED:
            mines = self.mines_at(step)
            for row, col in all_cells(self.shapes[board]):
                symbols[row][col] = BOMB if (row, col) in mines else BLANK
        if board in step.grids:
            for row, values in enumerate(step.grids[board].rows):
                symbols[row][: len(values)] = map(symbol_for, values)
        return symbols

    def shared_rows(self, step: Step, board: str) -> list[str]:
        """A label for each row of a board, which is "" unless it is one list with another row.

        Rows that are one list all have the label of the first of them, such as "B[0]".
        """
        if board not in step.grids:
            return []
        row_ids = {name: step.grids[name].ids for name in self.shapes if name in step.grids}
        times = Counter(row_id for ids in row_ids.values() for row_id in ids if row_id)
        labels: dict[int, str] = {}
        for name, ids in row_ids.items():
            variable, _, _ = name.partition(" (")  # A name may go on to say whose it is.
            for row, row_id in enumerate(ids):
                if times[row_id] > 1:
                    labels.setdefault(row_id, f"{variable}[{row}]")
        return [labels.get(row_id, "") for row_id in row_ids[board]]

    def variables(self, step: Step) -> Iterator[tuple[str, str]]:
        """Each variable's name and its value in words, except a board drawn under that name."""
        for name, value in step.variables.items():
            drawn_as = step.drawn_as.get(name)
            if drawn_as not in self.shapes:
                yield name, value.text
            elif drawn_as != name:
                yield name, f"the same grid as {drawn_as}"

    def lights(self, step: Step) -> Iterator[Light]:
        """The cells of the boards that a step touches."""
        for event in step.events:
            if isinstance(event, Access) and event.places:
                for light in grid_lights(event):
                    if light.board in self.shapes:
                        yield light
            elif self.main_board:
                cell_light = light_for_cell_in(event, self.main_board)
                if cell_light:
                    yield cell_light


def listing(calls: list[Call]) -> list[CodeLine]:
    """Each line of each function that ran, once. A docstring of several lines is left out."""
    lines = []
    for definition, page in dict.fromkeys((call.definition, call.page) for call in calls):
        skipped = long_docstring_lines(definition)
        last = definition.end_lineno or definition.lineno
        for number in range(definition.lineno, last + 1):
            if number not in skipped:
                lines.append(CodeLine(page, number))
    return list(dict.fromkeys(lines))


def long_docstring_lines(definition: ast.AST) -> Sequence[int]:
    """The numbers of the lines of a function's docstring, if it has more than one."""
    if not isinstance(definition, ast.FunctionDef) or not ast.get_docstring(definition):
        return ()
    numbers = own_lines(definition.body[0])
    return numbers if len(numbers) > 1 else ()


def stretch(shapes: dict[str, Shape], board: str, cell: Cell) -> None:
    """Make a board large enough to have this cell, and add the board if it is new."""
    rows, cols = shapes.get(board, (1, 1))
    row, col = cell
    shapes[board] = max(rows, row + 1), max(cols, col + 1)


def groups_to_draw(steps: list[Step]) -> list[str]:
    """The names of the groups that most often grow by a cell or two.

    Those that ever lose a cell come last: one that is made afresh for each cell is the least use.
    """
    growths = Counter({name: 0 for step in steps for name in step.groups})
    for before, after in pairwise(steps):
        for name in after.groups:
            if len(cells_only_in(after, before, name)) in (1, 2):
                growths[name] += 1

    def ever_loses_a_cell(name: str) -> bool:
        return any(cells_only_in(before, after, name) for before, after in pairwise(steps[:-1]))

    best = {name for name, _ in growths.most_common(MOST_GROUPS)}
    in_order_of_appearance = [name for name in growths if name in best]
    return sorted(in_order_of_appearance, key=ever_loses_a_cell)


def cells_only_in(step: Step, other: Step, group: str) -> set[Cell]:
    """The cells that a group has at one step, and does not have at another."""
    if group not in step.groups:
        return set()
    return step.groups[group].keys() - other.groups.get(group, ())


def grid_lights(access: Access) -> Iterator[Light]:
    """A light for each place that a read or a write of a grid reaches."""
    kind: LightKind = "written" if access.writes else "read"
    if access.missed:
        kind = "missed"
    label = ""
    if access.wraps or access.missed:
        label = "".join(f"[{index_text(index)}]" for index in access.indexes)
    for board, cell in access.places:
        yield Light(board, cell, kind, label)
        label = ""  # Only the first place is labeled.


def light_for_cell_in(event: Event, board: str) -> Light | None:
    """A light on this board, if the value that an event adds, tests, gives or reads is a cell."""
    kind: LightKind
    match event:
        case Put(item=value):
            kind = "wasted" if event.again else "written"
        case Comparison(op="In" | "NotIn", left=value) | Result(value=value):
            kind = "read"
        case Access() if event.value:
            value = event.value
            kind = "written" if event.writes else "read"
        case _:
            return None
    cell = as_cell(value.data)
    return Light(board, cell, kind) if cell else None
