"""Reading what a student has handed in."""

import json
from pathlib import Path
from typing import Any

import nbformat

from minetutor.course.files import fingerprint, is_hidden
from minetutor.grading import cells
from minetutor.grading.cells import Cell, Notebook
from minetutor.grading.ledger import digest
from minetutor.grading.repair import identities

MOST_BYTES, MOST_CELLS = 20_000_000, 1000  # in one file
EXCHANGE_FILES = "timestamp.txt", "submission_secret.txt"  # nbgrader's exchange adds these


def files_in(folder: Path) -> dict[str, Path]:
    """The files under a folder that are not hidden, by their paths from it."""
    paths = {path.relative_to(folder): path for path in sorted(folder.rglob("*")) if path.is_file()}
    return {name.as_posix(): path for name, path in paths.items() if not any(map(is_hidden, name.parts))}


def version_of(path: Path) -> object:
    try:
        return fingerprint(path.read_bytes()) if path.stat().st_size <= MOST_BYTES else path.stat().st_size
    except OSError:
        return None


def fingerprint_of(folder: Path) -> str:
    return digest({name: version_of(path) for name, path in files_in(folder).items()})


def read_cells(content: bytes) -> list[Cell]:
    """The text and identity of each cell of a notebook. The rest of the file may be damaged, and is not used."""
    try:
        found = json.loads(content)["cells"]
        if len(found) <= MOST_CELLS:
            return [bare_cell(cell) for cell in found]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise ValueError("is damaged, or is some other kind of file" if content.strip() else "is empty") from None
    raise ValueError(f"has more than {MOST_CELLS:,} cells")


def bare_cell(cell: dict[str, Any]) -> Cell:
    source = "".join(cell.get("source") or "").replace("\r\n", "\n").encode(errors="replace").decode()
    metadata, attachments = cell.get("metadata"), cell.get("attachments")
    role = metadata.get("nbgrader") if isinstance(metadata, dict) else None
    pictures = {
        name: {kind: "".join(data) for kind, data in bundle.items() if kind.startswith("image/")}
        for name, bundle in (attachments.items() if isinstance(attachments, dict) else ())
    }
    bare = {"cell_type": cell.get("cell_type"), "id": cell.get("id"), "source": source, "attachments": pictures}
    return nbformat.from_dict(bare | {"metadata": {"nbgrader": role if isinstance(role, dict) else {}}})


def belongs(theirs: list[Cell], handout: Notebook) -> bool:
    """Whether these cells are an attempt at this notebook, and not at another that also has an essay and a setup."""
    answers = list(filter(cells.is_answer, handout.cells)) or handout.cells
    names = {name for answer in answers if cells.is_answer(answer) for name in cells.names_in(answer.source)}
    ids = set(map(cells.name_of, answers)) - {""}
    is_named = not ids.isdisjoint(identities(theirs, handout))
    return is_named or any(names.intersection(cells.names_in(cell.source)) for cell in theirs)
