"""Answers are passed in one IPython, and brought back in another."""

import inspect

import pytest

from minetutor import Exercise, check, my_answer, yours
from minetutor.checking.model_answer import model_code
from minetutor.cli import main
from tests.course.kit import COURSE, exercises_of
from tests.student.kernel import run_cells
from tests.tasks.answers import PRELUDE, RIGHT

# Each list is some cells, after which f(x) is 2 * x.
STYLES = {
    "helpers in other cells": [
        "def add(a, b): return a + b",
        "def two(): return add(1, 1)",
        "f = lambda x: two() * x",
    ],
    "tables": [
        "T = {(0, 1): [2.0, {3}], 'a': (None,), 'r': range(3)}\ndef f(x): return x * T[0, 1][0]"
    ],
    "a table built by a loop": [
        "T = []\nfor n in range(9): T.append(2 * n)",
        "def f(x): return T[x]",
    ],
    "imports": [
        "import math, os.path, numpy as np\nfrom operator import mul as times\nfrom random import choice, random",
        "from numpy import add\nfrom minelib import EIGHT, neighbors, Board\nimport xml.dom.minidom",
        "def f(x):\n  xml.dom.Node, os.path, random(), neighbors((0, 0), (1, 1), EIGHT), Board.parse('m')\n"
        "  return add(0, times(choice([x]), math.floor(np.sqrt(4))))",
    ],
    "defaults and annotations": [
        "from typing import Any\nN = 2\ndef f(x: Any, n=N) -> Any: return n * x"
    ],
    "a comprehension as a default": ["N = 2\ndef f(x, t=[N * i for i in range(9)]): return t[x]"],
    "recursion": ["def g(x): return f(x - 1) + 2\ndef f(x): return g(x) if x else 0"],
    "a cache": ["from functools import cache\n@cache\ndef f(x): return f(x - 1) + 2 if x else 0"],
    "own decorator": [
        "def twice(g):\n  def h(x): return 2 * g(x)\n  return h\n@twice\ndef f(x): return x"
    ],
    "a wrapping decorator": [
        "import functools\ndef twice(g):\n  @functools.wraps(g)\n  def h(x): return 2 * g(x)\n  return h",
        "@twice\ndef f(x): return x",
    ],
    "a closure": [
        "def make(n):\n    def g(x):\n# a note\n        return n * x\n    return g\nf = make(2)"
    ],
    "a closure that counts": [
        "def make(n):\n def g(x):\n  nonlocal n\n  n += 0\n  return n * x\n return g\nf = make(2)"
    ],
    "lambdas on one line": [
        "g, h = lambda x: x + 1, lambda x: 2 * x\nf = lambda x: h(g(x)) - (lambda: 2)()"
    ],
    "a table of functions": ["def f(x): return T[1](x)\nT = [f, lambda x: x + x, len]"],
    "a partial": ["from functools import partial\nimport operator\nf = partial(operator.mul, 2)"],
    "an old version": ["def g(x): return 2 * x\nf = g", "def g(x): return 0"],
    "classes": [
        "from dataclasses import dataclass\nfrom collections import namedtuple, defaultdict, deque, Counter",
        "@dataclass\nclass Box:\n    n: int",
        "P = namedtuple('P', 'a b')\nORIGIN, D, Q, C = P(0, 0), defaultdict(int), deque([1]), Counter('aa')",
        "class Twice:\n    def of(self, x): return Box(C['a']).n * P(x, 0).a + ORIGIN.a + D[0] + Q[0] - 1",
        "def f(x): return Twice().of(x)",
    ],
    "objects": [
        "import numpy as np, random\nfrom minelib import Board\nfrom fractions import Fraction",
        "A, R, B, H, INF = np.eye(2, dtype=int), random.Random(1), Board.parse('mm'), Fraction(1, 2), float('inf')",
        "def f(x): return min(INF, A.sum() * x * len(B.mines) * H * R.choice([1]))",
    ],
    "a global": ["calls = 0\ndef f(x):\n    global calls\n    calls += 1\n    return 2 * x"],
    "magics in the cell": ["%precision 3\ndef f(x): return 2 * x"],
}
EXERCISE = "Exercise({!r}, lambda x: 2 * x, cases=range(5))"
LESSON_ANSWERS = [(name, source) for name in RIGHT for source in RIGHT[name][:2]]


