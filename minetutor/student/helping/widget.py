"""The buttons under a verdict. With no kernel, a reader is told what to type in their place."""

import html
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import ipywidgets
from IPython.display import display, publish_display_data

from minetutor.checking.verdict import FOR_HELP, INVITATION, Note, Verdict, code
from mineview.cell_symbols import CELL_SIZE
from mineview.pictures.picture import Picture, prose
from mineview.widgets.frames import Frame
from mineview.widgets.grid_widget import GridWidget, script, style
from mineview.widgets.live import Live

WEB = Path(__file__).with_name("web")


class HelpWidget(GridWidget):
    _esm = script(WEB / "help.js")
    _css = style(WEB / "help.css")


@dataclass(repr=False)
class ToType(Picture):
    """As text it is nothing, since the verdict's own text has all of it."""

    verdict: Verdict

    def __repr__(self) -> str:
        return ""

    def html(self) -> str:
        call, hint = self.verdict.call, "".join(self.verdict.summary.partition(FOR_HELP)[1:])
        lines = f"{hint and f'<p>{prose(hint)}</p>'}{call and f'<div>{html.escape(INVITATION)}</div>{code(call)}'}"
        return f'<div class="tex2jax_ignore mathjax_ignore" style="padding-left: 17px">{lines}</div>'


def shown(note: Note) -> ipywidgets.Output:
    data = {"text/markdown": note.text, "text/plain": note.text}
    outputs = [{"output_type": "display_data", "data": data, "metadata": {}}]
    return ipywidgets.Output(outputs=outputs, _dom_classes=["minelib-opened"])


class Help(Live):
    caption = ""

    def __init__(self, verdict: Verdict, hints: list[Callable[[], Note]], others: dict[str, Callable[[], Any]]) -> None:
        """others: for each further button, a function that makes a note or a widget."""
        self._verdict, self._hints, self._given = verdict, hints, 0
        self.makers, self._open = {label: cache(make) for label, make in others.items()}, dict[str, Any]()
        super().__init__(HelpWidget("help", self._frame, CELL_SIZE, self._press))

    def _frame(self) -> Frame:
        hint = "Hint" if not self._given else "Next hint" if self._given < len(self._hints) else "Hide the hints"
        buttons = [["Hint", hint, bool(self._given)]] * bool(self._hints)
        return {"buttons": buttons + [[label, label, label in self._open] for label in self.makers]}

    def _press(self, label: str) -> None:
        self._given = (self._given + (label == "Hint")) % (len(self._hints) + 1)
        if self._open.pop(label, None) is None and label != "Hint":
            made = self.makers[label]()
            self._open[label] = shown(made) if isinstance(made, Note) else made
        elif label == "Hint" and self._given:
            self._open[label] = shown(Note("\n\n".join(hint().text for hint in self._hints[: self._given])))
        self.children = (self.grid, *(self._open[name] for name in ["Hint", *self.makers] if name in self._open))

    def picture(self) -> Picture:
        return ToType(self._verdict)

    def show(self) -> None:
        """The verdict is an output of its own, so it waits for no widget and outlives its kernel."""
        brief = replace(self._verdict, call="", summary=self._verdict.summary.partition(FOR_HELP)[0])
        publish_display_data(brief._repr_mimebundle_() | {"text/plain": repr(self._verdict)})  # type: ignore[no-untyped-call]
        display(self)  # type: ignore[no-untyped-call]
