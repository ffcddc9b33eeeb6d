"""An exercise, the trials of an answer to it, and the verdict.

Start reading at `Exercise.verdict_on` in exercise.py, then trials.py, failures.py and verdict.py.
outside/ finds the causes of a failure that are not in the failing call.

exercise      a task: its model answer, cases, hints and known mistakes.
answer        a student's function. The model answer is the instructor's.
case          a tuple of arguments to call an answer with.
subject       an answer under test, with its budget of lines and seconds.
trial         one call of a subject: its case, the expected result, and what happened.
plain value   a result in Python's own types, with a list for each tuple, array or generator.
judge         an instructor's function that accepts or refuses a result, where many are right.
evidence      all the trials of an answer that failed, and the one that the student is shown.
mistake       a known way to be wrong, with advice for it.
shortcut      a way to get the right results that the task forbids.
miss          one place where a result differs from the expected one.
diagnosis     the name of the mistake that fits the evidence, and its advice.
verdict       what `check` returns: a status, a summary, the failing input and any diagnosis.

A new kind of exercise is a subclass of `Exercise`. It overrides the narrowest method that will do:

all_cases           to make its own cases.
expected_result     to work out a case's right result in another way.
run_case            to change what passes in one trial.
is_valid            to judge a trial that has neither an expected result nor a complaint.
passing_verdict     to ask more of an answer that passed every case.
diagnose            to look for other mistakes.
failing_verdict     to show a failure in another way.
verdict_on_results  to replace the whole procedure, as the two kinds in kinds.py do.
verdict_on          to change every verdict once it is complete.

Some subclasses, most of them in notebooks/tasks, write summaries of their own. So a change to every
verdict belongs in `Exercise.verdict_on` itself.

A subclass may call `run_all_cases`, `is_starter` and `parameter_names`, and need not override them.
A verdict that it builds for itself gets its "Step through it" button from `failures.add_call`.
"""
