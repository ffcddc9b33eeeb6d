"""Lesson 06."""

from collections.abc import Iterator
from itertools import product
from random import Random

from minelib.grid import Cell, all_cells
from minelib.placement import place_shuffle
from minetutor.checking.exercise import Exercise
from minetutor.checking.misses import Broken, Miss
from minetutor.checking.trials import Args
from mineview.wording import some

Layouts = list[set[Cell]]


def samples(seed: int = 0) -> Iterator[Args]:
    rng = Random(seed)
    for (rows, cols, mines), count in product([(1, 2, 1), (2, 1, 1), (2, 3, 2), (4, 3, 5)], (2, 3, 1, 7, 25)):
        layouts = [place_shuffle(rows, cols, mines, rng) for _ in range(count)]
        yield from ((layouts, cell) for cell in rng.sample(list(all_cells((rows, cols))), 2))


def share_with(layouts: Layouts, cell: Cell) -> float:
    return len([layout for layout in layouts if cell in layout]) / len(layouts)


def out_of_all(miss: Miss, layouts: Layouts, cell: Cell) -> Broken:
    count = f"{sum(cell in layout for layout in layouts)} of the {some(len(layouts), 'layout')}"
    return "wrong_share", f"{cell} is a mine in {count}, so its share is {miss.wanted:.4g}"


def count_not_share(layouts: Layouts, cell: Cell) -> float:
    """That is how many layouts have the cell. A share is that count out of all the layouts."""
    return sum(cell in layout for layout in layouts)


def restless_orders(n: int) -> set[tuple[int, ...]]:
    orders = set()
    for picks in product(*[range(i + 1, n) for i in range(n - 1)]):
        deck = list(range(n))
        for i, j in enumerate(picks):
            deck[i], deck[j] = deck[j], deck[i]
        orders.add(tuple(deck))
    return orders


def by_its_swaps(miss: Miss, n: int) -> Broken:
    deck, swaps = list(range(n)), []
    for i in range(n - 1):  # Only one pick can put the right card at each position.
        if (j := deck.index(miss.place[i])) == i:
            return (
                "not_restless",
                f"To end as {miss.place}, position {i} would have to swap with itself, which it may not",
            )
        deck[i], deck[j] = deck[j], deck[i]
        swaps.append(f"{i} with {j}")
    return ("order_missed", f"Swapping position {', then '.join(swaps)} gives {miss.place}") if miss.wanted else None


def may_stay(n: int) -> set[tuple[int, ...]]:
    """You get every order, as a fair shuffle does. In this shuffle `j` is never `i` or anything before it."""
    return {order for order in product(range(n), repeat=n) if len(set(order)) == n}


def chi_square(counts: list[int]) -> float:
    expected = sum(counts) / len(counts)
    return sum((count - expected) ** 2 / expected for count in counts)


def term_by_term(miss: Miss, counts: list[int]) -> Broken:
    expected = sum(counts) / len(counts)
    terms = " + ".join(f"{(count - expected) ** 2:.4g}/{expected:.4g}" for count in counts[:5]) + " + …" * (
        len(counts) > 5
    )
    return (
        "wrong_terms",
        f"Each count should be {expected:.4g}, so each squared gap goes over that: {terms} = {miss.wanted:.4g}",
    )


def tallies(seed: int = 0) -> list[Args]:
    rng = Random(seed)
    few = [[4, 6], [5, 5], [1, 2], [0, 9, 3], [5, 5, 20], [7], [7] * 15]
    return [
        (counts,)
        for counts in few + [[rng.randint(1, top) for _ in range(n)] for n in range(2, 16) for top in (4, 900)]
    ]


def not_scaled(counts: list[int]) -> float:
    """The gaps are squared and added, but not put on a scale. What is each one divided by?"""
    return chi_square(counts) * sum(counts) / len(counts)


def rounds_down(counts: list[int]) -> float:
    """It is right when the expected count is a whole number, and here it is not. `//` rounds down; `/` does not."""
    expected = sum(counts) // len(counts)
    return sum((count - expected) ** 2 / expected for count in counts)


def corner_chance(cells: int, mines: int) -> float:
    already = mines / cells
    moved_there = (mines / cells) * (cells - mines) / (cells - 1)
    return already + moved_there


def either_way(miss: Miss, cells: int, mines: int) -> Broken:
    there = f"{mines}/{cells} that it had a mine already"
    moved = f"{mines * (cells - mines)}/{cells * (cells - 1)} that it had none and the click had one"
    return "wrong_chance", f"The corner's risk is {there}, plus {moved}, which makes {miss.wanted:.4g}"


def counted_twice(cells: int, mines: int) -> float:
    """It counts the layouts with a mine on both the click and the corner twice. Those gain nothing by the move."""
    return 2 * mines / cells


def not_independent(cells: int, mines: int) -> float:
    """Close, but it treats the two cells as independent. Once the click holds a mine, how many cells are left?"""
    return 1 - (1 - mines / cells) ** 2


Exercise(
    "share_with",
    share_with,
    cases=samples,
    rules=out_of_all,
    mistakes=[count_not_share],
    hints=[
        "Each layout is a set, so `cell in layout` says whether it has a mine there.",
        "Loop over the layouts, and count the ones that do.",
        "Divide that count by `len(layouts)`.",
    ],
    reasoning="A share of many trials is our estimate of a chance. A heat map is this number for every cell.",
)
Exercise(
    "restless_orders",
    restless_orders,
    cases=range(2, 7),
    rules=by_its_swaps,
    mistakes=[may_stay],
    hints=[
        "List every sequence of picks, run the swaps for each, and collect the decks in a set.",
        "The pick for position `i` comes from `range(i + 1, n)`, and the last position has no pick.",
        "Make a list of those ranges. `product(*ranges)` gives every sequence, and `swapped(n, picks)` its deck.",
    ],
    reasoning="Only one order in every n can occur, and in none does a card stay where it was. As a way to "
    "place one mine, it could never choose the first cell. It is known as Sattolo's algorithm.",
)
Exercise(
    "chi_square",
    chi_square,
    cases=tallies,
    rules=term_by_term,
    mistakes=[not_scaled, rounds_down],
    hints=[
        "First work out the count that every outcome should have.",
        "That expected count is the total divided by the number of outcomes.",
        "Add up `(count - expected) ** 2 / expected` over all the counts.",
    ],
    reasoning="Squaring stops gaps from canceling. Dividing by the expected count makes each term about 1 when "
    "only luck is at work, whatever the size of the sample.",
)
Exercise(
    "corner_chance",
    corner_chance,
    cases=[(cells, mines) for cells in (3, 4, 2, 6, 81, 480) for mines in (1, 2, 0, 3, 10, 99) if mines < cells],
    rules=either_way,
    mistakes=[counted_twice, not_independent],
    hints=[
        "The corner ends up with a mine in two separate ways: it had one already, or one was moved there.",
        "One is moved there when the click holds a mine and the corner does not.",
        "Given a mine on the click, the corner is one of `cells - 1` others, of which `cells - mines` are clear.",
    ],
    reasoning="The two ways cannot both happen, so their chances add. On a sparse board the second is nearly as "
    "large as the first, which is why the corner's risk almost doubles.",
)
