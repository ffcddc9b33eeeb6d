"""Keeping each manual mark with the work that it was given for."""

from contextlib import suppress
from typing import Any

from nbgrader.api import MissingEntry

from minetutor.grading import cells
from minetutor.grading.assignment import Assignment
from minetutor.grading.cells import Cell, Notebook, name_of, task_of
from minetutor.grading.ledger import Graded, digest
from minetutor.grading.repair import WAS_EMPTY, repaired
from minetutor.grading.submission import read_cells


def work_in(name: str, notebook: Notebook, points_from: list[Cell]) -> dict[str, str]:
    """For each graded cell, a fingerprint of the work that it marks, and of what that is out of."""
    points = {name_of(cell): cells.role(cell).get("points") for cell in points_from}
    own = [cell for cell in notebook.cells if cell.cell_type == "code" and not cells.is_locked(cell)]
    found = {}
    for cell in notebook.cells:
        if points.get(name_of(cell)) is not None and (cells.role(cell).get("grade") or cells.role(cell).get("task")):
            task = task_of(name_of(cell))
            code = [c.source for c in own if task_of(name_of(c)) == task or task in cells.names_in(c.source)]
            work = [cell.source] if cells.is_solution(cell) else code or [c.source for c in own]
            work = " ".join(work).split() if cells.is_essay(cell) else [text.strip() for text in work]
            found[f"{name}/{name_of(cell)}"] = digest(work, float(points[name_of(cell)] or 0))
    return found


def work_marked(assignment: Assignment, student: str, entry: Graded) -> dict[str, str]:
    """The work that the marker has seen. For a course from before there was a ledger, that is in autograded/."""
    found = dict(entry.work)
    for name, handout in assignment.handouts.items() if not found else ():
        with suppress(OSError, ValueError):
            seen = read_cells((assignment.folder("autograded", student) / f"{name}.ipynb").read_bytes())
            found |= work_in(name, repaired(seen, handout), seen)
    return found


def grades_of(gradebook: Any, assignment: Assignment, student: str) -> dict[str, Any]:
    try:
        notebooks = gradebook.find_submission(assignment.name, student).notebooks
    except MissingEntry:
        return {}
    return {f"{notebook.name}/{grade.name}": grade for notebook in notebooks for grade in notebook.grades}


def follow_work(assignment: Assignment, student: str, entry: Graded, notebooks: dict[str, Notebook]) -> None:
    """Set aside each manual mark whose work has changed, and bring back any whose work has returned."""
    before = work_marked(assignment, student, entry)
    now = {key: mark for name, nb in notebooks.items() for key, mark in work_in(name, nb, nb.cells).items()}
    if not entry.work:  # The first release left such a cell empty, and its marker found the other file unaided.
        cells_by_key = {f"{name}/{name_of(cell)}": cell for name, nb in notebooks.items() for cell in nb.cells}
        before |= {key: now[key] for key in now if cells_by_key[key].source.startswith(WAS_EMPTY)}
    changed = [key for key in before.keys() & now.keys() if before[key] != now[key]]
    if changed:
        with assignment.gradebook() as gradebook:
            grades = grades_of(gradebook, assignment, student)
            for key in grades.keys() & changed:
                grade, earlier = grades[key], entry.withdrawn.get(key, {})
                if grade.manual_score is not None or grade.extra_credit is not None:
                    entry.withdrawn[key] = earlier = earlier | {before[key]: [grade.manual_score, grade.extra_credit]}
                grade.manual_score, grade.extra_credit = earlier.get(now[key], (None, None))
            # In this order, a run that is stopped at any point loses no mark, and leaves none on the wrong work.
            entry.work = {key: mark + "?" * (key in changed) for key, mark in (now | before).items()}
            entry.save()
            gradebook.db.commit()
    entry.work = now
    entry.save()
