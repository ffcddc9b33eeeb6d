"""Reasoning from what the player can see. Read position.py, then chances.py."""

from minelib.solver.chances import mine_probabilities

__all__ = ["mine_probabilities"]
