"""The questions of lesson 03b."""

from minetutor import Question

Question(
    "03-by-hand",
    prompt=(
        "The deck is 0 1 2 3 4 5, a card for each cell of this board. The picks are j = 4, then j "
        "= 4, then j = 3. Swap on paper, and click the cells of the three dealt cards in order."
    ),
    answer=[(1, 1), (0, 0), (1, 0)],
    reason=(
        "Swapping positions 0 and 4 gives 4 1 2 3 0 5. Then 1 and 4 gives 4 0 2 3 1 5, and 2 and 3 "
        "gives 4 0 3 2 1 5. The same pick came up twice, and no mine was lost: it found a "
        "different card there."
    ),
    board=[[0, 1, 2], [3, 4, 5]],
    replies={
        (0, 0): (
            "A pick is a position in the deck. After the first swap, which card is at position 4?"
        ),
    },
)
