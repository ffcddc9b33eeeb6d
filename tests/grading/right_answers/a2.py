"""Right answers written by a language model that had not seen the model answers. No student wrote them."""

from collections import deque

from minelib import CARDINAL, EIGHT, cascade, count_mines, neighbors


def mines_in(B):
    """The cells of B that are mines."""
    return [(row, col) for row in range(len(B)) for col in range(len(B[0])) if B[row][col] == "m"]


def count_wrapped(B):
    rows, cols = len(B), len(B[0])
    grid, mines = [[0] * cols for _ in range(rows)], mines_in(B)
    for row, col in mines:
        touched = set()  # a set, so that no cell gets this mine twice
        for dr, dc in EIGHT:
            touched.add(((row + dr) % rows, (col + dc) % cols))
        for r, c in touched:
            grid[r][c] += 1
    for row, col in mines:
        grid[row][col] = 9
    return grid


def wrong_number(grid):
    B = [["m" if number == 9 else "_" for number in line] for line in grid]
    expected = count_mines(B)
    for row in range(len(grid)):
        for col in range(len(grid[0])):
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


def brick_neighbors(cell, shape):
    """The bricks that touch this one."""
    (row, col), (rows, cols) = cell, shape
    if row % 2 == 0:
        steps = [(0, -1), (0, 1), (-1, -1), (-1, 0), (1, -1), (1, 0)]
    else:
        steps = [(0, -1), (0, 1), (-1, 0), (-1, 1), (1, 0), (1, 1)]
    landings = [(row + dr, col + dc) for dr, dc in steps]
    return [(r, c) for r, c in landings if 0 <= r < rows and 0 <= c < cols]


def count_bricks(B):
    rows, cols = len(B), len(B[0])
    grid, mines = [[0] * cols for _ in range(rows)], mines_in(B)
    for mine in mines:
        for r, c in brick_neighbors(mine, (rows, cols)):
            grid[r][c] += 1
    for row, col in mines:
        grid[row][col] = 9
    return grid


def place_per_row(cols, counts, rng):
    placed = []
    for row in range(len(counts)):
        deck = [(row, col) for col in range(cols)]
        for i in range(counts[row]):
            j = rng.randrange(i, len(deck))
            deck[i], deck[j] = deck[j], deck[i]
        placed += deck[: counts[row]]
    return placed


def place_avoiding(rows, cols, mines, forbidden, rng):
    cells = [(row, col) for row in range(rows) for col in range(cols)]
    deck = [cell for cell in cells if cell not in forbidden]
    for i in range(mines):
        j = rng.randrange(i, len(deck))
        deck[i], deck[j] = deck[j], deck[i]
    return deck[:mines]


def expected_picks(cells, mines, forbidden):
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
    clear = [(row, col) for row in range(rows) for col in range(cols) if grid[row][col] != 9]
    if len(clear) == 0:
        return None
    sizes = [len(cascade(grid, row, col)) for row, col in clear]
    return clear[sizes.index(max(sizes))]


def ripples(grid, row, col):
    rows, cols = len(grid), len(grid[0])
    seen, frontier = {(row, col): 0}, deque([(row, col)])
    while frontier:
        r, c = frontier.popleft()
        if grid[r][c] == 0:
            for neighbor in neighbors((r, c), (rows, cols), EIGHT):
                if neighbor not in seen:
                    seen[neighbor] = seen[(r, c)] + 1
                    frontier.append(neighbor)
    return seen


def reveal_wrapped(grid, row, col):
    rows, cols = len(grid), len(grid[0])
    seen, frontier = {(row, col)}, [(row, col)]
    while frontier:
        r, c = frontier.pop()
        if grid[r][c] == 0:
            for dr, dc in EIGHT:
                neighbor = ((r + dr) % rows, (c + dc) % cols)
                if neighbor not in seen:
                    seen.add(neighbor)
                    frontier.append(neighbor)
    return seen


def shortest_walk(grid, start, goal):
    rows, cols = len(grid), len(grid[0])
    seen, frontier = {start}, deque([(start, 0)])
    while frontier:
        cell, distance = frontier.popleft()
        if cell == goal:
            return distance
        for nr, nc in neighbors(cell, (rows, cols), CARDINAL):
            if (nr, nc) not in seen and grid[nr][nc] != 9:
                seen.add((nr, nc))
                frontier.append(((nr, nc), distance + 1))
    return None
