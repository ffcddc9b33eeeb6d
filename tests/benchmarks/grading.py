"""How long a made-up class takes to grade, beside nbgrader as it comes."""

import ast
import compileall
import os
import subprocess
import tempfile
import time
from contextlib import suppress
from importlib.metadata import version
from random import Random
from typing import NamedTuple

import psutil

from minetutor.tasks import CODE_FOLDERS
from tests.grading.course import ASSIGNMENTS, BIN, Course
from tests.grading.slips import slipped

STUDENTS = 100
SECTION = """\
## Grading

This times `minelib grade`, from files to marks and feedback. It is compared with plain nbgrader {version}, which runs
`autograde`, `generate_feedback` and `export` with none of the kit's plug-ins.

- Both run the same hidden tests through the kit's checker, and must give the same marks.
- The checker stops an endless loop for nbgrader too, which would otherwise wait 30 seconds.
- nbgrader grades one notebook at a time, and the kit uses every core.
- In a made-up class of {students}, 65% of the answers are right, 25% have a slip, 8% are blank and 2% never end.
- Each is run once, on {cores} cores. Memory is the peak of all a command's processes, with shared pages counted once.

| Assignment | Ours | nbgrader's | Times faster | Our memory | nbgrader's |
|---|--:|--:|--:|--:|--:|
{rows}
"""
STOCK_SETTINGS = 'c = get_config()\nc.CourseDirectory.course_id = "minesweeper"\n'
BEGIN_HIDDEN = "### BEGIN HIDDEN TESTS\n"
# nbgrader's kernel has only the student's answers, so a hidden test must bring the model ones.
WITH_MODELS = """\
from minetutor.grading.running import task as _task
if not _task.models:
    exec({models!r}, _task.models)
_task.answers.update(globals())
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def stock_course(folder, assignment):
    """The assignment, released by nbgrader with no plug-ins."""
    course = Course(folder)
    (course.folder / "nbgrader_config.py").write_text(STOCK_SETTINGS)
    with course.editing(assignment) as notebook:
        code = [cell for cell in notebook.cells if cell.cell_type == "code"]
        models = "\n".join(cell.source for cell in code if BEGIN_HIDDEN not in cell.source)
        for cell in code:
            opening = BEGIN_HIDDEN + WITH_MODELS.format(models=without_checks(models))
            cell.source = cell.source.replace(BEGIN_HIDDEN, opening)
    course.nbgrader("generate_assignment", assignment)
    return course


def without_checks(code):
    """The definitions alone: no visible check, no picture, and no marker for nbgrader to find."""
    kept = [node for node in ast.parse(code).body if not isinstance(node, ast.Expr)]
    return "\n".join(map(ast.unparse, kept))


def attempt(task, model, rng):
    """One task's answer: usually right, sometimes wrong or blank, and now and then endless."""
    blank = f"def {task}(*args):\n    ..."
    endless = f"def {task}(*args):\n    while True:\n        pass"
    return rng.choices([model, slipped(task, model), blank, endless], [65, 25, 8, 2])[0]


def hand_in_a_class(course, assignment, students):
    rng = Random(2)
    models = course.answers(assignment)
    for student in range(students):
        answers = {task: attempt(task, model, rng) for task, model in models.items()}
        course.hand_in(f"s{student:03}", assignment, course.filled_in(assignment, answers))


def cost_of(course, *commands):
    """The time for these commands in turn, and the most memory that any of them held."""
    start = time.perf_counter()
    most = 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    for program, *arguments in commands:
        run = psutil.Popen([BIN / program, *arguments], cwd=course.folder, env=course.env, **quiet)
        status = None
        while status is None:
            with suppress(psutil.Error):
                family = [run, *run.children(recursive=True)]
                most = max(most, sum(each.memory_full_info().pss for each in family))
            with suppress(psutil.TimeoutExpired):
                status = run.wait(1)
        assert status == 0
    return Cost(time.perf_counter() - start, most / 1e6)


def marks(course, assignment):
    with course.gradebook() as gradebook:
        return {each["student"]: each["score"] for each in gradebook.submission_dicts(assignment)}


def measure(assignment, students=STUDENTS):
    """What grading a class costs us, and what it costs nbgrader."""
    with tempfile.TemporaryDirectory() as folder:
        ours = Course(f"{folder}/ours")
        ours.grade(assignment)
        stock = stock_course(f"{folder}/stock", assignment)
        for course in ours, stock:
            hand_in_a_class(course, assignment, students)
        our_cost = cost_of(ours, ["minelib", "grade", assignment])
        stock_cost = cost_of(
            stock,
            ["nbgrader", "autograde", assignment],
            ["nbgrader", "generate_feedback", assignment],
            ["nbgrader", "export"],
        )
        assert marks(ours, assignment) == marks(stock, assignment)
        assert len(marks(ours, assignment)) == students
        return our_cost, stock_cost


def section():
    for folder in CODE_FOLDERS:  # in case Python is set to keep no bytecode
        compileall.compile_dir(folder, quiet=1)
    rows = []
    for assignment in ASSIGNMENTS:
        ours, stock = measure(assignment)
        times = f"{ours.seconds:.0f} s | {stock.seconds:.0f} s | {stock.seconds / ours.seconds:.1f}"
        memory = f"{ours.megabytes:.0f} MB | {stock.megabytes:.0f} MB"
        rows.append(f"| `{assignment}` | {times} | {memory} |")
    return SECTION.format(
        version=version("nbgrader"), students=STUDENTS, cores=os.cpu_count(), rows="\n".join(rows)
    )
