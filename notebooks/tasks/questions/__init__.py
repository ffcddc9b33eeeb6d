"""The questions of each lesson, with their answers.

Start with `play`, beside lesson 00. A lesson shows a question with `ask("name")`. The catalog finds
that name by reading these files as text, so a declaration starts at the margin, and its name comes
first, in double quotes.

prompt  what the student is asked.
answer  a number, one of the choices, a set of cells to click, or a list of cells to click in order.
reason  what is shown with the right answer.
reply   what is said about one tempting wrong answer.
"""
