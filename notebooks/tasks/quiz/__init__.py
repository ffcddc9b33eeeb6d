"""The generators for practice and for `minelib quiz`.

There is a file for each topic. Start with `additions` in `counting`. What the topics share is in
`choices` and `listings`, and the cascade's boards come from `openings`. Every answer, right or
wrong, comes from running code. A listing uses the names of the lesson that teaches it.

No answer should have a cue. So a generator either makes its choices first and then draws which one
is to be right, as `cells_revealed` does, or goes through `without_cues`, in `cues`.

A stored quiz knows its generators by name, and draws a late student's paper from them. So keep each
one's name, its title, and whether its answer is a number or a choice.

generator  a function from an `rng` to a Question, or to None for a draw that needs too little work
           or too much.
draw       one call of a generator.
listing    the code that a question shows.
slip       a mistake that a student may make in working a question by hand.
reply      what a student is told about the wrong answer that they gave.
bug        a change to one line of a listing, which a student has to find.
cue        something that can be seen in an answer without working the question, such as its length.
look       how one answer stands by one cue: the longest of the choices, or the number 6.
"""

TOPICS = ["counting", "placement", "cascade"]  # the files, in the order that a paper has them
