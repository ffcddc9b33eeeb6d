"""The questions of lesson 05."""

from minetutor.student.asking.question import Question

from ..figures.your_game import unlucky

Question(
    "05-scribble",
    prompt=(
        "The board has 3 mines, and the player has flagged one of them. What is "
        "`count_nines(scribbled)` now?"
    ),
    answer=2,
    reason=(
        "The flag destroyed the 9 under it. If the player takes the flag away, the grid no longer "
        "says what to put back."
    ),
    replies={3: "The board still has three mines. But does this grid still know that?"},
)

Question(
    "05-lazy",
    prompt="Which of these wins under that rule, on any board, without reading a single number?",
    answer="Flag every cell.",
    reason="If every cell has a flag, then every mine has one.",
    choices=[
        "Flag as many cells as there are mines.",
        "Flag every cell.",
        "Click the four corners.",
        "None of them.",
    ],
    replies={
        "None of them.": (
            "Read the rule again. Does it say anything about flags that are not on mines?"
        ),
    },
)

Question(
    "05-counting",
    prompt=(
        "A player has one clear cell to go, and clicks a mine instead. What does `won_by_counting` "
        "return?"
    ),
    answer="`True`",
    reason=(
        "Twenty clear cells and one mine make 21 revealed cells. Counting is enough only once a "
        "loss is ruled out."
    ),
    choices=["`True`", "`False`"],
    replies={
        "`False`": (
            "They have certainly not won. But the function asks only how many cells are revealed."
        ),
    },
    follow_up=unlucky,
)

Question(
    "05-odd-cascade",
    prompt="What will the board look like after a click on a zero?",
    answer="A blank hole, with no numbers around it.",
    reason="It keeps the zeros and drops the rim, so there is nothing to reason from.",
    choices=[
        "As it always does.",
        "A blank hole, with no numbers around it.",
        "A ring of numbers, with its inside hidden.",
    ],
)
