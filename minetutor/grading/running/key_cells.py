"""Running the instructor's cells, which happens in the worker."""

import ast
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from minetutor.grading import cells
from minetutor.grading.running.process import Ended

KEY_FILE = "<hidden test>"  # It has no lines, so no traceback can quote it.

Namespace = dict[str, Any]


def new_namespace() -> Namespace:
    """A namespace like that of a notebook in which nothing has been run."""
    return {"__name__": "__main__"}


def run_definitions(source: str, namespace: Namespace, answer_names: Sequence[str]) -> None:
    """Run a cell for what it defines. Its visible checks of these answers are left out."""
    for statement in cells.statements(source):
        if not cells.is_check(statement, answer_names):
            try_statement(statement, namespace)


def run_imports(source: str, namespace: Namespace) -> None:
    """Run only the imports of a cell."""
    for statement in cells.statements(source):
        if isinstance(statement, ast.Import | ast.ImportFrom):
            try_statement(statement, namespace)


def try_statement(statement: ast.stmt, namespace: Namespace) -> None:
    """Run a statement, and ignore any error. It may use an answer that is wrong or missing."""
    with suppress(Exception, Ended):
        execute([statement], namespace)


def execute(statements: list[ast.stmt], namespace: Namespace) -> None:
    """Run statements of the key."""
    exec(compile(ast.Module(statements, []), KEY_FILE, "exec"), namespace)


@cache
def model_namespace(sources: tuple[str, ...], answer_names: tuple[str, ...]) -> Namespace:
    """What these cells define, with the model answers. A worker runs them once for all students."""
    namespace = new_namespace()
    for source in sources:
        run_definitions(source, namespace, answer_names)
    return namespace


def run_test(source: str, namespace: Namespace) -> Any:
    """Run a test cell, and return the value of its last line if that is an expression."""
    statements = ast.parse(cells.as_python(source), KEY_FILE).body
    last = statements[-1] if statements else None
    if not isinstance(last, ast.Expr):
        execute(statements, namespace)
        return None
    execute(statements[:-1], namespace)
    return eval(compile(ast.Expression(last.value), KEY_FILE, "eval"), namespace)
