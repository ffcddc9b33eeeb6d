"""Running code that cannot be trusted. session.py grades one notebook, and confinement.py says what its code may do."""
