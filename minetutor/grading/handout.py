"""What a release adds to each notebook so that `preview` can run on a student's computer."""

import json
from pathlib import Path

from nbformat import from_dict, v4

from minetutor.grading.cells import Notebook

METADATA_KEY = "minelib_handout"
FIRST_MINOR_WITH_IDS = 5  # Cells have ids from version 4.5 of the notebook format.
LAST_CELL = (
    "# Before you hand in, save the notebook. "
    "Then run this cell, to see what the grader will find in it.\n"
    "from minetutor.coursework import before_handing_in\n"
    "\n"
    "before_handing_in({})"
)


def with_last_cell(name: str, handout: Notebook, files: list[str]) -> Notebook:
    """A notebook for release. Its metadata has a copy of its cells, and the names of its files."""
    last = v4.new_code_cell(LAST_CELL.format(json.dumps(name)), id="before-handing-in")
    last.metadata.update(deletable=False, editable=False)
    if handout.nbformat_minor < FIRST_MINOR_WITH_IDS:
        del last["id"]

    copies = [dict(cell) for cell in handout.cells]
    for copy in copies:
        copy.pop("attachments", None)
    carried = {"name": name, "cells": json.dumps(copies), "files": files}
    metadata = handout.metadata | {METADATA_KEY: carried}
    return from_dict(handout | {"cells": [*handout.cells, last], "metadata": metadata})


def without_last_cell(released: Notebook) -> Notebook:
    """Undo `with_last_cell`, in place."""
    if released.metadata.pop(METADATA_KEY, None):
        released.cells.pop()
    return released


def carried_handout(path: Path, name: str) -> Notebook | None:
    """The handout that a saved notebook carries, if it is the one with this name."""
    try:
        carried = json.loads(path.read_bytes())["metadata"][METADATA_KEY]
        if carried["name"] != name:
            return None
        handout = {
            "cells": json.loads(carried["cells"]),
            "metadata": {"files": carried.get("files", [])},
            "nbformat_minor": FIRST_MINOR_WITH_IDS,
        }
        return from_dict(handout)
    except (OSError, ValueError, LookupError, TypeError):
        return None
