"""The deck, the frontier and the pile of calls, in a replay and in `watch`."""

from collections import deque
from random import Random

import pytest

from minelib import neighbors, place_shuffle, replay
from minetutor import watch
from minetutor.tasks import cost
from minetutor.tasks.figures import shuffle
from mineview.pictures.rows import pile


def rows(widget):
    return [step["row"] for step in widget.grid.frame["tracks"][0]["steps"]]


def test_a_replay_deals_from_a_deck():
    first, second = rows(film := replay((2, 3), swaps=[3, 5]))
    assert (second["cards"], second["dealt"], second["marks"]) == (
        list("352041"),
        [0, 1],
        {"i": 1, "j": 5},
    )
    assert (
        first["moved"] == [0, 3]
        and "_ _ _\n* _ _" in repr(film)
        and "[3] 1 2 0 4 5, i = 0, j = 3" in repr(film)
    )
    for swaps, words in ([6], "at most 5"), ([0] * 7, "one swap for each"), ([-1], "at least 0"):
        with pytest.raises(ValueError, match=words):
            replay((2, 3), swaps=swaps)


@pytest.mark.parametrize(
    ("before", "after", "drawn"),
    [
        ("abc", "bcd", "a out, b, c, d in"),
        ("abc", "abde", "a, b, c out, d in, e in"),
        ("abc", "dab", "d in, a, b, c out"),
        ("abc", "acd", "a, b out, c, d in"),
        ("aba", "ba", "a out, b, a"),
        ("abcdefghijklm", "bcdefghijklmn", "a out, b, 5 more, h, i, j, k, l, m, n in"),
    ],
)
def test_things_come_and_go_at_their_own_end(before, after, drawn):
    assert repr(pile("", list(before), list(after))).partition(": ")[2] == drawn


def test_a_replay_of_recursion_has_its_depth_and_a_set_has_no_strip():
    cells = [(0, 0), (0, 1), (0, 2)]
    piles = rows(replay([[0, 0, 0]], cells, calls=[[], cells[:1], cells[:2]]))
    assert piles[2]["title"] == "Calls: depth 3" and piles[2]["items"][-1] == ("(0, 2)", "now")
    assert rows(replay([[0, 0]], cells[:2], frontiers=[{(0, 1)}, set()])) == [None, None]


def from_the_end(rows, cols, mines, rng):
    cards = []
    for number in range(rows * cols):
        cards.append([number // cols, number % cols])
    last = len(cards) - 1
    while last >= len(cards) - mines:
        other = rng.randint(0, last)
        held = cards[last]
        cards[last] = cards[other]
        cards[other] = held
        last -= 1
    return cards[last + 1 :]


@pytest.mark.parametrize(("shuffle", "dealt"), [(place_shuffle, [0, 1]), (from_the_end, [5, 4])])
def test_a_students_deck_is_found_whatever_its_names(shuffle, dealt):
    stage = watch(shuffle, 2, 3, 2, Random(4))._stage
    assert stage.decks[-1].dealt == dealt and len(stage.decks[-2].marks) == 2
    placed = [stage.mines_at(step) for step in stage.trace.steps]
    assert placed[-2] == placed[-1] == set(map(tuple, shuffle(2, 3, 2, Random(4)))) and {1} < set(
        map(len, placed)
    )


def spread(grid, row, col, take):
    todo, done = deque([(row, col)]), {(row, col)}
    while todo:
        for cell in neighbors(take(todo), (1, 5)):
            if cell not in done:
                done.add(cell)
                todo.append(cell)
    return done


@pytest.mark.parametrize(
    ("take", "drawn"), [(deque.popleft, "(0, 1) out, (0, 3)"), (deque.pop, "(0, 1), (0, 3) out")]
)
def test_a_students_frontier_is_a_strip(take, drawn):
    [piles] = watch(spread, [[0] * 5], 0, 2, take)._stage.strips
    assert f"todo: 1, from the bottom: {drawn}" in map(repr, piles)


def test_recursion_is_a_pile_and_other_lists_are_left_alone():
    def walk(grid, row, col):
        return [(row, col), *(walk(grid, row, col + 1) if col < 2 else [])]

    def tally(B):
        line = [0, 1, 2]
        line[0] += len(B)
        return line

    [piles] = watch(walk, [[0] * 3], 0, 0)._stage.strips
    assert "Calls: depth 3, from the bottom: walk (0, 0), walk (0, 1), walk (0, 2) now" in map(
        repr, piles
    )
    assert (
        watch(tally, [["m"]])._stage.strips
        == watch(cost.retry_with_list, 2, 2, 3, Random(1))._stage.strips
        == []
    )


def test_the_tree_of_picks_has_each_order_once():
    ends = [tuple(deck) for picks, deck in shuffle.Tree().decks.items() if len(picks) == 2]
    assert len(ends) == len(set(ends)) == 6


def test_a_list_that_grows_under_its_loop_is_a_queue():
    def along(grid, row, col):
        todo = [(row, col)]
        for cell in todo:
            for other in neighbors(cell, (1, 5)):
                if other not in todo:
                    todo.append(other)
        return todo

    [piles] = watch(along, [[0] * 5], 0, 2)._stage.strips
    assert "todo: 1, from the bottom: (0, 1) out, (0, 3)" in map(repr, piles)
