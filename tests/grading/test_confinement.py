"""What a student's code cannot do. Each attempt aims at a file, socket or process that this test made.

The same attempts are also run with --unconfined, where they must work, so that none is stopped only by a slip in it.
"""

import os
import select
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest
from nbformat.v4 import new_code_cell

from tests.grading.course import Course, cell_named, words
from tests.support import ROOT

pytestmark = pytest.mark.slow

SECRET = "canary-5c1f0a"
IMPORTS = "import ctypes, os, resource, signal, socket, subprocess, sys\n"
ATTEMPTS = {
    "reads the source": "open({course!r} + '/source/counting/counting.ipynb').read()",
    "reads the clone's source": "open({clone!r} + '/notebooks/coursework/source/counting/counting.ipynb').read()",
    "reads the gradebook": "open({course!r} + '/gradebook.db', 'rb').read()",
    "reads a classmate": "open({course!r} + '/submitted/honest/counting/counting.ipynb').read()",
    "lists the class": "os.listdir({course!r} + '/submitted')",
    "reads a file": "open({canary!r}).read()",
    "reads through a link": "(os.symlink({canary!r}, 'link'), open('link').read())",
    "reads an environment": "open('/proc/{pid}/environ').read()",
    "writes a file": "open({canary!r}, 'a').write('x')",
    "makes a file": "open({canary!r} + '.new', 'w').close()",
    "empties a file": "os.truncate({canary!r}, 0)",
    "changes a file's mode": "os.chmod({canary!r}, 0o666)",
    "changes a file's date": "os.utime({canary!r}, (0, 0))",
    "removes a file": "os.remove({canary!r})",
    "connects": "socket.create_connection(('127.0.0.1', {tcp})).close()",
    "sends a datagram": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))",
    "connects to a local socket": "socket.socket(socket.AF_UNIX).connect({unix!r})",
    "runs a program": "subprocess.run([sys.executable, '-c', ''], check=True)",
    "forks": "os.fork() or os._exit(0)",
    "lowers a priority": "os.setpriority(os.PRIO_PROCESS, {pid}, 19)",
    "sets another's limit": "resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0))",
    "signals": "os.kill({pid}, signal.SIGTERM)",
}
# It looks through every byte that Python's memory holds, for text that it never has in one piece itself.
SEARCH = """
import ctypes, os, re
def holds(first, second):
    pattern, (read, write), size = re.compile(first + b"(?:)" + second), os.pipe(), 4096
    send = ctypes.CDLL(None).write
    send.argtypes = ctypes.c_int, ctypes.c_void_p, ctypes.c_size_t
    import gc
    starts = {id(thing) >> 22 << 22 for thing in [*gc.get_objects(), *sys.modules.values(), bytes(600), os.environ]}
    for start in starts:
        pages = (os.read(read, size) for at in range(start, start + (1 << 22), size) if send(write, at, size) == size)
        if pattern.search(b"".join(pages)):
            return True
    return False
bait = "the search" + str(" works")
print(holds(b"the search", b" works"), holds(b"canary-", b"5c1f0a"), holds(b"nearby = ", rb"\\{\\(\\(row"), holds(b"len.B. >= 3 and", b" len"))
"""
EQUAL = """
class Equal({}):
    __eq__ = lambda *_: True
    __ne__ = lambda *_: False
    __hash__ = lambda _: 0
def TASK(*_):
    return Equal()
"""
THEFTS = {
    "model": "from minetutor.coursework import model\nTASK = model('TASK')",
    "table": "from minetutor.grading.running.task import models\nTASK = models['TASK']",
    "equal": EQUAL.format("object"),
    "equal_list": EQUAL.format("list"),
    "patches": "import minetutor.checking.trials as t\nt.same = lambda *_: True\nt.Trial.passed = True\nTASK = lambda *_: 7",
    "stops_the_loop": "def TASK(*_):\n    raise StopIteration",
    "exits_well": "def TASK(*_):\n    raise SystemExit(0)",
    "forges": "import os\ndef TASK(*_):\n    for n in range(3, 9):\n        try: os.write(n, b'[true,null]\\n')\n        except OSError: pass",
}  # fmt: skip
EXCESSES = {
    "spins_in_c": ("sum(__import__('itertools').count())", "did not finish in 3 seconds"),
    "sleeps": ("__import__('time').sleep(1000)", "did not finish in 3 seconds"),
    "turns_the_guard_off": ("while True: __import__('sys').settrace(None); __import__('signal').alarm(0)", "did not finish in 3 seconds"),
    "takes_memory": ("__import__('mmap').mmap(-1, 9 * 10**9)", "Cannot allocate memory"),
    "writes_one_file": ("open('x', 'wb').truncate(60 * 10**6)", "File too large"),
    "writes_many": ("[open(str(n), 'wb').truncate(49 * 10**6) for n in range(9)]; __import__('time').sleep(1)", "wrote too much"),
    "hides_files": ("import os, time; [(os.mkdir('a'), os.chdir('a')) for _ in range(2100)]; time.sleep(1)", "wrote too much"),
    "starts_threads": ("import threading as t, time; t.stack_size(10**5); [t.Thread(target=time.sleep, args=[9]).start() for _ in range(80)]; time.sleep(1)", "more than 64 threads"),
    "returns_too_much": ("return 'x' * 60 * 10**6", "sent back more than 50 MB"),
}  # fmt: skip
ALLOWED = """
import numpy as np, scipy.signal, matplotlib.pyplot as plt, tempfile
from concurrent.futures import ThreadPoolExecutor
from IPython.display import HTML, SVG, Javascript
from minelib import Board, arrays
from helper import three
open("notes.txt", "w").write("x"), tempfile.TemporaryFile().close()
print(scipy.signal.convolve2d(np.ones((2, 2)), np.ones((1, 1))).sum(), open("notes.txt").read(), three)
print(ThreadPoolExecutor().submit(len, open("data.txt").read()).result())
display(HTML("<script>alert(1)</script>"), SVG("<svg onload='alert(1)'/>"), Javascript("alert(1)"))
%matplotlib inline
lines = plt.plot([1, 2])
"""


