"""Checking a function that prints and reads, by typing to it."""

import sys
from dataclasses import dataclass, field

from minetutor.checking.trials import Diagnosis, Evidence
from minetutor.checking.verdict import Verdict

from .large_cases import LargeScaffold

QUIT = "q"


@dataclass
class Keyboard:
    """Stands in for `input`. It types its lines in turn, and notes what it was shown before each.

    When they have run out it types `q`, and after that it is an error to ask.
    """

    lines: list[str]
    # for each time that it was asked, what had been printed since the time before
    screens: list[str | None] = field(default_factory=list, compare=False)
    printed_so_far: int = field(default=0, compare=False)  # characters

    def __repr__(self) -> str:
        return f"Keyboard({self.lines})"

    def __call__(self, prompt: str = "") -> str:
        turn = len(self.screens)
        if turn > len(self.lines):
            raise EOFError("it asks for another move, although the player has typed q")
        self.screens.append(self.new_screen())
        line = self.lines[turn] if turn < len(self.lines) else QUIT
        print(f"{prompt}{line}")
        self.printed_so_far = len(printed())
        return line

    def new_screen(self) -> str | None:
        """What has been printed since the last line, or None if the check has not kept it all."""
        text = printed()
        if len(text) >= getattr(sys.stdout, "room", 0):
            return None
        return text[self.printed_so_far :]


def printed() -> str:
    """What the function that is being checked has printed. Outside a check, that is not known."""
    return sys.stdout.getvalue() if hasattr(sys.stdout, "getvalue") else ""


class KeyboardExercise(LargeScaffold):
    """A scaffold whose cases have a `Keyboard`."""

    def diagnose(self, evidence: Evidence) -> Diagnosis | None:
        """The usual diagnosis of a crash. Of any other failure, the judge says all."""
        if evidence.shown.outcome.returned and not evidence.shown.changed:
            return None
        return super().diagnose(evidence)

    def failing_verdict(self, evidence: Evidence) -> Verdict:
        """The usual verdict, with the import that its line to paste needs."""
        verdict = super().failing_verdict(evidence)
        verdict.call = f"from {__name__} import Keyboard; {verdict.call}"
        return verdict
