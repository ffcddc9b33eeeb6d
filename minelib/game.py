"""A game: a board, and what the player has done to it."""

import reprlib
from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple

from minelib import require, text
from minelib.board import Board
from minelib.dealing import Rules, Setup, checked, deal
from minelib.grid import EIGHT, Cell, Neighborhood, around


class Move(NamedTuple):
    """What one move changed, which is all that undo needs."""

    revealed: frozenset[Cell] = frozenset()
    flagged: frozenset[Cell] = frozenset()  # flags that were put or taken away


class Game:
    """Minesweeper on one board. A move that cannot change anything, such as revealing a flag, is ignored."""

    def __init__(self, board: Board) -> None:
        if not isinstance(board, Board):
            raise TypeError(
                f"Game needs a Board, but was given {reprlib.repr(board)}. "
                "Use Game(Board.parse(rows)), or Game.new(rows, cols, mines) for a random board."
            )
        self._watchers: list[Callable[[], None]] = []  # called after each change, to redraw a live board
        self._rules = Rules()
        self._start(Setup(board.shape, len(board.mines), board.neighborhood), board)

    @classmethod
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
        """A game on a random board. The first click is "safe", an "opening" (a zero), or "any" cell.

        With no_guess, logic alone can win from the first click; that click is refused if no such board is found.
        """
        game = cls(Board((1, 1), []))
        game._restart(Setup((rows, cols), mines, neighborhood, seed, first_click, no_guess))
        return game

    # What the player can see

    @property
    def board(self) -> Board | None:
        """The board, or None while the mines wait for the first click."""
        return self._board

    @property
    def status(self) -> Literal["playing", "won", "lost"]:
        """Lost once a mine is revealed, and won once every clear cell is."""
        if self._board is None:
            return "playing"
        if not self._revealed.isdisjoint(self._board.mines):
            return "lost"
        rows, cols = self._board.shape
        return "won" if len(self._revealed) + len(self._board.mines) == rows * cols else "playing"

    @property
    def flags(self) -> frozenset[Cell]:
        """The flagged cells. Winning flags every mine."""
        return self._board.mines if self._board and self.status == "won" else frozenset(self._flags)

    @property
    def mines_left(self) -> int:
        """Mines minus flags, whether or not the flags are right."""
        return (len(self._board.mines) if self._board else self._setup.mines) - len(self.flags)

    def view(self) -> list[list[int | None]]:
        """A new grid with each revealed cell's number, and None for each hidden cell."""
        rows, cols = self._setup.shape
        view: list[list[int | None]] = [[None] * cols for _ in range(rows)]
        for row, col in self._revealed:
            view[row][col] = self._numbers[row][col]
        return view

    # What the player can do

    def reveal(self, row: int, col: int) -> None:
        """Uncover a cell, and cascade if it is a zero."""
        cell = require.cell((row, col), self._setup.shape)
        if self.status == "playing" and cell not in self._flags:
            if self._board is None:
                self._lay(deal(self._setup, cell, self._rules))
            self._uncover([cell])

    def flag(self, row: int, col: int) -> None:
        """Put a flag on a hidden cell, or take it away."""
        cell = require.cell((row, col), self._setup.shape)
        if self.status == "playing" and cell not in self._revealed:
            self._play(Move(flagged=frozenset([cell])))

    def chord(self, row: int, col: int) -> None:
        """If a revealed number has that many flags around it, uncover its other neighbors."""
        row, col = cell = require.cell((row, col), self._setup.shape)
        nearby = around(cell, self._setup.shape, self._setup.neighborhood)
        flags = len(self._flags.intersection(nearby))
        if self.status == "playing" and cell in self._revealed and flags == self._numbers[row][col]:
            self._uncover(nearby)

    def undo(self) -> None:
        """Take back the last move, if there is one. The mines stay where they are."""
        if self._moves:
            self._toggle(self._moves.pop())

    # How it works

    def _restart(self, setup: Setup) -> None:
        """Become a new random game. If the setup is impossible, refuse it and change nothing."""
        setup = checked(setup)
        self._start(setup, deal(setup, (0, 0), self._rules) if setup.first_click == "any" else None)

    def _start(self, setup: Setup, board: Board | None) -> None:
        self._lay(board)
        self._setup = setup
        self._revealed: set[Cell] = set()
        self._flags: set[Cell] = set()
        self._moves: list[Move] = []
        self._tell_watchers()

    def _lay(self, board: Board | None) -> None:
        self._numbers = self._rules.count(board) if board else []
        self._board, self._counted_by = board, self._rules

    def _uncover(self, clicks: Iterable[Cell]) -> None:
        """Reveal these cells and their cascades, as one move."""
        if self._counted_by is not self._rules:
            self._lay(self._board)
        grid = list(self._numbers)
        for row, col in self._flags:  # A cascade stops at a number, so a flagged zero poses as one.
            if grid[row][col] == 0:
                grid[row] = [*grid[row][:col], 1, *grid[row][col + 1 :]]
        found: set[Cell] = set()
        for cell in clicks:
            if cell not in found and cell not in self._revealed:
                found.update(self._rules.reveal(grid, cell, self._setup.neighborhood))
        if fresh := found - self._revealed - self._flags:
            self._play(Move(revealed=frozenset(fresh)))

    def _play(self, move: Move) -> None:
        self._moves.append(move)
        self._toggle(move)

    def _toggle(self, move: Move) -> None:
        """Make a move, or unmake it: `^=` adds the cells that a set lacks and removes those that it has."""
        self._revealed ^= move.revealed
        self._flags ^= move.flagged
        self._tell_watchers()

    def _tell_watchers(self) -> None:
        for watcher in self._watchers:
            watcher()

    def __getstate__(self) -> dict[str, Any]:
        """A copy of a game is on no live board."""
        return {**self.__dict__, "_watchers": []}

    def __str__(self) -> str:
        """What the player sees: a number, 9 for a revealed mine, F for a flag and - for a hidden cell."""
        seen: list[list[Any]] = [["-" if number is None else number for number in row] for row in self.view()]
        for row, col in self.flags:
            seen[row][col] = "F"
        return text.write(seen)

    def __repr__(self) -> str:
        rows, cols = self._setup.shape
        return f"<Game {rows}×{cols}, {self.status}, mines left: {self.mines_left}>"

    def _repr_mimebundle_(self, **_: Any) -> Any:
        """Jupyter calls this to draw a game at the end of a cell."""
        from minelib.display import show

        return show(self)._repr_mimebundle_()
