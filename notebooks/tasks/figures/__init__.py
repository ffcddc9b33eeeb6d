"""For each lesson, the code that draws and measures, and our functions that later cells need.

Start with `your_game`, the shortest, beside lesson 05. Two rules hold in every module here:

- Students' stored notebooks call these functions, so their names and arguments must not change.
- On the site, a cell that calls `figures.name(...)` loads only the libraries that this function's
  own body imports or plots with. So a `plot` call or an import must not move into a helper.

follow-up  a list of pictures and paragraphs, which `ask` shows once its question is answered.
measured   the dots of a plot, as {name: {x: y}}.
theory     the lines of a plot, in the same form.
work       a count of calls, turns of loops and items searched: see `minetutor.measure`.
"""

from collections.abc import Callable, Sequence
from typing import Any

from minetutor import my_answer
from mineview.pictures.picture import Together

Function = Callable[..., Any]
Row = list[str | int]  # of a table


def table(header: Sequence[str], rows: Sequence[Sequence[str | int]]) -> Together:
    """Columns of text or whole numbers. On a narrow page it scrolls, so that no number breaks."""
    texts = [list(header)]
    for row in rows:
        texts.append([f"{value:,}" if isinstance(value, int) else value for value in row])
    widths = [max(len(text) for text in column) for column in zip(*texts)]
    lines = []
    for row_texts in texts:
        padded = [text.rjust(width) for text, width in zip(row_texts, widths)]
        lines.append("  ".join(padded))
    return Together("\n".join(lines))


def yours(name: str) -> Function | None:
    """The reader's answer to this exercise, or None if there is none yet."""
    try:
        function = my_answer(name)
    except ValueError as reason:
        print(f"{name}: still the library's. {reason}")
        return None
    print(f"{name}: yours")
    return function
