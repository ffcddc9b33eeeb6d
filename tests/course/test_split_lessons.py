"""A course folder of version 3, whose lessons have been split and whose figures are gone."""

import shutil
import subprocess
import sys

import pytest

from minetutor.student.folder import RECORD
from tests.course import veteran
from tests.course.kit import COURSE, NOTEBOOK_OF
from tests.course.student import cell_for, position, read, texts, type_in
from tests.course.test_answers import hand_out
from tests.course.test_course_folder import contents
from tests.refresh import run
from tests.student.kernel import run_cells
from tests.support import released

pytestmark = pytest.mark.slow

OLD_LESSONS = "00-play", "01-counting", "02-neighborhoods", "03-placement", "04-cascade"
NEW_LESSONS = *OLD_LESSONS[:4], "03b-shuffle", "03c-cost", "04-cascade", "04b-recursion"


@pytest.fixture(scope="module")
def done(tmp_path_factory):
    """The folder as version 3 left it, and the text of each answer."""
    folder = tmp_path_factory.mktemp("done") / "course"
    answers = veteran.do_the_course(released(3, tmp_path_factory.mktemp("kit")), folder)
    return folder, answers


@pytest.fixture
def folder(done, tmp_path):
    return shutil.copytree(done[0], tmp_path / "course")


@pytest.fixture
def answers(done):
    return done[1]


def notebooks_with(text, folder):
    return [name for name in veteran.notebooks_in(folder) if text in texts(folder / name)]


def run_all(folder, name):
    """The notebook with its outputs. Any error in it fails the test."""
    notebook = run(read(folder / name), (folder / name).parent)
    assert "'output_type': 'error'" not in str(notebook.cells)
    return notebook


@pytest.mark.parametrize("command", ["start", "update"])
def test_each_answer_is_in_its_new_place_and_nowhere_else(folder, answers, minelib, command):
    before = contents(folder)
    said = minelib(command, folder)
    assert ("This kit cannot run your version of 01-counting" in said) == (command == "start")
    assert len(answers) == 62
    assert "explore.ipynb" not in before and (folder / "explore.ipynb").is_file()
    for name, answer in answers.items():
        assert cell_for(folder / NOTEBOOK_OF[name], name) == answer
        assert notebooks_with(answer, folder) == [NOTEBOOK_OF[name]]
    assert NOTEBOOK_OF["shuffle_mines"] == "03b-shuffle.ipynb"
    assert NOTEBOOK_OF["recursive_reveal"] == "04b-recursion.ipynb"

    after = contents(folder)
    assert after[RECORD].startswith(before[RECORD])
    assert {before[name] for name in before if name.endswith(".ipynb")} <= set(after.values())
    assert "newer" not in minelib("start", folder) and "is up to date" in minelib("update", folder)
    assert contents(folder) == after


def case_for(part):
    """CI runs only the lessons that were split or reordered."""
    marks = [] if "01" < part.notebook < "05b" else [pytest.mark.exhaustive]
    return pytest.param(part, id=part.notebook, marks=marks)


@pytest.mark.parametrize("part", [case_for(part) for part in COURSE])
def test_run_all_works_afterward_and_each_answer_still_passes(folder, answers, minelib, part):
    minelib("update", folder)
    notebook = run_all(folder, part.notebook)
    expected = {name: "right" if name in answers else "not attempted" for name in part.exercises}
    assert veteran.verdicts_in(notebook) == expected
    assert not [name for name in answers if f"Using our {name}" in str(notebook.cells)]


def test_each_answer_comes_back_from_the_old_record(folder, answers):
    assert "from minetutor.tasks.figures.counting import mines_near" in str(
        contents(folder)[RECORD]
    )
    calls = [f"print(check({name!r}, my_answer({name!r})).status)" for name in answers]
    assert run_cells(folder, *calls).split() == ["right"] * len(answers)


