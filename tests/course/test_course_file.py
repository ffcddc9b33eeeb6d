"""An instructor's course.toml, and all that follows it."""

import csv
import re
import shutil

import pytest

from minetutor import check, hint, progress, solution
from minetutor.cli import course_here
from minetutor.publishing.lecture.present import find_deck
from tests.course.test_course_folder import contents, read, sources
from tests.course.words import write_course, write_notebook
from tests.refresh import NOTEBOOKS
from tests.student.kernel import run_cells


def in_sight(folder):
    return sorted(
        name for name in contents(folder) if "/." not in f"/{name}" and "__pycache__" not in name
    )


def prose(path):
    return "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")


def test_a_course_with_no_minesweeper_in_it(tmp_path, minelib, monkeypatch):
    source, folder = write_course(tmp_path / "words"), tmp_path / "class" / "ada"
    assert "reached vowels.ipynb" in minelib("start", folder, "--lessons", source)
    notebooks = ["mirrors.ipynb", "projects/poem.ipynb", "vowels.ipynb"]
    assert in_sight(folder) == sorted([*notebooks, "minelib-record.jsonl", "shouting.py"])
    assert prose(folder / "vowels.ipynb").endswith("Next: [Mirrors](mirrors.ipynb)")
    assert "Next" not in prose(folder / "mirrors.ipynb")

    right = "check('count_vowels', lambda word: sum(map(word.count, 'aeiou')))"
    said = run_cells(
        folder, right, "check('backward', str)", "hint('backward')", "ask('how-many')", "progress()"
    )
    assert (
        "Hint 1 of 1.** Walk from the far end." in said
        and "Expected: 'yks'" in said
        and "has queue?" in said
    )
    assert "1 of 2 exercises. Next: backward, in Mirrors.\nVowels  1 of 1\n" in said
    assert "reached mirrors.ipynb" in minelib("start", folder)

    minelib("report", tmp_path / "class", "--output", tmp_path)
    columns, row = csv.reader(
        (tmp_path / "report.csv").read_text(encoding="utf-8-sig").splitlines()
    )
    assert (columns[4:], row[4:]) == (
        ["spelling:count_vowels", "spelling:backward"],
        ["passed", "stuck"],
    )
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "Words &amp; letters" in page and not re.search("(?i)mine(s|swe)|Counting", said + page)

    for place in folder, source / "lectures":
        monkeypatch.chdir(place)
        assert find_deck("welcome", course_here()) == source / "lectures" / "welcome.ipynb"
        with pytest.raises(ValueError, match="no deck called counting"):
            find_deck("counting", course_here())


@pytest.fixture
def picked(tmp_path):
    """Some of the kit's lessons, out of order, around one of the instructor's."""
    source = tmp_path / "ours"
    write_notebook(
        source / "week 2.ipynb",
        ["# Week 2", "check('touching', f)", "# Done\n\nNext: [Gone](gone.ipynb)"],
    )
    write_notebook(source / "draft.ipynb", ["# Not yet"])
    (source / "half-saved.ipynb").write_text("{")
    shutil.copy(NOTEBOOKS / "04-cascade.ipynb", source)
    lessons = '["00-play", "04-cascade", "week 2", "01-counting.ipynb"]'
    (source / "course.toml").write_text(
        f'lessons = {lessons}\nprojects = []\n[hints]\ntotal_mines = "Ours."\n'
    )
    return source


