"""One cell of a student's work, and the cells that the kit writes beside it."""

from dataclasses import dataclass
from typing import Literal

from minetutor.course import notebook_files
from minetutor.course.files import fingerprint
from minetutor.course.notebook_files import Cell
from minetutor.course.work.copies import Copy
from minetutor.course.work.lessons import Place

Side = Literal["above", "in", "below"]

CORRECTION_PREFIX = "correction-"  # begins the id of a cell that shows a corrected exercise
CORRECTED = (
    "**The cell above has been corrected since you answered it.** "
    "Your answer is kept. The new one starts as:"
)
EARLIER = "**Your other copy of this notebook had this in the cell above:**"
OPENING_FENCE = "\n\n````python\n"
CLOSING_FENCE = "\n````"


@dataclass(eq=False)
class Piece:
    """One cell of a student's work, and where it belongs."""

    cell: Cell
    copy: Copy | None  # It has none if it is only in the record.
    place: Place
    side: Side
    written: float  # when the student last changed it, as nearly as is known
    key: str = ""  # of the exercise that it answers
    is_blank: bool = False  # whether it is an answer that the student has taken out again
    is_corrected: bool = False  # whether the lesson's cell differs from the one that was answered
    shows_correction: bool = False  # whether its copy already shows that

    @property
    def fingerprint(self) -> str:
        return notebook_files.fingerprint_of(self.cell)

    def is_from(self, lesson: str) -> bool:
        """Whether it comes from the lesson's resident copy."""
        return self.copy is not None and self.copy.is_resident_of(lesson)


def quotation(cell: Cell, introduction: str, cell_id: str) -> Cell:
    """A Markdown cell that quotes a cell.

    A code cell would be run with the lesson, and take the place of the student's answer.
    """
    source = introduction + OPENING_FENCE + cell["source"] + CLOSING_FENCE
    return {"cell_type": "markdown", "id": cell_id, "metadata": {}, "source": source}


def earlier_version(cell: Cell) -> Cell:
    """The cell that shows the earlier of two versions, below the later."""
    return quotation(cell, EARLIER, notebook_files.fingerprint_of(cell))


def correction_id(answer_id: str) -> str:
    return CORRECTION_PREFIX + fingerprint(answer_id.encode())


def correction(cell: Cell) -> Cell:
    """The cell that shows a corrected exercise, below the student's answer."""
    return quotation(cell, CORRECTED, correction_id(cell["id"]))


def is_untouched_correction(cell: Cell, copy: Copy) -> bool:
    """Whether a cell shows a correction, and the student has written nothing in it."""
    if not cell["id"].startswith(CORRECTION_PREFIX) or cell["cell_type"] != "markdown":
        return False
    text = cell["source"].removeprefix(CORRECTED + OPENING_FENCE).removesuffix(CLOSING_FENCE)
    quoted = {"cell_type": "code", "source": text}
    return notebook_files.fingerprint_of(quoted) in copy.handed_out.values()
