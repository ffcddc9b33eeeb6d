"""`watch`: a function, step by step."""

import copy
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from minetutor.student.magics import restore_source
from minetutor.tracing.nesting import alone
from minetutor.tracing.tracer import record
from mineview.cell_shapes import HEXAGON, SQUARE
from mineview.cell_symbols import CELL_SIZE
from mineview.wording import brief

if TYPE_CHECKING:
    from minetutor.student.watching.widget import Watch


@contextmanager
def standing_in(arguments: tuple[Any, ...], space: dict[str, Any]) -> Iterator[tuple[Any, ...]]:
    """Copies of the arguments. A notebook's variable that is one of them is the copy too, for as long as this lasts."""
    copies: dict[int, Any] = {}
    try:
        given = copy.deepcopy(arguments, copies)
    except (TypeError, RecursionError) as error:
        raise TypeError(f"watch works on copies of the arguments, and one of these cannot be copied: {error}") from None
    originals = {name: value for name, value in space.items() if id(value) in copies}
    space.update({name: copies[id(value)] for name, value in originals.items()})
    try:
        yield given
    finally:
        space.update({name: value for name, value in originals.items() if space.get(name) is copies[id(value)]})


def watch(function: Callable[..., Any], *arguments: Any, size: int = CELL_SIZE, hexagons: bool = False) -> "Watch":
    """Run a function, and step through what it did: its lines, its variables, and the cells that it read and wrote.

    The function is given copies of the arguments. `size` is the width of a cell in pixels; 60 suits a projector.
    `hexagons=True` draws its boards as honeycombs.

    >>> def north(B, row, col):
    ...     return B[row - 1][col]
    >>> watch(north, [["_", "_"], ["m", "_"]], 0, 0)
    north(B, 0, 0): It returns after 2 steps.
    1. line 1, def north(B, row, col)  north(B, 0, 0) begins.
    2. line 2, return B[row - 1][col]  B[-1][0] wraps around to (1, 0), which is 'm'. north returns 'm'.
    """
    from minetutor.student.watching.widget import Watch

    if not callable(function):
        raise TypeError(
            f"watch needs your function itself and then its arguments, but was given {brief(function)}. "
            "Write watch(f, B), and not watch(f(B))."
        )
    restore_source(function)
    with alone("watch"), standing_in(arguments, getattr(inspect.unwrap(function), "__globals__", {})) as given:
        trace = record(function, given)
    if not trace.steps:
        if isinstance(trace.outcome.error, TypeError):
            raise TypeError(f"watch could not call your function with these arguments: {trace.outcome.error}")
        name = getattr(function, "__name__", "this function")
        raise ValueError(f"There is no Python source for {name} to step through. Define it in a cell or a file.")
    return Watch(trace, size, HEXAGON if hexagons else SQUARE)
