import copy
import sys
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minelib import CARDINAL, KNIGHT, Board, Game, neighbors
from tests.support import NEIGHBORHOODS, REFERENCE, boards, cells_of, uniformity


@pytest.fixture
def game():
    game = Game(Board.parse(REFERENCE["classic"]["grid"]))
    game.reveal(*REFERENCE["classic"]["click"])
    return game


def test_reference_click(game):
    assert str(game).splitlines() == REFERENCE["classic"]["seen"]
    assert game.view()[3] == [None, None, 1, 0, 0]
    assert (game.status, game.mines_left) == ("playing", 2)


def test_winning_flags_the_mines_and_undo_takes_them_back(game):
    for cell in (3, 0), (4, 0), (6, 0), (6, 2):
        game.reveal(*cell)
    assert (game.status, game.flags, game.mines_left) == ("won", game.board.mines, 0)
    game.undo()
    assert (game.status, game.flags) == ("playing", set())


def test_losing_ends_the_game_until_it_is_undone(game):
    game.reveal(3, 1)
    lost = str(game)
    game.reveal(6, 0)
    game.flag(6, 0)
    assert (game.status, str(game), game.view()[3][1]) == ("lost", lost, 9)
    game.undo()
    assert game.status == "playing"


def test_a_flag_protects_its_cell_and_toggles(game):
    game.flag(3, 1)
    game.reveal(3, 1)
    game.flag(0, 0)
    assert (game.status, game.flags, game.mines_left) == ("playing", {(3, 1)}, 1)
    game.flag(3, 1)
    assert game.flags == set()


def test_a_cascade_stops_at_a_flag():
    game = Game(Board((1, 5), []))
    game.flag(0, 2)
    game.reveal(0, 0)
    assert (str(game), game.mines_left) == ("0 0 F - -", -1)


def test_a_chord_needs_the_right_number_of_flags_and_trusts_them(game):
    game.chord(3, 2)
    assert str(game).splitlines() == REFERENCE["classic"]["seen"]
    game.flag(4, 1)
    game.chord(3, 2)
    assert game.status == "lost"
    game.undo()
    game.undo()
    game.flag(3, 1)
    game.chord(3, 2)
    assert game.view()[4][1] == 2


@given(boards(side=5), st.data())
def test_undo_retraces_any_game(board, data):
    game = Game(board)
    moves = st.tuples(
        st.sampled_from(["reveal", "flag", "chord"]), st.sampled_from(cells_of(*board.shape))
    )
    history = [(str(game), game.status)]
    for move, cell in data.draw(st.lists(moves, max_size=20)):
        getattr(game, move)(*cell)
        if (str(game), game.status) != history[-1]:
            history.append((str(game), game.status))
    for state in reversed(history):
        assert (str(game), game.status) == state
        game.undo()


def test_extreme_boards():
    assert (
        Game(Board((1, 2), [(0, 0), (0, 1)])).status
        == Game.new(2, 2, 4, first_click="any").status
        == "won"
    )
    for size in (1, 1, 0), (1, 9, 0), (100, 100, 9999):
        game = Game.new(*size)
        game.reveal(0, 0)
        assert game.status == "won"


def test_mines_wait_for_the_first_click_and_outlast_its_undo():
    game = Game.new(9, 9, 10)
    game.flag(0, 0)
    game.reveal(0, 0)
    assert game.board is None
    game.reveal(4, 4)
    board = game.board
    game.undo()
    assert (game.board, game.view()[4][4]) == (board, None)


@pytest.mark.parametrize(
    ("rule", "shape", "click"), [("safe", (2, 3), (0, 1)), ("opening", (3, 4), (0, 0))]
)
def test_a_protected_first_click_keeps_layouts_uniform(rule, shape, click):
    kept = {click, *(neighbors(click, shape) if rule == "opening" else [])}
    layouts = []
    for seed in range(4000):
        game = Game.new(*shape, 3, seed=seed, first_click=rule)
        game.reveal(*click)
        layouts.append(game.board.mines)
    assert uniformity(layouts, [cell for cell in cells_of(*shape) if cell not in kept], 3) > 0.001


def test_any_first_click_can_lose():
    game = Game.new(9, 9, 10, seed=17, first_click="any")
    game.reveal(4, 4)
    assert (game.status, game.board) == ("lost", Board.random(9, 9, 10, seed=17))


