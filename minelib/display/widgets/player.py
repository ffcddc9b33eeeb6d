"""The playable board."""

import math
import reprlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from weakref import WeakKeyDictionary

import ipywidgets

from minelib._support.dealing import Rules
from minelib._support.student_rules import Function, StudentError, StudentRules
from minelib.board import Board
from minelib.display.faces import CELL_SIZE, faces_of
from minelib.display.pictures.boards import show
from minelib.display.pictures.picture import Picture
from minelib.display.widgets.controls import LEVELS, SetupForm, button, random_seed, switch
from minelib.display.widgets.grid_widget import Frame, GridWidget, Inbox, require_small
from minelib.display.widgets.live import Live, control, toolbar
from minelib.game import Game
from minelib.solver.advice import Advice, advise
from minelib.solver.chances import mine_probabilities, percent

INBOXES: WeakKeyDictionary[Game, Inbox] = WeakKeyDictionary()


class Player(Live):
    """A live board for a game, which is its `.game`. The New game button restarts that same object.

    Each board keeps the functions that it was given. Moves made in code use those of the game's newest board.
    """

    def __init__(self, game: Game, functions: dict[str, Function], size: int) -> None:
        self._game, self._setup, self._roles = game, game.setup, list(functions)
        self._rules = game.rules  # until the board exists, to show any error from its own
        self._form = SetupForm(game.setup, lambda: self._grid.attempt(self._new_game))
        self._form.neighborhood.disabled = "count" in functions or "reveal" in functions
        self._counter = control(ipywidgets.Label, _dom_classes=["minelib-counter"])
        self._odds, flag_mode = switch("Odds"), switch("Flag mode")
        self._advice, self._advised_on = Advice(""), ""
        self._grid = GridWidget("play", self._frame, size, self._act, INBOXES.setdefault(game, Inbox()))
        new_game = button("New game", self._form.start, button_style="primary")
        undo = button("Undo", lambda: self._grid.attempt(game.undo))
        hint = button("Hint", lambda: self._grid.attempt(self._advise))
        self._odds.observe(lambda _: self._grid.attempt(), "value")
        ipywidgets.jsdlink((flag_mode, "value"), (self._grid, "flagging"))  # in the browser, so the next tap obeys it
        moves = toolbar(new_game, undo, flag_mode, hint, self._odds, self._counter)
        super().__init__(toolbar(*self._form.controls).add_class("minelib-setup"), moves, self._grid)
        game.watchers.append(self._grid.refresh)
        self._rules = StudentRules(functions) if functions else Rules()
        self._grid.attempt(self._take_over)

    @property
    def game(self) -> Game:
        """The game on the board."""
        return self._game

    def close(self) -> None:
        with suppress(AttributeError, ValueError):  # It was never opened, or is closed already.
            self.game.watchers.remove(self._grid.refresh)
        super().close()

    def _take_over(self) -> None:
        game = self.game
        game.rules = self._rules
        if "place" in self._roles and game.setup.first_click == "any" and not (game.revealed or game.flags):
            game.restart(game.setup)  # Its mines did not wait for a click, so place them again.

    @contextmanager
    def _on_own_rules(self) -> Iterator[Game]:
        """The game, running for a moment on this board's functions. A move reports one that fails."""
        usual = self.game.rules
        with suppress(StudentError):
            self.game.rules = self._rules
        try:
            yield self.game
        finally:
            with suppress(StudentError):
                self.game.rules = usual

    def _new_game(self) -> None:
        with self._on_own_rules() as game:
            game.restart(self._form.setup(game.setup))

    def _advise(self) -> None:
        with self._on_own_rules() as game:
            self._advice, self._advised_on = advice_for(game), str(game)

    def _act(self, action: str, row: int, col: int) -> None:
        with self._on_own_rules() as game:
            if action == "undo":
                game.undo()
            elif action == "hint":
                self._advise()
            elif action != "flag" and (row, col) in game.revealed:
                game.chord(row, col)
            elif action == "click":
                game.reveal(row, col)
            else:
                game.flag(row, col)

    def _frame(self) -> Frame:
        with self._on_own_rules() as game:
            if game.setup is not self._setup:
                self._setup, self._advice = game.setup, Advice("")
                self._form.follow(game.setup)
            notes = [] if game.setup.seed is None else [f"Seed {game.setup.seed}"]
            notes += [f"your {role}" for role in self._roles]
            self._counter.value = f"Mines left: {game.mines_left}"
            if self._advice.text and self._advised_on != str(game):
                self._advice = Advice("")
            odds = []
            if self._odds.value and game.board and game.status == "playing":
                try:
                    chances = mine_probabilities(game.view(), len(game.board.mines), game.neighborhood)
                    odds = [[*cell, percent(chance), round(chance, 2)] for cell, chance in chances.items()]
                    notes.append("chance of a mine, in percent")
                except ValueError as error:
                    notes.append(f"No odds. {error}")
            return {
                "odds": odds,
                "suggested": [self._advice.cell] if self._advice.cell else [],
                "reasons": self._advice.numbers,
                "faces": faces_of(game),
                "neighborhood": game.neighborhood,
                "status": game.status,
                "message": self._advice.text or message(game),
                "note": " · ".join(notes),
            }

    def _picture(self) -> Picture:
        with self._on_own_rules() as game:
            return show(game, f"Mines left: {game.mines_left}", size=self._grid.size)


