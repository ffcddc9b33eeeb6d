"""The kinds of exercise that need more than a list of cases.

Start with `large_cases`, which adds large boards to an ordinary exercise, and `cascade`, which
adds two empty ones. `placement` checks a function that has no one right answer. `placement_calls`
has the calls that such a function is tried on, `placement_samples` draws its layouts, and
`placement_reports` has the sentences and tables of its verdicts.

request  (rows, cols, mines): what a placement function is asked for.
layout   the set of cells that one call chose as mines.
valid    said of a result that has the right form, and as many mines on the board as were asked for.
sample   the layouts of many calls with one request.
bias     a sample that is too uneven to be luck.
fault    the requirement that a placement function failed: see `placement.Fault`.
"""
