"""State that outlives a call, chance, a replaced built-in, and an error that is caught."""

import random
import textwrap
import tracemalloc

import pytest

from minetutor import Exercise, check
from minetutor.checking.examining import repeatable
from minetutor.checking.trials import Subject, fresh
from minetutor.student.catalog import find
from minetutor.tracing.tracer import record
from tests.tasks.answers import (
    FOUR_IFS,
    QUEUE,
    RECURSIVE,
    RETRY,
    TRYING,
    but,
    function,
    placing,
    run_cell,
)

DOUBLES = Exercise("doubles", lambda xs: [2 * x for x in xs], cases=[[], [1], [2, 3], [4, 5, 6]])


def appending_to(name, before, parameters="xs", first="pass"):
    """An answer to DOUBLES that gathers its result in a list which is made only once."""
    body = f"{first}\nfor x in xs:\n    {name}.append(2 * x)\nreturn list({name})"
    return f"{before}\ndef f({parameters}):\n{textwrap.indent(body, '    ')}\n"


BOX = "class Box:\n    def __init__(self):\n        self.out = []\nbox = Box()"
ENCLOSED = textwrap.indent(appending_to("out", "out = []"), "    ")
CACHED_LIST = "import functools\n@functools.cache\ndef new(): return []"
# The variable that is to be named, and the answer.
REMEMBERING = {
    "global": ("`out`", appending_to("out", "out = []")),
    "returned global": ("`out`", but(appending_to("out", "out = []"), "list(out)", "out")),
    "rebound": ("`out`", "out = ()\ndef f(xs):\n global out\n out += tuple(2 * x for x in xs)\n return out"),
    "default": ("`out`", appending_to("out", "", "xs, out=[]")),
    "keyword": ("`out`", appending_to("out", "", "xs, *, out=[]")),
    "helper's default": ("`kept`", appending_to("out", "def new(kept=[]): return kept", first="out = new()")),
    "closure": ("`out`", f"def make():\n{ENCLOSED}    return f\nf = make()"),
    "function's": ("`f.out`", appending_to("f.out", "") + "f.out = []"),
    "made by the call": ("`f.out`", appending_to("f.out", "", first="f.out = getattr(f, 'out', [])")),
    "class's": ("`Box.out`", appending_to("box.out", "class Box:\n    out = []", first="box = Box()")),
    "instance's": ("`box.out`", appending_to("box.out", BOX)),
    "slot": ("`box.out`", appending_to("box.out", but(BOX, "Box:", "Box:\n    __slots__ = ['out']"))),
    "cached list": ("`new`", appending_to("out", CACHED_LIST, first="out = new()")),
    "bad key": ("`memo`", "memo = {}\ndef f(xs):\n return memo.setdefault(bool(xs), [2 * x for x in xs])"),
    "table": ("`TABLE`", appending_to("TABLE['a'][0]", "TABLE = {'a': ([], 1)}")),
    "array": ("`by`", "by = np.array([2])\ndef f(xs):\n out = [by[0] * x for x in xs]\n by[0] += len(xs)\n return out"),
    "toggle": ("`BY`", "BY = [2, 3]\ndef f(xs):\n BY.reverse()\n return [BY[1] * x for x in xs]"),
    "iterator": ("`TWOS`", "TWOS = (2 for _ in range(3))\ndef f(xs):\n return [x * two for x, two in zip(xs, TWOS)]"),
    "third call": ("`n`", "n = 0\ndef f(xs):\n global n\n n += 1\n return [2 * x for x in xs] if n < 4 else []"),
    "beside a counter": ("`out`", appending_to("out", "calls = [0]\nout = []", first="calls[0] += 1")),
}  # fmt: skip


def pasted(verdict, answer):
    """The result of the last call in a verdict's code to paste."""
    results = []

    def watch(function, *args):
        results.append(record(function, args).outcome.value)

    code = verdict.call.replace("from minetutor import watch", "pass")
    exec(code, {"watch": watch, answer.__name__: answer})
    return results[-1]


def stepped(verdict):
    """The trace behind a verdict's button."""
    call = verdict.failing_call
    return record(call.function, list(map(fresh, call.args)))


def fails_on_a_first_call(name, verdict, source):
    exercise = find(name, None)
    trial = exercise.run_case(Subject(function(source), name), verdict.failing_call.args)
    return not exercise.is_valid(trial)


