"""What happened in one call of a student's function, step by step."""

import ast
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import CodeType
from typing import Any, NamedTuple, TypeVar

from minelib.grid import Cell
from minetutor.tracing.snapshots import GridShot, ListShot, Value
from minetutor.tracing.syntax import Loop, Page, Statement, own_lines, own_names, own_nodes
from mineview.guard import Outcome

NOTEBOOK_SUFFIX = " (the notebook's)"  # follows the name of a global variable


class Place(NamedTuple):
    """One cell of one grid."""

    grid: str  # its name
    cell: Cell


@dataclass
class Event:
    """Something that one expression did."""

    node: Any  # of that expression


E = TypeVar("E", bound=Event)


@dataclass
class Access(Event):
    """`B[row][col]` was read or written. A loop over a grid reads it too."""

    name: str
    indexes: tuple[Any, ...]
    sizes: tuple[int, ...]  # the length of what each index was used on
    writes: bool = False
    missed: bool = False  # The last index was out of range.
    value: Value | None = None
    places: list[Place] = field(default_factory=list)  # with every row that is the same list

    def __str__(self) -> str:
        return self.name + "".join(f"[{index_text(index)}]" for index in self.indexes)

    @property
    def wraps(self) -> bool:
        """Whether a negative index took the access to the far side of a grid."""
        if self.missed or not self.places:
            return False
        return any(is_negative(index) for index in self.indexes)


def is_negative(index: Any) -> bool:
    """Whether an index is a negative number, or is a tuple that holds one."""
    parts = index if type(index) is tuple else [index]
    return any(type(part) is int and part < 0 for part in parts)


def index_text(index: Any) -> str:
    """An index as it is written between square brackets."""
    if type(index) is tuple:
        return ", ".join(index_text(part) for part in index)
    if type(index) is not slice:
        return repr(index)
    parts = [index.start, index.stop]
    if index.step is not None:
        parts.append(index.step)
    return ":".join("" if part is None else str(part) for part in parts)


@dataclass
class Put(Event):
    """An item was added to a set, a list or a deque."""

    name: str
    item: Value
    again: bool  # The item was there already.


@dataclass
class Comparison(Event):
    """Two values were compared.

    For `in` and `count`, `right` is the collection, `sample` is an item of it, and `found` is
    whether it holds `left`.
    """

    op: str  # such as "Eq", "NotIn" or "count"
    left: Value
    right: Value
    sample: Value | None = None
    found: bool | None = None


@dataclass
class Result(Event):
    """A call came back with this value."""

    name: str
    value: Value
    is_pick: bool = False  # The value came from a random generator.


@dataclass(eq=False)
class Call:
    """One call of the function or of a helper."""

    name: str
    page: Page
    definition: Statement
    caller: "Call | None"
    arguments: dict[str, Value]
    text: str = ""  # such as "reveal(grid, 0, 2)"
    steps: list["Step"] = field(default_factory=list)

    def stack(self) -> list["Call"]:
        """The calls that are waiting for this one, from the first, and then this one."""
        calls = []
        call: Call | None = self
        while call:
            calls.append(call)
            call = call.caller
        calls.reverse()
        return calls


