"""A slide's cell that the lecturer edits and runs, with its result beside it."""

import ast
import ctypes
import html
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython
from IPython.utils.capture import capture_output

from mineview.cell_symbols import CELL_SIZE
from mineview.pictures.picture import Picture, Together
from mineview.widgets.grid_widget import GridWidget, script, style
from mineview.widgets.live import Live

HERE = Path(__file__).parent
MOST_SECONDS = 10
MOST_PRINTED = 20_000  # characters


class CodeWidget(GridWidget):
    """The editor and its Run button."""

    _esm = script(HERE / "live_cell.js")
    _css = style(HERE / "live_cell.css")


class TooLong(BaseException):
    """The code ran past the time limit. `except Exception` in that code does not catch this."""

    def __str__(self) -> str:
        return f"It was stopped after {MOST_SECONDS} seconds."


@contextmanager
def time_limit() -> Iterator[None]:
    """Raise TooLong in a block that runs for too long.

    A slide has no Stop button, so an endless loop would end the lecture.
    """
    raise_in_thread = ctypes.pythonapi.PyThreadState_SetAsyncExc
    this_thread = ctypes.c_ulong(threading.get_ident())
    alarm = threading.Timer(MOST_SECONDS, raise_in_thread, [this_thread, ctypes.py_object(TooLong)])
    alarm.start()
    try:
        yield
    finally:
        alarm.cancel()


def run_as_cell(code: str, file_name: str, namespace: dict[str, Any]) -> Any:
    """Run code, and return the value of its last statement if that is an expression."""
    tree = ast.parse(code, file_name)
    last_expression = None
    if tree.body and isinstance(tree.body[-1], ast.Expr):
        last_expression = ast.Expression(tree.body[-1].value)
        tree.body.pop()
    exec(compile(tree, file_name, "exec"), namespace)
    if last_expression is None:
        return None
    return eval(compile(last_expression, file_name, "eval"), namespace)


def error_message(error: BaseException, file_name: str) -> str:
    """An error as a slide shows it, after the last line of this file that it came through."""
    if isinstance(error, SyntaxError):
        line = error.lineno
        message = error.msg
    else:
        line = None
        for frame in traceback.extract_tb(error.__traceback__):
            if frame.filename == file_name:
                line = frame.lineno
        message = str(error)
    place = f"Line {line}: " if line else ""
    return f"{place}{type(error).__name__}. {message}"


def results_of(code: str) -> list[ipywidgets.Widget]:
    """Run code among the deck's names.

    Returns what it printed, what it displayed, such as a plot, and its last value or its error.
    """
    shell: Any = get_ipython()
    file_name = shell.compile.cache(code)
    with capture_output(stderr=False) as captured:
        try:
            with time_limit():
                value = run_as_cell(code, file_name, shell.user_ns)
        except BaseException as error:
            value = error_message(error, file_name)
        shell.events.trigger("post_execute")  # On this, matplotlib shows any figure that is left.

    results = []
    if captured.stdout:
        results.append(printed_box(captured.stdout))
    for output in captured.outputs:
        as_text = Together(output.data.get("text/plain", ""))
        results.append(ipywidgets.HTML(output.data.get("text/html") or as_text.html()))
    if value is not None:
        results.append(as_widget(value))
    return results


def printed_box(text: str) -> ipywidgets.Widget:
    """Printed text, in a box that scrolls when the slide has no room for it all."""
    if len(text) > MOST_PRINTED:
        text = f"{text[:MOST_PRINTED]}\n(The rest is left out.)"
    box = ipywidgets.HTML(f"<pre>{html.escape(text)}</pre>")
    box.add_class("minelib-printed")
    return box


def own_html(value: Any) -> str | None:
    """The HTML that a value offers to Jupyter, if it offers any."""
    if not hasattr(value, "_repr_mimebundle_"):
        return None
    bundle = value._repr_mimebundle_()
    if isinstance(bundle, tuple):  # It has metadata after it.
        bundle = bundle[0]
    offered: str | None = bundle.get("text/html")
    return offered


def as_widget(value: Any) -> ipywidgets.Widget:
    if isinstance(value, ipywidgets.Widget):
        return value
    return ipywidgets.HTML(own_html(value) or Together(value).html())


class LiveCell(Live):
    """An editor that starts with this code, and the results of the code that it last ran."""

    def __init__(self, code: str) -> None:
        self._code = code
        self._results = ipywidgets.VBox(_dom_classes=["minelib-outcome"])
        self._run("run", code)
        editor = CodeWidget("code", lambda: {"code": code}, CELL_SIZE, self._run)
        super().__init__(editor, self._results)

    def _run(self, _action: str, code: str) -> None:
        self._results.children = results_of(code)

    def picture(self) -> Picture:
        return Together(self._code + "\n")
