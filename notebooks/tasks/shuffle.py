"""The exercises of lesson 03b, Shuffle."""

from collections.abc import Iterator
from random import Random
from typing import Any

from minelib.counting import count_mines
from minelib.grid import Cell, all_cells
from minelib.placement import place_shuffle
from minetutor.checking.exercise import Exercise
from minetutor.checking.kinds import Counterexample, Scaffold
from minetutor.checking.misses import BrokenRule, Miss
from minetutor.checking.mistake import Shortcut
from minetutor.checking.shortcuts import not_by_calling, not_from
from minetutor.checking.trials import Args, Seed, Subject
from minetutor.measure import count_picks
from mineview.wording import some

from .checks.placement import FewPicksPlacement, NumberedPlacement, PlacementExercise
from .large_boards import EXPERT_SHAPE, TWINS
from .mistakes.placement import MISTAKES, NOT_THE_LIBRARYS, NUMBERED_MISTAKES, too_many_picks

LONGEST_SIDE = 1000  # of a board that a student may ask the suspect to deal


# shuffle_mines: a partial shuffle, with one pick for each mine


def shuffle_mines(rows: int, cols: int, mines: int, rng: Random) -> list[Cell]:
    deck = list(range(rows * cols))
    chosen = []
    for i in range(mines):
        j = rng.randrange(i, len(deck))
        deck[i], deck[j] = deck[j], deck[i]
        chosen.append(divmod(deck[i], cols))
    return chosen


def wastes_picks(subject: Subject) -> dict[str, int] | None:
    """The numbers for the advice, if a sparse or a dense board takes more picks than mines."""
    picks_for = {mines: count_picks(subject.function, 10, 10, mines) for mines in (5, 90)}
    for mines, picks in picks_for.items():
        if isinstance(picks, int) and picks > mines:
            return {"picks": picks, "mines": mines}
    return None


ONE_PICK_EACH = Shortcut(
    name="wastes_picks",
    advice="It makes {picks} picks for {mines} mines, and the task asks for one each.",
    test=wastes_picks,
)
NO_LIBRARY_SHUFFLE = not_from([place_shuffle, Random.sample, Random.shuffle], 3, 4, 5, Seed(0))
NOT_HANDED_ON = not_by_calling(["deal", "deal_mines"], 3, 4, 5, Seed(0))

PlacementExercise(
    "shuffle_mines",
    shuffle_mines,
    mistakes=[*MISTAKES, NO_LIBRARY_SHUFFLE, NOT_HANDED_ON, ONE_PICK_EACH],
    hints=[
        (
            "There are three parts: make the deck, swap once for each mine, "
            "and turn the chosen numbers into cells."
        ),
        (
            "`list(range(rows * cols))` is the deck. "
            "After the swap for position `i`, `deck[i]` is a chosen card."
        ),
        (
            "For each `i` in `range(mines)`: pick `j` from `i` onward, swap, "
            "and keep `divmod(deck[i], cols)`."
        ),
    ],
    reasoning=(
        "A chosen card is out of reach of every later pick, so no pick is wasted. "
        "And each pick is fair among the cards that are left, so every layout is equally likely."
    ),
)


# make_field: a fair layout, with its numbers


# The lesson's own helper, which the model answer calls.
def clear_board(rows: int, cols: int) -> list[list[str]]:
    B = []
    for _ in range(rows):
        B.append(["_"] * cols)
    return B


def make_field(rows: int, cols: int, mines: int, rng: Random) -> list[list[int]]:
    B = clear_board(rows, cols)
    for row, col in shuffle_mines(rows, cols, mines, rng):
        B[row][col] = "m"
    return count_mines(B)


NumberedPlacement(
    "make_field",
    make_field,
    mistakes=NUMBERED_MISTAKES,
    hints=[
        "There are three steps: choose the cells, write them down as a board, and count.",
        "`count_mines` wants a board, and not a list of cells. Start from `clear_board`.",
        'For each `row, col` in `shuffle_mines(rows, cols, mines, rng)`, put `"m"` in that cell.',
    ],
    reasoning=(
        "`place_mines` would do as well as `shuffle_mines`, since both are fair. Keeping placement "
        "apart from counting lets each be tested alone."
    ),
)


# deal_mines: a shuffle that is handed out with a bias


def deal_mines(rows: int, cols: int, mines: int, rng: Random) -> list[Cell]:
    deck = []
    for row in range(rows):
        for col in range(cols):
            deck.append((row, col))
    for i in range(mines):
        j = rng.randrange(i, len(deck))
        deck[i], deck[j] = deck[j], deck[i]
    return deck[:mines]


def deal_mines_as_handed_out(rows: int, cols: int, mines: int, rng: Random) -> list[Cell]:
    deck = []
    for row in range(rows):
        for col in range(cols):
            deck.append((row, col))
    for i in range(mines):
        j = rng.randrange(len(deck))
        deck[i], deck[j] = deck[j], deck[i]
    return deck[:mines]


