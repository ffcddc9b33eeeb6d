"""The questions of lesson 08."""

from minelib import Board
from minetutor.student.asking.question import Question

Question(
    "08-roll",
    prompt="Click the cells that hold a mine after `np.roll(mask, 1, axis=1)`.",
    answer={(0, 0), (0, 1), (1, 3)},
    reason=(
        "The mine in the last column comes back in at the left. That is the wrap of lesson 01 "
        "again, in a new language."
    ),
    board=["m___m", "__m__", "_____"],
    replies={(0, 0): "`roll` loses nothing. What goes out at one end has to come in somewhere."},
)

Question(
    "08-picks",
    prompt=(
        "We ask it for 200,000 cell numbers on a board of a million. How many different ones do we "
        "get?"
    ),
    answer="About 181,000.",
    reason="Speed does not cure collisions: this is the naive method of lesson 03, done faster.",
    choices=["All 200,000.", "About 199,000.", "About 181,000.", "About 126,000."],
    replies={"All 200,000.": "Nothing here remembers which numbers have come up already."},
)

Question(
    "08-label",
    prompt=(
        "One click on any zero here reveals them all. Given just a mask of these zeros, how many "
        "components does `ndimage.label` find?"
    ),
    answer=2,
    reason=(
        "By default `label` connects cardinal neighbors only, and these zeros meet at a corner. As "
        "in lesson 04, the cascade must use the neighborhood that the numbers used."
    ),
    replies={1: "There is one opening. But `label` has its own idea of which cells are connected."},
    board=Board((4, 4), {(0, 3), (3, 0)}),
)

Question(
    "08-speed",
    prompt="On this 500×500 board, which of placement, counting and the cascade gain from arrays?",
    answer="All three.",
    reason=(
        "The arrays do no fewer operations. Counting even does more, since it shifts every cell "
        "where `count_mines` visits only the mines' neighbors. Each operation is far cheaper."
    ),
    choices=["Only placement and counting.", "Only the cascade.", "All three."],
)

Question(
    "08-clicks",
    prompt="An expert board has 381 clear cells. What is the 3BV of a typical one, in clicks?",
    answer=173,
    reason="Cascades reveal over half of the clear cells for free.",
    within=25,
)

Question(
    "08-larger",
    prompt="As the board gets larger, what happens to the change from spanned to not spanned?",
    answer="It gets more sudden.",
    reason=(
        "A small board can be lucky or unlucky. On a large one luck evens out, and the density "
        "alone decides."
    ),
    choices=["It gets more gradual.", "It stays the same.", "It gets more sudden."],
)
