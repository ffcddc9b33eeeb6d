"""Our smaller subclasses of nbgrader's classes, and what `release` and `autograde` share."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from nbgrader.converters import Autograde, GenerateFeedback, NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.plugins import ExportPlugin
from nbgrader.preprocessors import NbGraderPreprocessor, SaveCells

from minetutor.grading.assignment import Assignment, assignments
from minetutor.grading.cells import Cell, Notebook, name_of
from minetutor.grading.gradebook import change_cells
from minetutor.grading.marks import grades_csv
from minetutor.grading.marks.standing import standings_in
from minetutor.grading.points import state_points
from minetutor.grading.review import feedback
from minetutor.grading.submission import contents_of

Resources = dict[str, Any]

# A line that starts with ###, or a comment that mentions hidden tests.
MARKER = re.compile(r"(?im)^\s*(?P<line>###.*|#.*\bhidden.?tests?\b.*)$")


# What the converters share


def resources_for(assignment: Assignment, notebook: str, student: str, folder: Path) -> Resources:
    """What nbgrader's preprocessors are told about a notebook in this folder."""
    names = {
        "student": student,
        "assignment": assignment.name,
        "notebook": notebook,
        "db_url": assignment.course.db_url,
    }
    return {"nbgrader": names, "unique_key": notebook, "metadata": {"path": str(folder)}}


def key_files(assignment: Assignment, config: Any) -> dict[str, bytes]:
    """The instructor's files, but for those that students are to edit."""
    editable = Autograde(config=config).exclude_overwriting.get(assignment.name, [])
    files = assignment.side_files("source")
    return contents_of({name: path for name, path in files.items() if name not in editable})


def wants_confinement(config: Any) -> bool:
    """Whether the settings leave students' code confined, as it is by default."""
    return config.Minelib.get("unconfined") is not True


def is_kind(preprocessor: Any, *kinds: type) -> bool:
    """Whether one of a converter's preprocessors, which may be only a name, is of these classes."""
    return isinstance(preprocessor, type) and issubclass(preprocessor, kinds)


@contextmanager
def reporting_refusals(converter: Any) -> Iterator[None]:
    """Report a refusal as nbgrader's commands and Formgrader expect."""
    try:
        yield
    except ValueError as error:
        converter.log.error("%s", error)
        raise NbGraderException(str(error)) from None


# Preprocessors for a release


class RefuseStrayMarkers(NbGraderPreprocessor):  # type: ignore[misc]
    """Refuse a mistyped marker. To nbgrader it is a comment, which would hide nothing."""

    def preprocess_cell(self, cell: Cell, resources: Resources, _: int) -> tuple[Cell, Resources]:
        stray = MARKER.search(cell.source)
        if stray and cell.cell_type == "code":
            raise ValueError(f"the cell {name_of(cell)} has a mistyped marker: {stray['line']}")
        return cell, resources


class StatePoints(NbGraderPreprocessor):  # type: ignore[misc]
    """Make the points in the text agree with those that nbgrader will give."""

    def preprocess(self, nb: Notebook, resources: Resources) -> tuple[Notebook, Resources]:
        state_points(nb)
        return nb, resources


class SaveChangedCells(SaveCells):  # type: ignore[misc]
    """Add or remove cells even once work has been graded, which nbgrader refuses to do."""

    def _create_notebook(self, nb: Notebook) -> None:
        wanted = {
            "grade": self.new_grade_cells,
            "solution": self.new_solution_cells,
            "task": self.new_task_cells,
            "source": self.new_source_cells,
        }
        change_cells(self.gradebook, self.assignment_id, self.notebook_id, wanted)
        super()._create_notebook(nb)


# Two of nbgrader's commands


class Feedback(GenerateFeedback):  # type: ignore[misc]
    """`nbgrader generate_feedback`. It needs no --force to see that a mark has changed."""

    def start(self) -> None:
        with reporting_refusals(self):
            for assignment in assignments(self.coursedir, self.coursedir.assignment_id):
                self.update(assignment)

    def update(self, assignment: Assignment) -> None:
        """Write the feedback that is out of date in one assignment."""
        standings = standings_in(assignment)
        pattern = self.coursedir.student_id
        students = list(standings) if pattern == "*" else assignment.students(pattern)
        for student in students:
            standing = standings[student]
            if feedback.update(assignment, student, standing, self.force):
                self.set_permissions(assignment.name, student)
                self.log.info("Wrote %s", assignment.folder("feedback", student))
            elif standing.status in ("held", "not graded yet", "grading failed"):
                self.log.warning("No feedback for %s: %s", student, standing.status)


class GradeSheet(ExportPlugin):  # type: ignore[misc]
    """`nbgrader export`."""

    def export(self, gradebook: Any) -> None:
        course = getattr(self.parent, "coursedir", None) or CourseDirectory(config=self.config)
        path = Path(self.to or "grades.csv")
        students = [str(student) for student in self.student]
        names = [str(name) for name in self.assignment]
        count = grades_csv.write(course, path, students, names)
        self.log.info("Wrote %d students to %s", count, path)
