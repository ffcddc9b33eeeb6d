"""A drawing as the text of its file: a line that names the neighborhood, and then the cells.

    Neighborhood: HEX
    _ m _
    _ _ _

It has no numbers, so that a person can move a mine without counting again.
"""

from contextlib import suppress
from itertools import takewhile

from minelib import reading
from minelib.board import Board
from minelib.grid import NEIGHBORHOODS, Neighborhood, as_text, name_of
from minelib.reading import lines, naming
from mineview.widgets.frames import require_small


def text_of(board: Board, old_text: str = "") -> str:
    """The text for a board, under any title that a person gave the file's old text."""
    rows, cols = board.shape
    cells = [["_"] * cols for _ in range(rows)]
    for row, col in board.mines:
        cells[row][col] = "m"
    text = f"Neighborhood: {name_of(board.neighborhood)}\n{as_text(cells)}\n"

    titled = title_in(old_text) + text
    with suppress(ValueError):  # Above another board, the same words might pass for a row.
        if Board.parse(titled) == board:
            return titled
    return text


def title_in(text: str) -> str:
    """The lines of words above a board, but for the one that names its neighborhood."""
    unnamed = naming.LINE.sub("", lines.tidied(text))
    filled = [line for line in unnamed.split("\n") if line.strip()]
    return "".join(f"{line}\n" for line in takewhile(lines.is_title, filled))


def board_in(text: str, likeliest: Neighborhood) -> Board | None:
    """The board in a file's text, or None if the file is empty."""
    text = lines.tidied(text)
    if not text.strip():
        return None
    is_named = naming.LINE.search(text)
    board = Board.parse(text) if is_named else best_fit(text, likeliest)
    require_small(board.shape)
    return board


def best_fit(text: str, likeliest: Neighborhood) -> Board:
    """The board in a text that names no neighborhood, with the first one that its numbers fit."""
    boards = []
    for neighborhood in likeliest, *NEIGHBORHOODS.values():
        with suppress(ValueError):
            boards.append(Board.parse(text, neighborhood))
    if not boards:
        refuse(text, likeliest)
    # With the wrong neighborhood, a first row of two numbers can pass for a header.
    return max(boards, key=lambda board: board.shape)


def refuse(text: str, likeliest: Neighborhood) -> None:
    """Raise the error that says why a text is no board with this neighborhood."""
    written = reading.read(text, likeliest)  # It raises any error that is not about the numbers.
    try:
        written.neighborhood(likeliest)
    except ValueError as error:
        raise ValueError(
            f"{error} If the numbers count other steps, name those on a first line, "
            'such as "Neighborhood: (0, -1), (0, 1)".'
        ) from None
