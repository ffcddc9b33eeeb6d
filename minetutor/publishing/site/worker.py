"""The functions that web/python.js calls, in the browser. Every call comes through `answer`.

This module is packed outside minetutor, and imports from there only inside functions, so that a
board waits only for minelib and mineview.
"""

import json
import pickle
from base64 import b64decode, b64encode
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from minelib import Board, Game
from mineview import live_game
from mineview.widgets.controller import Controller
from mineview.widgets.drawing import Drawing
from mineview.widgets.frames import Frame, Inbox, frame_after

if TYPE_CHECKING:
    from minetutor.course.work.folders import File

# As web/store.js has them: each file's content in base64, and the time when it was saved.
EncodedFiles = dict[str, tuple[str, float]]


class OpenBoard(NamedTuple):
    controller: Controller | Drawing
    inbox: Inbox


open_boards: dict[str, OpenBoard] = {}  # by the names that the page gives them


# Playing


def game_with(state: dict[str, Any]) -> Game:
    """A game in this state. It runs on the library's rules, whatever it ran on before."""
    game = Game(Board((1, 1), []))
    live_game.restore(game, state)
    return game


def pickled(start: Board | Game, functions: dict[str, Any] | None = None) -> str:
    """A board to edit, or a game to play with the code of these functions, as a page holds it."""
    board_or_state: Board | dict[str, Any]
    if isinstance(start, Board):
        board_or_state = start
    else:
        on_library_rules = game_with(live_game.snapshot(start))
        board_or_state = live_game.snapshot(on_library_rules)
    content = pickle.dumps((board_or_state, functions or {}), protocol=5)
    return b64encode(content).decode()


def unpickled(text: str) -> Controller | Drawing:
    """What takes the moves for the board or the game that `pickled` gave this text for."""
    board_or_state, functions = pickle.loads(b64decode(text))  # The site's builder wrote it.
    if isinstance(board_or_state, Board):
        return Drawing(board_or_state)
    if functions:
        from minetutor.checking.answer_code import revive

        functions = {role: revive(kept) for role, kept in functions.items()}
    return Controller(game_with(board_or_state), functions)


def play(name: str, start: str, last_frame: Frame, message: dict[str, Any]) -> Frame:
    """Make a message's new moves on the board of this name, and return its next frame."""
    if name not in open_boards:
        open_boards[name] = OpenBoard(unpickled(start), Inbox())
    board = open_boards[name]
    moves = [partial(board.controller.act, *move) for move in board.inbox.fresh(message)]
    frame = frame_after(moves, board.controller.frame, last_frame)
    return {**frame, "made": board.inbox.made}


# Carrying a student's work


def decoded(files: EncodedFiles) -> "dict[str, File]":
    from minetutor.course.work.folders import File

    return {name: File(b64decode(content), time) for name, (content, time) in files.items()}


def encoded(file: "File | None") -> tuple[str, float] | None:
    if not file:
        return None
    return b64encode(file.content).decode(), file.time


def change(
    work: EncodedFiles,
    served: dict[str, str | None],
    course: dict[str, Any],
    chosen: EncodedFiles,
    opening: str,
) -> tuple[dict[str, tuple[str, float] | None], list[str]]:
    """Bring in the chosen files or, if there are none, settle the lesson that is being opened.

    Returns the files that have changed, with None for each to remove, and the student's messages.
    """
    from minetutor.course import notebook_files
    from minetutor.course.work import carrying, settling
    from minetutor.course.work.folders import BrowserFolder
    from minetutor.course.work.lessons import Lessons
    from minetutor.student.outline import Outline

    by_name = {name: notebook_files.read(b64decode(text)) for name, text in served.items() if text}
    lessons = Lessons(by_name, Outline.from_data(course) or Outline())
    folder = BrowserFolder(decoded(work))
    if chosen:
        news = carrying.bring(decoded(chosen), folder, lessons)
    else:
        news = settling.settle_lesson(opening, folder, lessons)
    return {name: encoded(file) for name, file in folder.changed.items()}, news


# Taking a call


def ready() -> dict[str, Any]:
    """Do nothing. A page calls this to have Python loaded before the first move."""
    return {}


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "ready": ready,
    "play": play,
    "change": change,
}


def answer(call: str) -> str:
    """The value or the ValueError of a call, as JSON. The call is a name and then arguments."""
    name, *arguments = json.loads(call)
    try:
        value = FUNCTIONS[name](*arguments)
        return json.dumps({"value": value})
    except ValueError as error:
        return json.dumps({"error": str(error)})
