"""What an answer needs, and the grader does not have. `before_handing_in` and the grader both ask this."""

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

from minetutor.checking.answer_code import names_used
from minetutor.grading import cells
from minetutor.grading.cells import Cell, Notebook, name_of
from mineview.guard import is_students

ALWAYS_THERE = {*dir(builtins), "display", "get_ipython", "exit", "quit"}
EVERY_NAME = "*"  # what `from module import *` defines
FILE_NAME = re.compile(r"[\w ./\\:~-]{1,200}\.(?i:txt|csv|tsv|json|dat|npy|npz|pkl|pickle|py)")
NEAR = 0.8  # how alike two names are, from 0 to 1, if one may be meant for the other


class Need(NamedTuple):
    what: str
    remedy: str  # for the student


RECORD = Need("the record that `my_answer` reads", "Paste the function that it fetches into this notebook.")


@dataclass
class Statement:
    """One statement at the margin of a cell."""

    nodes: list[ast.AST]
    defines: set[str]
    uses: set[str]


@lru_cache  # Each failed test asks about the whole notebook.
def read_statement(statement: ast.stmt) -> Statement:
    found = Statement(list(ast.walk(statement)), set(), set())
    with suppress(SyntaxError, ValueError, RecursionError):
        table = symtable.symtable(ast.unparse(statement), "<cell>", "exec")
        found.uses.update(names_used(table, in_functions=True))
        found.defines.update(s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported())
    for node in found.nodes:
        if isinstance(node, ast.Global):
            found.defines.update(node.names)
        elif isinstance(node, ast.alias) and node.name == EVERY_NAME:
            found.defines.add(EVERY_NAME)
    return found


def cells_that_run(notebook: Notebook) -> list[Cell]:
    return [cell for cell in notebook.cells if cell.cell_type == "code" and not cells.is_test(cell)]


def undefined_in(statements: list[Statement]) -> set[str]:
    used = set[str]().union(*(statement.uses for statement in statements))
    return used.difference(ALWAYS_THERE, *(statement.defines for statement in statements))


def statements_behind(function: str, notebook: Notebook) -> list[Statement]:
    """The statements that define a function, and all that those use. What none defines may come from an `import *`."""
    written = [s for cell in cells_that_run(notebook) for s in cells.statements(cell.source) if not cells.is_stub(s)]
    others = list(map(read_statement, written))
    wanted, found = {function}, list[Statement]()
    while more := [statement for statement in others if statement.defines & wanted]:
        others = [statement for statement in others if not statement.defines & wanted]
        found += more
        wanted.update(*(statement.uses for statement in more))
    if not found or undefined_in(found):
        found += [statement for statement in others if EVERY_NAME in statement.defines]
    return found


def is_installed(module: str) -> bool:
    if module in sys.stdlib_module_names:
        return True
    with suppress(ValueError):  # It was made up at run time.
        spec = find_spec(module)
        return bool(spec and spec.origin and not is_students(spec.origin))
    return False


def modules_in(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name.partition(".")[0] for alias in node.names]
    if isinstance(node, ast.ImportFrom) and node.module:
        return [node.module.partition(".")[0]]
    return []


def needs_in(node: ast.AST, files: Collection[str]) -> Iterator[Need]:
    for module in modules_in(node):
        is_a_file = any(name == f"{module}.py" or name.startswith(f"{module}/") for name in files)
        if not (is_a_file or is_installed(module)):
            yield Need(f"the module `{module}`", f"Hand in `{module}.py` too, or paste its code into this notebook.")
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        if FILE_NAME.fullmatch(node.value) and posixpath.normpath(node.value) not in files:
            yield Need(f"the file `{node.value}`", "Hand that in too, and open it by its name alone.")
    elif isinstance(node, ast.Call) and "my_answer" in (getattr(node.func, "id", ""), getattr(node.func, "attr", "")):
        yield RECORD


def unmet_needs(function: str, notebook: Notebook, files: Collection[str]) -> list[Need]:
    """What a function takes from outside its notebook, if only these files are beside that."""
    sources = "\n".join(cell.source for cell in cells_that_run(notebook))
    files = [*files, *re.findall(r"%%(?:write)?file +(\S+)", sources)]
    nodes = [node for statement in statements_behind(function, notebook) for node in statement.nodes]
    return list(dict.fromkeys(need for node in nodes for need in needs_in(node, files)))


def undefined_names(function: str, notebook: Notebook) -> list[Need]:
    statements = statements_behind(function, notebook)
    if any(EVERY_NAME in statement.defines for statement in statements):
        return []
    return [Need(f"`{name}`", "No saved cell defines it.") for name in sorted(undefined_in(statements))]


def is_defined(function: str, notebook: Notebook) -> bool:
    return any(function in statement.defines for statement in statements_behind(function, notebook))


def other_name_for(function: str, notebook: Notebook, handout: Notebook) -> str | None:
    """A function of theirs that may be meant for this one: it has a near name, or has taken its place in its cell."""
    given = {name for cell in cells_that_run(handout) for name in cells.names_in(cell.source)}
    [home] = [name_of(cell) for cell in handout.cells if function in cells.stubs_in(cell)][:1]
    theirs = {name: cell for cell in cells_that_run(notebook) for name in cells.names_in(cell.source)}
    spellings = {spelling(name): name for name in theirs if name not in given}
    for near in difflib.get_close_matches(spelling(function), spellings, n=1, cutoff=NEAR):
        return spellings[near]
    in_its_place = [name for name in spellings.values() if name_of(theirs[name]) == home]
    return in_its_place[-1] if in_its_place and function not in theirs else None


def spelling(name: str) -> str:
    return name.replace("_", "").casefold()
