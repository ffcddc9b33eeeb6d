from random import Random

import pytest

from minelib import place_naive, place_retry, place_shuffle
from tests.support import cells_of, uniformity

FAIR = [place_retry, place_shuffle]


class Counting(Random):
    picks = 0

    def randrange(self, *args):
        self.picks += 1
        return super().randrange(*args)


@pytest.mark.parametrize("place", FAIR)
@pytest.mark.parametrize(
    "size", [(1, 1, 0), (1, 1, 1), (1, 7, 3), (7, 1, 7), (16, 30, 99), (100, 100, 9999)]
)
def test_exactly_that_many_cells_on_the_board(place, size):
    layout = place(*size, Random(0))
    assert len(layout) == size[2]
    assert layout <= set(cells_of(*size[:2]))


@pytest.mark.parametrize("place", FAIR)
@pytest.mark.parametrize(("rows", "cols", "mines"), [(2, 3, 2), (3, 2, 4), (1, 7, 3)])
def test_whole_layouts_are_uniform(place, rows, cols, mines):
    rng = Random(1)
    assert (
        uniformity(
            [place(rows, cols, mines, rng) for _ in range(5000)], cells_of(rows, cols), mines
        )
        > 0.001
    )


def test_the_chi_square_test_catches_a_method_that_is_fair_only_to_cells():
    rng = Random(1)
    layouts = [{(0, n), (0, (n + 1) % 6)} for n in (rng.randrange(6) for _ in range(5000))]
    assert uniformity(layouts, cells_of(1, 6), 2) < 1e-9


def test_naive_loses_the_predicted_share():
    assert len(place_naive(100, 100, 9999, Random(0))) == pytest.approx(6321, abs=120)


@pytest.mark.parametrize(
    ("place", "picks"), [(place_naive, 99), (place_shuffle, 99), (place_retry, 111)]
)
def test_one_pick_is_one_randrange(place, picks):
    rng = Counting(0)
    for _ in range(200):
        place(16, 30, 99, rng)
    assert round(rng.picks / 200) == picks


@pytest.mark.parametrize("place", [place_naive, *FAIR])
def test_impossible_requests_are_refused(place):
    with pytest.raises(ValueError, match="5 mines do not fit on a 2×2 board"):
        place(2, 2, 5, Random(0))
    with pytest.raises(ValueError, match="at least 0"):
        place(2, 2, -1, Random(0))
    with pytest.raises(TypeError, match=r"random\.Random"):
        place(2, 2, 1, 42)
