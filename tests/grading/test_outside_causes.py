"""State and replaced built-ins, when the answer runs in another process."""

import pytest

from tests.grading.course import words

COUNTED = "calls = 0\n{model}\nright = count_within\ndef count_within(B, reach):\n global calls\n calls += 1\n"
HARMLESS = COUNTED + " return right(B, reach)"
KEPT = "rows = []\n" + COUNTED + " rows.extend(right(B, reach))\n return rows"
REPLACED = (
    "{model}\nright = count_within\nlen = 0\ndef count_within(B, reach):\n return right(B, reach)"
)


@pytest.mark.slow
def test_the_feedback_names_a_cause_outside_the_call(counting):
    model = counting.answers("counting")["count_within"]
    for student, source in {"ada": HARMLESS, "bob": KEPT, "cat": REPLACED}.items():
        answers = {"count_within": source.format(model=model)}
        counting.hand_in(student, "counting", counting.filled_in("counting", answers))
    counting.grade("counting")
    sheet = counting.sheet("counting")
    points = {student: float(row["count_within"]) for student, row in sheet.items()}
    assert points["ada"] > points["bob"] >= points["cat"]
    assert "whatever the last one left in rows" in words(counting.page("bob", "counting"))
    assert "len = 0 has replaced it" in words(counting.page("cat", "counting"))
