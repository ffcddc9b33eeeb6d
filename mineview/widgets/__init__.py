"""What moves: the playable board, the editor, replays and sliders. web/ is their browser half.

There is one grid widget, in grid_widget.py. The browser sends it moves, and it answers with frames.
Start reading at `play` in player.py, and then controller.py. editor.py and drawing.py are the same
pair for the editor. replays.py and tracks.py make a replay, which is sent whole.

controller, drawing, form and frames import no widget library, since the site runs them without one.

frame   a dict with all that the browser needs to draw a widget as it stands.
move    one click or key: an action such as "flag", with a cell or the form's values.
        A game's own `Move`, in its history, is only one that changed the board.
inbox   the record of which moves have been made, so that none is made twice.
form    the settings above a board. Each of its fields is a box, a menu or a checkbox.
live    the outermost widget of a display, which also has a picture for a reader with no kernel.
track   one board of a replay: how it starts, and its steps.
step    one change to a track's board, with a caption that tells of it.
tally   the running totals under a track's board.
"""
