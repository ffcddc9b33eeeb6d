"""The buttons under a verdict. With no kernel, a reader is told what to type in their place."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import ipywidgets
from IPython.display import display, publish_display_data

from minetutor.checking.verdict import FOR_HELP, Note, Verdict, code_block, invitation_html
from mineview.cell_symbols import CELL_SIZE
from mineview.pictures.picture import Picture, prose
from mineview.widgets.frames import Frame
from mineview.widgets.grid_widget import GridWidget, script, style
from mineview.widgets.live import Live

WEB = Path(__file__).with_name("web")
HINT = "Hint"
LINES = "Build it from lines"


class HelpWidget(GridWidget):
    _esm = script(WEB / "help.js")
    _css = style(WEB / "help.css")


@dataclass(repr=False)
class WhatToType(Picture):
    """The code that does what the buttons would. It has no text, since the verdict's has it all."""

    verdict: Verdict

    def __repr__(self) -> str:
        return ""

    def html(self) -> str:
        content = code_block(self.verdict.lines) if self.verdict.lines else ""
        _, for_help, hint_call = self.verdict.summary.partition(FOR_HELP)
        if for_help:
            content += f"<p>{prose(for_help + hint_call)}</p>"
        if self.verdict.call:
            content += invitation_html(self.verdict.call)
        style = "padding-left: 17px"
        return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{content}</div>'


def note_panel(note: Note) -> ipywidgets.Output:
    """A widget that shows a note as Markdown."""
    data = {"text/markdown": note.text, "text/plain": note.text}
    outputs = [{"output_type": "display_data", "data": data, "metadata": {}}]
    return ipywidgets.Output(outputs=outputs, _dom_classes=["minelib-opened"])


class Help(Live):
    """A row of buttons, and below it the panels that they have opened."""

    caption = ""

    def __init__(
        self,
        verdict: Verdict,
        hints: Sequence[Callable[[], Note]],
        hints_opened: int,
        others: dict[str, Callable[[], Any]],
        has_tried: bool,
    ) -> None:
        """`hints` has a maker for each hint, and `others` one for each further button's label.

        The hints that the student has opened before are open from the start, and so are any lines
        that the verdict deals. Other lines wait until the student has tried, or read every hint.
        """
        self._verdict = verdict
        self._hints = hints
        self._hints_shown = hints_opened
        self._panels: dict[str, ipywidgets.Widget] = {}  # those that are open, by their buttons
        self.makers = {label: cache(maker) for label, maker in others.items()}
        self._offers_lines = has_tried or bool(verdict.lines)
        if verdict.lines:
            self._panels[LINES] = self.makers[LINES]()
        self._make_hint_panel()
        super().__init__(HelpWidget("help", self._frame, CELL_SIZE, self._press))
        self._show_panels()

    def _frame(self) -> Frame:
        """For each button, what it is known as, what it says, and whether its panel is open."""
        buttons = []
        if self._hints:
            buttons.append([HINT, self._hint_button_text(), self._hints_shown > 0])
        for label in self.makers:
            if label != LINES or self._offers_lines:
                buttons.append([label, label, label in self._panels])
        return {"buttons": buttons}

    def _hint_button_text(self) -> str:
        if self._hints_shown == 0:
            return "Hint"
        if self._hints_shown < len(self._hints):
            return "Next hint"
        return "Hide the hints"

    def _press(self, label: str) -> None:
        if label == HINT:
            # One more hint is shown or, after the last, none.
            self._hints_shown = (self._hints_shown + 1) % (len(self._hints) + 1)
            self._make_hint_panel()
        elif label in self._panels:
            del self._panels[label]
        else:
            made = self.makers[label]()
            self._panels[label] = note_panel(made) if isinstance(made, Note) else made
        self._show_panels()

    def _make_hint_panel(self) -> None:
        self._panels.pop(HINT, None)
        texts = [maker().text for maker in self._hints[: self._hints_shown]]
        if texts:
            self._panels[HINT] = note_panel(Note("\n\n".join(texts)))
        if texts and len(texts) == len(self._hints):
            self._offers_lines = True

    def _show_panels(self) -> None:
        open_labels = [name for name in [HINT, *self.makers] if name in self._panels]
        self.children = (self.grid, *(self._panels[name] for name in open_labels))

    def picture(self) -> Picture:
        return WhatToType(self._verdict)

    def show(self) -> None:
        """Display the verdict, and then the buttons.

        The verdict is an output of its own, so it waits for no widget and outlives its kernel.
        """
        summary, _, _ = self._verdict.summary.partition(FOR_HELP)
        without_help = replace(self._verdict, call="", lines="", summary=summary)
        data = {"text/plain": repr(self._verdict), "text/html": without_help.html()}
        publish_display_data(data)  # type: ignore[no-untyped-call]
        display(self)  # type: ignore[no-untyped-call]
