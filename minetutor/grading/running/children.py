"""The two ways to start a student's process: forked and confined, or launched and unconfined.

A fork has all of its parent's memory. So each worker sets a copy of itself aside, the fork server,
before it has been told anything, and every confined process is forked from that.

The worker sends the fork server a scratch folder and a socket, and is told the new process's id.
Later it sends one byte, and is told the status of that process, which has then been killed.
"""

import os
import shutil
import signal
import socket
import subprocess
from collections.abc import Iterable
from contextlib import suppress
from typing import IO, NoReturn

from minetutor.grading.running import student_side
from minetutor.grading.running.workers import launch

LONGEST_PATH = 4096  # bytes
LONGEST_NUMBER = 20  # digits in a process's id or status
SECONDS_TO_EXIT = 0.05  # A process that is already ending has this long to give its own status.

_fork_server: socket.socket | None = None  # the way to it, unless code is to run unconfined


class ConfinedChild:
    """A student's process that the fork server has made."""

    def __init__(self, fork_server: socket.socket, scratch: str) -> None:
        self.fork_server = fork_server
        worker_end, child_end = socket.socketpair()
        with worker_end, child_end:
            socket.send_fds(fork_server, [os.fsencode(scratch)], [child_end.fileno()])
            self.reader = open(os.dup(worker_end.fileno()), "rb")  # noqa: SIM115
            self.writer = open(os.dup(worker_end.fileno()), "wb")  # noqa: SIM115
        self.pid = int(fork_server.recv(LONGEST_NUMBER))

    def kill(self) -> int:
        """Kill the process, and return its exit status."""
        self.fork_server.send(b".")
        return int(self.fork_server.recv(LONGEST_NUMBER))


class UnconfinedChild:
    """A student's process that is a new Python, and can do all that the instructor can."""

    def __init__(self, scratch: str) -> None:
        self.popen = launch("student", scratch)
        assert self.popen.stdout and self.popen.stdin
        self.reader = self.popen.stdout
        self.writer = self.popen.stdin
        self.pid = self.popen.pid

    def kill(self) -> int:
        """Kill the process, and return its exit status."""
        with suppress(subprocess.TimeoutExpired):
            self.popen.wait(SECONDS_TO_EXIT)
        self.popen.kill()
        return self.popen.wait()


def start_child(scratch: str) -> ConfinedChild | UnconfinedChild:
    """Start a student's process in this folder. It is confined if the worker has a fork server."""
    if _fork_server is None:
        return UnconfinedChild(scratch)
    return ConfinedChild(_fork_server, scratch)


def start_fork_server(private_streams: Iterable[IO[bytes]]) -> None:
    """Set a copy of this worker aside. The copy closes these streams, which will carry secrets."""
    global _fork_server
    worker_end, server_end = socket.socketpair()
    is_server = os.fork() == 0
    if not is_server:
        server_end.close()
        _fork_server = worker_end
        return
    try:
        os.setsid()  # so that it lives to tidy up when the terminal is closed
        worker_end.close()
        for stream in private_streams:
            stream.close()
        while True:
            supervise_one_child(server_end)
    finally:
        os._exit(0)


def supervise_one_child(worker: socket.socket) -> None:
    """Fork a student's process when the worker asks. Kill it when the worker asks, or is gone."""
    scratch, [descriptor], _flags, _address = socket.recv_fds(worker, LONGEST_PATH, 1)
    pid = os.fork()
    if pid == 0:
        worker.close()
        be_child(descriptor, os.fsdecode(scratch))
    os.close(descriptor)
    try:
        worker.send(b"%d" % pid)
        worker.recv(1)
    finally:
        os.kill(pid, signal.SIGKILL)
        _, wait_status = os.waitpid(pid, 0)
        remove_folder(scratch)
    worker.send(b"%d" % os.waitstatus_to_exitcode(wait_status))


def be_child(descriptor: int, scratch: str) -> NoReturn:
    """In a new fork, answer the requests that come on this socket, and then exit."""
    requests = open(descriptor, "rb")  # noqa: SIM115
    replies = open(descriptor, "wb", closefd=False)  # noqa: SIM115
    student_side.serve(requests, replies, scratch, confined=True)
    os._exit(0)


def remove_folder(folder: bytes) -> None:
    """Remove a scratch folder, whatever the student's code has put in it."""
    try:
        shutil.rmtree(folder, ignore_errors=True)
    except RecursionError:  # Its folders are too deep for Python.
        subprocess.run(["rm", "-rf", folder], check=False)
