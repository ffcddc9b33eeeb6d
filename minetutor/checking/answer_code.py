"""A student's function as a program that stands alone, with each helper, table and import it uses.

The program is kept as text, so that a person can read it in the record and any later Python can
run it.
"""

import inspect
import linecache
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
from typing import Any, NamedTuple

from minetutor.checking.definitions import (
    CannotKeep,
    Source,
    import_line,
    is_library,
    source_of_class,
    source_of_function,
    submodule_imports,
)
from minetutor.checking.trials import Function

MOST_CODE = 50_000  # characters
MOST_TABLE_ITEMS = 5000  # in all of a program's tables
LITERAL_TYPES = int, bool, str, bytes, range, type(None)  # The repr of each is code that makes it.
# Python counts these as functions, but runs them at once.
COMPREHENSIONS = "listcomp", "setcomp", "dictcomp", "genexpr"
DEFINITION_START = re.compile(r"^(def|class) \w+", re.MULTILINE)


class Kept(NamedTuple):
    """An answer as the record keeps it."""

    function: str  # the name that the code gives the answer
    code: str
    problem: str = ""  # why the code is not complete, if it is not


def keep(function: Function, name: str) -> Kept:
    """The program that defines a function. `name` is used only if its own name will not do."""
    name = name_to_keep(function, name)
    program = Program()
    try:
        program.bind(name, function)
        program.bind_deferred()
        if len(program.text()) > MOST_CODE:
            raise CannotKeep(f"it is longer than {MOST_CODE:,} characters")
    except CannotKeep as error:
        problem = str(error)
    except Exception:  # A check must go ahead, however odd the function is.
        problem = "it is built in a way that cannot be written down"
    else:
        return Kept(name, program.text())
    return Kept(name, program.text()[:MOST_CODE], problem)


def name_to_keep(function: Function, fallback: str) -> str:
    """The function's own name, unless it has none or that name now means something else."""
    own_name = str(getattr(function, "__name__", ""))
    namespace = getattr(function, "__globals__", {})
    if own_name.isidentifier() and namespace.get(own_name, function) is function:
        return own_name
    return fallback if fallback.isidentifier() else "answer"


def revive(kept: Kept, surroundings: Mapping[str, Any] | None = None) -> Function:
    """The function that a program defines, in a namespace of its own with any names given."""
    filename = f"<your {kept.function} {hash(kept.code) % 10**6}>"
    lines = kept.code.splitlines(keepends=True)
    linecache.cache[filename] = len(kept.code), None, lines, filename  # for tracebacks
    namespace: dict[str, Any] = {**(surroundings or {}), "__name__": "__main__"}
    exec(compile(kept.code, filename, "exec"), namespace)
    function: Function = namespace[kept.function]
    return function


class Program:
    """Statements that give names the values that they have now."""

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self.imports: set[str] = set()
        self.statements: dict[str, str] = {}  # for each name that is not imported
        # names, with their values, that are not needed until a function is called
        self.deferred: deque[tuple[str, Any]] = deque()
        self.table_items = 0

    def text(self) -> str:
        """The imports, and then the other statements."""
        blocks = list(self.statements.values())
        if self.imports:
            blocks.insert(0, "\n".join(sorted(self.imports)))
        return "\n\n\n".join(blocks) + "\n"

    def bind(self, name: str, value: Any) -> None:
        """Add a statement that gives a name this value, after those that the statement needs."""
        is_taken = name in self.values
        if is_taken and self.values[name] is value:
            return
        self.values[name] = value
        statement = import_line(name, value) or self.definition(name, value)
        is_repeat = statement in self.imports or statement == self.statements.get(name)
        if is_taken and not is_repeat:
            raise CannotKeep(f"it uses two different things that are both called `{name}`")
        if statement.startswith(("import ", "from ")):
            self.imports.add(statement)
        else:
            self.statements[name] = statement

    def bind_deferred(self) -> None:
        """Bind each name that was put off, and each that those put off in turn."""
        while self.deferred:
            name, value = self.deferred.popleft()
            self.bind(name, value)

    def definition(self, name: str, value: Any) -> str:
        """The `def`, `class` or assignment that gives a name this value."""
        unwrapped = inspect.unwrap(value) if callable(value) else value
        if inspect.isfunction(unwrapped):
            source = source_of_function(unwrapped, with_decorators=unwrapped is not value)
        elif is_namedtuple_class(value):
            factory = self.expression(namedtuple, name)
            return f"{name} = {factory}({value.__name__!r}, {value._fields})"
        elif inspect.isclass(value):
            source = source_of_class(value)
        else:
            return f"{name} = {self.expression(value, name)}"

        self.bind_names_in(source)
        if source.text.startswith("(lambda"):
            return f"{name} = {source.text}"
        return DEFINITION_START.sub(rf"\1 {name}", source.text, count=1)

    def bind_names_in(self, source: Source) -> None:
        """Bind the names that a definition reads as it is made, and put off those in its body."""
        symbols = symtable.symtable(source.text, "answer", "exec")
        needed_now = names_used(symbols, in_functions=False)
        for name in names_used(symbols, in_functions=True):
            if name not in source.scope or name.startswith("__"):
                continue
            value = source.scope[name]
            if isinstance(value, ModuleType):
                self.imports.update(submodule_imports(name, value, source.text))
            if name in needed_now:
                self.bind(name, value)
            else:
                self.deferred.append((name, value))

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
            return self.name_for(value)
        if is_library(kind) and sys.getsizeof(value) < MOST_CODE:
            with suppress(pickle.PicklingError, TypeError):
                return f"{code(pickle.loads)}({pickle.dumps(value, protocol=4)!r})"
        elif isinstance(value, tuple):  # a named tuple
            return f"{code(kind)}(*{code(tuple(value))})"
        raise CannotKeep(f"`{table}` holds a {kind.__name__}, which cannot be written down")

    def name_for(self, value: Any) -> str:
        """Bind a function or a class to a name that nothing else has, and return that name."""
        name: str = value.__name__
        if not name.isidentifier():
            name = "helper"
        while name in self.values and self.values[name] is not value:
            name += "_"
        if value.__module__ != "builtins":
            self.bind(name, value)
        return name


def is_namedtuple_class(value: Any) -> bool:
    return inspect.isclass(value) and value.__bases__ == (tuple,) and hasattr(value, "_fields")


def names_used(table: symtable.SymbolTable, in_functions: bool) -> list[str]:
    """The global names that some code reads: all, or only those that it reads as it is defined."""
    is_top_level = table.get_name() == "top" and not isinstance(table, symtable.Function)
    if is_top_level:
        symbols = [symbol for symbol in table.get_symbols() if symbol.is_referenced()]
    else:
        symbols = [symbol for symbol in table.get_symbols() if symbol.is_global()]
    names = [symbol.get_name() for symbol in symbols]
    for child in table.get_children():
        runs_later = isinstance(child, symtable.Function) and child.get_name() not in COMPREHENSIONS
        if in_functions or not runs_later:
            names += names_used(child, in_functions)
    return names
