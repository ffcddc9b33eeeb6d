"""Failures that come from a replaced built-in: which one it is, and what replaced it."""

import ast
import inspect
import linecache
import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from minetutor.checking.outside.conditions import replaced_builtins
from minetutor.checking.outside.experiments import Experiments
from minetutor.checking.outside.state import current_state
from minetutor.checking.trials import Args, Subject
from minetutor.tracing.syntax import Page, page_of
from mineview.guard import is_students
from mineview.wording import joined

MOST_CELLS = 300  # that are searched, from the latest
MOST_NAMED = 3  # built-ins in one sentence
LONGEST_QUOTE = 12  # words

RESTART = "restart the kernel, and run the cells again."


def about_builtins(experiments: Experiments, args: Args | None) -> str:
    """The advice if the failure goes away with Python's own built-ins, or else "".

    `args` are those of the call that is shown, if it is a call of the answer.
    """
    names = experiments.subject.inspected(replaced_builtins)
    if not names:
        return ""
    shown = None if args is None else experiments.trial(args)

    def is_cured_by(real: list[str]) -> bool:
        if shown is None or experiments.exercise.is_valid(shown):  # No one call shows the fault.
            unexplained = replace(experiments.subject, explain=lambda *_: None)
            return replace(experiments, subject=unexplained).verdict(real=tuple(real)).passed
        trial = experiments.trial(shown.args, real=tuple(real))
        no_longer_crashes = bool(shown.outcome.error) and trial.outcome.returned
        return no_longer_crashes or experiments.exercise.is_valid(trial)

    if not is_cured_by(names):
        return ""
    for name in list(reversed(names)):
        others = [other for other in names if other != name]
        if others and is_cured_by(others):
            names = others
    experiments.start()
    return str(experiments.subject.inspected(advice_for, names[:MOST_NAMED]))


def advice_for(_subject: Subject, names: list[str]) -> str:
    """The advice that names these built-ins, and what replaced the first."""
    name, *others = names
    user = current_state().replaced[name]
    value = user.__globals__[name]
    statement = replacing_statement(name, value, user.__code__.co_filename)
    module = str(getattr(value, "__module__", "")).partition(".")[0]
    if statement:
        cause = f"`{statement}`"
    elif callable(value) and module not in ("", "__main__"):
        cause = f"an import from `{module}`"
    else:
        cause = "a variable of the notebook"

    advice = f"`{name}` is not Python's own here, because {cause} has replaced it."
    if others:
        quoted = joined([f"`{other}`" for other in others])
        advice += f" Something has replaced {quoted} too."
    is_import = cause.startswith(("`from ", "`import ", "an import"))
    remedy = "Leave it out of the import" if is_import else "Give yours another name"
    if statement.endswith("import *"):
        remedy = "Import only the names that you need"
    return f"{advice} {remedy}, {RESTART}"


def replacing_statement(name: str, value: Any, own_file: str) -> str:
    """The code that gave a name this value, or "" if it is not found or is too long to quote."""
    is_students_function = inspect.isfunction(value) and is_students(value.__code__.co_filename)
    if is_students_function and value.__name__ == name:
        return f"def {name}"
    for page in students_pages(own_file, name):
        for statement in reversed(list(top_level_statements(page.tree))):
            if binds(statement, name, value):
                quote = page.quote(statement)
                return quote if len(quote.split()) <= LONGEST_QUOTE else ""
    return ""


def students_pages(own_file: str, name: str) -> Iterator[Page]:
    """The cells that may bind a name: the answer's own, and then the others from the latest."""
    files = [file for file in linecache.cache if is_students(file)]
    for file in [own_file, *reversed(files[-MOST_CELLS:])]:
        text = "".join(linecache.getlines(file))
        page = page_of(file) if name in text or "import *" in text else None
        if page:
            yield page


def top_level_statements(node: ast.AST) -> Iterator[ast.stmt]:
    """The statements inside a piece of code that are in no function or class."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt):
            yield child
        if not isinstance(child, ast.FunctionDef | ast.ClassDef | ast.expr):
            yield from top_level_statements(child)


def binds(statement: ast.stmt, name: str, value: Any) -> bool:
    """Whether a statement may be the one that gave a name this value."""
    targets: list[ast.expr] = []
    match statement:
        case ast.ImportFrom(module=str(module), names=aliases):
            for alias in aliases:
                original = name if alias.name == "*" else alias.name
                if (alias.asname or original) == name:
                    return getattr(sys.modules.get(module), original, None) is value
        case ast.ClassDef():
            return statement.name == name and inspect.isclass(value)
        case ast.Assign():
            targets = statement.targets
        case ast.For() | ast.AnnAssign():
            targets = [statement.target]
    if callable(value) and isinstance(getattr(statement, "value", None), ast.Constant):
        return False
    stored = [node for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)]
    return any(node.id == name and isinstance(node.ctx, ast.Store) for node in stored)
