"""Counting what a function does. Counts are the same on every computer, and seconds are not.

Start reading at counts.py, which has the three ways to count. `count_work` goes on in work.py, and
its prices are in the table at the end of costs.py.

work       a unit for each call, each turn of a loop, and each item gone through, copied or moved.
cost       the items that one use of an operator or of a library's function accounts for.
to report  to pass each step through the counter, as the code from rewriting.py does.
to switch  to give a function such code in place of its own, for one measurement.
"""

from minetutor.measure.counts import count_picks, count_steps, count_work

__all__ = ["count_picks", "count_steps", "count_work"]
