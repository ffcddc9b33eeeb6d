"""What the checker says, as text and as Jupyter shows it."""

import html
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, Literal

from minelib import require
from minelib.grid import Cell, all_cells, shape_of
from mineview.cell_shapes import HEXAGON, SQUARE, CellShape
from mineview.cell_symbols import CELL_SIZE
from mineview.pictures.picture import prose
from mineview.values import is_grid
from mineview.wording import sentences

if TYPE_CHECKING:
    from mineview.pictures.boards import BoardPicture

Status = Literal["right", "wrong", "crashed", "too slow", "not attempted"]

STATUS_COLORS = {"right": "#2e9a4e", "not attempted": "#8792a0"}
WARNING_COLOR = "#d9730d"  # for every other status, and for a shortcut
CODE_STYLE = "margin: 6px 0; white-space: pre-wrap; word-break: normal; background: none"

MOST_SHOWN = 600  # cells of a table
MOST_PRINTED = 12  # lines
MOST_IN_CELL = 12  # characters that a cell shows
MOST_STORED_IN_CELL = 24  # A value with more characters than this is stored as it is shown.
MOST_IN_TITLE = 80  # characters

INVITATION = "To step through it, run this in a new cell:"
FOR_HELP = " For help:"


def drawable(value: Any) -> bool:
    """Whether a plain value is a grid that is small enough to draw."""
    return is_grid(value) and len(value) * len(value[0]) <= MOST_SHOWN


def short_repr(value: Any) -> str:
    """As much of a value's repr as a cell shows."""
    return repr(value)[:MOST_IN_CELL]


@dataclass
class Table:
    """One grid of an example."""

    title: str
    grid: list[list[Any]]
    mark: set[Cell] = field(default_factory=set)
    focus: Cell | None = None
    literal: set[Cell] = field(default_factory=set)  # cells to draw as written: 9, and not a mine
    heat: bool = False  # Its numbers are percentages, to be drawn as a heat map.
    cell_shape: CellShape = SQUARE

    def lines(self) -> list[str]:
        """The title and the rows as text, padded to one width."""
        rows = []
        for r, values in enumerate(self.grid):
            rows.append([self._cell_text(r, c) for c in range(len(values))])
        cell_width = max(len(cell) for row in rows for cell in row)

        lines = [f" {self.title}"]
        for row in rows:
            lines.append("".join(cell.center(cell_width) for cell in row))
        width = max(map(len, lines))
        return [line.ljust(width) for line in lines]

    def _cell_text(self, row: int, col: int) -> str:
        """A cell's value, in brackets if it is marked."""
        value = self.grid[row][col]
        text = value if value in ("m", "_", "-", "F") else short_repr(value)
        is_marked = (row, col) in self.mark
        return f"[{text}]" if is_marked else f" {text} "

    def as_data(self) -> dict[str, Any]:
        """The table for the record, without its empty fields."""

        def stored(value: Any) -> Any:
            is_long = len(repr(value)) > MOST_STORED_IN_CELL
            return short_repr(value) if is_long else value

        grid = [[stored(value) for value in row] for row in self.grid]
        optional = {
            "mark": sorted(self.mark),
            "literal": sorted(self.literal),
            "focus": self.focus,
            "heat": self.heat,
            "hex": self.cell_shape == HEXAGON,
        }
        filled = {name: value for name, value in optional.items() if value}
        return {"title": self.title, "grid": grid, **filled}

    @classmethod
    def from_data(cls, data: Any) -> "Table":
        """The reverse of `as_data`. Anything else is a ValueError or a TypeError."""
        if not isinstance(data, dict) or not drawable(data.get("grid")):
            raise ValueError("not a small grid")
        title = str(data.get("title"))[:MOST_IN_TITLE]
        table = cls(title, data["grid"], heat=data.get("heat") is True)
        shape = shape_of(table.grid)
        table.mark = set(require.cells(data.get("mark", []), "mark", shape))
        table.literal = set(require.cells(data.get("literal", []), "literal", shape))
        if "focus" in data:
            table.focus = require.cell(data["focus"], shape)
        if data.get("hex") is True:
            table.cell_shape = HEXAGON
        return table

    def picture(self, size: int = CELL_SIZE) -> "BoardPicture":
        """The table drawn as a board, with cells of this many pixels."""
        from minelib.display import show

        if self.heat:
            cells = all_cells(shape_of(self.grid))
            chances = {(row, col): self.grid[row][col] / 100 for row, col in cells}
            return show(self.grid, self.title, chances=chances, size=size)

        picture = show(
            self.grid, self.title, mark=self.mark, focus=self.focus, colors=False, size=size
        )
        panel = picture.panels[0]
        panel.cell_shape = self.cell_shape
        for row, col in self.literal:
            panel.symbols[row][col] = short_repr(self.grid[row][col])
        return picture


@dataclass
class FailingCall:
    """The call that a verdict shows, as `watch` needs it. It is never stored."""

    function: Callable[..., Any]
    args: tuple[Any, ...]  # as the case has them, so a Seed still stands for its generator
    hexagons: bool = False


