"""Wrong answers that are right on most boards, and right answers that are slow on large ones.

They were written for these tests, and none is a real student's. Most are a model answer with a few
words replaced.
"""

# ruff: noqa: E501

from typing import NamedTuple

from minetutor.checking.model_answer import model_code
from tests.course.kit import exercise_named
from tests.tasks.answers import but


class Answer(NamedTuple):
    exercise: str
    about: str
    source: str


def changed(exercise, about, *changes):
    """The model answer, with each old text replaced by the new text that follows it."""
    return Answer(exercise, about, but(model_code(exercise_named(exercise)), *changes))


def written(exercise, about, source):
    """An answer of its own, in which the function is called f."""
    imports = "from minelib import CARDINAL, EIGHT, HEX, cascade, mine_probabilities, neighbors\n"
    return Answer(exercise, about, f"{imports}{source}\n{exercise} = f\n")


TEXT_KEYS_COUNT = """
def f(B):
    shape = len(B), len(B[0])
    mines = {f"{r}{c}" for r in range(shape[0]) for c in range(shape[1]) if B[r][c] == "m"}
    def number(row, col):
        if B[row][col] == "m":
            return MARK
        return sum(f"{r}{c}" in mines for r, c in neighbors((row, col), shape, STEPS))
    return [[number(r, c) for c in range(shape[1])] for r in range(shape[0])]
"""
FIXED_SIZE_COUNT = """
def f(B):
    counts = [[0] * 20 for _ in range(20)]
    shape = len(B), len(B[0])
    for row in range(shape[0]):
        for col in range(shape[1]):
            near = [B[r][c] for r, c in neighbors((row, col), shape, STEPS)]
            counts[row][col] = MARK if B[row][col] == "m" else near.count("m")
    return [line[: shape[1]] for line in counts[: shape[0]]]
"""
TEXT_KEYS_REVEAL = """
def f(grid, row, col):
    cells, seen = [(row, col)], {f"{row}{col}"}
    for r, c in cells:
        if grid[r][c] == 0:
            for nr, nc in neighbors((r, c), (len(grid), len(grid[0])), STEPS):
                if f"{nr}{nc}" not in seen:
                    seen.add(f"{nr}{nc}")
                    cells.append((nr, nc))
    return cells
"""
RINGS = """
def f(grid, row, col):
    shape = len(grid), len(grid[0])
    seen, ring = {(row, col)}, {(row, col)}
    for _ in range(shape[0] + shape[1]):
        ring = {n for r, c in ring if grid[r][c] == 0 for n in neighbors((r, c), shape)} - seen
        seen |= ring
    return seen
"""
ROUNDED_RISK = """
def f(view, mines):
    chances = mine_probabilities(view, mines)
    return min(sorted(chances), key=lambda cell: round(chances[cell], 2))
"""
FACTORIALS = """
from math import factorial
def f(a, b):
    n = a + b
    def chance(heads):
        return 0.5**n * factorial(n) / factorial(heads) / factorial(n - heads)
    return sum(chance(heads) for heads in range(n + 1) if abs(2 * heads - n) >= abs(a - b))
"""
FRONTIER_WEIGHTS = """
from math import comb
from minetutor.tasks.deduction import clues, fitting, hidden_in
def f(view, mines):
    frontier = set().union(*[cells for cells, need in clues(view)])
    far = len(hidden_in(view) - frontier)
    return sum(len(fitting(view, frontier, k)) * comb(far, mines - k) for k in range(mines + 1))
"""
FOUR = "MARK", '"m"', "STEPS", "CARDINAL"
SIX = "MARK", "9", "STEPS", "HEX"
EIGHT = "MARK", "9", "STEPS", "EIGHT"