def test_the_old_answers_make_a_game_that_needs_no_kit(folder, minelib):
    minelib("update", folder)
    said = str(run_all(folder, "05-your-game.ipynb").cells)
    assert "Ours, standing in for yours: game_loop." in said
    command = [sys.executable, "-S", "-E", "minesweeper.py"]
    played = subprocess.check_output(command, cwd=folder, input="f 0 0\n3 3\n", text=True)
    assert " 0 |  F" in played and "Here is the board" in played


def test_their_own_cells_run_as_before_or_are_kept_as_text_with_the_reason(folder, minelib):
    said = minelib("update", folder)
    assert "The kit no longer has figures.placement, figures.placement.race. Your code" in said
    assert "placed: 1" in str(run_all(folder, "03b-shuffle.ipynb").cells)
    assert "playing 25" in str(run_all(folder, "04b-recursion.ipynb").cells)
    [kept] = [text for text in texts(folder / "03-placement.ipynb") if "race(10, 10, 99)" in text]
    assert kept.startswith("**This cell of yours uses `figures.placement.race`, which the kit no")
    for name, (_, edit) in veteran.EDITS.items():
        assert edit in "\n".join(texts(folder / name))


def test_an_answer_that_calls_a_lost_figure_stays_in_its_cell_with_a_note(folder, answers, minelib):
    answer = answers["shuffle_mines"] + "\nfigures.work_of(shuffle_mines)"
    type_in(folder / "03-placement.ipynb", answer, "shuffle_mines")
    minelib("update", folder)
    notebook = run(read(folder / "03b-shuffle.ipynb"), folder)
    at = position(notebook, "shuffle_mines")
    assert notebook.cells[at].source == answer
    assert "answer above uses `figures.placement.work_of`" in notebook.cells[at + 1].source
    assert veteran.verdicts_in(notebook)["place_thrifty"] == "right"


def test_an_unsaved_answer_comes_back_with_the_helper_that_it_imported(folder, minelib):
    (folder / "02-neighborhoods.ipynb").write_text("damaged")
    minelib("start", folder, "--restore", "02-neighborhoods")
    answer = cell_for(folder / "02-neighborhoods.ipynb", "remove_mine")
    assert veteran.OWN_ANSWERS["remove_mine"] in answer
    assert veteran.verdicts_in(run_all(folder, "02-neighborhoods.ipynb"))["remove_mine"] == "right"


def test_a_notebook_of_their_own_is_told_what_it_has_lost(folder, minelib):
    mine = shutil.copy(folder / "04-cascade.ipynb", folder / "revision.ipynb")
    before = mine.read_bytes()
    said = minelib("update", folder)
    assert "Your revision.ipynb uses figures.cascade.overflow, figures.cascade.longest_" in said
    assert mine.read_bytes() == before


def test_an_old_course_file_loses_no_answer_and_adding_the_new_names_moves_them(
    folder, answers, tmp_path, minelib
):
    (ours := tmp_path / "ours").mkdir()
    hand_out(ours, *OLD_LESSONS)
    minelib("update", folder, "--lessons", ours)
    assert not (folder / "03b-shuffle.ipynb").exists()
    assert "Next: [04 · " in texts(folder / "03-placement.ipynb")[-1]
    for name, lesson in ("shuffle_mines", "03-placement"), ("recursive_reveal", "04-cascade"):
        assert notebooks_with(answers[name], folder) == [f"{lesson}.ipynb"]
        verdicts = veteran.verdicts_in(run_all(folder, f"{lesson}.ipynb"))
        assert {verdicts[each] for each in verdicts if each in answers} == {"right"}

    hand_out(ours, *NEW_LESSONS)
    minelib("update", folder)
    for name, answer in answers.items():
        assert len(notebooks_with(answer, folder)) == 1
        if (folder / NOTEBOOK_OF[name]).exists():
            assert cell_for(folder / NOTEBOOK_OF[name], name) == answer
    for lesson in "03-placement", "03b-shuffle", "04-cascade", "04b-recursion":
        verdicts = veteran.verdicts_in(run_all(folder, f"{lesson}.ipynb"))
        assert {verdicts[each] for each in verdicts if each in answers} == {"right"}
