"""The plain records that the gradebook answers with."""

from dataclasses import dataclass
from typing import NamedTuple

from minetutor.grading.decisions import Decision
from minetutor.grading.places import place_of


class Student(NamedTuple):
    """Someone who is enrolled. The fields are named as nbgrader's columns are."""

    id: str
    first_name: str | None = None
    last_name: str | None = None
    email: str | None = None
    lms_user_id: str | None = None  # their number in Canvas

    @property
    def full_name(self) -> str:
        return " ".join(name for name in (self.first_name, self.last_name) if name)


@dataclass
class Mark:
    """One cell's points. The fields' names are in the fingerprint of a student's feedback."""

    notebook: str
    cell: str
    most: float
    auto: float | None = None
    manual: float | None = None
    extra: float | None = None
    is_held: bool = False  # until someone has looked at what was set aside

    @property
    def place(self) -> str:
        return place_of(self.notebook, self.cell)

    @property
    def points(self) -> float | None:
        """What the cell earns, or None if it waits for a marker."""
        given = self.auto if self.manual is None else self.manual
        if given is None or self.is_held:
            return None
        return given + (self.extra or 0)


@dataclass
class Box:
    """What the gradebook has for one cell of one student's work.

    A test takes no comment, an answer that tests mark takes no mark, and an essay takes both.
    """

    takes_mark: bool = False
    auto: float | None = None
    mark: float | None = None
    extra: float | None = None
    needs_marking: bool = False  # Formgrader shows such a box in red.

    takes_comment: bool = False
    comment: str | None = None
    auto_comment: str | None = None  # Formgrader shows this while there is no comment.

    # With new ids, a Formgrader page that still shows the old work can no longer save to the box.
    needs_new_ids: bool = False

    @property
    def decision(self) -> Decision:
        """What a marker has put in the box."""
        return Decision(self.mark, self.extra, self.comment or None)

    def fill(self, decision: Decision) -> None:
        """Replace the decision with as much of another as this box takes."""
        if self.takes_mark:
            self.mark = decision.mark
            self.extra = decision.extra
            self.needs_marking = decision.mark is None and self.auto is None
        if self.takes_comment:
            self.comment = decision.comment
