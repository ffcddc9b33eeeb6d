"""The cases cover every state, value and size, and yet let a slow answer pass."""

import pytest

from minelib.grid import shape_of
from minetutor import check
from minetutor.checking.verdict import drawable
from minetutor.tasks import large_boards
from minetutor.tasks.checks import large_cases
from mineview.values import is_grid
from tests.course.kit import COURSE, exercises_of
from tests.tasks.answers import function
from tests.tasks.nearly_right import INEFFICIENT, WRONG, changed

EXPERT_CELLS = 16 * 30


def verdict_on(answer):
    return check(answer.exercise, function(answer.source, answer.exercise))


def names_of(answers):
    return [f"{answer.exercise}: {answer.about}" for answer in answers]


@pytest.mark.slow
@pytest.mark.parametrize("answer", WRONG, ids=names_of(WRONG))
def test_an_answer_that_is_nearly_right_fails(answer):
    assert verdict_on(answer).status in ("wrong", "crashed")


@pytest.mark.parametrize("answer", INEFFICIENT, ids=names_of(INEFFICIENT))
def test_an_answer_that_is_right_but_inefficient_passes(answer):
    verdict = verdict_on(answer)
    assert verdict.passed and not verdict.mistake


def test_an_answer_that_runs_out_of_time_on_a_large_board_is_not_said_to_have_passed_there():
    slow_line = "    while len(B[0]) > 20:\n        sum(range(100_000))\n    return total"
    verdict = verdict_on(changed("total_mines", "slow", "    return total", slow_line))
    assert verdict.passed and "small cases" in verdict.summary and "too slow" in verdict.advice


def test_an_answer_that_is_stuck_only_on_a_large_board_fails(monkeypatch):
    monkeypatch.setattr(large_cases, "MOST_SECONDS", 20)
    endless = "    while total > 200:\n        pass\n    return total"
    verdict = verdict_on(changed("total_mines", "stuck", "    return total", endless))
    assert verdict.status == "too slow"


def test_a_failure_on_a_large_board_is_drawn_and_names_its_cell():
    answer = changed("count_eight", "stops at column 20", "if B[r][c]", "if c < 20 and B[r][c]")
    verdict = verdict_on(answer)
    _, expected, yours = verdict.tables
    assert shape_of(expected.grid) == (3, 100)
    assert str(min(yours.mark)) in verdict.advice
    assert all(drawable(grid) for (grid,) in large_boards.grids())


def test_a_result_that_is_too_large_to_draw_is_not_written_out():
    answer = changed("mask_from", "two bytes", "[numbers]", "[numbers.astype(np.int16)]")
    verdict = verdict_on(answer)
    assert "rows = 200" in verdict.details and "False" not in verdict.details
    assert "is cell number" in verdict.advice


def test_no_large_case_is_begun_once_their_time_is_used_up(monkeypatch):
    monkeypatch.setattr(large_cases, "MOST_SECONDS", -1)
    verdict = verdict_on(changed("total_mines", "right"))
    assert verdict.passed and "small cases" in verdict.summary


def grids_tried_on(exercise):
    """The first argument of each case, small or large, where that is a list of rows."""
    large = getattr(exercise, "large_cases", list)
    firsts = [args[0] for args in [*exercise.all_cases(), *large()] if args]
    return [first for first in firsts if is_grid(first)]


def test_each_exercise_on_a_grid_meets_an_experts_board_and_rows_and_columns_past_ten():
    untried = []
    for exercise in exercises_of(*COURSE):
        shapes = {shape_of(grid) for grid in grids_tried_on(exercise)}
        has_expert = any(rows * cols >= EXPERT_CELLS for rows, cols in shapes)
        has_two_digits = any(rows > 11 and cols > 11 for rows, cols in shapes)
        if shapes and not (has_expert and has_two_digits):
            untried.append(exercise.name)
    assert untried == []
