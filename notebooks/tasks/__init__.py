"""The course's exercises and questions, and the code behind its notebooks.

These files hold the answers, so reading them spoils the fun. Python knows this folder as
`minetutor.tasks` (see minetutor/tasks.py), and its files import each other with a leading dot.

NAME.py          one notebook's exercises, in the notebook's order. Start reading at counting.py.
terminal.py      what lesson 05 gives to its loop, to print a board and read a move.
rules.py         the rules, and the helpers for writing rules, that several notebooks share.
large_boards.py  the large boards that an answer meets once it is right on the small ones.
coursework.py    the known mistakes that the grader looks for in any task of the coursework.
checks/          the kinds of exercise that need more than a list of cases.
mistakes/        the known mistakes that several exercises share.
questions/       each lesson's questions, which `ask` shows.
quiz/            the generators of questions for practice and for `minelib quiz`.
figures/         the diagrams and films whose code would teach a student nothing.

Each exercise has a section of its file, which ends with its declaration. The parts are:

model answer  the function that an answer is compared with. It usually has the exercise's name.
starter       the faulty code that a student is given to repair: `NAME_as_handed_out`.
case          a tuple of arguments to try. `NAME_cases` gives them, the simplest first. If it takes
              a `seed`, a diagnosis must also hold on some of the cases for another seed.
large case    a case that is tried last, and on which a slow answer may be stopped and yet pass.
miss          one place where a student's result differs from the model answer's.
rules         `NAME_rules(miss, *case)` returns a short name, and a clause that says what the task
              asks for at the miss. It returns None to pass on to the next miss.
judge         where many results are right, a function that says what is wrong with a result.
mistake       usually a wrong answer. A student whose answer behaves the same on every case is
              given the mistake's docstring as advice, and the record keeps the function's name.
shortcut      a way to get the right results that the task forbids, such as calling the library.
suspect       a faulty function. The student's task is to find an input that it gets wrong.
declaration   the call `Exercise("name", ...)`. The catalog finds it by reading the files as text,
              so it starts at the margin, with the name in double quotes.

`solution` shows a student the source of a model answer, and of each helper in the same file that
it calls. What it takes from another task file is not shown, so its lesson must define that name.
A starter must compile to the same code as its cell in the notebook. So these functions have no
docstrings, and are written as the lesson would write them: one short step on a line, with only the
Python and the names that the student has been shown by then.
"""
