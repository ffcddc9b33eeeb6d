"""The examples in the README and docs/, run as they are written."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import minelib
import minetutor
from minelib import Board, arrays, display
from minetutor import coursework, measure
from minetutor.publishing.lecture.present import find_deck
from minetutor.student.record import Entry
from tests.support import ROOT

PAGES = {
    path.name: path
    for path in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
}


def text(name):
    return PAGES[name].read_text(encoding="utf-8")


def run_documented(program, folder, page):
    """Yield after running each command of this page that starts with this program."""
    env = os.environ | {
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    }
    for command in re.findall(rf"(?m)^uv run ({program} .*)", text(page)):
        result = subprocess.run(
            command, shell=True, cwd=folder, env=env, capture_output=True, text=True
        )
        assert result.returncode == 0, result.stderr
        yield command


@pytest.mark.parametrize("name", ["library.md", "own-course.md"])
def test_python_examples(name):
    examples = "\n".join(re.findall(r"(?s)```pycon\n(.*?)```", text(name)))
    results = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(examples, {}, name, name, 0)
    )
    assert results.attempted and not results.failed


PUBLIC = {
    f"{module.__name__}.{name}": getattr(module, name)
    for module in (minelib, minetutor, arrays, display, measure)
    for name in module.__all__
}


@pytest.mark.parametrize("path", PUBLIC)
def test_each_public_name_has_an_example_that_needs_nothing_but_that_name(
    path, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    name, thing = path.rpartition(".")[2], PUBLIC[path]
    if not callable(thing):  # A tuple cannot have a docstring.
        thing = minelib.grid.__doc__
    tests = doctest.DocTestFinder().find(thing, name, globs={name: PUBLIC[path]})
    assert any(name in example.source for test in tests for example in test.examples)
    assert sum(doctest.DocTestRunner().run(test).failed for test in tests) == 0


def test_every_example_in_the_readers_table_is_the_same_board():
    rows = [
        line
        for line in text("library.md").partition("\n## Reading boards")[2].splitlines()
        if "| `" in line
    ]
    examples = [example for row in rows for example in re.findall("`([^`]+)`", row.split("|")[2])]
    assert len(examples) > 10
    assert {Board.parse(example.replace("↵", "\n")) for example in examples} == {
        Board((2, 3), [(0, 0)])
    }


def test_what_hidden_tests_use_is_documented():
    assert [name for name in coursework.__all__ if f"`{name}(" not in text("tasks.md")] == []
    assert doctest.testmod(coursework) == (0, 2)


def test_the_guides_lecture_is_the_one_that_the_browser_tests_give():
    assert (
        find_deck(re.search(r"(?m)^uv run minelib lecture (\w+)", text("teaching.md"))[1]).name
        == "1-counting.ipynb"
    )


def test_every_field_of_the_record_is_documented():
    assert [
        name for name in vars(Entry("start")) if f"`{name}`" not in text("course-folder.md")
    ] == []


def test_every_public_name_is_documented():
    names = [
        *minelib.__all__,
        *minetutor.__all__,
        *display.__all__,
        *measure.__all__,
        *(f"arrays.{name}" for name in arrays.__all__),
    ]
    assert [name for name in names if not re.search(rf"`{name}[(`]", text("library.md"))] == []


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    for target, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", text(name)):
        path = PAGES[name].parent / target if target else PAGES[name]
        headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
        ]
