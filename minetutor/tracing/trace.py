"""What happened in one call of a student's function, step by step."""

import ast
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import CodeType
from typing import Any, TypeVar

from minelib.grid import Cell
from minetutor.tracing.snapshots import GridShot, Value
from minetutor.tracing.syntax import Page, Statement, own_lines, own_names, own_nodes
from mineview.guard import Outcome

Place = tuple[str, Cell]  # a grid's name, and a cell of it
NOTEBOOKS = " (the notebook's)"  # follows the name of a global variable


@dataclass
class Event:
    """Something that one expression did."""

    node: Any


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
        """Whether a negative index took it to the far side of a grid."""
        parts = [part for index in self.indexes for part in (index if type(index) is tuple else [index])]
        return bool(self.places) and not self.missed and any(type(part) is int and part < 0 for part in parts)


def index_text(index: Any) -> str:
    if type(index) is slice:
        parts = [index.start, index.stop, index.step][: 2 if index.step is None else 3]
        return ":".join("" if part is None else str(part) for part in parts)
    return ", ".join(map(index_text, index)) if type(index) is tuple else repr(index)


@dataclass
class Put(Event):
    """An item was added to a set, a list or a deque."""

    name: str
    item: Value
    again: bool  # It was there already.


@dataclass
class Test(Event):
    """Two values were compared. For `in` and `count`, `right` is the collection and `sample` an item of it."""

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
    is_pick: bool = False  # It came from a random generator.


@dataclass(eq=False)
class Call:
    """One call of the function or of a helper."""

    name: str
    page: Page
    definition: Statement
    caller: "Call | None"
    arguments: dict[str, Value]
    text: str = ""
    steps: list["Step"] = field(default_factory=list)

    def stack(self) -> list["Call"]:
        """The calls that are waiting for this one, from the first, and then itself."""
        calls = [self]
        while caller := calls[-1].caller:
            calls.append(caller)
        return calls[::-1]


@dataclass(eq=False)
class Step:
    """The start of a call or one statement's turn, and how things stood after it."""

    call: Call
    node: Any
    begins: bool = False  # It is the start of the call.
    resumes: bool = False  # A helper has just returned to the middle of this statement.
    events: list[Event] = field(default_factory=list)
    variables: dict[str, Value] = field(default_factory=dict)
    drawn_as: dict[str, str] = field(default_factory=dict)  # for a variable, the name of its grid or group
    grids: dict[str, GridShot] = field(default_factory=dict)
    groups: dict[str, Counter[Cell]] = field(default_factory=dict)
    lists: dict[str, tuple[int, tuple[Any, ...]]] = field(default_factory=dict)  # each one's id, and its items
    returned: Value | None = None
    error: BaseException | None = None  # raised here, whether or not it was then caught
    printed: int = 0  # characters so far

    def quote(self, node: Any = None) -> str:
        """Its line's number and its code, or a part of its code, for the middle of a sentence."""
        return f"line {(node or self.node).lineno}, `{self.call.page.quote(node or self.node)}`"

    def nodes(self, kind: Any) -> Iterator[Any]:
        """The pieces of this kind on the statement's own lines."""
        return (node for node in own_nodes(self.node) if isinstance(node, kind))

    def values_in(self, node: ast.AST) -> dict[str, Value]:
        """The variables that a piece of code mentions."""
        names = [part.id for part in ast.walk(node) if isinstance(part, ast.Name)]
        found = {name: self.variables.get(name) or self.variables.get(name + NOTEBOOKS) for name in names}
        return {name: value for name, value in found.items() if value}

    def sets(self, name: str) -> bool:
        return not self.begins and name in own_names(self.node, ast.Store)

    def reads(self, name: str) -> bool:
        return name in own_names(self.node, ast.Load)

    def source_of(self, name: str) -> "Step | None":
        """The step of its call that last gave a variable its value."""
        return next((earlier for earlier in self.before() if earlier.sets(name)), None)

    def before(self) -> list["Step"]:
        """The earlier steps of its call, latest first."""
        return self.call.steps[: self.call.steps.index(self)][::-1]

    @property
    def last_line(self) -> int:
        return own_lines(self.node)[-1]


E = TypeVar("E", bound=Event)


@dataclass
class Trace:
    outcome: Outcome = field(default_factory=Outcome)
    called: set[CodeType] = field(default_factory=set)  # the code of every function that ran, a library's too
    lines: set[tuple[str, int]] = field(default_factory=set)  # the file and number of each student's line that ran
    work: int = 0  # if it was counted
    steps: list[Step] = field(default_factory=list)  # if they were recorded
    is_cut: bool = False  # There were too many steps. Any last step after those kept is how the call ended.

    def events(self, kind: type[E]) -> Iterator[tuple[Step, E]]:
        return ((step, event) for step in self.steps for event in step.events if isinstance(event, kind))

    def statements(self, kind: Any = object) -> list[Step]:
        """The first step of each statement of this kind that ran."""
        found = {step.node: step for step in reversed(self.steps) if isinstance(step.node, kind) and not step.begins}
        return sorted(found.values(), key=self.steps.index)

    def nodes(self, kind: Any) -> Iterator[tuple[Step, Any]]:
        """The pieces of this kind in the statements that ran."""
        return ((step, node) for step in self.statements() for node in step.nodes(kind))

    @property
    def calls(self) -> list[Call]:
        return list(dict.fromkeys(step.call for step in self.steps))
