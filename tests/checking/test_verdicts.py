"""Answers and exercises that are hard to judge rightly, or safely."""

import csv
import os
import subprocess
import sys
from random import Random

import nbformat
import numpy as np
import pytest

import minelib.arrays
from minetutor import Exercise, check, progress
from minetutor.checking import fairness
from minetutor.checking.verdict import Verdict
from minetutor.cli import main
from minetutor.measure import count_work
from minetutor.student import record
from minetutor.tasks import cascade, cost, shuffle
from minetutor.tasks.primer import with_mine_as_handed_out
from tests.refresh import run
from tests.tasks.answers import FOUR_IFS, QUEUE, RETRY, SHUFFLE, but, function, placing

SWAPS = but(
    SHUFFLE,
    "for i in range(n):",
    "for _ in range(100):\n        i = rng.randrange(n)",
    "randint(i,",
    "randint(0,",
)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "size", "words"),
    [
        (SWAPS, (16, 30), "mines in the first 99 cells"),
        (but(RETRY, "cols - 1", "min(cols, 20) - 1"), (16, 30), "columns 20 to 29"),
        (but(RETRY, "rows - 1", "min(rows, 20) - 1"), (30, 16), "rows 20 to 29"),
    ],
)
def test_a_placement_that_is_unfair_only_at_a_real_size_gets_its_heat_map(
    source, size, words, monkeypatch
):
    monkeypatch.setattr(
        fairness,
        "SIZES",
        {real: first // 2 for real, first in fairness.SIZES.items() if real[2] == 99},
    )
    monkeypatch.setattr(fairness, "SECOND_SAMPLE_FACTOR", 4)
    verdict = check("place_mines", function(source))
    [table] = verdict.tables
    assert verdict.status == "wrong" and words in str(verdict) and table.heat
    assert np.shape(table.grid) == size and np.mean(table.grid) == pytest.approx(
        100 * 99 / 480, abs=0.5
    )
    assert f"watch(f, {size[0]}, {size[1]}, 99, Random(7))" in verdict.call
    assert Verdict.from_data(verdict.as_data())._repr_mimebundle_() == verdict._repr_mimebundle_()


LOOPS = "def f(mask):\n p = np.pad(mask, 1).astype(int)\n return [[9 if x else p[r, c+1] + p[r+2, c+1] + p[r+1, c] + p[r+1, c+2] for c, x in enumerate(row)] for r, row in enumerate(mask)]"
SHORTCUTS = [
    ("count_array", function(LOOPS), "loops_over_cells"),
    ("shift_east", lambda mask: np.array([[False, *row[:-1]] for row in mask]), "loops_over_cells"),
    (
        "count_array",
        lambda mask: minelib.arrays.count_mines(mask, minelib.CARDINAL),
        "library_does_it",
    ),
    ("count_eight", minelib.count_mines, "library_does_it"),
    ("count_eight", lambda B: minelib.Board.parse(B).numbers(), "library_does_it"),
    ("count_cardinal", lambda B: minelib.count_mines(B, minelib.CARDINAL, "m"), "library_does_it"),
    ("place_mines", minelib.place_shuffle, "library_does_it"),
    ("deal_mines", lambda *args: minelib.place_retry(*args), "library_does_it"),
    ("reveal", minelib.cascade, "library_does_it"),
    ("uncover", lambda *args: set(minelib.cascade(*args)), "library_does_it"),
]


FAILING_SHORTCUTS = [
    ("reveal", lambda *args: cascade.uncover(*args), "another_cell_does_it"),
    ("shuffle_mines", lambda *args: shuffle.deal_mines(*args), "another_cell_does_it"),
    ("retry_with_list", cost.retry_with_set, "keeps_a_set"),
    ("seconds_for", lambda *args: 0.03, "times_something_else"),
    ("seconds_for", lambda *args: count_work(*args, Random(1)) * 0 + 0.03, "times_something_else"),
]


@pytest.mark.parametrize(("name", "answer", "mistake"), FAILING_SHORTCUTS)
def test_a_shortcut_that_leaves_nothing_of_the_task_fails(name, answer, mistake):
    verdict = check(name, answer)
    assert not verdict.passed and verdict.mistake == mistake


@pytest.mark.parametrize(("name", "answer", "mistake"), SHORTCUTS)
def test_a_shortcut_passes_but_is_told_so(name, answer, mistake):
    verdict = check(name, answer)
    assert (
        verdict.passed and verdict.mistake == mistake and "not what the task asks" in str(verdict)
    )
    assert f"~ {name}" in str(progress()) and record.current().entries()[-1].mistake == mistake


def test_the_report_tells_a_shortcut_from_a_pass_until_the_task_is_done(course_folder, tmp_path):
    for answer, state in (minelib.cascade, "passed by a shortcut"), (function(QUEUE), "passed"):
        check("reveal", answer)
        main(["report", str(tmp_path), "--output", str(tmp_path)])
        with (tmp_path / "report.csv").open(encoding="utf-8-sig") as file:
            assert [row["reveal"] for row in csv.DictReader(file)] == [state]
        assert "library does it" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "~" not in str(progress())


def test_the_projected_part_of_the_report_quotes_no_code(course_folder, tmp_path):
    assert (
        "B[r + 1]"
        in check("count_cardinal", function(but(FOUR_IFS, "r < rows - 1 and ", ""))).advice
    )
    main(["report", str(tmp_path), "--output", str(tmp_path)])
    projected = (tmp_path / "projector.html").read_text(encoding="utf-8")
    assert "beyond the last row" in projected and "B[r + 1]" not in projected


@pytest.mark.slow
def test_a_kernel_survives_answers_that_would_end_it_hang_it_or_flood_it(tmp_path):
    bodies = {
        "check('total_mines', f)": "`check` is inside the function",
        "watch(f, B)": "`watch` is inside the function",
        "exit()": "ends the whole of Python",
        "quit()": "ends the whole of Python",
        "input('Row?')": "nobody can answer input() here",
        "while True: display(B)": "It printed:\n[['_']]",
        "return [[0] * 20000] * 20000": "more than 5,000,000 items",
        "return play(Board((1, 2), []), count=f).game.view()": "total_mines:",
    }
    cells = [f"def f(B):\n    {body}\ncheck('total_mines', f)" for body in bodies]
    setup = (
        "from minelib import *\nfrom minetutor import *\nimport minetutor.checking.trials as trials\n"
        "import minetutor.tracing.tracer as tracer\ntrials.MOST_LINES = tracer.MOST_RECORDED_LINES = 500"
    )
    sources = [setup, *cells, "display(1)\nprint(input.__name__)"]
    _, *done, last = run(
        nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources))), tmp_path
    ).cells
    for cell, words in zip(done, bodies.values()):
        [output, _buttons] = cell.outputs
        assert words in output.data["text/plain"]
    assert [output.output_type for output in last.outputs] == ["display_data", "stream"]
    assert "diverted" not in last.outputs[1].text


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
@pytest.mark.parametrize(
    "every", ["combinations(cells, mines)", "permutations(cells, mines)", "permutations(cells)"]
)
def test_listing_every_layout_is_stopped_on_a_board_where_it_is_still_safe(every):
    source = placing(f"rng.choice(list(itertools.{every}))[:mines]")
    script = f"""
import resource
from tests.tasks.answers import function
from minetutor import check
f = function({source!r})
resource.setrlimit(resource.RLIMIT_AS, (4 * 10**9, 4 * 10**9))
verdict = check("place_mines", f)
assert (verdict.status, verdict.mistake) == ("too slow", "lists_every_layout"), verdict
exec(verdict.call)
assert int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) < 400_000  # getrusage counts the parent's
"""
    subprocess.run(
        [sys.executable, "-c", script],
        check=True,
        timeout=120,
        env=os.environ | {"OMP_NUM_THREADS": "1"},
    )


