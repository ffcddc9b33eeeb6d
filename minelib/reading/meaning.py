"""From rows of cells to a board: which cells are mines, and whether the numbers are right."""

import re
import reprlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from minelib import counting
from minelib.grid import CARDINAL, EIGHT, KNIGHT, MINE, Cell, Neighborhood, Shape, name_of
from minelib.reading import limits
from minelib.reading.symbols import CLEAR_CODES, EMPTY, HIDDEN_CODES, MINE_CODES, UNKNOWN, Row

# Not HEX, which would too often fit an eight-neighbor board with a slip in it.
GUESSED = [EIGHT, CARDINAL, KNIGHT]
COUNTS = "012345678"
NO_CELLS = "There is no board here: it is empty, and a board needs at least one row and one column."


class WrongNumbers(NamedTuple):
    how_many: int
    complaint: str  # about the first


@dataclass
class WrittenBoard:
    """A board as it was written. Its numbers have not been checked yet."""

    rows: list[Row]
    mines: set[Cell]
    has_numbers: bool
    named: Neighborhood | None = None  # by its text, or by whoever asked for it to be read

    @property
    def shape(self) -> Shape:
        return len(self.rows), len(self.rows[0].codes)

    def neighborhood(self, wanted: Neighborhood | None = None) -> Neighborhood:
        """The wanted or named neighborhood, or else the first standard one, if the numbers fit."""
        self.refuse_slip_in_mask()
        if wanted is not None:
            candidates = [wanted]
        elif self.named is not None:
            candidates = [self.named]
        elif codes_in(self.rows).isdisjoint("123456789"):
            candidates = [EIGHT]  # Zeros alone are no evidence of an unusual neighborhood.
        else:
            candidates = GUESSED
        misfits = []
        for candidate in candidates:
            wrong = self.wrong_numbers(candidate)
            if wrong.how_many == 0:
                return candidate
            misfits.append(wrong)
        nearest = min(misfits, key=lambda wrong: wrong.how_many)
        raise ValueError(nearest.complaint)

    def fits(self, neighborhoods: Iterable[Neighborhood] = GUESSED) -> bool:
        """Whether the numbers are right for any of these neighborhoods."""
        return any(self.wrong_numbers(steps).how_many == 0 for steps in neighborhoods)

    def wrong_numbers(self, neighborhood: Neighborhood) -> WrongNumbers:
        if not self.has_numbers:
            return WrongNumbers(0, "")
        grid = counting.numbers(self.shape, self.mines, neighborhood, MINE)
        how_many = 0
        complaint = ""
        for r, row in enumerate(self.rows):
            for c, given in enumerate(row.codes.replace(EMPTY, "0")):
                if given in COUNTS and int(given) != grid[r][c]:
                    how_many += 1
                    if how_many == 1:
                        complaint = (
                            f"{cell_name(self.rows, r, c)} says {given}, but counting its "
                            f"neighbors ({name_of(neighborhood)}) gives {grid[r][c]}."
                        )
        return WrongNumbers(how_many, complaint)

    def refuse_slip_in_mask(self) -> None:
        """With no mine, and nearly all 0 and 1, a stray 2 is a slip and not a count."""
        if self.mines or not self.has_numbers:
            return
        codes = "".join(row.codes for row in self.rows)
        strays = sum(codes.count(digit) for digit in "2345678")
        if 0 < strays <= 1 + len(codes) // 10:
            r, c = first_cell_with(self.rows, "2345678")
            raise ValueError(
                f"{cell_name(self.rows, r, c)} is {self.rows[r].codes[c]}, but no cell is marked "
                "as a mine. In a sheet of 0 and 1, where 1 is a mine, there can be no other number."
            )


