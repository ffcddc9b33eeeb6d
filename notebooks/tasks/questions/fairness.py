"""The questions of lesson 06."""

from minetutor.student.asking.question import Question

Question(
    "06-rounding",
    prompt="Which cells will `rounding` choose least often?",
    answer="The corners.",
    reason=(
        "Everything from 0.5 to 1.5 rounds to row 1, but only 0 to 0.5 rounds to row 0. So an edge "
        "cell is picked half as often as an inner one, and a corner a quarter as often."
    ),
    choices=["None: it is even.", "The middle.", "The corners.", "The last row and column."],
    replies={
        "None: it is even.": (
            "The decimal number is spread evenly. But how much of its range rounds to 0?"
        ),
    },
)

Question(
    "06-stepping",
    prompt="What does the heat map of `stepping` look like?",
    answer="It is even.",
    reason="The method treats the cells as a circle, and no place on a circle is special.",
    choices=["It is even.", "Mines pile up toward the end.", "Mines pile up toward the start."],
    replies={
        "Mines pile up toward the end.": (
            "Mines do step forward, but from the last cell they step to the first."
        ),
    },
)

Question(
    "06-any-position",
    prompt=(
        "Three cards have six orders. In how many of the 27 runs does the commonest order come up?"
    ),
    answer=5,
    reason=(
        "Six does not divide 27, so the runs cannot be shared equally. Three orders come up five "
        "times, and three come up four. Fisher–Yates has 3 × 2 = 6 runs, exactly one for each "
        "order."
    ),
    replies={4.5: "That is the average, but an order cannot come up in half a run."},
)

Question(
    "06-suspects",
    prompt="Which tally is from `stepping`?",
    answer="The first.",
    reason=(
        "Either call would have been brave. At this size, luck makes gaps about as large as the "
        "flaw does."
    ),
    choices=["The first.", "The second."],
)

Question(
    "06-larger-samples",
    prompt="The sample grows from 100 boards to 10,000. What happens to the two methods' scores?",
    answer="Only the unfair one grows.",
    reason=(
        "Luck's gaps are already allowed for, at any size. A real flaw makes gaps in proportion to "
        "the sample, so its score keeps growing."
    ),
    choices=["Both grow.", "Both shrink.", "Only the unfair one grows."],
    replies={
        "Both grow.": (
            "The fair gaps do grow, but only as the square root of `E`, so their terms stay level."
        ),
    },
)

Question(
    "06-corner",
    prompt=(
        "You click the middle of a beginner's board. A fair rule gives each other cell a risk of "
        "12.5%. What is the top-left corner's risk under the old rule?"
    ),
    answer="About 23%.",
    reason=(
        "The corner has its own mine one time in eight, and is given the click's almost as often. "
        "A player who knew that would never guess there. A heat map is a sample, so it can be a "
        "point off."
    ),
    choices=["Still 12.5%.", "About 14%.", "About 23%.", "About 50%."],
    replies={
        "Still 12.5%.": (
            "It starts as safe as any other. But where does the mine under your click go?"
        ),
    },
)
