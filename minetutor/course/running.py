"""Running a notebook in a new kernel."""

from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat import v4

from minetutor.course.merging import Cell, Notebook

MOST_SECONDS = 120  # for one cell


def run(notebook: Notebook, folder: Path, first_cell: str) -> tuple[list[Cell], list[tuple[int, str]]]:
    """Its cells with their outputs, and the number of each that failed, with what went wrong."""
    started, faults = [0], []
    cells = [v4.new_code_cell(first_cell), *nbformat.from_dict(notebook).cells]
    client = NotebookClient(v4.new_notebook(cells=cells), resources={"metadata": {"path": folder}})
    client.kernel_name, client.allow_errors, client.store_widget_state = "python3", True, False
    client.timeout, client.shutdown_kernel, client.coalesce_streams = MOST_SECONDS, "immediate", True
    client.extra_arguments = ["--HistoryManager.enabled=False", "--IPKernelApp.log_level=ERROR"]
    client.on_cell_execute = lambda cell, cell_index: started.append(cell_index)
    try:
        client.execute()
    except (TimeoutError, DeadKernelError) as error:
        trouble = f"It ran for over {MOST_SECONDS} seconds" if isinstance(error, TimeoutError) else "It ended Python"
        faults.append((started[-1], f"{trouble}, so the cells after it were not run."))
    for number, cell in enumerate(cells):
        for output in cell.get("outputs", []):
            if output.output_type == "error" and "raises-exception" not in cell.metadata.get("tags", []):
                faults.append((number, f"{output.ename}: {' '.join(output.evalue.split())[:300]}"))
    return cells[1:], faults