@dataclass(eq=False)
class Step:
    """The start of a call or one run of a statement, and how things stood after it."""

    call: Call
    node: Any  # the statement, or the definition at the start of a call
    begins: bool = False  # The step is the start of the call.
    resumes: bool = False  # A helper has just returned to the middle of this statement.
    events: list[Event] = field(default_factory=list)
    variables: dict[str, Value] = field(default_factory=dict)
    drawn_as: dict[str, str] = field(default_factory=dict)  # the name of a variable's grid or group
    grids: dict[str, GridShot] = field(default_factory=dict)
    groups: dict[str, Counter[Cell]] = field(default_factory=dict)
    lists: dict[str, ListShot] = field(default_factory=dict)
    returned: Value | None = None
    error: BaseException | None = None  # raised here, whether or not it was then caught
    printed: int = 0  # characters so far

    @property
    def page(self) -> Page:
        return self.call.page

    @property
    def last_line(self) -> int:
        """The last of the statement's own lines, which leave out its body."""
        return own_lines(self.node)[-1]

    def quote(self, node: Any = None) -> str:
        """The line number and code of the statement, or of a part of it, to go in a sentence."""
        node = node or self.node
        return f"line {node.lineno}, `{self.page.quote(node)}`"

    def nodes(self, kind: Any) -> Iterator[Any]:
        """The pieces of this kind on the statement's own lines."""
        return (node for node in own_nodes(self.node) if isinstance(node, kind))

    def events_of(self, kind: type[E]) -> list[E]:
        """The step's events of this kind."""
        return [event for event in self.events if isinstance(event, kind)]

    def loops(self) -> list[Loop]:
        """The loops that the statement is inside, from the innermost out."""
        return self.page.loops_around(self.node)

    def innermost_loop(self) -> Loop | None:
        loops = self.loops()
        return loops[0] if loops else None

    def is_inside(self, node: ast.AST) -> bool:
        """Whether the statement is inside another, such as a loop or an `if`."""
        return node in self.page.around(self.node)

    def values_in(self, node: ast.AST) -> dict[str, Value]:
        """The values of the variables that a piece of code mentions."""
        values = {}
        for part in ast.walk(node):
            if isinstance(part, ast.Name):
                value = self.variables.get(part.id) or self.variables.get(part.id + NOTEBOOK_SUFFIX)
                if value:
                    values[part.id] = value
        return values

    def sets(self, name: str) -> bool:
        """Whether the statement's own lines assign to a variable."""
        return not self.begins and name in own_names(self.node, ast.Store)

    def reads(self, name: str) -> bool:
        """Whether the statement's own lines read a variable."""
        return name in own_names(self.node, ast.Load)

    def source_of(self, name: str) -> "Step | None":
        """The earlier step of the same call that last gave a variable its value."""
        for earlier in self.before():
            if earlier.sets(name):
                return earlier
        return None

    def before(self) -> list["Step"]:
        """The earlier steps of the same call, latest first."""
        position = self.call.steps.index(self)
        earlier = self.call.steps[:position]
        earlier.reverse()
        return earlier

    def after(self) -> list["Step"]:
        """The later steps of the same call, in order."""
        position = self.call.steps.index(self)
        return self.call.steps[position + 1 :]


@dataclass
class Trace:
    """All that is kept of one run of a student's function."""

    outcome: Outcome = field(default_factory=Outcome)
    # The code of every function that ran, a library's too.
    called: set[CodeType] = field(default_factory=set)
    # The file and number of each of the student's lines that ran.
    lines: set[tuple[str, int]] = field(default_factory=set)
    steps: list[Step] = field(default_factory=list)  # if they were recorded
    # There were too many steps. Any last step after those that were kept is how the call ended.
    is_cut: bool = False

    def events(self, kind: type[E]) -> Iterator[tuple[Step, E]]:
        """Each event of this kind, in order, with its step."""
        for step in self.steps:
            for event in step.events:
                if isinstance(event, kind):
                    yield step, event

    def statements(self, kind: Any = object) -> list[Step]:
        """The first step of each statement of this kind that ran, in order."""
        first_steps: dict[ast.AST, Step] = {}
        for step in self.steps:
            if isinstance(step.node, kind) and not step.begins:
                first_steps.setdefault(step.node, step)
        return list(first_steps.values())

    def nodes(self, kind: Any) -> Iterator[tuple[Step, Any]]:
        """Each piece of this kind in the statements that ran, with its statement's first step."""
        for step in self.statements():
            for node in step.nodes(kind):
                yield step, node

    @property
    def calls(self) -> list[Call]:
        """The calls that have steps, in the order in which they began."""
        return list(dict.fromkeys(step.call for step in self.steps))