@pytest.mark.parametrize(("variable", "source"), REMEMBERING.values(), ids=REMEMBERING)
def test_a_failure_after_another_call_shows_that_call_and_names_the_variable(variable, source):
    answer = function(source)
    verdict = check(DOUBLES, answer)
    assert verdict.mistake == "remembers" and variable in verdict.advice, str(verdict)
    assert "calls`" not in verdict.advice
    assert "right on a first call" in verdict.summary and "doubles([" in verdict.details
    assert str(check(DOUBLES, answer)) == str(verdict)

    [xs] = verdict.failing_call.args
    right = DOUBLES.solution(xs)
    for _ in range(2):
        trace = stepped(verdict)
        assert list(trace.outcome.value) != right
        assert [call.name for call in trace.calls].count("f") == 1
    assert list(pasted(verdict, answer)) != right
    assert list(function(source)(xs)) == right


@pytest.mark.parametrize("kind", REMEMBERING)
def test_a_check_leaves_the_state_as_it_found_it(kind):
    _, source = REMEMBERING[kind]
    checked, untouched = function(source), function(source)
    check(DOUBLES, checked)
    for xs in [7], [8, 9], [1], [2]:
        assert checked(xs) == untouched(xs)


KEPT_BY_A_HELPER = """
found = []
def beside(B, row, col):
    for r, c in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
        if 0 <= r < len(B) and 0 <= c < len(B[0]):
            found.append((r, c))
    return found
def f(B):
    def number(r, c):
        return sum(B[a][b] == "m" for a, b in beside(B, r, c))
    return [["m" if B[r][c] == "m" else number(r, c) for c in range(len(B[0]))] for r in range(len(B))]
"""
USED_UP = """
STEPS = zip((-1, 1, 0, 0), (0, 0, -1, 1))
def f(B):
    def number(r, c):
        near = [(r + dr, c + dc) for dr, dc in STEPS]
        return sum(B[a][b] == "m" for a, b in near if 0 <= a < len(B) and 0 <= b < len(B[0]))
    return [["m" if B[r][c] == "m" else number(r, c) for c in range(len(B[0]))] for r in range(len(B))]
"""
INNER_DEFAULT = but(KEPT_BY_A_HELPER, "found = []\n", "", "row, col):", "row, col, found=[]):")
INNER_DEFAULT = f"def outer(B):{textwrap.indent(INNER_DEFAULT, '    ')}    return f(B)\nf = outer"
TRIED_ONCE = but(RECURSIVE, "seen=None", "seen=[]") + "f([[0, 0]], 0, 0)"


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("count_cardinal", KEPT_BY_A_HELPER, "`beside` starts with whatever the last one left in `found`"),
        ("count_cardinal", KEPT_BY_A_HELPER + "f([['_', '_']])", "`found`"),
        ("count_cardinal", USED_UP, "nothing left in `STEPS`"),
        ("count_cardinal", USED_UP + "f([['_']])", "nothing left in `STEPS`"),
        ("count_cardinal", INNER_DEFAULT, "left in the default value of `found`"),
        ("reveal", TRIED_ONCE, "already in the default value of `seen`"),
    ],
    ids=["helper", "helper, tried once", "iterator", "iterator, tried once", "inner default", "default, tried once"],
)  # fmt: skip
def test_state_is_named_where_it_spoils_even_a_first_call(name, source, words):
    verdict = check(name, function(source))
    assert verdict.mistake == "remembers" and words in verdict.advice, str(verdict)
    assert fails_on_a_first_call(name, verdict, source)


COUNTED = "calls = 0\n" + but(FOUR_IFS, "(B):\n", "(B):\n    global calls\n    calls += 1\n")
CACHED = f"""{but(FOUR_IFS, "def f", "def count")}
memo = {{}}
def f(B):
    if str(B) not in memo:
        memo[str(B)] = count(B)
    return memo[str(B)]
"""


@pytest.mark.parametrize("source", [COUNTED, CACHED], ids=["counter", "cache"])
def test_harmless_state_passes_and_is_not_blamed_for_another_bug(source):
    answer = function(source)
    assert check("count_cardinal", answer).passed
    assert not answer.__globals__.get("calls") and not answer.__globals__.get("memo")
    wrapping = but(source, "c > 0 and ", "")
    verdict = check("count_cardinal", function(wrapping))
    assert verdict.mistake == "wraps" and fails_on_a_first_call("count_cardinal", verdict, wrapping)


def test_a_wrong_constant_is_not_taken_for_state():
    source = "EXTRA = 1\ndef f(xs): return [2 * x + EXTRA for x in xs]"
    assert check(DOUBLES, function(source)).mistake == "wrong_cell"


