"""One running call: its variables, and which of them are drawn."""

import ast
import inspect
from collections import ChainMap, Counter, deque
from collections.abc import Iterator
from operator import is_not
from types import FrameType
from typing import Any

from minelib.grid import Cell
from minetutor.tracing.expressions import COLLECTIONS, Peeker
from minetutor.tracing.snapshots import Value, as_grid, as_group, is_flat, is_table_of_steps
from minetutor.tracing.syntax import Page, Statement, globals_read
from minetutor.tracing.trace import NOTEBOOKS, Call, Step
from mineview.guard import is_students

RETURNED = "the result"


def peeker_for(frames: list[FrameType], results: dict[ast.AST, Any]) -> Peeker:
    spaces: list[Any] = [frame.f_locals for frame in reversed(frames)]
    return Peeker(ChainMap(*spaces, frames[0].f_globals, frames[0].f_builtins), results)


class Scope:
    """A comprehension may have a frame of its own, depending on the Python. Here it is part of its function's."""

    def __init__(self, frame: FrameType, page: Page, definition: Statement, outer: "Scope | None") -> None:
        self.frames, self.page, self.outer = [frame], page, outer
        self.globals = globals_read(frame.f_code)
        self.things: dict[str, Any] = dict(outer.things) if outer else {}  # the grids and groups in sight, by name
        self.grids: dict[str, Any] = {}
        self.lists: dict[str, Any] = {}
        self.counted: dict[str, tuple[list[Any], Counter[Cell] | None]] = outer.counted if outer else {}
        self.statement: Any = definition
        self.turns: dict[ast.For, int] = {}
        self.results: dict[ast.AST, Any] = {}
        self.calling: ast.Call | None = None
        self.is_raising = False
        parameters = inspect.getargs(frame.f_code)
        names = [name for name in [*parameters.args, parameters.varargs] if name and name in frame.f_locals]
        self.given: list[Any] = outer.given if outer else [frame.f_locals[name] for name in names]
        arguments = {name: Value.of(frame.f_locals[name]) for name in names if name.isidentifier()}
        self.call: Call = Call(
            frame.f_code.co_name.strip("<>"), page, definition, outer.call if outer else None, arguments
        )

    def peeker(self) -> Peeker:
        return peeker_for(self.frames, self.results)

    def variables(self) -> Iterator[tuple[str, Any]]:
        """Its own, with their attributes if they are the student's objects, and then the notebook's that it uses."""
        own = {name: value for frame in self.frames for name, value in frame.f_locals.items() if name.isidentifier()}
        space = self.frames[0].f_globals
        for name, value in [*own.items(), *((name + NOTEBOOKS, space[name]) for name in self.globals if name in space)]:
            if is_students_object(value):
                yield from ((f"{name}.{attribute}", part) for attribute, part in vars(value).items())
            elif not callable(value) and not inspect.ismodule(value):
                yield name, value

    def fill_in(self, step: Step, *result: Any) -> None:
        """Give a step the variables as they are now."""
        things = dict(self.outer.things) if self.outer else {}
        pairs = [*self.variables(), *((RETURNED, value) for value in result if not self.outer)]
        names = {id(thing): name for name, thing in things.items()}
        for name, value in pairs:
            step.variables[name] = Value.of(value)
            if id(value) not in names and hasattr(type(value), "__len__") and not isinstance(value, str):
                names.pop(id(things.get(name)), None)
                things[name], names[id(value)] = value, name
        for name, thing in things.items():
            self.draw(step, name, thing)
        self.things = {name: things[name] for name in [*step.grids, *step.groups]}
        self.grids = {name: things[name] for name in step.grids}
        step.drawn_as = {name: names[id(value)] for name, value in pairs if names.get(id(value)) in self.things}
        self.lists = dict(self.outer.lists) if self.outer else {}
        for name, value in pairs:
            if type(value) in (list, deque) and not any(value is other for other in self.lists.values()):
                self.lists.setdefault(name, value)
        step.lists = {name: (id(items), tuple(items)) for name, items in self.lists.items() if is_flat(items)}
        if step.begins and not self.call.text:
            words = [name if name in step.drawn_as else value.text for name, value in self.call.arguments.items()]
            self.call.text = f"{self.call.name}({', '.join(words).replace('<a random generator>', 'rng')})"

    def draw(self, step: Step, name: str, thing: Any) -> None:
        """Rows of two numbers could be either. They are a grid if they are lists, and as wide as the first grid."""
        is_given = any(thing is argument for argument in self.given)
        group = self.group(name, thing)
        grid = None if group and type(next(iter(thing))) is tuple else as_grid(thing, is_given)
        widths = [len(shot.rows[0]) for shot in step.grids.values()]
        if "cols" in self.call.arguments:
            widths.append(self.call.arguments["cols"].data)
        is_wide_enough = widths[0] == 2 if widths else is_given or not self.given[1:]
        if grid and (not group or is_wide_enough):
            step.grids[name] = grid
        elif group and not is_table_of_steps(group):
            step.groups[name] = group

    def group(self, name: str, thing: Any) -> Counter[Cell] | None:
        """A long frontier is slow to count, so it is counted again only if it has changed."""
        items, group = self.counted.get(name, ([], None))
        if group and type(thing) in COLLECTIONS and len(thing) == len(items) and not any(map(is_not, thing, items)):
            return group
        if (group := as_group(thing)) and type(next(iter(thing))) is tuple:
            self.counted[name] = list(thing), group
        return group


def is_students_object(value: Any) -> bool:
    start = getattr(vars(type(value)).get("__init__"), "__code__", None)
    return bool(start and is_students(start.co_filename) and hasattr(value, "__dict__"))
