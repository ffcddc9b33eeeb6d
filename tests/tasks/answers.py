"""Answers written for these tests in the ways that students write them. None is a real student's.

A wrong answer is a right one with a few words replaced, so that each differs in one mistake.
"""

import itertools
import linecache
import re
from pathlib import Path

CELLS = itertools.count()
PRELUDE = "import random, itertools\nfrom collections import deque\nimport numpy as np\n"

FOUR_IFS = """
def f(B):
    rows, cols = len(B), len(B[0])
    out = [[0] * cols for _ in range(rows)]
    for r in range(rows):
        for c in range(cols):
            if B[r][c] == 'm':
                out[r][c] = 'm'
                continue
            n = 0
            if r > 0 and B[r - 1][c] == 'm': n += 1
            if r < rows - 1 and B[r + 1][c] == 'm': n += 1
            if c > 0 and B[r][c - 1] == 'm': n += 1
            if c < cols - 1 and B[r][c + 1] == 'm': n += 1
            out[r][c] = n
    return out
"""
OFFSETS = """
def f(B):
    rows, cols = len(B), len(B[0])
    out = []
    for r in range(rows):
        line = []
        for c in range(cols):
            n = 0
            for dr in (-1, 0, 1):
                for dc in (-1, 0, 1):
                    if 0 <= r + dr < rows and 0 <= c + dc < cols:
                        n += B[r + dr][c + dc] == 'm'
            line.append(9 if B[r][c] == 'm' else n)
        out.append(line)
    return out
"""
ADDING = """
def f(B):
    rows, cols = len(B), len(B[0])
    out = [[9 if x == 'm' else 0 for x in row] for row in B]
    for r, c in itertools.product(range(rows), range(cols)):
        if B[r][c] == 'm':
            for i, j in itertools.product((r - 1, r, r + 1), (c - 1, c, c + 1)):
                if i >= 0 and j >= 0 and i < rows and j < cols and B[i][j] != 'm':
                    out[i][j] += 1
    return out
"""
TRYING = """
def f(B):
    def mine(r, c):
        try:
            return r >= 0 and c >= 0 and B[r][c] == 'm'
        except:
            return False
    return [['m' if x == 'm' else mine(r-1, c) + mine(r+1, c) + mine(r, c-1) + mine(r, c+1)
             for c, x in enumerate(row)] for r, row in enumerate(B)]
"""
FLAT = """
def f(B):
    w, flat = len(B[0]), sum(B, [])
    def n(i):
        near = [i - w, i + w] + [i - 1] * (i % w > 0) + [i + 1] * (i % w < w - 1)
        return sum(0 <= j < len(flat) and flat[j] == 'm' for j in near)
    out = ['m' if x == 'm' else n(i) for i, x in enumerate(flat)]
    return [out[i:i + w] for i in range(0, len(out), w)]
"""
RETRY = """
def f(rows, cols, mines, rng):
    placed = []
    while len(placed) < mines:
        cell = (rng.randint(0, rows - 1), rng.randint(0, cols - 1))
        if cell not in placed:
            placed.append(cell)
    return placed
"""
SHUFFLE = """
def f(rows, cols, mines, rng):
    n = rows * cols
    deck = list(range(n))
    for i in range(n):
        j = rng.randint(i, n - 1)
        deck[i], deck[j] = deck[j], deck[i]
    return [divmod(x, cols) for x in deck[:mines]]
"""
STEPPING = """
def f(rows, cols, mines, rng):
    taken = set()
    for _ in range(mines):
        x = rng.randrange(rows * cols)
        while x in taken:
            x = (x + 1) % (rows * cols)
        taken.add(x)
    return {divmod(x, cols) for x in taken}
"""
FIELD = """
def f(rows, cols, mines, rng):
    layout = rng.sample([(r, c) for r in range(rows) for c in range(cols)], mines)
    def near(r, c):
        return sum(max(abs(r - i), abs(c - j)) == 1 for i, j in layout)
    return [[9 if (r, c) in layout else near(r, c) for c in range(cols)] for r in range(rows)]
"""
QUEUE = """
def f(grid, row, col):
    rows, cols = len(grid), len(grid[0])
    seen, todo = {(row, col)}, deque([(row, col)])
    while todo:
        r, c = todo.popleft()
        if grid[r][c] == 0:
            for i, j in itertools.product((r - 1, r, r + 1), (c - 1, c, c + 1)):
                if 0 <= i < rows and 0 <= j < cols and (i, j) != (r, c) and (i, j) not in seen:
                    seen.add((i, j))
                    todo.append((i, j))
    return seen
"""
RECURSIVE = """
def f(grid, r, c, seen=None):
    seen = [] if seen is None else seen
    if r < 0 or c < 0 or r >= len(grid) or c >= len(grid[0]) or (r, c) in seen:
        return seen
    seen.append((r, c))
    if grid[r][c] == 0:
        for dr, dc in [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]:
            f(grid, r + dr, c + dc, seen)
    return seen
"""


