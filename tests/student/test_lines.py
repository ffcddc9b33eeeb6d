"""Build it from lines: the deal, the checks, the help and the record, with no browser."""

import ast
import csv
import json
import sys
import threading
from functools import partial
from random import Random

import pytest

from minetutor import Exercise, Scaffold, check, my_answer, progress, solution
from minetutor.checking.answer_code import Kept, revive
from minetutor.checking.model_answer import shown_code
from minetutor.cli import main
from minetutor.student import record
from minetutor.student.building import dealing
from minetutor.student.building.dealing import MOST_DEALT, deal
from minetutor.student.building.lines import Line, code_of, lines_of, spaced_code_of
from minetutor.student.building.model import model_of
from minetutor.student.building.playing import Play
from minetutor.student.building.puzzle import Placed
from minetutor.student.catalog import find
from minetutor.student.helping.widget import LINES
from minetutor.student.tutor import examine, history_of
from tests.course.kit import COURSE, exercises_of
from tests.course.words import write_course
from tests.student.kernel import run_cells

each_exercise = pytest.mark.parametrize(
    "exercise", exercises_of(*COURSE), ids=lambda exercise: exercise.name
)


def defined(source, name="f"):
    return revive(Kept(name, source))


def play_of(exercise, name=None):
    return Play(exercise, model_of(exercise, name or exercise.name), record.current(), examine)


