import itertools
import sys
import threading
import time
import tracemalloc

import psutil
import pytest

from mineview.guard import guarded

LOOPS = {
    "plain": "while True:\n    pass",
    "one line": "while True: pass",
    "printing": "while True:\n    print('x' * 1000)",
    "appending": "cells = []\nwhile True:\n    cells.append([0] * 10_000)",
    "doubling": "cells = [0]\nwhile True:\n    cells += cells",
    "comprehension": "return [n for n in itertools.count()]",
    "generator": "return sum(n for n in itertools.count())",
    "bare except": "while True:\n    try:\n        n = 1\n    except:\n        pass",
    "loop inside bare except": "while True:\n try:\n  while True:\n   n = 1\n except:\n  continue",
    "nested twice": "while 1:\n try:\n  while 1:\n   try:\n    while 1: n = 1\n   except: pass\n except: pass",
    "hoarding": "kept = []\nwhile True:\n try:\n  while True: n = 1\n except BaseException as e:\n  kept.append(e)",
    "loop in finally": "try:\n    while True: n = 1\nfinally:\n    while True: n = 2",
    "helper": "def spin():\n    while True: n = 1\nwhile True:\n    try: spin()\n    except: pass",
    "returns after catching": "try:\n    while True: n = 1\nexcept:\n    return 1",
    "sleeping": "while True:\n    time.sleep(0.05)",
    "sleeping in a helper": "from time import sleep\ndef rest(): sleep(0.05)\nwhile True: rest()",
}


def function(body):
    space = {"itertools": itertools, "time": time}
    exec("def f():\n" + "".join(f"    {line}\n" for line in body.splitlines()), space)
    return space["f"]


@pytest.mark.parametrize("name", LOOPS)
@pytest.mark.parametrize("scales", [psutil, None], ids=["psutil", "no psutil"])
def test_endless_loops_are_stopped(name, scales, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "psutil", scales)
    monkeypatch.setattr("mineview.guard.MOST_MEMORY", 50_000_000)
    before = sys.gettrace(), sys.getrecursionlimit()
    outcome = guarded(function(LOOPS[name]), 10_000, most_seconds=0.2 if "sleeping" in name else 60)
    assert outcome.stopped and not outcome.returned
    assert "It was stopped" in outcome.trouble()
    assert len(outcome.printed) <= 2000 and capsys.readouterr().out == ""
    assert (sys.gettrace(), sys.getrecursionlimit()) == before and not tracemalloc.is_tracing()
    assert sys.getprofile() is None
    assert ("memory" in outcome.stopped) == (name in ("appending", "doubling"))


def test_recursion_that_swallows_its_errors_is_stopped():
    outcome = guarded(function("for _ in range(8):\n    try: f()\n    except: pass"))
    assert isinstance(outcome.error, RecursionError)


def test_it_works_off_the_main_thread():
    outcomes = []
    thread = threading.Thread(
        target=lambda: outcomes.append(guarded(function(LOOPS["nested twice"]))), daemon=True
    )
    thread.start()
    thread.join(60)
    assert outcomes[0].stopped


def test_a_crash_names_only_the_students_lines():
    def student():
        from minelib import neighbors

        return neighbors((5, 5), (1, 1))

    place, error = guarded(student).trouble().splitlines()
    assert place.endswith("in student:  return neighbors((5, 5), (1, 1))")
    assert error.startswith("ValueError: The cell (5, 5)")


def test_exit_is_a_crash_but_an_interrupt_gets_through():
    assert isinstance(guarded(sys.exit).error, SystemExit)
    with pytest.raises(KeyboardInterrupt):
        guarded(function("raise KeyboardInterrupt"))
