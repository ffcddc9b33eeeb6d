"""The questions of lesson 01."""

from minelib.grid import Grid
from minetutor import Question, watch
from minetutor.checking.trials import Function

B = ["mm___", "mm___", "__m__"]

RIGHT = "It returns the right count."
WRONG = "It returns a wrong count."
ERROR = "It stops with an error."

Question(
    "01-by-hand",
    prompt=(
        "Count by hand. Click every clear cell that has exactly one mine among its four cardinal "
        "neighbors."
    ),
    answer={(0, 2), (2, 0), (2, 3)},
    reason=(
        "You looked north, east, south and west of each cell, and skipped any direction that left "
        "the board. That is the whole algorithm. The rest of the lesson is saying it to Python."
    ),
    board=B,
    replies={
        (1, 3): "(1, 3) has a mine at its corner, but corners do not count in this lesson.",
        (2, 1): "(2, 1) has two: one to the north, and one to the east.",
        (1, 2): "(1, 2) has two: one to the west, and one to the south.",
    },
)

Question(
    "01-bottom-row",
    prompt="The outlined cell is on the bottom row. What does `inner_count(B, 2, 3)` do?",
    answer=ERROR,
    reason=(
        "South of row 2 is `B[3]`, and there is no such row, so Python raises an `IndexError`. "
        "This is the good kind of bug: it announces itself."
    ),
    choices=[RIGHT, WRONG, ERROR],
    replies={
        RIGHT: "You would skip a neighbor that is not there, but nothing in the code says to.",
    },
    board=B,
    focus=(2, 3),
)


def top_row_call(inner_count: Function, B: Grid) -> list[object]:
    """The call that wraps around, a step at a time."""
    return [
        "Press ▸ to go through the call. Each step marks a line, and outlines the cell it reads.",
        watch(inner_count, B, 0, 2),
    ]


Question(
    "01-top-row",
    prompt="This one is on the top row. What does `inner_count(B, 0, 2)` do?",
    answer=WRONG,
    reason=(
        "North of row 0 is `B[-1]`, and in Python, index `-1` means the last item. So the function "
        "reaches over the top edge and comes back in at the bottom, where there is a mine. It "
        "counts 2, and should count 1."
    ),
    choices=[RIGHT, WRONG, ERROR],
    replies={
        ERROR: (
            "That would be fair, since there is no row above. But Python gives a negative index a "
            "meaning."
        ),
        RIGHT: "It does return a count. But which cell does it take for the one to the north?",
    },
    board=B,
    focus=(0, 2),
    follow_up=top_row_call,
)
