"""The exercises of lesson 06, Fairness."""

from collections.abc import Iterator
from itertools import product
from random import Random

from minelib.grid import Cell, all_cells
from minelib.placement import place_shuffle
from minetutor.checking.exercise import Exercise
from minetutor.checking.misses import BrokenRule, Miss
from minetutor.checking.trials import Args
from mineview.wording import some

from .checks.large_cases import LargeBoardExercise
from .large_boards import TWINS

Layouts = list[set[Cell]]

MOST_TERMS = 5  # of a sum that is written out in a sentence
MOST_SWAPS = 3  # that are spelled out in a sentence


# share_with: the share of some layouts that have a mine on a cell


def share_with(layouts: Layouts, cell: Cell) -> float:
    count = 0
    for layout in layouts:
        if cell in layout:
            count += 1
    return count / len(layouts)


def share_with_cases(seed: int = 0) -> Iterator[Args]:
    """(layouts, cell): samples of several sizes, each with two cells, and some chosen ones."""
    rng = Random(seed)
    requests = [(1, 2, 1), (2, 1, 1), (2, 3, 2), (4, 3, 5)]
    sample_sizes = [2, 3, 1, 7, 25]
    for rows, cols, mines in requests:
        cells = list(all_cells((rows, cols)))
        for size in sample_sizes:
            layouts = [place_shuffle(rows, cols, mines, rng) for _ in range(size)]
            for cell in rng.sample(cells, 2):
                yield layouts, cell

    yield [set(), {(0, 0)}], (0, 0)  # A layout with no mines counts too.
    far_layouts = [{TWINS[0]}, {TWINS[0], (0, 10)}, {TWINS[1]}, {(1, 0)}, {(15, 29)}]
    for cell in *TWINS, (1, 0), (15, 29):
        yield far_layouts, cell


def large_sample() -> Iterator[Args]:
    """(layouts, cell): a sample in which a count passes 256."""
    rng = Random(0)
    yield [place_shuffle(1, 2, 1, rng) for _ in range(601)], (0, 1)


def share_with_rules(miss: Miss, layouts: Layouts, cell: Cell) -> BrokenRule:
    """Say how many of the layouts have the cell."""
    count = sum(cell in layout for layout in layouts)
    return "wrong_share", (
        f"{cell} is a mine in {count} of the {some(len(layouts), 'layout')}, "
        f"so its share is {miss.wanted:.4g}"
    )


def count_not_share(layouts: Layouts, cell: Cell) -> float:
    """That is how many layouts have the cell. A share is that count out of all the layouts."""
    return sum(cell in layout for layout in layouts)


LargeBoardExercise(
    "share_with",
    share_with,
    cases=share_with_cases,
    large_cases=large_sample,
    rules=share_with_rules,
    mistakes=[count_not_share],
    hints=[
        "Each layout is a set, so `cell in layout` says whether it has a mine there.",
        "Loop over the layouts, and count the ones that do.",
        "Divide that count by `len(layouts)`.",
    ],
    reasoning=(
        "A share of many trials is our estimate of a chance. "
        "A heat map is this number for every cell."
    ),
)


# restless_orders: the orders from a shuffle in which no position may swap with itself


# The lesson's own helper, which the model answer calls.
def swapped(n: int, picks: tuple[int, ...]) -> tuple[int, ...]:
    deck = list(range(n))
    for i, j in enumerate(picks):
        deck[i], deck[j] = deck[j], deck[i]
    return tuple(deck)


def restless_orders(n: int) -> set[tuple[int, ...]]:
    ranges = []
    for i in range(n - 1):
        ranges.append(range(i + 1, n))
    orders = set()
    for picks in product(*ranges):
        orders.add(swapped(n, picks))
    return orders


def restless_orders_rules(miss: Miss, n: int) -> BrokenRule:
    """Say which swaps give an order, or else which position would have to swap with itself."""
    order = miss.place
    deck = list(range(n))
    picks = []
    for i in range(n - 1):
        j = deck.index(order[i])  # Only this pick can put the right card at position i.
        if j == i:
            return "not_restless", (
                f"To end as {order}, position {i} would have to swap with itself, which it may not"
            )
        deck[i], deck[j] = deck[j], deck[i]
        picks.append(j)
    if not miss.wanted:
        return None
    if len(picks) > MOST_SWAPS:
        return "order_missed", f"The picks {picks} give {order}"
    swaps = [f"{i} with {j}" for i, j in enumerate(picks)]
    return "order_missed", f"Swapping position {', then '.join(swaps)} gives {order}"


def may_stay(n: int) -> set[tuple[int, ...]]:
    """You get every order, as a fair shuffle does.
    In this shuffle `j` is never `i` or anything before it.
    """
    return {order for order in product(range(n), repeat=n) if len(set(order)) == n}


