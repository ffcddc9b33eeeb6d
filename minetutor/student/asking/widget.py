"""A question on the page. The browser is not told the right answer until the reader has given theirs."""

from contextlib import suppress
from html import escape
from itertools import groupby
from pathlib import Path
from random import Random
from typing import Any

import ipywidgets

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


class AskWidget(GridWidget):
    _esm = script(WEB / "ask.js")
    _css = style(WEB / "ask.css")


class Still(Picture):
    """The question with its answer folded. As text, it is the question alone."""

    def __init__(self, question: Question, size: int, follow_up: list[Any]) -> None:
        self.question, self.size = question, size
        self.follow_up = Together(*(thing.picture() if isinstance(thing, Live) else thing for thing in follow_up))

    def board(self, *mark: Any) -> BoardPicture:
        return BoardPicture(self.question.panel(*mark), size=self.size)

    def __repr__(self) -> str:
        board = [repr(self.board())] if self.question.symbols else []
        choices = (f"- {choice}" for choice in self.question.choices)
        return "\n".join(filter(None, [self.question.prompt, self.question.listing(), *board, *choices]))

    def html(self) -> str:
        question = self.question
        choices = "".join(f"<li>{prose(choice)}</li>" for choice in question.choices)
        cells = self.board(*question.answer).html() if isinstance(question.answer, list) else ""
        answer = (
            f"<p><b>{prose(question.written_answer(question.answer))}</b></p>{cells}<p>{prose(question.reason)}</p>"
        )
        answer += self.follow_up.html() if self.follow_up.things else ""
        listing = question.code and f"<pre>{escape(question.listing())}</pre>"
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="border-left: 5px solid #1976d2; padding: 4px 12px">'
            f"<p><b>{prose(question.prompt)}</b></p>{listing}{self.board().html() if question.symbols else ''}"
            f"{choices and f'<ul>{choices}</ul>'}{fold('The answer', answer)}</div>"
        )


class Asking(Live):
    """See `ask`."""

    def __init__(self, question: Question, book: Record, size: int, follow_up: tuple[Any, ...]) -> None:
        self.question, self.record_key, self._book = question, key_of(question), book
        self._follow_up = [thing for part in follow_up for thing in (part if isinstance(part, list) else [part])]
        super().__init__(AskWidget("ask", self._frame, size, self._take))
        self._follow()

    def follow_ups(self) -> list[Any]:
        """What follows the answer: each widget, and a list for each run of other things."""
        runs = groupby(self._follow_up, lambda thing: isinstance(thing, ipywidgets.Widget))
        return [part for is_live, run in runs for part in (run if is_live else [list(run)])]

    def _follow(self) -> None:
        def still(things: list[Any]) -> ipywidgets.Widget:
            return ipywidgets.HTML(Together(*things).html(), _dom_classes=["minelib-then"])

        if self._follow_up and len(self.children) == 1 and self._theirs() is not None:
            self.children = (self.grid, *(still(x) if isinstance(x, list) else x for x in self.follow_ups()))

    def _theirs(self) -> Any:
        """The reader's first answer that fits the question as it is now, or None."""
        for entry in self._book.entries():
            if entry.event == "answer" and entry.exercise == self.record_key:
                with suppress(ValueError, TypeError, SyntaxError):
                    return self.question.read_answer(entry.answer)
        return None

    def _take(self, _action: str, given: Any) -> None:
        question = self.question
        theirs = question.read_answer(given)
        if self._theirs() is None:
            entry = Entry("answer", self.record_key, verdict=question.compare(theirs), question=question.prompt)
            entry.answer, entry.expected = question.written_answer(theirs), question.written_answer(question.answer)
            self._book.add(entry)
        self._follow()

    def _frame(self) -> Frame:
        question, theirs = self.question, self._theirs()
        frame: Frame = {"prompt": question.prompt, "kind": question.kind, "choices": list(question.choices)}
        frame |= {"code": question.listing(), "mark": list(question.mark)}
        board = {"symbols": question.symbols, "cell_shape": question._cell_shape._asdict(), "focus": question.focus}
        return {**frame, **board, "result": self._result(theirs)}

    def _result(self, theirs: Any) -> dict[str, Any] | None:
        if theirs is None:
            return None
        question = self.question
        yours, right = question.written_answer(theirs), question.written_answer(question.answer)
        is_same = question.compare(theirs) == "same"
        if question.kind == "number":
            close = ", which is close" if is_same else ""
            lead = f"Yes, {right}." if yours == right else f"You said {yours}{close}. It is {right}."
        elif is_same:
            lead = "Yes."
        else:
            lead = "It turns out otherwise." if question.choices else "Compare the two boards."
        texts = [question.reply_to(theirs), question.reason, self._book.trouble]
        return {"theirs": theirs, "answer": question.answer, "lead": lead, "texts": list(filter(None, texts))}

    def picture(self) -> Picture:
        return Still(self.question, self.grid.size, self._follow_up)


class Practice(Asking):
    """A fresh question from each of some generators in turn. The answers are not recorded."""

    def __init__(self, generators: list[Generator], size: int) -> None:
        self.generators, self._round = generators, 0
        super().__init__(generators[0].draw(Random()), Record(None), size, ())

    def _take(self, action: str, given: Any) -> None:
        if action != "another":
            return super()._take(action, given)
        self._round += 1
        self.question = self.generators[self._round % len(self.generators)].draw(Random())
        self._book = Record(None)

    def _frame(self) -> Frame:
        return super()._frame() | {"round": self._round}

    def picture(self) -> Picture:
        """It is always the same one, so that a stored notebook can be compared."""
        return Still(self.generators[0].draw(Random(0)), self.grid.size, [])
