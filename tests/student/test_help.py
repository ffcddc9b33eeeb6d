"""The buttons under a verdict, a question's follow-up, and answers under a cell magic."""

import os
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from minelib import replay, show
from minetutor import Exercise, Question, ask, check, progress
from minetutor.commands import command
from minetutor.student import record
from minetutor.student.helping.widget import Help
from tests.refresh import run


@pytest.fixture
def help_for(monkeypatch):
    def shown(name, function):
        found = []
        monkeypatch.setattr(Help, "show", lambda self: found.append(self))
        check(name, function)._ipython_display_()
        return found[0]

    return shown


def labels(widget):
    return [text for _, text, _ in widget._frame()["buttons"]]


def test_each_verdict_has_its_buttons(help_for):
    assert labels(help_for("total_mines", lambda B: ...)) == ["Hint"]
    assert labels(help_for("total_mines", lambda B: len(B))) == [
        "Hint",
        "Step through it",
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


def test_stepping_is_through_the_function_that_was_checked(help_for):
    def wrong(rows, cols, mines, rng):
        return [(0, rng.randrange(cols))] * mines

    widget = help_for("place_mines", wrong)
    widget._press("Step through it")
    assert repr(widget.children[1]).startswith("wrong(")
    assert "To step through it, run this" in widget._repr_mimebundle_()[0]["text/html"]
    widget._press("Step through it")
    assert len(widget.children) == 1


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
