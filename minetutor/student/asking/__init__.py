"""Questions that take the reader's answer before they show the right one.

Start reading at ask.py, then question.py. widget.py and web/ask.js put a question on the page.

question   a prompt, its right answer, and the reason for that.
kind       what the answer is: a "number", a "choice", a set of "cells", or cells in "order".
reply      a sentence for one tempting wrong answer.
follow-up  what is shown only once the question has been answered.
generator  a function that makes a new question from each seed, for practice and for quizzes.
"""
