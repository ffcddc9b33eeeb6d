"""Reading and writing nbgrader's gradebook, with few queries."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache
from typing import Any, Self

from nbgrader import api
from sqlalchemy.exc import SQLAlchemyError

from minetutor.grading.gradebook.records import Box, Mark, Student
from minetutor.grading.places import place_of

LOCK_TIMEOUT = 120  # seconds to wait while Formgrader writes to the gradebook


def share_connections() -> None:
    """Connect, compile queries and look for tables only once, however often it is opened."""
    create_engine = api.create_engine

    @cache
    def shared_engine(url: str, **options: Any) -> Any:
        connect_args = {"timeout": LOCK_TIMEOUT} if url.startswith("sqlite") else {}
        engine = create_engine(url, **options, connect_args=connect_args)
        engine.dispose = lambda: None
        return engine

    api.create_engine = shared_engine
    api.Base.metadata.create_all = cache(api.Base.metadata.create_all)


@contextmanager
def errors_as_refusals() -> Iterator[None]:
    """Turn an error from the database into a ValueError that is worded for the instructor."""
    try:
        yield
    except SQLAlchemyError as error:
        reason = getattr(error, "orig", error)
        raise ValueError(f"the gradebook cannot be used: {reason}.") from None


@dataclass
class BoxRows:
    """A box, and the rows that it was read from."""

    box: Box = field(default_factory=Box)
    grade: Any = None
    comment: Any = None

    def read_grade(self, grade: Any) -> None:
        self.grade = grade
        self.box.takes_mark = True
        self.box.auto = grade.auto_score
        self.box.mark = grade.manual_score
        self.box.extra = grade.extra_credit
        self.box.needs_marking = grade.needs_manual_grade

    def read_comment(self, comment: Any) -> None:
        self.comment = comment
        self.box.takes_comment = True
        self.box.comment = comment.manual_comment
        self.box.auto_comment = comment.auto_comment

    def write(self) -> None:
        """Copy the box to its rows. SQLAlchemy updates only the columns that now differ."""
        if self.grade:
            self.grade.auto_score = self.box.auto
            self.grade.manual_score = self.box.mark
            self.grade.extra_credit = self.box.extra
            self.grade.needs_manual_grade = self.box.needs_marking
        if self.comment:
            self.comment.manual_comment = self.box.comment
            self.comment.auto_comment = self.box.auto_comment
        for row in self.grade, self.comment:
            if row and self.box.needs_new_ids:
                row.id = api.new_uuid()


class Gradebook:
    """One session with a course's gradebook, for use in a `with` block.

    A change to a box is written by `save_boxes`. Any other change is written at once.
    """

    def __init__(self, course: Any) -> None:
        """`course` is nbgrader's CourseDirectory."""
        self._book = api.Gradebook(course.db_url, course.course_id)
        self._db = self._book.db
        self._boxes: dict[tuple[str, str], dict[str, BoxRows]] = {}  # by assignment and student

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._book.close()

    # Students

    def students(self) -> dict[str, Student]:
        """Everyone who is enrolled, by id."""
        columns = [getattr(api.Student, name) for name in Student._fields]
        rows = self._db.query(*columns).order_by(api.Student.last_name, api.Student.first_name)
        return {row.id: Student(*row) for row in rows}

    def save_student(self, student: str, details: dict[str, str]) -> None:
        """Enroll a student if they are new, and set these fields of `Student`."""
        self._book.update_or_create_student(student, **details)

    def remove_student(self, student: str) -> None:
        """Remove a student, with all of their marks."""
        self._book.remove_student(student)

    # Assignments

    def assignment_names(self) -> list[str]:
        """The assignments that have been released, by due date and then by name."""
        return [assignment.name for assignment in self._book.assignments]

    def add_assignment(self, assignment: str) -> None:
        """Add an assignment, unless it is there."""
        self._book.update_or_create_assignment(assignment)

    def notebook_names(self, assignment: str) -> set[str] | None:
        """The names of an assignment's notebooks, or None if there is no such assignment."""
        try:
            found = self._book.find_assignment(assignment)
        except api.MissingEntry:
            return None
        return {notebook.name for notebook in found.notebooks}

    def blank_marks(self, assignment: str) -> list[Mark]:
        """A mark with no points for each graded cell of an assignment."""
        return list(self._blank_marks_by_id(assignment).values())

    def _blank_marks_by_id(self, assignment: str) -> dict[str, Mark]:
        notebooks = self._db.query(api.Notebook).join(api.Assignment)
        marks = {}
        for notebook in notebooks.filter(api.Assignment.name == assignment):
            for cell in [*notebook.grade_cells, *notebook.task_cells]:
                marks[cell.id] = Mark(notebook.name, cell.name, cell.max_score)
        return marks

    # Submissions

    def record_submission(
        self, assignment: str, student: str, timestamp: datetime | None, may_enroll: bool
    ) -> bool:
        """Give a student boxes for an assignment. Returns whether their work has a timestamp."""
        self._db().expire_on_commit = False  # or else each row would be read again
        if may_enroll:
            self._book.update_or_create_student(student)
        else:
            self._book.find_student(student)  # It raises an error if they are not enrolled.
        details = {"timestamp": timestamp} if timestamp else {}
        submission = self._book.update_or_create_submission(assignment, student, **details)
        return submission.timestamp is not None

    def submitted_by(self, student: str) -> set[str]:
        """The names of the assignments for which a student has boxes."""
        names = self._db.query(api.Assignment.name).join(api.Assignment.submissions)
        return {row.name for row in names.filter(api.SubmittedAssignment.student_id == student)}

    def move_submissions(self, assignments: Collection[str], old: str, new: str) -> None:
        """Give one student's boxes for these assignments to another, who is enrolled if new."""
        if not self._db.get(api.Student, new):
            self._book.add_student(new)
        if not assignments:
            return
        submissions = self._db.query(api.SubmittedAssignment).filter_by(student_id=old)
        submissions = submissions.join(api.SubmittedAssignment.assignment)
        for submission in submissions.filter(api.Assignment.name.in_(assignments)).all():
            submission.student_id = new
        self._db.commit()

    # The whole class. Asking student by student takes far longer.

    def marks(self, assignment: str) -> dict[str, list[Mark]]:
        """Each student's marks."""
        blank = self._blank_marks_by_id(assignment)
        grade = api.Grade
        columns = grade.cell_id, grade.auto_score, grade.manual_score, grade.extra_credit
        marks = defaultdict(list)
        for student, cell_id, auto, manual, extra in self._class_rows(assignment, grade, *columns):
            marks[student].append(replace(blank[cell_id], auto=auto, manual=manual, extra=extra))
        return dict(marks)

    def comments(self, assignment: str) -> dict[str, dict[str, str]]:
        """The markers' comments, by student and then by place."""
        cells = self._db.query(api.BaseCell.id, api.Notebook.name, api.BaseCell.name)
        cells = cells.select_from(api.BaseCell).join(api.BaseCell.notebook)
        places = {cell_id: place_of(notebook, cell) for cell_id, notebook, cell in cells}

        columns = api.Comment.cell_id, api.Comment.manual_comment
        comments: dict[str, dict[str, str]] = defaultdict(dict)
        for student, cell_id, text in self._class_rows(assignment, api.Comment, *columns):
            if text:
                comments[student][places[cell_id]] = text
        return dict(comments)

    def late_penalties(self, assignment: str) -> dict[str, float]:
        """The points that each student loses for being late."""
        table = api.SubmittedNotebook
        penalties: dict[str, float] = defaultdict(float)
        for student, penalty in self._class_rows(assignment, table, table.late_submission_penalty):
            penalties[student] += penalty or 0
        return dict(penalties)

    def _class_rows(self, assignment: str, table: Any, *columns: Any) -> list[Any]:
        """Each row that a table has for an assignment, as its student and then these columns."""
        query = self._db.query(api.SubmittedAssignment.student_id, *columns).select_from(table)
        if table is not api.SubmittedNotebook:
            query = query.join(table.notebook)
        query = query.join(api.SubmittedNotebook.assignment)
        query = query.join(api.SubmittedAssignment.assignment)
        return list(query.filter(api.Assignment.name == assignment))

    # Boxes

    def boxes(self, assignment: str, student: str) -> dict[str, Box]:
        """A student's boxes, by place. Until they are saved, asking again gives the same ones."""
        key = assignment, student
        if key not in self._boxes:
            self._boxes[key] = self._read_boxes(assignment, student)
        return {place: rows.box for place, rows in self._boxes[key].items()}

    def save_boxes(self) -> None:
        """Write the changes to all boxes, in one transaction."""
        for by_place in self._boxes.values():
            for rows in by_place.values():
                rows.write()
        self._db.commit()
        self._boxes = {}

    def _read_boxes(self, assignment: str, student: str) -> dict[str, BoxRows]:
        notebooks = self._db.query(api.SubmittedNotebook)
        notebooks = notebooks.join(api.SubmittedNotebook.assignment).filter_by(student_id=student)
        notebooks = notebooks.join(api.SubmittedAssignment.assignment)

        found: dict[str, BoxRows] = defaultdict(BoxRows)
        for notebook in notebooks.filter(api.Assignment.name == assignment):
            cells = self._db.query(api.BaseCell.id, api.BaseCell.name)
            cells = cells.filter_by(notebook_id=notebook.notebook_id)
            places = {cell.id: place_of(notebook.name, cell.name) for cell in cells}
            for grade in notebook.grades:
                found[places[grade.cell_id]].read_grade(grade)
            for comment in notebook.comments:
                found[places[comment.cell_id]].read_comment(comment)
        return dict(found)


