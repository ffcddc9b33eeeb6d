"""The note that a kernel leaves of its notebook, so that `minelib update` knows that it is open.

VS Code names the notebook only in a variable inside the kernel, where no other process can see it.
A note is in Jupyter's runtime folder, and not in the course folder, which may be synced to another
computer. It counts only while its process runs, so one that a killed kernel leaves does no harm.
"""

import atexit
import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Note(NamedTuple):
    notebook: str  # its path when the kernel started
    inode: int  # the file's number on its disk, which it keeps if it is renamed
    arguments: list[str]  # the kernel's own, which tell it from a later process with the same id


def own_notebook() -> str:
    """The path of this kernel's notebook, as VS Code or a Jupyter server gave it, or else ""."""
    in_vs_code = getattr(sys.modules["__main__"], "__vsc_ipynb_file__", "")
    return str(in_vs_code or os.environ.get("JPY_SESSION_NAME", ""))


def note_path(process_id: int) -> Path:
    """Where the kernel with this process id leaves its note."""
    from jupyter_core.paths import jupyter_runtime_dir

    return Path(jupyter_runtime_dir(), f"minelib-kernel-{process_id}.json")


def leave_note() -> None:
    """Write the note, if this Python is a notebook's kernel. A browser's Python leaves none."""
    if "ipykernel.kernelapp" not in sys.modules or not own_notebook():
        return
    with suppress(OSError):  # The lessons work without it.
        notebook = Path(own_notebook()).resolve()
        note = Note(str(notebook), notebook.stat().st_ino, sys.orig_argv[1:])
        path = note_path(os.getpid())
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.write_text(json.dumps(note._asdict()), encoding="utf-8")
        atexit.register(path.unlink, missing_ok=True)


def note_of(process_id: int, command_line: list[str]) -> Note | None:
    """The note that this running kernel has left, if it has left one."""
    try:
        note = Note(**json.loads(note_path(process_id).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None
    if note.arguments != command_line[1:]:
        return None
    return note