WRONG = [
    # A state of the game
    changed("player_view", "hides a revealed mine", "in revealed:", "in revealed and grid[row][col] < 9:"),
    changed("player_view", "stars a revealed mine", "append(grid[row][col])", "append('*' if grid[row][col] == 9 else grid[row][col])"),
    changed("player_view", "shows all after a loss", "in revealed:", "in revealed or any(grid[r][c] == 9 for r, c in revealed):"),
    changed("click", "does nothing after a loss", "or cell in flags", "or cell in flags or any(grid[r][c] == 9 for r, c in revealed)"),
    changed("click", "drops a revealed mine", "return revealed |", "return {(r, c) for r, c in revealed if grid[r][c] != 9} |"),
    changed("game_status", "loses to exactly one mine", "if grid[row][col] == 9:", "if [grid[r][c] for r, c in revealed].count(9) == 1:"),
    changed("chord_cells", "counts a revealed mine as a flag", "len(nearby & flags)", "len(nearby & flags) + sum(grid[r][c] == 9 for r, c in nearby & revealed)"),
    changed("fits", "needs a clue to say yes", "return True", "return len(clues(view)) > 0"),
    changed("count_layouts", "needs a clue", "    hidden =", "    if all(x is None for line in view for x in line):\n        return 0\n    hidden ="),
    changed("share_with", "skips a layout with no mines", "len(layouts)", "len([x for x in layouts if x])"),
    # A value
    changed("chord_cells", "forgets 7", "!= grid[row][col]:", "!= grid[row][col] or grid[row][col] == 7:"),
    changed("remove_mine", "never gives the cell an 8", "    return new", "    new[row][col] = min(new[row][col], 7)\n    return new"),
    changed("life_step", "lives on with 8", "alive == 2:", "alive == 2 or alive == 8:"),
    changed("outcomes", "has room for numbers up to 6", "len(layout & nearby)", "min(6, len(layout & nearby))"),
    changed("subset_safe", "knows needs up to 2", "== big_need:", "== big_need < 3:"),
    changed("subset_safe", "compares columns only", "small_cells <= big_cells", "{c for r, c in small_cells} <= {c for r, c in big_cells}"),
    changed("paint", "marks its way with 2", "== old:", "== old and (old != 2 or color == 2):"),
    written("my_bot", "takes a small risk for none", ROUNDED_RISK),
    changed("corner_chance", "caps a crowded board", "    return", "    if cells > 20 and mines > cells / 2:\n        return 1.0\n    return"),
    changed("zero_chance", "gives up on a crowded board", "clear < k", "clear < k or (cells > 20 and mines > cells / 2)"),
    changed("first_ring", "spreads from a 4", "== 0:", "in (0, 4):"),
    # Rows and columns of two digits
    written("count_cardinal", "text keys", but(TEXT_KEYS_COUNT, *FOUR)),
    written("count_eight", "text keys", but(TEXT_KEYS_COUNT, *EIGHT)),
    written("count_hex", "text keys", but(TEXT_KEYS_COUNT, *SIX)),
    written("reveal", "text keys", but(TEXT_KEYS_REVEAL, "STEPS", "EIGHT")),
    written("uncover", "text keys", but(TEXT_KEYS_REVEAL, "STEPS", "EIGHT")),
    written("recursive_reveal", "text keys", but(TEXT_KEYS_REVEAL, "STEPS", "EIGHT")),
    written("reveal_hex", "text keys", but(TEXT_KEYS_REVEAL, "STEPS", "HEX")),
    changed("count_openings", "text keys", "(row, col) not in", "f'{row}{col}' not in", "add(cell)", "add('%d%d' % cell)"),
    changed("player_view", "text keys", "(row, col) in flags", "f'{row}{col}' in ['%d%d' % x for x in flags]"),
    changed("toggle_flag", "text keys", "cell in revealed", "'%d%d' % cell in ['%d%d' % x for x in revealed]"),
    changed("click", "text keys", "cell in flags", "'%d%d' % cell in ['%d%d' % x for x in flags]"),
    changed("game_status", "text keys", "len(revealed) ==", "len({'%d%d' % x for x in revealed}) =="),
    changed("share_with", "text keys", "cell in layout", "'%d%d' % cell in ['%d%d' % x for x in layout]"),
    changed("share_with", "keys in base ten", "cell in layout", "10 * cell[0] + cell[1] in [10 * r + c for r, c in layout]"),
    changed("outcomes", "text keys", "cell in layout", "'%d%d' % cell in ['%d%d' % x for x in layout]"),
    changed("paint", "text keys", "{(row, col)}", "{f'{row}{col}'}", "(nr, nc) not in", "f'{nr}{nc}' not in", "add((nr, nc))", "add(f'{nr}{nc}')"),
    changed("count_around", "one-digit columns", "col < len(B[0]) - 1", "col < min(len(B[0]) - 1, 9)"),
    changed("cell_number", "writes the digits", "    return", "    if row > 9 and col > 9:\n        return int(f'{row}{col}')\n    return"),
    written("touching", "numbers cells in base ten", "def f(a, b):\n    return abs(10 * (a[0] - b[0]) + a[1] - b[1]) in (1, 9, 10, 11)"),
    # The largest and the most crowded boards
    written("count_cardinal", "room for 20×20", but(FIXED_SIZE_COUNT, *FOUR)),
    written("count_eight", "room for 20×20", but(FIXED_SIZE_COUNT, *EIGHT)),
    written("count_hex", "room for 20×20", but(FIXED_SIZE_COUNT, *SIX)),
    written("reveal", "a ring for each row and column", RINGS),
    changed("recursive_reveal", "stops at 200 cells", "not in seen", "not in seen and len(seen) < 200"),
    changed("paint", "stops at 200 cells", "while frontier", "while frontier and len(seen) < 200"),
    changed("way_back", "stops at 30 steps", "!= order[0]", "!= order[0] and len(way) < 30"),
    changed("life_step", "room for 20 columns", "range(len(world[0]))", "range(min(20, len(world[0])))"),
    changed("game_status", "compares with is", "== clear", "is clear"),
    changed("on_board", "room for 20 columns", "col >= len(B[0])", "col not in range(20)[: len(B[0])]"),
    changed("count_in_sight", "counts up to 20", "append(count)", "append(min(count, 20))"),
    changed("total_mines", "counts in a byte", "return total", "return total % 256"),
    changed("mines_by_row", "20 columns", 'B[row].count("m")', 'B[row][:20].count("m")'),
    changed("mine_columns", "20 columns", "range(len(line))", "range(len(line[:20]))"),
    changed("run_east", "20 columns", "col == len(line)", "col in (20, len(line))"),
    changed("mask_from", "numbers in a byte", "mask[numbers]", "mask[numbers.astype(np.uint8)]"),
    changed("mask_from", "numbers in two bytes", "mask[numbers]", "mask[numbers.astype(np.int16)]"),
    changed("lonely_cells", "sums in a byte", "lonely.sum()", "lonely.sum(dtype=np.uint8)"),
    changed("shift_east", "columns in a byte", "mask[:, :-1]", "mask[:, np.arange(mask.shape[1] - 1).astype(np.uint8)]"),
    changed("count_array", "room for 100 columns", "np.where(mask, 9, counts)", "np.where(mask, 9, counts)[:, :100]"),
    written("luck", "factorials as floats", FACTORIALS),
    changed("share_with", "looks at 100 layouts", "in layouts:", "in layouts[:100]:"),
    changed("chi_square", "counts in ten bits", "(count - expected) ** 2", "(count % 1024 - expected) ** 2"),
]  # fmt: skip

