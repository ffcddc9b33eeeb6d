"""`minelib quiz`: a different paper for each student, the key, and pools for an LMS."""
