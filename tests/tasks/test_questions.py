"""`ask`, without a browser, and each lesson's answers against its own code."""

import json
import re
import sys

import nbformat
import pytest

from minetutor import Question, ask, progress
from minetutor.cli import main
from minetutor.student import record
from minetutor.student.folder import RECORD
from tests.course.kit import LESSONS, questions_of
from tests.refresh import NOTEBOOKS, run

BOARD = ["__", "_m"]


def answering(question, given):
    """What the page is told after the browser sends this answer."""
    grid = ask(question).grid
    assert grid.frame["result"] is None
    grid._handle_custom_msg({"page": "p", "moves": [[1, "answer", given]]}, [])
    return json.loads(json.dumps(grid.frame))


def test_the_page_learns_the_answer_only_after_it_gives_one():
    question = Question(
        "q", "Which?", "b", "Secret reason.", choices=["a", "b"], replies={"a": "Tempting."}
    )
    assert "Secret" not in str(ask(question).grid.frame) + repr(ask(question))
    result = answering(question, "a")["result"]
    assert (result["theirs"], result["answer"], result["texts"]) == (
        "a",
        "b",
        ["Tempting.", "Secret reason."],
    )
    assert str(progress()).count("✗") == 1  # in its key


@pytest.mark.parametrize(
    ("typed", "lead"),
    [
        ("3,048", "Yes, 3,048."),
        (" 3 050% ", "You said 3,050, which is close."),
        ("3,5", "You said 3.5. It"),
        ("-1/8", "You said -0.125. It"),
    ],
)
def test_a_number_is_read_as_people_type_it(typed, lead):
    assert answering(Question("q", "How many?", 3048, within=5), typed)["result"][
        "lead"
    ].startswith(lead)


@pytest.mark.parametrize(
    ("answer", "given"),
    [(1, ""), (1, "a dozen"), (1, "nan"), (1, "1/0"), ({(0, 0)}, []), ({(0, 0)}, [[5, 0]])],
)
def test_what_is_not_an_answer_is_refused_and_costs_nothing(answer, given):
    frame = answering(Question("q", "?", answer, board=BOARD), given)
    assert frame["error"] and frame["result"] is None and record.current().entries() == []


def test_order_matters_only_in_a_list():
    cells, replies = [(0, 0), (1, 0)], {(1, 0): "That one."}
    assert (
        answering(Question("a", "?", set(cells), board=BOARD, replies=replies), cells[::-1])[
            "result"
        ]["lead"]
        == "Yes."
    )
    assert answering(Question("b", "?", cells, board=BOARD, replies=replies), cells[::-1])[
        "result"
    ]["texts"] == ["That one."]
    assert answering(Question("c", "?", set(cells), board=BOARD, replies=replies), cells[:1])[
        "result"
    ]["texts"] == ["That one."]


@pytest.mark.parametrize(
    ("answer", "options", "words"),
    [
        ("c", {"choices": ["a", "b"]}, "not one of the choices"),
        ("a", {"choices": ["a", "b"], "replies": {"z": ""}}, "not one of the choices"),
        ("a", {"choices": ["a", "a"]}, "all different"),
        ("a", {}, "must be a number, one of"),
        ({(0, 0)}, {}, "needs a board"),
        ({(2, 0)}, {"board": BOARD}, "not on"),
        (1, {"follow_up": "Text."}, "must be a function"),
        (1, {"within": -1}, "0 or more"),
        (1, {"board": ["_" * 601]}, "at most 600"),
    ],
)
def test_a_faulty_declaration_is_refused(answer, options, words):
    with pytest.raises((ValueError, TypeError), match=words):
        Question("q", "?", answer, **options)


def test_a_declared_follow_up_is_made_from_the_notebooks_variables(monkeypatch):
    question = Question("q", "?", 1, follow_up=lambda total: f"We got {total}.")
    with pytest.raises(ValueError, match="needs `total`"):
        ask(question)
    monkeypatch.setattr(sys.modules["__main__"], "total", 7, raising=False)
    assert ask(question).follow_ups() == [["We got 7."]]
    assert ask(question, "Something else.").follow_ups() == [["Something else."]]


def test_a_wrong_name_gets_the_nearest():
    with pytest.raises(ValueError, match="Did you mean '02-steps'"):
        ask("02-step")


def test_without_a_kernel_the_answer_is_folded_and_text_stays_text():
    page = ask(Question("q", "<i>?", {(0, 0)}, "<b>Why", board=BOARD))._repr_mimebundle_()[0][
        "text/html"
    ]
    before, _, after = page.partition("<details>")
    assert (
        "&lt;i&gt;?" in before
        and "(0, 0)" not in before
        and "&lt;b&gt;Why" in after
        and "<details open" not in page
    )


