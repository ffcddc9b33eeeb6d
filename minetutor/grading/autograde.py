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
from nbgrader.utils import rmtree
from traitlets import import_item

from minetutor.course.files import copy_to, write_whole
from minetutor.grading import cells
from minetutor.grading.assignment import Assignment, assignments
from minetutor.grading.cells import Notebook
from minetutor.grading.converting import (
    companions,
    contents,
    in_nbgraders_way,
    is_kind,
    key_files,
    resources_for,
    wants_confinement,
)
from minetutor.grading.holding import lacks_in
from minetutor.grading.jobs import add_outputs, job_for
from minetutor.grading.ledger import Graded
from minetutor.grading.marks.manual import save_grades
from minetutor.grading.marks.pictures import enclosures, show_pictures
from minetutor.grading.marks.standing import standings_in
from minetutor.grading.migrations import find_bases
from minetutor.grading.picking import Unreadable, pick_notebooks
from minetutor.grading.release import Release
from minetutor.grading.running import confinement, session, workers
from minetutor.grading.running.job import Job
from minetutor.grading.submission import files_in, fingerprint_of

NEEDLESS = (
    stock.ClearOutput,
    stock.DeduplicateIds,
    stock.OverwriteKernelspec,
    stock.OverwriteCells,
    stock.CheckCellMetadata,
)


def waiting(assignment: Assignment, students: list[str]) -> list[str]:
    """Those of these students whose marks are missing, or are not for the files and assignment as they are now."""
    standings = standings_in(assignment)
    done = [s for s in students if standings[s].status in ("graded", "needs marking", "held")]
    current = {student for student in done if standings[student].entry.tools == assignment.tools}
    return [student for student in students if student not in current and standings[student].status != "not handed in"]


@dataclass
class Work:
    """One student's, while it is being graded."""

    student: str
    entry: Graded
    notebooks: dict[str, Notebook] = field(default_factory=dict)
    found: dict[str, Any] = field(default_factory=dict)  # for each notebook, what its worker found
    is_timed: bool = True  # Only work that came through the exchange can be late.


