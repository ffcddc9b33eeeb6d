"""Reading what a student has handed in."""

import json
from pathlib import Path
from typing import Any

import nbformat

from minetutor.course.files import fingerprint, is_hidden
from minetutor.grading import cells
from minetutor.grading.cells import Cell, Notebook
from minetutor.grading.fingerprints import digest
from minetutor.grading.repair import original_names

MOST_MEGABYTES = 20  # in one file
MOST_BYTES = MOST_MEGABYTES * 10**6
MOST_CELLS = 1000
EXCHANGE_FILES = "timestamp.txt", "submission_secret.txt"  # nbgrader's exchange adds these


def files_in(folder: Path) -> dict[str, Path]:
    """The files under a folder that are not hidden, by their paths from it."""
    files = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_file() and not any(map(is_hidden, name.parts)):
            files[name.as_posix()] = path
    return files


def contents_of(files: dict[str, Path]) -> dict[str, bytes]:
    """What each of these files holds."""
    return {name: path.read_bytes() for name, path in files.items()}


def version_of(path: Path) -> str | int | None:
    """A file's fingerprint, or its size if it is too large, or None if it cannot be read."""
    try:
        size = path.stat().st_size
        if size > MOST_BYTES:
            return size
        return fingerprint(path.read_bytes())
    except OSError:
        return None


def versions_in(folder: Path) -> dict[str, str | int | None]:
    """The version of each file under a folder."""
    return {name: version_of(path) for name, path in files_in(folder).items()}


def fingerprint_of(folder: Path) -> str:
    """A fingerprint of the names and contents of a folder's files."""
    return digest(versions_in(folder))


def read_cells(content: bytes) -> list[Cell]:
    """The cells of a notebook. The rest of the file may be damaged, and is not used."""
    try:
        stored = json.loads(content)["cells"]
        if len(stored) <= MOST_CELLS:
            return [bare_cell(cell) for cell in stored]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        if not content.strip():
            raise ValueError("is empty") from None
        raise ValueError("is damaged, or is some other kind of file") from None
    raise ValueError(f"has more than {MOST_CELLS:,} cells")


def bare_cell(cell: dict[str, Any]) -> Cell:
    """A stored cell with only its kind, id, text, pictures and nbgrader's metadata."""
    source = "".join(cell.get("source") or "").replace("\r\n", "\n")
    metadata = dict_or_empty(cell.get("metadata"))
    pictures = {}
    for name, bundle in dict_or_empty(cell.get("attachments")).items():
        images = [kind for kind, _ in bundle.items() if kind.startswith("image/")]
        pictures[name] = {kind: "".join(bundle[kind]) for kind in images}
    bare = {
        "cell_type": cell.get("cell_type"),
        "id": cell.get("id"),
        "source": source.encode(errors="replace").decode(),
        "attachments": pictures,
        "metadata": {"nbgrader": dict_or_empty(metadata.get("nbgrader"))},
    }
    return nbformat.from_dict(bare)


def dict_or_empty(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def is_attempt_at(handout: Notebook, saved: list[Cell]) -> bool:
    """Whether some saved cells are an attempt at this notebook.

    Only the answers count, if it has any, since another notebook also has an essay and a setup.
    """
    answers = [cell for cell in handout.cells if cells.is_answer(cell)]
    cell_names = set(cells.by_name(answers or handout.cells))
    if cell_names.intersection(original_names(saved, handout)):
        return True
    functions = {name for answer in answers for name in cells.names_in(answer.source)}
    return any(functions.intersection(cells.names_in(cell.source)) for cell in saved)
