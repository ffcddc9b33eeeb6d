"""What each click does to a game, and the frame that shows how the game stands."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from minelib.dealing import LIBRARY_RULES, Rules
from minelib.game import Game
from minelib.grid import Cell, all_cells
from minelib.solver.chances import mine_probabilities, percent
from mineview import live_game
from mineview.advice import Advice, advise
from mineview.pictures.panel import Panel
from mineview.student_rules import Function, StudentRules
from mineview.widgets import form
from mineview.widgets.frames import Frame
from mineview.wording import some

NO_ADVICE = Advice("")


class SavedGame(NamedTuple):
    """A game that was put away, for the Last game button to bring back."""

    state: live_game.Snapshot
    seed_text: str


class Controller:
    """One live board's side of a game: its own functions, its form, its hint and its last game."""

    def __init__(self, game: Game, functions: dict[str, Function]) -> None:
        self.game = game
        self.functions = functions  # by role
        self.printed: dict[str, str] = {}  # by the student's functions since the last move, by role
        self.rules: Rules = LIBRARY_RULES
        if functions:
            self.rules = StudentRules(functions, self.printed)

        self.setup = game.setup  # the setup that the form shows
        self.choices = form.neighborhoods(game.neighborhood)
        self.seed_text = ""  # as it is in the Seed box
        self.form_version = 0  # When this changes, the browser resets the form to the setup.

        self.shows_odds = False
        self.advice = NO_ADVICE
        self.advised_on = hint_basis(game)

        self.last_game: SavedGame | None = None
        self.just_restarted = False  # whether no move has been made since that was put away

    def take_over(self) -> None:
        """Have moves that are made in code use this board's functions."""
        game = self.game
        live_game.use_rules(game, self.rules)
        if "place" in self.functions and game.setup.first_click == "any" and not is_begun(game):
            game.restart(game.setup)  # Its mines did not wait for a click, so place them again.

    @contextmanager
    def on_own_rules(self) -> Iterator[Game]:
        """The game, running for a moment on this board's functions.

        A function that fails raises nothing here. The next move reports it.
        """
        with live_game.borrowed(self.game, self.rules):
            yield self.game

    # Moves

    def act(self, action: str, *cell_or_values: Any) -> None:
        """Make one move: a click on a cell, the press of a button, or a change to the form."""
        self.printed.clear()
        with self.on_own_rules() as game:
            if is_begun(game):
                self.just_restarted = False

            if action == "settings":
                self.new_game(*cell_or_values)
            elif action == "again":
                self.play_again()
            elif action == "last" or (action == "undo" and self.just_restarted):
                self.bring_back_last_game()
            elif action == "undo":
                game.undo()
            elif action == "hint":
                self.give_hint()
            elif action == "odds":
                self.shows_odds = not self.shows_odds
            else:
                self.act_on_cell(action, cell_or_values)

    def act_on_cell(self, action: str, cell: Cell) -> None:
        """Answer "click", "flag" or "flag or chord"."""
        if action != "flag" and cell in self.game.revealed:
            self.game.chord(*cell)
        elif action == "click":
            self.game.reveal(*cell)
        else:
            self.game.flag(*cell)

    def give_hint(self) -> None:
        """Work out the advice, which shows until what it rests on changes."""
        self.advice = advice_for(self.game)
        self.advised_on = hint_basis(self.game)

    def new_game(self, values: form.Values) -> None:
        """Begin a game with the form's settings, and put the old game away."""
        old_game = self.saved_game()
        self.form_version += 1  # This comes first, so that settings that are refused are reset.
        self.game.restart(form.setup_from(values, self.game.setup, self.choices))
        self.seed_text = values["Seed"].strip()
        self.put_away(old_game)

    def play_again(self) -> None:
        """Begin on the same board again, and put the old game away if it was begun."""
        self.form_version += 1
        if is_begun(self.game):
            old_game = self.saved_game()
            live_game.play_again(self.game)
            self.put_away(old_game)

    def saved_game(self) -> SavedGame:
        """The game as it stands."""
        return SavedGame(live_game.snapshot(self.game), self.seed_text)

    def put_away(self, old_game: SavedGame) -> None:
        """Keep the game that a restart has just replaced."""
        # Going down a menu with the arrow keys makes several games that nobody wants back.
        if not self.just_restarted:
            self.last_game = old_game
        self.just_restarted = True
        self.setup = self.game.setup

    def bring_back_last_game(self) -> None:
        """Swap the game with the one that was put away, if there is one."""
        wanted = self.last_game
        if wanted is None:
            return
        self.last_game = self.saved_game()
        self.just_restarted = False
        self.seed_text = wanted.seed_text
        self.form_version += 1
        try:
            live_game.restore(self.game, wanted.state)
        finally:
            self.setup = self.game.setup

    # Frames

    def frame(self) -> Frame:
        """All that the browser needs to draw the board as it stands."""
        with self.on_own_rules() as game:
            self.catch_up()
            odds, odds_note = self.odds()
            advice_layer = "guess" if self.advice.is_guess else "safe"
            advised_cells = [self.advice.cell] if self.advice.cell else []
            waits_for_a_board = game.board is None
            return {
                "form": self.form_data(),
                "buttons": self.buttons(),
                "counter": f"Mines left: {game.mines_left}",
                "odds": odds,
                advice_layer: advised_cells,
                "reasons": self.advice.numbers,
                **Panel.of(game).as_data(),
                "neighborhood": game.neighborhood,
                "status": game.status,
                "searches": waits_for_a_board and game.setup.no_guess,
                "message": self.message(),
                "note": self.note(odds_note),
                "printed": self.printed_text(),
            }

    def catch_up(self) -> None:
        """Follow what has happened to the game, on this board, on another board or in code."""
        game = self.game
        if game.setup is not self.setup:  # Another board has started a new game.
            self.setup = game.setup
            self.seed_text = ""
            self.form_version += 1
        if self.advice.text and self.advised_on != hint_basis(game):
            self.advice = NO_ADVICE
        if game.setup.no_guess and game.board is not None and not game.revealed:
            self.give_hint()  # The promise of no guess holds only from one cell.
        if is_begun(game):
            self.just_restarted = False

    def form_data(self) -> dict[str, Any]:
        """The form. A student's `count` or `reveal` has its own neighbors, so that menu is off."""
        fixed_neighbors = "count" in self.functions or "reveal" in self.functions
        fields = form.fields_for(self.game.setup, self.seed_text, self.choices, fixed_neighbors)
        return {"fields": fields, "version": self.form_version}

    def buttons(self) -> list[tuple[str, str]]:
        """The action and the label of each button."""
        buttons = [
            ("settings", "New game"),
            ("again", "Play again"),
            ("undo", "Undo"),
            ("flagging", "Flag mode"),
            ("hint", "Hint"),
            ("odds", "Odds: on" if self.shows_odds else "Odds: off"),
        ]
        if self.last_game is not None:
            buttons.append(("last", "Last game"))
        return buttons

    def odds(self) -> tuple[list[list[Any]], str]:
        """[row, col, label, chance] for each hidden cell if the odds are on, and a note on them."""
        game = self.game
        if not self.shows_odds:
            return [], ""
        if game.status != "playing":
            return [], "No odds, since the game is over."
        try:
            chances = chances_in(game)
        except ValueError as error:
            return [], f"No odds. {error}"
        odds = []
        for (row, col), chance in chances.items():
            odds.append([row, col, percent(chance), round(chance, 2)])
        return odds, "chance of a mine, in percent"

    def message(self) -> str:
        """The hint if there is one, or else a line on how the game stands."""
        if self.advice.cell in self.game.flags:
            return f"{self.advice.text} Take its flag off first."
        if self.advice.text:
            return self.advice.text
        line = status_line(self.game)
        if self.shows_odds and self.game.board is None:
            line += " The mines are placed after it, so for now every cell's chance is 0%."
        if self.just_restarted:
            line += " Undo brings back your last game."
        return line

    def note(self, odds_note: str) -> str:
        """The small print: the seed, the functions that it was given, and what the odds mean."""
        notes = []
        if self.game.setup.seed is not None:
            notes.append(f"Seed {self.game.setup.seed}")
        if self.functions:
            names = [name_of(function, role) for role, function in self.functions.items()]
            notes.append("runs on " + ", ".join(names))
        if odds_note:
            notes.append(odds_note)
        return " · ".join(notes)

    def printed_text(self) -> str:
        """What each of the student's functions has printed, under a heading."""
        parts = [f"Your {role} function printed:\n{text}" for role, text in self.printed.items()]
        return "".join(parts)


