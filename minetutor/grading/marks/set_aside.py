"""Whether a marker has looked again at a place where their decision was set aside."""

from typing import NamedTuple

from minetutor.grading.decisions import Decision
from minetutor.grading.fingerprints import digest
from minetutor.grading.ledger import Graded
from minetutor.grading.places import in_same_task


class Decisions(NamedTuple):
    """What markers have given one student."""

    by_place: dict[str, Decision]
    with_marks: set[str]  # the places that take a mark, and not only a comment

    def bears_on(self, place: str, other: str) -> bool:
        """Whether what was set aside at a place is for a marker to look at again at another.

        A mark bears only on its own place. A comment on code bears on its whole task.
        """
        if place in self.with_marks:
            return other == place
        return in_same_task(place, other)

    def fingerprint_at(self, place: str) -> str:
        """A fingerprint that changes when a marker looks again at what was set aside at a place."""
        given = {
            other: decision
            for other, decision in self.by_place.items()
            if decision and self.bears_on(place, other)
        }
        return digest(given)

    def open_notes(self, entry: Graded) -> dict[str, str]:
        """By place, what was set aside there and why, if nobody has looked since."""
        notes = {}
        for place, set_aside in entry.set_aside.items():
            holds_a_mark = any(self.bears_on(place, other) for other in self.with_marks)
            if holds_a_mark and set_aside.seen in ("", self.fingerprint_at(place)):
                notes[place] = set_aside.note
        return notes
