"""Writing a file so that an interruption leaves either the old one or the new one."""

import hashlib
import os
from pathlib import Path


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def write_whole(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".minelib-draft-{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
