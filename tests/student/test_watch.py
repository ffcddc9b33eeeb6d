"""`watch`, without a browser."""

import copy
import json
import random
import subprocess
import sys
from collections import defaultdict

import numpy as np
import pytest

from minelib import Board, cascade
from minetutor import watch
from minetutor.checking.trials import fresh
from minetutor.tracing.tracer import MOST_STEPS, record
from mineview.values import plain
from tests.course.kit import COURSE, exercises_of
from tests.student.kernel import run_cells
from tests.tasks.answers import FOUR_IFS, QUEUE, RECURSIVE, RETRY, RIGHT, but, function

B = [list("mm___"), list("mm___"), list("__m__")]


class Shown:
    """What the browser is sent, unpacked."""

    def __init__(self, source, *arguments):
        self.watch = watch(function(source) if isinstance(source, str) else source, *arguments)
        self.frame = json.loads(json.dumps(self.watch.grid.frame, allow_nan=False))
        self.steps, self.pool = self.frame["steps"], self.frame["pool"]

    def lights(self, step):
        return [
            (self.frame["boards"][board], *rest)
            for board, *rest in map(self.pool.__getitem__, self.pool[step["lights"]])
        ]

    def every_light(self):
        return [light for step in self.steps for light in self.lights(step)]

    def board(self, step, name):
        return [
            "".join(self.pool[row])
            for row in self.pool[step["boards"][self.frame["boards"].index(name)]]
        ]

    def group(self, step, name):
        _, *rows = self.pool[step["groups"][[name for name, _ in self.frame["groups"]].index(name)]]
        return {(r, c): n for r, row in enumerate(rows) for c, n in enumerate(self.pool[row]) if n}

    def variables(self, step):
        return dict(self.pool[pair] for pair in self.pool[step["variables"]])


@pytest.mark.parametrize(
    "board",
    [B, ["".join(row) for row in B], tuple(map(tuple, B))],
    ids=["lists", "strings", "tuples"],
)
def test_a_negative_index_lands_on_the_far_edge(board):
    shown = Shown("def f(B, r, c):\n return B[r - 1][c], B[r][c - 3]", board, 0, 2)
    assert shown.every_light() == [("B", 2, 2, "read", "[-1][2]"), ("B", 0, 4, "read", "[0][-1]")]
    assert "B[-1][2] wraps around to (2, 2)" in repr(shown.watch) and len(shown.watch) == 2


def test_arrays_slices_and_loops_over_rows_light_their_cells():
    assert Shown("def f(a):\n a[-1, 0] = 5", np.zeros((2, 3), int)).every_light() == [
        ("a", 1, 0, "written", "[-1, 0]")
    ]
    assert [light[1:3] for light in Shown("def f(B):\n return B[1][3:]", B).every_light()] == [
        (1, 3),
        (1, 4),
    ]
    loops = Shown(
        "def f(B):\n for row in B:\n  for n, x in enumerate(row):\n   pass", [["a"], ["b"]]
    )
    assert [light[1] for light in loops.every_light()] == [0, 0, 1, 1]


def test_a_grid_that_the_function_makes_is_drawn_and_shared_rows_look_shared():
    shown = Shown("def f(n):\n g = [[0] * n] * n\n g[0][1] = 7\n copy = list(g)", 2)
    write = shown.steps[2]
    assert shown.board(write, "g") == ["07", "07"] and [
        light[1:4] for light in shown.lights(write)
    ] == [
        (0, 1, "written"),
        (1, 1, "written"),
    ]
    assert [shown.pool[twins] for twins in shown.steps[3]["twins"]] == [["g[0]", "g[0]"]] * 2
    apart = Shown(FOUR_IFS, B)
    assert [apart.pool[twins] for twins in apart.steps[-1]["twins"]] == [[""] * 3] * 2


def test_groups_of_cells_grow_on_the_board_and_a_table_of_steps_is_not_one():
    shown = Shown(QUEUE, [[0, 0, 1, 9]], 0, 0)
    assert [name for name, _ in shown.frame["groups"]] == ["seen", "todo"]
    assert sorted({len(shown.group(step, "seen")) for step in shown.steps}) == [0, 1, 2, 3]
    assert Shown("def f(B):\n steps = [(-1, 0), (0, -1), (0, 1)]", B).frame["groups"] == []
    lists = Shown("def f(B):\n todo = [[0, 1], [0, 1]]", B)
    assert lists.group(lists.steps[-1], "todo") == {(0, 1): 2}


