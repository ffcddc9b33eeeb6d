"""The questions of lesson 04."""

from minelib import CARDINAL, Board
from minetutor import Question

from ..figures import cascade as figures

Question(
    "04-by-hand",
    prompt=(
        "Follow the rule by hand. The player clicks the outlined zero: click every cell that is "
        "revealed, that one too."
    ),
    answer={(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2)},
    reason=(
        "The four zeros reveal one another, and the two 1s beside them. The 1s reveal nothing, so "
        "it stops there."
    ),
    board=Board((2, 7), {(0, 3)}),
    focus=(0, 0),
    replies={
        (0, 2): "A zero reveals every neighbor, whatever number is on it.",
        (1, 3): (
            "(1, 3) touches no zero. Its neighbors are revealed, but a number does not pass the "
            "click on."
        ),
        (0, 5): "Those zeros belong to another opening. No chain of zeros leads to them.",
    },
)

Question(
    "04-queue",
    prompt=(
        "The player clicks the outlined zero. "
        "Always take the oldest cell from the frontier, and "
        "add a zero's new neighbors from left to right. Click all five cells in the order that "
        "they are taken."
    ),
    answer=[(0, 2), (0, 1), (0, 3), (0, 0), (0, 4)],
    reason=(
        "The click adds (0, 1) and (0, 3). Taking (0, 1) adds (0, 0), but behind (0, 3), which has "
        "waited longer. So the cascade spreads both ways at once."
    ),
    board=[[0] * 5],
    focus=(0, 2),
    replies={
        (0, 0): "(0, 0) joins the end of the line. Which cell is already waiting in front of it?",
    },
    follow_up=lambda: figures.by_queue([[0] * 5], 0, 2),
)

Question(
    "04-stack-or-queue",
    prompt=(
        "The same click is worked out twice, once with a queue and once with a stack. What differs?"
    ),
    answer="Only the order of the cells.",
    reason=(
        "Every zero gets its turn sooner or later, and reveals the same neighbors whenever that is."
    ),
    choices=["Nothing at all.", "Only the order of the cells.", "Which cells are revealed."],
    replies={
        "Which cells are revealed.": (
            "Some cells do wait much longer. But can any be left waiting at the end?"
        ),
    },
    follow_up=figures.stack_and_queue,
)

Question(
    "04-mismatch",
    prompt=(
        "These numbers count four neighbors. An eight-neighbor cascade starts at the outlined "
        "zero. What goes wrong?"
    ),
    answer="It reveals the mine.",
    reason=(
        "The zero at (1, 2) never looked at its corners, and the mine is on one. The player made a "
        "safe click, and lost."
    ),
    choices=["Nothing.", "It leaves safe cells hidden.", "It reveals the mine."],
    replies={
        "It leaves safe cells hidden.": (
            "That is the opposite mistake: four ways, on numbers that count eight."
        ),
    },
    board=Board((4, 5), {(2, 3)}, CARDINAL),
    focus=(0, 0),
    follow_up=figures.mismatch,
)
