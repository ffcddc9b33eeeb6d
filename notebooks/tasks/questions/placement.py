"""The questions of lesson 03."""

from minetutor.student.asking.question import Question

BOTH_DOUBLE = "Both about double."
ONLY_SET_DOUBLES = "The set's doubles, and the list's grows four times."
NEITHER_DOUBLES = "Both grow four times."

Question(
    "03-how-many",
    prompt="Without counting, how many mines do you think this board has?",
    answer=89,
    reason=(
        "Whenever a pick lands on a cell that already has a mine, a mine is lost. That is called a "
        "collision."
    ),
    within=3,
    replies={
        99: "There were 99 picks. But nothing stopped two of them from landing on the same cell.",
    },
)

Question(
    "03-crowded",
    prompt=(
        "Retry needs about 110 picks to put 99 mines in 480 cells. About how many does it need for "
        "479 mines?"
    ),
    answer="about 2,800",
    reason=(
        "The last mines are the expensive ones. With two cells free, a pick succeeds once in 240 "
        "tries. Five times the mines take about 25 times the picks."
    ),
    choices=["about 540", "about 1,000", "about 2,800", "about 100,000"],
    replies={
        "about 540": (
            "That assumes that every mine costs the same. But collisions get commoner as it fills."
        ),
        "about 100,000": (
            "Only the last few mines are dear, and even the last takes just a few hundred tries."
        ),
    },
)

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
            "They do make the same picks. But what does `number not in placed` have to do for a "
            "list?"
        ),
    },
)

Question(
    "03-beginner",
    prompt=(
        "A beginner's board has only 10 mines in 81 cells. Out of 100 naive boards, how many get "
        "all 10?"
    ),
    answer=56,
    reason=(
        "Nearly half of them are short. Ten picks make 45 pairs of picks, and any one pair can "
        "collide."
    ),
    within=7,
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
