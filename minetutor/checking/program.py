"""Writing values down as a program: each function, helper, table and import under its own name.

The values may come from several notebooks, so two different ones may want the same name. The later
one then gets a number, as in `around_2`, and so does each use of it.
"""

import ast
import inspect
import math
import pickle
import re
import symtable
import sys
from collections import defaultdict, deque, namedtuple
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from random import Random
from types import ModuleType
from typing import Any

from minetutor.checking.definitions import (
    CannotKeep,
    Source,
    import_line,
    is_library,
    source_of_class,
    source_of_function,
    submodule_imports,
    table_as_written,
)
from minetutor.checking.global_names import names_used, renamed

MOST_CODE = 50_000  # characters
MOST_TABLE_ITEMS = 5000  # in all of a program's tables
LITERAL_TYPES = int, bool, str, bytes, range, type(None)  # The repr of each is code that makes it.
DEFINITION_START = re.compile(r"^(def|class) \w+", re.MULTILINE)


class Program:
    """Statements that give names the values that they have now.

    `with_comments` keeps the comments around each definition, as well as those within it.
    """

    def __init__(self, with_comments: bool = False) -> None:
        self.with_comments = with_comments
        self.values: dict[str, Any] = {}  # for each name that is taken
        self.begun: set[str] = set()  # the names whose statements are written, or being written
        self.waiting: deque[str] = deque()  # names that are not needed until a function is called
        self.imports: set[str] = set()
        self.statements: dict[str, str] = {}  # for each name that is not imported
        self.table_items = 0

    def text(self) -> str:
        """The imports, and then the other statements."""
        blocks = list(self.statements.values())
        if self.imports:
            blocks.insert(0, "\n".join(sorted(self.imports)))
        return "\n\n\n".join(blocks) + "\n"

    def add(self, wanted: str, value: Any) -> None:
        """Write down a value and all that it uses."""
        self.define(self.name_for(wanted, value))
        while self.waiting:
            self.define(self.waiting.popleft())

    # Names

    def name_for(self, wanted: str, value: Any) -> str:
        """The program's name for a value: the wanted one, unless something else has that."""
        name = wanted
        number = 1
        while name in self.values and not self.stands_for(name, value):
            number += 1
            name = f"{wanted}_{number}"
        if name not in self.values:
            self.values[name] = value
            self.waiting.append(name)
        return name

    def stands_for(self, name: str, value: Any) -> bool:
        """Whether a name that is taken will do for this value too."""
        held = self.values[name]
        if held is value:
            return True
        # Two variables that are equal today, such as two empty caches, may differ tomorrow.
        may_change = not callable(value) and not name.isupper()
        return not may_change and self.fingerprint(held) == self.fingerprint(value)

    def fingerprint(self, value: Any) -> str:
        """Text that is equal for two values if their code is, and that of all their helpers.

        The helpers' names make no difference, and nor do comments and docstrings.
        """
        program = NamelessProgram(self)
        program.add("value", value)
        tree = ast.parse(program.text())
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
                del node.body[0]
        return ast.dump(tree)

    # Statements

    def define(self, name: str) -> None:
        """Write the statement for a name, after those that the statement needs."""
        if name in self.begun:
            return
        self.begun.add(name)
        value = self.values[name]
        line = self.import_for(name, value)
        if line:
            self.imports.add(line)
        else:
            self.statements[name] = self.definition(name, value)

    def import_for(self, name: str, value: Any) -> str:
        """The import that gives a name this value, or "" if it must be defined here."""
        return import_line(name, value)

    def definition(self, name: str, value: Any) -> str:
        """The `def`, `class` or assignment that gives a name this value."""
        if is_namedtuple_class(value):
            factory = self.expression(namedtuple, name)
            return f"{name} = {factory}({value.__name__!r}, {value._fields})"

        source = self.source_of(value)
        if source is None:
            assignment = f"{name} = {self.expression(value, name)}"
            as_written = table_as_written(name, value) if self.with_comments else ""
            return as_written or assignment

        text = self.with_names_bound(source)
        if text.startswith("(lambda"):
            return f"{name} = {text}"
        return DEFINITION_START.sub(rf"\1 {name}", text, count=1)

    def source_of(self, value: Any) -> Source | None:
        """The source of a function or a class. Any other value has none."""
        unwrapped = inspect.unwrap(value) if callable(value) else value
        if inspect.isfunction(unwrapped):
            is_decorated = unwrapped is not value
            return source_of_function(unwrapped, is_decorated, self.with_comments)
        if inspect.isclass(value):
            return source_of_class(value, self.with_comments)
        return None

    def with_names_bound(self, source: Source) -> str:
        """A definition's text, with the program's name for each global that it uses.

        Those that it reads as it is made are defined now. Those in its body can wait.
        """
        symbols = symtable.symtable(source.text, "answer", "exec")
        needed_now = names_used(symbols, in_functions=False)
        new_names = {}
        for used in dict.fromkeys(names_used(symbols, in_functions=True)):
            if used not in source.scope or used.startswith("__"):
                continue
            value = source.scope[used]
            name = self.name_for(used, value)
            if name != used:
                new_names[used] = name
            if isinstance(value, ModuleType):
                self.imports.update(submodule_imports(used, value, source.text))
            if used in needed_now:
                self.define(name)
        return renamed(source.text, new_names) if new_names else source.text

    # Expressions

    def expression(self, value: Any, table: str) -> str:
        """Code for a value that is in the variable called `table`."""
        self.table_items += 1
        is_long_text = isinstance(value, str | bytes) and len(value) > MOST_CODE
        if self.table_items > MOST_TABLE_ITEMS or is_long_text:
            raise CannotKeep(f"`{table}` is too large")

        kind = type(value)
        if kind in LITERAL_TYPES:
            return repr(value)
        if kind is float:
            return repr(value) if math.isfinite(value) else f"float('{value}')"
        if kind in (list, tuple, set, frozenset, deque):
            return self.collection_expression(value, table)
        if kind in (dict, defaultdict):
            return self.dict_expression(value, table)
        return self.object_expression(value, table)

    def collection_expression(self, collection: Any, table: str) -> str:
        """Code for a list, a tuple, a set or a deque."""
        kind = type(collection)
        items = [self.expression(item, table) for item in collection]
        if kind in (set, frozenset):
            items.sort()
        listed = ", ".join(items)
        if kind is list:
            return f"[{listed}]"
        if kind is tuple and len(items) == 1:
            return f"({listed},)"
        if kind is tuple:
            return f"({listed})"
        return f"{self.expression(kind, table)}([{listed}])"

    def dict_expression(self, mapping: Mapping[Any, Any], table: str) -> str:
        """Code for a dict or a defaultdict."""
        code = partial(self.expression, table=table)
        pairs = [f"{code(key)}: {code(item)}" for key, item in mapping.items()]
        literal = "{" + ", ".join(pairs) + "}"
        if isinstance(mapping, defaultdict):
            return f"{code(defaultdict)}({code(mapping.default_factory)}, {literal})"
        return literal

    def object_expression(self, value: Any, table: str) -> str:
        """Code for a value that is neither a literal nor one of Python's own collections."""
        code = partial(self.expression, table=table)
        kind = type(value)
        if kind is partial:
            positional = [value.func, *value.args]
            return f"{code(partial)}(*{code(positional)}, **{code(value.keywords)})"
        if kind is Random:
            return f"{code(Random)}()"
        if kind.__name__ == "ndarray" and value.size <= MOST_TABLE_ITEMS:
            array = code(sys.modules["numpy"].array)
            return f"{array}({code(value.tolist())}, {str(value.dtype)!r})"
        if inspect.isclass(value) or inspect.isroutine(value) or hasattr(value, "__wrapped__"):
            return self.helper_name(value)
        if is_library(kind) and sys.getsizeof(value) < MOST_CODE:
            with suppress(pickle.PicklingError, TypeError):
                return f"{code(pickle.loads)}({pickle.dumps(value, protocol=4)!r})"
        elif isinstance(value, tuple):  # a named tuple
            return f"{code(kind)}(*{code(tuple(value))})"
        raise CannotKeep(f"`{table}` holds a {kind.__name__}, which cannot be written down")

    def helper_name(self, value: Any) -> str:
        """Define a function or a class that is in a table, and return its name."""
        wanted: str = value.__name__
        if value.__module__ == "builtins" and wanted not in self.values:
            return wanted
        name = self.name_for(wanted if wanted.isidentifier() else "helper", value)
        self.define(name)
        return name


class NamelessProgram(Program):
    """It writes values as another program would, but numbers them in the order it meets them."""

    def __init__(self, like: Program) -> None:
        super().__init__()
        self.like = like

    def import_for(self, name: str, value: Any) -> str:
        return self.like.import_for(name, value)

    def source_of(self, value: Any) -> Source | None:
        return self.like.source_of(value)

    def name_for(self, wanted: str, value: Any) -> str:
        for name, held in self.values.items():
            if held is value:
                return name
        return super().name_for(f"value_{len(self.values)}", value)


def is_namedtuple_class(value: Any) -> bool:
    return inspect.isclass(value) and value.__bases__ == (tuple,) and hasattr(value, "_fields")
