"""What may be projected: numbers, boards and the course's own words.

Nothing that a student wrote, and no text that their code returned, may be.
"""

import re
from dataclasses import replace

from minetutor.explaining.choosing import GENERAL
from minetutor.student.catalog import from_the_kit
from minetutor.student.record import Entry
from mineview.wording import sentences

# A result that is made of numbers, punctuation and these words says nothing of its author.
DIGIT_OR_PUNCTUATION = r"[ -/:-@\[-`{-~0-9\n]"
PLAIN_WORD = r"(?:Expected|Yours|None|True|False|set|m+|F+)(?![A-Za-z])"
PLAIN = re.compile(f"(?:{DIGIT_OR_PUNCTUATION}|{PLAIN_WORD})*")

# What a rule asks for is the course's wording, unless it quotes some text that the student's
# function returned.
RULE = re.compile(
    r"""
    (?!On\ line)
    (?:
        [^'"<.]    # anything but a quotation, an object's repr or the end of a sentence
      | \.\d       # a decimal point
      | 's\b       # a possessive
      | '[m_F-]'   # a cell's symbol
    )+?
    (?=;\ yours\ )
    """,
    re.VERBOSE,
)


def declared_advice(attempt: Entry) -> set[str]:
    """The kit's sentences for an attempt's mistake, with nothing from a student's code in them."""
    mistakes = list(GENERAL)
    exercise = from_the_kit("exercise", attempt.exercise)
    if exercise:
        mistakes += exercise.known_mistakes + exercise.shortcuts
    declared: set[str] = set()
    for mistake in mistakes:
        if mistake.name == attempt.mistake:
            declared.update(sentences(mistake.advice))
    return declared


def anonymous_advice(attempt: Entry) -> str:
    """The parts of an attempt's advice that are in the course's own words."""
    kept = []
    rule = RULE.match(attempt.advice)
    if rule:
        kept.append(f"{rule.group()}.")
    declared = declared_advice(attempt)
    kept += [sentence for sentence in sentences(attempt.advice) if sentence in declared]
    return " ".join(kept)


def anonymous_details(attempt: Entry) -> str:
    """The plain lines of what a wrong answer should have returned, and of what it did."""
    if attempt.verdict != "wrong":
        return ""
    return "\n".join(line for line in attempt.details.splitlines() if PLAIN.fullmatch(line))


def is_plain_board(board: object) -> bool:
    if not isinstance(board, dict):
        return False
    return bool(PLAIN.fullmatch(repr(board.get("grid"))))


def anonymized(attempt: Entry) -> Entry:
    """A copy of an attempt whose advice, details and boards may be projected.

    Those may quote the student's code, or what it returned or raised. The input is the checker's.
    """
    return replace(
        attempt,
        advice=anonymous_advice(attempt),
        details=anonymous_details(attempt),
        boards=[board for board in attempt.boards if is_plain_board(board)],
    )
