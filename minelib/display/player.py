"""The playable board."""

import math
import reprlib
from weakref import WeakKeyDictionary

import ipywidgets

from minelib.board import Board
from minelib.dealing import Rules
from minelib.display.advice import Advice, advise, chances_in
from minelib.display.boards import show
from minelib.display.controls import LEVELS, SetupForm, button, random_seed, switch
from minelib.display.faces import faces_of, percent
from minelib.display.live import Live, control, toolbar
from minelib.display.picture import Picture
from minelib.display.widget import SIZE, Frame, GridWidget, Inbox, require_small
from minelib.exercises.rules import StudentRules
from minelib.exercises.trials import Function
from minelib.game import Game

INBOXES: WeakKeyDictionary[Game, Inbox] = WeakKeyDictionary()


class Player(Live):
    """A live board for a game, which is its `.game`. The New game button restarts that same object."""

    def __init__(self, game: Game, functions: dict[str, Function], size: int) -> None:
        self._game, self._setup = game, game._setup
        self._form = SetupForm(game._setup, lambda: self._grid.attempt(self._new_game))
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
        game._watchers.append(self._grid.refresh)
        self._grid.attempt(lambda: self._adopt(functions))

    @property
    def game(self) -> Game:
        """The game on the board."""
        return self._game

    def _adopt(self, functions: dict[str, Function]) -> None:
        """Run the game on these functions from now on, and on the library's for the rest."""
        game = self.game
        game._rules = StudentRules(functions) if functions else Rules()
        if "place" in functions and game._setup.first_click == "any" and not game._moves:
            game._restart(game._setup)  # Its mines did not wait for a click, so place them again.
        else:
            game._lay(game.board)
            game._tell_watchers()

    def _new_game(self) -> None:
        self.game._restart(self._form.setup(self.game._setup))

    def _advise(self) -> None:
        self._advice, self._advised_on = advise(self.game), str(self.game)

    def _act(self, action: str, row: int, col: int) -> None:
        if action == "undo":
            self.game.undo()
        elif action == "hint":
            self._advise()
        elif action != "flag" and (row, col) in self.game._revealed:
            self.game.chord(row, col)
        elif action == "click":
            self.game.reveal(row, col)
        else:
            self.game.flag(row, col)

    def _frame(self) -> Frame:
        game = self.game
        if game._setup is not self._setup:
            self._setup, self._advice = game._setup, Advice("")
            self._form.follow(game._setup)
        yours = list(game._rules.functions) if isinstance(game._rules, StudentRules) else []
        notes = [f"Seed {game._setup.seed}"] * (game._setup.seed is not None) + [f"your {role}" for role in yours]
        self._form.neighborhood.disabled = "count" in yours or "reveal" in yours
        self._counter.value = f"Mines left: {game.mines_left}"
        if self._advice.text and self._advised_on != str(game):
            self._advice = Advice("")
        odds = []
        if self._odds.value and game.board and game.status == "playing":
            try:
                odds = [[*cell, percent(chance), round(chance, 2)] for cell, chance in chances_in(game).items()]
                notes.append("chance of a mine, in percent")
            except ValueError as error:
                notes.append(f"No odds. {error}")
        return {
            "odds": odds,
            "suggested": [self._advice.cell] if self._advice.cell else [],
            "reasons": self._advice.numbers,
            "faces": faces_of(game),
            "neighborhood": game._setup.neighborhood,
            "status": game.status,
            "message": self._advice.text or message(game),
            "note": " · ".join(notes),
        }

    def _picture(self) -> Picture:
        picture = show(self.game, f"Run this cell to play. Mines left: {self.game.mines_left}", size=self._grid.size)
        if math.prod(self.game._setup.shape) > 200:
            picture.sharpness = 1  # The live board waits for its picture, and this is four times quicker to draw.
        return picture


def message(game: Game) -> str:
    """One line on how the game stands."""
    if game.board and game.status == "lost":
        row, col = min(game.board.mines & game._revealed)
        return f"You lost: row {row}, column {col} is a mine. Undo takes the move back."
    if game.status == "won":
        return "You won: every clear cell is revealed."
    if not game._revealed:
        if game.board:
            return "Click a cell. Any of them may be a mine."
        return "Click a cell. The first click is safe."
    rows, cols = game._setup.shape
    to_go = rows * cols - game.mines_left - len(game.flags) - len(game._revealed)
    return f"{to_go:,} clear {'cell' if to_go == 1 else 'cells'} to go."


def play(
    game: Game | Board | None = None,
    *,
    count: Function | None = None,
    place: Function | None = None,
    reveal: Function | None = None,
    size: int = SIZE,
) -> Player:
    """A board to play on, for this game or a new one. Moves made by clicking and by code go to the same game.

    Left-click reveals, right-click flags, and a click on a number chords. Give your own `count(B)`,
    `place(rows, cols, mines, rng)` or `reveal(grid, row, col)`, and the game runs on it, bugs and all.

    size: the width of a cell in pixels; 60 suits a projector.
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
    require_small(game._setup.shape)
    return Player(game, functions, size)
