"""How long a made-up class takes to grade."""

import tempfile
import time
from random import Random

from tests.grading.course import Course
from tests.grading.slips import slipped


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
    """Seconds for `minelib grade`, and for that again with nothing new."""
    with tempfile.TemporaryDirectory() as folder:
        hand_in(course := Course(folder), students)
        times = [timed(lambda: course.grade("counting")) for _ in range(2)]
        assert len(course.sheet()) == students
    return times
