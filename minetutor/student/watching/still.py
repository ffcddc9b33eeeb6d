"""A trace without a browser: as text, and as a picture of its most telling step."""

import html

from minetutor.student.watching.captions import captions, ending
from minetutor.student.watching.scenes import ABSENT, Stage
from minetutor.tracing.syntax import own_lines
from minetutor.tracing.trace import Access, Put, Step
from mineview.cell_symbols import BLANK
from mineview.pictures.boards import BoardPicture
from mineview.pictures.panel import Panel
from mineview.pictures.picture import Picture, prose
from mineview.pictures.rows import Pile

MOST_TOLD = 20  # steps, of which the last few are the end


def is_telling(step: Step) -> bool:
    return any(
        event.wraps if isinstance(event, Access) else isinstance(event, Put) and event.again for event in step.events
    )


class Still(Picture):
    def __init__(self, stage: Stage, size: int) -> None:
        self.stage, self.size, self.trace, self.captions = stage, size, stage.trace, captions(stage.trace)

    def __repr__(self) -> str:
        steps = zip(self.trace.steps, self.captions)
        lines = [
            f"{n}. {step.quote()}  {caption}".replace("`", "").rstrip() for n, (step, caption) in enumerate(steps, 1)
        ]
        if len(lines) > MOST_TOLD:
            lines[MOST_TOLD - 4 : -3] = ["..."]
        printed = [f"It printed:\n{self.trace.outcome.printed[:1000].rstrip()}"] if self.trace.outcome.printed else []
        return "\n".join([f"{self.trace.steps[0].call.text}: {ending(self.trace)}", *lines, *printed])

    def chosen(self) -> int:
        """The first wrap or repeat, unless the call crashes of something else; or else a step that lights a cell."""
        steps = self.trace.steps
        error = self.trace.outcome.error
        if error and not self.trace.outcome.stopped and not isinstance(error, RecursionError):
            return len(steps) - 1
        if swaps := [n for n, deck in enumerate(self.stage.decks) if deck.moved]:
            return swaps[len(swaps) // 2]
        lit = [n for n, step in enumerate(steps) if any(self.stage.lights(step))] or [len(steps) - 1]
        return next((n for n in lit if is_telling(steps[n])), lit[len(lit) // 2])

    def panel(self, step: Step, name: str) -> Panel:
        symbols = [[BLANK if symbol == ABSENT else symbol for symbol in row] for row in self.stage.symbols(step, name)]
        rows, cols = self.stage.shapes[name]
        lit = [
            (r, c)
            for board, (r, c), _, _ in self.stage.lights(step)
            if board == name and 0 <= r < rows and 0 <= c < cols
        ]
        return Panel(symbols, name, mark=sorted(set(lit)), cell_shape=self.stage.cell_shape)

    def html(self) -> str:
        step = self.trace.steps[number := self.chosen()]
        lines = [
            f"<b>▶ {text}</b>" if page is step.call.page and n in own_lines(step.node) else f"  {text}"
            for page, n in self.stage.lines
            for text in [html.escape(page.lines[n - 1])]
        ]
        rows = [rows[number] for rows in self.stage.rows]
        panels = [self.panel(step, name) for name in self.stage.shapes]
        return (
            f'<div class="tex2jax_ignore mathjax_ignore">'
            f"<p><b>Step {number + 1:,}.</b> {prose(self.captions[number])}</p>"
            f"<pre>{chr(10).join(lines)}</pre>{BoardPicture(*panels, size=self.size).html() if panels else ''}"
            f"{''.join(row.html() for row in rows if isinstance(row, Pile) or row.cards)}"
            f"<p>{ending(self.trace)}</p></div>"
        )
