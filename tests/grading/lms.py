"""Made-up downloads, in the forms that Moodle's and Canvas's source code writes."""

import csv
import io
import zipfile

from tests.grading.course import as_file

MOODLE = """\
Identifier,"Full name","Email address",Status,Grade,"Maximum grade","Grade can be changed","Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 17","Zoë Li",zoe@example.edu,"Submitted for grading",,100.00,Yes,"Monday, 1 February 2027, 9:00 AM",-,
"Participant 18","Bo Park",bo@example.edu,"Submitted for grading - 2 days 3 hours late",,100.00,Yes,"Thursday, 4 February 2027, 3:00 PM",-,"- see me"
"Participant 19","Bo Park",bpark@example.edu,"Submitted for grading",,100.00,Yes,"Monday, 1 February 2027, 9:30 AM",-,
"Participant 20","=Cy Diaz",cy@example.edu,"No submission",,100.00,Yes,-,-,
"""
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (700),Assignment 1: Counting (701),Cascade (702),Current Score
,,,,,,Manual Posting,,
"    Points Possible",,,,,10.00,20.00,20.00,(read only)
"Li, Zoë",41,S001,zli,CS 101,9.00,,,90.00
"Park, Bo",42,S002,bpark,CS 101,7.50,,,75.00
"Diaz, Cy",43,S003,cdiaz,CS 101,,,,
"Ito, Di",44,S004,dito,CS 101,,EX,,
"Student, Test",99,,abc123,CS 101,,,,
"""
PLAIN = "id,last_name,first_name,email\nzli,Li,Zoë,zoe@example.edu\nbpark,Park,Bo,bo@example.edu\n"


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content if isinstance(content, bytes) else as_file(content))
    return path


def rows_of(text):
    return list(csv.reader(io.StringIO(text, newline="")))


def saved_by_excel(text, encoding="windows-1252", delimiter=";"):
    file = io.StringIO(newline="")
    csv.writer(file, delimiter=delimiter).writerows(rows_of(text))
    return file.getvalue().encode(encoding)
