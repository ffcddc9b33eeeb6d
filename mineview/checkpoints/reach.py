"""Finding all of a student's functions that a call could run, without running any."""

import dis
import gc
import sys
import time
from functools import lru_cache
from importlib.util import find_spec
from types import CodeType, CoroutineType, FunctionType, GeneratorType, ModuleType
from typing import Any

from mineview.guard import is_students
from mineview.recompiling import codes_in
from mineview.values import SIMPLE

MOST_OBJECTS = 20_000  # that are looked through

# With one of these names, code can run other code that it does not name, or can wait.
UNFORESEEABLE = {
    *("eval", "exec", "globals", "__globals__", "__code__", "f_globals", "get_ipython", "timeit"),
    *("__import__", "import_module", "modules", "runpy", "sleep"),
}


class Unforeseeable(Exception):
    """There is no telling what a call could run."""


def reach_of(function: Any) -> list[FunctionType]:
    """The student's functions that this one can lead to, through names, objects and closures."""
    found = []
    seen = {}  # by id. Each object is held, so that no other is given its id.
    waiting = [function]
    while waiting:
        thing = waiting.pop()
        if type(thing) in SIMPLE or id(thing) in seen:
            continue
        seen[id(thing)] = thing
        if type(thing) is FunctionType and is_students(thing.__code__.co_filename):
            found.append(thing)
            waiting += globals_named_by(thing)
        waiting += parts_of(thing)
        if len(seen) + len(waiting) > MOST_OBJECTS:
            raise Unforeseeable
    return found


def parts_of(thing: Any) -> list[Any]:
    """The objects that one holds. A library's modules and classes hold none of the student's."""
    kind = type(thing)
    if kind in (GeneratorType, CoroutineType) or thing is time.sleep:
        raise Unforeseeable  # A generator that has been made keeps the code that it was made with.
    if kind is FunctionType:
        return [thing.__closure__, thing.__defaults__, thing.__kwdefaults__, vars(thing)]
    if issubclass(kind, ModuleType):
        if not is_librarys(thing):
            raise Unforeseeable
        return []
    if issubclass(kind, type) and is_librarys_class(thing):
        return []
    return gc.get_referents(thing)


def is_librarys_class(kind: type) -> bool:
    """Whether a class is in the library's module that it says it is from."""
    module = sys.modules.get(kind.__module__)
    return is_librarys(module) and any(value is kind for value in vars(module).values())


def is_librarys(module: ModuleType | None) -> bool:
    """Whether a module is Python's, an installed package's or the kit's."""
    if module is None or module.__name__ == "__main__":
        return False
    file = vars(module).get("__file__")
    if file:
        return not is_students(file)
    return module.__name__ in sys.builtin_module_names


def globals_named_by(function: FunctionType) -> list[Any]:
    """The value of each of the notebook's names that a function mentions."""
    names = names_in(function.__code__)
    return [function.__globals__[name] for name in names if name in function.__globals__]


@lru_cache(maxsize=256)
def names_in(code: CodeType) -> set[str]:
    """Every global name and attribute in a function's code."""
    names: set[str] = set()
    for part in [code, *codes_in(code)]:
        names.update(part.co_names)
        for instruction in dis.get_instructions(part):
            if instruction.opname == "IMPORT_NAME" and not names_a_library(instruction.argval):
                raise Unforeseeable
    if names & UNFORESEEABLE:
        raise Unforeseeable
    return names


def names_a_library(module_name: str) -> bool:
    """Whether importing this name would give a library's module. Nothing is imported."""
    package = module_name.partition(".")[0]
    if package in sys.modules:
        return is_librarys(sys.modules[package])
    spec = find_spec(package)
    return bool(spec and spec.origin and not is_students(spec.origin))
