"""A question: what it asks, how an answer to it is read and written, and what is said in reply."""

import ast
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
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

MOST_CELLS = 600
MOST_CHOICES = 12
MOST_TYPED = 100  # characters of a number that are read
ROUNDING = 1e-9  # Numbers that are this close count as the same.
WITH_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")  # such as 3,048 or -1,000.5


class Clash(ValueError):
    """Two of a question's answers are the same, so it cannot tell them apart."""


@dataclass(eq=False, repr=False)
class Question:
    """Declares a question for `ask`. In its texts, `this` is shown as code.

    answer: a number, one of the choices, a set of cells to click, or a list of cells to click in
        order.
    reason: shown with the right answer.
    choices: the answers to choose from.
    replies: for a tempting wrong choice, number or cell, a sentence of its own.
    mistakes: pairs of a wrong answer and its reply. If the answer is text, these make the other
        choices.
    within: how far off a number may be and still count as the same.
    board: anything that `show` can draw. Cells are clicked on it, and for other questions it is a
        picture.
    focus: a cell of the board to outline.
    mark: cells of the board to outline more lightly.
    code: a listing, which is shown with line numbers.
    follow_up: a function that gives what to show once the question is answered: a picture, a live
        widget, a paragraph, or a list of them. Each of its parameters is given the notebook's
        variable of that name.

    >>> replies = {2: "One more meets it at a corner."}
    >>> Question("corner", "How many neighbors has a corner?", 3, replies=replies)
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
    follow_up: Callable[..., Any] | None = None

    def __post_init__(self) -> None:
        for name in "name", "prompt", "reason", "code":
            if not isinstance(getattr(self, name), str):
                raise TypeError(f"A question's {name} must be text.")
        if self.follow_up is not None and not callable(self.follow_up):
            raise TypeError(f"The follow-up of {self.name} must be a function that gives it.")
        if self.mistakes:
            self._add_mistakes()
        self._read_board()
        self._require_choices()
        if not isinstance(self.within, Real) or not self.within >= 0:
            raise ValueError(f"`within` of {self.name} must be a number, 0 or more.")

        self.kind: Kind = kind_of(self.name, self.answer, self.choices)
        self.answer = self.read_answer(self.answer)
        for wrong in self.replies:  # Refuse a reply that no answer could reach.
            self.read_answer([wrong] if self.is_about_cells else wrong)
        self.file: Path | None = declare("question", self)

    def __repr__(self) -> str:
        return f"<Question {self.name}>"

    def _add_mistakes(self) -> None:
        """Turn `mistakes` into replies and, if the answer is text, into choices."""
        replies = dict(self.mistakes)
        has_repeats = len(replies) < len(self.mistakes)
        if has_repeats or self.answer in replies or any(map(self._is_near_answer, replies)):
            raise Clash(
                f"Each mistake of {self.name} needs an answer of its own, "
                "which is not the right one."
            )
        self.replies = replies | dict(self.replies)
        if isinstance(self.answer, str) and not self.choices:
            self.choices = sorted([self.answer, *replies])

    def _is_near_answer(self, wrong: Any) -> bool:
        """Whether a wrong answer is a number that `within` would accept."""
        return isinstance(wrong, Real) and bool(abs(wrong - self.answer) <= self.within)

    def _read_board(self) -> None:
        """Work out how the board is drawn, and require `focus` and `mark` to be on it."""
        self.symbols = [] if self.board is None else symbols_of(self.board)
        self.cell_shape = cell_shape_of(self.board)
        if sum(len(row) for row in self.symbols) > MOST_CELLS:
            raise ValueError(f"The board of {self.name} may have at most {MOST_CELLS} cells.")
        if self.focus is not None:
            self.focus = self._require_cell(self.focus)
        self.mark = sorted(self._require_cell(cell) for cell in self.mark)

    def _require_choices(self) -> None:
        """Refuse choices that cannot be offered. A question need not have any."""
        choices = self.choices
        if isinstance(choices, str) or not all(isinstance(choice, str) for choice in choices):
            raise TypeError(f"The choices of {self.name} must be a list of strings.")
        has_repeats = len(set(choices)) < len(choices)
        if has_repeats or len(choices) == 1 or len(choices) > MOST_CHOICES:
            raise ValueError(f"{self.name} needs from 2 to {MOST_CHOICES} choices, all different.")

    def _require_cell(self, cell: Any) -> Cell:
        if not self.symbols:
            raise ValueError(f"{self.name} is about cells, so it needs a board.")
        return require.cell(cell, shape_of(self.symbols))

    @property
    def is_about_cells(self) -> bool:
        """Whether it is answered by clicking on its board."""
        return self.kind in ("cells", "order")

    def panel(self, *mark: Cell) -> Panel:
        """The board to draw, with these cells marked as well as its own."""
        marked = [*self.mark, *mark]
        return Panel(self.symbols, mark=marked, focus=self.focus, cell_shape=self.cell_shape)

    def listing(self) -> str:
        """The question's code, with line numbers."""
        lines = self.code.strip("\n").splitlines()
        width = len(str(len(lines)))
        return "\n".join(f"{number:{width}}  {line}" for number, line in enumerate(lines, 1))

    def read_answer(self, given: Any) -> Any:
        """An answer from code, the browser or the record. One that does not fit is a ValueError."""
        if self.kind == "choice":
            if given not in self.choices:
                raise ValueError(f"{given!r} is not one of the choices.")
            return given
        if self.kind == "number":
            return number_in(str(given))

        if isinstance(given, str):
            given = ast.literal_eval(f"[{given}]")
        clicked = [self._require_cell(cell) for cell in given]
        cells = list(dict.fromkeys(clicked))
        if not cells:
            raise ValueError("Click at least one cell. A guess is fine.")
        return cells if self.kind == "order" else sorted(cells)

    def written_answer(self, answer: Any) -> str:
        """An answer as text, which `read_answer` can read."""
        if self.kind == "number":
            return f"{answer:,.10g}"
        if self.kind == "choice":
            return str(answer)
        return ", ".join(str(cell) for cell in answer)

    def compare(self, given: Any) -> Literal["same", "lower", "higher", "other"]:
        """How a reader's answer stands to the right one."""
        if self.kind != "number":
            return "same" if given == self.answer else "other"
        if abs(given - self.answer) <= self.within + ROUNDING:
            return "same"
        return "lower" if given < self.answer else "higher"

    def reply_to(self, given: Any) -> str:
        """The reply to a reader's wrong answer, or "" if it has none."""
        if self.compare(given) == "same":
            return ""
        if not self.is_about_cells:
            return self.replies.get(given, "")
        wrong_cells = self._wrong_cells(given)
        for cell, reply in self.replies.items():
            if cell in wrong_cells:
                return reply
        return ""

    def _wrong_cells(self, clicked: list[Cell]) -> set[Cell]:
        """The cells that were wrongly clicked, left out, or put in the wrong place in the order."""
        wrong = set(clicked) ^ set(self.answer)
        if self.kind == "order":
            for cell, right_cell in zip(clicked, self.answer):
                if cell != right_cell:
                    wrong |= {cell, right_cell}
        return wrong


def kind_of(name: str, answer: Any, choices: Sequence[str]) -> Kind:
    """The kind of question that has this answer."""
    if choices:
        return "choice"
    if isinstance(answer, list):
        return "order"
    if isinstance(answer, set | frozenset):
        return "cells"
    if isinstance(answer, Real) and not isinstance(answer, bool):
        return "number"
    raise TypeError(
        f"The answer to {name} must be a number, one of its `choices`, or a set or a list of cells."
    )


def number_in(text: str) -> float:
    """A number as a person types it: 12, 12.5, 12,5, 3,048, 12% or 1/8."""
    text = "".join(text[:MOST_TYPED].split())
    text = text.removesuffix("%").replace("\N{MINUS SIGN}", "-")
    if WITH_THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    text = text.replace(",", ".")  # Any other comma is a decimal point.

    numerator, slash, denominator = text.partition("/")
    with suppress(ValueError, ZeroDivisionError):
        number = float(numerator)
        if slash:
            number /= float(denominator)
        if math.isfinite(number):
            return number
    raise ValueError("Type one number, such as 12 or 3.5. A guess is fine.")
