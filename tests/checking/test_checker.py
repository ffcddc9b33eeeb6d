import random
from itertools import islice

import numpy as np
import pytest

from minetutor import Exercise, check, hint, progress, solution
from tests.tasks.answers import FOUR_IFS, OFFSETS, RECURSIVE, RETRY, but, function


def test_the_five_verdicts(low_limits):
    def stub(B):
        raise NotImplementedError

    def endless(B):
        while True:
            pass

    answers = [stub, lambda B: B, lambda B: 1 / 0, endless, function(FOUR_IFS)]
    verdicts = [check("count_cardinal", answer) for answer in answers]
    assert [verdict.status for verdict in verdicts] == [
        "not attempted",
        "wrong",
        "crashed",
        "too slow",
        "right",
    ]
    assert [bool(verdict) for verdict in verdicts] == [False] * 4 + [True]


def test_a_wrong_answer_is_shown_on_the_smallest_board_as_text_and_as_a_picture():
    verdict = check("count_cardinal", function(but(FOUR_IFS, "if c > 0", "if False")))
    assert "Input    Expected    Yours\n m  _     m [1]       m [0]\n" in str(verdict)
    assert str(verdict).endswith("from minetutor import watch\nwatch(f, [['m', '_']])")
    bundle = verdict._repr_mimebundle_()
    assert "marked: [(0, 1)]" in bundle["text/html"] and bundle["text/html"].count("<img alt") == 3


def test_a_failure_on_a_large_board_is_shrunk():
    verdict = check("count_eight", function(but(OFFSETS, "else n)", "else n + (c == 10))")))
    assert verdict.call.endswith(f"watch(f, {[['_'] * 11]})")


def test_the_line_to_paste_makes_the_same_call():
    calls = []
    line = check("place_mines", function(but(RETRY, "rows - 1", "rows"))).call
    exec(line, {"f": lambda *args: calls.append(args)})
    assert calls[0][:3] == (1, 1, 1) and calls[0][3].getstate() == random.Random(0).getstate()


def test_a_crash_shows_the_students_line_and_none_of_ours():
    def count_eight(B):
        return B["<b>"]

    verdict = check("count_eight", count_eight)
    assert 'in count_eight:  return B["<b>"]\nTypeError' in str(verdict)
    assert not any(
        word in verdict.details for word in ("guard", "minelib", "mineview", "minetutor")
    )
    assert "B[&quot;&lt;b&gt;&quot;]" in verdict._repr_mimebundle_()["text/html"]


def test_recursion_passes_with_a_note():
    verdict = check("reveal", function(RECURSIVE))
    assert verdict.passed and "calls deep" in str(verdict)


def test_a_check_leaves_the_global_generator_alone():
    state = random.getstate()
    check("place_mines", function(but(RETRY, "rng.", "random.")))
    assert random.getstate() == state


def test_unknown_names_and_misplaced_arguments():
    for call in (lambda name: check(name, len)), hint, solution:
        with pytest.raises(ValueError, match="Did you mean 'count_eight'"):
            call("count_eigth")
    with pytest.raises(TypeError, match="name goes first"):
        check(len, "count_eight")
    with pytest.raises(TypeError, match="parentheses"):
        check("count_eight", [[9]])


def test_a_hint_is_the_same_however_often_it_is_asked_for():
    assert str(hint("reveal")) == str(hint("reveal")) and 'run `hint("reveal", 2)`' in str(
        hint("reveal")
    )
    assert str(hint("reveal", 2)).startswith("**Hint 2 of 3.**") and 'solution("reveal")' in str(
        hint("reveal", 4)
    )
    with pytest.raises(ValueError, match="A hint's number"):
        hint("reveal", 0)


def test_a_solution_is_plain_code_and_reasoning():
    text = str(solution("uncover"))
    assert text.startswith(
        "```python\nfrom minelib import neighbors\n\n\ndef around(grid, cell):\n"
    )
    assert "\ndef uncover(grid, row, col):\n" in text
    assert "kept the numbers from being uncovered" in text


def test_progress_shows_the_latest_verdicts():
    assert "passed 0 of " in str(progress())
    check("count_cardinal", function(FOUR_IFS))
    check("total_mines", lambda B: 0)
    assert all(label in str(progress()) for label in ("✗ total_mines", "✓ count_cardinal"))
    assert "not in a course folder" in str(progress())


def test_an_instructors_exercise():
    def last_row(B):
        """That is the last row."""
        return B[-1].count("m")

    exercise = Exercise("top_row", lambda B: B[0].count("m"), hints=["Row 0."], mistakes=[last_row])
    verdict = check(exercise, lambda B: sum(cell == "m" for cell in B[len(B) - 1]))
    assert (verdict.mistake, verdict.advice) == ("last_row", "That is the last row.")
    assert check(exercise, lambda B: "".join(B[0]).count("m")).passed
    assert "Row 0." in str(hint(exercise)) and "✓ top_row" in str(progress())


def test_a_faulty_declaration_is_refused():
    with pytest.raises(ValueError, match="no cases"):
        Exercise("double", abs, cases=[])
    with pytest.raises(ValueError, match="up to three"):
        Exercise("double", abs, hints="One.")
    with pytest.raises(ValueError, match="model answer of double fails"):
        check(Exercise("double", abs, cases=["two"]), abs)


def test_arguments_that_are_not_drawn_are_named():
    assert "Given: numbers = array([0]), rows = 1, cols = 1" in str(
        check("mask_from", lambda *args: [[1, 1]])
    )
    assert "Given: revealed = set(), flags = " in str(check("click", lambda *args: {(0, 0)}))


def test_a_mask_of_floats_passes_with_a_note():
    verdict = check("shift_east", lambda mask: np.pad(mask, ((0, 0), (1, 0)))[:, :-1] * 1.0)
    assert verdict.passed and "holds numbers" in verdict.advice


JUNK = [
    0,
    "m",
    [],
    [[]],
    [[None]],
    [[[1]]],
    {(0, 0): [1]},
    {(0, 0, 0)},
    {(-1, 99)},
    [(0.5, 0)],
    [["a" * 99, {}]],
]
JUNK += [
    float("nan"),
    np.zeros((2, 2, 2)),
    [np.zeros(2), 1],
    [[bytearray(1)]],
    len,
    [[True]],
    [[""]],
    [[" "]],
]


@pytest.mark.parametrize(
    "name", ["count_cardinal", "place_mines", "make_field", "reveal", "fits", "shift_east"]
)
def test_no_result_makes_check_raise(name, monkeypatch):
    every_case = Exercise.all_cases
    monkeypatch.setattr(
        Exercise, "all_cases", lambda exercise: islice(every_case(exercise), 0, 200, 5)
    )
    for junk in JUNK:
        verdict = check(name, lambda *args, junk=junk: junk)
        assert not verdict.passed and name in verdict._repr_mimebundle_()["text/html"]
