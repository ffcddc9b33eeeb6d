"""The program of a student's process: `serve`, and the functions that a worker asks it to call.

The student's code can change anything here. So the grader believes nothing that it could not
check for itself, apart from what is only shown to people.

Results are plain tuples and lists, which are the quickest to send. The worker names their parts.
"""

import ast
import base64
import linecache
import os
import pickle
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache, partial
from random import Random
from typing import IO, Any

from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from traitlets.config import Config

from minetutor.checking.examining import repeatable
from minetutor.checking.trials import Args, Budget, Function, Subject, Trial, fresh
from minetutor.grading import cells
from minetutor.grading.running import confinement, wire
from minetutor.tracing.nesting import refusing_nesting
from mineview.guard import MOST_DEPTH, Outcome, guarded
from mineview.quiet import Scratchpad, quietly
from mineview.values import SIMPLE, is_grid

MOST_LINES = 2_000_000  # for one statement
MOST_DISPLAYS = 20  # for one statement
MOST_PRINTED = 100_000  # characters, in a call that a test makes for itself
BATCH_SECONDS = 0.2  # After computing for this long, a batch of trials is sent back as it is.
# A call that uses no more than this is not charged to its check, which saves sending its cost.
FEW_LINES = 2000
FEW_SECONDS = 0.001
CALLS_UNDER_ONE_GUARD = 50  # in a tally of layouts, since setting it up costs more than a call

Display = tuple[str, bytes]  # the text of something that was displayed, and its PNG if it has one
ErrorData = tuple[list[str], Args, str]  # see `error_as_data`

answers: dict[str, Any] = {}
displays: list[Display] = []  # what the latest statement has shown
current_check = ExitStack()  # undoes what `begin_check` has set up


class Shell(InteractiveShell):
    """Enough of a notebook for magics and `display`."""

    def enable_gui(self, gui: str | None = None) -> None:
        """Do nothing. `%matplotlib inline` calls this."""


def keep_display(data: dict[str, Any], *_: Any, **__: Any) -> None:
    """Keep the text and PNG of a display, in place of IPython's `publish`."""
    png = data.get("image/png", b"")
    if isinstance(png, str):
        png = base64.b64decode(png)
    displays.append((data.get("text/plain", ""), png))


@cache
def shell() -> Any:
    """The one IPython shell, whose namespace holds the student's variables."""
    config = Config({"HistoryManager": {"enabled": False}})
    instance: Any = Shell.instance(config=config)
    instance.display_pub.publish = keep_display
    instance.user_ns.update(exit=sys.exit, quit=sys.exit)
    return instance


def serve(requests: IO[bytes], replies: IO[bytes], scratch: str, confined: bool) -> None:
    """Move into the scratch folder, give up all other rights, and answer requests until the end."""
    os.chdir(scratch)
    for variable in "HOME", "TMPDIR", "MPLCONFIGDIR":
        os.environ[variable] = scratch
    sys.modules["tempfile"].tempdir = scratch  # type: ignore[attr-defined]
    # It goes last, so that a file that was handed in cannot stand in for a module of the kit.
    sys.path.append(scratch)

    confinement.set_limits(confinement.LIMITS)
    if confined:
        confinement.confine(scratch)

    with suppress(EOFError):
        while True:
            request = pickle.load(requests)
            if not request:
                return
            replies.write(reply_to(request) + b"\n")
            replies.flush()


def reply_to(request: bytes) -> bytes:
    """Call a pickled function on its arguments, and encode the pair [result, error]."""
    try:
        function, args = pickle.loads(request)
        return wire.encode([function(*args), None])
    except BaseException as error:
        return wire.encode([None, error_as_data(Outcome(error=error))])


def error_as_data(outcome: Outcome) -> ErrorData | None:
    """The names of an error's classes, its arguments, and where it happened. None for no error."""
    error = outcome.error
    if error is None:
        return None
    args = error.args
    if not SIMPLE.issuperset(map(type, args)):
        args = (str(error),)
    class_names = [kind.__name__ for kind in type(error).__mro__]
    return class_names, args, outcome.trouble()


@cache
def parsed(filename: str, text: str) -> list[ast.stmt]:
    """The statements of some code. From now on, a traceback can quote its lines."""
    linecache.cache[filename] = len(text), None, text.splitlines(keepends=True), filename
    return cells.statements(text)


