"""For each lesson, the code that draws and measures, and our versions of functions that later cells need."""

from collections.abc import Callable, Sequence
from typing import Any

from minetutor import my_answer
from mineview.pictures.picture import Together

Function = Callable[..., Any]


def table(header: Sequence[str], rows: Sequence[Sequence[Any]]) -> Together:
    """Columns of text or whole numbers. On a narrow page it scrolls, so that no number breaks."""
    lines = [list(header), *([f"{x:,}" if isinstance(x, int) else x for x in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines)]
    return Together("\n".join("  ".join(map(str.rjust, line, widths)) for line in lines))


def yours(name: str) -> Function | None:
    """The reader's answer to this exercise, or None if there is none yet."""
    try:
        function = my_answer(name)
    except ValueError as reason:
        print(f"{name}: still the library's. {reason}")
        return None
    print(f"{name}: yours")
    return function
