"""The kinds of exercise that need more than a list of cases."""
