"""Grading students' work: from their files, through the workers, to the gradebook."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from nbformat import v4
from nbgrader import preprocessors as stock
from nbgrader.converters import Autograde
from traitlets import import_item

from minetutor.course.files import write_files
from minetutor.grading import cells
from minetutor.grading.assignment import Assignment, assignments
from minetutor.grading.cells import Notebook
from minetutor.grading.holding import lacks_in
from minetutor.grading.jobs import add_outputs, job_for
from minetutor.grading.ledger import Graded
from minetutor.grading.marks.pictures import enclosures, show_pictures
from minetutor.grading.marks.saving import save_grades
from minetutor.grading.marks.standing import UP_TO_DATE, standings_in
from minetutor.grading.migrations import find_bases
from minetutor.grading.nbgrader_utils import remove_folder
from minetutor.grading.picking import Unreadable, pick_notebooks
from minetutor.grading.plugins import (
    is_kind,
    key_files,
    reporting_refusals,
    resources_for,
    wants_confinement,
)
from minetutor.grading.release import Release
from minetutor.grading.running import confinement, session, workers
from minetutor.grading.running.job import Job
from minetutor.grading.submission import contents_of, files_in, fingerprint_of
from mineview.safe_files import write_whole

# A repaired notebook is the handout with a student's work in it, so these have nothing to do.
NEEDLESS = (
    stock.ClearOutput,
    stock.DeduplicateIds,
    stock.OverwriteKernelspec,
    stock.OverwriteCells,
    stock.CheckCellMetadata,
)
LONGEST_PROBLEM = 300  # characters


def waiting(assignment: Assignment, students: list[str]) -> list[str]:
    """Those of these students whose work has not been graded as it and the assignment now are."""
    standings = standings_in(assignment)
    found = []
    for student in students:
        standing = standings[student]
        is_current = standing.status in UP_TO_DATE and standing.entry.tools == assignment.tools
        if not is_current and standing.status != "not handed in":
            found.append(student)
    return found


@dataclass
class Work:
    """One student's work, while it is being graded."""

    assignment: Assignment
    student: str
    entry: Graded
    notebooks: dict[str, Notebook] = field(default_factory=dict)
    found: dict[str, Any] = field(default_factory=dict)  # for each notebook, what its worker found
    has_timestamp: bool = True  # Only work from the exchange can get nbgrader's late penalty.

    def folder(self, step: str) -> Path:
        return self.assignment.folder(step, self.student)

    def notebook_paths(self) -> list[str]:
        """Where nbgrader expects the notebooks to have been handed in."""
        return [str(self.folder("submitted") / f"{name}.ipynb") for name in self.notebooks]


