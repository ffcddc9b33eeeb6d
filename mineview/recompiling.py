"""Compiling a function's source again, with calls added that report to some object.

The guard's checkpoints and `count_work` both do this. Start reading at `recompiled`.

rewriter  a class that changes a syntax tree, by adding such calls.
listener  the object that they report to. It is one of the code's constants, so that no name is
          added to the student's notebook.
"""

import __future__

import ast
import linecache
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from types import CodeType
from typing import Any
from weakref import WeakKeyDictionary

# A syntax tree cannot hold an object, so this text stands for the listener until it is compiled.
PLACEHOLDER = "<the listener>"

Rewriter = Callable[[], ast.NodeTransformer]

# The code that each version stands in for, since work may be counted during a check.
original_of: WeakKeyDictionary[CodeType, CodeType] = WeakKeyDictionary()


def listeners(name: str) -> ast.expr:
    """For a rewriter, the expression `listener.name`."""
    return ast.Attribute(ast.Constant(PLACEHOLDER), name, ast.Load())


def placed(new: Any, old: Any) -> Any:
    """For a rewriter, a new node with the place in the text where an old one starts."""
    new.lineno = new.end_lineno = old.lineno
    new.col_offset = new.end_col_offset = old.col_offset
    return new


def recompiled(code: CodeType, rewriter: Rewriter, listener: object) -> CodeType | None:
    """The version of this code that reports to the listener.

    There is none if Python did not keep its text, or if the text has been edited since it was run.
    """
    code = original_of.get(code, code)
    text = "".join(linecache.getlines(code.co_filename))
    flags = code.co_flags & __future__.annotations.compiler_flag
    version = versions_in(text, code.co_filename, flags, rewriter, listener).get(code)
    if version is not None:
        original_of[version] = code
    return version


@lru_cache(maxsize=512)
def versions_in(
    text: str, filename: str, flags: int, rewriter: Rewriter, listener: object
) -> dict[CodeType, CodeType]:
    """For the code of each function in a file or a notebook's cell, the version that reports."""

    def compiled(statements: list[ast.stmt]) -> CodeType:
        module = ast.fix_missing_locations(ast.Module(statements, []))
        all_flags = flags | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        code: CodeType = compile(module, filename, "exec", all_flags, dont_inherit=True)
        return code

    try:
        with warnings.catch_warnings(action="ignore"):  # Python gave them when it ran this text.
            tree = ast.parse(text)
            as_a_file = by_place([compiled(tree.body)])
            as_a_cell = by_place(compiled([statement]) for statement in tree.body)  # IPython's way
            rewriter().visit(tree)
            reporting = by_place([with_listener(compiled(tree.body), listener)])
    except (SyntaxError, ValueError, RecursionError):
        return {}
    originals = [*as_a_file.items(), *as_a_cell.items()]
    return {code: reporting[place] for place, code in originals if place in reporting}


def by_place(modules: Iterable[CodeType]) -> dict[tuple[str, int, int], CodeType]:
    """The code within these modules, by its name, its line, and its turn among any on that line."""
    found = {}
    seen: Counter[tuple[str, int]] = Counter()
    for module in modules:
        for code in codes_in(module):
            start = code.co_qualname, code.co_firstlineno
            seen[start] += 1
            found[*start, seen[start]] = code
    return found


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """The code of each function, class and comprehension that this code defines, at any depth."""
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from codes_in(constant)


def with_listener(code: CodeType, listener: object) -> CodeType:
    """This code and all within it, with the listener where the placeholder was."""
    constants = []
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            constant = with_listener(constant, listener)
        elif isinstance(constant, str) and constant == PLACEHOLDER:
            constant = listener
        constants.append(constant)
    return code.replace(co_consts=tuple(constants))
