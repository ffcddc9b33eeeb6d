"""Run notebooks and store them clean: `uv run python tests/refresh.py [NOTEBOOK ...]`.

A stored widget would open as an error, so only its picture is kept. Timestamps and versions go too,
so that running a notebook which has not changed leaves its file nearly as it was.
"""

import os
import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from mineview.widgets.live import WIDGET_VIEW

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"


def stored_notebooks():
    return sorted(
        [
            *NOTEBOOKS.glob("*.ipynb"),
            *NOTEBOOKS.glob("lectures/*.ipynb"),
            *NOTEBOOKS.glob("projects/*.ipynb"),
        ]
    )


def run(notebook, folder):
    """Execute a notebook in place. A cell that raises stops it."""
    options = {"record_timing": False, "store_widget_state": False, "coalesce_streams": True}
    NotebookClient(
        notebook, timeout=120, resources={"metadata": {"path": folder}}, **options
    ).execute()
    return notebook


def clean(notebook):
    notebook.metadata.pop("widgets", None)
    notebook.metadata.kernelspec = {
        "display_name": "Python 3",
        "language": "python",
        "name": "python3",
    }
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
    return notebook


if __name__ == "__main__":
    os.environ.pop("UV", None)  # or else advice would say `uv run`
    for path in map(Path, sys.argv[1:] or stored_notebooks()):
        start = time.perf_counter()
        nbformat.write(clean(run(nbformat.read(path, as_version=4), path.parent)), path)
        print(f"{path.name}: {time.perf_counter() - start:.1f} s")