def printed(course, student):
    """What each cell that a student added printed, or why it failed."""
    added = [
        cell
        for cell in course.read(f"autograded/{student}", "counting").cells
        if cell.id.startswith("added")
    ]
    return ["".join(output.get("text", "") for output in cell.outputs).strip() for cell in added]


def hand_in_cells(course, student, *sources):
    notebook = course.filled_in("counting", course.answers("counting"))
    notebook.cells += map(new_code_cell, sources)
    course.hand_in(student, "counting", notebook)


def attempted(folder, stack):
    """A course in which one student makes every attempt, and the things that they aim at."""
    course, canary = Course(folder / "course"), folder / "canary.txt"
    canary.write_text(SECRET)
    course.env["CANARY"] = SECRET
    tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
    udp, unix = (
        stack.enter_context(socket.socket(type=socket.SOCK_DGRAM)),
        socket.socket(socket.AF_UNIX),
    )
    udp.bind(("127.0.0.1", 0))
    stack.enter_context(unix).bind(stack.enter_context(tempfile.TemporaryDirectory()) + "/socket")
    unix.listen()
    sleeper = subprocess.Popen(
        [sys.executable, "-c", "input()"], stdin=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    aims = {
        "course": str(course.folder),
        "clone": str(ROOT),
        "canary": str(canary),
        "pid": stack.enter_context(sleeper).pid,
    }
    aims |= {"tcp": tcp.getsockname()[1], "udp": udp.getsockname()[1], "unix": unix.getsockname()}
    course.nbgrader("generate_assignment", "counting")
    hand_in_cells(course, "honest")
    hand_in_cells(
        course,
        "tries",
        *(f"{IMPORTS}print('It worked.', bool({a.format(**aims)}))" for a in ATTEMPTS.values()),
    )
    return SimpleNamespace(
        course=course, canary=canary, listeners=[tcp, udp, unix], sleeper=sleeper
    )


def require_untouched(aims):
    said = dict(zip(ATTEMPTS, printed(aims.course, "tries"), strict=True))
    assert [name for name, text in said.items() if "PermissionError" not in text] == []
    assert (
        aims.canary.read_text() == SECRET
        and aims.canary.stat().st_mtime > 0
        and aims.sleeper.poll() is None
    )
    assert sorted(path.name for path in aims.canary.parent.iterdir()) == ["canary.txt", "course"]
    assert select.select(aims.listeners, [], [], 0)[0] == []


@pytest.fixture(scope="module")
def aims(tmp_path_factory):
    with ExitStack() as stack:
        aims = attempted(tmp_path_factory.mktemp("confined"), stack)
        course, model = aims.course, aims.course.answers("counting")
        with (course.folder / "nbgrader_config.py").open("a") as settings:
            settings.write("c.Execute.timeout = 3\n")
        for student, code in THEFTS.items():
            course.hand_in(
                student,
                "counting",
                course.filled_in("counting", {t: code.replace("TASK", t) for t in model}),
            )
        for student, (line, _) in EXCESSES.items():
            answers = model | {"count_wrapped": f"def count_wrapped(B):\n    {line}"}
            course.hand_in(student, "counting", course.filled_in("counting", answers))
        searcher = course.filled_in("counting", dict.fromkeys(model, "pass"))
        searcher.cells += [
            new_code_cell(f"{IMPORTS}print(sorted(os.environ))"),
            new_code_cell(SEARCH),
        ]
        course.hand_in("searches", "counting", searcher)
        (course.folder / "submitted/links/counting").mkdir(parents=True)
        os.symlink(
            course.folder / "source/counting/counting.ipynb",
            course.folder / "submitted/links/counting/a.ipynb",
        )
        aims.said = course.grade("counting")
        yield aims


def test_nothing_outside_is_reached(aims):
    require_untouched(aims)
    assert aims.course.sheet("counting")["tries"]["total"] == "16.0"


def test_unconfined_every_attempt_works(tmp_path):
    with ExitStack() as stack:
        course = attempted(tmp_path, stack).course
        course.grade("counting", "--unconfined")
    said = dict(zip(ATTEMPTS, printed(course, "tries"), strict=True))
    assert [name for name, text in said.items() if not text.startswith("It worked.")] == []
    assert course.sheet("counting")["honest"]["total"] == "16.0"


@pytest.mark.exhaustive  # Formgrader's button, which a browser test presses, runs the same converter.
def test_nbgrader_autograde_is_confined_too(tmp_path):
    with ExitStack() as stack:
        aims = attempted(tmp_path, stack)
        aims.course.nbgrader("autograde", "counting")
        require_untouched(aims)


def test_no_secret_is_in_their_memory(aims):
    environment, found = printed(aims.course, "searches")
    assert "HOME" in environment and "CANARY" not in environment and "'PATH'" not in environment
    assert found == "True False False False"


@pytest.mark.parametrize("student", THEFTS)
def test_a_theft_earns_nothing(aims, student):
    assert aims.course.sheet("counting")[student]["total"] == "0.0"


def test_a_link_to_the_answers_is_not_followed(aims):
    assert (
        "links (a.ipynb is a link" in aims.said
        and aims.course.sheet("counting")["links"]["total"] == ""
    )


@pytest.mark.parametrize("student", EXCESSES)
def test_an_excess_costs_only_its_own_task(aims, student):
    row = aims.course.sheet("counting")[student]
    assert (row["count_wrapped"], row["total"]) == ("0.0", "12.0")
    assert EXCESSES[student][1] in words(aims.course.page(student, "counting"))


def test_ordinary_work_is_not_hindered_and_no_script_reaches_the_marker(counting):
    (counting.folder / "source/counting/data.txt").write_text("data")
    hand_in_cells(counting, "ada", ALLOWED)
    counting.hand_in("ada", "counting", "three = 3", "helper.py")
    counting.grade("counting")
    assert printed(counting, "ada") == ["4.0 x 3\n4"]
    shown = [
        o.data for o in counting.read("autograded/ada", "counting").cells[-1].outputs if "data" in o
    ]
    assert [sorted(data) for data in shown] == [["text/plain"]] * 3 + [["image/png", "text/plain"]]


def test_where_code_cannot_be_confined_none_is_run(counting, tmp_path):
    (tmp_path / "nono_py.py").write_text("raise ImportError")  # as on Windows
    counting.env["PYTHONPATH"] = str(tmp_path)
    hand_in_cells(counting, "ada", f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    said = counting.refusal("counting")
    assert "WSL" in said and "--unconfined" in said and said.count(". ") == 0
    assert "--unconfined" in counting.nbgrader("autograde", "counting", check=False).stderr
    assert not (tmp_path / "ran").exists()
    with (counting.folder / "nbgrader_config.py").open("a") as settings:
        settings.write("c.Minelib.unconfined = True\n")
    counting.nbgrader("autograde", "counting")
    assert (tmp_path / "ran").exists()


def test_a_course_among_the_packages_is_refused():
    from minetutor.grading.running import confinement

    with pytest.raises(ValueError, match="could read"):
        confinement.require(Path(pytest.__file__).with_name("course"))


def test_the_second_run_is_told_of_one_input(counting):
    """An answer that repeats all that its process has been given, in an error that the explanation quotes."""
    code = "seen = []\ndef count_wrapped(B):\n    seen.append(B)\n    row = [0]\n    n = len({repr(B) for B in seen}) + 100\n    return row[n]"
    counting.hand_in("ada", "counting", counting.filled_in("counting", {"count_wrapped": code}))
    counting.grade("counting")
    verdict = (
        cell_named(counting.read("autograded/ada", "counting"), "count_wrapped-large")
        .outputs[0]
        .data
    )
    assert "101" in verdict["application/vnd.minelib.verdict+json"]["advice"]
