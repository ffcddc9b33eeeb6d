"""What a student's cell is given when a new version of its lesson no longer has what it uses."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from minetutor.course.work.gone import gone_in
from minetutor.course.work.supplying import SUPPLIED
from tests.course.student import read, save, texts


@pytest.fixture
def updated(tmp_path, minelib):
    """Gives a lesson's cells after the student has added one, and the lesson has been rewritten."""
    ours, folder = tmp_path / "ours", tmp_path / "course"
    ours.mkdir()
    (ours / "course.toml").write_text('lessons = ["week1"]\nprojects = []\n')

    def hand_out(command, code):
        cells = [new_markdown_cell("# Week 1", id="title"), new_code_cell(code, id="code")]
        nbformat.write(new_notebook(cells=cells), ours / "week1.ipynb")
        minelib(command, folder, "--lessons", ours)

    def cells_after(old, mine, *new_versions):
        hand_out("start", old)
        notebook = read(folder / "week1.ipynb")
        notebook.cells.append(new_code_cell(mine))
        save(notebook, folder / "week1.ipynb")
        for new in new_versions:
            hand_out("update", new)
        return texts(folder / "week1.ipynb")[2:]

    return cells_after


# The lesson's old cell, the student's cell, and what it is given. The new cell is `kept = 1`.
SUPPLIES = {
    "one name of an import": ("from math import e, pi", "pi", "from math import pi"),
    "a module": ("import random\nrandom.seed(1)", "random.random()", "import random"),
    "the last definition": ("x = 1\nx = 2\ny = 3", "x", "x = 2"),
    "a table that is filled": ("x = []\nx.append(1)\nprint(x)", "x", "x = []\nx.append(1)"),
    "a total": ("x = 0\nfor i in [1]: x += i", "x", "x = 0\nfor i in [1]: x += i"),
    "a later helper": ("def f(): g()\ndef g(): kept", "f()", "def f(): g()\ndef g(): kept"),
    "beside a magic": ("%time 1\nx = 1", "%time 2\nx", "x = 1"),
}


@pytest.mark.parametrize("case", SUPPLIES)
def test_a_cell_is_given_what_it_used_and_only_once(updated, case):
    old, mine, given = SUPPLIES[case]
    assert updated(old, mine, "kept = 1", "kept = 2") == [f"{SUPPLIED}\n{given}", mine]


@pytest.mark.parametrize("mine", ["kept", "never_defined", "x = 5\nx", "print(x", "len('x')"])
def test_a_cell_that_has_lost_nothing_is_given_nothing(updated, mine):
    assert updated("kept = 0\nx = 1", mine, "kept = 1") == [mine]


def test_a_cell_is_kept_as_text_if_what_it_uses_came_from_a_lost_figure(updated):
    old = "from minetutor.tasks.figures import cascade as figures\nx = figures.lost()"
    [kept] = updated(old, "print(x)", "kept = 1", "kept = 2")
    assert "uses `figures.cascade.lost`" in kept and "````python\nprint(x)\n````" in kept


@pytest.mark.parametrize(
    ("code", "gone"),
    [
        ("from minetutor.tasks.figures import cascade as f\nf.by_queue()", []),
        ("from minetutor.tasks.counting import *\nimport absent\nabsent.lost", []),
        ("from minetutor.tasks.counting import suspect\nsuspect.__name__", []),
        ("from minetutor.tasks.counting import lost, suspect", ["counting.lost"]),
        ("import minetutor.tasks.lost as f\ndef g(): f.race()", ["lost.race"]),
    ],
)
def test_only_what_the_tasks_lack_is_gone(code, gone):
    assert gone_in([code]) == gone
