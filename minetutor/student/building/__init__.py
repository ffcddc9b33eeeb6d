"""Build it from lines: a model answer as a puzzle, a step between the hints and the solution.

Start reading at `deal` in dealing.py, and then puzzle.py. Only widget.py and web/ know of the page.

line      one statement, or the head of a block, with its depth. Its text may span several rows.
depth     how many levels a line is indented.
model     a model answer as lines (model.py).
given     a line that starts in its place, such as an import or a `def`.
slip      a line with one small change (slips.py).
decoy     a line that does not belong, and has been run to show it (decoys.py).
card      a line's number in a puzzle. It says nothing of where the line goes.
pile      the cards that are not in the program.
program   the cards that the student has placed, in order, each at a depth.
fixed     a card that cannot be moved, because it was given or because the student asked for help.
"""
