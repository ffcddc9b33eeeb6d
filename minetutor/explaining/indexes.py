"""Indexes that raise no error, and land somewhere that was not meant."""

import ast
from typing import Any

from minelib.grid import Cell, all_cells, shape_of
from minetutor.checking.mistake import Blanks, recognizes
from minetutor.checking.trials import Evidence, Subject, fresh
from minetutor.tracing.trace import Access, Step

# A negative index


@recognizes("wraps")
def index_wraps(evidence: Evidence) -> Blanks:
    """{fact} Is that where you meant to look?"""
    fact = wrapped_index(evidence)
    if fact and evidence.shown.outcome.returned and wrapping_matters(evidence):
        return {"fact": fact}
    return None


def wrapped_index(evidence: Evidence) -> str:
    """The sentence about a negative index into a grid, or "".

    It is about the first that writes or that reads a mine, or else the first of all.
    """
    wraps = accidental_wraps(evidence)
    if not wraps:
        return ""
    harmful = [(step, access) for step, access in wraps if writes_or_reads_a_mine(access)]
    step, access = harmful[0] if harmful else wraps[0]

    first = access.indexes[0]
    starts_with_row = len(access.indexes) == 2 or access.name in step.drawn_as
    if starts_with_row and type(first) is int and first < 0:
        target = f"row {first}"
    else:
        target = f"column {access.indexes[-1]}"
    verb = "writes to" if access.writes else "reads"
    line = step.quote(access.node)
    return f"On {line} {verb} {target}, which Python counts from the far edge."


def accidental_wraps(evidence: Evidence) -> list[tuple[Step, Access]]:
    """The accesses to a grid with a negative index that the code worked out."""
    wraps = []
    for step, access in evidence.trace.events(Access):
        if access.wraps and not has_literal_negative_index(access.node):
            wraps.append((step, access))
    return wraps


def has_literal_negative_index(node: ast.AST) -> bool:
    """Whether code has an index like that of `result[-1]`, which is negative on purpose."""
    for part in ast.walk(node):
        match part:
            case ast.Subscript(slice=ast.UnaryOp(operand=ast.Constant())):
                return True
    return False


def writes_or_reads_a_mine(access: Access) -> bool:
    if access.writes:
        return True
    return access.value is not None and access.value.data == "m"


def wrapping_matters(evidence: Evidence) -> bool:
    """Whether negative indexes account for some of what is wrong with the result."""
    expected, actual = evidence.shown.expected, evidence.shown.actual
    if isinstance(expected, bool):
        return actual is True
    if isinstance(expected, set):
        has_negative_cell = any(min(cell) < 0 for cell in actual)
        return has_negative_cell or is_better_with_walls(evidence)
    if evidence.shown.wants_grid:
        wrong_and_written = misses(expected, actual) & cells_written_by_wraps(evidence)
        is_overcounted = any(actual[r][c] > expected[r][c] for r, c in wrong_and_written)
        return is_overcounted or is_better_with_walls(evidence)
    return bool(with_walls(evidence) == expected)


def cells_written_by_wraps(evidence: Evidence) -> set[Cell]:
    cells: set[Cell] = set()
    for _, access in accidental_wraps(evidence):
        if access.writes:
            cells.update(place.cell for place in access.places)
    return cells


def is_better_with_walls(evidence: Evidence) -> bool:
    """Whether some wrong cells come right, and no others go wrong, when no index can wrap."""
    shown = evidence.shown
    wrong_with_walls = misses(shown.expected, with_walls(evidence))
    return wrong_with_walls < misses(shown.expected, shown.actual)


def misses(expected: Any, actual: Any) -> set[Any]:
    """The cells in which two grids of one shape differ, or two sets."""
    if isinstance(expected, set):
        return expected ^ {tuple(cell) for cell in actual}
    cells = all_cells(shape_of(expected))
    return {(r, c) for r, c in cells if expected[r][c] != actual[r][c]}


def with_walls(evidence: Evidence) -> Any:
    """What the failing call returns if a negative index finds only clear cells, or else `...`."""
    return evidence.subject.inspected(result_with_walls, *evidence.shown.args)


def result_with_walls(subject: Subject, grid: Any, *rest: Any) -> Any:
    """The part of `with_walls` that runs in the same process as the student's function."""
    clear_cell = "_" if isinstance(grid[0][0], str) else 0

    class Walled(list[Any]):
        """The grid or one of its rows. Nothing before its start is reached from its end."""

        def __getitem__(self, index: Any) -> Any:
            if isinstance(index, slice):
                start = max(index.start or 0, 0)
                return super().__getitem__(slice(start, index.stop, index.step))
            if index >= 0:
                return super().__getitem__(index)
            return clear_row if self is walled_grid else clear_cell

    walled_grid = Walled(Walled(row) for row in grid)
    clear_row = Walled([clear_cell] * len(grid[0]))
    other_arguments = [fresh(argument) for argument in rest]
    outcome = subject.run(walled_grid, *other_arguments)
    return outcome.value if outcome.returned else ...


# A slice with a negative start


@recognizes("wraps")
def slice_wraps(evidence: Evidence) -> Blanks:
    """{fact} What does index `-1` mean?"""
    fact = wrapped_slice(evidence)
    return {"fact": fact} if fact else None


def wrapped_slice(evidence: Evidence) -> str:
    """The sentence about the first slice that loses items to a negative start, or ""."""
    for step, access in evidence.trace.events(Access):
        index = access.indexes[-1]
        if type(index) is not slice:
            continue
        start_is_worked_out = isinstance(access.node.slice.lower, ast.BinOp | ast.Name)
        if not start_is_worked_out or not index.start < 0 < (index.stop or 0):
            continue
        size_from_zero = min(access.sizes[-1], index.stop)
        if access.value and access.value.size != size_from_zero:
            return f"On {step.quote(access.node)} is `{access}`, which starts from the far end."
    return ""


# One list for several rows


@recognizes("rows_aliased")
def rows_shared(evidence: Evidence) -> Blanks:
    """On {line} changes several rows at once, since they are one list. How are the rows of
    `{name}` made?"""
    for step, access in evidence.trace.events(Access):
        names_one_cell = len(access.indexes) == 2 and type(access.indexes[-1]) is int
        if access.writes and names_one_cell and reaches_several_cells(access):
            return {"line": step.quote(), "name": access.name}
    return None


def reaches_several_cells(access: Access) -> bool:
    """Whether an access reaches more than one cell of the first grid that it reaches."""
    if not access.places:
        return False
    grid = access.places[0].grid
    cells = {place.cell for place in access.places if place.grid == grid}
    return len(cells) > 1


MISTAKES = [rows_shared, slice_wraps, index_wraps]
