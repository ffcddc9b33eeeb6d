"""What web/python.js calls, in the browser.

It is packed outside minetutor, so that a board waits only for minelib and mineview.
"""

import json
import pickle
from base64 import b64decode, b64encode
from collections.abc import Callable
from functools import partial
from typing import Any

from minelib import Board, Game
from mineview import live_game
from mineview.widgets.controller import Controller
from mineview.widgets.drawing import Drawing
from mineview.widgets.frames import Frame, Inbox, frame_after

Files = dict[str, tuple[str, float]]  # see web/store.js

boards: dict[str, tuple[Controller | Drawing, Inbox]] = {}


def game_with(state: dict[str, Any]) -> Game:
    """It runs on the library's rules, whatever it ran on before."""
    game = Game(Board((1, 1), []))
    live_game.restore(game, state)
    return game


def frozen(start: Board | Game, functions: dict[str, Any] | None = None) -> str:
    """A board to edit, or a game to play with the code of these functions, as a page holds it."""
    thing = start if isinstance(start, Board) else live_game.snapshot(game_with(live_game.snapshot(start)))
    return b64encode(pickle.dumps((thing, functions or {}), protocol=5)).decode()


def thawed(text: str) -> Controller | Drawing:
    thing, functions = pickle.loads(b64decode(text))  # The site's builder wrote it.
    if isinstance(thing, Board):
        return Drawing(thing)
    if functions:
        from minetutor.checking.answer_code import revive

        functions = {role: revive(kept) for role, kept in functions.items()}
    return Controller(game_with(thing), functions)


def play(name: str, start: str, last: Frame, message: dict[str, Any]) -> Frame:
    board, inbox = boards[name] = boards.get(name) or (thawed(start), Inbox())
    moves = [partial(board.act, *move) for move in inbox.fresh(message)]
    return {**frame_after(moves, board.frame, last), "made": inbox.made}


def decoded(files: Files) -> dict[str, Any]:
    from minetutor.course.carrying import File

    return {name: File(b64decode(content), time) for name, (content, time) in files.items()}


def download(work: Files) -> str:
    from minetutor.course.carrying import packed

    return b64encode(packed(decoded(work))).decode()


def change(work: Files, lessons: dict[str, str], chosen: Files) -> tuple[Files, list[str]]:
    """Bring in the chosen files or, if there are none, these lessons' corrections. Returns the changes and news."""
    from minetutor.course.carrying import Workspace

    workspace = Workspace(decoded(work), {name: b64decode(content) for name, content in lessons.items() if content})
    if chosen:
        workspace.bring(decoded(chosen))
    for name in () if chosen else lessons:
        workspace.correct(name)
    return {name: (b64encode(content).decode(), time) for name, (content, time) in workspace.changed.items()}, workspace.news


def answer(call: str) -> str:
    functions: dict[str, Callable[..., Any]] = {"ready": dict, "play": play, "download": download, "change": change}
    name, *arguments = json.loads(call)
    try:
        return json.dumps({"value": functions[name](*arguments)})
    except ValueError as error:
        return json.dumps({"error": str(error)})
