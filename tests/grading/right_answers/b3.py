"""Right answers written by a language model that had not seen the model answers. No student wrote them."""

from collections import deque

from minelib import cascade

MINE = 9


def isInBounds(board, r, c):
    return r >= 0 and r < len(board) and c >= 0 and c < len(board[0])


def makeGrid(numRows, numCols, value):
    result = []
    for i in range(numRows):
        result.append([value] * numCols)
    return result


def count_wrapped(B):
    numRows = len(B)
    numCols = len(B[0])
    result = makeGrid(numRows, numCols, 0)
    for i in range(numRows):
        for j in range(numCols):
            if B[i][j] == "m":
                result[i][j] = MINE
            else:
                counted = []
                for di in range(-1, 2):
                    for dj in range(-1, 2):
                        r = (i + di + numRows) % numRows
                        c = (j + dj + numCols) % numCols
                        if B[r][c] == "m" and (r, c) not in counted:
                            counted.append((r, c))
                result[i][j] = len(counted)
    return result


def wrong_number(grid):
    for i in range(len(grid)):
        for j in range(len(grid[i])):
            if grid[i][j] == MINE:
                continue
            count = 0
            for r in range(i - 1, i + 2):
                for c in range(j - 1, j + 2):
                    if isInBounds(grid, r, c) and grid[r][c] == MINE:
                        count += 1
            if count != grid[i][j]:
                return (i, j)
    return None


def count_within(B, reach):
    numRows = len(B)
    numCols = len(B[0])
    result = makeGrid(numRows, numCols, 0)
    for i in range(numRows):
        for j in range(numCols):
            if B[i][j] == "m":
                result[i][j] = "m"
            else:
                top = max(0, i - reach)
                bottom = min(numRows - 1, i + reach)
                left = max(0, j - reach)
                right = min(numCols - 1, j + reach)
                count = 0
                for r in range(top, bottom + 1):
                    for c in range(left, right + 1):
                        if B[r][c] == "m":
                            count += 1
                result[i][j] = count
    return result


def count_bricks(B):
    numRows = len(B)
    numCols = len(B[0])
    result = makeGrid(numRows, numCols, 0)
    dRow = [-1, -1, 0, 0, 1, 1]
    for i in range(numRows):
        if i % 2 == 0:
            dCol = [-1, 0, -1, 1, -1, 0]
        else:
            dCol = [0, 1, -1, 1, 0, 1]
        for j in range(numCols):
            if B[i][j] == "m":
                result[i][j] = MINE
            else:
                for k in range(6):
                    r = i + dRow[k]
                    c = j + dCol[k]
                    if isInBounds(B, r, c) and B[r][c] == "m":
                        result[i][j] += 1
    return result


def place_per_row(cols, counts, rng):
    result = []
    for i in range(len(counts)):
        used = [False] * cols
        numPlaced = 0
        while numPlaced < counts[i]:
            j = rng.randrange(cols)
            if not used[j]:
                used[j] = True
                result.append((i, j))
                numPlaced += 1
    return result


def place_avoiding(rows, cols, mines, forbidden, rng):
    candidates = []
    for i in range(rows):
        for j in range(cols):
            if (i, j) not in forbidden:
                candidates.append((i, j))
    result = []
    for k in range(mines):
        index = rng.randrange(len(candidates))
        result.append(candidates.pop(index))
    return result


def expected_picks(cells, mines, forbidden):
    total = 0.0
    for i in range(mines):
        numFree = cells - forbidden - i
        total += cells / numFree
    return total


def place_symmetric(rows, cols, mines, rng):
    result = []
    remaining = mines
    if remaining % 2 != 0:
        result.append((rows // 2, cols // 2))
        remaining -= 1
    candidates = list(range((rows * cols) // 2))
    while remaining > 0:
        index = candidates.pop(rng.randrange(len(candidates)))
        r = index // cols
        c = index % cols
        result.append((r, c))
        result.append((rows - 1 - r, cols - 1 - c))
        remaining -= 2
    return result


def best_click(grid):
    bestCell = None
    maxRevealed = -1
    for i in range(len(grid)):
        for j in range(len(grid[i])):
            if grid[i][j] != MINE:
                numRevealed = len(cascade(grid, i, j))
                if numRevealed > maxRevealed:
                    maxRevealed = numRevealed
                    bestCell = (i, j)
    return bestCell


def ripples(grid, row, col):
    result = {}
    result[(row, col)] = 0
    queue = deque()
    queue.append((row, col))
    while len(queue) > 0:
        current = queue.popleft()
        i = current[0]
        j = current[1]
        if grid[i][j] != 0:
            continue
        for r in range(i - 1, i + 2):
            for c in range(j - 1, j + 2):
                if isInBounds(grid, r, c) and (r, c) not in result:
                    result[(r, c)] = result[current] + 1
                    queue.append((r, c))
    return result


def reveal_wrapped(grid, row, col):
    numRows = len(grid)
    numCols = len(grid[0])
    visited = set()
    stack = []
    stack.append((row, col))
    while len(stack) > 0:
        current = stack.pop()
        if current in visited:
            continue
        visited.add(current)
        if grid[current[0]][current[1]] == 0:
            for di in range(-1, 2):
                for dj in range(-1, 2):
                    r = (current[0] + di + numRows) % numRows
                    c = (current[1] + dj + numCols) % numCols
                    stack.append((r, c))
    return visited


def shortest_walk(grid, start, goal):
    dRow = [-1, 0, 1, 0]
    dCol = [0, 1, 0, -1]
    dist = makeGrid(len(grid), len(grid[0]), -1)
    dist[start[0]][start[1]] = 0
    queue = deque()
    queue.append(start)
    while len(queue) > 0:
        i, j = queue.popleft()
        for k in range(4):
            r = i + dRow[k]
            c = j + dCol[k]
            if isInBounds(grid, r, c) and grid[r][c] != MINE and dist[r][c] == -1:
                dist[r][c] = dist[i][j] + 1
                queue.append((r, c))
    if dist[goal[0]][goal[1]] == -1:
        return None
    return dist[goal[0]][goal[1]]
