"""A scratch copy of the course, and made-up submissions to hand in to it. None is a real student's."""

import csv
import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat

from tests.support import ROOT

ASSIGNMENTS = ["counting", "placement", "cascade"]


def cell_named(notebook, name):
    return next(cell for cell in notebook.cells if cell.metadata.get("nbgrader", {}).get("grade_id") == name)


class Course:
    def __init__(self, folder):
        self.folder = Path(folder)
        original = ROOT / "notebooks" / "coursework"
        shutil.copytree(original / "source", self.folder / "source")
        for path in original.glob("*.py"):
            shutil.copy(path, self.folder)

    def nbgrader(self, *arguments, check=True):
        command = [sys.executable, "-m", "nbgrader", *arguments]
        env = os.environ | {"JUPYTER_CONFIG_DIR": str(self.folder / ".jupyter")}
        env["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), env["PATH"]])  # nbgrader runs `alembic`
        result = subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True)
        assert result.returncode == 0 or not check, result.stderr
        return result

    def read(self, stage, assignment):
        return nbformat.read(self.folder / stage / assignment / f"{assignment}.ipynb", as_version=4)

    def answers(self, assignment):
        """The model answer to each task, as a student's code."""
        cells = [cell for cell in self.read("source", assignment).cells if cell.id.endswith("-answer")]
        lines = {cell.id.removesuffix("-answer"): cell.source.splitlines(keepends=True) for cell in cells}
        return {task: "".join(line for line in lines[task] if "###" not in line) for task in lines}

    def filled_in(self, assignment, answers):
        notebook = self.read("release", assignment)
        for task, source in answers.items():
            cell_named(notebook, f"{task}-answer").source = source
        return notebook

    def hand_in(self, student, assignment, notebook, name=None):
        path = self.folder / "submitted" / student / assignment / (name or f"{assignment}.ipynb")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(notebook if isinstance(notebook, str) else nbformat.writes(notebook), encoding="utf-8")

    def sheet(self):
        self.nbgrader("export")
        with (self.folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row["student"]: row for row in csv.DictReader(file)}
