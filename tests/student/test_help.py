"""The buttons under a verdict, a question's follow-up, and answers under a cell magic."""

import json
import os
import random
import sys
from inspect import isfunction

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from minelib import HEX, Board, replay, show
from minetutor import Exercise, Question, ask, check, progress
from minetutor.checking.kinds import Counterexample
from minetutor.commands import command
from minetutor.student import record
from mineview.cell_shapes import HEXAGON
from tests.course.kit import COURSE, exercises_of
from tests.refresh import run
from tests.tasks.answers import RETRY, but, function


def labels(widget):
    return [text for _, text, _ in widget._frame()["buttons"]]


def test_each_verdict_has_its_buttons(help_for):
    assert labels(help_for("total_mines", lambda B: ...)) == ["Hint"]
    assert labels(help_for("total_mines", lambda B: len(B))) == [
        "Hint",
        "Step through it",
        "Build it from lines",
        "Solution",
    ]
    assert labels(help_for("total_mines", lambda B: str(B).count("m"))) == ["Our version"]
    secret = Exercise("size", examples=[(-2, 2)])
    assert labels(help_for(secret, lambda number: number)) == ["Step through it"]


def test_hints_open_in_turn_and_are_no_try(help_for):
    widget = help_for("total_mines", lambda B: ...)
    for count in 1, 2, 3:
        widget._press("Hint")
        assert widget.children[1].outputs[0]["data"]["text/markdown"].count("**Hint") == count
    widget._press("Hint"), widget._press("Hint")
    assert [entry.hint for entry in record.current().entries()] == [
        1,
        2,
        3,
    ] and "· total_mines" in str(progress())


def test_hints_that_were_opened_are_open_again(help_for):
    first = help_for("total_mines", lambda B: ...)
    assert len(first.children) == 1
    first._press("Hint"), first._press("Hint")
    again = help_for("total_mines", lambda B: 0)
    assert again.children[1].outputs[0]["data"]["text/markdown"].count("**Hint") == 2
    assert labels(again)[0] == "Next hint"
    assert len(help_for("total_mines", lambda B: str(B).count("m")).children) == 1


def test_stepping_is_through_the_function_that_was_checked(help_for):
    def wrong(rows, cols, mines, rng):
        return [(0, rng.randrange(cols))] * mines

    widget = help_for("place_mines", wrong)
    widget._press("Step through it")
    assert repr(widget.children[1]).startswith("wrong(")
    assert "To step through it, run this" in widget._repr_mimebundle_()[0]["text/html"]
    widget._press("Step through it")
    assert len(widget.children) == 1


def stepped(widget):
    """What the browser is sent when the button is pressed."""
    widget._press("Step through it")
    return widget.children[1].grid.frame


def pasted(widget, **notebook):
    """What the browser is sent when the verdict's code is run in a cell."""
    imports, line = widget._verdict.call.splitlines()
    exec(imports, notebook)
    return eval(line, notebook).grid.frame


@pytest.mark.parametrize("exercise", exercises_of(*COURSE), ids=lambda exercise: exercise.name)
def test_the_button_steps_through_a_wrong_answer_to_each_exercise(exercise, help_for):
    names = ", ".join(exercise.parameter_names(None))
    wrong = function(f"def f({names}):\n    return 'wrong' + 1")
    widget = help_for(exercise, wrong)
    frame = stepped(widget)
    assert frame["calls"][0][0].startswith("f(") and "TypeError" in frame["ending"]
    functions = {f.__name__: f for f in next(iter(exercise.all_cases())) if isfunction(f)}
    assert frame == pasted(widget, f=wrong, **functions)


def test_the_button_passes_the_test_of_cells_where(help_for):
    def cells_where(B, test):
        return [] if test(B[0][0]) else [(0, 0)]

    frame = stepped(help_for("cells_where", cells_where))
    assert frame["steps"][-1]["caption"].endswith("returns [(0, 0)].") and not frame["failed"]


def test_a_board_is_stepped_through_by_the_button_and_by_the_code_to_paste(help_for):
    def wrong(board):
        return len(board.mines) + len(board.neighborhood)

    size = Exercise("size", lambda board: len(board.mines), cases=[Board((2, 2), [(0, 1)], HEX)])
    widget = help_for(size, wrong)
    frame = stepped(widget)
    assert frame["steps"][-1]["caption"] == "`wrong` returns 7."
    assert frame == pasted(widget, wrong=wrong)


