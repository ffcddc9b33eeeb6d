"""What a student has done with each exercise, worked out from their record."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, NamedTuple

from minetutor.student.outline import Outline, Part
from minetutor.student.record import Entry

State = Literal[
    "passed",
    "passed after the lines",
    "passed after the solution",
    "passed by a shortcut",
    "stuck",
    "not started",
]

# The events of "Build it from lines". Where the lines are the exercise, opening them is no event.
LINES_OPENED = "lines"
LINES_CHECKED = "lines checked"
LINES_HELP = "lines help"
LINES_EVENTS = LINES_OPENED, LINES_CHECKED, LINES_HELP
EXERCISE_EVENTS = "attempt", "hint", "solution", "fresh", *LINES_EVENTS


@dataclass
class History:
    """One student's history with one exercise."""

    entries: list[Entry] = field(default_factory=list)

    @property
    def attempts(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.event == "attempt"]

    @property
    def tries(self) -> int:
        """How many different attempts there were.

        Going back to earlier code is recorded, since it is then the latest, but is not another try.
        """
        return len({entry.identity for entry in self.attempts})

    def ends_with(self, attempt: Entry) -> bool:
        """Whether the latest attempt is the same as this, and no fresh copy has come since."""
        for entry in reversed(self.entries):
            if entry.event in ("attempt", "fresh"):
                return (entry.identity, entry.cell) == (attempt.identity, attempt.cell)
        return False

    @property
    def hints(self) -> int:
        """The number of the furthest hint that was opened, or 0."""
        return max((entry.hint for entry in self.entries), default=0)

    @property
    def saw_solution(self) -> bool:
        return any(entry.event == "solution" for entry in self.entries)

    @property
    def saw_lines(self) -> bool:
        """Whether the student took the model answer's lines as help, or had help with them."""
        return any(entry.event in (LINES_OPENED, LINES_HELP) for entry in self.entries)

    @property
    def used_lines(self) -> bool:
        """Whether the student did anything with the lines, even where they are the exercise."""
        return any(entry.event in LINES_EVENTS for entry in self.entries)

    @property
    def lines_helps(self) -> int:
        """How many times a line was taken away or fixed in place."""
        return sum(entry.event == LINES_HELP for entry in self.entries)

    @property
    def built_from_lines(self) -> bool:
        """Whether the lines were ever put in a right order."""
        checks = [entry for entry in self.entries if entry.event == LINES_CHECKED]
        return any(entry.verdict == "right" for entry in checks)

    @property
    def latest_pass(self) -> Entry | None:
        """The last attempt that was right, even if it took a shortcut."""
        for entry in reversed(self.entries):
            if entry.event == "attempt" and entry.verdict == "right":
                return entry
        return None

    @property
    def state(self) -> State:
        """How far the student has got. A pass stands, whatever is tried afterward."""
        for i, entry in enumerate(self.entries):
            if entry.event == "attempt" and entry.verdict == "right" and not entry.mistake:
                return History(self.entries[:i]).state_of_next_pass
        if self.latest_pass:
            return "passed by a shortcut"
        if self.attempts or self.saw_solution or self.used_lines:
            return "stuck"
        return "not started"

    @property
    def state_of_next_pass(self) -> State:
        """What a first pass would now be called, after the most help that has been had."""
        if self.saw_solution:
            return "passed after the solution"
        return "passed after the lines" if self.saw_lines else "passed"


def histories(entries: Iterable[Entry]) -> defaultdict[str, History]:
    """The history of each exercise by its key, with the one most recently worked on last."""
    found: defaultdict[str, History] = defaultdict(History)
    for entry in entries:
        key = entry.exercise
        if not key or entry.event not in EXERCISE_EVENTS:
            continue
        history = found[key]
        if is_work(entry, history):
            found[key] = found.pop(key)  # This moves it to the end.
        history.entries.append(entry)
    return found


def is_work(entry: Entry, earlier: History) -> bool:
    """Whether an entry shows that the student is working on its exercise."""
    if entry.event == "solution":
        # Run All repeats any `solution` that is left in a notebook, even for a passed exercise.
        return not earlier.latest_pass
    return entry.event in ("attempt", *LINES_EVENTS)


def tried(entries: Iterable[Entry]) -> list[str]:
    """The keys of the exercises for which there is more than a hint, the latest last."""
    return [key for key, history in histories(entries).items() if history.state != "not started"]


def parts_for(
    outline: Outline, entries: Sequence[Entry], checked: Collection[str] = ()
) -> list[Part]:
    """A course's parts, with a place for every exercise in these entries.

    A project is left out until it is begun, or has one of the `checked` keys. An exercise in two
    notebooks belongs to the first.
    """
    added = [key for entry in entries for key in entry.exercises]
    begun = dict.fromkeys(added + tried(entries))

    parts = []
    placed: set[str] = set()
    for part in outline.parts:
        is_begun = any(key in begun or key in checked for key in part.exercises)
        if part.kind == "projects" and not is_begun:
            continue
        own_keys = [key for key in part.exercises if key not in placed]
        parts.append(replace(part, exercises=own_keys))
        placed.update(own_keys)

    for key in begun:
        if key not in placed:
            place_by_source(key, parts)
    return parts


def place_by_source(key: str, parts: list[Part]) -> None:
    """Add an exercise to the part for the module or notebook in its key, or else to a new part."""
    source = key.partition(":")[0] if ":" in key else "other"
    for part in parts:
        part_name = Path(part.notebook).name or part.title
        if part_name == source:
            part.exercises.append(key)
            return
    parts.append(Part(source, exercises=[key]))


def last_worked_on(parts: Sequence[Part], entries: Sequence[Entry]) -> int | None:
    """The index of the part that was last worked on. A part that is all optional does not count."""
    index_of = {}
    for i, part in enumerate(parts):
        if part.required:
            index_of.update(dict.fromkeys(part.exercises, i))
    for key in reversed(tried(entries)):
        if key in index_of:
            return index_of[key]
    return None


class NextExercise(NamedTuple):
    part: Part
    key: str


def next_up(parts: Sequence[Part], entries: Sequence[Entry]) -> NextExercise | None:
    """The first required exercise that is not passed, from the part last worked on and round."""
    history_of = histories(entries)
    start = last_worked_on(parts, entries) or 0
    for part in [*parts[start:], *parts[:start]]:
        for key in part.required:
            if not history_of[key].latest_pass:
                return NextExercise(part, key)
    return None
