"""Right answers written by a language model that had not seen the model answers. No student wrote them."""

from collections import deque

from minelib import CARDINAL, EIGHT, cascade, neighbors


def wrapped_neighbors(cell, shape):
    """The different cells that are one step from `cell` on a board that wraps."""
    (row, col), (rows, cols) = cell, shape
    return {((row + dr) % rows, (col + dc) % cols) for dr, dc in EIGHT}


def count_wrapped(B):
    rows, cols = len(B), len(B[0])
    grid = [[9] * cols for _ in range(rows)]
    for row in range(rows):
        for col in range(cols):
            if B[row][col] != "m":
                nearby = [B[r][c] for r, c in wrapped_neighbors((row, col), (rows, cols))]
                grid[row][col] = nearby.count("m")
    return grid


def wrong_number(grid):
    rows, cols = len(grid), len(grid[0])
    for row in range(rows):
        for col in range(cols):
            if grid[row][col] != 9:
                nearby = [grid[r][c] for r, c in neighbors((row, col), (rows, cols), EIGHT)]
                if nearby.count(9) != grid[row][col]:
                    return (row, col)
    return None


def count_within(B, reach):
    rows, cols = len(B), len(B[0])
    steps = [(dr, dc) for dr in range(-reach, reach + 1) for dc in range(-reach, reach + 1)]
    grid = [["m"] * cols for _ in range(rows)]
    for row in range(rows):
        for col in range(cols):
            if B[row][col] != "m":
                landings = [(row + dr, col + dc) for dr, dc in steps]
                nearby = [B[r][c] for r, c in landings if 0 <= r < rows and 0 <= c < cols]
                grid[row][col] = nearby.count("m")
    return grid


EVEN = [(-1, -1), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 0)]
ODD = [(-1, 0), (-1, 1), (0, -1), (0, 1), (1, 0), (1, 1)]


def count_bricks(B):
    rows, cols = len(B), len(B[0])
    grid = [[9] * cols for _ in range(rows)]
    for row in range(rows):
        steps = EVEN if row % 2 == 0 else ODD
        for col in range(cols):
            if B[row][col] != "m":
                landings = [(row + dr, col + dc) for dr, dc in steps]
                nearby = [B[r][c] for r, c in landings if 0 <= r < rows and 0 <= c < cols]
                grid[row][col] = nearby.count("m")
    return grid


def deal(deck, k, rng):
    """The top k cards after a partial shuffle."""
    deck = list(deck)
    for i in range(k):
        j = rng.randrange(i, len(deck))
        deck[i], deck[j] = deck[j], deck[i]
    return deck[:k]


def place_per_row(cols, counts, rng):
    placed = set()
    for row in range(len(counts)):
        for col in deal(range(cols), counts[row], rng):
            placed.add((row, col))
    return placed


def place_avoiding(rows, cols, mines, forbidden, rng):
    deck = [(row, col) for row in range(rows) for col in range(cols) if (row, col) not in forbidden]
    return deal(deck, mines, rng)


def expected_picks(cells, mines, forbidden):
    return sum(cells / (cells - forbidden - i) for i in range(mines))


def place_symmetric(rows, cols, mines, rng):
    placed = set()
    # Deal from the first half of the board, and add the partners.
    for number in deal(range(rows * cols // 2), mines // 2, rng):
        row, col = divmod(number, cols)
        placed.add((row, col))
        placed.add((rows - 1 - row, cols - 1 - col))
    if mines % 2 == 1:
        placed.add((rows // 2, cols // 2))
    return placed


def around(grid, cell):
    """The eight neighbors of a cell, or as many as are on the grid."""
    return neighbors(cell, (len(grid), len(grid[0])), EIGHT)


def best_click(grid):
    best, most = None, 0
    for row in range(len(grid)):
        for col in range(len(grid[0])):
            if grid[row][col] != 9:
                size = len(cascade(grid, row, col))
                if size > most:
                    best, most = (row, col), size
    return best


def ripples(grid, row, col):
    ripple, frontier = {(row, col): 0}, deque([(row, col)])
    while frontier:
        cell = frontier.popleft()
        r, c = cell
        if grid[r][c] == 0:
            for neighbor in around(grid, cell):
                if neighbor not in ripple:
                    ripple[neighbor] = ripple[cell] + 1
                    frontier.append(neighbor)
    return ripple


def reveal_wrapped(grid, row, col):
    seen, frontier = {(row, col)}, deque([(row, col)])
    while frontier:
        cell = frontier.popleft()
        r, c = cell
        if grid[r][c] == 0:
            for neighbor in wrapped_neighbors(cell, (len(grid), len(grid[0]))):
                if neighbor not in seen:
                    seen.add(neighbor)
                    frontier.append(neighbor)
    return seen


def shortest_walk(grid, start, goal):
    steps, frontier = {start: 0}, deque([start])
    while frontier:
        cell = frontier.popleft()
        if cell == goal:
            return steps[cell]
        for r, c in neighbors(cell, (len(grid), len(grid[0])), CARDINAL):
            if (r, c) not in steps and grid[r][c] != 9:
                steps[(r, c)] = steps[cell] + 1
                frontier.append((r, c))
    return None
