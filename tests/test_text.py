import pytest

from minelib import CARDINAL, EIGHT, KNIGHT, Board
from tests.support import REFERENCE

BOARD = Board((2, 3), [(0, 0), (1, 2)])


@pytest.mark.parametrize("form", ["m__\n__m", "* . .\n. . *", "\n  9 2 1\n  1 2 9\n", ["M__", list("__m")]])
def test_forms(form):
    assert Board.parse(form) == BOARD


@pytest.mark.parametrize("neighborhood", [EIGHT, CARDINAL, KNIGHT])
def test_numbers_reveal_the_neighborhood(neighborhood):
    board = Board.random(5, 6, 6, seed=1, neighborhood=neighborhood)
    assert Board.parse(str(board)) == board


@pytest.mark.parametrize("case", REFERENCE["cardinal"])
def test_reference_boards(case):
    assert Board.parse(case["expected"]) == Board.parse(case["B"], CARDINAL)


@pytest.mark.parametrize(
    ("form", "words"), [("", "no cells"), ("m_\n_", "row 1"), ("m?", "'[?]'"), ("9 2", r"\(0, 1\) says 2")]
)
def test_faults_are_named(form, words):
    with pytest.raises(ValueError, match=words):
        Board.parse(form)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_load(tmp_path, encoding):
    path = tmp_path / "board.txt"
    path.write_bytes("m__\r\n__m\r\n".encode(encoding))
    assert Board.load(path) == BOARD
