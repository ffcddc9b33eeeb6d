"""Ways to get the right results without doing the task.

The verdict and the record both name the shortcut. Most such answers still pass.
"""

import inspect
from typing import Any

from minetutor.checking.mistake import Blanks, FailingShortcut, Shortcut
from minetutor.checking.trials import Function, Subject, fresh
from minetutor.tracing.tracer import tally

MOST_LINES = 300  # for a board of hundreds of rows, where the task forbids a loop over them


def not_from(library: list[Function], *case: Any) -> Shortcut:
    """The shortcut of calling one of these library functions. It is looked for on this one case."""

    def calls_the_library(subject: Subject) -> Blanks:
        trace = tally(subject.function, list(map(fresh, case)))
        for function in library:
            if inspect.unwrap(function).__code__ in trace.called:
                return {"name": function.__name__}
        return None

    advice = (
        "The library's `{name}` does the work here, and that work is the exercise. Try it without."
    )
    return Shortcut("library_does_it", advice, calls_the_library)


def not_by_calling(others: list[str], *case: Any) -> Shortcut:
    """The shortcut of handing the job to one of these functions of another cell. It fails."""

    def calls_another(subject: Subject) -> Blanks:
        trace = tally(subject.function, list(map(fresh, case)))
        own_code = getattr(inspect.unwrap(subject.function), "__code__", None)
        own_cell = own_code.co_filename if own_code else ""
        for code in trace.called:
            if code.co_name in others and code.co_filename != own_cell:
                return {"name": code.co_name}
        return None

    advice = "`{name}` does the work here, and that work is the exercise. Write it out yourself."
    return FailingShortcut("another_cell_does_it", advice, calls_another)


def no_loop(*large_case: Any) -> Shortcut:
    """The shortcut of looping over an array. It shows in the lines that run on a large case."""

    def runs_many_lines(subject: Subject) -> bool:
        return subject.trial(large_case).outcome.lines > MOST_LINES

    advice = (
        "It loops over the cells, and the task forbids that. "
        "How can one operation handle a whole array?"
    )
    return Shortcut("loops_over_cells", advice, runs_many_lines)