class Grader(Autograde):  # type: ignore[misc]
    """`nbgrader autograde`.

    It needs no --force to see what has changed, and no notebook can stop another's grading.
    """

    def start(self) -> None:
        with reporting_refusals(self):
            self.require_confinement()
            failures = []
            for assignment in assignments(self.coursedir, self.coursedir.assignment_id):
                failures += self.grade_and_log(assignment)
            if failures:
                raise ValueError("\n".join(["Everyone was graded but these.", *failures]))

    def require_confinement(self) -> None:
        """Refuse to go on if students' code should be confined, and cannot be."""
        if wants_confinement(self.config):
            confinement.require(Path(self.coursedir.root))

    def grade_and_log(self, assignment: Assignment) -> list[str]:
        """Grade one assignment for nbgrader's command. Returns a line on each failure."""
        Release(coursedir=self.coursedir, parent=self.parent, force=False).update(assignment)
        students = assignment.students(self.coursedir.student_id)
        if not students:
            self.log.warning("Nothing has been handed in for %s", assignment.name)

        to_grade = students if self.force else waiting(assignment, students)
        failures = []
        for work in self.grade(assignment, to_grade):
            self.log.info("Graded %s", work.folder("submitted"))
            if work.entry.problem:
                failures.append(f"{work.student}: {work.entry.problem}")

        for student, standing in standings_in(assignment).items():
            reasons = [*standing.doubts, *standing.set_aside.values()]
            if student in students and reasons:
                self.log.warning("The mark of %s is held: %s", student, "; ".join(reasons))
        return failures

    def grade(self, assignment: Assignment, students: list[str]) -> Iterator[Work]:
        """Grade these students side by side, and yield each one's work when it is done."""
        instructors_files = key_files(assignment, self.config)
        refused: list[Work] = []

        def jobs() -> Iterator[tuple[tuple[Work, str], Job]]:
            for student in students:
                work = Work(assignment, student, assignment.graded(student))
                with noting_trouble(work.entry):
                    files = self.begin(work, instructors_files)
                    for name, notebook in work.notebooks.items():
                        key = assignment.keys[name]
                        job = job_for(student, notebook, files, key, instructors_files, self.config)
                        yield (work, name), job
                if work.entry.problem:
                    refused.append(work)

        is_confined = wants_confinement(self.config)
        for (work, name), found in workers.each(session.grade, jobs(), is_confined):
            work.found[name] = found
            if work.found.keys() == work.notebooks.keys():
                with noting_trouble(work.entry):
                    self.finish(work)
                yield work
        yield from refused

    def begin(self, work: Work, instructors_files: dict[str, bytes]) -> dict[str, bytes]:
        """Choose a student's notebooks, and return the files that go beside those."""
        assignment = work.assignment
        entry = work.entry
        entry.state = "started"
        entry.problem = ""
        entry.files = fingerprint_of(work.folder("submitted"))
        entry.source = assignment.released().source
        entry.tools = assignment.tools
        work.notebooks = pick_notebooks(assignment, work.student, entry)
        find_bases(assignment, work.student, entry, work.notebooks)
        entry.save()

        self.notebooks = work.notebook_paths()
        self.run_pre_convert_hook()
        remove_folder(work.folder("autograded"))
        files = contents_of(assignment.side_files("submitted", work.student)) | instructors_files
        write_files(work.folder("autograded"), files)
        return files

    def finish(self, work: Work) -> None:
        """Save what the workers found for all of a student's notebooks."""
        entry = work.entry
        entry.essays = {}
        entry.oral = {}
        entry.stopped = []
        entry.lacks = {}
        for name in work.notebooks:
            self.finish_notebook(work, name)

        self.notebooks = work.notebook_paths()
        self.set_permissions(work.assignment.name, work.student)
        self.run_post_convert_hook()
        entry.state = "graded"
        entry.save()

    def finish_notebook(self, work: Work, name: str) -> None:
        """Put one notebook's results in the gradebook, in autograded/ and in the entry."""
        found = work.found[name]
        if isinstance(found, workers.Fault):
            raise found
        if "problem" in found:
            raise Unreadable(found["problem"])

        entry = work.entry
        notebook = work.notebooks[name]
        add_outputs(notebook, found)
        files = files_in(work.folder("autograded"))
        entry.lacks |= lacks_in(found["tests"], notebook, work.assignment.handouts[name], files)
        notebook = self.run_steps(work, name, notebook)
        write_graded(work, name, notebook)

        for essay in filter(cells.is_essay, notebook.cells):
            entry.essays[cells.name_of(essay)] = essay.source
        if not entry.oral:
            entry.oral = found["oral"]
        entry.stopped += [test for test, result in found["tests"].items() if result["stopped"]]

    @cached_property
    def steps(self) -> list[Any]:
        """Those of the course's preprocessors that still have something to do."""
        steps = []
        for step in [*self.sanitize_preprocessors, *self.autograde_preprocessors]:
            kind = import_item(step) if isinstance(step, str) else step
            runs_unconfined = is_kind(kind, stock.Execute)
            if step not in NEEDLESS and not runs_unconfined:
                steps.append(kind(parent=self))
        return steps

    def run_steps(self, work: Work, name: str, notebook: Notebook) -> Notebook:
        """Take a notebook through the preprocessors, but save its marks in our own way."""
        resources = resources_for(work.assignment, name, work.student, work.folder("autograded"))
        for step in self.steps:
            if isinstance(step, stock.SaveAutoGrades):
                self.save_marks(work, name, notebook)
            elif work.has_timestamp or not isinstance(step, stock.AssignLatePenalties):
                notebook, resources = step(notebook, resources)
        return notebook

    def save_marks(self, work: Work, name: str, notebook: Notebook) -> None:
        """Record a student's submission in the gradebook, with the marks for one notebook."""
        assignment = work.assignment
        timestamp = self.coursedir.get_existing_timestamp(str(work.folder("submitted")))
        with assignment.gradebook() as gradebook:
            work.has_timestamp = gradebook.record_submission(
                assignment.name, work.student, timestamp, may_enroll=self.create_student
            )
            save_grades(gradebook, assignment, work.student, name, notebook, work.entry)


def write_graded(work: Work, name: str, notebook: Notebook) -> None:
    """Write a notebook to autograded/, where markers read it, with each essay's pictures in it."""
    for essay in filter(cells.is_essay, notebook.cells):
        show_pictures(essay, enclosures(work.assignment, work.student, work.entry))
    text = v4.writes(notebook) + "\n"
    write_whole(work.folder("autograded") / f"{name}.ipynb", text.encode(errors="replace"))


@contextmanager
def noting_trouble(entry: Graded) -> Iterator[None]:
    """Note any error in a student's entry, and go on.

    Only a fault in their files makes their grading fail. Anything else leaves them not graded yet.
    """
    try:
        yield
    except Unreadable as error:
        note_problem(entry, "failed", str(error))
    except workers.Fault as error:
        note_problem(entry, "started", str(error))
    except Exception as error:
        note_problem(entry, "started", f"{type(error).__name__}: {error}")


def note_problem(entry: Graded, state: str, reason: str) -> None:
    """Save an entry with this state, and the first line of the reason for it."""
    first_line, _, _ = reason.partition("\n")
    entry.state = state
    entry.problem = first_line[:LONGEST_PROBLEM]
    entry.save()
