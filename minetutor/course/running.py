"""Running a notebook in a new kernel."""

from pathlib import Path
from typing import NamedTuple

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat import v4

from minetutor.course.notebook_files import Cell, Notebook

MOST_SECONDS = 120  # for one cell
MOST_ERROR_LENGTH = 300  # characters of an error's message


class CellFault(NamedTuple):
    number: int  # of the cell, counted from 1
    text: str  # what went wrong


class RunResult(NamedTuple):
    cells: list[Cell]  # with their outputs
    faults: list[CellFault]


def run(notebook: Notebook, folder: Path, setup_code: str) -> RunResult:
    """Run the setup code, as cell 0, and then the notebook's cells, with the kernel in a folder."""
    cells = [v4.new_code_cell(setup_code), *nbformat.from_dict(notebook).cells]
    started = [0]  # the number of each cell that has begun to run
    client = client_for(cells, folder)
    client.on_cell_execute = lambda cell, cell_index: started.append(cell_index)

    faults = []
    try:
        client.execute()
    except (TimeoutError, DeadKernelError) as error:
        if isinstance(error, TimeoutError):
            trouble = f"It ran for over {MOST_SECONDS} seconds"
        else:
            trouble = "It ended Python"
        faults.append(CellFault(started[-1], f"{trouble}, so the cells after it were not run."))
    faults += unexpected_errors(cells)
    return RunResult(cells[1:], faults)


def client_for(cells: list[Cell], folder: Path) -> NotebookClient:
    """A client that runs all of these cells, whatever they raise, and adds their outputs."""
    client = NotebookClient(v4.new_notebook(cells=cells), resources={"metadata": {"path": folder}})
    client.kernel_name = "python3"
    client.allow_errors = True
    client.store_widget_state = False
    client.timeout = MOST_SECONDS
    client.shutdown_kernel = "immediate"
    client.coalesce_streams = True
    client.extra_arguments = ["--HistoryManager.enabled=False", "--IPKernelApp.log_level=ERROR"]
    return client


def unexpected_errors(cells: list[Cell]) -> list[CellFault]:
    """The errors in these cells' outputs, but for those of cells that are tagged as raising one."""
    faults = []
    for number, cell in enumerate(cells):
        for output in cell.get("outputs", []):
            if output["output_type"] != "error":
                continue
            if "raises-exception" not in cell["metadata"].get("tags", []):
                faults.append(CellFault(number, error_line(output["ename"], output["evalue"])))
    return faults


def error_line(error_name: str, message: str) -> str:
    """An error and the start of its message, on one line."""
    on_one_line = " ".join(message.split())
    return f"{error_name}: {on_one_line[:MOST_ERROR_LENGTH]}"
