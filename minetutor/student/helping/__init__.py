"""Help on a verdict: hints, a step-through, the lines and the model answer, each a click away.

`offer_help` in ../tutor.py chooses the buttons, widget.py opens and closes what is behind them, and
web/help.js draws them.

button  is known by its label. The one for hints is known as "Hint", whatever it says at the time.
maker   a function that makes what a button opens: a note or a widget.
panel   what a button has opened, below the row of buttons.
"""
