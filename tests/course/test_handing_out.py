"""A course hands out what it needs and nothing else, and takes back what it no longer needs."""

import json
import re
import shutil
import sys
import zipfile
from datetime import date

import nbformat
import pytest

from minetutor.course import material
from tests.browser.site import needs_site_extra
from tests.course.test_course_file import in_sight
from tests.course.test_course_folder import contents, read
from tests.course.test_migrations import start_with, with_kit
from tests.course.words import write_course, write_notebook
from tests.grading.course import Course
from tests.student.kernel import run_cells
from tests.support import ROOT, needs_teach_extra, released

NAME = "zebedee"  # a student's
ONLY_A = 'lessons = ["a"]\nprojects = []\n'


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def handed_out(source):
    return sorted(material.of(source).own)


@pytest.mark.parametrize(
    ("cell", "needed"),
    [
        ("open('data/words.txt')", ["data/words.txt"]),
        ('Path("./data") / "words.txt"', ["data/words.txt"]),
        ("os.path.join('data', 'my #1 list')", ["data/my #1 list"]),
        (r"open('data\\words.txt')", ["data/words.txt"]),
        ("!cat data/words.txt", ["data/words.txt"]),
        ("# Look\n\nIt's in data/words.txt.", ["data/words.txt"]),
        ("# Look\n\n![A board](a%20board.png 'Nice') <!-- roster.csv -->", ["a board.png"]),
        ('# Look\n\n<img src="a%20board.png">', ["a board.png"]),
        ("import os, helper as h", ["data/words.txt", "helper.py"]),
        ("%run helper.py", ["data/words.txt", "helper.py"]),
        (
            "from kit import (\n  one,  # and not two\n)",
            ["kit/__init__.py", "kit/inner.py", "kit/one.py"],
        ),
        ("from os import helper\nx = 'roster'  # open('roster.csv')", []),
        ("open('words.txt'), open('old-roster.csv'), 'data'", []),
        ("# Later\n\n[The exam](exam.ipynb), and `report.csv`", []),
    ],
)
def test_what_a_notebook_imports_links_or_names(tmp_path, cell, needed):
    files = dict.fromkeys(
        ["data/words.txt", "data/my #1 list", "a board.png", "roster.csv", "report.csv"], ""
    )
    files |= {
        "kit/__init__.py": "",
        "kit/one.py": "from . import inner",
        "kit/inner.py": "",
        "kit/two.py": "",
    }
    write(tmp_path, files | {"helper.py": "WORDS = open('data/words.txt')", "course.toml": ONLY_A})
    write_notebook(tmp_path / "a.ipynb", [cell])
    write_notebook(tmp_path / "exam.ipynb", ["open('roster.csv')"])
    assert handed_out(tmp_path) == sorted(["a.ipynb", *needed])


def test_a_module_that_the_course_does_not_use_is_held_back(tmp_path):
    exercise, question = "it = Exercise('{}', abs, cases=[1])", "Question('{}', 'One?', 1)"
    declared = dict.fromkeys(["week", "spare", "exam", "imported"], exercise) | dict.fromkeys(
        ["poll", "resit"], question
    )
    write(
        tmp_path,
        {
            f"{name}.py": f"from minetutor import *\n{text.format(name)}"
            for name, text in declared.items()
        },
    )
    write_notebook(tmp_path / "a.ipynb", ["check('week', f)", "for name in ['poll']: ask(name)"])
    write(
        tmp_path,
        {"quiz.py": "from minetutor import *\n@generator('sums', 'trace')\ndef one(rng): pass"},
    )
    write_notebook(
        tmp_path / "b.ipynb",
        [
            "check('exam', f)",
            "ask('resit')",
            "ask('poll')",
            "from imported import it\ncheck(it, f)",
        ],
    )
    assert handed_out(write(tmp_path, {"course.toml": ONLY_A})) == [
        ".poll.py",
        ".spare.py",
        ".week.py",
        "a.ipynb",
    ]


