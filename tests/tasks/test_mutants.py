"""Testing the tests: a small change to a model answer fails, and no false reason is given."""

import pytest

from minetutor.checking.kinds import Counterexample
from minetutor.checking.misses import misses_in
from minetutor.checking.model_answer import model_code
from minetutor.checking.trials import Subject
from tests.course.kit import COURSE, exercises_of
from tests.tasks.answers import function
from tests.tasks.mutants import mutants

EXERCISES = [
    exercise for exercise in exercises_of(*COURSE) if not isinstance(exercise, Counterexample)
]
# Each of these is a right answer too, on any input that its task allows.
EQUIVALENT = {
    "add_mine": {"if grid[r][c] != 9:"},
    "remove_mine": {"if new[r][c] == 9:"},
    "place_thrifty": {"if mines < clear:", "return shuffle_mines(rows, cols, mines, rng)"},
    "seconds_for": {"method(rows, cols, mines, Random(0))", "method(rows, cols, mines, Random(2))"},
    "reveal": {"r, c = frontier.pop(-1)"},
    "possible_boards": {"if cells <= 1:"},
    "ways_to_place": {"if mines == 0 or mines >= cells:"},
    "count_openings": {"for cell in list(cascade(grid, row, col))[1:]:"},
    "click": {"reached = reveal(grid, row, col)"},
    "game_loop": {"if action <= 'click':", "elif action <= 'flag':"},
    "game_status": {"if len(revealed) >= clear:"},
    # Only twelve cards would show these two, and they have 40 million orders.
    "restless_orders": {
        "for i in list(range(n - 1))[:10]:",
        "for i, j in list(enumerate(picks))[:10]:",
    },
    "sure_mines": {
        "if len(cells) <= need:",
        "if True: for if (row, col) not in hidden:",
        "if True: for if cells:",
    },
    "fits": {"cells = set(neighbors((row, col), shape))", "if True: for if cells:"},
    "count_layouts": {"cells = set(neighbors((row, col), shape))", "if True: for if cells:"},
    "lonely_cells": {"sums -= padded[1 + dr:1 + dr + rows, 1 + dc:1 + dc + cols]"},
    "subset_safe": {
        "if small_cells < big_cells and small_need == big_need:",
        "if small_cells <= big_cells and small_need >= big_need:",
    },
    "run_east": {"if col >= len(line) or line[col] == 'm':"},
    "safe_cells": {
        "if True: for if view[row][col] is not None:",
        "if len(hidden) <= number:",
        "if len(hidden & mines) >= number:",
    },
    "luck": {"for heads in range(tosses + 2):"},
    "zero_chance": {"if False: for if clear < k:"},
    "way_back": {"for r, c in list(order)[:-1]:", "if abs(r - row) + abs(c - col) <= 1:"},
}


@pytest.mark.slow
@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.name)
def test_only_the_mutants_that_are_right_pass(exercise, low_limits):
    survivors = set()
    for line, source in mutants(model_code(exercise)).items():
        subject = Subject(function(source, exercise.name), exercise.name)
        failed = first_failure(exercise, subject)
        if not failed and exercise.verdict_on_results(subject).passed:
            survivors.add(line)
        elif failed and exercise.rules and failed.outcome.returned and not failed.right:
            assert_a_rule_is_broken(exercise, failed)
    assert survivors == EQUIVALENT.get(exercise.name, set())


def first_failure(exercise, subject):
    """The first trial that fails, or None. A placement has its own test of a single result."""
    is_sound = getattr(exercise, "is_valid", lambda trial: trial.passed)
    for trial in exercise.run_all_cases(subject):
        if not is_sound(trial):
            return trial
    return None


def assert_a_rule_is_broken(exercise, trial):
    """Wherever a result has the right form, the task has something to say about it."""
    misses = [
        miss for miss in misses_in(trial) if miss.kind != "set" or isinstance(miss.place, tuple)
    ]
    assert not misses or any(exercise.rules(miss, *trial.args) for miss in misses), trial
