"""A student's copy of a notebook, and bringing a newer lesson into it.

Each copy has a stamp in its own metadata: the id and the fingerprint of every cell as it was handed
out. The stamp tells the student's changes from the author's, and since it is in the same file, it
can never be out of step with the copy.

The site runs this module too, in a Python that has no nbformat.
"""

import copy
import json
import re
import warnings
from pathlib import Path
from typing import Any, NamedTuple

from minetutor.course.files import fingerprint
from minetutor.migrations import cells_of_version_1
from mineview.wording import some

Notebook = dict[str, Any]
Cell = dict[str, Any]

CORRECTION_PREFIX = "correction-"  # begins the id of a cell that shows a corrected exercise
CHECK_CALL = re.compile(r"""(?m)^check\(\s*["']?(?P<exercise>[\w:]+)""")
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


def fingerprints_in(cells: list[Cell]) -> set[str]:
    return {fingerprint_of(cell) for cell in cells}


def stamp_line(cell: Cell) -> str:
    return f"{cell['id']} {fingerprint_of(cell)}"


def stamp_of(notebook: Notebook) -> list[str]:
    """The stamp that describes a notebook's cells as they are now."""
    return [stamp_line(cell) for cell in notebook["cells"]]


def students_copy(lesson: Notebook) -> Notebook:
    """A copy of a lesson, with its stamp in its metadata."""
    notebook = copy.deepcopy(lesson)
    notebook["metadata"]["minelib"] = {"version": 1, "cells": stamp_of(lesson)}
    return notebook


def original_stamp(name: str, notebook: Notebook) -> list[str]:
    """The stamp of the lesson that a student's copy was made from."""
    stored = notebook["metadata"].get("minelib")
    if isinstance(stored, dict) and isinstance(stored.get("cells"), list):
        return [str(line) for line in stored["cells"]]
    return cells_of_version_1().get(name, [])


# Bringing a newer lesson into a student's copy


class Merged(NamedTuple):
    notebook: Notebook  # the new lesson, with the student's changes
    kept: int  # how many of the student's cells it keeps
    corrected: list[str]  # the answered exercises whose cells the author has changed


def exercise_in(cell: Cell) -> str:
    """The exercise that a cell is for, by its metadata or else by the `check` that it calls."""
    declared = cell["metadata"].get("exercise")
    if declared:
        return str(declared)
    if cell["cell_type"] != "code":
        return ""
    call = CHECK_CALL.search(cell["source"])
    return call["exercise"] if call else ""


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


def quotation(cell: Cell, introduction: str, cell_id: str) -> Cell:
    """A Markdown cell that quotes a cell.

    A code cell would be run with the lesson, and take the place of the student's answer.
    """
    source = f"{introduction}\n\n````python\n{cell['source']}\n````"
    return {"cell_type": "markdown", "id": cell_id, "metadata": {}, "source": source}


def correction(cell: Cell) -> Cell:
    """The cell that shows a corrected exercise, below the student's answer."""
    introduction = (
        "**The cell above has been corrected since you answered it.** "
        "Your answer is kept. The new one starts as:"
    )
    return quotation(cell, introduction, CORRECTION_PREFIX + fingerprint(cell["id"].encode()))


