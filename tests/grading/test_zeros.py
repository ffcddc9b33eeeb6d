"""Nobody gets a zero that is not theirs."""

import os
import subprocess
import time

import psutil
import pytest

from tests.grading.course import BIN, Course, as_file, cell_named, words
from tests.grading.lms import MOODLE, uploaded_marks, zipped
from tests.grading.test_marks import piece
from tests.grading.test_term import ESSAY, notebook, totals

cells = pytest.importorskip("minetutor.grading.cells")

RIGHT = 'def f(x):\n    """Twice x."""\n    y = x - 1\n    return [y + 1, "a"][0] * 2\n'
UNTIDY = [
    *(RIGHT + more for more in ["print(f(1)", "print(f(1)))", "for x in y\n    f(x)", "if f(1):", "It's right"]),
    *(RIGHT + more for more in ['"""never closed', "  f(1)", "    print(y", "\n      f(1)", "def f(x)\n    return 1"]),
    *(more + RIGHT for more in ["x = (\n", "if x:\n", "Task 1: my answer\n", "```python\n", "\ufeff", "x = 1\0\n"]),
    *(more + RIGHT for more in ["%%time\n", "# mine\n\n%%timeit -n 1\n", "%%capture out\n", "%%writefile f.py\n"]),
    *(RIGHT.replace(*pair) for pair in [(" ", "\xa0"), ('"a"', "“a”"), ('"a"', "‘a’"), ("-", "–"), ("*", "×")]),
    *(RIGHT.replace(*pair) for pair in [("y", "y\u200b"), ("(x):", "（x）："), ("    y", "\ty"), ("\n", "\n ")]),
    f"%%time\n{RIGHT}\nprint(“a”",
    f"T = [\n1,\n2,\n]\n@(lambda f: f)\n{RIGHT.replace('* 2', '* T[1]')}\nelse:\n",
]  # fmt: skip


@pytest.mark.parametrize("source", UNTIDY)
def test_what_can_be_read_is_read(source):
    space = {"get_ipython": lambda: type("Shell", (), {"run_cell_magic": print})}
    text, _ = cells.readable(source)
    exec(text, space)
    assert space["f"](4) == 8
    assert space["f"].__code__.co_firstlineno in (
        n for n, line in enumerate(source.split("\n"), 1) if "f" in line
    )


def test_code_that_runs_is_never_changed_and_an_error_keeps_its_line():
    assert cells.readable(code := "text = '“×”\xa0'") == (code, ())
    text, [error] = cells.readable("x = 1\n\ndef f(x)\n    return x\ny = 2")
    assert (
        text.split("\n")[:5] == ["x = 1", "", "", "", "y = 2"]
        and "line 3" in error
        and "expected ':'" in error
    )
    # Half a function is none.
    assert "def" not in cells.readable("def f(x):\n    y = 1\n    y +=\n    return y")[0]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("course"))
    course.grade("counting")
    model, blank = course.answers("counting"), course.filled_in("counting", {})
    script = "from minelib import EIGHT, neighbors\n" + "\n".join(model.values())
    spoiled = {
        t: f"%%timeit\n{c}\nprint({t}(".replace('"m"', "“m”").replace("    ", "\xa0 \xa0 ")
        for t, c in model.items()
    }
    imports = {
        "count_wrapped": "import absent, math\n"
        + model["count_wrapped"].replace("\n", "\n    math\n", 1)
    }
    imports["count_bricks"] = model["count_bricks"].replace("\n", "\n    absent\n", 1)
    for student, files in {
        "spoiled": {"counting.ipynb": course.filled_in("counting", spoiled)},
        "imports": {"counting.ipynb": course.filled_in("counting", model | imports)},
        "script": {"counting.ipynb": blank, "counting.py": script},
        "half": {
            "counting.ipynb": course.filled_in("counting", dict(list(model.items())[:2])),
            "rest.txt": script,
        },
        "only_script": {"counting.py": script.replace("\n", "\r\n")},
        "renamed": {"counting.ipynb": blank, "counting.txt": notebook(course)},
        "no_suffix": {"my work": notebook(course)},
        "untouched": {"counting.ipynb": blank},
        "in_a_pdf": {"counting.ipynb": course.filled_in("counting", {}, ESSAY), "code.pdf": "%PDF"},
        "cut_short": {"counting.ipynb": blank, "counting.json": as_file(notebook(course))[:-99]},
        "gave_up": {
            "counting.ipynb": course.filled_in(
                "counting", {"count_wrapped": "def count_wrapped(B): pass"}
            )
        },
    }.items():
        for name, content in files.items():
            course.hand_in(student, "counting", content, name)
    zipped(
        course.hand_in("zipped", "counting", "", "counting.ipynb.zip"),
        {"counting.ipynb": notebook(course)},
    )
    course.grade("counting")
    # Their essay is marked with everyone's, and their code is still unseen.
    course.mark("in_a_pdf", "counting", 3)
    course.grade("counting")
    course.said = course.attention()
    return course


