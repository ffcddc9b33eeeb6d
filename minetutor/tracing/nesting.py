"""Refusing to `check` or `watch` from inside a function that one of them is running."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

busy = threading.local()


class Nested(Exception):
    """`check` or `watch` was called by the function that one of them is running."""


@contextmanager
def alone(name: str) -> Iterator[None]:
    if getattr(busy, "name", None):
        raise Nested(
            f"`{name}` is inside the function that is being run. Move it to the left margin, below the function."
        )
    busy.name = name
    try:
        yield
    finally:
        busy.name = None
