"""A student's way through the lessons that build their game. A model wrote these answers."""

import nbformat

from tests.refresh import NOTEBOOKS

# For an exercise with gaps, what goes in each.
FILLINGS = {
    "toggle_flag": ["flags - {cell}", "flags | {cell}  # plant it"],
    "click": ["cell in flags", "revealed | (reached - flags)"],
    "player_view": ["grid[row][col]", "(row, col) in flags"],
    "game_status": ["grid[row][col] == 9", "clear == len(revealed)"],
}
# These use the helpers that their lessons give them.
WRITTEN = {
    "mines_around": """def mines_around(B, row, col, steps):
    near = neighbors((row, col), (len(B), len(B[0])), steps)
    return [B[r][c] for r, c in near].count("m")""",
    "count_eight": """def count_eight(B):
    rows = range(len(B))
    cols = range(len(B[0]))
    return [[9 if B[r][c] == "m" else mines_around(B, r, c, EIGHT) for c in cols] for r in rows]""",
    "place_mines": """def place_mines(rows, cols, mines, rng):
    so_far = set()
    while len(so_far) < mines:
        so_far.add(pick(rows, cols, rng))
    return so_far""",
    "reveal": """# This took me an hour.
def reveal(grid, row, col):
    found = [(row, col)]
    for r, c in found:
        if grid[r][c] == 0:
            found += [cell for cell in around(grid, (r, c)) if cell not in found]
    return set(found)""",
    "game_loop": """def game_loop(grid, read):
    revealed = set()
    flags = set()
    while game_status(grid, revealed) == "playing":
        print_view(player_view(grid, revealed, flags))
        action, cell = read_move(grid, read)
        if action == "quit":
            return "quit"  # they gave up
        if action == "click":
            revealed = click(grid, revealed, flags, cell)
        if action == "flag":
            flags = toggle_flag(flags, revealed, cell)
    return game_status(grid, revealed)""",
    "after_press": """def after_press(grid, revealed, flags, cell, flagging):
    if game_status(grid, revealed) != "playing":
        return revealed, flags
    if flagging:
        return revealed, toggle_flag(flags, revealed, cell)
    return click(grid, revealed, flags, cell), flags""",
}


def code_cells(lesson):
    cells = nbformat.read(NOTEBOOKS / f"{lesson}.ipynb", 4).cells
    return [cell for cell in cells if cell.cell_type == "code"]


def answered(cell):
    """A cell's source, with any of these answers written into it."""
    name = cell.metadata.get("exercise")
    if name in WRITTEN:
        return f'{WRITTEN[name]}\n\n\ncheck("{name}", {name})'
    source = cell.source
    for filling in FILLINGS.get(name, []):
        source = source.replace("...", filling, 1)
    return source


def cells_through(lesson, last_text):
    """A lesson's code with these answers, up to the cell that has this text. It has no plots."""
    sources = []
    for cell in code_cells(lesson):
        if "plt." not in cell.source:
            sources.append(answered(cell))
        if last_text in cell.source:
            return sources
    raise AssertionError(f"{lesson} has no {last_text}")
