"""Writing to nbgrader's gradebook, quickly."""

from functools import cache
from typing import Any

from nbgrader import api
from nbgrader.utils import compute_checksum, determine_grade

from minetutor.grading import cells
from minetutor.grading.cells import Notebook
from minetutor.grading.ledger import Graded

PATIENCE = 120  # seconds to wait while Formgrader writes to the gradebook


def share_connections() -> None:
    """The gradebook is opened again and again. Connect, compile queries and look for its tables only once."""
    create = api.create_engine

    @cache
    def engine(url: str, **options: Any) -> Any:
        made = create(url, **options, connect_args={"timeout": PATIENCE} if url.startswith("sqlite") else {})
        made.dispose = lambda: None
        return made

    api.create_engine = engine
    api.Base.metadata.create_all = cache(api.Base.metadata.create_all)


def save_grades(gradebook: Any, submission: Any, name: str, notebook: Notebook, entry: Graded) -> None:
    """In place of nbgrader's SaveAutoGrades, which makes a query and a commit for each cell.

    That also asks for every manual mark to be looked at again after a regrade, but those that remain still hold.
    """
    [saved] = [other for other in submission.notebooks if other.name == name]
    ids = dict(gradebook.db.query(api.BaseCell.id, api.BaseCell.name).filter_by(notebook_id=saved.notebook_id).all())
    named = {cells.name_of(cell): cell for cell in notebook.cells}
    for grade in saved.grades:
        cell = named[ids[grade.cell_id]]
        had_a_mark = cells.is_essay(cell) and f"{name}/{cells.name_of(cell)}" in entry.withdrawn  # though it is empty
        grade.auto_score = determine_grade(cell)[0] if cells.role(cell).get("grade") and not had_a_mark else None
        grade.needs_manual_grade = grade.manual_score is None and grade.auto_score is None
    for comment in saved.comments:
        cell = named[ids[comment.cell_id]]
        is_blank = cells.is_solution(cell) and cells.role(cell).get("checksum") == compute_checksum(cell)
        comment.auto_comment = "No response." if is_blank else None
    gradebook.db.commit()
