"""What a student calls, and the record of what they have done.

Start reading at tutor.py, which has `check`, `hint` and `solution`. `my_answer` and `yours` are in
past_answers.py, `save_answers` in saving/, `progress` in progress.py, `ask` in asking/ and `watch`
in watching/. The buttons under a verdict are in helping/, and "Build it from lines" in building/.

course folder  a student's own copy of the lessons.
manifest       the hidden file that makes a folder a course folder, and lists what it was given.
outline        a course's parts in order.
part           one notebook, with its exercises and questions.
the kit's      declared in notebooks/tasks, and not in an instructor's own module or notebook.
key            an exercise's or a question's name in the record. One of the kit's has its bare name,
               and any other has its source too, as in "extra:total".
record         the file in a course folder that has a line for each thing that the student did.
entry          one line of the record.
digest         the few lines of a record that say where each exercise stands.
history        one student's entries for one exercise.
"""
