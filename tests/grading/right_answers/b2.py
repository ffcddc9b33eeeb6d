"""Right answers written by a language model that had not seen the model answers. No student wrote them."""

from collections import deque

from minelib import CARDINAL, EIGHT, cascade, count_mines, neighbors, place_shuffle


def mines_in(B):
    """The cells of B that are mines."""
    return [(row, col) for row in range(len(B)) for col in range(len(B[0])) if B[row][col] == "m"]


def count_wrapped(B):
    rows, cols = len(B), len(B[0])
    grid, mines = [[0] * cols for _ in range(rows)], mines_in(B)
    for row, col in mines:
        # a set, so that no cell gets the same mine twice
        touched = set()
        for dr, dc in EIGHT:
            touched.add(((row + dr) % rows, (col + dc) % cols))
        for r, c in touched:
            grid[r][c] += 1
    for row, col in mines:
        grid[row][col] = 9
    return grid


def wrong_number(grid):
    rows, cols = len(grid), len(grid[0])
    B = [["m" if grid[row][col] == 9 else "_" for col in range(cols)] for row in range(rows)]
    expected = count_mines(B)
    for row in range(rows):
        for col in range(cols):
            if grid[row][col] != expected[row][col]:
                return (row, col)
    return None


def count_within(B, reach):
    rows, cols = len(B), len(B[0])
    grid, mines = [[0] * cols for _ in range(rows)], mines_in(B)
    for row, col in mines:
        for r in range(row - reach, row + reach + 1):
            for c in range(col - reach, col + reach + 1):
                if 0 <= r < rows and 0 <= c < cols:
                    grid[r][c] += 1
    for row, col in mines:
        grid[row][col] = "m"
    return grid


def count_bricks(B):
    even_steps = [(0, -1), (0, 1), (-1, -1), (-1, 0), (1, -1), (1, 0)]
    odd_steps = [(0, -1), (0, 1), (-1, 0), (-1, 1), (1, 0), (1, 1)]
    rows, cols = len(B), len(B[0])
    grid, mines = [[0] * cols for _ in range(rows)], mines_in(B)
    for row, col in mines:
        if row % 2 == 0:
            steps = even_steps
        else:
            steps = odd_steps
        for dr, dc in steps:
            r, c = row + dr, col + dc
            if 0 <= r < rows and 0 <= c < cols:
                grid[r][c] += 1
    for row, col in mines:
        grid[row][col] = 9
    return grid


def place_per_row(cols, counts, rng):
    placed = set()
    for row in range(len(counts)):
        # each row is a board of its own, one cell high
        for _, col in place_shuffle(1, cols, counts[row], rng):
            placed.add((row, col))
    return placed


def place_avoiding(rows, cols, mines, forbidden, rng):
    deck = []
    for number in range(rows * cols):
        cell = divmod(number, cols)
        if cell not in forbidden:
            deck.append(cell)
    for i in range(mines):
        j = rng.randrange(i, len(deck))
        deck[i], deck[j] = deck[j], deck[i]
    return set(deck[:mines])


def expected_picks(cells, mines, forbidden):
    """Like retry_theory, but fewer cells are free at the start."""
    free = cells - forbidden
    return sum(cells / (free - i) for i in range(mines))


def place_symmetric(rows, cols, mines, rng):
    placed = set()
    if mines % 2 == 1:
        placed.add((rows // 2, cols // 2))
    while len(placed) < mines:
        row, col = divmod(rng.randrange(rows * cols), cols)
        partner = (rows - 1 - row, cols - 1 - col)
        if partner != (row, col):
            placed.add((row, col))
            placed.add(partner)
    return placed


def best_click(grid):
    rows, cols = len(grid), len(grid[0])
    best = None
    best_count = 0
    for row in range(rows):
        for col in range(cols):
            if grid[row][col] == 9:
                continue
            revealed = cascade(grid, row, col)
            if len(revealed) > best_count:
                best = (row, col)
                best_count = len(revealed)
    return best


def around(grid, cell):
    """The eight neighbors of a cell, or as many as are on the grid."""
    return neighbors(cell, (len(grid), len(grid[0])), EIGHT)


def ripples(grid, row, col):
    ripple = {(row, col): 0}
    frontier = deque([(row, col)])
    while frontier:
        r, c = frontier.popleft()
        if grid[r][c] == 0:
            for nr, nc in around(grid, (r, c)):
                if (nr, nc) not in ripple:
                    ripple[(nr, nc)] = ripple[(r, c)] + 1
                    frontier.append((nr, nc))
    return ripple


def reveal_wrapped(grid, row, col):
    rows, cols = len(grid), len(grid[0])
    seen, frontier = {(row, col)}, [(row, col)]
    while frontier:
        r, c = frontier.pop()
        if grid[r][c] == 0:
            for dr, dc in EIGHT:
                nr, nc = (r + dr) % rows, (c + dc) % cols
                if (nr, nc) not in seen:
                    seen.add((nr, nc))
                    frontier.append((nr, nc))
    return seen


def shortest_walk(grid, start, goal):
    rows, cols = len(grid), len(grid[0])
    seen, frontier = {start}, deque([(start, 0)])
    while frontier:
        cell, steps = frontier.popleft()
        if cell == goal:
            return steps
        for nr, nc in neighbors(cell, (rows, cols), CARDINAL):
            if (nr, nc) not in seen and grid[nr][nc] != 9:
                seen.add((nr, nc))
                frontier.append(((nr, nc), steps + 1))
    return None
