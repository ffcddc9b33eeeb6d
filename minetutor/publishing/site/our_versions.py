"""While a reading page is built, our answer takes the place of each that is still to be written."""

import sys
from typing import Any

from IPython.display import display

from minetutor.checking.exercise import Exercise
from minetutor.checking.model_answer import model_function
from minetutor.checking.trials import Function
from minetutor.checking.verdict import Verdict
from minetutor.student import past_answers, record, tutor
from minetutor.student.browser import compiled, globals_in
from minetutor.student.catalog import find, key_of
from minetutor.student.watching.watch import watch
from minetutor.student.watching.widget import Watch

EXERCISE = "application/vnd.minetutor.exercise+json"  # the MIME type of an output with our answer
USING_OURS = "Using our {}."  # It is printed above a cell's own lines, and must fit a phone too.


def is_unwritten(verdict: Verdict) -> bool:
    """Whether the function was a stub, or had gaps. A bug hunt that is not begun is written."""
    return verdict.status == "not attempted" and not verdict.given and not verdict.tables


class OurVersions:
    """The `check` and `watch` of a page's kernel, and the answers that they have put in it."""

    def __init__(self, variables: dict[str, Any]) -> None:
        self.variables = variables  # the notebook's
        self.functions: dict[str, Function] = {}  # ours, by the names of those that they replaced

    def check(self, name: str | Exercise, function: Function) -> Verdict:
        """The usual check. Of an exercise that is the reader's to do, it also gives our version."""
        verdict = tutor.check(name, function)
        exercise = find(name, record.current().folder)
        if verdict.passed or not tutor.is_to_write(exercise, function, verdict):
            return verdict

        text = tutor.solution_text(exercise) if exercise.solution else ""
        bundle = {EXERCISE: {"key": key_of(exercise), "ours": text}}
        display(bundle, raw=True)  # type: ignore[no-untyped-call]
        model = model_function(exercise)
        if model and is_unwritten(verdict):
            self.functions[function.__name__] = model
            self.variables[function.__name__] = model
        return verdict

    def watch(self, function: Function, *arguments: Any, **options: Any) -> Watch:
        """The usual watch. One of our answers is folded away, from a reader who has yet to try."""
        widget = watch(function, *arguments, **options)
        if function in self.functions.values():
            widget.fold("Step through our version")
        return widget

    def before_cell(self, cell: Any) -> None:
        """Say which of our answers a cell is about to use, unless it is itself an exercise."""
        try:
            _, code = compiled(cell.raw_cell.splitlines(keepends=True))
        except SyntaxError:
            return
        used = globals_in(code, "LOAD") - globals_in(code, "STORE")
        if "check" in used:
            return
        for name, function in self.functions.items():
            if name in used and self.variables.get(name) is function:
                print(USING_OURS.format(name))


def start(shell: Any) -> None:
    """Put our versions in this kernel, before its notebook imports `check` and `watch`."""
    ours = OurVersions(shell.user_ns)
    public_names = vars(sys.modules["minetutor"])
    public_names["check"] = ours.check
    public_names["watch"] = ours.watch
    past_answers.using_ours = USING_OURS
    shell.events.register("pre_run_cell", ours.before_cell)
