"""Course folders that the released kits made, each by its own commands. tests/grading/test_term.py has coursework."""

import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from minetutor.checking.model_answer import model_code
from minetutor.migrations import (
    OLD_IMPORTS,
    OLD_TEST_LINES,
    cells_of_version_1,
    imports_of_version_3,
    migrated_code,
    migrated_file,
)
from tests.course.kit import LESSONS, exercises_of
from tests.course.test_course_folder import NAMES, contents, read, sources
from tests.refresh import NOTEBOOKS, run
from tests.student.kernel import command, run_cells
from tests.support import released, sampled


@pytest.mark.parametrize("line", OLD_IMPORTS)
def test_a_line_that_was_handed_out_gives_the_same_names_once_it_is_replaced(line):
    code = f"x = 1\n{line}\ny = 2"
    new, names = migrated_code(code), {}
    exec(new, names)
    assert names.keys() == {"__builtins__", "x", "y", *line.partition("import ")[2].split(", ")}
    assert migrated_code(new) == new
    assert migrated_code(code, keep_line_numbers=True).count("\n") == 2


OWN_CODE = [
    "from helpers import solution\nfrom minelib import *\nsolution(1)",
    "from minelib import Board, check",
    "import minelib\nminelib.check",
    "# from minelib import Exercise, check",
    "text = 'from minelib import Exercise, check'",
]


def test_update_leaves_a_students_own_code_as_it_is(course_folder, minelib):
    for number, code in enumerate(OWN_CODE):
        (course_folder / f"own{number}.py").write_text(code)
    cells = [new_code_cell(code) for code in OWN_CODE]
    nbformat.write(new_notebook(cells=cells), course_folder / "own.ipynb")
    before = contents(course_folder)
    assert "is up to date" in minelib("update")
    assert contents(course_folder) == before


def test_a_module_keeps_its_encoding_and_a_damaged_notebook_is_left_alone():
    module = b"from minelib import Exercise, check\r\n# \xe9\r\n"
    assert migrated_file("a.py", module) == module.replace(b"minelib", b"minetutor")
    damaged = b'{"from minelib import Exercise, check'
    assert migrated_file("a.ipynb", damaged) == damaged


@pytest.fixture(scope="module")
def kits(tmp_path_factory):
    return {version: released(version, tmp_path_factory.mktemp("kit")) for version in (1, 2, 3)}


def with_kit(kit, folder, *arguments):
    subprocess.run(
        arguments,
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(kit)},
        check=True,
        capture_output=True,
    )


def start_with(kit, module, folder, *more):
    script = f"from {module} import main; main()"
    with_kit(
        kit, folder.parent, sys.executable, "-c", script, "start", folder, "--no-launch", *more
    )
    return folder


# Version 1

YOUR_GAME = "05-your-game.ipynb"


@pytest.fixture
def old_folder(kits, tmp_path):
    folder = start_with(kits[1], "minelib.cli", tmp_path / "old")
    notebook = read(folder / YOUR_GAME)
    [part] = [lesson for lesson in LESSONS if lesson.notebook == YOUR_GAME]
    answers = {exercise.name: model_code(exercise) for exercise in exercises_of(part)}
    answers["click"] = (  # That lesson gave it the library's cascade.
        "def click(grid, revealed, flags, cell):\n"
        "    if cell in revealed | flags: return revealed\n"
        "    return revealed | set(cascade(grid, *cell)) - flags\n"
    )
    for cell in notebook.cells:
        if name := cell.metadata.get("exercise"):
            cell.source = f"{answers[name]}\ncheck({name!r}, {name})"
    notebook.cells[35].source += "  # my change to a cell that the kit has changed too"
    notebook.cells[11:11] = [new_markdown_cell("My note."), new_code_cell("mine = 1")]
    nbformat.write(notebook, folder / YOUR_GAME)
    return folder


@pytest.mark.slow
def test_a_folder_of_version_1_is_updated_with_its_work_and_a_backup(old_folder, minelib):
    before, old = contents(old_folder), read(old_folder / YOUR_GAME)
    said = minelib("start", old_folder)
    assert "cannot run your version of 01-counting.ipynb and 7 other files" in said
    assert f"Updated {YOUR_GAME}, keeping 8 cells of yours" in said
    assert sorted(contents(old_folder / "backups").values()) == sorted(before.values())
    for name in set(NAMES) - {YOUR_GAME}:
        assert sources(read(old_folder / name)) == sources(read(NOTEBOOKS / name))
    new = read(old_folder / YOUR_GAME)
    nbformat.validate(new)
    answer, changed = sources(new).index(sources(old)[10]), sources(new).index(sources(old)[37])
    assert "toggle_flag" in sources(new)[answer - 1]
    assert "has been corrected" in sources(new)[answer + 1]
    assert sources(new)[answer + 2 : answer + 4] == sources(old)[11:13]
    assert "count=count_eight" in sources(new)[changed - 1]
    verdicts = [
        str(cell.outputs) for cell in run(new, old_folder).cells if "exercise" in cell.metadata
    ]
    assert [": right." in verdict for verdict in verdicts] == [True] * 4 + [
        False,
        True,
    ]  # The loop is new.
    after = contents(old_folder)
    assert "is up to date" in minelib("update", old_folder) and "newer" not in minelib(
        "start", old_folder
    )
    assert contents(old_folder) == after