class Merger:
    """A three-way merge of a lesson as it was handed out, a student's copy, and the new lesson.

    Each cell of the new lesson has a slot, which lists the cells that will stand in its place.
    A student's cell has a counterpart if the new lesson has a version of that cell. Cells, slots
    and counterparts all go by the ids that the cells were handed out with.
    """

    def __init__(self, stamp: list[str], students: Notebook, lesson: Notebook) -> None:
        self.original: dict[str, str] = {}  # the fingerprint of each cell, as it was handed out
        for line in stamp:
            cell_id, _, mark = line.partition(" ")
            self.original[cell_id] = mark
        self.new = by_original_id(lesson["cells"], self.original)
        self.students = by_original_id(students["cells"], self.original)

        # An answer belongs with its exercise, even if one of the two cells has had a new id.
        self.unmatched_by_exercise = {
            exercise_in(cell): cell_id
            for cell_id, cell in self.new.items()
            if cell_id not in self.students
        }

        self.slots: dict[str | None, list[Cell]] = {None: []}  # None is the very top.
        for cell_id, cell in self.new.items():
            # A cell that the student deleted stays deleted, unless the author has changed it.
            stays_deleted = cell_id not in self.students and self.is_unchanged(cell_id, cell)
            self.slots[cell_id] = [] if stays_deleted else [cell]
        self.kept = 0
        self.corrected: list[str] = []

    def merged_cells(self) -> list[Cell]:
        """Put each of the student's cells in a slot, and return the cells of all the slots."""
        latest_slot = None  # A cell with no counterpart follows the last cell that had one.
        for cell_id, cell in self.students.items():
            counterpart = self.take_counterpart(cell_id, cell)
            if counterpart:
                latest_slot = counterpart
            slot = self.slots[latest_slot]

            if self.has_no_work(cell_id, cell, counterpart):
                if counterpart and not slot:  # The cell had seemed deleted, but has a new id.
                    slot.append(self.new[counterpart])
            elif cell_id.startswith(CORRECTION_PREFIX):
                # An earlier correction stays until there is a newer one.
                if not any(other["id"] == cell_id for other in slot):
                    slot.append(cell)
            elif counterpart:
                self.kept += 1
                self.keep_changed_cell(cell_id, cell, counterpart)
            else:
                self.kept += 1
                slot.append(cell)
        return [cell for slot in self.slots.values() for cell in slot]

    def is_unchanged(self, cell_id: str, cell: Cell) -> bool:
        """Whether a cell says the same as the one that was handed out with this id."""
        return self.original.get(cell_id) == fingerprint_of(cell)

    def take_counterpart(self, cell_id: str, cell: Cell) -> str | None:
        """The id of the new lesson's version of a student's cell. No id is returned twice."""
        if cell_id in self.new:
            return cell_id
        exercise = exercise_in(cell)
        if not exercise:
            return None
        return self.unmatched_by_exercise.pop(exercise, None)

    def has_no_work(self, cell_id: str, cell: Cell, counterpart: str | None) -> bool:
        """Whether a student's cell is as it was handed out, or as the new lesson has it."""
        if counterpart and fingerprint_of(self.new[counterpart]) == fingerprint_of(cell):
            return True
        return self.is_unchanged(cell_id, cell)

    def keep_changed_cell(self, cell_id: str, cell: Cell, counterpart: str) -> None:
        """Put a cell that the student has changed in the slot of its counterpart."""
        new_cell = self.new[counterpart]
        exercise = exercise_in(cell)
        if not exercise and not self.is_unchanged(cell_id, new_cell):
            # The author has changed this cell too, so the student's version follows the new one.
            new_id = fingerprint(f"{cell_id} {fingerprint_of(cell)}".encode())
            self.slots[counterpart].append(cell | {"id": new_id})
            return

        self.slots[counterpart] = [cell | {"id": new_cell["id"]}]
        answered_id = cell_id if cell_id in self.original else counterpart
        if not self.is_unchanged(answered_id, new_cell):
            self.slots[counterpart].append(correction(new_cell))
            self.corrected.append(exercise)


def merge(name: str, students: Notebook, lesson: Notebook) -> Merged:
    """The new lesson, with the changes that a student has made in their copy."""
    merger = Merger(original_stamp(name, students), students, lesson)
    notebook = students_copy(lesson)
    new_stamp = notebook["metadata"]["minelib"]
    notebook["metadata"] = {**students["metadata"], "minelib": new_stamp}
    notebook["cells"] = merger.merged_cells()
    with_unique_ids = read(json.dumps(notebook).encode())
    return Merged(with_unique_ids, merger.kept, merger.corrected)


def updated(name: str, students: bytes, newer: bytes, backup: Path | str) -> tuple[bytes, str]:
    """The content that replaces a student's file when there is a newer one, and their message."""
    if not name.endswith(".ipynb"):
        return newer, f"Updated {name}. The old file is {backup}."

    merged = merge(name, read(students), read(newer))
    news = f"Updated {name}"
    if merged.kept:
        news += f", keeping {some(merged.kept, 'cell')} of yours"
    news += f". The old file is {backup}."
    if merged.corrected:
        exercises = ", ".join(merged.corrected)
        news += f"\nThe cell for {exercises} has a correction, which is shown below your answer."
    return as_bytes(merged.notebook), news


# Combining two of a student's copies


def from_other_copy(cell: Cell) -> Cell:
    """The cell that shows the earlier of a student's two versions of a cell, below the later."""
    introduction = "**Your other copy of this notebook had this in the cell above:**"
    return quotation(cell, introduction, fingerprint_of(cell))


def combine(
    name: str, later: Notebook, earlier: Notebook, lesson: Notebook
) -> tuple[Notebook, int]:
    """The lesson with a student's changes from two copies, and how many cells they changed in both.

    Of such a cell the later version runs, and the earlier one is quoted below it.
    """
    combined = merge(name, later, lesson).notebook
    earlier_cells = merge(name, earlier, lesson).notebook["cells"]
    cells = combined["cells"]
    lesson_stamp = set(stamp_of(lesson))
    position = 0  # where the next cell from the earlier copy would be inserted
    conflicts = 0
    for cell in earlier_cells:
        ids = [other["id"] for other in cells]
        is_in_both = cell["id"] in ids
        if is_in_both:
            position = ids.index(cell["id"]) + 1

        present = fingerprints_in(cells)
        if stamp_line(cell) in lesson_stamp or fingerprint_of(cell) in present:
            continue

        quoted = from_other_copy(cell)
        if fingerprint_of(quoted) in present:  # These two copies have been combined before.
            conflicts += 1
        elif not is_in_both:
            cells.insert(position, cell)
            position += 1
        elif stamp_line(cells[position - 1]) in lesson_stamp:  # The later copy left it unchanged.
            cells[position - 1] = cell
        else:
            conflicts += 1
            cells.insert(position, quoted)
            position += 1
    return read(as_bytes(combined)), conflicts
