"""Widgets as the data that web/widgets.js needs.

While a reading page is built, `start` makes the kernel display each widget in that form.
"""

import html
import os
import random
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython
from IPython.display import display
from IPython.utils.capture import capture_output

from minetutor.checking.answer_code import keep
from minetutor.checking.verdict import Verdict
from minetutor.publishing.site import our_versions
from minetutor.publishing.site.worker import pickled
from minetutor.student import stored_forms
from minetutor.student.asking.widget import Asking, Practice
from minetutor.student.folder import enclosing_course
from minetutor.student.helping.widget import Help
from minetutor.student.progress import Overview
from minetutor.student.record import Record
from mineview.pictures.controls import ControlsPicture
from mineview.pictures.picture import Together, data_url
from mineview.widgets import drawing_text
from mineview.widgets.drawing import Drawing
from mineview.widgets.editor import Editor
from mineview.widgets.frames import describe
from mineview.widgets.live import Live
from mineview.widgets.player import Player
from mineview.widgets.sliders import Slider

WIDGET = "application/vnd.minetutor.widget+json"  # the MIME type of an output with widget data
NARROW_SCREEN = "(max-width: 500px)"  # as in page.css
MOST_POSITIONS = 100  # of a slider
VARIANTS = 20  # of each generator, for practice
STEP_THROUGH = "Step through it"  # the label of a button under a verdict

WidgetData = dict[str, Any]


def data_of(live: Live) -> WidgetData:
    """All that a page needs to show this widget without a kernel."""
    if isinstance(live, Slider):
        return slider_data(live)
    if isinstance(live, Editor):
        return editor_data(live)
    if isinstance(live, Player):
        return player_data(live)
    if isinstance(live, Practice):  # A Practice is also an Asking, so it comes first.
        return practice_data(live)
    if isinstance(live, Asking):
        return question_data(live)
    return grid_data(live)


def grid_data(live: Live) -> WidgetData:
    """The data that every kind of widget has."""
    grid = live.grid
    return {"mode": grid.mode, "frame": grid.frame, "size": grid.size, "summary": grid.summary}


def editor_data(editor: Editor) -> WidgetData:
    """An editor, with its file's path in the course folder. `reading` names one that has none."""
    data = grid_data(editor)
    data["start"] = drawing_text.text_of(editor.board)
    data["frame"] = editor.grid.frame | Drawing(editor.board).frame()
    data["file"] = ""
    course = enclosing_course()
    if course and editor.file and editor.file.is_relative_to(course):
        data["file"] = editor.file.relative_to(course).as_posix()
    return data


def player_data(player: Player) -> WidgetData:
    """A game to play, or only its picture if its functions cannot be run anywhere else."""
    data = grid_data(player)
    functions = getattr(player.controller.rules, "functions", {})
    kept = {role: keep(function, role) for role, function in functions.items()}
    if any(code.problem for code in kept.values()):
        return {"html": player.picture().html()}
    data["start"] = pickled(player.game, kept)
    return data


def practice_data(practice: Practice) -> WidgetData:
    """Rounds of questions that are drawn in advance, with the first of them on show."""
    rounds = []
    for seed in range(VARIANTS):
        for generator in practice.generators:
            question = generator.draw(random.Random(seed))
            asking = Asking(question, Record(None), practice.grid.size, ())
            rounds.append(question_data(asking))
    first = rounds[0]
    frame = first["frame"] | {"round": 0}
    return first | {"frame": frame, "marking": None, "rounds": rounds}


def question_data(asking: Asking) -> WidgetData:
    """A question, with what the page needs to mark an answer and to show what follows it."""
    data = grid_data(asking)
    question = asking.question
    data["marking"] = {
        "key": asking.record_key,
        "expected": question.written_answer(question.answer),
        "answer": question.answer,
        "within": question.within,
        "replies": list(question.replies.items()),
        "reason": question.reason,
    }
    follow_ups = []
    for follow_up in asking.follow_ups():
        if isinstance(follow_up, Live):
            follow_ups.append(data_of(follow_up))
        elif isinstance(follow_up, list):
            follow_ups.append({"html": Together(*follow_up).html()})
    data["then"] = follow_ups
    return data


def slider_data(slider: Slider) -> WidgetData:
    """A slider, with a picture that is drawn in advance for each of its positions."""
    data = grid_data(slider)
    control = slider.control
    positions = slider_positions(len(control.options), control.index)
    options = [control.options[position] for position in positions]
    data["mode"] = "slider"
    data["label"] = control.description
    data["values"] = [text for text, _ in options]
    data["start"] = positions.index(control.index)
    data["pictures"] = [slider_picture(slider, value) for _, value in options]
    return data


def is_slider_with_labels(widget: ipywidgets.Widget) -> bool:
    """Whether a widget is a box with one IntSlider, and otherwise only labels."""
    children = getattr(widget, "children", ())
    controls = [child for child in children if not isinstance(child, ipywidgets.Label)]
    return len(children) > 1 and [type(control) for control in controls] == [ipywidgets.IntSlider]