def test_files_adds_to_them_but_nothing_private(tmp_path):
    private = [
        "data/report.csv",
        "grades.csv",
        "quizzes/a/key.csv",
        "upload/a.csv",
        "nbgrader_config.py",
    ]
    write(
        tmp_path,
        dict.fromkeys(
            [*private, "data/a.csv", "data/grades.csv", "data/b.txt", "notes/x/y.md"], ""
        ),
    )
    (
        write_notebook(tmp_path / "a.ipynb", ["1"]),
        write_notebook(tmp_path / "release/b/b.ipynb", ["2"]),
    )
    write(tmp_path, {"course.toml": ONLY_A + 'files = ["**/*.csv", "notes", "release/b/b.ipynb"]'})
    assert handed_out(tmp_path) == [
        "a.ipynb",
        "data/a.csv",
        "data/grades.csv",
        "notes/x/y.md",
        "release/b/b.ipynb",
    ]
    assert material.account_of(material.of(tmp_path), tmp_path)[1:] == [
        "Left out, as private: data/report.csv, grades.csv, nbgrader_config.py, quizzes/, upload/.",
        "Left out: data/b.txt.",
    ]


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        ("grades.csv", "grades.csv is private"),
        ("submitted/*/*.ipynb", "ipynb is private"),
        ("link.csv", "link.csv is private"),
        ("date.txt", "fits no file.*Did you mean 'data.txt'"),
        ("../*", "not a path inside"),
    ],
)
def test_an_entry_of_files_that_gives_nothing_is_refused(tmp_path, minelib, pattern, words):
    source = write(
        tmp_path / "ours", dict.fromkeys(["nbgrader_config.py", "grades.csv", "data.txt"], "")
    )
    write_notebook(source / "submitted/ada/a.ipynb", ["1"])
    try:
        (source / "link.csv").symlink_to("grades.csv")
    except OSError:
        pytest.skip("this user cannot make a link")
    write(source, {"course.toml": f"files = [{pattern!r}]"})
    with pytest.raises(SystemExit, match=words):
        minelib("start", tmp_path / "new", "--lessons", source)
    assert not (tmp_path / "new").exists()


def test_an_assignment_is_left_out_unless_listed_and_its_source_is_refused(tmp_path):
    shutil.copy(ROOT / "notebooks/coursework/source/counting/counting.ipynb", tmp_path)
    assert handed_out(tmp_path) == []
    write(tmp_path, {"course.toml": "lessons = ['counting']"})
    with pytest.raises(ValueError, match="has coursework answers in it"):
        handed_out(tmp_path)


