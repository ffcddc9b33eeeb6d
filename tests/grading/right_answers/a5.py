"""Right answers written by a language model that had not seen the model answers. No student wrote them."""

from collections import deque
from itertools import product

from minelib import CARDINAL, EIGHT, cascade, neighbors


def count_wrapped(B):
    rows, cols = len(B), len(B[0])

    def count(r, c):
        around = {((r + dr) % rows, (c + dc) % cols) for dr, dc in EIGHT}
        return sum(B[i][j] == "m" for i, j in around)

    return [[9 if B[r][c] == "m" else count(r, c) for c in range(cols)] for r in range(rows)]


def wrong_number(grid):
    shape = len(grid), len(grid[0])
    for r, row in enumerate(grid):
        for c, value in enumerate(row):
            if value != 9 and value != sum(grid[i][j] == 9 for i, j in neighbors((r, c), shape)):
                return r, c
    return None


def count_within(B, reach):
    def count(r, c):
        top, left = max(0, r - reach), max(0, c - reach)
        return sum(row[left : c + reach + 1].count("m") for row in B[top : r + reach + 1])

    return [
        ["m" if cell == "m" else count(r, c) for c, cell in enumerate(row)]
        for r, row in enumerate(B)
    ]


def count_bricks(B):
    rows, cols = len(B), len(B[0])

    def count(r, c):
        shift = 1 if r % 2 else -1
        around = [
            (r, c - 1),
            (r, c + 1),
            (r - 1, c),
            (r + 1, c),
            (r - 1, c + shift),
            (r + 1, c + shift),
        ]
        return sum(B[i][j] == "m" for i, j in around if 0 <= i < rows and 0 <= j < cols)

    return [[9 if B[r][c] == "m" else count(r, c) for c in range(cols)] for r in range(rows)]


def place_per_row(cols, counts, rng):
    return {(r, c) for r, count in enumerate(counts) for c in rng.sample(range(cols), count)}


def place_avoiding(rows, cols, mines, forbidden, rng):
    allowed = [cell for cell in product(range(rows), range(cols)) if cell not in forbidden]
    return rng.sample(allowed, mines)


def expected_picks(cells, mines, forbidden):
    return sum(cells / (cells - forbidden - placed) for placed in range(mines))


def place_symmetric(rows, cols, mines, rng):
    total = rows * cols
    chosen = rng.sample(range(total // 2), mines // 2)
    chosen += [total - 1 - n for n in chosen]
    if mines % 2:
        chosen.append(total // 2)
    return {divmod(n, cols) for n in chosen}


def best_click(grid):
    clear = [(r, c) for r, row in enumerate(grid) for c, value in enumerate(row) if value != 9]
    return max(clear, key=lambda cell: len(cascade(grid, *cell)), default=None)


def ripples(grid, row, col):
    shape = len(grid), len(grid[0])
    depth = {(row, col): 0}
    queue = deque([(row, col)])
    while queue:
        r, c = queue.popleft()
        if grid[r][c] != 0:
            continue
        for cell in neighbors((r, c), shape):
            if cell not in depth:
                depth[cell] = depth[r, c] + 1
                queue.append(cell)
    return depth


def reveal_wrapped(grid, row, col):
    rows, cols = len(grid), len(grid[0])
    seen = {(row, col)}
    stack = [(row, col)]
    while stack:
        r, c = stack.pop()
        if grid[r][c] == 0:
            new = {((r + dr) % rows, (c + dc) % cols) for dr, dc in EIGHT} - seen
            seen |= new
            stack.extend(new)
    return seen


def shortest_walk(grid, start, goal):
    shape = len(grid), len(grid[0])
    dist = {start: 0}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        for r, c in neighbors(cell, shape, CARDINAL):
            if grid[r][c] != 9 and (r, c) not in dist:
                dist[r, c] = dist[cell] + 1
                queue.append((r, c))
    return dist.get(goal)
