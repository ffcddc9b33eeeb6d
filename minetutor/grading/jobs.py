"""Turning a notebook into a job for a worker, and the worker's findings into cells' outputs.

nbgrader then reads the marks from those outputs.
"""

from contextlib import suppress
from typing import Any

import nbformat

from minetutor.checking.verdict import Verdict
from minetutor.grading import cells
from minetutor.grading.cells import Cell, Notebook, name_of
from minetutor.grading.running.confinement import LIMITS
from minetutor.grading.running.job import Job
from minetutor.migrations import migrated_code, migrated_file

VERDICT = "application/vnd.minelib.verdict+json"  # the MIME type of a verdict, in an output
DEFAULT_TIMEOUT = 30  # seconds

Files = dict[str, bytes]


def code_cells(notebook: Notebook) -> list[Cell]:
    """The code cells of a notebook. A worker numbers cells by their positions in this list."""
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def as_sent(cell: Cell) -> Cell:
    """A copy of a cell with only what a worker needs, and with its code migrated.

    Work that is handed in is never rewritten on disk.
    """
    source = migrated_code(cell.source, keep_line_numbers=True)
    return cells.Bare(cell_type="code", source=source, metadata={"nbgrader": cells.role(cell)})


def seconds_allowed(config: Any) -> float:
    """The time limit for a statement or a test, from nbgrader's settings."""
    settings = {"timeout": DEFAULT_TIMEOUT, **config.ExecutePreprocessor, **config.Execute}
    timeout: float | None = settings["timeout"]
    if timeout and timeout > 0:
        return timeout
    return LIMITS["CPU"]  # The settings ask for no limit.


def job_for(
    student: str, notebook: Notebook, files: Files, key: Notebook, key_files: Files, config: Any
) -> Job:
    """The job of grading a student's notebook against the instructor's, which is `key`."""
    seconds = seconds_allowed(config)
    student_cells = [as_sent(cell) for cell in code_cells(notebook)]
    key_cells = [as_sent(cell) for cell in code_cells(key)]
    migrated_files = {name: migrated_file(name, content) for name, content in files.items()}
    return Job(student, student_cells, migrated_files, key_cells, key_files, seconds)


def add_outputs(notebook: Notebook, found: dict[str, Any]) -> None:
    """Give each code cell its outputs, from what `session.grade` found."""
    for number, cell in enumerate(code_cells(notebook)):
        cell.execution_count = number + 1
        result = found["tests"].get(name_of(cell))
        if result:
            cell.outputs = nbformat.from_dict(outputs_of_test(cell, result))
        else:
            cell.outputs = nbformat.from_dict(found["outputs"][str(number)])


def outputs_of_test(test: Cell, result: dict[str, Any]) -> list[dict[str, Any]]:
    """What nbgrader reads a test's mark from, and the marker sees. Nothing printed is among it."""
    if result["verdict"]:
        return outputs_of_failure(test, result["verdict"])
    if result["points"] is None:
        return []  # full marks
    partial_credit = {
        "output_type": "execute_result",
        "data": {"text/plain": str(result["points"])},
        "metadata": {},
        "execution_count": None,
    }
    return [partial_credit]


def outputs_of_failure(test: Cell, verdict_data: dict[str, Any]) -> list[dict[str, Any]]:
    """A failed test's verdict, and the error that makes nbgrader give it no points."""
    verdict = Verdict(cells.task_of(name_of(test)), "wrong", "It failed a hidden test.")
    with suppress(ValueError, TypeError):
        verdict = Verdict.from_data(verdict_data)
    display = {
        "output_type": "display_data",
        "data": {**verdict._repr_mimebundle_(), VERDICT: verdict.as_data()},
        "metadata": {},
    }
    error = {
        "output_type": "error",
        "ename": "Failed",
        "evalue": verdict.status,
        "traceback": ["This test failed."],
    }
    return [display, error]
