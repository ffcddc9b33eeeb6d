"""The questions of each lesson, with their answers."""
