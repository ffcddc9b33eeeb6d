"""What comes from Moodle, Canvas or a roster, and what goes back.

Start at `intake` for what comes in, and at `upload` for what goes back. All that differs between
the two systems' sheets is in `sheets`. Their zips differ too, in `download`, `collecting`,
`matching` and `feedback_zip`. What has been taken in is kept in the ledger's `Collected`.

system    which LMS something is from: "Moodle" or "Canvas". A plain roster has none.
roster    a list of the class, read from a CSV file.
sheet     a roster from an LMS, which also has a column for the marks.
person    someone as a roster or a zip has them. Once they are identified, they are a student.
student   an id in the gradebook, which is also the name of a folder in submitted/.
number    what an LMS knows a person by. Moodle gives a new one in each assignment.
key       a system and a number, such as "Moodle 17".
download  a zip of students' work. Each file in it is an `Upload`, since a student uploaded it.
upload    otherwise, the files of marks and feedback that the instructor gives to the LMS.
late      what the LMS says of a student's lateness, in `Collected.late`. It costs no points.
"""