ALL_PAIRS = """
def touching(a, b):
    dr = abs(a[0] - b[0])
    dc = abs(a[1] - b[1])
    return a != b and dr <= 1 and dc <= 1
def f(B):
    cells = [(r, c) for r in range(len(B)) for c in range(len(B[0]))]
    result = [[9] * len(B[0]) for _ in B]
    for row, col in cells:
        if B[row][col] != "m":
            result[row][col] = 0
            for r, c in cells:
                if touching((row, col), (r, c)) and B[r][c] == "m":
                    result[row][col] += 1
    return result
"""
LIST_FOR_SEEN = """
def f(grid, row, col):
    seen = [(row, col)]
    queue = [(row, col)]
    while len(queue) > 0:
        r, c = queue.pop(0)
        if grid[r][c] == 0:
            for cell in neighbors((r, c), (len(grid), len(grid[0])), STEPS):
                if cell not in seen:
                    seen.append(cell)
                    queue.append(cell)
    return seen
"""
RECURSIVE_PAINT = """
def f(picture, row, col, color):
    new = [line[:] for line in picture]
    old = picture[row][col]
    def fill(r, c):
        if 0 <= r < len(new) and 0 <= c < len(new[0]) and new[r][c] == old != color:
            new[r][c] = color
            for dr, dc in CARDINAL:
                fill(r + dr, c + dc)
    fill(row, col)
    return new
"""
CELL_BY_CELL = """
def f(numbers, rows, cols):
    mask = np.zeros((rows, cols), bool)
    for row in range(rows):
        for col in range(cols):
            if row * cols + col in numbers:
                mask[row, col] = True
    return mask
"""
EVERY_SEQUENCE = """
def f(n):
    orders = set()
    for picks in itertools.product(range(n), repeat=n - 1):
        deck = list(range(n))
        for i, j in enumerate(picks):
            deck[i], deck[j] = deck[j], deck[i]
        if all(j > i for i, j in enumerate(picks)):
            orders.add(tuple(deck))
    return orders
"""

INEFFICIENT = [
    written("restless_orders", "every sequence of picks", EVERY_SEQUENCE),
    written("count_eight", "every pair of cells", ALL_PAIRS),
    written("reveal", "a list for seen", but(LIST_FOR_SEEN, "STEPS", "EIGHT")),
    written("reveal_hex", "a list for seen", but(LIST_FOR_SEEN, "STEPS", "HEX")),
    written("paint", "recursion", RECURSIVE_PAINT),
    written("mask_from", "cell by cell", CELL_BY_CELL),
    written("count_layouts", "weights on the frontier", FRONTIER_WEIGHTS),
    changed("count_openings", "a list for seen", "set()", "[]", "seen.add", "seen.append"),
]  # fmt: skip
