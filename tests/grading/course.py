"""A scratch copy of the course, and made-up submissions to hand in to it. None is a real student's."""

import csv
import html
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import nbformat

from tests.support import ROOT

ASSIGNMENTS = ["counting", "placement", "cascade"]
BIN = Path(sys.executable).parent


def cell_named(notebook, name):
    return next(
        cell for cell in notebook.cells if cell.metadata.get("nbgrader", {}).get("grade_id") == name
    )


def words(page):
    """The text of a page of HTML."""
    return " ".join(html.unescape(re.sub(r"(?s)<style.*?</style>|<[^>]*>", "", page)).split())


class Course:
    def __init__(self, folder, original=ROOT / "notebooks" / "coursework"):
        self.folder = Path(folder)
        shutil.copytree(original / "source", self.folder / "source")
        for path in original.glob("*.py"):
            shutil.copy(path, self.folder)
        self.env = os.environ | {"JUPYTER_CONFIG_DIR": str(self.folder / ".jupyter")}
        self.env["PATH"] = os.pathsep.join([str(BIN), self.env["PATH"]])

    def run(self, program, *arguments, check=True):
        command = [BIN / program, *map(str, arguments)]
        result = subprocess.run(
            command, cwd=self.folder, env=self.env, capture_output=True, text=True
        )
        assert result.returncode == 0 or not check, result.stderr
        return result

    def nbgrader(self, *arguments, check=True):
        return self.run("nbgrader", *arguments, check=check)

    def grade(self, *arguments):
        """What `minelib grade` prints."""
        return self.run("minelib", "grade", *arguments).stdout

    def grade_as_released(self, *arguments):
        """With version 2 on the PYTHONPATH."""
        return self.run(
            "python", "-c", "from minetutor.course.cli import main; main()", "grade", *arguments
        ).stdout

    def refusal(self, *arguments):
        result = self.run("minelib", "grade", *arguments, check=False)
        assert result.returncode == 1 and len(result.stderr.splitlines()) == 1, result.stderr
        return result.stderr

    def read(self, stage, assignment):
        return nbformat.read(self.folder / stage / assignment / f"{assignment}.ipynb", as_version=4)

    @contextmanager
    def editing(self, assignment):
        yield (notebook := self.read("source", assignment))
        nbformat.write(notebook, self.folder / "source" / assignment / f"{assignment}.ipynb")

    def answers(self, assignment):
        """The model answer to each task, as a student's code."""
        cells = [
            cell for cell in self.read("source", assignment).cells if cell.id.endswith("-answer")
        ]
        lines = {
            cell.id.removesuffix("-answer"): cell.source.splitlines(keepends=True) for cell in cells
        }
        return {task: "".join(line for line in lines[task] if "###" not in line) for task in lines}

    def filled_in(self, assignment, answers, essay=None):
        notebook = self.read("release", assignment)
        for task, source in answers.items():
            cell_named(notebook, f"{task}-answer").source = source
        if essay:
            cell_named(notebook, "written").source = essay
        return notebook

    def hand_in(self, student, assignment, notebook, name=None):
        path = self.folder / "submitted" / student / assignment / (name or f"{assignment}.ipynb")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(as_file(notebook), encoding="utf-8")
        return path

    def gradebook(self):
        from nbgrader.api import Gradebook

        return Gradebook(f"sqlite:///{self.folder / 'gradebook.db'}", "minesweeper")

    def mark(self, student, assignment, points, comment=None, cell="written", extra=None):
        """Store a mark as Formgrader does. The browser's test of the guide gives one with the mouse."""
        with self.gradebook() as gradebook:
            if points is not None or extra:
                grade = gradebook.find_grade(cell, assignment, assignment, student)
                grade.manual_score, grade.extra_credit, grade.needs_manual_grade = (
                    points,
                    extra,
                    False,
                )
            if comment:
                gradebook.find_comment(
                    cell, assignment, assignment, student
                ).manual_comment = comment
            gradebook.db.commit()

    def sheet(self, assignment=None):
        """The rows of grades.csv. With an assignment, its columns lose their prefix."""
        with (self.folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        return {
            row["student"]: {name.removeprefix(f"{assignment}: "): row[name] for name in row}
            for row in rows
        }

    def attention(self, assignment="counting"):
        return (self.folder / "review" / f"{assignment}-attention.txt").read_text(encoding="utf-8")

    def page(self, student, assignment):
        return (self.folder / "feedback" / student / assignment / f"{assignment}.html").read_text(
            encoding="utf-8"
        )


def as_file(notebook):
    """A notebook as an editor would save it, whether or not it is valid."""
    return notebook if isinstance(notebook, str) else nbformat.v4.nbjson.writes(notebook)
