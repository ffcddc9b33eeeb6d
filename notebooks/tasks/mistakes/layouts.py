"""What is wrong with the one layout that is shown, and which pick led to it."""

import ast
from collections import Counter

from minelib.grid import Cell, all_cells, is_mine, shape_of
from minetutor.checking.cases import holding
from minetutor.checking.mistake import notices
from minetutor.explaining.results import adding_a_number, form_of
from minetutor.tracing.snapshots import as_cell
from minetutor.tracing.trace import Access, Comparison, Put, Result, Step, Trace
from mineview.values import is_grid

from ..checks.placement import NumberedPlacement, PlacementEvidence
from ..checks.placement_calls import Request, request_of

# The form of the result


@notices("wrong_form")
def not_cells(evidence: PlacementEvidence) -> str:
    """The result is not a collection of cells."""
    shown = evidence.shown
    if not shown.outcome.returned or evidence.cells(shown) is not None:
        return ""
    if isinstance(evidence.exercise, NumberedPlacement):
        return ""

    result = shown.actual
    if is_grid(result) and shape_of(result) == request_of(shown).shape:
        return (
            "Your function returns a whole board, where the task asks only for the cells that are "
            "mines."
        )
    if isinstance(result, list | set) and all(type(item) is int for item in result):
        fact = "Your result holds single numbers, where each mine should be one `(row, col)` pair."
        return fact + adding_a_number(evidence)
    if is_grid(result) and any(type(index) is float for cell in result for index in cell):
        return (
            "A row or a column in your result is a float. Which kind of division gives a whole "
            "number?"
        )
    form = form_of(result)
    if form:
        return f"Your function returns {form}, where the task asks for cells."
    return ""


@notices("not_numbered")
def not_numbered(evidence: PlacementEvidence) -> bool:
    """The board that comes back still has its `"_"` cells. Which grid has the numbers, and is that
    the one returned?"""
    result = evidence.shown.actual
    return is_grid(result) and bool(holding(result, "_"))


# A mine off the board


def cells_off_board(evidence: PlacementEvidence) -> list[Cell]:
    """The cells of the failure shown that are off the board."""
    cells = evidence.cells(evidence.shown) or []
    board = all_cells(request_of(evidence.shown).shape)
    return sorted(set(cells) - set(board))


@notices("off_the_board")
def off_the_board(evidence: PlacementEvidence) -> str:
    """A mine is outside the board."""
    outside = cells_off_board(evidence)
    if not outside:
        return ""
    request = request_of(evidence.shown)
    cell = outside[0]
    row, col = cell
    if col in range(request.rows) and row in range(request.cols):
        return (
            f"{cell} is off this board, but {(col, row)} would be on it. Are rows and columns "
            "mixed up?"
        )
    trace = evidence.trace
    return pick_out_of_range(trace, cell, request) or first_appearance(trace, cell)


def pick_out_of_range(trace: Trace, cell: Cell, request: Request) -> str:
    """Advice about the random pick that led to this cell off the board, or "" if none did."""
    row, col = cell
    bad_index = col if row in range(request.rows) else row
    past_last_cell = request.rows * request.cols
    for step, result in trace.events(Result):
        if result.is_pick and result.value.data in (bad_index, past_last_cell):
            return (
                f"On {step.quote(result.node)} picks {result.value.text}, which leads to {cell}. "
                "What are the smallest and the largest numbers that it can give?"
            )
    return ""


def first_appearance(trace: Trace, cell: Cell) -> str:
    """Advice about the line where a collection first holds this cell, or "" if none does."""
    for step in trace.steps:
        if any(cell in group for group in step.groups.values()):
            return (
                f"The cell {cell} first appears on {step.quote()}. What are the first and last "
                "row and column of a board?"
            )
    return ""


# A mine that is lost


@notices("duplicates")
def collision(evidence: PlacementEvidence) -> str:
    """A pick lands on an earlier one, and a mine is lost."""
    cells = evidence.cells(evidence.shown)
    trace = evidence.trace
    if cells is None or len(set(cells)) >= request_of(evidence.shown).mines:
        return ""
    for cell in repeated_items(trace, cells):
        if cell in cells:
            return (
                f"{cell} comes up twice, and a mine is lost. What stops one cell from being chosen "
                "twice?"
            )
    return ""