@pytest.fixture(scope="module")
def brought_back(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    main(["start", str(folder), "--no-launch"])
    cells = []
    for style, sources in STYLES.items():
        cells += [
            "%reset -f",
            "from minetutor import *",
            *sources,
            f"assert check({EXERCISE.format(style)}, f)",
        ]
    run_cells(folder, *cells)
    attempt = "try: print({0!r}, my_answer({1})(3) == 6)\nexcept Exception as error: print({0!r}, repr(error))"
    return run_cells(
        folder, *(attempt.format(style, EXERCISE.format(style)) for style in STYLES)
    ).splitlines()


@pytest.mark.parametrize("style", STYLES)
def test_any_style_comes_back(brought_back, style):
    assert f"{style} True" in brought_back


@pytest.mark.slow
def test_real_answers_pass_again_in_a_later_kernel(course_folder):
    models = [(x.name, f"{model_code(x)}\nf = {x.name}") for x in exercises_of(*COURSE)]
    fewer = (
        "from minetutor.checking import fairness; fairness.SIZES = {(2, 3, 2): 300, (5, 7, 4): 50}"
    )
    for answers in models, LESSON_ANSWERS[::2], LESSON_ANSWERS[1::2]:
        run_cells(
            course_folder,
            fewer,
            PRELUDE,
            *(f"{source}\nassert check({name!r}, f)" for name, source in answers),
        )
        run_cells(
            course_folder,
            fewer,
            *(f"assert check({name!r}, my_answer({name!r}))" for name, _ in answers),
        )


def test_it_is_the_latest_that_passed_and_keeps_its_own_helpers(course_folder):
    first = "def one(row): return row.count('m')\ndef f(B): return sum(map(one, B))\ncheck('total_mines', f)"
    second = "def g(B): return str(B).count('m')\ncheck('total_mines', g)"
    run_cells(course_folder, first, second, "check('total_mines', lambda B: 0)")
    assert my_answer("total_mines").__name__ == "g"
    run_cells(course_folder, first)
    assert "total: 2" in run_cells(
        course_folder, "one = 0", "print('total:', my_answer('total_mines')(['mm']))"
    )


def test_a_crash_in_an_answer_that_came_back_shows_its_line(course_folder):
    run_cells(
        course_folder,
        "def f(B):\n    return sum(row.count('m') for row in B)\ncheck('total_mines', f)",
    )
    assert "return sum(row.count('m')" in check("diagonal", my_answer("total_mines")).details


@pytest.mark.parametrize(
    ("cell", "reason"),
    [
        ("T = [0] * 10**6\ndef f(B): return str(B).count('m') + T[0]", "`T` is too large"),
        (
            "T = (n for n in [])\ndef f(B): return str(B).count('m') + (not T)",
            "`T` holds a generator",
        ),
        ("f = eval('lambda B: str(B).count(chr(109))')", "did not keep the source"),
    ],
)
def test_what_cannot_be_kept_still_passes_and_is_explained(course_folder, cell, reason):
    run_cells(course_folder, cell, "assert check('total_mines', f)")
    with pytest.raises(
        ValueError, match=f"passed, but it cannot be brought back, because.* {reason}"
    ):
        my_answer("total_mines")


def test_yours_is_the_model_answer_until_an_answer_has_passed(capsys):
    assert yours("total_mines")(["m_m"]) == 2
    assert capsys.readouterr().out == "Using our total_mines, until yours has passed its check.\n"

    def total_mines(B):
        return sum(row.count("m") for row in B)

    assert check("total_mines", total_mines).passed
    assert not check("total_mines", lambda B: 0).passed
    assert "sum(row.count" in inspect.getsource(yours("total_mines"))
    assert capsys.readouterr().out == "Using your total_mines.\n"


def test_an_answer_cannot_pass_by_calling_yours():
    verdict = check("total_mines", lambda B: yours("total_mines")(B))
    assert verdict.status == "crashed" and "`yours` is inside the function" in str(verdict)


def test_yours_is_an_error_if_there_is_no_model_answer_to_stand_in():
    with pytest.raises(ValueError, match="You have not passed secret yet"):
        yours(Exercise("secret", examples=[(1, 2)]))
