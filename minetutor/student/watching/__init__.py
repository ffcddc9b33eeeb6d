"""`watch`: a trace, played step by step.

Start reading at watch.py, which records the trace. stage.py chooses what to draw, with the help of
lists.py, and captions.py words each step. scenes.py packs all that for web/watch.js, and still.py
shows it to a reader who has no kernel.

trace     what one call did, as `minetutor.tracing` records it.
step      the start of a call, or one statement's turn.
stage     the boards, groups and strips that a trace needs.
board     a grid that is drawn, known by its variable's name.
group     a collection of cells, which is drawn on the first board.
light     a cell that a step read or wrote.
strip     a list that is drawn beside the boards: a deck, a frontier or the waiting calls.
deck      a list of different cards that is rearranged, as in a shuffle.
frontier  a list of cells that are waiting for their turn, as in a cascade.
caption   a step in a sentence or two.
"""
