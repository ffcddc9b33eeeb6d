"""The marks in the gradebook, and whether each still stands.

Start at `standing`, which reads how each student stands, and at `saving`, which writes their
marks after grading. `essays` and `markers` are the two ends of marking with sheets.

standing   a student's status and marks in one assignment.
decision   the mark, extra credit and comment that a marker gave for one cell.
basis      what a decision is given for: the work, its question or test, and its points.
set aside  taken out of the gradebook since its basis changed, and kept in the student's entry.
doubt      a reason why a zero may not be the student's own doing. It holds their mark.
code       an essay's name for markers, such as bcdf-ghjk, which hides whose it is.
sheet      here, a CSV file in which a marker gives marks and comments by code.
"""