PlacementExercise(
    "deal_mines",
    deal_mines,
    starter=deal_mines_as_handed_out,
    mistakes=[*MISTAKES, NOT_THE_LIBRARYS],
    hints=[
        "Once a card has been chosen, should it ever move again?",
        "When `i` is 1, position 0 already holds a chosen card. Can `j` be 0?",
        (
            "`rng.randrange(a, b)` picks from `a` up to, but not including, `b`. "
            "Where do the unchosen cards begin?"
        ),
    ],
    reasoning=(
        "With 3 cells and 2 mines the faulty loop can run in 3 × 3 = 9 ways, "
        "and 4 of them give the first two cells. Picking from `i` onward gives 3 × 2 = 6 ways, "
        "two for each of the three layouts."
    ),
)


# times_mined: a dictionary that tallies the cells of many layouts


def times_mined(layouts: list[list[Cell]]) -> dict[Cell, int]:
    times: dict[Cell, int] = {}
    for layout in layouts:
        for cell in layout:
            if cell in times:
                times[cell] += 1
            else:
                times[cell] = 1
    return times


def times_mined_cases(seed: int = 0) -> Iterator[Args]:
    """(layouts,): a few by hand, then ever longer lists of random ones."""
    yield ([[(0, 1)]],)
    yield ([[(0, 1)], [(0, 1)]],)
    yield ([[(0, 0), (0, 1)], [(0, 1)]],)
    yield ([],)
    yield ([[], [(1, 0)]],)

    rng = Random(seed)
    for count in range(2, 14):
        yield ([shuffle_mines(2, 3, 2, rng) for _ in range(count)],)
    yield ([shuffle_mines(16, 30, 99, rng) for _ in range(12)],)


def times_mined_rules(miss: Miss, layouts: list[list[Cell]]) -> BrokenRule:
    """Say how many of the layouts have the cell."""
    if miss.wanted is None:
        return "miscounted", f"No layout has the cell {miss.place}, so it is not a key"
    return "miscounted", f"{miss.place} is in {some(miss.wanted, 'layout')}"


Exercise(
    "times_mined",
    times_mined,
    cases=times_mined_cases,
    rules=times_mined_rules,
    hints=[
        "Start from `{}`. A loop inside a loop meets every cell of every layout.",
        "A cell that is met for the first time is not yet a key, so there is nothing to add 1 to.",
        "If `cell in times`, add 1 to `times[cell]`. Otherwise, set `times[cell]` to 1.",
    ],
    reasoning=(
        "The dictionary gains a key only when a cell turns up, so it never needs to know the size "
        "of the board. Like a set, it finds a key without searching."
    ),
)


# swap_cards: the swaps of a shuffle, whose lines are handed out in the wrong order


def swap_cards(deck: list[int], picks: list[int]) -> list[int]:
    cards = list(deck)
    for i in range(len(picks)):
        j = picks[i]
        held = cards[i]
        cards[i] = cards[j]
        cards[j] = held
    return cards


def swap_cards_as_handed_out(deck: list[int], picks: list[int]) -> list[int]:
    cards = list(deck)
    for i in range(len(picks)):
        cards[j] = held  # type: ignore[has-type]  # noqa: F821
        cards[i] = cards[j]  # type: ignore[has-type]  # noqa: F821
        j = picks[i]  # noqa: F841
        held = cards[i]  # noqa: F841
    return cards


