"""A matplotlib figure in words, and as a phone shows it."""

import math

import pytest
from matplotlib.figure import Figure

from mineview.pictures.figure_words import figure_lines
from mineview.pictures.pyplot_figures import image_of, narrow_image_of


@pytest.mark.parametrize(
    ("draw", "words"),
    [
        (lambda axes: axes.plot([1, 2, 3], [5, math.nan, 2000]), "a line: 5 at 1, 2,000 at 3"),
        (lambda axes: axes.plot([], [], label="yours"), "yours, a line: no points"),
        (lambda axes: axes.scatter([2, 1], [4, 3]), "dots: 3 at 1, 4 at 2"),
        (lambda axes: axes.axhline(7, label="asked"), "asked, a level line at 7"),
        (lambda axes: axes.bar(["set", "list"], [1, 9]), "bars: 1 at set, 9 at list"),
        (lambda axes: axes.barh(["set", "list"], [1, 9]), "bars: 1 at set, 9 at list"),
        (lambda axes: axes.errorbar([1], [2], [1], fmt="o"), "dots: 2 at 1, with error bars"),
        (lambda axes: axes.imshow([[1, 2, 3], [4, 5, 6]]), "an image of 2×3 values, from 1 to 6"),
        (
            lambda axes: axes.hist([0, 3, 3, 4], bins=2),
            "a histogram of 2 bars from 0 to 4: the tallest is 3, from 2 to 4",
        ),
    ],
)
def test_each_kind_of_plot_is_described(draw, words):
    figure = Figure()
    draw(figure.subplots())
    assert figure_lines(figure) == [words]


def test_panels_are_numbered_and_a_phone_gets_them_below_each_other():
    figure = Figure(figsize=(10, 4))
    left, right = figure.subplots(1, 2)
    left.set(title="Picks", xlabel="cells", ylabel="picks", yscale="log")
    right.set(title="Swaps")
    lines = ["Panel 1 of 2", "Picks", "picks (log scale) against cells", "Panel 2 of 2", "Swaps"]
    assert figure_lines(figure) == lines
    _, wide = image_of(figure)
    _, narrow = narrow_image_of(figure)
    assert narrow < 0.6 * wide and image_of(figure)[1] == wide
