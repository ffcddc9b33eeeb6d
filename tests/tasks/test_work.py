"""`count_work` tells the truth about growth, and changes nothing that a function does."""

import copy
import math
import textwrap
from random import Random

import pytest

from minelib import EIGHT, Board
from minelib.display import plot
from minetutor.measure import count_picks, count_steps, count_work
from minetutor.tasks.figures import counting, placement, projects
from tests.student.kernel import run_cells
from tests.tasks.answers import function

# A line is run N times, with collections of about N items in reach.
LOOP = """
import bisect, copy, functools, heapq, itertools, operator, random, statistics
from collections import Counter, deque, namedtuple
from minelib import Board, cascade, count_mines, neighbors, place_shuffle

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
cascade(grid, 0, 0)
place_shuffle(n, 2, 1, rng)
np.append(np.zeros(n), i)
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
neighbors((i, 0), (n, 2))
"""


def growth(line):
    """How many times the work of a loop around this line grows, when N doubles."""
    f = function(LOOP.format(textwrap.indent(line, " " * 8)))
    return count_work(f, 120) / count_work(f, 60)


@pytest.mark.parametrize("line", LINEAR_LINES.strip().splitlines())
def test_a_line_that_goes_through_a_collection_makes_its_loop_quadratic(line):
    assert 2.9 < growth(line) < 4.7


@pytest.mark.parametrize("line", CONSTANT_LINES.strip().splitlines())
def test_a_line_that_does_not_leaves_its_loop_linear(line):
    assert 1.9 < growth(line) < 2.2
