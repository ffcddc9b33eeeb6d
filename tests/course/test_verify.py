"""`minelib verify`. tests/test_notebooks.py gives it the kit's own course."""

import pytest

from minetutor.cli import main
from tests.course.test_course_folder import contents
from tests.course.words import NOTEBOOKS, write_course, write_notebook


def test_each_fault_is_named_once_with_its_cell(tmp_path, capsys):
    source = write_course(tmp_path)
    (source / "course.toml").write_text('lessons = ["vowels"]\nprojects = []\ndecks = []')
    (source / "broken.py").write_text("from minetutor import Exercise\n1 / 0")
    (source / "odd.py").write_text(
        "from minetutor import Exercise\nExercise('odd', abs, cases=[2], judge=lambda r, x: r == 1)"
    )
    faulty = [
        "[][0]",
        "# [Gone](gone.png), [lost](#Lost), [found](#Vowels), [out](https://example.com) and `[code](x)`",
        "check('count_vowel', len)",
        "def later(): ask('how-much')",
        "assert count_vowels('a') is None, 'Only a right answer gets here.'",
    ]
    write_notebook(source / "vowels.ipynb", NOTEBOOKS["vowels.ipynb"] + faulty)
    with pytest.raises(SystemExit, match=r"has 9 faults\."):
        main(["verify", str(source)])
    said = capsys.readouterr().out
    for words in (
        "[3/3] ",
        "Students get: shouting.py, vowels.ipynb.\nThey also get, hidden from view: answers.py, odd.py, spelling.py.",
        "Left out: broken.py, lectures/, mirrors.ipynb, projects/.",
        "\nThe exercises in broken.py could not be loaded. ZeroDivisionError",
        "odd.py: ModelAnswerFails: The model answer of odd fails its own check.",
        "vowels.ipynb, cell 1: The link to mirrors.ipynb is dead",
        "cell 5, as a student gets it: IndexError",
        "cell 6: The link to gone.png is dead",
        "cell 6: The link to #Lost is dead",
        "cell 7: ValueError: There is no exercise called 'count_vowel'. Did you mean 'count_vowels'",
        "cell 8: ValueError: There is no question called 'how-much'.",
        "cell 9, with the model answers: AssertionError: Only a right answer gets here.",
    ):
        assert said.count(words) == 1, words


@pytest.mark.slow
def test_a_sound_course_passes_from_its_own_folder_and_is_left_as_it_was(
    tmp_path, minelib, monkeypatch
):
    before = contents(write_course(tmp_path))
    monkeypatch.chdir(tmp_path)
    assert minelib("verify").endswith("Words & letters has no faults.\n")
    assert {
        name: content for name, content in contents(tmp_path).items() if "__pycache__" not in name
    } == before


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cell", "words"),
    [("while True: pass", "ran for over 5 s"), ("import os; os._exit(1)", "ended Python")],
)
def test_a_cell_that_never_returns_is_named(cell, words, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("minetutor.course.running.MOST_SECONDS", 5)
    write_notebook(tmp_path / "a.ipynb", ["1", cell, "2"])
    (tmp_path / "course.toml").write_text('lessons = ["a"]\nprojects = []\ndecks = []')
    with pytest.raises(SystemExit, match="has 1 fault"):
        main(["verify", str(tmp_path)])
    assert f"a.ipynb, cell 2, as a student gets it: It {words}" in capsys.readouterr().out
