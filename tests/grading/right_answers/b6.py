"""Right answers written by a language model that had not seen the model answers. No student wrote them."""

from collections import Counter
from itertools import count, product

from minelib import CARDINAL, EIGHT, cascade, count_mines, neighbors


def find(grid, value):
    return {(r, c) for r, row in enumerate(grid) for c, x in enumerate(row) if x == value}


def count_wrapped(B):
    rows, cols = len(B), len(B[0])
    mines = find(B, "m")
    return [
        [
            9
            if (r, c) in mines
            else len(mines & {((r + dr) % rows, (c + dc) % cols) for dr, dc in EIGHT})
            for c in range(cols)
        ]
        for r in range(rows)
    ]


def wrong_number(grid):
    right = count_mines([["m" if x == 9 else "_" for x in row] for row in grid])
    cells = product(range(len(grid)), range(len(grid[0])))
    return next(((r, c) for r, c in cells if grid[r][c] != right[r][c]), None)


def count_within(B, reach):
    mines = find(B, "m")
    return [
        [
            "m"
            if x == "m"
            else sum(abs(r - mr) <= reach and abs(c - mc) <= reach for mr, mc in mines)
            for c, x in enumerate(row)
        ]
        for r, row in enumerate(B)
    ]


def count_bricks(B):
    even = [(0, -1), (0, 1), *product((-1, 1), (-1, 0))]
    odd = [(0, -1), (0, 1), *product((-1, 1), (0, 1))]
    hits = Counter((r + dr, c + dc) for r, c in find(B, "m") for dr, dc in (odd if r % 2 else even))
    return [[9 if x == "m" else hits[r, c] for c, x in enumerate(row)] for r, row in enumerate(B)]


def place_per_row(cols, counts, rng):
    return {(r, c) for r, k in enumerate(counts) for c in rng.sample(range(cols), k)}


def place_avoiding(rows, cols, mines, forbidden, rng):
    allowed = [cell for cell in product(range(rows), range(cols)) if cell not in forbidden]
    return rng.sample(allowed, mines)


def expected_picks(cells, mines, forbidden):
    return sum(cells / (cells - forbidden - i) for i in range(mines))


def place_symmetric(rows, cols, mines, rng):
    n = rows * cols
    pairs, odd = divmod(mines, 2)
    half = rng.sample(range(n // 2), pairs)
    numbers = half + [n - 1 - i for i in half] + ([n // 2] if odd else [])
    return {divmod(i, cols) for i in numbers}


def best_click(grid):
    clear = [(r, c) for r, row in enumerate(grid) for c, x in enumerate(row) if x != 9]
    return max(clear, key=lambda cell: len(cascade(grid, *cell)), default=None)


def ripples(grid, row, col):
    shape = len(grid), len(grid[0])
    result, ring = {}, {(row, col)}
    for i in count():
        if not ring:
            return result
        result.update(dict.fromkeys(ring, i))
        ring = {
            n
            for r, c in ring
            if grid[r][c] == 0
            for n in neighbors((r, c), shape)
            if n not in result
        }


def reveal_wrapped(grid, row, col):
    rows, cols = len(grid), len(grid[0])
    seen, ring = set(), {(row, col)}
    while ring:
        seen |= ring
        ring = {
            ((r + dr) % rows, (c + dc) % cols)
            for r, c in ring
            if grid[r][c] == 0
            for dr, dc in EIGHT
        } - seen
    return seen


def shortest_walk(grid, start, goal):
    shape = len(grid), len(grid[0])
    blocked, ring = find(grid, 9), {start}
    for steps in count():
        if goal in ring:
            return steps
        if not ring:
            return None
        blocked |= ring
        ring = {n for cell in ring for n in neighbors(cell, shape, CARDINAL)} - blocked
