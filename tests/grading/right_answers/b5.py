"""Right answers written by a language model that had not seen the model answers. No student wrote them."""

from minelib import CARDINAL, EIGHT, cascade, neighbors


def count_wrapped(B):
    rows = len(B)
    cols = len(B[0])
    result = []
    for row in range(rows):
        line = []
        for col in range(cols):
            if B[row][col] == "m":
                line.append(9)
            else:
                found = set()
                for dr, dc in EIGHT:
                    r = (row + dr) % rows
                    c = (col + dc) % cols
                    if B[r][c] == "m":
                        found.add((r, c))
                line.append(len(found))
        result.append(line)
    return result


def wrong_number(grid):
    rows = len(grid)
    cols = len(grid[0])
    for row in range(rows):
        for col in range(cols):
            if grid[row][col] != 9:
                count = 0
                for r, c in neighbors((row, col), (rows, cols), EIGHT):
                    if grid[r][c] == 9:
                        count += 1
                if count != grid[row][col]:
                    return (row, col)
    return None


def count_within(B, reach):
    rows = len(B)
    cols = len(B[0])
    result = []
    for row in range(rows):
        line = []
        for col in range(cols):
            if B[row][col] == "m":
                line.append("m")
            else:
                count = 0
                for r in range(rows):
                    for c in range(cols):
                        if B[r][c] == "m" and abs(r - row) <= reach and abs(c - col) <= reach:
                            count += 1
                line.append(count)
        result.append(line)
    return result


def count_bricks(B):
    rows = len(B)
    cols = len(B[0])
    result = []
    for row in range(rows):
        line = []
        for col in range(cols):
            if B[row][col] == "m":
                line.append(9)
            else:
                if row % 2 == 0:
                    steps = [(-1, -1), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 0)]
                else:
                    steps = [(-1, 0), (-1, 1), (0, -1), (0, 1), (1, 0), (1, 1)]
                count = 0
                for dr, dc in steps:
                    r = row + dr
                    c = col + dc
                    if 0 <= r < rows and 0 <= c < cols and B[r][c] == "m":
                        count += 1
                line.append(count)
        result.append(line)
    return result


def place_per_row(cols, counts, rng):
    cells = []
    for row in range(len(counts)):
        for col in rng.sample(range(cols), counts[row]):
            cells.append((row, col))
    return cells


def place_avoiding(rows, cols, mines, forbidden, rng):
    allowed = []
    for row in range(rows):
        for col in range(cols):
            if (row, col) not in forbidden:
                allowed.append((row, col))
    return rng.sample(allowed, mines)


def expected_picks(cells, mines, forbidden):
    total = 0
    for i in range(mines):
        total += cells / (cells - forbidden - i)
    return total


def place_symmetric(rows, cols, mines, rng):
    cells = []
    for row in range(rows):
        for col in range(cols):
            cells.append((row, col))
    half = cells[: len(cells) // 2]
    result = []
    for row, col in rng.sample(half, mines // 2):
        result.append((row, col))
        result.append((rows - 1 - row, cols - 1 - col))
    if mines % 2 == 1:
        result.append((rows // 2, cols // 2))
    return result


def best_click(grid):
    best = None
    best_size = 0
    for row in range(len(grid)):
        for col in range(len(grid[0])):
            if grid[row][col] != 9:
                size = len(cascade(grid, row, col))
                if size > best_size:
                    best = (row, col)
                    best_size = size
    return best


def ripples(grid, row, col):
    rows = len(grid)
    cols = len(grid[0])
    result = {(row, col): 0}
    current = [(row, col)]
    number = 0
    while current:
        number += 1
        new = []
        for r, c in current:
            if grid[r][c] == 0:
                for cell in neighbors((r, c), (rows, cols), EIGHT):
                    if cell not in result:
                        result[cell] = number
                        new.append(cell)
        current = new
    return result


def reveal_wrapped(grid, row, col):
    rows = len(grid)
    cols = len(grid[0])
    seen = {(row, col)}
    todo = [(row, col)]
    while todo:
        r, c = todo.pop()
        if grid[r][c] == 0:
            for dr, dc in EIGHT:
                cell = ((r + dr) % rows, (c + dc) % cols)
                if cell not in seen:
                    seen.add(cell)
                    todo.append(cell)
    return seen


def shortest_walk(grid, start, goal):
    rows = len(grid)
    cols = len(grid[0])
    distance = {start: 0}
    queue = [start]
    while queue:
        cell = queue.pop(0)
        if cell == goal:
            return distance[cell]
        for r, c in neighbors(cell, (rows, cols), CARDINAL):
            if grid[r][c] != 9 and (r, c) not in distance:
                distance[(r, c)] = distance[cell] + 1
                queue.append((r, c))
    return None
