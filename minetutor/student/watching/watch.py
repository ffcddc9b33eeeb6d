"""`watch`: a function, step by step."""

import copy
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from minetutor.student.magics import restore_source
from minetutor.tracing.nesting import refusing_nesting
from minetutor.tracing.tracer import record
from mineview.cell_shapes import HEXAGON, SQUARE
from mineview.cell_symbols import CELL_SIZE
from mineview.wording import brief

if TYPE_CHECKING:
    from minetutor.student.watching.widget import Watch


def watch(
    function: Callable[..., Any], *arguments: Any, size: int = CELL_SIZE, hexagons: bool = False
) -> "Watch":
    """Run a function, and step through its lines, its variables, and the cells it read and wrote.

    The function is given copies of the arguments. `size` is the width of a cell in pixels; 60 suits
    a projector. `hexagons=True` draws its boards as honeycombs.

    >>> def north(B, row, col):
    ...     return B[row - 1][col]
    >>> watch(north, [["_", "_"], ["m", "_"]], 0, 0)  # doctest: +NORMALIZE_WHITESPACE
    north(B, 0, 0): It returns after 2 steps.
    1. line 1, def north(B, row, col)  north(B, 0, 0) begins.
    2. line 2, return B[row - 1][col]  B[-1][0] wraps around to (1, 0), which is 'm'.
       north returns 'm'.
    """
    from minetutor.student.watching.widget import Watch

    if not callable(function):
        raise TypeError(
            "watch needs your function itself and then its arguments, "
            f"but was given {brief(function)}. Write watch(f, B), and not watch(f(B))."
        )
    restore_source(function)
    namespace = getattr(inspect.unwrap(function), "__globals__", {})
    with refusing_nesting("watch"), copies_of(arguments, namespace) as copies:
        trace = record(function, copies)

    if trace.steps:
        return Watch(trace, size, HEXAGON if hexagons else SQUARE)
    error = trace.outcome.error
    if isinstance(error, TypeError):
        raise TypeError(f"watch could not call your function with these arguments: {error}")
    name = getattr(function, "__name__", "this function")
    raise ValueError(
        f"There is no Python source for {name} to step through. Define it in a cell or a file."
    )


@contextmanager
def copies_of(arguments: tuple[Any, ...], namespace: dict[str, Any]) -> Iterator[tuple[Any, ...]]:
    """Deep copies of the arguments.

    Within the block, a notebook's variable that holds an argument or a part of one holds its copy.
    """
    copy_by_id: dict[int, Any] = {}
    try:
        copies = copy.deepcopy(arguments, copy_by_id)
    except (TypeError, RecursionError) as error:
        raise TypeError(
            f"watch works on copies of the arguments, and one of these cannot be copied: {error}"
        ) from None

    originals = {name: value for name, value in namespace.items() if id(value) in copy_by_id}
    for name, original in originals.items():
        namespace[name] = copy_by_id[id(original)]
    try:
        yield copies
    finally:
        for name, original in originals.items():
            is_still_the_copy = namespace.get(name) is copy_by_id[id(original)]
            if is_still_the_copy:
                namespace[name] = original
