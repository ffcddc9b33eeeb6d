"""The kit's generators, each answer worked out again from only what the student is shown."""

import re
from ast import literal_eval
from collections import Counter
from itertools import combinations
from math import atan2, pi
from random import Random

import pytest

from minetutor import Question, ask, generator
from minetutor.student import record
from minetutor.student.catalog import generators
from minetutor.tasks.quiz import cues

KNOWN = generators(None)[0]


@pytest.fixture
def every_draw(monkeypatch):
    """Generators give each draw that they accept. That is quicker, and none goes unchecked."""
    monkeypatch.setattr(cues, "HAND_SIZE", 1)


def mines(q):
    return {(r, c) for r, row in enumerate(q.symbols) for c, x in enumerate(row) if x == "*"}


def grid(q):
    return [[9 if x == "*" else int(x) for x in row] for row in q.symbols]


def around(rows, cell):
    cells = [(r, c) for r in range(len(rows)) for c in range(len(rows[0]))]
    return [(r, c) for r, c in cells if max(abs(r - cell[0]), abs(c - cell[1])) == 1]


def in_rows(cells):
    rows = sorted({r for r, _ in cells})
    return "; ".join(f"row {row} {[c for r, c in sorted(cells) if r == row]}" for row in rows)


def opened(q):
    cells = {q.focus}
    for _ in range(40):
        cells |= {
            other for r, c in cells if q.symbols[r][c] == "0" for other in around(q.symbols, (r, c))
        }
    return cells


def shown(q, **names):
    exec(q.code, space := {"around": around, **names})
    return space


def numbers(q):
    return list(map(int, re.findall(r"\d+", q.prompt)))


def counts(q, reach):
    return ", ".join(
        str(sum((r - a) ** 2 + (c - b) ** 2 <= reach for a, b in mines(q))) for r, c in q.mark
    )


def printed(q):
    turn, start = re.search(r"lists them (\w+), starting from the (\w+)", q.prompt).groups()
    first = atan2(("east" in start) - ("west" in start), ("north" in start) - ("south" in start))
    sign = 1 if turn == "clockwise" else -1

    def in_order(rows, cell):
        def eighths_turned(other):
            bearing = atan2(other[1] - cell[1], cell[0] - other[0])
            return round(sign * (bearing - first) * 4 / pi) % 8

        return sorted(around(rows, cell), key=eighths_turned)

    cells = []
    shown(q, print=cells.append, around=in_order)["reveal"](grid(q), *q.focus)
    return " ".join(map(str, cells))


def blamed(q, result):
    """The faulty line is the one that differs from most of this generator's listings."""
    name = next(name for name in KNOWN if KNOWN[name].draw(Random(0)).name == q.name)
    listings = [KNOWN[name].draw(Random(seed)).code.splitlines() for seed in range(15)]
    usual = [Counter(lines).most_common(1)[0][0] for lines in zip(*listings)]
    [line] = [n for n, (a, b) in enumerate(zip(q.code.splitlines(), usual), 1) if a != b]
    return f"{result}; the fault is on line {line}"


def doubled(q):
    def work(rows, cols, count):
        return shown(q, rows=rows, cols=cols, mines=[(0, 0)] * count, FOUR=[(0, 0)] * 4)["work"]

    given = numbers(q)
    assert work(*given[1:4]) == given[0]
    return work(*given[4:])


def spread(q):
    seen = set()
    shown(q)["spread"](grid(q), q.focus, seen)
    return in_rows(seen)


def wasted(q):
    wanted, _, _, _, _, *picks = numbers(q)
    return next(n for n in range(99) if len(set(picks[:n])) == wanted) - wanted


def near(q):
    B = [["m" if x == "*" else x for x in row] for row in q.symbols]
    return ", ".join(str(shown(q)["mines_around"](B, *cell, shown(q)["FOUR"])) for cell in q.mark)


BY_HAND = {
    "count_four": lambda q: counts(q, 1),
    "count_eight_ways": lambda q: counts(q, 2),
    "counting_bug": lambda q: blamed(q, near(q)),
    "additions": lambda q: sum(len(around(q.symbols, mine)) for mine in mines(q)),
    "doubling": doubled,
    "deck_after": lambda q: ", ".join(
        map(str, shown(q, deck=[*range(9)], picks=numbers(q)[9:])["deck"])
    ),
    "placement_bug": lambda q: blamed(
        q, ", ".join(map(str, eval(q.prompt.split("`")[1], shown(q))))
    ),
    "naive_keeps": lambda q: len(set(map(literal_eval, re.findall(r"\(\d, \d\)", q.prompt)))),
    "retry_wastes": wasted,
    "cells_revealed": lambda q: in_rows(opened(q)),
    "queue_order": printed,
    "stack_order": printed,
    "cascade_bug": lambda q: blamed(q, spread(q)),
    "looks": lambda q: sum(
        len(around(q.symbols, (r, c))) for r, c in opened(q) if q.symbols[r][c] == "0"
    ),
}


