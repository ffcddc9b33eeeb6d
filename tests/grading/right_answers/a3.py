"""Right answers written by a language model that had not seen the model answers. No student wrote them."""

from minelib import cascade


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
                found = []
                for dr in [-1, 0, 1]:
                    for dc in [-1, 0, 1]:
                        r = (row + dr) % rows
                        c = (col + dc) % cols
                        if B[r][c] == "m" and (r, c) not in found:
                            found.append((r, c))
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
                for dr in [-1, 0, 1]:
                    for dc in [-1, 0, 1]:
                        r = row + dr
                        c = col + dc
                        if r >= 0 and r < rows and c >= 0 and c < cols:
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
                for r in range(row - reach, row + reach + 1):
                    for c in range(col - reach, col + reach + 1):
                        if r >= 0 and r < rows and c >= 0 and c < cols:
                            if B[r][c] == "m":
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
                    if r >= 0 and r < rows and c >= 0 and c < cols:
                        if B[r][c] == "m":
                            count += 1
                line.append(count)
        result.append(line)
    return result


def place_per_row(cols, counts, rng):
    cells = []
    for row in range(len(counts)):
        placed = 0
        while placed < counts[row]:
            col = rng.randrange(cols)
            if (row, col) not in cells:
                cells.append((row, col))
                placed += 1
    return cells


def place_avoiding(rows, cols, mines, forbidden, rng):
    allowed = []
    for row in range(rows):
        for col in range(cols):
            if (row, col) not in forbidden:
                allowed.append((row, col))
    result = []
    for i in range(mines):
        index = rng.randrange(len(allowed))
        result.append(allowed.pop(index))
    return result


def expected_picks(cells, mines, forbidden):
    total = 0
    for i in range(mines):
        total += cells / (cells - forbidden - i)
    return total


def place_symmetric(rows, cols, mines, rng):
    result = []
    if mines % 2 == 1:
        result.append((rows // 2, cols // 2))
    while len(result) < mines:
        row = rng.randrange(rows)
        col = rng.randrange(cols)
        cell = (row, col)
        partner = (rows - 1 - row, cols - 1 - col)
        if cell != partner and cell not in result:
            result.append(cell)
            result.append(partner)
    return result


def best_click(grid):
    best = None
    best_count = 0
    for row in range(len(grid)):
        for col in range(len(grid[0])):
            if grid[row][col] != 9:
                count = len(cascade(grid, row, col))
                if count > best_count:
                    best_count = count
                    best = (row, col)
    return best


def ripples(grid, row, col):
    rows = len(grid)
    cols = len(grid[0])
    result = {}
    result[(row, col)] = 0
    queue = [(row, col)]
    while len(queue) > 0:
        r, c = queue.pop(0)
        if grid[r][c] == 0:
            for dr in [-1, 0, 1]:
                for dc in [-1, 0, 1]:
                    nr = r + dr
                    nc = c + dc
                    if nr >= 0 and nr < rows and nc >= 0 and nc < cols:
                        if (nr, nc) not in result:
                            result[(nr, nc)] = result[(r, c)] + 1
                            queue.append((nr, nc))
    return result


def reveal_wrapped(grid, row, col):
    rows = len(grid)
    cols = len(grid[0])
    seen = set()
    seen.add((row, col))
    queue = [(row, col)]
    while len(queue) > 0:
        r, c = queue.pop(0)
        if grid[r][c] == 0:
            for dr in [-1, 0, 1]:
                for dc in [-1, 0, 1]:
                    nr = (r + dr) % rows
                    nc = (c + dc) % cols
                    if (nr, nc) not in seen:
                        seen.add((nr, nc))
                        queue.append((nr, nc))
    return seen


def shortest_walk(grid, start, goal):
    rows = len(grid)
    cols = len(grid[0])
    distance = {}
    distance[start] = 0
    queue = [start]
    while len(queue) > 0:
        r, c = queue.pop(0)
        if (r, c) == goal:
            return distance[(r, c)]
        for dr, dc in [(-1, 0), (0, 1), (1, 0), (0, -1)]:
            nr = r + dr
            nc = c + dc
            if nr >= 0 and nr < rows and nc >= 0 and nc < cols:
                if grid[nr][nc] != 9 and (nr, nc) not in distance:
                    distance[(nr, nc)] = distance[(r, c)] + 1
                    queue.append((nr, nc))
    return None
