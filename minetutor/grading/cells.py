"""What the cells of an assignment are for, and what their code defines."""

import ast
import re
import traceback
import unicodedata
import warnings
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from types import SimpleNamespace
from typing import Any, NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

Cell = Any  # a cell of nbformat's, which is a dict with attributes
Notebook = Any

CELL_MAGIC = re.compile(r"(?P<comments>(?:[ \t]*(?:#.*)?\n)*)[ \t]*%%(?P<name>\w+)(?P<options>.*)")
MAGICS_THAT_SAVE = "writefile", "file"

# The start of a line at the margin, where a statement may begin.
STATEMENT_START = re.compile(r"(?<=\n)(?=[^\s#])(?!(?:else|elif|except|finally)\b)")
ENDS_WITH_RETURN = re.compile(r"(?m)^\s+return\b.*\s*\Z")

MOST_PIECES = 50  # lines at the margin in one statement
MOST_ERRORS = 50  # in one cell
MOST_MENDED = 100_000  # characters in a cell

PLAIN_SYMBOLS = {
    **dict.fromkeys("‘’‚", "'"),
    **dict.fromkeys("“”„", '"'),
    **dict.fromkeys("–—−‐‑", "-"),
    "×": "*",
    "÷": "/",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
}


class Bare(SimpleNamespace):
    """A cell for a worker, which does without nbformat."""

    def __getitem__(self, name: str) -> Any:
        return getattr(self, name)


# What a cell is for


def role(cell: Cell) -> dict[str, Any]:
    """A copy of nbgrader's metadata for a cell."""
    return dict(cell["metadata"].get("nbgrader", {}))


def name_of(cell: Cell) -> str:
    """The id that nbgrader knows a cell by. A cell that a student added has none."""
    return str(cell["metadata"].get("nbgrader", {}).get("grade_id", ""))


def by_name(cells: list[Cell]) -> dict[str, Cell]:
    """The cells that have a name, under that name."""
    return {name_of(cell): cell for cell in cells if name_of(cell)}


def points_of(cell: Cell) -> float:
    """The most that a cell can earn."""
    return float(role(cell).get("points") or 0)


def task_of(name: str) -> str:
    """The task that a cell belongs to: `ripples`, for `ripples-small` and `ripples-long`."""
    return name.partition("-")[0]


def is_solution(cell: Cell) -> bool:
    """Whether students are to write in a cell."""
    return bool(role(cell).get("solution"))


def is_graded(cell: Cell) -> bool:
    """Whether a cell has points of its own, as a test or an essay does."""
    return bool(role(cell).get("grade"))


def is_answer(cell: Cell) -> bool:
    """Whether students are to write code in a cell."""
    return is_solution(cell) and cell.cell_type == "code"


def is_essay(cell: Cell) -> bool:
    """Whether students are to write text in a cell."""
    return is_solution(cell) and cell.cell_type != "code"


def is_test(cell: Cell) -> bool:
    """Whether a cell is the instructor's code that awards points."""
    return is_graded(cell) and not is_solution(cell) and cell.cell_type == "code"


def is_locked(cell: Cell) -> bool:
    """Whether a cell was handed out, and is not for students to change."""
    return bool(name_of(cell)) and not is_solution(cell)


def students_code(notebook: Notebook) -> list[Cell]:
    """The answers in a notebook, and the code cells that the student added."""
    return [cell for cell in notebook.cells if cell.cell_type == "code" and not is_locked(cell)]


def words_in(found: list[Cell]) -> set[str]:
    """Every word in these cells, whether in code or in text."""
    return {word for cell in found for word in re.findall(r"\w+", cell.source)}


def errors_under(cell: Cell) -> str:
    """What a code cell wrote to standard error when it was run."""
    return "".join(output.text for output in cell.outputs if output.get("name") == "stderr")


# Reading a cell as Python


class Readable(NamedTuple):
    """As much of a cell as can be read as Python, and the errors in the rest."""

    code: str  # Each line is where it stands in the cell.
    errors: tuple[str, ...] = ()


@lru_cache  # The handout's cells are asked about for every student.
def readable(source: str) -> Readable:
    """The code that can be read in a cell, once magics and mistyped symbols are mended."""
    if len(source) > MOST_MENDED:
        error = error_in(source)
        if error:
            return Readable("", (f"{type(error).__name__}: {error}\n",))
        return Readable(source)

    code = as_python(source)
    if error_in(code) is None:
        return Readable(code)

    retyped = "".join(map(as_meant, source)).expandtabs(4)
    code = as_python(retyped)
    if error_in(code) is None:
        return Readable(code)
    return without_broken_statements(code)


def error_in(code: str) -> Exception | None:
    """The error that Python raises when it parses some code, if any."""
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(code, "<cell>")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return error
    return None


