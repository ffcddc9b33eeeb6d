"""Refusing to `check` or `watch` from inside a function that one of them is running."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_running = threading.local()  # Its `name` is "check" or "watch" while this thread is in one.


class NestedRun(Exception):
    """`check` or `watch` was called by the function that one of them is running."""


@contextmanager
def refusing_nesting(name: str) -> Iterator[None]:
    """Raise `NestedRun` if this thread is already in such a block. The message has `name`."""
    if getattr(_running, "name", None):
        raise NestedRun(
            f"`{name}` is inside the function that is being run. "
            "Move it to the left margin, below the function."
        )
    _running.name = name
    try:
        yield
    finally:
        _running.name = None
