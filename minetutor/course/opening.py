"""Telling which notebooks are open, in JupyterLab or in VS Code."""

from pathlib import Path

from minetutor.student.folder import enclosing_course
from minetutor.student.kernel_note import Note, note_of


def open_notebooks() -> set[Path]:
    """The notebooks that have a kernel running.

    If one were changed on disk, its editor would keep either that change or the unsaved work.
    A kernel that has imported the kit has left a note. One of a Jupyter server's that has not is
    known by its environment.
    """
    import psutil

    notebooks = set()
    for process in psutil.process_iter(["environ", "cmdline"]):
        if "ipykernel" not in str(process.info["cmdline"]):
            continue
        note = note_of(process.pid, process.info["cmdline"])
        environment = process.info["environ"] or {}  # It is None if it may not be read.
        if note:
            notebooks.add(present_path(note))
        elif environment.get("JPY_SESSION_NAME"):
            notebooks.add(Path(environment["JPY_SESSION_NAME"]).resolve())
    return notebooks


def present_path(note: Note) -> Path:
    """Where a note's notebook is now. JupyterLab does not tell a kernel that it was renamed."""
    noted = Path(note.notebook)
    course = enclosing_course(noted.parent)
    if not course or has_inode(noted, note.inode):
        return noted
    for path in course.rglob("*.ipynb"):
        if has_inode(path, note.inode):
            return path
    return noted  # Some editors save by making a new file.


def has_inode(path: Path, inode: int) -> bool:
    """Whether the file with this number is at this path."""
    return path.is_file() and path.stat().st_ino == inode
