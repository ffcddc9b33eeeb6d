import errno
import json
import os
import subprocess
from pathlib import Path

import pytest

from minetutor import Exercise, check, hint, my_answer, progress, solution
from minetutor.student import record
from minetutor.student.folder import RECORD
from minetutor.student.history import histories
from tests.course.kit import NOTEBOOK_OF
from tests.student.kernel import command, run_cells
from tests.support import ROOT


def right(B):
    return sum(row.count("m") for row in B)


def first_row(B):
    return B[0].count("m")


def lines(folder):
    return [json.loads(line) for line in (folder / RECORD).read_text(encoding="utf-8").splitlines()]


def events(folder):
    return [
        (entry.event, entry.verdict)
        for entry in record.parse((folder / RECORD).read_bytes())[0][1:]
    ]


def test_each_thing_is_written_at_once(course_folder):
    check("total_mines", first_row)
    attempt = lines(course_folder)[-1]
    assert (attempt["minelib"], attempt["verdict"], attempt["mistake"]) == (
        1,
        "wrong",
        "mines_missed",
    )
    assert attempt["input"] == "[['_'], ['m']]" and attempt["boards"] == [
        {"title": "Input", "grid": [["_"], ["m"]]}
    ]
    assert attempt["code"] == 'def first_row(B):\n    return B[0].count("m")\n'
    hint("total_mines")
    assert (lines(course_folder)[-1]["event"], lines(course_folder)[-1]["hint"]) == ("hint", 1)
    solution("total_mines")
    check("total_mines", right)
    assert events(course_folder) == [
        ("attempt", "wrong"),
        ("hint", ""),
        ("solution", ""),
        ("attempt", "right"),
    ]
    assert str(course_folder.parent) not in (course_folder / RECORD).read_text(encoding="utf-8")


def test_a_stub_and_unchanged_code_are_not_attempts_but_a_changed_helper_is(course_folder):
    cells = "ROW = 0", "def f(B): return B[ROW].count('m')", "check('total_mines', f)"
    run_cells(course_folder, "check('total_mines', lambda B: None)", *cells, *cells)
    run_cells(course_folder, *cells)
    assert len(events(course_folder)) == 1
    run_cells(course_folder, "ROW = -1", *cells[1:])
    assert [line.get("mistake") for line in lines(course_folder)] == [
        None,
        "mines_missed",
        "mines_missed",
    ]


def test_nothing_is_written_outside_a_course_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    check("total_mines", right), hint("total_mines"), solution("total_mines")
    assert my_answer("total_mines")([["m", "m"]]) == 2 and "✓ total_mines" in str(progress())
    assert os.listdir(tmp_path) == []


def test_a_subfolder_and_a_change_of_folder_stay_in_the_course(course_folder):
    (course_folder / "scratch").mkdir()
    page = run_cells(
        course_folder / "scratch", "print(progress()._repr_html_())", "%cd /", "hint('reveal')"
    )
    assert 'href="../01-counting.ipynb"' in page and events(course_folder) == [("hint", "")]


@pytest.mark.parametrize("leave", ["%cd /", "import os; os.chdir('..')"])
def test_a_change_of_folder_before_the_first_import_stays_in_the_course(course_folder, leave):
    run_cells(course_folder, "check('total_mines', len)", before_import=[leave])
    assert events(course_folder) == [("attempt", "wrong")]


def test_a_check_that_is_not_recorded_says_so(course_folder, tmp_path):
    by_name = "check('total_mines', len)"
    assert "This check is not recorded, since" in run_cells(tmp_path, by_name)
    assert "not recorded" not in run_cells(course_folder, by_name)
    not_of_a_course = "check(Exercise('size', abs, cases=[1]), abs)"
    not_attempted = "check('total_mines', lambda B: None)"
    assert "not recorded" not in run_cells(tmp_path, not_of_a_course, not_attempted)


def test_an_attempt_has_the_cell_that_its_function_was_written_in(course_folder):
    cell = "%%time\n# First try\ndef f(B):\n    return 0"
    with_comment = cell + "  # for now"
    run_cells(course_folder, cell, "1 + 1", "check('total_mines', f)", "check('total_mines', f)")
    run_cells(course_folder, with_comment, "check('total_mines', f)", "check('total_mines', len)")
    cells = [line["cell"] for line in lines(course_folder)[1:]]
    assert cells == [cell, with_comment, "check('total_mines', len)"]


@pytest.mark.slow
def test_two_kernels_at_once_lose_nothing(course_folder):
    cell = "for n in range(150): check(Exercise('{}' + str(n), abs, cases=[1]), lambda x: x)"
    kernels = [subprocess.Popen(command(cell.format(name)), cwd=course_folder) for name in "ab"]
    assert [kernel.wait(120) for kernel in kernels] == [0, 0]
    assert (
        len({line.get("exercise") for line in lines(course_folder)})
        == len(lines(course_folder))
        == 301
    )


