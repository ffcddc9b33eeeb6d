"""What changes over a term: files, marks, tasks and the kit itself. Each test grades more than once."""

import json
import os
import signal
import subprocess
import time

import psutil
import pytest
from nbformat.v4 import new_markdown_cell

from tests.grading.course import BIN, Course, as_file, cell_named, words
from tests.grading.slips import slipped
from tests.grading.test_marks import piece
from tests.support import released

pytestmark = pytest.mark.slow

ESSAY = "It does not work, because the steps have no opposites."


def notebook(course, *slips, essay=None):
    answers = course.answers("counting")
    return course.filled_in(
        "counting", answers | {task: slipped(task, answers[task]) for task in slips}, essay
    )


def totals(course):
    return {
        student: (row["status"], row["total"]) for student, row in course.sheet("counting").items()
    }


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def with_minelib(course):
    course.grade("counting")


def with_nbgrader(course):
    for command in ["autograde", "counting"], ["generate_feedback", "counting"], ["export"]:
        course.nbgrader(*command)


@pytest.mark.parametrize(
    "grade", [with_minelib, pytest.param(with_nbgrader, marks=pytest.mark.exhaustive)]
)
def test_new_files_and_new_marks(counting, grade):
    course = counting
    for student in "replaces", "numbers", "j_[v2]":
        course.hand_in(student, "counting", notebook(course, "wrong_number"))
    for student in "rewrites", "fixes_code":
        course.hand_in(student, "counting", notebook(course, "wrong_number", essay=ESSAY))
    grade(course)
    assert set(totals(course).values()) == {("graded", "14.0"), ("needs marking", "14.0")}

    for student in "rewrites", "fixes_code":
        course.mark(student, "counting", 4, "Well *put*.")
    course.mark("replaces", "counting", 1, cell="wrong_number-border")
    untouched = course.folder / "autograded" / "j_[v2]" / "counting" / "counting.ipynb"
    when = untouched.stat().st_mtime_ns
    course.hand_in("replaces", "counting", notebook(course))
    course.hand_in("numbers", "counting", notebook(course), "counting (2).ipynb")
    course.hand_in("rewrites", "counting", notebook(course, "wrong_number", essay="It works."))
    course.hand_in("fixes_code", "counting", notebook(course, essay=ESSAY))
    course.nbgrader("export")
    assert totals(course)["replaces"] == totals(course)["numbers"] == ("not graded yet", "")
    grade(course)
    assert totals(course) == {
        "replaces": ("needs marking", "14.0"),
        "numbers": ("graded", "16.0"),
        "j_[v2]": ("graded", "14.0"),
        "rewrites": ("needs marking", "14.0"),
        "fixes_code": ("graded", "20.0"),
    }
    assert "4 of 4 From your marker:Well put." in words(course.page("fixes_code", "counting"))
    assert "not marked yet" in course.page("rewrites", "counting")
    assert untouched.stat().st_mtime_ns == when


@pytest.mark.exhaustive
def test_a_mark_comes_back_with_its_essay_and_nothing_is_done_twice(counting):
    course = counting
    course.hand_in("ada", "counting", notebook(course, essay=ESSAY))
    gone = course.hand_in("bo", "counting", notebook(course))
    assert "Needs marking (1): ada." in course.grade("counting")
    course.mark("ada", "counting", 3)
    assert "0 graded now, 1 with new feedback" in course.grade("counting")
    assert "Total19 of 20" in words(course.page("ada", "counting"))
    assert "0 graded now, 0 with new feedback" in course.grade("counting")

    course.hand_in("ada", "counting", notebook(course, essay="It works."))
    gone.unlink()
    said = course.grade("counting")
    assert (
        "ada (written had 3 before the work changed)" in said
        and "the files are gone (1): bo" in said
    )
    assert (
        totals(course)["bo"] == ("not handed in", "")
        and not (course.folder / "feedback" / "bo" / "counting").exists()
    )
    course.hand_in("ada", "counting", notebook(course, essay=ESSAY))
    course.grade("counting")
    assert totals(course)["ada"] == ("graded", "19.0")


