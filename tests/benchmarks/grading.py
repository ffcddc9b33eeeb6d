"""Time the grading of a made-up class of 200: `uv run --extra teach python -m tests.benchmarks.grading`."""

import tempfile
import time
from collections import Counter
from random import Random

from tests.coursework.course import Course
from tests.coursework.test_grading import SLIPS
from tests.tutor.answers import but


def attempt(task, model, rng):
    """One task's answer: usually right, sometimes wrong or blank, and now and then an endless loop."""
    blank, endless = f"def {task}(*args):\n    ...", f"def {task}(*args):\n    while True:\n        pass"
    return rng.choices([model, but(model, *SLIPS[task][1:]), blank, endless], [65, 25, 8, 2])[0]


with tempfile.TemporaryDirectory() as folder:
    course, rng = Course(folder), Random(0)
    course.nbgrader("generate_assignment", "counting")
    for student in range(200):
        answers = {task: attempt(task, model, rng) for task, model in course.answers("counting").items()}
        course.hand_in(f"s{student:03}", "counting", course.filled_in("counting", answers))
    for command in "autograde", "generate_feedback":
        start = time.perf_counter()
        course.nbgrader(command, "counting")
        print(f"{command}: {(time.perf_counter() - start) / 60:.1f} minutes")
    print(Counter(row["counting: status"] for row in course.sheet().values()))
