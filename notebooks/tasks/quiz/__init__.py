"""The generators for practice and for `minelib quiz`.

There is a file for each lesson, and a paper lists the generators in the order of those files. Start
with `additions` in `lesson02`. What the lessons share is in `choices` and `listings`. Every answer,
right or wrong, comes from running code. A seed must keep giving the same question, so do not change
the order of the calls to `rng`.

generator  a function from an `rng` to a Question, or to None for a draw that needs too little work
           or too much.
draw       one call of a generator.
listing    the code that a question shows.
slip       a mistake that a student may make in working a question by hand.
reply      what a student is told about the wrong answer that they gave.
bug        a change to one line of a listing, which a student has to find.
"""
