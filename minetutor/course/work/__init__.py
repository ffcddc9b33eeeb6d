"""Giving each exercise the student's latest version of it, wherever it is handed out.

`minelib start`, `minelib update` and the site all do this through `settling`, so start there.
It has `planning` work out the changes, in these steps, and `news` say what they were:

matching    finds the place in today's lessons that each cell of a copy stands for.
placing     takes the student's work out of the copy as pieces, and dates each.
unsaved     adds any answer that is only in the record, which `attempts` reads.
assembling  puts the latest version of each cell into each lesson.
supplying   gives a cell what it used in its old lesson, and cannot find in the new one.

`folders` is all that differs between a disk and a browser, and `carrying` brings in work from
another computer. The site runs this package in a Python that has no nbformat. Stamps and
fingerprints are explained in the package above, and keys in minetutor.student.

lesson       a notebook as the course now hands it out. A project is one too.
copy         a student's notebook that began as a lesson.
origin       the name that a copy was handed out with.
home         the lesson that a copy is of. It has another name than the origin if it was renamed.
resident     the copy that has a lesson's own name in the folder.
second copy  one that a syncing program has left beside it, under a longer name.
brought      from another computer, and not in the folder.
place        one cell of one lesson.
piece        one cell of a student's work, with the place that it stands in, above or below.
version      one of the pieces that could stand in the same place. The latest does.
taker        a lesson that some of a file's work goes to.
"""
