"""A notebook as a job for a worker, and the worker's findings as the outputs that nbgrader reads marks from."""

from contextlib import suppress
from typing import Any

import nbformat

from minetutor.checking.verdict import Verdict
from minetutor.grading import cells
from minetutor.grading.cells import Cell, Notebook, name_of
from minetutor.grading.running.confinement import LIMITS
from minetutor.grading.running.job import Job
from minetutor.migrations import migrated_code, migrated_file

VERDICT = "application/vnd.minelib.verdict+json"

Files = dict[str, bytes]


def code_cells(notebook: Notebook) -> list[Cell]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def as_sent(cell: Cell) -> Cell:
    """A cell with only what a worker needs. Work that is handed in is never rewritten on disk."""
    source = migrated_code(cell.source, keep_line_numbers=True)
    return cells.Bare(cell_type="code", source=source, metadata={"nbgrader": cells.role(cell)})


def job_for(student: str, notebook: Notebook, files: Files, key: Notebook, key_files: Files, config: Any) -> Job:
    settings = {"timeout": 30, **config.ExecutePreprocessor, **config.Execute}
    seconds = settings["timeout"] if (settings["timeout"] or 0) > 0 else LIMITS["CPU"]
    student_cells = [as_sent(cell) for cell in code_cells(notebook)]
    key_cells = [as_sent(cell) for cell in code_cells(key)]
    files = {name: migrated_file(name, content) for name, content in files.items()}
    return Job(student, student_cells, files, key_cells, key_files, seconds)


def add_outputs(notebook: Notebook, found: dict[str, Any]) -> None:
    for number, cell in enumerate(code_cells(notebook)):
        cell.execution_count = number + 1
        test = found["tests"].get(name_of(cell))
        cell.outputs = nbformat.from_dict(outputs_for(cell, test) if test else found["outputs"][str(number)])


def outputs_for(test: Cell, result: dict[str, Any]) -> list[Any]:
    """What nbgrader reads the mark from, and what the marker sees. Nothing that was printed is among it."""
    if not result["verdict"]:
        points = {"data": {"text/plain": str(result["points"])}, "metadata": {}, "execution_count": None}
        return [] if result["points"] is None else [{"output_type": "execute_result", **points}]
    verdict = Verdict(cells.task_of(name_of(test)), "wrong", "It failed a hidden test.")
    with suppress(ValueError, TypeError):
        verdict = Verdict.from_data(result["verdict"])
    data = {**verdict._repr_mimebundle_(), VERDICT: verdict.as_data()}
    error = {"ename": "Failed", "evalue": verdict.status, "traceback": ["This test failed."]}
    return [{"output_type": "display_data", "data": data, "metadata": {}}, {"output_type": "error", **error}]
