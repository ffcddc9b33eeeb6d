"""A student's function as a small program that stands alone: its source, with every helper, table and import it uses.

The program is text, so that a person can read it in the record and any later Python can run it.
"""

import ast
import inspect
import linecache
import pickle
import re
import symtable
import sys
import textwrap
from collections import ChainMap, defaultdict, deque, namedtuple
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from random import Random
from types import ModuleType
from typing import Any, NamedTuple

from minetutor.checking.trials import Function
from minetutor.tracing.syntax import Page, definition_of, first_line, page_of
from mineview.guard import is_students

MOST_CODE = 50_000  # characters
MOST_TABLE = 5000  # items in all its tables
PUBLIC_MODULES = "minelib", "minelib.display", "minetutor"
AT_ONCE = "listcomp", "setcomp", "dictcomp", "genexpr"  # Python counts these as functions, but runs them at once.


class Kept(NamedTuple):
    function: str  # the name that the code gives it
    code: str
    problem: str = ""  # why the code is not complete, if it is not


class CannotKeep(Exception):
    """Its text finishes the sentence "Your code could not be kept, because ..."."""


def keep(function: Function, name: str) -> Kept:
    """The program for a function, under its own name if that still means it, and otherwise under this one."""
    own = str(getattr(function, "__name__", ""))
    if not (own.isidentifier() and getattr(function, "__globals__", {}).get(own, function) is function):
        own = name if name.isidentifier() else "answer"
    program = Program()
    try:
        program.bind(own, function)
        while program.later:
            program.bind(*program.later.popleft())
        if len(program.text()) > MOST_CODE:
            raise CannotKeep(f"it is longer than {MOST_CODE:,} characters")
    except Exception as error:  # A check must go ahead, however odd the function is.
        problem = str(error) if isinstance(error, CannotKeep) else "it is built in a way that cannot be written down"
        return Kept(own, program.text()[:MOST_CODE], problem)
    return Kept(own, program.text())


def revive(kept: Kept) -> Function:
    """The function that a program defines, in a namespace of its own."""
    filename = f"<your {kept.function} {hash(kept.code) % 10**6}>"
    linecache.cache[filename] = len(kept.code), None, kept.code.splitlines(keepends=True), filename  # for tracebacks
    space: dict[str, Any] = {"__name__": "__main__"}
    exec(compile(kept.code, filename, "exec"), space)
    function: Function = space[kept.function]
    return function


class Program:
    """Statements that give names the values that they have now."""

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self.imports: set[str] = set()
        self.statements: dict[str, str] = {}
        self.later: deque[tuple[str, Any]] = deque()  # names that are not needed until a function is called
        self.items = 0

    def text(self) -> str:
        return "\n\n\n".join(filter(None, ["\n".join(sorted(self.imports)), *self.statements.values()])) + "\n"

    def bind(self, name: str, value: Any) -> None:
        if name in self.values and self.values[name] is value:
            return
        is_new = name not in self.values
        self.values[name] = value
        statement = import_line(name, value) or self.definition(name, value)
        if not is_new and statement not in (*self.imports, self.statements.get(name)):
            raise CannotKeep(f"it uses two different things that are both called `{name}`")
        if statement.startswith(("import ", "from ")):
            self.imports.add(statement)
        else:
            self.statements[name] = statement

    def definition(self, name: str, value: Any) -> str:
        inner = inspect.unwrap(value) if callable(value) else value
        if inspect.isfunction(inner):
            source, scope = source_of(inner, decorated=inner is not value), scope_of(inner)
            for free in inner.__code__.co_freevars:  # What enclosed it is now the program's top level.
                source = re.sub(rf"\bnonlocal(?= [\w, ]*\b{free}\b)", "global", source)
        elif inspect.isclass(value) and value.__bases__ == (tuple,) and hasattr(value, "_fields"):
            return f"{name} = {self.expression(namedtuple, name)}({value.__name__!r}, {value._fields})"
        elif inspect.isclass(value):
            source, scope = source_of_class(value)
        else:
            return f"{name} = {self.expression(value, name)}"
        table = symtable.symtable(source, "answer", "exec")
        at_once, in_all = names_used(table, in_functions=False), names_used(table, in_functions=True)
        for used in in_all:
            if used in scope and not used.startswith("__"):
                if isinstance(scope[used], ModuleType):
                    self.imports.update(submodule_imports(used, scope[used], source))
                if used in at_once:
                    self.bind(used, scope[used])
                else:
                    self.later.append((used, scope[used]))
        if source.startswith("(lambda"):
            return f"{name} = {source}"
        return re.sub(r"(?m)^(def|class) \w+", rf"\1 {name}", source, count=1)

    def expression(self, value: Any, owner: str) -> str:
        """Code for a value in the table called `owner`."""
        self.items += 1
        if self.items > MOST_TABLE or (isinstance(value, str | bytes) and len(value) > MOST_CODE):
            raise CannotKeep(f"`{owner}` is too large")
        kind, code = type(value), partial(self.expression, owner=owner)
        if kind in (int, bool, str, bytes, range, type(None)):
            return repr(value)
        if kind is float:
            return repr(value) if value - value == 0 else f"float('{value}')"
        if kind in (list, tuple, set, frozenset, deque):
            items = ", ".join(sorted(map(code, value)) if kind in (set, frozenset) else map(code, value))
            if kind in (list, tuple):
                return f"[{items}]" if kind is list else f"({items}{',' if len(value) == 1 else ''})"
            return f"{code(kind)}([{items}])"
        if kind in (dict, defaultdict):
            pairs = "{" + ", ".join(f"{code(key)}: {code(item)}" for key, item in value.items()) + "}"
            return pairs if kind is dict else f"{code(kind)}({code(value.default_factory)}, {pairs})"
        if kind is partial:
            return f"{code(kind)}(*{code([value.func, *value.args])}, **{code(value.keywords)})"
        if kind is Random:
            return f"{code(kind)}()"
        if kind.__name__ == "ndarray" and value.size <= MOST_TABLE:
            return f"{code(sys.modules['numpy'].array)}({code(value.tolist())}, {str(value.dtype)!r})"
        if inspect.isclass(value) or inspect.isroutine(value) or hasattr(value, "__wrapped__"):
            name = value.__name__ if value.__name__.isidentifier() else "helper"
            while self.values.get(name, value) is not value:
                name += "_"
            if value.__module__ != "builtins":
                self.bind(name, value)
            return name
        if is_library(kind) and sys.getsizeof(value) < MOST_CODE:
            with suppress(pickle.PicklingError, TypeError):
                return f"{code(pickle.loads)}({pickle.dumps(value, protocol=4)!r})"
        elif isinstance(value, tuple):  # a named one
            return f"{code(kind)}(*{code(tuple(value))})"
        raise CannotKeep(f"`{owner}` holds a {kind.__name__}, which cannot be written down")