def test_the_first_answer_is_kept_and_the_report_shows_the_split(tmp_path, monkeypatch):
    own = tmp_path / "own"
    own.mkdir()
    (own / "poll.py").write_text(
        "from minetutor import Question\nQuestion('pet', '<Pet>?', 'cat', choices=['cat', 'dog'])"
    )
    for n, number in enumerate([1, 2, 9, 9, 20, 30, 40]):
        main(["start", str(tmp_path / "class" / f"s{n}"), "--no-launch", "--lessons", str(own)])
        monkeypatch.chdir(tmp_path / "class" / f"s{n}")
        answering("02-steps", str(number))
        answering("pet", "dog" if n else "cat")
        record.records.clear()  # a new kernel
        ask("02-steps")._take("answer", "9")
        assert ask("02-steps").grid.frame["result"]["theirs"] == number
    assert (tmp_path / "class" / "s0" / RECORD).read_text().count('"answer", "exercise"') == 2
    main(["report", str(tmp_path / "class"), "--output", str(tmp_path)])
    page = (tmp_path / "projector.html").read_text(encoding="utf-8")
    bars = re.findall(r'class="answer"><span>(.*?)</span>.*?">(\d+)</span>', page)
    assert bars == [
        ("too high", "3"),
        ("too low", "2"),
        ("right, or close ✓", "2"),
        ("dog", "6"),
        ("cat ✓", "1"),
    ]
    assert "&lt;Pet&gt;?" in page


