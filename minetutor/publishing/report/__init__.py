"""`minelib report`: from a class's records to two pages and a sheet.

Start with `report`, which writes them. `collecting` finds the records, `naming` says whose each is,
`summary` does the counting, and `anonymous` says what may be shown to the class.

record          a student's file of events. Each line of it is an entry.
parts           a record's path within what the instructor gave, as a tuple of names.
key             what a record calls an exercise or a question.
stuck           tried and not passed.
split           how a class answered one question.
projector page  the page to show to the class, with no student's name or words on it.
"""
