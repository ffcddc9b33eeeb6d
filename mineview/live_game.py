"""What a live board does to its game that a player cannot: change its rules, save it, clear it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from minelib.dealing import Rules
from minelib.game import Game
from mineview.student_rules import StudentError

Snapshot = dict[str, Any]  # a game's attributes, by name


def use_rules(game: Game, rules: Rules) -> None:
    """Run the game on these rules, with the numbers that they count.

    If a student's `count` fails, the game keeps its old numbers, and each click fails too.
    """
    if rules is not game.rules:
        game.rules = rules
        count_again(game)


def count_again(game: Game) -> None:
    """Give the game the numbers that its rules count, if its mines are placed."""
    if game.board is not None:
        game.grid = game.rules.count(game.board)


@contextmanager
def borrowed(game: Game, rules: Rules) -> Iterator[None]:
    """Run the game on these rules for a moment. One game can be on boards with different rules."""
    usual_rules = game.rules
    with suppress(StudentError):
        use_rules(game, rules)
    try:
        yield
    finally:
        with suppress(StudentError):
            use_rules(game, usual_rules)


def snapshot(game: Game) -> Snapshot:
    """The game as it stands, without its rules and its watchers."""
    state = dict(vars(game))
    del state["rules"], state["watchers"]
    for name, value in state.items():
        if isinstance(value, list | set):  # The game will go on changing its own.
            state[name] = value.copy()
    return state


def restore(game: Game, state: Snapshot) -> None:
    """Put the game back as it was at a snapshot. It keeps the rules that it has now."""
    vars(game).update(state)
    try:
        count_again(game)
    finally:  # The game has changed, even if a student's `count` fails on it.
        game.tell_watchers()


def play_again(game: Game) -> None:
    """Take back every move at once, so that the same board can be played from the start."""
    watchers = game.watchers
    game.watchers = []  # The live boards are drawn once at the end, and not for each move.
    while game.history:
        game.undo()
    game.watchers = watchers
    game.tell_watchers()