@pytest.mark.slow
@pytest.mark.parametrize(
    ("student", "status", "total", "said"),
    [
        ("spoiled", "graded", "16.0", ""),
        ("imports", "held", "", "imports (count_bricks needs the module absent)"),
        (
            "zipped",
            "grading failed",
            "",
            "zipped (counting.ipynb.zip is a zip with a notebook in it, so unpack",
        ),
        ("script", "needs marking", "16.0", ""),
        ("half", "needs marking", "16.0", ""),
        ("only_script", "needs marking", "16.0", ""),
        ("renamed", "graded", "16.0", ""),
        ("no_suffix", "graded", "16.0", ""),
        ("untouched", "held", "", "untouched (counting.ipynb has not been touched)"),
        (
            "in_a_pdf",
            "held",
            "",
            "in_a_pdf (counting.ipynb has no code in it, so the work may be in code.pdf)",
        ),
        ("cut_short", "grading failed", "", "cut_short (counting.json is damaged"),
        ("gave_up", "graded", "0.0", ""),
    ],
)
def test_work_is_found_or_the_mark_is_held(course, student, status, total, said):
    assert totals(course)[student] == (status, total) and said in course.said


@pytest.mark.slow
def test_the_student_is_told_what_could_not_be_read_and_which_files_counted(course):
    assert "'(' was never closed" in words(course.page("spoiled", "counting"))
    assert "Graded from counting.ipynb, counting.py" in words(course.page("script", "counting"))


@pytest.mark.slow
def test_a_held_mark_is_not_uploaded_until_someone_has_looked(counting, tmp_path):
    (sheet := tmp_path / "sheet.csv").write_text(MOODLE, encoding="utf-8")
    files = {"Zoë Li_17_assignsubmission_file/counting.ipynb": counting.filled_in("counting", {})}
    files["Bo Park_18_assignsubmission_file/counting.ipynb"] = notebook(counting)
    counting.grade("counting", zipped(tmp_path / "a.zip", files), "--roster", sheet)
    assert uploaded_marks(counting) == {"Bo Park": "80.00"}
    counting.mark("zoe@example.edu", "counting", 0)
    assert (
        "0 graded now" in counting.grade("counting")
        and uploaded_marks(counting)["Zoë Li"] == "0.00"
    )


