"""For each lesson, the code that draws and measures, and our functions that later cells need.

Start with `your_game`, the shortest, beside lesson 05. Two rules hold in every module here:

- Students' stored notebooks call these functions, so their names and arguments must not change.
- On the site, a cell that calls `figures.name(...)` loads only the libraries that this function's
  own body imports or plots with. So a `plot` call or an import must not move into a helper.

follow-up  a list of pictures and paragraphs, which `ask` shows once its question is answered.
measured   the dots of a plot, as {name: {x: y}}.
theory     the lines of a plot, in the same form.
work       a count of calls, turns of loops and items gone through: see `minetutor.measure`.
"""

from collections.abc import Callable, Sequence
from typing import Any

from minetutor import my_answer
from minetutor.measure.counts import work_or_reason
from minetutor.measure.no_count import Count, NoCount
from mineview.pictures.picture import Together

Function = Callable[..., Any]
Row = list[str | Count]  # of a table


def table(header: Sequence[str], rows: Sequence[Sequence[str | Count]]) -> Together:
    """Columns of text or counts, and below them the reason for any count that is missing.

    On a narrow page it scrolls, so that no number breaks.
    """
    texts = [list(header)]
    reasons = []
    for row in rows:
        texts.append([value if isinstance(value, str) else f"{value:,}" for value in row])
        reasons += [value.reason for value in row if isinstance(value, NoCount) and value.reason]
    widths = [max(len(text) for text in column) for column in zip(*texts)]
    lines = []
    for row_texts in texts:
        padded = [text.rjust(width) for text, width in zip(row_texts, widths)]
        lines.append("  ".join(padded))
    return Together("\n".join(lines), *dict.fromkeys(reasons))


def work_on_each(function: Function, cases: Sequence[Sequence[Any]]) -> list[Count]:
    """A function's work on ever larger arguments. Once it is stopped, there is no use going on."""
    counts: list[Count] = []
    was_stopped = False
    for arguments in cases:
        count = NoCount("not tried") if was_stopped else work_or_reason(function, arguments)
        counts.append(count)
        if isinstance(count, NoCount) and count.word == "stopped":
            was_stopped = True
    return counts


def yours(name: str) -> Function | None:
    """The reader's answer to this exercise, or None if there is none yet."""
    try:
        function = my_answer(name)
    except ValueError as reason:
        print(f"{name}: still the library's. {reason}")
        return None
    print(f"{name}: yours")
    return function
