"""Which line gave the student's value at one place in a wrong result.

This names no fault. It gives the line and its values, for the student to judge. Start reading at
finding.py, which hands each kind of miss to its own module.

origin   sentences about the line behind a miss, or "" if the trace does not show that line.
named    the cells that the broken rule mentions, which are those that matter to the miss.
writer   a step that gave a cell or a key its value.
"""