def test_with_state_and_another_bug_the_advice_is_about_the_input_shown():
    source = but(appending_to("out", "out = []"), "2 * x", "3 * x")
    verdict = check(DOUBLES, function(source))
    assert verdict.mistake != "remembers" and "Yours:    [3]" in verdict.details


GATHERED = """
taken = set()
def f(rows, cols, mines, rng):
    while len(taken) < mines:
        taken.add((rng.randrange(rows), rng.randrange(cols)))
    return taken
"""
KEPT_DECK = """
decks = {}
def f(rows, cols, mines, rng):
    deck = decks.setdefault((rows, cols), list(np.ndindex(rows, cols)))
    rng.shuffle(deck)
    return deck[:mines]
"""


@pytest.mark.parametrize(("source", "variable"), [(GATHERED, "`taken`"), (KEPT_DECK, "`decks`")])
def test_a_placements_state_is_named(source, variable, monkeypatch):
    monkeypatch.setattr("minetutor.checking.fairness.SIZES", {(2, 3, 2): 300})
    verdict = check("place_mines", function(source))
    assert verdict.mistake == "remembers" and variable in verdict.advice, str(verdict)
    assert "first call" in verdict.summary and verdict.call.count("watch(f") == 2


@pytest.mark.parametrize("draw", ["random.random()", "np.random.random()"])
def test_a_failure_by_chance_comes_with_its_seed(draw):
    exercise = Exercise("same", abs, cases=range(60))
    answer = function(f"np.random\ndef f(n):\n return -1 if {draw} < 0.1 else n")
    verdict = check(exercise, answer)
    assert str(check(exercise, answer)) == str(verdict) and "random.seed(" in verdict.call
    with repeatable(None):
        for _ in range(3):
            assert pasted(verdict, answer) == stepped(verdict).outcome.value == -1


def test_something_huge_in_the_notebook_is_not_copied():
    answer = function("huge = [[0]] * 3_000_000\n" + appending_to("huge", ""))
    huge = answer.__globals__["huge"]
    tracemalloc.start()
    with repeatable(answer):
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        huge.append(1)
    assert peak < 1_000_000 and len(huge) == 3_000_000


def test_an_answer_with_no_state_is_called_no_more_often(monkeypatch):
    calls = []
    trial = Subject.trial
    monkeypatch.setattr(Subject, "trial", lambda *args: calls.append(1) or trial(*args))
    state = random.getstate()
    assert check(DOUBLES, function("BY = [2]\ndef f(xs): return [BY[0] * x for x in xs]")).passed
    assert len(calls) == len(DOUBLES.cases) and random.getstate() == state


# Built-ins

ANY_ODD = Exercise("any_odd", lambda xs: any(x % 2 for x in xs), cases=[[1], [2], [2, 3]])
USES_BUILTINS = (
    "def odd(xs): return any(max(x % 2, 0) for x in xs[: len(xs)])\ndef f(xs): return odd(xs)"
)


@pytest.mark.parametrize(
    ("cell", "name", "cause"),
    [
        ("from numpy import *", "any", "`from numpy import *`"),
        ("from numpy import any", "any", "`from numpy import any`"),
        ("max = 0", "max", "`max = 0`"),
        ("for len in range(3):\n pass", "len", "`for len in range(3)`"),
        ("def len(xs): return 0", "len", "`def len`"),
    ],
)
def test_a_replaced_builtin_is_named_with_its_cell(cell, name, cause):
    answer = function(USES_BUILTINS)
    run_cell(cell, answer.__globals__)
    replacement = answer.__globals__[name]
    verdict = check(ANY_ODD, answer)
    assert verdict.mistake == "builtin_replaced", str(verdict)
    assert verdict.advice.startswith(f"`{name}` is not Python's own") and cause in verdict.advice
    assert answer.__globals__[name] is replacement


def test_a_replaced_builtin_is_not_blamed_for_another_bug():
    source = "def len(xs): return xs.__len__()\n" + FOUR_IFS
    assert check("count_cardinal", function(source)).passed
    assert check("count_cardinal", function(but(source, "c > 0 and ", ""))).mistake == "wraps"


