"""`count_work` tells the truth about growth, and changes nothing that a function does."""

import copy
import math
import textwrap

import pytest

from minelib import EIGHT
from minelib.display import plot
from minetutor.measure import count_picks, count_steps, count_work
from tests.student.kernel import run_cells
from tests.tasks.answers import function

# A line is run N times, with collections of about N items in reach.
LOOP = """
import bisect, copy, functools, heapq, itertools, operator, random, statistics
from collections import Counter, deque, namedtuple
from minelib import Board, count_mines, neighbors, place_shuffle

Pair = namedtuple("Pair", "items number")

class Queue:
    def __init__(self, items):
        self.items = list(items)
    def take(self):
        return self.items.pop(0)
    @property
    def size(self):
        return sum(self.items)

def same(value):
    return value

def f(n):
    x = list(range(n))
    y, other, rows = list(x), [-1] + x[1:], [list(x), list(x)]
    grid, B = [[0, 0] for _ in x], [["_", "m"] for _ in x]
    seen, table, line, queue = set(x), dict.fromkeys(x, 0), deque(x), Queue(x)
    text, words, rng = "a" * n, ["a"] * n, random.Random(1)
    for i in range(n):
{}
"""

LINEAR_LINES = """
x.pop(0)
x.pop(len(x) // 2)
x.insert(0, i)
del x[0]
del x[:1]
x.remove(i)
x[:]
x = x[1:]
x[::-1]
x[:0] = [i]
x[:] = y
x[1:] += [i]
x + [i]
[0] * n
y += x
y.extend(x)
y.extend(reversed(x))
y += reversed(x)
[*x, i]
same(value=0) or max(*x)
head, *rest = x
{**table, i: 0}
x.copy()
copy.copy(x)
copy.deepcopy(rows)
list(x)
tuple(x)
set(x)
dict(table)
dict(zip(x, y))
list(range(n))
list(enumerate(x))
deque(x)
Counter(x)
sorted(x)
min(x)
max(table, key=table.get)
max([0, 1], key=x.count)
sum(x)
sum(map(sum, rows))
list(zip(*rows))
any(table.values())
all(words)
x.sort()
x.reverse()
x.count(i)
x.index(i)
"".join(words)
" ".join(map(str, x))
text += "a"
text = f"{text}{i}"
text.replace("a", "b")
text[1:]
"b" in text
str(x)
seen = seen | {i}
seen - {i}
seen.union([i])
seen.intersection(x)
seen == set(seen)
x == y
x == y == y
rows[0] != rows[1]
x in rows
i in x
-1 not in line
1 in table.values()
rng.shuffle(x)
rng.sample(x, n // 2)
random.choices(x, k=n)
statistics.mean(x)
bisect.insort(x, 0)
heapq.heapify(x)
same(x) + [i]
same(x).pop(0)
queue.items.pop(0)
queue.take()
queue.size
rows[i % 2].pop(0)
rows[0] += x
list.pop(x, 0)
take = x.pop; take(0)
count_mines(B)
Board((n, 1), []).numbers()
place_shuffle(n, 2, 1, rng)
np.append(np.zeros(n), i)
for head, *rest in rows: pass
functools.partial(x.pop, 0)()
line.rotate(n // 2)
sum(rows, [])
"""

CONSTANT_LINES = """
x.append(i)
x.append(y)
x.pop()
x.pop(-1)
x.insert(len(x), i)
del x[-1]
x += [i]
x.extend([i, i])
x[-2:]
x[:1] = [i]
x[0], x[i] = x[i], x[0]
line.popleft()
line.appendleft(i)
del line[0]
i in seen
i in table
i in table.keys()
i in range(n)
range(n)[1:]
0 in x
x.index(0)
"a" in text
text.startswith("a")
seen.add(-i)
seen.remove(i)
seen |= {i}
seen -= {i}
seen & {i}
{i} - seen
{i} <= seen
seen.isdisjoint({i})
table.pop(i)
del table[i]
table.update({i: 1})
table.get(i, x)
len(x)
x != []
x == other
any(words)
next(iter(seen))
next(zip(x, y))
next(reversed(x))
max(x, y, key=len)
isinstance(x, list)
rng.choice(x)
rng.sample(range(n), 2)
heapq.heappush(x, i)
bisect.bisect(x, i)
Pair(x, i)
same(x)
x in [x]
neighbors((i, 0), (n, 2))
"""


