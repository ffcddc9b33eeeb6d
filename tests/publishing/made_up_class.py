"""Records of a made-up class. None is a real student's: each is put together from real verdicts on sample answers."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random
from unittest.mock import patch

from minetutor import check
from minetutor.student import record
from minetutor.student.folder import RECORD
from minetutor.student.record import Entry
from tests.course.kit import LESSONS, exercises_of


def sample_attempts():
    """For each exercise of lessons 01 to 05: the entry for its model answer, and then one for each wrong answer."""
    attempts = {}
    for exercise in exercises_of(*LESSONS[:6]):
        with patch.object(record, "current", return_value=record.Record(None)) as current:
            for answer in [exercise.solution, *filter(callable, exercise.mistakes)]:
                check(exercise.name, answer)
        attempts[exercise.name] = current.return_value.entries()
    return attempts


def write_class(folder, size):
    rng, attempts = Random(0), sample_attempts()
    for n in range(size):
        entries, reached = [Entry("start")], rng.randrange(len(attempts) + 1)
        for rank, (name, (right, *wrong)) in enumerate(list(attempts.items())[:reached], 1):
            entries += rng.sample(wrong, rng.randint(0, len(wrong)))
            entries += rng.choices(
                [[], [Entry("hint", name, hint=1)], [Entry("solution", name)]], [7, 2, 1]
            )[0]
            entries += [right] if rank < reached or rng.random() < 0.7 else []
        start = datetime(2026, 10, 1, tzinfo=UTC) + timedelta(hours=n)
        times = ((start + timedelta(minutes=3 * i)).isoformat() for i in range(len(entries)))
        path = folder / f"student{n:03}" / "my-course" / RECORD
        path.parent.mkdir(parents=True)
        path.write_bytes(
            b"".join(replace(entry, time=time).line() for entry, time in zip(entries, times))
        )
