"""Reasoning from what the player can see (lesson 07). Read position.py, then chances.py."""

from minelib.solver.chances import mine_probabilities

__all__ = ["mine_probabilities"]