FIRST_CELLS = """
def f(rows, cols, mines, rng):
    unused = rng.randrange(1000)
    return [divmod(n, cols) for n in range(mines)]
"""


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (but(RETRY, "rows - 1", "rows"), "is not on a"),
        (but(RETRY, "rng.", "random."), "same seed"),
        (FIRST_CELLS, "equally likely"),
    ],
    ids=["invalid", "unrepeatable", "unfair"],
)
def test_the_button_starts_a_generator_from_its_seed(source, words, help_for):
    wrong = function(source)
    widget = help_for("place_mines", wrong)
    assert words in widget._verdict.summary
    random.seed(0)
    frame = stepped(widget)
    random.seed(0)
    assert frame == pasted(widget, f=wrong) and any(step["picks"] for step in frame["steps"])


def test_the_button_draws_hexagons_for_a_honeycomb(help_for):
    frame = stepped(help_for("count_hex", lambda B: B[0][0]))
    assert frame["cell_shape"] == HEXAGON._asdict()


@pytest.mark.parametrize(
    "exercise",
    [each for each in exercises_of(*COURSE) if isinstance(each, Counterexample)],
    ids=lambda exercise: exercise.name,
)
def test_the_button_steps_through_a_suspect_that_was_not_broken(exercise, help_for):
    unbroken = {"break_count": [["m"]], "break_deal": (1, 1, 1), "break_cascade": ([[0]], 0, 0)}
    widget = help_for(exercise, lambda: unbroken[exercise.name])
    assert widget._verdict.mistake == "suspect_is_right"
    assert stepped(widget) == pasted(widget, suspect=exercise.suspect)


def test_the_kept_call_is_not_stored():
    verdict = check("cells_where", lambda B, test: len(B))
    assert verdict.failing_call and "failing_call" not in json.dumps(verdict.as_data())
    assert b"FailingCall" not in record.current().entries()[-1].line()


def test_a_follow_up_waits_for_the_answer_and_is_in_the_stored_picture():
    def asked():
        return ask(
            Question("n", "How many?", 1), ["<So>", show([["m"]], "One")], replay((1, 1), [(0, 0)])
        )

    widget = asked()
    assert len(widget.children) == 1 and "So" not in str(widget.grid.frame) + repr(widget)
    assert "&lt;So&gt;" in widget._repr_mimebundle_()[0]["text/html"].partition("<details>")[2]
    widget._take("answer", "2")
    assert (
        "&lt;So&gt;" in widget.children[1].value
        and len(widget.children) == len(asked().children) == 3
    )


def test_an_answer_under_a_cell_magic_keeps_its_source(tmp_path):
    helper = "%%time\n\ndef first(B):\n    return B[len(B)]"
    right = "%%time\ndef f(B):\n    return str(B).count('m')"
    cells = [
        "from minetutor import *",
        helper,
        "%%time\ndef f(B):\n    return first(B)",
        "print(check('total_mines', f))",
    ]
    cells += [
        "print(repr(watch(f, [['m']])))",
        right,
        "check('total_mines', f); print(my_answer('total_mines')(['mm']))",
    ]
    done = run(nbformat.from_dict(new_notebook(cells=list(map(new_code_cell, cells)))), tmp_path)
    verdict, watched, _, answer = (
        "".join(o.get("text", "") for o in cell.outputs) for cell in done.cells[3:]
    )
    assert (
        "line 4, in first:  return B[len(B)]" in verdict
        and "line 3, return first(B)" in watched
        and answer == "2\n"
    )


def test_advice_has_the_command_that_they_type(monkeypatch, tmp_path):
    (tmp_path / "pyproject.toml").touch()
    monkeypatch.setattr(sys, "prefix", str(tmp_path / ".venv"))
    monkeypatch.chdir(tmp_path)
    assert command("start") == "minelib start"
    monkeypatch.setenv("UV", "uv")
    assert command("start") == "uv run minelib start" and "`uv run minelib start`" in str(
        progress()
    )
    monkeypatch.chdir(os.pardir)
    assert command("start") == f"uv run --project {tmp_path} minelib start"
