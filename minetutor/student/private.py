"""The kit's own outputs that hold names, marks or answers.

No course hands these out, whatever it lists.
"""

import os
from pathlib import Path

from minetutor.student.folder import RECORD, WORK
from minetutor.student.saving.stamp import is_saved_answers

COURSEWORK_FILE = "nbgrader_config.py"  # It marks a folder of coursework.

# These names are private wherever they are.
ANYWHERE = {RECORD, WORK, "report.html", "report.csv", "gradebook.db", ".grading", ".quiz-secret"}
# These are private only at the top of a folder of coursework.
IN_COURSEWORK = {
    COURSEWORK_FILE,
    "autograded",
    "backups",
    "feedback",
    "grades.csv",
    "quizzes",
    "replaced",
    "review",
    "source",
    "submitted",
    "unmatched",
    "upload",
}


def is_private(path: Path) -> bool:
    """Whether a path is a private output, is inside one, or is a link to either."""
    real = Path(os.path.realpath(path))
    if is_saved_answers(real):
        return True
    for place in [real, *real.parents]:
        if place.name in ANYWHERE:
            return True
        if place.name in IN_COURSEWORK and os.path.exists(place.parent / COURSEWORK_FILE):
            return True
    return False
