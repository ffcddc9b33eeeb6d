"""Advice says what the task asks for and which line did otherwise, and claims nothing that is not so."""

import pytest

from minetutor import Exercise, check
from minetutor.checking.model_answer import model_code
from minetutor.checking.trials import Evidence, Subject
from minetutor.explaining import choosing, runaways
from minetutor.publishing.report.anonymous import anonymized
from minetutor.student.record import Entry
from tests.course.kit import COURSE, exercises_of
from tests.tasks.answers import FOUR_IFS, QUEUE, RIGHT, but, function

BY_NAME = {exercise.name: exercise for exercise in exercises_of(*COURSE)}


def model(name, *changes):
    return but(model_code(BY_NAME[name]).replace(f"def {name}(", "def f("), *changes)


IN_PLACE = """
from minelib import neighbors
def f(world):
    for r in range(len(world)):
        for c in range(len(world[0])):
            n = sum(world[i][j] for i, j in neighbors((r, c), (len(world), len(world[0]))))
            world[r][c] = int(n == 3 or (n == 2 and world[r][c]))
    return world
"""
NO_COUNT = """
def f(rows, cols, mines, rng):
    cells, made = [], 0
    while made < mines:
        cells = sorted({*cells, (rng.randrange(rows), rng.randrange(cols))})
    return cells
"""
EMPTIED = """
def f(B):
    out = [[9 for _ in line] for line in B]
    for r in range(len(B)):
        for c in range(len(B[0])):
            near = []
            for dc in -1, 0, 1:
                near.append(B[r][(c + dc) % len(B[0])])
            if B[r][c] == "_":
                out[r][c] = len([cell for cell in near if cell == "m"])
    return out
"""
LIST_HIDDEN = "list = [['m', '_']]\ndef f(B, row, col):\n    return [list(line) for line in B]"
# The exercise, the answer, what must be said, and what must not.
ANSWERS = [
    ("life_step", IN_PLACE, "after it has been changed", "right answer"),
    ("life_step", model("life_step", "alive == 3", "alive == 4"), "3 live neighbors at", "never"),
    ("way_back", model("way_back", "in order:", "in order[::-1]:"), "to `way` over and over", "queue"),
    ("way_back", model("way_back", "== 1", "<= 2"), "but your way goes from (0, 2) to (0, 0)", "queue"),
    ("way_back", model("way_back", "return way", "return way[::-1]"), "in reverse order", "missing"),
    ("way_back", model("way_back", "return way", "return way[:-1]"), "its last item is missing", "reverse"),
    ("way_back", model("way_back", "!= order[0]", "!= (0, 0)"), "must reach the start", "queue"),
    ("way_back", model("way_back", "return way", "way.reverse()\n    return way"), "in reverse order", "That comes from"),
    ("outcomes", model("outcomes", "] = 0", "] = -1"), "in 1 layout; yours has `0`", "never"),
    ("restless_orders", "def f(n): return set()", "Swapping position 0 with 1", "cells"),
    ("count_hex", model("count_hex", "return result", "return [*map(list, zip(*result))]"), "ows and columns", "eight"),
    ("cells_where", model("cells_where", "add((row, col))", "add((col, row))"), "It gets in on line 6, `found.add((col, row))`", "never"),
    ("hex_distance", model("hex_distance", "dr + dc", "dr - dc"), "wrong diagonal", "eight"),
    ("hex_distance", model("hex_distance", "abs(dr + dc)", "dr + dc"), "(3, 3) → (2, 3) → (2, 2)", "eight"),
    ("count_eight", EMPTIED, "so it gets", "`near = []`"),
    ("count_eight", EMPTIED, "That comes from line 10", "set back"),
    ("reveal", but(QUEUE, "    while todo", "    if grid[row][col]:\n        return None\n    while todo"), "`return None`", "without reaching"),
    ("place_mines", NO_COUNT, "No line in it changes `made`", "as many cells"),
    ("with_mine", LIST_HIDDEN, "`list` is not Python's own", "from its arguments"),
    ("count_cardinal", FOUR_IFS.replace(": n", ":\n                n").replace("c > 0", "c > 1"), "On line 15, `c > 1 and", "wrap"),
    ("count_cardinal", but(FOUR_IFS, "out[r][c] = n", "pass"), "so it gets 1", "border"),
    ("different_cells", "def f(clicks): return len({cell[1] for cell in clicks})", "3 different cells", "repeat"),
    ("chi_square", model("chi_square", "in counts:", "in set(counts):"), "25/10 + 25/10 + 100/10", "every turn"),
]  # fmt: skip


