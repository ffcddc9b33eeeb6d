"""What a question says, apart from its case, spacing and punctuation."""

import re
import unicodedata

THOUSANDS_COMMA = re.compile(r"(?<=\d),(?=\d{3})")

# In code, a formula or a number, punctuation is part of the meaning.
CODE = r"`[^`]+`"
FORMULA = r"\$[^$\n]+\$"
NUMBERS = r"(?:(?<!\w)-)?\d+(?:(?: *[*/-] *|[ .])\d+)*%?"  # such as -1, 1.5, 2 * 3, 1 2 or 50%
EXACT = re.compile(f"({CODE}|{FORMULA}|{NUMBERS})")

SPACE_NOT_BETWEEN_DIGITS = re.compile(r"(?<!\d)\s|\s(?!\d)")
MARKUP = "`$|~"


def carries_meaning(letter: str) -> bool:
    """Whether this is a letter, an accent, a digit, a sign such as <, or a board's underscore."""
    if letter in MARKUP:
        return False
    return letter == "_" or unicodedata.category(letter).startswith(("L", "M", "N", "S"))


def wording_of(text: str) -> str:
    """A text with only what carries its meaning.

    >>> wording_of("North, or *south*, of -1,000?")
    'northorsouthof-1000'
    """
    text = THOUSANDS_COMMA.sub("", text.casefold())
    pieces = []
    for piece in EXACT.split(text):
        if EXACT.fullmatch(piece):
            pieces.append(SPACE_NOT_BETWEEN_DIGITS.sub("", piece.strip(MARKUP)))
        else:
            pieces.append("".join(filter(carries_meaning, piece)))
    return "".join(pieces)
