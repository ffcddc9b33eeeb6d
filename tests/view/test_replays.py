import itertools

import pytest

from minelib import CARDINAL, HEX, Board, Game, cascade, edit, play, replay
from tests.view.test_player import choose, send

BOARD = Board.parse(["m__", "___"], CARDINAL)


def steps(widget, track=0):
    return widget.grid.frame["tracks"][track]["steps"]


def test_counting_visits_each_cell_and_says_what_it_read():
    counted = steps(replay(BOARD))
    assert [step["changes"][0][2] for step in counted] == list("*10100")
    assert counted[1]["looks"] == [(0, 2), (1, 1), (0, 0)]
    assert counted[1]["caption"] == "(0, 1) has 3 neighbors, with 1 mine."


def test_any_ordered_cells_can_be_replayed():
    order = cascade(BOARD.numbers(), 1, 2, CARDINAL)
    for cells in order, iter(order), [list(cell) for cell in order], dict.fromkeys(order):
        assert [step["cell"] for step in steps(replay(BOARD, cells))] == order
    assert repr(replay(BOARD, [])).endswith("- - -\n- - -")


def test_the_stored_picture_is_the_replay_halfway():
    both = replay((1, 2), [(0, 0), (0, 0), (0, 1)], title="A") + replay(
        [[0, 1]], [(0, 0)], frontiers=[[(0, 1)]]
    )
    assert repr(both) == (
        "A: 2 picks: 1 mine, 1 wasted (1×2)\n* _\nin focus: (0, 0)\n"
        "So far: 1 revealed, 1 waiting (1×2)\n0 -\nin focus: (0, 0)\nmarked: [(0, 1)]\n"
        "Frontier: 1, from the bottom: (0, 0) out, (0, 1) in"
    )


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: replay(BOARD, {(0, 0)}), TypeError, "no order"),
        (lambda: replay(BOARD, [(-1, 0)]), ValueError, "not on this"),
        (lambda: replay(BOARD, itertools.repeat((0, 0))), ValueError, "at most 20,000 steps"),
        (lambda: replay(BOARD, [(0, 0)], captions=[]), ValueError, "captions needs 1"),
        (lambda: replay([[0]]), TypeError, "Board alone"),
        (lambda: replay((200, 200), []), ValueError, "show"),
        (lambda: edit(Board((200, 200), [])), ValueError, "show"),
        (lambda: edit([["m"]]), TypeError, "needs a Board"),
        (lambda: edit(size="big"), TypeError, "size must be a whole number"),
    ],
)
def test_bad_input_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_the_editor_keeps_mines_that_a_resize_hid():
    editor = edit(BOARD)
    send(editor, ("click", 1, 2), ("click", 0, 0))
    choose(editor, Rows="1")
    assert editor.board == Board((1, 3), [], CARDINAL)
    choose(editor, Rows="0")
    assert "at least 1" in editor.grid.frame["error"]
    choose(editor, Rows="2")
    assert editor.board == Board((2, 3), [(1, 2)], CARDINAL)


def test_a_drawing_is_kept_in_its_file_with_its_neighborhood(tmp_path):
    editor = edit(Board((3, 4), []), file=tmp_path / "a.txt")
    assert not (tmp_path / "a.txt").exists()
    (
        editor.drawing.act("click", 1, 1),
        editor.drawing.act("settings", {"Rows": "3", "Columns": "5", "Neighbors": "Hex"}),
    )
    assert edit(file=tmp_path / "a.txt").board == editor.board == Board((3, 5), [(1, 1)], HEX)
    (tmp_path / "a.txt").write_text("my notes")
    with pytest.raises(ValueError):
        edit(file=tmp_path / "a.txt")


def test_a_hint_goes_when_the_mines_come_and_a_second_go_is_told_where_to_start():
    board = play(Game.new(9, 9, 10, seed=49)).controller
    board.act("hint"), board.game.reveal(4, 4), board.game.undo()
    assert "Any cell is safe" not in board.frame()["message"]
    board = play(Game.new(9, 9, 10, seed=49, no_guess=True)).controller
    board.act("click", 2, 6), board.act("again", {})
    assert (
        board.frame()["safe"] == [(2, 6)]
        and "Start at (2, 6), and no guess" in board.frame()["message"]
    )
