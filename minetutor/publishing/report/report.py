"""`minelib report`: how a class is doing, as a page and a sheet for the instructor, and a page to project."""

import csv
import json
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, get_args

import jinja2

from minetutor.checking.verdict import Table
from minetutor.course.files import as_text, csv_bytes, printable, write_whole
from minetutor.publishing.report.anonymous import without_their_words
from minetutor.publishing.report.collecting import collect
from minetutor.student.history import History, State, histories, parts_for, tried
from minetutor.student.outline import Outline, kit_outline, name_in
from minetutor.student.record import Entry, following
from mineview.pictures.picture import prose

MOST_MISTAKES, MOST_BARS = 10, 5
SIDES = {"lower": "too low", "same": "right, or close", "higher": "too high"}
PROJECTED_CELL = 72  # pixels
SIGNS = dict(zip(get_args(State), ["✓", "S", "~", "!", "·"]))


@dataclass
class Student:
    name: str
    entries: list[Entry]

    @cached_property
    def work(self) -> dict[str, History]:
        """Their history in the exercises that they have begun, with the latest last."""
        return dict(histories(self.entries))

    def state(self, key: str) -> State:
        return self.work[key].state if key in self.work else "not started"

    @property
    def passed(self) -> int:
        return sum(bool(history.latest_pass) for history in self.work.values())

    @property
    def last_active(self) -> str:
        return max((history.entries[-1].time for history in self.work.values()), default="")

    @property
    def stuck_on(self) -> str | None:
        """The exercise that they worked on last, unless they have passed it."""
        key = next(reversed(tried(self.entries)), None)
        return key if key and self.state(key) == "stuck" else None


class CommonMistake(NamedTuple):
    exercise: str
    name: str
    students: int
    still_stuck: int
    example: Entry

    def pictures(self) -> list[str]:
        """Each board as an <img> tag. A record is a student's file, so its boards may be anything."""
        with suppress(ValueError, TypeError):
            return [Table.from_data(data).picture(PROJECTED_CELL).html() for data in self.example.boards[:3]]
        return []


def commonest_mistakes(
    students: list[Student], keys: list[str], as_shown: Callable[[Entry], Entry]
) -> list[CommonMistake]:
    """Each student counts once for a mistake, however often they made it. The example is the one most often met."""
    made: dict[tuple[str, str], list[tuple[Student, Entry]]] = defaultdict(list)
    for student in students:
        for key, history in student.work.items():
            for name, entry in {entry.mistake: entry for entry in history.attempts if entry.mistake}.items():
                made[key, name].append((student, entry))
    mistakes = []
    for key, name in sorted(filter(lambda pair: pair[0] in keys, made), key=lambda pair: (-len(made[pair]), pair))[
        :MOST_MISTAKES
    ]:
        cases = made[key, name]
        shown = [as_shown(entry) for _, entry in cases]
        looks = [json.dumps([entry.boards, entry.input, entry.advice]) for entry in shown]
        example = shown[looks.index(Counter(looks).most_common(1)[0][0])]
        stuck = sum(student.state(key) == "stuck" for student, _ in cases)
        mistakes.append(CommonMistake(key, name, len(cases), stuck, example))
    return mistakes


class Split(NamedTuple):
    """How a class answered one question."""

    key: str
    question: str
    expected: str
    bars: list[tuple[str, int, bool]]  # an answer, how many gave it, and whether it is the right one


def splits(students: list[Student], order: list[str]) -> list[Split]:
    """Each student's first answer counts. Numbers that are all over the place are grouped by their side."""
    given: dict[str, list[Entry]] = defaultdict(list)
    for student in students:
        for key, entry in {e.exercise: e for e in reversed(student.entries) if e.event == "answer"}.items():
            given[key].append(entry)
    found = []
    for key in dict.fromkeys([*filter(given.get, order), *sorted(given, key=lambda key: given[key][0].time)]):
        entries = given[key]
        tally = Counter((entry.answer, entry.verdict == "same") for entry in entries)
        if len(tally) > MOST_BARS and all(entry.verdict in SIDES for entry in entries):
            tally = Counter((SIDES[entry.verdict], entry.verdict == "same") for entry in entries)
        bars = [(answer, count, is_right) for (answer, is_right), count in tally.most_common(MOST_BARS)]
        if rest := len(entries) - sum(count for _, count, _ in bars):
            bars.append(("other answers", rest, False))
        # A record is a student's file, so the words that go on the screen are those that most records have.
        [((question, expected), _)] = Counter((entry.question, entry.expected) for entry in entries).most_common(1)
        found.append(Split(key, question, expected, bars))
    return found


