"""`minelib start` and `minelib update`."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from minetutor import check, hint
from minetutor.commands import quoted
from minetutor.student.folder import RECORD
from tests.course.kit import COURSE, LESSONS, exercises_of
from tests.refresh import NOTEBOOKS
from tests.student.kernel import run_cells
from tests.support import ROOT

NAMES = sorted(path.name for path in NOTEBOOKS.glob("*.ipynb"))
MODULE = """
from minetutor import Exercise

top_row = Exercise("top_row", lambda B: B[0].count("m"), hints=["Row 0."], reasoning="It comes first.")
Exercise("reveal", abs, cases=[1])
"""


def read(path):
    return nbformat.read(path, as_version=4)


def sources(notebook):
    return [cell["source"] for cell in notebook["cells"]]


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


def test_the_copy_has_every_lesson_and_no_output(tmp_path, monkeypatch, minelib):
    monkeypatch.chdir(tmp_path)
    assert "you have reached 00-play.ipynb" in minelib("start")
    assert sorted(path.name for path in Path("my-course").glob("[!.]*")) == sorted(
        [*NAMES, RECORD, "projects"]
    )
    for name in (part.notebook for part in COURSE):
        copy = read(Path("my-course", name))
        nbformat.validate(copy)
        assert sources(copy) == sources(read(NOTEBOOKS / name))
        assert not any(cell.get("outputs") or cell.get("execution_count") for cell in copy.cells)


def test_start_overwrites_nothing_and_knows_when_it_is_in_the_folder(course_folder, minelib):
    (course_folder / NAMES[1]).write_text("mine")
    before, said = contents(course_folder), minelib("start")
    assert f"Left {NAMES[1]} as it is" in said and "newer" not in said
    assert "is up to date" not in minelib("update") and contents(course_folder) == before


def test_a_deleted_lesson_stays_deleted_until_it_is_asked_for(course_folder, minelib):
    fresh = contents(course_folder)
    del fresh[RECORD]
    (course_folder / NAMES[0]).unlink(), (course_folder / NAMES[1]).write_text("mine")
    for command in "start", "update", "start":
        said = minelib(command)
        assert not (course_folder / NAMES[0]).exists()
    assert f"Left out {NAMES[0]}" in said and f"reached {NAMES[1]}" in said
    minelib("start", "--restore", "00-play"), minelib("start", "--restore", NAMES[1])
    assert fresh.items() <= contents(course_folder).items()
    assert list(contents(course_folder / "backups").values()) == [b"mine"]


def test_start_opens_the_lesson_that_the_student_has_reached(course_folder, minelib):
    hint("reveal"), check("south_of", abs)
    assert "reached 00-play.ipynb" in minelib("start")
    check("touching", max), hint("reveal", 2), check("south_of", len)
    assert "reached 02-neighborhoods.ipynb" in minelib("start")
    for exercise in exercises_of(LESSONS[2])[:-1]:  # The last is optional.
        check(exercise.name, exercise.solution)
    assert "reached 03-placement.ipynb" in minelib("start")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("start ~nosuchuser/x", "no home folder called ~nosuchuser"),
        ("start new --lessons ~nosuchuser", "no home folder"),
        ("report ~nosuchuser", "no home folder"),
        ("start notes", "it is a file, not a folder"),
        ("start notes/x", "Not a directory"),
        ("start " + "x" * 300, "too long"),
        ("start new --lessons nowhere", "needs a folder"),
        ("start new --lessons empty", "no notebook or Python file"),
        ("start new --lessons broken", "a.ipynb: it is not a notebook"),
        ("start broken --lessons broken", "must be a folder outside"),
        ("start new --restore 01-count", "no notebook called '01-count'"),
        ("update", "there is no course in"),
        (f"start {NOTEBOOKS}", "part of the kit itself"),
        (f"update {NOTEBOOKS}", "part of the kit itself"),
        (f"start {ROOT}", "part of the kit itself"),
    ],
    ids=range(15),
)
def test_bad_input_gets_a_sentence_and_changes_nothing(
    tmp_path, monkeypatch, minelib, arguments, words
):
    if os.name == "nt" and re.search("~|notes/x|xxx", arguments):
        pytest.skip("Windows has a home folder for any name, and its own words for a bad path")
    monkeypatch.chdir(tmp_path)
    Path("empty").mkdir(), Path("broken").mkdir()
    Path("notes").write_text("mine"), Path("broken/a.ipynb").write_text("{}")
    with pytest.raises(SystemExit, match=f"^minelib: .*{words}.*[.?]$"):
        minelib(*arguments.split())
    assert sorted(contents(tmp_path)) == ["broken/a.ipynb", "notes"]


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize("name", ["my-course", "week 1"])
def test_work_never_dirties_a_clone(tmp_path, minelib, name):
    (tmp_path / "minetutor" / "course").mkdir(parents=True)
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    minelib("start", tmp_path / name)
    assert subprocess.check_output(["git", "status", "--porcelain"], cwd=tmp_path) == b""


# An instructor's own material


@pytest.fixture
def own(tmp_path):
    folder = tmp_path / "own"
    (folder / "data").mkdir(parents=True)
    (folder / "extra.py").write_text(MODULE)
    (folder / "data" / "board.txt").write_text("m_")
    (folder / "course.toml").write_text("files = ['data']")
    (folder / ".secret").write_text("no")
    cell = new_code_cell(
        'check("top_row", f)', outputs=[nbformat.v4.new_output("stream", text="answer")]
    )
    nbformat.write(new_notebook(cells=[cell]), folder / "week 9.ipynb")
    return folder


def test_an_added_exercise_works_by_name(own, tmp_path, minelib):
    folder = tmp_path / "course"
    assert 'call the added one "extra:reveal"' in minelib("start", folder, "--lessons", own)
    assert (folder / "data" / "board.txt").exists() and not (folder / ".secret").exists()
    assert read(folder / "week 9.ipynb").cells[0].outputs == []
    cells = (
        "hint('top_row')",
        "solution('top_row')",
        "check('top_row', lambda B: 0)",
        "check('extra:reveal', abs)",
    )
    said = run_cells(folder, *cells, "progress()", "print(progress()._repr_html_())")
    for words in (
        "Row 0.",
        "It comes first.",
        "top_row: wrong",
        "✗ top_row",
        "✓ reveal",
        "04 · Cascade  0 of",
        "week%209.ipynb",
    ):
        assert words in said
    assert "reached week 9.ipynb" in minelib("start", folder)
    by_object = (
        "from extra import top_row",
        "check(top_row, lambda B: B[0].count('m'))",
        "my_answer('top_row')",
    )
    assert "1 of 1\n  Required: ✓ top_row" in run_cells(folder, *by_object, "progress()")


def test_added_material_is_updated_from_where_it_came_and_outlives_it(own, tmp_path, minelib):
    folder = tmp_path / "course"
    nbformat.write(new_notebook(cells=[new_markdown_cell("Our lesson 01")]), own / NAMES[1])
    minelib("start", folder, "--lessons", own)
    (
        (own / "extra.py").write_text(MODULE.replace("Row 0.", "The top one.")),
        (own / "data/board.txt").write_text("_"),
    )
    assert "newer version of data/board.txt. " in minelib("start", folder)
    assert "The top one." in run_cells(folder, "hint('top_row')")
    assert "Updated data/board.txt" in minelib("update", folder)
    shutil.rmtree(own)
    assert "no longer in" in minelib("update", folder)
    assert sources(read(folder / NAMES[1])) == ["Our lesson 01"]


def test_exercises_of_one_name_in_two_notebooks_are_apart(own, tmp_path, minelib, monkeypatch):
    shutil.copy(own / "week 9.ipynb", own / "week 10.ipynb")
    minelib("start", tmp_path / "course", "--lessons", own)
    for notebook, answer in (
        ("week 9.ipynb", "abs"),
        ("week 10.ipynb", "str"),
        ("ada's notes.ipynb", "abs"),
    ):
        # as Jupyter's server does
        monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "course" / notebook))
        said = run_cells(
            tmp_path / "course",
            f"check(Exercise('warmup', abs, cases=[1]), {answer})",
            "progress()",
        )
    assert re.search("week 9 +1 of 1", said) and re.search("week 10 +0 of 2", said)
    assert "ada" not in (tmp_path / "course" / RECORD).read_text(encoding="utf-8")


def test_a_broken_module_is_named_and_breaks_nothing_else(own, tmp_path, minelib):
    (own / "bad.py").write_text("from minetutor import Exercise\n1 / 0")
    (own / "twin.py").write_text(MODULE)
    nbformat.write(new_notebook(cells=[new_code_cell("import bad")]), own / "week 10.ipynb")
    assert "bad.py could not be loaded. ZeroDivisionError" in minelib(
        "start", tmp_path / "course", "--lessons", own
    )
    ambiguous = "try: hint('top_row')\nexcept ValueError as error: print(error)"
    said = run_cells(
        tmp_path / "course",
        ambiguous.replace("top_row", "in_bad"),
        ambiguous,
        "hint('twin:top_row')",
    )
    assert (
        "bad.py could not be loaded" in said
        and "'extra:top_row' or 'twin:top_row'" in said
        and "Row 0." in said
    )


@pytest.mark.parametrize(("system", "typed"), [("linux", "'R&D 1'"), ("win32", '"R&D 1"')])
def test_advice_quotes_a_path_as_the_systems_shell_does(monkeypatch, system, typed):
    monkeypatch.setattr("sys.platform", system)
    assert (quoted("R&D 1"), quoted("--restore")) == (typed, "--restore")
