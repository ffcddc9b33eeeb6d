"""What a curious student first tries either works, or says what to write."""

import pydoc

import pytest

import minelib
import minetutor
from minelib import KNIGHT, Board, Game, arrays, display, mine_probabilities, plot, show


def notebook():
    names = {"minelib": minelib, "arrays": arrays}
    exec("from minelib import *\nfrom minelib.display import *", names)
    board = Board.random(9, 9, 10, seed=1)
    return names | {"board": board, "game": Game(board), "new": Game.new(9, 9, 10), "cell": (1, 1)}


@pytest.mark.parametrize(
    ("tried", "advised"),
    [
        ("game.reveal(cell)", "game.reveal(*cell)"),
        ("game.flag(cell)", "game.flag(4, 4)"),
        ("game.restart()", "game.restart(game.setup)"),
        ("game[0][0]", "game.view()"),
        ("game.mines", "game.board.mines"),
        ("board.reveal(1, 1)", "Game(board)"),
        ("Game(9, 9, 10)", "Game.new(9, 9, 10)"),
        ("Board([[0]])", "Board.random(9, 9, 10)"),
        ("Board.random(9, 9, 10, 1)", "Board.random(9, 9, 10, seed=1)"),
        ("Board((9, 9), cell)", "[(1, 1)]"),
        ("Board.parse(game)", "game.board"),
        ("cascade(board, cell)", "cascade(board, *cell)"),
        ("cascade(game, 4, 4)", "game.board"),
        ("cascade(new.board, 4, 4)", "game.reveal(4, 4)"),
        ("neighbors(cell, board)", "neighbors((4, 4), board.shape)"),
        ("mine_probabilities()", "mine_probabilities(game)"),
        ("mine_probabilities(game.view())", "mine_probabilities(game)"),
        ("mine_probabilities([[None, 3]], 1)", "neighborhood=KNIGHT"),
        ("game.click(4, 4)", "game.reveal(4, 4)"),
        ("game.won", "game.status"),
        ("game.show()", "show(game)"),
        ("game.neighbors", "neighbors((4, 4), game.shape, game.neighborhood)"),
        ("board.neighborhood = KNIGHT", "Board(board.shape, board.mines, KNIGHT)"),
        ("del board.mines", "Board(board.shape, board.mines, KNIGHT)"),
        ("Board.parse('? ? ?\\n1 2 1')", "view = [[None, None], [1, 1]]"),
        ("play(new.board)", "play(game)"),
        ("arrays.count_mines(game)", "game.board"),
        ("play(9, 9, 10)", "play(Game.new(9, 9, 10, seed=1, neighborhood=HEX))"),
        ("play('expert')", "play(Game.new(9, 9, 10))"),
        ("edit(5, 8)", "edit(Board((5, 8), []))"),
        ("replay(game)", "game.board"),
        ("plot([1])", 'plot("Squares", "x", "y", measured={"x squared": {1: 1, 2: 4}})'),
        ("slider(show)", 'slider(lambda n: show(Board.random(9, 9, n)), "mines", range(20))'),
        ("source('cascade')", "source(cascade)"),
    ],
)
def test_the_error_shows_code_that_runs(tried, advised):
    with pytest.raises((TypeError, ValueError, AttributeError)) as caught:
        exec(tried, notebook())
    assert advised in str(caught.value)
    exec(advised, notebook())


@pytest.mark.parametrize(
    ("tried", "advised"),
    [
        ("show('m__')", "Board.parse(text)"),
        ("show(board.mines)", "Board((rows, cols), cells)"),
        ("show({cell: 0.5})", "chances=chances"),
        ("show(game.view)", "parentheses"),
        ("show(Board)", "parentheses"),
        ("show(edit())", ".board after it"),
        ("show(board, cascade(board, 4, 4))", "mark=cells"),
        ("show([board, Board((1, 1), [])])", "show(a) + show(b)"),
        ("board[:, 0]", "np.array(board)[:, 0]"),
        ("cascade(board.letters(), 4, 4)", "count_mines(B)"),
        ("plot('t', 'x', 'y', measured=[1, 2])", "dicts of series"),
        ("plot('t', 'x', 'y', measured={'corner': [1, 2]})", "{'corner': dict(zip(xs, ys))}"),
        ("show(game, mine_probabilities(game))", "chances=chances"),
        ("slider(show, 'n', range(0, 20, 5), 13)", "[0, 5, 10, 15]"),
        ("slider(show, 'n', range(0, 500, 5), 13)", "from 0 to 495"),
    ],
)
def test_the_error_says_what_to_write(tried, advised):
    with pytest.raises((TypeError, ValueError)) as caught:
        exec(tried, notebook())
    assert advised in str(caught.value)


def test_an_error_from_inside_a_function_is_left_as_it_is():
    with pytest.raises(TypeError, match=r"^row must be a whole number, but it is '1'\.$"):
        Game.new(2, 2, 1).reveal("1", 1)


def test_a_game_brings_its_own_mines_and_neighborhood_to_its_chances():
    game = Game.new(9, 9, 14, seed=1, neighborhood=KNIGHT)
    assert set(mine_probabilities(game).values()) == {14 / 81}
    game.reveal(4, 4)
    game.flag(*min(game.board.mines))
    assert mine_probabilities(game) == mine_probabilities(game.view(), 14, KNIGHT)
    assert mine_probabilities(game, 15) == mine_probabilities(game.view(), 15, KNIGHT)
    with pytest.raises(ValueError, match=r"contradictory.*fits its numbers\.$"):
        mine_probabilities(game, 81)


def test_a_plot_in_words_says_when_it_leaves_points_out():
    series = {"few": {1: 1, 2: 4, 3: 9}, "more": {1: 1, 2: 4, 3: 9, 4: 16}}
    assert repr(plot("t", "x", "y", theory=series)).splitlines()[2:] == [
        "few, theory: 1 at 1, 4 at 2, 9 at 3",
        "more, theory: 1 at 1, 9 at 3, 16 at 4 (3 of 4 points)",
    ]


def test_show_draws_a_list_of_games_and_has_a_word_for_a_list_of_cells():
    game = Game(Board.parse("m_"))
    assert repr(show([game, game.board])) == "Step 0 (1×2)\n- -\n\nStep 1 (1×2)\n* 1"
    assert "show(board, mark=cells)" in repr(show([(0, 0), (0, 1)]))


@pytest.mark.parametrize("module", [minelib, display, arrays, minetutor])
def test_tab_and_help_give_the_public_names(module):
    assert set(dir(module)) - {"display"} == set(module.__all__)
    text = pydoc.plain(pydoc.render_doc(module))
    assert [name for name in module.__all__ if f"{name}(" not in text and not name.isupper()] == []
