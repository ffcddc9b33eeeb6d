"""The sentences and tables that show what is wrong with a placement function."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from minelib.board import Board
from minelib.grid import Cell, Shape, all_cells
from minelib.placement import place_shuffle
from minetutor.checking import fairness
from minetutor.checking.clustering import hits_in
from minetutor.checking.fairness import Bias, Layout
from minetutor.checking.trials import Trial
from minetutor.checking.verdict import MOST_SHOWN, Table
from mineview.guard import MOST_DEPTH
from mineview.wording import some

from .placement_calls import Request, request_of

LARGEST_INDEX_DRAWN = 30  # A board is enlarged to show a mine that is off it, but only so far.
BLOCKS_ON_A_SIDE = 5  # of a board that is too large to draw


def layout_table(title: str, shape: Shape, mines: Iterable[Cell]) -> Table:
    """A board with these mines."""
    return Table(title, Board(shape, mines).letters())


def fair_example(title: str, request: Request) -> Table:
    """A board with the library's own layout for this request."""
    mines = place_shuffle(*request, Random(0))
    return layout_table(title, request.shape, mines)


def wrong_total_text(placed: int, request: Request) -> str:
    """The sentence for a result with too many mines or too few."""
    rows, cols, mines = request
    return f"It placed {some(placed, 'mine')} on a {rows}×{cols} board, when asked for {mines}."


def invalid_layout_tables(cells: list[Cell], request: Request) -> list[Table]:
    """A right layout beside the student's, whose repeated and outside cells are marked.

    There are no tables if the student's layout cannot be drawn.
    """
    if not cells or request.rows * request.cols > MOST_SHOWN:
        return []
    rows_used = [row for row, _ in cells]
    cols_used = [col for _, col in cells]
    if not all(0 <= index <= LARGEST_INDEX_DRAWN for index in rows_used + cols_used):
        return []

    height = max(request.rows, max(rows_used) + 1)
    width = max(request.cols, max(cols_used) + 1)
    times = Counter(cells)
    board = set(all_cells(request.shape))
    faulty = {cell for cell in times if times[cell] > 1 or cell not in board}
    yours = Table("Yours", Board((height, width), times).letters(), faulty)
    return [fair_example("One right answer", request), yours]


def note_on_recursion(trial: Trial) -> str:
    """A note on a call that went too deep on one of the hardest boards, or "" for any other."""
    if not isinstance(trial.outcome.error, RecursionError):
        return ""
    rows, cols, mines = request_of(trial)
    return (
        f"A note: for {some(mines, 'mine')} on {rows}×{cols} it goes more than {MOST_DEPTH} calls "
        "deep, which is near Python's usual limit. A loop has no such limit."
    )


def bias_summary(bias: Bias) -> str:
    """The summary of the verdict on an unfair function."""
    rows, cols, mines = bias.size
    return (
        "Each result is valid, but they are not equally likely. Over many calls with "
        f"{some(mines, 'mine')} on a {rows}×{cols} board, {what_is_uneven(bias)}. "
        "This is too uneven to be luck."
    )


def what_is_uneven(bias: Bias) -> str:
    """A clause that says what a fair function would have given."""
    pattern = bias.pattern
    if pattern:
        average = pattern.average(bias.layouts)
        return f"it averages {average:.3g} {pattern.name}, where fair is {pattern.mean:.3g}"

    tally = fairness.tally(bias.layouts, bias.size)
    fair_share = sum(tally.values()) / len(tally)
    mines = Request(*bias.size).mines
    counts_layouts = all(len(outcome) == mines for outcome in tally)
    kind = "layout" if counts_layouts else "cell"
    return f"each {kind} should have come up about {fair_share:,.0f} times"


def is_about_pairs(bias: Bias) -> bool:
    """Whether the bias is in a pattern that counts pairs of mines."""
    return bias.pattern is not None and bias.pattern.order == 2


def bias_tables(bias: Bias) -> list[Table]:
    """The tables in which this bias is easiest to see."""
    request = Request(*bias.size)
    if is_about_pairs(bias):
        yours = layout_table("One of yours", request.shape, bias.layouts[0])
        return [yours, fair_example("A fair one", request)]
    if request.rows * request.cols > MOST_SHOWN:
        return [heat_map_of_blocks(bias.layouts, request)]

    tally = fairness.tally(bias.layouts, bias.size)
    if request.rows * request.cols > fairness.MOST_LAYOUTS:
        return [heat_map(tally, request)]

    rarest, *_, commonest = sorted(tally, key=lambda layout: tally[layout])
    return [
        layout_table(f"Rarest: {tally[rarest]:,} times", request.shape, rarest),
        layout_table(f"Commonest: {tally[commonest]:,} times", request.shape, commonest),
    ]


def heat_map(tally: dict[Layout, int], request: Request) -> Table:
    """The percentage of calls in which each cell was a mine, from a tally of single cells."""
    rows, cols, mines = request
    calls = sum(tally.values()) // mines
    percentages = [[0] * cols for _ in range(rows)]
    for row, col in all_cells(request.shape):
        times = tally[frozenset([(row, col)])]
        percentages[row][col] = round(100 * times / calls)
    fair_share = mines / (rows * cols)
    title = f"How often each cell was a mine, in {calls:,} calls. Fair is {fair_share:.0%}."
    return Table(title, percentages, heat=True)


def heat_map_of_blocks(layouts: list[Layout], request: Request) -> Table:
    """The percentage of all the mines that fell in each block of a very large board."""
    rows, cols, _ = request
    hits = hits_in(layouts)
    blocks: Counter[Cell] = Counter()
    for (row, col), times in hits.items():
        blocks[row * BLOCKS_ON_A_SIDE // rows, col * BLOCKS_ON_A_SIDE // cols] += times

    percentages = [[0] * BLOCKS_ON_A_SIDE for _ in range(BLOCKS_ON_A_SIDE)]
    for (row, col), times in blocks.items():
        percentages[row][col] = round(100 * times / hits.total())
    block = f"{rows // BLOCKS_ON_A_SIDE}×{cols // BLOCKS_ON_A_SIDE}"
    fair_share = 1 / BLOCKS_ON_A_SIDE**2
    title = f"The share of the mines in each {block} block. Fair is {fair_share:.0%}."
    return Table(title, percentages, heat=True)
