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

COLORS, WARNING = {"right": "#2e9a4e", "not attempted": "#8792a0"}, "#d9730d"
CODE_STYLE = "margin: 6px 0; white-space: pre-wrap; word-break: normal; background: none"
MOST_SHOWN = 600  # cells
MOST_PRINTED = 12  # lines
INVITATION, FOR_HELP = "To step through it, run this in a new cell:", " For help:"


def drawable(value: Any) -> bool:
    return is_grid(value) and len(value) * len(value[0]) <= MOST_SHOWN


@dataclass
class Table:
    """One grid of an example."""

    title: str
    grid: list[list[Any]]
    mark: set[Cell] = field(default_factory=set)
    focus: Cell | None = None
    literal: set[Cell] = field(default_factory=set)  # cells to draw as they are written: 9, and not a mine
    heat: bool = False  # Its numbers are percentages, to be drawn as a heat map.
    cell_shape: CellShape = SQUARE

    def lines(self) -> list[str]:
        def written(row: int, col: int) -> str:
            value = self.grid[row][col]
            text = value if value in ("m", "_", "-", "F") else repr(value)[:12]
            return f"[{text}]" if (row, col) in self.mark else f" {text} "

        cells = [[written(r, c) for c in range(len(row))] for r, row in enumerate(self.grid)]
        width = max(len(cell) for row in cells for cell in row)
        lines = [f" {self.title}", *("".join(cell.center(width) for cell in row) for row in cells)]
        return [line.ljust(max(map(len, lines))) for line in lines]

    def as_data(self) -> dict[str, Any]:
        """The table for the record. A cell shows only a few characters, so a long value is cut."""
        grid = [[value if len(repr(value)) <= 24 else repr(value)[:12] for value in row] for row in self.grid]
        layers = {"mark": sorted(self.mark), "literal": sorted(self.literal), "focus": self.focus, "heat": self.heat}
        layers["hex"] = self.cell_shape == HEXAGON
        return {"title": self.title, "grid": grid} | {name: cells for name, cells in layers.items() if cells}

    @classmethod
    def from_data(cls, data: Any) -> "Table":
        """The reverse of `as_data`. Anything else is a ValueError or a TypeError."""
        if not isinstance(data, dict) or not drawable(data.get("grid")):
            raise ValueError("not a small grid")
        shape = shape_of(data["grid"])
        mark, literal = (set(require.cells(data.get(name, []), name, shape)) for name in ("mark", "literal"))
        focus = require.cell(data["focus"], shape) if "focus" in data else None
        heat, cell_shape = data.get("heat") is True, HEXAGON if data.get("hex") is True else SQUARE
        return cls(str(data.get("title"))[:80], data["grid"], mark, focus, literal, heat, cell_shape)

    def picture(self, size: int = CELL_SIZE) -> "BoardPicture":
        from minelib.display import show

        if self.heat:
            chances = {(row, col): self.grid[row][col] / 100 for row, col in all_cells(shape_of(self.grid))}
            return show(self.grid, self.title, chances=chances, size=size)
        picture = show(self.grid, self.title, mark=self.mark, focus=self.focus, colors=False, size=size)
        picture.panels[0].cell_shape = self.cell_shape
        for row, col in self.literal:
            picture.panels[0].symbols[row][col] = repr(self.grid[row][col])[:12]
        return picture


@dataclass(repr=False)
class Verdict:
    """The result of a check. `passed` is True or False, `mistake` is a short name or None, and `str` is the rest."""

    name: str
    status: Status
    summary: str
    mistake: str | None = None
    advice: str = ""
    tables: list[Table] = field(default_factory=list)
    details: str = ""  # values or a traceback, shown as code
    call: str = ""
    given: str = ""  # the arguments that it failed on, as code
    printed: str = ""  # by the function, on that input
    warning: str = ""  # about the record, and not about the answer
    display_with_help: Callable[[], None] | None = field(default=None, compare=False)  # shows it with buttons for help

    @property
    def passed(self) -> bool:
        return self.status == "right"

    def __bool__(self) -> bool:
        return self.passed

    def as_data(self) -> dict[str, Any]:
        texts = {name: value for name, value in vars(self).items() if name != "display_with_help"}
        return texts | {"tables": [table.as_data() for table in self.tables]}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Verdict":
        """The reverse of `as_data`. Anything else is a ValueError or a TypeError."""
        texts: dict[str, Any] = {name: str(value or "") for name, value in data.items() if name != "tables"}
        return cls(**texts, tables=[Table.from_data(table) for table in data.get("tables", [])])

    def _tables_as_text(self) -> str:
        columns = [table.lines() for table in self.tables]
        rows = zip_longest(*columns, fillvalue="")
        return "\n".join("   ".join(x.ljust(len(c[0])) for x, c in zip(row, columns)).rstrip() for row in rows)

    def _printed_briefly(self) -> str:
        lines = self.printed.rstrip("\n").split("\n")
        return "\n".join(lines[:MOST_PRINTED] + ["..."] * (len(lines) > MOST_PRINTED))

    def __repr__(self) -> str:
        paste = self.call and f"{INVITATION}\n{self.call}"
        printed = self.printed and f"It printed:\n{self._printed_briefly()}"
        parts = [f"{self.name}: {self.status}. {self.summary}", self._tables_as_text(), self.details, printed]
        return "\n\n".join(part for part in [*parts, self.advice, paste, self.warning] if part)

    def _ipython_display_(self) -> None:
        if not self.display_with_help:
            raise NotImplementedError  # IPython then uses `_repr_mimebundle_`.
        self.display_with_help()

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        parts = [f"<p><code>{html.escape(self.name)}</code>: <b>{self.status}.</b> {prose(self.summary)}</p>"]
        if self.tables:
            first, *rest = (table.picture() for table in self.tables)
            picture = sum(rest, first)
            parts += [
                picture.html(),
                f"<details><summary>As text</summary>{code(self._tables_as_text())}</details>",
            ]
        if self.details:
            parts.append(code(self.details))
        if self.printed:
            parts.append(f"<div>It printed:</div>{code(self._printed_briefly())}")
        if self.advice:
            lead, *more = sentences(self.advice)
            parts.append(f'<p style="margin: 8px 0"><b>{prose(lead)}</b> {prose(" ".join(more))}</p>')
        if self.call:
            parts.append(f"<div>{INVITATION}</div>{code(self.call)}")
        if self.warning:
            parts.append(f"<p><i>{prose(self.warning)}</i></p>")
        edge = (
            f"border-left: 5px solid {WARNING if self.mistake else COLORS.get(self.status, WARNING)}; padding: 4px 12px"
        )
        return {
            "text/plain": repr(self),
            "text/html": f'<div class="tex2jax_ignore mathjax_ignore" style="{edge}">{"".join(parts)}</div>',
        }


def code(text: str) -> str:
    return f'<pre style="{CODE_STYLE}">{html.escape(text)}</pre>'


@dataclass(frozen=True, repr=False)
class Note:
    """A hint, a solution or a report, written in Markdown."""

    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.text