def is_library(value: Any) -> bool:
    """Whether a function or class comes from Python, an installed package or the kit."""
    module = sys.modules.get(getattr(value, "__module__", None) or "")
    file = getattr(module, "__file__", None)
    return module is not None and module.__name__ != "__main__" and (file is None or not is_students(file))


def import_line(name: str, value: Any) -> str:
    """The import that gives this name its value, if there is one."""
    if isinstance(value, ModuleType):
        return f"import {name}" if value.__name__ == name else f"import {value.__name__} as {name}"
    own = getattr(value, "__name__", name)
    # A record keeps this line for good, so it names the public home, which will not move.
    homes = [home for home in PUBLIC_MODULES if own in sys.modules[home].__all__]
    if callable(value) and (is_library(value) or not getattr(value, "__module__", None)):
        homes += [getattr(value, "__module__", None) or "random", "numpy"]  # Some of theirs do not say.
    for home in homes:
        if getattr(sys.modules.get(home), own, None) is value:
            return f"from {home} import {own}" if own == name else f"from {home} import {own} as {name}"
    return ""


def submodule_imports(name: str, module: ModuleType, source: str) -> list[str]:
    """`import scipy` alone may not bring `scipy.ndimage`."""
    paths = {f"{name}.{part}" for part in re.findall(rf"\b{name}\.(\w+)", source)}
    return [f"import {path}" for path in paths if path in sys.modules and module.__name__ == name]


def scope_of(function: Any) -> Mapping[str, Any]:
    cells = zip(function.__code__.co_freevars, function.__closure__ or ())
    return ChainMap({name: cell.cell_contents for name, cell in cells}, function.__globals__)


def names_used(table: symtable.SymbolTable, in_functions: bool) -> list[str]:
    """The global names that some code reads: all of them, or only those that it reads as it is defined."""
    is_top = table.get_name() == "top" and not isinstance(table, symtable.Function)
    names = [s.get_name() for s in table.get_symbols() if is_top and s.is_referenced()]
    names += [s.get_name() for s in table.get_symbols() if not is_top and s.is_global()]
    for child in table.get_children():
        is_def = isinstance(child, symtable.Function) and child.get_name() not in AT_ONCE
        names += names_used(child, in_functions) if in_functions or not is_def else []
    return names


def block(page: Page, node: Any, decorated: bool) -> str:
    first = first_line(node) if decorated else node.lineno
    lines = "\n".join(page.lines[first - 1 : node.end_lineno])
    if lines[0].isspace() and (lines := textwrap.dedent(lines))[0].isspace():
        return ast.unparse(node)  # Some line, perhaps a comment, is indented less than the first.
    return lines


def source_of(function: Any, decorated: bool) -> str:
    page, node = page_of(function.__code__.co_filename), definition_of(function)
    if page and isinstance(node, ast.FunctionDef) and node.name == function.__code__.co_name:
        return block(page, node, decorated)
    if page and isinstance(node, ast.Lambda):
        return "(" + str(ast.get_source_segment("\n".join(page.lines), node)) + ")"
    raise CannotKeep(f"Python did not keep the source of `{function.__name__}`")


def source_of_class(kind: Any) -> tuple[str, Mapping[str, Any]]:
    """A class does not know its cell. Look in that of one of its methods, and else in every cell, newest first."""
    methods = [m for m in vars(kind).values() if inspect.isfunction(m) and is_students(m.__code__.co_filename)]
    methods = [method for method in methods if linecache.getlines(method.__code__.co_filename)]
    scope = methods[0].__globals__ if methods else vars(sys.modules[kind.__module__])
    files = [method.__code__.co_filename for method in methods] or filter(is_students, reversed(list(linecache.cache)))
    for page in filter(None, map(page_of, files)):
        for node in ast.walk(page.tree):
            if isinstance(node, ast.ClassDef) and node.name == kind.__name__:
                return block(page, node, decorated=True), scope
    raise CannotKeep(f"Python did not keep the source of `{kind.__name__}`")