# Changing the cells of a notebook that has been released


def change_cells(book: Any, assignment: str, name: str, wanted: dict[str, dict[str, Any]]) -> None:
    """Give a notebook these cells, and keep the marks of those that stay.

    `book` is the gradebook that nbgrader's SaveCells has open. `wanted` has nbgrader's details of
    each cell, by its kind ("grade", "solution", "task" or "source") and then by its name.
    """
    try:
        notebook = book.find_notebook(name, assignment)
    except api.MissingEntry:
        return
    remove_unwanted_cells(book, notebook, wanted)
    for kind, cells in wanted.items():
        save_cell = getattr(book, f"update_or_create_{kind}_cell")
        for cell, details in cells.items():
            save_cell(cell, name, assignment, **details)
    add_missing_rows(book, notebook)


def remove_unwanted_cells(book: Any, notebook: Any, wanted: dict[str, dict[str, Any]]) -> None:
    """Delete the cells that are gone, with their rows. Refuse if a marker has filled one in."""
    gone = []
    for kind, names in wanted.items():
        gone += [cell for cell in getattr(notebook, f"{kind}_cells") if cell.name not in names]
    rows: list[Any] = []
    for cell in gone:
        rows += getattr(cell, "grades", [])
        rows += getattr(cell, "comments", [])

    for row in rows:
        if is_filled_in(row):
            raise ValueError(
                f"the cell {row.name} is gone, "
                f"but it has a mark or comment that you gave {row.student.id}. "
                "Put the cell back, with 0 points if you like, or clear those in Formgrader."
            )
    for record in [*rows, *gone]:
        book.db.delete(record)
    book.db.commit()


def is_filled_in(row: Any) -> bool:
    """Whether a marker has put anything in a grade's or a comment's row."""
    if isinstance(row, api.Comment):
        return bool(row.manual_comment)
    return row.manual_score is not None or row.extra_credit is not None


def add_missing_rows(book: Any, notebook: Any) -> None:
    """Give the work that has been graded an empty grade or comment for each new cell."""

    def add_rows(table: Any, submitted: Any, rows: list[Any], cells: list[Any]) -> None:
        for cell_id in {cell.id for cell in cells} - {row.cell_id for row in rows}:
            book.db.add(table(cell_id=cell_id, notebook=submitted))

    for submitted in notebook.submissions:
        with_marks = notebook.grade_cells + notebook.task_cells
        with_comments = notebook.solution_cells + notebook.task_cells
        grades = submitted.grades
        comments = submitted.comments
        add_rows(api.Grade, submitted, grades, with_marks)
        add_rows(api.Comment, submitted, comments, with_comments)
    book.db.commit()