def test_a_replaced_builtin_is_named_for_a_placement_that_is_only_unfair(monkeypatch):
    monkeypatch.setattr("minetutor.checking.fairness.SIZES", {(2, 3, 2): 300})
    source = placing("sorted(cells, key=lambda _: rng.random())[:mines]")
    verdict = check("place_mines", function(f"def sorted(xs, key): return list(xs)\n{source}"))
    assert "`def sorted`" in verdict.advice, str(verdict)


# Errors that are caught

DEALING = """
from contextlib import suppress
def draw(deck, rng):
    return deck.pop(rng.randint(0, len(deck)))
def f(rows, cols, mines, rng):
    deck = [(r, c) for r in range(rows) for c in range(cols)]
    hand = []
    for _ in range(mines):
        try:
            hand.append(draw(deck, rng))
        except IndexError:
            continue
    return hand
"""
SUPPRESSED = but(
    DEALING,
    "try:",
    "with suppress(IndexError):",
    "        except IndexError:\n            continue\n",
    "",
)
HIDDEN = """
def f(B):
    n = 0
    for x in itertools.chain(*B):
        try:
            if x == 'm':
                {}
        except:
            pass
    return n
"""
EDGE_TEST = textwrap.indent("try:\n    grid[i][j]\nexcept IndexError:\n    continue\n", " " * 16)
GUARDED = but(QUEUE, " " * 16 + "if 0 <= i", EDGE_TEST + " " * 16 + "if 0 <= i")


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("shuffle_mines", DEALING, "`return deck.pop(rng.randint(0, len(deck)))` raises IndexError"),
        ("place_mines", SUPPRESSED, "your `suppress` hides it"),
        ("total_mines", HIDDEN.format("m += 1"), "`m += 1` raises UnboundLocalError"),
        ("total_mines", HIDDEN.format("n += x"), "`n += x` raises TypeError"),
    ],
)  # fmt: skip
def test_a_caught_error_is_named_where_it_bears_on_the_result(name, source, words):
    verdict = check(name, function(source))
    assert verdict.mistake == "error_swallowed" and words in verdict.advice, str(verdict)


TALLY = Exercise("tally", lambda xs: {x: xs.count(x) for x in xs}, cases=[[], [1], [1, 1], [1, 2]])
TALLYING = "def f(xs):\n d = {}\n for x in xs:\n  try:\n   d[x] += 2\n  except KeyError:\n   d[x] = 1\n return d"


@pytest.mark.parametrize(
    ("exercise", "source"),
    [
        ("count_cardinal", but(TRYING, "'m'", "'_'")),
        ("reveal", but(GUARDED, "return seen", "return seen - {(row, col)} or seen")),
        ("reveal", but(GUARDED, "return seen", "return seen if grid[row][col] else set()")),
        (TALLY, TALLYING),
    ],
    ids=["edges", "cascade", "every cascade", "first of its key"],
)
def test_a_harmless_except_is_not_blamed_for_another_bug(exercise, source):
    verdict = check(exercise, function(source))
    assert not verdict.passed and verdict.mistake != "error_swallowed", str(verdict)


# Other advice about code that is not there

NO_COINS = but(
    DEALING,
    "try:\n            hand.append(draw(deck, rng))\n        except IndexError:\n            continue",
    "i = rng.randint(0, len(deck))\n        if i < len(deck):\n            hand.append(deck.pop(i))",
)


@pytest.mark.parametrize(
    ("name", "source", "unsaid"),
    [
        ("place_mines", NO_COINS, "decides for itself"),
        ("place_mines", but(RETRY, "rng):\n", "rng):\n    spare = [0] * 500_000\n"), "listing"),
        ("reveal", but(QUEUE, "if 0 <= i", "i, j = i % rows, j % cols\n                if 0 <= i"), "-1"),
        ("shift_east", "def f(mask):\n return mask if mask else mask", "`and`"),
        ("with_mine", "def f(B, row, col):\n B[row][col] = 'm'\n return B", "copy"),
    ],
)  # fmt: skip
def test_advice_does_not_talk_of_code_that_the_answer_lacks(name, source, unsaid):
    verdict = check(name, function(source))
    assert not verdict.passed and unsaid not in verdict.advice, str(verdict)


def test_a_declared_mistake_does_not_quote_code_that_only_it_has():
    def rounds_down(n):
        """It loses the half. `//` rounds down."""
        return n // 2

    exercise = Exercise("half", lambda n: n / 2, cases=[1, 2, 3], mistakes=[rounds_down])
    assert "rounds down" in check(exercise, function("def f(n): return n // 2")).advice
    assert check(exercise, function("def f(n): return int(n / 2)")).advice == "It loses the half."
