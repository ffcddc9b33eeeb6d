"""Putting an explanation together: the rule that is broken, and at most one line of code.

Whatever is said of a line opens with one sentence, the fact, which can stand alone. Any sentences
after it are a nudge, and are given only where the whole stays brief.
"""

import re

from mineview.wording import sentences

MOST_WORDS = 50
MOST_WORDS_WITH_NUDGE = 38
FEWEST_WORDS_OF_CODE = 4  # that a quotation is abridged to

CITED_LINE = re.compile(r"\b[Ll]ine \d+")
CODE = re.compile(r"`([^`]*)`")


def composed(rule: str, about_line: str, is_cause: bool = True) -> str:
    """The fullest explanation that is short enough. Either part may be "".

    The rule's own nudge is used if the line has none. If the rule and the fact are too long
    together, the fact is kept only if it is the cause, and not just where the value came from.
    """
    if not about_line or (rule and CITED_LINE.search(sentences(rule)[0])):
        return rule
    symptom, *rules_nudge = sentences(rule)
    fact, *nudge = sentences(about_line)
    if nudge or CITED_LINE.search(rule):
        whole = f"{symptom} {about_line}".strip()
    elif rule.endswith("?"):  # A question goes last.
        whole = " ".join([symptom, fact, *rules_nudge])
    else:
        whole = f"{rule} {fact}".strip()

    most_with_nudge = MOST_WORDS_WITH_NUDGE if rule else MOST_WORDS
    if word_count(whole) <= most_with_nudge:
        return whole
    for words_of_code in range(MOST_WORDS, FEWEST_WORDS_OF_CODE - 1, -1):
        text = f"{symptom} {abridged(fact, words_of_code)}".strip()
        if word_count(text) <= MOST_WORDS:
            return text
    if not rule:  # Only a long error message does this, and the verdict shows that anyway.
        return ""
    return composed("", about_line) if is_cause else rule


def word_count(text: str) -> int:
    return len(text.split())


def abridged(sentence: str, most_words: int) -> str:
    """A sentence with at most this many words of each piece of code."""

    def start_of(code: re.Match[str]) -> str:
        words = code[1].split()
        if len(words) <= most_words:
            return code[0]
        return f"`{' '.join(words[:most_words])}...`"

    return CODE.sub(start_of, sentence)