@pytest.mark.slow
def test_a_task_that_they_were_never_given(counting):
    course = counting
    theirs = notebook(course)
    cell_named(theirs, "wrong_number-answer").source += "\n# Any size."  # It is only a word.
    course.hand_in("ada", "counting", theirs)
    with course.editing("counting") as source:
        for cell in source.cells:
            # Its cells keep their ids.
            cell.source = cell.source.replace("count_bricks", "count_wall")
            if cell.id == "count_within-answer":
                cell.source = cell.source.replace("(B, reach)", "(B, reach, mine=0)")
            if cell.id.startswith("count_within"):
                cell.source = cell.source.replace("n % 3)", "n % 3, 9)").replace(
                    "(B, reach) for", "(B, reach, 9) for"
                )
        source.cells.append(added := piece(cell_named(source, "wrong_number-answer"), ""))
        added.source = (
            "def size(B):\n    ### BEGIN SOLUTION\n    return len(B)\n    ### END SOLUTION"
        )
        added.metadata.nbgrader.grade_id = "size-answer"
        source.cells.append(
            test := piece(cell_named(source, "wrong_number-border"), "assert size([1]) == 1")
        )
        test.metadata.nbgrader.grade_id = "size-test"
        source.cells.append(piece(cell_named(source, "question"), "Why?"))
        source.cells.append(piece(cell_named(source, "written"), "Because."))
        source.cells[-2].metadata.nbgrader.grade_id, source.cells[-1].metadata.nbgrader.grade_id = (
            "asks",
            "why",
        )
    said = course.grade("counting")
    assert totals(course) == {"ada": ("held", "")} and "another version of count_within" in said
    assert all(
        f"{task} is not in what they handed in" in said for task in ("count_bricks", "size", "why")
    )
    course.hand_in("ada", "counting", course.filled_in("counting", {"size": "size = len"}))
    assert "Nobody has a point for (4)" in course.grade("counting") and totals(course) == {
        "ada": ("graded", "2.0")
    }


def meddled_with(course, meddle):
    """What `minelib grade` prints, when `meddle` is given each of its processes that is waiting in a student's code."""
    slow = course.answers("counting")
    slow["count_wrapped"] += "\nimport time\nopen('waiting', 'w').close()\ntime.sleep(1)"
    course.hand_in("ada", "counting", course.filled_in("counting", slow))
    command = [BIN / "minelib", "grade", "counting"]
    with psutil.Popen(
        command, cwd=course.folder, env=course.env, stdout=subprocess.PIPE, text=True
    ) as run:
        seen = set()
        while run.poll() is None:
            try:
                for process in set(run.children(recursive=True)) - seen:
                    if os.path.exists(f"{process.cwd()}/waiting"):
                        meddle(process, len(seen))
                        seen.add(process)
            except psutil.Error:
                time.sleep(0.02)
            time.sleep(0.02)
        assert seen
        return run.stdout.read()


@pytest.mark.slow
@pytest.mark.parametrize(
    "meddle",
    [
        lambda process, n: n or process.kill(),
        pytest.param(lambda process, n: n or process.parent().kill(), marks=pytest.mark.exhaustive),
        pytest.param(
            lambda process, n: n or process.parent().parent().terminate(),
            marks=pytest.mark.exhaustive,
        ),
        lambda process, n: n or (process.suspend(), time.sleep(4), process.resume()),
    ],
    ids=["killed", "nursery killed", "worker killed", "held up"],
)
def test_a_fault_of_the_machine_costs_nothing(counting, meddle):
    with (counting.folder / "nbgrader_config.py").open("a") as settings:
        settings.write("c.Execute.timeout = 2\n")
    assert "Lost points" not in meddled_with(counting, meddle)
    assert totals(counting) == {"ada": ("graded", "16.0")} and "left out" not in counting.page(
        "ada", "counting"
    )


@pytest.mark.slow
@pytest.mark.exhaustive
def test_a_fault_that_lasts_leaves_the_work_not_graded(counting):
    said = meddled_with(counting, lambda process, _: process.kill())
    assert "through no fault of theirs (1): ada (Python was ended from outside, by SIGKILL)" in said
    assert totals(counting) == {"ada": ("not graded yet", "")}

    usual = (settings := counting.folder / "nbgrader_config.py").read_text()
    step = "lambda parent: lambda *_: open('/dev/full', 'wb', 0).write(b'x')"
    settings.write_text(f"{usual}c.Autograde.autograde_preprocessors.append({step})\n")
    assert "no fault of theirs (1): ada (OSError: [Errno 28] No space left" in counting.grade(
        "counting"
    )
    settings.write_text(usual)
    assert "1 graded now" in counting.grade("counting") and totals(counting) == {
        "ada": ("graded", "16.0")
    }
