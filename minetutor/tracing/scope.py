"""One running call: its variables, and which of them are grids or groups of cells."""

import ast
import inspect
from collections import ChainMap, Counter, deque
from operator import is_
from types import FrameType
from typing import Any, NamedTuple

from minelib.grid import Cell
from minetutor.tracing.expressions import COLLECTIONS, Peeker
from minetutor.tracing.snapshots import (
    RANDOM_GENERATOR,
    ListShot,
    Value,
    as_grid,
    as_group,
    is_flat,
    is_table_of_steps,
)
from minetutor.tracing.syntax import Page, Statement, globals_read
from minetutor.tracing.trace import NOTEBOOK_SUFFIX, Call, Step
from mineview.guard import is_students

RETURNED = "the result"  # the name that the first call's result has among the variables
NO_RESULT = object()  # for a step that does not return, since None is a result

Variables = list[tuple[str, Any]]  # each name, with the student's own object


class CountedGroup(NamedTuple):
    """A group, with the items that its collection held when they were counted."""

    items: list[Any]
    group: Counter[Cell]


class Scope:
    """The recorder's state for one running call.

    A comprehension may have a frame of its own, depending on the version of Python. Here that
    frame is part of its function's scope.
    """

    def __init__(
        self, frame: FrameType, page: Page, definition: Statement, outer: "Scope | None"
    ) -> None:
        self.frames = [frame]  # the function's, and then those of its running comprehensions
        self.page = page
        self.outer = outer  # the caller's scope
        self.global_names = globals_read(frame.f_code)

        # The student's own objects that are in sight, by name.
        self.drawn: dict[str, Any] = dict(outer.drawn) if outer else {}  # the grids and groups
        self.grids: dict[str, Any] = {}
        self.lists: dict[str, Any] = {}
        self.counted: dict[str, CountedGroup] = outer.counted if outer else {}

        # How far the call has got.
        self.statement = definition
        self.turns: dict[ast.For, int] = {}  # the turn that each loop is on, from 0
        self.results: dict[ast.AST, Any] = {}  # what each call in the code last returned
        self.calling: ast.Call | None = None  # the call that was begun last
        self.is_raising = False

        arguments = arguments_of(frame)
        # The arguments of the first call, which is the one that the checker made.
        self.inputs: list[Any] = outer.inputs if outer else list(arguments.values())
        self.call: Call = Call(
            name=frame.f_code.co_name.strip("<>"),
            page=page,
            definition=definition,
            caller=outer.call if outer else None,
            arguments=named_values(arguments),
        )

    def peeker(self) -> Peeker:
        """A peeker that sees the variables as they are now."""
        return peeker_for(self.frames, self.results)

    def variables(self) -> Variables:
        """The call's own variables, and then those of the notebook that its code mentions.

        An object of a student's class gives its attributes. Functions and modules are left out.
        """
        own: dict[str, Any] = {}
        for frame in self.frames:
            own.update(frame.f_locals.items())
        in_sight = [(name, value) for name, value in own.items() if name.isidentifier()]
        notebook = self.frames[0].f_globals
        for name in self.global_names:
            if name in notebook:
                in_sight.append((name + NOTEBOOK_SUFFIX, notebook[name]))

        variables = []
        for name, value in in_sight:
            if is_students_object(value):
                for attribute, part in vars(value).items():
                    variables.append((f"{name}.{attribute}", part))
            elif not callable(value) and not inspect.ismodule(value):
                variables.append((name, value))
        return variables

    def fill_in(self, step: Step, result: Any) -> None:
        """Give a step the variables as they are now, and the result if the first call has one."""
        variables = self.variables()
        if result is not NO_RESULT and not self.outer:
            variables.append((RETURNED, result))
        for name, value in variables:
            step.variables[name] = Value.of(value)
        self.fill_in_drawings(step, variables)
        self.fill_in_lists(step, variables)
        if step.begins and not self.call.text:
            self.call.text = call_text(step)

    def fill_in_drawings(self, step: Step, variables: Variables) -> None:
        """Give a step its grids and groups. An object with several names keeps its first."""
        collections = dict(self.outer.drawn) if self.outer else {}
        name_by_id = {id(collection): name for name, collection in collections.items()}
        for name, value in variables:
            if id(value) in name_by_id:
                continue
            if hasattr(type(value), "__len__") and not isinstance(value, str):
                name_by_id.pop(id(collections.get(name)), None)  # It hides a caller's variable.
                collections[name] = value
                name_by_id[id(value)] = name

        for name, collection in collections.items():
            self.draw(step, name, collection)
        self.drawn = {name: collections[name] for name in [*step.grids, *step.groups]}
        self.grids = {name: collections[name] for name in step.grids}
        for name, value in variables:
            first_name = name_by_id.get(id(value))
            if first_name in self.drawn:
                step.drawn_as[name] = first_name

    def fill_in_lists(self, step: Step, variables: Variables) -> None:
        """Give a step the items of each flat list or deque, the callers' included."""
        self.lists = dict(self.outer.lists) if self.outer else {}
        for name, value in variables:
            if type(value) not in (list, deque):
                continue
            if not any(value is known for known in self.lists.values()):
                self.lists.setdefault(name, value)
        for name, items in self.lists.items():
            if is_flat(items):
                step.lists[name] = ListShot(id(items), tuple(items))

    def draw(self, step: Step, name: str, collection: Any) -> None:
        """Add a collection to a step's grids or to its groups, if it is either.

        Rows of two numbers could be both. They are a grid if they are lists, and if a grid of two
        columns is to be expected.
        """
        is_input = any(collection is argument for argument in self.inputs)
        group = self.group_in(name, collection)
        is_surely_a_group = group and starts_with_tuple(collection)
        grid = None if is_surely_a_group else as_grid(collection, is_input)
        if grid and (not group or self.expects_two_columns(step, is_input)):
            step.grids[name] = grid
        elif group and not is_table_of_steps(group):
            step.groups[name] = group

    def expects_two_columns(self, step: Step, is_input: bool) -> bool:
        """Whether the step's first grid, or else the argument `cols`, has a width of two.

        With neither to go by, an input may have, and so may anything if there is no second input.
        """
        if step.grids:
            first_grid = next(iter(step.grids.values()))
            return len(first_grid.rows[0]) == 2
        if "cols" in self.call.arguments:
            return bool(self.call.arguments["cols"].data == 2)
        return is_input or len(self.inputs) <= 1

    def group_in(self, name: str, collection: Any) -> Counter[Cell] | None:
        """The collection as a group, if it is one.

        A long frontier is slow to count, so it is counted again only if it has changed.
        """
        counted = self.counted.get(name)
        if counted and has_same_items(collection, counted.items):
            return counted.group
        group = as_group(collection)
        if group and starts_with_tuple(collection):
            self.counted[name] = CountedGroup(list(collection), group)
        return group


