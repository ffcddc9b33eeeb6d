"""Grading many students at once."""

import logging
import math
import multiprocessing
import os
import signal
import warnings
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from typing import Any

from nbgrader.coursedir import CourseDirectory
from tqdm import tqdm

from minetutor.grading import config, gradebook, kernels
from minetutor.grading.assignment import Assignment
from minetutor.grading.autograde import Grader

MOST_WORKERS = 60  # Windows allows no more.


def quiet_log() -> logging.Logger:
    """What needs attention goes in the summary, and nbgrader's running commentary goes nowhere."""
    warnings.filterwarnings("ignore", module="nbgrader")
    for name in "minelib.grade", "traitlets":
        log = logging.getLogger(name)
        log.propagate, log.handlers = False, [logging.NullHandler()]
    return logging.getLogger("minelib.grade")


def start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    kernels.end_with_parent()
    kernels.fork_from_now_on()
    gradebook.share_connections()


@cache
def tools(name: str) -> tuple[Grader, Assignment]:
    settings = config.load()
    course = CourseDirectory(config=settings)
    return Grader(coursedir=course, config=settings, log=quiet_log()), Assignment(course, name)


def grade(name: str, student: str) -> None:
    grader, assignment = tools(name)
    grader.grade(assignment, student)


def grade_all(assignment: Assignment, students: list[str]) -> None:
    """Grade these students on every core. A worker spends part of its time waiting, so there are more than cores."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with tqdm(total=len(students), desc=f"Grading {assignment.name}", unit="student", disable=not students) as bar:
        if lost := run(assignment.name, students, min(math.ceil(1.5 * cores), MOST_WORKERS), bar):
            for student in lost:  # Someone's code ended a worker. One at a time, it can end only its own.
                if run(assignment.name, [student], 1, bar):
                    entry = assignment.graded(student)
                    entry.state, entry.problem = "failed", "the process that was grading it ended"
                    entry.save()


def run(name: str, students: list[str], most_workers: int, bar: Any) -> list[str]:
    """Grade students side by side, and return those who were not finished because a worker ended."""
    if not students:
        return []
    workers, lost = min(most_workers, len(students)), []
    context = multiprocessing.get_context("forkserver" if kernels.CAN_FORK else "spawn")
    if kernels.CAN_FORK:
        context.set_forkserver_preload([__name__])  # nbgrader takes seconds to import.
    with ProcessPoolExecutor(workers, context, start_worker) as pool:
        try:
            jobs = {pool.submit(grade, name, student): student for student in students}
            for job in as_completed(jobs):
                try:
                    job.result()
                    bar.update()
                except BrokenProcessPool:
                    lost.append(jobs[job])
        except BaseException:
            for worker in multiprocessing.active_children():
                worker.kill()
            raise
    return sorted(lost)