def run_statement(
    filename: str, text: str, index: int, shows_value: bool, answer_names: list[str]
) -> tuple[str, str, list[Display]]:
    """Run one statement of a cell. Returns what it printed, what went wrong, and its displays."""
    current_check.close()
    displays.clear()
    statement = parsed(filename, text)[index]
    namespace = shell().user_ns
    if cells.is_stub(statement) and cells.names_bound(statement)[0] in answers:
        return "", "", []  # The answer is in a cell above.

    def execute() -> None:
        if isinstance(statement, ast.Expr):
            code = compile(ast.Expression(statement.value), filename, "eval")
            value = eval(code, namespace)
            if shows_value and value is not None:
                display(value)  # type: ignore[no-untyped-call]
        else:
            code = shell().compile(ast.Module([statement], []), filename, "exec")
            exec(code, namespace)
        if shows_value:
            shell().events.trigger("post_execute")  # for matplotlib's figures

    outcome = guarded(execute, MOST_LINES, displays=MOST_DISPLAYS)
    update_answers(namespace, answer_names)
    trouble = "" if outcome.returned else outcome.trouble()
    return outcome.printed, trouble, displays


def update_answers(namespace: dict[str, Any], answer_names: list[str]) -> None:
    """Take each answer's latest value, except that only a function can replace a function."""
    for name in answer_names:
        if name not in namespace:
            continue
        # After `ripples = ripples(...)`, the function is still the answer.
        if callable(namespace[name]) or not callable(answers.get(name)):
            answers[name] = namespace[name]


def answers_now() -> dict[str, wire.Snapshot]:
    """The answers that the statements so far have given, by name."""
    snapshots = {}
    for name, value in answers.items():
        with suppress(Exception):  # One that is too large to send must not cost the others.
            snapshots[name] = wire.Snapshot(value)
    return snapshots


def call(
    function: Function, args: Args, options: dict[str, Any]
) -> tuple[Any, str, dict[int, Any]]:
    """Make a call that a test makes for itself.

    Returns its result, what it printed, and by position the state of each argument that it changed.
    """
    given = [*args, *options.values()]
    before = [wire.encode(wire.state_of(argument)) for argument in given]
    pad = Scratchpad(MOST_PRINTED)
    with quietly(pad, 3 * MOST_DEPTH):  # as much room to recurse as the guard gives
        value = function(*args, **options)
    printed = pad.getvalue()

    changed = {}
    for position, argument in enumerate(given):
        state = wire.state_of(argument)
        if wire.encode(state) != before[position]:
            changed[position] = state
    return value, printed, changed


def begin_check(function: Function) -> None:
    """Put `random` and the function's defaults in the state that every check starts from."""
    current_check.close()
    current_check.enter_context(repeatable(function))


def inspected(function: Function, budget: Budget, look: Callable[..., Any], *args: Any) -> Any:
    """The result of `look(subject, *args)`. This is the far end of `RemoteSubject.inspected`."""
    with refusing_nesting("check"):
        return look(Subject(function, "", budget=budget), *args)


def run_batch(subject: Subject, cases: list[Args]) -> list[list[Any]]:
    """Try these cases, or as many as are soon done. Returns a pair [value, details] for each."""
    reports = []
    deadline = time.thread_time() + BATCH_SECONDS
    for args in cases:
        trial = subject.trial(args)
        details = unusual_details(trial)
        snapshot = wire.Snapshot(details) if details else None
        reports.append([trial.outcome.value, snapshot])
        if trial.ran_away or time.thread_time() > deadline:
            break
    return reports


def tally_layouts(subject: Subject, arguments: Args, samples: int) -> Counter[Any] | None:
    """How often a placement gives each result, with the seeds from 0 up to `samples`.

    Returns None if any call needs a closer look.
    """
    tally: Counter[Any] = Counter()

    def tally_batch(seeds: range) -> bool:
        """Returns False at once if a call changes its arguments."""
        for seed in seeds:
            given = tuple(map(fresh, arguments))
            cells = subject.function(*given, Random(seed))
            tally[tuple(sorted(map(tuple, cells)))] += 1
            if given != arguments:
                return False
        return True

    for first in range(0, samples, CALLS_UNDER_ONE_GUARD):
        seeds = range(samples)[first : first + CALLS_UNDER_ONE_GUARD]
        if not subject.guarded(partial(tally_batch, seeds)).value:
            return None
    return tally


def unusual_details(trial: Trial) -> dict[str, Any]:
    """What there is to say of a trial besides its value, which is usually nothing.

    `RemoteSubject.trial` reads these.
    """
    outcome = trial.outcome
    generators = {
        position: wire.state_of(trial.given[position])
        for position, argument in enumerate(trial.args)
        if isinstance(argument, Random)
    }
    details: dict[str, Any] = {}
    if generators:
        details["generators"] = generators
    if outcome.returned and trial.raw is not outcome.value and not is_grid(trial.raw):
        details["raw"] = [trial.raw]
    if trial.changed:
        details["changed"] = trial.changed
    if outcome.error is not None:
        details["error"] = error_as_data(outcome)
    if outcome.stopped:
        details["stopped"] = outcome.stopped
    if outcome.printed:
        details["printed"] = outcome.printed
    if outcome.lines > FEW_LINES or outcome.seconds > FEW_SECONDS:
        details["cost"] = outcome.lines, outcome.seconds
    return details
