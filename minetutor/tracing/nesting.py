"""Refusing `check`, `watch` and `yours` inside a function that is being checked or watched."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_running = threading.local()  # Its `name` says which of them this thread is in, if any.


class NestedRun(Exception):
    """One of them was called by the function that is being checked or watched."""


@contextmanager
def refusing_nesting(name: str) -> Iterator[None]:
    """Raise `NestedRun` if this thread is already in such a block. The message has `name`."""
    if getattr(_running, "name", None):
        raise NestedRun(
            f"`{name}` is inside the function that is being run. "
            "Move it to the left margin, outside the function."
        )
    _running.name = name
    try:
        yield
    finally:
        _running.name = None
