"""The puzzle on the page. web/ draws it, and moves its cards without waiting for Python."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from minetutor.checking.verdict import FailingCall
from minetutor.student.building.lines import spaced_code_of
from minetutor.student.building.playing import Play
from minetutor.student.building.puzzle import Placed
from mineview.cell_symbols import CELL_SIZE
from mineview.pictures.picture import Picture, Together
from mineview.widgets.frames import Frame
from mineview.widgets.grid_widget import GridWidget, script, style
from mineview.widgets.live import Live

WEB = Path(__file__).with_name("web")


class LinesWidget(GridWidget):
    _esm = script(WEB / "cards.js", WEB / "dragging.js", WEB / "lines.js")
    _css = style(WEB / "lines.css")


class Builder(Live):
    """The pile, the program and the verdict, and below them any stepping through."""

    def __init__(self, play: Play, step_through: Callable[[FailingCall], Any]) -> None:
        self.play = play
        self._step_through = step_through
        self._stepper: Any = None
        super().__init__(LinesWidget("lines", self._frame, CELL_SIZE, self._act))

    def _frame(self) -> Frame:
        """All that the page is told. It has neither the answer nor which cards are decoys."""
        puzzle = self.play.puzzle
        verdict = self.play.verdict
        return {
            "task": puzzle.task(),
            "texts": puzzle.texts,
            "in_play": sorted(puzzle.in_play),
            "program": [placed._asdict() for placed in puzzle.program],
            "fixed": list(puzzle.fixed.values()),  # in the order that they were fixed
            "deepest": puzzle.deepest,
            "has_decoys": bool(puzzle.decoys),
            "message": self.play.message,
            "verdict": verdict.html() if verdict is not None else "",
            "is_verdict_old": self.play.checked != puzzle.program,
            "can_step": self._failing_call() is not None,
            "is_stepping": self._stepper is not None,
            "code": spaced_code_of(puzzle.lines()) if puzzle.is_solved else "",
        }

    def _failing_call(self) -> FailingCall | None:
        verdict = self.play.verdict
        return None if verdict is None else verdict.failing_call

    def _act(self, action: str, program: Any = None) -> None:
        call = self._failing_call()
        if action == "arrange":
            self.play.arrange([Placed(**placed) for placed in program])
        elif action == "check":
            self.play.check()
        elif action == "take away":
            self.play.take_away_decoy()
        elif action == "fix":
            self.play.fix_next()
        elif action == "step" and call:
            self._show_stepper(None if self._stepper is not None else self._step_through(call))
        if self._failing_call() is not call:
            self._show_stepper(None)

    def _show_stepper(self, stepper: Any) -> None:
        self._stepper = stepper
        self.children = (self.grid,) if stepper is None else (self.grid, stepper)

    def picture(self) -> Picture:
        return Together(self.play.puzzle.as_text())
