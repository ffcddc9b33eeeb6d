"""A trace without a browser: as text, and as a picture of its most telling step."""

from html import escape

from minetutor.student.watching.captions import captions, ending
from minetutor.student.watching.stage import ABSENT, Stage
from minetutor.tracing.syntax import own_lines
from minetutor.tracing.trace import Access, Put, Step
from mineview.cell_symbols import BLANK
from mineview.pictures.boards import BoardPicture
from mineview.pictures.panel import Panel
from mineview.pictures.picture import Picture, prose
from mineview.pictures.rows import Pile

FIRST_STEPS = 16  # that the text of a long trace has
LAST_STEPS = 3
MOST_PRINTED = 1000  # characters


def wraps_or_repeats(step: Step) -> bool:
    """Whether a step uses an index that wraps around, or adds an item that was there already."""
    for event in step.events:
        if isinstance(event, Access) and event.wraps:
            return True
        if isinstance(event, Put) and event.again:
            return True
    return False


class StillTrace(Picture):
    """As text, a line for each step. As a picture, the code and the boards at one step."""

    def __init__(self, stage: Stage, size: int) -> None:
        self.stage = stage
        self.size = size
        self.trace = stage.trace
        self.captions = captions(stage.trace)

    def __repr__(self) -> str:
        lines = []
        for number, (step, caption) in enumerate(zip(self.trace.steps, self.captions), 1):
            line = f"{number}. {step.quote()}  {caption}"
            lines.append(line.replace("`", "").rstrip())
        shortened = [*lines[:FIRST_STEPS], "...", *lines[-LAST_STEPS:]]
        if len(shortened) < len(lines):
            lines = shortened

        printed = self.trace.outcome.printed
        if printed:
            lines += ["It printed:", printed[:MOST_PRINTED].rstrip()]
        heading = f"{self.trace.steps[0].call.text}: {ending(self.trace)}"
        return "\n".join([heading, *lines])

    def html(self) -> str:
        number = self.most_telling_step()
        step = self.trace.steps[number]
        content = f"<p><b>Step {number + 1:,}.</b> {prose(self.captions[number])}</p>"
        content += self.code_html(step)
        panels = [self.panel(step, board) for board in self.stage.shapes]
        if panels:
            content += BoardPicture(*panels, size=self.size).html()
        for strip in self.stage.strips_at(step):
            if isinstance(strip, Pile) or strip.cards:
                content += strip.html()
        content += f"<p>{ending(self.trace)}</p>"
        return f'<div class="tex2jax_ignore mathjax_ignore">{content}</div>'

    def most_telling_step(self) -> int:
        """The index of the step to draw.

        That is a crash, or else the middle swap of a deck, or else the first wrap or repeat that
        lights a cell, or else the middle one of the steps that light a cell.
        """
        steps = self.trace.steps
        last = len(steps) - 1
        outcome = self.trace.outcome
        ran_away = outcome.stopped or isinstance(outcome.error, RecursionError)
        if outcome.error and not ran_away:
            return last

        swaps = [i for i, deck in enumerate(self.stage.decks) if deck.moved]
        if swaps:
            return swaps[len(swaps) // 2]

        lit = [i for i, step in enumerate(steps) if any(self.stage.lights(step))]
        for i in lit:
            if wraps_or_repeats(steps[i]):
                return i
        return lit[len(lit) // 2] if lit else last

    def code_html(self, step: Step) -> str:
        """The listing, with a pointer at a step's own lines."""
        lines = []
        for line in self.stage.lines:
            text = escape(line.text)
            if line.page is step.call.page and line.number in own_lines(step.node):
                lines.append(f"<b>▶ {text}</b>")
            else:
                lines.append(f"  {text}")
        return "<pre>" + "\n".join(lines) + "</pre>"

    def panel(self, step: Step, board: str) -> Panel:
        """A board after a step, with a mark on each cell that the step lights."""
        symbols = []
        for row in self.stage.symbols(step, board):
            symbols.append([BLANK if symbol == ABSENT else symbol for symbol in row])
        rows, cols = self.stage.drawn_shapes[board]
        lit = {light.cell for light in self.stage.lights(step) if light.board == board}
        marked = [(r, c) for r, c in sorted(lit) if 0 <= r < rows and 0 <= c < cols]
        return Panel(symbols, board, mark=marked, cell_shape=self.stage.cell_shape)
