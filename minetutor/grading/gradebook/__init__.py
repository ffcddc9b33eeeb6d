"""The only way to nbgrader's gradebook, the database that holds the students and their marks.

Nothing outside this package imports `nbgrader.api` or SQLAlchemy, or touches a row. Open a
`Gradebook`, ask it a question, and get the plain records of `records`.

mark  one graded cell's points for one student: automatic, manual and extra.
box   all that the gradebook has for one cell of one student's work, as Formgrader shows it.
"""

from minetutor.grading.gradebook.database import (
    Gradebook,
    change_cells,
    errors_as_refusals,
    share_connections,
)
from minetutor.grading.gradebook.records import Box, Mark, Student

__all__ = [
    "Box",
    "Gradebook",
    "Mark",
    "Student",
    "change_cells",
    "errors_as_refusals",
    "share_connections",
]
