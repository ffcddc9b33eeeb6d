"""What belongs in a course folder: the kit's lessons, and an instructor's own files."""

import os
from pathlib import Path

from minetutor.course import merging
from minetutor.student.folder import BACKUPS, MANIFEST, RECORD
from minetutor.tasks import NOTEBOOKS

MOST_FILES, MOST_BYTES = 1000, 100_000_000  # of an instructor's material


def read(path: Path) -> bytes:
    """A file as a student gets it."""
    if path.suffix != ".ipynb":
        return path.read_bytes()
    try:
        return merging.as_bytes(merging.students_copy(merging.read(path.read_bytes())))
    except ValueError as error:
        raise ValueError(f"cannot use {path}: {error}.") from None


def kit_lessons() -> dict[str, bytes]:
    folder = NOTEBOOKS
    paths = [*sorted(folder.glob("*.ipynb")), *sorted(folder.glob("projects/*.ipynb"))]
    return {path.relative_to(folder).as_posix(): read(path) for path in paths}


def own_lessons(source: Path, course: Path) -> dict[str, bytes]:
    """Every file under an instructor's folder, by its path there, apart from hidden ones and any course folder."""
    if not source.is_dir():
        raise ValueError(f"--lessons needs a folder, and {source} is not one.")
    if source == course or course in source.parents:
        raise ValueError(f"--lessons must be a folder outside {course}, and {source} is not.")
    paths: list[Path] = []
    for place, folders, names in os.walk(source):
        here = Path(place)
        folders[:] = [name for name in folders if is_material(here / name) and here / name != course]
        paths += [here / name for name in names if is_material(here / name) and (here / name).is_file()]
        if len(paths) > MOST_FILES or sum(path.stat().st_size for path in paths) > MOST_BYTES:
            raise ValueError(f"--lessons takes at most {MOST_FILES:,} files and 100 MB, and {source} has more.")
    if not any(path.suffix in (".ipynb", ".py") for path in paths):
        raise ValueError(f"there is no notebook or Python file in {source}.")
    return {path.relative_to(source).as_posix(): read(path) for path in sorted(paths)}


def is_material(path: Path) -> bool:
    is_ours = path.name in (RECORD, BACKUPS, "__pycache__") or os.path.exists(path / MANIFEST)
    return not (is_ours or path.name.startswith("."))
