"""Reading and writing a notebook, and what the kit notes in its metadata.

A student's copy of a lesson has a stamp: the id and the fingerprint of every cell as it was handed
out. The stamp tells the student's changes from the author's, and since it is in the same file, it
can never be out of step with the copy. A cell that they have changed may also note when that was.

The site runs this module too, in a Python that has no nbformat.
"""

import copy
import json
import re
import warnings
from datetime import UTC, datetime
from typing import Any

from minetutor.course.files import fingerprint
from minetutor.migrations import cells_of_version_1
from minetutor.student.record import believable, timestamp

Notebook = dict[str, Any]
Cell = dict[str, Any]

CHECK_CALL = re.compile(
    r"""(?mx)
    ^ (?!def\b) (?: [^\s\#] [^\#\n]*? )?  # a statement at the margin
    \b check\( \s*
    (?P<argument> ["']? (?:\w+\.)? (?P<exercise>[\w:]+) ["']? )
    """
)
DROPPED_CELL_METADATA = "execution", "trusted"
DROPPED_METADATA = "widgets", "signature", "orig_nbformat", "orig_nbformat_minor"
MINOR_VERSION_WITH_IDS = 5  # Cells have had ids since nbformat 4.5.


# Reading and writing


def read(content: bytes) -> Notebook:
    """A notebook with no outputs, whose cells all have different ids.

    Raises a ValueError if the content is not a notebook.
    """
    try:
        notebook = in_format_4(json.loads(content))
        for cell in notebook["cells"]:
            clean_cell(cell)
        make_ids_unique(notebook["cells"])
        for key in DROPPED_METADATA:
            notebook["metadata"].pop(key, None)
        notebook["nbformat_minor"] = max(MINOR_VERSION_WITH_IDS, notebook["nbformat_minor"])
        stamp_of(notebook)  # A notebook that cannot be stamped must fail here, and not later.
    except Exception as error:  # nbformat has no one kind of error for a file that is no notebook.
        raise ValueError("it is not a notebook that can be read") from error
    return notebook


def in_format_4(notebook: Notebook) -> Notebook:
    """The notebook, converted if it is in an older version of nbformat."""
    if notebook.get("nbformat") == 4:
        return notebook
    import nbformat

    with warnings.catch_warnings(action="ignore"):
        older = nbformat.reader.reads(json.dumps(notebook))
        converted: Notebook = nbformat.convert(older, 4)
    return converted


def clean_cell(cell: Cell) -> None:
    """Join a cell's source into one string, and remove what running the cell has left in it."""
    cell["source"] = "".join(cell["source"])
    cell["metadata"] = {
        key: value for key, value in cell["metadata"].items() if key not in DROPPED_CELL_METADATA
    }
    if cell["cell_type"] == "code":
        cell.update(outputs=[], execution_count=None)


def make_ids_unique(cells: list[Cell]) -> None:
    """Give a new id to each cell that has none, or has the id of an earlier cell."""
    taken = set()
    for cell in cells:
        cell_id = str(cell.get("id") or fingerprint_of(cell))  # Older notebooks have no ids.
        while cell_id in taken:
            cell_id = fingerprint(cell_id.encode())
        cell["id"] = cell_id
        taken.add(cell_id)


def as_bytes(notebook: Notebook) -> bytes:
    """The content of a notebook's file, laid out as Jupyter saves it."""
    cells = []
    for cell in notebook["cells"]:
        lines = cell["source"].splitlines(keepends=True)
        cells.append(cell | {"source": lines})
    text = json.dumps(notebook | {"cells": cells}, indent=1, sort_keys=True, ensure_ascii=False)
    return text.encode(errors="backslashreplace") + b"\n"


# Stamps


def fingerprint_of(cell: Cell) -> str:
    """A hash of a cell's type and source."""
    text = f"{cell['cell_type']}\n{cell['source'].strip()}"
    return fingerprint(text.encode(errors="replace"))


def stamp_of(notebook: Notebook) -> list[str]:
    """The stamp that describes a notebook's cells as they are now."""
    return [f"{cell['id']} {fingerprint_of(cell)}" for cell in notebook["cells"]]


def fingerprints_by_id(stamp: list[str]) -> dict[str, str]:
    fingerprints = {}
    for line in stamp:
        cell_id, _, cells_fingerprint = line.partition(" ")
        fingerprints[cell_id] = cells_fingerprint
    return fingerprints


def with_stamp(notebook: Notebook, stamp: list[str]) -> Notebook:
    metadata = notebook["metadata"] | {"minelib": {"version": 1, "cells": stamp}}
    return notebook | {"metadata": metadata}


def students_copy(lesson: Notebook) -> Notebook:
    """A copy of a lesson, with its stamp in its metadata."""
    notebook = copy.deepcopy(lesson)
    for cell in notebook["cells"]:
        cell["metadata"].pop("edited", None)  # by the author
    return with_stamp(notebook, stamp_of(lesson))


def original_stamp(name: str, notebook: Notebook) -> list[str]:
    """The stamp of the lesson that a student's copy was made from."""
    stored = notebook["metadata"].get("minelib")
    if isinstance(stored, dict) and isinstance(stored.get("cells"), list):
        return [str(line) for line in stored["cells"]]
    return cells_of_version_1().get(name, [])


def by_original_id(cells: list[Cell], original: dict[str, str]) -> dict[str, Cell]:
    """Cells by the ids that they were handed out with. `original` has each such id's fingerprint.

    Cutting and pasting a cell changes its id, but not its fingerprint.
    """
    present = {cell["id"] for cell in cells}
    missing_ids = {mark: cell_id for cell_id, mark in original.items() if cell_id not in present}
    found = {}
    for cell in cells:
        cell_id = cell["id"]
        if cell_id not in original:
            cell_id = missing_ids.pop(fingerprint_of(cell), cell_id)
        found[cell_id] = cell
    return found


# One cell


def exercise_in(cell: Cell) -> str:
    """The exercise that a cell is for, by its metadata or else by the `check` that it calls."""
    declared = cell["metadata"].get("exercise")
    if declared:
        return str(declared)
    if cell["cell_type"] != "code":
        return ""
    call = CHECK_CALL.search(cell["source"])
    return call["exercise"] if call else ""


def time_edited(cell: Cell) -> float | None:
    """When a cell was given its text, if that was noted.

    The kit's JupyterLab notes the time with the text. Another editor leaves the old note there.
    """
    try:
        edited = cell["metadata"]["edited"]
        if edited["text"] == cell["source"]:
            return believable(edited["time"])
    except (KeyError, TypeError, ValueError):
        pass
    return None


def edited_at(time: float, cell: Cell) -> Cell:
    """The cell, with a note of when it was given its text."""
    edited = {"time": timestamp(datetime.fromtimestamp(time, UTC)), "text": cell["source"]}
    return cell | {"metadata": cell["metadata"] | {"edited": edited}}
