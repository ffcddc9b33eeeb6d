"""Grading on a machine that is busy, short of cores, or unlike Linux. Each is imitated on this one."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import pytest
from nbformat.v4 import new_notebook

from tests.grading.course import words
from tests.grading.test_term import notebook, totals
from tests.support import ROOT

workers = pytest.importorskip("minetutor.grading.running.workers")

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="it imitates other machines on Linux"
)

LIKE_MACOS = """
import psutil, resource
psutil.Process.status = lambda self: psutil.STATUS_RUNNING
def setrlimit(kind, limits, usual=resource.setrlimit):
    if kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA):
        raise ValueError("current limit exceeds maximum limit")
    usual(kind, limits)
resource.setrlimit = setrlimit

from minetutor.grading.running import confinement
confinement.MOST_MEMORY = 500_000_000  # Filling the usual limit takes many seconds.
"""
LIKE_MNT_C = """
import nono_py
class Forgetful:
    def __init__(self, usual=nono_py.CapabilitySet):
        self.real = usual()
    def __getattr__(self, name):
        return getattr(self.real, name)
    def allow_path(self, path, mode):
        if not path.endswith("minelib"):
            self.real.allow_path(path, mode)
nono_py.CapabilitySet, nono_py.apply = Forgetful, lambda allowed, usual=nono_py.apply: usual(allowed.real)
"""


def on_a_machine(course, folder, startup):
    """Give the course a copy of the kit in which every Python, a worker's too, begins with this code."""
    for name in "minelib", "mineview", "minetutor", "notebooks":
        shutil.copytree(ROOT / name, folder / name)
    (folder / "sitecustomize.py").write_text(startup)
    course.env["PYTHONPATH"] = str(folder)


def allow_seconds(course, seconds):
    with (course.folder / "nbgrader_config.py").open("a") as settings:
        settings.write(f"c.Execute.timeout = {seconds}\n")


@pytest.mark.slow
def test_memory_and_waiting_are_bounded_where_the_system_is_no_help(counting, tmp_path):
    on_a_machine(counting, tmp_path / "kit", LIKE_MACOS)
    allow_seconds(counting, 5)
    excesses = {
        "hoards": (
            "kept = [b'x' * 6 * 10**8, __import__('threading').Event().wait(9)]",
            "used more than 0.5 GB",
        ),
        "blocks": ("__import__('queue').Queue().get()", "did not finish in 5 seconds"),
        "dozes": (
            "while True: __import__('threading').Event().wait(0.02)",
            "did not finish in 5 seconds",
        ),
    }
    for student, (line, _) in excesses.items():
        answers = counting.answers("counting")
        answers["count_wrapped"] = (
            f"def count_wrapped(B):\n    if len(B) < 3 or len(B[0]) < 3:\n        {line}"
        )
        counting.hand_in(student, "counting", counting.filled_in("counting", answers))
    counting.grade("counting")
    assert totals(counting) == dict.fromkeys(excesses, ("graded", "12.0"))
    for student, (_, reason) in excesses.items():
        assert reason in words(counting.page(student, "counting"))


@pytest.mark.slow
def test_where_confined_code_cannot_read_the_kit_nothing_is_graded(counting, tmp_path):
    counting.hand_in("ada", "counting", notebook(counting))
    on_a_machine(counting, tmp_path / "kit", LIKE_MNT_C)
    assert (
        f"ada (confined code cannot read {tmp_path / 'kit' / 'minelib'}. Under WSL"
        in counting.grade("counting")
    )
    assert totals(counting) == {"ada": ("not graded yet", "")}
    # This releases the assignment again, which tries the model answers.
    allow_seconds(counting, 31)
    assert "confined code cannot read" in counting.refusal("counting")
    counting.grade("counting", "--unconfined")
    assert totals(counting) == {"ada": ("graded", "16.0")}


@contextmanager
def spinning(count, core):
    with ExitStack() as stack:
        for _ in range(count):
            code = "import time\nwhile time.process_time() < 30: pass"
            process = stack.enter_context(
                subprocess.Popen([sys.executable, "-S", "-c", code], start_new_session=True)
            )
            stack.callback(process.kill)
            os.sched_setaffinity(process.pid, {core})
        yield


@pytest.mark.slow
def test_a_process_is_not_charged_for_waiting_its_turn():
    """It needs 0.4 of its 1 second, and has a twelfth of a core, which its watcher shares."""
    core = min(os.sched_getaffinity(0))
    script = f"""
import os, time
from minetutor.grading.running.process import Process
def work():
    start = time.process_time()
    while time.process_time() < start + 0.4: pass
    return "done"
process = Process({{}}, 1)
for pid in process.watched.pid, *map(int, os.listdir("/proc/self/task")):
    os.sched_setaffinity(pid, {{{core}}})
print("ready", flush=True), input()
process.begin()
print(process.ask(work))
process.end()
"""
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=pipe, stdout=pipe, text=True
    ) as grader:
        assert grader.stdout.readline() == "ready\n"
        with spinning(11, core):
            assert grader.communicate("\n")[0] == "done\n"


@pytest.mark.parametrize(
    ("quota", "most"), [("50000 100000", 1), ("250000 100000", 3), ("max 100000", 64)]
)
def test_a_quota_limits_the_workers(tmp_path, monkeypatch, quota, most):
    (tmp_path / "cpu.max").write_text(f"{quota}\n")
    monkeypatch.setattr(workers, "CPU_QUOTA", tmp_path / "cpu.max")
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64))
    assert workers.cores() == most


@pytest.mark.parametrize(
    ("error", "free", "is_held"),
    [
        ("MemoryError", 10**8, True),
        ("MemoryError", 10**10, False),
        ("OSError: [Errno 28] No space left", 10**10, True),
    ],
)
def test_a_test_that_meets_a_full_machine_is_held(monkeypatch, error, free, is_held):
    from minetutor.grading.holding import lacks_in

    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=free))
    tests = {"f-small": {"verdict": {"status": "crashed", "details": f"line 2, in f\n{error}"}}}
    assert bool(lacks_in(tests, new_notebook(), new_notebook(), [])) == is_held