@pytest.mark.parametrize("name", KNOWN)
def test_the_answer_follows_from_what_is_shown_and_each_wrong_one_has_a_meaning(name, every_draw):
    questions = [KNOWN[name].draw(Random(seed)) for seed in range(100, 160)]
    for q in questions[: 12 if "bug" in name else 60]:
        assert BY_HAND[name](q) == q.answer
        assert len(q.replies) >= 2 and q.answer not in q.replies and q.reason
        assert all(q.replies.values())
        assert not q.choices or set(q.choices) == {q.answer, *q.replies}
    assert len({(q.prompt, q.code, str(q.symbols), q.focus) for q in questions}) >= 50
    written = Counter(q.choices.index(q.answer) if q.choices else q.answer for q in questions)
    assert written.most_common(1)[0][1] <= 27  # A neighbor's answer is of little use.


def test_the_deck_that_is_least_sorted_is_right_about_one_time_in_four():
    """tests/benchmarks/cues.py measures every generator, by many cues."""

    def disorder(choice):
        return sum(a > b for a, b in combinations(literal_eval(choice), 2))

    questions = [KNOWN["deck_after"].draw(Random(seed)) for seed in range(80)]
    assert 10 <= sum(max(q.choices, key=disorder) == q.answer for q in questions) <= 30


def test_a_look_that_most_answers_have_is_evened_out():
    def mostly_six(rng):
        return Question("q", "?", rng.choice([6] * 7 + [3, 4, 5]))

    draw = generator("mine")(cues.without_cues(mostly_six)).draw
    answers = Counter(draw(Random(seed)).answer for seed in range(100))
    assert len(answers) == 4 and answers[6] < 40


class LastDrawsVary(Random):
    """Gives the same boards as `Random(seed)`, but tosses coins and reorders lists in its own way."""

    def __init__(self, seed, other):
        super().__init__(seed)
        self.other = other

    def sample(self, population, k):
        drawn = super().sample(population, k)
        return self.other.sample(drawn, k) if k == len(population) else drawn

    def choice(self, options):
        return self.other.choice(options) if True in options else super().choice(options)


DRAWN_LAST = ["cells_revealed", "queue_order", "stack_order"]


@pytest.mark.parametrize("name", DRAWN_LAST)
def test_each_of_the_same_four_choices_can_be_the_right_one(name):
    for seed in range(3):
        questions = [KNOWN[name].draw(LastDrawsVary(seed, Random(n))) for n in range(30)]
        [choices] = {frozenset(q.choices) for q in questions}
        assert {q.answer for q in questions} == choices
        assert len({len(mines(q)) for q in questions}) == 1


def test_every_generator_draws_without_cues_and_in_the_order_of_the_lessons():
    assert [name for name in KNOWN if not hasattr(KNOWN[name].make, "__wrapped__")] == DRAWN_LAST
    topics = list(dict.fromkeys(each.topic for each in KNOWN.values()))
    assert topics == ["counting", "placement", "cascade"]


def test_each_topic_has_each_skill():
    skills = Counter((each.topic, each.skill) for each in KNOWN.values())
    assert len(skills) == 9 and min(Counter(each.topic for each in KNOWN.values()).values()) >= 4


def press(grid, *move):
    grid._handle_custom_msg(
        {"page": "p", "moves": [[grid.frame["made"].get("p", 0) + 1, *move]]}, []
    )
    return grid.frame


def test_practice_goes_round_a_topic_replies_to_a_mistake_and_records_nothing():
    practice, titles = ask("placement"), []
    for _ in range(5):
        titles.append((question := practice.question).name)
        assert practice.grid.frame["result"] is None
        wrong, reply = next(iter(question.replies.items()))
        assert press(practice.grid, "answer", wrong)["result"]["texts"] == [reply, question.reason]
        press(practice.grid, "another", None)
    assert len(set(titles)) == 4 and titles[4] == titles[0] and record.current().entries() == []
    assert len({ask("retry_wastes").question.prompt for _ in range(3)}) == 3


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda rng: Question("q", "?", 1, mistakes=[(1, "Same.")]), "rejected 20,000 draws"),
        (
            lambda rng: Question("q", "?", 1, within=1, mistakes=[(2, "Too near.")]),
            "rejected 20,000 draws",
        ),
        (lambda rng: Question("q", "?", {(0, 0)}, board=[[0]]), "a number or a choice"),
        (lambda rng: ("?", 1), "must return a Question"),
    ],
)
def test_a_generator_that_cannot_work_is_told_why(make, words):
    with pytest.raises(ValueError, match=words):
        ask(generator("mine")(make))
