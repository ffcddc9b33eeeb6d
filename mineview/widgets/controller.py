"""What each click does to a game, and the frame that shows how it stands."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from minelib.dealing import LIBRARY_RULES
from minelib.game import Game
from minelib.solver.chances import mine_probabilities, percent
from mineview import live_game
from mineview.advice import Advice, advise
from mineview.pictures.panel import Panel
from mineview.student_rules import Function, StudentRules
from mineview.widgets import form
from mineview.widgets.frames import Frame
from mineview.wording import some


class Controller:
    """One live board's side of a game. It has its own functions, and keeps the game that was last put away."""

    def __init__(self, game: Game, functions: dict[str, Function]) -> None:
        self.game, self.setup, self.roles = game, game.setup, list(functions)
        self.printed: dict[str, str] = {}
        self.rules = StudentRules(functions, printed=self.printed) if functions else LIBRARY_RULES
        self.choices = form.neighborhoods(game.neighborhood)
        self.seed = ""  # as it is in its box
        self.version = 0  # The browser sets the form to the game's settings whenever this changes.
        self.odds, self.advice, self.advised_on = False, Advice(""), position(game)
        self.last: tuple[Any, str] | None = None  # the game that was put away, and its seed's box
        self.is_fresh = False  # whether that has only just happened

    def take_over(self) -> None:
        """Have moves that are made in code use this board's functions."""
        game = self.game
        live_game.use_rules(game, self.rules)
        if "place" in self.roles and game.setup.first_click == "any" and not (game.revealed or game.flags):
            game.restart(game.setup)  # Its mines did not wait for a click, so place them again.

    @contextmanager
    def on_own_rules(self) -> Iterator[Game]:
        """The game, running for a moment on this board's functions. A move reports one that fails."""
        with live_game.borrowed(self.game, self.rules):
            yield self.game

    def act(self, action: str, *cell_or_values: Any) -> None:
        self.printed.clear()
        with self.on_own_rules() as game:
            self.is_fresh = self.is_fresh and not (game.revealed or game.flags)
            if action in ("settings", "again"):
                self.start(action, *cell_or_values)
            elif action == "last" or (action == "undo" and self.is_fresh):
                self.bring_back()
            elif action == "undo":
                game.undo()
            elif action == "hint":
                self.advice, self.advised_on = advice_for(game), position(game)
            elif action == "odds":
                self.odds = not self.odds
            elif action != "flag" and cell_or_values in game.revealed:
                game.chord(*cell_or_values)
            elif action == "click":
                game.reveal(*cell_or_values)
            else:
                game.flag(*cell_or_values)

    def start(self, action: str, values: form.Values) -> None:
        """Begin a game with the form's settings, or on the same board again, and put this one away."""
        game, playing = self.game, (live_game.snapshot(self.game), self.seed)
        self.version += 1
        if action == "settings":
            game.restart(form.setup_from(values, game.setup, self.choices))
            self.seed = values["Seed"].strip()
        elif game.revealed or game.flags:
            live_game.play_again(game)
        else:
            return
        if not self.is_fresh:  # Going down a menu with the arrow keys makes several games that nobody wants back.
            self.last = playing
        self.is_fresh, self.setup = True, game.setup

    def bring_back(self) -> None:
        if self.last:
            (state, seed), self.last = self.last, (live_game.snapshot(self.game), self.seed)
            self.version, self.seed, self.is_fresh = self.version + 1, seed, False
            try:
                live_game.restore(self.game, state)
            finally:
                self.setup = self.game.setup

    def frame(self) -> Frame:
        with self.on_own_rules() as game:
            if game.setup is not self.setup:  # Another board has started a new game.
                self.setup, self.seed, self.version = game.setup, "", self.version + 1
            if self.advice.text and self.advised_on != position(game):
                self.advice = Advice("")
            if game.setup.no_guess and game.board and not game.revealed:  # The promise holds only from one cell.
                self.advice, self.advised_on = advice_for(game), position(game)
            self.is_fresh = self.is_fresh and not (game.revealed or game.flags)
            notes = [] if game.setup.seed is None else [f"Seed {game.setup.seed}"]
            notes += [f"your {role}" for role in self.roles]
            odds = []
            if self.odds and game.board and game.status == "playing":
                try:
                    chances = mine_probabilities(game.view(), len(game.board.mines), game.neighborhood)
                    odds = [[*cell, percent(chance), round(chance, 2)] for cell, chance in chances.items()]
                    notes.append("chance of a mine, in percent")
                except ValueError as error:
                    notes.append(f"No odds. {error}")
            fields = form.fields_for(game.setup, self.seed, self.choices, bool({"count", "reveal"} & {*self.roles}))
            buttons = {"settings": "New game", "again": "Play again", "undo": "Undo", "flagging": "Flag mode"}
            buttons |= {"hint": "Hint", "odds": f"Odds: {'on' if self.odds else 'off'}"}
            reminder = " Undo brings back your last game." if self.is_fresh else ""
            return {
                "form": {"fields": fields, "version": self.version},
                "buttons": list((buttons | ({"last": "Last game"} if self.last else {})).items()),
                "counter": f"Mines left: {game.mines_left}",
                "odds": odds,
                "guess" if self.advice.is_guess else "safe": [self.advice.cell] if self.advice.cell else [],
                "reasons": self.advice.numbers,
                **Panel.of(game).as_data(),
                "neighborhood": game.neighborhood,
                "status": game.status,
                "searches": game.board is None and game.setup.no_guess,
                "message": self.advice.text or message(game) + reminder,
                "note": " · ".join(notes),
                "printed": "".join(f"Your {role} function printed:\n{text}" for role, text in self.printed.items()),
            }


def position(game: Game) -> object:
    """All that a hint depends on. A view with nothing revealed looks the same before and after its mines are placed."""
    return game.board, game.setup, game.revealed, game.flags


def advice_for(game: Game) -> Advice:
    """Advice from what the player can see, with their flags ignored."""
    if game.status != "playing":
        return Advice("The game is over. Undo a move, or start a new game.")
    if game.board is None:
        return Advice("Any cell is safe: the mines are placed after your first click.")
    if not game.revealed and game.setup.no_guess and (start := game.dealt_for):
        return Advice(f"Start at {start}, and no guess is needed. From any other cell, you may have to guess.", start)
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
    return f"{some(to_go, 'clear cell')} to go."
