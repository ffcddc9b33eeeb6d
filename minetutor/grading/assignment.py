"""Where the files of an assignment are."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import Any

import nbformat
from nbgrader.api import Gradebook

from minetutor.course.files import fingerprint
from minetutor.grading.cells import Cell, Notebook, is_test, name_of
from minetutor.grading.ledger import (
    FOLDER,
    Collected,
    Enrolled,
    Graded,
    Issued,
    Released,
    Sent,
    kit_fingerprint,
)
from minetutor.grading.preview import as_graded
from minetutor.student.private import COURSEWORK_FILE


@dataclass
class Assignment:
    course: Any  # nbgrader's CourseDirectory
    name: str

    @property
    def root(self) -> Path:
        return Path(self.course.root)

    def folder(self, step: str, student: str = ".") -> Path:
        """The folder for one of nbgrader's steps: "source", "release", "submitted", "autograded" or "feedback"."""
        return Path(self.course.format_path(getattr(self.course, f"{step}_directory"), student, self.name))

    def students(self, pattern: str = "*") -> list[str]:
        """Those who have a folder of work, with this id or one that fits it as a pattern."""
        top = self.root / self.course.submitted_directory
        names = sorted(path.name for path in top.iterdir()) if top.is_dir() else []
        names = [name for name in names if not name.startswith(".") and self.folder("submitted", name).is_dir()]
        chosen = [pattern] if pattern in names else [name for name in names if fnmatchcase(name, pattern)]
        return [name for name in chosen if name not in self.course.student_id_exclude.split(",")]

    def gradebook(self) -> Any:
        return Gradebook(self.course.db_url, self.course.course_id)

    @property
    def ledger(self) -> Path:
        return self.root / FOLDER / self.name

    def released(self) -> Released:
        return Released.read(self.ledger / "released.json")

    def graded(self, student: str) -> Graded:
        return Graded.read(self.ledger / "students" / f"{student}.json")

    def collected(self) -> Collected:
        return Collected.read(self.ledger / "collected.json")

    def issued(self) -> Issued:
        return Issued.read(self.ledger / "essays.json")

    def sent(self) -> Sent:
        return Sent.read(self.ledger / "sent.json")

    def all_in_course(self) -> "list[Assignment]":
        return assignments(self.course)

    def enrolled(self) -> Enrolled:
        return Enrolled.read(self.root / FOLDER / "enrolled.json")

    @cached_property
    def tools(self) -> str:
        """A fingerprint of the kit and its settings."""
        settings = self.root / COURSEWORK_FILE
        return kit_fingerprint() + fingerprint(settings.read_bytes() if settings.exists() else b"")

    @cached_property
    def handouts(self) -> dict[str, Notebook]:
        """Each notebook as students get it, but for the last cell, which is only for them."""
        found = {name: as_graded(notebook) for name, notebook in notebooks_in(self.folder("release")).items()}
        for notebook in found.values():
            notebook.metadata.earlier_lines = self.released().lines
        return found

    @cached_property
    def keys(self) -> dict[str, Notebook]:
        """Each notebook as it was released, but with its model answers and hidden tests."""
        return notebooks_in(self.ledger / "keys")

    def paper(self, name: str) -> list[Cell]:
        """What students were asked, and how that is tested."""
        tests = {name_of(cell): cell for cell in self.keys[name].cells if is_test(cell)}
        return [tests.get(name_of(cell), cell) for cell in self.handouts[name].cells]


def notebooks_in(folder: Path) -> dict[str, Notebook]:
    found = {}
    for path in sorted(folder.glob("*.ipynb")):
        try:
            found[path.stem] = nbformat.read(path, as_version=4)
        except (ValueError, nbformat.ValidationError, AttributeError, TypeError) as error:
            raise ValueError(f"{path} cannot be read as a notebook ({str(error)[:80]}).") from None
    return found


def assignments(course: Any, pattern: str = "*") -> list[Assignment]:
    """The course's assignments that have this name, or one that fits it as a pattern."""
    top = Path(course.root, course.source_directory)
    names = sorted(path.name for path in top.iterdir() if any(path.glob("*.ipynb"))) if top.is_dir() else []
    chosen = [pattern] if pattern in names else [name for name in names if fnmatchcase(name, pattern)]
    if not chosen:
        known = (
            f"The assignments are {', '.join(names)}" if names else "Run this in the course's folder, beside source/"
        )
        raise ValueError(f"there is no assignment called {pattern} in {top}. {known}.")
    return [Assignment(course, name) for name in chosen]
