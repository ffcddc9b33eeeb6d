"""What a player would notice about layouts: crowded parts, or pairs of mines that go together."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import cache
from itertools import chain
from math import comb, perm, sqrt
from typing import NamedTuple

from minelib.grid import Cell, all_cells

Layout = frozenset[Cell]
Size = tuple[int, int, int]  # rows, cols, mines

PAIR_STEPS = {  # from one mine of a pair to the other
    "side by side": (0, 1),
    "one above the other": (1, 0),
    "corner to corner, leaning left": (1, 1),
    "corner to corner, leaning right": (1, -1),
    "two apart in a row": (0, 2),
}
MOST_CELLS_IN_DETAIL = 1000  # On a larger board, there is no pattern for a pair or a single cell.
# Of a sample's count. With less, a few lucky mines would look like many standard deviations.
LEAST_VARIANCE = 5


class Pattern(NamedTuple):
    """A count of the mines, or of the pairs of mines, that lie within a group of cells.

    No two groups share a pair.
    """

    name: str
    order: int  # 1 for mines, and 2 for pairs
    groups: list[frozenset[Cell]]
    mean: float  # for one fair layout
    variance: float

    def count(self, layout: Layout) -> int:
        """How many such mines or pairs a layout has."""
        if self.order == 2 and len(self.groups[0]) == 2:  # the same sum as below, but quicker
            return sum(map(layout.issuperset, self.groups))
        return sum(comb(len(group & layout), self.order) for group in self.groups)

    def average(self, layouts: Collection[Layout]) -> float:
        return sum(map(self.count, layouts)) / len(layouts)

    def deviations(self, layouts: Collection[Layout], hits: Counter[Cell]) -> float:
        """How many standard deviations these layouts' average is from the fair one."""
        if self.order == 1:  # the same average as below, but quicker
            average = sum(hits[cell] for cell in self.groups[0]) / len(layouts)
        else:
            average = self.average(layouts)
        return abs(average - self.mean) / sqrt(self.variance / len(layouts))


def hits_in(layouts: Iterable[Layout]) -> Counter[Cell]:
    """How many of these layouts have a mine in each cell."""
    return Counter(chain.from_iterable(layouts))


@cache
def patterns(size: Size) -> list[Pattern]:
    """Every pattern that is looked for on a board of this size."""
    rows, cols, _ = size
    crowds = [region_pattern(name, region, size) for name, region in regions(size).items()]
    if rows * cols > MOST_CELLS_IN_DETAIL:
        return crowds
    pairs = [pair_pattern(name, groups, size) for name, groups in pairings(size).items()]
    cells = [region_pattern(f"at {cell}", [cell], size) for cell in all_cells((rows, cols))]
    return pairs + crowds + cells


def pairings(size: Size) -> dict[str, list[list[Cell]]]:
    """Each way for two mines to go together, as groups of cells. Some reach off the board."""
    rows, cols, _ = size
    cells = list(all_cells((rows, cols)))
    found = {}
    for name, (dr, dc) in PAIR_STEPS.items():
        found[name] = [[(r, c), (r + dr, c + dc)] for r, c in cells]
    found["in the same row"] = [row_cells(r, cols) for r in range(rows)]
    found["in the same column"] = [column_cells(c, rows) for c in range(cols)]
    found["opposite each other"] = [list(pair) for pair in zip(cells, reversed(cells))]
    return found


def regions(size: Size) -> dict[str, list[Cell]]:
    """Each part of the board that might get too many mines or too few."""
    rows, cols, mines = size
    cells = list(all_cells((rows, cols)))
    edge_rows = 0, rows - 1
    edge_cols = 0, cols - 1
    found = {}
    found["on the edges"] = [(r, c) for r, c in cells if r in edge_rows or c in edge_cols]
    found["in the top half"] = [(r, c) for r, c in cells if r < rows // 2]
    if rows * cols > MOST_CELLS_IN_DETAIL:  # A few mines can all come early, or all late.
        found["in the top third"] = [(r, c) for r, c in cells if r < rows // 3]
        found["in the bottom third"] = [(r, c) for r, c in cells if r >= rows - rows // 3]
    found["in the left half"] = [(r, c) for r, c in cells if c < cols // 2]
    found[f"in the first {mines} cells"] = cells[:mines]
    found[f"in the last {mines} cells"] = cells[-mines:]
    found["on a chessboard's black squares"] = [(r, c) for r, c in cells if (r + c) % 2]
    for r in range(rows):
        found[f"in row {r}"] = row_cells(r, cols)
    for c in range(cols):
        found[f"in column {c}"] = column_cells(c, rows)
    return found


def row_cells(row: int, cols: int) -> list[Cell]:
    return [(row, col) for col in range(cols)]


def column_cells(col: int, rows: int) -> list[Cell]:
    return [(row, col) for row in range(rows)]


def chance_all_mines(cell_count: int, size: Size) -> float:
    """The chance that so many given cells are all mines, in a fair layout."""
    rows, cols, mines = size
    return perm(mines, cell_count) / perm(rows * cols, cell_count)


def region_pattern(name: str, region: list[Cell], size: Size) -> Pattern:
    """The count of the mines in a region."""
    cell_count = len(region)
    mean = cell_count * chance_all_mines(1, size)
    ordered_pairs = cell_count * (cell_count - 1)
    mean_square = mean + ordered_pairs * chance_all_mines(2, size)
    return Pattern(f"mines {name}", 1, [frozenset(region)], mean, mean_square - mean**2)


def pair_pattern(name: str, groups: list[list[Cell]], size: Size) -> Pattern:
    """The count of the pairs of mines that are in one group."""
    rows, cols, _ = size
    board = set(all_cells((rows, cols)))
    distinct = {frozenset(group) for group in groups}
    kept = [group for group in distinct if len(group) > 1 and group <= board]

    partners: Counter[Cell] = Counter()  # how many pairs each cell is in
    for group in kept:
        for cell in group:
            partners[cell] += len(group) - 1
    pairs = partners.total() / 2

    # Two different pairs cover three cells if they share one, and otherwise four.
    sharing = sum(count * (count - 1) for count in partners.values())
    apart = pairs * (pairs - 1) - sharing
    mean = pairs * chance_all_mines(2, size)
    mean_square = mean + sharing * chance_all_mines(3, size) + apart * chance_all_mines(4, size)
    return Pattern(f"pairs of mines {name}", 2, kept, mean, mean_square - mean**2)


def surprising(
    among: Iterable[Pattern], layouts: Collection[Layout], deviations: float
) -> list[Pattern]:
    """The patterns whose count is further than this from the fair one, furthest first."""
    hits = hits_in(layouts)
    gaps = {}
    found = []
    for pattern in among:
        if pattern.variance * len(layouts) < LEAST_VARIANCE:
            continue
        gaps[pattern.name] = pattern.deviations(layouts, hits)
        if gaps[pattern.name] > deviations:
            found.append(pattern)
    return sorted(found, key=lambda pattern: gaps[pattern.name], reverse=True)