def growth(line):
    """How many times the work of a loop around this line grows, when N doubles."""
    f = function(LOOP.format(textwrap.indent(line, " " * 8)))
    return count_work(f, 100) / count_work(f, 50)


@pytest.mark.parametrize("line", LINEAR_LINES.strip().splitlines())
def test_a_line_that_goes_through_a_collection_makes_its_loop_quadratic(line):
    assert 2.7 < growth(line) < 4.7


@pytest.mark.parametrize("line", CONSTANT_LINES.strip().splitlines())
def test_a_line_that_does_not_leaves_its_loop_linear(line):
    assert 1.9 < growth(line) < 2.2


@pytest.mark.parametrize(
    ("body", "work"),
    [
        ("for x in items:\n  pass", 1 + 10),
        ("n = 0\n while n < 10: n += 1", 1 + 10),
        ("return [x for x in items], sum(x for x in items)", 1 + 10 + 10),
        ("return 3 in items, 99 not in items, items.count(0), list(items)", 1 + 4 + 10 + 10 + 10),
        ("return len(items) and f(items[1:])", 11 + 45),
        ("while items:\n  items.pop(0)", 1 + 10 + 45),
        ("try:\n  items.index(99)\n except ValueError:\n  pass", 1 + 10),
        ("return sorted(items, key=lambda x: -x)", 1 + 10 + 10 * 4),
        ("for x in items:\n  yield x", 1 + 10),
    ],
)
def test_the_counts_are_exact_and_so_the_same_on_every_python(body, work):
    assert count_work(function(f"def f(items):\n {body}"), list(range(10))) == work


def test_a_helper_of_the_kit_costs_the_same_each_time():
    source = "from minelib import *\ndef f(view):\n return mine_probabilities(view, 1)"
    view = [[1, *[None] * 12]]
    assert count_work(function(source), view) == count_work(function(source), view) > 13


AWKWARD = """
from __future__ import annotations
log = []

class Loud(list):
    def __len__(self):
        log.append("len")
        return super().__len__()
    def __eq__(self, other):
        log.append("eq")
        return super().__eq__(other)
    def grow(self):
        self.__count = 1
        self.__count += 1
        return self.__count

def noted(value):
    log.append(repr(value))
    return value

def f():
    def inner(a: int | None = noted(1) + 1) -> list[int]:
        "Its docstring."
        total = [] + (yield a)
        yield total
    rows = [[1], [2]]
    alias = rows[0]
    noted(rows)[noted(0)] += noted([3])
    noted(alias)[noted(1):] += noted([4])
    del noted(rows)[noted(1)]
    loud = Loud([1, 2])
    log.append([loud in [Loud([0]), loud], loud == [1, 2], loud + [3], loud.grow(), loud.pop(0)])
    log.append([noted(1) < noted(0) < noted(2), noted(3) not in noted(alias), alias])
    generator = inner()
    log.append([next(generator), generator.send([5]), inner.__doc__, inner.__annotations__])
    numbers = iter(range(9))
    log.append([any(numbers), 3 in numbers, list(zip(numbers, numbers)), np.any([0, 0])])
    first, second = (lambda: 1), (lambda: 2)
    log.append([first(), second(), f"{alias!r:>{20}}", dict.fromkeys("a", numbers)["a"] is numbers])
    for attempt in (lambda: [] + 1), (lambda: 1 in 2), (lambda: [].pop(0)), (lambda: sum()):
        try:
            attempt()
        except (TypeError, IndexError) as error:
            log.append(str(error))
"""