@dataclass(repr=False)
class Verdict:
    """The result of a check.

    `passed` is True or False, `mistake` is a short name or None, and `str` gives the rest.
    """

    name: str
    status: Status
    summary: str
    mistake: str | None = None
    advice: str = ""
    tables: list[Table] = field(default_factory=list)
    details: str = ""  # values or a traceback, shown as code
    call: str = ""  # code to paste into a cell, which steps through the call that failed
    given: str = ""  # the arguments that it failed on, as code
    printed: str = ""  # by the function, on that input
    warning: str = ""  # about the record, and not about the answer
    lines: str = ""  # to be put in order, if that is the exercise
    # What `call` says, as objects, for the button that steps through it.
    failing_call: FailingCall | None = field(default=None, compare=False)
    # Shows the verdict with its buttons for help.
    display_with_help: Callable[[], None] | None = field(default=None, compare=False)

    @property
    def passed(self) -> bool:
        return self.status == "right"

    def __bool__(self) -> bool:
        return self.passed

    def as_data(self) -> dict[str, Any]:
        """The verdict's texts and tables, for JSON."""
        return {
            "name": self.name,
            "status": self.status,
            "summary": self.summary,
            "mistake": self.mistake,
            "advice": self.advice,
            "tables": [table.as_data() for table in self.tables],
            "details": self.details,
            "call": self.call,
            "given": self.given,
            "printed": self.printed,
            "warning": self.warning,
        }

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Verdict":
        """The reverse of `as_data`. Anything else is a ValueError or a TypeError."""
        values: dict[str, Any] = {}
        for name, value in data.items():
            if name == "tables":
                values[name] = [Table.from_data(table) for table in value]
            else:
                values[name] = str(value or "")
        return cls(**values)

    def __repr__(self) -> str:
        parts = [f"{self.name}: {self.status}. {self.summary}"]
        parts += [self._tables_as_text(), self.details]
        if self.printed:
            parts.append(f"It printed:\n{self._printed_briefly()}")
        parts += [self.advice, self.lines]
        if self.call:
            parts.append(f"{INVITATION}\n{self.call}")
        parts.append(self.warning)
        return "\n\n".join(part for part in parts if part)

    def html(self) -> str:
        """The verdict as HTML, with a bar down its left side in the color of its status."""
        name = f"<code>{html.escape(self.name)}</code>"
        parts = [f"<p>{name}: <b>{self.status}.</b> {prose(self.summary)}</p>"]
        if self.tables:
            parts.append(self._tables_as_html())
        if self.details:
            parts.append(code_block(self.details))
        if self.printed:
            parts.append("<div>It printed:</div>" + code_block(self._printed_briefly()))
        if self.advice:
            parts.append(self._advice_as_html())
        if self.lines:
            parts.append(code_block(self.lines))
        if self.call:
            parts.append(invitation_html(self.call))
        if self.warning:
            parts.append(f"<p><i>{prose(self.warning)}</i></p>")

        color = STATUS_COLORS.get(self.status, WARNING_COLOR)
        if self.mistake:
            color = WARNING_COLOR
        style = f"border-left: 5px solid {color}; padding: 4px 12px"
        return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{"".join(parts)}</div>'

    def _ipython_display_(self) -> None:
        if not self.display_with_help:
            raise NotImplementedError  # IPython then uses `_repr_mimebundle_`.
        self.display_with_help()

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/plain": repr(self), "text/html": self.html()}

    def _tables_as_text(self) -> str:
        """The tables side by side."""
        columns = [table.lines() for table in self.tables]
        widths = [len(column[0]) for column in columns]
        lines = []
        for pieces in zip_longest(*columns, fillvalue=""):
            padded = [piece.ljust(width) for piece, width in zip(pieces, widths)]
            lines.append("   ".join(padded).rstrip())
        return "\n".join(lines)

    def _tables_as_html(self) -> str:
        """The tables in one picture, with their text folded below it."""
        first, *rest = [table.picture() for table in self.tables]
        picture = sum(rest, start=first)
        text = code_block(self._tables_as_text())
        return f"{picture.html()}<details><summary>As text</summary>{text}</details>"

    def _advice_as_html(self) -> str:
        """The advice, with its first sentence in bold."""
        first, *rest = sentences(self.advice)
        return f'<p style="margin: 8px 0"><b>{prose(first)}</b> {prose(" ".join(rest))}</p>'

    def _printed_briefly(self) -> str:
        """The first few lines that the function printed."""
        lines = self.printed.rstrip("\n").split("\n")
        if len(lines) > MOST_PRINTED:
            lines = [*lines[:MOST_PRINTED], "..."]
        return "\n".join(lines)


def code_block(text: str) -> str:
    """Code or values as HTML."""
    return f'<pre style="{CODE_STYLE}">{html.escape(text)}</pre>'


def invitation_html(call: str) -> str:
    """The invitation to step through a call, above the code to paste."""
    return f"<div>{INVITATION}</div>{code_block(call)}"


@dataclass(frozen=True, repr=False)
class Note:
    """A hint, a solution or a report, written in Markdown."""

    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.text
