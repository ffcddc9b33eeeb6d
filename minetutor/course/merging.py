"""A student's copy of a notebook, and bringing a newer lesson into it.

Each copy lists, in its own metadata, a fingerprint of every cell as it was handed out. That tells the student's
changes from the author's, and since it is in the same file, the two can never be out of step.

The site runs this too, in a Python that has no nbformat.
"""

import copy
import json
import re
import warnings
from pathlib import Path
from typing import Any

from minetutor.course.files import fingerprint
from minetutor.migrations import cells_of_version_1
from mineview.wording import some

Notebook = dict[str, Any]
Cell = dict[str, Any]

CORRECTION = "correction-"  # begins such a cell's id


def fingerprint_of(cell: Cell) -> str:
    return fingerprint(f"{cell['cell_type']}\n{cell['source'].strip()}".encode(errors="replace"))


def read(content: bytes) -> Notebook:
    """A notebook with no outputs, whose cells all have different ids. Anything else is a ValueError."""
    try:
        notebook: Notebook = json.loads(content)
        if notebook.get("nbformat") != 4:
            import nbformat

            with warnings.catch_warnings(action="ignore"):
                notebook = nbformat.convert(nbformat.reader.reads(json.dumps(notebook)), 4)
        seen = set()
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell["source"])
            name = str(cell.get("id") or fingerprint_of(cell))  # Older notebooks have no ids.
            while name in seen:
                name = fingerprint(name.encode())
            cell["id"] = name
            seen.add(name)
            cell["metadata"] = {k: v for k, v in cell["metadata"].items() if k not in ("execution", "trusted")}
            if cell["cell_type"] == "code":
                cell.update(outputs=[], execution_count=None)
        for key in "widgets", "signature", "orig_nbformat", "orig_nbformat_minor":
            notebook["metadata"].pop(key, None)
        notebook["nbformat_minor"] = max(5, notebook["nbformat_minor"])
        fingerprints(notebook)
    except Exception as error:  # nbformat has no one kind of error for a file that is not a notebook.
        raise ValueError("it is not a notebook that can be read") from error
    return notebook


def as_bytes(notebook: Notebook) -> bytes:
    cells = [cell | {"source": cell["source"].splitlines(keepends=True)} for cell in notebook["cells"]]
    text = json.dumps(notebook | {"cells": cells}, indent=1, sort_keys=True, ensure_ascii=False)
    return text.encode(errors="backslashreplace") + b"\n"


def fingerprints(notebook: Notebook) -> list[str]:
    return [f"{cell['id']} {fingerprint_of(cell)}" for cell in notebook["cells"]]


def students_copy(lesson: Notebook) -> Notebook:
    notebook = copy.deepcopy(lesson)
    notebook["metadata"]["minelib"] = {"version": 1, "cells": fingerprints(lesson)}
    return notebook


def handed_out(name: str, theirs: Notebook) -> list[str]:
    """The fingerprints of the lesson that this copy was made from."""
    stamp = theirs["metadata"].get("minelib")
    if isinstance(stamp, dict) and isinstance(stamp.get("cells"), list):
        return [str(line) for line in stamp["cells"]]
    return cells_of_version_1().get(name, [])


def exercise_in(cell: Cell) -> str:
    """The exercise that a cell is for, by its metadata or else by the `check` that it calls."""
    call = re.search(r"""(?m)^check\(\s*["']?([\w:]+)""", cell["source"]) if cell["cell_type"] == "code" else None
    return str(cell["metadata"].get("exercise") or (call[1] if call else ""))


def by_origin(cells: list[Cell], base: dict[str, str]) -> dict[str, Cell]:
    """Cells by the ids that they were handed out with. Cutting and pasting changes an id, but not a fingerprint."""
    missing = {base[name]: name for name in base.keys() - {cell["id"] for cell in cells}}
    return {cell["id"] if cell["id"] in base else missing.pop(fingerprint_of(cell), cell["id"]): cell for cell in cells}


def quoted(cell: Cell, text: str, name: str) -> Cell:
    """It is text, so that running the lesson cannot put it in the place of their answer."""
    source = f"{text}\n\n````python\n{cell['source']}\n````"
    return {"cell_type": "markdown", "id": name, "metadata": {}, "source": source}


