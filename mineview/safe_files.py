"""Writing a file that an interruption must not damage, and that other kernels write too."""

import errno
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

DRAFT = ".minelib-draft"  # begins the name of a file that is still being written
LOCK_FILE = ".minelib-lock"
LOCK_SECONDS = 5  # to wait for the lock, before going on without it


@contextmanager
def taking_turns(folder: Path) -> Iterator[None]:
    """Keep other kernels waiting, if they too ask for a turn in this folder."""
    with ExitStack() as lock:
        if sys.platform != "emscripten":  # A browser has no locks, and nor do some drives.
            with suppress(ImportError, NotImplementedError, OSError):
                from filelock import FileLock

                lock.enter_context(FileLock(folder / LOCK_FILE, timeout=LOCK_SECONDS))
        yield


def write_whole(path: Path, content: bytes) -> None:
    """Write a file so that an interruption leaves either the old file or the new one."""
    with writing_whole(path) as file:
        file.write(content)


@contextmanager
def writing_whole(path: Path) -> Iterator[BinaryIO]:
    """A file to write in pieces, which takes the place of `path` only once it is complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{DRAFT}-{os.getpid()}")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # The file may be new, and some drives have no permissions.
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_students_file(path: Path, content: bytes) -> None:
    """Write a file whole from a kernel, which may be in a browser. A read-only one is refused."""
    if sys.platform == "emscripten":
        write_in_browser(path, content)
    elif path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only")
    else:
        write_whole(path, content)


def write_in_browser(path: Path, content: bytes) -> None:
    """JupyterLite stores a file in one step as it is closed, and in another if it is cut short.

    So the old text is first covered with blank lines. Renaming a draft would not do, since the site
    makes a backup of every file that is replaced in that way.
    """
    path.touch()
    with path.open("r+b") as file:
        old_size = len(file.read())
        file.seek(0)
        file.write(content.ljust(old_size, b"\n"))
    os.truncate(path, len(content))
