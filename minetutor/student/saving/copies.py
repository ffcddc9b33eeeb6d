"""The kit's own functions as plain code, so that an answer which calls one can do without the kit.

A copy has no checks on its arguments, no annotations, and only the first line of its docstring.
"""

import inspect
import re
from typing import Any

from minelib import grid
from minetutor.checking.definitions import Source
from minetutor.checking.global_names import all_names_used
from minetutor.checking.model_answer import unannotated_source

KIT = "minelib", "mineview", "minetutor"
# Most checks are in a decorator, which a copy leaves off. This one's are in its own lines.
WITHOUT_CHECKS: dict[Any, Any] = {grid.neighbors: grid.around}
LONG_DOCSTRING = re.compile(r'"""([^"\n]*)\n[^"]*(?:"(?!"")[^"]*)*"""')


def package_of(value: Any) -> str:
    """The package that a module, a function or a class is in. For another value, its class's."""
    if inspect.ismodule(value):
        module = value.__name__
    else:
        module = getattr(value, "__module__", None) or type(value).__module__
    return str(module).partition(".")[0]


def can_be_copied(value: Any, under_way: tuple[Any, ...] = ()) -> bool:
    """Whether a value uses nothing of the kit's but plain functions and tables."""
    if package_of(value) not in KIT or value in under_way:
        return True
    if not inspect.isfunction(value) or inspect.unwrap(value).__qualname__ != value.__name__:
        return False
    source = copy_of(value)
    for name in all_names_used(source.text):
        if not can_be_copied(source.scope.get(name), (*under_way, value)):
            return False
    return True


def copy_of(function: Any) -> Source:
    """The plain source of one of the kit's functions."""
    bare = inspect.unwrap(WITHOUT_CHECKS.get(function, function))
    text = unannotated_source(function.__name__, bare).rstrip()
    text = LONG_DOCSTRING.sub(r'"""\1"""', text, count=1)
    return Source(text, bare.__globals__)