def test_changing_the_assignment(counting):
    course = counting
    cell_named(in_the_question := notebook(course), "question").source += f"\n\n{ESSAY}"
    course.hand_in("ada", "counting", in_the_question)
    course.hand_in("bo", "counting", notebook(course, "count_wrapped"))
    course.grade("counting")
    course.mark("ada", "counting", 4)
    course.mark("bo", "counting", 0)

    with course.editing("counting") as source:
        replacing("question", "A classmate", "A friend")(source)
        cell_named(source, "count_wrapped-narrow").metadata.nbgrader.points = 3
        added = piece(
            cell_named(source, "count_wrapped-large"),
            "# 3 points: plain.\n### BEGIN HIDDEN TESTS\n",
        )
        added.source += "assert count_wrapped([['m']]) == [[9]]\n### END HIDDEN TESTS"
        added.metadata.nbgrader.update(grade_id="count_wrapped-tiny", points=1)
        source.cells.insert(source.cells.index(cell_named(source, "count_wrapped-narrow")), added)
        source.cells.remove(cell_named(source, "count_within-extreme"))
    assert "2 graded now" in course.grade("counting", "--keep-marks")
    assert totals(course) == {"ada": ("graded", "22.0"), "bo": ("graded", "15.0")}
    text = "".join(cell.source for cell in course.read("release", "counting").cells)
    assert (
        "worth 7, 4, 3, 4 and 4 points" in text
        and "# 3 points: boards with one" in text
        and "# 1 point: plain" in text
    )
    assert "1 of 1: plain. 0 of 3: boards with one" in words(course.page("bo", "counting"))

    with course.editing("counting") as source:
        cell_named(source, "written").metadata.nbgrader.points = 2
    course.grade("counting")
    assert totals(course)["ada"] == ("needs marking", "18.0") and totals(course)["bo"] == (
        "needs marking",
        "15.0",
    )
    assert course.page("ada", "counting").count("<td>0.5</td>") == 4


def replacing(name, old, new):
    def change(source):
        assert old in cell_named(source, name).source
        cell_named(source, name).source = cell_named(source, name).source.replace(old, new)

    return change


def test_a_refused_change_loses_nothing(counting):
    course, path = counting, counting.folder / "source" / "counting" / "counting.ipynb"
    course.hand_in("ada", "counting", notebook(course, essay=ESSAY))
    course.grade("counting")
    course.mark("ada", "counting", 4)
    original, release = path.read_bytes(), contents(course.folder / "release")
    for reason, change in {
        "mistyped marker": replacing("count_wrapped-large", "BEGIN HIDDEN", "BEGIN HIDEN"),
        "fails the test count_wrapped-large": replacing(
            "count_wrapped-large", "len(B[0])", "len(b[0])"
        ),
        "you gave ada": lambda source: source.cells.remove(cell_named(source, "written")),
    }.items():
        with course.editing("counting") as source:
            change(source)
        assert reason in course.refusal("counting")
        if "marker" in reason:
            assert (
                reason
                in course.nbgrader("generate_assignment", "counting", "--force", check=False).stderr
            )
        assert contents(course.folder / "release") == release
        path.write_bytes(original)
    assert "0 graded now" in course.grade("counting") and totals(course) == {
        "ada": ("graded", "20.0")
    }


@pytest.mark.skipif(os.name != "posix", reason="it closes the terminal with a signal")
def test_the_terminal_is_closed(counting):
    course = counting
    for student in range(8):
        course.hand_in(f"s{student}", "counting", notebook(course))
    command, nowhere = [BIN / "minelib", "grade", "counting"], subprocess.DEVNULL
    # Under nohup, the command would inherit its deafness.
    usual = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    run = subprocess.Popen(
        command, cwd=course.folder, env=course.env, stderr=nowhere, start_new_session=True
    )
    signal.signal(signal.SIGHUP, usual)

    def states():
        return {
            json.loads(path.read_bytes())["state"]
            for path in course.folder.glob(".grading/*/students/*.json")
        }

    while states() != {"started", "graded"}:
        assert run.poll() is None
        time.sleep(0.02)
    helpers = psutil.Process(run.pid).children(recursive=True)
    os.killpg(run.pid, signal.SIGHUP)
    run.wait()
    alive = psutil.wait_procs(helpers, timeout=20)[1]
    assert [process for process in alive if process.status() != psutil.STATUS_ZOMBIE] == []
    course.nbgrader("export")
    assert set(totals(course).values()) == {("graded", "16.0"), ("not graded yet", "")}
    assert "8 graded now" not in course.grade("counting")
    assert list(totals(course).values()) == [("graded", "16.0")] * 8


