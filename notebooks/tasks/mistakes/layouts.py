"""What is wrong with the one layout that is shown, and which pick led to it."""

import ast
from collections import Counter

from minelib.grid import Cell, all_cells, is_mine, shape_of
from minetutor.checking.cases import holding
from minetutor.checking.mistake import notices
from minetutor.explaining.results import adding_a_number, form_of
from minetutor.tracing.snapshots import as_cell
from minetutor.tracing.trace import Access, Put, Result, Test
from mineview.values import is_grid

from ..checks.placement import NumberedPlacement, PlacementEvidence


def outside(evidence: PlacementEvidence) -> list[Cell]:
    """The cells of the failure shown that are off the board."""
    return sorted(set(evidence.cells(evidence.shown) or ()) - set(all_cells(evidence.shown.args[:2])))


@notices("wrong_form")
def not_cells(evidence: PlacementEvidence) -> str:
    """The result is not a collection of cells."""
    shown = evidence.shown
    if (
        not shown.outcome.returned
        or evidence.cells(shown) is not None
        or isinstance(evidence.exercise, NumberedPlacement)
    ):
        return ""
    if is_grid(shown.actual) and shape_of(shown.actual) == shown.args[:2]:
        return "Your function returns a whole board, where the task asks only for the cells that are mines."
    if isinstance(shown.actual, list | set) and all(type(item) is int for item in shown.actual):
        return "Your result holds single numbers, where each mine should be one `(row, col)` pair." + adding_a_number(
            evidence
        )
    if is_grid(shown.actual) and any(type(n) is float for cell in shown.actual for n in cell):
        return "A row or a column in your result is a float. Which kind of division gives a whole number?"
    return f"Your function returns {form}, where the task asks for cells." if (form := form_of(shown.actual)) else ""


@notices("not_numbered")
def not_numbered(evidence: PlacementEvidence) -> bool:
    """The board that comes back still has its `"_"` cells. Which grid has the numbers, and is that the one returned?"""
    return is_grid(evidence.shown.actual) and bool(holding(evidence.shown.actual, "_"))


@notices("off_the_board")
def off_the_board(evidence: PlacementEvidence) -> str:
    """A mine is outside the board."""
    if not outside(evidence):
        return ""
    rows, cols = evidence.shown.args[:2]
    row, col = cell = outside(evidence)[0]
    if col in range(rows) and row in range(cols):
        return f"{cell} is off this board, but {(col, row)} would be on it. Are rows and columns mixed up?"
    for step, pick in evidence.trace.events(Result):
        if pick.is_pick and pick.value.data in (col if row in range(rows) else row, rows * cols):
            return (
                f"On {step.quote(pick.node)} picks {pick.value.text}, which leads to {cell}. "
                "What are the smallest and the largest numbers that it can give?"
            )
    for step in evidence.trace.steps:
        if any(cell in group for group in step.groups.values()):
            loops = [f" in the loop on {step.quote(loop)}" for loop in step.call.page.loops_around(step.node)[:1]]
            return (
                f"The cell {cell} first appears on {step.quote()}{''.join(loops)}. What are the first and last row "
                "and column of a board?"
            )
    return ""


@notices("duplicates")
def collision(evidence: PlacementEvidence) -> str:
    """A pick lands on an earlier one, and a mine is lost."""
    cells, trace = evidence.cells(evidence.shown), evidence.trace
    if cells is None or len(set(cells)) >= evidence.shown.args[2]:
        return ""
    writes = [access for _, access in trace.events(Access) if access.writes and access.places and access.value]
    marked = Counter(access.places[0][1] for access in writes if access.value and is_mine(access.value.data))
    repeats = [put.item.data for _, put in trace.events(Put) if put.again]
    repeats += [test.left.data for _, test in trace.events(Test) if test.found]
    repeats += [cell for cell, times in [*Counter(cells).items(), *marked.items()] if times > 1]
    lost = [cell for cell in repeats if cell in cells]
    return f"{lost[0]} comes up twice, and a mine is lost. What stops one cell from being chosen twice?" if lost else ""


@notices("wrong_total")
def wrong_total(evidence: PlacementEvidence) -> str:
    """There are too many mines or too few, for some reason other than a collision."""
    cells, mines = evidence.cells(evidence.shown), evidence.shown.args[2]
    if cells is None or len(cells) == mines:
        return ""
    fact, trace = f"It returns {len(cells)} when asked for {mines}.", evidence.trace
    for step, test in trace.events(Test) if len(cells) > mines else ():
        if isinstance(step.node, ast.While) and test.left.data == test.right.data and test.op in ("LtE", "GtE"):
            return (
                f"{fact} On {step.quote(test.node)} is still true when it compares {test.left.text} with "
                f"{test.right.text}. When should the loop stop?"
            )
    for step, access in trace.events(Access):
        if type(access.indexes[-1]) is slice and access.value and access.value.size == len(cells):
            return f"{fact} On {step.quote(access.node)} is the slice `{access}`. Which items does that take?"
    picked = Counter(found.value.data for _, found in trace.events(Result) if found.name == "pick")
    for cell in (cell for cell in picked if picked[cell] > 1 and len(cells) > mines):
        return f"{fact} `pick` gives {cell} more than once. What does it do with a cell that it has had already?"
    adding = [step for step, put in trace.events(Put) if as_cell(put.item.data) in cells]
    loops = [
        step
        for step in trace.statements(ast.For | ast.While)
        if not adding or step.node in step.call.page.around(adding[-1].node)
    ]
    if loops:
        return f"{fact} Follow the loop on {loops[0].quote()}. How many mines should each turn account for?"
    return f"{fact} On {adding[-1].quote()} is in no loop. What decides how often it runs?" if adding else ""


MISTAKES = [not_cells, off_the_board, collision, wrong_total]