def correction(cell: Cell) -> Cell:
    text = "**The cell above has been corrected since you answered it.** Your answer is kept. The new one starts as:"
    return quoted(cell, text, CORRECTION + fingerprint(cell["id"].encode()))


def merge(name: str, theirs: Notebook, lesson: Notebook) -> tuple[Notebook, int, list[str]]:
    """The new lesson with the student's changes, how many of their cells it keeps, and the answered exercises that
    have been corrected."""
    base = {line.partition(" ")[0]: line.partition(" ")[2] for line in handed_out(name, theirs)}
    new, own = by_origin(lesson["cells"], base), by_origin(theirs["cells"], base)
    # An answer belongs with its exercise, even if one of the two cells has had a new id.
    unmatched = {exercise_in(cell): key for key, cell in new.items() if key not in own}
    slots: dict[str | None, list[Cell]] = {None: []}  # what stands in each new cell's place; None is the very top
    for key, cell in new.items():
        slots[key] = [] if key not in own and base.get(key) == fingerprint_of(cell) else [cell]  # A deletion stands.
    place, kept, corrected = None, 0, []
    for key, cell in own.items():
        exercise, mark = exercise_in(cell), fingerprint_of(cell)
        home = key if key in new else unmatched.pop(exercise, None) if exercise else None
        place = home or place
        if base.get(key) == mark or (home and fingerprint_of(new[home]) == mark):
            slots[place] = slots[place] or ([new[home]] if home else [])
            continue
        if key.startswith(CORRECTION):  # An earlier one stays until there is a newer.
            slots[place] += [] if any(other["id"] == key for other in slots[place]) else [cell]
            continue
        kept += 1
        if home and (exercise or base.get(key) == fingerprint_of(new[home])):
            slots[home] = [cell | {"id": new[home]["id"]}]
            if base.get(key, base.get(home)) != fingerprint_of(new[home]):
                slots[home].append(correction(new[home]))
                corrected.append(exercise)
        elif home:  # Both have changed this cell, so the student's version follows the new one.
            slots[home].append(cell | {"id": fingerprint(f"{key} {mark}".encode())})
        else:
            slots[place].append(cell)
    merged = students_copy(lesson)
    merged["metadata"] = {**theirs["metadata"], "minelib": merged["metadata"]["minelib"]}
    merged["cells"] = [cell for cells in slots.values() for cell in cells]
    return read(json.dumps(merged).encode()), kept, corrected


def updated(name: str, theirs: bytes, newer: bytes, backup: Path | str) -> tuple[bytes, str]:
    """What takes the place of a student's file when there is a newer one, and what they are told."""
    kept, corrected = 0, list[str]()
    if name.endswith(".ipynb"):
        merged, kept, corrected = merge(name, read(theirs), read(newer))
        newer = as_bytes(merged)
    keeping = f", keeping {some(kept, 'cell')} of yours" if kept else ""
    news = f"Updated {name}{keeping}. The old file is {backup}."
    if corrected:
        news += f"\nThe cell for {', '.join(corrected)} has a correction, which is shown below your answer."
    return newer, news


def combine(name: str, later: Notebook, earlier: Notebook, lesson: Notebook) -> tuple[Notebook, int]:
    """The lesson with a student's changes from two copies, and how many cells they changed in both.

    Of such a cell the later version runs, and the earlier one is quoted below it.
    """
    both, earlier = (merge(name, notebook, lesson)[0] for notebook in (later, earlier))
    cells, given, place, clashes = both["cells"], set(fingerprints(lesson)), 0, 0
    for cell, mark in zip(earlier["cells"], fingerprints(earlier)):
        ids = [other["id"] for other in cells]
        place = ids.index(cell["id"]) + 1 if cell["id"] in ids else place
        aside = quoted(cell, "**Your other copy of this notebook had this in the cell above:**", fingerprint_of(cell))
        if mark in given or fingerprint_of(cell) in map(fingerprint_of, cells):
            continue
        if fingerprint_of(aside) in map(fingerprint_of, cells):  # These two copies have met before.
            clashes += 1
        elif cell["id"] in ids and fingerprints(both)[place - 1] in given:
            cells[place - 1] = cell
        else:
            clashes += cell["id"] in ids
            cells.insert(place, aside if cell["id"] in ids else cell)
            place += 1
    return read(as_bytes(both)), clashes