@pytest.mark.parametrize("neighborhood", NEIGHBORHOODS)
def test_an_opening_is_refused_at_once_exactly_when_no_cell_has_room(neighborhood):
    for rows, cols in cells_of(7, 7):
        shape = rows + 1, cols + 1
        most = (
            shape[0] * shape[1]
            - 1
            - min(len(neighbors(c, shape, neighborhood)) for c in cells_of(*shape))
        )
        Game.new(*shape, most, neighborhood=neighborhood, first_click="opening")
        with pytest.raises(ValueError, match=f"the most is {most}"):
            Game.new(*shape, most + 1, neighborhood=neighborhood, first_click="opening")


def test_an_opening_that_this_cell_cannot_have_changes_nothing():
    game = Game.new(3, 3, 5, first_click="opening")
    with pytest.raises(ValueError, match="needs 9 clear cells"):
        game.reveal(1, 1)
    assert game.board is None
    game.reveal(0, 0)
    assert game.view()[0][0] == 0


def test_bad_requests_are_named(game):
    with pytest.raises(ValueError, match="no room for the first click"):
        Game.new(2, 2, 4)
    with pytest.raises(ValueError, match="'safe', 'opening' or 'any'"):
        Game.new(2, 2, 1, first_click="lucky")
    with pytest.raises(TypeError, match="needs a Board"):
        Game([["m"]])
    for move in game.reveal, game.flag, game.chord:
        with pytest.raises(ValueError, match="not on this"):
            move(-1, 0)


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_plays_on_its_own(game, duplicate):
    twin, before = duplicate(game), str(game)
    twin.flag(5, 2)
    twin.reveal(3, 1)
    assert (str(game), game.status, twin.status) == (before, "playing", "lost")


def test_a_game_says_what_it_is():
    game = Game.new(2, 3, 0, neighborhood=CARDINAL)
    assert (game.shape, game.neighborhood, game.revealed) == ((2, 3), CARDINAL, set())
    game.reveal(0, 0)
    assert game.revealed == set(cells_of(2, 3))


def test_a_flag_is_a_wall_only_while_it_stands():
    game = Game.new(1, 5, 0)
    for col in 1, 3, 1:
        game.flag(0, col)
    game.reveal(0, 0)
    assert str(game) == "0 0 0 F -"
    game.undo()
    game.undo()
    game.reveal(0, 0)
    assert str(game) == "0 F - F -"


def cost_of_moves(side):
    """The lines of Python and the peak bytes for a few moves, in a game that is half played."""
    mines = {(row, 2) for row in range(side)} | {(3, 0), (3, 1)}
    game, lines = Game(Board((side, side), mines)), []
    for row in range(6, side):
        game.flag(row, 0)
    game.reveal(0, side - 1)

    def trace(frame, event, argument):
        lines.append(None)
        return trace

    def moves():
        game.reveal(0, 0)
        game.flag(3, 0)
        game.flag(3, 1)
        game.chord(2, 0)
        game.reveal(4, 0)
        for _ in range(4):
            game.undo()

    def measure():
        tracemalloc.start()
        moves()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        tracer = sys.gettrace()
        lines.clear()
        sys.settrace(trace)
        moves()
        sys.settrace(tracer)
        return len(lines), peak

    # A set that grows, another thread or a garbage collection adds to a run now and then, so take the least.
    counts, peaks = zip(*(measure() for _ in range(5)))
    return min(counts), min(peaks)


def test_a_move_costs_the_same_on_a_large_board():
    (small_lines, small_bytes), (large_lines, large_bytes) = cost_of_moves(12), cost_of_moves(300)
    assert large_lines == small_lines > 0
    assert large_bytes < small_bytes + 1000


@pytest.mark.parametrize(
    ("options", "mines"),
    [
        ({}, [(0, 3), (2, 1), (2, 4), (3, 4)]),
        ({"first_click": "opening", "neighborhood": CARDINAL}, [(0, 0), (0, 3), (2, 0), (2, 4)]),
        ({"first_click": "opening", "neighborhood": KNIGHT}, [(0, 0), (2, 1), (2, 4), (3, 1)]),
    ],
)
def test_seeds_give_the_same_games_in_every_release(options, mines):
    game = Game.new(4, 5, 4, seed=0, **options)
    game.reveal(2, 2)
    assert sorted(game.board.mines) == mines
