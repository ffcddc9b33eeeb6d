"""What a class's records add up to: each student's state, the common mistakes, and the splits."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

from minetutor.checking.verdict import Table
from minetutor.student.history import History, State, histories, tried
from minetutor.student.record import Entry

MOST_MISTAKES = 10
MOST_BOARDS = 3  # in a mistake's example
MOST_BARS = 5  # in a split, besides the one for all other answers
PROJECTED_CELL_SIZE = 72  # pixels

# The label for each verdict on a question whose answer is a number.
SIDES = {"lower": "too low", "same": "right, or close", "higher": "too high"}

Value = TypeVar("Value", bound=Hashable)


def commonest(values: Iterable[Value]) -> Value:
    """The value that occurs most often. In a tie, that is the one which occurs first."""
    [(value, _count)] = Counter(values).most_common(1)
    return value


@dataclass
class Student:
    name: str
    entries: list[Entry]

    @cached_property
    def work(self) -> dict[str, History]:
        """The student's history in each exercise that they have begun, with the latest last."""
        return dict(histories(self.entries))

    def state(self, key: str) -> State:
        if key not in self.work:
            return "not started"
        return self.work[key].state

    @property
    def passed(self) -> int:
        """How many exercises the student has passed."""
        return sum(1 for history in self.work.values() if history.latest_pass)

    @property
    def last_active(self) -> str:
        """The time of the student's latest work on an exercise, or "" if there is none."""
        times = [history.entries[-1].time for history in self.work.values()]
        return max(times, default="")

    @cached_property
    def stuck_on(self) -> str:
        """The exercise that the student worked on last, or "" if they are not stuck on it."""
        keys = tried(self.entries)
        if keys and self.state(keys[-1]) == "stuck":
            return keys[-1]
        return ""


def stuck_students(students: list[Student]) -> list[Student]:
    """The students who are stuck, with those who have made the most tries first."""
    stuck = [student for student in students if student.stuck_on]
    return sorted(stuck, key=lambda student: student.work[student.stuck_on].tries, reverse=True)


# Mistakes


class Mistake(NamedTuple):
    exercise: str
    name: str


class Case(NamedTuple):
    """One student's latest attempt with a mistake."""

    student: Student
    attempt: Entry


class CommonMistake(NamedTuple):
    exercise: str
    name: str
    students: int  # how many have made it
    still_stuck: int  # how many of those are stuck on its exercise
    example: Entry

    def pictures(self) -> list[str]:
        """The example's boards, as <img> tags."""
        boards = self.example.boards[:MOST_BOARDS]
        try:
            return [Table.from_data(board).picture(PROJECTED_CELL_SIZE).html() for board in boards]
        except (ValueError, TypeError):  # A record is a student's file, so a board may be anything.
            return []


def commonest_mistakes(
    students: list[Student], keys: Container[str], as_shown: Callable[[Entry], Entry]
) -> list[CommonMistake]:
    """The mistakes in these exercises that most students have made, each with an example."""
    cases_of = cases_by_mistake(students)
    ranked = [mistake for mistake in cases_of if mistake.exercise in keys]
    ranked.sort(key=lambda mistake: (-len(cases_of[mistake]), mistake))

    common = []
    for mistake in ranked[:MOST_MISTAKES]:
        cases = cases_of[mistake]
        example = typical_attempt([as_shown(case.attempt) for case in cases])
        stuck = [case for case in cases if case.student.state(mistake.exercise) == "stuck"]
        common.append(
            CommonMistake(mistake.exercise, mistake.name, len(cases), len(stuck), example)
        )
    return common


def cases_by_mistake(students: list[Student]) -> dict[Mistake, list[Case]]:
    """Who has made each mistake. A student counts once, however often they made it."""
    cases = defaultdict(list)
    for student in students:
        for key, history in student.work.items():
            latest = {attempt.mistake: attempt for attempt in history.attempts if attempt.mistake}
            for name, attempt in latest.items():
                cases[Mistake(key, name)].append(Case(student, attempt))
    return cases


def typical_attempt(attempts: list[Entry]) -> Entry:
    """The first attempt with the boards, the input and the advice that are most often met."""
    looks = [json.dumps([attempt.boards, attempt.input, attempt.advice]) for attempt in attempts]
    return attempts[looks.index(commonest(looks))]


# Questions


class Bar(NamedTuple):
    answer: str
    students: int  # how many gave it
    is_right: bool


class Split(NamedTuple):
    """How a class answered one question."""

    key: str
    question: str
    expected: str
    bars: list[Bar]


def splits(students: list[Student], course_order: list[str]) -> list[Split]:
    """The split of each question that has been answered, with the course's own questions first."""
    answers = first_answers(students)
    in_course = [key for key in course_order if key in answers]
    by_time = sorted(answers, key=lambda key: answers[key][0].time)
    found = []
    for key in dict.fromkeys(in_course + by_time):
        # A record is a student's file, so the words on the screen are those that most records have.
        question, expected = commonest((entry.question, entry.expected) for entry in answers[key])
        found.append(Split(key, question, expected, bars_for(answers[key])))
    return found


def first_answers(students: list[Student]) -> dict[str, list[Entry]]:
    """For each question, the first answer of every student who has answered it."""
    answers = defaultdict(list)
    for student in students:
        first = {}
        for entry in reversed(student.entries):  # Each earlier answer replaces a later one.
            if entry.event == "answer":
                first[entry.exercise] = entry
        for key, entry in first.items():
            answers[key].append(entry)
    return answers


def bars_for(answers: list[Entry]) -> list[Bar]:
    """The commonest answers to a question. Scattered numbers are grouped by their side."""
    tally = Counter((entry.answer, entry.verdict == "same") for entry in answers)
    are_numbers = all(entry.verdict in SIDES for entry in answers)
    if are_numbers and len(tally) > MOST_BARS:
        tally = Counter((SIDES[entry.verdict], entry.verdict == "same") for entry in answers)

    bars = []
    for (answer, is_right), count in tally.most_common(MOST_BARS):
        bars.append(Bar(answer, count, is_right))
    others = len(answers) - sum(bar.students for bar in bars)
    if others:
        bars.append(Bar("other answers", others, is_right=False))
    return bars
