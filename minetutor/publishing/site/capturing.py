"""While a reading page is built, the kernel displays each widget as the data that web/widgets.js needs."""

import html
import os
from random import Random
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from minetutor.checking.answer_code import keep
from minetutor.checking.verdict import Verdict
from minetutor.publishing.site.worker import frozen
from minetutor.student.asking.widget import Asking, Practice
from minetutor.student.helping.widget import Help
from minetutor.student.progress import Overview
from minetutor.student.record import Record
from mineview.pictures.picture import Together
from mineview.widgets.drawing import Drawing
from mineview.widgets.editor import Editor
from mineview.widgets.frames import describe
from mineview.widgets.live import Live
from mineview.widgets.player import Player
from mineview.widgets.sliders import Slider

WIDGET = "application/vnd.minetutor.widget+json"
MOST_POSITIONS = 100  # of a slider
VARIANTS = 20  # of each generator, for practice


def data_of(live: Live) -> dict[str, Any]:
    grid = live.grid
    data = {"mode": grid.mode, "frame": grid.frame, "size": grid.size, "summary": grid.summary}
    if isinstance(live, Slider):
        return data | slider_data(live)
    if isinstance(live, Editor):
        return data | {"start": frozen(live.board), "frame": grid.frame | Drawing(live.board).frame()}
    if isinstance(live, Player):
        functions = getattr(live.controller.rules, "functions", {})
        kept = {role: keep(function, role) for role, function in functions.items()}
        if any(code.problem for code in kept.values()):  # It cannot be run anywhere else.
            return {"html": live.picture().html()}
        return data | {"start": frozen(live.game, kept)}
    if isinstance(live, Practice):
        drawn = (each.draw(Random(seed)) for seed in range(VARIANTS) for each in live.generators)
        rounds = [data_of(Asking(question, Record(None), grid.size, ())) for question in drawn]
        return rounds[0] | {"frame": rounds[0]["frame"] | {"round": 0}, "marking": None, "rounds": rounds}
    if isinstance(live, Asking):
        question = live.question
        marking = {
            "key": live.record_key,
            "expected": question.written_answer(question.answer),
            "answer": question.answer,
        }
        marking |= {"within": question.within, "replies": list(question.replies.items()), "reason": question.reason}
        sequels = (x for x in live.follow_ups() if isinstance(x, Live | list))
        then = [data_of(x) if isinstance(x, Live) else {"html": Together(*x).html()} for x in sequels]
        return data | {"marking": marking, "then": then}
    return data


def slider_data(slider: Slider) -> dict[str, Any]:
    def picture(value: Any) -> str:
        try:
            return slider.picture_for(value).html()
        except Exception as error:
            return f"<pre>{html.escape(describe(error))}</pre>"

    options, start = slider.control.options, slider.control.index
    places = sorted({start, *(round(n * (len(options) - 1) / (MOST_POSITIONS - 1)) for n in range(MOST_POSITIONS))})
    texts, values = zip(*(options[place] for place in places))
    data = {"mode": "slider", "label": slider.control.description, "values": texts, "start": places.index(start)}
    return data | {"pictures": list(map(picture, values))}


def publish(data: dict[str, Any]) -> None:
    display(data, raw=True)  # type: ignore[no-untyped-call]


def show(live: Live) -> None:
    publish({WIDGET: data_of(live), "text/html": live.picture().html()})


def show_help(buttons: Help) -> None:
    """Hints and solutions belong with the exercise, in the notebook."""
    if step_through := buttons.makers.get("Step through it"):
        publish({WIDGET: data_of(step_through()) | {"summary": "Step through it"}, "text/html": ""})


def show_verdict(verdict: Verdict) -> None:
    """An empty exercise has nothing to show, but a bug hunt that is not begun does."""
    if verdict.status != "not attempted" or verdict.given or verdict.tables:
        verdict.display_with_help() if verdict.display_with_help else publish(verdict._repr_mimebundle_())


def start() -> None:
    for name in "UV", "JPY_SESSION_NAME":  # Advice would name this computer's folders.
        os.environ.pop(name, None)
    shell: Any = get_ipython()
    formatter = shell.display_formatter.ipython_display_formatter
    formatter.for_type(Live, show)
    formatter.for_type(Help, show_help)
    formatter.for_type(Verdict, show_verdict)
    formatter.for_type(Overview, lambda _: publish({WIDGET: {"mode": "progress"}}))
