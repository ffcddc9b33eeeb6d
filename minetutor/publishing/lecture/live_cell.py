"""A slide's cell that the lecturer edits and runs, with its result beside it."""

import ast
import ctypes
import io
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython

from mineview.cell_symbols import CELL_SIZE
from mineview.pictures.picture import Picture, Together
from mineview.widgets.grid_widget import GridWidget, script, style
from mineview.widgets.live import Live

HERE = Path(__file__).parent
MOST_SECONDS, MOST_PRINTED = 10, 600


class CodeWidget(GridWidget):
    _esm = script(HERE / "live_cell.js")
    _css = style(HERE / "live_cell.css")


class TooLong(BaseException):
    def __str__(self) -> str:
        return f"It was stopped after {MOST_SECONDS} seconds."


@contextmanager
def time_limit() -> Iterator[None]:
    """A slide has no Stop button, so an endless loop would end the lecture."""
    interrupt = ctypes.c_ulong(threading.get_ident()), ctypes.py_object(TooLong)
    (alarm := threading.Timer(MOST_SECONDS, ctypes.pythonapi.PyThreadState_SetAsyncExc, interrupt)).start()
    try:
        yield
    finally:
        alarm.cancel()


def result_of(code: str) -> list[Any]:
    """Run it among the deck's own names. Returns what it printed, and its last value or its error."""
    shell: Any = get_ipython()
    name, printed, value = shell.compile.cache(code), io.StringIO(), None
    try:
        with time_limit(), redirect_stdout(printed):
            tree = ast.parse(code, name)
            last: Any = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
            exec(compile(tree, name, "exec"), shell.user_ns)
            value = last and eval(compile(ast.Expression(last.value), name, "eval"), shell.user_ns)
    except BaseException as error:
        lines = [step.lineno for step in traceback.extract_tb(error.__traceback__) if step.filename == name]
        line, words = (error.lineno, error.msg) if isinstance(error, SyntaxError) else ([None, *lines][-1], error)
        value = f"{f'Line {line}: ' if line else ''}{type(error).__name__}. {words}"
    return [thing for thing in (printed.getvalue()[:MOST_PRINTED] or None, value) if thing is not None]


def as_widget(thing: Any) -> ipywidgets.Widget:
    if isinstance(thing, ipywidgets.Widget):
        return thing
    rich = thing._repr_mimebundle_() if hasattr(thing, "_repr_mimebundle_") else {}
    page = (rich[0] if isinstance(rich, tuple) else rich).get("text/html")
    return ipywidgets.HTML(page or Together(thing).html())


class LiveCell(Live):
    def __init__(self, code: str) -> None:
        self._code, self._result = code, ipywidgets.VBox(_dom_classes=["minelib-outcome"])
        self._run("run", code)
        super().__init__(CodeWidget("code", lambda: {"code": code}, CELL_SIZE, self._run), self._result)

    def _run(self, _action: str, code: str) -> None:
        self._result.children = list(map(as_widget, result_of(code)))

    def picture(self) -> Picture:
        return Together(self._code + "\n")
