"""nbgrader plug-ins that keep hidden tests hidden, and keep one accident from costing every task."""

import ast
import copy
import re
import shutil
from pathlib import Path
from typing import Any

import nbformat
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbgrader import utils
from nbgrader.preprocessors import ClearHiddenTests, Execute, NbGraderPreprocessor

RELEASE = Path(__file__).resolve().parent / "release"

Resources = dict[str, Any]


def grade_id(cell: NotebookNode) -> str | None:
    return cell.metadata.get("nbgrader", {}).get("grade_id")


def is_test(cell: NotebookNode) -> bool:
    return utils.is_grade(cell) and not utils.is_solution(cell)


class RefuseStrayMarkers(NbGraderPreprocessor):
    """A mistyped marker is just a comment to nbgrader, which would release what it should hide."""

    def preprocess_cell(self, cell: NotebookNode, resources: Resources, _: int) -> tuple[Any, Any]:
        stray = re.search(r"(?im)^\s*(###.*|#.*\bhidden.?tests?\b.*)$", cell.source)
        if stray and cell.cell_type == "code":
            raise ValueError(f"The cell {grade_id(cell)} has a mistyped marker: {stray[1]}")
        return cell, resources


def adopt_renamed_notebook(notebooks: list[str], **_: Any) -> None:
    """Grade `counting (1).ipynb` as `counting.ipynb`. Of several, take the highest number."""
    handed_in = sorted(
        map(Path, notebooks), key=lambda path: list(map(int, re.findall(r"\d+", path.stem)))
    )
    folder = handed_in[0].parent
    released = list((RELEASE / folder.name).glob("*.ipynb"))
    for original in released:
        matches = [path for path in handed_in if len(released) == 1 or original.stem in path.stem]
        if matches and not (folder / original.name).exists():
            notebooks.append(str(shutil.copyfile(matches[-1], folder / original.name)))


class RestoreCells(NbGraderPreprocessor):
    """Put back each locked or graded cell as it was released, whether it was changed or deleted.

    nbgrader's own `add_missing_cells` fails when a deleted test followed a read-only cell.
    """

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[Any, Any]:
        names = resources["nbgrader"]
        released = nbformat.read(RELEASE / names["assignment"] / f"{names['notebook']}.ipynb", 4)
        following = len(nb.cells)  # where the next released cell now stands
        for cell in reversed([cell for cell in released.cells if grade_id(cell)]):
            places = [i for i, theirs in enumerate(nb.cells) if grade_id(theirs) == grade_id(cell)]
            if places:
                following = places[0]
                if not utils.is_solution(cell):
                    nb.cells[following] = cell
            elif utils.is_grade(cell) or not utils.is_solution(cell):
                nb.cells.insert(following, cell)
        nb.nbformat_minor = released.nbformat_minor
        return nbformat.validator.normalize(nb)[1], resources


class ExecuteAroundTrouble(Execute):
    """When a cell hangs or kills the kernel, start again without it, so that other tasks still count.

    A student's cell gets a second chance with only its imports and definitions.
    """

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[Any, Any]:
        self.interrupt_on_timeout = False
        self.shutdown_kernel = "immediate"
        self.strikes = [0] * len(nb.cells)
        while True:
            self.running = None
            try:
                return super().preprocess(copy.deepcopy(nb), resources)
            except (CellTimeoutError, DeadKernelError):
                if self.running is None:
                    raise
                self.log.warning("Cell %d hung or killed the kernel; starting again", self.running)
                self.strikes[self.running] += 1

    def preprocess_cell(self, cell: NotebookNode, resources: Resources, index: int) -> tuple[Any, Any]:
        self.running, source, strikes = index, cell.source, self.strikes[index]
        if strikes:
            cell.source = definitions(source) if strikes == 1 and not utils.is_locked(cell) else ""
        # Without a history, a student's `print(In)` cannot copy hidden tests into their feedback.
        self.execute_cell(cell, index, store_history=False)
        if strikes:
            note = "This cell did not finish, or it killed the kernel."
            error = nbformat.v4.new_output("error", ename="Stopped", evalue=note, traceback=[note])
            cell.source, cell.outputs = source, [error]
        return cell, resources


def definitions(source: str) -> str:
    try:
        statements = ast.parse(source).body
    except SyntaxError:
        return ""
    kinds = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom
    return "\n".join(ast.unparse(statement) for statement in statements if isinstance(statement, kinds))


class HideTests(ClearHiddenTests):
    """Take hidden tests out of feedback, along with their tracebacks, which quote them."""

    def preprocess_cell(self, cell: NotebookNode, resources: Resources, index: int) -> tuple[Any, Any]:
        if is_test(cell) and cell.cell_type == "code":
            cell.outputs = []
        return super().preprocess_cell(cell, resources, index) if is_test(cell) else (cell, resources)
