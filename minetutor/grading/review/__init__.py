"""What people read: feedback for students, and for the instructor who needs attention, matches and oral checks."""
