"""What the cells of a written board mean."""

import re
import reprlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import mode
from typing import NamedTuple

from minelib import counting
from minelib.grid import CARDINAL, EIGHT, KNIGHT, MINE, Cell, Neighborhood, Shape, name_of

GUESSED = EIGHT, CARDINAL, KNIGHT  # Not HEX, which would too often fit an eight-neighbor board with a slip in it.
MOST_CELLS_READ = 10_000_000
NO_CELLS = "There is no board here: it is empty, and a board needs at least one row and one column."

# Each cell becomes one character. T stands for True, N for -1, a space for an empty cell, and ! for a stranger.
CODES = {symbol: symbol for symbol in "m*#x_.-0123456789f?"}
CODES |= {"true": "T", "false": "_", "-1": "N", "": " ", " ": " ", "none": "?", r"\_": "_", r"\*": "*", "·": "."}
MINES, HIDDEN = "m*#x9TN", "f?"


def require_few(cells: float) -> None:
    if cells > MOST_CELLS_READ:
        raise ValueError(f"This has more than {MOST_CELLS_READ:,} cells, which is the most that can be read.")


def code(word: str) -> str:
    if (found := CODES.get(word.lower())) is None and re.fullmatch(r"-?\d\.0*(e[+-]0+)?|-?\de[+-]0+", word.lower()):
        found = CODES.get(re.split("[.eE]", word)[0])  # NumPy and spreadsheets write 1 as 1. or 1.0
    return found or "!"


class Row(NamedTuple):
    """One row's cells, and a way to look up how and where any of them was written."""

    codes: str
    find: Callable[[int], tuple[str, str]]  # for a column, the word and its place

    @classmethod
    def of(cls, words: Sequence[str], find: Callable[[int], tuple[str, str]]) -> "Row":
        codes = {word: code(word) for word in set(words)}
        return cls("".join(map(codes.__getitem__, words)), find)


@dataclass
class Reading:
    """A board as it was written. Its numbers have not been checked yet."""

    rows: list[Row]
    mines: set[Cell]
    numbered: bool

    @property
    def shape(self) -> Shape:
        return len(self.rows), len(self.rows[0].codes)

    def wrong_numbers(self, neighborhood: Neighborhood) -> tuple[int, str]:
        """How many numbers are wrong for this neighborhood, and a sentence about the first."""
        count, first = 0, ""
        grid = counting.numbers(self.shape, self.mines, neighborhood, MINE) if self.numbered else []
        for r, (row, numbers) in enumerate(zip(self.rows, grid)):
            for c, (given, number) in enumerate(zip(row.codes.replace(" ", "0"), numbers)):
                if "0" <= given <= "8" and int(given) != number:
                    count += 1
                    first = first or (
                        f"{where(self.rows, r, c)} says {given}, but counting its neighbors "
                        f"({name_of(neighborhood)}) gives {number}."
                    )
        return count, first

    def fits(self) -> bool:
        """Whether the numbers are right for some standard neighborhood."""
        return any(self.wrong_numbers(steps)[0] == 0 for steps in GUESSED)

    def neighborhood(self, wanted: Neighborhood | None = None) -> Neighborhood:
        """The wanted neighborhood, or else the first standard one, provided that the numbers fit it."""
        used = Counter("".join(row.codes for row in self.rows) if self.numbered else "")
        strays = sum(used[digit] for digit in "2345678")
        if not self.mines and 0 < strays <= 1 + used.total() // 10:
            r, c = first_of(self.rows, "2345678")
            raise ValueError(
                f"{where(self.rows, r, c)} is {self.rows[r].codes[c]}, but no cell is marked as a mine. "
                "In a sheet of 0 and 1, where 1 is a mine, there can be no other number."
            )
        candidates = list(GUESSED) if wanted is None else [wanted]
        if used.keys().isdisjoint("123456789"):  # Zeros alone are no evidence of an unusual neighborhood.
            del candidates[1:]
        misfits = []
        for candidate in candidates:
            misfits.append(self.wrong_numbers(candidate))
            if misfits[-1][0] == 0:
                return candidate
        raise ValueError(min(misfits, key=lambda misfit: misfit[0])[1])


def where(rows: Sequence[Row], r: int, c: int) -> str:
    place = rows[r].find(c)[1]
    return f"The cell ({r}, {c})" + (f", at {place}," if place else "")


def first_of(rows: Sequence[Row], codes: Iterable[str]) -> tuple[int, int]:
    return next((r, min(found)) for r, row in enumerate(rows) if (found := {row.codes.find(x) for x in codes} - {-1}))


def interpret(found: Iterable[Row]) -> Reading:
    """The mines in these rows. Rows that are not one whole, uncovered board are refused."""
    rows, cells, used = [], 0, set[str]()
    for row in found:
        rows.append(row)
        used.update(row.codes)
        require_few(cells := cells + len(row.codes))
    if not cells:
        raise ValueError(NO_CELLS)

    def refuse(codes: Iterable[str], reason: str) -> ValueError:
        r, c = first_of(rows, codes)
        return ValueError(f"{where(rows, r, c)} is {reprlib.repr(rows[r].find(c)[0])}{reason}")

    if "!" in used:
        raise refuse("!", ", which is an unknown symbol. Write m, *, # or x for a mine, and _ or . for a clear cell.")
    require_even(rows)
    if hidden := used.intersection(HIDDEN if "#" in used else HIDDEN + "-"):
        raise refuse(hidden, ", a hidden cell or a flag. This is a game in progress, so its mines are not known.")
    for kind, symbols in ("mine", MINES), ("clear cell", "_.-"):
        if len(ways := sorted(used.intersection(symbols), key=lambda symbol: first_of(rows, symbol))) > 1:
            raise refuse(ways[1], f", but an earlier {kind} was written differently. Use one symbol for every {kind}.")
    mine_codes = used.intersection(MINES)
    mine = "".join(mine_codes) or ("1" if used <= set("01 ") else "m")
    is_mask = mine != "9" and used <= {mine, "0", " "}  # 9 among zeros is how a Board writes some knight's boards.
    mines = {(r, match.start()) for r, row in enumerate(rows) for match in re.finditer(re.escape(mine), row.codes)}
    return Reading(rows, mines, numbered=not is_mask and not used.isdisjoint("012345678"))


def require_even(rows: list[Row]) -> None:
    widths = [len(row.codes) for row in rows]
    usual = mode(widths)
    for r, width in enumerate(widths):
        if width != usual:
            place = rows[r].find(min(width - 1, usual))[1] if width else ""
            raise ValueError(
                f"The rows must be equally long, but row {r}{f', at {place},' if place else ''} has length "
                f"{width} and row {widths.index(usual)} has length {usual}."
            )
