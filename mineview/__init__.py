"""How a game is shown: pictures, live boards, hints, and a student's function run safely.

This package uses minelib, and knows nothing of exercises. It has three jobs.

Drawing
    cell_symbols, cell_shapes and colors say what a cell looks like. pictures/ draws what stays
    still, and widgets/ draws what moves. Start reading at `show` in pictures/boards.py, and then
    at `play` in widgets/player.py.
Putting things into words
    advice words the hints, and wording writes values, counts and lists into a sentence.
Running a student's function
    guard stops a call that does not end, with the help of stopwatch and quiet, and checkpoints/
    makes that quicker for many calls, by recompiling. values reads the result. student_rules and
    live_game let a game run on such functions. Start at `guarded`.

symbol       a short text that says what one cell shows, such as "3", or "F" for a flag.
paint        a color and a label, drawn in place of a symbol.
picture      an object that Jupyter shows as HTML, and that prints as text. It needs no kernel.
live board   a widget that answers clicks. One game can be on several live boards.
outcome      what happened in one guarded call: its result or error, and what it printed.
plain value  a student's result, copied into Python's own lists, sets, dicts and numbers.
role         the part of a game that a student's function takes: "place", "count" or "reveal".
"""
