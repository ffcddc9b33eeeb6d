"""Which exercises and questions each module has declared. Making one at a module's top level is enough."""

import inspect
from collections import defaultdict
from pathlib import Path
from typing import Any

DECLARED: dict[Path, dict[tuple[str, str], Any]] = defaultdict(dict)  # for each file, by their kinds and names


def declare(kind: str, thing: Any) -> Path | None:
    """Note an "exercise", "question" or "generator" under the file whose top level is running. A notebook has none."""
    frame = inspect.currentframe()
    while frame and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    if not frame or not frame.f_globals.get("__file__") or frame.f_globals.get("__name__") == "__main__":
        return None
    file = Path(frame.f_globals["__file__"]).resolve()
    DECLARED[file][kind, thing.name] = thing
    return file