@pytest.mark.parametrize(
    ("name", "source", "said", "unsaid"), ANSWERS, ids=[row[2] for row in ANSWERS]
)
def test_the_advice_is_true(name, source, said, unsaid, low_limits):
    verdict = check(name, function(source))
    assert said in verdict.advice and unsaid not in verdict.summary + verdict.advice, str(verdict)


def test_a_known_mistake_must_also_fit_cases_that_were_not_tried():
    def halves(n):
        """It halves."""
        return n // 2

    def fits_only_those(n):
        return n // 2 if n < 10 else 0

    exercise = Exercise(
        "same", abs, cases=lambda seed=0: [(n + 100 * seed,) for n in range(9)], mistakes=[halves]
    )
    assert (
        check(exercise, halves).advice == "It halves."
        and "halves" not in check(exercise, fits_only_those).advice
    )


def test_an_instructors_rule_is_followed_by_the_line():
    def rule(miss, n):
        return "doubling", f"Twice {n} is {miss.wanted}"

    verdict = check(
        Exercise("double", lambda n: 2 * n, cases=[3, 4], rules=rule),
        function("def f(n):\n return n * n"),
    )
    assert verdict.mistake == "doubling"
    assert (
        verdict.advice
        == "Twice 3 is 6; yours gives `9`. That comes from line 2, `return n * n`. Here that is `3 * 3`."
    )


# A stopwatch drops its method's result, so that exercise uses none of these on a call that returns.
@pytest.mark.parametrize("name", sorted(set(BY_NAME) - {"seconds_for"}))
def test_no_line_of_a_right_answer_is_accused(name):
    """These are read off a trace, so they would blame a sound line of an answer that goes wrong elsewhere."""
    exercise = BY_NAME[name]
    cases = list(exercise.all_cases())
    for source in [model(name), *RIGHT.get(name, [])]:
        subject = Subject(function(source), name)
        trials = [exercise.run_case(subject, args) for args in cases[:: len(cases) // 3 + 1]]
        for trial in trials[1:]:
            accusers = [*choosing.FIRST, *choosing.OF_FORM, *choosing.CAUSES, *runaways.MISTAKES]
            assert not choosing.first_of(accusers, Evidence(subject, trials, trial)), source


@pytest.mark.parametrize(
    "item", ["'ada'", "('ada', 1)", "type('Item', (), {'__repr__': lambda _: 'ada'})()"]
)
def test_what_a_student_puts_in_a_result_is_not_projected(item):
    exercise = Exercise("alone", lambda n: {n}, cases=[1])
    verdict = check(exercise, function(f"def f(n):\n return {{n, {item}}}"))
    entry = Entry(
        "attempt", "alone", verdict="wrong", mistake=verdict.mistake, advice=verdict.advice
    )
    assert "ada" in verdict.advice and "ada" not in anonymized(entry).advice


def test_a_stored_mistake_that_the_kit_no_longer_has_is_projected_without_its_code():
    rule = "The rows go from 0 to 1, so row 2 is off the board"
    advice = (
        f"{rule}; yours gives `True`. On line 7, `ada = True` replaces the `False` "
        "that line 5 gave `ada`, before anything has used it."
    )
    entry = Entry("attempt", "on_board", verdict="wrong", mistake="overwritten", advice=advice)
    assert anonymized(entry).advice == f"{rule}."
