"""`league`: fair games, true reasons, and the same result wherever it runs."""

import multiprocessing
import random
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest
import scipy

from minelib import Game, mine_probabilities, place_shuffle
from minetutor import league
from minetutor.bots import odds_bot, random_bot, rules_bot
from minetutor.bots.table import interval, sign_test
from tests.tasks.answers import function

LADDER = {"random": random_bot, "rules": rules_bot, "odds": odds_bot}
HIDDEN = "[(r, c) for r, line in enumerate(view) for c, x in enumerate(line) if x is None]"


def bot(body):
    return function(f"def hidden(view):\n    return {HIDDEN}\n\n\ndef f(view, mines):\n    {body}")


def test_each_rung_of_the_ladder_beats_the_one_below():
    results = league(LADDER, 8, 8, 10, games=120)
    assert results.wins["random"] < results.wins["rules"] < results.wins["odds"]
    assert str(results).count("That is more than luck") == 2
    assert (
        results.losses("odds")["safe cell missed"]
        == []
        != results.losses("rules")["safe cell missed"]
    )
    for name in LADDER:
        assert results.wins[name] + sum(map(len, results.losses(name).values())) == 120


def test_a_bot_gets_its_own_copy_of_the_view_and_nothing_else():
    given = []

    def vandal(*args):
        given.append(repr(args))
        move = odds_bot(*args)
        args[0].clear()
        return move

    results = league({"vandal": vandal, "odds": odds_bot}, 4, 5, 3, games=20)
    assert given[0] == repr(([[None] * 5] * 4, 3)) and "won the same boards" in results.compare(
        "vandal", "odds"
    )
    assert "won no boards" in league({"a": print, "b": print}, 4, 5, 3, games=2).compare("a", "b")


def test_the_seed_of_the_random_module_does_not_deal_the_board_and_is_put_back():
    def dealer(view, mines):
        if view[0][0] is None:
            dealer.mines = place_shuffle(6, 6, mines, random)
        return next(
            c
            for c in np.ndindex(6, 6)
            if view[c[0]][c[1]] is None and (c not in dealer.mines or c == (0, 0))
        )

    state = random.getstate()
    assert (
        league({"dealer": dealer}, 6, 6, 8, games=20).wins == {"dealer": 0}
        and random.getstate() == state
    )


def test_another_seed_shares_no_board():
    first, second = (
        {repr(r.replay("odds", n)).partition("\n")[2] for n in range(10)}
        for r in leagues_with(0, 1)
    )
    assert len(first | second) == 20


def leagues_with(*seeds):
    return [league({"odds": odds_bot}, 9, 9, 10, games=10, seed=seed) for seed in seeds]


@pytest.mark.parametrize(
    ("foul", "ending", "words"),
    [
        ("view[99]", "crash", "IndexError: list index out of range, at `"),
        ("exit()", "crash", "SystemExit"),
        ("input()", "crash", "EOFError"),
        ("f(view, mines)", "crash", "RecursionError"),
        ("while True: pass", "too slow", "400,000 lines"),
        ("return", "illegal move", "It returned None"),
        ("return -1, 0", "illegal move", "no cell of the board"),
        ("return 0.0, 1.0", "illegal move", "no cell of the board"),
        ("return '<b>'", "illegal move", "<b>"),
        ("return 0, 0", "illegal move", "(0, 0), which is revealed already"),
    ],
)
def test_a_foul_loses_that_game_only_and_says_why(foul, ending, words):
    flawed = bot(f"if view[0][0] == 1:\n        {foul}\n    return np.array(hidden(view)[0])")
    results = league({"<i>": flawed}, 1, 4, 1, games=12)
    beside = [n for n in range(12) if first_number(n) == 1]
    assert results.losses("<i>")[ending] == beside and results.wins["<i>"] > 0
    assert (
        words in str(results)
        and "<i>" not in results._repr_html_()
        and "<b>'" not in results._repr_html_()
    )
    assert words.replace("`", "") in results.replay("<i>", beside[0]).tracks[0].steps[-1].caption


def first_number(seed):
    game = Game.new(1, 4, 1, seed=seed)
    game.reveal(0, 0)
    return game.view()[0][0]


def test_each_loss_is_sorted_by_what_could_be_known_and_its_replay_shows_that_game():
    results, seen = league({"random": random_bot}, 3, 3, 3, games=150), set()
    for ending, numbers in results.losses("random").items():
        for number in numbers:
            *moves, last = [step.cell for step in results.replay("random", number).tracks[0].steps]
            game = Game.new(3, 3, 3, seed=number)
            for move in moves:
                game.reveal(*move)
            chances = mine_probabilities(game.view(), 3)
            assert (ending == "safe cell missed") == (
                0 in chances.values()
            ) and last in game.board.mines
            assert ending != "bad luck" or chances[last] < 1
            seen.add(ending)
    assert seen == {"bad luck", "safe cell missed", "sure mine"}


def spawning():
    return ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))


@pytest.mark.parametrize(
    "pool", [lambda: ThreadPoolExecutor(4), spawning], ids=["threads", "processes"]
)
def test_an_executor_gives_the_same_result_even_for_a_notebooks_bots(pool):
    bots = LADDER | {
        "own": bot("return random.choice(hidden(view))"),
        "crash": bot("return hidden(view)[3]"),
    }
    with pool() as executor:
        assert vars(league(bots, 4, 4, 2, games=30, executor=executor)) == vars(
            league(bots, 4, 4, 2, games=30)
        )


def test_a_bot_that_cannot_be_sent_is_refused_by_name():
    stuck = function(
        "cells = iter([(0, 0)] for _ in 'x')\ndef f(view, mines):\n    return next(cells)"
    )
    with spawning() as pool, pytest.raises(ValueError, match="'stuck' cannot be sent"):
        league({"stuck": stuck}, 2, 2, 1, games=2, executor=pool)


@pytest.mark.parametrize(("a", "b"), [(0, 1), (3, 0), (5, 5), (17, 30), (1300, 1190)])
def test_the_statistics_are_scipys(a, b):
    theirs = scipy.stats.binomtest(a, a + b)
    assert sign_test(a, b) == pytest.approx(theirs.pvalue)
    assert interval(a, a + b) == pytest.approx(
        tuple(theirs.proportion_ci(method="wilson")), abs=1e-4
    )


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"bots": [odds_bot]}, "give each function a name"),
        ({"bots": {"a": (0, 0)}}, "give each function a name"),
        ({"bots": {}}, "at least 1"),
        ({"mines": 4}, "at most 3"),
        ({"rows": 10**9}, "at most 10,000"),
        ({"games": 10**9}, "at most 100,000"),
        ({"seed": -1}, "at least 0"),
        ({"executor": ThreadPoolExecutor}, "ProcessPoolExecutor"),
    ],
)
def test_bad_input_is_refused_at_once(change, words):
    with pytest.raises((ValueError, TypeError), match=words):
        league(**{"bots": LADDER, "rows": 2, "cols": 2, "mines": 1, "games": 1} | change)


def test_a_wrong_name_or_game_is_refused():
    [results] = leagues_with(0)
    with pytest.raises(ValueError, match="only 'odds'"):
        results.losses("odd")
    with pytest.raises(ValueError, match="at most 9"):
        results.replay("odds", 10)
