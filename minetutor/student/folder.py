"""A course folder: a student's own copy of the lessons. Its manifest is what makes it one."""

import inspect
import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from minetutor.tasks import NOTEBOOKS

MANIFEST, RECORD, BACKUPS = ".minelib-course.json", "minelib-record.jsonl", "backups"
USUAL_NAME = "my-course"


def enclosing_course(place: Path | None = None) -> Path | None:
    """The course folder that holds this place, which is by default the current folder."""
    with suppress(OSError):
        place = (place or Path.cwd()).resolve()
        return next((folder for folder in [place, *place.parents] if (folder / MANIFEST).is_file()), None)
    return None


def running_notebook() -> str:
    """The name of this kernel's notebook, if an instructor handed it out. A name of the student's stays private."""
    path = Path(os.environ.get("JPY_SESSION_NAME", ""))
    folder = enclosing_course(path.parent) if path.name else None
    return path.name if folder and path.name in (Path(name).name for name in Manifest.read(folder).files) else ""


@dataclass
class Manifest:
    """What an instructor has added to a course folder."""

    lessons: str = ""  # the folder that it came from
    files: dict[str, str] = field(default_factory=dict)  # each file's fingerprint, as it was handed out
    version: int = 1

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        """The folder's manifest. A missing or damaged one is empty, and `minelib start` writes it again."""
        with suppress(OSError, ValueError, TypeError, KeyError, AttributeError):
            found = json.loads((folder / MANIFEST).read_bytes())
            return cls(str(found["lessons"]), {str(name): str(mark) for name, mark in found["files"].items()})
        return cls()

    def as_bytes(self) -> bytes:
        return json.dumps(asdict(self), indent=1).encode() + b"\n"


def declaring_file() -> Path | None:
    """The file whose top level is running, or None in a notebook."""
    frame = inspect.currentframe()
    while frame and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    is_module = frame and frame.f_globals.get("__file__") and frame.f_globals.get("__name__") != "__main__"
    return Path(frame.f_globals["__file__"]).resolve() if frame and is_module else None


def key_for(name: str, file: Path | None) -> str:
    """An exercise's or a question's key in the record. Only the lessons' have bare names, so none can pass for one."""
    if file and file.is_relative_to(NOTEBOOKS / "tasks"):
        return name
    return f"{file.stem if file else running_notebook() or 'notebook'}:{name}"
