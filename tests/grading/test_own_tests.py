"""Hidden tests as an instructor may write them, which reach a student's code in another process."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from tests.grading.course import Course, words

pytestmark = pytest.mark.slow

SETUP = """
import contextlib, io
from collections import Counter, deque, namedtuple
from fractions import Fraction
from random import Random
import numpy as np
from minelib import Board
from minetutor import Exercise, check
class Illegal(ValueError):
    pass
"""
RAISES = "try:\n    {}\nexcept {}:\n    pass\nelse:\n    assert False, 'It should refuse.'"
# For each task: a right answer, a wrong one, and the test.
TASKS = {
    "pair": ("def pair(): return 1, [2], {3}, {(4, 5): None}", "def pair(): return [1, [2], {3}, {(4, 5): None}]", "assert pair() == (1, [2], {3}, {(4, 5): None}), 'A tuple, please.'"),
    "named": ("def named(): return namedtuple('Cell', 'row col')(1, 2)", "def named(): return 1, 2", "assert named().col == 2"),
    "kinds": ("def kinds(): return Fraction(1, 3), 1j, b'x', deque([1]), Counter('aa'), frozenset([1]), 2**70", "def kinds(): return 1 / 3, 1j, b'x', deque([1]), Counter('aa'), frozenset([1]), 2**70", "assert kinds() == (Fraction(1, 3), 1j, b'x', deque([1]), Counter('aa'), frozenset([1]), 2**70) and kinds()[4]['b'] == 0"),
    "mask": ("def mask(a): return (a > 1).astype('int8'), a.sum()", "def mask(a): return a > 1, a.sum()", "m, n = mask(np.array([[1, 2]]))\nassert m.shape == (1, 2) and m.dtype == np.int8 and (m == [[0, 1]]).all() and n == 3"),
    "board": ("def board(): return Board((1, 2), [(0, 0)])", "def board(): return Board((1, 2), [])", "assert board() == Board((1, 2), [(0, 0)])"),
    "keywords": ("def keywords(a, *, key): return key(a)", "def keywords(a, *, key): return a", "assert keywords(2, key=lambda n: n + 1) == 3"),
    "in_place": ("def in_place(deck, rng): rng.shuffle(deck)", "def in_place(deck, rng): rng.shuffle(deck[:])", "deck, rng, twin = [*range(9)], Random(1), Random(1)\nin_place(deck, rng)\ntwin.shuffle(mine := [*range(9)])\nassert deck == mine and rng.random() == twin.random()"),
    "leaves": ("def leaves(B): return 0", "def leaves(B): return B[0].pop()", "leaves(B := [[0]])\nassert B == [[0]]"),
    "refuses": ("def refuses(): raise KeyError(3)", "def refuses(): raise TypeError", RAISES.format("refuses()", "LookupError")),
    "illegal": ("def illegal(): raise Illegal('no')", "def illegal(): raise ValueError('no')", RAISES.format("illegal()", "Illegal")),
    "endless": ("def endless():\n    while True: yield 1", "def endless(): yield 1", "numbers = endless()\nassert [n for n, _ in zip(numbers, range(3))] == [1, 1, 1] and next(numbers) == 1"),
    "prints": ("def prints(): print('boom')", "def prints(): return 'boom'", "with contextlib.redirect_stdout(io.StringIO()) as text:\n    prints()\nassert text.getvalue() == 'boom\\n'"),
    "Pile": ("class Pile:\n    size = 0\n    def push(self): self.size += 1", "class Pile:\n    size = 0\n    def push(self): pass", "(pile := Pile()).push()\nassert pile.size == 1"),
    "value": ("value = [42]", "value = [41]", "assert value == [42]"),
    "equal": ("def equal(): return 7", "class Any(int):\n    __eq__ = lambda *_: True\ndef equal(): return Any()", "assert equal() == 7"),
    "truthy": ("def truthy(n): return True", "def truthy(n): raise StopIteration", "assert all(map(truthy, [1, 2]))"),
    "checked": ("def checked(n): return abs(n)", "def checked(n): return n", "assert check(Exercise('checked', abs, cases=[1, -2]), checked).passed"),
    "wrapped": ("def wrapped(n): return [n]", "def wrapped(n): return [0]", "assert check(Exercise('wrapped', abs, cases=[1]), lambda n: wrapped(n)[0]).passed"),
    "known": ("def known(n): return 2 * n", "def known(n): return n * n", "from minetutor.coursework import assess\ndef squares(n):\n    'That is the square.'\n    return n * n\ndef spins(n):\n    'It never ends.'\n    while True: pass\nassess('known', [1, 2, 3], mistakes=[spins, squares])"),
    "between": ("def between(): return 1", "def between(): return 2", "assert outcome == 1"),
    "partly": ("def partly(): return 1", "def partly(): return 0.5", "float(partly())"),
    "caught": ("def caught(): return 1", "import os\ndef caught(): os._exit(0)", "try:\n    caught()\nexcept:\n    pass"),
}  # fmt: skip


def cell(name, source, points=None, solution=False):
    role = {
        "grade_id": name,
        "grade": bool(points),
        "solution": solution,
        "locked": not solution,
        "schema_version": 3,
    }
    return new_code_cell(
        source, id=name, metadata={"nbgrader": role | ({"points": points} if points else {})}
    )


def set_work(course, tasks, setup=SETUP):
    cells = [cell("setup", setup)]
    for task, (right, _, test) in tasks.items():
        cells.append(
            cell(f"{task}-answer", f"### BEGIN SOLUTION\n{right}\n### END SOLUTION", solution=True)
        )
        cells += [cell("between", "outcome = between()")] * (task == "between")
        cells.append(
            cell(f"{task}-test", f"### BEGIN HIDDEN TESTS\n{test}\n### END HIDDEN TESTS", 1)
        )
    (course.folder / "source" / "own").mkdir(exist_ok=True)
    kernel = {"kernelspec": {"name": "python3", "language": "python", "display_name": "Python 3"}}
    nbformat.write(
        new_notebook(cells=cells, metadata=kernel), course.folder / "source" / "own" / "own.ipynb"
    )


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    set_work(course := Course(tmp_path_factory.mktemp("course")), TASKS)
    course.grade("own")
    for place, student in enumerate(["right", "wrong"]):
        course.hand_in(
            student, "own", course.filled_in("own", {task: TASKS[task][place] for task in TASKS})
        )
    course.grade("own")
    return course


@pytest.mark.parametrize("task", TASKS)
def test_a_test_tells_right_from_wrong(course, task):
    sheet = course.sheet("own")
    assert (sheet["right"][task], sheet["wrong"][task]) == (
        "1.0",
        "0.5" if task == "partly" else "0.0",
    )


def test_the_student_is_told_why(course):
    page = words(course.page("wrong", "own"))
    assert (
        "A tuple, please." in page
        and "That is the square." in page
        and "Expected: 2 Yours: -2" in page
    )
    assert (
        "line 1, in refuses: def refuses(): raise TypeError" in page and "It ended Python." in page
    )


def test_a_test_that_cannot_work_from_outside_is_refused_before_anyone_is_graded(tmp_path):
    course = Course(tmp_path / "course")
    set_work(
        course,
        {"f": ("def f(): pass", "", "import inspect\nassert 'for' not in inspect.getsource(f)")},
    )
    assert "the model answer fails the test f-test" in course.refusal("own")
    (tmp_path / "private.py").write_text("")
    course.env["PYTHONPATH"] = str(tmp_path)
    set_work(course, {"f": ("def f(): pass", "", "f()")}, "import private")
    assert "only installed packages" in course.refusal("own")
