"""Giving each exercise the student's latest version of it, wherever it is handed out.

`minelib start`, `minelib update` and the site all do this through `settling`, so start there.
`copies` finds the student's notebooks, `placing` takes their work out of them, `attempts` dates it
and finds what was never saved, and `assembling` puts it into the lessons. `folders` is all that
differs between a disk and a browser, and `carrying` brings in work from another computer.

The site runs this package in a Python that has no nbformat.

lesson       a notebook as the course now hands it out. A project is one too.
copy         a student's notebook that began as a lesson, which may since have been renamed.
resident     the copy that has a lesson's own name in the folder.
second copy  one that a syncing program has left beside it, under a longer name.
place        one cell of one lesson.
piece        one cell of a student's work, with the place that it stands in, above or below.
version      one of the pieces that could stand in the same place. The latest does.
"""