@pytest.mark.slow
@pytest.mark.parametrize("writes", [0, 2, 6, 7])
def test_an_interrupted_update_loses_nothing_and_the_next_finishes(
    old_folder, minelib, monkeypatch, writes
):
    calm = shutil.copytree(old_folder, old_folder.with_name("calm"))
    minelib("update", calm)
    before, allowed = contents(old_folder), iter(range(writes))

    def interrupted(descriptor):
        if next(allowed, None) is None:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="Nothing is lost"):
        patch.setattr(os, "fsync", interrupted)
        minelib("update", old_folder)
    assert set(before.values()) <= set(contents(old_folder).values())
    minelib("update", old_folder)
    assert all((old_folder / name).read_bytes() == (calm / name).read_bytes() for name in NAMES)


# Of this bug hunt's two bugs, version 1 showed the changed input first, and the wrong result now comes first.
ADD_MINE = (
    "add_mine: not attempted Input before    Input after\n[0]             [9]",
    "add_mine: not attempted Input, at (0, 1)    Expected    Yours\n 9  1               [9] 9       [10] 9",
)
# These are handed out in other words now. `update` replaces an untouched cell of a lesson, but in
# a student's own copy the old code is theirs, and has a bug. The tally comes from another sample, too.
REWRITTEN = {
    "deal_mines: not attempted Rarest: 782 times    Commonest: 1,594": "deal_mines: wrong Rarest: 806 times    Commonest: 1,555",
    "click: not attempted": "click: wrong",
    "uncover: not attempted": "uncover: wrong",
}


def pictures(notebook):
    """What each cell with a picture shows, apart from the words around a widget and the wording of a verdict."""
    for cell in notebook.cells:
        shown = [output.get("data", {}).get("text/plain", "") for output in cell.get("outputs", [])]
        if "exercise" in cell.metadata:
            shown = [
                text.partition(".")[0] + "".join(text.split("\n\n")[1:2]) for text in shown if text
            ]
            for old, new in ADD_MINE, *REWRITTEN.items():
                shown = [text.replace(old, new) for text in shown]
        yield [
            re.sub(
                "Run this cell to (play. |edit the board)|Board editor|\nFrontier: .*|\n(?=\n)"
                r"| \(3 of \S+ points\)",
                "",
                text,
            )
            for text in shown
        ]


@pytest.mark.slow
@pytest.mark.parametrize("name", sampled(list(cells_of_version_1()), 5))
def test_a_students_own_copy_of_version_1_is_mended_and_shows_the_same_boards(
    name, kits, course_folder, minelib
):
    before = read(shutil.copy(kits[1] / "notebooks" / name, course_folder / "mine.ipynb"))
    minelib("update")
    after = run(read(course_folder / "mine.ipynb"), course_folder)
    drawn = ["image/png" in str(cell.get("outputs")) for cell in before.cells]
    pairs = [
        (old, new)
        for old, new, is_drawn in zip(pictures(before), pictures(after), drawn)
        if is_drawn
    ]
    assert len(pairs) >= 4 and [new for _, new in pairs] == [old for old, _ in pairs]


# Version 2

MODULE = """from minelib import Exercise, check
top_row = Exercise("top_row", lambda B: B[0].count("m"))
Exercise("untried", abs, cases=[1])
"""
WORK = [
    "from minelib import Game\nfrom minelib import check, hint, progress, solution",
    "check('top_row', lambda B: B[0].count('m'))",
    "game = Game.new(2, 2, 1, seed=1)",  # The next two answers are kept with names of modules that have moved.
    "def on_board(B, row, col): return game.status and 0 <= row < len(B) and 0 <= col < len(B[0])",
    "def cell_number(row, col, rows, cols): return my_answer('on_board')([[0]], 0, 0) and row * cols + col",
    "assert check('on_board', on_board).passed and check('cell_number', cell_number).passed",
]


