"""A verdict is the same on any computer, and the student's side needs no large library."""

import itertools
import subprocess
import sys

import pytest

from minetutor import Exercise, check
from mineview import guard, stopwatch
from tests.support import ROOT
from tests.tasks.answers import FOUR_IFS, QUEUE, RETRY, but, function


def slow_clock(monkeypatch, gaps):
    """Make each line of a student's code seem to take the next of these numbers of seconds."""
    times, now = itertools.accumulate(gaps), [0]

    def tick():
        now[0] = next(times)
        return now[0]

    monkeypatch.setattr(guard, "monotonic", tick)
    monkeypatch.setattr(stopwatch, "processor_time", lambda: now[0])
    monkeypatch.setattr(stopwatch, "slowness", lambda: 1)


@pytest.mark.parametrize(
    ("name", "source"), [("count_cardinal", FOUR_IFS), ("place_mines", RETRY), ("reveal", QUEUE)]
)
def test_a_right_answer_passes_on_a_computer_that_is_slow_and_often_paused(
    monkeypatch, name, source
):
    # 100 µs between looks at the clock
    slow_clock(monkeypatch, (3600 if n % 20_000 == 5 else 0.0001 for n in itertools.count()))
    monkeypatch.setattr(stopwatch, "slowness", lambda: 100)
    verdict = check(name, function(source))
    assert verdict.passed and not verdict.advice


def test_time_that_other_programs_have_is_not_charged(monkeypatch):
    # A line waits this long for its turn.
    monkeypatch.setattr(guard, "monotonic", itertools.count(step=0.2).__next__)
    assert check(
        "total_mines",
        function("def f(B):\n for _ in range(150):\n  pass\n return str(B).count('m')"),
    ).passed


@pytest.mark.parametrize(("slowness", "is_stopped"), [(1, True), (50, False)])
def test_a_slow_computer_is_given_longer(monkeypatch, slowness, is_stopped):
    slow_clock(monkeypatch, itertools.repeat(0.1))
    monkeypatch.setattr(stopwatch, "slowness", lambda: slowness)
    assert (
        bool(guard.guarded(function("def f():\n for _ in range(500):\n  pass")).stopped)
        == is_stopped
    )


def test_an_endless_loop_is_stopped_by_its_lines_even_if_no_time_passes(monkeypatch, low_limits):
    slow_clock(monkeypatch, itertools.repeat(0))
    assert (
        "60,000 lines" in check("reveal", function(but(QUEUE, "todo.popleft()", "todo[0]"))).details
    )


def test_the_clock_is_the_last_resort_and_is_waited_for_once(monkeypatch):
    ticks = itertools.count()
    slow_clock(monkeypatch, (0.1 for _ in ticks))
    verdict = check("total_mines", function("def f(B):\n while True:\n  pass"))
    assert verdict.status == "too slow" and "seconds without" in verdict.details
    assert next(ticks) < 1200


LIGHT = """
import sys, threading
sys.modules.update(dict.fromkeys(["psutil", "numpy", "scipy", "matplotlib", "PIL"]))
def no_thread(self):
    raise RuntimeError("can't start new thread")
threading.Thread.start = no_thread

from minelib import *
from minelib.display import plot
from minetutor import check
from minetutor.checking import fairness
from minetutor.student.catalog import find
from minetutor.student.outline import kit_outline

board, game = Board.random(9, 9, 10, seed=1), Game.new(100, 100, 10)
player = play(game, count=count_mines)
for col in range(99):
    game.flag(0, col)
assert player.grid.frame["symbols"][0].count("F") == 99
for thing in board, show(board, order=[(0, 0)], chances={(1, 1): 0.5}), player, edit(board), replay(board):
    assert "image/svg+xml" in thing._repr_mimebundle_()[0]["text/html"]
assert "could not be loaded" in plot("T", "x", "y", theory={"a": {1: 1}}).html()
fairness.SIZES = {(2, 3, 2): 200, (5, 7, 4): 50}
lessons = [part for part in kit_outline().parts if part.kind == "lessons" and part.title[:2] != "08"]
for exercise in (find(name, None) for part in lessons for name in part.exercises):
    assert check(exercise.name, exercise.solution)
    for wrong in filter(callable, [exercise.starter, *exercise.mistakes[:1]]):
        assert "text/html" in check(exercise.name, wrong)._repr_mimebundle_()
"""


@pytest.mark.slow
def test_boards_and_checks_need_no_large_library_and_no_thread():
    subprocess.run([sys.executable, "-c", LIGHT], cwd=ROOT, check=True, timeout=120)


@pytest.mark.slow
def test_an_answer_may_import_scipy_for_the_first_time():
    script = "import psutil\nfrom minetutor import check\ndef f(B):\n import scipy.stats\n return str(B).count('m')\n"
    subprocess.run(
        [sys.executable, "-c", script + "assert check('total_mines', f)"], check=True, timeout=120
    )


def test_a_call_is_given_longer_where_the_model_answer_is_slow(monkeypatch):
    slow_clock(monkeypatch, itertools.repeat(0.01))
    answer = function("def f(n):\n for _ in range(200):\n  pass\n return n")
    exercise = Exercise("same", lambda n: n, cases=[1])
    assert check(exercise, answer).status == "too slow"
    monkeypatch.setattr("minetutor.checking.exercise.processor_time", itertools.count().__next__)
    assert check(exercise, answer).passed
