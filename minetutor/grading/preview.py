"""What the grader will find in a saved notebook.

This runs on a student's computer. It knows only the handout, and must not need nbgrader.
"""

import ast
import re
import sys
import time
from pathlib import Path
from typing import Any

from minetutor.checking.verdict import Note
from minetutor.grading import cells, needs
from minetutor.grading.cells import Cell, Notebook, name_of
from minetutor.grading.handout import carried_handout
from minetutor.grading.repair import FOUND_ELSEWHERE, repaired, word_count
from minetutor.grading.submission import MOST_BYTES, MOST_MEGABYTES, read_cells
from minetutor.student.kernel_note import own_notebook
from mineview.wording import some

FOUND = "**found.**"
EMPTY = "**empty.**"
BROKEN = "**broken.**"
CLOSING = "Found does not mean right. After any change, save and run this cell again."


def preview(name: str) -> Note:
    """A line on each answer in the saved notebook of this name."""
    copies = saved_copies(name)
    if not copies:
        advice = "Save this one there, and run this cell again."
        return Note(f"No saved notebook of {name} is in {Path.cwd()}. {advice}")

    path, *other_paths = copies
    try:
        if path.stat().st_size > MOST_BYTES:
            advice = "Clear its outputs, and save it again"
            raise ValueError(f"is larger than {MOST_MEGABYTES} MB. {advice}")
        saved = read_cells(path.read_bytes())
    except ValueError as error:
        return Note(f"**The grader cannot read `{path.name}`:** it {error}.")

    listing = "\n".join(lines_about(saved, copies[path]))
    return Note("\n\n".join([opening(path, other_paths), listing, CLOSING]))


def opening(path: Path, other_paths: list[Path]) -> str:
    """Which file the preview is of, and which it might be mistaken for."""
    minutes = int(time.time() - path.stat().st_mtime) // 60
    age = "less than a minute" if minutes < 1 else some(minutes, "minute")
    text = f"The grader will see this in `{path.name}`, which was saved {age} ago."
    if other_paths:
        others = " or ".join(f"`{other.name}`" for other in other_paths)
        text += f" Take care not to mix it up with {others}."
    return text


# Finding the saved notebook


def kernel_variables() -> dict[str, Any]:
    """The global variables of the running notebook."""
    return vars(sys.modules["__main__"])


def saved_copies(name: str) -> dict[Path, Notebook]:
    """Each saved copy of a notebook, with its handout. First is the open one, or the fullest."""
    own = Path(own_notebook())
    paths = set()
    for folder in Path(), own.parent:
        paths |= {path.resolve() for path in folder.glob("*.ipynb") if path.is_file()}

    handouts = {}
    for path in sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True):
        handout = carried_handout(path, name)
        if handout is not None:
            handouts[path] = handout

    def rank(path: Path) -> tuple[bool, int]:
        return path.name == own.name, count_begun(path, handouts[path])

    return {path: handouts[path] for path in sorted(handouts, key=rank, reverse=True)}


def count_begun(path: Path, handout: Notebook) -> int:
    """How many answers and essays in a saved notebook are not as they were handed out."""
    blanks = {cell.source for cell in handout.cells}
    try:
        saved = read_cells(path.read_bytes())
    except ValueError:
        return 0
    return sum(cells.is_solution(cell) and cell.source not in blanks for cell in saved)


# A line on each answer


def lines_about(saved: list[Cell], handout: Notebook) -> list[str]:
    """An item of a list for each function, essay or other answer that the handout asks for."""
    notebook = repaired(saved, handout)
    filled_in = {name_of(cell): cell for cell in notebook.cells}
    lines = []
    for blank in filter(cells.is_solution, handout.cells):
        cell = filled_in[name_of(blank)]
        if cells.is_essay(blank):
            lines.append(f"- The written answer: {state_of_essay(cell, blank)}")
        elif not cells.stubs_in(blank):
            lines.append(f"- `{name_of(blank)}`: {state_of_code(cell, blank)}")
        for function in cells.stubs_in(blank):
            state = state_of_function(function, notebook, cell)
            warnings = warnings_about(function, state, notebook, handout)
            if is_unsaved(function, saved):
                warnings.append("**What you last ran is not what is saved.**")
            lines.append(" ".join([f"- `{function}`:", state, *warnings]))
    return lines


