"""The checker, and each lesson's exercises. The files under lessons/ hold the model answers."""
