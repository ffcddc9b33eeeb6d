"""What a student calls: check, hint, ask, watch and progress; and the record of it."""