def state_of_essay(essay: Cell, blank: Cell) -> str:
    """Whether an essay is empty or found."""
    if essay.source == blank.source:
        return EMPTY
    if essay.source.startswith(FOUND_ELSEWHERE):
        return (
            "**empty,** so the marker will be shown your other text. "
            "Put your answer in its own cell."
        )
    return f"**found,** with {word_count(essay.source):,} words."


def state_of_code(answer: Cell, blank: Cell) -> str:
    """Whether an answer that has no stub is empty, found or broken."""
    if answer.source == blank.source:
        return EMPTY
    return FOUND if cells.is_python(answer.source) else BROKEN


def state_of_function(name: str, notebook: Notebook, own_cell: Cell) -> str:
    """Whether a function is empty, found or broken, and what is wrong with it."""
    definitions = definitions_of(name, notebook)
    written = [statement for statement in definitions if not cells.is_stub(statement)]
    syntax_error = syntax_error_near(name, notebook, own_cell)
    if written:
        return fault_in(written[-1]) or f"{FOUND} {syntax_error}".strip()
    if syntax_error:
        return f"{BROKEN} {syntax_error}"
    if needs.is_defined(name, notebook):  # by an import, or inside an `if`
        return FOUND
    if definitions or not cells.statements(own_cell.source):
        return EMPTY
    return f"{BROKEN} There is no `def {name}`."


def definitions_of(name: str, notebook: Notebook) -> list[ast.stmt]:
    """The statements at the margin of the student's cells that give this name a value."""
    found = []
    for cell in cells.students_code(notebook):
        for statement in cells.statements(cell.source):
            if name in cells.names_bound(statement):
                found.append(statement)
    return found


def syntax_error_near(name: str, notebook: Notebook, own_cell: Cell) -> str:
    """A sentence on the first syntax error in a cell that should define this function, or ""."""
    for cell in cells.students_code(notebook):
        if cell is not own_cell and not re.search(rf"def\s+{name}\b", cell.source):
            continue
        errors = cells.readable(cell.source).errors
        if errors:
            line = re.search(r"line \d+", errors[0])
            where = line[0] if line else "some"
            message = errors[0].splitlines()[-1]
            return f"Python cannot read {where} of its cell: `{message}`."
    return ""


def fault_in(definition: ast.stmt) -> str:
    """The state of a function that does nothing or only raises, or "" for any other."""
    if not isinstance(definition, ast.FunctionDef):
        return ""
    steps = [statement for statement in definition.body if not only_states_constant(statement)]
    if all(isinstance(step, ast.Pass) for step in steps):
        return EMPTY
    if raises_before_returning(steps):
        return f"{BROKEN} The `raise` line is still in it."
    return ""


def only_states_constant(statement: ast.stmt) -> bool:
    """Whether a statement is a docstring, or sets a variable to a constant."""
    if isinstance(statement, ast.Return):
        return False
    return isinstance(getattr(statement, "value", None), ast.Constant)


def raises_before_returning(steps: list[ast.stmt]) -> bool:
    """Whether a function's body starts with `raise`, or has a `raise` and no `return` at all."""
    if isinstance(steps[0], ast.Raise):
        return True
    for step in steps:
        is_helper = isinstance(step, ast.FunctionDef)
        if not is_helper and any(isinstance(node, ast.Return) for node in ast.walk(step)):
            return False
    return any(isinstance(step, ast.Raise) for step in steps)


def warnings_about(name: str, state: str, notebook: Notebook, handout: Notebook) -> list[str]:
    """A sentence on each thing for which the grader would hold this function's mark."""
    warnings = []
    if not state.startswith(FOUND):
        other_name = needs.other_name_for(name, notebook, handout)
        if other_name:
            warnings.append(f"**If `{other_name}` is your answer, rename it** to `{name}`.")
    missing = needs.unmet_needs(name, notebook, handout.metadata.files)
    missing += needs.undefined_names(name, notebook)
    for need in missing:
        warnings.append(f"**It needs {need.what}, which the grader will not have.** {need.remedy}")
    return warnings


def is_unsaved(function: str, saved: list[Cell]) -> bool:
    """Whether the last cell that was run to define a function is not among the saved ones."""
    for source in reversed(kernel_variables().get("In", [])):
        if re.search(rf"(?m)^def\s+{function}\b", source):
            return all(source.split() != cell.source.split() for cell in saved)
    return False
