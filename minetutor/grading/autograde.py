"""Grading one student's work with nbgrader's preprocessors, and ours."""

from functools import cached_property
from typing import Any

import nbformat
from nbgrader import preprocessors as stock
from nbgrader.converters import Autograde
from nbgrader.utils import rmtree, setenv

from minetutor.course.files import write_whole
from minetutor.grading import cells, manual, marks
from minetutor.grading.assignment import Assignment, assignments
from minetutor.grading.cells import Notebook
from minetutor.grading.converting import companions, convert, copy_to, exporter, in_nbgraders_way, is_kind
from minetutor.grading.execution import ExecuteApart
from minetutor.grading.gradebook import SaveGradesTogether
from minetutor.grading.ledger import Graded
from minetutor.grading.release import Release
from minetutor.grading.submission import choose, fingerprint_of, look_for_essays, versions


def waiting(assignment: Assignment, students: list[str]) -> list[str]:
    """Those of these students whose marks are missing, or are not for the files and assignment as they are now."""
    standings = marks.standings(assignment)
    return [
        student
        for student in students
        if standings[student].status != "not handed in"
        and not (standings[student].has_marks and standings[student].entry.tools == assignment.tools)
    ]


class Grader(Autograde):  # type: ignore[misc]
    """`nbgrader autograde`. It needs no --force to see what has changed, and no notebook can stop another's grading."""

    def start(self) -> None:
        with in_nbgraders_way(self):
            failed = []
            for assignment in assignments(self.coursedir, self.coursedir.assignment_id):
                Release(coursedir=self.coursedir, parent=self.parent, force=False).update(assignment)
                students = assignment.students(self.coursedir.student_id)
                if not students:
                    self.log.warning("Nothing has been handed in for %s", assignment.name)
                for student in students if self.force else waiting(assignment, students):
                    self.log.info("Grading %s", assignment.folder("submitted", student))
                    if problem := self.grade(assignment, student):
                        failed.append(f"{student}: {problem}")
            if failed:
                raise ValueError("\n".join(["Everyone was graded but these.", *failed]))

    @cached_property
    def steps(self) -> Any:
        grading = [ExecuteApart if is_kind(step, stock.Execute) else step for step in self.autograde_preprocessors]
        # After the repair, all the metadata is the handout's, so there is no need for nbgrader's slow check of it.
        steps = [*self.sanitize_preprocessors, *grading]
        steps = [SaveGradesTogether if step is stock.SaveAutoGrades else step for step in steps]
        return exporter(self, [step for step in steps if step is not stock.CheckCellMetadata])

    def grade(self, assignment: Assignment, student: str) -> str:
        """Grade one student. Returns what went wrong, if anything."""
        entry = assignment.graded(student)
        entry.state, entry.problem, entry.files = "started", "", fingerprint_of(assignment.folder("submitted", student))
        entry.source, entry.tools = assignment.released().source, assignment.tools
        try:
            notebooks = pick_notebooks(assignment, student, entry)
            manual.follow_work(assignment, student, entry, notebooks)
            self.run(assignment, student, entry, notebooks)
            manual.settle(assignment, student, entry)
            entry.state = "graded"
        except Exception as error:
            self.log.debug("Grading %s failed", student, exc_info=True)
            reason = str(error) if type(error) is ValueError else f"{type(error).__name__}: {error}"
            entry.state, entry.problem = "failed", reason.partition("\n")[0][:300]
        entry.save()
        return entry.problem

    def run(self, assignment: Assignment, student: str, entry: Graded, notebooks: dict[str, Notebook]) -> None:
        folder = assignment.folder("autograded", student)
        if folder.exists():
            rmtree(str(folder))
        folder.mkdir(parents=True)
        self.notebooks = [str(assignment.folder("submitted", student) / f"{name}.ipynb") for name in notebooks]
        self.run_pre_convert_hook()
        self.enter(assignment, student)
        entry.code, entry.essays, entry.oral, entry.stopped = {}, {}, {}, []
        for name, notebook in notebooks.items():
            more = {"key": assignment.keys[name], "metadata": {"path": str(folder)}}
            with setenv(NBGRADER_EXECUTION="autograde"):
                graded, resources = convert(self.steps, notebook, assignment, name, student, **more)
            write_whole(folder / f"{name}.ipynb", nbformat.writes(graded).encode(errors="replace"))
            found = resources["results"]
            entry.code |= found["code"]
            entry.essays |= {cells.name_of(cell): cell.source for cell in graded.cells if cells.is_essay(cell)}
            entry.oral = entry.oral or found["oral"]
            entry.stopped += [test for test, result in found["tests"].items() if result["stopped"]]
        self.set_permissions(assignment.name, student)
        self.run_post_convert_hook()

    def enter(self, assignment: Assignment, student: str) -> None:
        """Put the submission in the gradebook, and its other files where the notebook will run."""
        time = self.coursedir.get_existing_timestamp(str(assignment.folder("submitted", student)))
        with assignment.gradebook() as gradebook:
            (gradebook.update_or_create_student if self.create_student else gradebook.find_student)(student)
            gradebook.update_or_create_submission(assignment.name, student, **{"timestamp": time} if time else {})
        theirs_stay = self.exclude_overwriting.get(assignment.name, [])
        ours = {name: path for name, path in companions(assignment, "source").items() if name not in theirs_stay}
        copy_to(assignment.folder("autograded", student), companions(assignment, "submitted", student) | ours)


def pick_notebooks(assignment: Assignment, student: str, entry: Graded) -> dict[str, Notebook]:
    """The student's version of each notebook. If they handed in only some, the others are as they were handed out."""
    notebooks, reasons = dict(assignment.handouts), list[str]()
    entry.chosen, entry.rivals = [], []
    for name, handout in assignment.handouts.items():
        found, damaged, reasons = versions(assignment.folder("submitted", student), handout)
        if found:
            best, rivals = choose(found)
            notebooks[name] = best.notebook
            entry.chosen.append(best.name)
            entry.rivals += rivals
            given = companions(assignment, "source")
            others = {n: path for n, path in companions(assignment, "submitted", student).items() if n not in given}
            look_for_essays(best, found, handout, others)
        if damaged:
            if not found or not best.attempted:  # The work may be in the damaged one, so 0 would be a guess.
                raise ValueError("; ".join(damaged[:3]))
            entry.rivals += damaged
    if not entry.chosen:
        raise ValueError("; ".join(reasons[:3]) or "there is no file")
    return notebooks
