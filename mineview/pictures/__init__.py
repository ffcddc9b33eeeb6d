"""What stays still: boards, plots and listings. None needs a kernel once it is drawn.

Start reading at `show` in boards.py. It makes a Panel for each board, and panel.py draws that from
the pieces in svg.py. picture.py has the base class, which hands a picture to Jupyter.
pyplot_figures.py makes a picture of what a notebook draws for itself with matplotlib.

picture  an object with `html()` for the page, and a repr that says the same as text.
panel    one board of a picture: a grid of symbols, with marks and paints on top.
tile     the colored background of one cell.
rulers   the row and column numbers beside a board.
dot      a cell that is too small to write in, and is drawn only as a color.
zoom     how many times larger than usual the text around a board is.
row      in rows.py, a list that is drawn beside a board: a deck or a pile.
fold     a line that the reader clicks, to open what is under it.
"""
