import copy

import pytest

from minelib import KNIGHT, Board, Game, play


def send(player, *moves, first=1, page="page"):
    """Deliver one message, as the browser would."""
    numbered = [[number, *move] for number, move in enumerate(moves, first)]
    player.grid._handle_custom_msg({"page": page, "moves": numbered}, [])
    return player.grid.frame


def settings(player):
    """What the form shows."""
    return {field["label"]: field["value"] for field in player.grid.frame["form"]["fields"]}


def choose(player, **changes):
    return send(
        player,
        ("settings", settings(player) | changes),
        first=player.grid.frame["made"].get("form", 0) + 1,
        page="form",
    )


@pytest.fixture
def player():
    return play(Game(Board.parse(["m___", "____", "___m"])))


def test_clicks_reveal_flag_and_chord(player):
    frame = send(player, ("click", 0, 1), ("flag", 0, 0), ("click", 0, 1))
    assert frame["symbols"] == [list("F1__"), list("1111"), list("----")]
    assert frame["counter"] == "Mines left: 1"


def test_messages_out_of_order_make_each_move_once(player):
    send(player, ("flag", 0, 0), ("click", 0, 0))
    frame = send(player, ("flag", 0, 0))
    assert (player.game.status, player.game.flags, frame["made"]) == (
        "playing",
        {(0, 0)},
        {"page": 2},
    )


def test_a_move_in_code_shows_on_the_board_but_a_move_on_a_copy_does_not(player):
    copy.deepcopy(player.game).reveal(2, 3)
    assert player.grid.frame["status"] == "playing"
    player.game.reveal(0, 0)
    assert player.grid.frame["message"].startswith("You lost: row 0, column 0")


def test_a_closed_board_stops_watching_its_game(player):
    other = play(player.game)
    player.close()
    player.close()
    player.game.reveal(0, 0)
    assert (player.grid.frame["status"], other.grid.frame["status"]) == ("playing", "lost")
    assert len(player.game.watchers) == 1


def test_an_error_shows_and_the_next_move_clears_it():
    player = play(Game.new(3, 3, 5, first_click="opening"))
    assert "needs 9 clear cells" in send(player, ("click", 1, 1))["error"]
    assert send(player, ("click", 0, 0), first=2)["error"] == ""


def test_new_game_restarts_the_shared_game_and_every_view_follows(player):
    game, other = player.game, play(player.game)
    choose(player, Seed="7", Neighbors="Knight", Level="Expert")
    game.reveal(0, 0)
    expected = Game.new(16, 30, 99, seed=7, neighborhood=KNIGHT)
    expected.reveal(0, 0)
    assert player.game is game and game.board == expected.board
    assert (settings(other)["Level"], other.grid.frame["symbols"]) == (
        "Expert",
        player.grid.frame["symbols"],
    )


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"Mines": "13"}, "do not fit"),
        ({"Mines": "12"}, "leave no room for the first click. The most is 11."),
        ({"Rows": "0"}, "at least 1"),
        ({"Rows": ""}, "Rows must be a whole number"),
        ({"Rows": "9999"}, "show"),
        ({"Seed": "abc", "Neighbors": "Knight", "Level": "Expert"}, "Seed must be a whole number"),
    ],
)
def test_an_impossible_new_game_keeps_the_old_one(player, changes, words):
    player.game.reveal(0, 1)
    before = settings(player)
    error = choose(player, **changes)["error"]
    assert words in error and "first_click" not in error
    assert player.game.view()[0][1] == 1 and settings(player) == before


def test_a_game_that_is_put_away_can_be_had_back(player):
    game, drawn = player.game, player.game.board
    send(player, ("click", 0, 1), ("flag", 0, 0))
    before = str(game)
    for level in "Beginner", "Intermediate", "Expert":
        choose(player, Level=level)
    send(player, ("undo", 0, 0), first=3)
    assert (game.board, str(game), settings(player)["Level"]) == (drawn, before, "Custom")
    # Undo now takes back its moves, and goes no further.
    send(player, *[("undo", 0, 0)] * 5, first=4)
    assert (game.board, game.revealed) == (drawn, set())
    send(player, ("click", 0, 0), ("again", {}), ("click", 2, 0), first=9)
    assert (game.board, game.status) == (drawn, "playing")
    assert send(player, ("last", {}), first=12)["status"] == "lost"


def test_the_outermost_widget_carries_a_picture(player):
    data, _ = player._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in data and "<img alt" in data["text/html"]
    assert data["text/plain"].endswith("- - - -")


def test_bad_input_is_named():
    with pytest.raises(TypeError, match="needs a Game or a Board"):
        play([["m"]])
    with pytest.raises(ValueError, match=r"at most 10,000 cells.*show"):
        play(Game.new(101, 100, 1))
