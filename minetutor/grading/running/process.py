"""A student's process, seen from outside: starting it, asking it things, watching it and ending it.

A fork has all of its parent's memory. So each worker sets a copy of itself aside, the nursery, before it has been
told anything, and every confined process is forked from that.
"""

import builtins
import faulthandler
import os
import pickle
import shutil
import signal
import socket
import subprocess
import tempfile
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, Any, NoReturn

import cloudpickle
import psutil

from minetutor.course.files import copy_to
from minetutor.grading.running import confinement, student_side, usage, wire
from minetutor.grading.running.remote import Remote, stand_in
from minetutor.grading.running.workers import Fault, launch
from mineview.stopwatch import slowness

PATIENCE = 10  # A busy machine may take this many times as long as the time that is allowed.
MOST_SENT, MOST_SCRATCH, MOST_THREADS, LEAST_FREE = 50_000_000, 200_000_000, 64, 5_000_000
FROM_OUTSIDE = "SIGKILL", "SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT", "SIGBUS"

nursery: list[socket.socket] = []  # the way to it, unless code is to run unconfined


class Ended(BaseException):
    """The student's code ended its process, or passed a limit. The text says which."""


def open_nursery(*private: IO[bytes]) -> None:
    ours, theirs = socket.socketpair()
    if os.fork():
        theirs.close()
        nursery.append(ours)
        return
    try:
        os.setsid()  # so that it lives to tidy up when the terminal is closed
        ours.close()
        for stream in private:
            stream.close()
        while True:
            raise_one(theirs)
    finally:
        os._exit(0)


def raise_one(worker: socket.socket) -> None:
    """Fork a student's process when the worker asks, and kill it when the worker asks again or is gone."""
    scratch, [line], *_ = socket.recv_fds(worker, 4096, 1)
    if not (pid := os.fork()):
        worker.close()
        student_side.serve(open(line, "rb"), open(line, "wb", closefd=False), os.fsdecode(scratch), confined=True)  # noqa: SIM115
        os._exit(0)
    os.close(line)
    try:
        worker.send(b"%d" % pid)
        worker.recv(1)
    finally:
        os.kill(pid, signal.SIGKILL)
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        try:
            shutil.rmtree(scratch, ignore_errors=True)
        except RecursionError:  # Its folders are too deep for Python.
            subprocess.run(["rm", "-rf", scratch], check=False)
    worker.send(b"%d" % status)


