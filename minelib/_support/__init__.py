"""What the game needs and the lessons do not teach. Nothing in here is public."""