def build(play, code):
    """Place the cards so that the program is this code, however it is indented."""
    puzzle = play.puzzle
    free = list(puzzle.in_play)
    program = []
    for row in code.splitlines():
        card = next(card for card in free if puzzle.texts[card] == row.strip())
        free.remove(card)
        program.append(Placed(card, row.index(row.strip()) // 4))
    play.arrange(program)
    assert puzzle.program == program
    play.check()


def scramble(puzzle, rng):
    """Put any of the free cards anywhere, at any depth."""
    program = [placed for placed in puzzle.program if placed.card in puzzle.fixed.values()]
    for card in puzzle.in_play - set(puzzle.fixed.values()):
        if rng.random() < 0.8:
            program.insert(rng.randint(0, len(program)), Placed(card, rng.randint(0, 3)))
    puzzle.arrange(program)
    assert puzzle.program == program


def help_to_the_end(play):
    for _ in range(len(play.puzzle.answer)):
        play.fix_next()
    assert play.puzzle.is_solved, (play.message, play.verdict)
    return spaced_code_of(play.puzzle.lines())


@each_exercise
def test_each_deal_is_disordered_and_help_ends_in_the_model_answer(exercise):
    model = model_of(exercise, exercise.name)
    puzzle = deal(exercise, model)
    assert len(puzzle.decoys) in (1, 2)
    assert deal(exercise, model).texts == puzzle.texts
    dealt = [puzzle.texts[card] for card in puzzle.pile if card not in puzzle.decoys]
    in_order = [line.text for i, line in enumerate(model.lines) if i not in puzzle.fixed]
    assert sorted(dealt) == sorted(in_order)
    assert dealt != in_order or len(dealt) == 1

    rng = Random(0)
    for _ in range(len(dealt) + 1):
        scramble(puzzle, rng)
        puzzle.fix_next()
    assert puzzle.is_all_fixed and puzzle.lines() == model.lines
    assert ast.dump(ast.parse(spaced_code_of(model.lines))) == ast.dump(
        ast.parse(without_docstrings(shown_code(exercise)))
    )


def without_docstrings(code):
    tree = ast.parse(code)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
            del node.body[0]
    return ast.unparse(tree)


@pytest.mark.slow
@each_exercise
def test_the_whole_checker_passes_the_model_and_fails_each_decoy(exercise, monkeypatch):
    decoys = []
    choose = dealing.decoys_for
    monkeypatch.setattr(dealing, "decoys_for", lambda *args: decoys.extend(choose(*args)) or decoys)
    play = play_of(exercise)
    help_to_the_end(play)
    assert decoys
    for position, text in decoys:
        lines = list(play.model.lines)
        lines[position] = Line(text, lines[position].depth)
        assert not examine(exercise, play.model.run(lines).value).passed, text


def test_an_instructors_course_needs_nothing_declared(tmp_path, monkeypatch):
    monkeypatch.chdir(write_course(tmp_path))
    monkeypatch.delitem(sys.modules, "answers", raising=False)  # another test's
    for name in "count_vowels", "backward", "rhymes":
        play = play_of(find(name, None))
        assert play.puzzle.decoys
        assert check(name, defined(help_to_the_end(play), name)).passed


ODD_MODELS = {
    "tabs and comments": (
        "def f(n):\n\t'''Doc.\n\tMore.'''\n\t# why\n\n\tm = n + 1  # how\n\treturn m",
        "def g(n):\n    m = n + 1\n    return m\n",
    ),
    "two spaces, elif and identical lines": (
        "def f(n):\n  if n < 1:\n    return 0\n  elif n < 3:\n    return 1\n  else:\n    return 0",
        "def g(n):\n    if n < 1:\n        return 0\n    elif n < 3:\n        return 1\n"
        "    else:\n        return 0\n",
    ),
    "one line": (
        "def f(n): m = {'#': n}; return m['#'] * 2",
        "def g(n):\n    m = {'#': n}\n    return m['#'] * 2\n",
    ),
    "a lambda": ("f = lambda n, by=2: n * by", "def g(n, by=2):\n    return n * by\n"),
    "several rows": (
        "def f(n):\n  return [\n    n,  # first\n\n    # then\n    n + \\\n      1,\n  ]",
        "def g(n):\n    return [\n      n,\n      n + \\\n        1,\n    ]\n",
    ),
    "a long string": (
        "def f(n):\n    text = '''é\n  b'''\n    return text * n",
        "def g(n):\n    text = 'é\\n  b'\n    return text * n\n",
    ),
    "recursion": (
        "def f(n):\n    if n == 0:\n        return 1\n    return n * f(n - 1)",
        "def g(n):\n    if n == 0:\n        return 1\n    return n * g(n - 1)\n",
    ),
    "an import, a constant, a class and a helper": (
        "import math\nBY = 3\nclass No(Exception):\n    'Doc.'\ndef up(n):\n    return n + BY\n"
        "def f(n):\n    try:\n        return math.isqrt(up(n))\n    except No:\n        return 0",
        "import math\n\n\ndef g(n):\n    try:\n        return math.isqrt(up(n))\n    except No:\n"
        "        return 0\n\n\ndef up(n):\n    return n + BY\n\n\nclass No(Exception):\n    pass\n"
        "\n\nBY = 3\n",
    ),
    "a decorator": (
        "from functools import cache\n@cache\ndef f(n):\n    return f'{n + 1}'",
        "from functools import cache\n\n\n@cache\ndef g(n):\n    return f'{n + 1}'\n",
    ),
    "a table that is too large to show": (
        "TABLE = list(range(9999))\nf = lambda n: TABLE[n + 1]",
        "def g(n):\n    return TABLE[n + 1]\n",
    ),
}


@pytest.mark.parametrize("kind", ODD_MODELS)
def test_a_model_may_be_written_in_any_way(kind):
    source, built = ODD_MODELS[kind]
    play = play_of(Exercise("odd", defined(source), cases=range(5)), "g")
    assert play.puzzle.decoys and not play.puzzle.is_solved
    assert help_to_the_end(play) == built


def test_the_opening_of_a_very_long_model_is_given():
    steps = "".join(f"    n = n * 2 + {i}\n" for i in range(60))
    play = play_of(Exercise("long", defined(f"def f(n):\n{steps}    return n"), cases=[1, 2]))
    assert len(play.puzzle.pile) == MOST_DEALT + 2
    help_to_the_end(play)


def test_a_model_that_works_hard_on_its_smallest_case_has_a_decoy():
    source = (
        "def f(n):\n    total = 0\n    for i in range(n):\n        total += i\n    return total"
    )
    assert play_of(Exercise("f", defined(source), cases=[6000])).puzzle.decoys


def test_a_name_that_the_model_needs_is_not_taken_for_the_function():
    exercise = Exercise("total", defined("def f(xs):\n    return sum(xs)"), cases=[[1, 2]])
    assert help_to_the_end(play_of(exercise, "sum")).startswith("def f(xs):")


COUNT = """def f(word):
    count = 0
    i = 0
    while i < len(word):
        if word[i] in "aeiou":
            count += 1
        i += 1
    return count"""


def counts_once(word):
    """The count is set, and not added to."""
    count = 0
    for i in range(len(word)):
        if word[i] in "aeiou":
            count = 1
    return count


@pytest.fixture
def vowels():
    return Exercise(
        "f",
        defined(COUNT),
        cases=["", "a", "sky", "queue"],
        mistakes=[counts_once],
        hints=["One.", "Two."],
    )


def test_a_known_mistake_is_dealt_and_gets_its_advice(vowels):
    play = play_of(vowels)
    build(play, COUNT.replace("count += 1", "count = 1"))
    assert play.verdict.mistake == "counts_once" and not play.puzzle.is_solved
    play.take_away_decoy()
    assert "count = 1" not in code_of(play.puzzle.lines()) and "taken away" in play.message


def test_another_right_order_passes(vowels):
    play = play_of(vowels)
    build(play, COUNT.replace("count = 0\n    i = 0", "i = 0\n    count = 0"))
    assert play.puzzle.is_solved


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def f(word):", "Line 1 ends with a colon"),
        ("def f(word):\n        i = 0", "Line 2 is indented too far"),
        ("def f(word):\n    i = 0\n        count = 0", "Line 3 is indented too far"),
        ("    i = 0\ndef f(word):\n    count = 0", "Line 1 is indented too far"),
        ("def f(word):\n    i = 0\nreturn count", "Line 3 cannot go there. A `return` must be"),
        ("def f(word):\n    i = 0\ncount += 1", "Line 3 is not indented"),
        ("def f(word):\n    i = 0", "do not do anything yet"),
    ],
)
def test_lines_that_cannot_be_checked_get_a_sentence(vowels, code, words):
    play = play_of(vowels)
    build(play, code)
    assert words in play.message and play.verdict is None