def but(source, *pairs):
    """The source with each old text replaced by the new text that follows it."""
    for old, new in zip(pairs[::2], pairs[1::2]):
        assert old in source, old
        source = source.replace(old, new)
    return source


def placing(expression):
    return f"def f(rows, cols, mines, rng):\n cells = list(np.ndindex(rows, cols))\n return {expression}"


def run_cell(source, space):
    """Its source is kept, as a notebook would keep it."""
    filename = f"<cell {next(CELLS)}>"
    linecache.cache[filename] = len(source), None, source.splitlines(keepends=True), filename
    exec(compile(source, filename, "exec"), space)


def function(source, name="f"):
    """The function that a cell defines."""
    space = {"__name__": "__main__"}
    exec(PRELUDE, space)
    run_cell(source, space)
    return space[name]


RIGHT = {
    "count_cardinal": [
        FOUR_IFS,
        TRYING,
        FLAT,
        but(FOUR_IFS, "return out", "print(out); return tuple(map(tuple, out))"),
        but(FOUR_IFS, "return out", "yield from (iter(row) for row in out)"),
        but(FOUR_IFS, "return out", "return np.array(out, dtype=object)"),
        but(
            FOUR_IFS,
            "out[r][c] = n",
            "out[r][c] = np.int8(n)",
            "out[r][c] = 'm'",
            "out[r][c] = np.str_('m')",
        ),
    ],
    "count_eight": [
        OFFSETS,
        ADDING,
        but(ADDING, "return out", "return np.array(out, dtype=float)"),
        but(ADDING, "return out", "return [np.array(row, dtype=np.uint8) for row in out]"),
        but(
            OFFSETS,
            "out.append(line)",
            "out.append(next((row for row in out if row == line), line))",
        ),
    ],
    "place_mines": [
        RETRY,
        SHUFFLE,
        placing("rng.sample(cells, mines)"),
        placing("(list(cell) for cell in rng.sample(cells, mines))"),
        placing("frozenset(sorted(cells, key=lambda _: rng.random())[:mines])"),
        placing("np.array(rng.sample(cells, mines))"),
        placing("dict.fromkeys(rng.sample(cells, mines))"),
        placing("[(np.int64(r), c) for r, c in print('hi') or rng.sample(cells, mines)]"),
        placing("np.random.default_rng(rng.getrandbits(64)).permutation(cells)[:mines]"),
    ],
    "corner_chance": [
        "from fractions import Fraction as F\nf = lambda n, k: 1 - F((n - k) * (n - k - 1), n * (n - 1))"
    ],
    "make_field": [
        FIELD,
        but(FIELD, "return [[9", "return np.array([[9", "range(rows)]\n", "range(rows)])\n"),
    ],
    "reveal": [
        QUEUE,
        RECURSIVE,
        but(QUEUE, "return seen", "return np.array(sorted(seen))"),
        but(QUEUE, "return seen", "return [list(cell) for cell in seen] * 2"),
        but(
            QUEUE,
            "        if grid[r][c] == 0",
            "        yield r, c\n        if grid[r][c] == 0",
            "return seen",
            "",
        ),
    ],
}

