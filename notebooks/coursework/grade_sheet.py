"""`nbgrader export`: a row for each student, and a column for each task."""

import csv
from collections import defaultdict
from pathlib import Path

from nbgrader.api import Assignment, Gradebook, MissingEntry
from nbgrader.plugins import ExportPlugin

COURSE = Path(__file__).resolve().parent

Row = dict[str, str | float | None]


def task_of(cell_name: str) -> str:
    """The graded cells `count_wrapped-large` and `count_wrapped-narrow` are one task."""
    return cell_name.partition("-")[0]


def as_text(value: str | float | None) -> str | float | None:
    """A spreadsheet would run text that starts like a formula, unless an apostrophe comes first."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if is_formula else value


def marks(gradebook: Gradebook, assignment: Assignment, student: str) -> Row:
    """One student's columns for one assignment. A mark that does not exist is empty, never zero."""
    tasks = [task_of(cell.name) for notebook in assignment.notebooks for cell in notebook.grade_cells]
    row: Row = dict.fromkeys(["status", *sorted(tasks), "late penalty", "total", "other files"])
    files = [
        path for path in (COURSE / "submitted" / student / assignment.name).glob("*") if path.is_file()
    ]
    expected = {f"{notebook.name}.ipynb" for notebook in assignment.notebooks}
    handed_in = {path.name for path in files} - {"timestamp.txt", "submission_secret.txt"}
    row["other files"] = ", ".join(sorted(handed_in - expected))
    try:
        submission = gradebook.find_submission(assignment.name, student)
    except MissingEntry:
        waiting = any(name.endswith(".ipynb") for name in handed_in)
        status = "not graded yet" if waiting else "grading failed" if handed_in else "not handed in"
        return row | {"status": status}
    if not any((COURSE / "autograded" / student / assignment.name).glob("*.ipynb")):
        return row | {"status": "grading failed"}
    scores = defaultdict(list)
    for grade in (grade for notebook in submission.notebooks for grade in notebook.grades):
        unmarked = grade.auto_score is None and grade.manual_score is None
        scores[task_of(grade.name)].append(None if unmarked else grade.score)
    row |= {task: None if None in parts else sum(parts) for task, parts in scores.items()}
    row["status"] = "needs marking" if any(None in parts for parts in scores.values()) else "graded"
    row["late penalty"] = submission.late_submission_penalty
    return row | {"total": max(0.0, submission.score - submission.late_submission_penalty)}


class GradeSheet(ExportPlugin):
    def export(self, gradebook: Gradebook) -> None:
        enrolled = {student.id: student for student in gradebook.students}
        folders = {path.name for path in (COURSE / "submitted").glob("*") if path.is_dir()}
        assignments = [
            a for a in gradebook.assignments if a.name in map(str, self.assignment or [a.name])
        ]
        rows = []
        for student in sorted(map(str, self.student) if self.student else folders | set(enrolled)):
            row: Row = {"student": student}
            for field in "last_name", "first_name", "email":
                row[field.replace("_", " ")] = getattr(enrolled.get(student), field, None)
            for assignment in assignments:
                columns = marks(gradebook, assignment, student)
                row |= {f"{assignment.name}: {name}": value for name, value in columns.items()}
            rows.append(row)
        path = Path(self.to or "grades.csv")
        with path.open("w", newline="", encoding="utf-8-sig") as file:  # Excel needs the BOM.
            writer = csv.writer(file)
            writer.writerow(map(as_text, rows[0] if rows else ["student"]))
            writer.writerows(map(as_text, row.values()) for row in rows)
        self.log.info("Wrote %d students to %s", len(rows), path)