def test_a_course_of_version_1(tmp_path):
    kit = released(1, tmp_path / "kit")
    course = Course(tmp_path / "course", kit / "notebooks" / "coursework")
    course.env["PYTHONPATH"] = str(kit)
    course.nbgrader("generate_assignment", "*")
    course.hand_in(
        "ada", "counting", notebook(course, "wrong_number", essay=ESSAY), "counting (1).ipynb"
    )
    (elsewhere := notebook(course)).cells.append(new_markdown_cell(ESSAY))
    course.hand_in("bo", "counting", elsewhere)
    course.hand_in("cy", "counting", notebook(course, essay=ESSAY))
    (renames := notebook(course)).cells[3].source += "\nrandom_rows = 3"
    course.hand_in("di", "counting", renames)
    course.hand_in("ed", "counting", notebook(course))
    course.hand_in("ed", "counting", "PK", "essay.docx")
    course.hand_in("ada", "cascade", course.filled_in("cascade", course.answers("cascade"), ESSAY))
    course.nbgrader("autograde", "*")
    for student, assignment in (
        ("ada", "counting"),
        ("bo", "counting"),
        ("cy", "counting"),
        ("ada", "cascade"),
    ):
        course.mark(student, assignment, 3, "Nearly.")
    course.mark("ed", "counting", 2)
    course.mark("ada", "counting", 1, cell="wrong_number-border")
    course.nbgrader("export")
    before = course.sheet()
    assert before["di"]["counting: total"] == "4.0"

    del course.env["PYTHONPATH"]
    course.hand_in("cy", "counting", notebook(course, essay="It works."))
    settings = course.folder / "nbgrader_config.py"
    settings.write_text(old := settings.read_text() + "c.Execute.timeout = 45\n")
    course.grade("counting")
    assert "timeout = 45" in settings.read_text() and not (course.folder / "safeguards.py").exists()
    assert [path.read_text() for path in course.folder.glob("backups/nbgrader_config *")] == [old]
    expected = {
        "ada": ("graded", "18.0"),
        "bo": ("graded", "19.0"),
        "cy": ("needs marking", "16.0"),
    }
    assert totals(course) == (
        expected := expected | {"di": ("graded", "16.0"), "ed": ("graded", "18.0")}
    )
    assert (
        list(course.sheet()["ada"]) == list(before["ada"])
        and course.sheet()["ada"]["cascade: total"] == "19.0"
    )
    assert all(
        text in words(course.page("ada", "counting"))
        for text in ("Nearly.", "Expected: (", "marker gave")
    )

    # The instructor takes the new hidden tests, and nbgrader has our plug-ins.
    newer = Course(tmp_path / "newer")
    name = "source/counting/counting.ipynb"
    (course.folder / name).write_bytes((newer.folder / name).read_bytes())
    with_nbgrader(course)
    # Her mark was for the old test.
    assert totals(course) == expected | {"ada": ("needs marking", "17.0")}


