"""The marks in the gradebook, and whether each still stands."""