def test_each_step_runs_once_and_in_order_and_the_function_is_left_as_it_was():
    plain, measured = function(AWKWARD), function(AWKWARD)
    code, names = measured.__code__, set(measured.__globals__)
    plain()
    assert count_work(measured) > 0
    assert measured.__globals__["log"] == plain.__globals__["log"]
    assert measured.__code__ is code and set(measured.__globals__) == names


def test_a_notebooks_functions_are_counted_however_their_cells_were_run(tmp_path):
    drain = "import random\ndef drain(x):\n    while x:\n        x.pop(random.randrange(1))"
    measure = "print('work', count_work(lambda n: drain([0] * n), 10))"
    imports = "from minetutor.measure import count_work"
    printed = run_cells(tmp_path, imports, drain, measure, "%%time\n" + drain, measure)
    assert printed.count(f"work {2 + 10 + 10 + 45}\n") == 2


def test_a_function_whose_text_is_lost_or_edited_gets_no_number(tmp_path, capsys):
    path = tmp_path / "mine.py"
    path.write_text("def f(x):\n    return x - x\n")
    for filename in "<string>", str(path):
        space = {}
        exec(compile("def f(x):\n    return x + x\n", filename, "exec"), space)
        assert str(count_work(space["f"], [1])) == "not counted"
        assert "The work of f cannot be counted" in capsys.readouterr().out


def test_a_dataclass_has_no_text_to_lose():
    source = "import dataclasses\nCell = dataclasses.make_dataclass('Cell', ['row'])\n"
    assert count_work(function(source + "def f():\n Cell(0).__init__(1)")) == 1


ENDLESS = "def f(*given):\n while True:\n  pass"
CRASHING = "def f(*given):\n return 1 / 0"
STOPPED = "f was stopped: it ran 3,000 lines without finishing. It had reached line"
COUNTERS = [
    lambda f: count_work(f, 1),
    lambda f: count_picks(f, 2, 2, 1),
    lambda f: count_steps(f, [["m"]], EIGHT),
]


@pytest.fixture
def few_lines(monkeypatch):
    monkeypatch.setattr("minetutor.measure.counts.MOST_LINES", 3000)


@pytest.mark.parametrize("counter", COUNTERS)
@pytest.mark.parametrize(
    ("source", "word", "printed"),
    [
        (ENDLESS, "stopped", STOPPED),
        (CRASHING, "crashed", "f did not finish. ZeroDivisionError: division by zero. It had"),
        ("def f(*given):\n ...", "not written yet", ""),
        ("def f(*given):\n 'To do.'\n pass", "not written yet", ""),
        ("def f(*given):\n raise NotImplementedError", "not written yet", ""),
    ],
)
def test_a_function_that_did_not_finish_gets_no_number(
    counter, source, word, printed, few_lines, capsys
):
    f = function(source)
    code = f.__code__
    count = counter(f)
    assert math.isnan(count) and str(count) == word and f.__code__ is code
    output = capsys.readouterr().out
    assert output.startswith(printed) and bool(output) == bool(printed)


def test_a_loop_that_prints_or_plots_goes_on_without_the_number():
    missing = count_work(function(CRASHING))
    assert f"{missing:,} {missing:9d} {missing:<8,.1f}|" == "crashed   crashed crashed |"
    assert str([round(missing / 7, 1), round(7 / missing), copy.deepcopy(missing)]) == (
        "[crashed, crashed, crashed]"
    )
    picture = plot("Work", "cells", "work", measured={"f": {1: 5, 2: missing}})
    assert "5 at 1, crashed at 2" in repr(picture) and "<img" in picture.html()


def test_adding_up_lists_from_a_generator_is_quadratic():
    def flatten(items):
        return sum(([item] for item in items), [])  # noqa: RUF017

    assert count_work(flatten, [0] * 200) > 3.5 * count_work(flatten, [0] * 100)


def test_an_endless_generator_is_stopped(capsys):
    def endless():
        while True:
            yield 1

    assert str(count_work(endless)) == "stopped"
    assert "without end" in capsys.readouterr().out
