"""A quicker way to guard a function that is called many times, as it is in a check.

Tracing makes all of Python about nine times slower. But code can only run on for ever by looping
or by calling, so it is enough to hear of those two. While a call lasts, each of the student's
functions has a copy of its code that reports them. This needs no trace function, signal or thread,
so it is the same in a kernel, a browser and the grader.

Start reading at `Guard` in running.py.

checkpoint  a call of the meter, put at the start of each function and of each turn of a loop.
copy        a function's code, compiled again from its source with checkpoints (see compiling.py).
reach       the student's functions that a call could run (see reach.py). Unless all of them are
            known and have copies, the call is traced instead.
"""