def repeated_items(trace: Trace, cells: list[Cell]) -> list[object]:
    """Each item that was added again, found by `in`, returned twice, or marked twice as a mine."""
    added_again = [put.item.data for _, put in trace.events(Put) if put.again]
    found_already = [test.left.data for _, test in trace.events(Comparison) if test.found]
    return [*added_again, *found_already, *repeats_in(cells), *repeats_in(cells_marked(trace))]


def repeats_in(cells: list[Cell]) -> list[Cell]:
    """The cells that are in a list more than once."""
    return [cell for cell, times in Counter(cells).items() if times > 1]


def cells_marked(trace: Trace) -> list[Cell]:
    """The cell of each write that put a mine in a grid."""
    cells = []
    for _, access in trace.events(Access):
        if access.writes and access.places and access.value and is_mine(access.value.data):
            _grid_name, cell = access.places[0]
            cells.append(cell)
    return cells


# Too many mines, or too few


@notices("wrong_total")
def wrong_total(evidence: PlacementEvidence) -> str:
    """There are too many mines or too few, for some reason other than a collision."""
    cells = evidence.cells(evidence.shown)
    mines = request_of(evidence.shown).mines
    if cells is None or len(cells) == mines:
        return ""

    trace = evidence.trace
    if len(cells) > mines:
        cause = loop_stops_late(trace) or wrong_slice(trace, cells) or pick_repeats(trace)
    else:
        cause = wrong_slice(trace, cells)
    if not cause:
        cause = loop_to_follow(trace, cells)
    if not cause:
        return ""
    return f"It returns {len(cells)} when asked for {mines}. {cause}"


def loop_stops_late(trace: Trace) -> str:
    """Advice about a `while` whose `<=` or `>=` compared two equal values, or ""."""
    for step, test in trace.events(Comparison):
        if not isinstance(step.node, ast.While):
            continue
        if test.left.data == test.right.data and test.op in ("LtE", "GtE"):
            return (
                f"On {step.quote(test.node)} is still true when it compares {test.left.text} with "
                f"{test.right.text}. When should the loop stop?"
            )
    return ""


def wrong_slice(trace: Trace, cells: list[Cell]) -> str:
    """Advice about a slice that took as many items as the result has, or ""."""
    for step, access in trace.events(Access):
        is_slice = type(access.indexes[-1]) is slice
        if is_slice and access.value and access.value.size == len(cells):
            return (
                f"On {step.quote(access.node)} is the slice `{access}`. Which items does that take?"
            )
    return ""


def pick_repeats(trace: Trace) -> str:
    """Advice about a cell that a function named `pick` gave more than once, or ""."""
    results = [result for _, result in trace.events(Result) if result.name == "pick"]
    repeats = repeats_in([result.value.data for result in results])
    if not repeats:
        return ""
    return (
        f"`pick` gives {repeats[0]} more than once. What does it do with a cell that it has had "
        "already?"
    )


def loop_to_follow(trace: Trace, cells: list[Cell]) -> str:
    """Advice about the loop that adds the mines, or about the lack of such a loop, or ""."""
    adding = last_step_adding(trace, cells)
    if adding is None:
        return ""
    helper = adding.call
    runs = sum(call.definition is helper.definition for call in trace.calls)
    if runs > 1:
        return f"`{helper.name}` runs {runs} times, and places mines. How often should it run?"
    for loop in trace.statements(ast.For | ast.While):
        if adding.is_inside(loop.node):
            return (
                f"Follow the loop on {loop.quote()}. How many mines should each turn account for?"
            )
    return f"On {adding.quote()} is in no loop. What decides how often it runs?"


def last_step_adding(trace: Trace, cells: list[Cell]) -> Step | None:
    """The last step that put one of these cells in a collection."""
    last = None
    for step, put in trace.events(Put):
        if as_cell(put.item.data) in cells:
            last = step
    return last


MISTAKES = [not_cells, off_the_board, collision, wrong_total]
