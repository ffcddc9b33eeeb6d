"""The instructor's sheets for oral checks."""

from minetutor.grading.assignment import Assignment
from minetutor.grading.marks.standing import Standing
from minetutor.grading.review.pages import render
from mineview.safe_files import write_whole


def write(assignment: Assignment, standings: dict[str, Standing]) -> None:
    """Write the marker's key, and a sheet for each student who has marks."""
    questions = {}
    for student, standing in standings.items():
        if standing.has_marks:
            heading = f"{standing.name} ({student})" if standing.name else student
            questions[heading] = standing.entry.oral
    page = render("oral", title=f"{assignment.name}: oral checks", questions=questions)
    write_whole(assignment.root / "review" / f"{assignment.name}-oral.html", page)
