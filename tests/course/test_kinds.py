"""An instructor's own `Scaffold` and `Counterexample`."""

import pytest

from minetutor import Counterexample, Scaffold, check
from minetutor.cli import main
from minetutor.student.folder import Manifest
from tests.course.words import write_notebook


def tidy(word):
    word = word.strip()
    word = word.capitalize()
    return word


def tidy_shuffled(word):
    word = word.capitalize()
    word = word.strip()
    return word


def test_the_right_order_passes_though_it_compiles_like_the_starter():
    exercise = Scaffold("tidy", tidy, cases=["a", " b"], starter=tidy_shuffled)
    assert "word = word.strip()" in check(exercise, tidy_shuffled).lines
    assert check(exercise, tidy).passed


def test_an_ellipsis_that_the_model_needs_is_no_gap():
    def model(table):
        return table[...]

    assert check(Scaffold("last", model, cases=[{...: 1}]), model).passed


def slow_gcd(a, b):
    while a != b:
        a, b = abs(a - b), min(a, b)
    return a


def counterexample(**changes):
    declared = {"solution": lambda: (4, 6), "suspect": lambda a, b: min(a, b), "truth": slow_gcd}
    return Counterexample("break_gcd", **declared | changes)


@pytest.mark.parametrize(
    ("result", "words"),
    [
        ((6, 9), "You have broken it."),
        ((3, 9), "the suspect gets it right"),
        (6, "Return a value for each of the suspect's parameters: a, b."),
        (("a", "b"), "even a right function fails on it (TypeError"),
        ((0, 1), "Even a right function does not finish"),
        (None, "Return an input"),
    ],
)
def test_whatever_a_student_returns_gets_a_verdict(result, words, low_limits):
    assert words in check(counterexample(), eval(f"lambda: {result!r}")).summary


def test_a_result_that_trips_up_the_instructors_reading_of_it_is_refused():
    exercise = counterexample(arguments=lambda pair: (pair[0], pair[1]))
    assert check(exercise, lambda: [1]).mistake == "not_an_input"


@pytest.mark.parametrize(
    ("declare", "words"),
    [
        (lambda: counterexample(suspect="min"), "The suspect of break_gcd must be a function"),
        (lambda: counterexample(truth=2), "The truth of break_gcd must be a function"),
        (lambda: counterexample(arguments=(1, 2)), "`arguments`, in break_gcd, must be a function"),
        (lambda: counterexample(solution=(4, 6)), "model answer of break_gcd must be a function"),
        (lambda: counterexample(solution=slow_gcd), "with no parameters"),
        (lambda: counterexample(starter=(1, 1)), "The starter of break_gcd must be a function"),
        (lambda: counterexample(cases=[(1, 2)]), "takes no cases"),
        (lambda: Scaffold("tidy", tidy, starter="def tidy"), "starter of tidy must be a function"),
        (lambda: Scaffold("tidy", str.strip, put_in_order=True), "no lines to put in order"),
        (lambda: Scaffold("tidy", examples=[(1, 1)], put_in_order=True), "no lines to put in"),
    ],
)
def test_a_wrong_declaration_is_named(declare, words):
    with pytest.raises(TypeError, match=words):
        declare()


MODULE = """
from minetutor import Counterexample, Scaffold

def last(word):
    end = len(word) - 1
    return word[end]

Scaffold("last", last, cases=["a", "to"], put_in_order=True)
Counterexample("break_last", lambda: "to", suspect=lambda word: word[0], truth=last)
"""
CELLS = [
    "# Week",
    "from minetutor import *",
    "def last(word):\n    ...\n\ncheck('last', last)",
    "def break_last():\n    ...\n\ncheck('break_last', break_last)",
    "twice = Scaffold('twice', lambda n: 2 * n, cases=[1, 2])",
    "def mine(n):\n    return ... * n\n\ncheck(twice, mine)",
    "below = Counterexample('below', lambda: -1, starter=lambda: 1, suspect=int, truth=abs)",
    "check(below, lambda: 1)",
]


def write_week(folder, module=MODULE, cells=CELLS):
    write_notebook(folder / "week.ipynb", cells)
    (folder / "kinds.py").write_text(module)
    (folder / "course.toml").write_text('lessons = ["week"]\nprojects = []\ndecks = []')
    return str(folder)


def test_both_kinds_are_found_in_a_module_and_in_a_notebook(tmp_path):
    student = tmp_path / "student"
    main(["start", str(student), "--no-launch", "--lessons", write_week(tmp_path / "course")])
    [part] = Manifest.read(student).outline.parts
    assert part.exercises == ["kinds:last", "kinds:break_last"]
    assert part.declared == ["twice", "below"]
    assert (student / ".kinds.py").exists()


@pytest.mark.slow
def test_verify_passes_both_kinds_and_names_their_faults(tmp_path, capsys):
    main(["verify", write_week(tmp_path / "sound")])
    assert capsys.readouterr().out.endswith("has no faults.\n")

    module = MODULE.replace('lambda: "to"', 'lambda: "a"')
    cells = [cell.replace("lambda: 1", "lambda: -2") for cell in CELLS]
    with pytest.raises(SystemExit, match="has 2 faults"):
        main(["verify", write_week(tmp_path / "faulty", module, cells)])
    said = capsys.readouterr().out
    assert "break_last fails its own check. That is a fair input" in said
    assert "The starter of below already breaks its suspect" in said
