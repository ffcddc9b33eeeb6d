"""The guard that needs no trace function. tests/view/test_guard.py has the one that traces."""

import linecache
import sys
import textwrap
import threading
from functools import partial

import psutil
import pytest

from mineview.checkpoints.running import Guard
from mineview.guard import guarded
from tests.tasks.answers import FOUR_IFS, LEARNERS, RIGHT, function
from tests.view.test_guard import LOOPS

SPIN = "def spin(*_):\n    while True: pass\n"


def run(answer, *args, most_lines=10_000):
    return Guard(answer).run(partial(answer, *args), most_lines, 60)


def with_body(body):
    return function("import time\ndef f():\n" + textwrap.indent(body, "    "))


@pytest.mark.parametrize("name", [name for name in LOOPS if "sleeping" not in name])
@pytest.mark.parametrize("scales", [psutil, None], ids=["psutil", "no psutil"])
def test_endless_loops_are_stopped_with_no_trace(name, scales, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "psutil", scales)
    monkeypatch.setattr("mineview.guard.MOST_MEMORY", 50_000_000)
    answer = with_body(LOOPS[name])
    code = answer.__code__
    assert Guard(answer).copies

    outcome = run(answer)
    assert outcome.stopped and capsys.readouterr().out == ""
    assert ("memory" in outcome.stopped) == (name in ("appending", "doubling"))
    assert answer.__code__ is code


# Each reaches an endless loop by another road. True if checkpoints can follow it.
ROADS = {
    "helper": (True, SPIN + "def f(): spin()"),
    "helper of a helper": (True, SPIN + "def g(): spin()\ndef f(): return [g() for _ in 'a']"),
    "table": (True, SPIN + "table = {'a': [spin]}\ndel spin\ndef f(): table['a'][0]()"),
    "default": (True, SPIN + "def f(g=spin): g()"),
    "closure": (True, SPIN + "def make(g): return lambda: g()\nf = make(spin)"),
    "partial": (True, SPIN + "from functools import partial\nf = partial(spin, 1)"),
    "cache": (True, "from functools import cache\n@cache\n" + SPIN + "def f(): spin()"),
    "method": (True, "class A:\n def go(self):\n  while 1: pass\ndef f(): A().go()"),
    "bound method": (True, "class A:\n def go(self):\n  while 1: pass\nf = A().go"),
    "inherited property": (
        True,
        SPIN + "class A:\n size = property(spin)\nclass B(A): pass\nb = B()\ndef f(): b.size",
    ),
    "loop in C": (True, "def f(): return sum(iter(lambda: 1, 0))"),
    "branching recursion": (True, "f = lambda n=60: n and f(n - 1) + f(n - 1)"),
    "future": (True, "from __future__ import annotations\ndef f():\n def g(a: b): f()\n while 1: 1"),
    "imported in its cell": (True, "import math\ndef f():\n while math.floor(1): pass"),
    "eval": (False, SPIN + "def f(): eval('spin()')"),
    "globals": (False, SPIN + "def f(): globals()['spin']()"),
    "no source": (False, f"exec({SPIN!r})\ndef f(): spin()"),
    "started generator": (False, "g = (n for n in itertools.count())\ndef f(): sum(g)"),
    "huge table": (False, SPIN + "t = [spin] + [[n] for n in range(50_000)]\nf = lambda: t[0]()"),
}  # fmt: skip


@pytest.mark.parametrize("road", ROADS)
def test_a_loop_is_stopped_however_it_is_reached(road):
    has_checkpoints, source = ROADS[road]
    answer = function(source)
    assert (Guard(answer).copies is not None) == has_checkpoints
    assert "10,000 lines" in run(answer).stopped


@pytest.mark.parametrize(
    "source", ["import mine\ndef f(): mine.spin()", "def f():\n import mine\n mine.spin()"]
)
def test_a_loop_in_a_students_own_module_is_stopped(source, tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(SPIN)
    monkeypatch.syspath_prepend(tmp_path)
    try:
        assert run(function(source)).stopped
    finally:
        del sys.modules["mine"]


def test_the_code_that_was_loaded_is_run_and_not_its_edited_source():
    answer = function("def f(): return 1 < 1")
    file = answer.__code__.co_filename
    linecache.cache[file] = 0, None, ["def f(): return 1 <= 1\n"], file
    assert run(answer).value is False


@pytest.mark.parametrize(
    "body",
    [
        "f()",
        "return any(f() for _ in 'a')",
        "import sys\nsys.setrecursionlimit(10**6)\nreturn any(f() for _ in 'a')",
        "for _ in range(8):\n    try: f()\n    except: pass",
        "try: f()\nexcept RecursionError: return 1",
    ],
)
def test_endless_recursion_is_a_recursion_error(body):
    outcome = run(with_body(body))
    assert isinstance(outcome.error, RecursionError) and not outcome.stopped


def test_recursion_is_allowed_the_same_depth_as_under_a_trace():
    answer = function("def f(n): return n == 1 or f(n - 1)")
    assert run(answer, 900).returned and guarded(partial(answer, 900)).returned
    assert not run(answer, 901).returned and not guarded(partial(answer, 901)).returned


def test_a_crash_and_a_stop_name_the_students_lines():
    crash = run(function("def f():\n    for n in [1, 0]:\n        1 / n"))
    assert crash.trouble().startswith("line 3, in f:  1 / n\nZeroDivisionError")
    stop = run(function("def f():\n    n = 0\n    while n < 1:\n        pass"))
    assert stop.trouble().endswith("line 3, in f:  while n < 1")


def test_a_function_made_during_a_call_runs_freely_afterward():
    answer = function("kept = []\ndef f():\n    kept.append(lambda: sum(1 for _ in range(10**5)))")
    assert run(answer).returned
    assert answer.__globals__["kept"][0]() == 10**5


def test_two_threads_can_guard_one_function_at_once():
    answer = with_body(LOOPS["nested twice"])
    code = answer.__code__
    outcomes = []

    def guard_it():
        outcomes.extend(run(answer, most_lines=100_000) for _ in range(3))

    threads = [threading.Thread(target=guard_it, daemon=True) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(60)
    assert [bool(outcome.stopped) for outcome in outcomes] == [True] * 6
    assert answer.__code__ is code


def test_checkpoints_change_no_result_and_count_no_more_lines_than_a_trace():
    wrong = [(source, name) for name, _, source in LEARNERS if name == "count_cardinal"]
    right = [(source, "f") for source in [FOUR_IFS, *RIGHT["count_cardinal"][:3]]]
    counted = 0
    for source, name in right + wrong[::3]:
        traced_answer, answer = function(source, name), function(source, name)
        traced = guarded(partial(traced_answer, [list("m__"), list("__m")]), 10_000)
        quick = run(answer, [list("m__"), list("__m")])
        assert (repr(quick.error), quick.stopped) == (repr(traced.error), traced.stopped)
        if traced.returned and isinstance(traced.value, list):
            assert quick.value == traced.value
        if traced.returned:
            assert quick.lines <= traced.lines
        counted += Guard(answer).copies is not None
    assert counted > 0.9 * len(right + wrong[::3])
