"""The file in which an editor keeps its drawing."""

import os
import subprocess
import sys
from itertools import combinations, count

import pytest

from minelib import CARDINAL, EIGHT, HEX, KNIGHT, Board, edit
from mineview import safe_files
from mineview.widgets import drawing_text
from mineview.widgets.editor import editors_by_file
from tests.support import NEIGHBORHOODS, cells_of, released
from tests.view.test_player import choose, send, settings

DIAGONAL = ((1, 1), (-1, -1), (-1, 1), (1, -1))
move_numbers = count(1)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "board.txt"


def click(editor, row, col):
    return send(editor, ("click", row, col), first=next(move_numbers))


def press(editor, action):
    return send(editor, (action, {}), first=next(move_numbers))


def in_new_kernel(*board, file):
    """An editor that shares nothing with the earlier ones but its file."""
    editors_by_file.clear()
    return edit(*board, file=file)


def small_boards(neighborhoods):
    for shape in (1, 1), (1, 2), (1, 3), (2, 1), (3, 1), (2, 2), (3, 2), (2, 3):
        cells = cells_of(*shape)
        for number in range(len(cells) + 1):
            for mines in combinations(cells, number):
                yield from (Board(shape, mines, steps) for steps in neighborhoods)


def test_every_small_board_is_read_as_it_was_written():
    for board in small_boards([*NEIGHBORHOODS, DIAGONAL, EIGHT[::-1], ()]):
        text = drawing_text.text_of(board)
        assert Board.parse(text) == drawing_text.board_in(text, KNIGHT) == board


@pytest.mark.parametrize("steps", [*NEIGHBORHOODS, DIAGONAL])
@pytest.mark.parametrize("shape", [(2, 2), (100, 100)])
def test_a_drawing_comes_back_as_it_was_drawn(file, shape, steps):
    editor = edit(Board(shape, [(1, 0)], steps), file=file)
    assert not file.exists()
    click(editor, 1, 1)
    drawn = Board(shape, [(1, 0), (1, 1)], steps)
    assert in_new_kernel(file=file).board == Board.load(file) == drawn


def test_the_file_is_plain_and_the_cells_own_table_stays_in_the_menu(file):
    start = Board((2, 3), [(0, 1)], DIAGONAL)
    choose(edit(start, file=file), Neighbors="Hex")
    assert file.read_text() == "Neighborhood: HEX\n_ m _\n_ _ _\n"
    choose(in_new_kernel(start, file=file), Neighbors="Your own")
    editor = in_new_kernel(file=file)
    assert settings(editor)["Neighbors"] == "From the file"
    choose(editor, Rows="1")
    assert Board.load(file) == Board((1, 3), [(0, 1)], DIAGONAL)


def test_a_missing_folder_is_made(tmp_path):
    file = tmp_path / "boards" / "week 1" / "mine.txt"
    frame = click(edit(file=file), 0, 0)
    assert "kept in mine.txt" in frame["note"] and not frame["error"]
    assert Board.load(file).mines == {(0, 0)}


def test_a_failed_write_is_told_and_loses_neither_the_old_drawing_nor_the_new(file, monkeypatch):
    def fail(_descriptor):
        raise OSError(28, "No space left on device")

    editor = edit(file=file)
    click(editor, 0, 0)
    with monkeypatch.context() as full_disk:
        full_disk.setattr(os, "fsync", fail)
        frame = click(editor, 1, 1)
    assert "No space left" in frame["error"] and "not saved in board.txt" in frame["note"]
    assert Board.load(file).mines == {(0, 0)}
    assert not list(file.parent.glob(".minelib-draft*"))

    run_again = edit(file=file)
    frame = press(run_again, "code")
    assert "kept in" in frame["note"] and not frame["error"]
    assert Board.load(file).mines == {(0, 0), (1, 1)}


