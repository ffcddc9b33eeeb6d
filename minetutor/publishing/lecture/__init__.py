"""`minelib lecture`: a deck as slides, with its boards live."""