class Grader(Autograde):  # type: ignore[misc]
    """`nbgrader autograde`. It needs no --force to see what has changed, and no notebook can stop another's grading."""

    def start(self) -> None:
        with in_nbgraders_way(self):
            failed = []
            self.require_confinement()
            for assignment in assignments(self.coursedir, self.coursedir.assignment_id):
                Release(coursedir=self.coursedir, parent=self.parent, force=False).update(assignment)
                students = assignment.students(self.coursedir.student_id)
                if not students:
                    self.log.warning("Nothing has been handed in for %s", assignment.name)
                for work in self.grade(assignment, students if self.force else waiting(assignment, students)):
                    self.log.info("Graded %s", assignment.folder("submitted", work.student))
                    failed += [f"{work.student}: {work.entry.problem}"] if work.entry.problem else []
                for student, standing in standings_in(assignment).items():
                    if student in students and (reasons := [*standing.doubts, *standing.set_aside.values()]):
                        self.log.warning("The mark of %s is held: %s", student, "; ".join(reasons))
            if failed:
                raise ValueError("\n".join(["Everyone was graded but these.", *failed]))

    def require_confinement(self) -> None:
        if wants_confinement(self.config):
            confinement.require(Path(self.coursedir.root))

    @cached_property
    def steps(self) -> list[Any]:
        """A repaired notebook is the handout with their work in it, so most of nbgrader's have nothing to do."""
        steps = [step for step in [*self.sanitize_preprocessors, *self.autograde_preprocessors] if step not in NEEDLESS]
        kinds = [import_item(step) if isinstance(step, str) else step for step in steps]
        return [kind(parent=self) for kind in kinds if not is_kind(kind, stock.Execute)]  # It would run unconfined.

    def grade(self, assignment: Assignment, students: list[str]) -> Iterator[Work]:
        """Grade these students side by side, and give each one's work when it is done."""
        ours, refused = key_files(assignment, self.config), list[Work]()

        def jobs() -> Iterator[tuple[tuple[Work, str], Job]]:
            for student in students:
                work = Work(student, assignment.graded(student))
                with noting_trouble(work):
                    files = self.begin(assignment, work, ours)
                    for name, notebook in work.notebooks.items():
                        yield (work, name), job_for(student, notebook, files, assignment.keys[name], ours, self.config)
                refused.extend([work] if work.entry.problem else [])

        for (work, name), found in workers.each(session.grade, jobs(), wants_confinement(self.config)):
            work.found[name] = found
            if work.found.keys() == work.notebooks.keys():
                with noting_trouble(work):
                    self.finish(assignment, work)
                yield work
        yield from refused

    def begin(self, assignment: Assignment, work: Work, ours: dict[str, bytes]) -> dict[str, bytes]:
        """Choose their notebooks, and return the files that go beside those."""
        student, entry, handed_in = work.student, work.entry, assignment.folder("submitted", work.student)
        entry.state, entry.problem, entry.files = "started", "", fingerprint_of(handed_in)
        entry.source, entry.tools = assignment.released().source, assignment.tools
        work.notebooks = pick_notebooks(assignment, student, entry)
        find_bases(assignment, student, entry, work.notebooks)
        entry.save()
        self.notebooks = [str(handed_in / f"{name}.ipynb") for name in work.notebooks]
        self.run_pre_convert_hook()
        if (folder := assignment.folder("autograded", student)).exists():
            rmtree(str(folder))
        copy_to(folder, files := contents(companions(assignment, "submitted", student)) | ours)
        return files

    def finish(self, assignment: Assignment, work: Work) -> None:
        student, entry, folder = work.student, work.entry, assignment.folder("autograded", work.student)
        entry.essays, entry.oral, entry.stopped, entry.lacks = {}, {}, [], {}
        for name, notebook in work.notebooks.items():
            if isinstance(found := work.found[name], workers.Fault):
                raise found
            if "problem" in found:
                raise Unreadable(found["problem"])
            add_outputs(notebook, found)
            entry.lacks |= lacks_in(found["tests"], notebook, assignment.handouts[name], files_in(folder))
            resources = resources_for(assignment, name, student) | {"metadata": {"path": str(folder)}}
            for step in self.steps:
                if isinstance(step, stock.SaveAutoGrades):
                    self.save(assignment, work, name, notebook)
                elif work.is_timed or not isinstance(step, stock.AssignLatePenalties):
                    notebook, resources = step(notebook, resources)
            for essay in filter(cells.is_essay, notebook.cells):
                show_pictures(essay, enclosures(assignment, student, entry))
            write_whole(folder / f"{name}.ipynb", (v4.writes(notebook) + "\n").encode(errors="replace"))
            entry.essays |= {cells.name_of(cell): cell.source for cell in notebook.cells if cells.is_essay(cell)}
            entry.oral = entry.oral or found["oral"]
            entry.stopped += [test for test, result in found["tests"].items() if result["stopped"]]
        self.notebooks = [str(assignment.folder("submitted", student) / f"{name}.ipynb") for name in work.notebooks]
        self.set_permissions(assignment.name, student)
        self.run_post_convert_hook()
        entry.state = "graded"
        entry.save()

    def save(self, assignment: Assignment, work: Work, name: str, notebook: Notebook) -> None:
        time = self.coursedir.get_existing_timestamp(str(assignment.folder("submitted", work.student)))
        with assignment.gradebook() as gradebook:
            gradebook.db().expire_on_commit = False  # or else each row would be read again
            (gradebook.update_or_create_student if self.create_student else gradebook.find_student)(work.student)
            details = {"timestamp": time} if time else {}
            submission = gradebook.update_or_create_submission(assignment.name, work.student, **details)
            save_grades(gradebook, assignment, work.student, name, notebook, work.entry)
            work.is_timed = submission.timestamp is not None


@contextmanager
def noting_trouble(work: Work) -> Iterator[None]:
    """Only a fault in their files makes a student's grading fail. Anything else leaves them not graded yet."""
    try:
        yield
    except (workers.Fault, Exception) as error:
        is_worded = isinstance(error, Unreadable | workers.Fault)
        reason = str(error) if is_worded else f"{type(error).__name__}: {error}"
        work.entry.state = "failed" if isinstance(error, Unreadable) else "started"
        work.entry.problem = reason.partition("\n")[0][:300]
        work.entry.save()
