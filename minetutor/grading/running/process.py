"""A student's process, seen from its worker: asking it things, watching it and ending it."""

import builtins
import faulthandler
import os
import pickle
import shutil
import signal
import tempfile
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

import cloudpickle
import psutil

from minetutor.course.files import write_files
from minetutor.grading.running import children, confinement, usage, wire
from minetutor.grading.running.remote import Remote, stand_in
from minetutor.grading.running.workers import Fault
from mineview.stopwatch import slowness

PATIENCE = 10  # A busy machine may take this many times as long as the time that is allowed.
SHORTEST_WAIT = 10  # seconds. Patience is reckoned as if at least this much time were allowed.
MOST_SENT = 50_000_000  # bytes of replies, for one piece of work
MOST_SCRATCH = 200_000_000  # bytes in the scratch folder, besides the files that it starts with
LEAST_FREE = 5_000_000  # bytes. A disk with less free space counts as full.
MOST_THREADS = 64
LONGEST_TROUBLE = 2000  # characters
SIGNALS_FROM_OUTSIDE = "SIGKILL", "SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT", "SIGBUS"


class Ended(BaseException):
    """The student's code ended its process, or passed a limit. The text says which."""


class Process:
    """A student's process, which starts in a scratch folder that holds `files`.

    Each piece of work, from one `begin` to the next, is allowed `seconds`. Only time that the
    process had is counted: what it spent computing, and what it could have had while it chose to
    wait. A second thread watches it, and kills it if it passes a limit.
    """

    def __init__(self, files: dict[str, bytes], seconds: float) -> None:
        self.seconds = seconds
        self.room_on_disk = MOST_SCRATCH + sum(map(len, files.values()))
        self.error_classes: Mapping[str, Any] = {}  # the instructor's own kinds of error, by name
        self.stand_ins: dict[int, Remote] = {}
        self.pending_request: bytes | None = None  # the one that it has yet to answer
        self.is_ready = False  # whether Python has started in it

        self.failure: Ended | Fault | None = None  # why it can no longer be asked anything
        self.exit_status: int | None = None
        self.has_ended = threading.Event()

        self.seconds_spent = 0.0  # on this piece of work
        self.seconds_spent_before = 0.0  # on earlier pieces

        self.scratch = tempfile.TemporaryDirectory(prefix="minelib", ignore_cleanup_errors=True)
        write_files(Path(self.scratch.name), files)
        self.begin()
        self._start()

    def _start(self) -> None:
        """Start the process and its watcher, and check that it can read what it needs."""
        self.child = children.start_child(self.scratch.name)
        self.watched = psutil.Process(self.child.pid)
        threading.Thread(target=self._watch, daemon=True).start()
        # On Windows, what was started is only a launcher.
        self.watched = psutil.Process(self.ask(os.getpid))
        self.is_ready = True

        if isinstance(self.child, children.ConfinedChild):
            unreadable = self.ask(confinement.wrongly_unreadable)
            if unreadable:
                self.end()
                raise Fault(
                    f"confined code cannot read {unreadable[0]}. "
                    "Under WSL, move it out of /mnt, to your home folder"
                )

    def begin(self) -> None:
        """Begin a piece of work, with a new allowance of time and of replies."""
        self.seconds_spent_before += self.seconds_spent
        self.seconds_spent = 0.0
        self.seconds_waited = 0.0  # on the wall, for replies
        self.room_for_replies = MOST_SENT
        # If the worker itself is stuck, this ends it, a little after the watcher would give up.
        deadline = (PATIENCE + 2) * max(self.seconds, SHORTEST_WAIT)
        faulthandler.dump_traceback_later(deadline, exit=True)

    def ask(self, function: Callable[..., Any], *args: Any) -> Any:
        """What `function(*args)` gives in the student's process, as plain data and stand-ins."""
        if self.failure:
            raise self.failure
        # The outer pickle holds only bytes, so it can be read even if the inner one cannot.
        request = pickle.dumps(cloudpickle.dumps((function, args)))
        reply = self._exchange(request)
        try:
            value, error_data = wire.decode(reply, partial(stand_in, self))
            error = self.rebuilt_error(*error_data) if error_data else None
        except Exception:
            self._fail(Ended("sent back something that is not data"))
        if error:
            raise error
        return value

    def _exchange(self, request: bytes) -> bytes:
        """Send a request, and return the line that comes back."""
        self.pending_request = request
        reply = b""
        with suppress(OSError):
            self.child.writer.write(request)
            self.child.writer.flush()
            reply = self.child.reader.readline(self.room_for_replies + 1)
        self.room_for_replies -= len(reply)
        self.pending_request = None

        if self.room_for_replies < 0:
            self._fail(Ended(f"sent back more than {MOST_SENT // 10**6} MB"))
        if not reply.endswith(b"\n"):
            self._fail(None)
        return reply

    def rebuilt_error(self, class_names: list[str], args: list[Any], trouble: str) -> Exception:
        """An error like the one that the student's code raised, for a test to catch."""
        kind = self._error_class(class_names)
        error = kind.__new__(kind)
        error.args = tuple(args)
        vars(error)["trouble"] = str(trouble)[:LONGEST_TROUBLE]
        return error

    def _error_class(self, class_names: list[str]) -> type[Exception]:
        """The first of these classes that is known here, or else RuntimeError.

        It is never a class that would quietly end a test or its loop.
        """
        for name in class_names:
            kind = self.error_classes.get(name, getattr(builtins, name, None))
            if isinstance(kind, type) and issubclass(kind, Exception):
                if issubclass(kind, StopIteration | ExceptionGroup):
                    return RuntimeError
                return kind
        return RuntimeError

    def _fail(self, reason: Ended | None) -> NoReturn:
        """End the process and raise the reason. With none, its status says whose fault it is."""
        known_reason = self.failure or reason
        disk_was_full = self.disk_is_full()  # Ending the process frees its scratch folder.
        status = self.end()
        if disk_was_full:
            self.failure = Fault("the disk is full")
        elif not self.is_ready:
            self.failure = Fault("Python could not be started")
        else:
            self.failure = known_reason or reason_for_exit(status)
        raise self.failure

    def disk_is_full(self) -> bool:
        """Whether the disk that holds the scratch folder has almost no free space."""
        parent = os.path.dirname(self.scratch.name)
        return shutil.disk_usage(parent).free < LEAST_FREE

    def _watch(self) -> None:
        """Each tick, count the time that the process has had, and kill it if it passes a limit."""
        total_computed = 0.0
        is_idle = False
        with suppress(psutil.Error):
            while True:
                # Either branch lets about one tick pass.
                is_unanswered = partial(self._has_yet_to_answer, self.pending_request)
                if is_idle and usage.waits_by_choice(self.watched, is_unanswered):
                    self.seconds_spent += usage.TICK
                elif self.has_ended.wait(usage.TICK):
                    return

                computed_before = total_computed
                total_computed = usage.processor_seconds(self.watched)
                computed = total_computed - computed_before
                is_idle = self.is_ready and is_unanswered() and computed < usage.IDLE
                if self.is_ready:
                    self.seconds_spent += computed / slowness()
                if self.pending_request:
                    self.seconds_waited += usage.TICK

                excess = self._limit_passed()
                if excess:
                    self.failure = excess
                    self.watched.kill()
                    return

    def _has_yet_to_answer(self, request: bytes | None) -> bool:
        return request is not None and request is self.pending_request

    def _limit_passed(self) -> Ended | Fault | None:
        """The reason to kill the process now, if there is one."""
        if self.seconds_spent > self.seconds:
            return Ended(f"did not finish in {self.seconds:g} seconds")
        if self.seconds_waited > PATIENCE * max(self.seconds, SHORTEST_WAIT):
            return Fault("the machine is too busy to run Python")
        if self.watched.memory_info().rss > confinement.MOST_MEMORY:
            return Ended(f"used more than {confinement.MOST_MEMORY / 10**9:g} GB of memory")
        if self.watched.num_threads() > MOST_THREADS:
            return Ended(f"started more than {MOST_THREADS} threads")
        if not usage.folder_fits(self.scratch.name, self.room_on_disk):
            return Ended("wrote too much to the disk")
        return None

    def end(self) -> int:
        """End the process, if it has not ended, and return its exit status."""
        if self.exit_status is not None:
            return self.exit_status
        self.has_ended.set()
        self.exit_status = 0  # so that it is not killed twice, even if killing it raises
        self.failure = self.failure or Ended("ended Python")
        self.exit_status = self.child.kill()
        for stream in self.child.reader, self.child.writer:
            with suppress(OSError):
                stream.close()
        self.scratch.cleanup()
        return self.exit_status


def reason_for_exit(status: int) -> Ended | Fault:
    """Why a process ended with this status. A signal gives a status of minus its number."""
    for name in SIGNALS_FROM_OUTSIDE:
        if hasattr(signal, name) and status == -getattr(signal, name):
            return Fault(f"Python was ended from outside, by {name}")
    return Ended("ended Python")