def test_a_course_of_version_2_keeps_every_mark(tmp_path):
    kit = released(2, tmp_path / "kit")
    course = Course(tmp_path / "course", kit / "notebooks" / "coursework")
    course.env["PYTHONPATH"] = str(kit)

    for name in "counting", "placement":
        course.grade_as_released(name)
    course.hand_in("ada", "counting", notebook(course, "wrong_number", essay=ESSAY))
    old_line = "from minelib import EIGHT, Board, Exercise, check, neighbors, show\n"
    # Their answers depend on the old line, in a cell of theirs and in a module.
    own = notebook(course, essay=ESSAY)
    cell_named(own, "count_wrapped-answer").source = "from helper import count_wrapped"
    answer = cell_named(own, "count_bricks-answer")
    answer.source = (
        old_line + "near = neighbors\n" + answer.source.replace(":\n", ":\n    near\n", 1)
    )
    course.hand_in("bo", "counting", own)
    helper = old_line + course.answers("counting")["count_wrapped"]
    course.hand_in("bo", "counting", helper, "helper.py")
    course.hand_in(
        "ada", "placement", course.filled_in("placement", course.answers("placement"), ESSAY)
    )
    late = notebook(course, "count_within")
    course.hand_in("di", "counting", first_essay := notebook(course, essay=ESSAY))
    for name in "counting", "placement":
        course.grade_as_released(name)
    (
        course.mark("ada", "counting", 3, "Nearly."),
        course.mark("ada", "placement", 2),
        course.mark("bo", "counting", 4),
    )
    course.mark("ada", "counting", 1, cell="wrong_number-border")
    course.mark(
        "bo",
        "counting",
        0.5,
        cell=next(
            c.id
            for c in own.cells
            if c.id.startswith("count_bricks-") and c.metadata.nbgrader.grade
        ),
    )
    course.mark("di", "counting", 1, "Too short.")
    course.hand_in("di", "counting", notebook(course, essay="It works."))
    course.grade_as_released("counting")
    before, source = course.sheet(), (course.folder / "source/counting/counting.ipynb").read_bytes()
    assert (
        before["bo"]["counting: count_wrapped"] == "4.0"
        and before["ada"]["placement: total"] == "18.0"
    )

    del course.env["PYTHONPATH"]
    assert (
        "3 graded now" in (said := course.grade("counting"))
        and "Mended the imports in source/counting/" in said
    )
    course.nbgrader("autograde", "placement"), course.nbgrader("export")
    assert course.sheet() == before and "Nearly." in course.page("ada", "counting")
    assert [path.read_bytes() for path in course.folder.glob("backups/source/counting/*")] == [
        source
    ]
    assert (
        "from minetutor import Exercise, check"
        in course.read("release", "counting").cells[1].source
    )
    assert "di (written had 1 and “Too short.”" in said and "Too short" not in course.page(
        "di", "counting"
    )
    course.hand_in("cy", "counting", late), course.hand_in("di", "counting", first_essay)
    assert (
        "Mended" not in course.grade("counting")
        and course.sheet()["cy"]["counting: count_bricks"] == "4.0"
    )
    assert totals(course)["di"] == ("graded", "17.0") and "Too short" in course.page(
        "di", "counting"
    )

    # A line that a student wrote is not rewritten, and costs no mark in silence.
    answer.source = answer.source.replace(
        "near = neighbors", "from minelib import check, neighbors as near"
    )
    course.hand_in("bo", "counting", own)
    assert "bo (count_bricks met" in course.grade("counting") and totals(course)["bo"][0] == "held"


@pytest.mark.exhaustive
def test_the_exchange(tmp_path):
    course, home = Course(tmp_path / "course"), tmp_path / "student"
    (course.folder / "source" / "counting" / "data.txt").write_text("data")
    course.grade("counting")
    home.mkdir(), (tmp_path / "exchange").mkdir(), (tmp_path / "exchange").chmod(0o777)
    where = [
        f"--Exchange.root={tmp_path / 'exchange'}",
        f"--Exchange.cache={tmp_path / 'cache'}",
        "--course=minesweeper",
    ]

    def as_student(*command):
        subprocess.run([BIN / "nbgrader", *command, *where], cwd=home, env=course.env, check=True)

    course.nbgrader("release_assignment", "counting", *where)
    as_student("fetch_assignment", "counting")
    assert sorted(path.name for path in home.glob("counting/*")) == ["counting.ipynb", "data.txt"]
    (home / "counting" / "counting.ipynb").write_text(as_file(notebook(course)), encoding="utf-8")
    as_student("submit", "counting")
    course.nbgrader("collect", "counting", *where)
    course.grade("counting")
    course.nbgrader("release_feedback", "counting", *where)
    as_student("fetch_feedback", "counting")
    [page] = home.glob("counting/feedback/*/counting.html")
    assert "Total16 of 20" in words(page.read_text(encoding="utf-8"))
