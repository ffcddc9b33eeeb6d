"""The questions of lesson 02."""

from minelib import EIGHT, count_mines, show
from minelib.grid import Grid
from minetutor import Question
from minetutor.checking.trials import Function
from mineview.pictures.picture import Picture

B = ["m____", "__m__", "_____", "_mm_m"]


def expected_and_got(B: Grid, add_hastily: Function) -> Picture:
    """The right numbers for B, beside those that the hasty version gives."""
    return show(count_mines(B), "Expected") + show(add_hastily(B, EIGHT), "What we got")


Question(
    "02-eight",
    prompt="With four neighbors, the outlined cell gets a 2. What does it get with all eight?",
    answer=3,
    reason="The mine at (3, 1) meets it only at a corner, and now that counts.",
    replies={2: "Those are the mines to the north and the south. Look at its corners too."},
    board=B,
    focus=(2, 2),
)

Question(
    "02-steps",
    prompt="How many steps does `steps` hold, now that those loops have run?",
    answer=9,
    reason=(
        "Three times three is nine. The odd one out is `(0, 0)`, the step that goes nowhere, which "
        "would make each cell its own neighbor. That bug is easy to miss, since a clear cell adds "
        "nothing to its own count."
    ),
    replies={8: "Eight is the number that we want, but the loops leave nothing out."},
)

Question(
    "02-knight",
    prompt="A knight stands in the outlined corner. Click every cell that it can move to.",
    answer={(1, 1), (2, 2)},
    reason=(
        "Six of its eight steps leave the board, and some jump right over the border, which a test "
        "such as `row > 0` would miss. Testing where a step lands handles them without our having "
        "thought about it."
    ),
    board=["____"] * 4,
    focus=(0, 3),
)

Question(
    "02-bug",
    prompt="`add_hastily` has a bug. Click every cell of this board that it gets wrong.",
    answer={(3, 1)},
    reason=(
        "Arithmetic does not know that 9 is special. The mine at (3, 1) gets its 9, and the mine "
        "beside it adds one. It ends as a 10, and is no longer a mine at all. A board with no two "
        "mines touching would have hidden this."
    ),
    board=B,
    replies={
        (3, 2): "(3, 2) is added to as well, but that is before its own 9 is written over the top.",
    },
    follow_up=expected_and_got,
)

Question(
    "02-cheaper",
    prompt=(
        "An expert board has 99 mines in 480 cells. Counting from the cells tries how many times "
        "as many steps as adding from the mines?"
    ),
    answer=3.8,
    reason=(
        "Counting tries 8 steps from each of the 381 clear cells, which is 3,048. Adding tries 8 "
        "from each of the 99 mines, which is 792. So the library adds from each mine."
    ),
    within=0.5,
    replies={
        1: (
            "They give the same numbers, but one starts from every clear cell and the other from "
            "every mine."
        ),
    },
)
