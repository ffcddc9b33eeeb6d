"""A slider that redraws a picture."""

import html
from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets

from minelib import require, slips
from mineview.cell_symbols import CELL_SIZE
from mineview.pictures.picture import Picture
from mineview.widgets.frames import describe
from mineview.widgets.grid_widget import GridWidget
from mineview.widgets.live import Live
from mineview.wording import brief

MOST_VALUES = 100_000


class Slider(Live):
    """The widget that `slider` returns: a control, above the picture for the control's value."""

    def __init__(
        self, draw: Callable[[Any], Picture], label: str, values: list[Any], start: Any
    ) -> None:
        self._draw = draw
        self.control = ipywidgets.SelectionSlider(
            options=[(str(value), value) for value in values],
            value=start,
            description=label,
            style={"description_width": "initial"},
            layout={"width": "min(95%, 560px)"},
        )
        self._shown = self.picture_for(start)
        self._output = ipywidgets.HTML(self._shown.html())
        self.control.observe(self._redraw, "value")
        notice = GridWidget("notice", draw=lambda: {}, size=CELL_SIZE)
        super().__init__(notice, self.control, self._output)

    def picture_for(self, value: Any) -> Picture:
        """The picture that the slider's function draws for one value."""
        picture = self._draw(value)
        if not isinstance(picture, Picture):
            raise TypeError(
                "A slider's function must return show(...) or plot(...), "
                f"but it returned {picture!r}."
            )
        return picture

    def _redraw(self, change: Any) -> None:
        """Show the picture for the control's new value, or the error in drawing it."""
        try:
            self._shown = self.picture_for(change.new)
            self._output.value = self._shown.html()
        except Exception as error:  # Jupyter would show it nowhere.
            self._output.value = f'<pre role="alert">{html.escape(describe(error))}</pre>'

    def picture(self) -> Picture:
        return self._shown


@slips.example('slider(lambda n: show(Board.random(9, 9, n)), "mines", range(20))')
def slider(
    draw: Callable[[Any], Picture], label: str, values: Iterable[Any], start: Any = None
) -> Slider:
    """A slider over `values`, above the picture `draw(value)`.

    It begins at `start`, or at the first value.

    >>> from minelib import show
    >>> slider(lambda n: show([[n]]), "n", range(9), start=3)
    A board (1×1)
    3
    """
    values = list(require.few(values, "A slider's list of values", MOST_VALUES))
    if not values:
        raise ValueError("A slider needs at least one value.")
    if start is None:
        start = values[0]
    elif start not in values:
        raise ValueError(
            f"start is {start!r}, which is not one of the slider's values. "
            f"They go from {brief(values[0])} to {brief(values[-1])}: {brief(values)}."
        )
    return Slider(draw, label, values, start)
