"""Where a student stands, worked out from their record."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from minetutor.student.lessons import COURSE, LESSON_OF, PROJECTS
from minetutor.student.record import Entry

State = Literal["passed", "passed after the solution", "passed by a shortcut", "stuck", "not started"]


@dataclass
class Standing:
    """One student's history with one exercise."""

    entries: list[Entry] = field(default_factory=list)

    @property
    def attempts(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.event == "attempt"]

    @property
    def tries(self) -> int:
        """Going back to earlier code is recorded, since it is then the latest, but it is not another try."""
        return len({entry.essence for entry in self.attempts})

    @property
    def hints(self) -> int:
        return max((entry.hint for entry in self.entries), default=0)

    @property
    def saw_solution(self) -> bool:
        return any(entry.event == "solution" for entry in self.entries)

    @property
    def latest_pass(self) -> Entry | None:
        return next((entry for entry in reversed(self.attempts) if entry.verdict == "right"), None)

    @property
    def state(self) -> State:
        """A pass stands, whatever is tried afterward."""
        for n, entry in enumerate(self.entries):
            if entry.verdict == "right" and not entry.mistake:
                return "passed after the solution" if Standing(self.entries[:n]).saw_solution else "passed"
        if self.latest_pass:
            return "passed by a shortcut"
        return "stuck" if self.entries else "not started"


def standings(entries: Iterable[Entry]) -> defaultdict[str, Standing]:
    """The standing in each exercise, with the one that was worked on most recently last."""
    found: defaultdict[str, Standing] = defaultdict(Standing)
    for entry in entries:
        if entry.event in ("attempt", "hint", "solution") and entry.exercise:
            # Run All repeats any `hint` that is left in a notebook, and that is no work on a passed exercise.
            if entry.event == "attempt" or not found[entry.exercise].latest_pass:
                found[entry.exercise] = found.pop(entry.exercise, Standing())
            found[entry.exercise].entries.append(entry)
    return found


class Group(NamedTuple):
    """The exercises of one lesson, or of one of an instructor's modules."""

    title: str
    keys: list[str]
    notebook: str = ""


def groups(keys: Iterable[str]) -> list[Group]:
    """Every lesson, each project that is among these keys, and a group for each other source, as in `source:name`."""
    others: dict[str, list[str]] = defaultdict(list)
    for key in (begun := dict.fromkeys(keys)):
        if key not in LESSON_OF:
            others[key.partition(":")[0] if ":" in key else "other"].append(key)
    parts = [part for part in COURSE if part not in PROJECTS or begun.keys() & part.names]
    lessons = [Group(part.title, part.names, part.notebook) for part in parts]
    return lessons + [Group(title, others[title]) for title in sorted(others)]


def name_in(key: str) -> str:
    return key.partition(":")[2] or key


def next_up(course: Sequence[Group], entries: Sequence[Entry]) -> tuple[Group, str] | None:
    """The first exercise that is not passed, looking onward from the lesson that was last worked on."""
    found = standings(entries)
    latest = next(reversed(found), None)
    start = next((n for n, group in enumerate(course) if latest in group.keys), 0)
    onward = [*course[start:], *course[:start]]
    return next(((group, key) for group in onward for key in group.keys if not found[key].latest_pass), None)