def test_the_kits_lessons_are_picked_and_ordered(picked, tmp_path, minelib, monkeypatch):
    minelib("start", folder := tmp_path / "course", "--lessons", picked)
    monkeypatch.chdir(folder)
    minelib("start"), minelib("update")
    order = ["00-play.ipynb", "04-cascade.ipynb", "week 2.ipynb", "01-counting.ipynb"]
    assert in_sight(folder) == sorted([*order, "minelib-record.jsonl"])
    nexts = [re.findall(r"(?m)^Next: .*\((.*)\)", prose(folder / name)) for name in order]
    assert nexts == [["04-cascade.ipynb"], ["week%202.ipynb"], ["01-counting.ipynb"], []]
    linked = {
        file for name in order for file in re.findall(r"\]\(([^)#]+ipynb)", prose(folder / name))
    }
    assert linked == {"04-cascade.ipynb", "week%202.ipynb", "01-counting.ipynb"}
    assert "| [01 · Counting]" in prose(folder / order[0]) and "03 · Placement" not in prose(
        folder / order[0]
    )
    titles = re.findall(r"(?m)^(.+)  \d+ of", str(progress()))
    assert titles == ["04 · Cascade", "Week 2", "01 · Counting"]
    assert str(hint("total_mines")) == "**Hint 1 of 1.** Ours." and "of 3." in str(hint("on_board"))


def test_a_change_of_plan_reaches_a_student_and_loses_nothing(picked, course_folder, minelib):
    check("cell_number", lambda row, col, rows, cols: row * cols + col)
    assert "newer version of 00-play.ipynb" in minelib("start", "--lessons", picked)
    minelib("update")
    assert sources(read(course_folder / "04-cascade.ipynb"))[-1].endswith(
        "Next: [Week 2](week%202.ipynb)"
    )
    assert not (course_folder / "03-placement.ipynb").exists() and "✓ cell_number" in str(
        progress()
    )
    assert "place_mines" not in str(progress())
    (picked / "course.toml").write_text('lessons = ["draft", "04-cascade", "04b-recursion"]')
    assert "no longer has week 2.ipynb. It is now backups/" in minelib("update")
    assert (course_folder / "draft.ipynb").exists()
    assert not (course_folder / "00-play.ipynb").exists()
    assert (
        sources(read(course_folder / "04-cascade.ipynb"))[-1]
        == sources(read(NOTEBOOKS / "04-cascade.ipynb"))[-1]
    )
    assert "of 3." in str(hint("total_mines"))


def test_a_dropped_lesson_stays_dropped_when_the_instructors_folder_has_gone(
    picked, tmp_path, minelib, monkeypatch
):
    minelib("start", folder := tmp_path / "course", "--lessons", picked)
    before = contents(folder)
    picked.rename(tmp_path / "elsewhere")
    assert "is up to date" in minelib("update", folder) and contents(folder) == before


def test_folders_that_are_handed_out_week_by_week_add_up(tmp_path, course_folder, minelib):
    for week in "12":
        write_notebook(
            tmp_path / week / f"week{week}.ipynb", [f"# Week {week}", f"check('task{week}', f)"]
        )
        (tmp_path / week / f"m{week}.py").write_text(
            f"from minetutor import *\nExercise('task{week}', abs, cases=[1])"
        )
        minelib("start", "--lessons", tmp_path / week)
    assert check("task1", abs).passed
    assert "Week 1  1 of 1" in str(progress()) and "Week 2  0 of 1" in str(progress())


def test_a_careless_instructor_leaks_nothing_and_strands_no_pass(tmp_path, minelib):
    source, folder = write_course(tmp_path / "words"), tmp_path / "class" / "ada"
    (source / "course.toml").rename(source / "Course.toml.txt")
    for name in "spelling.py.bak", "spelling.py~", "answers.py.txt", "~$notes.docx", "keys.py":
        (source / name).write_text("secret = 1")
    (source / "wide.py").write_text("from minetutor import Exercise", encoding="utf-16")
    (
        (source / "week1").mkdir(),
        (source / "mirrors.ipynb").rename(source / "week1" / "mirrors.ipynb"),
    )
    assert "wide.py could not be loaded" in minelib("start", folder, "--lessons", source)
    assert not [name for name in in_sight(folder) if re.search("spelling|answers|notes|wide", name)]
    run_cells(folder, "check('backward', lambda word: word[::-1])")
    minelib("start", tmp_path / "class" / "bo", "--lessons", source)

    (source / "tasks").mkdir(), (source / "keys.py").rename(source / "tasks" / "keys.py")
    (source / "words.txt").write_text("ab cde")
    module = (
        (source / "spelling.py")
        .read_text()
        .replace("cases=WORDS", "cases=open('words.txt').read().split()")
    )
    (source / "spelling.py").unlink(), (source / "tasks" / "letters.py").write_text(module)
    minelib("update", folder), minelib("update", tmp_path / "class" / "bo")
    assert "keys.py" not in str(in_sight(folder))
    said = run_cells(folder / "week1", "progress()", "check('backward', my_answer('backward'))")
    assert "passed 1 of 2 exercises" in said and "passed all 2 cases" in said
    minelib("report", tmp_path / "class", "--output", tmp_path)
    columns, ada, _ = csv.reader(
        (tmp_path / "report.csv").read_text(encoding="utf-8-sig").splitlines()
    )
    assert (columns[4:], ada[4:]) == (
        ["letters:count_vowels", "letters:backward"],
        ["not started", "passed"],
    )


