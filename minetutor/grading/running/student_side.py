"""All that runs inside a student's process. It answers requests, each of which is a function and its arguments.

The student's code can change anything here. So the grader believes nothing that it could not check for itself, apart
from what is only shown to people.
"""

import ast
import base64
import linecache
import os
import pickle
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache
from random import Random
from typing import IO, Any

from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from traitlets.config import Config

from minetutor.checking.examining import repeatable
from minetutor.checking.trials import Args, Budget, Function, Subject
from minetutor.grading import cells
from minetutor.grading.running import confinement, quick_trials, wire
from minetutor.tracing.nesting import alone
from mineview.guard import MOST_DEPTH, Outcome, guarded
from mineview.quiet import Scratchpad, quietly
from mineview.values import SIMPLE, is_grid

MOST_LINES, MOST_DISPLAYS = 2_000_000, 20  # for one statement
MOST_PRINTED = 100_000  # characters, in a call that a test makes for itself

answers: dict[str, Any] = {}
displays: list[tuple[str, bytes]] = []  # the text and any PNG of what a statement has shown
this_check = ExitStack()


class Shell(InteractiveShell):
    """Enough of a notebook for magics and `display`."""

    def enable_gui(self, gui: str | None = None) -> None:
        """`%matplotlib inline` calls this."""


def publish(data: dict[str, Any], *_: Any, **__: Any) -> None:
    picture = data.get("image/png", b"")
    displays.append((data.get("text/plain", ""), base64.b64decode(picture) if isinstance(picture, str) else picture))


@cache
def shell() -> Any:
    made: Any = Shell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    made.display_pub.publish = publish
    made.user_ns.update(exit=sys.exit, quit=sys.exit)
    return made


def serve(requests: IO[bytes], replies: IO[bytes], scratch: str, confined: bool) -> None:
    os.chdir(scratch)
    os.environ.update(dict.fromkeys(["HOME", "TMPDIR", "MPLCONFIGDIR"], scratch))
    sys.modules["tempfile"].tempdir = scratch  # type: ignore[attr-defined]
    sys.path.append(scratch)  # last, so that a file that was handed in cannot stand in for a module of the kit
    confinement.limit(**confinement.LIMITS)
    if confined:
        confinement.confine(scratch)
    with suppress(EOFError):
        while request := pickle.load(requests):
            try:
                function, args = pickle.loads(request)
                reply = wire.encode([function(*args), None])
            except BaseException as error:
                reply = wire.encode([None, described(Outcome(error=error))])
            replies.write(reply + b"\n")
            replies.flush()


def described(outcome: Outcome) -> Any:
    """An error as data: the names of its kinds, its arguments, and where it happened."""
    if (error := outcome.error) is None:
        return None
    args = error.args if SIMPLE.issuperset(map(type, error.args)) else [str(error)]
    return [kind.__name__ for kind in type(error).__mro__], args, outcome.trouble()


@cache
def parsed(filename: str, text: str) -> list[ast.stmt]:
    linecache.cache[filename] = len(text), None, text.splitlines(keepends=True), filename
    return cells.statements(text)


def run_statement(filename: str, text: str, index: int, shows: bool, names: list[str]) -> Any:
    """Run one statement of a cell. Returns what it printed, what went wrong, and what it displayed."""
    this_check.close()
    displays.clear()
    statement, space = parsed(filename, text)[index], shell().user_ns
    if cells.is_stub(statement) and cells.names_bound(statement)[0] in answers:
        return "", "", []  # The answer is in a cell above.

    def execute() -> None:
        if not isinstance(statement, ast.Expr):
            exec(shell().compile(ast.Module([statement], []), filename, "exec"), space)
        elif (value := eval(compile(ast.Expression(statement.value), filename, "eval"), space)) is not None and shows:
            display(value)  # type: ignore[no-untyped-call]
        if shows:
            shell().events.trigger("post_execute")  # for matplotlib's figures

    outcome = guarded(execute, MOST_LINES, displays=MOST_DISPLAYS)
    for name in names:  # After `ripples = ripples(...)`, the function is still the answer.
        if name in space and (callable(space[name]) or not callable(answers.get(name))):
            answers[name] = space[name]
    return outcome.printed, "" if outcome.returned else outcome.trouble(), displays


def answers_now() -> dict[str, Any]:
    found = {}
    for name, value in answers.items():
        with suppress(Exception):  # One that is too large to send must not cost the others.
            found[name] = wire.Snapshot(value)
    return found


def call(function: Function, args: Args, options: dict[str, Any]) -> Any:
    """A call that a test makes for itself. Returns its result, what it printed, and the arguments that it changed."""
    given = [*args, *options.values()]
    before = [wire.encode(wire.state_of(argument)) for argument in given]
    with quietly(pad := Scratchpad(MOST_PRINTED), 3 * MOST_DEPTH):
        value = function(*args, **options)
    after = map(wire.state_of, given)
    return value, pad.getvalue(), {n: state for n, state in enumerate(after) if wire.encode(state) != before[n]}


def begin_check(function: Function) -> None:
    this_check.close()
    this_check.enter_context(repeatable(function))


def inspected(function: Function, budget: Budget, look: Callable[..., Any], *args: Any) -> Any:
    with alone("check"):
        return look(Subject(function, "", budget=budget), *args)


def tried(subject: Subject, cases: list[Args]) -> list[Any]:
    """The trials of these cases as data, or of as many as are soon done."""
    found, start = [], time.thread_time()
    for trial in quick_trials.trials(subject, cases):
        outcome = trial.outcome
        report = {
            "generators": {
                n: wire.state_of(trial.given[n]) for n, arg in enumerate(trial.args) if isinstance(arg, Random)
            },
            "raw": [trial.raw]
            if outcome.returned and trial.raw is not outcome.value and not is_grid(trial.raw)
            else [],
            "changed": trial.changed,
            "error": described(outcome),
            "stopped": outcome.stopped,
            "printed": outcome.printed,
            "cost": outcome.lines and (outcome.lines, outcome.seconds),
        }
        unusual = {name: value for name, value in report.items() if value}
        found.append([outcome.value, wire.Snapshot(unusual) if unusual else None])
        if trial.ran_away or time.thread_time() > start + 0.2:
            break
    return found
