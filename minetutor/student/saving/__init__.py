"""`save_answers`: a student's answers as one Python file that runs without the kit.

save     the function itself, and what it says.
script   the file's code: one definition of each answer and helper.
copies   the kit's own functions, as plain code for that file.
stamp    the file's first line, which shows whether anyone has edited it.
"""