def minute(time: str) -> str:
    return time[:16].replace("T", " ")


def sheet(students: list[Student], keys: list[str]) -> bytes:
    rows: list[list[object]] = [["student", "passed", "stuck on", "last active (UTC)", *keys]]
    for student in students:
        summary = student.name, student.passed, student.stuck_on or "", minute(student.last_active)
        rows.append([*summary, *map(student.state, keys)])
    return csv_bytes((map(as_text, row) for row in rows), quoting=csv.QUOTE_NONNUMERIC)


def course_of(students: list[Student]) -> Outline:
    """The course that most of them began last. A record is a student's file, so no one of them decides."""
    begun = ([entry.course for entry in student.entries if entry.course][-1:] for student in students)
    votes = Counter(json.dumps(course) for latest in begun for course in latest)
    return next(filter(None, (Outline.from_data(json.loads(text)) for text, _ in votes.most_common())), kit_outline())


def belongs_to(outline: Outline, entry: Entry) -> bool:
    """An exercise that a notebook outside the course declares, such as an assignment's visible check, does not."""
    if entry.event == "answer" or not entry.exercise.startswith("notebook:"):
        return True
    return any(name_in(entry.exercise) in part.declared for part in outline.parts)


def write(path: Path, output: Path, outline: Outline | None) -> None:
    records, skipped = collect(path)
    students = [Student(name, entries) for name, entries in records.items()]
    outline = outline or course_of(students)
    for student in students:
        student.entries = [entry for entry in student.entries if belongs_to(outline, entry)]
    entries = following(outline, [entry for student in students for entry in student.entries])
    course = [part for part in parts_for(outline, entries) if part.exercises]
    keys = [key for part in course for key in part.exercises]
    stuck = [(student, student.stuck_on) for student in students if student.stuck_on]
    pages = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True)
    pages.filters.update(name=name_in, minute=minute, prose=prose)
    whole = {
        "made": datetime.now(UTC).isoformat(),
        "title": outline.title,
        "students": students,
        "course": course,
        "totals": {key: Counter(student.state(key) for student in students) for key in keys},
        "mistakes": commonest_mistakes(students, keys, lambda entry: entry),
        "splits": (answers := splits(students, outline.questions)),
        "stuck": sorted(stuck, key=lambda pair: -pair[0].work[pair[1]].tries),
        "skipped": skipped,
        "signs": SIGNS,
    }
    met = Counter(key for student in students for key in {entry.exercise for entry in student.entries})
    # A student may make up an exercise or a question of their own. One that is an instructor's reaches several.
    ours = [*outline.exercises, *outline.questions, *(k for k in met if met[k] > 1 and not k.startswith("notebook:"))]
    projected = whole | {
        "course": [part for part in parts_for(outline, [e for e in entries if e.exercise in ours]) if part.exercises],
        "mistakes": commonest_mistakes(students, ours, without_their_words),
        "splits": [split for split in answers if split.key in ours],
    }
    for name, values in ("report.html", whole), ("projector.html", projected):
        write_whole(output / name, pages.get_template(f"{name}.jinja").render(values).encode(errors="replace"))
    write_whole(output / "report.csv", sheet(students, keys))
    for name, reason in skipped:
        print(printable(f"{name}: {reason}"))
    print(f"Students: {len(students):,}, of whom {len(stuck):,} stuck.")
    print(f"Wrote {output / 'report.html'} and report.csv for you, and projector.html to show to the class.")
