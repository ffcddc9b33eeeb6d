"""A model answer as text."""

import ast
import inspect
import textwrap
from contextlib import suppress

import minelib
from minetutor.checking.exercise import Exercise


def model_code(exercise: Exercise) -> str:
    """The model answer as a student would write it: under its own name, with its imports and no annotations."""
    model = exercise.solution
    if model is None:
        return f"# {exercise.name} has no model answer to show.\n"
    source = f"# Python did not keep the source of {exercise.name}'s model answer.\n"
    with suppress(OSError, TypeError, SyntaxError):
        source = textwrap.dedent(inspect.getsource(model))
        tree = ast.parse(source).body[0]
        if isinstance(tree, ast.FunctionDef) and model.__module__.startswith("minetutor."):
            names = sorted({n.id for line in tree.body for n in ast.walk(line) if isinstance(n, ast.Name)})
            imports = [import_line(name, model.__globals__[name]) for name in names if name in model.__globals__]
            header = f"def {exercise.name}({', '.join(inspect.signature(model).parameters)}):\n"
            body = "".join(source.splitlines(keepends=True)[tree.body[0].lineno - 1 :])
            source = "".join(sorted(imports)) + "\n\n" + header + body if imports else header + body
    return source


def import_line(name: str, value: object) -> str:
    if inspect.ismodule(value):
        package, _, module = value.__name__.rpartition(".")
        return f"from {package} import {module}\n" if package else f"import {module} as {name}\n"
    return f"from {'minelib' if name in minelib.__all__ else value.__module__} import {name}\n"