class Process:
    """It starts in a scratch folder with these files. Each piece of work, from one `begin` to the next, has `seconds`.

    Only time that it has is counted: what it spends computing, and what it could have had while it chose to wait.
    """

    def __init__(self, files: dict[str, bytes], seconds: float) -> None:
        self.seconds, self.room_on_disk = seconds, MOST_SCRATCH + sum(map(len, files.values()))
        self.failure: BaseException | None = None
        self.status: int | None = None
        self.errors: Mapping[str, Any] = {}  # the instructor's own kinds of error, by name
        self.stand_ins: dict[int, Remote] = {}
        self.request: bytes | None = None  # the one that it has yet to answer
        self.is_ready, self.over = False, threading.Event()
        self.scratch = tempfile.TemporaryDirectory(prefix="minelib", ignore_cleanup_errors=True)
        copy_to(Path(self.scratch.name), files)
        self.spent = self.spent_before = 0.0
        self.begin()
        self.watched = psutil.Process(self.start())
        threading.Thread(target=self.watch, daemon=True).start()
        self.watched = psutil.Process(self.ask(os.getpid))  # On Windows, what was started is only a launcher.
        self.is_ready = True
        if nursery and (places := self.ask(confinement.out_of_reach)):
            self.end()
            raise Fault(f"confined code cannot read {places[0]}. Under WSL, move it out of /mnt, to your home folder")

    def start(self) -> int:
        self.reader: Any
        self.writer: Any
        if not nursery:
            self.popen = launch("student", self.scratch.name)
            self.reader, self.writer = self.popen.stdout, self.popen.stdin
            return self.popen.pid
        ours, theirs = socket.socketpair()
        with ours, theirs:
            socket.send_fds(nursery[0], [os.fsencode(self.scratch.name)], [theirs.fileno()])
            self.reader, self.writer = open(os.dup(ours.fileno()), "rb"), open(os.dup(ours.fileno()), "wb")  # noqa: SIM115
        return int(nursery[0].recv(20))

    def begin(self) -> None:
        self.spent_before += self.spent
        self.spent, self.waited, self.room = 0.0, 0.0, MOST_SENT
        faulthandler.dump_traceback_later((PATIENCE + 2) * max(self.seconds, 10), exit=True)  # if the worker is stuck

    def ask(self, function: Callable[..., Any], *args: Any) -> Any:
        """What `function(*args)` gives in the student's process, as plain data and stand-ins."""
        if self.failure:
            raise self.failure
        self.request, line = pickle.dumps(cloudpickle.dumps((function, args))), b""
        with suppress(OSError):
            self.writer.write(self.request)
            self.writer.flush()
            line = self.reader.readline(self.room + 1)
        self.room, self.request = self.room - len(line), None
        if self.room < 0:
            self.fail(Ended(f"sent back more than {MOST_SENT // 10**6} MB"))
        if not line.endswith(b"\n"):
            self.fail(None)
        try:
            value, error = wire.decode(line, lambda *parts: stand_in(self, *parts))
            error = error and self.rebuilt(*error)
        except Exception:
            self.fail(Ended("sent back something that is not data"))
        if error:
            raise error
        return value

    def rebuilt(self, kinds: list[str], args: list[Any], trouble: str) -> Exception:
        """An error like theirs, for a test to catch. It is never one that would quietly end a test or its loop."""
        found = (self.errors.get(name, getattr(builtins, name, None)) for name in kinds)
        kind = next((k for k in found if isinstance(k, type) and issubclass(k, Exception)), RuntimeError)
        kind = RuntimeError if issubclass(kind, StopIteration | ExceptionGroup) else kind
        error = kind.__new__(kind)
        error.args, vars(error)["trouble"] = tuple(args), str(trouble)[:2000]
        return error

    def fail(self, failure: BaseException | None) -> NoReturn:
        """End the process and raise the reason. With none given, its exit status says whose fault it is."""
        failure, is_full = self.failure or failure, self.disk_is_full()
        status = self.end()
        signals = {-getattr(signal, name, 0): name for name in FROM_OUTSIDE if hasattr(signal, name)}
        if is_full or not self.is_ready:
            failure = Fault("the disk is full" if is_full else "Python could not be started")
        self.failure = failure or (
            Fault(f"Python was ended from outside, by {signals[status]}")
            if status in signals
            else Ended("ended Python")
        )
        raise self.failure

    def disk_is_full(self) -> bool:
        return shutil.disk_usage(os.path.dirname(self.scratch.name)).free < LEAST_FREE

    def watch(self) -> None:
        used, is_idle = 0.0, False
        with suppress(psutil.Error):
            while True:
                is_unanswered = partial(self.has_yet_to_answer, self.request)
                if is_idle and usage.lets_a_tick_go_by(self.watched, is_unanswered):
                    self.spent += usage.TICK
                elif self.over.wait(usage.TICK):
                    return
                used, before = usage.processor_seconds(self.watched), used
                is_idle = self.is_ready and is_unanswered() and used - before < usage.IDLE
                if self.is_ready:
                    self.spent += (used - before) / slowness()
                if self.request:
                    self.waited += usage.TICK
                if failure := self.excess():
                    self.failure = failure
                    self.watched.kill()
                    return

    def has_yet_to_answer(self, request: bytes | None) -> bool:
        return request is not None and request is self.request

    def excess(self) -> BaseException | None:
        if self.spent > self.seconds:
            return Ended(f"did not finish in {self.seconds:g} seconds")
        if self.waited > PATIENCE * max(self.seconds, 10):
            return Fault("the machine is too busy to run Python")
        if self.watched.memory_info().rss > confinement.MOST_MEMORY:
            return Ended(f"used more than {confinement.MOST_MEMORY / 10**9:g} GB of memory")
        if self.watched.num_threads() > MOST_THREADS:
            return Ended(f"started more than {MOST_THREADS} threads")
        return None if usage.fits(self.scratch.name, self.room_on_disk) else Ended("wrote too much to the disk")

    def end(self) -> int:
        """End the process, if it has not ended, and return its status."""
        if self.status is None:
            self.over.set()
            self.status, self.failure = 0, self.failure or Ended("ended Python")
            if nursery:
                nursery[0].send(b".")
                self.status = int(nursery[0].recv(20))
            else:
                with suppress(subprocess.TimeoutExpired):
                    self.popen.wait(0.05)
                self.popen.kill()
                self.status = self.popen.wait()
            for stream in self.reader, self.writer:
                with suppress(OSError):
                    stream.close()
            self.scratch.cleanup()
        return self.status
