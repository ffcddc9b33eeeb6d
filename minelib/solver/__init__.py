"""Reasoning from what the player can see. Read position.py, then chances.py.

number    a revealed cell, named by its (row, col).
need      how many more mines a number must have.
spots     the hidden cells in which a number's mines can lie.
frontier  all the hidden cells that touch a number. The others are unseen.
group     cells of the frontier that touch exactly the same numbers.
"""

from minelib.solver.chances import mine_probabilities

__all__ = ["mine_probabilities"]
