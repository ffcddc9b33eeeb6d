"""A model answer as text, and as the function that this text defines."""

import ast
import inspect
import re
import textwrap
from collections import deque
from typing import Any

from minetutor.checking.answer_code import Kept, keep, revive
from minetutor.checking.definitions import CannotKeep, import_line, source_of_function
from minetutor.checking.exercise import Exercise
from minetutor.checking.trials import Function
from minetutor.tracing.syntax import globals_read

# The start of an indented line such as `tally: dict[int, int] = ...`.
ANNOTATED_ASSIGNMENT = re.compile(
    r"^(?P<variable> +(?!else:|try:|except:|finally:)\w+): [\w\[\]|., ]+ =(?!=)", re.MULTILINE
)
TASK_IMPORT = re.compile(r"^from minetutor\.tasks\..*\n", re.MULTILINE)


def model_code(exercise: Exercise) -> str:
    """The model answer's code with its helpers, or a comment that says why there is none."""
    model = exercise.solution
    if model is None:
        return f"# {exercise.name} has no model answer to show.\n"
    try:
        if is_from_the_kit(model):
            return kit_model_code(exercise.name, model)
        return instructors_model_code(exercise.name, model)
    except (OSError, TypeError, SyntaxError, CannotKeep):
        return f"# Python did not keep the source of {exercise.name}'s model answer.\n"


def shown_code(exercise: Exercise) -> str:
    """A model answer as a student sees it.

    What it takes from another of the kit's task files, its lesson has defined above it.
    """
    return TASK_IMPORT.sub("", model_code(exercise)).lstrip("\n")


def model_function(exercise: Exercise) -> Function | None:
    """The model answer to run in a notebook. One of the kit's is just as `solution` shows it."""
    if is_from_the_kit(exercise.solution):
        return revive(Kept(exercise.name, model_code(exercise)))
    return exercise.solution


def is_from_the_kit(model: Function | None) -> bool:
    return str(getattr(model, "__module__", "")).startswith("minetutor.tasks.")


def instructors_model_code(name: str, model: Function) -> str:
    """A model answer as it was written, with its helpers if they can be written down."""
    kept = keep(model, name)
    if not kept.problem:
        return kept.code
    if inspect.isfunction(model) and model.__name__ == "<lambda>":
        return f"{kept.function} = {source_of_function(model, with_decorators=False).text}\n"
    return textwrap.dedent(inspect.getsource(model))


def kit_model_code(name: str, model: Function) -> str:
    """One of the kit's model answers as a student would write it.

    It has the exercise's name and no annotations, and comes after its imports and helpers.
    """
    imports: set[str] = set()
    functions = {name: model}
    waiting = deque([model])
    while waiting:
        function = waiting.popleft()
        for used in sorted(set(globals_read(function.__code__))):
            if used in functions or used not in function.__globals__:
                continue
            value = function.__globals__[used]
            if inspect.isfunction(value) and value.__module__ == model.__module__:
                functions[used] = value
                waiting.append(value)
            else:
                imports.add(import_line(used, value) + "\n")

    blocks = ["".join(sorted(imports))] if imports else []
    for function_name, function in reversed(functions.items()):
        blocks.append(unannotated_source(function_name, function))
    return "\n\n".join(blocks)


def unannotated_source(name: str, function: Function) -> str:
    """A function's source under this name, with no decorators and no annotations."""
    source = inspect.getsource(function)
    definition: Any = ast.parse(source).body[0]
    lines = source.splitlines(keepends=True)
    body = "".join(lines[definition.body[0].lineno - 1 :])
    for node in ast.walk(definition.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    return f"def {name}({ast.unparse(definition.args)}):\n" + without_annotations(body)


def without_annotations(code: str) -> str:
    """Some code, with no annotation on any variable in a function."""
    return ANNOTATED_ASSIGNMENT.sub(r"\g<variable> =", code)
