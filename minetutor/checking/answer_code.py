"""A student's function as a program that stands alone, with each helper, table and import it uses.

The program is kept as text, so that a person can read it in the record and any later Python can
run it.
"""

import linecache
import warnings
from collections.abc import Mapping
from typing import Any, NamedTuple

from minetutor.checking.definitions import CannotKeep, Home, revived_classes
from minetutor.checking.program import MOST_CODE, Program
from minetutor.checking.trials import Function


class Kept(NamedTuple):
    """An answer as the record keeps it."""

    function: str  # the name that the code gives the answer
    code: str
    problem: str = ""  # why the code is not complete, if it is not


def keep(function: Function, name: str, with_comments: bool = False) -> Kept:
    """The program that defines a function. `name` is used only if its own name will not do."""
    name = name_to_keep(function, name)
    program = Program(with_comments)
    try:
        program.add(name, function)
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
    with warnings.catch_warnings(action="ignore"):  # Python gave them when it first ran this code.
        code = compile(kept.code, filename, "exec")
    exec(code, namespace)
    for name, value in namespace.items():
        is_new = name not in (surroundings or {})
        if is_new and isinstance(value, type) and value.__module__ == "__main__":
            revived_classes[value] = Home(filename, namespace)
    function: Function = namespace[kept.function]
    return function
