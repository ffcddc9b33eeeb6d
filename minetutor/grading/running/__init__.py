"""Running code that cannot be trusted, and keeping the hidden tests and model answers from it.

Start with session.py, which grades one notebook. Then read process.py, for how the student's code
is asked to do something, and confinement.py, for what that code may do. Whatever comes back from
a student's process is untrusted. Nothing in this package imports nbgrader.

job                one notebook to grade, with its key (job.py).
key                the instructor's code cells: the model answers and the hidden tests.
worker             a process that holds the key, and runs no student's code (workers.py, main.py).
student's process  a confined process that runs a student's code, and holds no secret. Its side of
                   the work is in student_side.py.
fork server        a copy of a worker, made before the worker knew any secret, from which each
                   student's process is forked (children.py).
request            a function and its arguments, pickled, for the student's process to call.
reply              the result of a request, as JSON that can describe only data (wire.py).
stand-in           what a test holds in place of an object that stayed in the student's process
                   (remote.py).
answer             the value of a name that an answer cell defines and a test mentions.
place              a position in the student's notebook: how many code cells are above it.
task               an exercise of the coursework (task.py, fair_task.py). The test cells
                   `ripples-small` and `ripples-long` both belong to the task `ripples`.
second run         a new student's process, in which a failure is explained (second_run.py).
Ended              the student's code ended its process, or passed a limit. That can cost marks.
Fault              trouble that is not the student's doing. The job is tried again.
"""