def test_a_read_only_file_is_left_alone_and_any_other_keeps_its_permissions(file, monkeypatch):
    file.write_text("m _ _")
    file.chmod(0o640)
    mode = file.stat().st_mode
    editor = edit(file=file)
    with monkeypatch.context() as read_only:  # Root may write to any file.
        read_only.setattr(os, "access", lambda *_: False)
        assert "read-only" in click(editor, 0, 1)["error"]
    assert file.read_text() == "m _ _"
    click(editor, 0, 2)
    assert len(Board.load(file).mines) == 3 and file.stat().st_mode == mode


KILLED_WHILE_SAVING = """
import os, sys
from minelib import edit
os.fsync = lambda descriptor: os._exit(9)
edit(file=sys.argv[1]).act("click", 1, 1)
"""


def test_a_kernel_that_dies_while_saving_leaves_the_drawing_whole(file):
    click(edit(file=file), 0, 0)
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_SAVING, file]).returncode == 9
    click(in_new_kernel(file=file), 2, 2)
    assert Board.load(file).mines == {(0, 0), (2, 2)}


def test_in_a_browser_the_file_is_a_whole_drawing_at_each_step(file, monkeypatch):
    small = Board((1, 2), [(0, 0)], HEX)
    file.write_text(drawing_text.text_of(Board((9, 9), [])))
    monkeypatch.setattr(os, "truncate", lambda *_: None)  # as if the tab were closed before this
    safe_files.write_in_browser(file, drawing_text.text_of(small).encode())
    assert Board.load(file) == small


def test_two_editors_in_one_kernel_show_one_drawing(file):
    first, second = edit(file=file), edit(file=file)
    click(first, 0, 0)
    assert second.grid.frame["message"] == "1 mine."
    click(second, 1, 1)
    choose(first, Rows="3", Neighbors="Hex")
    assert settings(second) == {"Rows": 3, "Columns": 9, "Neighbors": "Hex"}
    assert first.board == second.board == Board.load(file) == Board((3, 9), [(0, 0), (1, 1)], HEX)


def test_an_editor_that_is_out_of_date_makes_only_its_own_change(file):
    start = Board((3, 3), [(2, 2)])
    first = edit(start, file=file)
    second = in_new_kernel(start, file=file)
    editors_by_file.clear()
    choose(first, Rows="5")
    for cell in (4, 0), (0, 0), (2, 2):
        click(first, *cell)
    click(second, 0, 0)  # It shows a clear cell there, so this is meant to put a mine.
    assert second.board == Board((5, 3), [(0, 0), (4, 0)])
    click(second, 1, 1)
    choose(first, Neighbors="Hex")
    choose(second, Columns="4")
    drawn = Board((5, 4), [(0, 0), (1, 1), (4, 0)], HEX)
    assert second.board == Board.load(file) == drawn
    press(first, "play")
    assert first.drawing.controller.game.board == drawn


def test_mines_that_a_resize_hid_come_back_whoever_drew_them(file):
    first = edit(file=file)
    second = in_new_kernel(file=file)
    editors_by_file.clear()
    click(first, 8, 8)
    choose(second, Rows="2")
    choose(second, Rows="9")
    assert Board.load(file).mines == {(8, 8)}


DRAW_A_ROW = """
import sys
from minelib import Board, edit
editor = edit(Board((3, 40), []), file=sys.argv[1])
print(flush=True)
input()
for col in range(40):
    editor.act("click", int(sys.argv[2]), col)
"""


def test_kernels_that_draw_at_the_same_time_lose_no_click(file):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    commands = [[sys.executable, "-c", DRAW_A_ROW, file, row] for row in "012"]
    kernels = [subprocess.Popen(command, **pipes) for command in commands]
    for kernel in kernels:
        kernel.stdout.readline()
    for kernel in kernels:
        kernel.stdin.write(b"\n")
        kernel.stdin.flush()
    for kernel in kernels:
        kernel.communicate()
    assert len(Board.load(file).mines) == 120


