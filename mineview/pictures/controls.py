"""A still picture of a box of plain ipywidgets, for a reader with no kernel.

It draws buttons, and stacks them as a `VBox` or an `HBox` does. Any other control is its words.
"""

import html
import re
from typing import Any, NamedTuple

import ipywidgets

from mineview.pictures.picture import INK, Picture, data_url, image_tag

# In pixels, as JupyterLab has them.
BUTTON_WIDTH = 148
HEIGHT = 28
MARGIN = 2
FONT_SIZE = 13
LETTER_WIDTH = 7.5  # a little over the average

BUTTONS = ipywidgets.Button, ipywidgets.ToggleButton
COLOR_OF_STYLE = {
    "primary": "#1976d2",
    "success": "#388e3c",
    "info": "#0097a7",
    "warning": "#f57c00",
    "danger": "#d32f2f",
}
PLAIN_COLOR = "#eeeeee"
LONGEST_ALT = 300  # characters


class Drawn(NamedTuple):
    """Some SVG whose top left corner is at (0, 0), and the room that it takes."""

    svg: str
    width: int
    height: int


class ControlsPicture(Picture):
    """A widget as it stands now. Its repr has a line for each label, control and row of buttons."""

    def __init__(self, widget: Any) -> None:
        self.lines = lines_of(widget)
        self.drawn = draw(widget) if has_buttons(widget) else None

    def __repr__(self) -> str:
        return "\n".join(self.lines)

    def html(self) -> str:
        if not self.drawn:
            text = "<br>".join(html.escape(line) for line in self.lines)
            return f'<p class="widget-words">{text}</p>' if text else ""
        shapes, width, height = self.drawn
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'font-family="sans-serif" font-size="{FONT_SIZE}">'
            f'<rect width="{width}" height="{height}" fill="white"/>{shapes}</svg>'
        )
        return image_tag(self.alt(), data_url("svg+xml", svg.encode()), width)

    def alt(self) -> str:
        text = f"Widgets, with each button in brackets: {'; '.join(self.lines)}"
        return text if len(text) <= LONGEST_ALT else text[:LONGEST_ALT] + " and so on"


# Words


def lines_of(widget: Any) -> list[str]:
    """The words of a widget and of all that is in it. Buttons side by side share a line."""
    if not isinstance(widget, ipywidgets.Box):
        words = words_of(widget)
        return [words] if words else []
    lines = [line for child in widget.children for line in lines_of(child)]
    is_row = isinstance(widget, ipywidgets.HBox) and len(lines) <= len(widget.children)
    return [" ".join(lines)] if is_row and has_buttons(widget) else lines


def words_of(control: Any) -> str:
    """A button's text in brackets, a label's text, or another control's description and value."""
    if isinstance(control, BUTTONS):
        return f"[{control.description or ' '}]"
    is_markup = isinstance(control, ipywidgets.HTML | ipywidgets.HTMLMath)
    if is_markup or not isinstance(control, ipywidgets.ValueWidget):
        return ""
    description = getattr(control, "description", "").rstrip(": ")
    value = getattr(control, "label", control.value)  # A choice has a label for its value.
    if description:
        return f"{description}: {value}"
    return str(value) if isinstance(control, ipywidgets.Label) else ""


# Drawing


def has_buttons(widget: Any) -> bool:
    """Whether a widget is a button, or has one in its rows and columns."""
    if isinstance(widget, ipywidgets.VBox | ipywidgets.HBox):
        return any(has_buttons(child) for child in widget.children)
    return isinstance(widget, BUTTONS)


def draw(widget: Any) -> Drawn:
    if isinstance(widget, ipywidgets.Box):
        parts = [draw(child) for child in widget.children]
        return stacked(parts, is_across=isinstance(widget, ipywidgets.HBox))
    if isinstance(widget, BUTTONS):
        return draw_button(widget)
    words = words_of(widget)
    if not words:
        return Drawn("", 0, 0)
    width = round(len(words) * LETTER_WIDTH) + 2 * MARGIN
    height = HEIGHT + 2 * MARGIN
    return Drawn(text_tag(words, MARGIN, height / 2, "start", INK), width, height)


def stacked(parts: list[Drawn], is_across: bool) -> Drawn:
    """The parts side by side, or else one below another."""
    groups = []
    width = 0
    height = 0
    for part in parts:
        if is_across:
            groups.append(f'<g transform="translate({width})">{part.svg}</g>')
            width += part.width
            height = max(height, part.height)
        else:
            groups.append(f'<g transform="translate(0 {height})">{part.svg}</g>')
            width = max(width, part.width)
            height += part.height
    return Drawn("".join(groups), width, height)


def draw_button(button: Any) -> Drawn:
    width = pixels(button.layout.width, BUTTON_WIDTH)
    height = pixels(button.layout.height, HEIGHT)
    style_color = COLOR_OF_STYLE.get(button.button_style)
    color = getattr(button.style, "button_color", None) or style_color or PLAIN_COLOR
    svg = (
        f'<rect x="{MARGIN}" y="{MARGIN}" width="{width}" height="{height}" '
        f'fill="{html.escape(color)}"/>'
    )
    if button.description:
        ink = "white" if style_color else INK
        svg += text_tag(button.description, MARGIN + width / 2, MARGIN + height / 2, "middle", ink)
    return Drawn(svg, width + 2 * MARGIN, height + 2 * MARGIN)


def text_tag(text: str, x: float, y: float, anchor: str, ink: str) -> str:
    """Text whose middle is at the height y."""
    place = f'x="{x:g}" y="{y:g}" dy="0.35em" text-anchor="{anchor}"'
    return f'<text {place} fill="{ink}">{html.escape(text)}</text>'


def pixels(length: str | None, usual: int) -> int:
    """A length such as "32px" as a number. For a length of any other kind, the usual one."""
    match = re.fullmatch(r"(\d+)px", length or "")
    return int(match[1]) if match else usual
