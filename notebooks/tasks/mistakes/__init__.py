"""Mistakes that several exercises share. Each exercise lists its own in `mistakes=`.

Start with `cascade`, the simplest, and then read `counting`. `placement` gathers the mistakes of
placing mines: its own, those of one invalid layout from `layouts`, and unfair odds from `bias`.

mistake   a function under `@recognizes` or `@notices`, which says whether the mistake is there.
          Its docstring is the advice that a student reads, unless it returns other advice.
trial     one call of the student's function: the arguments, the expected result and the actual one.
evidence  all the trials. `evidence.shown` is the failure that the student sees, and
          `evidence.trace` has the steps of that call.
model     a function with a known mistake, whose results are compared with the student's.
MISTAKES  a module's mistakes, in the order that they are tried.
"""
