import copy

import pytest

from minelib import KNIGHT, Board, Game, play


def send(player, *moves, first=1, page="page"):
    """Deliver one message, as the browser would."""
    numbered = [[number, *move] for number, move in enumerate(moves, first)]
    player._grid._handle_custom_msg({"page": page, "moves": numbered}, [])
    return player._grid.frame


@pytest.fixture
def player():
    return play(Game(Board.parse(["m___", "____", "___m"])))


def test_clicks_reveal_flag_and_chord(player):
    frame = send(player, ("click", 0, 1), ("flag", 0, 0), ("click", 0, 1))
    assert frame["faces"] == [list("F1__"), list("1111"), list("----")]
    assert player._counter.value == "Mines left: 1"


def test_messages_out_of_order_make_each_move_once(player):
    send(player, ("flag", 0, 0), ("click", 0, 0))
    frame = send(player, ("flag", 0, 0))
    assert (player.game.status, player.game.flags, frame["made"]) == ("playing", {(0, 0)}, {"page": 2})


def test_a_move_in_code_shows_on_the_board_but_a_move_on_a_copy_does_not(player):
    copy.deepcopy(player.game).reveal(2, 3)
    assert player._grid.frame["status"] == "playing"
    player.game.reveal(0, 0)
    assert player._grid.frame["message"].startswith("You lost: row 0, column 0")


def test_a_closed_board_stops_watching_its_game(player):
    other = play(player.game)
    player.close()
    player.close()
    player.game.reveal(0, 0)
    assert (player._grid.frame["status"], other._grid.frame["status"]) == ("playing", "lost")
    assert len(player.game.watchers) == 1


def test_an_error_shows_and_the_next_move_clears_it():
    player = play(Game.new(3, 3, 5, first_click="opening"))
    assert "needs 9 clear cells" in send(player, ("click", 1, 1))["error"]
    assert send(player, ("click", 0, 0), first=2)["error"] == ""


def test_new_game_restarts_the_shared_game_and_every_view_follows(player):
    game, other, form = player.game, play(player.game), player._form
    form.seed.value = "7"
    form.neighborhood.value = KNIGHT
    form.level.value = "Expert"
    game.reveal(0, 0)
    expected = Game.new(16, 30, 99, seed=7, neighborhood=KNIGHT)
    expected.reveal(0, 0)
    assert player.game is game and game.board == expected.board
    assert (other._form.level.value, other._grid.frame["faces"]) == ("Expert", player._grid.frame["faces"])


@pytest.mark.parametrize(
    ("size", "seed", "words"),
    [
        ((2, 2, 9), "", "do not fit"),
        ((0, 2, 0), "", "at least 1"),
        ((999, 999, 1), "", "show"),
        ((2, 2, 1), "x", "seed"),
    ],
)
def test_an_impossible_new_game_keeps_the_old_one(player, size, seed, words):
    player.game.reveal(0, 1)
    player._form.fill(size)
    player._form.seed.value = seed
    player._form.start()
    assert words in player._grid.frame["error"]
    assert player.game.view()[0][1] == 1


def test_the_outermost_widget_carries_a_picture(player):
    data, _ = player._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in data and "<img alt" in data["text/html"]
    assert data["text/plain"].endswith("- - - -")


def test_bad_input_is_named():
    with pytest.raises(TypeError, match="needs a Game or a Board"):
        play([["m"]])
    with pytest.raises(ValueError, match=r"at most 10,000 cells.*show"):
        play(Game.new(101, 100, 1))
