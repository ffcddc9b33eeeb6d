"""What comes from Moodle, Canvas or a roster, and what goes back."""
