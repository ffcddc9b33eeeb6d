"""Which exercises, questions and generators each module has declared.

To declare one, a module has only to make it at its top level.
"""

import inspect
from collections import defaultdict
from pathlib import Path
from typing import Any

# For each file, what it has declared, by kind and name.
DECLARED: dict[Path, dict[tuple[str, str], Any]] = defaultdict(dict)


def declare(kind: str, thing: Any) -> Path | None:
    """Note an "exercise", "question" or "generator" under its file, and return that file."""
    file = running_module_file()
    if file:
        DECLARED[file][kind, thing.name] = thing
    return file


def running_module_file() -> Path | None:
    """The file of the module whose top level is running, or None for a notebook or a script."""
    frame = inspect.currentframe()
    while frame and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    if not frame or frame.f_globals.get("__name__") == "__main__":
        return None
    file = frame.f_globals.get("__file__")
    return Path(file).resolve() if file else None
