"""The program that `workers.launch` starts: a worker or, where code is to run unconfined, a student's process."""

import faulthandler
import gc
import json
import os
import pickle
import signal
import sys
import tempfile
from contextlib import suppress
from importlib import import_module
from typing import IO

from minetutor.checking.exercise import Exercise
from minetutor.grading.running import confinement, process, student_side
from minetutor.grading.running.workers import Fault
from minetutor.student.tutor import check

WARM = "mineview.pictures.boards", "minetutor.coursework", "minetutor.grading.running.session"


def work(jobs: IO[bytes], results: IO[bytes]) -> None:
    environment, path = pickle.load(jobs)  # The instructor's tests may need these.
    os.environ.update(environment)
    sys.path += [*path, ""]
    tempfile.tempdir = None
    confinement.limit(DATA=2 * confinement.MOST_MEMORY)  # A little data can describe a very large array.
    while True:
        function, job = pickle.load(jobs)
        try:
            reply = json.dumps([function(job), ""], default=str)
        except (Fault, Exception) as error:
            reason = str(error) if isinstance(error, Fault) else f"{type(error).__name__}: {error}"
            reply = json.dumps([None, reason])
        faulthandler.cancel_dump_traceback_later()
        results.write(reply.encode() + b"\n")
        results.flush()


def main(role: str, scratch: str = "") -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # As a KeyboardInterrupt, it would look like a student's error.
    with open(os.dup(0), "rb") as reader, open(os.dup(1), "wb") as writer, open(os.devnull, "r+") as nowhere:
        for descriptor in 0, 1:
            os.dup2(nowhere.fileno(), descriptor)
        with tempfile.TemporaryDirectory() as os.environ["IPYTHONDIR"]:  # and so none of the instructor's profile
            student_side.shell()
        del os.environ["IPYTHONDIR"]
        if role == "student":
            return student_side.serve(reader, writer, scratch, confined=False)
        gc.set_threshold(50_000)  # A test makes many small lists, and few that need collecting.
        for name in WARM:
            import_module(name)
        if role == "confined":
            check(
                Exercise("practice", sorted, cases=[[2, 1]]), list
            )  # so that no fork has to do this for the first time
            confinement.is_possible()  # for its imports
            confinement.readable()
            gc.freeze()  # or else each fork's first collection would copy every page
            process.open_nursery(reader, writer)
        with suppress(EOFError):
            work(reader, writer)


if __name__ == "__main__":
    main(*sys.argv[1:])
