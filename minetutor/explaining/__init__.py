"""From the trace of a failing call to one true sentence about Python. Start reading at choosing.py."""
