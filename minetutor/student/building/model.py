"""A model answer as lines: the same code that `solution` shows, as a function with a `def`."""

import ast
import builtins
import inspect
import keyword
import re
import symtable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from minetutor.checking.answer_code import Kept, name_to_keep, revive
from minetutor.checking.definitions import CannotKeep, source_of_function
from minetutor.checking.exercise import Exercise
from minetutor.checking.global_names import names_used
from minetutor.checking.model_answer import shown_code
from minetutor.checking.trials import Function
from minetutor.student.building.lines import INDENT, Line, code_of, lines_of
from mineview.guard import Outcome, guarded

DEF = re.compile(r"def (?P<name>\w+)")


@dataclass
class Model:
    name: str  # of the function that is checked
    lines: list[Line]
    # What the model answer reads from its module, for any that its code could not write down.
    surroundings: dict[str, Any]

    def bodies(self) -> dict[str, range]:
        """For each function at the margin, the positions of the lines in it."""
        starts = [i for i, line in enumerate(self.lines) if line.depth == 0]
        found = {}
        for start, end in zip(starts, [*starts[1:], len(self.lines)]):
            definition = DEF.match(self.lines[start].text)
            if definition:
                found[definition["name"]] = range(start + 1, end)
        return found

    def run(self, lines: list[Line]) -> Outcome:
        """Run these lines in place of the model's. The outcome's value is their function."""
        kept = Kept(self.name, code_of(lines))
        return guarded(lambda: revive(kept, self.surroundings))


def model_of(exercise: Exercise, name: str) -> Model | None:
    """An exercise's model answer, under this name if possible, or None if it has no lines."""
    if not exercise.solution:
        return None
    try:
        lines = lines_of(with_def(shown_code(exercise)))
        symbols = symtable.symtable(code_of(lines), "model", "exec")
    except SyntaxError:
        return None
    names_read = names_used(symbols, in_functions=True)
    model = Model(exercise.name, lines, surroundings_of(exercise.solution, names_read))

    own_name = name_to_keep(exercise.solution, exercise.name)
    if own_name in model.bodies():
        model.name = own_name
    if model.name not in model.bodies():
        return None

    taken = {*names_read, *symbols.get_identifiers(), *vars(builtins), *keyword.kwlist}
    is_recursive = model.name in names_read
    if is_recursive:  # Then a variable with the new name would hide the function from itself.
        taken.update(re.findall(r"\w+", code_of(lines)))
    if name.isidentifier() and name not in taken:
        rename(model, name, is_recursive)
    return model


def rename(model: Model, name: str, is_recursive: bool) -> None:
    """Give a model's function another name, in its `def` and in any call of itself."""
    before = r"(?<![\w.])" if is_recursive else "(?<=^def )"
    old_name = re.compile(rf"{before}{model.name}\b")
    model.lines = [Line(old_name.sub(name, line.text), line.depth) for line in model.lines]
    model.name = name


def surroundings_of(function: Function, names: list[str]) -> dict[str, Any]:
    """The values that these names have for a function."""
    function = inspect.unwrap(function)
    if not inspect.isfunction(function):
        return {}
    with suppress(CannotKeep, ValueError):
        scope = source_of_function(function, with_decorators=False).scope
        return {name: scope[name] for name in names if name in scope}
    return {}


def with_def(code: str) -> str:
    """Some code, with a `def` in place of each `name = lambda ...` at its margin."""
    rows = code.split("\n")
    for statement in reversed(ast.parse(code).body):
        match statement:
            case ast.Assign([ast.Name(name)], ast.Lambda(parameters, body)):
                result = ast.get_source_segment(code, body) or ""
                if "\n" in result:
                    result = ast.unparse(body)
                definition = [f"def {name}({ast.unparse(parameters)}):", f"{INDENT}return {result}"]
                rows[statement.lineno - 1 : statement.end_lineno] = definition
    return "\n".join(rows)
