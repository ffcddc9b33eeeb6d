"""How long a made-up class takes to grade, beside the same class on the first release."""

import compileall
import tempfile
import time
from pathlib import Path
from random import Random

from tests.grading.course import Course
from tests.grading.slips import slipped
from tests.support import ROOT, released


def attempt(task, model, rng):
    """One task's answer: usually right, sometimes wrong or blank, and now and then an endless loop."""
    blank, endless = f"def {task}(*args):\n    ...", f"def {task}(*args):\n    while True:\n        pass"
    return rng.choices([model, slipped(task, model), blank, endless], [65, 25, 8, 2])[0]


def hand_in(course, students):
    course.nbgrader("generate_assignment", "counting")
    rng = Random(0)
    for student in range(students):
        answers = {task: attempt(task, model, rng) for task, model in course.answers("counting").items()}
        course.hand_in(f"s{student:03}", "counting", course.filled_in("counting", answers))


def timed(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def measure(students=200):
    """Seconds for the first release's three commands, for `minelib grade`, and for that again with nothing new."""
    with tempfile.TemporaryDirectory() as folder:
        kit = released(Path(folder, "kit"), "minelib")
        for package in kit, ROOT / "minelib", ROOT / "minetutor":  # in case Python is set to keep no bytecode
            compileall.compile_dir(package, quiet=1)
        first, now = Course(Path(folder, "first"), kit / "notebooks" / "coursework"), Course(Path(folder, "now"))
        first.env["PYTHONPATH"] = str(kit)
        for course in first, now:
            hand_in(course, students)
        commands = ["autograde", "counting"], ["generate_feedback", "counting"], ["export"]
        times = [timed(lambda: [first.nbgrader(*command) for command in commands])]
        times += [timed(lambda: now.grade("counting")) for _ in range(2)]
        assert first.sheet() == now.sheet() and len(now.sheet()) == students
    return times
