"""The origin of a wrong cell in a grid."""

import ast
from itertools import groupby

from minelib.grid import Cell, Grid
from minetutor.explaining.cell_tests import (
    cells_read,
    is_unread,
    last_test,
    loop_position,
    skipped_read,
)
from minetutor.explaining.histories import assignment_histories, history
from minetutor.explaining.nodes import called_name, value_node
from minetutor.explaining.origins.returns import origin_of_result
from minetutor.explaining.quoting import (
    because,
    deciding_step,
    formula_with_values,
)
from minetutor.explaining.results import loop_without_turns
from minetutor.tracing.scope import RETURNED
from minetutor.tracing.trace import Access, Place, Step, Trace
from mineview.wording import listed

MOST_READS_LISTED = 9  # a cell and its neighbors


def origin_of_cell(trace: Trace, result: Grid, cell: Cell, named: list[Cell]) -> str:
    """The last line to give a cell of the result a value, or else why no line did."""
    name = trace.steps[-1].drawn_as.get(RETURNED, "")
    place = Place(name, cell)
    others = [other for other in named if other != cell]
    writers = steps_writing_to(trace, place) or step_appending(trace, place, result)
    if writers:
        writer = writers[-1]
        sentence = f"That comes from {writer.quote()}"
        times = len(set(writers))
        if times > 1:
            sentence += f", the last of {times} writes to that cell"
        how = reads_missed_on_turn(trace.steps, writer, others) or how_value_was_made(writer)
        return f"{sentence}.{how}"
    if never_changes(trace, place) and has_code_to_write_cells(trace):
        why = why_never_written(trace, cell, others)
        return f"That cell never changes after the grid is made.{why}"
    return origin_of_result(trace, [])


def steps_writing_to(trace: Trace, place: Place) -> list[Step]:
    """The step of each write to a place, after its grid was made."""
    writes = [(step, access) for step, access in trace.events(Access) if access.writes]
    return [step for step, access in writes if place in access.places]


def step_appending(trace: Trace, place: Place, result: Grid) -> list[Step]:
    """The one step that added a cell, if the result's cells were surely appended in order."""
    steps = steps_appending_cells(trace.steps[-1].call.steps, place.grid)
    cols = len(result[0])
    if len(steps) != len(result) * cols:
        return []
    if any(isinstance(step.node, ast.If) for step in steps):  # Its body may not have run.
        return []
    row, col = place.cell
    return [steps[row * cols + col]]


def steps_appending_cells(steps: list[Step], grid_name: str) -> list[Step]:
    """The steps that append to a row of a grid, or to a list that is appended to that grid."""
    appends = []
    row_names = set()
    for _, steps_of_one_run in groupby(steps, key=lambda step: step.node):
        *_, step = steps_of_one_run
        for call in step.nodes(ast.Call):
            if called_name(call) != "append":
                continue
            owner = ast.unparse(call.func).removesuffix(".append")
            appends.append((step, owner))
            if owner == grid_name:
                row_names.add(ast.unparse(call.args[0]))
    indexed_row = f"{grid_name}["
    return [step for step, owner in appends if owner in row_names or owner.startswith(indexed_row)]


def reads_missed_on_turn(steps: list[Step], writer: Step, named: list[Cell]) -> str:
    """Which of the named cells were not read on the turn of two loops that worked out a cell."""
    loops = writer.loops()
    if len(loops) != 2 or not all(isinstance(loop, ast.For) for loop in loops):
        return ""
    start = next(step for step in writer.before() if step.node is loops[0])
    turn = steps[steps.index(start) : steps.index(writer) + 1]
    missed = [cell for cell in named if is_unread(cell, turn, steps)]
    if not missed:
        return ""
    skipped = skipped_read(turn, missed)
    if skipped:
        return skipped
    read = cells_read(turn)
    if not 1 < len(read) <= MOST_READS_LISTED:
        return ""
    return f" On that turn of the loop it reads {listed(read)}, and never {listed(missed)}."


def how_value_was_made(step: Step) -> str:
    """How the value that a statement stored came about, or else why the statement ran."""
    value = value_node(step.node)
    if called_name(value) == "append":
        value = value.args[0]
    if isinstance(value, ast.Name):
        found = history(step, value.id)
        if found:
            return found
    formula = formula_with_values(step, value) if value else ""
    if formula:
        return f" Here that is `{formula}`."

    deciding = deciding_step(step)
    if not deciding:
        return ""
    tested = list(deciding.values_in(deciding.node.test))
    return because(step) + assignment_histories(deciding, tested, most=1)


def never_changes(trace: Trace, place: Place) -> bool:
    """Whether a place holds one and the same value in every step that has it."""
    row, col = place.cell
    values = set()
    for step in trace.steps:
        grid = step.grids.get(place.grid)
        if grid and row < len(grid.rows) and col < len(grid.rows[row]):
            values.add(grid.rows[row][col])
    return len(values) == 1


def has_code_to_write_cells(trace: Trace) -> bool:
    """Whether a function that ran has an assignment to `grid[row][col]` anywhere in its code."""
    for call in trace.calls:
        for node in ast.walk(call.definition):
            match node:
                case ast.Subscript(value=ast.Subscript(), ctx=ast.Store()):
                    return True
    return False


def why_never_written(trace: Trace, cell: Cell, others: list[Cell]) -> str:
    """What may have kept the code from writing to a cell, to follow another sentence."""
    turn = [step for step in trace.steps if loop_position(step) == cell]
    if not turn:
        turn = trace.steps
    why = loop_without_turns(trace) or skipped_read(turn, others)
    if why:
        return why
    breaks = trace.statements(ast.Break)
    if breaks:
        why += f" The `break` on line {breaks[0].node.lineno} ends its loop early."
    if is_unread(cell, trace.steps, trace.steps):
        why += f" None of your lines ever looks up {cell}."
    return why or last_test(turn, [cell])
