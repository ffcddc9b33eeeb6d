"""A notebook as a job for a worker, and the worker's findings as the outputs that nbgrader reads marks from."""

from contextlib import suppress
from types import SimpleNamespace
from typing import Any

import nbformat
from nbformat import v4

from minetutor import migrations
from minetutor.checking.verdict import Verdict
from minetutor.grading import cells
from minetutor.grading.cells import Cell, Notebook, name_of
from minetutor.grading.running.confinement import MOST_CPU_SECONDS
from minetutor.grading.running.sitting import Job

VERDICT = "application/vnd.minelib.verdict+json"

Files = dict[str, bytes]


def code_cells(notebook: Notebook) -> list[Cell]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def job_for(student: str, notebook: Notebook, files: Files, key: Notebook, key_files: Files, config: Any) -> Job:
    def bare(found: list[Cell]) -> list[Cell]:
        """A worker does without nbformat, which is slow to import."""
        sources = migrations.mended([cell.source for cell in found], keep_lines=True)
        return [
            SimpleNamespace(cell_type="code", source=source, metadata={"nbgrader": cells.role(cell)})
            for cell, source in zip(found, sources)
        ]

    settings = {"timeout": 30, **config.ExecutePreprocessor, **config.Execute}
    seconds = settings["timeout"] if (settings["timeout"] or 0) > 0 else MOST_CPU_SECONDS
    return Job(student, bare(code_cells(notebook)), files, bare(code_cells(key)), key_files, seconds)


def add_outputs(notebook: Notebook, found: dict[str, Any]) -> None:
    for number, cell in enumerate(code_cells(notebook)):
        cell.execution_count = number + 1
        if cells.is_test(cell):
            cell.outputs = outputs_for(cell, found["tests"][name_of(cell)])
        else:
            cell.outputs = nbformat.from_dict(found["outputs"][str(number)])


def outputs_for(test: Cell, result: dict[str, Any]) -> list[Any]:
    """What nbgrader reads the mark from, and what the marker sees. Nothing that was printed is among it."""
    if not result["verdict"]:
        points = {"text/plain": str(result["points"])}
        return [] if result["points"] is None else [v4.new_output("execute_result", points, execution_count=None)]
    verdict = Verdict(cells.task_of(name_of(test)), "wrong", "It failed a hidden test.")
    with suppress(ValueError, TypeError):
        verdict = Verdict._from_data(result["verdict"])
    shown = v4.new_output("display_data", {**verdict._repr_mimebundle_(), VERDICT: verdict._as_data()})
    return [shown, v4.new_output("error", ename="Failed", evalue=verdict.status, traceback=["This test failed."])]
