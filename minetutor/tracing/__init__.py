"""Running a student's function once, and keeping what it did.

Start reading at trace.py, which defines what is kept, and then at tracer.py, which has the two
ways in: `record` keeps every step, and `tally` only the calls and the lines.

trace     all that is kept of one run of the function.
call      one call of the function, or of a helper that the student wrote.
step      the start of a call or one run of a statement, with the variables as they were after it.
event     what one expression did in a step: an `Access`, a `Put`, a `Comparison` or a `Result`.
value     a snapshot of a variable: its text, the name of its type and its length.
grid      a variable that holds rows of simple values.
group     a variable that holds only cells, such as a set of mines or a queue.
place     a grid's name and one cell of that grid.
page      the parsed text of one file or notebook cell.
site      an instruction that indexes, calls or compares, with the expression that it belongs to.
scope     the recorder's state for a call that is still running.
to peek   to work out an expression's value without running any of the student's code.
"""
