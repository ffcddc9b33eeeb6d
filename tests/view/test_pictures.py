import base64
import io
import re
import sys
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from minelib import Board, Game, show
from minelib.display import plot, slider, source
from mineview.pictures import svg

BOARD = Board.parse(["m__", "___"])


def drawings(picture):
    """Each image's SVG, parsed."""
    html = picture._repr_mimebundle_()[0]["text/html"]
    return [
        ElementTree.fromstring(base64.b64decode(data))
        for data in re.findall('base64,([^"]*)', html)
    ]


def tiles(picture):
    """How many cells have each color."""
    [svg] = drawings(picture)
    colors = {f"#{look.get('id')}": look[0].get("fill") for look in svg.findall(".//{*}defs/{*}g")}
    return Counter(colors[use.get("href")] for use in svg.findall(".//{*}use"))


def test_a_picture_hides_what_the_game_hides():
    game = Game(BOARD)
    assert tiles(game) == {svg.COVERED: 6}
    game.reveal(0, 2)
    assert tiles(game) == {svg.COVERED: 2, svg.OPEN: 4}
    assert tiles(BOARD) == {svg.TILE_COLORS["*"]: 1, svg.OPEN: 5}


def test_boards_that_do_not_fit_on_a_line_stay_legible():
    board = Board.random(9, 16, 10, seed=1)
    alone, three = drawings(show(board)), drawings(show(board) + show(board) + show(board))
    assert len(three) == 3 and int(three[0].get("width")) > 0.85 * int(alone[0].get("width"))


def test_a_huge_board_is_a_png_or_without_matplotlib_paths(monkeypatch):
    picture = show(Board((150, 120), [(3, 7)]))
    png = base64.b64decode(drawings(picture)[0].find(".//{*}image").get("href").partition(",")[2])
    assert bytes(Image.open(io.BytesIO(png)).getpixel((7, 3))[:3]) == svg.rgb("#1f2933")
    monkeypatch.setitem(sys.modules, "matplotlib.image", None)
    assert drawings(picture)[0].find(".//{*}path[@fill='#1f2933']").get("d") == "M7 3h1v1H7z"


def test_text_shows_the_state_and_the_layers():
    assert repr(show(BOARD, "T", mark=[(1, 1)], focus=(0, 0))) == (
        "T (2×3)\n* 1 0\n1 1 0\nin focus: (0, 0)\nmarked: [(1, 1)]"
    )
    assert repr(show(BOARD, order=[(1, 2), (0, 2)]) + show([["m", "2", 10]])) == (
        "A board (2×3)\n- - 2\n- - 1\n\nA board (1×3)\n* '2' 10"
    )


def test_a_loss_shows_mines_and_wrong_flags():
    game = Game(Board.parse(["mmm__"]))
    game.flag(0, 0)
    game.flag(0, 4)
    game.reveal(0, 1)
    assert repr(show(game)).endswith("F X * - !")


@pytest.mark.parametrize("size", [(1, 1, 1), (1, 3000, 9), (3000, 1, 9), (300, 300, 9000)])
def test_any_size_fits_the_page(size):
    [svg] = drawings(show(Board.random(*size, seed=1), focus=(0, 0)))
    assert int(svg.get("width")) <= 900 and int(svg.get("height")) <= 700


def test_users_text_stays_text():
    for colors, written in (False, "'<b>'"), (True, "<b>"):
        picture = show([["<b>", "&\0"]], '"><script>\0\udc80', colors=colors)
        assert "<script>" not in picture.html() and "&lt;script&gt;" in picture.html()
        assert {'"><script>  ', written} <= {
            text.text for text in drawings(picture)[0].findall(".//{*}text")
        }


def test_bad_input_is_named():
    with pytest.raises(TypeError, match="list of rows"):
        show("m_")
    with pytest.raises(ValueError, match="not on this"):
        show(BOARD, mark=[(5, 5)])
    with pytest.raises(TypeError, match="must be a dict"):
        plot("T", "x", "y", measured={"a": [1, 2]})


def test_a_plot_draws_theory_over_measurement():
    picture = plot("T", "x", "y", measured={"a": {1: 2.5, 2: 4}}, theory={"a": {1: 2, 2: 4}})
    dots, line = picture.figure().axes[0].lines
    assert (list(dots.get_ydata()), list(line.get_ydata())) == ([2.5, 4], [2, 4])
    assert dots.get_color() == line.get_color()
    assert "a, measured: 2.5 at 1, 4 at 2" in repr(picture)


def test_any_name_reaches_the_legend_as_it_is():
    picture = plot(
        "T",
        "x",
        "y",
        measured={"$5 % $10": {1: 1}, "_retry": {1: 2}},
        theory={"_retry": {1: 2}},
        cursor=1,
    )
    names = [text.get_text() for text in picture.figure().axes[0].get_legend().get_texts()]
    assert names == ["$5 % $10, measured", "_retry, measured", "_retry, theory"]
    assert picture.image


def test_a_mask_is_drawn_as_mines_and_numpys_values_as_plain_ones():
    mask = np.array([[True, False]])
    assert (
        repr(show(mask))
        == repr(show(mask.tolist()))
        == repr(show(list(mask)))
        == "A board (1×2)\n* _"
    )
    for values, symbols in ([9, 1], "* 1"), ([0.5, 2.0], "0.5 2.0"), (["m", "?"], "* '?'"):
        assert repr(show(np.array([values]))).endswith(f"\n{symbols}")
    assert repr(show([[True, 2]])).endswith("True 2")


def test_a_slider_redraws_and_shows_errors():
    widget = slider(lambda n: show([[6 // n]]), "n", [3, 2, 0])
    _, control, frame = widget.children
    control.value = 2
    assert repr(widget) == "A board (1×1)\n3"
    control.value = 0
    assert "ZeroDivisionError" in frame.value


def test_source_is_the_live_code():
    assert source(tiles)._repr_markdown_().startswith("```python\ndef tiles(picture):")
