"""A model answer as text."""

import ast
import inspect
import re
import textwrap
from contextlib import suppress
from typing import Any

from minetutor.checking.answer_code import import_line, keep
from minetutor.checking.exercise import Exercise
from minetutor.checking.trials import Function
from minetutor.tracing.syntax import globals_read


def model_code(exercise: Exercise) -> str:
    """The model answer as a student would write it: under its own name, with its helpers and no annotations."""
    model = exercise.solution
    if model is None:
        return f"# {exercise.name} has no model answer to show.\n"
    with suppress(OSError, TypeError, SyntaxError):
        if not model.__module__.startswith("minetutor.tasks."):
            kept = keep(model, exercise.name)
            return textwrap.dedent(inspect.getsource(model)) if kept.problem else kept.code
        imports: set[str] = set()
        functions = {exercise.name: model}
        for function in (waiting := [model]):
            for name in sorted(set(globals_read(function.__code__)) & function.__globals__.keys() - functions.keys()):
                value = function.__globals__[name]
                if inspect.isfunction(value) and value.__module__ == model.__module__:
                    functions[name] = value
                    waiting.append(value)
                else:
                    imports.add(import_line(name, value) + "\n")
        parts = ["".join(sorted(imports)), *(plain_source(*pair) for pair in reversed(functions.items()))]
        return "\n\n".join(filter(None, parts))
    return f"# Python did not keep the source of {exercise.name}'s model answer.\n"


def plain_source(name: str, function: Function) -> str:
    source = inspect.getsource(function)
    tree: Any = ast.parse(source).body[0]
    body = "".join(source.splitlines(keepends=True)[tree.body[0].lineno - 1 :])
    header = f"def {name}({', '.join(inspect.signature(function).parameters)}):\n"
    return header + re.sub(r"(?m)^( +\w+): \S+ =", r"\1 =", body)
