"""Finding the code that defines a function, a class or a module: an import, or its source."""

import ast
import inspect
import linecache
import re
import sys
import textwrap
from collections import ChainMap
from collections.abc import Mapping
from contextlib import suppress
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from minetutor.tracing.syntax import Page, definition_of, first_line, page_of
from mineview.guard import is_students

PUBLIC_MODULES = "minelib", "minelib.display", "minetutor"
INDENTED_COMMENT = re.compile(r"\s+#")


class CannotKeep(Exception):
    """Its text finishes the sentence "Your code could not be kept, because ..."."""


class Source(NamedTuple):
    """The text of a definition, and the values of the names around it."""

    text: str
    scope: Mapping[str, Any]


class Home(NamedTuple):
    """Where a class was defined."""

    file: str
    scope: Mapping[str, Any]


revived_classes: dict[type, Home] = {}  # They say that they are the notebook's, and are not.


def is_library(value: Any) -> bool:
    """Whether a function or class comes from Python, an installed package or the kit."""
    module = sys.modules.get(getattr(value, "__module__", None) or "")
    if module is None or module.__name__ == "__main__":
        return False
    file = getattr(module, "__file__", None)
    return file is None or not is_students(file)


def import_line(name: str, value: Any) -> str:
    """The import that gives this name its value, or "" if there is none."""
    if isinstance(value, ModuleType):
        return "import " + with_alias(value.__name__, name)
    own_name = getattr(value, "__name__", name)
    for module in modules_to_try(own_name, value):
        if getattr(sys.modules.get(module), own_name, None) is value:
            return f"from {module} import " + with_alias(own_name, name)
    return ""


def with_alias(own_name: str, name: str) -> str:
    """The end of an import: `numpy as np`, or only `numpy` if the two names are the same."""
    return name if own_name == name else f"{own_name} as {name}"


def modules_to_try(own_name: str, value: Any) -> list[str]:
    """The modules that a value might be imported from, the best first."""
    # A record keeps the import for good, so a public module, which will not move, comes first.
    modules = [module for module in PUBLIC_MODULES if own_name in sys.modules[module].__all__]
    if callable(value):
        own_module = getattr(value, "__module__", None)
        # Some functions of `random` and of NumPy do not name their module.
        if not own_module:
            modules += ["random", "numpy"]
        elif is_library(value):
            modules += [own_module, "numpy"]
    return modules


def submodule_imports(name: str, module: ModuleType, source: str) -> list[str]:
    """Imports for the submodules in some code. `import scipy` may not bring `scipy.ndimage`."""
    if module.__name__ != name:
        return []
    attributes = re.findall(rf"\b{name}\.(\w+)", source)
    paths = {f"{name}.{attribute}" for attribute in attributes}
    return [f"import {path}" for path in paths if path in sys.modules]


def source_of_function(
    function: FunctionType, with_decorators: bool, with_comments: bool = False
) -> Source:
    """A function's source, fit to stand at a program's top level. A lambda is in parentheses."""
    page = page_of(function.__code__.co_filename)
    node = definition_of(function)
    if page and isinstance(node, ast.FunctionDef) and node.name == function.__code__.co_name:
        text = dedented_source(page, node, with_decorators)
        if with_comments:
            text = with_comments_around(text, page, node)
    elif page and isinstance(node, ast.Lambda):
        segment = ast.get_source_segment("\n".join(page.lines), node)
        text = f"({segment})"
    else:
        raise CannotKeep(f"Python did not keep the source of `{function.__name__}`")

    # The variables of an enclosing function become the program's globals.
    enclosed = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
        enclosed[name] = cell.cell_contents
        nonlocal_for_name = rf"\bnonlocal(?= [\w, ]*\b{name}\b)"
        text = re.sub(nonlocal_for_name, "global", text)
    return Source(text, ChainMap(enclosed, function.__globals__))


def source_of_class(kind: type, with_comments: bool) -> Source:
    """A class's source.

    A class does not know its cell. It is looked for in the cells of its methods or, if it has no
    methods, in every cell from the newest.
    """
    methods = [member for member in vars(kind).values() if has_students_source(member)]
    scope: Mapping[str, Any]
    if kind in revived_classes:
        file, scope = revived_classes[kind]
        files = [file]
    elif methods:
        scope = methods[0].__globals__
        files = [method.__code__.co_filename for method in methods]
    else:
        scope = vars(sys.modules[kind.__module__])
        files = students_files()

    for file in files:
        page = page_of(file)
        if not page:
            continue
        for node in ast.walk(page.tree):
            if isinstance(node, ast.ClassDef) and node.name == kind.__name__:
                text = dedented_source(page, node, with_decorators=True)
                if with_comments:
                    text = with_comments_around(text, page, node)
                return Source(text, scope)
    raise CannotKeep(f"Python did not keep the source of `{kind.__name__}`")


def students_files() -> list[str]:
    """The student's cells and files that Python has kept, the newest first."""
    return [file for file in reversed(list(linecache.cache)) if is_students(file)]


def table_as_written(name: str, value: Any) -> str:
    """The student's own `name = ...`, with its comments, if that spells out this very value."""
    for file in students_files():
        may_define = any(line.startswith(name) for line in linecache.getlines(file))
        page = page_of(file) if may_define else None
        if not page:
            continue
        for statement in page.tree.body:
            if not isinstance(statement, ast.Assign):
                continue
            text = dedented_source(page, statement, with_decorators=False)
            if spells_out(text, name, value):
                return with_comments_around(text, page, statement)
    return ""


def spells_out(code: str, name: str, value: Any) -> bool:
    """Whether some code does nothing but give this name a literal, which is this value."""
    with suppress(SyntaxError, ValueError, TypeError):
        match ast.parse(code).body:
            case [ast.Assign([ast.Name(target)], literal)] if target == name:
                return repr(ast.literal_eval(literal)) == repr(value)
    return False


def with_comments_around(text: str, page: Page, statement: Any) -> str:
    """A statement's text, with the comments above it and any indented ones that end it.

    That is only for a statement at the margin.
    """
    statements = page.tree.body
    if statement not in statements:
        return text
    position = statements.index(statement)
    end_of_previous = statements[position - 1].end_lineno if position else 0
    start = first_line(statement) if hasattr(statement, "decorator_list") else statement.lineno

    between = page.lines[end_of_previous : start - 1]
    above = [line for line in between if line.startswith("#")]
    below = []
    for line in page.lines[statement.end_lineno :]:
        if line.strip() and not INDENTED_COMMENT.match(line):
            break
        below.append(line)
    return "\n".join([*above, text, *below]).rstrip()


def has_students_source(value: Any) -> bool:
    """Whether this is a function that a student wrote, and whose lines Python has kept."""
    if not inspect.isfunction(value):
        return False
    file = value.__code__.co_filename
    return is_students(file) and bool(linecache.getlines(file))


def dedented_source(page: Page, node: Any, with_decorators: bool) -> str:
    """The lines of a `def` or a `class`, moved to the margin."""
    first = first_line(node) if with_decorators else node.lineno
    text = "\n".join(page.lines[first - 1 : node.end_lineno])
    if text[0].isspace():
        text = textwrap.dedent(text)
    if text[0].isspace():  # Some line, perhaps a comment, is indented less than the first.
        return ast.unparse(node)
    return text
