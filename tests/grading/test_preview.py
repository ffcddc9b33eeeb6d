"""The assignment's last cell."""

import copy
import sys

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from tests.grading.course import Course, as_file, cell_named
from tests.grading.test_term import ESSAY

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("preview")]

RIGHT = "def count_wrapped(B):\n    return B"


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("course"))
    course.grade("counting")
    return course.read("release", "counting")


@pytest.fixture
def notebook(released, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "nbgrader.utils", None)  # A student need not have it.
    return copy.deepcopy(released)


def last_cell(notebook, name="mine (1).ipynb"):
    with open(name, "w", encoding="utf-8") as file:
        file.write(as_file(notebook))
    *above, call = next(
        cell for cell in notebook.cells if "before_handing_in" in cell.source
    ).source.splitlines()
    exec("\n".join(above), space := {})
    return str(eval(call, space))


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (RIGHT, "**found.**\n"),
        (RIGHT + "\nprint(1", "**found.** Python cannot read line 3"),
        ("from helper import count_wrapped", "**found.** **It needs the module `helper`"),
        ("if True:\n " + RIGHT.replace("\n", "\n "), "**found.**\n"),
        (RIGHT.replace("return B", "pass"), "**empty.**"),
        ("", "**empty.**"),
        (
            RIGHT.replace(":", ""),
            "**broken.** Python cannot read line 1 of its cell: `SyntaxError: expected ':'`",
        ),
        (RIGHT.replace("_wrapped", ""), "**broken.** There is no `def count_wrapped`"),
        (
            RIGHT.replace("return", "raise NotImplementedError\n    return"),
            "**broken.** The `raise` line",
        ),
    ],
)
def test_each_task_is_found_empty_or_broken(notebook, answer, said):
    cell_named(notebook, "count_wrapped-answer").source = answer
    text = last_cell(notebook)
    assert (
        f"`count_wrapped`: {said}" in text
        and "`count_bricks`: **empty.**" in text
        and "answer: **empty.**" in text
    )


def test_work_is_found_where_the_grader_finds_it(notebook):
    notebook.cells.remove(cell_named(notebook, "count_wrapped-answer"))
    notebook.cells += [new_markdown_cell(ESSAY), new_code_cell(RIGHT)]
    for cell in notebook.cells:
        cell.metadata = {}
    text = last_cell(notebook)
    assert "`count_wrapped`: **found.**" in text and "answer: **found,** with 10 words" in text


def test_it_says_which_file_it_read_and_what_is_not_saved(notebook, monkeypatch):
    last_cell(notebook, "counting.ipynb")
    monkeypatch.setenv("JPY_SESSION_NAME", "counting.ipynb")
    monkeypatch.setattr(sys.modules["__main__"], "In", [RIGHT], raising=False)
    cell_named(notebook, "count_wrapped-answer").source = RIGHT
    text = last_cell(notebook)
    assert (
        "in `counting.ipynb`" in text
        and "`mine (1).ipynb`" in text
        and "**empty.** **What you last ran is not" in text
    )


def test_where_it_cannot_tell_which_is_open_it_reads_the_fullest(notebook, released):
    cell_named(notebook, "count_wrapped-answer").source = RIGHT
    last_cell(notebook, "counting.ipynb")
    assert "in `counting.ipynb`" in last_cell(released)


def test_the_whole_file_holds_nothing_hidden(released):
    assert not [
        word for word in ("assess(", "For markers", "nearby =") if word in as_file(released)
    ]