def as_python(source: str) -> str:
    """A cell's code with its magics and shell commands written as Python."""
    if error_in(source) is None:  # Most cells have none, and IPython is slow to find that out.
        return source
    source = without_cell_magic(source)
    with suppress(SyntaxError, ValueError, RuntimeError):
        code = TransformerManager().transform_cell(source)  # type: ignore[no-untyped-call]
        leading_space = source.removesuffix(source.lstrip())
        dropped_lines = "\n" * leading_space.count("\n")  # IPython drops empty lines at the top.
        return dropped_lines + str(code)
    return source


def without_cell_magic(source: str) -> str:
    """A cell with the lines under any cell magic as ordinary code. `%%writefile` still saves."""
    magic = CELL_MAGIC.match(source)
    if not magic:
        return source
    body = source[magic.end() :]
    call = ""
    if magic["name"] in MAGICS_THAT_SAVE:
        content = body.removeprefix("\n")
        call = f"get_ipython().run_cell_magic('writefile', {magic['options']!r}, {content!r})"
    return magic["comments"] + call + body


def as_meant(letter: str) -> str:
    """What was meant by a character that a word processor or another keyboard produced."""
    is_invisible = unicodedata.category(letter) == "Cf"
    if is_invisible:
        return ""
    if letter in PLAIN_SYMBOLS:
        return PLAIN_SYMBOLS[letter]
    if letter.isalnum():
        return letter
    return unicodedata.normalize("NFKC", letter)


def without_broken_statements(code: str) -> Readable:
    """Code with empty lines in place of each statement that has a syntax error."""
    pieces = STATEMENT_START.split(code)
    kept = ""
    errors: list[str] = []
    while pieces and len(errors) < MOST_ERRORS:
        count = pieces_in_first_statement(pieces)
        if count:
            kept += "".join(pieces[:count])
            pieces = pieces[count:]
            continue

        broken = pieces.pop(0)
        lines_above = kept.count("\n")
        error = error_in("\n" * lines_above + broken)  # so that it has the cell's line numbers
        if error:
            errors.append("".join(traceback.format_exception_only(error)))
            line_number = getattr(error, "lineno", None) or 1
            kept += part_before_error(broken, line_number - lines_above)

    if error_in(kept) is not None:
        kept = ""
    return Readable(kept, tuple(errors))


def pieces_in_first_statement(pieces: list[str]) -> int:
    """The fewest pieces from the start that can be read together, or 0 if none can."""
    for count in range(1, min(len(pieces), MOST_PIECES) + 1):
        if error_in("".join(pieces[:count])) is None:
            return count
    return 0


def part_before_error(statement: str, line_number: int) -> str:
    """A broken statement as empty lines, but for a function that returns before its error."""
    lines = statement.splitlines(keepends=True)
    kept = "".join(lines[: line_number - 1])
    if not ENDS_WITH_RETURN.search(kept) or error_in(kept) is not None:
        kept = ""
    lines_lost = statement.count("\n") - kept.count("\n")
    return kept + "\n" * lines_lost


def is_python(source: str) -> bool:
    """Whether all of a cell can be read."""
    return not readable(source).errors


@lru_cache
def statements(source: str) -> list[ast.stmt]:
    """The statements of a cell that can be read. They are shared, and must not be changed."""
    with warnings.catch_warnings(action="ignore"):
        body = ast.parse(readable(source).code).body
    found: list[ast.stmt] = []
    for statement in body:
        if isinstance(statement, ast.Import):
            # In `import pandas, numpy`, one that is missing should not cost the other.
            for module in statement.names:
                found.append(ast.copy_location(ast.Import([module]), statement))
        else:
            found.append(statement)
    return found


# What a cell's code defines


def is_check(statement: ast.stmt, answers: Sequence[str]) -> bool:
    """Whether a statement only tries out one of the answers."""
    if not isinstance(statement, ast.Expr | ast.Assert):
        return False
    return any(isinstance(node, ast.Name) and node.id in answers for node in ast.walk(statement))


def names_bound(statement: ast.stmt) -> list[str]:
    """The names that a definition or an assignment gives a value."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
        return [name.id for name in names if isinstance(name.ctx, ast.Store)]
    return []


def names_in(source: str) -> tuple[str, ...]:
    """The names that a cell defines at its margin."""
    return tuple(name for statement in statements(source) for name in names_bound(statement))


def stubs_in(cell: Cell) -> list[str]:
    """The names of the functions that an answer's cell leaves to be written."""
    if not is_answer(cell):
        return []
    names = []
    for statement in statements(cell.source):
        if is_stub(statement):
            names += names_bound(statement)
    return names


def is_stub(statement: ast.stmt) -> bool:
    """Whether this is a function as it was handed out, with nothing in it."""
    if not isinstance(statement, ast.FunctionDef):
        return False
    *before, last = statement.body
    if not all(map(is_bare_constant, before)):
        return False
    return isinstance(last, ast.Raise) and "NotImplementedError" in ast.unparse(last)


def is_bare_constant(statement: ast.stmt) -> bool:
    """Whether a statement is only a constant, as a docstring is."""
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