def test_float32_is_as_right_as_it_can_be():
    assert check(
        "share_with", lambda layouts, cell: np.mean([cell in x for x in layouts], dtype=np.float32)
    ).passed
    assert not check(
        "share_with", lambda layouts, cell: np.mean([cell in x for x in layouts]) * (1 + 1e-7)
    ).passed
    assert not check(
        Exercise("half", lambda n: n / 2, cases=[4_000_001]), lambda n: float(n // 2)
    ).passed


@pytest.mark.slow
def test_a_cascade_that_takes_exponential_time_is_told_why(monkeypatch):
    monkeypatch.setattr("minetutor.checking.trials.MOST_LINES", 60_000)
    verdict = check(
        "reveal",
        function(
            but(
                QUEUE,
                "seen.add((i, j))",
                "pass",
                "if grid[r]",
                "seen.add((r, c))\n        if grid[r]",
            )
        ),
    )
    assert (verdict.status, verdict.mistake) == (
        "too slow",
        "queued_again",
    ) and "is put in `todo`" in verdict.advice


def test_a_verdict_shows_the_arguments_the_printing_and_the_result_as_it_was():
    verdict = check(
        "on_board",
        lambda B, row, col: print("<row>", row) or (0 <= row <= len(B) and 0 <= col < len(B[0])),
    )
    assert "Given: row = 2, col = 0" in str(verdict) and "It printed:\n<row> 2" in str(verdict)
    assert "&lt;row&gt; 2" in verdict._repr_mimebundle_()["text/html"]
    assert "Yours:    [[0]]" in str(
        check("reveal", lambda grid, row, col: [list(line) for line in grid])
    )
    assert "Given: n = 3" in str(check(Exercise("double", examples=[(3, 6)]), lambda n: n))
    assert (
        check("on_board", function("def f(B, row, col):\n 0 <= row < len(B)")).mistake
        == "no_return"
    )


def test_a_bug_hunt_says_when_the_bug_is_a_changed_input():
    assert "it changes its input" in check("with_mine", with_mine_as_handed_out).summary


@pytest.mark.parametrize("model", [None, abs])
@pytest.mark.parametrize(
    "judge",
    [
        lambda result, n: result > 0,
        lambda result, n: np.int64(result) > 0,
        lambda result, n: None if result > 0 else "Not positive.",
        lambda result, n: (n < -5 and "Too low.") if n < 0 else result > 0,
        lambda result, n: result > 0 or "Not positive.",
    ],
)
def test_a_judge_may_answer_in_any_usual_way(judge, model):
    exercise = Exercise("positive", model, cases=[1, 2], judge=judge)
    assert check(exercise, lambda n: 7).passed and not check(exercise, lambda n: -7).passed


def test_a_fault_in_a_judge_is_not_the_students():
    for exercise in (
        Exercise("a", cases=[1], judge=lambda result, n: undefined),  # noqa: F821
        Exercise("a", abs, cases=[1], judge=lambda result, n: result[0]),
        Exercise("a", examples=[(1, 1)], judge=lambda result: None),
    ):
        with pytest.raises(ValueError, match="judge of a has a fault of its own"):
            check(exercise, abs)
    assert record.current().entries() == []
    assert (
        "form"
        in check(Exercise("a", abs, cases=[1], judge=lambda result, n: result > 0), str).summary
    )
    assert "fault is the judge's" in str(
        check(Exercise("a", cases=[1], judge=lambda result, n: result[0]), abs)
    )


def test_examples_count_beside_a_model_answer_and_so_do_its_cases():
    exercise = Exercise("double", lambda n: 2 * n, cases=[1], examples=[(5, 10)])
    assert [check(exercise, f).passed for f in (lambda n: 2, lambda n: 10, lambda n: n + n)] == [
        False,
        False,
        True,
    ]
    assert check(Exercise("double", lambda n: 2 * n, examples=[(5, 10)]), lambda n: 10).passed
    with pytest.raises(ValueError, match="gives 10, but its example says 11"):
        check(Exercise("double", lambda n: 2 * n, examples=[(5, 11)]), abs)


def test_libraries_are_known_where_sysconfig_gives_other_paths():
    script = (
        "import sysconfig, random, pytest; sysconfig.get_path = lambda name: '/opt/homebrew/opt/' + name\n"
        "from mineview.guard import is_students\n"
        "assert not is_students(random.__file__) and not is_students(pytest.__file__) and is_students('/home/a/b.py')"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("wrong", ["order[::-1]", "[goal]", "goal", "[(0, 0), (5, 5), goal]"])
def test_a_list_of_cells_is_not_taken_for_a_grid(wrong):
    verdict = check("way_back", function(f"def f(order, goal):\n    return {wrong}"))
    assert not verdict.passed and not verdict.tables and "Given: order = [(0, 0)" in verdict.details
    assert "row" not in verdict.advice.replace("(row, col)", "") and "×" not in verdict.summary


def test_a_slow_fair_placement_is_not_failed_for_using_up_the_check(monkeypatch):
    monkeypatch.setattr("minetutor.checking.trials.MOST_CHECK_LINES", 1_000_000)
    slow = but(
        RETRY, "rng):\n", "rng):\n    for _ in range(20_000 * (mines == 99)):\n        pass\n"
    )
    assert check("place_mines", function(slow)).passed


def test_a_function_pasted_inside_the_stub_is_an_attempt():
    answer = function("def f(B):\n    def g(B):\n        return 0")
    assert check("total_mines", answer).status == "wrong"


def test_rows_of_functions_are_not_said_to_hold_lists():
    verdict = check("count_cardinal", lambda B: [[len for _ in row] for row in B])
    assert not verdict.passed and "hold lists" not in verdict.advice
