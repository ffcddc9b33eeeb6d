"""The diagrams and films whose code would teach a student nothing.

All that a lesson is about, such as an algorithm, an experiment or a plot, is in its own cells.

follow-up  a list of pictures and paragraphs, which `ask` shows once its question is answered.
"""