def board_in(found: Iterable[Row]) -> WrittenBoard:
    """The mines in these rows. Rows that are not one whole, uncovered board are refused."""
    rows = gathered(found)
    used = codes_in(rows)
    refuse_unknown_symbols(rows, used)
    require_equal_lengths(rows)
    refuse_game_in_progress(rows, used)
    require_one_symbol(rows, used & set(MINE_CODES), "mine")
    require_one_symbol(rows, used & set(CLEAR_CODES), "clear cell")

    mine = mine_code(used)
    mines = set()
    for r, row in enumerate(rows):
        for match in re.finditer(re.escape(mine), row.codes):
            mines.add((r, match.start()))

    # In a mask, the zeros are not counts. But 9 among zeros is how some knight's boards print.
    is_mask = mine != "9" and used <= {mine, "0", EMPTY}
    return WrittenBoard(rows, mines, has_numbers=not is_mask and not used.isdisjoint(COUNTS))


def gathered(found: Iterable[Row]) -> list[Row]:
    """The rows as a list. Too many cells are refused as they come, and so are none."""
    rows = []
    cells = 0
    for row in found:
        rows.append(row)
        cells += len(row.codes)
        limits.require_few(cells)
    if cells == 0:
        raise ValueError(NO_CELLS)
    return rows


def codes_in(rows: list[Row]) -> set[str]:
    """The different codes that these rows use."""
    return set("".join(row.codes for row in rows))


def mine_code(used: set[str]) -> str:
    """The code that is a mine, on a board that uses these codes."""
    for code in MINE_CODES:
        if code in used:
            return code
    if used <= {"0", "1", EMPTY}:
        return "1"
    return "m"  # It has no mines.


# Refusals


def refuse_unknown_symbols(rows: list[Row], used: set[str]) -> None:
    if UNKNOWN in used:
        raise ValueError(
            f"{quote_first(rows, UNKNOWN)}, which is an unknown symbol. "
            "Write m, *, # or x for a mine, and _ or . for a clear cell."
        )


def require_equal_lengths(rows: list[Row]) -> None:
    lengths = [len(row.codes) for row in rows]
    [(usual, _)] = Counter(lengths).most_common(1)
    for r, length in enumerate(lengths):
        if length != usual:
            odd_column = min(length - 1, usual)  # its last cell, or its first one too many
            place = rows[r].spelling(odd_column).place if length else ""
            raise ValueError(
                f"The rows must be equally long, but row {r}{aside(place)} has length {length} "
                f"and row {lengths.index(usual)} has length {usual}."
            )


def refuse_game_in_progress(rows: list[Row], used: set[str]) -> None:
    hidden = set(HIDDEN_CODES)
    if "#" not in used:  # Where # is a mine, - is a clear cell.
        hidden.add("-")
    if used & hidden:
        raise ValueError(
            f"{quote_first(rows, hidden)}, a hidden cell or a flag. "
            "This is a game in progress, so its mines are not known, and a Board needs them all. "
            "Write it as a list of rows with None for a hidden cell, such as "
            "view = [[None, None], [1, 1]]. Then show(view) draws it, "
            "and mine_probabilities(view, 1) gives its chances if it has 1 mine."
        )


def require_one_symbol(rows: list[Row], codes: set[str], kind: str) -> None:
    """These are the codes that the board uses for one kind of cell."""
    if len(codes) > 1:
        in_order = sorted(codes, key=lambda code: first_cell_with(rows, code))
        raise ValueError(
            f"{quote_first(rows, in_order[1])}, but an earlier {kind} was written differently. "
            f"Use one symbol for every {kind}."
        )


# Pointing at a cell


def first_cell_with(rows: list[Row], codes: Iterable[str]) -> Cell:
    """The first cell, in reading order, that has any of these codes. There must be one."""
    for r, row in enumerate(rows):
        columns = [row.codes.index(code) for code in codes if code in row.codes]
        if columns:
            return r, min(columns)
    raise LookupError(codes)


def quote_first(rows: list[Row], codes: Iterable[str]) -> str:
    """Such as "The cell (0, 2) is 'q'", for the first cell that has any of these codes."""
    r, c = first_cell_with(rows, codes)
    word = rows[r].spelling(c).word
    return f"{cell_name(rows, r, c)} is {reprlib.repr(word)}"


def cell_name(rows: list[Row], r: int, c: int) -> str:
    return f"The cell ({r}, {c}){aside(rows[r].spelling(c).place)}"


def aside(place: str) -> str:
    return f", at {place}," if place else ""
