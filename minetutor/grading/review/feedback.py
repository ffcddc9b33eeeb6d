"""Each student's page: their marks by task, their work, and why a test took away any point."""

import re
from dataclasses import asdict, dataclass
from typing import Any, Literal

from markupsafe import Markup
from nbformat import v4

from minetutor.course.files import write_files
from minetutor.grading import cells
from minetutor.grading.assignment import Assignment
from minetutor.grading.cells import Cell, Notebook, name_of, task_of
from minetutor.grading.fingerprints import digest
from minetutor.grading.gradebook import Mark
from minetutor.grading.jobs import VERDICT
from minetutor.grading.marks.standing import Standing, by_task
from minetutor.grading.nbgrader_utils import remove_folder
from minetutor.grading.places import place_of
from minetutor.grading.review.pages import render
from minetutor.grading.submission import EXCHANGE_FILES, contents_of, files_in
from mineview.safe_files import write_whole

MOST_ERRORS = 1500  # characters under one cell
TEST_COMMENT = re.compile(r"(?m)^# *(?:[\d.]+ points?: *)?(.*)")  # the words after any points


def update(assignment: Assignment, student: str, standing: Standing, force: bool = False) -> bool:
    """Bring a student's feedback up to date, and say whether any was written.

    With no marks, they have no feedback.
    """
    folder = assignment.folder("feedback", student)
    if not standing.has_marks:
        remove_folder(folder)
        return False

    paths = {name: folder / f"{name}.html" for name in assignment.handouts}
    made_from = fingerprint_of_inputs(assignment, student, standing)
    is_current = standing.entry.page == made_from and all(path.exists() for path in paths.values())
    if is_current and not force:
        return False

    for name, path in paths.items():
        write_whole(path, page(assignment, student, name, standing))
    # `nbgrader release_feedback` needs the exchange's files.
    handed_in = files_in(assignment.folder("submitted", student))
    from_exchange = {name: handed_in[name] for name in EXCHANGE_FILES if name in handed_in}
    write_files(folder, contents_of(from_exchange))
    standing.entry.page = made_from
    standing.entry.save()
    return True


def fingerprint_of_inputs(assignment: Assignment, student: str, standing: Standing) -> str:
    """A fingerprint of all that a student's feedback is made from."""
    graded = sorted(assignment.folder("autograded", student).glob("*.ipynb"))
    times = [path.stat().st_mtime_ns for path in graded]
    marks = [asdict(mark) for mark in standing.marks]
    return digest(times, marks, standing.comments, standing.penalty, standing.name, standing.group)


@dataclass
class Part:
    """One cell, as the page shows it. The template reads these fields."""

    kind: Literal["text", "code", "essay", "test"]
    text: str
    pictures: dict[str, Any] | None = None
    anchor: str = ""  # its task, if it is the first part of that
    errors: str = ""
    mark: Mark | None = None
    comment: str = ""
    verdict: str = ""
    repeats: bool = False  # whether its verdict is the one before


def page(assignment: Assignment, student: str, name: str, standing: Standing) -> bytes:
    """The feedback on one notebook."""
    path = assignment.folder("autograded", student) / f"{name}.ipynb"
    graded = v4.reads(path.read_text(encoding="utf-8"))
    handout = cells.by_name(assignment.handouts[name].cells)

    positions = {cell: i for i, cell in enumerate(handout)}
    marks = [mark for mark in standing.marks if mark.notebook == name]
    marks.sort(key=lambda mark: positions.get(mark.cell, 0))
    tasks = by_task(marks)
    marked = [score for score in tasks.values() if score.points is not None]
    points = sum(score.points or 0 for score in marked)
    most = sum(score.most for score in marked)

    first_notebook, *_ = assignment.handouts
    penalty = standing.penalty if name == first_notebook else 0
    owner = standing.group or standing.name or student
    return render(
        "feedback",
        title=f"{name}: feedback for {owner}",
        files=standing.entry.chosen or standing.files,
        tasks=tasks,
        parts=parts_of(name, graded, handout, standing),
        penalty=penalty,
        complete=len(marked) == len(tasks),
        total=max(0, points - penalty),
        most=most,
    )


def parts_of(
    name: str, graded: Notebook, handout: dict[str, Cell], standing: Standing
) -> list[Part]:
    """The parts of the page for a graded notebook, with their marks and comments."""
    marks = {mark.cell: mark for mark in standing.marks if mark.notebook == name}
    tasks_to_anchor = {task_of(cell) for cell in marks}
    shown = graded.cells
    if cells.is_locked(shown[0]):  # The instructions have done their job.
        shown = shown[1:]

    parts: list[Part] = []
    for cell in shown:
        part = part_for(cell, handout.get(name_of(cell)))
        if not part:
            continue
        part.mark = marks.get(name_of(cell))
        part.comment = standing.comments.get(place_of(name, name_of(cell)), "")
        task = task_of(name_of(cell))
        if task in tasks_to_anchor:
            tasks_to_anchor.remove(task)
            part.anchor = task
        if part.verdict and parts and part.verdict == parts[-1].verdict:
            part.verdict = ""
            part.repeats = True
        parts.append(part)
    return parts


def part_for(cell: Cell, handed_out: Cell | None) -> Part | None:
    """How the page shows a graded cell, if it does.

    The instructor's words come from the handout, which has no hidden test or mark scheme in it.
    """
    pictures = cell.get("attachments")
    if handed_out and cells.is_test(cell):
        description = " ".join(TEST_COMMENT.findall(handed_out.source))
        return Part("test", description, verdict=verdict_under(cell))
    if cells.is_locked(cell):
        if handed_out and cell.cell_type == "markdown":
            return Part("text", handed_out.source, pictures)
        return None
    if cell.cell_type == "code":
        return Part("code", cell.source, errors=cells.errors_under(cell)[:MOST_ERRORS])
    is_blank = handed_out and cell.source == handed_out.source
    return Part("essay", "" if is_blank else cell.source, pictures)


def verdict_under(test: Cell) -> str:
    """The HTML of a test's verdict, or "" if it passed."""
    for output in reversed(test.outputs):
        if VERDICT in output.get("data", {}):
            return Markup(output.data["text/html"])  # `jobs` made it, and not the student's code.
    return ""
