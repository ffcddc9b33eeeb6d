"""`minelib lecture`: a deck as slides, with its boards live.

Start with `present`, which finds the deck and has Voilà run it. The template in voila/ turns
Voilà's page into slides, and `kernels` ends the kernel that a reload leaves behind.

deck       a notebook in which each slide's first cell has the Slide Type "Slide".
live cell  a code cell with the tag "live", which the lecturer can edit and run on its slide.
"""
