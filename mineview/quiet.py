"""Keeping a student's function from the page and the keyboard, and giving it room to recurse.

These are settings of the whole of Python, and a board's click can run on a second thread while a
check is running. So the first call to arrive changes them, the last to leave puts them back, and
each thread's printing is kept apart. Start reading at `quietly`.
"""

import builtins
import io
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

# Calls on one thread. Each is given more room to recurse, so without a limit Python would crash.
MOST_NESTED = 4


class Scratchpad(io.StringIO):
    """Keeps the first `room` characters that are printed, and drops the rest.

    The first so many `displays` reach the page. Any later display is printed here as text.
    """

    def __init__(self, room: int = 1000, displays: int = 0) -> None:
        super().__init__()
        self.room = room
        self.displays = displays

    def write(self, text: str) -> int:
        room_left = max(0, self.room - self.tell())
        super().write(text[:room_left])
        return len(text)

    def close(self) -> None:
        """Stay open, whatever the student's code does to sys.stdout."""


lock = threading.Lock()  # held while any of these three is changed
calls_under_way: list[tuple[int, Scratchpad]] = []  # (thread, pad), oldest first
replaced: list[tuple[Any, str, Any]] = []  # (owner, name, original), for each changed attribute
usual_recursion_limit = 0  # as the first call found it


@contextmanager
def quietly(pad: Scratchpad, more_depth: int) -> Iterator[None]:
    """Send this thread's output to the pad, refuse its input, and raise the recursion limit."""
    if len(pads_of_this_thread()) == MOST_NESTED:
        raise RecursionError("a function that a board is running keeps making boards that run it")
    this_call = (threading.get_ident(), pad)
    with lock:
        if not calls_under_way:
            change_settings()
        calls_under_way.append(this_call)
        depth_needed = usual_recursion_limit + more_depth * len(calls_under_way)
        sys.setrecursionlimit(max(sys.getrecursionlimit(), depth_needed))
    try:
        yield
    finally:
        with lock:
            calls_under_way.remove(this_call)
            if not calls_under_way:
                restore_settings()


def pads_of_this_thread() -> list[Scratchpad]:
    """The pad of each call that is under way on this thread. The innermost is last."""
    return [pad for thread, pad in calls_under_way if thread == threading.get_ident()]


def change_settings() -> None:
    """Put a stand-in in the place of each way to the page or the keyboard."""
    global usual_recursion_limit
    usual_recursion_limit = sys.getrecursionlimit()
    replace(sys, "stdout", DivertedStream(sys.stdout))
    replace(sys, "stderr", DivertedStream(sys.stderr))
    divert(builtins, "input", refuse_input)

    if "IPython" not in sys.modules:
        return
    shell = sys.modules["IPython"].get_ipython()
    if shell is None:
        return
    divert(shell.display_pub, "publish", print_display)
    divert(shell.display_pub, "clear_output", do_nothing)
    if hasattr(shell, "ask_exit"):
        divert(shell, "ask_exit", refuse_exit)


def restore_settings() -> None:
    """Undo `change_settings`."""
    while replaced:
        owner, name, original = replaced.pop()
        setattr(owner, name, original)
    sys.setrecursionlimit(usual_recursion_limit)


def replace(owner: Any, name: str, value: Any) -> None:
    """Set an attribute, and keep the original for `restore_settings`."""
    replaced.append((owner, name, getattr(owner, name)))
    setattr(owner, name, value)


class DivertedStream:
    """Stands in for a stream. A thread that has a pad gets its innermost pad instead."""

    def __init__(self, stream: Any) -> None:
        self.stream = stream

    def __getattr__(self, name: str) -> Any:
        pads = pads_of_this_thread()
        if pads:
            return getattr(pads[-1], name)
        return getattr(self.stream, name)


def divert(owner: Any, name: str, instead: Callable[..., None]) -> None:
    """On a thread that has a pad, call another function in place of this one."""
    original = getattr(owner, name)

    def diverted(*args: Any, **options: Any) -> Any:
        pads = pads_of_this_thread()
        if not pads:
            return original(*args, **options)
        pad = pads[-1]
        if instead is print_display and pad.displays:
            pad.displays -= 1
            return original(*args, **options)
        return instead(*args, **options)

    replace(owner, name, diverted)


# What a student's code calls in place of `input`, `exit`, `display` and `clear_output`


def refuse_input(*_: Any, **__: Any) -> None:
    raise EOFError("nobody can answer input() here")


def refuse_exit() -> None:
    raise SystemExit("exit() was called")


def print_display(data: dict[str, Any], *_: Any, **__: Any) -> None:
    print(data.get("text/plain", ""))


def do_nothing(*_: Any, **__: Any) -> None:
    pass
