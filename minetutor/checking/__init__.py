"""An exercise, the trials of an answer to it, and the verdict."""
