"""Right answers written by a language model that had not seen the model answers. No student wrote them."""

from collections import deque

from minelib import CARDINAL, EIGHT, cascade, neighbors


def shape_of(grid):
    return len(grid), len(grid[0])


def all_cells(rows, cols):
    return [(row, col) for row in range(rows) for col in range(cols)]


def value_at(grid, cell):
    row, col = cell
    return grid[row][col]


def count_among(grid, cells, mine):
    return sum(1 for cell in cells if value_at(grid, cell) == mine)


def number_board(B, cells_near, mine):
    """Number B, where cells_near(cell) says which cells to count."""

    def number(cell):
        if value_at(B, cell) == "m":
            return mine
        return count_among(B, cells_near(cell), "m")

    rows, cols = shape_of(B)
    return [[number((row, col)) for col in range(cols)] for row in range(rows)]


def wrapped_neighbors(grid, cell):
    rows, cols = shape_of(grid)
    row, col = cell
    return {((row + dr) % rows, (col + dc) % cols) for dr, dc in EIGHT}


def count_wrapped(B):
    return number_board(B, lambda cell: wrapped_neighbors(B, cell), 9)


def clear_cells(grid):
    return [cell for cell in all_cells(*shape_of(grid)) if value_at(grid, cell) != 9]


def true_number(grid, cell):
    return count_among(grid, neighbors(cell, shape_of(grid), EIGHT), 9)


def wrong_number(grid):
    for cell in clear_cells(grid):
        if value_at(grid, cell) != true_number(grid, cell):
            return cell
    return None


def span(middle, reach, size):
    return range(max(0, middle - reach), min(size, middle + reach + 1))


def cells_in_reach(B, cell, reach):
    rows, cols = shape_of(B)
    row, col = cell
    return [(r, c) for r in span(row, reach, rows) for c in span(col, reach, cols)]


def count_within(B, reach):
    return number_board(B, lambda cell: cells_in_reach(B, cell, reach), "m")


def brick_steps(row):
    side = 1 if row % 2 == 1 else -1
    return [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, side), (1, side)]


def on_board(B, row, col):
    rows, cols = shape_of(B)
    return 0 <= row < rows and 0 <= col < cols


def brick_neighbors(B, cell):
    row, col = cell
    return [(row + dr, col + dc) for dr, dc in brick_steps(row) if on_board(B, row + dr, col + dc)]


def count_bricks(B):
    return number_board(B, lambda cell: brick_neighbors(B, cell), 9)


def place_in_row(row, cols, count, rng):
    return [(row, col) for col in rng.sample(range(cols), count)]


def place_per_row(cols, counts, rng):
    mines = []
    for row, count in enumerate(counts):
        mines.extend(place_in_row(row, cols, count, rng))
    return mines


def allowed_cells(rows, cols, forbidden):
    return [cell for cell in all_cells(rows, cols) if cell not in forbidden]


def place_avoiding(rows, cols, mines, forbidden, rng):
    return rng.sample(allowed_cells(rows, cols, forbidden), mines)


def picks_for_one(cells, blocked):
    return cells / (cells - blocked)


def expected_picks(cells, mines, forbidden):
    return sum(picks_for_one(cells, forbidden + placed) for placed in range(mines))


def partner(cell, rows, cols):
    row, col = cell
    return rows - 1 - row, cols - 1 - col


def first_half(rows, cols):
    return [cell for cell in all_cells(rows, cols) if cell < partner(cell, rows, cols)]


def place_symmetric(rows, cols, mines, rng):
    chosen = rng.sample(first_half(rows, cols), mines // 2)
    layout = chosen + [partner(cell, rows, cols) for cell in chosen]
    if mines % 2 == 1:
        layout.append((rows // 2, cols // 2))
    return layout


def best_click(grid):
    def revealed_by(cell):
        row, col = cell
        return len(cascade(grid, row, col))

    choices = clear_cells(grid)
    if not choices:
        return None
    return max(choices, key=revealed_by)


def distances_from(start, next_cells):
    """Breadth-first search: the number of steps to each cell that can be reached."""
    distance = {start: 0}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        for other in next_cells(cell):
            if other not in distance:
                distance[other] = distance[cell] + 1
                queue.append(other)
    return distance


def is_zero(grid, cell):
    return value_at(grid, cell) == 0


def ripples(grid, row, col):
    def spreads_to(cell):
        if is_zero(grid, cell):
            return neighbors(cell, shape_of(grid), EIGHT)
        return []

    return distances_from((row, col), spreads_to)


def reveal_wrapped(grid, row, col):
    def spreads_to(cell):
        if is_zero(grid, cell):
            return wrapped_neighbors(grid, cell)
        return []

    return set(distances_from((row, col), spreads_to))


def shortest_walk(grid, start, goal):
    def safe_steps(cell):
        return [n for n in neighbors(cell, shape_of(grid), CARDINAL) if value_at(grid, n) != 9]

    return distances_from(start, safe_steps).get(goal)
