"""A course folder: a student's own copy of the lessons. Its manifest is what makes it one."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from minetutor.student.outline import Outline, kit_outline

MANIFEST = ".minelib-course.json"
RECORD = "minelib-record.jsonl"
BACKUPS = "backups"
SITE_MARKER = "minelib-site.json"  # lists what the last build of a site wrote
WORK = "minelib-work.zip"  # all that a student has on the site
USUAL_NAME = "my-course"


def folder_with(name: str, place: Path | None = None) -> Path | None:
    """The nearest folder with a file of this name, from `place` or the current folder upward."""
    with suppress(OSError):
        start = (place or Path.cwd()).resolve()
        for folder in [start, *start.parents]:
            if (folder / name).is_file():
                return folder
    return None


def enclosing_course(place: Path | None = None) -> Path | None:
    """The course folder that holds `place` or the current folder, if there is one."""
    return folder_with(MANIFEST, place)


@dataclass
class Manifest:
    """What a course folder has been given. Its fields are stored by name."""

    # the instructor's folder that it came from
    lessons: str = ""
    # the fingerprint of each of the instructor's files, as it was handed out
    files: dict[str, str] = field(default_factory=dict)
    # every notebook that has been here, so that one which was deleted is not brought back
    given: list[str] = field(default_factory=list)
    # the hints that the instructor has reworded, by the exercise's key
    hints: dict[str, list[str]] = field(default_factory=dict)
    course: Outline | None = None
    # whether an update has had to leave a notebook that was open
    is_updating: bool = False
    # the files that came from other folders than `lessons`, if that is known
    earlier: list[str] | None = None
    version: int = 2

    @property
    def outline(self) -> Outline:
        """The course's outline, or the kit's if the manifest has none."""
        return self.course or kit_outline()

    @classmethod
    def read(cls, folder: Path | None) -> "Manifest":
        """A folder's manifest. A missing or damaged one is empty, and `minelib start` mends it."""
        if not folder:
            return cls()
        try:
            data = json.loads((folder / MANIFEST).read_bytes())
            files = data["files"].items()
            return cls(
                lessons=str(data["lessons"]),
                files={str(name): str(fingerprint) for name, fingerprint in files},
                given=list(data.get("given", [])),
                hints=dict(data.get("hints", {})),
                course=Outline.from_data(data.get("course")),
                is_updating=bool(data.get("is_updating")),
                earlier=data.get("earlier"),
            )
        except (OSError, ValueError, TypeError, KeyError, AttributeError):
            return cls()

    def as_bytes(self) -> bytes:
        """The content of the manifest's file."""
        return json.dumps(asdict(self), indent=1).encode() + b"\n"
