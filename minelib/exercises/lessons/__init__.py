"""One file of exercises for each lesson. They hold the model answers, so reading them spoils the exercises."""
