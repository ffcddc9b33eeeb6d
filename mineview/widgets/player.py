"""The playable board."""

import reprlib
from contextlib import suppress
from typing import Literal
from weakref import WeakKeyDictionary

from minelib import slips
from minelib.board import Board
from minelib.game import Game
from mineview.cell_symbols import CELL_SIZE
from mineview.pictures.boards import show
from mineview.pictures.picture import Picture
from mineview.student_rules import Function
from mineview.widgets.controller import Controller
from mineview.widgets.form import LEVELS, random_seed
from mineview.widgets.frames import Inbox, require_small
from mineview.widgets.grid_widget import GridWidget
from mineview.widgets.live import Live

# All the live boards of one game share an inbox.
INBOXES: WeakKeyDictionary[Game, Inbox] = WeakKeyDictionary()


class Player(Live):
    """A live board for a game, which is its `.game`. The New game button restarts that same object.

    Each board keeps the functions that it was given.
    Moves made in code use the functions of the game's newest board.
    """

    def __init__(self, game: Game, functions: dict[str, Function], size: int) -> None:
        self.controller = Controller(game, functions)
        inbox = INBOXES.setdefault(game, Inbox())
        grid = GridWidget("play", self.controller.frame, size, self.controller.act, inbox)
        super().__init__(grid)
        game.watchers.append(grid.refresh)
        grid.attempt(self.controller.take_over)

    @property
    def game(self) -> Game:
        """The game on the board."""
        return self.controller.game

    def close(self) -> None:
        """Stop watching the game, and close the widgets."""
        with suppress(AttributeError, ValueError):  # It was never opened, or is closed already.
            self.game.watchers.remove(self.grid.refresh)
        super().close()

    def picture(self) -> Picture:
        with self.controller.on_own_rules() as game:
            return show(game, f"Mines left: {game.mines_left}", size=self.grid.size)


@slips.example("play(), play(board) or play(Game.new(9, 9, 10, seed=1, neighborhood=HEX))")
def play(
    game: Game | Board | Literal["new"] = "new",
    *,
    count: Function | None = None,
    place: Function | None = None,
    reveal: Function | None = None,
    size: int = CELL_SIZE,
) -> Player:
    """A board to play on, for this game or a new one. Its `.game` is the Game.

    For another size, write play(Game.new(16, 30, 99)).

    Moves made by clicking and by code go to the same game. Left-click reveals, right-click flags,
    and a click on a number chords. Give your own `count(B)`, `place(rows, cols, mines, rng)` or
    `reveal(grid, row, col)`, and the game runs on it, bugs and all.

    size: the width of a cell in pixels; 60 suits a projector.

    >>> from minelib import Board
    >>> play(Board.parse("m__")).game.mines_left
    1
    """
    functions = given_functions(count=count, place=place, reveal=reveal)
    if isinstance(game, str) and game == "new":
        game = Game.new(*LEVELS["Beginner"], seed=random_seed())
    elif isinstance(game, Board):
        game = Game(game)
    elif not isinstance(game, Game):
        raise TypeError(
            f"play needs a Game or a Board, but was given {reprlib.repr(game)}. "
            "Write play(game), play(Board.parse(rows)), play(Game.new(9, 9, 10)) "
            "or, for a function of your own, play(reveal=reveal)." + slips.advice_on(game)
        )
    require_small(game.shape)
    return Player(game, functions, size)


def given_functions(**arguments: Function | None) -> dict[str, Function]:
    """The functions that `play` was given, by role. An argument that is no function is refused."""
    functions = {}
    for role, function in arguments.items():
        if function is None:
            continue
        if not callable(function):
            raise TypeError(
                f"{role} must be a function, without its parentheses, "
                f"but it is {reprlib.repr(function)}."
            )
        functions[role] = function
    return functions
