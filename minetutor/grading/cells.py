"""What the cells of an assignment are for, and what their code defines."""

import ast
import re
import warnings
from contextlib import suppress
from functools import lru_cache
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager

Cell = Any  # a cell of nbformat's, which is a dict with attributes
Notebook = Any


def role(cell: Cell) -> dict[str, Any]:
    return dict(cell.metadata.get("nbgrader", {}))


def name_of(cell: Cell) -> str:
    """The id that nbgrader knows a cell by. A cell that a student added has none."""
    return str(cell.metadata.get("nbgrader", {}).get("grade_id", ""))


def task_of(name: str) -> str:
    """The cells `ripples-small` and `ripples-long` belong to one task."""
    return name.partition("-")[0]


def is_solution(cell: Cell) -> bool:
    return bool(role(cell).get("solution"))


def is_answer(cell: Cell) -> bool:
    return is_solution(cell) and cell.cell_type == "code"


def is_essay(cell: Cell) -> bool:
    return is_solution(cell) and cell.cell_type != "code"


def is_test(cell: Cell) -> bool:
    return bool(role(cell).get("grade")) and not is_solution(cell) and cell.cell_type == "code"


def is_locked(cell: Cell) -> bool:
    return bool(name_of(cell)) and not is_solution(cell)


def as_python(source: str) -> str:
    """A cell's code with its magics and shell commands written as Python."""
    with suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
        ast.parse(source)  # Most cells have none, and IPython is slow to find that out.
        return source
    source = re.sub(r"\A\s*%%(time|capture|prun)\b.*", "", source)  # The lines under these are ordinary code.
    return str(TransformerManager().transform_cell(source))  # type: ignore[no-untyped-call]


def statements(source: str) -> list[ast.stmt] | None:
    """The statements of a cell, or None if it is not Python."""
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError, RuntimeError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        with suppress(SyntaxError):
            return ast.parse(source).body
        return ast.parse(as_python(source)).body
    return None


def names_bound(statement: ast.stmt) -> list[str]:
    """The names that a definition or an assignment gives a value."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        return [n.id for n in ast.walk(statement) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    return []


@lru_cache  # The handout's cells are asked about for every student.
def names_in(source: str) -> tuple[str, ...]:
    return tuple(name for statement in statements(source) or [] for name in names_bound(statement))


def is_stub(statement: ast.stmt) -> bool:
    """Whether this is a function as it was handed out, with nothing in it."""
    if not isinstance(statement, ast.FunctionDef):
        return False
    *before, last = statement.body
    only_words = all(isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant) for line in before)
    return only_words and isinstance(last, ast.Raise) and "NotImplementedError" in ast.unparse(last)
