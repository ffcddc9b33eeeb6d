"""A course file, and the course folders that are made from it."""
