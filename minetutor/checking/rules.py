"""Ways to get the right results without doing the task. Such an answer passes, but is told so, as is the record."""

import inspect
from types import FrameType
from typing import Any

from minelib.guard import Meter
from minelib.values import plain
from minetutor.checking.mistake import Rule
from minetutor.checking.trials import Function, Subject, fresh

MOST_LINES = 300  # for a board of hundreds of rows, where the task forbids a loop over them


class Listener(Meter):
    """Notes each function that is called."""

    def __init__(self) -> None:
        super().__init__()
        self.called: set[object] = set()

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        self.called.add(frame.f_code)
        return super().on_call(frame, event, arg)


def not_from(library: list[Function], *case: Any) -> Rule:
    """The rule that an answer must not leave the work to one of these, which is tried on this one case."""

    def test(subject: Subject) -> dict[str, str] | None:
        listener, given = Listener(), list(map(fresh, case))
        listener.run(lambda: plain(subject.function(*given)))
        names = [function.__name__ for function in library if inspect.unwrap(function).__code__ in listener.called]
        return {"name": names[0]} if names else None

    advice = "The library's `{name}` does the work here, and that work is the exercise. Try it without."
    return Rule("library_does_it", advice, test)


def no_loop(*large_case: Any) -> Rule:
    def test(subject: Subject) -> bool:
        return subject.trial(large_case).outcome.lines > MOST_LINES

    advice = "It loops over the cells, and the task forbids that. How can one operation handle a whole array?"
    return Rule("loops_over_cells", advice, test)
