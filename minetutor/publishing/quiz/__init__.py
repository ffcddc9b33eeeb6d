"""`minelib quiz`: a different paper for each student, the key, and pools for an LMS.

Start with `command`. `papers` has what a quiz stores, and `drawing` chooses its questions.
`candidates` finds who has a paper already. `printing` sets the papers and the key with the Typst
templates, in batches that `joining` makes one PDF of. `pools` fills the Jinja templates.

generator  a function of the course's that makes a random question. Its key names it.
candidate  whom a paper is for: a student on a roster, or a number.
item       one question that has been drawn, with its answer, as plain data.
paper      one student's items, with a code that is printed on each side.
key        the right answers to every paper, and what the likely wrong ones mean.
pool       variants of one of the quiz's questions, from which an LMS picks.
secret     the instructor's random bytes, without which no one can draw the same papers.
LMS        a learning management system: Moodle or Canvas.
"""
