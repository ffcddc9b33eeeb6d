"""Keeping a student's function from the page and the keyboard, and giving it room to recurse.

These are settings of the whole of Python, and a board's click can run on a second thread while a check is running.
So the first call to arrive changes them, the last to leave puts them back, and each thread's printing is kept apart.
"""

import builtins
import io
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

MOST_NESTED = 4  # calls on one thread. Each is given more room to recurse, so without a limit Python would crash.

lock = threading.Lock()
pads: list[tuple[int, "Scratchpad"]] = []  # for each call that is under way, its thread and its pad
usual: list[tuple[Any, str, Any]] = []  # for each setting that is changed, its owner, its name and its old value
usual_depth: list[int] = []  # the limit on recursion, as the first call found it


class Scratchpad(io.StringIO):
    """Keeps the start of what is printed, and drops the rest. A display is printed too, once `displays` are used up."""

    def __init__(self, room: int = 1000, displays: int = 0) -> None:
        super().__init__()
        self.room, self.displays = room, displays

    def write(self, text: str) -> int:
        super().write(text[: max(0, self.room - self.tell())])
        return len(text)

    def close(self) -> None:
        """It stays open, whatever the student's code does to sys.stdout."""


def my_pads() -> list[Scratchpad]:
    return [pad for thread, pad in pads if thread == threading.get_ident()]


class Diverted:
    """Stands in for a stream. It is the innermost pad of the thread that uses it, if that has one."""

    def __init__(self, stream: Any) -> None:
        self.stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr([self.stream, *my_pads()][-1], name)


def refuse_input(*_: Any, **__: Any) -> None:
    raise EOFError("nobody can answer input() here")


def refuse_exit() -> None:
    raise SystemExit("exit() was called")


def print_display(data: dict[str, Any], *_: Any, **__: Any) -> None:
    print(data.get("text/plain", ""))


def swap(owner: Any, name: str, value: Any) -> None:
    usual.append((owner, name, getattr(owner, name)))
    setattr(owner, name, value)


def divert(owner: Any, name: str, instead: Callable[..., None]) -> None:
    """On a thread that has a pad, call another function in place of this one."""
    real = getattr(owner, name)

    def diverted(*args: Any, **options: Any) -> Any:
        pad = [None, *my_pads()][-1]
        if pad and pad.displays and instead is print_display:
            pad.displays -= 1
        elif pad:
            return instead(*args, **options)
        return real(*args, **options)

    swap(owner, name, diverted)


def take_over() -> None:
    usual_depth[:] = [sys.getrecursionlimit()]
    swap(sys, "stdout", Diverted(sys.stdout))
    swap(sys, "stderr", Diverted(sys.stderr))
    divert(builtins, "input", refuse_input)
    if shell := "IPython" in sys.modules and sys.modules["IPython"].get_ipython():
        divert(shell.display_pub, "publish", print_display)
        divert(shell.display_pub, "clear_output", lambda *_, **__: None)
        if hasattr(shell, "ask_exit"):
            divert(shell, "ask_exit", refuse_exit)


def give_back() -> None:
    while usual:
        setattr(*usual.pop())
    sys.setrecursionlimit(*usual_depth)


@contextmanager
def quietly(pad: Scratchpad, more_depth: int) -> Iterator[None]:
    entry = threading.get_ident(), pad
    if len(my_pads()) == MOST_NESTED:
        raise RecursionError("a function that a board is running keeps making boards that run it")
    with lock:
        if not pads:
            take_over()
        pads.append(entry)
        sys.setrecursionlimit(max(sys.getrecursionlimit(), usual_depth[0] + more_depth * len(pads)))
    try:
        yield
    finally:
        with lock:
            pads.remove(entry)
            if not pads:
                give_back()