def peeker_for(frames: list[FrameType], results: dict[ast.AST, Any]) -> Peeker:
    """A peeker for a function's frame and those of its comprehensions, the innermost last."""
    local_spaces: list[Any] = [frame.f_locals for frame in reversed(frames)]
    names = ChainMap(*local_spaces, frames[0].f_globals, frames[0].f_builtins)
    return Peeker(names, results)


def arguments_of(frame: FrameType) -> dict[str, Any]:
    """The arguments of a call that has just begun, by name."""
    parameters = inspect.getargs(frame.f_code)
    variables = frame.f_locals
    names = [*parameters.args, parameters.varargs]
    return {name: variables[name] for name in names if name and name in variables}


def named_values(arguments: dict[str, Any]) -> dict[str, Value]:
    """Snapshots of the arguments, without the `.0` that Python gives to a comprehension."""
    return {name: Value.of(value) for name, value in arguments.items() if name.isidentifier()}


def call_text(start: Step) -> str:
    """The call that a step begins, such as `reveal(grid, 0, 2)`. A grid or a group is named."""
    words = []
    for name, value in start.call.arguments.items():
        words.append(name if name in start.drawn_as else value.text)
    arguments = ", ".join(words).replace(RANDOM_GENERATOR, "rng")
    return f"{start.call.name}({arguments})"


def starts_with_tuple(collection: Any) -> bool:
    return type(next(iter(collection))) is tuple


def has_same_items(collection: Any, items: list[Any]) -> bool:
    """Whether a collection holds these very objects, in this order."""
    if type(collection) not in COLLECTIONS or len(collection) != len(items):
        return False
    return all(map(is_, collection, items))


def is_students_object(value: Any) -> bool:
    """Whether a value has attributes, and is of a class whose `__init__` a student wrote."""
    constructor = vars(type(value)).get("__init__")
    code = getattr(constructor, "__code__", None)
    if not code:
        return False
    return is_students(code.co_filename) and hasattr(value, "__dict__")
