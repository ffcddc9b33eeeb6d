"""The questions of lesson 05b."""

from minetutor.student.asking.question import Question

Question(
    "05b-loop-variable",
    prompt="You press the button marked 0. What will the label say?",
    answer="You pressed 2",
    reason=(
        "All three callbacks share one variable, `col`. Each looks at it only when it is called, "
        "and by then the loop has ended and left it at 2."
    ),
    choices=["You pressed 0", "You pressed 2", "You pressed 3", "Nothing, because of an error"],
    replies={
        "You pressed 0": "`col` was 0 when the callback was made. But when does its body run?",
        "You pressed 3": "`range(3)` stops before 3, so `col` never gets there.",
    },
)

Question(
    "05b-messages",
    prompt=(
        "A click on an empty 20×20 board reveals every cell. How many widgets does `draw` change?"
    ),
    answer=401,
    within=1,
    reason="It paints each of the 400 buttons, and sets the status line.",
    replies={1: "One button was pressed. But which of them must now look different?"},
)
