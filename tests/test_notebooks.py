"""What nbval cannot see. It skips pictures, and passes a cell that was stored without being run."""

import ast
import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest

from minetutor.cli import main
from minetutor.student.catalog import task_files
from minetutor.student.outline import FOLDERS, kit_settings
from mineview.widgets.live import WIDGET_VIEW
from tests.course.kit import COURSE
from tests.refresh import NOTEBOOKS, stored_notebooks
from tests.support import ROOT

EXPLORE = NOTEBOOKS / "explore.ipynb"


@pytest.mark.parametrize("path", stored_notebooks(), ids=lambda path: path.stem)
def test_stored_clean(path):
    notebook = nbformat.read(path, as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    outputs = [output for cell in code for output in cell.outputs]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert "widgets" not in notebook.metadata
    assert not any(
        "NBVAL" in cell.source or set(cell.metadata.get("tags", [])) - {"live"} for cell in code
    )
    for output in outputs:
        assert output.output_type != "error" and output.get("name") != "stderr"
        assert WIDGET_VIEW not in output.get("data", {})
        assert str(ROOT) not in str(output)
    pictures = [
        output.data for output in outputs if "<img" in output.get("data", {}).get("text/html", "")
    ]
    assert len(pictures) >= 4
    assert not any(re.search('<img (?!alt="[^"])', picture["text/html"]) for picture in pictures)


def prose_of(path):
    return "\n".join(
        cell.source
        for cell in nbformat.read(path, as_version=4).cells
        if cell.cell_type == "markdown"
    )


def links_in(path):
    """Each as a file, and a heading of it or nothing."""
    found = re.findall(r"\]\(([^):#]*)#?([^):]*)\)", prose_of(path))
    return [((path.parent / (target or path.name)).resolve(), heading) for target, heading in found]


def test_each_lesson_leads_to_the_next():
    links = {path: links_in(path) for path in stored_notebooks()}
    lessons, primer = sorted(NOTEBOOKS.glob("0*.ipynb")), NOTEBOOKS / "python-primer.ipynb"
    assert {target for target, _ in links[lessons[0]]} == {
        *lessons[1:],
        primer,
        EXPLORE,
        *NOTEBOOKS.glob("projects/*.ipynb"),
    }
    assert [links[lesson][-1][0] for lesson in lessons[:-1]] == lessons[1:]
    linked = {
        heading for lesson in lessons for target, heading in links[lesson] if target == primer
    }
    assert linked >= {
        title.replace(" ", "-") for title in re.findall(r"(?m)^## (.*)", prose_of(primer))
    }


UNTAUGHT = (
    ast.ClassDef,
    ast.Yield,
    ast.Lambda,
    ast.Try,
    ast.JoinedStr,
    ast.IfExp,
    ast.GeneratorExp,
    ast.Dict,
    ast.DictComp,
)
TAUGHT_IN = {
    "03b-shuffle": ast.Dict,
    "04-cascade": ast.Dict,
    "04b-recursion": ast.Try,
    "05-your-game": ast.Try,
}


@pytest.mark.parametrize(
    "path", sorted(NOTEBOOKS.glob("0[0-5]*.ipynb")), ids=lambda path: path.stem
)
def test_the_code_in_sight_needs_no_python_that_the_first_lessons_do_not_teach(path):
    untaught = set(UNTAUGHT) - {TAUGHT_IN.get(path.stem)}
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code":
            used = {type(node) for node in ast.walk(ast.parse(cell.source))}
            assert not used & untaught, cell.source


@pytest.mark.parametrize("part", COURSE, ids=lambda part: part.notebook)
def test_only_a_question_or_a_verdict_holds_anything_back(part):
    for cell in nbformat.read(NOTEBOOKS / part.notebook, 4).cells:
        assert "jupyter" not in cell.metadata and not re.search(
            r"folded|<details|Open this|need not read|(?<!minesweeper)\.py\b", cell.source
        )


@pytest.mark.slow
def test_a_bug_in_the_library_fails_a_notebook(tmp_path):
    """The bug raises no error: it shows only in a picture."""
    shutil.copytree(ROOT / "minelib", tmp_path / "minelib")
    counting = tmp_path / "minelib" / "counting.py"
    counting.write_text(
        counting.read_text(encoding="utf-8").replace("+= 1", "= 1"), encoding="utf-8"
    )
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-x",
        "-n0",
        "-p",
        "no:cacheprovider",
        "notebooks/00-play.ipynb",
    ]
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    result = subprocess.run(
        command, cwd=ROOT, env=env, capture_output=True, encoding="utf-8", errors="replace"
    )
    assert result.returncode == 1
    assert "Cell outputs differ" in result.stdout


@pytest.mark.parametrize("part", COURSE, ids=lambda part: part.notebook)
def test_each_exercise_has_a_cell_that_is_stored_as_not_attempted(part):
    cells = [
        cell
        for cell in nbformat.read(NOTEBOOKS / part.notebook, 4).cells
        if "exercise" in cell.metadata
    ]
    said = [
        (cell.metadata.exercise, cell.outputs[0].data["text/plain"].partition(".")[0])
        for cell in cells
    ]
    assert said == [(name, f"{name}: not attempted") for name in part.exercises]


def test_every_notebook_is_in_the_course_and_every_task_is_in_one_notebook():
    listed = [name for kind in FOLDERS for name in kit_settings()[kind]]
    assert sorted(NOTEBOOKS / name for name in listed) == stored_notebooks()
    assert sorted(name for part in COURSE for name in part.exercises + part.questions) == sorted(
        [*task_files("exercise"), *task_files("question")]
    )


@pytest.mark.slow
def test_the_kits_course_has_no_faults(capsys):
    main(["verify", str(NOTEBOOKS)])
    said = capsys.readouterr().out
    assert all(
        f"{part.notebook}, with the model answers: ok" in said for part in COURSE if part.exercises
    )
    assert said.endswith("has no faults.\n")
