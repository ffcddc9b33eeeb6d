"""An explanation is a rule and at most one line, which bears on the wrong value."""

import pytest

from minetutor import Exercise, check
from minetutor.explaining.composing import composed
from tests.tasks.answers import FOUR_IFS, QUEUE, but, function

LONG_CODE = " + ".join("abcdefghijklmnop")
LINE = f"On line 3, `{LONG_CODE}` is false. Here `a` is `1`."


def rule_of(words):
    return " ".join(["rule"] * words) + "."


def test_a_nudge_is_given_only_where_the_whole_is_brief():
    line = "On line 3, `a` is false. Should it be?"
    assert composed(rule_of(5), line).endswith("Should it be?")
    assert composed(rule_of(35), line).endswith("`a` is false.")


def test_long_code_is_abridged_before_anything_is_left_out():
    advice = composed(rule_of(30), LINE)
    assert advice.startswith(rule_of(30)) and advice.endswith("...` is false.")
    assert len(advice.split()) == 50


def test_beside_a_long_rule_only_a_cause_is_kept():
    assert composed(rule_of(48), LINE) == LINE
    assert composed(rule_of(48), LINE, is_cause=False) == rule_of(48)


SIZED_LAST = """
def f(B):
    size = len(B), len(B[0])
    return [["m" if B[r][c] == "m" else B[r][: c + 1].count("m") for c in range(size[1])] for r in range(size[0])]
"""


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("count_in_sight", SIZED_LAST),
        ("count_cardinal", but(FOUR_IFS, "[c - 1] == 'm': n += 1", "[c - 1] == 'm': n += 2")),
    ],
    ids=["a size", "one of four additions"],
)
def test_no_line_is_given_unless_one_is_singled_out(name, source):
    advice = check(name, function(source)).advice
    assert "; yours has" in advice and "line " not in advice


GUARDS = "def f(n):\n if n < -1:\n  return 'minus'\n if n > 9:\n  return 'plus'\n return 'plus'"
SIGN = Exercise("sign", lambda n: "minus" if n < 0 else "plus", cases=[-1, 1])


@pytest.mark.parametrize(
    ("source", "line"),
    [
        (GUARDS, "line 2, `n < -1` is false"),
        ("def g(n):\n word = 'plus' * abs(n)\n return word\ndef f(n):\n return g(n)", "line 2, `word = "),
    ],
    ids=["the test that decided", "the formula in a helper"],
)  # fmt: skip
def test_the_line_is_the_one_that_gave_the_value(source, line):
    assert line in check(SIGN, function(source)).advice


GATHERED = """
def f(grid, revealed, flags, cell):
    from minelib import cascade
    opened = set(cascade(grid, *cell)) - flags
    return revealed | opened
"""


def test_a_return_that_only_gathers_earlier_work_is_not_cited():
    verdict = check("click", function(GATHERED))
    assert "yours includes it" in verdict.advice and "line" not in verdict.advice


TOSSING = """
def f(rows, cols, mines, rng):
    while True:
        cells = [(r, c) for r in range(rows) for c in range(cols) if rng.random() < 0.5]
        if len(cells) == mines:
            return cells
"""


def test_a_loop_that_might_end_by_luck_is_not_said_never_to_end():
    verdict = check("place_mines", function(TOSSING))
    assert verdict.status == "too slow" and "goes on and on" in verdict.advice


PAUSING = """
import time
def f(line, col):
    n = 0
    while col + n < len(line) and line[col + n] != "m":
        time.sleep(0.25)
        n += 1
    return n
"""


@pytest.mark.slow
def test_an_answer_that_is_stopped_for_sleeping_is_told_so(monkeypatch):
    monkeypatch.setattr("mineview.stopwatch.slowness", lambda: 1)
    verdict = check("run_east", function(PAUSING))
    assert (verdict.status, verdict.mistake) == ("too slow", "sleeps")


def test_a_cascade_that_gives_up_is_told_how_far_it_got():
    verdict = check("reveal", function(but(QUEUE, "while todo", "while todo and len(seen) < 999")))
    assert "only 999 of the 1,200 cells" in verdict.advice


def test_two_results_that_are_not_numbers_are_the_same():
    assert check(Exercise("nan", lambda: float("nan"), cases=[()]), lambda: float("nan")).passed