def test_an_instructors_solution_is_shown_with_its_helpers(tmp_path, course_folder, minelib):
    (source := tmp_path / "ours").mkdir()
    code = "N = 2\ndef half(x):\n    return x / N\ndef quarter(x):\n    return half(half(x))\n"
    (source / "ours.py").write_text(
        f"from minetutor import Exercise\n{code}Exercise('quarter', quarter, cases=[8])"
    )
    minelib("start", "--lessons", source)
    exec(str(solution("quarter")).strip("`").removeprefix("python"), space := {})
    assert space["quarter"](8) == 2


def test_a_folder_of_tasks_is_hidden_and_can_be_imported(tmp_path, minelib):
    write_notebook(
        (source := tmp_path / "ours") / "week.ipynb", ["from tasks.week import size", "size"]
    )
    (source / "tasks").mkdir()
    (
        (source / "tasks" / "__init__.py").touch(),
        (source / "tasks" / "models.py").write_text("size = abs"),
    )
    module = "from minetutor import Exercise\nfrom . import models\nsize = Exercise('size', models.size, cases=[1])"
    (source / "tasks" / "week.py").write_text(module)
    minelib("start", folder := tmp_path / "course", "--lessons", source)
    assert [name for name in in_sight(folder) if "tasks" in name] == ["tasks/__init__.py"]
    assert "<Exercise size>" in run_cells(
        folder, *sources(read(folder / "week.ipynb")), "assert check('size', abs).passed"
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("lesons = []", "unknown key, 'lesons'.*Did you mean 'lessons'"),
        ("Title = 'A'", "unknown key, 'Title'.*Did you mean 'title'"),
        (
            "lessons = ['01-countng']",
            "lessons has '01-countng', and neither.*Did you mean '01-counting'",
        ),
        ("decks = ['../course']", "decks has '../course', and neither"),
        ("lessons = ['00-play', '00-play.ipynb']", "lists 00-play.ipynb twice"),
        ("lessons = [1, 2]", "lessons must be a list of texts"),
        ("lessons = []\nprojects = []", "no lesson and no project"),
        ("title = 3", "title must be text"),
        ("title = Grids", "line 1, column 9., in 'title = Grids'. Text goes in straight quotes"),
        ("hints = ['a']", "hints must be a table"),
        ("[hints]\nlessons = ['00-play']", "lessons comes after the line"),
        (
            "[hints]\ntotal_mine = ['a']",
            "no exercise called 'total_mine'. Did you mean 'total_mines'",
        ),
        ("[hints]\n00-mines = ['a']", "no exercise called '00-mines'"),
    ],
)
def test_a_fault_in_the_file_is_named_and_nothing_is_written(text, words, tmp_path, minelib):
    (tmp_path / "course.toml").write_text(text)
    with pytest.raises(SystemExit, match=f"^minelib: .*course.toml.*{words}"):
        minelib("start", tmp_path / "new", "--lessons", tmp_path)
    assert list(contents(tmp_path)) == ["course.toml"]
