"""Refusing to `check` or `watch` from inside a function that one of them is running."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_running = threading.local()  # Its `name` is "check" or "watch" while this thread is in one.


class Nested(Exception):
    """`check` or `watch` was called by the function that one of them is running."""


@contextmanager
def alone(name: str) -> Iterator[None]:
    """Raise `Nested` if this thread is already inside such a block. `name` is for the message."""
    if getattr(_running, "name", None):
        raise Nested(
            f"`{name}` is inside the function that is being run. "
            "Move it to the left margin, below the function."
        )
    _running.name = name
    try:
        yield
    finally:
        _running.name = None
