"""Indexes that raise no error, and land somewhere that was not meant."""

import ast
from typing import Any

from minelib.grid import all_cells, shape_of
from minetutor.checking.mistake import recognizes
from minetutor.checking.trials import Evidence, Subject, fresh
from minetutor.tracing.trace import Access


def with_walls(evidence: Evidence) -> Any:
    """What the failing call returns on a grid that has nothing before its first row and column, or `...`."""
    return evidence.subject.inspected(result_with_walls, *evidence.shown.args)


def result_with_walls(subject: Subject, grid: Any, *rest: Any) -> Any:
    class Walled(list[Any]):
        def __getitem__(self, index: Any) -> Any:
            if isinstance(index, slice):
                return super().__getitem__(slice(max(index.start or 0, 0), index.stop, index.step))
            return super().__getitem__(index) if index >= 0 else blank_row if self is walled else blank

    blank = "_" if isinstance(grid[0][0], str) else 0
    walled, blank_row = Walled(map(Walled, grid)), Walled([blank] * len(grid[0]))
    outcome = subject.run(walled, *map(fresh, rest))
    return outcome.value if outcome.returned else ...


def misses(expected: Any, actual: Any) -> set[Any]:
    """The cells in which two grids of one shape differ, or two sets."""
    if isinstance(expected, set):
        return expected ^ set(map(tuple, actual))
    return {(r, c) for r, c in all_cells(shape_of(expected)) if expected[r][c] != actual[r][c]}


def is_worked_out(access: Access) -> bool:
    """`result[-1]` is written on purpose. `B[row - 1]` may be -1 by accident."""
    parts = [node.slice for node in ast.walk(access.node) if isinstance(node, ast.Subscript)]
    return not any(isinstance(part, ast.UnaryOp) and isinstance(part.operand, ast.Constant) for part in parts)


def wraps_in(evidence: Evidence) -> list[tuple[Any, Access]]:
    return [(step, access) for step, access in evidence.trace.events(Access) if access.wraps and is_worked_out(access)]


def wrapped_index(evidence: Evidence) -> str:
    found = wraps_in(evidence)
    telling = [(step, access) for step, access in found if access.writes or (access.value and access.value.data == "m")]
    for step, access in (telling or found)[:1]:
        first = access.indexes[0]
        is_row = type(first) is int and first < 0 and (len(access.indexes) == 2 or access.name in step.drawn_as)
        word, index = ("row", first) if is_row else ("column", access.indexes[-1])
        verb = "writes to" if access.writes else "reads"
        return f"On {step.quote(access.node)} {verb} {word} {index}, which Python counts back from the far edge."
    return ""


def wrapped_slice(evidence: Evidence) -> str:
    for step, access in evidence.trace.events(Access):
        index = access.indexes[-1]
        if type(index) is not slice or not isinstance(access.node.slice.lower, ast.BinOp | ast.Name):
            continue
        if (
            index.start < 0 < (index.stop or 0)
            and access.value
            and access.value.size != min(access.sizes[-1], index.stop)
        ):
            return (
                f"On {step.quote(access.node)} is the slice `{access}`, which starts from the far end and gives "
                f"`{access.value.text}`."
            )
    return ""


@recognizes("wraps")
def slice_wraps(evidence: Evidence) -> str:
    """{fact} What does index `-1` mean?"""
    return (fact := wrapped_slice(evidence)) and slice_wraps.advice.format(fact=fact)


@recognizes("wraps")
def index_wraps(evidence: Evidence) -> str:
    """{fact} Is that where you meant to look?"""
    shown, fact = evidence.shown, wrapped_index(evidence)
    if not fact or not shown.outcome.returned:
        return ""
    if isinstance(shown.expected, bool):
        matters = shown.actual is True
    elif isinstance(shown.expected, set):
        matters = any(min(cell) < 0 for cell in shown.actual) or misses(shown.expected, with_walls(evidence)) < misses(
            shown.expected, shown.actual
        )
    elif shown.wants_grid:
        wrong = misses(shown.expected, shown.actual)
        written = {cell for _, access in wraps_in(evidence) if access.writes for _, cell in access.places}
        matters = (
            any(shown.actual[r][c] > shown.expected[r][c] for r, c in wrong & written)
            or misses(shown.expected, with_walls(evidence)) < wrong
        )
    else:
        matters = with_walls(evidence) == shown.expected
    return index_wraps.advice.format(fact=fact) if matters else ""


@recognizes("rows_aliased")
def rows_shared(evidence: Evidence) -> dict[str, str] | None:
    """On {line} writes to one cell, and it shows in every row that is the same list. Look at how the rows of
    `{name}` are made."""
    for step, access in evidence.trace.events(Access):
        if (
            access.writes
            and len({cell for name, cell in access.places if name == access.places[0][0]}) > 1
            and type(access.indexes[-1]) is int
            and len(access.indexes) == 2
        ):
            return {"line": step.quote(), "name": access.name}
    return None


MISTAKES = [rows_shared, slice_wraps, index_wraps]
