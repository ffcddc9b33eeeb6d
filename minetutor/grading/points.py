"""Making the points that a notebook's text states agree with those that nbgrader will give."""

import re
from collections import defaultdict

from minetutor.grading import cells
from minetutor.grading.cells import Notebook, name_of, task_of

NUMBER = r"\d+(?:\.\d+)?"
POINTS_OF_TEST = re.compile(rf"\A# *{NUMBER} points?\b")  # the comment that a test starts with
POINTS_OF_TASKS = re.compile(rf"\bworth {NUMBER} points? each\b")
RUBRIC_HEADER = re.compile(r"(?m)^\| *Points *\|")
RUBRIC_ROW = re.compile(rf"(?m)^\| *(?P<points>{NUMBER}) *\|")


def state_points(notebook: Notebook) -> None:
    """Correct each test's comment, each essay's rubric and the sentence on what tasks are worth."""
    by_task: dict[str, float] = defaultdict(float)
    for previous, cell in zip([None, *notebook.cells], notebook.cells):
        if not cells.is_graded(cell) or cells.role(cell).get("points") is None:
            continue
        points = cells.points_of(cell)
        by_task[task_of(name_of(cell))] += points
        if cells.is_test(cell):
            cell.source = POINTS_OF_TEST.sub(f"# {in_words(points)}", cell.source)
        elif previous and RUBRIC_HEADER.search(previous.source):
            previous.source = scaled_rubric(previous.source, points)

    worth = worth_of_tasks(list(by_task.values()))
    for cell in filter(cells.is_locked, notebook.cells):
        cell.source = POINTS_OF_TASKS.sub(f"worth {worth}", cell.source)


def in_words(points: float) -> str:
    """Such as "1 point" or "2.5 points"."""
    return "1 point" if points == 1 else f"{points:g} points"


def worth_of_tasks(totals: list[float]) -> str:
    """Such as "5 points each" or "4, 5 and 6 points"."""
    *others, last = totals or [0]
    if all(total == last for total in others):
        return f"{in_words(last)} each"
    listed = ", ".join(f"{total:g}" for total in others)
    return f"{listed} and {last:g} points"


def scaled_rubric(question: str, points: float) -> str:
    """A question whose table of points is scaled to add up to these."""
    total = sum(float(text) for text in RUBRIC_ROW.findall(question))
    if not total:
        return question

    def scaled_row(row: re.Match[str]) -> str:
        share = float(row["points"]) * points / total
        return f"| {share:.3g} |"

    return RUBRIC_ROW.sub(scaled_row, question)
