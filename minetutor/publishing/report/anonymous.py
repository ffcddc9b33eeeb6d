"""What may be projected: numbers, boards and the course's own words, but nothing that a student wrote or returned."""

import re
from dataclasses import replace

from minetutor.explaining.choosing import GENERAL
from minetutor.student.catalog import from_the_kit
from minetutor.student.record import Entry
from mineview.wording import sentences

# A result that is made of numbers, punctuation and these says nothing of its author.
PLAIN = re.compile(r"(?:[ -/:-@\[-`{-~0-9\n]|(?:Expected|Yours|None|True|False|set|m+|F+)(?![A-Za-z]))*")
# What a rule asks for is the course's wording, unless it quotes some text that the student's function returned.
RULE = re.compile(r"""(?!On line)(?:[^'"<.]|\.\d|'s\b|'[m_F-]')+?(?=; yours )""")


def declared_advice(entry: Entry) -> set[str]:
    """The sentences that the kit has for this mistake, before anything from a student's code is put in them."""
    exercise = from_the_kit("exercise", entry.exercise)
    mistakes = [*GENERAL, *(exercise.known_mistakes + exercise.shortcuts if exercise else [])]
    return {sentence for mistake in mistakes if mistake.name == entry.mistake for sentence in sentences(mistake.advice)}


def is_plain(board: object) -> bool:
    return isinstance(board, dict) and bool(PLAIN.fullmatch(repr(board.get("grid"))))


def without_their_words(attempt: Entry) -> Entry:
    """The input is the checker's. The rest may quote the student's code, or what it returned or raised."""
    ours, details = declared_advice(attempt), attempt.details.splitlines() if attempt.verdict == "wrong" else []
    rule = [f"{found[0]}." for found in [RULE.match(attempt.advice)] if found]
    return replace(
        attempt,
        advice=" ".join([*rule, *(sentence for sentence in sentences(attempt.advice) if sentence in ours)]),
        details="\n".join(filter(PLAIN.fullmatch, details)),
        boards=list(filter(is_plain, attempt.boards)),
    )
