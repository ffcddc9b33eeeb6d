"""How long a made-up class takes to grade, beside the release that ran each notebook in a kernel."""

import compileall
import os
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from random import Random

import psutil

from tests.grading.course import BIN, Course
from tests.grading.slips import slipped
from tests.support import ROOT, released

SECTION = """\
## Grading

`minelib grade`, from files to marks and feedback, beside commit 6a374ca, which ran each notebook in a kernel.
Each kit has its own hidden tests, and today's make more calls: twice as many in `placement`. Of a made-up class's
answers, 65% are right, 25% have a slip, 8% are blank and 2% never end. Both kits must give the same marks. Each is run
once, on {cores} cores. Memory is the peak of all the command's processes, with shared pages counted once.

| Assignment | Students | Time | Before | Times faster | Memory | Before |
|---|--:|--:|--:|--:|--:|--:|
{rows}

The aim is 3 times faster.
"""
TODAY = [BIN / "minelib"]
BEFORE = [BIN / "python", "-c", "from minetutor.course.cli import main; main()"]


def attempt(task, model, rng):
    """One task's answer: usually right, sometimes wrong or blank, and now and then an endless loop."""
    blank, endless = (
        f"def {task}(*args):\n    ...",
        f"def {task}(*args):\n    while True:\n        pass",
    )
    return rng.choices([model, slipped(task, model), blank, endless], [65, 25, 8, 2])[0]


def timed(course, program, assignment):
    """Seconds for the command, and the most megabytes that its processes held, counting shared pages once."""
    start, most, nowhere = time.perf_counter(), 0, subprocess.DEVNULL
    run = psutil.Popen(
        [*program, "grade", assignment],
        cwd=course.folder,
        env=course.env,
        stdout=nowhere,
        stderr=nowhere,
    )
    while True:
        with suppress(psutil.TimeoutExpired):
            assert run.wait(2) == 0
            return time.perf_counter() - start, most / 1e6
        with suppress(psutil.Error):
            most = max(
                most,
                sum(each.memory_full_info().pss for each in [run, *run.children(recursive=True)]),
            )


def graded(course, program, assignment, students):
    timed(course, program, assignment)
    rng = Random(2)
    for student in range(students):
        answers = {
            task: attempt(task, model, rng) for task, model in course.answers(assignment).items()
        }
        course.hand_in(f"s{student:03}", assignment, course.filled_in(assignment, answers))
    return timed(course, program, assignment)


def section():
    row = "| `{}` | {} | {:.0f} s | {:.0f} s | {:.1f} | {:.0f} MB | {:.0f} MB |"
    rows = [row.format(name, size, t, T, T / t, m, M) for name, size, (t, m), (T, M) in measure()]
    return SECTION.format(cores=os.cpu_count(), rows="\n".join(rows))


def measure():
    """Rows of: the assignment, the class's size, and seconds and megabytes for today's kit and for the earlier one."""
    with tempfile.TemporaryDirectory() as folder:
        kit = released(2, Path(folder, "kit"))
        for code in kit, ROOT / "minelib", ROOT / "minetutor", ROOT / "notebooks":
            compileall.compile_dir(code, quiet=2)
        for n, (assignment, students) in enumerate(
            [("counting", 100), ("placement", 100), ("cascade", 100), ("counting", 400)]
        ):
            ours, theirs = (
                Course(f"{folder}/ours{n}"),
                Course(f"{folder}/theirs{n}", kit / "notebooks" / "coursework"),
            )
            theirs.env["PYTHONPATH"] = str(kit)
            found = (
                graded(ours, TODAY, assignment, students),
                graded(theirs, BEFORE, assignment, students),
            )
            assert ours.sheet() == theirs.sheet() and len(ours.sheet()) == students
            yield assignment, students, *found
