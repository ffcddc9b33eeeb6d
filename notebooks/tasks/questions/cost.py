"""The questions of lesson 03c."""

from minetutor import Question

BOTH_SAME = "Both stay about the same."
ONLY_SHUFFLE_DOUBLES = "Retry's stays about the same, and the shuffle's nearly doubles."
ONLY_RETRY_DOUBLES = "The shuffle's stays about the same, and retry's nearly doubles."

BOTH_DOUBLE = "Both about double."
ONLY_SET_DOUBLES = "The set's doubles, and the list's grows four times."
NEITHER_DOUBLES = "Both grow four times."

BOTH_RETRIES = "Both kinds of retry take many seconds."
ONLY_LIST = "Only retry with a list takes seconds."
NONE_SLOW = "All three take less than a second."

SAME = "It stays about the same."
DOUBLE = "It about doubles."
FOURFOLD = "It grows about four times."

Question(
    "03c-ten-mines",
    prompt=(
        "A board gets twice the cells, but still has just ten mines. What happens to the work of "
        "retry, and of the partial shuffle?"
    ),
    answer=ONLY_SHUFFLE_DOUBLES,
    reason=(
        "Each makes about ten picks, whatever the size. But the shuffle first builds a deck, with "
        "a card for every cell."
    ),
    choices=[BOTH_SAME, ONLY_RETRY_DOUBLES, ONLY_SHUFFLE_DOUBLES],
    replies={
        BOTH_SAME: "Their picks do. But read the first line of each function again.",
        ONLY_RETRY_DOUBLES: "More room means fewer collisions, so retry has no more to do.",
    },
)

Question(
    "03-list-or-set",
    prompt=(
        "A half-full board gets twice the cells. What happens to the work of retry with a set, and "
        "with a list?"
    ),
    answer=ONLY_SET_DOUBLES,
    reason=(
        "Both make twice the picks. A set finds an item in about one step, however large it is. A "
        "list is searched from its start, and this list is twice as long. Twice the searches, each "
        "twice as long, is four times the work."
    ),
    choices=[BOTH_DOUBLE, ONLY_SET_DOUBLES, NEITHER_DOUBLES],
    replies={
        BOTH_DOUBLE: (
            "They do make the same picks. But what does `number not in used` have to do for a list?"
        ),
    },
)

Question(
    "03c-race",
    prompt=(
        "To put 9,999 mines on 100×100, the shuffle makes 9,999 picks, and retry about 88,000. "
        "We race the shuffle, retry with a set, and retry with a list. What happens?"
    ),
    answer=ONLY_LIST,
    reason=(
        "88,000 picks are nothing to a computer. But with a list, each of them goes through "
        "thousands of numbers, which makes hundreds of millions of steps."
    ),
    choices=[BOTH_RETRIES, ONLY_LIST, NONE_SLOW],
    replies={
        BOTH_RETRIES: "Both have all those collisions. But does a pick cost the same in both?",
        NONE_SLOW: "Look at the plot again, and imagine it carried on to 10,000 cells.",
    },
)

Question(
    "02-doubling",
    prompt=(
        "A board gets twice the cells and twice the mines. What happens to the work of "
        "`field_by_pairs`?"
    ),
    answer=FOURFOLD,
    reason=(
        "There are twice as many cells, and each of them goes through twice as many mines. Two "
        "times two is four."
    ),
    choices=[SAME, DOUBLE, FOURFOLD],
    replies={
        DOUBLE: (
            "The number of cells does double. But does each cell take as long as it did before?"
        ),
    },
)

Question(
    "03-crossing",
    prompt=(
        "On 400 cells, the full shuffle always makes 399 picks. At what density, in percent, does "
        "retry need as many?"
    ),
    answer=63,
    reason=(
        "So on any board that you would want to play, retry makes fewer picks than a full shuffle. "
        "It never makes fewer than the partial one."
    ),
    within=7,
)
