"""A student at a puzzle: checking what they have built, helping them, and recording both.

Nothing here is an attempt. Only the function in their own cell passes an exercise.
"""

import copy
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

from minetutor.checking.exercise import Exercise
from minetutor.checking.trials import Function
from minetutor.checking.verdict import Verdict
from minetutor.student.building.dealing import deal
from minetutor.student.building.lines import code_of
from minetutor.student.building.model import Model
from minetutor.student.building.puzzle import Placed, Puzzle
from minetutor.student.building.reading import complaint_about
from minetutor.student.catalog import key_of
from minetutor.student.history import LINES_CHECKED, LINES_HELP
from minetutor.student.record import Entry, Record
from mineview.guard import Outcome, is_students

Examine = Callable[[Exercise, Function], Verdict]

# For each record, the puzzles that this kernel has dealt, by their exercise's key and their code.
dealt_puzzles: WeakKeyDictionary[Record, dict[tuple[str, str], Puzzle]] = WeakKeyDictionary()


def puzzle_for(exercise: Exercise, model: Model, book: Record) -> Puzzle:
    """An exercise's puzzle, as the student left it."""
    puzzles = dealt_puzzles.setdefault(book, {})
    identity = key_of(exercise), code_of(model.lines)
    if identity not in puzzles:
        puzzles[identity] = deal(exercise, model)
    return puzzles[identity]


@dataclass
class Play:
    exercise: Exercise
    model: Model
    book: Record
    examine: Examine

    puzzle: Puzzle = field(init=False)
    message: str = ""  # what the latest help did, or why the program could not be checked
    verdict: Verdict | None = None  # of the latest check
    checked: list[Placed] = field(default_factory=list)  # the program that it was on

    def __post_init__(self) -> None:
        self.puzzle = puzzle_for(self.exercise, self.model, self.book)

    def arrange(self, program: list[Placed]) -> None:
        self.message = ""
        self.puzzle.arrange(program)

    def check(self) -> None:
        """Run the program through the checker, or else say why it cannot be run."""
        if self.verdict is not None and self.checked == self.puzzle.program:
            self.message = ""
            return
        self.verdict = None
        self.checked = list(self.puzzle.program)
        lines = self.puzzle.lines()
        self.message = complaint_about(lines)
        if self.message:
            return
        outcome = self.model.run(lines)
        if not outcome.returned:
            self.message = about_margin(outcome)
            return

        exercise = copy.copy(self.exercise)
        exercise.starter = None  # Lines that the student chose are never "as handed out".
        verdict = self.examine(exercise, outcome.value)
        if verdict.status == "not attempted":
            self.message = "These lines do not do anything yet. Add some more."
            return
        self.verdict = replace(verdict, call="")  # That names a function which the notebook lacks.
        is_right = verdict.passed and not verdict.mistake
        if is_right:
            self.puzzle.solved_as = self.checked
        key = key_of(self.exercise)
        self.book.add(Entry(LINES_CHECKED, key, verdict=verdict.status, code=code_of(lines)))

    def take_away_decoy(self) -> None:
        card = self.puzzle.take_away_decoy()
        if card is None:
            self.message = "No wrong line is left."
            return
        self.message = f"`{self.puzzle.texts[card]}` does not belong, and has been taken away."
        self._record_help()

    def fix_next(self) -> None:
        """Fix a line in place. Once there is no more to fix, check the program."""
        if not self.puzzle.is_all_fixed:
            card = self.puzzle.fix_next()
            if card is not None:
                self.message = f"`{self.puzzle.texts[card]}` is fixed in place, with all above it."
            self._record_help()
        if self.puzzle.is_all_fixed:
            self.check()

    def _record_help(self) -> None:
        self.book.add(Entry(LINES_HELP, key_of(self.exercise)))


def about_margin(outcome: Outcome) -> str:
    """A sentence about a line at the margin, which failed before the function could be called."""
    assert outcome.error
    frames = traceback.extract_tb(outcome.error.__traceback__)
    numbers = [frame.lineno for frame in frames if is_students(frame.filename)]
    if len(numbers) != 1:
        return outcome.trouble()
    return f"Line {numbers[0]} is not indented, so it is outside the function. Indent it."
