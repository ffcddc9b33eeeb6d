"""What the packages know and load. import-linter holds the order of their parts; see pyproject.toml."""

import ast
import re
import shutil
import subprocess
import sys
from pathlib import Path

import minelib
from minetutor.tasks import TASKS
from tests.course.kit import COURSE
from tests.support import ROOT

FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_bytes()
    )
    for package in ("minelib", "mineview", "minetutor")
    for path in (ROOT / package).rglob("*.py")
}


def test_the_display_uses_no_private_member_of_a_game():
    private = {
        name for name in dir(minelib.Game.new(1, 1, 0)) if name[0] == "_" and name[-1] != "_"
    }
    uses = [
        ast.unparse(node)
        for name, tree in FILES.items()
        for node in ast.walk(tree)
        if name.startswith("mineview") and isinstance(node, ast.Attribute) and node.attr in private
    ]
    assert (
        "_revealed" in private and [use for use in uses if use.rpartition(".")[0] != "self"] == []
    )


def loaded_by(script):
    return set(
        subprocess.check_output(
            [sys.executable, "-c", f"{script}\nimport sys; print(*sys.modules)"]
        ).split()
    )


LARGE = {b"charset_normalizer", b"matplotlib", b"numpy", b"ipywidgets", b"IPython", b"scipy"}


def test_the_core_loads_no_large_library():
    loaded = loaded_by("import minelib; minelib.Game.new(9, 9, 10).reveal(0, 0)")
    assert b"minelib.game" in loaded and not (LARGE | {b"minetutor"}) & loaded


PLAY_A_GAME = """
import importlib.util
from minelib import Board, Game, mine_probabilities
assert importlib.util.find_spec("mineview") is importlib.util.find_spec("numpy") is None
game = Game.new(9, 9, 10, seed=1, no_guess=True)
game.reveal(4, 4)
while game.status == "playing":
    chances = mine_probabilities(game)
    game.reveal(*min(chances, key=chances.get))
print(game.status, Board.parse(str(game.board)) == game.board, game._repr_mimebundle_())
"""


def test_a_copy_of_the_game_plays_beside_a_bare_python(tmp_path):
    shutil.copytree(ROOT / "minelib", tmp_path / "minelib")
    command = [sys.executable, "-S", "-E", "-c", PLAY_A_GAME]  # -S leaves out every package.
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == "won True None\n"
    files = [path for path in (ROOT / "minelib").rglob("*.*") if "__pycache__" not in path.parts]
    assert {path.suffix for path in files} == {".py"}


def test_a_check_loads_only_its_own_lesson():
    loaded = loaded_by(
        "from minetutor import *; check('count_cardinal', list); hint('on_board'); progress()"
    )
    lessons = {f"minetutor.tasks.{path.stem}".encode() for path in TASKS.glob("*.py")}
    assert (
        lessons & loaded
        == {b"minetutor.tasks.counting", b"minetutor.tasks.large_boards", b"minetutor.tasks.rules"}
        and not LARGE & loaded
    )


def test_neither_package_names_a_lesson_an_exercise_or_a_question():
    """A plain word, such as click, and a name that the kit has for a thing of its own, count only in a call."""
    shared = "place_mines", "count_layouts", "my_bot", "way_back"
    names = [name for part in COURSE for name in part.exercises + part.questions]
    odd = [name for name in names if not name.isalpha() and name not in shared]
    odd += [stem for part in COURSE if not (stem := Path(part.notebook).stem).isalpha()]
    pattern = rf"""\b({"|".join(odd)})\b|[Ll]essons? \d|(check|hint|solution|answer)\(['"]({"|".join(names)})['"]"""
    files = [
        path
        for package in ("minelib", "mineview", "minetutor")
        for path in (ROOT / package).rglob("*.*")
    ]
    texts = {
        path: path.read_text(encoding="utf-8") for path in files if "__pycache__" not in path.parts
    }
    assert [
        (path.name, found[0])
        for path, text in texts.items()
        for found in re.finditer(pattern, text)
    ] == []


def test_no_import_between_the_packages_is_private():
    nodes = [
        node
        for name, tree in FILES.items()
        if name.startswith("minetutor")
        for node in ast.walk(tree)
    ]
    imports = [ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    assert [line for line in imports if re.search(r"minelib.*[ .]_", line)] == []


def test_every_public_name_exists():
    assert all(hasattr(minelib, name) for name in minelib.__all__)
    assert not hasattr(minelib, "check")
