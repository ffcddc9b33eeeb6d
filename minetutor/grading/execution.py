"""The plug-in that runs a notebook, in place of nbgrader's own. session.py is the other end, in the kernel."""

import copy
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import v4
from nbgrader.preprocessors import Execute

from minetutor import migrations
from minetutor.checking.verdict import Verdict
from minetutor.grading import cells, kernels
from minetutor.grading.cells import Cell, Notebook, name_of
from minetutor.grading.session import RESULTS

VERDICT = "application/vnd.minelib.verdict+json"
MOST_RESTARTS, MOST_OUTPUTS = 20, 20
# A file that a student handed in must not stand in for a module of the kit.
BEGIN = "import sys as _sys; _sys.path.sort(key=lambda folder: not folder)\n"


class ExecuteApart(Execute):  # type: ignore[misc]
    """Runs the student's cells apart from the tests. If the kernel hangs or dies, it starts again without that place.

    It takes the instructor's notebook from resources["key"], and leaves what it found in resources["results"].
    """

    def preprocess(self, nb: Notebook, resources: dict[str, Any]) -> tuple[Notebook, dict[str, Any]]:
        self.interrupt_on_timeout, self.shutdown_kernel, self.store_widget_state = False, "immediate", False
        staff = [cell for cell in resources["key"].cells if cell.cell_type == "code"]
        skipped: list[str] = []
        for _ in range(MOST_RESTARTS):
            with tempfile.TemporaryDirectory(prefix="minelib") as self.scratch:
                bookmark = Path(self.scratch, "place")
                plan = {"student": resources["nbgrader"]["student"], "skipped": skipped, "bookmark": str(bookmark)}
                plan["cells"] = [{name: c[name] for name in ("cell_type", "metadata", "source")} for c in staff]
                try:
                    ran, _ = super().preprocess(script(nb, plan), resources)
                except (CellTimeoutError, DeadKernelError):
                    place = bookmark.read_text(encoding="utf-8").rpartition("\n")[2] if bookmark.exists() else ""
                    if not place or place in skipped:
                        break
                    self.log.warning("The kernel hung or died at %s; starting again without it", place)
                    skipped.append(place)
                else:
                    resources["results"] = results_of(ran)
                    return with_outputs(nb, ran, resources["results"]["tests"]), resources
        raise ValueError("the notebook keeps hanging or ending Python")

    def create_kernel_manager(self) -> Any:
        return kernels.prepared(super().create_kernel_manager(), Path(self.scratch))


def script(notebook: Notebook, plan: dict[str, Any]) -> Notebook:
    """A notebook that has the session deal with each code cell of this one."""

    def calling(*arguments: object) -> Cell:
        return v4.new_code_cell(
            f"from minetutor.grading.session import call as _minelib_call; _minelib_call{arguments}"
        )

    code = [(number, cell) for number, cell in enumerate(notebook.cells) if cell.cell_type == "code"]
    sources = migrations.mended([cell.source for _, cell in code], keep_lines=True)
    steps = [
        calling("test", name_of(cell)) if cells.is_test(cell) else calling("run", number, source)
        for (number, cell), source in zip(code, sources)
    ]
    first = calling("begin", plan)
    first.source = BEGIN + first.source
    return v4.new_notebook(cells=[first, *steps, calling("finish")], metadata=copy.deepcopy(notebook.metadata))


def results_of(ran: Notebook) -> dict[str, Any]:
    for output in ran.cells[-1].outputs:
        if RESULTS in output.get("data", {}):
            return dict(output.data[RESULTS])
    errors = [output for cell in ran.cells for output in cell.outputs if output.output_type == "error"]
    raise ValueError("the tests could not be run" + "".join(f" ({e.ename}: {e.evalue[:200]})" for e in errors[:1]))


def with_outputs(notebook: Notebook, ran: Notebook, tests: dict[str, Any]) -> Notebook:
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell, step in zip(code, ran.cells[1:]):
        cell.execution_count = step.execution_count - 1
        cell.outputs = (
            outputs_for(cell, tests.get(name_of(cell))) if cells.is_test(cell) else step.outputs[:MOST_OUTPUTS]
        )
    notebook.metadata.language_info = ran.metadata.language_info
    return notebook


def outputs_for(test: Cell, result: dict[str, Any] | None) -> list[Any]:
    """What nbgrader reads the mark from, and what the marker sees. Nothing that was printed is among it."""
    if result is None:
        raise ValueError(f"the test {name_of(test)} could not be run")
    if result["passed"]:
        points = {"text/plain": str(result["points"])}
        return [] if result["points"] is None else [v4.new_output("execute_result", points, execution_count=None)]
    verdict = Verdict(cells.task_of(name_of(test)), "wrong", "It failed a hidden test.")
    with suppress(ValueError, TypeError):
        verdict = Verdict._from_data(result["verdict"])
    shown = v4.new_output("display_data", {**verdict._repr_mimebundle_(), VERDICT: verdict._as_data()})
    return [shown, v4.new_output("error", ename="Failed", evalue=verdict.status, traceback=["This test failed."])]
