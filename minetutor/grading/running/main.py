"""The program that `workers.launch` starts. Its first argument is one of three roles.

confined    a worker whose students' processes are confined.
unconfined  a worker whose students' processes are not.
student     one of those unconfined processes. The second argument is its scratch folder.
"""

import faulthandler
import gc
import json
import os
import pickle
import signal
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import IO, Any

from minetutor.checking.exercise import Exercise
from minetutor.grading.running import children, confinement, student_side
from minetutor.grading.running.workers import Fault
from minetutor.student.tutor import check

STDIN, STDOUT = 0, 1
PRELOADED_MODULES = (
    "mineview.pictures.boards",
    "minetutor.coursework",
    "minetutor.grading.running.session",
)
GC_THRESHOLD = 50_000  # A test makes many small lists, and few that need collecting.


def main(role: str, scratch: str = "") -> None:
    """Play this role, reading from standard input and answering on standard output."""
    # As a KeyboardInterrupt, Ctrl-C would look like a student's error.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with (
        open(os.dup(STDIN), "rb") as reader,
        open(os.dup(STDOUT), "wb") as writer,
        open(os.devnull, "r+") as nowhere,
    ):
        # Only `reader` and `writer` keep the pipes, so `input` and `print` cannot disturb them.
        os.dup2(nowhere.fileno(), STDIN)
        os.dup2(nowhere.fileno(), STDOUT)
        start_shell()
        if role == "student":
            student_side.serve(reader, writer, scratch, confined=False)
            return

        gc.set_threshold(GC_THRESHOLD)
        for name in PRELOADED_MODULES:
            import_module(name)
        if role == "confined":
            prepare_for_forking()
            children.start_fork_server(private_streams=[reader, writer])
        with suppress(EOFError):
            work(reader, writer)


def start_shell() -> None:
    """Start IPython from an empty folder, so that it loads nothing of the instructor's profile."""
    with tempfile.TemporaryDirectory() as empty_folder:
        os.environ["IPYTHONDIR"] = empty_folder
        student_side.shell()
    del os.environ["IPYTHONDIR"]


def prepare_for_forking() -> None:
    """Do once what each fork would otherwise have to do for the first time."""
    check(Exercise("practice", sorted, cases=[[2, 1]]), list)
    confinement.is_possible()  # for its imports
    confinement.readable()
    gc.freeze()  # or else each fork's first collection would copy every page


def work(jobs: IO[bytes], results: IO[bytes]) -> None:
    """Do each job that `workers.each` sends, until there are no more and EOFError is raised."""
    environment, path = pickle.load(jobs)  # The instructor's tests may need these.
    os.environ.update(environment)
    sys.path += [*path, ""]
    tempfile.tempdir = None  # so that it is chosen again, from the new environment
    # A little data can describe a very large array.
    confinement.set_limits({"DATA": 2 * confinement.MOST_MEMORY})
    while True:
        function, job = pickle.load(jobs)
        reply = reply_to(function, job)
        faulthandler.cancel_dump_traceback_later()  # which `Process.begin` has set
        results.write(reply.encode() + b"\n")
        results.flush()


def reply_to(function: Callable[[Any], Any], job: Any) -> str:
    """Do a job, and return the pair [result, problem] as JSON."""
    try:
        return json.dumps([function(job), ""], default=str)
    except Fault as fault:
        return json.dumps([None, str(fault)])
    except Exception as error:
        return json.dumps([None, f"{type(error).__name__}: {error}"])


if __name__ == "__main__":
    main(*sys.argv[1:])
