"""Causes of a failure that lie outside the failing call: state, chance, or a replaced built-in.

Each is found by experiment: the call is made again with one thing changed, to see whether the
failure goes away. Start reading at verdicts.py.

state        all that an answer can reach and that outlives a call of it.
part         one piece of state: some variables, a collection's items, a cache or an iterator.
change       one way in which a part is no longer as the check found it.
label        what a sentence calls a variable, such as "the default value of `seen`".
first call   a call that starts from the state as the check found it.
conditions   what is changed for an experiment.

parts.py, state.py and conditions.py run beside the student's code, which the grader keeps in
another process. The other modules reach them only through `Subject.inspected`.
"""
