"""What a marker gave for one cell, and what it was given for.

The ledger stores both as lists, and fingerprints are made of them, so their fields keep this order.
"""

from typing import NamedTuple


class Decision(NamedTuple):
    """The mark, extra credit and comment that a marker has given for one cell."""

    mark: float | None = None
    extra: float | None = None
    comment: str | None = None

    def __bool__(self) -> bool:
        return self.mark is not None or bool(self.extra or self.comment)

    def __str__(self) -> str:
        parts = []
        if self.mark is not None:
            parts.append(f"{self.mark:g}")
        if self.extra:
            parts.append(f"{self.extra:g} extra")
        if self.comment:
            on_one_line = " ".join(self.comment.split())
            parts.append(f"“{on_one_line}”")
        return " and ".join(parts)


class Basis(NamedTuple):
    """What a decision is given for. A field that is None does not apply, or is not known."""

    work: str  # a fingerprint of the student's work
    most: float | None = None  # the points that it is out of
    auto: float | None = None  # the points that the tests gave it
    test: str | None = None  # a fingerprint of the test's code
    question: str | None = None  # its wording, and a fingerprint of its pictures

    def change_to(self, now: "Basis") -> str:
        """What differs in substance, such as "the work", or "" if nothing does."""
        if self.work != now.work:
            return "the work"
        if self.most not in (None, now.most):
            return "the points"
        if self.question not in (None, now.question):
            return "the question"
        if self.test not in (None, now.test):
            return "the test"
        if self.auto not in (None, now.auto):
            return "the test's result"
        return ""


UNKNOWN_BASIS = Basis(work="?")  # It differs from the basis of any work.
