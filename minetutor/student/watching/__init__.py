"""`watch`: a trace, played step by step."""