def test_a_submitted_module_is_never_run(tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')  # Exercise 1"
    write(
        tmp_path,
        {"nbgrader_config.py": "", "course.toml": "", "submitted/ada/counting/helper.py": code},
    )
    assert handed_out(tmp_path) == [] and not (tmp_path / "ran").exists()


def test_an_update_takes_back_what_the_student_has_not_changed_and_does_not_need(tmp_path, minelib):
    source, folder = write_course(tmp_path / "words"), tmp_path / "course"
    write(source, dict.fromkeys(["data/deep/a.txt", "data/b.txt", "data/c.txt"], "given"))
    settings = (source / "course.toml").read_text()
    write(source, {"course.toml": f"files = ['data']\n{settings}"})
    minelib("start", folder, "--lessons", source)
    write(folder, {"data/b.txt": "mine", "mine.py": "open('data/c.txt')"})
    answered, only_run = read(folder / "vowels.ipynb"), read(folder / "mirrors.ipynb")
    answered.cells[-1].source += "  # mine"
    only_run.cells[-1].execution_count = 1
    (
        nbformat.write(answered, folder / "vowels.ipynb"),
        nbformat.write(only_run, folder / "mirrors.ipynb"),
    )

    write_notebook(source / "a.ipynb", ["1"]), write(source, {"course.toml": ONLY_A})
    assert "no longer has data/deep/a.txt, mirrors.ipynb, projects/poem.ipynb" in minelib(
        "start", folder
    )
    assert "Took back data/deep/a.txt, " in minelib("update", folder)
    kept = [
        "data/b.txt",
        "data/c.txt",
        "mine.py",
        "minelib-record.jsonl",
        "shouting.py",
        "vowels.ipynb",
    ]
    backups = [f"backups/{name} {date.today()}.ipynb" for name in ("mirrors", "projects/poem")]
    assert in_sight(folder) == ["a.ipynb", *backups, *kept]
    assert not (folder / "data/deep").exists() and "is up to date" in minelib("update", folder)
    assert "count_vowels: wrong" in run_cells(folder, "check('count_vowels', len)")

    write(source, {"course.toml": settings})
    assert "Copied mirrors.ipynb, projects/poem.ipynb" in minelib("update", folder)


def test_last_weeks_folder_is_not_taken_back(tmp_path, minelib):
    for week in "12":
        write_notebook(tmp_path / week / f"week{week}.ipynb", ["1"])
        write(
            tmp_path / week,
            {"course.toml": "files = ['*.txt']", f"{week}a.txt": "", f"{week}b.txt": ""},
        )
        minelib("start", folder := tmp_path / "course", "--lessons", tmp_path / week)
    (tmp_path / "2" / "2b.txt").unlink()
    assert "Took back 2b.txt," in minelib("update", folder) and "is up to date" in minelib(
        "update", folder
    )
    assert {"week1.ipynb", "1a.txt", "1b.txt", "week2.ipynb", "2a.txt"} <= set(in_sight(folder))


@pytest.fixture(scope="module")
def version_3(tmp_path_factory):
    return released(3, tmp_path_factory.mktemp("kit"))


@pytest.mark.slow
def test_weekly_folders_of_version_3_stay_whole(version_3, tmp_path, minelib):
    for week in "12":
        write_notebook(tmp_path / week / f"week{week}.ipynb", ["1"])
        write(tmp_path / week, {f"{week}.txt": ""})
        folder = start_with(
            version_3, "minetutor.cli", tmp_path / "course", "--lessons", tmp_path / week
        )
    minelib("update", folder), minelib("update", folder)
    assert {"week1.ipynb", "1.txt", "week2.ipynb"} <= set(in_sight(folder))


@pytest.fixture
def after_a_term(tmp_path, minelib):
    """One folder for the lessons, the coursework, a quiz and the reports, with a roster and an exam in it."""
    needs_teach_extra()
    course = Course(tmp_path / "ours")
    write(
        course.folder,
        {"course.toml": "projects = []", "roster.csv": f"id\n{NAME}\n", "exam.md": NAME},
    )
    write_notebook(course.folder / "a.ipynb", ["# A", "open('words.txt').read()"])
    write(course.folder, {"words.txt": "one two"})
    course.grade("counting")
    course.hand_in(
        NAME, "counting", course.filled_in("counting", course.answers("counting"), f"By {NAME}.")
    )
    course.grade("counting", "--roster", "roster.csv")
    course.run(
        "minelib",
        "quiz",
        "week3",
        "--roster",
        "roster.csv",
        "--topics",
        "retry_wastes",
        "--questions",
        1,
    )
    minelib("start", tmp_path / "homes" / NAME)
    minelib("report", tmp_path / "homes", "--output", course.folder / "reports")
    return course.folder


def with_the_name(folder):
    """The files that give the student's name away, by their own name or by what they hold."""
    files = contents(folder)
    for path in folder.rglob("*.whl"):
        with zipfile.ZipFile(path) as wheel:
            files |= {f"{path.name}/{name}": wheel.read(name) for name in wheel.namelist()}
    return [name for name, content in files.items() if NAME in name or NAME.encode() in content]


@pytest.mark.slow
def test_a_course_folder_gets_nothing_private_and_loses_what_version_3_gave(
    after_a_term, version_3, tmp_path, minelib
):
    minelib("start", tmp_path / "new", "--lessons", after_a_term)
    own = [
        name
        for name in in_sight(tmp_path / "new")
        if not re.match(r"\d\d[a-z]?-|python-primer|explore|minelib-record", name)
    ]
    assert own == ["a.ipynb", "words.txt"] and with_the_name(tmp_path / "new") == []

    old = start_with(version_3, "minetutor.cli", tmp_path / "old", "--lessons", after_a_term)
    assert {"grades.csv", "reports/report.html", "quizzes/week3/key.csv"} <= set(with_the_name(old))
    (after_a_term / "roster.csv").unlink()
    minelib("update", old)
    corrected_lessons = re.compile(r"backups/(\d\d[a-z]?-|python-primer)")
    remaining = [name for name in in_sight(old) if not corrected_lessons.match(name)]
    assert remaining == in_sight(tmp_path / "new")
    # It is only ever added to, and has the old outline.
    assert with_the_name(old) == ["minelib-record.jsonl"]


@pytest.mark.slow
def test_a_site_gets_nothing_private_and_loses_what_version_3_gave(
    after_a_term, version_3, tmp_path, minelib
):
    needs_site_extra()
    site, script = tmp_path / "site", "from minetutor.cli import main; main()"
    write(after_a_term, {"course.toml": ONLY_A})
    as_it_was = shutil.copytree(after_a_term, tmp_path / "as it was")
    write_notebook(as_it_was / f"{NAME}.ipynb", ["1"])
    write(as_it_was, {"course.toml": f'lessons = ["a", "{NAME}"]\nprojects = []'})
    with_kit(
        version_3, tmp_path, sys.executable, "-c", script, "site", site, "--lessons", as_it_was
    )
    assert {"files/grades.csv", "files/reports/report.html"} <= set(with_the_name(site))
    # as a build that is killed leaves
    write(site, {".minelib-draft-1": NAME, "wheels/.minelib-draft-2": NAME})

    said = minelib("site", site, "--lessons", after_a_term)
    assert (
        "Students get: a.ipynb, words.txt.\n" in said
        and "Left out: exam.md, release/, reports/, roster.csv." in said
    )
    assert re.search(
        "Left out, as private: .*gradebook.db, grades.csv, .*quizzes/, .*submitted/", said
    )
    assert with_the_name(site) == [] and sorted(contents(site / "files")) == [
        "a.ipynb",
        "words.txt",
    ]
    listing = json.loads((site / "api/contents/all.json").read_bytes())
    assert [entry["name"] for entry in listing["content"]] == ["a.ipynb", "words.txt"]
