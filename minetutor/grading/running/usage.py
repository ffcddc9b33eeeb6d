"""What a student's process has used, measured from outside, in the same way on every system."""

import hashlib
import os
import stat
import time
from collections.abc import Callable

import psutil

TICK = 0.25  # seconds between looks at a process
IDLE = TICK / 5  # A process that computes for less than this in a tick may be waiting.
MOST_FILES = 10_000  # in a scratch folder

# A process in one of these states has not chosen to wait.
HELD_UP = psutil.STATUS_STOPPED, psutil.STATUS_TRACING_STOP, psutil.STATUS_DISK_SLEEP


def processor_seconds(process: psutil.Process) -> float:
    """How long a process has spent computing since it started."""
    times = process.cpu_times()
    return float(times.user + times.system)


def waits_by_choice(process: psutil.Process, is_unanswered: Callable[[], bool]) -> bool:
    """Whether an idle process waits a whole tick by choice, and not for its turn on a busy machine.

    Not every system will say, so this thread races it. The two get equal turns, so a process that
    wants to compute will have had `IDLE` seconds long before this thread has had a whole `TICK`.
    """
    thread_finish = time.thread_time() + TICK
    process_finish = processor_seconds(process) + IDLE
    while time.thread_time() < thread_finish:
        if not is_unanswered() or process.status() in HELD_UP:
            return False
        if processor_seconds(process) >= process_finish:
            return False
        hashlib.sha256(bytes(1_000_000))  # Hashing lets the worker's other thread run meanwhile.
    return True


def folder_fits(folder: str, most_bytes: int) -> bool:
    """Whether a folder holds at most this many bytes. One that cannot be searched does not fit."""
    total_bytes = 0
    paths = [folder]  # The loop goes on to the paths that it adds.
    for count, path in enumerate(paths):
        try:
            status = os.lstat(path)
            total_bytes += status.st_size
            if stat.S_ISDIR(status.st_mode):
                paths += [os.path.join(path, name) for name in os.listdir(path)]
        except FileNotFoundError:
            continue
        except OSError:
            return False
        if total_bytes > most_bytes or count > MOST_FILES:
            return False
    return True
