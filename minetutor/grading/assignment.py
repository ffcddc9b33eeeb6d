"""Where the files of an assignment are."""

from dataclasses import dataclass
from fnmatch import fnmatch, fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import Any

import nbformat

from minetutor.course.files import fingerprint
from minetutor.grading.cells import Cell, Notebook, is_test, name_of
from minetutor.grading.fingerprints import kit_fingerprint
from minetutor.grading.gradebook import Gradebook
from minetutor.grading.handout import without_last_cell
from minetutor.grading.ledger import FOLDER, Collected, Enrolled, Graded, Issued, Released, Sent
from minetutor.grading.submission import files_in
from minetutor.student.private import COURSEWORK_FILE

MOST_QUOTED = 80  # characters of nbformat's error


@dataclass
class Assignment:
    """One assignment of a course: its folders, its pages of the ledger and its notebooks."""

    course: Any  # nbgrader's CourseDirectory
    name: str

    @property
    def root(self) -> Path:
        """The course's folder."""
        return Path(self.course.root)

    def folder(self, step: str, student: str = ".") -> Path:
        """The folder for a step: "source", "release", "submitted", "autograded" or "feedback"."""
        directory = getattr(self.course, f"{step}_directory")
        return Path(self.course.format_path(directory, student, self.name))

    def students(self, pattern: str = "*") -> list[str]:
        """Those who have a folder of work, with this id or one that fits it as a pattern."""
        names = []
        for name in names_in_folder(self.root / self.course.submitted_directory):
            if not name.startswith(".") and self.folder("submitted", name).is_dir():
                names.append(name)
        excluded = self.course.student_id_exclude.split(",")
        return [name for name in matching(names, pattern) if name not in excluded]

    def side_files(self, step: str, student: str = ".") -> dict[str, Path]:
        """The files beside the notebooks, such as data.

        nbgrader's own search fails in a folder with [ in its name.
        """
        patterns = [*self.course.ignore, "*.ipynb"]

        def is_ignored(name: str) -> bool:
            return any(fnmatch(part, pattern) for part in name.split("/") for pattern in patterns)

        files = files_in(self.folder(step, student))
        return {name: path for name, path in files.items() if not is_ignored(name)}

    def added_files(self, student: str) -> dict[str, Path]:
        """What a student handed in besides notebooks and the assignment's own files."""
        given = self.side_files("source")
        handed_in = self.side_files("submitted", student)
        return {name: path for name, path in handed_in.items() if name not in given}

    def all_in_course(self) -> "list[Assignment]":
        """This assignment and the others."""
        return assignments(self.course)

    def gradebook(self) -> Gradebook:
        """A new session with the course's gradebook."""
        return Gradebook(self.course)

    # The ledger. Each call reads its page again.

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

    def enrolled(self) -> Enrolled:
        return Enrolled.read(self.root / FOLDER / "enrolled.json")

    # What was released

    @cached_property
    def tools(self) -> str:
        """A fingerprint of the kit and its settings."""
        file = self.root / COURSEWORK_FILE
        settings = file.read_bytes() if file.exists() else b""
        return kit_fingerprint() + fingerprint(settings)

    @cached_property
    def handouts(self) -> dict[str, Notebook]:
        """Each notebook as students get it, but for the last cell, which is only for them."""
        handouts = {}
        for name, released in notebooks_in(self.folder("release")).items():
            handout = without_last_cell(released)
            handout.metadata.earlier_lines = self.released().lines
            handouts[name] = handout
        return handouts

    @property
    def keys_folder(self) -> Path:
        return self.ledger / "keys"

    @cached_property
    def keys(self) -> dict[str, Notebook]:
        """Each notebook as it was released, but with its model answers and hidden tests."""
        return notebooks_in(self.keys_folder)

    def paper(self, name: str) -> list[Cell]:
        """What students were asked, and how that is tested: a handout with the key's tests."""
        tests = {name_of(cell): cell for cell in self.keys[name].cells if is_test(cell)}
        return [tests.get(name_of(cell), cell) for cell in self.handouts[name].cells]


def notebooks_in(folder: Path) -> dict[str, Notebook]:
    """The notebooks in a folder, by their names without `.ipynb`."""
    found = {}
    for path in sorted(folder.glob("*.ipynb")):
        try:
            found[path.stem] = nbformat.read(path, as_version=4)
        except (ValueError, nbformat.ValidationError, AttributeError, TypeError) as error:
            reason = str(error)[:MOST_QUOTED]
            raise ValueError(f"{path} cannot be read as a notebook ({reason}).") from None
    return found


def assignments(course: Any, pattern: str = "*") -> list[Assignment]:
    """The course's assignments that have this name, or one that fits it as a pattern."""
    source = Path(course.root, course.source_directory)
    names = [name for name in names_in_folder(source) if any((source / name).glob("*.ipynb"))]
    chosen = matching(names, pattern)
    if chosen:
        return [Assignment(course, name) for name in chosen]
    if names:
        advice = f"The assignments are {', '.join(names)}"
    else:
        advice = "Run this in the course's folder, beside source/"
    raise ValueError(f"there is no assignment called {pattern} in {source}. {advice}.")


def names_in_folder(folder: Path) -> list[str]:
    """The names of all that is directly in a folder, in order. A missing folder has none."""
    if not folder.is_dir():
        return []
    return sorted(path.name for path in folder.iterdir())


def matching(names: list[str], pattern: str) -> list[str]:
    """The name that is exactly this pattern, or else those that fit it."""
    if pattern in names:
        return [pattern]
    return [name for name in names if fnmatchcase(name, pattern)]