# (exercise, mistake, answer). A mistake of None is on no list: it must fail, and get no diagnosis.
WRONG = [
    ("count_cardinal", "swapped", but(FOUR_IFS, "len(B), len(B[0])", "len(B[0]), len(B)")),
    ("count_cardinal", "swapped", but(FOUR_IFS, "c < cols - 1", "c < rows - 1")),
    ("count_cardinal", "swapped", but(FOUR_IFS, "out[r][c]", "out[c][r]")),
    ("count_eight", "swapped", but(OFFSETS, "return out", "return list(zip(*out))")),
    ("count_eight", "swapped", but(OFFSETS, "len(B), len(B[0])", "len(B), len(B)")),
    ("count_cardinal", "wraps", but(FOUR_IFS, "r > 0 and ", "", "c > 0 and ", "")),
    ("count_cardinal", "wraps", but(FOUR_IFS, "c > 0", "c >= 0")),
    ("count_cardinal", "wraps", but(TRYING, "r >= 0 and c >= 0 and ", "")),
    ("count_eight", "wraps", but(OFFSETS, "0 <= ", "")),
    ("count_eight", "wraps", but(ADDING, "i >= 0 and j >= 0 and ", "")),
    ("count_cardinal", "flat_index_wraps", but(FLAT, " * (i % w > 0)", "", " * (i % w < w - 1)", "")),
    ("count_cardinal", "bound_missing", but(FOUR_IFS, "r < rows - 1 and ", "")),
    ("count_cardinal", "bound_missing", but(FOUR_IFS, "c < cols - 1", "c < cols")),
    ("count_eight", "bound_missing", but(OFFSETS, "< rows", "<= rows", "< cols", "<= cols")),
    ("count_eight", "bound_missing", but(ADDING, " and i < rows and j < cols and B[i][j] != 'm'", " and out[i][j] != 9")),
    ("count_cardinal", "miscounted", but(FOUR_IFS, "r > 0", "r - 1 > 0")),
    ("count_eight", "miscounted", but(OFFSETS, "0 <= ", "0 < ")),
    ("count_eight", "miscounted", but(OFFSETS, "< cols", "< cols - 1")),
    ("count_cardinal", "border_skipped", but(FOUR_IFS, "r in range(rows)", "r in range(1, rows - 1)", "c in range(cols)", "c in range(1, cols - 1)")),
    ("count_eight", "border_skipped", but(OFFSETS, "range(rows)", "range(rows - 1)")),
    ("count_cardinal", "direction_missing", but(FOUR_IFS, "if c > 0", "if False")),
    ("count_eight", "direction_missing", but(OFFSETS, "dr in (-1, 0, 1)", "dr in range(-1, 1)")),
    ("count_eight", "direction_missing", but(OFFSETS, "if 0 <=", "if dr and dc and 0 <=")),
    ("count_eight", "direction_missing", but(FOUR_IFS, "out[r][c] = 'm'", "out[r][c] = 9")),
    ("count_cardinal", "eight_for_four", but(OFFSETS, "9 if", "'m' if")),
    ("count_eight", "one_row", but(OFFSETS, "len(B[0])", "len(B[1])")),
    ("count_cardinal", "one_row", but(FOUR_IFS, "if r < rows - 1", "if (r == 0 or r < rows - 1)")),
    ("count_cardinal", "rows_aliased", but(FOUR_IFS, "[[0] * cols for _ in range(rows)]", "[[0] * cols] * rows")),
    ("count_cardinal", "prints", but(FOUR_IFS, "return out", "print(out)")),
    ("count_cardinal", "no_return", but(FOUR_IFS, "return out", "")),
    ("count_eight", "returns_early", but(OFFSETS, "    return out", "        return out")),
    ("count_cardinal", "strings", but(FOUR_IFS, "out[r][c] = n", "out[r][c] = str(n)")),
    ("count_cardinal", "strings", but(FOUR_IFS, "return out", "return np.array([['m', *row] for row in out])[:, 1:]")),
    ("count_cardinal", "mine_marker", but(FOUR_IFS, "out[r][c] = 'm'", "out[r][c] = 9")),
    ("count_eight", "mine_marker", but(OFFSETS, "9 if", "'m' if")),
    ("count_eight", "mine_marker", but(OFFSETS, "9 if", "-1 if")),
    ("count_eight", "mine_marker", but(ADDING, "B[i][j] != 'm'", "(i, j) != (r, c)")),
    ("count_cardinal", "miscounted", but(FOUR_IFS, "out[r][c] = n", "out[r][c] = n or '_'")),
    ("count_cardinal", "input_overwritten", but(FOUR_IFS, "[[0] * cols for _ in range(rows)]", "B")),
    ("count_cardinal", "input_overwritten", but(FOUR_IFS, "[[0] * cols for _ in range(rows)]", "B.copy()")),
    ("count_cardinal", "wrong_parameters", but(FOUR_IFS, "f(B)", "f(B, r, c)")),
    ("count_eight", "miscounted", but(OFFSETS, "else n)", "else min(n, 7))")),
    ("count_eight", "miscounted", but(OFFSETS, "else n)", "else n + (c == 10))")),
    ("count_eight", "miscounted", but(OFFSETS, "else n)", "else 0)")),
    ("count_cardinal", "miscounted", but(FOUR_IFS, "n += 1", "n = 1")),
    ("count_cardinal", "miscounted", but(FOUR_IFS, "if r < ", "elif r < ", "if c ", "elif c ")),
    ("diagonal", "rows_aliased", "def f(n):\n row = [1] * n\n return [row for _ in range(n)]"),
    ("on_board", "no_return", "def f(B, r, c):\n if 0 <= r < len(B) and 0 <= c < len(B[0]): return True"),
    ("first_ring", "cell_taken_apart", "def f(grid, row, col): return set((row, col))"),
    ("add_mine", "wrong_update", "def f(g, r, c): return [[9 if (i, j) == (r, c) else n + (n < 7 and abs(i - r) < 2 > abs(j - c)) for j, n in enumerate(x)] for i, x in enumerate(g)]"),
    ("share_with", "always_off", "def f(layouts, cell): return round(np.mean([cell in x for x in layouts]), 1)"),
    ("lonely_cells", "array_as_condition", "def f(numbers): return (numbers > 0 and numbers < 9).sum()"),
    ("place_mines", "wrong_method", but(STEPPING, "set()", "{}")),
    ("place_thrifty", "clear_cells", placing("rng.sample(cells, min(mines, len(cells) - mines))")),
    ("deal_mines", "biased_shuffle", but(SHUFFLE, "randint(i,", "randint(0,", "i in range(n)", "i in range(mines)")),
    ("count_cardinal", "bad_index", but(FOUR_IFS, "[[0] * cols for _ in range(rows)]", "[]")),
    ("count_cardinal", "wrong_kind", but(FOUR_IFS, "return out", "return [[1 / 0]]")),
    ("count_cardinal", None, "def f(B): return itertools.count()"),
    ("count_cardinal", "argument_unused", "def f(B): return object()"),
    ("place_mines", "duplicates", but(RETRY, "if cell not in placed", "if True")),
    ("place_mines", "duplicates", placing("{rng.choice(cells) for _ in range(mines)}")),
    ("place_mines", "off_the_board", but(RETRY, "rows - 1", "rows", "cols - 1", "cols")),
    ("place_mines", "bad_index", but(SHUFFLE, "n - 1", "n")),
    ("place_mines", "wrong_kind", but(RETRY, "randint", "randrange")),
    ("place_mines", "lopsided", but(STEPPING, "rng.randrange(rows * cols)", "int(rng.random() * (rows * cols - 1))")),
    ("place_mines", "swapped", but(SHUFFLE, "x, cols", "x, rows")),
    ("place_mines", "swapped", placing("[(c, r) for r, c in rng.sample(cells, mines)]")),
    ("place_mines", "coin_flip", placing("[c for c in cells if rng.random() < mines / len(cells)]")),
    ("place_mines", "coin_flip", placing("[c for c in cells if rng.random() < mines / len(cells)][:mines]")),
    ("place_mines", "same_layout", placing("cells[:mines]")),
    ("place_mines", "same_layout", placing("rng.seed(1) or rng.sample(cells, mines)")),
    ("place_mines", "rng_ignored", but(RETRY, "rng.", "random.")),
    ("place_mines", "rng_ignored", placing("random.Random().sample(cells, mines)")),
    ("place_mines", "rng_ignored", placing("np.random.permutation(cells)[:mines]")),
    ("place_mines", "biased_shuffle", but(SHUFFLE, "randint(i,", "randint(0,")),
    ("place_mines", "biased_shuffle", but(SHUFFLE, "randint(i,", "randint(0,", "i in range(n)", "i in range(mines)")),
    ("place_mines", "lopsided", STEPPING),
    ("place_mines", "lopsided", but(STEPPING, "x + 1", "x - 1")),
    ("place_mines", "lopsided", placing("sorted(cells, key=lambda c: rng.random() * (1 + sum(c) % 2))[:mines]")),
    ("place_mines", "lopsided", placing("(cells * 2)[rng.randrange(len(cells)):][:mines]")),
    ("place_mines", None, placing("rng.sample(cells, mines)[: mines - (rng.random() < 0.002)]")),
    ("place_mines", "wrong_form", placing("rng.sample(range(rows * cols), mines)")),
    ("make_field", "direction_missing", but(FIELD, "max(abs(r - i), abs(c - j))", "abs(r - i) + abs(c - j)")),
    ("make_field", "mine_marker", but(FIELD, "9 if", "'m' if")),
    ("make_field", "duplicates", but(FIELD, "rng.sample", "rng.choices", ", mines)\n", ", k=mines)\n")),
    ("make_field", "rng_ignored", but(FIELD, "rng.sample", "random.sample")),
    ("make_field", "swapped", but(FIELD, "    layout =", "    rows, cols = cols, rows\n    layout =")),
    ("make_field", "not_numbered", but(FIELD, "9 if", "'m' if", "else near(r, c)", "else '_' or near")),
    ("total_mines", "mines_missed", "def f(B): return sum(row[:-1].count('m') for row in B)"),
    ("place_thrifty", "too_many_picks", placing("rng.sample(cells, mines)")),
    ("reveal", "queued_again", but(QUEUE, " and (i, j) not in seen", "")),
    ("reveal", "goes_in_circles", but(RECURSIVE, " or (r, c) in seen", "")),
    ("reveal", "goes_in_circles", but(RECURSIVE, "c + dc, seen)", "c + dc)")),
    ("reveal", "four_way", but(RECURSIVE, ", (1, 1), (1, -1), (-1, 1), (-1, -1)", "")),
    ("reveal", "no_rim", but(QUEUE, "not in seen:", "not in seen and grid[i][j] == 0:")),
    ("reveal", "no_rim", but(RECURSIVE, "(r, c) in seen:", "(r, c) in seen or grid[r][c] != 0:")),
    ("reveal", "through_numbers", but(QUEUE, "== 0", "!= 9")),
    ("reveal", "through_numbers", but(QUEUE, "grid[r][c] == 0", "True")),
    ("reveal", "through_numbers", but(QUEUE, "grid[r][c] == 0", "grid[row][col] == 0")),
    ("reveal", "spreads_too_far", but(QUEUE, "grid[r][c] == 0", "True", "todo.append", "if grid[i][j] == 0: todo.append")),
    ("reveal", "one_ring", but(QUEUE, "todo.append((i, j))", "")),
    ("reveal", "wraps", but(RECURSIVE, "r < 0 or c < 0", "r < -len(grid) or c < -len(grid[0])")),
    ("reveal", "wraps", but(QUEUE, "0 <= ", "")),
    ("reveal", "wraps", but(QUEUE, "if 0 <= i", "i, j = i % rows, j % cols\n                if 0 <= i")),
    ("reveal", "bound_missing", but(QUEUE, "i < rows", "i <= rows")),
    ("reveal", "stops_short", but(QUEUE, "return seen", "return seen - {(row, col)}")),
    ("reveal", "swapped", but(QUEUE, "return seen", "return {(c, r) for r, c in seen}")),
    ("reveal", "every_zero", but(QUEUE, "    while todo", "    if grid[row][col] == 0:\n        todo += [(r, c) for r in range(rows) for c in range(cols) if grid[r][c] == 0]\n        seen.update(todo)\n    while todo")),
    ("count_cardinal", "miscounted", but(FOUR_IFS, "[c - 1] == 'm': n += 1", "[c - 1] == 'm': n += 2")),
    ("reveal", "remembers", but(RECURSIVE, "seen=None", "seen=[]")),
    ("reveal", None, but(QUEUE, "while todo", "while todo and len(seen) < 200")),
    ("reveal", "endless_loop", but(QUEUE, "todo.popleft()", "todo[0]")),
    ("reveal", "stops_short", but(RECURSIVE, ", (-1, -1)", "")),
    ("game_loop", "calls_input", "def f(grid, read):\n    return input('Your move: ')"),
    ("game_loop", "view_not_called", "from minetutor.tasks.terminal import print_view\ndef f(grid, read):\n    print_view(f)"),
    ("after_press", "one_set", "def f(grid, revealed, flags, cell, flagging):\n    return flags | {cell}"),
    ("safe_cells", "goes_further", "from minelib import EIGHT\nfrom minelib.solver.chances import Position, settle\ndef f(view):\n    known = settle(Position(view, EIGHT))\n    return {cell for cell in known if known[cell] == 0}"),
]  # fmt: skip


def read_answers(name):
    """(exercise, mistake, source) for each answer in a file of learners/."""
    text = (Path(__file__).with_name("learners") / name).read_text(encoding="utf-8")
    return [
        found.groups()
        for found in re.finditer(r"(?ms)^#### (\w+) \| (\w+) \| .*?\n(.*?)(?=^#### |\Z)", text)
    ]


LEARNERS = [
    row
    for name in ("common", "rare", "lessons", "course", "blind")
    for row in read_answers(f"{name}.txt")
]
