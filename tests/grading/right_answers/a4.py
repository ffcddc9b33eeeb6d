"""Right answers written by a language model that had not seen the model answers. No student wrote them."""

from minelib import CARDINAL, EIGHT, cascade, neighbors


def wrap(n, size):
    if n < 0:
        return size - 1
    if n == size:
        return 0
    return n


def count_wrapped(B):
    answer = []
    for i in range(len(B)):
        new_row = []
        for j in range(len(B[0])):
            if B[i][j] == "m":
                new_row.append(9)
            else:
                checked = []
                count = 0
                for step in EIGHT:
                    r = wrap(i + step[0], len(B))
                    c = wrap(j + step[1], len(B[0]))
                    if (r, c) not in checked:
                        checked.append((r, c))
                        if B[r][c] == "m":
                            count = count + 1
                new_row.append(count)
        answer.append(new_row)
    return answer


def wrong_number(grid):
    shape = (len(grid), len(grid[0]))
    for i in range(len(grid)):
        for j in range(len(grid[0])):
            if grid[i][j] == 9:
                continue
            count = 0
            for r, c in neighbors((i, j), shape, EIGHT):
                if grid[r][c] == 9:
                    count = count + 1
            if grid[i][j] != count:
                return (i, j)
    return None


def is_mine(B, row, col):
    if row < 0 or row >= len(B):
        return False
    if col < 0 or col >= len(B[0]):
        return False
    return B[row][col] == "m"


def count_within(B, reach):
    answer = []
    for i in range(len(B)):
        new_row = []
        for j in range(len(B[0])):
            if B[i][j] == "m":
                new_row.append("m")
            else:
                count = 0
                for dr in range(-reach, reach + 1):
                    for dc in range(-reach, reach + 1):
                        if is_mine(B, i + dr, j + dc):
                            count = count + 1
                new_row.append(count)
        answer.append(new_row)
    return answer


def count_bricks(B):
    answer = []
    for i in range(len(B)):
        new_row = []
        for j in range(len(B[0])):
            if B[i][j] == "m":
                new_row.append(9)
            else:
                # left, right, up and down are the same in every row
                touching = [(i, j - 1), (i, j + 1), (i - 1, j), (i + 1, j)]
                if i % 2 == 0:
                    touching.append((i - 1, j - 1))
                    touching.append((i + 1, j - 1))
                else:
                    touching.append((i - 1, j + 1))
                    touching.append((i + 1, j + 1))
                count = 0
                for r, c in touching:
                    if is_mine(B, r, c):
                        count = count + 1
                new_row.append(count)
        answer.append(new_row)
    return answer


def place_per_row(cols, counts, rng):
    mines = set()
    for r in range(len(counts)):
        chosen = set()
        while len(chosen) < counts[r]:
            chosen.add(rng.randrange(cols))
        for c in chosen:
            mines.add((r, c))
    return mines


def place_avoiding(rows, cols, mines, forbidden, rng):
    free = []
    for r in range(rows):
        for c in range(cols):
            if (r, c) not in forbidden:
                free.append((r, c))
    placed = set()
    while len(placed) < mines:
        cell = free[rng.randrange(len(free))]
        placed.add(cell)
        free.remove(cell)
    return placed


def expected_picks(cells, mines, forbidden):
    picks = 0
    free = cells - forbidden
    for i in range(mines):
        picks = picks + cells / free
        free = free - 1
    return picks


def place_symmetric(rows, cols, mines, rng):
    # one cell out of each pair
    half = []
    for r in range(rows):
        for c in range(cols):
            if r * cols + c < rows * cols // 2:
                half.append((r, c))
    placed = set()
    if mines % 2 == 1:
        placed.add((rows // 2, cols // 2))
    while len(placed) < mines:
        r, c = half[rng.randrange(len(half))]
        placed.add((r, c))
        placed.add((rows - 1 - r, cols - 1 - c))
    return placed


def best_click(grid):
    most = 0
    best_cell = None
    for i in range(len(grid)):
        for j in range(len(grid[0])):
            if grid[i][j] == 9:
                continue
            revealed = cascade(grid, i, j)
            if len(revealed) > most:
                most = len(revealed)
                best_cell = (i, j)
    return best_cell


def ripples(grid, row, col):
    shape = (len(grid), len(grid[0]))
    answer = {(row, col): 0}
    current = [(row, col)]
    number = 0
    while len(current) > 0:
        number = number + 1
        next_ripple = []
        for r, c in current:
            if grid[r][c] == 0:
                for cell in neighbors((r, c), shape, EIGHT):
                    if cell not in answer:
                        answer[cell] = number
                        next_ripple.append(cell)
        current = next_ripple
    return answer


def reveal_wrapped(grid, row, col):
    revealed = set()
    todo = [(row, col)]
    while len(todo) > 0:
        cell = todo.pop()
        if cell not in revealed:
            revealed.add(cell)
            if grid[cell[0]][cell[1]] == 0:
                for step in EIGHT:
                    r = wrap(cell[0] + step[0], len(grid))
                    c = wrap(cell[1] + step[1], len(grid[0]))
                    todo.append((r, c))
    return revealed


def shortest_walk(grid, start, goal):
    shape = (len(grid), len(grid[0]))
    visited = {start}
    current = [start]
    steps = 0
    while len(current) > 0:
        if goal in current:
            return steps
        next_cells = []
        for cell in current:
            for r, c in neighbors(cell, shape, CARDINAL):
                if grid[r][c] != 9 and (r, c) not in visited:
                    visited.add((r, c))
                    next_cells.append((r, c))
        current = next_cells
        steps = steps + 1
    return None