HELPERS = """
import minelib as _lib
from itertools import product as _product
from minetutor.checking.model_answer import model_function
from minetutor.measure import count_steps, count_work
from minetutor.student.catalog import find
globals().update({k: v for k, v in vars(globals().get("figures", _lib)).items() if k not in globals()})
def _taken(grid, start, is_queue=True): return [cell for cell, _ in flood(grid, start, is_queue)]
def _cells(grid): return [(r, c) for r in range(len(grid)) for c in range(len(grid[0]))]
def _sure(view, mines, chance): return {cell for cell, p in _lib.mine_probabilities(view, mines).items() if p == chance}
def _outcome(call, right):
    try: return 0 if call() == right else 1
    except (IndexError, RecursionError): return 2
def _best_time(call): return min(__import__('timeit').repeat(call, number=1, repeat=2))
def _model(name): return model_function(find(name, None))
_expert = _lib.Board.random(16, 30, 99, seed=1).letters()
def _changed_by(action, box):
    changed = set()
    for row in box.children[:-1]:
        for widget in row.children: widget.observe(lambda change: changed.add(change.owner))
    action()
    return len(changed)
def _growth(small, large): return round(large / small)
"""
# What the lesson's own code gives, worked out at the end of the notebook.
# `q` is the question, and for a choice the value is its place in the list.
FROM_THE_CODE = {
    "00-mines": "_sure(q.board.view(), 2, 1)",
    "00-clear": "_sure(q.board.view(), 2, 0) & set(_lib.neighbors(q.focus, q.board.shape))",
    "00-first-click": "losses / 400",
    "01-by-hand": "{(r, c) for r, c in _cells(B) if numbered(q.board)[r][c] == 1}",
    "01-bottom-row": "_outcome(lambda: inner_count(B, *q.focus), 1)",
    "01-top-row": "_outcome(lambda: inner_count(B, *q.focus), 1)",
    "02-eight": "count_from_cells(B, EIGHT)[2][2]",
    "02-steps": "len(steps)",
    "02-knight": "set(neighbors(q.focus, (4, 4), KNIGHT))",
    "02-bug": "{(r, c) for r, c in _cells(B) if add_hastily(B, EIGHT)[r][c] != add_from_mines(B, EIGHT)[r][c]}",
    "02-cheaper": "count_steps(count_from_cells, _expert, EIGHT) / count_steps(add_from_mines, _expert, EIGHT)",
    "02-doubling": "[1, 2, 4].index(_growth(*measure(field_by_pairs, fifth_full)[-2:]))",
    "03-how-many": "len(q.board.mines)",
    "03-beginner": "sum(len(naive(9, 9, 10, rng)) == 10 for _ in range(100_000)) / 1000",
    "03-crowded": "q.choices.index(f'about {round(picks[-1], -2):,.0f}')",
    "03-by-hand": "[divmod(card, 3) for card in deal(range(6), 3, type('Picks', (), {'randrange': lambda _, i, n: [4, 4, 3][i]})())]",
    "03c-ten-mines": "[(1, 1), (2, 1), (1, 2)].index(tuple(_growth(*measure(f, sparse)[-2:]) for f in (retry_with_set, partial_shuffle)))",
    "03-list-or-set": "[(2, 2), (2, 4), (4, 4)].index((_growth(*set_work[-2:]), _growth(*list_work[-2:])))",
    "03c-race": "[(True, True), (False, True), (False, False)].index(tuple(work > 10**8 for work in (count_work(retry_with_set, 100, 100, 9999, Random(1)), count_picks(retry_with_set, 100, 100, 9999) * 9999 / 2)))",
    "03-crossing": "min(range(60, 67), key=lambda p: abs(sum(count_picks(retry_with_set, 20, 20, 4 * p, n) for n in range(100)) / 100 - 399))",
    "04-by-hand": "_model('reveal')(q.board.numbers(), *q.focus)",
    "04-first-attempt": "_outcome(lambda: click(q.board, q.focus, []), None)",
    "04-empty-board": "_outcome(lambda: spread(empty, (0, 0), set()), None) // 2",
    "04-queue": "_taken(q.board, q.focus)",
    "04-stack-or-queue": "(lambda a, b: (a != b) + (set(a) != set(b)))(_taken(pond, (3, 3)), _taken(pond, (3, 3), False))",
    "04-mismatch": "2 * ((2, 3) in _model('reveal')(q.board.numbers(), *q.focus))",
    "05-scribble": "count_nines(scribbled)",
    "05-lazy": "[won_by_flags(board.mines, set(f)) for f in (_cells(grid)[:3], _cells(grid))].index(True)",
    "05-counting": "[True, False].index(won_by_counting(grid, set(_cells(grid)) - board.mines - {(3, 0)} | {(2, 0)}))",
    "05-odd-cascade": "int({grid[r][c] for r, c in choosy(grid, 0, 2)} == {0})",
    "05b-loop-variable": "shared[0].click() or q.choices.index(message.value)",
    "05b-messages": "_changed_by(many_widgets.children[1].children[0].click, many_widgets)",
    "06-rounding": "2 * ({c for c, _ in Counter(c for x in sample(rounding, 5, 6, 6, 20_000) for c in x).most_common()[-4:]} == {(0, 0), (0, 5), (4, 0), (4, 5)})",
    "06-stepping": "int(stats.chisquare(list(Counter(c for x in sample(stepping, 5, 6, 6, 20_000) for c in x).values())).pvalue < 0.01)",
    "06-any-position": "max(with_any.values())",
    "06-suspects": "suspects.index(stepping)",
    "06-larger-samples": "2 * ([stats.chisquare(tally(m, 10_000)).statistic > 50 for m in (place_shuffle, stepping)] == [False, True])",
    "06-corner": "2 * (abs(share(sample(windows, 9, 9, 10, 100_000), (0, 0)) - 0.23) < 0.01 and '23%' in q.choices[2])",
    "07-wall": "_sure(wall, 2, 1) if wall == q.board else None",
    "07-one-cell-rules": "sum(len(cells) for cells, need in clues(q.board) if need in (0, len(cells)))",
    "07-shared": "2 * (shares(pair, fitting(pair, hidden_in(pair), 3))[q.focus] < 1 / 8 and pair == q.board)",
    "07-whole-layouts": "[1, 2].index(round(shares(q.board, whole)[q.focus] / shares(q.board, one + two)[q.focus])) if f'{shares(pair, one + two)[q.focus]:.0%}' in q.prompt else None",
    "07-win-rate": "rates[-1]",
    "08-roll": "set(map(tuple, np.argwhere(rolled).tolist()))",
    "08-picks": "q.choices.index(f'About {round(len(np.unique(picks)), -3):,}.')",
    "08-label": "int(by_default.max())",
    "08-speed": "2 * all(_best_time(slow) > _best_time(fast) for slow, fast in [(lambda: place_shuffle(500, 500, 5000, Random(1)), lambda: fast_place(500, 500, 5000, rng)), (lambda: count_mines(B), lambda: fast_count(big)), (lambda: cascade(grid, row, col), lambda: fast_cascade(numbers, row, col))])",
    "08-clicks": "float(clicks.mean())",
    "08-larger": "2 * (sorted(curves, key=lambda side: curves[side][percents.index(8.5)] - curves[side][percents.index(10.5)]) == [30, 100, 300])",
}


@pytest.mark.slow
@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.notebook)
def test_each_right_answer_is_what_the_lessons_code_gives(lesson):
    notebook, probes = nbformat.read(NOTEBOOKS / lesson.notebook, 4), {}
    for name in lesson.questions:
        lookup = f"from minetutor.student.catalog import find_question\nq = find_question({name!r}, None)"
        probes[name] = nbformat.v4.new_code_cell(
            f"{HELPERS}\n{lookup}\nprint({FROM_THE_CODE[name]})"
        )
        notebook.cells.append(probes[name])
    run(notebook, NOTEBOOKS)
    for question in questions_of(lesson):
        found = eval(probes[question.name].outputs[0].text)
        if question.choices:
            assert question.choices[found] == question.answer, question.name
        elif question.kind == "number":
            assert abs(found - question.answer) <= min(question.within, 0.5), question.name
        else:
            assert (sorted(found) if isinstance(found, set) else found) == question.answer, (
                question.name
            )
