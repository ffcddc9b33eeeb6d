"""The functions that web/python.js calls, in the browser. Every call comes through `answer`.

This module is packed outside minetutor, and imports from there only inside functions, so that a
board waits only for minelib and mineview.
"""

import json
import pickle
import posixpath
import time
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from minelib import Board, Game
from mineview import live_game
from mineview.widgets import drawing_text
from mineview.widgets.controller import Controller
from mineview.widgets.drawing import Drawing
from mineview.widgets.frames import Frame, Inbox, frame_after

if TYPE_CHECKING:
    from minetutor.course.work.folders import File

# As web/store.js has them: each file's content in base64, and the time when it was saved.
EncodedFiles = dict[str, tuple[str, float]]


class OpenBoard(NamedTuple):
    controller: Controller
    inbox: Inbox


class OpenEditor(NamedTuple):
    drawing: Drawing
    inbox: Inbox


open_boards: dict[str, OpenBoard] = {}  # by the names that the page gives them
open_editors: dict[str, OpenEditor] = {}


# Playing


def game_with(state: dict[str, Any]) -> Game:
    """A game in this state. It runs on the library's rules, whatever it ran on before."""
    game = Game(Board((1, 1), []))
    live_game.restore(game, state)
    return game


def pickled(game: Game, functions: dict[str, Any]) -> str:
    """A game to play with the code of these functions, as a page holds it."""
    on_library_rules = game_with(live_game.snapshot(game))
    state = live_game.snapshot(on_library_rules)
    content = pickle.dumps((state, functions), protocol=5)
    return b64encode(content).decode()


def unpickled(text: str) -> Controller:
    """What takes the moves for the game that `pickled` gave this text for."""
    state, functions = pickle.loads(b64decode(text))  # The site's builder wrote it.
    if functions:
        from minetutor.checking.answer_code import revive

        functions = {role: revive(kept) for role, kept in functions.items()}
    return Controller(game_with(state), functions)


def play(name: str, start: str, last_frame: Frame, message: dict[str, Any]) -> Frame:
    """Make a message's new moves on the board of this name, and return its next frame."""
    if name not in open_boards:
        open_boards[name] = OpenBoard(unpickled(start), Inbox())
    board = open_boards[name]
    moves = [partial(board.controller.act, *move) for move in board.inbox.fresh(message)]
    frame = frame_after(moves, board.controller.frame, last_frame)
    return {**frame, "made": board.inbox.made}


# Drawing. An editor has a "file", and a "start", which is the text of its first board.


def draw(editor: dict[str, str], message: dict[str, Any] | None) -> str:
    """Make a message's new moves on the editor that has this "name". Returns any error."""
    name = editor["name"]
    if name not in open_editors:
        drawing = Drawing(Board.parse(editor["start"]), editor["file"])
        open_editors[name] = OpenEditor(drawing, Inbox())
    drawing, inbox = open_editors[name]
    fresh = inbox.fresh(message) if message else []
    moves = [partial(drawing.act, *move) for move in fresh]
    return str(frame_after(moves, dict, {})["error"])


def merge_drawing(name: str, text: str, is_refused: bool) -> dict[str, Any]:
    """Show an editor its file's text. Returns its frame, and a new text or why it cannot be kept.

    is_refused: whether the browser has just failed to store the new text.
    """
    drawing, inbox = open_editors[name]
    new_text = None
    trouble = ""
    try:
        new_text = drawing.merge(text)
    except ValueError as error:
        trouble = drawing.trouble(str(error))
    if new_text and is_refused:
        new_text = None
        trouble = drawing.trouble("This browser would not store it.")
    frame = {**drawing.frame(), "made": inbox.made}
    return {"frame": frame, "new_text": new_text, "trouble": trouble}


def replay_drawing(
    old: dict[str, Any], editors: list[dict[str, str]], work: EncodedFiles
) -> tuple[EncodedFiles, list[str]]:
    """Make a file of the "moves" that version 3 of the site kept for a "page" and a "start".

    Returns the files that have changed, and the messages for the student.
    """
    from minetutor.course.files import backup_place

    start, _ = pickle.loads(b64decode(old["start"]))  # That version's builder wrote it.
    drawing = Drawing(start)
    for _number, *move in old["moves"]:
        with suppress(ValueError):  # The move was refused then too.
            drawing.act(*move)
    if not drawing.has_changes():
        return {}, []

    name = file_for(old["page"], start, editors)
    content = b64encode(drawing_text.text_of(drawing.board).encode()).decode()
    file = content, time.time()
    if name not in work:
        return {name: file}, []
    content_there, _time = work[name]
    if content_there == content:
        return {}, []
    backup = backup_place(name, is_taken=lambda place: place.as_posix() in work).as_posix()
    news = f"You have another drawing in {name}, so the one from the reading page is {backup}."
    return {backup: file}, [news]


def file_for(page: str, start: Board, editors: list[dict[str, str]]) -> str:
    """The file of a page's editor that starts with this board, or of its only editor."""
    stem = posixpath.basename(page).removesuffix(".html")
    on_page = [editor for editor in editors if editor["page"] == f"{stem}.html"]
    for editor in on_page:
        if len(on_page) == 1 or Board.parse(editor["start"]) == start:
            return editor["file"]
    return f"{stem}-drawing.txt"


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
    "draw": draw,
    "merge_drawing": merge_drawing,
    "replay_drawing": replay_drawing,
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