def test_a_change_by_hand_is_kept_with_its_title(file):
    editor = edit(Board((2, 3), []), file=file)
    click(editor, 0, 0)
    file.write_text("For Ada\r\nneighborhood: hex\r\nm _ _\r\n_ _ m\r\n", "utf-16", newline="")
    click(editor, 0, 1)
    assert file.read_text() == "For Ada\nNeighborhood: HEX\nm m _\n_ _ m\n"


def test_a_title_never_makes_the_file_unreadable(file):
    file.write_text("x marks the spot\nm _ _ _ _ _\n")
    editor = edit(file=file)
    choose(editor, Columns="4")
    click(editor, 0, 0)
    assert Board.load(file) == Board((1, 4), [])


def test_a_slip_by_hand_is_named_and_not_written_over(file):
    editor = edit(Board((2, 3), []), file=file)
    slip = "Neighborhood: EIGHT\nm _ q\n_ _ _\n"
    file.write_text(slip)
    assert "line 2, column 5" in click(editor, 1, 1)["error"]
    with pytest.raises(ValueError, match=r"board\.txt cannot be opened.*line 2, column 5"):
        in_new_kernel(file=file)
    assert file.read_text() == slip
    file.write_text(slip.replace("q", "_"))
    click(editor, 1, 2)
    assert Board.load(file).mines == {(0, 0), (1, 1), (1, 2)}


def test_an_empty_or_deleted_file_is_written_again_and_a_folder_is_refused(file):
    file.touch()
    editor = edit(Board((2, 2), [(0, 0)]), file=file)
    click(editor, 0, 1)
    file.unlink()
    click(editor, 1, 1)
    assert len(Board.load(file).mines) == 3
    with pytest.raises(ValueError, match="cannot be opened"):
        edit(file=file.parent)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Neighborhood: HXE\nm _", "'HXE'. Write one of EIGHT"),
        ("Neighborhood:\nm _", "Write one of"),
        ("Neighborhood: (0, 1)\nm _", "the way back"),
        ("Neighborhood: HEX\nNeighborhood: EIGHT\nm _", "More than one line"),
        ("Neighborhood: CARDINAL\n9 1\n1 1", r"\(CARDINAL\) gives 0"),
    ],
)
def test_a_wrong_neighborhood_line_is_refused(text, words):
    with pytest.raises(ValueError, match=words):
        Board.parse(text)


def test_a_neighborhood_that_is_asked_for_comes_before_the_one_that_is_named():
    assert Board.parse("Neighborhood: HEX\nm _", CARDINAL).neighborhood == CARDINAL


def test_numbers_alone_give_the_same_mines_and_numbers_whatever_the_cell_says():
    for board in small_boards(NEIGHBORHOODS):
        assert drawing_text.board_in(f"{board}\n", board.neighborhood) == board
        for likeliest in NEIGHBORHOODS:
            assert str(drawing_text.board_in(f"{board}\n", likeliest)) == str(board)


DRAW_WITH_VERSION_3 = f"""
from minelib import HEX, Board, edit
edit(Board((2, 2), [(1, 0)], HEX), file="square.txt")._drawing.act("click", 1, 1)
edit(Board((3, 3), [], {DIAGONAL}), file="own.txt")._drawing.act("click", 1, 1)
"""


def test_drawings_of_version_3_open(tmp_path):
    kit = released(3, tmp_path)
    subprocess.run([sys.executable, "-c", DRAW_WITH_VERSION_3], cwd=kit, check=True)
    assert edit(file=kit / "square.txt").board == Board((2, 2), [(1, 0), (1, 1)], HEX)
    assert (kit / "square.txt").read_text() == "1 2\n9 9\n"
    with pytest.raises(ValueError, match="name those on a first line"):
        edit(file=kit / "own.txt")
    editor = edit(Board((3, 3), [], DIAGONAL), file=kit / "own.txt")
    click(editor, 0, 0)
    assert Board.load(kit / "own.txt") == Board((3, 3), [(0, 0), (1, 1)], DIAGONAL)
