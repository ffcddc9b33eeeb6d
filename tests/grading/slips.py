"""Wrong answers, made by changing the model answers."""

from tests.tasks.answers import but

# For each task, one typical slip: the points out of 4 that it keeps, the name that it is given, and the change.
SLIPS = {
    "count_wrapped": (3, "counted_twice", "{((row + dr) % rows, (col + dc) % cols) for dr, dc in EIGHT}", "[((row + dr) % rows, (col + dc) % cols) for dr, dc in EIGHT]"),
    "wrong_number": (2, "", "range(len(grid)):", "range(len(grid) - 1):"),
    "count_within": (3, "wrong_cell", "    rows, cols =", "    reach = reach or 1\n    rows, cols ="),
    "count_bricks": (2, "wrong_cell", "1 if row % 2 else -1", "-1"),
    "place_per_row": (2, "argument_unused", "rng.sample(range(cols), count)", "range(count)"),
    "place_avoiding": (3, "", "return set(rng.sample(allowed, mines))", "found = set()\n    while len(found) < mines:\n        found |= {divmod(rng.randrange(rows * cols), cols)} - forbidden\n    return found"),
    "expected_picks": (1, "argument_unused", " - forbidden", ""),
    "place_symmetric": (3, "never_runs", "if mines % 2", "if False"),
    "best_click": (3, "", "0 if grid[row][col] == 9 else ", ""),
    "ripples": (1, "stack_for_queue", "pop(0)", "pop()"),
    "reveal_wrapped": (2, "wrong_cell", "(r + dr) % rows", "min(max(r + dr, 0), rows - 1)"),
    "shortest_walk": (3, "missing_key", "steps.get(goal)", "steps[goal]"),
}  # fmt: skip


def slipped(task, model):
    return but(model, *SLIPS[task][2:])
