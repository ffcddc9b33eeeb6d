"""Ways in which valid layouts are not equally likely."""

import ast
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product

from minelib.grid import Cell, all_cells
from minetutor.checking.clustering import hits_in
from minetutor.checking.fairness import (
    ALARM,
    Bias,
    Layout,
    can_be_tallied,
    evenness,
    is_large,
    p_value,
    tally,
)
from minetutor.checking.mistake import Blanks, notices, recognizes
from minetutor.tracing.trace import Result, Trace

from ..checks.placement import PlacementEvidence
from ..checks.placement_calls import Request
from ..checks.placement_reports import is_about_pairs

Deck = tuple[int, ...]
PickRange = Callable[[int], range]  # the positions that a shuffle may swap with position i

# Unfair shuffles are told apart on this board, which has a deck of six cards.
SHUFFLE_REQUEST = Request(2, 3, 2)
SHUFFLE_CALLS = 8000
CELLS = list(all_cells(SHUFFLE_REQUEST.shape))
CARDS = len(CELLS)

# The positions that a shuffle's loop may go through.
LOOPS = [
    range(SHUFFLE_REQUEST.mines),
    range(CARDS - 1),
    range(CARDS),
    range(CARDS - 1, 0, -1),
    range(CARDS - 1, -1, -1),
]
WRONG_PICK_RANGES: list[PickRange] = [
    lambda i: range(CARDS),  # any card
    lambda i: range(i + 1, CARDS),  # only a later card
    lambda i: range(i),  # only an earlier card
]

MATCHING_P_VALUE = 0.001  # Above this, a sample has the odds of a wrong shuffle.
EVEN_P_VALUE = 0.01  # Above this, each cell gets its share of the mines.


def deck_odds(loop: range, pick_range: PickRange) -> Counter[Deck]:
    """Each deck that a shuffle can end with, and in how many ways."""
    decks = Counter([tuple(range(CARDS))])
    for i in loop:
        picks = pick_range(i) or [i]  # With nothing to pick from, the card stays.
        next_decks: Counter[Deck] = Counter()
        for deck, ways in decks.items():
            for j in picks:
                cards = list(deck)
                cards[i], cards[j] = cards[j], cards[i]
                next_decks[tuple(cards)] += ways
        decks = next_decks
    return decks


def layout_at(*places: int) -> Layout:
    """The cells that have these numbers, in reading order."""
    return frozenset(CELLS[place] for place in places)


def odds_of_wrong_shuffles() -> Iterator[Counter[Layout]]:
    """The odds of shuffles that swap with any card, or that never leave a card in place."""
    for loop, pick_range in product(LOOPS, WRONG_PICK_RANGES):
        # The mines are the top two cards, or the bottom two, or wherever the first two cards went.
        from_top: Counter[Layout] = Counter()
        from_bottom: Counter[Layout] = Counter()
        by_position: Counter[Layout] = Counter()
        for deck, ways in deck_odds(loop, pick_range).items():
            from_top[layout_at(*deck[:2])] += ways
            from_bottom[layout_at(*deck[-2:])] += ways
            by_position[layout_at(deck.index(0), deck.index(1))] += ways
        yield from (from_top, from_bottom, by_position)


def only_pick(trace: Trace) -> str:
    """The line and the code of the random pick, or "" if there is none or there are several."""
    picks = {step.quote(result.node) for step, result in trace.events(Result) if result.is_pick}
    return picks.pop() if len(picks) == 1 else ""


@recognizes("same_layout")
def same_layout(evidence: PlacementEvidence) -> Blanks:
    """It gives the same layout every time. {question}"""
    if evidence.fault != "unfair":
        return None
    layouts = evidence.sample(Request(3, 4, 1), count=400)
    if len(set(layouts)) > 1:
        return None
    return {"question": question_about_rng(evidence.trace)}


def question_about_rng(trace: Trace) -> str:
    """A sentence that points to why a function's layout never changes."""
    for step, call in trace.nodes(ast.Call):
        if ast.unparse(call.func).endswith(("seed", "Random")):
            return f"On {step.quote(call)} starts the random numbers over in every call."
    pick = only_pick(trace)
    if pick:
        return f"What can {pick}, give, and does that reach the result?"
    return "How does `rng` affect the result?"


@recognizes("biased_shuffle")
def biased_shuffle(evidence: PlacementEvidence) -> bool:
    """These are the odds of a shuffle that picks from the wrong range. At each step, which cards
    are still waiting to be chosen?"""
    bias = evidence.bias
    if not bias or is_large(bias.size):  # Such a shuffle shows on the small boards first.
        return False
    if bias.size == SHUFFLE_REQUEST:
        layouts = bias.layouts
    else:
        layouts = evidence.sample(SHUFFLE_REQUEST, SHUFFLE_CALLS)
    if not layouts or evenness(tally(layouts, SHUFFLE_REQUEST)) > ALARM:
        return False
    counts = Counter(layouts)
    return any(p_value(counts, odds) > MATCHING_P_VALUE for odds in odds_of_wrong_shuffles())


@notices("lopsided")
def lopsided(evidence: PlacementEvidence) -> str:
    """Some part of the board gets more than its share."""
    bias = evidence.bias
    if not bias:
        return ""
    request = Request(*bias.size)
    hits = hits_in(bias.layouts)
    if bias.pattern and not is_about_pairs(bias) and not can_be_tallied(bias.layouts, bias.size):
        # There are too few mines to speak of any one cell, row or column.
        has_more = bias.pattern.average(bias.layouts) > bias.pattern.mean
        amount = "many" if has_more else "few"
        return (
            f"On this board it puts too {amount} {bias.pattern.name}. Does every cell have the "
            "same chance, however large the board?"
        )

    unused = unused_rows_or_columns(hits, request)
    if unused:
        return (
            f"On this board it never puts a mine in {unused}. Can every cell of a board "
            "of this size be chosen?"
        )
    if cells_go_together(bias):
        return (
            "Some sets of cells come up together more often than others. Does where one mine goes "
            "affect which free cell the next one gets?"
        )

    least, *_, most = sorted(all_cells(request.shape), key=lambda cell: hits[cell])
    advice = (
        f"In {len(bias.layouts):,} calls, {most} was a mine {hits[most]:,} times and {least} only "
        f"{hits[least]:,}."
    )
    pick = only_pick(evidence.trace)
    if pick:
        return f"{advice} Which cells can the pick on {pick}, lead to?"
    return f"{advice} Does every cell have the same chance?"


def unused_rows_or_columns(hits: Counter[Cell], request: Request) -> str:
    """The rows, or else the columns, that never got a mine, in words. They must be adjacent."""
    unused_rows = set(range(request.rows)) - {row for row, _ in hits}
    unused_cols = set(range(request.cols)) - {col for _, col in hits}
    return span_text("row", unused_rows) or span_text("column", unused_cols)


def span_text(noun: str, indexes: set[int]) -> str:
    """Words such as "row 2" or "rows 2 to 4", or "" unless the indexes make one unbroken run."""
    if not indexes:
        return ""
    first = min(indexes)
    last = max(indexes)
    if indexes != set(range(first, last + 1)):
        return ""
    if first == last:
        return f"{noun} {first}"
    return f"{noun}s {first} to {last}"


def cells_go_together(bias: Bias) -> bool:
    """Whether the bias is in which cells are mines together, and not in single cells."""
    if bias.pattern:
        return is_about_pairs(bias)
    cell_tally = tally(bias.layouts, bias.size, by_cell=True)
    return evenness(cell_tally) > EVEN_P_VALUE


MISTAKES = [same_layout, biased_shuffle, lopsided]