def test_numbers_count_each_row_of_a_long_line():
    source = "def f(n):\n    m = (n +\n         1)\n    k = m\n    return k"
    play = play_of(Exercise("f", defined(source), cases=[1]))
    play.fix_next()
    last = Placed(play.puzzle.texts.index("return k"), 1)
    play.arrange([*play.puzzle.program, last])
    play.check()
    assert "line 4, in f:  return k" in play.verdict.details


def test_an_endless_loop_is_stopped_on_another_thread(vowels, low_limits):
    play = play_of(vowels)
    endless = COUNT.replace("        i += 1", "    i += 1")
    thread = threading.Thread(target=build, args=(play, endless), daemon=True)
    thread.start()
    thread.join(60)
    assert play.verdict.status == "too slow"


def test_a_move_from_before_some_help_does_not_undo_it(vowels):
    play = play_of(vowels)
    before = [*play.puzzle.program, Placed(play.puzzle.decoys[0], 1)]
    for give_help in play.take_away_decoy, play.fix_next:
        give_help()
        after = list(play.puzzle.program)
        play.arrange(before)
        assert play.puzzle.program == after
        before.pop()


def offers_lines(widget):
    return LINES in [text for _, text, _ in widget._frame()["buttons"]]


def test_with_no_attempt_the_lines_come_with_the_last_hint(vowels, help_for):
    widget = help_for(vowels, lambda word: ...)
    for _ in vowels.hints:
        assert not offers_lines(widget)
        widget._press("Hint")
    assert offers_lines(widget)


@pytest.mark.parametrize(
    "declared",
    [
        {"examples": [("a", "A")]},
        {"solution": str.upper, "cases": ["a"]},
        {"solution": len, "cases": ["a"]},
        {"solution": partial(max, "b"), "cases": ["a"]},
        {"solution": eval("lambda word: word * 2"), "cases": ["a"]},
    ],
    ids=["secret", "method", "built-in", "partial", "no source"],
)
def test_a_model_with_no_lines_to_show_has_no_button(declared, help_for):
    assert not offers_lines(help_for(Exercise("g", **declared), lambda word: word))


def test_the_page_is_told_nothing_that_marks_a_decoy(vowels, help_for):
    widget = help_for(vowels, lambda word: 0)
    widget._press(LINES)
    builder = widget.children[1]
    puzzle = builder.play.puzzle
    before = json.dumps(builder._frame())
    puzzle.decoys = [card for card in puzzle.pile if card not in puzzle.decoys][:2]
    puzzle.answer = puzzle.answer[::-1]
    assert json.dumps(builder._frame()) == before


def test_lines_keep_no_comment_that_would_mark_them():
    assert lines_of("x = 1  # first\n# second\n") == [Line("x = 1", 0)]


def test_only_the_students_own_cell_passes(vowels, help_for):
    widget = help_for(vowels, lambda word: 0)
    widget._press(LINES)
    code = help_to_the_end(widget.children[1].play)
    history = history_of(vowels, record.current())
    assert (history.state, history.tries, history.built_from_lines) == ("stuck", 1, True)
    assert "You have built `f` from lines" in str(progress())
    with pytest.raises(ValueError, match="not passed"):
        my_answer(vowels)

    check(vowels, defined(code))
    solution(vowels)
    assert "✓ f (after the lines)" in str(progress())


def test_lines_that_are_the_exercise_open_at_once_and_are_no_help(help_for):
    exercise = Scaffold("f", defined(COUNT), cases=["a", "sky"], put_in_order=True)
    widget = help_for(exercise, lambda word: ...)
    assert "while i &lt; len(word):" in widget.picture().html()
    assert record.current().entries() == []
    build(widget.children[1].play, COUNT)
    assert help_for(exercise, lambda word: ...).children[1].play.puzzle.is_solved
    check(exercise, defined(COUNT))
    assert history_of(exercise, record.current()).state == "passed"


BUILD = """
from minetutor.student import record, tutor
from minetutor.student.building.model import model_of
from minetutor.student.catalog import find
def build(name):
    exercise = find(name, None)
    play = tutor.build_from_lines(exercise, model_of(exercise, name), record.current()).play
    while not play.puzzle.is_solved:
        play.fix_next()
    return play.model.run(play.puzzle.lines()).value
"""


@pytest.mark.slow
def test_each_form_of_the_report_says_how_they_got_there(course_folder, tmp_path):
    run_cells(course_folder, BUILD, "check('on_board', build('on_board'))", "build('total_mines')")
    main(["report", str(course_folder), "--output", str(tmp_path)])
    [row] = csv.DictReader((tmp_path / "report.csv").read_text("utf-8-sig").splitlines())
    assert (row["on_board"], row["total_mines"]) == ("passed after the lines", "stuck")
    assert "0 hints, the lines (built, helped " in (tmp_path / "report.html").read_text("utf-8")
    assert 'title="passed after the lines"' in (tmp_path / "projector.html").read_text("utf-8")
