"""A question on the page. The browser is not told the right answer until the reader answers."""

from contextlib import suppress
from html import escape
from pathlib import Path
from random import Random
from typing import Any

import ipywidgets

from minelib.grid import Cell
from minetutor.student.asking.generator import Generator
from minetutor.student.asking.question import Question
from minetutor.student.catalog import key_of
from minetutor.student.record import Entry, Record
from mineview.pictures.boards import BoardPicture
from mineview.pictures.folds import fold
from mineview.pictures.picture import Picture, Together, prose
from mineview.widgets.frames import Frame
from mineview.widgets.grid_widget import GridWidget, script, style
from mineview.widgets.live import Live

WEB = Path(__file__).with_name("web")
BOX_STYLE = "border-left: 5px solid #1976d2; padding: 4px 12px"


class AskWidget(GridWidget):
    _esm = script(WEB / "ask.js")
    _css = style(WEB / "ask.css")


class StillQuestion(Picture):
    """The question with its answer folded. As text, it is the question alone."""

    def __init__(self, question: Question, size: int, follow_up: list[Any]) -> None:
        self.question = question
        self.size = size
        pictures = [thing.picture() if isinstance(thing, Live) else thing for thing in follow_up]
        self.follow_up = Together(*pictures)

    def board(self, *mark: Cell) -> BoardPicture:
        """The question's board, with these cells marked."""
        return BoardPicture(self.question.panel(*mark), size=self.size)

    def __repr__(self) -> str:
        question = self.question
        parts = [question.prompt, question.listing()]
        if question.symbols:
            parts.append(repr(self.board()))
        parts += [f"- {choice}" for choice in question.choices]
        return "\n".join(part for part in parts if part)

    def html(self) -> str:
        question = self.question
        content = f"<p><b>{prose(question.prompt)}</b></p>"
        if question.code:
            content += f"<pre>{escape(question.listing())}</pre>"
        if question.symbols:
            content += self.board().html()
        if question.choices:
            items = "".join(f"<li>{prose(choice)}</li>" for choice in question.choices)
            content += f"<ul>{items}</ul>"
        content += fold("The answer", self._answer_html())
        return f'<div class="tex2jax_ignore mathjax_ignore" style="{BOX_STYLE}">{content}</div>'

    def _answer_html(self) -> str:
        """The right answer, the reason for it, and the follow-up."""
        question = self.question
        content = f"<p><b>{prose(question.written_answer(question.answer))}</b></p>"
        if question.is_about_cells:
            content += self.board(*question.answer).html()
        content += f"<p>{prose(question.reason)}</p>"
        if self.follow_up.things:
            content += self.follow_up.html()
        return content


class Asking(Live):
    """A question that takes one answer, and records it. See `ask`."""

    def __init__(
        self, question: Question, book: Record, size: int, follow_up: tuple[Any, ...]
    ) -> None:
        self.question = question
        self.record_key = key_of(question)
        self._book = book
        self._follow_up: list[Any] = []
        for part in follow_up:
            if isinstance(part, list):
                self._follow_up.extend(part)
            else:
                self._follow_up.append(part)
        super().__init__(AskWidget("ask", self._frame, size, self._take))
        self._show_follow_up_if_answered()

    def follow_ups(self) -> list[Any]:
        """What follows the answer: each widget, and a list for each run of other things."""
        parts: list[Any] = []
        for thing in self._follow_up:
            if isinstance(thing, ipywidgets.Widget):
                parts.append(thing)
            elif parts and isinstance(parts[-1], list):
                parts[-1].append(thing)
            else:
                parts.append([thing])
        return parts

    def _show_follow_up_if_answered(self) -> None:
        is_shown = len(self.children) > 1
        if not self._follow_up or is_shown or self._first_answer() is None:
            return
        widgets = []
        for part in self.follow_ups():
            if isinstance(part, list):
                content = Together(*part).html()
                widgets.append(ipywidgets.HTML(content, _dom_classes=["minelib-then"]))
            else:
                widgets.append(part)
        self.children = (self.grid, *widgets)

    def _first_answer(self) -> Any:
        """The reader's first answer that fits the question as it is now, or None."""
        for entry in self._book.about(self.record_key):
            if entry.event == "answer":
                with suppress(ValueError, TypeError, SyntaxError):
                    return self.question.read_answer(entry.answer)
        return None

    def _take(self, action: str, given: Any) -> None:
        """Take an answer from the browser. Only the first is recorded."""
        question = self.question
        answer = question.read_answer(given)
        if self._first_answer() is None:
            entry = Entry(
                "answer",
                self.record_key,
                verdict=question.compare(answer),
                question=question.prompt,
                answer=question.written_answer(answer),
                expected=question.written_answer(question.answer),
            )
            self._book.add(entry)
        self._show_follow_up_if_answered()

    def _frame(self) -> Frame:
        """All that web/ask.js needs."""
        question = self.question
        given = self._first_answer()
        return {
            "prompt": question.prompt,
            "kind": question.kind,
            "choices": list(question.choices),
            "code": question.listing(),
            "mark": list(question.mark),
            "symbols": question.symbols,
            "cell_shape": question.cell_shape._asdict(),
            "focus": question.focus,
            "result": None if given is None else self._result(given),
        }

    def _result(self, given: Any) -> dict[str, Any]:
        """What the reader is shown once they have answered."""
        question = self.question
        texts = [question.reply_to(given), question.reason, self._book.trouble]
        return {
            "theirs": given,
            "answer": question.answer,
            "lead": opening_sentence(question, given),
            "texts": [text for text in texts if text],
        }

    def picture(self) -> Picture:
        return StillQuestion(self.question, self.grid.size, self._follow_up)


def opening_sentence(question: Question, given: Any) -> str:
    """The words that first tell a reader how their answer stands to the right one."""
    is_same = question.compare(given) == "same"
    if question.kind == "number":
        said = question.written_answer(given)
        right = question.written_answer(question.answer)
        if said == right:
            return f"Yes, {right}."
        close = ", which is close" if is_same else ""
        return f"You said {said}{close}. It is {right}."
    if is_same:
        return "Yes."
    if question.choices:
        return "It turns out otherwise."
    return "Compare the two boards."


class Practice(Asking):
    """A fresh question from each of some generators in turn. The answers are not recorded."""

    def __init__(self, generators: list[Generator], size: int) -> None:
        self.generators = generators
        self._round = 0
        question = generators[0].draw(Random())
        super().__init__(question, Record(None), size, follow_up=())

    def _take(self, action: str, given: Any) -> None:
        """Take an answer, or a request for another question."""
        if action != "another":
            super()._take(action, given)
            return
        self._round += 1
        generator = self.generators[self._round % len(self.generators)]
        self.question = generator.draw(Random())
        self._book = Record(None)

    def _frame(self) -> Frame:
        return super()._frame() | {"round": self._round}

    def picture(self) -> Picture:
        """A question from a fixed seed, so that a stored notebook can be compared."""
        question = self.generators[0].draw(Random(0))
        return StillQuestion(question, self.grid.size, follow_up=[])
