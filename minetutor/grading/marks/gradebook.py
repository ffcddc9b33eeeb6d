"""Making nbgrader's gradebook quick to open and to write, with many workers at it."""

from functools import cache
from typing import Any

from nbgrader import api
from nbgrader.preprocessors import SaveAutoGrades

from minetutor.grading.cells import Notebook

PATIENCE = 120  # seconds to wait while another worker writes to the gradebook


def share_connections() -> None:
    """The gradebook is opened seven times a student. Connect, compile queries and look for its tables only once."""
    create = api.create_engine

    @cache
    def engine(url: str, **options: Any) -> Any:
        made = create(url, **options, connect_args={"timeout": PATIENCE} if url.startswith("sqlite") else {})
        made.dispose = lambda: None
        return made

    api.create_engine = engine
    api.Base.metadata.create_all = cache(api.Base.metadata.create_all)


class SaveGradesTogether(SaveAutoGrades):  # type: ignore[misc]
    """nbgrader commits after every cell, and each commit waits for the disk and holds up the other workers."""

    def preprocess(self, nb: Notebook, resources: dict[str, Any]) -> tuple[Notebook, dict[str, Any]]:
        names = resources["nbgrader"]
        self.notebook_id, self.assignment_id, self.student_id = names["notebook"], names["assignment"], names["student"]
        with api.Gradebook(names["db_url"]) as self.gradebook, self.gradebook.db.no_autoflush:
            commit, self.gradebook.db.commit = self.gradebook.db.commit, lambda: None
            for number, cell in enumerate(nb.cells):
                self.preprocess_cell(cell, resources, number)
            commit()
        return nb, resources
