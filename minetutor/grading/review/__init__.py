"""What people read: feedback for students, and what the instructor needs to look at.

Start at `feedback` for a student's page, and at `attention` for the instructor's summary.
`pages` fills in the templates, and `markdown` keeps what a student wrote from running there.
A page of feedback is written again only when `fingerprint_of_inputs` changes, so whatever it shows
must go into that.

concern     one reason for the instructor's attention, with whom it is about and what to do.
part        one cell of a notebook, as the page of feedback shows it.
oral check  a few minutes in which a student follows their own code aloud, from a printed sheet.
"""
