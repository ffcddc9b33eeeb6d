"""A question: what it asks, how an answer to it is read and written, and what is said in reply."""

import ast
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from numbers import Real
from pathlib import Path
from typing import Any, Literal

from minelib import require
from minelib.grid import Cell, shape_of
from minetutor.checking.declaring import declare
from mineview.cell_shapes import cell_shape_of
from mineview.cell_symbols import symbols_of
from mineview.pictures.panel import Panel

Kind = Literal["number", "choice", "cells", "order"]

MOST_CELLS, MOST_CHOICES = 600, 12


class Clash(ValueError):
    """Two of a question's answers are the same, so it cannot tell them apart."""


@dataclass(eq=False, repr=False)
class Question:
    """Declares a question for `ask`. In its texts, `this` is shown as code.

    answer: a number, one of the choices, a set of cells to click, or a list of cells to click in order.
    reason: shown with the right answer.
    choices: the answers to choose from.
    replies: for a tempting wrong choice, number or cell, a sentence of its own.
    mistakes: pairs of a wrong answer and its reply. If the answer is text, these make the other choices.
    within: how far off a number may be and still count as the same.
    board: anything that `show` can draw. Cells are clicked on it, and for other questions it is a picture.
    focus: a cell of the board to outline.
    mark: cells of the board to outline more lightly.
    code: a listing, which is shown with line numbers.

    >>> Question("corner", "How many neighbors has a corner?", 3, replies={2: "One more meets it at a corner."})
    <Question corner>
    """

    name: str
    prompt: str
    answer: Any
    reason: str = ""
    _: KW_ONLY
    choices: Sequence[str] = ()
    replies: Mapping[Any, str] = field(default_factory=dict)
    mistakes: Sequence[tuple[Any, str]] = ()
    within: float = 0
    board: Any = None
    focus: Cell | None = None
    mark: Iterable[Cell] = ()
    code: str = ""

    def __post_init__(self) -> None:
        for name in "name", "prompt", "reason", "code":
            if not isinstance(getattr(self, name), str):
                raise TypeError(f"A question's {name} must be text.")
        if self.mistakes:
            self._take_mistakes()
        self.symbols = [] if self.board is None else symbols_of(self.board)
        self._cell_shape = cell_shape_of(self.board)
        if sum(map(len, self.symbols)) > MOST_CELLS:
            raise ValueError(f"The board of {self.name} may have at most {MOST_CELLS} cells.")
        if self.focus is not None:
            self.focus = self._cell(self.focus)
        self.mark = sorted(map(self._cell, self.mark))
        if isinstance(self.choices, str) or not all(isinstance(choice, str) for choice in self.choices):
            raise TypeError(f"The choices of {self.name} must be a list of strings.")
        if len(set(self.choices)) != len(self.choices) or len(self.choices) == 1 or len(self.choices) > MOST_CHOICES:
            raise ValueError(f"{self.name} needs from 2 to {MOST_CHOICES} choices, all different.")
        if not isinstance(self.within, Real) or not self.within >= 0:
            raise ValueError(f"`within` of {self.name} must be a number, 0 or more.")
        self.kind: Kind = kind_of(self.name, self.answer, self.choices)
        self.answer = self.read_answer(self.answer)
        for wrong in self.replies:  # A reply that no answer could reach is a slip of the pen.
            self.read_answer([wrong] if self.kind in ("cells", "order") else wrong)
        self.file: Path | None = declare("question", self)

    def __repr__(self) -> str:
        return f"<Question {self.name}>"

    def _take_mistakes(self) -> None:
        wrong = dict(self.mistakes)
        is_near = (isinstance(x, Real) and abs(x - self.answer) <= self.within for x in wrong)
        if len(wrong) < len(self.mistakes) or self.answer in wrong or any(is_near):
            raise Clash(f"Each mistake of {self.name} needs an answer of its own, which is not the right one.")
        self.replies = wrong | dict(self.replies)
        if isinstance(self.answer, str) and not self.choices:
            self.choices = sorted([self.answer, *wrong])

    def panel(self, *mark: Cell) -> Panel:
        return Panel(self.symbols, mark=[*self.mark, *mark], focus=self.focus, cell_shape=self._cell_shape)

    def listing(self) -> str:
        lines = self.code.strip("\n").splitlines()
        return "\n".join(f"{number:{len(str(len(lines)))}}  {line}" for number, line in enumerate(lines, 1))

    def _cell(self, cell: Any) -> Cell:
        if not self.symbols:
            raise ValueError(f"{self.name} is about cells, so it needs a board.")
        return require.cell(cell, shape_of(self.symbols))

    def read_answer(self, given: Any) -> Any:
        """An answer, from code, the browser or the record. One that does not fit the question is a ValueError."""
        if self.kind == "choice":
            if given not in self.choices:
                raise ValueError(f"{given!r} is not one of the choices.")
            return given
        if self.kind == "number":
            return number_in(str(given))
        cells = list(
            dict.fromkeys(map(self._cell, ast.literal_eval(f"[{given}]") if isinstance(given, str) else given))
        )
        if not cells:
            raise ValueError("Click at least one cell. A guess is fine.")
        return cells if self.kind == "order" else sorted(cells)

    def written_answer(self, answer: Any) -> str:
        """An answer as text, which `read_answer` can read."""
        if self.kind == "number":
            return f"{answer:,.10g}"
        return str(answer) if self.kind == "choice" else ", ".join(map(str, answer))

    def compare(self, theirs: Any) -> Literal["same", "lower", "higher", "other"]:
        if self.kind != "number":
            return "same" if theirs == self.answer else "other"
        if abs(theirs - self.answer) <= self.within + 1e-9:
            return "same"
        return "lower" if theirs < self.answer else "higher"

    def reply_to(self, theirs: Any) -> str:
        """What this one answer deserves to be told. A cell has a reply for being clicked, or for being left out."""
        if self.compare(theirs) == "same":
            return ""
        if self.kind in ("number", "choice"):
            return self.replies.get(theirs, "")
        moved = {
            cell for pair in zip(theirs, self.answer) if self.kind == "order" and len(set(pair)) > 1 for cell in pair
        }
        return next(
            (self.replies[cell] for cell in self.replies if cell in (set(theirs) ^ set(self.answer)) | moved), ""
        )


def kind_of(name: str, answer: Any, choices: Sequence[str]) -> Kind:
    if choices:
        return "choice"
    if isinstance(answer, set | frozenset | list):
        return "order" if isinstance(answer, list) else "cells"
    if isinstance(answer, Real) and not isinstance(answer, bool):
        return "number"
    raise TypeError(f"The answer to {name} must be a number, one of its `choices`, or a set or a list of cells.")


def number_in(text: str) -> float:
    """A number as a person types it: 12, 12.5, 12,5, 3,048, 12% or 1/8."""
    plain = "".join(text[:100].split()).removesuffix("%").replace("−", "-")
    plain = plain.replace(",", "" if re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", plain) else ".")
    top, slash, bottom = plain.partition("/")
    with suppress(ValueError, ZeroDivisionError):
        if math.isfinite(number := float(top) / float(bottom if slash else 1)):
            return number
    raise ValueError("Type one number, such as 12 or 3.5. A guess is fine.")
