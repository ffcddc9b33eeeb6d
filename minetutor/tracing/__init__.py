"""Running a student's function once, and keeping what it did."""
