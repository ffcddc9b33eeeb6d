"""Doing many jobs at once, each in a worker.

A worker is a process that may hold secrets, and runs no student's code itself. main.py is its
program. It is sent each job as a pickle, and answers with a line of JSON.
"""

import json
import math
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from minetutor.tasks import PACKAGE

Key = TypeVar("Key")

MOST_TRIES = 3  # for one job
MOST_WORKERS = 16
JOBS_AHEAD = 3  # for each worker, how many jobs may be read and not yet finished
CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")

INHERITED_VARIABLES = "SYSTEMROOT", "LD_LIBRARY_PATH"  # needed to start Python at all
ENVIRONMENT = {
    "PYTHONPATH": str(PACKAGE.parent),
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONDONTWRITEBYTECODE": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "NBGRADER_EXECUTION": "autograde",
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
}


class Fault(BaseException):
    """Something went wrong that is not the student's doing, so the job is worth trying again."""


def launch(*arguments: str) -> "subprocess.Popen[bytes]":
    """Start main.py with these arguments, and with nothing of this process's environment."""
    inherited = {name: os.environ[name] for name in INHERITED_VARIABLES if name in os.environ}
    return subprocess.Popen(
        [sys.executable, "-P", "-m", f"{__package__}.main", *arguments],
        env=ENVIRONMENT | inherited,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )


def stop(worker: "subprocess.Popen[bytes]") -> None:
    """Kill a worker, close its pipes, and wait for it."""
    worker.kill()
    with suppress(OSError), worker:  # Leaving a Popen's block does the closing and waiting.
        pass


def cores() -> int:
    """How many cores this process may use at once. A container's quota may allow only a few."""
    if hasattr(os, "sched_getaffinity"):
        count = len(os.sched_getaffinity(0))
    else:
        count = os.cpu_count() or 1
    with suppress(OSError, ValueError):  # There may be no such file, or its quota may be "max".
        quota, period = map(int, CPU_QUOTA.read_text().split())
        count = min(count, math.ceil(quota / period))
    return count


class Pool:
    """Workers that apply one function to jobs. Each thread that calls `do` gets its own worker."""

    def __init__(self, function: Callable[[Any], Any], confined: bool) -> None:
        self.function = function
        self.role = "confined" if confined else "unconfined"
        self.launched: list[subprocess.Popen[bytes]] = []
        self.this_thread = threading.local()
        self.is_closing = threading.Event()

    def do(self, job: Any) -> Any:
        """The result of a job, or a Fault if it goes wrong each time that it is tried."""
        for _ in range(MOST_TRIES):
            try:
                result, problem = self._try_once(job)
            except (OSError, ValueError) as error:
                result = None
                problem = f"Python could not be started ({error})"
            if not problem:
                return result
            if self.is_closing.is_set():
                break
            self._discard_worker()
        return Fault(problem)

    def _try_once(self, job: Any) -> tuple[Any, str]:
        """Send a job to this thread's worker. Returns the result, and the problem if any."""
        if getattr(self.this_thread, "worker", None) is None:
            self._launch_worker()
        worker = self.this_thread.worker
        pickle.dump((self.function, job), worker.stdin)
        worker.stdin.flush()
        reply = worker.stdout.readline()
        if not reply:
            return None, "the process that was grading it ended"
        result, problem = json.loads(reply)
        return result, problem

    def _launch_worker(self) -> None:
        """Give this thread a new worker, and send that worker the environment and import path."""
        worker = launch(self.role)
        self.launched.append(worker)
        self.this_thread.worker = worker
        pickle.dump((dict(os.environ), sys.path), self.this_thread.worker.stdin)

    def _discard_worker(self) -> None:
        """Stop this thread's worker, if it has one, so that the next try gets a new one."""
        worker = getattr(self.this_thread, "worker", None)
        self.this_thread.worker = None
        if worker is not None:
            stop(worker)


def each(
    function: Callable[[Any], Any], jobs: Iterable[tuple[Key, Any]], confined: bool
) -> Iterator[tuple[Key, Any]]:
    """For each key and job, yield the key and either `function(job)` or a Fault, as they finish.

    Only a few jobs are read ahead.
    """
    pool = Pool(function, confined)
    waiting = iter(jobs)
    running: dict[Future[Any], Key] = {}
    size = min(cores(), MOST_WORKERS)
    threads = ThreadPoolExecutor(size)
    try:
        while True:
            room = JOBS_AHEAD * size - len(running)
            for key, job in islice(waiting, room):
                running[threads.submit(pool.do, job)] = key
            if not running:
                return
            for finished in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(finished), finished.result()
    finally:
        pool.is_closing.set()
        threads.shutdown(wait=False, cancel_futures=True)
        for worker in pool.launched:
            stop(worker)
