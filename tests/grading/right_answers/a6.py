"""Right answers written by a language model that had not seen the model answers. No student wrote them."""

from collections import deque

from minelib import CARDINAL, EIGHT, cascade, count_mines, neighbors

BRICK_STEPS = (
    ((-1, -1), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 0)),  # even rows
    ((-1, 0), (-1, 1), (0, -1), (0, 1), (1, 0), (1, 1)),  # odd rows
)


def find_mines(B):
    return {(r, c) for r, line in enumerate(B) for c, cell in enumerate(line) if cell == "m"}


def torus_neighbors(r, c, height, width):
    return {((r + dr) % height, (c + dc) % width) for dr, dc in EIGHT} - {(r, c)}


def count_wrapped(B):
    height, width = len(B), len(B[0])
    mines = find_mines(B)
    return [
        [
            9 if (r, c) in mines else len(mines & torus_neighbors(r, c, height, width))
            for c in range(width)
        ]
        for r in range(height)
    ]


def wrong_number(grid):
    correct = count_mines([["m" if n == 9 else "_" for n in line] for line in grid])
    wrong = (
        (r, c) for r, line in enumerate(grid) for c, n in enumerate(line) if n != correct[r][c]
    )
    return next(wrong, None)


def count_within(B, reach):
    mines = find_mines(B)
    result = [list(line) for line in B]
    for r, line in enumerate(B):
        for c, cell in enumerate(line):
            if cell != "m":
                result[r][c] = sum(
                    1 for mr, mc in mines if abs(mr - r) <= reach and abs(mc - c) <= reach
                )
    return result


def count_bricks(B):
    mines = find_mines(B)
    return [
        [
            9 if cell == "m" else sum((r + dr, c + dc) in mines for dr, dc in BRICK_STEPS[r % 2])
            for c, cell in enumerate(line)
        ]
        for r, line in enumerate(B)
    ]


def place_per_row(cols, counts, rng):
    layout = []
    for row, k in enumerate(counts):
        layout.extend((row, col) for col in rng.sample(range(cols), k))
    return layout


def place_avoiding(rows, cols, mines, forbidden, rng):
    allowed = [(r, c) for r in range(rows) for c in range(cols) if (r, c) not in forbidden]
    return set(rng.sample(allowed, mines))


def expected_picks(cells, mines, forbidden):
    # Each mine takes cells / free picks on average, and leaves one cell fewer free.
    allowed = cells - forbidden
    return sum(cells / free for free in range(allowed, allowed - mines, -1))


def place_symmetric(rows, cols, mines, rng):
    def partner(cell):
        return rows - 1 - cell[0], cols - 1 - cell[1]

    half = [(r, c) for r in range(rows) for c in range(cols) if (r, c) < partner((r, c))]
    pairs, odd = divmod(mines, 2)
    layout = set(rng.sample(half, pairs))
    layout |= {partner(cell) for cell in layout}
    if odd:
        layout.add((rows // 2, cols // 2))
    return layout


def best_click(grid):
    best, best_size = None, 0
    covered = set()  # clicking one of these cannot beat the click that revealed it
    for r, line in enumerate(grid):
        for c, n in enumerate(line):
            if n == 9 or (r, c) in covered:
                continue
            opened = cascade(grid, r, c)
            covered.update(opened)
            if len(opened) > best_size:
                best, best_size = (r, c), len(opened)
    return best


def ripples(grid, row, col):
    shape = (len(grid), len(grid[0]))
    result = {}
    wave, level = {(row, col)}, 0
    while wave:
        result.update(dict.fromkeys(wave, level))
        zeros = [(r, c) for r, c in wave if grid[r][c] == 0]
        wave = {n for zero in zeros for n in neighbors(zero, shape, EIGHT) if n not in result}
        level += 1
    return result


def reveal_wrapped(grid, row, col):
    height, width = len(grid), len(grid[0])
    revealed = {(row, col)}
    queue = deque(revealed)
    while queue:
        r, c = queue.popleft()
        if grid[r][c] == 0:
            for cell in torus_neighbors(r, c, height, width) - revealed:
                revealed.add(cell)
                queue.append(cell)
    return revealed


def shortest_walk(grid, start, goal):
    shape = (len(grid), len(grid[0]))
    visited = {start}
    queue = deque([(start, 0)])
    while queue:
        position, steps = queue.popleft()
        if position == goal:
            return steps
        for r, c in neighbors(position, shape, CARDINAL):
            if grid[r][c] != 9 and (r, c) not in visited:
                visited.add((r, c))
                queue.append(((r, c), steps + 1))
    return None