@pytest.mark.slow
def test_a_folder_of_version_2_opens_whole_before_and_after_its_update(kits, tmp_path, minelib):
    (own := tmp_path / "own").mkdir()
    (own / "extra.py").write_text(MODULE)
    cells = (
        "from extra import top_row\nfrom minelib import Exercise, check",
        "check(top_row, lambda B: None)",
    )
    nbformat.write(new_notebook(cells=list(map(new_code_cell, cells))), own / "week9.ipynb")
    folder = start_with(kits[2], "minetutor.course.cli", tmp_path / "old", "--lessons", own)
    with_kit(kits[2], folder, *command(*WORK))
    theirs = read(folder / "week9.ipynb")
    theirs.cells[1].source = WORK[1]
    nbformat.write(theirs, folder / "week9.ipynb")
    nbformat.write(new_notebook(cells=[new_code_cell(WORK[0])]), folder / "scratch.ipynb")
    before = contents(folder)

    looks = "progress()", "assert my_answer('cell_number')(1, 1, 2, 3) == 4"
    said = run_cells(
        folder, *looks, "try: hint('top_row')\nexcept ValueError as error: print(error)"
    )
    assert all(words in said for words in ("passed 3 of", "extra  1 of 2", "04 · Cascade  0 of"))
    assert "so it updates your course" in minelib("start", folder)
    assert not (folder / "extra.py").exists() and contents(folder)[
        "minelib-record.jsonl"
    ].startswith(before["minelib-record.jsonl"])
    assert {before["week9.ipynb"], before["scratch.ipynb"]} <= set(
        contents(folder / "backups").values()
    )
    said = run_cells(
        folder, *sources(read(folder / "scratch.ipynb")), *looks, "my_answer('top_row')"
    )
    assert "passed 3 of" in said and "extra  1 of 2" in said
    assert "top_row: right" in str(run(read(folder / "week9.ipynb"), folder).cells[1].outputs)
    assert "is up to date" in minelib("update", folder)
    assert "Students: 1," in minelib("report", folder, "--output", tmp_path)
    assert '"extra:untried"' in (tmp_path / "report.csv").read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_lines_to_replace_are_those_that_were_handed_out(kits):
    lines = {
        line
        for kit in kits.values()
        for path in kit.glob("notebooks/**/*.ipynb")
        for cell in read(path).cells
        for line in cell.source.splitlines()
    }
    replaced = {line for line in lines if migrated_code(line) != line}
    replaced -= imports_of_version_3().keys()
    moved = r"(from minelib import .*|.*minelib\.)\b(Exercise|check|hint|progress|solution)\b"
    assert {line for line in lines if re.match(moved, line)} == replaced
    assert len(replaced) == len(OLD_IMPORTS) + len(OLD_TEST_LINES)


# Version 3


@pytest.mark.parametrize("line", imports_of_version_3())
def test_an_import_of_a_helper_that_has_moved_gives_the_same_name(line):
    exec(migrated_code(line), names := {})
    assert callable(names[line.partition("import ")[2]])


DRAWS = """
from minelib import Board, Game, show
from minelib.display import folded, plot, slider, source

game = Game(Board.parse("___m_"))
game.flag(0, 1)
game.reveal(0, 0)

def on_board(B, row, col):
    if B is None:
        return game, [folded, plot, show, slider, source]
    return 0 <= row < len(B) and 0 <= col < len(B[0])
"""
PLAYS_ON = """
game, tools = my_answer("on_board")(None, 0, 0)
print([tool.__name__ for tool in tools], game)
game.undo()
game.reveal(0, 0)
print(game)
game.flag(0, 1)
game.reveal(0, 1)
print(game)
"""


@pytest.mark.slow
def test_an_answer_of_version_3_comes_back_with_its_pictures_and_its_game(kits, tmp_path):
    folder = start_with(kits[3], "minetutor.cli", tmp_path / "old")
    with_kit(kits[3], folder, *command(DRAWS, "assert check('on_board', on_board).passed"))
    said = run_cells(folder, PLAYS_ON)
    assert "['folded', 'plot', 'show', 'slider', 'source'] 0 F - - -\n0 F - - -\n0 0 1 - -" in said


USES_HELPERS = """
from minetutor.tasks.figures.at_scale import neighbor_sums
from minetutor.tasks.figures.deduction import fitting, hidden_in

def count_layouts(view, mines):
    return len(fitting(view, hidden_in(view), mines))

def lonely_cells(numbers):
    return ((numbers % 9 > 0) & (neighbor_sums(numbers == 0) == 0)).sum()

assert check("count_layouts", count_layouts).passed and check("lonely_cells", lonely_cells).passed
"""
CALLS_THEM = """
import numpy as np
print(my_answer("count_layouts")([[None, 1, None]], 1), "layouts")
print(my_answer("lonely_cells")(np.array([[0, 1, 9, 2, 9]])), "lonely")
"""


@pytest.mark.slow
def test_an_answer_of_version_3_finds_the_helpers_that_its_lesson_imported(kits, tmp_path):
    folder = start_with(kits[3], "minetutor.cli", tmp_path / "old")
    with_kit(kits[3], folder, *command(USES_HELPERS))
    assert "2 layouts\n1 lonely" in run_cells(folder, CALLS_THEM)