Exercise(
    "restless_orders",
    restless_orders,
    cases=range(2, 7),
    rules=restless_orders_rules,
    mistakes=[may_stay],
    hints=[
        "List every sequence of picks, run the swaps for each, and collect the decks in a set.",
        (
            "The pick for position `i` comes from `range(i + 1, n)`, "
            "and the last position has no pick."
        ),
        (
            "Make a list of those ranges. "
            "`product(*ranges)` gives every sequence, and `swapped(n, picks)` its deck."
        ),
    ],
    reasoning=(
        "Only one order in every n can occur, and in none does a card stay where it was. "
        "As a way to place one mine, it could never choose the first cell. "
        "It is known as Sattolo's algorithm."
    ),
)


# chi_square: how far some counts are from being equal


def chi_square(counts: list[int]) -> float:
    expected = sum(counts) / len(counts)
    score: float = 0
    for count in counts:
        score += (count - expected) ** 2 / expected
    return score


def chi_square_cases(seed: int = 0) -> Iterator[Args]:
    """(counts,): a few to work out by hand, then random ones with small and with large numbers."""
    chosen = [[4, 6], [5, 5], [1, 2], [0, 9, 3], [5, 5, 20], [7], [7] * 15]
    for counts in chosen:
        yield (counts,)

    rng = Random(seed)
    for length in range(2, 16):
        for largest in (4, 900):
            counts = [rng.randint(1, largest) for _ in range(length)]
            yield (counts,)
    yield ([1500] * 6 + [1000] * 9,)  # the odds of the lesson's stepping
    yield ([rng.randint(0, 20_000) for _ in range(81)],)


def chi_square_rules(miss: Miss, counts: list[int]) -> BrokenRule:
    """Write out the first terms of the sum."""
    expected = sum(counts) / len(counts)
    terms = []
    for count in counts[:MOST_TERMS]:
        squared_gap = (count - expected) ** 2
        terms.append(f"{squared_gap:.4g}/{expected:.4g}")
    if len(counts) > MOST_TERMS:
        terms.append("…")
    return "wrong_terms", (
        f"Each count should be {expected:.4g}, so each squared gap goes over that: "
        f"{' + '.join(terms)} = {miss.wanted:.4g}"
    )


def not_scaled(counts: list[int]) -> float:
    """The gaps are squared and added, but not put on a scale. What is each one divided by?"""
    return chi_square(counts) * sum(counts) / len(counts)


def rounds_down(counts: list[int]) -> float:
    """It is right when the expected count is a whole number, and here it is not.
    `//` rounds down; `/` does not.
    """
    expected = sum(counts) // len(counts)
    return sum((count - expected) ** 2 / expected for count in counts)


Exercise(
    "chi_square",
    chi_square,
    cases=chi_square_cases,
    rules=chi_square_rules,
    mistakes=[not_scaled, rounds_down],
    hints=[
        "First work out the count that every outcome should have.",
        "That expected count is the total divided by the number of outcomes.",
        "Add up `(count - expected) ** 2 / expected` over all the counts.",
    ],
    reasoning=(
        "Squaring stops gaps from canceling. Dividing by the expected count makes each term about "
        "1 when only luck is at work, whatever the size of the sample."
    ),
)


# corner_chance: the corner's risk, if a mine under the first click is moved there


def corner_chance(cells: int, mines: int) -> float:
    already = mines / cells
    click_hits = mines / cells
    corner_free = (cells - mines) / (cells - 1)
    return already + click_hits * corner_free


def corner_chance_cases() -> Iterator[Args]:
    """(cells, mines), with at least one clear cell."""
    for cells in (3, 4, 2, 6, 81, 480):
        for mines in (1, 2, 0, 3, 10, 60, 80, 99, 479):
            if mines < cells:
                yield cells, mines


def corner_chance_rules(miss: Miss, cells: int, mines: int) -> BrokenRule:
    """Give the chance of each way in which the corner gets a mine, as a fraction."""
    already = f"{mines}/{cells}"
    moved_there = f"{mines * (cells - mines)}/{cells * (cells - 1)}"
    return "wrong_chance", (
        f"The corner's risk is {already} that it had a mine already, "
        f"plus {moved_there} that it had none and the click had one, "
        f"which makes {miss.wanted:.4g}"
    )


def counted_twice(cells: int, mines: int) -> float:
    """It counts the layouts with a mine on both the click and the corner twice.
    Those gain nothing by the move.
    """
    return 2 * mines / cells


def not_independent(cells: int, mines: int) -> float:
    """Close, but it treats the two cells as independent.
    Once the click holds a mine, how many cells are left?
    """
    return 1 - (1 - mines / cells) ** 2


Exercise(
    "corner_chance",
    corner_chance,
    cases=corner_chance_cases,
    rules=corner_chance_rules,
    mistakes=[counted_twice, not_independent],
    hints=[
        (
            "The corner ends up with a mine in two separate ways: it had one already, "
            "or one was moved there."
        ),
        "One is moved there when the click holds a mine and the corner does not.",
        (
            "Given a mine on the click, the corner is one of `cells - 1` others, "
            "of which `cells - mines` are clear."
        ),
    ],
    reasoning=(
        "The two ways cannot both happen, so their chances add. On a sparse board the second is "
        "nearly as large as the first, which is why the corner's risk almost doubles."
    ),
)