def is_begun(game: Game) -> bool:
    """Whether any cell is revealed or flagged."""
    return bool(game.revealed or game.flags)


def hint_basis(game: Game) -> object:
    """All that a hint depends on. Flags are no part of it, so it stays while one is taken off.

    The view would not do: with nothing revealed, it is the same before and after mines are placed.
    """
    return game.board, game.setup, game.revealed


def advice_for(game: Game) -> Advice:
    """Advice from what the player can see, with the player's flags ignored."""
    if game.status != "playing":
        return Advice("The game is over. Undo a move, or start a new game.")
    if game.board is None:
        return Advice("Any cell is safe: the mines are placed after your first click.")
    if not game.revealed and game.setup.no_guess and game.dealt_for is not None:
        text = (
            f"Start at {game.dealt_for}, and no guess is needed. "
            "From any other cell, you may have to guess."
        )
        return Advice(text, game.dealt_for)
    return advise(game.view(), len(game.board.mines), game.neighborhood)


def chances_in(game: Game) -> dict[Cell, float]:
    """For each hidden cell, the chance that a click on it now would hit a mine."""
    if game.board is None:
        return dict.fromkeys(all_cells(game.shape), 0.0)
    return mine_probabilities(game)


def status_line(game: Game) -> str:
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
    rows, cols = game.shape
    clear_cells = rows * cols - len(game.board.mines)
    to_go = clear_cells - len(game.revealed)
    return f"{some(to_go, 'clear cell')} to go."


def name_of(function: Function, role: str) -> str:
    """A function's own name, which is true whoever wrote it, or its role if it has none."""
    name: str = getattr(function, "__name__", "")
    return name if name.isidentifier() else f"your {role}"