def advice_for(game: Game) -> Advice:
    """Advice from what the player can see, with their flags ignored."""
    if game.status != "playing":
        return Advice("The game is over. Undo a move, or start a new game.")
    if game.board is None:
        return Advice("Any cell is safe: the mines are placed after your first click.")
    advice = advise(game.view(), len(game.board.mines), game.neighborhood)
    return advice._replace(text=f"{advice.text} Take its flag off first.") if advice.cell in game.flags else advice


def message(game: Game) -> str:
    """One line on how the game stands."""
    if game.board is None:
        return "Click a cell. The first click is safe."
    if game.status == "lost":
        row, col = min(game.board.mines & game.revealed)
        return f"You lost: row {row}, column {col} is a mine. Undo takes the move back."
    if game.status == "won":
        return "You won: every clear cell is revealed."
    if not game.revealed:
        return "Click a cell. Any of them may be a mine."
    to_go = math.prod(game.shape) - len(game.board.mines) - len(game.revealed)
    return f"{to_go:,} clear {'cell' if to_go == 1 else 'cells'} to go."


def play(
    game: Game | Board | None = None,
    *,
    count: Function | None = None,
    place: Function | None = None,
    reveal: Function | None = None,
    size: int = CELL_SIZE,
) -> Player:
    """A board to play on, for this game or a new one. Moves made by clicking and by code go to the same game.

    Left-click reveals, right-click flags, and a click on a number chords. Give your own `count(B)`,
    `place(rows, cols, mines, rng)` or `reveal(grid, row, col)`, and the game runs on it, bugs and all.

    size: the width of a cell in pixels; 60 suits a projector.

    >>> from minelib import Board
    >>> play(Board.parse("m__")).game.mines_left
    1
    """
    functions = {role: f for role, f in (("count", count), ("place", place), ("reveal", reveal)) if f is not None}
    for role, function in functions.items():
        if not callable(function):
            raise TypeError(f"{role} must be a function, without its parentheses, but it is {reprlib.repr(function)}.")
    if game is None:
        game = Game.new(*LEVELS["Beginner"], seed=random_seed())
    elif isinstance(game, Board):
        game = Game(game)
    elif not isinstance(game, Game):
        raise TypeError(f"play needs a Game or a Board, but was given {reprlib.repr(game)}. Try Board.parse on it.")
    require_small(game.shape)
    return Player(game, functions, size)
