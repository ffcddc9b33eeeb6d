"""What nbval cannot see. It skips pictures, and passes a cell that was stored without being run."""

import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest

from minelib.display.widgets.live import WIDGET_VIEW
from minetutor.checking.model_answer import model_code
from minetutor.lessons import LESSONS
from tests.refresh import NOTEBOOKS, run, stored_notebooks
from tests.support import ROOT


@pytest.mark.parametrize("path", stored_notebooks(), ids=lambda path: path.stem)
def test_stored_clean(path):
    notebook = nbformat.read(path, as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    outputs = [output for cell in code for output in cell.outputs]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert "widgets" not in notebook.metadata
    assert not any("NBVAL" in cell.source or cell.metadata.get("tags") for cell in code)
    for output in outputs:
        assert output.output_type != "error" and output.get("name") != "stderr"
        assert WIDGET_VIEW not in output.get("data", {})
        assert str(ROOT) not in str(output)
    pictures = [output.data for output in outputs if "<img" in output.get("data", {}).get("text/html", "")]
    assert len(pictures) >= 4
    assert not any(re.search('<img (?!alt="[^"])', picture["text/html"]) for picture in pictures)


def links_in(path):
    prose = "".join(cell.source for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "markdown")
    return [(path.parent / target).resolve() for target in re.findall(r"\]\(([^):]+)\)", prose)]


def test_links_lead_somewhere_and_each_lesson_leads_to_the_next():
    links = {path: links_in(path) for path in stored_notebooks()}
    assert [target for targets in links.values() for target in targets if not target.exists()] == []
    lessons = sorted(NOTEBOOKS.glob("0*.ipynb"))
    assert set(links[lessons[0]]) == set(lessons[1:])
    assert [links[lesson][-1] for lesson in lessons[:-1]] == lessons[1:]


def test_a_bug_in_the_library_fails_a_notebook(tmp_path):
    """The bug raises no error: it shows only in the first picture."""
    shutil.copytree(ROOT / "minelib", tmp_path / "minelib")
    counting = tmp_path / "minelib" / "counting.py"
    counting.write_text(counting.read_text(encoding="utf-8").replace("+= 1", "= 1"), encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "-x", "-n0", "-p", "no:cacheprovider", "notebooks/00-play.ipynb"]
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    result = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, encoding="utf-8", errors="replace")
    assert result.returncode == 1
    assert "Cell 0: Cell outputs differ" in result.stdout


def exercises_in(notebook):
    return [cell for cell in notebook.cells if "exercise" in cell.metadata]


@pytest.mark.slow
@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.module)
def test_a_lesson_runs_with_the_model_answers_filled_in(lesson):
    [path] = NOTEBOOKS.glob(f"{lesson.title[:2]}-*.ipynb")
    notebook = nbformat.read(path, as_version=4)
    cells = exercises_in(notebook)
    assert [cell.metadata.exercise for cell in cells] == lesson.names
    assert 3 <= len(cells) <= 5
    for cell, exercise in zip(cells, lesson.exercises()):
        assert cell.outputs[0].data["text/plain"].startswith(f"{exercise.name}: not attempted.")
        cell.source = cell.source.replace("\ncheck(", f"\n{model_code(exercise)}\ncheck(")
    for cell in exercises_in(run(notebook, path.parent)):
        assert cell.outputs[0].data["text/plain"].startswith(f"{cell.metadata.exercise}: right.")
