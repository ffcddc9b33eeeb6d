"""The questions of lesson 07."""

from minetutor.student.asking.question import Question

WALL = [
    [None] * 5,
    [1, 1, 2, 1, 1],
    [0] * 5,
]
PAIR = [
    [None] * 7,
    [None, 1, None, 1, None, None, None],
    [None] * 7,
]

Question(
    "07-wall",
    prompt="Two of the five hidden cells are mines, and no guess is needed. Click them.",
    answer={(0, 1), (0, 3)},
    reason=(
        "The 1 at the left edge puts one mine in the first two cells. That satisfies the 1 beside "
        "it, so the middle cell is clear, and the 2 has only two places left."
    ),
    board=WALL,
    replies={
        (0, 2): (
            "A mine in the middle would use up the 1s on both sides. Where would the 2's other "
            "mine go?"
        ),
    },
)

Question(
    "07-one-cell-rules",
    prompt="How many of these five hidden cells do the one-cell rules settle?",
    answer=0,
    reason="No number here needs all its cells or none of them, so neither rule can even start.",
    replies={5: "A person can settle all five, but by looking at two numbers together."},
    board=WALL,
)

Question(
    "07-shared",
    prompt=(
        "Each 1 has eight hidden neighbors, which suggests a risk of 1 in 8. The outlined cell "
        "touches both. Is its risk more than that, or less?"
    ),
    answer="Less.",
    reason="The next section works out how much less, and why.",
    choices=["More.", "Exactly 1 in 8.", "Less."],
    replies={
        "More.": (
            "Two warnings feel worse than one. But a mine there would leave two more to place "
            "elsewhere."
        ),
    },
    board=PAIR,
    focus=(1, 2),
)

Question(
    "07-whole-layouts",
    prompt=(
        "The frontier's patterns gave the outlined cell a risk of 4%. If we list whole layouts "
        "instead, with all three mines, what happens to that figure?"
    ),
    answer="It about doubles.",
    reason=(
        "The 28 frontier patterns are not equally likely, because each stands for a different "
        "number of whole layouts."
    ),
    choices=["Nothing.", "It about doubles.", "It about halves."],
    replies={
        "Nothing.": (
            "The far cells touch no number, but they have to hold the mines that are left over."
        ),
    },
    board=PAIR,
    focus=(1, 2),
)

Question(
    "07-win-rate",
    prompt="The bot never makes a mistake of logic. Out of 100 expert games, how many does it win?",
    answer=39,
    reason="Most expert games force a guess, and many force several.",
    within=7,
    replies={100: "Logic never loses a game, but it often runs out."},
)
