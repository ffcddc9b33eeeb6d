"""The questions of lesson 04b."""

from minetutor import Question, watch

from ..figures import cascade as figures

RIGHT = "It reveals the right cells."
TOO_FEW = "It reveals too few cells."
ENDLESS = "It never finishes, and Python gives up."

Question(
    "04-empty-board",
    prompt=(
        "The easiest board of all has no mines. What does the recursive cascade do on an empty "
        "100×100 board?"
    ),
    answer="It stops with an error.",
    reason=(
        "Each cell is visited only once, so it would end. But the first call waits for the "
        "second, which waits for the third, along a path that winds through nearly the whole "
        "board. Python has room for only so many waiting calls."
    ),
    choices=["It reveals all 10,000 cells.", "It stops with an error.", "It runs forever."],
    replies={
        "It reveals all 10,000 cells.": (
            "It would, if Python had room for all the calls that are waiting."
        ),
        "It runs forever.": "It cannot: each cell is visited only once.",
    },
    follow_up=figures.winding_path,
)

Question(
    "04-first-attempt",
    prompt="What does `click` do on this tiny board, starting from the outlined cell?",
    answer=ENDLESS,
    reason=(
        "(0, 0) clicks its neighbor (0, 1), whose first neighbor is (0, 0), and the two click each "
        "other until the pile overflows. Nothing gets smaller, so no base case is ever reached. "
        "That is what `seen` was for. Press Play, and watch the pile of calls."
    ),
    choices=[RIGHT, TOO_FEW, ENDLESS],
    replies={
        RIGHT: ("The rule says to click each hidden neighbor. Does this ask whether it is hidden?"),
    },
    board=[[0, 0, 1, 9]],
    focus=(0, 0),
    follow_up=lambda click: watch(click, [[0, 0, 1, 9]], (0, 0), []),
)
