"""Lessons 05 and 05b: the file that a student leaves with, and the check of their loop."""

import subprocess
import sys

import pytest

from minetutor import check
from minetutor.checking.model_answer import unannotated_source
from minetutor.cli import main
from minetutor.student.tutor import solution_text
from minetutor.tasks import terminal
from tests.course.kit import exercise_named
from tests.student.kernel import run_cells
from tests.tasks.answers import but, function
from tests.tasks.your_game import WRITTEN, cells_through, code_cells

SAVE = "save_answers("
RULES = "from minetutor.tasks.your_game import *\nfrom minetutor.tasks.terminal import *\n"
# It is run in the file's own namespace, and plays with the mines in sight.
PLAYER = """
import builtins, random, runpy, sys
real = random.Random
random.Random = lambda: real(4)
game = runpy.run_path("minesweeper.py")
grid = game["new_grid"](6, 8, 5, real(4))
cells = [(r, c) for r in range(6) for c in range(8)]
moves = [f"{r} {c}" for r, c in cells if (grid[r][c] == 9) == (sys.argv[1] == "lose")]
builtins.input = lambda prompt: moves.pop(0)
runpy.run_path("minesweeper.py", run_name="__main__")
"""


def bare_python(folder, *arguments, typed=""):
    command = [sys.executable, "-S", "-E", *arguments]
    result = subprocess.run(command, cwd=folder, input=typed, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A student has done lesson 05 first, then the three before it, and then run it again."""
    folder = tmp_path_factory.mktemp("course")
    main(["start", str(folder), "--no-launch"])
    your_game = cells_through("05-your-game", SAVE)
    said = run_cells(folder, *your_game)
    assert "Ours, standing in for yours: place_mines, count_eight, reveal." in said
    earlier = [
        *cells_through("02-neighborhoods", 'check("count_eight"'),
        "%reset -f",
        *cells_through("03-placement", "def naive"),
        cells_through("03-placement", 'check("place_mines"')[-1],
        "%reset -f",
        *cells_through("04-cascade", 'check("reveal"'),
        "%reset -f",
    ]
    unchecked = [cell for cell in your_game if "check(" not in cell]
    run_cells(folder, *earlier, *unchecked)
    return folder


def test_the_file_has_only_the_students_versions_and_each_once(folder):
    text = (folder / "minesweeper.py").read_text()
    assert "Ours, until" not in text and "import minelib" not in text
    for name in "place_mines", "count_eight", "game_loop":
        assert WRITTEN[name] in text
    assert "# This took me an hour.\ndef reveal" in text and "# plant it" in text
    # Lesson 02 has its own `neighbors`, and lesson 04 imports the library's.
    assert {word for word in text.replace("(", " ").split() if "_2" in word} == {"neighbors_2"}


@pytest.mark.parametrize(("aim", "ending"), [("win", "You won."), ("lose", "You lost.")])
def test_the_file_plays_a_whole_game_with_no_kit(folder, aim, ending):
    assert ending in bare_python(folder, "-c", PLAYER, aim)


def test_a_mistyped_move_gets_a_sentence_and_another_turn(folder):
    slips = ["", "one two", "6 0", "0 8", "-1 0", "1", "1 2 3", "f", "² 1", "9" * 5000 + " 1"]
    typed = "\n".join([*slips, " F 5,7 "]) + "\n"  # and then Ctrl+D
    said = bare_python(folder, "minesweeper.py", typed=typed)
    assert said.count("Type a row and a column of the board") == len(slips)
    assert " 5 |" + "  -" * 7 + "  F" in said and "You quit." in said


@pytest.mark.parametrize("helper", [terminal.print_view, terminal.read_move])
def test_our_loops_helpers_are_the_lessons(helper):
    source = unannotated_source(helper.__name__, helper).strip()
    assert any(source in cell.source for cell in code_cells("05-your-game"))


def test_our_version_shows_none_of_the_answers_that_it_calls():
    assert solution_text(exercise_named("game_loop")).startswith("```python\ndef game_loop")
    assert solution_text(exercise_named("game_loop")).count("def ") == 1


SHOW = "        print_view(player_view(grid, revealed, flags))\n"


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ((SHOW, ""), "At the start it asks for a move without printing"),
        (("player_view(grid, revealed, flags)", "grid"), "prints the same board again"),
        (("revealed = click", "click"), "the game is won, but it asked for another move"),
        (("flags = toggle_flag", "toggle_flag"), "After `f 0 0` the player should see a change"),
        (("revealed, flags))", "revealed, set()))"), "After `f 0 0` the player should see"),
        (('return "quit"', "pass"), "typed q"),
        (('return "quit"', "break"), 'it should return "quit", but it returns'),
        (("    return game_status", "        return game_status"), "the game is not over"),
        (("return game_status(grid, revealed)", "print('over')"), 'should return "won"'),
        (("read_move(grid, read)", "read_move(grid, input)"), "Use `read` in its place"),
        (("toggle_flag(flags, revealed", "toggle_flag(revealed, flags"), "order of the arguments"),
        (("revealed = set()", "revealed = {}"), "`{}` makes a dictionary"),
        (("player_view(grid, revealed, flags)", "player_view"), "Give it its arguments"),
        (('if action == "quit"', 'if action != "flag"'), "nobody typed `q`"),
        (('== "playing"', '!= "lost"'), "the game is won, but it asked"),
    ],
)
def test_a_wrong_loop_is_told_what_went_wrong(changes, words, low_limits):
    verdict = check("game_loop", function(RULES + but(WRITTEN["game_loop"], *changes), "game_loop"))
    assert not verdict.passed and words in str(verdict), str(verdict)


@pytest.mark.parametrize(
    "changes",
    [
        (SHOW, "        print(*player_view(grid, revealed, flags), sep='\\n')\n"),
        (SHOW, "        print('=' * 400)\n" + SHOW),
        ("    return game_status", "    print_view(grid)\n    return game_status"),
    ],
)
def test_a_loop_may_print_in_its_own_way(changes):
    answer = function(RULES + but(WRITTEN["game_loop"], *changes), "game_loop")
    assert check("game_loop", answer).passed


def test_the_line_to_paste_steps_through_a_wrong_loop():
    answer = function(RULES + but(WRITTEN["game_loop"], SHOW, ""), "game_loop")
    *imports, call = check("game_loop", answer).call.splitlines()
    space = {"game_loop": answer}
    exec("\n".join(imports), space)
    assert len(eval(call, space)) > 5
