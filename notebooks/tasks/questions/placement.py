"""The questions of lesson 03."""

from random import Random

from minelib import Board, place_naive
from minetutor import Question

Question(
    "03-how-many",
    prompt="Without counting, how many mines do you think this board has?",
    answer=89,
    reason=(
        "Whenever a pick lands on a cell that already has a mine, a mine is lost. That is called a "
        "collision."
    ),
    within=3,
    board=Board((16, 30), place_naive(16, 30, 99, Random(1))),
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
            "Only the last few mines are costly, and even the last takes just a few hundred tries."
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
