"""What an answer needs, and the grader does not have. `preview` and `holding` both ask this."""

import ast
import builtins
import difflib
import posixpath
import re
import symtable
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import find_spec
from typing import NamedTuple

from minetutor.checking.global_names import names_used
from minetutor.grading import cells
from minetutor.grading.cells import Cell, Notebook, name_of
from mineview.guard import is_students

ALWAYS_THERE = {*dir(builtins), "display", "get_ipython", "exit", "quit"}
EVERY_NAME = "*"  # what `from module import *` defines
FILE_NAME = re.compile(r"[\w ./\\:~-]{1,200}\.(?i:txt|csv|tsv|json|dat|npy|npz|pkl|pickle|py)")
FILE_SAVED_BY_MAGIC = re.compile(r"%%(?:write)?file +(\S+)")
RECORD_READERS = "my_answer", "yours"
NEAR = 0.8  # how alike two names are, from 0 to 1, if one may be meant for the other


class Need(NamedTuple):
    """Something that an answer takes from outside its notebook."""

    what: str
    remedy: str  # for the student


RECORD = Need(
    what="the record of passed answers",
    remedy="Paste the function that it fetches into this notebook.",
)


# The statements behind a function


@dataclass
class Statement:
    """One statement at the margin of a cell."""

    nodes: list[ast.AST]
    defines: set[str]
    uses: set[str]


@lru_cache  # Each failed test asks about the whole notebook.
def read_statement(statement: ast.stmt) -> Statement:
    """A statement, with the global names that it defines and uses."""
    found = Statement(nodes=list(ast.walk(statement)), defines=set(), uses=set())
    with suppress(SyntaxError, ValueError, RecursionError):
        table = symtable.symtable(ast.unparse(statement), "<cell>", "exec")
        found.uses.update(names_used(table, in_functions=True))
        for symbol in table.get_symbols():
            if symbol.is_assigned() or symbol.is_imported():
                found.defines.add(symbol.get_name())
    for node in found.nodes:
        if isinstance(node, ast.Global):
            found.defines.update(node.names)
        elif isinstance(node, ast.alias) and node.name == EVERY_NAME:
            found.defines.add(EVERY_NAME)
    return found


def cells_that_run(notebook: Notebook) -> list[Cell]:
    """The code cells of a notebook, but for its tests."""
    return [cell for cell in notebook.cells if cell.cell_type == "code" and not cells.is_test(cell)]


def statements_in(notebook: Notebook) -> list[Statement]:
    """The statements of the cells that run, but for stubs."""
    found = []
    for cell in cells_that_run(notebook):
        for statement in cells.statements(cell.source):
            if not cells.is_stub(statement):
                found.append(read_statement(statement))
    return found


def undefined_in(statements: list[Statement]) -> set[str]:
    """The names that these statements use, and that neither they nor Python define."""
    used = set()
    defined = set(ALWAYS_THERE)
    for statement in statements:
        used |= statement.uses
        defined |= statement.defines
    return used - defined


def statements_behind(function: str, notebook: Notebook) -> list[Statement]:
    """The statements that define a function, and those that define whatever it uses."""
    others = statements_in(notebook)
    wanted = {function}
    found: list[Statement] = []
    while True:
        needed = [statement for statement in others if statement.defines & wanted]
        if not needed:
            break
        others = [statement for statement in others if not statement.defines & wanted]
        found += needed
        for statement in needed:
            wanted |= statement.uses

    if not found or undefined_in(found):  # What none defines may come from an `import *`.
        found += [statement for statement in others if EVERY_NAME in statement.defines]
    return found


def is_defined(function: str, notebook: Notebook) -> bool:
    """Whether any statement defines this function, other than as a stub."""
    return any(function in statement.defines for statement in statements_behind(function, notebook))


# Modules, files and names that are not there


def unmet_needs(function: str, notebook: Notebook, files: Collection[str]) -> list[Need]:
    """What a function takes from outside its notebook, if only these files are beside that."""
    code = "\n".join(cell.source for cell in cells_that_run(notebook))
    files = [*files, *FILE_SAVED_BY_MAGIC.findall(code)]
    needs: list[Need] = []
    for statement in statements_behind(function, notebook):
        for node in statement.nodes:
            needs += needs_in(node, files)
    return list(dict.fromkeys(needs))


def needs_in(node: ast.AST, files: Collection[str]) -> Iterator[Need]:
    """The modules, file or record that one node of code names, and that are not there."""
    for module in modules_in(node):
        if not is_among(module, files) and not is_installed(module):
            remedy = f"Hand in `{module}.py` too, or paste its code into this notebook."
            yield Need(f"the module `{module}`", remedy)
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        text = node.value
        if FILE_NAME.fullmatch(text) and posixpath.normpath(text) not in files:
            yield Need(f"the file `{text}`", "Hand that in too, and open it by its name alone.")
    if isinstance(node, ast.Call) and name_called(node) in RECORD_READERS:
        yield RECORD


def modules_in(node: ast.AST) -> list[str]:
    """The top-level modules that a node imports."""
    if isinstance(node, ast.Import):
        return [alias.name.partition(".")[0] for alias in node.names]
    if isinstance(node, ast.ImportFrom) and node.module:
        return [node.module.partition(".")[0]]
    return []


def name_called(call: ast.Call) -> str:
    """The `f` of `f()` or of `module.f()`."""
    if isinstance(call.func, ast.Name):
        return call.func.id
    if isinstance(call.func, ast.Attribute):
        return call.func.attr
    return ""


def is_among(module: str, files: Collection[str]) -> bool:
    """Whether a module or package is in these files."""
    return any(name == f"{module}.py" or name.startswith(f"{module}/") for name in files)


def is_installed(module: str) -> bool:
    """Whether a module is Python's or a library's, and not a file of the student's."""
    if module in sys.stdlib_module_names:
        return True
    with suppress(ValueError):  # It was made up at run time.
        spec = find_spec(module)
        return bool(spec and spec.origin and not is_students(spec.origin))
    return False


def undefined_names(function: str, notebook: Notebook) -> list[Need]:
    """The names that a function uses, and that no cell can be defining."""
    statements = statements_behind(function, notebook)
    if any(EVERY_NAME in statement.defines for statement in statements):
        return []
    names = sorted(undefined_in(statements))
    return [Need(f"`{name}`", "No saved cell defines it.") for name in names]


# A function under another name


def other_name_for(function: str, notebook: Notebook, handout: Notebook) -> str | None:
    """A name of the student's that is near this function's, or has taken its place in its cell."""
    given = defining_cells(handout)
    defined_in = defining_cells(notebook)
    by_spelling = {spelling(name): name for name in defined_in if name not in given}
    near = difflib.get_close_matches(spelling(function), by_spelling, n=1, cutoff=NEAR)
    if near:
        return by_spelling[near[0]]
    if function in defined_in:
        return None

    stub_cells = [name_of(cell) for cell in handout.cells if function in cells.stubs_in(cell)]
    in_its_cell = [name for name in by_spelling.values() if defined_in[name] == stub_cells[0]]
    return in_its_cell[-1] if in_its_cell else None


def defining_cells(notebook: Notebook) -> dict[str, str]:
    """For each name that a notebook defines, the name of the last cell that defines it."""
    found = {}
    for cell in cells_that_run(notebook):
        for name in cells.names_in(cell.source):
            found[name] = name_of(cell)
    return found


def spelling(name: str) -> str:
    """A name without its case and underscores."""
    return name.replace("_", "").casefold()
