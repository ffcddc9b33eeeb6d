"""Writing a file that an interruption must not damage, and that other kernels write too."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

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
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{DRAFT}-{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # The file may be new, and some drives have no permissions.
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
