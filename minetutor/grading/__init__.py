"""`minelib grade`, and the plug-ins with which nbgrader marks the coursework.

Start reading at `command`. `release` makes what students get, and `autograde` takes their work
through `picking`, `repair` and `jobs` to `running`. `lms` is what comes and goes, `marks` says
which marks stand, and `review` is what people read.

source   the instructor's notebook, with its model answers and hidden tests.
handout  that notebook as students get it.
key      that notebook as it was released, but with the answers and tests left in.
paper    the handout's cells with the key's tests: what was asked, and how it is tested.
answer   a cell in which a student writes code. It is handed out with a stub of each function.
essay    a cell in which a student writes text, for a marker to read.
task     the cells whose names start alike, such as `ripples-answer` and `ripples-small`.
place    one cell of an assignment, written "notebook/cell".
ledger   the JSON files in .grading/ that say what has been done. Each file is a page.
entry    the page about one student's work on one assignment.
concern  something that needs the instructor's attention, with whom it is about.
"""
