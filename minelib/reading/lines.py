"""From text to lines, and the kinds of line that are no row: a title, a fence and an edge."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from minelib.reading import limits
from minelib.reading.symbols import EMPTY, UNKNOWN, code

# Each character of the first string becomes that of the second. The third's are invisible, and go.
LOOK_ALIKES = str.maketrans("‘’“”−\xa0\u202f", "''\"\"-  ", "\0\x1a\u200b\ufeff")
LINE_END = re.compile("\r+\n|[\r\x85\u2028]")

OPENER = r"""(?:```|~~~|(?:\w+\s*=\s*)?(?:"{3}|'{3}))"""  # of a block of code, or of a long string
LANGUAGE = r"[a-zA-Z]*[a-ln-wyz][a-zA-Z0-9]*"  # It has a letter that is no mine.
FENCE = re.compile(rf"\s*{OPENER}(?:\\|{LANGUAGE})?\s*")
EDGE = re.compile(
    r"\s*(?:={3,}|\+[-=][-=+ ]*\+"  # === and +---+
    r"|[\u2500\u2501\u2504-\u2550\u2552-\u257f][ \u2500-\u257f]*+"  # box drawing
    r"|\|(?: *:?-{3,}:? *\|){2,})\s*"  # the line under a Markdown table's first row
)
LONGEST_TITLE = 500


class Line(NamedTuple):
    """A line of text, or a part of one."""

    text: str
    number: int  # Lines that follow one another have numbers that do.
    offset: int = 0  # how many characters come before `text` on its line
    printed_on: int = 0  # the line to report, where several rows share one

    def place(self, index: int = 0) -> str:
        """Where this character of the text is, for an error."""
        return f"line {self.printed_on or self.number}, column {self.offset + index + 1}"

    def part(self, start: int, end: int | None = None) -> "Line":
        return self._replace(text=self.text[start:end], offset=self.offset + start)

    def stripped(self) -> "Line":
        indent = len(self.text) - len(self.text.lstrip())
        return self.part(indent, len(self.text.rstrip()))


def tidied(text: str) -> str:
    """The text with plain quotes, spaces and line ends."""
    return LINE_END.sub("\n", text.translate(LOOK_ALIKES))


def in_text(text: str) -> list[Line]:
    """The lines of a text, without the empty ones. A gap in the numbers shows where they were."""
    lines = []
    number = 1
    previous_start = 0
    for match in re.finditer("[^\n]+", text):
        number += text.count("\n", previous_start, match.start())
        previous_start = match.start()
        lines.append(Line(match[0], number))
        limits.require_few(len(lines) / limits.ROOM_FOR_A_TITLE)
    return lines


def in_strings(strings: Sequence[str]) -> list[Line]:
    """A line for each string."""
    lines = []
    for number, string in enumerate(strings, start=1):
        text = string.translate(LOOK_ALIKES).rstrip("\r\n")
        lines.append(Line(text, number))
    return lines


def is_title(text: str) -> bool:
    """Whether a line is words. A row with a slip in it is not, or that row would be lost."""
    if len(text) > LONGEST_TITLE:
        return False
    runs_of_letters = re.findall(r"[^\W\d_]{3,}", text.lower())
    if not any(is_prose(letters) for letters in runs_of_letters):
        return False
    pieces = re.findall(r"""[^\s,;|"']+""", text)
    if len(pieces) <= 1:
        pieces = list(text.strip())
    cells = [piece for piece in pieces if code(piece) not in (UNKNOWN, EMPTY)]
    cells = [cell for cell in cells if cell != "·"]  # Titles have middle dots too.
    return 2 * len(cells) <= len(pieces)


def is_prose(letters: str) -> bool:
    """Whether these letters are a word, and not a cell or some mines with one slip among them."""
    return code(letters) == UNKNOWN and len(set(letters) - set("mx")) > 1


def gaps_in(rows: list[Line]) -> list[tuple[Line, Line]]:
    """The pairs of rows that have other lines between them."""
    return [(above, below) for above, below in pairwise(rows) if below.number - above.number > 1]


def require_even_spacing(rows: list[Line], drawn: set[int]) -> None:
    """Whatever stands between the rows must stand between all of them, as grid lines or spacing.

    drawn: the numbers of the lines that are edges or fences.
    """
    gaps = gaps_in(rows)
    if 0 < len(gaps) < len(rows) - 1:
        above, below = gaps[0]
        if any(above.number < number < below.number for number in drawn):
            raise interrupted(f"a border or a fence above {below.place()}")
        raise interrupted(f"an empty row above {below.place()}")


def interrupted(cause: str) -> ValueError:
    return ValueError(
        f"The board is interrupted by {cause}. "
        "Take that out or, if it parts two boards, give just one."
    )
