"""A game: a grid, two sets and a history.

grid      the numbers, with 9 for a mine. Once the mines are placed, it never changes.
revealed  the set of cells that are uncovered.
flags     the set of cells that have a flag.
history   the list of moves so far, so that each can be taken back.

All else, such as who has won and what the player sees, is worked out from these when it is needed.

You could make new sets for each move, and keep the old ones for undo. On a large board that is a
lot of copying. So here a move changes the two sets in place, and the history says what it changed.

A name that starts with _ is for the game's own use. Parts 1 to 3 are a whole game.
Part 4 adds a random board whose first click is safe.
"""

import copy
import reprlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, NoReturn

from minelib import dealing, display, require, slips
from minelib.board import Board
from minelib.dealing import Setup
from minelib.grid import EIGHT, Cell, Neighborhood, Shape, around, as_text


class Move(NamedTuple):
    """What one move changed. A NamedTuple is a tuple whose parts have names, as in `move.lost`."""

    revealed: frozenset[Cell] = frozenset()  # the cells that it newly uncovered
    flagged: frozenset[Cell] = frozenset()  # the cells whose flags it put or took away
    lost: bool = False  # whether it uncovered a mine


class Game:
    """Minesweeper on one board. A move that can change nothing, like revealing a flag, is ignored.

    For a random board, write Game.new(9, 9, 10). To click on a game, write play(game).

    >>> from minelib import Board
    >>> game = Game(Board.parse("m _ _ _ m _"))
    >>> game.reveal(0, 1)
    >>> game.flag(0, 0)
    >>> game.chord(0, 1)
    >>> print(game)
    F 1 0 1 - -
    >>> game.status, game.mines_left
    ('playing', 1)
    >>> game.undo()
    >>> game.view()
    [[None, 1, None, None, None, None]]
    """

    @slips.example("Game(board), or Game.new(9, 9, 10) for a random board")
    def __init__(self, board: Board) -> None:
        if not isinstance(board, Board):
            raise TypeError(
                f"Game needs a Board, but was given {reprlib.repr(board)}. "
                "Use Game(Board.parse(rows)), or Game.new(rows, cols, mines) for a random board."
                + slips.advice_on(board)
            )
        # The rules place with `place_shuffle`, count with `board.numbers` and reveal with
        # `cascade_to_flags`. The game calls them through here so that `play` can swap in yours.
        self.rules = dealing.LIBRARY_RULES
        self.watchers: list[Callable[[], None]] = []  # functions to call after each change
        setup = Setup(board.shape, len(board.mines), board.neighborhood)
        self._start(setup, board)

    def _start(self, setup: Setup, board: Board | None) -> None:
        """Begin with nothing played. The board is None if its mines wait for the first click."""
        if board is None:
            self.grid = []
        else:
            self.grid = self.rules.count(board)
        self._revealed: set[Cell] = set()
        self._flags: set[Cell] = set()
        self.history: list[Move] = []

        self._board = board
        self.setup = setup  # its shape, its number of mines and the like
        self.dealt_for: Cell | None = None  # the first click, if the mines waited for it

    # 1. What the player can do

    @slips.example("game.reveal(4, 4), or game.reveal(*cell)")
    def reveal(self, row: int, col: int) -> None:
        """Uncover a cell, and cascade if it is a zero."""
        cell = require.cell((row, col), self.shape)
        if self.status != "playing" or cell in self._flags:
            return
        if self._board is None:
            self._first_click(cell)
        else:
            self._click(self._board, [cell])

    @slips.example("game.flag(4, 4), or game.flag(*cell)")
    def flag(self, row: int, col: int) -> None:
        """Put a flag on a hidden cell or, if it has one, take it away.

        To put one and never take one away, first ask `if (row, col) not in game.flags`.
        """
        cell = require.cell((row, col), self.shape)
        if self.status != "playing" or cell in self._revealed:
            return
        self._play(Move(flagged=frozenset([cell])))

    @slips.example("game.chord(4, 4), or game.chord(*cell)")
    def chord(self, row: int, col: int) -> None:
        """If a revealed number has that many flags around it, uncover its other neighbors."""
        cell = require.cell((row, col), self.shape)
        if self._board is None or self.status != "playing" or cell not in self._revealed:
            return
        nearby = around(cell, self.shape, self.neighborhood)
        flags_nearby = set(nearby) & self._flags
        if len(flags_nearby) == self.grid[row][col]:
            self._click(self._board, nearby)

    def undo(self) -> None:
        """Take back the last move, if there is one. The mines stay where they are."""
        if not self.history:
            return
        move = self.history.pop()
        self._revealed -= move.revealed
        self._flags ^= move.flagged  # ^= toggles: it takes a flag away, or puts it back.
        self.tell_watchers()

    # 2. How a move is made. It touches only the cells that it changes, however large the board.

    def _click(self, board: Board, clicks: list[Cell]) -> None:
        """Uncover these cells and their cascades, as one move."""
        found: set[Cell] = set()
        for cell in clicks:
            if cell not in found and cell not in self._revealed and cell not in self._flags:
                # This is `cascade_to_flags(self.grid, cell, board.neighborhood, self._flags)`.
                found |= self.rules.reveal(board, self.grid, cell, self._flags)
        self._uncover(board, found - self._revealed)

    def _uncover(self, board: Board, cells: set[Cell]) -> None:
        if cells:
            mines_hit = cells & board.mines
            self._play(Move(revealed=frozenset(cells), lost=len(mines_hit) > 0))

    def _play(self, move: Move) -> None:
        self.history.append(move)
        self._revealed |= move.revealed
        self._flags ^= move.flagged
        self.tell_watchers()

    def tell_watchers(self) -> None:
        """This is how a live board knows to draw itself again."""
        for watcher in list(self.watchers):
            watcher()

    # 3. What the player can see. A property is used without parentheses: `game.status`.

    @property
    def status(self) -> Literal["playing", "won", "lost"]:
        """Lost once a mine is revealed, and won once every clear cell is."""
        if self._board is None:
            return "playing"
        if self.history and self.history[-1].lost:  # No move can follow one that loses.
            return "lost"
        rows, cols = self.shape
        clear_cells = rows * cols - len(self._board.mines)
        if len(self._revealed) == clear_cells:  # Counting will do, since none of them is a mine.
            return "won"
        return "playing"

    @property
    def revealed(self) -> frozenset[Cell]:
        """The cells that are uncovered."""
        return frozenset(self._revealed)

    @property
    def flags(self) -> frozenset[Cell]:
        """The flagged cells. Winning flags every mine."""
        if self._board is not None and self.status == "won":
            return self._board.mines
        return frozenset(self._flags)

    @property
    def mines_left(self) -> int:
        """Mines minus flags, whether or not the flags are right."""
        if self._board is None:
            return self.setup.mines - len(self.flags)
        return len(self._board.mines) - len(self.flags)

    @property
    def board(self) -> Board | None:
        """The board, or None while the mines wait for the first click, as after `Game.new`."""
        return self._board

    @property
    def shape(self) -> Shape:
        """(rows, cols)"""
        return self.setup.shape

    @property
    def neighborhood(self) -> Neighborhood:
        """The steps that the numbers count, and that a cascade takes."""
        return self.setup.neighborhood

    def view(self) -> list[list[int | None]]:
        """A new grid with each revealed cell's number, and None for a hidden or flagged one.

        To tell those two apart, ask whether `(row, col) in game.flags`.

        It is a plain list of rows, which does not know `game.neighborhood`. So give the game
        itself to `mine_probabilities` and to `show`.
        """
        rows, cols = self.shape
        view: list[list[int | None]] = [[None] * cols for _ in range(rows)]
        for row, col in self._revealed:
            view[row][col] = self.grid[row][col]
        return view

    # 4. A game on a random board. Its mines wait for the first click, so that this cannot lose.

    @classmethod
    @slips.example("Game.new(9, 9, 10, seed=1)")
    def new(
        cls,
        rows: int,
        cols: int,
        mines: int,
        *,
        seed: int | None = None,
        neighborhood: Neighborhood = EIGHT,
        first_click: str = "safe",
        no_guess: bool = False,
    ) -> "Game":
        """A game on a random board. The first click is "safe", an "opening" (a zero) or "any" cell.

        With no_guess, logic alone can win from the first click. That click is refused if no such
        board is found.

        >>> game = Game.new(9, 9, 10, seed=1, first_click="opening")
        >>> game.reveal(4, 4)
        >>> game.view()[4][4]
        0
        """
        game = cls(Board((1, 1), []))  # Any board will do, since `restart` replaces it.
        game.restart(Setup((rows, cols), mines, neighborhood, seed, first_click, no_guess))
        return game

    @slips.example("game.restart(game.setup)")
    def restart(self, setup: Setup) -> None:
        """Become a new game on a random board. If the setup is impossible, change nothing."""
        setup = dealing.checked(setup)
        if setup.first_click == "any":  # No cell need be clear, so the mines do not wait.
            self._start(setup, dealing.deal(setup, (0, 0), self.rules))
        else:
            self._start(setup, None)
        self.tell_watchers()

    def _first_click(self, cell: Cell) -> None:
        """Place the mines, move any that is in this cell's way, and then click it."""
        board = dealing.deal(self.setup, cell, self.rules)
        grid = self.rules.count(board)
        found = self.rules.reveal(board, grid, cell, self._flags)
        if found:  # If your own `reveal` finds nothing, the next click is still the first.
            self._board = board
            self.grid = grid
            self.dealt_for = cell
            self._uncover(board, found)

    # What Python and Jupyter call, to print, draw or copy a game. You can skip these.

    def __str__(self) -> str:
        """What the player sees: a number, 9 for a revealed mine, F for a flag or - if hidden."""
        rows, cols = self.shape
        symbols: list[list[Any]] = [["-"] * cols for _ in range(rows)]
        for row, col in self._revealed:
            symbols[row][col] = self.grid[row][col]
        for row, col in self.flags:
            symbols[row][col] = "F"
        return as_text(symbols)

    def __repr__(self) -> str:
        rows, cols = self.shape
        return f"<Game {rows}×{cols}, {self.status}, mines left: {self.mines_left}>"

    def _repr_mimebundle_(self, **_: Any) -> Any:
        """Jupyter calls this to draw a game at the end of a cell."""
        return display.for_jupyter(self)

    def __getitem__(self, index: Any) -> NoReturn:
        """A game has two grids, so `game[row]` only says how to choose one."""
        raise TypeError(
            "For what the player sees, write game.view()[row][col]. "
            "For any number, write game.board[row][col], once the first click is made."
        )

    if not TYPE_CHECKING:  # A type checker would take this to allow every name.

        def __getattr__(self, name: str) -> Any:
            """Python calls this for a name that a game does not have."""
            advice = (
                "To move: game.reveal(4, 4) or game.flag(4, 4).\n"
                'To see how it stands: game.status, which is "playing", "won" or "lost".\n'
                "To look: show(game), or game.view() for a list of rows. To click: play(game).\n"
                "For a cell's neighbors: neighbors((4, 4), game.shape, game.neighborhood).\n"
                "For its mines: game.board.mines."
            )
            raise slips.no_such_name(self, name, advice)

    def __copy__(self) -> "Game":
        """Even `copy.copy` gives a game that plays on its own."""
        return copy.deepcopy(self)

    def __getstate__(self) -> dict[str, Any]:
        """What a copy is made from. It is on no live board, so it has no watchers."""
        return {**vars(self), "watchers": []}