def test_a_placement_shows_its_picks_and_its_collisions():
    source = "def f(rows, cols, mines, rng):\n placed = set()\n for _ in range(mines):\n  placed.add(divmod(rng.randrange(4), 2))\n return placed"
    shown, rng = Shown(source, 2, 2, 5, random.Random(1)), random.Random(1)
    picks = [rng.randrange(4) for _ in range(5)]
    assert [int(pick) for step in shown.steps for pick in step["picks"]] == picks
    assert [light[3] for light in shown.every_light()] == [
        "wasted" if n in picks[:i] else "written" for i, n in enumerate(picks)
    ]
    assert "".join(shown.board(shown.steps[-1], "the board")) == "".join(
        "*" if n in picks else "_" for n in range(4)
    )


def test_helpers_waiting_calls_and_printing():
    shown = Shown("def g(n):\n print('é😀', n)\n return n and g(n - 1)\ndef f(n):\n return g(n)", 1)
    assert [text for _, text, _ in shown.frame["code"]][::2] == [
        "def f(n):",
        "def g(n):",
        " return n and g(n - 1)",
    ]
    assert shown.frame["calls"] == [["f(1)", -1], ["g(1)", 0], ["g(0)", 1]]
    assert (
        sorted({step["printed"] for step in shown.steps}) == [0, 6, 12]
        and shown.frame["printed"] == "é😀 1\né😀 0\n"
    )


@pytest.mark.parametrize(
    "delay", ["", "for _ in range(4000):\n  pass"], ids=["at once", "after a long run"]
)
def test_a_crash_is_the_last_step_with_its_cell(delay):
    shown = Shown(f"def f(B, r):\n {delay}\n try:\n  return B[r + 1][2]\n finally:\n  r = 0", B, 2)
    assert "IndexError" in shown.frame["ending"] and "IndexError" in shown.steps[-1]["caption"]
    if not delay:  # Otherwise the variables are as `finally` left them.
        assert shown.lights(shown.steps[-1]) == [("B", 3, 2, "missed", "[3]")]
    late = Shown(f"def f(B, r):\n {delay}\n return B[r][9 - 4]", B, 2)
    assert late.lights(late.steps[-1]) == [("B", 2, 5, "missed", "[2][5]")]


@pytest.mark.parametrize(
    "source",
    [
        but(QUEUE, "todo.popleft()", "todo[0]"),
        "def f(*_):\n while True:\n  try:\n   n = 1\n  except:\n   pass",
    ],
)
def test_an_endless_loop_gives_its_first_steps_and_says_so(source):
    shown = Shown(source, [[0, 0]], 0, 0)
    assert (
        len(shown.watch) == MOST_STEPS
        and "did not finish" in repr(shown.watch)
        and len(repr(shown.watch)) < 3000
    )


@pytest.mark.slow
def test_endless_recursion_and_a_long_run_end_with_their_last_step():
    deep = Shown(but(RECURSIVE, " or (r, c) in seen", ""), [[0, 0]], 0, 0)
    assert "RecursionError" in deep.steps[-1]["caption"] and len(deep.frame["calls"]) >= 900
    long = Shown("def f():\n n = 0\n for i in range(5000):\n  n += 1\n return n")
    assert long.steps[-1]["caption"] == "Many steps later: `f` returns 5000."


def test_the_arguments_are_not_changed_even_through_the_notebooks_name_for_them():
    f = function("B = [['m']]\ndef f(board, rng):\n rng.random()\n B[0][0] = 1\n return board is B")
    board, rng = f.__globals__["B"], random.Random(1)
    assert "f returns True" in repr(watch(f, board, rng))
    assert (
        f.__globals__["B"] is board
        and board == [["m"]]
        and rng.getstate() == random.Random(1).getstate()
    )


SIDE_EFFECTS = """
class Odd:
    def __init__(self): self.asked, self.grid = 0, [[0]]
    def __repr__(self): raise SystemExit
    def __getitem__(self, n): self.asked += 1; return [n]
    @property
    def row(self): self.asked += 1; return 0
def f(B, table):
    odd, order, count = Odd(), iter([0, 1, 2]), 0
    def bump():
        nonlocal count
        count += 1
        return count
    cells = [B[next(order)][bump()], B[odd.row][odd[1][0]], table[len(table)], table[len(table)]]
    squares = (bump() for _ in range(2))
    return cells, list(order), count, odd.asked, sorted(table), list(squares), count
"""


