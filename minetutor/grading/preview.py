"""What the grader will find in a saved notebook. This runs on a student's computer, and knows only the handout."""

import ast
import json
import os
import re
import sys
import time
from contextlib import suppress
from pathlib import Path

from nbformat import from_dict, v4

from minetutor.checking.verdict import Note
from minetutor.grading import cells, needs
from minetutor.grading.cells import Cell, Notebook, name_of
from minetutor.grading.repair import FOUND_ELSEWHERE, LAST_CELL, repaired, words_in
from minetutor.grading.submission import MOST_BYTES, read_cells
from mineview.wording import some

HANDOUT = "minelib_handout"  # in a notebook's metadata


def with_last_cell(name: str, handout: Notebook, files: list[str]) -> Notebook:
    """A notebook for release. It carries a copy of itself and the names of its files, to see what the grader will."""
    last = v4.new_code_cell(LAST_CELL.format(json.dumps(name)), id="before-handing-in")
    last.metadata.update(deletable=False, editable=False)
    if handout.nbformat_minor < 5:
        del last["id"]
    copy = json.dumps([{k: v for k, v in cell.items() if k != "attachments"} for cell in handout.cells])
    metadata = handout.metadata | {HANDOUT: {"name": name, "cells": copy, "files": files}}
    return from_dict(handout | {"cells": [*handout.cells, last], "metadata": metadata})


def as_graded(released: Notebook) -> Notebook:
    """The reverse of `with_last_cell`."""
    if released.metadata.pop(HANDOUT, None):
        released.cells.pop()
    return released


def saved_copies(name: str) -> dict[Path, Notebook]:
    """Each saved notebook of this assignment, with its handout. First is the open one, or else the fullest."""
    own = Path(os.environ.get("JPY_SESSION_NAME") or vars(sys.modules["__main__"]).get("__vsc_ipynb_file__", ""))
    paths = {path.resolve() for folder in (Path(), own.parent) for path in folder.glob("*.ipynb") if path.is_file()}
    found = {}
    for path in sorted(paths, key=lambda path: -path.stat().st_mtime):
        with suppress(OSError, ValueError, LookupError, TypeError):
            if (carried := json.loads(path.read_bytes())["metadata"][HANDOUT])["name"] == name:
                handout = {"cells": json.loads(carried["cells"]), "metadata": {"files": carried.get("files", [])}}
                found[path] = from_dict(handout | {"nbformat_minor": 5})

    def begun(path: Path) -> int:
        with suppress(ValueError):
            blank = {cell.source for cell in found[path].cells}
            return sum(cells.is_solution(cell) and cell.source not in blank for cell in read_cells(path.read_bytes()))
        return 0

    return {path: found[path] for path in sorted(found, key=lambda path: (path.name != own.name, -begun(path)))}


def about_function(name: str, notebook: Notebook, own: Cell) -> str:
    code = [cell for cell in notebook.cells if cell.cell_type == "code" and not cells.is_locked(cell)]
    found = [s for cell in code for s in cells.statements(cell.source) if name in cells.names_bound(s)]
    written = [statement for statement in found if not cells.is_stub(statement)]
    homes = [cell for cell in code if cell is own or re.search(rf"def\s+{name}\b", cell.source)]
    errors = [error for cell in homes for error in cells.readable(cell.source)[1]]
    line = errors and re.search(r"line \d+", errors[0])
    trouble = (
        errors and f"Python cannot read {line[0] if line else 'some'} of its cell: `{errors[0].splitlines()[-1]}`."
    )
    if not written and errors:
        return f"**broken.** {trouble}"
    if not written and needs.is_defined(name, notebook):  # by an import, or inside an `if`
        return "**found.**"
    if not written and (found or not cells.statements(own.source)):
        return "**empty.**"
    if not written:
        return f"**broken.** There is no `def {name}`."
    if isinstance(last := written[-1], ast.FunctionDef):
        steps = [
            s for s in last.body if not isinstance(getattr(s, "value", None), ast.Constant) or isinstance(s, ast.Return)
        ]
        if all(isinstance(step, ast.Pass) for step in steps):
            return "**empty.**"
        if isinstance(next((s for s in steps if isinstance(s, ast.Raise | ast.Return)), None), ast.Raise):
            returns = any(
                isinstance(n, ast.Return) for s in steps if not isinstance(s, ast.FunctionDef) for n in ast.walk(s)
            )
            if isinstance(steps[0], ast.Raise) or not returns:
                return "**broken.** The `raise` line is still in it."
    return f"**found.** {trouble or ''}".strip()


def about_needs(name: str, state: str, notebook: Notebook, handout: Notebook) -> list[str]:
    """A sentence on each thing for which the grader would hold this function's mark."""
    sentences = []
    if not state.startswith("**found") and (other := needs.other_name_for(name, notebook, handout)):
        sentences.append(f"**If `{other}` is your answer, rename it** to `{name}`.")
    for need in needs.unmet_needs(name, notebook, handout.metadata.files) + needs.undefined_names(name, notebook):
        sentences.append(f"**It needs {need.what}, which the grader will not have.** {need.remedy}")
    return sentences


def about_essay(essay: Cell, blank: Cell) -> str:
    if essay.source == blank.source:
        return "**empty.**"
    if essay.source.startswith(FOUND_ELSEWHERE):
        return "**empty,** so the marker will be shown your other text. Put your answer in its own cell."
    return f"**found,** with {words_in(essay.source):,} words."


def preview(name: str) -> Note:
    if not (copies := saved_copies(name)):
        return Note(f"No saved notebook of {name} is in {Path.cwd()}. Save this one there, and run this cell again.")
    (path, handout), *others = copies.items()
    try:
        if path.stat().st_size > MOST_BYTES:
            raise ValueError(f"is larger than {MOST_BYTES // 10**6} MB. Clear its outputs, and save it again")
        saved = read_cells(path.read_bytes())
    except ValueError as error:
        return Note(f"**The grader cannot read `{path.name}`:** it {error}.")
    notebook, lines = repaired(saved, handout), []
    theirs, ran = {name_of(cell): cell for cell in notebook.cells}, vars(sys.modules["__main__"]).get("In", [])
    for blank in filter(cells.is_solution, handout.cells):
        cell = theirs[name_of(blank)]
        for function in cells.stubs_in(blank):
            latest = [source for source in ran if re.search(rf"(?m)^def\s+{function}\b", source)][-1:]
            is_unsaved = any(all(source.split() != c.source.split() for c in saved) for source in latest)
            state = about_function(function, notebook, cell)
            warnings = about_needs(function, state, notebook, handout)
            if is_unsaved:
                warnings.append("**What you last ran is not what is saved.**")
            lines.append(" ".join([f"- `{function}`:", state, *warnings]))
        if cells.is_essay(blank):
            lines.append(f"- The written answer: {about_essay(cell, blank)}")
        elif not cells.stubs_in(blank):
            state = "empty" if cell.source == blank.source else "found" if cells.is_python(cell.source) else "broken"
            lines.append(f"- `{name_of(blank)}`: **{state}.**")
    minutes = int(time.time() - path.stat().st_mtime) // 60
    when = "less than a minute" if minutes < 1 else some(minutes, "minute")
    rivals = f" Take care not to mix it up with {' or '.join(f'`{other.name}`' for other, _ in others)}." * bool(others)
    top = f"The grader will see this in `{path.name}`, which was saved {when} ago.{rivals}"
    end = "Found does not mean right. After any change, save and run this cell again."
    return Note("\n\n".join([top, "\n".join(lines), end]))
