"""The exercises with gaps, lines out of order or a function to break, and measuring work."""

from random import Random

import nbformat
import pytest

from minelib import place_retry, place_shuffle
from minetutor import check
from minetutor.checking.model_answer import model_code
from minetutor.measure import count_picks
from mineview.values import plain
from tests.course.kit import NOTEBOOK_OF, exercise_named
from tests.refresh import NOTEBOOKS
from tests.tasks.answers import RETRY, SHUFFLE, but, function, placing


def cells_of_lesson(name):
    """The cells of the notebook that has this exercise."""
    return nbformat.read(NOTEBOOKS / NOTEBOOK_OF[name], 4).cells


def cell_of(name):
    """An exercise's code as it is handed out, without the call of `check`."""
    cell = next(cell for cell in cells_of_lesson(name) if cell.metadata.get("exercise") == name)
    code, _, _ = cell.source.rpartition("\ncheck(")
    return code


def test_a_gap_that_is_left_is_not_an_attempt_and_a_wrong_filling_is_explained():
    one_left = but(
        cell_of("count_around"),
        "if ... and B",
        "if col > 0 and B",
        "... and ...",
        "col < len(B[0]) and ...",
    )
    assert "still one gap" in check("count_around", function(one_left, "count_around")).summary
    none_left = but(one_left, "...", "B[row][col + 1] == 'm'")
    verdict = check("count_around", function(none_left, "count_around"))
    assert verdict.status == "crashed" and "asks for `B[0][1]`" in verdict.advice


# The cell that the released kits handed out, which students still have.
SHUFFLED_CELL = """def swap_cards(deck, picks):
    cards = list(deck)
    for i in range(len(picks)):
        cards[j] = held
        cards[i] = cards[j]
        j = picks[i]
        held = cards[i]
    return cards
"""


def test_only_the_right_order_passes():
    lines = SHUFFLED_CELL.splitlines()
    for order, status in (
        ((3, 4, 5, 6), "not attempted"),
        ((5, 3, 6, 4), "crashed"),
        ((5, 4, 6, 3), "wrong"),
        ((5, 6, 4, 3), "right"),
    ):
        source = "\n".join([*lines[:3], *(lines[n] for n in order), *lines[7:]])
        assert check("swap_cards", function(source, "swap_cards")).status == status


@pytest.mark.parametrize(
    ("name", "result", "status"),
    [
        ("break_count", ["_m"], "right"),
        ("break_count", [["_"], ["_"]], "right"),
        ("break_count", [["m"]], "wrong"),
        ("break_count", [["x", "m"]], "wrong"),
        ("break_count", [["_", "m"], []], "wrong"),
        ("break_deal", (1, 1, 0), "right"),
        ("break_deal", (2, 2, 4), "wrong"),
        ("break_deal", (2, 2, 5), "wrong"),
        ("break_deal", (10**9, 10**9, 0), "wrong"),
        ("break_cascade", ([[0], [0], [0]], 2, 0), "right"),
        ("break_cascade", ([[0, 0]], 0, 1), "wrong"),
        ("break_cascade", ([[0, 0, 0, 9]], 0, 2), "wrong"),
        ("break_cascade", ([[0, 0, 0]], 0, -1), "wrong"),
    ],
)
def test_only_a_true_counterexample_breaks_the_suspect(name, result, status):
    assert check(name, lambda: result).status == status


@pytest.mark.parametrize("name", ["break_deal", "break_cascade"])
def test_the_suspect_that_the_reader_sees_is_the_one_that_is_tried(name):
    exercise = exercise_named(name)
    cell = next(cell for cell in cells_of_lesson(name) if "def suspect" in cell.source)
    source, _, _ = cell.source.partition("\ncheck(")
    prelude = "from random import Random\nfrom minetutor.tasks.cascade import around\n"
    theirs = function(prelude + source, "suspect")
    for example in exercise.starter, exercise.solution:
        args = exercise.arguments(plain(example()))
        result = theirs(*args)
        if name == "break_deal":  # The exercise's suspect gives only the number of mines.
            result = len(result)
        assert result == exercise.suspect(*args)


@pytest.mark.parametrize(
    ("source", "mistake"),
    [
        (RETRY, "wastes_picks"),
        (SHUFFLE, "wastes_picks"),
        (placing("rng.sample(cells, mines)"), "library_does_it"),
    ],
)
def test_the_shuffle_must_be_a_partial_shuffle(source, mistake):
    assert check("shuffle_mines", function(source)).mistake == mistake
    model = function(model_code(exercise_named("shuffle_mines")), "shuffle_mines")
    assert check("shuffle_mines", model).mistake is None


def test_picks_are_counted_without_changing_them():
    layouts = []
    assert count_picks(lambda *args: layouts.append(place_shuffle(*args)), 9, 9, 10, seed=3) == 10
    assert layouts == [place_shuffle(9, 9, 10, Random(3))]
    assert count_picks(place_retry, 3, 3, 9) > 9

    def picks_in_three_ways(rows, cols, mines, rng):
        return [rng.random(), rng.choice([1, 2]), rng.randint(0, 1)]

    assert count_picks(picks_in_three_ways, 1, 1, 1) == 3