def labels_data(box: ipywidgets.Box) -> WidgetData:
    """Such a box as a slider, whose pictures are what its labels say at each position."""
    labels = [child for child in box.children if isinstance(child, ipywidgets.Label)]
    [control] = [child for child in box.children if child not in labels]
    only_labels = ipywidgets.VBox(labels)
    start = control.value
    every_value = sorted({start, *range(control.min, control.max + 1, control.step)})
    positions = slider_positions(len(every_value), every_value.index(start))
    values = [every_value[position] for position in positions]

    pictures = {start: ControlsPicture(only_labels).html()}
    with trying_out(control):
        for value in values:
            control.value = value
            pictures.setdefault(value, ControlsPicture(only_labels).html())
    return {
        "mode": "slider",
        "label": control.description or "value",
        "values": [str(value) for value in values],
        "start": values.index(start),
        "pictures": [pictures[value] for value in values],
    }


@contextmanager
def trying_out(control: ipywidgets.IntSlider) -> Iterator[None]:
    """Within the block, nothing is shown. After it, the slider and `random` are as they were."""
    value = control.value
    random_state = random.getstate()
    with capture_output():
        try:
            yield
        finally:
            control.value = value
            random.setstate(random_state)


def slider_positions(count: int, start: int) -> list[int]:
    """Up to MOST_POSITIONS of a slider's positions, evenly spread, and its starting one."""
    positions = {start}
    for i in range(MOST_POSITIONS):
        positions.add(round(i * (count - 1) / (MOST_POSITIONS - 1)))
    return sorted(positions)


def slider_picture(slider: Slider, value: Any) -> str:
    """The HTML of a slider's picture for a value, or of the error in drawing it."""
    try:
        return slider.picture_for(value).html()
    except Exception as error:
        return f"<pre>{html.escape(describe(error))}</pre>"


def display_bundle(bundle: dict[str, Any]) -> None:
    """Add an output, given as its data for each MIME type."""
    display(bundle, raw=True)  # type: ignore[no-untyped-call]


def show_widget(live: Live) -> None:
    display_bundle({WIDGET: data_of(live), "text/html": live.picture().html()})


def show_help(buttons: Help) -> None:
    """Show only the stepping through. Hints belong in the notebook."""
    make_widget = buttons.makers.get(STEP_THROUGH)
    if make_widget:
        data = data_of(make_widget()) | {"summary": STEP_THROUGH}
        display_bundle({WIDGET: data, "text/html": ""})


def show_verdict(verdict: Verdict) -> None:
    """Show a verdict or, if its answer is unwritten, only any lines that are to be put in order."""
    if our_versions.is_unwritten(verdict):
        if verdict.lines:
            display_bundle({"text/markdown": f"```python\n{verdict.lines}\n```"})
        return
    if verdict.display_with_help:
        verdict.display_with_help()
    else:
        display_bundle(verdict._repr_mimebundle_())


def show_progress(_overview: Overview) -> None:
    display_bundle({WIDGET: {"mode": "progress"}})


def show_other_widget(widget: ipywidgets.Widget) -> None:
    """Show a widget that is not the kit's: as a slider if it can be, or else as it starts."""
    picture = ControlsPicture(widget).html()
    with suppress(Exception):  # Whatever its callback raises, the page still has the picture.
        if is_slider_with_labels(widget):
            display_bundle({WIDGET: labels_data(widget), "text/html": picture})
            return
    display_bundle({WIDGET: {"mode": "other"}, "text/html": picture})


def figure_forms(figure: Any) -> dict[str, str]:
    """A figure that pyplot drew, with a second layout that a phone takes in its place."""
    from mineview.pictures.pyplot_figures import narrow_image_of

    forms = stored_forms.figure_forms(figure)
    with suppress(Exception):  # A figure that cannot be copied has only its own layout.
        png, width = narrow_image_of(figure)
        address = data_url("png", png)
        source = f'<source media="{NARROW_SCREEN}" srcset="{address}" width="{width}">'
        forms["text/html"] = f"<picture>{source}{forms['text/html']}</picture>"
    return forms


def start() -> None:
    """Make this kernel show widgets, plots, exercises and progress as a page needs them."""
    for name in "UV", "JPY_SESSION_NAME":  # With these, advice would name this computer's folders.
        os.environ.pop(name, None)
    shell: Any = get_ipython()
    our_versions.start(shell)
    forms = shell.display_formatter.mimebundle_formatter
    forms.for_type_by_name(*stored_forms.FIGURE, figure_forms)
    formatter = shell.display_formatter.ipython_display_formatter
    formatter.for_type(ipywidgets.Widget, show_other_widget)
    formatter.for_type(ipywidgets.Box, show_other_widget)
    formatter.for_type(Live, show_widget)
    formatter.for_type(Help, show_help)
    formatter.for_type(Verdict, show_verdict)
    formatter.for_type(Overview, show_progress)