def test_nothing_is_run_twice():
    f = function(SIDE_EFFECTS)
    assert record(f, [B, defaultdict(int)]).outcome.value == f(B, defaultdict(int))
    assert "odd.asked" in Shown(f, B, defaultdict(int)).variables(
        Shown(f, B, defaultdict(int)).steps[-1]
    )


CASES = {exercise.name: exercise for exercise in exercises_of(*COURSE)}
del CASES["seconds_for"]  # It returns a time.


@pytest.mark.parametrize("name", CASES)
def test_every_right_answer_behaves_as_it_does_unwatched(name):
    cases = list(CASES[name].all_cases())
    for f in [CASES[name].solution, *map(function, RIGHT.get(name, []))]:
        for case in cases[0], cases[len(cases) // 2]:
            assert plain(record(f, list(map(fresh, case))).outcome.value) == plain(
                f(*map(fresh, case))
            )
            shown = Shown(f, *map(fresh, case))
            assert (
                shown.frame["ending"].startswith("It returns")
                and "<pre>" in shown.watch._repr_mimebundle_()[0]["text/html"]
            )


def test_the_librarys_own_function_can_be_watched():
    assert "frontier" in [name for name, _ in Shown(cascade, [[0, 0]], 0, 0).frame["groups"]]


@pytest.mark.parametrize(
    "junk",
    [
        [],
        [[]],
        [[], [1]],
        ["", ""],
        {},
        [[float("nan")]],
        10**5000,
        [(10**9, -5)],
        "\ud800",
        np.zeros((2, 0)),
        [[0] * 3000],
        {(0, 1): []},
    ],
    ids=lambda _: "",
)
def test_no_argument_makes_it_raise(junk):
    shown = Shown(
        "def f(x):\n y = copy = x\n for item in [x]:\n  print(type(item))\n return x[0][0]",
        copy.copy(junk),
    )
    assert len(shown.watch) > 3 and shown.watch._repr_mimebundle_()[0]["text/html"]


def test_the_stored_picture_keeps_text_as_text():
    page = watch(function("def f(B):\n return B[-1][0] + '<b>'"), [["<i>"]])._repr_mimebundle_()[0][
        "text/html"
    ]
    assert "'<b>" not in page and "<i>'" not in page and "&lt;b&gt;" in page and "<img alt=" in page


def test_a_wrong_call_is_refused_in_words():
    with pytest.raises(TypeError, match="function itself"):
        watch(5)
    with pytest.raises(TypeError, match="missing 3 required"):
        watch(function(RETRY), 1)
    with pytest.raises(TypeError, match="cannot be copied"):
        watch(function(FOUR_IFS), (row for row in B))
    with pytest.raises(ValueError, match="no Python source for len"):
        watch(len, B)


def test_it_reads_a_notebooks_cells(tmp_path):
    cells = (
        "def on_top(r):\n    return r == 0",
        "def f(B):\n    return [on_top(r) for r in range(len(B))]",
        "print(watch(f, ['_', '_']))",
    )
    assert "on_top(1) begins" in run_cells(tmp_path, *cells)


@pytest.mark.slow
def test_it_needs_no_large_library(tmp_path):
    script = tmp_path / "light.py"
    script.write_text(
        "import sys\nsys.modules.update(dict.fromkeys(['psutil', 'numpy', 'matplotlib']))\nfrom minetutor import watch\n"
        "def f(B):\n    while True:\n        B += B\nassert 'memory' in repr(watch(f, [[0]]))"
    )
    subprocess.run([sys.executable, script], check=True, timeout=120)


def test_a_board_is_watched_as_its_numbers_are():
    board = Board((3, 4), [(0, 0)])
    on_board, on_numbers = Shown(QUEUE, board, 2, 3), Shown(QUEUE, board.numbers(), 2, 3)
    assert on_board.every_light() == on_numbers.every_light() != []
    assert repr(on_board.watch) == repr(on_numbers.watch)
    north = "def f(board):\n    return board[0, 1] + board[-1][0]"
    assert "board[0, 1] is 1. There is no board[-1]." in repr(Shown(north, board).watch)
