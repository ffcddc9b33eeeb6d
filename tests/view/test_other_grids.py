"""Honeycombs, and grids that are not Minesweeper boards."""

import base64
import math
import re
from itertools import count, product

import numpy as np
import pytest

from minelib import HEX, Board, Game, edit, neighbors, play, replay, show
from minetutor import Question, ask, check, watch
from minetutor.checking.verdict import Table


def svg(picture):
    return "".join(
        base64.b64decode(data).decode() for data in re.findall(r'base64,([^"]*)', picture.html())
    )


def test_two_hexagons_touch_exactly_when_they_are_neighbors():
    [panel] = show(Board((4, 5), [], HEX)).panels
    for a, b in product(np.ndindex(4, 5), repeat=2):
        assert (0 < math.dist(panel.center(*a), panel.center(*b)) < 102) == (
            b in neighbors(a, (4, 5), HEX)
        )


@pytest.mark.parametrize("steps", [HEX, HEX[::-1]])
def test_every_picture_of_a_honeycomb_is_of_hexagons(steps):
    board = Board((3, 4), [(1, 1)], steps)
    pictures = [show(board), show(Game(board)), show(board.numbers(), neighborhood=steps)]
    pictures += [
        live.picture()
        for live in (play(board), edit(board), replay(board), replay(board, [(0, 0)]))
    ]
    pictures += [
        ask(Question("q", "?", 1, board=board)).picture(),
        check("count_hex", lambda B: B).tables[0].picture(),
        watch(lambda B: B[0][0], board.numbers(), hexagons=True).picture(),
    ]
    assert all('rx="11"' not in svg(picture) and "linejoin" in svg(picture) for picture in pictures)
    assert 'rx="11"' in svg(show(board.numbers())) and repr(pictures[0]).endswith(
        "\n0 1 1 0\n 1 * 1 0\n  1 1 0 0"
    )


@pytest.mark.parametrize(("stored", "neighborhood"), [({}, None), ({"hex": True}, HEX)])
def test_a_record_keeps_the_shape_of_its_cells(stored, neighborhood):
    data = {"title": "B", "grid": [["m", "_"], ["_", "_"]], **stored}
    table = Table.from_data(data)
    assert table.as_data() == data
    assert table.picture().html() == show(data["grid"], "B", neighborhood=neighborhood).html()


def test_a_honeycomb_is_read_back_only_when_asked_for():
    for board in (
        Board((2, 2), [(1, 0), (1, 1)], HEX),
        Board((10, 2), [(0, 0), (1, 1)], HEX),
    ):  # Each starts as a header.
        assert Board.parse(str(board), HEX) == board == eval(repr(board))
    with pytest.raises(ValueError, match="says"):
        Board.parse(str(Board((3, 3), [(1, 1)], HEX)))


def test_values_get_their_colors_and_text_stays_text():
    picture = show(np.array([[True, False]]), colors={True: "#123456", 0: "red"})
    assert "#123456" in svg(picture) and "#d55e00" in svg(picture) and "True" not in svg(picture)
    assert repr(picture).endswith("True False")
    assert "&lt;b&gt;" in svg(show([["<b>", 1]], colors={1: "blue"}))
    assert (
        len({color for color, _ in show([[*range(10)]], colors=True).panels[0].paints.values()})
        == 10
    )


def test_text_that_is_no_board_is_colored_unasked():
    assert repr(show(["#.", ".#"])).endswith("# .\n. #") and "'" not in svg(show(["#.", ".#"]))
    assert not any(show(grid).panels[0].paints for grid in (["m_"], [["1"]], [[True]], [[0, 9]]))


def test_a_sequence_keeps_one_color_for_each_value_and_is_copied_as_it_comes():
    def growing():
        grid = [[0, 0, 0]]
        for col in range(3):
            grid[0][col] = col + 1
            yield grid

    [track] = replay(growing(), colors=True).tracks
    assert track.start.symbols == [["1", "0", "0"]] and [step.changes for step in track.steps] == [
        [(0, 1, "2")],
        [(0, 2, "3")],
    ]
    first, second = show(np.array([[[5, 6]], [[6, 7]]]), colors=True).panels
    assert first.paints == second.paints and (first.title, second.symbols) == (
        "Step 0",
        [["6", "7"]],
    )
    assert repr(replay([["#."], [".#"]])).endswith(". #")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: show([[0]], colors={0: 'red"/><script>'}), "A color is a code"),
        (lambda: show([[0]], colors="red"), "True, or a dict"),
        (lambda: show(Game.new(1, 1, 0), colors=True), "for a list of rows"),
        (lambda: show([[0] * 101] * 100, colors=True), "at most 10,000"),
        (lambda: show([[[0]]] * 51), "at most 50"),
        (lambda: replay([[[0]], [[0, 1]]]), "one shape"),
        (lambda: replay([["m", "_"], ["_", "_"]]), "a list of grids"),
        (lambda: replay([[0, 1]]), "a list of grids"),
        (lambda: replay([]), "a list of grids"),
        (lambda: replay([[n] * 100] * 100 for n in count()), "1,000,000 cells"),
    ],
)
def test_bad_input_is_refused(call, words):
    with pytest.raises((ValueError, TypeError), match=words):
        call()


def test_a_board_is_drawn_wherever_its_numbers_are():
    square, honeycomb = Board((2, 3), [(0, 0)]), Board((2, 3), [(0, 0)], HEX)
    assert show(square, colors=True).html() == show(square.numbers(), colors=True).html()
    side_by_side = show(square, "Step 0") + show(honeycomb, "Step 1")
    assert show([square, honeycomb]).html() == side_by_side.html()
