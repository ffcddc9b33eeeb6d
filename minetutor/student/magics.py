"""Finding the source of a function that was defined under a cell magic such as %%time.

Such code is compiled with no file, so Python keeps none of its lines.
"""

import inspect
import linecache
from contextlib import suppress
from types import CodeType, FunctionType
from typing import Any

from minetutor.student.cells import running_shell
from mineview.recompiling import codes_in


def restore_source(function: Any) -> None:
    """Give a source to each function in this one's notebook that was defined under a cell magic.

    Each gets the same code again, compiled as lines of the cell that it came from.
    """
    lost = functions_without_source(function)
    shell = running_shell()
    if not lost or not shell:
        return
    for cell in reversed(shell.history_manager.input_hist_raw):
        if lost and cell.lstrip().startswith("%%"):
            with suppress(SyntaxError, ValueError):
                replacements = recompiled(cell, shell)
                for found in [each for each in lost if each.__code__ in replacements]:
                    found.__code__ = replacements[found.__code__]
                    lost.remove(found)


def functions_without_source(function: Any) -> set[FunctionType]:
    """Those with no lines, among this function and the functions and methods in its notebook."""
    namespace = getattr(inspect.unwrap(function), "__globals__", {})
    values = [function, *namespace.values()]
    classes = [value for value in values if isinstance(value, type)]
    for kind in classes:
        values += vars(kind).values()

    lost = set()
    for value in filter(inspect.isfunction, values):
        inner = inspect.unwrap(value)
        if inspect.isfunction(inner) and not linecache.getlines(inner.__code__.co_filename):
            lost.add(inner)
    return lost


def recompiled(cell: str, shell: Any) -> dict[CodeType, CodeType]:
    """For the code of each function under a cell's magic, the same code with a file and lines."""
    _, _, body = cell.lstrip().partition("\n")
    python = shell.transform_cell(body)
    body_start = cell.rindex(body.lstrip())
    lines_above = cell[:body_start].count("\n")
    in_place = "\n" * lines_above + python

    filename = shell.compile.cache(in_place)
    with_source = compile(in_place, filename, "exec")
    without_source = compile(python, "", "exec")
    return dict(zip(codes_in(without_source), codes_in(with_source)))