def swap_cards_cases(seed: int = 0) -> Iterator[Args]:
    """(deck, picks): a few tiny decks, then random ones with picks for half or all of the cards."""
    yield [0, 1], [1]
    yield [0, 1], [0]
    yield [0, 1, 2], [2, 2]
    yield [0, 1], []

    rng = Random(seed)
    for size in [*range(3, 14), 24]:
        for count in (size // 2, size):
            deck = rng.sample(range(max(size, 20)), size)
            picks = [rng.randrange(i, size) for i in range(count)]
            yield deck, picks


Scaffold(
    "swap_cards",
    swap_cards,
    cases=swap_cards_cases,
    starter=swap_cards_as_handed_out,
    hints=[
        (
            "A name must be given its value before any line uses it. "
            "Which lines use `j`, and which use `held`?"
        ),
        "Writing over `cards[i]` loses the card that was there, unless you are holding it.",
        "Find `j`, hold card `i`, put card `j` in its place, and put the held card down at `j`.",
    ],
    reasoning=(
        "A swap needs a spare hand. Without `held`, the first card would be written over before it "
        "could be put down."
    ),
)


# unswap: the deck as it was before some swaps


def unswap(deck: list[int], picks: list[int]) -> list[int]:
    deck = list(deck)
    for i in reversed(range(len(picks))):
        j = picks[i]
        deck[i], deck[j] = deck[j], deck[i]
    return deck


def same_order(deck: list[int], picks: list[int]) -> list[int]:
    """It makes the swaps again in the same order. Which swap must be undone first?"""
    return swap_cards(deck, picks)


Exercise(
    "unswap",
    unswap,
    cases=swap_cards_cases,
    mistakes=[same_order],
    hints=[
        "What undoes a single swap?",
        "The same swap undoes it. But the later swaps have moved the cards since.",
        "Copy the deck, and swap position `i` with position `picks[i]`, from the last `i` to 0.",
    ],
    reasoning=(
        "Each swap is its own undoing, so long as the deck is just as that swap left it. So the "
        "last swap is undone first, as shoes come off before socks."
    ),
)


# cell_number: a cell's place in reading order


def cell_number(row: int, col: int, rows: int, cols: int) -> int:
    return row * cols + col


def cell_number_cases() -> Iterator[Args]:
    """(row, col, rows, cols), for every cell of some small boards and a few of two large ones."""
    shapes = [(1, 2), (2, 1), (2, 3), (3, 4), (7, 5), (2, 13), (12, 2)]
    for rows, cols in shapes:
        for row, col in all_cells((rows, cols)):
            yield row, col, rows, cols
    for rows, cols in EXPERT_SHAPE, (100, 100):
        for row, col in *TWINS, (12, 10), (rows - 1, cols - 1):
            yield row, col, rows, cols


def cell_number_rules(miss: Miss, row: int, col: int, rows: int, cols: int) -> BrokenRule:
    """Say how many rows and cells come before the cell."""
    earlier = f"{some(row, 'full row')} of {cols} and {some(col, 'more cell')}"
    return "misnumbered", f"Before {(row, col)} come {earlier}, so its number is {miss.wanted}"


def swapped(row: int, col: int, rows: int, cols: int) -> int:
    """It is right on square boards, but not on this one.
    How many cells are there in one full row?
    """
    return row * rows + col


def down_the_columns(row: int, col: int, rows: int, cols: int) -> int:
    """It numbers the cells down each column. Reading order goes along each row."""
    return col * rows + row


Exercise(
    "cell_number",
    cell_number,
    cases=cell_number_cases,
    rules=cell_number_rules,
    mistakes=[swapped, down_the_columns],
    hints=[
        "A cell's number is how many cells come before it.",
        "Before (2, 1) come two full rows, and then one more cell.",
        "There are `row` full rows above the cell, and each holds `cols` cells.",
    ],
    reasoning=(
        "This undoes `divmod`. The number of rows is not needed: adding rows at the "
        "bottom does not renumber anything."
    ),
)


# break_deal: a request for which a faulty shuffle deals the wrong number of mines


def suspect(rows: int, cols: int, mines: int) -> int:
    """How many mines the lesson's suspect deals."""
    return len(range(rows * cols)[-mines:])


def break_deal() -> tuple[int, int, int]:
    return 2, 2, 0


def as_request(answer: Any) -> Args:
    """A student's (rows, cols, mines) as the suspect's arguments, if the request can be met."""
    is_triple = isinstance(answer, list) and len(answer) == 3
    if not is_triple or any(type(number) is not int for number in answer):
        raise ValueError("Return three whole numbers: rows, cols, mines.")

    rows, cols, mines = answer
    sides_fit = 1 <= rows <= LONGEST_SIDE and 1 <= cols <= LONGEST_SIDE
    mines_fit = 0 <= mines <= rows * cols
    if not (sides_fit and mines_fit):
        raise ValueError(
            "Ask for something that can be done: "
            f"1 to {LONGEST_SIDE:,} rows and columns, and mines that fit."
        )
    return rows, cols, mines


Counterexample(
    "break_deal",
    break_deal,
    starter=lambda: (9, 9, 10),
    suspect=suspect,
    truth=lambda rows, cols, mines: mines,
    arguments=as_request,
    hints=[
        "Ordinary requests all work. What are the most extreme ones that still make sense?",
        "Try the smallest board, the fullest board and the emptiest board.",
        "What is `deck[-mines:]` when `-mines` is not a negative number?",
    ],
    reasoning=(
        "`-0` is `0`, so `deck[-0:]` is the whole deck: ask for no mines, and every cell gets one. "
        "Bugs gather at none, one and all."
    ),
)


# place_thrifty: a fair layout in few picks, even on a board that is nearly full


def place_thrifty(rows: int, cols: int, mines: int, rng: Random) -> set[Cell]:
    clear = rows * cols - mines
    if mines <= clear:
        return set(shuffle_mines(rows, cols, mines, rng))
    cells = set()
    for row in range(rows):
        for col in range(cols):
            cells.add((row, col))
    return cells - set(shuffle_mines(rows, cols, clear, rng))


FewPicksPlacement(
    "place_thrifty",
    place_thrifty,
    mistakes=[too_many_picks, *MISTAKES],
    hints=[
        "Choosing where the mines go also chooses where they do not.",
        "If more than half the cells are mines, choose the clear cells instead.",
        (
            "`a - b` is the set of the items of `a` that are not in `b`. "
            "Take the clear cells away from all the cells."
        ),
    ],
    reasoning=(
        "Each set of clear cells belongs to exactly one layout, "
        "so choosing them fairly is choosing the layout fairly. "
        "With this trick even retry never has to work on a board more than half full."
    ),
)