def test_a_line_cut_anywhere_costs_only_itself(course_folder):
    whole = record.Entry("attempt", "reveal", verdict="wrong", code="é = '{\"minelib\": 1}'").line()
    start = (course_folder / RECORD).read_bytes()
    for length in range(1, len(whole) - 1):
        (course_folder / RECORD).write_bytes(start + whole[:length])
        hint("reveal")
        assert events(course_folder) == [("hint", "")]
        assert [entry.event for entry in record.parse(whole[:length] + whole)[0]] == ["attempt"]


JUNK = [
    b"\0\xff",
    b"[]",
    b"7",
    b"{}",
    b"[" * 10**5,
    b'{"minelib": 1, "event": "hint", "time": "soon"}',
]
JUNK += [b'{"minelib": 1, "event": "hint", "exercise": [], "time": "2026-01-01"}']
JUNK += [b'{"minelib": 2, "event": "hint", "exercise": "reveal", "time": "2026-01-01"}']


def test_junk_is_passed_over_and_left_in_place(course_folder):
    check("total_mines", right)
    damaged = b"\n".join([*JUNK, (course_folder / RECORD).read_bytes()])
    (course_folder / RECORD).write_bytes(damaged)
    assert check("total_mines", first_row).mistake and "passed 1 of" in str(progress())
    assert (course_folder / RECORD).read_bytes().startswith(damaged)
    assert record.parse(damaged)[1] == len(JUNK)


def test_a_record_that_cannot_be_written_waits_and_says_so(course_folder, monkeypatch):
    def read_only(
        path, mode="r", *args, real=Path.open, **options
    ):  # Permissions would not stop root.
        if "a" in mode:
            raise OSError(errno.EROFS, os.strerror(errno.EROFS))
        return real(path, mode, *args, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", read_only)
        hint("total_mines")
        verdict = check("total_mines", right)
        assert verdict.passed and "could not be saved" in str(verdict)
        assert "could not be saved" in verdict._repr_mimebundle_()["text/html"]
        assert (
            "✓ total_mines" in str(progress())
            and my_answer("total_mines")
            and events(course_folder) == []
        )
    assert "could not be saved" not in str(progress())
    assert events(course_folder) == [("hint", ""), ("attempt", "right")]


def test_a_deleted_record_starts_again(course_folder):
    (course_folder / RECORD).unlink()
    check("total_mines", right)
    assert [line["verdict"] for line in lines(course_folder)] == ["right"]


@pytest.mark.parametrize(
    ("steps", "state", "tries"),
    [
        ([], "not started", 0),
        ([hint], "not started", 0),
        ([solution, first_row], "stuck", 1),
        ([first_row, hint, right, solution, first_row], "passed", 2),
        ([first_row, solution, right], "passed after the solution", 2),
    ],
)
def test_states(steps, state, tries):
    for step in steps:
        step("total_mines") if step in (hint, solution) else check("total_mines", step)
    history = histories(record.current().entries())["total_mines"]
    assert (history.state, history.tries) == (state, tries)


def test_progress_outlives_the_kernel_and_links_to_what_is_next(course_folder):
    run_cells(course_folder, "check('cell_number', lambda row, col, rows, cols: row * cols + col)")
    total = sum("projects/" not in notebook for notebook in NOTEBOOK_OF.values())
    assert str(progress()).startswith(f"You have passed 1 of {total} exercises")
    assert "Next: shuffle_mines, in 03b · Shuffle." in str(progress())
    assert '<code>shuffle_mines</code>, in <a href="03b-shuffle.ipynb">' in progress()._repr_html_()
    assert all((course_folder / part.notebook).exists() for part in progress().others)


def test_an_own_exercise_never_passes_for_a_lessons_and_its_name_stays_text(course_folder):
    own = "check(Exercise('{}', abs, cases=[1]), abs)"
    run_cells(course_folder, own.format("reveal"), own.format("<b>"))
    assert "04 · Cascade  0 of" in str(progress()) and "notebook  2 of 2" in str(progress())
    assert check(Exercise("reveal", abs, cases=[1]), abs).passed
    assert "✓ &lt;b&gt;" in progress()._repr_html_()
    with pytest.raises(ValueError, match="not passed reveal yet"):
        my_answer("reveal")


def test_a_record_of_version_1_opens_whole(course_folder):
    """Never change this file: it stands for the records that students have."""
    (course_folder / RECORD).write_bytes(
        (ROOT / "tests" / "student" / "record-version-1.jsonl").read_bytes()
    )
    entries, unread = record.parse((course_folder / RECORD).read_bytes())
    assert (len(entries), unread, histories(entries)["count_eight"].state) == (
        5,
        0,
        "passed after the solution",
    )
    assert check("count_eight", my_answer("count_eight")).passed
